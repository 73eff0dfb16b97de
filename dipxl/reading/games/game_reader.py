"""This module turns the Records of the Games sheet into Games, and reports all that is wrong with each by its cell."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeVar

from dipxl.model.game_cells import (
    BOARD,
    EVENT,
    FINISHED,
    GAME,
    GM,
    HEADERS,
    LAST_YEAR,
    MEDIUM,
    NOTES,
    PRESS,
    RESULT,
    ROUND,
    STATUS,
    Lineup,
    Record,
)
from dipxl.model.games import Game, Status, rated_players
from dipxl.model.grid import Cell, address
from dipxl.model.maps import STANDARD
from dipxl.model.names import name_key
from dipxl.model.problems import Level, Problem
from dipxl.model.settings import Settings
from dipxl.model.words import count, quoted
from dipxl.reading.cells.dates import DateColumn, When
from dipxl.reading.cells.notation import game_year, has_marks
from dipxl.reading.cells.results import ParsedResult, doubt_of_code, read_result, read_sharers, uses_initials
from dipxl.reading.cells.values import Unreadable, label, needed_text, number_or_none, text, whole, word_key
from dipxl.reading.columns.headers import GUESSED
from dipxl.reading.games.game_checks import doubts, rounds_out_of_order, typed_twice, unfinished
from dipxl.reading.games.game_names import GameNames
from dipxl.reading.games.records import Records, read_status, status_or_blank
from dipxl.reading.games.seats import ResolvedSeat, SeatResolver
from dipxl.reading.sheets.roster import Roster

T = TypeVar("T")

_FACE_TO_FACE = frozenset({"facetoface", "ftf", "f2f", "inperson", "overtheboard", "otb"})
_NOBODY_SHARES = ParsedResult(())


def _centre_count(cell: Cell) -> int | None:
    """Read a power's centres. A word such as `out` is 0, and a dash or a question mark is unknown."""
    typed = text(cell).lower()
    return None if typed in ("-", "?", "n/a") else 0 if typed in ("out", "elim", "eliminated") else whole(cell, 0)


def _labels(record: Record) -> Iterable[str]:
    """Return a record's Round, Board, Variant and Press."""
    cells = record.cells[ROUND : PRESS + 1]
    return map(label, cells) if cells.count(None) < len(cells) else ("", "", "", "")


def _bare_game(record: Record, name: str, status: Status) -> Game:
    """Return a game that has only its name, status and place in an event."""
    round_, board, variant, press = _labels(record)
    event = text(record.cells[EVENT])
    return Game(
        name, status, record.row, record.origin, event=event, round=round_, board=board, variant=variant, press=press
    )


