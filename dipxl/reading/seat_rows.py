"""One game's rows in the row-a-player layout, read into a Record with its stints and sharers."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from dipxl.model.game_cells import HEADERS, NOTES, RESULT, STATUS, VARIANT, Lineup, Record, Turn
from dipxl.model.games import Fate, Origin, Stint
from dipxl.model.grid import Cell
from dipxl.model.maps import Map
from dipxl.model.words import listing
from dipxl.reading import fits
from dipxl.reading.cells import text, word_key
from dipxl.reading.game_wide import GAME_WIDE, SeatRow, Spots, game_wide, gathered
from dipxl.reading.headers import Sheet
from dipxl.reading.hints import Hints
from dipxl.reading.notation import game_year
from dipxl.reading.people import People
from dipxl.reading.results import outcome_or_none, read_outcome
from dipxl.reading.seat_maps import SeatMaps, Turns

#: The outcomes of a player who shares in the game, and those that tell his fate.
SHARING = ("win", "draw", "share")
FATES: dict[str | None, Fate] = {"survived": "survived", "eliminated": "eliminated", "left": "left"}


def fate_of(outcome: str, has_year_out: bool, is_replaced: bool, is_sharer: bool, centres: Cell) -> Fate:
    """What became of a player: what his Result says or, failing that, what a year under Out must mean."""
    if outcome in FATES or not has_year_out:
        return FATES.get(outcome, "")
    if is_replaced:
        return "left"
    return "eliminated" if not is_sharer and text(centres) in ("", "0") else ""


def has_left(sheet: Sheet, row: SeatRow, successor: SeatRow) -> bool:
    """True if something shows that the one player was replaced by the other."""
    result, out, entered = (
        each.cells[sheet.columns.get(header, -1)] for each, header in ((row, "Result"), (row, "Out"), (successor, "In"))
    )
    outcome = outcome_or_none(result)
    return outcome == "left" or (outcome != "eliminated" and bool(text(out))) or text(entered)[-2:] not in ("", "01")


class SeatReader:
    """Reads the games of one sheet. `games` has the rows of them all."""

    def __init__(self, sheet: Sheet, hints: Hints, games: Sequence[Sequence[SeatRow]]) -> None:
        self._sheet, self._maps = sheet, SeatMaps(sheet, hints, games)
        self.people = People(sheet, [row.cells for rows in games for row in rows])
        self._power, self._player, self._result, self._centres, self._score, self._in, self._out = (
            sheet.columns.get(name, -1) for name in ("Power", "Player", "Result", "Centres", "Score", "In", "Out")
        )
        self._outcomes: dict[Cell, str] = {}
        #: Those of the game being read.
        self._spots: Spots = {}

    def record(self, rows: Sequence[SeatRow]) -> Record:
        sheet, self._spots = self._sheet, {}
        cells: list[Cell] = [None] * len(HEADERS)
        status = next((row.status for row in rows if row.status), "")
        if "Status" in sheet.columns:
            cells[STATUS] = game_wide(sheet, rows, "Status", self._spots) or status or None
        before = len(sheet.problems)
        for header in GAME_WIDE:
            if header in sheet.columns:
                cells[HEADERS.index(header)] = game_wide(sheet, rows, header, self._spots)
        if "Notes" in sheet.columns:
            cells[NOTES] = gathered([(text(row.cells[self._power]), row.cells[sheet.columns["Notes"]]) for row in rows])
        sharers: tuple[int, ...] = ()
        cells[RESULT] = self._result_of_the_game(rows)
        turns = [(row, "" if cells[RESULT] else self._outcome(row)) for row in rows]
        map, by_power = self._maps.seated(turns, text(cells[VARIANT]))
        if not cells[RESULT]:
            cells[RESULT], sharers = self._ending(rows, map, by_power, status == "what-if")
        seats = [self._seat(name, by_power.get(at, []), at in sharers) for at, name in enumerate(map.powers)]
        players, centres, scores = zip(*seats, strict=True)
        lineup = Lineup(map, players, centres, scores, sharers)
        found = sheet.problems[before:]
        # Only a game that counts is checked, and what is wrong with a what-if stops only its own report.
        if status in ("void", "unrated", "variant", "reversal"):
            del sheet.problems[before:]
        elif status == "what-if":
            sheet.problems[before:] = [each._replace(stops="What If") for each in found]
        is_faulty = any(each.level == "error" for each in found)
        return Record(rows[0].number, Origin(sheet.name, sheet.columns, self._spots), cells, "", is_faulty, lineup)

    def _result_of_the_game(self, rows: Sequence[SeatRow]) -> Cell:
        """A Result such as `E/F`, or the winner's name, that is the same on every row. Or None."""
        cell = rows[0].cells[self._result]
        if not isinstance(cell, str) or cell in self._outcomes or outcome_or_none(cell) is not None:
            return None
        is_for_all = len(rows) > 1 and all(row.cells[self._result] == cell for row in rows)
        if is_for_all and (fits.is_result(cell) or any(text(row.cells[self._player]) == text(cell) for row in rows)):
            self._spots["Result"] = rows[0].number, self._result
            return cell
        return None

    def _outcome(self, row: SeatRow) -> str:
        cell = row.cells[self._result]
        if cell not in self._outcomes:
            outcome = self._sheet.value(row.number, row.cells, "Result", read_outcome)
            if outcome is None:
                return ""
            self._outcomes[cell] = outcome
        return self._outcomes[cell]

    def _ending(
        self, rows: Sequence[SeatRow], map: Map, by_power: dict[int, Turns], is_what_if: bool
    ) -> tuple[str | None, tuple[int, ...]]:
        """What is left for the Result cell to say, and who shares."""
        sharing = [(at, row, outcome) for at, turns in by_power.items() for row, outcome in turns if outcome in SHARING]
        shares = {power: outcome for power, _, outcome in sharing}
        row = sharing[-1][1] if sharing else rows[0]
        if self._result >= 0:
            self._spots["Result"] = row.number, self._result
        is_void = any(self._outcomes.get(each.cells[self._result]) == "void" for each in rows)
        replaced = [each for power, each, _ in sharing if by_power[power][-1][1] not in SHARING]
        endings = [turns[-1][1] for turns in by_power.values()]
        names = (
            map.powers[at] if map.has_powers else text(by_power[at][0][0].cells[self._player]) for at in sorted(shares)
        )
        message = ""
        if replaced:
            row = replaced[0]
            message = (
                "This player shares, but a later row gives his power to someone who does not. List a power's "
                "players in order, or if these are two games, rename one."
            )
        elif not shares and is_what_if and any(endings) and not is_void:
            message = "A what-if's results replace all the real ones, so give the winner, or each in the draw, a row."
        elif len(shares) > 1 and "win" in shares.values():
            message = (
                f"{listing(names)} all share this game, but only one can win. Make one the win, or make each a draw."
            )
        elif list(shares.values()) == ["draw"]:
            message = f"{listing(names)} is alone in this draw. Mark the others in the draw, or make it a win."
        elif not shares and len(by_power) > 1 and all(endings) and not is_void and not self._has_share(rows):
            message = "Everyone lost this game. Mark the win or those in the draw, or clear the results until it ends."
        if message:
            self._sheet.report("error", row.number, "Result", "impossible results", message)
        if is_void:
            return "void", ()
        if by_power and all(word_key(turns[-1][0].cells[self._result]) == "dias" for turns in by_power.values()):
            return "DIAS", ()
        return None, tuple(sorted(shares))

    def _has_share(self, rows: Iterable[SeatRow]) -> bool:
        """True if any row shares, even one whose power could not be read."""
        return any(self._outcomes.get(row.cells[self._result]) in SHARING for row in rows)

    def _last_filled(self, turns: Turns, column: int, header: str) -> Cell:
        for row, _ in reversed(turns) if column >= 0 else ():
            if text(row.cells[column]):
                self._spots[header] = row.number, column
                return row.cells[column]
        return None

    def _seat(self, power: str, turns: Turns, is_sharer: bool) -> tuple[Cell | list[Turn], Cell, Cell]:
        """A power's players, centres and score."""
        if not turns:
            return None, None, None
        self._spots[power] = turns[0][0].number, self._player
        centres = self._last_filled(turns, self._centres, f"{power} centres")
        seat: list[Turn] = []
        years, is_empty = [], False
        for row, outcome in turns:
            entered = exited = None
            if row.cells[self._in] is not None or row.cells[self._out] is not None:
                entered, exited = (self._sheet.value(row.number, row.cells, each, game_year) for each in ("In", "Out"))
                years += [(year, row) for year in (entered, exited) if year]
            fate = fate_of(outcome, bool(exited), row is not turns[-1][0], is_sharer, centres)
            stints, player_id = self.people.read(row.number, row.cells)
            if stints is None:
                continue
            is_empty = not stints
            if is_empty and seat and not seat[-1].stint.fate:
                seat[-1] = seat[-1]._replace(stint=seat[-1].stint._replace(fate="left"))
            elif stints:
                *earlier, last = stints
                if entered or fate:
                    last = Stint(
                        last.player, entered or last.entered, (fate and exited) or last.exited, fate or last.fate
                    )
                seat += [*(Turn(each, "", row.number) for each in earlier), Turn(last, player_id, row.number)]
        for (year, row), (later_year, later_row) in pairwise(years):
            if later_year < year and later_row is not row:
                message = f"By the years, this player came before the one in row {row.number + 1}. List them in order."
                self._sheet.report("error", later_row.number, "Player", "players out of order", message)
        return seat or ("-" if is_empty else None), centres, self._last_filled(turns, self._score, f"{power} score")
