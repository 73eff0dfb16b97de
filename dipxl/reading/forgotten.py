"""This module keeps a forgotten player's name from coming back with another file's cells."""

from collections.abc import Mapping
from functools import cache
from itertools import chain, pairwise

from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.mentions import NameFinder, checksum_of, is_checksum, letters_of
from dipxl.model.problems import Refusal
from dipxl.reading.cells.values import split
from dipxl.reading.sheets.players import players_sheet
from dipxl.reading.sheets.roster import whole_name


class Forgotten:
    """The players whom a workbook has forgotten. It is false if there are none."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        known = chain(ledger.players, (player for game in ledger.games for player in game.players))
        self.names = NameFinder(ledger.forgotten, known)

    def __bool__(self) -> bool:
        return bool(self.names)

    def _join_halves(self, row: list[Cell]) -> None:
        """Replace a name that is typed in two cells side by side."""
        for at, (first, last) in enumerate(pairwise(row)):
            if isinstance(first, str) and isinstance(last, str) and letters_of(first) and letters_of(last):
                name = whole_name(first, last)
                if checksum_of(letters_of(name)) in self._ledger.forgotten and self.names.first_in(name):
                    row[at] = row[at + 1] = self.names.replaced(name)

    def _with_our_aliases(self, grid: Grid) -> Grid:
        """Return Players with our Also known as and Sort as for each forgotten player, in place of his old names.

        Raises Refusal if the file has given one of our new names to someone else.
        """
        sheet, rows = players_sheet(grid, []), [list(row) for row in grid.rows]
        columns = sheet.columns if sheet else {}
        for at, row in sheet.rows() if sheet else ():
            ours = self._ledger.players.get(str(row[columns["Player"]]))
            if ours and (checksums := self._ledger.person(ours.name).checksums):
                theirs = list(filter(is_checksum, split(row[columns.get("Also known as", -1)])))
                if theirs and set(theirs).isdisjoint(checksums):
                    raise Refusal(
                        f"{ours.name} stands for one forgotten player in your workbook, and for another in the other "
                        "file, so their games would be rated as one person's. Nothing was changed. In the other file, "
                        f"use Replace All on every sheet to give {ours.name} a number that neither has."
                    )
                for header, value in (("Also known as", "; ".join(ours.aliases)), ("Sort as", ours.sort_as)):
                    if header in columns and row[columns[header]]:
                        rows[at][columns[header]] = value or None
        return grid._replace(rows=rows)

    def _sheet(self, name: str, grid: Grid) -> Grid:
        ours = self._ledger.workings.get(name)
        # A note of the keeper's that names him is no news, and is left as it is.
        notes = {each for row in (ours.grid.rows if ours else ()) for each in filled(row).items()}
        replaced = cache(self.names.replaced)
        rows = [
            [
                replaced(cell) if isinstance(cell, str) and (at, cell) not in notes else cell
                for at, cell in enumerate(row)
            ]
            for row in grid.rows
        ]
        for row in rows:
            self._join_halves(row)
        grid = grid._replace(rows=rows)
        return self._with_our_aliases(grid) if name == "Players" else grid

    def taken_out_of(self, grids: Mapping[str, Grid]) -> dict[str, Grid]:
        """Return another file's sheets with each forgotten player under his new name."""
        return {name: self._sheet(name, grid) if self else grid for name, grid in grids.items()}
