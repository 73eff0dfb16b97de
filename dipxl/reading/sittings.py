"""A power's players, under the spellings by which they are shown."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from dipxl.model.game_cells import Record, Turn
from dipxl.model.games import UNKNOWN, Seat, Stint
from dipxl.model.grid import Cell
from dipxl.model.names import spaced_key
from dipxl.model.problems import Problem, Spot
from dipxl.reading.cells import Unreadable, needed_text, text
from dipxl.reading.notation import read_seat
from dipxl.reading.records import Sighting
from dipxl.reading.roster import Roster


class Sitting(NamedTuple):
    seat: Seat = ()
    first: str = ""
    last: str = ""
    #: The keys of the last player's spellings, by which a Result may name him.
    keys: Sequence[str] = ()
    #: True if he is marked as having won or drawn.
    is_marked: bool = False


def typed_seat(seat: Cell | list[Turn]) -> Seat:
    """The stints, with their names as typed."""
    if isinstance(seat, list):
        return tuple(turn.stint for turn in seat)
    return read_seat(needed_text(seat)) if text(seat) else ()


def has_marks(seat: Cell | list[Turn]) -> bool:
    """True if a player is marked as having won or drawn."""
    with suppress(Unreadable):
        return any(stint.fate in ("won", "drew") for stint in typed_seat(seat))
    return False


class Sittings:
    """Most cells come up again and again, so each is read once."""

    def __init__(self, sightings: Sequence[Sighting], roster: Roster, problems: list[Problem]) -> None:
        self._roster, self._problems = roster, problems
        self._known: dict[Cell, Sitting] = {}
        self._namesakes: set[str] = set()
        if sightings:
            from dipxl.reading.identities import identify

            problems += identify(sightings, roster)
            people = {(spaced_key(each.name), roster.by_id[each.player_id]) for each in sightings if each.player_id}
            self._namesakes = {name for name, bearers in Counter(name for name, _ in people).items() if bearers > 1}

    def all_known(self, seats: Sequence[Cell | list[Turn]]) -> list[Sitting]:
        """Empty unless every one is a cell that has been read before."""
        try:
            return list(map(self._known.__getitem__, cast("Sequence[Cell]", seats)))
        except (KeyError, TypeError):  # A list of turns is no key.
            return []

    def read(self, seat: Cell | list[Turn], record: Record, power: str) -> Sitting:
        if isinstance(seat, list):
            return self._sitting([self._turn(turn, record) for turn in seat])
        if seat not in self._known:
            spot = record.origin.spot(record.row, power)
            self._known[seat] = self._sitting([self._met(stint, spot) for stint in typed_seat(seat)])
        return self._known[seat]

    def _sitting(self, stints: Sequence[Stint]) -> Sitting:
        if not stints:
            return Sitting()
        last, is_marked = stints[-1].player, stints[-1].fate in ("won", "drew")
        return Sitting(tuple(stints), stints[0].player, last, self._roster.keys.get(last, ()), is_marked)

    def _met(self, stint: Stint, spot: Spot) -> Stint:
        shown = self._roster.meet(stint.player, spot) if stint.player.strip(UNKNOWN) else UNKNOWN
        return stint if shown == stint.player else stint._replace(player=shown)

    def _turn(self, turn: Turn, record: Record) -> Stint:
        if turn.player_id:
            shown = self._roster.by_id[turn.player_id]
            return turn.stint if shown == turn.stint.player else turn.stint._replace(player=shown)
        if turn.stint.player in self._roster.first_met and not self._namesakes:
            return turn.stint
        spot = Spot(record.origin.sheet, turn.row, record.origin.columns["Player"])
        stint = self._met(turn.stint, spot)
        if self._namesakes and spaced_key(turn.stint.player) in self._namesakes:
            message = f"Several players are called {turn.stint.player}, and this row has no id. Type his id."
            self._problems.append(Problem("warning", spot, "namesakes with no id", message))
        return stint
