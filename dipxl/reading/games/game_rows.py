"""This module finds the Records on a Games sheet that has one row per game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from dipxl.model.columns import CENTRE_WORDS
from dipxl.model.game_cells import FINISHED, GAME, HEADERS, RESULT, SEATS, STATUS, VARIANT, Lineup, Record
from dipxl.model.games import FEWEST_PLAYERS, Origin
from dipxl.model.grid import Cell, filled
from dipxl.model.maps import Map
from dipxl.model.names import name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Level
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.notation import is_nobody
from dipxl.reading.cells.results import is_only_a_kind, read_result
from dipxl.reading.cells.values import Unreadable, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.headers import MINE
from dipxl.reading.columns.labels import FIGURES, is_label
from dipxl.reading.columns.sheet import Sheet, rows_with_dittos, without_dittos
from dipxl.reading.games.records import Records, passed_over
from dipxl.reading.games.row_per_game import RowPerGame
from dipxl.reading.sheets.hints import Hints, known_maps
from dipxl.reading.sheets.maps import is_standard, map_without_powers, power_key

# A Result that is spread over several cells of a game's row.

_NUMBERED = r"(?:(?:winner|result|sharer|draw)[0-9]+)?"
_DRAWN_WITH = r"(?:draw|drawn|drew|tied?|shared?|sharing|together)with|(?:others)?in(?:the)?draw|cowinners?"
#: These may as well be about the draw for powers.
_DRAW = ("draw", "draws", "drawnby", "drawers", "drawbetween")
_LIKE_A_DRAW = r"draw|drew|shar|tie|partner|with|also|winner|joint"
_FREE_TEXT = ("Notes", "Event", "Medium")
#: These may be lettered, as in Board A.
_LABELS = ("Variant", "Press", "Round", "Board")
_JOINING = frozenset({"and", "with", "draw", "drew", "drawn", "tie", "tied", "shared"})


def is_numbered_result(header: Cell) -> bool:
    """Return True for a header, such as Winner 2 or a blank, under which a draw may run on from the Result."""
    return bool(re.fullmatch(_NUMBERED, word_key(header)))


def may_join_the_result(header: Cell) -> bool:
    """Return True for a header, such as Draw with, whose column is read with the Result once it names sharers."""
    return word_key(header) in _DRAW or bool(re.fullmatch(_DRAWN_WITH, word_key(header)))


def _with_winner(record: Record, winner: str) -> Record:
    """Return the record with what a second result column says.

    With Result "draw" and Winner "E/F/T", neither column alone is the result.
    """
    cells, result = record.cells, text(record.cells[RESULT])
    if is_nobody(winner) or winner.casefold() in result.casefold().split(" / "):
        return record
    if not is_only_a_kind(result) and not is_only_a_kind(winner):
        return record._replace(winner=winner)
    return record._replace(cells=(*cells[:RESULT], " / ".join(filter(None, (result, winner))), *cells[RESULT + 1 :]))


def _names_somebody(cell: Cell, record: Record) -> bool:
    """Return True if the cell is a power or a player of the game.

    Beside what looks like a win, a list of them or `drew with France` counts too.
    """
    typed, players = text(cell), list(map(text, record.cells[SEATS]))
    if not typed or typed.lower() in POWER_OF or typed in players:
        return bool(typed)
    result, words = text(record.cells[RESULT]), set(re.findall(r"\w+", typed.lower())) - _JOINING
    names = {word for player in players for word in player.lower().split()}
    is_one = result.lower() in POWER_OF or result in players or result.lower() in names
    return is_one and bool(words) and result.lower() not in words and words <= {*POWER_OF, *names}


def _names_winners(sheet: Sheet, column: int) -> bool:
    """Return True if one of the sheet's columns names winners, going by the players under its powers."""
    seats = (cell for power in POWERS for cell in sheet.sample(sheet.columns.get(power, -1)))
    return contents.names_winners(sheet.sample(column), seats)


