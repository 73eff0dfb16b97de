"""This module resolves the players of each seat against the roster, to the spellings by which they are shown."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from dipxl.model.game_cells import Record, Turn
from dipxl.model.games import UNKNOWN, Seat, Stint
from dipxl.model.grid import Cell
from dipxl.model.names import spaced_key
from dipxl.model.problems import Problem, Spot
from dipxl.reading.cells.notation import typed_seat
from dipxl.reading.sheets.roster import NameAndId, Roster, identify


class ResolvedSeat(NamedTuple):
    """A ResolvedSeat is one power's players under their shown names, with what a Result needs to know of them."""

    seat: Seat = ()
    #: The names of the power's first and last players. Blank if nobody played it.
    first: str = ""
    last: str = ""
    #: The keys of the last player's spellings, by which a Result may name him.
    keys: Sequence[str] = ()
    #: True if he is marked as having won or drawn.
    is_marked: bool = False


class SeatResolver:
    """A SeatResolver resolves the seats of one sheet. Most cells come up again and again, so each is read only once."""

    def __init__(self, names_and_ids: Sequence[NameAndId], roster: Roster, problems: list[Problem]) -> None:
        self._roster, self._problems = roster, problems
        self._known: dict[Cell, ResolvedSeat] = {}
        self._namesakes: set[str] = set()
        if names_and_ids:
            problems += identify(names_and_ids, roster)
            people = {(spaced_key(each.name), roster.by_id[each.player_id]) for each in names_and_ids if each.player_id}
            self._namesakes = {name for name, bearers in Counter(name for name, _ in people).items() if bearers > 1}

    def all_known(self, seats: Sequence[Cell | list[Turn]]) -> list[ResolvedSeat]:
        """Return a game's seats if every one is a cell that has been read before, or else an empty list."""
        try:
            return list(map(self._known.__getitem__, cast("Sequence[Cell]", seats)))
        except (KeyError, TypeError):  # A list of turns is no key.
            return []

    def read(self, seat: Cell | list[Turn], record: Record, power: str) -> ResolvedSeat:
        """Resolve one seat of a record, and put any stranger on the roster. A bad cell raises Unreadable."""
        if isinstance(seat, list):
            return self._resolved([self._turn(turn, record) for turn in seat])
        if seat not in self._known:
            spot = record.origin.spot(record.row, power)
            self._known[seat] = self._resolved([self._met(stint, spot) for stint in typed_seat(seat)])
        return self._known[seat]

    def _resolved(self, stints: Sequence[Stint]) -> ResolvedSeat:
        if not stints:
            return ResolvedSeat()
        last, is_marked = stints[-1].player, stints[-1].fate in ("won", "drew")
        return ResolvedSeat(tuple(stints), stints[0].player, last, self._roster.keys.get(last, ()), is_marked)

    def _met(self, stint: Stint, spot: Spot) -> Stint:
        """Return the stint under its player's shown name."""
        shown = self._roster.meet(stint.player, spot) if stint.player.strip(UNKNOWN) else UNKNOWN
        return stint if shown == stint.player else stint._replace(player=shown)

    def _turn(self, turn: Turn, record: Record) -> Stint:
        """Return the stint of a player's own row under his shown name, going by his id if the row has one."""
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
