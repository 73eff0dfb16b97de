"""The DIP_ worksheet functions, for xlwings to import into a workbook. Bad input gives a message in the cell."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import xlwings
from xlwings.conversion import Accessor, ConversionContext, Pipeline

from dipxl.jobs import pipeline
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import DipxlError, Refusal
from dipxl.model.settings import Settings
from dipxl.model.table import Value
from dipxl.model.words import count, quoted
from dipxl.rating.standings import Standings
from dipxl.rating.systems import odd
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, needed_text, number, yes_or_no
from dipxl.reading.ledger import read_ledger
from dipxl.reports import history, leap_frog, ratings
from dipxl.workbook.live.grids import read_grid
from dipxl.workbook.live.native import Native
from dipxl.workbook.live.sheet import LiveSheet, as_cell, as_rows

__all__ = ["DIP_HISTORY", "DIP_LEAPFROG", "DIP_RATING", "DIP_RATINGS", "DIP_SCORES"]

#: One longer text is reported to make a whole function fail. Excel counts in UTF-16, where an emoji is two.
_LONGEST_TEXT = 255
_CUT = " ... (cut short)"
_IN_A_FIGURE = "0123456789.,/%+-− "
_HELP = {
    "games": "The games with their header row, such as Games!A:Z.",
    "player": "A player's name, or an alias from Players.",
    "players": "Optional: the Players sheet with its header row, for aliases and opening figures.",
    "settings": "Optional: the Setting and Value columns. Without them, every setting has its default.",
    "ratings": "The ratings before the game: five to seven numbers in power order. Leave an empty seat blank.",
    "sharing": "As many cells again: TRUE, 1, yes or x for the winner, or for each player in the draw.",
}


class _AsItComes(Accessor):  # type: ignore[misc]
    """Passes a range on as a Range, so that it is read as Update reads it, and anything else as it is."""

    @classmethod
    def reader(cls, options: Any) -> Any:
        def keep_range(context: ConversionContext) -> None:
            if context.range is not None:
                context.value = context.range

        return Pipeline([keep_range])


def _short_enough(value: Value) -> Value:
    """A value that a function can return. Text that is too long is cut after a word, or at least outside a figure."""
    if not isinstance(value, str) or len(units := value.encode("utf-16-le", "replace")) <= 2 * _LONGEST_TEXT:
        return value
    start = units[: 2 * (_LONGEST_TEXT - len(_CUT))].decode("utf-16-le", "ignore")
    words = start.rpartition(" ")[0]
    return (words if len(words) > len(start) // 2 else start.rstrip(_IN_A_FIGURE)) + _CUT


def _worksheet_function(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def explained(*arguments: Any, **named: Any) -> Any:
        try:
            answer = function(*arguments, **named)
        except (DipxlError, Unreadable) as error:
            answer = f"dipxl: {str(error).removeprefix('error: ')}"
        return [list(map(_short_enough, row)) for row in answer] if isinstance(answer, list) else _short_enough(answer)

    xlwings.func(explained, category="dipxl", call_in_wizard=False)
    for name in function.__code__.co_varnames[: function.__code__.co_argcount]:
        xlwings.arg(name, _AsItComes, doc=_HELP[name])(explained)
    return explained


def _sheet(cells: Any) -> LiveSheet:
    return LiveSheet(cells.sheet, Native(cells.sheet.book))


def _rows(argument: Any) -> list[list[Cell]]:
    """Returns the rows of a function's argument, which may be a range, an array or a single value."""
    if isinstance(argument, xlwings.Range):
        top, left, (height, width) = argument.row - 1, argument.column - 1, argument.shape
        if height * width > 100:
            raise Refusal(f"{argument.address} is {count(height * width, 'cell')}. Choose only those of one game.")
        return _sheet(argument).values(range(top, top + height), range(left, left + width))
    return [list(map(as_cell, row)) for row in as_rows(argument)]


def _grid(name: str, argument: Any) -> Grid:
    return read_grid(_sheet(argument), argument) if isinstance(argument, xlwings.Range) else Grid(name, _rows(argument))


def _standings(games: Any, players: Any, settings: Any) -> Standings:
    given = {"Games": games, "Players": players, "Settings": settings}
    return pipeline.rate(read_ledger({name: _grid(name, cells) for name, cells in given.items()}))


def _name(player: Any) -> str:
    first, *others = (cell for row in _rows(player) for cell in row)
    if others:
        raise Refusal("The player must be one name, in one cell.")
    return needed_text(first)


def _rated_player(name: str, standings: Standings) -> str:
    """The spelling that the reports show."""
    shown = {name_key(each): each for each in standings.ratings}
    for listed in standings.ledger.players.values():
        if listed.name in standings.ratings:
            shown |= dict.fromkeys(map(name_key, listed.aliases), listed.name)
    if name_key(name) not in shown:
        hint = did_you_mean(name, standings.ratings)
        raise Refusal(f"{quoted(name)} has no rating in these games.{hint}" if name else "Give a player's name.")
    return shown[name_key(name)]


@_worksheet_function
def DIP_RATINGS(games: Any, players: Any = None, settings: Any = None) -> Any:
    """The rating list, as on the Ratings sheet."""
    table = ratings.build(_standings(games, players, settings))
    return [table.headers, *map(list, table.rows)]


@_worksheet_function
def DIP_HISTORY(games: Any, player: Any = None, players: Any = None, settings: Any = None) -> Any:
    """Each rated seat with its score, as on the History sheet. Give a player to see only his."""
    standings = _standings(games, players, settings)
    table = history.build(standings)
    wanted = _rated_player(name, standings) if (name := _name(player)) else None
    column = table.headers.index("Player")
    return [table.headers, *(list(row) for row in table.rows if wanted in (None, row[column]))]


@_worksheet_function
def DIP_LEAPFROG(games: Any, players: Any = None, settings: Any = None) -> Any:
    """The ladder of winners, as on the Leap Frog sheet."""
    table = leap_frog.build(_standings(games, players, settings))
    return [table.headers, *map(list, table.rows)]


@_worksheet_function
def DIP_RATING(games: Any, player: Any, players: Any = None, settings: Any = None) -> Any:
    """One player's rating after these games."""
    standings = _standings(games, players, settings)
    return standings.ratings[_rated_player(_name(player), standings)]


@_worksheet_function
def DIP_SCORES(ratings: Any, sharing: Any) -> Any:
    """Each player's ODD score in one game, at the default stake and handicap, laid out as the ratings are."""
    rows = _rows(ratings)
    before = [number(cell) for row in rows for cell in row]
    shares = [yes_or_no(cell) for row in _rows(sharing) for cell in row]
    if len(shares) != len(before):
        raise Refusal(f"ratings has {count(len(before), 'cell')} and sharing has {len(shares)}. Give one each.")
    seated = {seat: rating for seat, rating in enumerate(before) if rating is not None}
    if not 5 <= len(seated) <= 7:
        raise Refusal(f"Found {count(len(seated), 'rating')}. A game has five to seven players.")
    sharers = [place for place, seat in enumerate(seated) if shares[seat]]
    if not sharers or len(sharers) < shares.count(True):
        raise Refusal("Mark the winner, or each player in the draw, with TRUE or x. Each must have a rating.")
    scores = dict(zip(seated, odd.scores(list(seated.values()), sharers, odd.Edges(Settings())), strict=True))
    width = len(rows[0])
    return [[scores.get(down * width + across) for across in range(width)] for down in range(len(rows))]
