"""Games typed a row a game."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from operator import itemgetter

from dipxl.model.game_cells import FINISHED, GAME, HEADERS, RESULT, SEATS, STATUS, Record
from dipxl.model.games import FEWEST_PLAYERS, Origin
from dipxl.model.grid import Cell, filled
from dipxl.model.names import name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.words import quoted
from dipxl.reading import fits
from dipxl.reading.cells import Unreadable, text, word_key
from dipxl.reading.dittos import rows_with_dittos, without_dittos
from dipxl.reading.headers import Sheet
from dipxl.reading.hints import Hints
from dipxl.reading.map_columns import MapColumns
from dipxl.reading.records import Records
from dipxl.reading.results import read_result
from dipxl.reading.row_per_game import RowPerGame
from dipxl.reading.split_results import SplitResults

_POWER_KEYS = frozenset(map(word_key, POWER_OF))
_LABEL = r"(?i)(?:grand |sub-? ?)?totals?\b.*|(?:sum|count|average|wins|draws|notes?|key|source):?|.*:"


def _part_of_a_game(sheet: Sheet, number: int, row: Sequence[Cell], column: int, is_under_a_game: bool) -> str:
    """What to do about a row that is no game as it stands, but seems to hold one or part of one. Or a blank."""
    cells, typed = list(map(text, filled(row).values())), text(row[column])
    if len(cells) == 1:
        least = len(sheet.columns.keys() & {"Game", "Power", "Player", "Result", *POWERS}) - 1
        parts = re.split(r"[,;\t|]", str(row[column])[:1000])
        is_seat = "Power" in sheet.columns and any(map(fits.is_power, parts))
        if len(parts) > least and (is_seat or any(map(fits.is_result, parts))):
            return "It looks like a whole row in one cell. Spread it over the columns, as Text to Columns does."
        is_player = column in map(sheet.columns.get, POWERS) and typed.istitle() and len(typed.split()) == 2
        is_result = column == sheet.columns.get("Result") and fits.is_result(typed)
        if is_under_a_game and (is_player or is_result) and not is_label(row):
            return "If it belongs to the game above, move it into that row; if it is a note, move it to Notes."
    elif len(cells) == 2 and cells[0].rstrip(":") == POWERS[-1] and "Power" not in sheet.columns:
        above = [filled(each) for each in sheet.grid.rows[max(0, number - len(POWERS) + 1) : number]]
        firsts = {text(each[min(each)]).rstrip(":") for each in above if each}
        if fits.is_name(cells[1]) and firsts == set(POWERS[:-1]):
            return "It seems to end a game typed down the sheet. Type that game across one row, like the others."
    return ""


def passed_over(sheet: Sheet, rows: dict[int, Sequence[Cell]], games: Container[int] = ()) -> list[Sequence[Cell]]:
    """The title rows, and those under the header that are not games. Checks notes any in dipxl's columns."""
    columns = sorted(sheet.columns.values())
    for number, row in rows.items():
        column = next((column for column in columns if text(row[column])), None)
        if column is None:
            continue
        if advice := _part_of_a_game(sheet, number, row, column, is_under_a_game=number - 1 in games):
            message = f"Row {number + 1} ({quoted(text(row[column]))}) is not read. {advice}"
            sheet.report("warning", number, column, "rows that look like games", message)
        else:
            message = f"Row {number + 1} ({quoted(text(row[column]))}) was passed over as a note or total, not a game."
            sheet.report("note", number, column, "rows that are not games", message)
    remarks = (*sheet.grid.rows[: sheet.top], *(sheet.grid.rows[number] for number in rows))
    return [row for row in remarks if row and any(map(text, filled(row).values()))]


def is_label(row: Sequence[Cell]) -> bool:
    """True if a row starts with a word such as Total or Note."""
    return bool(re.fullmatch(_LABEL, next(filter(None, map(text, filled(row).values())), "")))


def _is_played(cells: Sequence[Cell]) -> bool:
    """True if a row has five players and a Result that makes sense."""
    names = {name_key(text(cell)): power for power, cell in enumerate(cells[SEATS]) if text(cell)}
    with suppress(Unreadable):
        return len(names) >= FEWEST_PLAYERS and bool(read_result(text(cells[RESULT]), names))
    return False


