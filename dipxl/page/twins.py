"""A twin is an empty column under one of dipxl's headers, beside the keeper's own column of the same meaning."""

from dipxl.model.edits import Edit, RetireColumn, SetSetting, TypeCell
from dipxl.model.grid import Fault
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import called, text


def _body(sheet: Workings) -> list[int]:
    return [row for row in range(sheet.header_row + 1, len(sheet.grid.rows)) if row not in sheet.more_header_rows]


def _twin(sheet: Workings, column: int, meaning: str) -> int | None:
    for at in sorted({*sheet.columns.values(), *sheet.keepers_columns} - {column}):
        is_namesake = called(meaning, [text(sheet.cell(sheet.header_row, at))])
        if is_namesake and all(sheet.cell(row, at) is None for row in _body(sheet)):
            return at
    return None


def without_twin(sheet: Workings, column: int, meaning: str, stating: SetSetting, may_move: bool) -> list[Edit]:
    """The edits that have a column read as the field `meaning`, and leave no twin of it.

    `stating` says on Settings what the column is, and the twin is retired. With `may_move`, the keeper's cells go into
    the twin instead, which has dipxl's dropdowns and colours, and it is his emptied column that is retired.
    """
    twin = _twin(sheet, column, meaning) if meaning else None
    if twin is None:
        return [stating]
    name = sheet.grid.name
    cells = {row: cell for row in _body(sheet) if (cell := sheet.cell(row, column)) is not None}
    values = {row: cell for row, cell in cells.items() if not isinstance(cell, Fault)}
    if not may_move or column not in sheet.keepers_columns or len(values) < len(cells):
        return [stating, RetireColumn(name, twin)]
    typed = [TypeCell(name, row, twin, value) for row, value in values.items()]
    return [*typed, *(TypeCell(name, row, column, None) for row in values), RetireColumn(name, column)]
