"""A game's cells as they were typed, in one shape whichever layout Games has. Reading turns each into a Game."""

from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model.columns import GAME_FIELDS
from dipxl.model.games import Origin, Stint
from dipxl.model.grid import Cell
from dipxl.model.maps import STANDARD, Map

#: The headers of one row per game. The names below are their places in `Record.cells`.
HEADERS = tuple(field.name for field in GAME_FIELDS)
GAME, FINISHED, RESULT, STATUS, LAST_YEAR, EVENT, MEDIUM, GM, NOTES = map(
    HEADERS.index, ("Game", "Finished", "Result", "Status", "Last year", "Event", "Medium", "GM", "Notes")
)
ROUND, BOARD, VARIANT, PRESS = map(HEADERS.index, ("Round", "Board", "Variant", "Press"))
SCORES = slice(PRESS + 1, NOTES)
SEATS = slice(FINISHED + 1, RESULT)
CENTRES = slice(STATUS + 1, LAST_YEAR)


class Turn(NamedTuple):
    """A stint from a player's own row, with his name as it is typed there."""

    stint: Stint
    #: Blank if the row has none.
    player_id: str
    row: int


class Lineup(NamedTuple):
    """What a game's cells say of each power of its map."""

    map: Map
    #: A player's cell or, where each player has a row, the turns that those rows give.
    seats: Sequence[Cell | list[Turn]]
    centres: Sequence[Cell]
    scores: Sequence[Cell]
    #: Those who share by their own rows. Empty where it is for the Result cell to say.
    sharers: tuple[int, ...] = ()


class Record(NamedTuple):
    """The cells of one game, what-if or reversal."""

    #: Its first row.
    row: int
    origin: Origin
    #: In the order of `HEADERS`. After `Layout.as_one_row`, the keeper's own columns follow.
    cells: Sequence[Cell]
    #: What a second result column, such as Winner, says where both name the sharers. They must agree.
    winner: str = ""
    #: True if its rows do not make one sound game.
    is_faulty: bool = False
    #: The seats of a game that has a row per player, or is on another map. `cells` then has only what is about the
    #: whole game.
    own_lineup: Lineup | None = None
    #: What a column such as Draw with adds to the Result.
    drawn_with: str = ""
    #: True for a row that only gives a player a score for a round of an event, with no board.
    is_score_alone: bool = False

    @property
    def lineup(self) -> Lineup:
        return self.own_lineup or Lineup(STANDARD, self.cells[SEATS], self.cells[CENTRES], self.cells[SCORES])
