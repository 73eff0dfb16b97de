"""The records of the input sheets, each as its filled cells by key, whatever the sheet's layout."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from dipxl.lineage.tokens import PRIVATE, RANKS, SEAT, VALUE, ColumnItems, key_of, token_of
from dipxl.model.columns import GAME_FIELDS
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import Ledger
from dipxl.model.powers import POWERS
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.workings import Workings
from dipxl.reading.dittos import rows_with_dittos
from dipxl.reading.headers import Sheet
from dipxl.reading.settings import typed_settings

FIELDS = {name: sheet.fixed_fields for name, sheet in INPUT_SHEETS.items()}
NAMED_BY = {name: sheet.key for name, sheet in INPUT_SHEETS.items() if sheet.key}


class Typed(NamedTuple):
    """A filled cell. With a row a player, it is what a row a game would have in place of several."""

    header: str
    cell: Cell
    #: Its token's kind.
    kind: str
    row: int
    column: int

    @property
    def token(self) -> str:
        return token_of(self.cell, self.kind)


class Records:
    """Those of a sheet with a row for each. A record goes by its first row."""

    def __init__(self, sheet: str, workings: Workings) -> None:
        self.sheet, self.workings = sheet, workings
        #: By header. One that is repeated has a number after it.
        self.columns = dict(workings.columns)
        for column, header in workings.keepers_columns.items():
            label, turn = header, 1
            while label.casefold() in map(str.casefold, self.columns):
                turn += 1
                label = f"{header} ({turn})"
            self.columns[label] = column
        layout = ((key_of(name), name, self.kind(name), at) for name, at in self.columns.items())
        self._layout = sorted(layout, key=lambda each: f"{each[0]}:")

    def kind(self, header: str) -> str:
        use = header if header in self.workings.columns else self.workings.also_read.get(self.columns[header], "")
        if not use or use in INPUT_SHEETS[self.sheet].private:
            return PRIVATE
        is_power = use in POWERS or key_of(use).startswith(PRIVATE)
        return SEAT if is_power and not use.endswith((" centres", " score")) else VALUE

    def cells(self, first: int) -> dict[str, Typed]:
        cell = self.workings.cell
        found = ((key, Typed(name, cell(first, at), kind, first, at)) for key, name, kind, at in self._layout)
        return {key: each for key, each in found if each.cell is not None and each.token}

    def line(self, first: int) -> str:
        return "\t".join(sorted(f"{key}:{each.token}" for key, each in self.cells(first).items()))

    @cached_property
    def lines(self) -> dict[int, str]:
        """Every record's line. This is on the path of each Update, so it is made a column at a time."""
        firsts = list(self.workings.records)
        rows = list(map(self.workings.grid.rows.__getitem__, firsts))
        columns = [
            ColumnItems(key, kind).of([row[at] if at < len(row) else None for row in rows])
            for key, _, kind, at in self._layout
        ]
        return {
            first: "\t".join(filter(None, items))
            for first, items in zip(firsts, zip(*columns, strict=True), strict=True)
        }


class SettingRecords(Records):
    """All the settings are the cells of one record, in row 0."""

    def __init__(self, ledger: Ledger, grid: Grid) -> None:
        super().__init__("Settings", Workings(grid, 0, {}, {}, {0: (0,)}))
        ranks = ", ".join(f"{name} {points:g}/{years:g}" for name, points, years in ledger.settings.rank_table)
        self._cells = {}
        for name, cell in {**typed_settings(grid), RANKS: ranks}.items():
            _, row, column = ledger.setting_spots.get(name, ("", -1, -1))
            if token_of(cell, VALUE):
                kind = VALUE if name in ledger.setting_spots or name == RANKS else PRIVATE
                self._cells[key_of(name)] = Typed(name, cell, kind, row, column)

    def cells(self, first: int) -> dict[str, Typed]:
        return self._cells

    @cached_property
    def lines(self) -> dict[int, str]:
        return {0: self.line(0)}


def _without_dittos(workings: Workings) -> Workings:
    sheet = Sheet(workings.grid, GAME_FIELDS, [])
    sheet.columns = dict(workings.columns)
    spelled_out = dict(rows_with_dittos(sheet))
    rows = [spelled_out.get(at, row) for at, row in enumerate(workings.grid.rows)]
    return workings._replace(grid=workings.grid._replace(rows=rows))


def _each_sheet(ledger: Ledger, grids: Mapping[str, Grid]) -> Iterator[Records]:
    games = ledger.workings.get("Games")
    if games and games.columns:
        if any(problem.kind == "ditto marks" for problem in ledger.problems):
            games = _without_dittos(games)
        if games.is_by_player:
            from dipxl.lineage.seat_records import SeatRecords

            yield SeatRecords("Games", games)
        else:
            yield Records("Games", games)
    yield SettingRecords(ledger, grids.get("Settings", Grid("Settings", [])))
    for name, sheet in INPUT_SHEETS.items():
        if sheet.key and name in ledger.workings and sheet.key[0] in ledger.workings[name].columns:
            yield Records(name, ledger.workings[name])


def records_of(ledger: Ledger, grids: Mapping[str, Grid]) -> dict[str, Records]:
    """By the usual name of each input sheet that has dipxl's headers."""
    return {each.sheet: each for each in _each_sheet(ledger, grids)}
