"""The Lists sheet: a row for each further list, under headers that are settings or columns of Games."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from dipxl.model.columns import GAME_FIELDS
from dipxl.model.games import Game
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import FurtherList, Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Level, Problem, Refusal, Spot
from dipxl.model.settings import MAIN_LIST, MOST_LISTS, OF_THE_WORKBOOK, OPTIONS, Option, Settings
from dipxl.model.words import listing, quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells import Unreadable, needed_text, text, word_key
from dipxl.reading.criteria import read_criterion
from dipxl.reading.roster import Roster
from dipxl.reading.settings import OPTION_OF, overridden, read_value
from dipxl.reading.slips import did_you_mean

_REMARKS = frozenset({"notes", "note", "comment", "comments", "remarks", "description"})
_NO_SHEET_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]|^'|'$")
_LONGEST_SHEET_NAME = 31
_ROWS_SEARCHED = 20


class Filter(NamedTuple):
    """A column of Games."""

    header: str
    #: What a game has there.
    cells: Callable[[Game], tuple[Cell, ...]]
    key_of: Callable[[str], str] = name_key


def lists_header(grid: Grid) -> tuple[int, int] | None:
    """The row and column of the header List. Without it, the sheet is the keeper's own."""
    rows = enumerate(grid.rows[:_ROWS_SEARCHED])
    return next(((at, column) for at, row in rows for column, cell in enumerate(row) if word_key(cell) == "list"), None)


def _filters(workings: Workings | None, roster: Roster) -> dict[str, Filter]:
    """By the key of each header that a column of Games answers to."""

    def typed(column: int) -> Callable[[Game], tuple[Cell, ...]]:
        def cells(game: Game) -> tuple[Cell, ...]:
            assert workings
            found = (workings.cell(row, column) for row in workings.records.get(game.row, (game.row,)))
            return tuple(dict.fromkeys(cell for cell in found if text(cell))) or (None,)

        return cells

    @cache
    def person(name: str) -> str:
        return name_key(roster.shown(name.strip()))

    read = {
        "Variant": Filter("Variant", lambda game: (game.variant or game.map.name,)),
        "Finished": Filter("Finished", lambda game: (game.finished,)),
        "Player": Filter("Player", lambda game: tuple(game.players), person),
    }
    filters = {"variant": read["Variant"], "player": read["Player"]}
    if workings:
        for field in workings.fields:
            if (column := workings.columns.get(field.name)) is not None:
                found = read.get(field.name) or Filter(field.name, typed(column))
                spellings = (field.name, *field.others, text(workings.cell(workings.header_row, column)))
                filters |= dict.fromkeys(map(word_key, spellings), found)
        filters |= {word_key(header): Filter(header, typed(at)) for at, header in workings.keepers_columns.items()}
    return filters