class _SplitResults:
    """_SplitResults joins a sheet's further columns of results, such as Winner or Draw with, to the Result."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._winners = [column for column, name in sheet.runners_up.items() if name == "Result"]
        keepers = [
            column for column in sheet.keepers_headers if column not in sheet.stated and "Result" in sheet.columns
        ]
        self._partners = [at for at in keepers if self._is_for_partners(at) and self._is_naming(at)]
        #: The keeper's columns that are read with the Result.
        self.columns = [*self._winners, *self._partners]
        for column in keepers:
            key = word_key(sheet.headers[column])
            is_unread = column not in self.columns and not (
                re.fullmatch(_NUMBERED, key) and column == sheet.columns["Result"] + 1
            )
            if is_unread and re.search(_LIKE_A_DRAW, key) and self._is_naming(column):
                self._doubt(column)
        self._last_header = max(filled(sheet.headers), default=0)
        beside = sheet.columns.get("Result", -2) + 1
        is_keepers = beside in keepers and beside not in self.columns
        #: True if the column beside the Result is not one for powers or players, as one headed Second would be.
        self._is_in_free_text = any(sheet.columns.get(name) == beside for name in _FREE_TEXT) or (
            is_keepers and self._has_a_power(beside) and not self._is_naming(beside)
        )
        is_label = any(sheet.columns.get(name) == beside for name in _LABELS)
        self._beside = beside if is_keepers or is_label or self._is_in_free_text else -1

    def _is_for_partners(self, column: int) -> bool:
        """Return True if the column is headed as the others in a draw.

        One headed only Draw must be filled just where the Result names nobody.
        """
        key, result = word_key(self._sheet.headers[column]), self._sheet.columns["Result"]
        if key not in _DRAW:
            return bool(re.fullmatch(_DRAWN_WITH, key))
        rows = (row for _, row in self._sheet.rows() if not is_nobody(text(row[column])))
        return all(is_only_a_kind(text(row[result])) for row in rows)

    def _is_naming(self, column: int) -> bool:
        """Return True if the column holds powers or players, and not counts, yes and no, or only the word draw."""
        return _names_winners(self._sheet, column) and not all(map(contents.is_outcome, self._sheet.sample(column)))

    def _has_a_power(self, column: int) -> bool:
        """Return True if some cell is a power in full. The A of a grade, or a host's first name, is no sharer."""
        return any(text(cell).title() in POWERS for cell in self._sheet.sample(column))

    def _doubt(self, column: int) -> None:
        """Warn of a column that names powers or players, but is not read as part of the Result."""
        result = self._sheet.columns["Result"]
        if all(text(row[column]) in text(row[result]).split(" / ") for _, row in self._sheet.rows() if row[column]):
            return  # It says nothing that the Result does not.
        header = text(self._sheet.headers[column])
        message = (
            f"{quoted(header)} names powers or players, but is not read as part of the Result. If they shared in a "
            f"draw, head it Draw with; if not, type Column: {header} on Settings, with the value mine."
        )
        self._sheet.report("warning", self._sheet.top, column, "results in several cells", message)

    def joined(self, record: Record, row: Sequence[Cell]) -> Record:
        """Return the record with all that its row says of the result."""
        for column in self._winners:
            record = _with_winner(record, text(row[column]))
        if self._partners:
            partners = ", ".join(typed for at in self._partners if not is_nobody(typed := text(row[at])))
            is_whole = is_only_a_kind(text(record.cells[RESULT]))
            record = _with_winner(record, partners) if is_whole else record._replace(drawn_with=partners)
        if row[self._beside] is not None and _names_somebody(row[self._beside], record):
            self._check_spill(record, row)
        return record

    def _check_spill(self, record: Record, row: Sequence[Cell]) -> None:
        """Report a Result that seems to run on into the next cell.

        `England, France` in a CSV file with no quotes, or under Winner and Winner 2, would read as a win.
        """
        overflow = [cell for column, cell in filled(row).items() if column > self._last_header]
        is_sure = re.fullmatch(_NUMBERED, word_key(self._sheet.headers[self._beside])) or (
            bool(overflow) and _names_somebody(row[self._beside + 1], record)
        )
        if is_sure or overflow or self._is_in_free_text:
            typed = text(row[self._beside])
            message = (
                f"{quoted(typed)} is beside the Result, as if it were part of it. Put all those in a "
                "draw in the one cell, such as E/F/T; or if this column is your own, give it a header of its own."
            )
            is_exact = typed.lower() in POWER_OF or typed in map(text, record.cells[SEATS])
            level: Level = "error" if is_sure and is_exact else "warning"
            self._sheet.report(level, record.row, self._beside, "results in several cells", message)