class GameReader:
    """A GameReader reads the records of one sheet.

    It adds their players to the roster, and what is wrong to `problems`.
    """

    def __init__(self, records: Records, roster: Roster, settings: Settings, problems: list[Problem]) -> None:
        self.records, self.roster, self.settings, self.problems = records, roster, settings, problems
        #: While what-ifs are read, an error stops only their report.
        self.stops = ""
        self._errors = 0
        #: The records that are dated only by a year or a month.
        self._roughly_dated: list[Record] = []
        self._resolver = SeatResolver(records.names_and_ids, roster, problems)
        self._centres: dict[Cell, int | None] = {None: None}
        self._years: dict[Cell, int | None] = {None: None}
        self._real_records = [
            each
            for each in records.games
            if each.cells[STATUS] is None or status_or_blank(each.cells[STATUS]) != "what-if"
        ]
        self._dates = DateColumn((record.cells[FINISHED] for record in self._real_records), records.date1904)
        self.names = GameNames(self._real_records, self._dates)
        workings = records.workings
        #: False if the dates are under a header such as End, which may be when a game is due to end.
        self._is_surely_the_end = workings.reasons.get(workings.columns.get("Finished", -1)) != GUESSED
        self._goes_by_centres = _goes_by_centres(records)
        self._uses_initials = cache(lambda: uses_initials({record.cells[RESULT] for record in records.games}))

    def real_games(self) -> list[Game]:
        """Return a Game for every record but the what-ifs, in row order."""
        games: list[Game] = []
        unrated, place = [], 0
        for record in self._real_records:
            status: Status = "rated"
            if record.cells[STATUS] is not None:
                status = self.value(record, STATUS, read_status) or "unreadable"
            if record.is_score_alone:
                game = _bare_game(record, text(record.cells[GAME]), "void" if status == "void" else "unrated")
                games.append(game._replace(is_score_alone=True))
                continue
            place += status != "reversal"
            if status == "unrated":
                unrated.append((len(games), record, f"Game {place}"))
            games.append(self.read(record, status, f"Game {place}"))
        # These are read last, so that a rated game sets the spelling of each name.
        for index, record, spare_name in unrated:
            games[index] = self._unrated(record, spare_name) or games[index]
        self.problems += typed_twice(games)
        self.problems += rounds_out_of_order(games, self.settings.order)
        if self._roughly_dated:
            message = (
                f"For {count(len(self._roughly_dated), 'game')}, Finished gives only a year or a month. "
                "Such a date counts, and is shown, as the first day of it."
            )
            self.report("note", self._roughly_dated[0], "Finished", "rough dates", message)
        # Where the centres decide, a game with an error may well have ended.
        is_unsure = self._goes_by_centres and all(
            game.status == "unreadable" and any(record.lineup.centres)
            for game, record in zip(games, self._real_records, strict=True)
        )
        if games and "Result" not in games[0].origin.columns and not is_unsure:
            self._explain_no_result(any(game.sharers for game in games))
        return games

    def _explain_no_result(self, have_ended: bool) -> None:
        if have_ended and self._goes_by_centres:
            message = (
                "There is no Result column, so the centres decide: a power with enough of them wins, and otherwise "
                "the survivors draw. Add a Result column if some games ended another way."
            )
            self.report("note", self._real_records[0], "Game", "results from centres", message)
        elif not have_ended:
            self.problems[:] = [each for each in self.problems if each.kind != "missing results"]
            message = "There is no Result column, so no game has ended. Add one, with the header Result."
            workings, column = self.records.workings, self.records.unread_results
            if column is not None:
                header = workings.keepers_columns[column].removeprefix("Column ")
                message += (
                    f" If the results are under {address(workings.header_row, column)}, you can instead type "
                    f"Column: {header} on Settings, with the value Result."
                )
            self.report("error", self._real_records[0], "Game", "missing columns", message)

    def _unrated(self, record: Record, spare_name: str) -> Game | None:
        """Return the whole of an unrated game, which may count for its event, or None if it cannot be read."""
        before, rough = len(self.problems), len(self._roughly_dated)
        game = self.read(record, "rated", spare_name)
        errors = [each.message for each in self.problems[before:] if each.level == "error"]
        del self.problems[before:], self._roughly_dated[rough:]
        if game.status != "unreadable":
            return game._replace(status="unrated")
        if game.event:
            message = f"{game.name} cannot be read, so it does not count for {game.event}. {' '.join(errors[:1])}"
            self.report("note", record, "Game", "unrated games that cannot be read", message.strip())
        return None

    def read(self, record: Record, status: Status, spare_name: str) -> Game:
        """Read one record, calling it `spare_name` if it has no name.

        A game with an error in it comes back `unreadable`, so that nothing rates half a game.
        """
        cells, errors = record.cells, self._errors
        typed_name = self.value(record, GAME, needed_text)
        if typed_name == "" and cells[BOARD] is not None:
            typed_name = self.names.of_board(record)
        name = self.names.shown(typed_name) if typed_name else spare_name
        if status in ("void", "unrated", "variant", "unreadable"):
            return _bare_game(record, name, status)
        when = self._finished(record)
        if status == "reversal":
            if typed_name == "":
                self.report("error", record, "Game", "games with no name", "Type the name of the game to reverse.")
                return _bare_game(record, name, "unreadable")
            return _bare_game(record, name, status)._replace(
                finished=when and when.day, finished_otherwise=when and when.otherwise, finished_at=when and when.time
            )
        lineup, is_scored = record.lineup, status != "unscored"
        is_disputed = status == "disputed"
        status = "playing" if is_disputed else status if is_scored else "rated"
        resolved = self._read_seats(record, lineup)
        are_seats_read = self._errors == errors and not record.is_faulty
        centres = self._read_all_centres(record, lineup)
        seats, rated, lasts, keys, marks = zip(*resolved, strict=True)
        reading = _NOBODY_SHARES
        if status != "playing":
            plain = None if True in marks else _plain_result(record, lineup, keys)
            reading = plain or self._read_result(record, lineup, resolved, centres)
        if rated != lasts:
            rated = rated_players(seats, reading.sharers)
        has_result = bool(reading.sharers or lineup.sharers or text(cells[RESULT]))
        if not reading.sharers and self._errors == errors and not record.is_faulty and not is_disputed:
            for doubt in unfinished(status, has_result, bool(when) and self._is_surely_the_end):
                self.report(doubt[0], record, *doubt[1:])
        face_to_face, gm = self._circumstances(record)
        round_, board, variant, press = _labels(record)
        scores = tuple(map(number_or_none, lineup.scores)) if lineup.scores.count(None) < len(seats) else ()
        # So many fields take three times as long to give by their names.
        game = Game(
            name,
            status if reading.sharers else "playing",
            record.row,
            record.origin,
            seats,
            reading.sharers,
            rated,
            centres,
            when and when.day,
            when and when.otherwise,
            self._last_year(record),
            text(cells[EVENT]),
            face_to_face,
            gm,
            bool(typed_name),
            lineup.map,
            variant,
            press,
            round_,
            board,
            scores,
            is_scored,
            when and when.time,
            is_disputed,
        )
        if has_result and status != "playing" and are_seats_read:
            self._check_finished(record, game, reading)
            if when and when.warning and status == "rated":
                self.report("warning", record, "Finished", "doubtful dates", when.warning)
        return game if self._errors == errors and not record.is_faulty else _bare_game(record, name, "unreadable")

    def _read_result(
        self, record: Record, lineup: Lineup, resolved: Sequence[ResolvedSeat], centres: Sequence[int | None]
    ) -> ParsedResult:
        try:
            reading = _read_game_result(record, lineup, resolved, centres, self._goes_by_centres)
        except Unreadable as why:
            self.report("error", record, "Result", "unreadable Result cells", str(why))
            return _NOBODY_SHARES
        if reading.doubt:
            message = (
                f"{quoted(reading.doubt)} was read as the player of that name. If you meant a power, type it in full."
            )
            self.report("warning", record, "Result", "players named like powers", message)
        if reading.warning:
            self.report("warning", record, "Result", "doubtful results", reading.warning)
        return reading

    def _check_finished(self, record: Record, game: Game, reading: ParsedResult) -> None:
        notes = record.cells[NOTES]
        is_conceded = reading.is_conceded or (isinstance(notes, str) and "conce" in notes.lower())
        for level, header, kind, message in doubts(game, is_conceded):
            self.report(level, record, header, kind, message)
        # Where there are centres, they show whether one power won.
        if len(game.sharers) > 1 and game.map.has_usual_powers and not any(game.centres):
            for typed in (record.cells[RESULT], record.drawn_with):
                if (
                    isinstance(typed, str)
                    and typed
                    and (doubt := doubt_of_code(typed, game.sharers, self._uses_initials))
                ):
                    self.report("warning", record, "Result", "doubtful results", doubt)
        if "" not in game.rated:
            return
        for power, seat in zip(game.map.powers, record.lineup.seats, strict=True):
            if not isinstance(seat, list) and not text(seat):
                message = f"{power} has no player, so it counts as played by nobody. Type the player, or - for nobody."
                self.report("warning", record, power, "blank seats", message)

    # The cells of a record, each read by its kind.

    def report(self, level: Level, record: Record, header: str, kind: str, message: str) -> None:
        """Add a problem at the record's cell under a header."""
        self._errors += level == "error"
        self.problems.append(Problem(level, record.origin.spot(record.row, header), kind, message, self.stops))

    def value(self, record: Record, index: int, read: Callable[[Cell], T]) -> T | None:
        """Read a record's cell with `read`. If it is unreadable, report an error and return None."""
        try:
            return read(record.cells[index])
        except Unreadable as why:
            self.report("error", record, HEADERS[index], f"unreadable {HEADERS[index]} cells", str(why))
            return None

    def _finished(self, record: Record) -> When | None:
        try:
            when = self._dates.read(record.cells[FINISHED])
        except Unreadable as why:
            level: Level = "error" if self.settings.order == "date" else "warning"
            self.report(level, record, "Finished", "unreadable dates", str(why))
            return None
        if when and when.is_rough:
            self._roughly_dated.append(record)
        return when

    def _circumstances(self, record: Record) -> tuple[bool, str]:
        """Return whether the game was face-to-face, and its GM.

        An error value matters only where a setting needs the cell.
        """
        event, medium, gm = record.cells[EVENT : GM + 1]
        if event is None and medium is None and gm is None:
            return False, ""
        needed = [EVENT] if self.settings.league_scoring else []
        for index in needed + ([MEDIUM, GM] if self.settings.eligibility == "postal" else []):
            self.value(record, index, needed_text)
        return word_key(medium) in _FACE_TO_FACE, self.roster.shown(text(gm))

    def _read_once(
        self, record: Record, header: str, cell: Cell, read: Callable[[Cell], int | None], known: dict[Cell, int | None]
    ) -> int | None:
        """Read a cell whose value recurs from game to game, keeping the answer in `known`."""
        if cell not in known:
            try:
                known[cell] = read(cell)
            except Unreadable as why:
                kind = "centres" if header.endswith(" centres") else header
                self.report("error", record, header, f"unreadable {kind} cells", str(why))
        return known.get(cell)

    def _read_all_centres(self, record: Record, lineup: Lineup) -> tuple[int | None, ...]:
        try:
            return tuple(map(self._centres.__getitem__, lineup.centres))
        except KeyError:
            return tuple(
                self._read_once(record, f"{power} centres", cell, _centre_count, self._centres)
                for power, cell in zip(lineup.map.powers, lineup.centres, strict=True)
            )

    def _last_year(self, record: Record) -> int | None:
        cell = record.cells[LAST_YEAR]
        return self._years.get(cell) or self._read_once(record, "Last year", cell, game_year, self._years)

    def _read_seats(self, record: Record, lineup: Lineup) -> Sequence[ResolvedSeat]:
        if known := self._resolver.all_known(lineup.seats):
            return known
        resolved = []
        for power, seat in zip(lineup.map.powers, lineup.seats, strict=True):
            try:
                resolved.append(self._resolver.read(seat, record, power))
            except Unreadable as why:
                self.report("error", record, power, "unreadable player cells", str(why))
                resolved.append(ResolvedSeat())
        return resolved


