"""Keeps Live's sheets in order at each Update: its hidden formulas are the stock's, and nothing stored is stale."""

from collections.abc import Mapping

from dipxl.model.mark import SHEET_VERSION, Mark
from dipxl.model.sheets import LIVE, LIVE_FIGURES, LIVE_WORKINGS
from dipxl.workbook import stock
from dipxl.workbook.book import Book
from dipxl.workbook.file import graft
from dipxl.workbook.file.book import FileBook

NAMES = (LIVE.name, LIVE_FIGURES.name, LIVE_WORKINGS.name)


def has_live(marks: Mapping[str, Mark]) -> bool:
    """True if a workbook has the sheet Live, and not merely a further list or a copy of a report under that name."""
    return LIVE.name in marks and marks[LIVE.name].is_of_formulas


def names_taken(marks: Mapping[str, Mark]) -> list[str]:
    """Those of Live's sheets that a workbook has, or that an Update would put back. No list may bear their names."""
    return [name for name in NAMES if (not marks[name].further if name in marks else has_live(marks))]


def _can_write(book: Book, marks: Mapping[str, Mark], sheet: str) -> bool:
    """True if a hidden sheet is dipxl's, or can be added. A keeper's own sheet of that name stays his."""
    if sheet in marks:
        return not marks[sheet].further
    return sheet.casefold() not in map(str.casefold, book.sheet_names()) and not book.is_structure_protected()


def prepare(book: Book, marks: Mapping[str, Mark]) -> bool:
    """Ready a workbook's Live for an Update, and return True if its figures are to be written.

    In a closed file Live loses its stored values, and Live Workings is replaced by the stock's, which has none. That
    also brings it back if it was deleted, and is quicker than reading it. Excel recalculates an open workbook itself.
    """
    if not has_live(marks):
        return False
    is_writable = all(_can_write(book, marks, sheet.name) for sheet in (LIVE_WORKINGS, LIVE_FIGURES))
    if isinstance(book, FileBook):
        book.forget_stored_values(LIVE.name)
        if is_writable and marks[LIVE.name].sheet_version <= SHEET_VERSION:
            with book.explained():
                graft.copy_plain_sheet(stock.opened(), LIVE_WORKINGS.name, book.opened())
    return is_writable