# The columns of other maps' powers.

#: For each of a power's columns: how its usual header ends, and the words that may stand by the power's name.
_PARTS = (("", ("", "player")), (" centres", CENTRE_WORDS), (" score", ("score",)))


class _ColumnsOfMap(NamedTuple):
    """_ColumnsOfMap has a map, and the columns of its players, centres and scores. One that the sheet lacks is -1."""

    map: Map
    seats: list[int]
    centres: list[int]
    scores: list[int]
    origin: Origin


class _MapColumns:
    """_MapColumns finds the columns of each known map's powers on a sheet, and so the map that each row is on."""

    def __init__(self, sheet: Sheet, hints: Hints) -> None:
        self._sheet, self._hints = sheet, hints
        headers = filled(sheet.headers).items()
        self._by_key = {word_key(cell): at for at, cell in reversed(headers) if sheet.stated.get(at) != MINE}
        self._placed = {each: self._place(each) for each in known_maps(hints)}
        #: The maps that have a column for every power, the smallest first.
        self._whole = sorted(
            (each for each in self._placed.values() if -1 not in each.seats), key=lambda it: it.map.size
        )
        self._usual = {sheet.columns[power] for power in POWERS if power in sheet.columns}
        self._others = {at for each in self._whole for at in each.seats} - self._usual
        self._powers_at = self._by_key.get("powers", -1)
        #: The keeper's columns that were read for some game, and for what.
        self.read: dict[int, str] = {}

    def _column(self, power: str, ending: str, words: Sequence[str]) -> int:
        keys = (word_key(header) for word in words for header in (f"{power} {word}", f"{word} {power}"))
        usual = self._sheet.columns.get(f"{power_key(power)}{ending}", -1) if power_key(power) in POWERS else -1
        return next((self._by_key[key] for key in keys if key in self._by_key), usual)

    def _place(self, map: Map) -> _ColumnsOfMap:
        seats = [self._column(power, *_PARTS[0]) for power in map.powers]
        others = [
            [self._column(power, *part) for power in map.powers] if -1 not in seats else [] for part in _PARTS[1:]
        ]
        columns = dict(self._sheet.columns)
        for (ending, _), found in zip(_PARTS, (seats, *others), strict=True):
            columns |= {f"{power}{ending}": at for power, at in zip(map.powers, found, strict=False) if at >= 0}
        return _ColumnsOfMap(map, seats, others[0], others[1], Origin(self._sheet.name, columns, {}))

    @property
    def replaces_the_usual_powers(self) -> bool:
        """Return True if the sheet is for other maps alone, and so does not need the usual seven powers' columns."""
        return bool(self._whole) and self._usual <= {at for each in self._whole for at in each.seats}

    def _without_powers(self, record: Record, row: Sequence[Cell]) -> Record:
        """Return the record of a row with `unknown` under Powers, in which the seven columns are mere seats."""
        seated = [power for power in POWERS if not is_nobody(text(row[self._sheet.columns.get(power, -1)]))]
        variant = text(record.cells[VARIANT])
        if not seated:
            return record
        map = map_without_powers(variant, len(seated), 0, self._hints.map_called(variant))
        columns = dict(self._sheet.columns)
        for seat, power in zip(map.powers, seated, strict=True):
            columns |= {f"{seat}{ending}": columns.get(f"{power}{ending}", columns[power]) for ending, _ in _PARTS}
        seats, centres, scores = (
            [row[self._sheet.columns.get(f"{power}{ending}", -1)] for power in seated] for ending, _ in _PARTS
        )
        self.read[self._powers_at] = "Powers"
        return record._replace(
            origin=record.origin._replace(columns=columns), own_lineup=Lineup(map, seats, centres, scores)
        )

    def on_its_map(self, record: Record, row: Sequence[Cell]) -> Record:
        """Return the record on the map that its Variant names, or else on the smallest that has all its players."""
        variant = record.cells[VARIANT]
        if self._powers_at >= 0 and word_key(row[self._powers_at]) == "unknown":
            return self._without_powers(record, row)
        if variant is None and not self._others and len(self._usual) == len(POWERS):
            return record
        taken = {at for at in (*self._usual, *self._others) if not is_nobody(text(row[at]))}
        named = self._hints.map_called(text(variant))
        is_usual = taken <= self._usual and len(taken) >= FEWEST_PLAYERS and len(self._usual) == len(POWERS)
        if is_usual and named not in self._hints.maps.values():
            return record
        placed = self._placed.get(named) if named else None
        if placed and -1 in placed.seats and named in self._hints.maps.values():
            missing = listing(power for power, at in zip(placed.map.powers, placed.seats, strict=True) if at < 0)
            message = f"{placed.map.name} has {missing}, by Maps. Give Games a column for each of its powers."
            self._sheet.report("error", record.row, "Variant", "maps with no columns", message)
            return record._replace(is_faulty=True)
        if not placed or -1 in placed.seats or not taken <= set(placed.seats):
            if taken <= self._usual and len(self._usual) == len(POWERS):
                return record
            placed = next((each for each in self._whole if taken <= set(each.seats)), None)
        if not placed:
            if len(self._usual) < len(POWERS) or not is_standard(text(variant)):
                message = "No one map has all of this game's powers. List its map on Maps, or mend the row."
                self._sheet.report("error", record.row, min(taken), "games on no map", message)
                return record._replace(is_faulty=True)
            return record
        self.read |= {at: name for name, at in placed.origin.columns.items() if at in self._sheet.keepers_headers}
        parts = ([row[at] for at in columns] for columns in (placed.seats, placed.centres, placed.scores))
        seats, centres, scores = parts
        return record._replace(origin=placed.origin, own_lineup=Lineup(placed.map, seats, centres, scores))