# Who shares in a record's game, by everything that says so: its rows, its result columns, or only its centres.


def _goes_by_centres(records: Records) -> bool:
    """Return True if nothing on the sheet but the centres could say how a game ended."""
    if "Result" in records.workings.columns or records.unread_results is not None:
        return False
    return not any(has_marks(seat) for record in records.games for seat in record.lineup.seats)


def _refuse_namesakes(typed: str, resolved: Sequence[ResolvedSeat]) -> None:
    """Refuse a Result that could mean either of two players, whose names differ only by a space or an id."""
    for one, other in combinations(resolved, 2):
        if one.last != other.last and any(key in other.keys and key in name_key(typed) for key in one.keys):
            raise Unreadable(f"{quoted(typed)} could mean {one.last} or {other.last}. Name the powers instead.")


@lru_cache(maxsize=2048)
def _by_powers_alone(typed: str) -> tuple[str, ParsedResult | None]:
    """Return the key of a standard game's Result, and its reading if that names the sharers and needs no warning."""
    with suppress(Unreadable):
        reading = read_result(text(typed), {})
        return name_key(text(typed)), reading if reading.sharers and not reading.warning else None
    return "", None


def _plain_result(record: Record, lineup: Lineup, keys: Iterable[Sequence[str]]) -> ParsedResult | None:
    """Read the usual Result quickly: one cell that names only powers. Return None if the game needs more care.

    `keys` has the spellings of each power's last player, none of whom may be marked as sharing.
    """
    cell = record.cells[RESULT]
    if not isinstance(cell, str) or lineup.map is not STANDARD or lineup.sharers or record.winner or record.drawn_with:
        return None
    typed, reading = _by_powers_alone(cell)
    for spellings in keys:
        for key in spellings:
            if key in typed:
                return None
    return reading


