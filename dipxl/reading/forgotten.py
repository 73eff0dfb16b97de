"""This module keeps a forgotten player's name from coming back with another file's cells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.mentions import NameFinder, checksum_of, is_checksum, letters_of
from dipxl.model.problems import Refusal
from dipxl.reading.cells.values import split, text
from dipxl.reading.games.layouts import find_records
from dipxl.reading.sheets.hints import read_hints
from dipxl.reading.sheets.players import players_sheet
from dipxl.reading.sheets.roster import read_id, whole_name, with_id

#: The columns of Games that together say who a player is.
_NAMING = ("First name", "Player", "Player ID", "HOMONYME")
#: What some cells of a sheet are to be read as, by row and column.
_Cells = dict[tuple[int, int], Cell]


class _Named(NamedTuple):
    """A row that gives a player's id beside his name."""

    sheet: str
    columns: Mapping[str, int]
    row: int
    name: str
    player_id: str


def _named_with_ids(grids: Mapping[str, Grid]) -> Iterator[_Named]:
    """Yield each such row of Games and Players."""
    hints = read_hints(grids, [])
    games = find_records(grids["Games"], [], hints)
    workings = games.workings
    naming = [at for header, at in workings.columns.items() if header in _NAMING]

    def typed(row: int) -> tuple[Cell, ...]:
        return tuple(workings.cell(row, at) for at in naming)

    # The reader gives only the first of the rows that name a player alike.
    firsts = {typed(each.spot.row): each for each in games.names_and_ids if each.player_id}
    for at in chain.from_iterable(workings.records.values()) if firsts else ():
        if each := firsts.get(typed(at)):
            yield _Named("Games", workings.columns, at, each.name, each.player_id)
    players = players_sheet(grids["Players"], [], hints.stated_for("Players")) if "Players" in grids else None
    if players and "Player ID" in players.columns:
        for at, row in players.rows():
            first, last = (text(row[players.columns.get(each, -1)]) for each in ("First name", "Player"))
            if player_id := read_id(row[players.columns["Player ID"]]):
                yield _Named("Players", players.columns, at, whole_name(first, last), player_id)


class Forgotten:
    """The players whom a workbook has forgotten. It is false if there are none."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        known = chain(ledger.players, (player for game in ledger.games for player in game.players))
        self._known = set(map(letters_of, known)) if ledger.forgotten else set()
        self.names = NameFinder(ledger.forgotten, self._known)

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

    def _by_id(self, name: str, player_id: str) -> str | None:
        """Return what a name is to be read as beside an id, where that tells him from a namesake. Or else None."""
        key = letters_of(with_id(name, player_id))
        return self._ledger.forgotten.get(checksum_of(key)) or (name if key in self._known else None)

    def _namesakes(self, grids: Mapping[str, Grid]) -> tuple[dict[str, _Cells], NameFinder]:
        """Return what to read in the cells that name a namesake beside his id, by sheet.

        Also return what finds a plain name that stands for a forgotten namesake elsewhere in the file, as it does if
        he has the lowest of its ids.
        """
        named, by_id = list(_named_with_ids(grids)), cache(self._by_id)
        first_ids = {e.name: e.player_id for e in sorted(named, key=lambda e: (len(e.player_id), e.player_id))[::-1]}
        plain = {name: new for name, first in first_ids.items() if (new := by_id(name, first) or name) != name}
        cells: dict[str, _Cells] = defaultdict(dict)
        for sheet, columns, row, name, player_id in named:
            if read_as := by_id(name, player_id) or (name if name in plain else None):
                cells[sheet][row, columns["Player"]] = read_as
                cells[sheet] |= {(row, columns["First name"]): None} if "First name" in columns else {}
        others = (with_id(each.name, each.player_id) for each in named if each.name in plain)
        return cells, NameFinder({letters_of(name): new for name, new in plain.items()}, others)

    def _sheet(self, name: str, grid: Grid, settled: _Cells, plain: NameFinder) -> Grid:
        ours = self._ledger.workings.get(name)
        # A note of the keeper's that names him is no news, and is left as it is.
        notes = {each for row in (ours.grid.rows if ours else ()) for each in filled(row).items()}
        replaced = cache(lambda cell: plain.replaced(self.names.replaced(cell)))
        rows = [
            [
                replaced(cell) if isinstance(cell, str) and (at, cell) not in notes else cell
                for at, cell in enumerate(row)
            ]
            for row in grid.rows
        ]
        for row in rows:
            self._join_halves(row)
        for (at, column), cell in settled.items():
            rows[at][column] = cell
        grid = grid._replace(rows=rows)
        return self._with_our_aliases(grid) if name == "Players" else grid

    def taken_out_of(self, grids: Mapping[str, Grid]) -> dict[str, Grid]:
        """Return another file's sheets with each forgotten player under his new name."""
        if not self:
            return dict(grids)
        cells, plain = self._namesakes(grids)
        return {name: self._sheet(name, grid, cells.get(name, {}), plain) for name, grid in grids.items()}
