"""Records to Games: every cell read, and everything that is wrong with a game reported by its cell."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from dipxl.model import game_cells as at
from dipxl.model.game_cells import Lineup, Record
from dipxl.model.games import Game, Status
from dipxl.model.grid import Cell, address
from dipxl.model.problems import Problem
from dipxl.model.settings import Settings
from dipxl.model.words import count, quoted
from dipxl.reading.cells import Unreadable, label, needed_text, number, text
from dipxl.reading.choosing import GUESSED
from dipxl.reading.endings import goes_by_centres, plain_ending, read_ending
from dipxl.reading.game_cells import CellReader
from dipxl.reading.game_checks import doubts, typed_twice, unfinished
from dipxl.reading.game_names import GameNames
from dipxl.reading.records import Records, read_status
from dipxl.reading.results import Reading
from dipxl.reading.roster import Roster
from dipxl.reading.sittings import Sitting

_NOBODY_SHARES = Reading(())


def _score(cell: Cell) -> float | None:
    with suppress(Unreadable):
        return number(cell)
    return None


def _labels(record: Record) -> Iterable[str]:
    """Round, Board, Variant and Press."""
    cells = record.cells[at.ROUND : at.PRESS + 1]
    return map(label, cells) if cells.count(None) < len(cells) else ("", "", "", "")


def _bare(record: Record, name: str, status: Status) -> Game:
    """A game with only its place in an event."""
    round_, board, variant, press = _labels(record)
    event = text(record.cells[at.EVENT])
    return Game(
        name, status, record.row, record.origin, event=event, round=round_, board=board, variant=variant, press=press
    )


class GameReader(CellReader):
    """Reads the records of one sheet."""

    def __init__(self, records: Records, roster: Roster, settings: Settings, problems: list[Problem]) -> None:
        super().__init__(records, roster, settings, problems)
        self.names = GameNames(self._real, self._dates)
        workings = records.workings
        #: False if the dates are under a header such as End, which may be when a game is due to end.
        self._is_surely_the_end = workings.reasons.get(workings.columns.get("Finished", -1)) != GUESSED
        self._goes_by_centres = goes_by_centres(records)

    def real_games(self) -> list[Game]:
        """Every record but the what-ifs."""
        games: list[Game] = []
        unrated, place = [], 0
        for record in self._real:
            status: Status = "rated"
            if record.cells[at.STATUS] is not None:
                status = self.value(record, at.STATUS, read_status) or "unreadable"
            place += status != "reversal"
            if status == "unrated":
                unrated.append((len(games), record, f"Game {place}"))
            games.append(self.read(record, status, f"Game {place}"))
        # These are read last, so that a rated game sets the spelling of each name.
        for index, record, spare_name in unrated:
            games[index] = self._unrated(record, spare_name) or games[index]
        self.problems += typed_twice(games)
        if self._rough:
            message = (
                f"For {count(len(self._rough), 'game')}, Finished gives only a year or a month. "
                "Such a date counts, and is shown, as the first day of it."
            )
            self.report("note", self._rough[0], "Finished", "rough dates", message)
        if games and "Result" not in games[0].origin.columns:
            self._explain_no_result(any(game.sharers for game in games))
        return games

    def _explain_no_result(self, have_ended: bool) -> None:
        if have_ended and self._goes_by_centres:
            message = (
                "There is no Result column, so the centres decide: a power with enough of them wins, and otherwise "
                "the survivors draw. Add a Result column if some games ended another way."
            )
            self.report("note", self._real[0], "Game", "results from centres", message)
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
            self.report("error", self._real[0], "Game", "missing columns", message)

    def _unrated(self, record: Record, spare_name: str) -> Game | None:
        """The whole game, for its event, if it can be read."""
        before, rough = len(self.problems), len(self._rough)
        game = self.read(record, "rated", spare_name)
        errors = [each.message for each in self.problems[before:] if each.level == "error"]
        del self.problems[before:], self._rough[rough:]
        if game.status != "unreadable":
            return game._replace(status="unrated")
        if game.event:
            message = f"{game.name} cannot be read, so it does not count for {game.event}. {' '.join(errors[:1])}"
            self.report("note", record, "Game", "unrated games that cannot be read", message.strip())
        return None

    def read(self, record: Record, status: Status, spare_name: str) -> Game:
        """A game with an error in it comes back `unreadable`, so that nothing rates half a game."""
        cells, errors = record.cells, self._errors
        typed_name = self.value(record, at.GAME, needed_text)
        if typed_name == "" and cells[at.BOARD] is not None:
            typed_name = self.names.of_board(record)
        name = self.names.shown(typed_name) if typed_name else spare_name
        if status in ("void", "unrated", "variant", "unreadable"):
            return _bare(record, name, status)
        when = self._finished(record)
        if status == "reversal":
            if typed_name == "":
                self.report("error", record, "Game", "games with no name", "Type the name of the game to reverse.")
                return _bare(record, name, "unreadable")
            return _bare(record, name, status)._replace(
                finished=when and when.day, finished_otherwise=when and when.otherwise, finished_at=when and when.time
            )
        lineup, is_scored = record.lineup, status != "unscored"
        status = status if is_scored else "rated"
        sittings = self._read_seats(record, lineup)
        are_seats_read = self._errors == errors and not record.is_faulty
        centres = self._read_all_centres(record, lineup)
        seats, rated, lasts, keys, marks = zip(*sittings, strict=True)
        reading = _NOBODY_SHARES
        if status != "playing":
            plain = None if True in marks else plain_ending(record, lineup, keys)
            reading = plain or self._reading(record, lineup, sittings, centres)
        if rated != lasts:
            rated = tuple(lasts[power] if power in reading.sharers else first for power, first in enumerate(rated))
        has_result = bool(reading.sharers or lineup.sharers or text(cells[at.RESULT]))
        if not reading.sharers and self._errors == errors and not record.is_faulty:
            for doubt in unfinished(status, has_result, bool(when) and self._is_surely_the_end):
                self.report(doubt[0], record, *doubt[1:])
        face_to_face, gm = self._circumstances(record)
        round_, board, variant, press = _labels(record)
        game = Game(
            name=name,
            row=record.row,
            origin=record.origin,
            event=text(cells[at.EVENT]),
            round=round_,
            board=board,
            variant=variant,
            press=press,
            status=status if reading.sharers else "playing",
            map=lineup.map,
            seats=seats,
            sharers=reading.sharers,
            rated=rated,
            centres=centres,
            scores=tuple(map(_score, lineup.scores)) if lineup.scores.count(None) < len(seats) else (),
            finished=when and when.day,
            finished_otherwise=when and when.otherwise,
            finished_at=when and when.time,
            last_year=self._last_year(record),
            face_to_face=face_to_face,
            gm=gm,
            named=bool(typed_name),
            is_scored=is_scored,
        )
        if has_result and status != "playing" and are_seats_read:
            self._check_finished(record, game, reading)
            if when and when.warning and status == "rated":
                self.report("warning", record, "Finished", "doubtful dates", when.warning)
        return game if self._errors == errors and not record.is_faulty else _bare(record, name, "unreadable")

    def _reading(
        self, record: Record, lineup: Lineup, sittings: Sequence[Sitting], centres: Sequence[int | None]
    ) -> Reading:
        try:
            reading = read_ending(record, lineup, sittings, centres, self._goes_by_centres)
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

    def _check_finished(self, record: Record, game: Game, reading: Reading) -> None:
        notes = record.cells[at.NOTES]
        is_conceded = reading.is_conceded or (isinstance(notes, str) and "conce" in notes.lower())
        for level, header, kind, message in doubts(game, is_conceded):
            self.report(level, record, header, kind, message)
        if "" not in game.rated:
            return
        for power, seat in zip(game.map.powers, record.lineup.seats, strict=True):
            if not isinstance(seat, list) and not text(seat):
                message = f"{power} has no player, so it counts as played by nobody. Type the player, or - for nobody."
                self.report("warning", record, power, "blank seats", message)