# Which rows are games.

_POWER_KEYS = frozenset(map(word_key, POWER_OF))


def _is_played(cells: Sequence[Cell]) -> bool:
    """Return True if a row has five players and a Result that makes sense."""
    names = {name_key(text(cell)): power for power, cell in enumerate(cells[SEATS]) if text(cell)}
    with suppress(Unreadable):
        return len(names) >= FEWEST_PLAYERS and bool(read_result(text(cells[RESULT]), names))
    return False


def _is_game(record: Record, row: Sequence[Cell]) -> bool:
    """Return True if a row is a game, and not a note, a total or a row of centres."""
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
        return sum(not FIGURES.fullmatch(name) for name in players) > 1
    return len(players) + bool(text(cells[RESULT])) + bool(text(cells[GAME] or cells[FINISHED])) > 1


def _powers_headed(cells: Sequence[Cell]) -> dict[int, int]:
    """Return the power named in each seat's column, if the row is a header with powers in place of players."""
    if word_key(cells[SEATS.start + 2]) not in _POWER_KEYS and word_key(cells[SEATS.start + 3]) not in _POWER_KEYS:
        return {}
    seats = cells[SEATS]
    named = {at: POWER_OF[typed] for at, cell in enumerate(seats) if (typed := text(cell).lower()) in POWER_OF}
    is_spelled_out = sum(len(text(seats[at])) > 1 for at in named) >= FEWEST_PLAYERS
    is_header = is_spelled_out or not text(cells[GAME])
    return named if len(set(named.values())) >= FEWEST_PLAYERS and is_header and not _is_played(cells) else {}


def _unread_results(sheet: Sheet) -> int | None:
    """Return a column of the keeper's that names powers or players, if there is no Result column."""
    keepers = (at for at in sheet.keepers_headers if at not in sheet.stated and "Result" not in sheet.columns)
    return next((at for at in keepers if _names_winners(sheet, at)), None)


def read_game_rows(sheet: Sheet, hints: Hints) -> Records:
    """Return the records of a sheet that has one row per game. What is wrong goes into the sheet's problems."""
    maps = _MapColumns(sheet, hints)
    if not maps.replaces_the_usual_powers and not sheet.require(*POWERS):
        workings = sheet.workings({})
        return Records(workings, RowPerGame(workings, hints))
    pick = itemgetter(*(sheet.columns.get(header, -1) for header in HEADERS))
    sheet.refuse_rows_above(lambda row: _is_played(pick(row)))
    results = _SplitResults(sheet)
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
        unread_results=_unread_results(sheet),
    )
