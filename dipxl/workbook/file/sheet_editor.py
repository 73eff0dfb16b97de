"""Adds to a sheet what it lacks: dropdowns, hints, conditional formats, and cells where there are none.

Rows and columns count from 0.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from dipxl.model.grid import LAST_COLUMN, LAST_ROW, address, day_zero
from dipxl.model.look import Style
from dipxl.model.table import Value
from dipxl.workbook.file.highlights import Highlight, set_highlights
from dipxl.workbook.file.markup import Element, add, child, descendants, is_true, parse, remove
from dipxl.workbook.file.sheet_xml import SHEET_ORDER, Box, EditableRows, SheetXml, box_of, cell_xml, with_rows
from dipxl.workbook.file.workbook import EditableBook

#: The width of a column that has none of its own, in characters.
_USUAL_WIDTH = 9


def _box(cells: str) -> Box:
    """The box of a range. One that cannot be read is taken for the whole sheet, so that nothing is put over it."""
    left, _, right = cells.replace("$", "").partition(":")
    if left.isalpha() and right.isalpha():
        cells = f"{left}1:{right}{LAST_ROW}"
    return box_of(cells) or Box(0, 0, LAST_ROW - 1, LAST_COLUMN - 1)


class Validation(NamedTuple):
    """A validation is a dropdown, a hint or both, on a range of cells. Ours never block what is typed."""

    box: Box
    #: The formula of the dropdown's choices, or blank for none.
    source: str = ""
    #: The title and the words that show when one of the cells is selected.
    hint: tuple[str, str] | None = None


def add_validation(frame: Element, validation: Validation) -> None:
    """Add a validation to a sheet's frame."""
    rules = child(frame, "dataValidations", SHEET_ORDER)
    rule = add(rules, "dataValidation", sqref=validation.box.cells, allowBlank=1)
    if validation.hint:
        rule.attrib.update(showInputMessage="1", promptTitle=validation.hint[0], prompt=validation.hint[1])
    if validation.source:
        rule.set("type", "list")
        add(rule, "formula1").text = validation.source
    rules.set("count", str(len(rules)))


class SheetEditor:
    """A SheetEditor gathers additions to one sheet, which `save` then puts in the workbook."""

    def __init__(self, book: EditableBook, sheet: str) -> None:
        self._book, self._part = book, book.workbook.sheets[sheet]
        xml = SheetXml(book.package.stream(self._part))
        self._rows, self._frame = EditableRows(xml), xml.frame
        self._has_new_cells = self._has_new_rules = self._is_widened = False

    @cached_property
    def _validated(self) -> list[Box]:
        """The cells with a validation, of the usual kind or of Excel 2010's."""
        rules = descendants(self._frame, "dataValidation")
        return [_box(each) for rule in rules for each in (rule.get("sqref") or rule.findtext("{*}sqref") or "").split()]

    def validate(self, validation: Validation) -> None:
        """Add a validation, unless it is blank or any of its cells has one already."""
        if (validation.source or validation.hint) and not any(
            validation.box.overlaps(each) for each in self._validated
        ):
            add_validation(self._frame, validation)
            self._has_new_rules = True

    def lengthen_dropdown(self, old: str, new: str) -> None:
        """Give a new source to any dropdown that has just the old one."""
        for source in self._frame.iterfind("{*}dataValidations/{*}dataValidation/{*}formula1"):
            if source.text == old:
                source.text = new
                self._has_new_rules = True

    def highlight(self, highlights: Sequence[Highlight]) -> None:
        """Give the sheet these conditional formats, in place of any that it has of dipxl's."""
        self._has_new_rules |= set_highlights(self._frame, self._book.styles, highlights)

    def is_hidden(self, row: int) -> bool:
        found = self._rows.find(row)
        return found is not None and is_true(found.get("hidden"))

    def width(self, column: int) -> float:
        """A column's width in characters, or 0 if it is hidden."""
        for each in self._frame.iterfind("{*}cols/{*}col"):
            if int(each.get("min", "0")) <= column + 1 <= int(each.get("max", "0")):
                return 0 if is_true(each.get("hidden")) else float(each.get("width", _USUAL_WIDTH))
        return _USUAL_WIDTH

    def is_free(self, box: Box) -> bool:
        """True if no cell there has a value or a formula, or is merged."""
        if any(box.overlaps(_box(each.get("ref", ""))) for each in descendants(self._frame, "mergeCell")):
            return False
        cells = (each for row in range(box.top, box.bottom + 1) for each in self._rows.cells(row).items())
        return not any(len(cell) for column, cell in cells if box.left <= column <= box.right)

    def put(self, row: int, column: int, value: Value, style: Style) -> None:
        """Put a value in a cell, which must be one that `is_free`."""
        content = cell_xml(value, self._book.styles.number(style), day_zero(self._book.workbook.date1904))
        self._rows.put(row, parse(f'<c r="{address(row, column)}{content}'))
        self._has_new_cells = True

    def put_formula(self, row: int, column: int, formula: str, style: Style) -> None:
        """Put a formula, with no stored value, in a cell that `is_free`."""
        self.put(row, column, None, style)
        add(self._rows.cells(row)[column], "f").text = formula

    def set_width(self, column: int, width: float) -> None:
        """Set a column's width, unless the keeper has set one."""
        columns = child(self._frame, "cols", SHEET_ORDER)
        if not any(int(each.get("min", "0")) <= column + 1 <= int(each.get("max", "0")) for each in columns):
            add(columns, "col", min=column + 1, max=column + 1, width=width, customWidth=1)
            columns[:] = sorted(columns, key=lambda each: int(each.get("min", "0")))

    def widen(self, column: int, width: float) -> None:
        """Make a column at least so wide, unless it is hidden or shares its width with others."""
        for each in self._frame.iterfind("{*}cols/{*}col"):
            if each.get("min") == each.get("max") == str(column + 1) and 0 < self.width(column) < width:
                each.attrib.update(width=str(width), customWidth="1")
                self._is_widened = True

    def save(self) -> bool:
        """Put the sheet in the workbook. Returns False if nothing was added, and then it stays byte for byte."""
        if self._has_new_cells:
            remove(self._frame, "dimension")
        elif not (self._has_new_rules or self._is_widened):
            return False
        self._book.package.put(self._part, with_rows(self._frame, self._rows.xml()))
        return True
