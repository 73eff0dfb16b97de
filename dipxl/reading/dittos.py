"""Ditto marks on Games, which stand for the cell above."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from dipxl.model.grid import Cell
from dipxl.model.workings import Workings
from dipxl.reading.headers import Sheet

_DITTOS = frozenset({'"', "''", "“", "”", "„", "″", "〃", '-"-', '- " -'})


def rows_with_dittos(sheet: Sheet) -> Iterator[tuple[int, Sequence[Cell]]]:
    """The sheet's rows, with each ditto mark in dipxl's columns as what it stands for."""
    columns = list(sheet.columns.values())
    pick = itemgetter(*columns, -1)
    above = sheet.padded(())
    is_noted = False
    for number, row in sheet.rows():
        if not _DITTOS.isdisjoint(pick(row)):
            cells = list(row)
            for column in (column for column in columns if cells[column] in _DITTOS):
                if above[column] is None:
                    message = "This ditto mark has nothing above it, so it is read as a blank. Type what it means."
                    sheet.report("warning", number, column, "ditto marks", message)
                elif not is_noted:
                    is_noted = True
                    sheet.report("note", number, column, "ditto marks", "Each ditto mark is read as the cell above it.")
                cells[column] = above[column]
            row = sheet.spelled_out[number] = cells
        above = row
        yield number, row


def without_dittos(workings: Workings, sheet: Sheet) -> Workings:
    """The workings of a sheet that `rows_with_dittos` has gone through, with each mark as what it stands for."""
    if not sheet.spelled_out:
        return workings
    rows = [sheet.spelled_out.get(number, row) for number, row in enumerate(workings.grid.rows)]
    return workings._replace(grid=workings.grid._replace(rows=rows))
