"""Finds which sheet of a keeper's old file holds his games."""

from collections.abc import Container

from dipxl.model.columns import PLAYER_FIELDS
from dipxl.model.grid import Grid
from dipxl.model.problems import Refusal
from dipxl.model.words import listing
from dipxl.reading.cells.values import called
from dipxl.reading.columns.headers import header_row
from dipxl.reading.games.layouts import check_start, layout_of
from dipxl.reading.importers.exports import NO_GAMES, Export
from dipxl.reading.importers.places import as_a_workbook, is_of_places
from dipxl.reading.importers.registry import exported_table
from dipxl.workbook.book import Source
from dipxl.workbook.memory import Grids


def _is_opening_list(grid: Grid) -> bool:
    headers = header_row(grid, PLAYER_FIELDS)[1]
    return "Player" in headers and not headers.isdisjoint({"Opening rating", "Opening ladder"})


def with_games(source: Source, marks: Container[str], chosen: str = "") -> Source:
    """Return the source with its sheet of games called Games. `marks` has the names of the sheets that dipxl wrote.

    A file of one sheet may hold only opening figures, places, or another program's table that was saved as a workbook.
    `chosen` is the sheet of games, if the keeper has said which it is.
    """
    names = source.sheet_names()
    if chosen:
        others = (name for name in names if name != chosen and name not in marks and not called("Games", [name]))
        return Grids(source.name, *map(source.read, others), Games=source.read(chosen, check_start))
    if isinstance(source, Export) or (len(names) > 1 and called("Games", names)):
        return source
    grids = [source.read(name, check_start) for name in names if name not in marks]
    filled = [grid for grid in grids if any(grid.rows)]
    if len(filled) == 1 and (export := exported_table(source.name, filled[0])):
        return export
    if len(filled) == 1 and is_of_places(filled[0]):
        return as_a_workbook(source.name, filled[0])
    found = [grid for grid in grids if layout_of(grid)]
    if len(filled) == 1 and not found:
        is_opening = _is_opening_list(filled[0])
        return Grids(source.name, NO_GAMES, Players=filled[0]) if is_opening else Grids(source.name, Games=filled[0])
    if len(found) > 1:
        raise Refusal(
            f"{source.name} has games on several sheets: {listing(grid.name for grid in found)}. "
            "Put them all on one sheet, and call it Games."
        )
    return Grids(source.name, *(grid for grid in grids if grid not in found), Games=found[0]) if found else source
