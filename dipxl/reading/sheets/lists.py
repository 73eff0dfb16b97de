"""This module reads the Lists sheet, which has a row for each further list.

Each header is a setting, whose cells change it for that list, or a column of Games, whose cells filter the games.
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from dipxl.model.columns import GAME_FIELDS
from dipxl.model.games import Game
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import FurtherList, Ledger
from dipxl.model.names import name_key, sheet_name
from dipxl.model.problems import Level, Problem, Refusal, Spot
from dipxl.model.settings import MAIN_LIST, MOST_LISTS, OF_THE_WORKBOOK, OPTIONS, Option, Settings
from dipxl.model.words import listing, quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, needed_text, number, split, text, word_key
from dipxl.reading.sheets.roster import Roster
from dipxl.reading.sheets.settings import LIST_OPTION_OF, doubts_of_value, overridden, read_value

# A filter, much as in one of Excel's criteria ranges: `none`, `full; public`, `not Standard`, `>=3`, `Cup*`.
# Case and spacing never matter. A lone `=` is a blank cell. `not`, or `<>`, turns away the terms from there on.

_NOT = r"(?i)not\s+|<>\s*"
_COMPARISON = r"(<=|>=|<|>)\s*(.*)"
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class _Term(NamedTuple):
    """A _Term is one item of a filter, such as `full` or `>=3`."""

    typed: str
    matches: Callable[[Cell], bool]


class Criterion(NamedTuple):
    """A Criterion is all that one filter cell asks of a game."""

    #: A game must match one of these, if there are any,
    wanted: list[_Term]
    #: and all of these comparisons,
    limits: list[_Term]
    #: and none of these.
    unwanted: list[_Term]

    def accepts(self, cells: Collection[Cell]) -> bool:
        """Return True if a game with these cells in the column passes. In one row per player it may have several."""

        def is_met(term: _Term) -> bool:
            return any(map(term.matches, cells))

        is_wanted = not self.wanted or any(map(is_met, self.wanted))
        return is_wanted and all(map(is_met, self.limits)) and not any(map(is_met, self.unwanted))


def _magnitude(cell: Cell) -> float | date | None:
    """Return the number or the exact date in a cell, or None if it has neither."""
    if isinstance(cell, date):
        return cell.date() if isinstance(cell, datetime) else cell
    with suppress(Unreadable):
        return number(cell)
    with suppress(Unreadable):
        when = DateColumn().read(cell)
        return when.day if when and not when.otherwise and not when.is_rough else None
    return None


def _comparison(typed: str, sign: str, operand: str) -> _Term:
    limit = _magnitude(operand)
    if limit is None:
        raise Unreadable(f"In {quoted(typed)}, a number or a whole date must follow {sign}, as in {sign}1 May 2020.")

    def matches(cell: Cell) -> bool:
        value = _magnitude(cell)
        if isinstance(value, date) and not isinstance(limit, date):
            return _SIGNS[sign](value.year, limit)
        return value is not None and isinstance(value, date) == isinstance(limit, date) and _SIGNS[sign](value, limit)

    return _Term(typed, matches)


def _equality(typed: str, key_of: Callable[[str], str]) -> _Term:
    key = key_of(typed.removeprefix("="))
    if "*" in key or "?" in key:
        pattern = key.replace("[", "[[]")
        return _Term(typed, lambda cell: fnmatchcase(key_of(text(cell)), pattern))
    size = _magnitude(typed.removeprefix("="))
    return _Term(typed, lambda cell: key_of(text(cell)) == key or (size is not None and _magnitude(cell) == size))


def read_criterion(cell: Cell, key_of: Callable[[str], str] = name_key) -> Criterion:
    """Read a filter cell. Two texts match if `key_of` gives the same for both."""
    criterion, is_negated = Criterion([], [], []), False
    for typed in split(cell):
        if negation := re.match(_NOT, typed):
            typed, is_negated = typed[negation.end() :], True
        compared = re.fullmatch(_COMPARISON, typed)
        term = _comparison(typed, compared[1], compared[2]) if compared else _equality(typed, key_of)
        (criterion.unwanted if is_negated else criterion.limits if compared else criterion.wanted).append(term)
    return criterion


def texts_let_in(cell: Cell) -> list[str]:
    """Return the texts that a filter cell asks for just as they are typed: no pattern, limit or blank."""
    with suppress(Unreadable):
        return [term.typed for term in read_criterion(cell).wanted if set(term.typed).isdisjoint("*?=")]
    return []


# The sheet.

_REMARKS = frozenset({"notes", "note", "comment", "comments", "remarks", "description"})
_ROWS_SEARCHED = 20


class _Filter(NamedTuple):
    """A _Filter is a column of Games by which a list may choose its games."""

    header: str
    #: What a game has there.
    cells: Callable[[Game], tuple[Cell, ...]]
    key_of: Callable[[str], str] = name_key


def lists_header(grid: Grid) -> tuple[int, int] | None:
    """Return the row and column of the header List, or None, in which case the sheet is the keeper's own."""
    rows = enumerate(grid.rows[:_ROWS_SEARCHED])
    return next(((at, column) for at, row in rows for column, cell in enumerate(row) if word_key(cell) == "list"), None)


