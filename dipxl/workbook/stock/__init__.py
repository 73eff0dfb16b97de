"""The stock: a workbook, shipped with dipxl, that has each input sheet and formula sheet with nothing typed in.

A keeper's workbook gets such a sheet by grafting, which is copying it from the stock with its styles, defined names and
charts. `new`, `add` and renewal all do that, so none of them needs openpyxl. `drawing/` draws the stock.
"""

from datetime import UTC, datetime

from dipxl.workbook.file import graft
from dipxl.workbook.file.markup import descendants
from dipxl.workbook.file.workbook import EditableBook

FILE = "stock.xlsx"


def opened() -> EditableBook:
    """The stock, to copy sheets from."""
    from importlib.resources import files  # It is slow to load, and few Updates open the stock.

    return EditableBook((files(__package__) / FILE).read_bytes())


def add_sheet(stock: EditableBook, sheet: str, target: EditableBook, before: str | None = None) -> None:
    """Graft a sheet into a workbook as it is in the stock, in front of the tab `before` or at the end."""
    graft.graft(stock, sheet, target, graft.restyled_sheet(stock, sheet, target), before)


def new_workbook() -> EditableBook:
    """A workbook made just now, with the stock's theme and styles, and of its sheets only the first, Start."""
    book = opened()
    book.workbook.drop_sheets_after_the_first()
    for stamp in descendants(book.package.edit("docProps/core.xml"), "created", "modified"):
        stamp.text = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return EditableBook(book.saved())