class _ListsReader:
    def __init__(self, grid: Grid, top: int, names_at: int, ledger: Ledger, roster: Roster) -> None:
        self.grid, self.top, self.names_at, self.ledger = grid, top, names_at, ledger
        self.filters = _filters(ledger.workings.get("Games"), roster)
        self.games = [game for game in (*ledger.games, *ledger.what_ifs) if game.status not in ("reversal", "void")]
        self.problems: list[Problem] = []

    def report(self, level: Level, row: int, column: int, kind: str, message: str, stops: str = "") -> None:
        self.problems.append(Problem(level, Spot(self.grid.name, row, column), kind, message, stops))

    def header(self, column: int) -> str:
        headers = self.grid.rows[self.top]
        return text(headers[column]) if column < len(headers) else ""

    def _unknown(self, column: int) -> str:
        header, known = self.header(column), [each.header for each in self.filters.values()]
        if not header:
            return "This column has no header. Head it with a setting or a column of Games, or with Notes."
        hint = did_you_mean(header, [*(option.name for option in OPTIONS), *known])
        return f"{quoted(header)} is neither a setting nor a column of Games.{hint} Mend the header, or call it Notes."

    def check_headers(self, body: Sequence[Sequence[Cell]]) -> None:
        """One with a value under it is an error of that value's list."""
        for column in range(len(self.grid.rows[self.top])):
            key = word_key(self.header(column))
            is_known = column == self.names_at or key in OPTION_OF or key in self.filters or key in _REMARKS
            is_ours = any(key == word_key(field.name) for field in GAME_FIELDS)
            if (
                key
                and not is_known
                and not is_ours
                and not any(column < len(row) and text(row[column]) for row in body)
            ):
                self.report("warning", self.top, column, "unknown headers on Lists", self._unknown(column))

    def names(self) -> Iterator[tuple[int, str]]:
        """Each list's row and name."""
        rows: dict[str, int] = {}
        for at, row in enumerate(self.grid.rows[self.top + 1 :], self.top + 1):
            name = text(row[self.names_at]) if self.names_at < len(row) else ""
            if not name:
                if any(map(text, row)):
                    self.report("warning", at, self.names_at, "lists with no name", "Name this list, under List.")
            elif rows.setdefault(name_key(name), at) != at:
                message = f"There is already a list called {name}, in row {rows[name_key(name)] + 1}. Rename one."
                is_main = name_key(name) == name_key(MAIN_LIST)
                self.report("error", at, self.names_at, "lists named twice", message, "" if is_main else "Lists")
            elif len(rows) > MOST_LISTS:
                raise Refusal(f"{self.grid.name} has more than {MOST_LISTS} lists, which is dipxl's limit.")
            elif _NO_SHEET_NAME.search(name) or len(name.encode("utf-16-le", "replace")) > 2 * _LONGEST_SHEET_NAME:
                message = (
                    f"{quoted(name)} cannot be a sheet's name. Use at most {_LONGEST_SHEET_NAME} characters, with none "
                    "of : \\ / ? * [ ] and no apostrophe at either end."
                )
                self.report("error", at, self.names_at, "bad names of lists", message, "Lists")
            else:
                yield at, name

    def _setting(self, option: Option, cell: Cell, settings: Settings, is_main: bool) -> Settings:
        if option.name in OF_THE_WORKBOOK and not is_main:
            raise Unreadable(f"{option.name} is for the whole workbook. Clear this cell, and set it on Settings.")
        return settings._replace(**{option.attribute: read_value(option, cell, self.grid.date1904)})

    def _turned_away(self, spot: Spot, by: Filter, cell: Cell) -> set[int]:
        criterion = read_criterion(cell, by.key_of)
        rows: dict[tuple[Cell, ...], list[int]] = {}
        for game in self.games:
            rows.setdefault(by.cells(game), []).append(game.row)
        values = list(dict.fromkeys(value for cells in rows for value in cells))
        for term in (*criterion.wanted, *criterion.limits, *criterion.unwanted) if rows else ():
            if not any(map(term.matches, values)):
                typed = [text(value) for value in values if text(value)]
                found = f"It has {listing(typed, most=6)}." if typed else "It is blank for every game."
                hint = did_you_mean(term.typed, typed[:1000]) or f" {found}"
                message = f"{quoted(term.typed)} matches no game's {by.header}.{hint}"
                self.report("warning", spot.row, spot.column, "filters that match nothing", message)
        return {row for cells, some in rows.items() if not criterion.accepts(cells) for row in some}

    def read(self, at: int, name: str, overrides: Mapping[str, Cell]) -> FurtherList:
        is_main = name_key(name) == name_key(MAIN_LIST)
        settings, excluded = self.ledger.settings, set[int]()
        if not is_main:
            settings = settings._replace(list_name=f"{settings.list_name}, {name}")
        for column, cell in enumerate(self.grid.rows[at]):
            key = word_key(self.header(column))
            if column == self.names_at or key in _REMARKS or not text(cell):
                continue
            try:
                needed_text(cell)
                if key in OPTION_OF:
                    settings = self._setting(OPTION_OF[key], cell, settings, is_main)
                elif key in self.filters:
                    excluded |= self._turned_away(Spot(self.grid.name, at, column), self.filters[key], cell)
                else:
                    message = f"The list {name} cannot be made. {self._unknown(column)}"
                    self.report("error", self.top, column, "unknown headers on Lists", message, "" if is_main else name)
            except Unreadable as why:
                message = f"{self.header(column)}: {why}"
                self.report("error", at, column, "unreadable cells on Lists", message, "" if is_main else name)
        spot = Spot(self.grid.name, at, self.names_at)
        return FurtherList(name, spot, overridden(settings, overrides), frozenset(excluded))


def with_lists(ledger: Ledger, grid: Grid | None, roster: Roster, overrides: Mapping[str, Cell]) -> Ledger:
    """The ledger with its further lists, and with the row Main applied. Each list starts from Settings."""
    header = lists_header(grid) if grid else None
    if not grid or not header:
        return ledger
    reader = _ListsReader(grid, *header, ledger, roster)
    reader.check_headers(grid.rows[header[0] + 1 :])
    lists = [reader.read(at, name, overrides) for at, name in reader.names()]
    for main in [each for each in lists if name_key(each.name) == name_key(MAIN_LIST)]:
        lists.remove(main)
        ledger = ledger._replace(settings=main.settings, excluded=main.excluded)
    return ledger._replace(lists=tuple(lists), problems=(*ledger.problems, *reader.problems))