def _filters(workings: Workings, roster: Roster) -> dict[str, _Filter]:
    """Return the columns of Games as filters, by the key of each header that they answer to."""

    def typed(column: int) -> Callable[[Game], tuple[Cell, ...]]:
        def cells(game: Game) -> tuple[Cell, ...]:
            found = (workings.cell(row, column) for row in workings.records.get(game.row, (game.row,)))
            return tuple(dict.fromkeys(cell for cell in found if text(cell))) or (None,)

        return cells

    @cache
    def person(name: str) -> str:
        return name_key(roster.shown(name.strip()))

    read = {
        "Variant": _Filter("Variant", lambda game: (game.variant or game.map.name,)),
        "Finished": _Filter("Finished", lambda game: (game.finished,)),
        "Player": _Filter("Player", lambda game: tuple(game.players), person),
    }
    filters = {"variant": read["Variant"], "player": read["Player"]}
    for field in workings.fields:
        if (column := workings.columns.get(field.name)) is not None:
            found = read.get(field.name) or _Filter(field.name, typed(column))
            spellings = (field.name, *field.others, text(workings.cell(workings.header_row, column)))
            filters |= dict.fromkeys(map(word_key, spellings), found)
    filters |= {word_key(header): _Filter(header, typed(at)) for at, header in workings.keepers_columns.items()}
    return filters


class _ListsReader:
    """A _ListsReader reads the rows of one Lists sheet, and gathers their problems."""

    def __init__(self, grid: Grid, top: int, names_at: int, ledger: Ledger, roster: Roster) -> None:
        self.grid, self.top, self.names_at, self.ledger = grid, top, names_at, ledger
        self.filters = _filters(ledger.workings["Games"], roster)
        self.games = [game for game in (*ledger.games, *ledger.what_ifs) if game.status not in ("reversal", "void")]
        self.problems: list[Problem] = []

    def report(self, level: Level, row: int, column: int, kind: str, message: str, stops: str = "") -> None:
        """Add a problem at a cell of Lists."""
        self.problems.append(Problem(level, Spot(self.grid.name, row, column), kind, message, stops))

    def header(self, column: int) -> str:
        """Return the text of a column's header."""
        headers = self.grid.rows[self.top]
        return text(headers[column]) if column < len(headers) else ""

    def _unknown(self, column: int) -> str:
        """Return the message for a column that is neither a setting nor a column of Games."""
        header, known = self.header(column), [each.header for each in self.filters.values()]
        if not header:
            return "This column has no header. Head it with a setting or a column of Games, or with Notes."
        hint = did_you_mean(header, [*(option.name for option in OPTIONS), *known])
        return f"{quoted(header)} is neither a setting nor a column of Games.{hint} Mend the header, or call it Notes."

    def check_headers(self, body: Sequence[Sequence[Cell]]) -> None:
        """Warn of unknown headers over empty columns. One with a value under it is an error of that value's list."""
        for column in range(len(self.grid.rows[self.top])):
            key = word_key(self.header(column))
            is_known = column == self.names_at or key in LIST_OPTION_OF or key in self.filters or key in _REMARKS
            is_ours = any(key == word_key(field.name) for field in GAME_FIELDS)
            if (
                key
                and not is_known
                and not is_ours
                and not any(column < len(row) and text(row[column]) for row in body)
            ):
                self.report("warning", self.top, column, "unknown headers on Lists", self._unknown(column))

    def names(self) -> Iterator[tuple[int, str]]:
        """Yield the row and name of each list, and report names that cannot be used."""
        rows: dict[str, int] = {}
        owners: dict[str, str] = {}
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
            elif (owner := owners.setdefault(name_key(sheet_name(name)), name)) != name:
                message = (
                    f"{quoted(name)} and {quoted(owner)} would both have a sheet called {sheet_name(name)}, as Excel "
                    "allows only short and plain names. Rename one."
                )
                self.report("error", at, self.names_at, "bad names of lists", message, "Lists")
            else:
                yield at, name

    def _setting(self, option: Option, cell: Cell, settings: Settings, is_main: bool) -> Settings:
        if option.name in OF_THE_WORKBOOK and not is_main:
            raise Unreadable(f"{option.name} is for the whole workbook. Clear this cell, and set it on Settings.")
        return settings._replace(**{option.attribute: read_value(option, cell, self.grid.date1904)})

    def _turned_away(self, spot: Spot, by: _Filter, cell: Cell) -> set[int]:
        """Return the rows of the games that a filter cell excludes, and warn of terms that match no game."""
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
        """Return the list that the row `at` describes."""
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
                if key in LIST_OPTION_OF:
                    settings = self._setting(LIST_OPTION_OF[key], cell, settings, is_main)
                    self.problems += doubts_of_value(LIST_OPTION_OF[key], cell, Spot(self.grid.name, at, column))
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


def with_lists(ledger: Ledger, grid: Grid, roster: Roster, overrides: Mapping[str, Cell]) -> Ledger:
    """Return the ledger with its further lists, and with the row Main applied. Each list starts from Settings."""
    header = lists_header(grid)
    if not header:
        return ledger
    reader = _ListsReader(grid, *header, ledger, roster)
    reader.check_headers(grid.rows[header[0] + 1 :])
    lists = [reader.read(at, name, overrides) for at, name in reader.names()]
    for main in [each for each in lists if name_key(each.name) == name_key(MAIN_LIST)]:
        lists.remove(main)
        ledger = ledger._replace(settings=main.settings, excluded=main.excluded)
    keys = {column: word_key(reader.header(column)) for column in ledger.workings["Lists"].keepers_columns}
    read = [column for column, key in keys.items() if key not in _REMARKS and key in {*LIST_OPTION_OF, *reader.filters}]
    return ledger._replace(
        lists=tuple(lists),
        problems=(*ledger.problems, *reader.problems),
        workings={**ledger.workings, "Lists": ledger.workings["Lists"]._replace(open_columns=read)},
    )
