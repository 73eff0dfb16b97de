"""Replaces the formula sheets of an earlier release with today's, unless the keeper has changed them."""

from collections.abc import Collection, Mapping

from dipxl.model import look, sample
from dipxl.model.grid import Grid, address
from dipxl.model.mark import SHEET_VERSION, Mark
from dipxl.model.problems import Problem, Spot
from dipxl.model.sheets import FORMULA_SHEETS
from dipxl.workbook import stock
from dipxl.workbook.book import Book
from dipxl.workbook.file import graft
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.markup import Element, add, child, copy_into, descendants, insert, is_true, remove
from dipxl.workbook.file.sheet_xml import SHEET_ORDER, column_of
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.fingerprint import cells_of, fingerprint
from dipxl.workbook.stock.versions import OLD_SAMPLE_LINE, OLD_SAMPLE_ROW, SAMPLE_LINE_ROW, VERSIONS


def _row(sheet: Element, row: int) -> Element:
    """A sheet's row, counted from 0. It is added if it is not there."""
    rows = child(sheet, "sheetData", SHEET_ORDER)
    above = sum(int(each.attrib["r"]) <= row for each in rows)
    if above == len(rows) or int(rows[above].attrib["r"]) != row + 1:
        insert(rows, above, "row", r=row + 1)
    return rows[above]


def _carry_entries(target: EditableBook, sheet: str, new: Element, entries: Collection[str]) -> None:
    """Copy what the keeper typed in the old sheet's entry cells to the new sheet.

    The cells go over as they are, since their styles and shared strings are the same workbook's.
    """
    for row, column, cell in cells_of(target, sheet):
        if address(row, column) in entries and len(cell):
            cells = _row(new, row)
            others = [each for each in cells if column_of(each) != column]
            cells[:] = sorted([*others, copy_into(cells, cell)], key=column_of)


def _renew_sample_line(target: EditableBook, old: Grid, new: Element) -> None:
    """Replace an older Start's words on the sample, once carried over, with the notice that goes when the games do."""
    if len(old.rows) >= OLD_SAMPLE_ROW and OLD_SAMPLE_LINE in old.rows[OLD_SAMPLE_ROW - 1][:1]:
        remove(_row(new, OLD_SAMPLE_ROW - 1), "c")
        style = target.styles.number(look.HINT)
        cell = insert(_row(new, SAMPLE_LINE_ROW - 1), 0, "c", r=f"A{SAMPLE_LINE_ROW}", s=style)
        add(cell, "f").text = sample.NOTICE_FORMULA


def _carry_set_up(old: Element, new: Element) -> None:
    """Copy the old sheet's code name, paper size, header and footer, and whether it is the tab in front."""
    for name, key in (("sheetPr", "codeName"), ("pageSetup", "paperSize")):
        for each in old.findall(f"{{*}}{name}[@{key}]"):
            child(new, name, SHEET_ORDER).set(key, each.attrib[key])
    for each in old.findall("{*}headerFooter"):
        kept = child(new, "headerFooter", SHEET_ORDER)
        kept.attrib.update(each.attrib)
        for line in each:
            copy_into(kept, line)
    if any(is_true(each.get("tabSelected")) for each in descendants(old, "sheetView")):
        next(descendants(new, "sheetView")).set("tabSelected", "1")
    remove(new, "dimension")


def _kept(sheet: str, mark: Mark) -> Problem:
    """The note on Checks for an older sheet that was not renewed."""
    mends = "; and ".join(each.mends for number, each in VERSIONS[sheet].items() if number > mark.sheet_version)
    message = (
        f"There is a newer {sheet}, which {mends}. Yours was not renewed, because it has been changed. To get the "
        f"new one, rename or delete yours, then add {sheet} again with the page (dipxl.html) or with dipxl add."
    )
    return Problem("note", Spot(sheet, 0, 0), "older sheets", message)


def _replace_unchanged(book: FileBook, older: Mapping[str, Mark]) -> list[Problem]:
    """Replace each older sheet that is as it was drawn, on the same tab. Returns a note for each of the others."""
    notes = []
    with book.explained():
        target, source = EditableBook(book.data), stock.opened()
        for sheet, mark in older.items():
            version = VERSIONS[sheet].get(mark.sheet_version)
            if version and fingerprint(target, book.read(sheet), version.entries) == version.fingerprint:
                new = graft.restyled_sheet(source, sheet, target)
                _carry_entries(target, sheet, new, version.entries)
                if sheet == "Start":
                    _renew_sample_line(target, book.read(sheet), new)
                _carry_set_up(target.package.tree(target.workbook.sheets[sheet]), new)
                graft.graft(source, sheet, target, new)
            else:
                notes.append(_kept(sheet, mark))
        if len(notes) < len(older):
            book.replace(target.saved())
    return notes


def renew(book: Book, marks: Mapping[str, Mark]) -> list[Problem]:
    """Renew a closed file's older formula sheets, and return a note for each that was kept.

    Call it before anything is written. A workbook that is open in Excel is left as it is.
    """
    found = {name: marks[name] for name in FORMULA_SHEETS if name in marks and marks[name].is_of_formulas}
    older = {name: mark for name, mark in found.items() if mark.sheet_version < SHEET_VERSION}
    return _replace_unchanged(book, older) if older and isinstance(book, FileBook) else []
