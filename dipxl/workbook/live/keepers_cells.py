"""Reads the cells that a keeper typed on a report's sheet in Excel, and has Excel move and fill them.

His cells are never read out and written back. Excel's own sort moves them, in one step and together with the players'
names, so an Update that is cut short leaves each beside its player. `workbook/keepers_columns.py` says where they go.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from dipxl.model.grid import address
from dipxl.model.mark import Mark
from dipxl.model.table import Table
from dipxl.workbook.keepers_columns import FIRST_ROW, MOVE_IT, Beside, HeldBack, KeepersCell, Place
from dipxl.workbook.live.sheet import LiveSheet, Miswritten
from dipxl.workbook.ownership import is_outside
from dipxl.workbook.references import references

#: No block of more cells than this is read.
_MOST_CELLS = 1_000_000
ON_THE_FILE = "Save and close the workbook, and Update it with the page or with dipxl update"


def _blocks(sheet: LiveSheet, mark: Mark) -> tuple[list[tuple[range, range]], bool]:
    """The blocks beside a report's title, beside its table and under it, and False if they are too large to read.

    Then something was typed far away, and the blocks are the sheet's last row and last column.
    """
    rows, columns = map(range, sheet.extent())
    top = min(FIRST_ROW - 1, mark.rows)
    blocks = [(rows[:top], columns[1:]), (rows[top : mark.rows], columns[mark.columns :]), (rows[mark.rows :], columns)]
    if all(len(down) * len(across) <= _MOST_CELLS for down, across in blocks):
        return blocks, True
    edges = [(rows[-1:], columns), (rows, columns[-1:])]
    return [(down, across) for down, across in edges if is_outside(down[0], across[0], mark)], False


def typed_in(sheet: LiveSheet, rows: range, columns: range) -> Iterator[tuple[Place, str]]:
    """Each value or formula in a block, as it was typed, with its place."""
    if rows and columns:
        for row, formulas in zip(rows, sheet.formulas(rows, columns), strict=True):
            yield from (((row, at), str(each)) for at, each in zip(columns, formulas, strict=True) if each != "")


def stray_cell(sheet: LiveSheet, mark: Mark) -> str | None:
    """The address of the first value or formula outside the range that a report's mark names, if there is one."""
    blocks = _blocks(sheet, mark)[0] if mark.rows else []
    found = [place for down, across in blocks for place, _ in typed_in(sheet, down, across)]
    return address(*min(found)) if found else None


def keepers_cells(sheet: LiveSheet, mark: Mark) -> dict[Place, KeepersCell]:
    """The values and formulas outside the range that a mark names. Raises HeldBack if they are too far flung."""
    blocks, is_whole = _blocks(sheet, mark) if mark.rows else ([], True)
    cells = {}
    for down, across in blocks:
        typed = dict(typed_in(sheet, down, across))
        # Text that starts with an equals sign reads as a formula does, but is its own value.
        values = sheet.values(down, across) if any(each.startswith("=") for each in typed.values()) else []
        for (row, at), text in typed.items():
            is_formula = text.startswith("=") and values[row - down[0]][at - across[0]] != text
            cells[row, at] = KeepersCell(text[1:] if is_formula else "")
    if cells and not is_whole:
        raise HeldBack(min(cells), f"is too far from the report for dipxl to keep inside Excel. {MOVE_IT}")
    return cells


def _must_sort(beside: Beside) -> bool:
    return any(beside.moves[row] != row for row, _ in beside.travelling)


def _sorted_rows(table: Table, end: int) -> range:
    return range(FIRST_ROW, max(end, table.last_row))


def check_moves(sheet: LiveSheet, table: Table, end: int, beside: Beside) -> None:
    """Raise HeldBack if Excel's sort or fill would not put the keeper's cells where they belong."""
    why = f"cannot be kept in its place by an Update inside Excel. {ON_THE_FILE}"
    is_sorted, rows = _must_sort(beside), _sorted_rows(table, end)
    changed = {at for _, at in beside.before.keys() ^ beside.after.keys()}
    for at in sorted({*beside.filled, *(at for _, at in beside.travelling)}):
        cells = sheet.cells(rows or range(FIRST_ROW, FIRST_ROW + 1), range(at, at + 1))
        if (is_sorted or at in changed) and _are_joined(sheet, cells):
            raise HeldBack((FIRST_ROW, at), why)
    travelling, filled = set(beside.travelling), {(row, at) for at, some in beside.filled.items() for row in some}
    for (row, at), cell in sorted(beside.before.items()) if is_sorted else ():
        if row in rows and at < beside.width:
            # A sort adjusts a reference to the cell's own row, unless it names a sheet.
            moving = [each for each in references(cell.formula, table.name) if each.rows]
            spoilt = [each for each in moving if each.names_a_sheet or set(each.rows) != {row}]
            if (row, at) in travelling:
                spoilt = [each for each in spoilt if each.is_local]
            if spoilt or ((row, at) not in travelling and (row, at) not in filled):
                raise HeldBack((row, at), why)


def _are_joined(sheet: LiveSheet, cells: Any) -> bool:
    """True if any of some cells is merged or in an array. What a Mac says of a mixture is not documented."""
    answers = cells.merge_cells, sheet.native.get(cells.api, "HasArray")
    return any(answer is True or (answer is None and not sheet.native.is_mac) for answer in answers)


def _runs(rows: Iterable[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(sorted(rows)), lambda pair: pair[1] - pair[0]):
        numbers = [row for _, row in run]
        yield range(numbers[0], numbers[-1] + 1)


def rearrange(sheet: LiveSheet, table: Table, end: int, beside: Beside) -> None:
    """Move and fill the keeper's cells, on a sheet that still has the report's old rows."""
    is_sorted, rows = _must_sort(beside), _sorted_rows(table, end)
    spare: dict[int, set[int]] = {}
    for at, filled in beside.filled.items():
        before, after = ({row for row, column in each if column == at} for each in (beside.before, beside.after))
        wanted = after | set(rows if is_sorted else ())
        for run in _runs(wanted - before):
            source = sheet.cells(range(filled[-1], filled[-1] + 1), range(at, at + 1))
            source.copy(sheet.cells(run, range(at, at + 1)))
        spare[at] = (wanted | before) - after
    if is_sorted:
        _sort(sheet, rows, beside)
    for at, unwanted in spare.items():
        for run in _runs(unwanted):
            sheet.cells(run, range(at, at + 1)).clear()


def _sort(sheet: LiveSheet, rows: range, beside: Beside) -> None:
    """Sort whole rows into their new order, by numbers that are put in the report's first column."""
    left = min(at for _, at in beside.travelling)
    before = dict(typed_in(sheet, rows, range(left, beside.width)))
    free = iter(sorted(set(rows) - set(beside.moves.values())))
    keys = sheet.cells(rows, range(1))
    keys.clear_formats()
    keys.value = [[beside.moves.get(row) or next(free)] for row in rows]
    sheet.cells(rows, range(beside.width)).sort(1)
    after = dict(typed_in(sheet, rows, range(left, beside.width)))
    for row, at in beside.travelling:
        found = after.get((beside.moves[row], at))
        if found is None or (found != before[row, at] and not beside.before[row, at].formula):
            raise Miswritten(f"{sheet.xl.name}!{address(row, at)} did not move with its player")
