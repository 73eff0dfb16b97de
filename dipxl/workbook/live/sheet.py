"""One sheet in Excel: how far it is filled, and its cells in bulk. Rows and columns count from 0."""

from bisect import bisect_left
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from dipxl.model.grid import Cell, Fault, address
from dipxl.workbook.live.native import Native

#: A used range of more cells than this may be mostly formatting, so it is measured before it is read.
_QUICKLY_READ = 200_000
#: COM gives an error value as this plus Excel's number for it.
_ERROR_BASE = -2146828288
_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2045: "#SPILL!",
    2046: "#CONNECT!",
    2047: "#BLOCKED!",
    2049: "#FIELD!",
    2050: "#CALC!",
}
_SOME_ERROR = "#UNKNOWN!"


class Miswritten(Exception):
    """Raised when a cell does not hold what was written to it."""


def as_cell(value: object) -> Cell:
    """A value that xlwings read, as it would be read from a closed file."""
    if isinstance(value, str | bool):
        return None if value == "" else value
    if isinstance(value, int) and 2000 <= value - _ERROR_BASE < 2100:
        return Fault(_ERRORS.get(value - _ERROR_BASE, _SOME_ERROR))
    if isinstance(value, float | int | Decimal):
        number = float(value)
        return int(number) if number.is_integer() and abs(number) < 1e15 else number
    return _moment(value) if isinstance(value, datetime) else None


def _moment(value: datetime) -> date:
    """A cell's date and time to the nearest second of that day, as its fraction is not exact. Midnight is a date."""
    if value.microsecond >= 500_000 and value.time() < time(23, 59, 59):
        value += timedelta(seconds=1)
    value = value.replace(microsecond=0)
    return value.date() if value.time() == time() else value


def as_rows(answer: Any) -> list[Any]:
    """Excel's answer for a range, as rows. It gives one cell as a bare value, and a Mac one row as a flat list."""
    if not isinstance(answer, list | tuple):
        return [[answer]]
    return list(answer) if isinstance(answer[0], list | tuple) else [answer]


class LiveSheet:
    def __init__(self, sheet: Any, native: Native) -> None:
        self.xl, self.native = sheet, native

    def cells(self, rows: range, columns: range) -> Any:
        """An xlwings Range. Its address is spelled out here, which saves several calls into Excel."""
        return self.xl.range(f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}")

    def extent(self) -> tuple[int, int]:
        """How many rows and columns from A1 hold every value. A small sheet's may have blank ones at the end."""
        used = self.xl.used_range
        height, width = used.row + used.shape[0] - 1, used.column + used.shape[1] - 1
        if height * width > _QUICKLY_READ:
            height = self._filled(height, lambda start: self.cells(range(start, height), range(width)))
            width = self._filled(width, lambda start: self.cells(range(height), range(start, width)))
        return height, width

    def _filled(self, size: int, rest: Callable[[int], Any]) -> int:
        """How many of `size` rows or columns come before the empty ones at the end.

        COUNTA sees hidden and filtered rows, which Find and End pass over.
        """

        def is_empty_from(start: int) -> bool:
            return self.native.evaluate("COUNTA({})", rest(start)) == 0

        return max(bisect_left(range(size), True, key=is_empty_from), 1) if is_empty_from(size - 1) else size

    def formulas(self, rows: range, columns: range) -> list[Any]:
        """What was typed in each cell, as text. Blank for an empty cell."""
        return as_rows(self.cells(rows, columns).formula)

    def values(self, rows: range, columns: range) -> list[list[Cell]]:
        cells = self.cells(rows, columns)
        try:
            # xlwings turns errors into blanks unless err_to_str is set, and on a Mac that raises.
            read = cells.options(ndim=2, err_to_str=not self.native.is_mac).value
        except Exception:
            # One number too large to be a date, in a cell formatted for dates, fails the whole read.
            read = as_rows(self.native.get(cells.api, "Value2"))
        faults = {shown: Fault(shown) for shown in _ERRORS.values()}
        values = [[faults.get(value) or as_cell(value) for value in row] for row in read]
        if self.native.is_mac:
            self._find_faults(cells, values)
        return values

    def _find_faults(self, cells: Any, values: list[list[Cell]]) -> None:
        """Put back the error values that a Mac read as blanks. A cell's formula, or its shown text, gives one away."""
        errors = self.native.evaluate("SUMPRODUCT(--ISERROR({}))", cells)
        if errors == 0:
            return
        found, doubtful = 0, []
        shown = as_rows(self.native.get(cells.api, "Text"))
        for row, formulas, texts in zip(values, as_rows(cells.formula), shown, strict=True):
            for column, (formula, text) in enumerate(zip(formulas, texts, strict=True)):
                if row[column] is None:
                    if signs := [each for each in (formula, text) if str(each).startswith("#")]:
                        row[column] = Fault(signs[0] if signs[0].strip("#") else _SOME_ERROR)
                        found += 1
                    elif formula:
                        doubtful.append((row, column))
        if errors and found < errors:
            # A hidden cell may show no text. A formula that only gives "" is then suspected with the rest.
            for row, column in doubtful:
                row[column] = Fault(_SOME_ERROR)