def _read_game_result(
    record: Record, lineup: Lineup, resolved: Sequence[ResolvedSeat], centres: Sequence[int | None], by_centres: bool
) -> ParsedResult:
    """Return who shares in a game, or raise Unreadable with what to say of its Result cell."""
    seats = [each.seat for each in resolved]
    if lineup.sharers and not any(each.is_marked for each in resolved):
        return ParsedResult(lineup.sharers)
    typed = needed_text(record.cells[RESULT]) or lineup.map.short(lineup.sharers)
    if by_centres and not typed and any(centres):
        most = max(each or 0 for each in centres)
        if most >= (lineup.map.to_win or sum(filter(None, centres))):
            return ParsedResult((centres.index(most),))
        try:
            return read_sharers("DIAS", {}, seats, centres, lineup.map)
        except Unreadable:
            raise Unreadable(
                "This game has no Result, and its centres do not show which players survived. Fill in every power's "
                "player and centres, or add a Result column."
            ) from None
    names = {key: power for power, each in enumerate(resolved) for key in each.keys}
    if len(names) < sum([len(each.keys) for each in resolved]):
        _refuse_namesakes(typed, resolved)
    reading = read_sharers(typed, names, seats, centres, lineup.map)
    if record.winner and read_sharers(record.winner, names, seats, centres, lineup.map).sharers != reading.sharers:
        raise Unreadable(f"This disagrees with {quoted(record.winner)} in the same row. Mend one of them.")
    if record.drawn_with:
        partners = read_sharers(record.drawn_with, names, seats, centres, lineup.map).sharers
        return reading._replace(sharers=tuple(sorted({*reading.sharers, *partners})))
    return reading
