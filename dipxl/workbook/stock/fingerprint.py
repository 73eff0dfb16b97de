"""A formula sheet's fingerprint: the same after a save by Excel or LibreOffice, and another after a keeper's change.

It covers each cell's formula or value, the font and fill of those cells, any other cell that is filled with a colour,
and whatever is attached to the sheet, such as a comment, a picture or protection. Widths and the page's set-up are left
out, since programs rewrite them.
"""

import hashlib
import re
from collections.abc import Collection, Iterator

from dipxl.model.grid import Grid, address, column_number
from dipxl.model.mark import MARK_CELL
from dipxl.workbook.file.markup import Element, descendants, local_name
from dipxl.workbook.file.sheet_xml import EditableRows, SheetXml, box_of, is_protected
from dipxl.workbook.file.stored_values import array_cells
from dipxl.workbook.file.workbook import EditableBook

_TOKEN = r'(?i)"[^"]*"|(?<![\w.])(\$?)([A-Z]{1,3})(\$?)([0-9]+)(?![\w(])|(TRUE|FALSE)\(\)|\s+|[^"\s]'
#: `rich` is a title that someone typed. Excel saves the title that it supplies itself without one.
_IN_A_CHART = ("ser", "rich", "trendline", "barChart", "scatterChart")
#: No more columns of one merge than this are passed over.
_WIDEST_MERGE = 99
_ATTACHED = ("hyperlink", "dataValidation", "cfRule", "sparkline", "scenario", "protectedRange")


def _spelling(formula: str, row: int, column: int) -> str:
    """A formula in a spelling that is the same whichever program saved it.

    References are counted from the cell, as a shared formula has them.
    """

    def token(found: re.Match[str]) -> str:
        if found[2]:
            across = column_number(found[2].upper()) - (0 if found[1] else column)
            return f"[{found[1]}{across},{found[3]}{int(found[4]) - (0 if found[3] else row)}]"
        return found[0] if found[0].startswith('"') else (found[5] or found[0]).strip().upper()

    return re.sub(_TOKEN, token, formula)


def cells_of(book: EditableBook, sheet: str) -> Iterator[tuple[int, int, Element]]:
    """The row, column and element of each cell of a sheet."""
    part = book.workbook.sheets[sheet]
    rows, number = EditableRows(SheetXml(book.package.stream(part))), 0
    for row in book.package.tree(part).iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        yield from ((number - 1, column, cell) for column, cell in rows.cells(number - 1).items())


def _covered(root: Element) -> set[str]:
    """The addresses of the cells that a merge hides. Programs differ on what look they give them."""
    boxes = filter(None, (box_of(each.get("ref", "")) for each in descendants(root, "mergeCell")))
    return {
        address(box.top, column)
        for box in boxes
        for column in range(box.left + 1, min(box.right, box.left + _WIDEST_MERGE) + 1)
    }


def _cell_lines(book: EditableBook, grid: Grid, entries: Collection[str]) -> Iterator[str]:
    """A line for each cell that counts, with its address, its formula or value, and its look."""
    root = book.package.tree(book.workbook.sheets[grid.name])
    passed_over, in_arrays, shared = {MARK_CELL, *entries, *_covered(root)}, array_cells(root), dict[str, str]()
    for row, column, cell in cells_of(book, grid.name):
        formula, content = cell.find("{*}f"), ""
        if formula is not None:
            content = _spelling(formula.text or "", row, column)
            if formula.get("t") == "shared":
                content = shared.setdefault(formula.get("si", ""), content)
        elif address(row, column) not in in_arrays and row < len(grid.rows) and column < len(grid.rows[row]):
            content = "" if grid.rows[row][column] is None else repr(grid.rows[row][column])
        style = book.styles.looks.get(int(cell.get("s", "0")))
        # The hidden workings have the workbook's default look, whatever that is.
        look = (style.size, style.bold, style.colour, style.fill) if style else None
        if address(row, column) not in passed_over and (content or book.styles.is_filled(int(cell.get("s", "0")))):
            yield f"{address(row, column)} {content} {look}"


def _attached(book: EditableBook, part: str) -> Iterator[str]:
    """The kind of each thing that is attached to a sheet, such as a rule, a chart or a comment."""
    root = book.package.tree(part)
    yield from map(local_name, descendants(root, *_ATTACHED))
    if is_protected(root):
        yield "protection"
    for related in book.package.relationships(part):
        if related.kind == "drawing":
            shapes = descendants(book.package.tree(related.part), "graphicFrame", "pic", "sp", "cxnSp", "contentPart")
            yield from map(local_name, shapes)
            for chart in (each.part for each in book.package.relationships(related.part) if each.kind == "chart"):
                yield from map(local_name, descendants(book.package.tree(chart), *_IN_A_CHART))
        elif related.kind != "printerSettings":
            yield related.kind


def fingerprint(book: EditableBook, grid: Grid, entries: Collection[str]) -> str:
    """The fingerprint of the sheet whose values are `grid`. The cells named in `entries` are left out."""
    lines = [*_cell_lines(book, grid, entries), *sorted(_attached(book, book.workbook.sheets[grid.name]))]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