def _is_game(record: Record, row: Sequence[Cell]) -> bool:
    cells = record.cells
    first, second = cells[SEATS.start : SEATS.start + 2]
    if type(first) is str and first[:1].isalpha() and second:
        return True
    players = [name for cell in record.lineup.seats if not isinstance(cell, list) and (name := text(cell))]
    # A row of counts under the powers, with nothing else, is a game's centres or a total.
    is_nameless = not any(text(cells[at]) for at in (GAME, FINISHED, RESULT, STATUS))
    if is_nameless and players and all(name.isdecimal() and len(name) < 3 for name in players):
        return False
    if text(cells[STATUS]) and text(cells[GAME]):
        return not is_label(row) or len(players) > 1
    if is_label(row):
        return sum(not re.fullmatch(r"[-0-9.,% ]+", name) for name in players) > 1
    return len(players) + bool(text(cells[RESULT])) + bool(text(cells[GAME] or cells[FINISHED])) > 1


def _powers_headed(cells: Sequence[Cell]) -> dict[int, int]:
    """For a row that has powers in place of players: the power that it names at each seat."""
    if word_key(cells[SEATS.start + 2]) not in _POWER_KEYS and word_key(cells[SEATS.start + 3]) not in _POWER_KEYS:
        return {}
    seats = cells[SEATS]
    named = {at: POWER_OF[typed] for at, cell in enumerate(seats) if (typed := text(cell).lower()) in POWER_OF}
    is_spelled_out = sum(len(text(seats[at])) > 1 for at in named) >= FEWEST_PLAYERS
    is_header = is_spelled_out or not text(cells[GAME])
    return named if len(set(named.values())) >= FEWEST_PLAYERS and is_header and not _is_played(cells) else {}


def _unread_results(sheet: Sheet, games: Sequence[Record]) -> int | None:
    """With no Result column, one of the keeper's that names powers or players of its rows."""
    if "Result" in sheet.columns:
        return None
    names = {cell for record in games for cell in record.cells[SEATS]}
    own = (column for column in sheet.keepers_headers if column not in sheet.told)
    return next(
        (
            at
            for at in own
            if fits.share(lambda cell: cell in names or fits.is_result(cell), sheet.sample(at)) >= fits.POOR
        ),
        None,
    )


def read_by_game(sheet: Sheet, hints: Hints) -> Records:
    maps = MapColumns(sheet, hints)
    if not maps.replaces_the_usual_powers and not sheet.require(*POWERS):
        workings = sheet.workings({})
        return Records(workings, RowPerGame(workings, hints))
    pick = itemgetter(*(sheet.columns.get(header, -1) for header in HEADERS))
    sheet.refuse_rows_above(lambda row: _is_played(pick(row)))
    results = SplitResults(sheet)
    origin = Origin(sheet.name, sheet.columns, {})
    games, remarks = [], {}
    #: The row and column of a header in another order, which is wrong as soon as a game follows it.
    reordered: tuple[int, int] | None = None
    for number, row in rows_with_dittos(sheet):
        record = Record(number, origin, pick(row))
        if headed := _powers_headed(record.cells):
            moved = (sheet.columns.get(POWERS[at], 0) for at, power in headed.items() if at != power)
            reordered = next(((number, column) for column in moved), None)
            remarks[number] = row
            continue
        before = len(sheet.problems)
        record = results.joined(maps.on_its_map(record, row), row)
        if not _is_game(record, row):
            del sheet.problems[before:]
            remarks[number] = row
            continue
        games.append(record)
        if reordered:
            sheet.refuse_header(*reordered)
            del remarks[reordered[0]]
            reordered = None
    workings = sheet.workings({game.row: (game.row,) for game in games})
    workings = workings._replace(also_read=dict.fromkeys(results.columns, "Result") | maps.read)
    return Records(
        workings=workings,
        layout=RowPerGame(without_dittos(workings, sheet), hints),
        games=games,
        keepers_headers=tuple(sheet.keepers_headers.values()),
        remarks=passed_over(sheet, remarks, workings.records),
        date1904=sheet.grid.date1904,
        unread_results=_unread_results(sheet, games),
    )
