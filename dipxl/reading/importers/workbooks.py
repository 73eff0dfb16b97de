"""Reads Excel's workbooks: .xlsx and .xlsm, and the old .xls, which is never written."""

import io
from datetime import date, datetime, time
from typing import Any

from dipxl.model.grid import Cell, Fault, Grid, fill_merges
from dipxl.model.problems import Refusal
from dipxl.reading.importers.importer import OLD_OFFICE, WORKBOOK_SUFFIXES, ZIP, Confidence, File, Importer
from dipxl.reading.importers.strangers import SAVE_AS
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.memory import Grids

#: The text of each comment, by its cell's sheet, row and column.
Comments = dict[tuple[str, int, int], str]

#: Excel keeps fifteen digits of a number.
_EXACT_BELOW = 1e15
#: A date's serial number is less than this, which falls in the year 9839. One under 1 is only a time of day.
_SERIALS_BELOW = 2_900_000


class ReadOnlyWorkbook(Grids):
    """The sheets and comments of a workbook in a format that dipxl does not write."""

    def __init__(self, name: str, grids: list[Grid], comments: Comments) -> None:
        super().__init__(name, *grids)
        self.comments = comments


def date_cell(moment: datetime) -> date:
    """Return a moment as a cell holds it: midnight is a plain date."""
    return moment.date() if moment.time() == time.min else moment


def number_cell(value: float) -> float:
    """Return a number as a cell holds it: a whole one is an int."""
    return int(value) if value.is_integer() and abs(value) < _EXACT_BELOW else value


class XlsxWorkbook(Importer):
    """An .xlsx or .xlsm workbook. It takes any zip that nothing else knows, and says how that is damaged."""

    def identify(self, file: File) -> Confidence:
        is_zip = file.data.startswith(b"PK" if file.suffix in WORKBOOK_SUFFIXES else ZIP)
        return Confidence.FILE_TYPE if is_zip else Confidence.NO

    def extract(self, file: File) -> FileBook:
        return FileBook(file.name, file.data)


class XlsWorkbook(Importer):
    """A workbook in the format that Excel used until 2007."""

    def identify(self, file: File) -> Confidence:
        return Confidence.FILE_TYPE if file.data.startswith(OLD_OFFICE) else Confidence.NO

    def extract(self, file: File) -> ReadOnlyWorkbook:
        return _read_xls(file.name, file.data)


def _read_xls(name: str, data: bytes) -> ReadOnlyWorkbook:
    import xlrd

    def value(kind: int, held: Any) -> Cell:
        if kind == xlrd.XL_CELL_DATE and 1 <= held < _SERIALS_BELOW:
            return date_cell(xlrd.xldate_as_datetime(held, book.datemode))
        if kind == xlrd.XL_CELL_ERROR:
            return Fault(xlrd.error_text_from_code.get(held, "#N/A"))
        if kind == xlrd.XL_CELL_BOOLEAN:
            return bool(held)
        return number_cell(held) if isinstance(held, float) else held or None

    grids, comments = [], Comments()
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        for sheet in book.sheets():
            rows = [list(map(value, sheet.row_types(at), sheet.row_values(at))) for at in range(sheet.nrows)]
            repeated = fill_merges(rows, [(top, bottom - 1, left) for top, bottom, left, _ in sheet.merged_cells])
            grids.append(Grid(sheet.name, rows, bool(book.datemode), repeated))
            comments |= {(sheet.name, *at): note.text for at, note in sheet.cell_note_map.items()}
    except Exception:  # The library has no one error for a damaged file.
        raise Refusal(f"{name} is in Excel's old .xls format, but is damaged or has a password. {SAVE_AS}") from None
    return ReadOnlyWorkbook(name, grids, comments)
