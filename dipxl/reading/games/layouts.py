"""This module tells which of the two layouts a Games sheet is in, and reads it into Records."""

from dipxl.model.columns import GAME_FIELDS, SEAT_FIELDS
from dipxl.model.grid import Grid, filled
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns.headers import header_row
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.games.game_rows import read_game_rows
from dipxl.reading.games.player_rows import read_player_rows
from dipxl.reading.games.records import Records, check_count
from dipxl.reading.games.row_per_game import RowPerGame
from dipxl.reading.sheets.hints import NO_HINTS, Hints, known_maps

_ROWS_FOR_A_HEADER = 20
#: This many of a layout's own headers are enough to tell it by.
_FEWEST_HEADERS = 3


def layout_of(grid: Grid, hints: Hints = NO_HINTS) -> str:
    """Return `game` for one row per game, `player` for one row per player, or a blank for neither."""
    stated = hints.stated_for("Games")
    top, headers = header_row(grid, GAME_FIELDS, stated)
    powers = headers & set(POWERS)
    if len(powers) == len(POWERS):
        return "game"
    seat_headers = header_row(grid, SEAT_FIELDS, stated)[1]
    if {"Power", "Player"} <= seat_headers:
        return "player"
    keys = set(map(word_key, filled(grid.rows[top]).values())) if "Result" in headers else set()
    if len(powers) >= _FEWEST_HEADERS or any(keys.issuperset(map(word_key, each.powers)) for each in known_maps(hints)):
        return "game"
    if "Board" in seat_headers:
        seat_headers.add("Game")
    if not seat_headers.isdisjoint({"Status", "Centres"}) and {"Game", "Player"} <= seat_headers:
        return "player"
    return "player" if len(seat_headers & {"Game", "Power", "Player", "Result"}) >= _FEWEST_HEADERS else ""


def _without_a_table(grid: Grid) -> Workings:
    """Return the workings of a grid that has no header that dipxl knows.

    The fullest of the first rows stands as the header, so that the keeper can say what each column is.
    """
    rows = [filled(row) for row in grid.rows[:_ROWS_FOR_A_HEADER]] or [{}]
    top = max(range(len(rows)), key=lambda at: len(rows[at]))
    return Workings(grid, top, {}, {column: text(cell) for column, cell in rows[top].items()}, {}, GAME_FIELDS)


def find_records(grid: Grid, problems: list[Problem], hints: Hints = NO_HINTS) -> Records:
    """Return the records of a Games sheet in either layout, as rating needs them."""
    layout, stated = layout_of(grid, hints), hints.stated_for("Games")
    if layout == "game":
        records = read_game_rows(Sheet(grid, GAME_FIELDS, problems, stated=stated), hints)
    elif layout == "player":
        records = read_player_rows(Sheet(grid, SEAT_FIELDS, problems, stated=stated), hints)
    else:
        message = (
            f"No row of headers was found. For one row per game, type Game, {', '.join(POWERS)} and Result above "
            "the columns. For one row per player, type Game, Power, Player and Result."
        )
        problems.append(Problem("error", Spot(grid.name, 0, 0), "missing columns", message))
        workings = _without_a_table(grid)
        return Records(workings, RowPerGame(workings, hints))
    check_count(grid.name, len(records.games))
    return records


def check_start(grid: Grid) -> None:
    """Refuse a sheet whose first rows already hold too many games, so that the rest need not be read."""
    if layout_of(grid) == "game":
        find_records(grid, [])
