"""This module keeps a keeper's own sheets and columns his, where dipxl has come to read others of the same name.

In a workbook that an earlier release saved, such a sheet or column is not read until a row of Settings says that it is
dipxl's. Checks asks for that row. Once nothing is left to ask, the reports' marks say so, and from then on the names
are read like any others.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dipxl.model.grid import Grid
from dipxl.model.problems import Spot
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import text
from dipxl.reading.columns.headers import StatedMeanings
from dipxl.reading.columns.sheet import plain_workings

#: The kind of the notes that ask. While Checks has one, the workbook stays unsettled.
ASKING = "names that dipxl has come to read"


class NewName(NamedTuple):
    """A NewName is a sheet or a column that holds something, and that an earlier release did not read."""

    #: The column's header as it is typed, and the field that it would be. Both are blank for a whole sheet.
    header: str
    field: str
    spot: Spot


def unsettled_sheets(grids: Mapping[str, Grid]) -> list[str]:
    """Return the usual names of the input sheets on which there may be something to ask about."""
    sheets = (sheet for name, sheet in INPUT_SHEETS.items() if name in grids and grids[name].is_unsettled)
    return [sheet.name for sheet in sheets if any(field.is_new for field in sheet.fields)]


def are_in_use(workings: Mapping[str, Workings]) -> bool:
    """Return True if any input sheet that has records was read with a column that an earlier release did not read."""
    sheets = (each for each in workings.values() if each.records)
    return any(field.is_new and field.name in each.columns for each in sheets for field in each.fields)


def new_names_on(sheet: str, grid: Grid, stated: StatedMeanings) -> Iterator[NewName]:
    """Yield the whole of a new input sheet, or each new column of another whose meaning is not `stated`."""
    declared = INPUT_SHEETS[sheet]
    table = plain_workings(grid, declared.fields, stated)
    if declared.is_new:
        if table.records or (table.keepers_columns and not table.columns):
            yield NewName("", "", Spot(grid.name, table.header_row, 0))
        return
    for field in declared.fields:
        column = table.columns.get(field.name)
        if field.is_new and column is not None and field.name not in stated.values():
            header = text(table.cell(table.header_row, column))
            if any(text(table.cell(row, column)) for row in table.records):
                yield NewName(header, field.name, Spot(grid.name, table.header_row, column))
