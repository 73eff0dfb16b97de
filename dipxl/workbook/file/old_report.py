"""Reads what an Update must know of a report's old sheet: its heading, and any cell typed outside its table."""

import re

from dipxl.model.grid import Cell, column_number, letters
from dipxl.model.mark import Mark
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.file.cells import CellReader, raw_cells
from dipxl.workbook.file.sheet_xml import SheetXml, last_row_number
from dipxl.workbook.ownership import is_outside

_END_OF_HEADING = re.compile(rb"(?:.*?</(?:[\w.-]+:)?row>){1,4}", re.DOTALL)
_ALPHABET = 26


def _split_heading(block: bytes) -> tuple[bytes, bytes]:
    """Split a sheet's first block of rows after its fourth row, which is the header."""
    found = _END_OF_HEADING.match(block)
    return (found[0], block[found.end() :]) if found else (block, b"")


def heading(sheet: SheetXml, reader: CellReader) -> dict[str, Cell]:
    """The values of a sheet's cells down to the header row, by address."""
    cells: dict[str, Cell] = {}
    for block in sheet.blocks():
        top, rest = _split_heading(block)
        for column, row, *content in raw_cells(sheet, top):
            if int(row) > HEADER_ROW:
                return cells
            cells.setdefault(column + row, reader.value(*content))
        if rest:
            break
    return cells


def _first_columns(count: int) -> str:
    """A pattern for the letters of a sheet's first so many columns, and at least of A."""
    single = f"[A-{letters(min(max(count, 1), _ALPHABET) - 1)}]"
    return "|".join([single, *map(letters, range(_ALPHABET, count))])


def stray_cell(sheet: SheetXml, mark: Mark, reader: CellReader) -> str | None:
    """The address of the first value or formula outside the range that a report's mark names, if there is one."""
    # A block is read cell by cell only if it has a cell that is not plainly in the table's columns.
    beside = re.compile(f'<c(?! r="(?:{_first_columns(mark.columns)})[0-9])'.encode())
    rows_before, is_first = 0, True
    for whole in sheet.blocks() if mark.rows else ():
        for block in _split_heading(whole) if is_first else (whole,):
            last_row = last_row_number(block)
            if not is_first and last_row and last_row <= mark.rows and not beside.search(block):
                rows_before = last_row
                continue
            is_first = False
            for column, row, *content in raw_cells(sheet, block, rows_before):
                rows_before = int(row)
                if is_outside(rows_before - 1, column_number(column), mark) and (
                    "<f" in content[2] or reader.value(*content) is not None
                ):
                    return column + row
    return None
