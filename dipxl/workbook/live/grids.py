"""Reads a sheet in Excel as a Grid, adding what a bulk read leaves out: merged cells, and formats such as 000."""

from collections.abc import Iterator, Sequence
from typing import Any

from dipxl.model.grid import Cell, Grid, address, fill_merges
from dipxl.model.problems import Refusal
from dipxl.workbook.live.sheet import LiveSheet

#: Excel tells of merged cells only one at a time, and each takes a few questions.
MOST_MERGES = 1000
_FORMAT_QUESTIONS_A_COLUMN = 40
#: Excel hands over a block whole, so blanks count.
_MOST_CELLS = 25_000_000


def read_grid(sheet: LiveSheet, within: Any = None) -> Grid:
    """The whole sheet, or only the cells `within` an xlwings Range. Either way each cell keeps its address."""
    name, date1904 = sheet.xl.name, sheet.native.date1904
    rows, columns = map(range, sheet.extent())
    if within is not None:
        top, left, (height, width) = within.row - 1, within.column - 1, within.shape
        rows, columns = rows[top : top + height], columns[left : left + width]
    if not rows or not columns:
        return Grid(name, [], date1904)
    if len(rows) * len(columns) > _MOST_CELLS:
        raise Refusal(
            f"{name} spreads out to {address(rows[-1], columns[-1])}, over more than {_MOST_CELLS:,} cells, which "
            "is dipxl's limit inside Excel. Clear whatever was typed far from the table, or close the workbook and "
            "run dipxl update."
        )
    grid: list[list[Cell]] = [[] for _ in range(rows[0])]
    for row in sheet.values(rows, columns):
        while row and row[-1] is None:
            row.pop()
        grid.append([*[None] * columns[0], *row] if row else row)
    while grid and not grid[-1]:
        grid.pop()
    for column in columns:
        _pad_with_zeros(sheet, grid, column)
    has_none = not sheet.native.is_mac and sheet.cells(rows, columns).merge_cells is False
    merges = [] if has_none else list(_merges(sheet, grid, columns))
    return Grid(name, grid, date1904, fill_merges(grid, merges))


def _halves(rows: Sequence[int]) -> list[Sequence[int]]:
    return [rows[len(rows) // 2 :], rows[: len(rows) // 2]]


def _span(sheet: LiveSheet, rows: Sequence[int], column: int) -> Any:
    return sheet.cells(range(rows[0], rows[-1] + 1), range(column, column + 1))


def _pad_with_zeros(sheet: LiveSheet, grid: list[list[Cell]], column: int) -> None:
    """Turn a column's numbers into text where a format such as 000 shows 7 as 007, as the keeper reads it so."""
    numbered = [at for at, row in enumerate(grid) if column < len(row) and type(row[column]) is int]
    unasked: list[Sequence[int]] = [numbered] if numbered else []
    for _ in range(_FORMAT_QUESTIONS_A_COLUMN):
        if not unasked:
            return
        rows = unasked.pop(0)
        code = _span(sheet, rows, column).number_format
        if code is None and len(rows) > 1:
            unasked += _halves(rows)
        elif code and len(code) > 1 and not code.strip("0"):
            for at in rows:
                grid[at][column] = str(grid[at][column]).zfill(len(code))


def _merges(sheet: LiveSheet, grid: list[list[Cell]], columns: range) -> Iterator[tuple[int, int, int]]:
    """Each merged range, as its top row, bottom row and column.

    A merge can hide a value only in a blank straight under a filled cell, so Excel is asked only about those.
    """
    count = 0
    merged_among = _merged_on_a_mac if sheet.native.is_mac else _merged
    for column in columns:
        is_filled = [column < len(row) and row[column] is not None for row in grid]
        blanks = [at for at in range(1, len(grid)) if is_filled[at - 1] and not is_filled[at]]
        for row in merged_among(sheet, blanks, column) if blanks else ():
            count += 1
            if count > MOST_MERGES:
                raise Refusal(
                    f"{sheet.xl.name} has more merged cells than dipxl can read inside Excel. Unmerge them and "
                    "fill in the blanks, or close the workbook and run dipxl update, which reads any number."
                )
            area = _span(sheet, [row], column).merge_area
            if (area.row, area.column) == (row, column + 1):
                yield row - 1, row + area.shape[0] - 2, column


def _merged(sheet: LiveSheet, rows: Sequence[int], column: int) -> Iterator[int]:
    """The rows whose cell is merged. Windows says False only of a range with no merged cell in it."""
    if _span(sheet, rows, column).merge_cells is False:
        return
    if len(rows) == 1:
        yield rows[0]
    else:
        for half in _halves(rows):
            yield from _merged(sheet, half, column)


def _merged_on_a_mac(sheet: LiveSheet, rows: Sequence[int], column: int) -> Iterator[int]:
    """The rows whose cell is merged. What a Mac says of a partly merged range is not documented, so is not used."""
    each = sheet.native.merged_on_a_mac(_span(sheet, rows, column), rows[-1] - rows[0] + 1)
    for row in rows:
        if each[row - rows[0]] if each else _span(sheet, [row], column).merge_cells:
            yield row
