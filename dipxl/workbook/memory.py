"""A Source for grids that are already in memory, such as a DataFrame's."""

from dipxl.model.grid import Cell, Grid
from dipxl.workbook.book import EarlyCheck


class Grids:
    def __init__(self, name: str, *grids: Grid, **also: Grid) -> None:
        """Each grid is known by its own name, or by the keyword that it is given under."""
        self.name = name
        self._grids = {grid.name: grid for grid in grids} | also

    def sheet_names(self) -> list[str]:
        return list(self._grids)

    def read(self, sheet: str, check: EarlyCheck | None = None) -> Grid:
        return self._grids[sheet]

    def mark_cell(self, sheet: str) -> Cell:
        return None
