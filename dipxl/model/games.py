"""A game as it was played."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from typing import Literal, NamedTuple

from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import boardman, name_key
from dipxl.model.problems import Problem, Spot

#: `unreadable` is never typed: it is the status of a game with an error in it. `unscored` is only typed: such a
#: Game is `rated` or `playing`, with `is_scored` False. So is `disputed`: such a Game is `playing`, with
#: `is_disputed` True.
Status = Literal[
    "rated", "playing", "what-if", "void", "reversal", "unrated", "unscored", "variant", "disputed", "unreadable"
]
STATUSES: tuple[Status, ...] = (
    "rated",
    "playing",
    "what-if",
    "void",
    "reversal",
    "unrated",
    "unscored",
    "variant",
    "disputed",
)

#: How a player's time at a power ended, where the record says. `left` is resigned, dropped, quit or removed.
Fate = Literal["", "left", "eliminated", "survived", "won", "drew"]

UNKNOWN = "?"
FEWEST_PLAYERS = 5
MOST_GAMES = 100_000


class Stint(NamedTuple):
    """One player's time at a power. Years are game years, such as 1903."""

    player: str
    entered: int | None = None
    exited: int | None = None
    fate: Fate = ""
    #: The mark for how he left, unless he resigned: `dro`, `quit`, `rem` or `left`. No rule goes by it.
    left_as: str = ""


#: A power's players in order; empty if nobody played it.
Seat = tuple[Stint, ...]


class Origin(NamedTuple):
    """Where a game's cells are, so that a Problem can point at one."""

    sheet: str
    #: The column of each header that the sheet has.
    columns: Mapping[str, int]
    #: Cells that are not in the game's first row, as (row, column) by header.
    elsewhere: Mapping[str, tuple[int, int]]

    def spot(self, row: int, header: str) -> Spot:
        """The cell under one of the headers of one row per game or, failing that, the game's first cell."""
        if header in self.elsewhere:
            return Spot(self.sheet, *self.elsewhere[header])
        if header in self.columns:
            return Spot(self.sheet, row, self.columns[header])
        return Spot(self.sheet, row, min(self.columns.values(), default=0))


class Game(NamedTuple):
    """One record of Games. `seats`, `rated` and `centres` have an item for each power of its map.

    A void, variant or unreadable record has only its name, its status and its place in an event. So has an unrated
    one that cannot be read. A game with no sharers is still being played: its status is `playing`, or `unrated`.
    """

    name: str
    status: Status
    row: int
    origin: Origin
    seats: tuple[Seat, ...] = ((),) * 7
    sharers: tuple[int, ...] = ()
    #: Who is rated for each power, as `rated_players` gives them.
    rated: tuple[str, ...] = ("",) * 7
    centres: tuple[int | None, ...] = (None,) * 7
    finished: date | None = None
    #: The date if day and month were the other way round, where the sheet cannot settle which is meant.
    finished_otherwise: date | None = None
    last_year: int | None = None
    event: str = ""
    face_to_face: bool = False
    gm: str = ""
    #: False if the name was made up, as in `Game 12`.
    named: bool = True
    map: Map = STANDARD
    #: These four are as typed, and blank where the sheet does not say.
    variant: str = ""
    press: str = ""
    round: str = ""
    board: str = ""
    #: Each power's score, as typed on Games. Empty if the game has none.
    scores: tuple[float | None, ...] = ()
    #: False if it does not count for its event.
    is_scored: bool = True
    #: The time of day at which it ended, where Finished gives one.
    finished_at: time | None = None
    #: True if its result is held back until a dispute is settled.
    is_disputed: bool = False
    #: True for a row that only gives a player a score for a round. It is `unrated`, and its event has the rest.
    is_score_alone: bool = False

    @property
    def boardman(self) -> tuple[int, str] | None:
        """The year and letters of its Boardman number. Reading writes those in full, so `10A` is not one."""
        return boardman(self.name) if self.name[:4].isdecimal() else None

    @property
    def key(self) -> tuple[str, ...]:
        """What no two games may share. A Boardman number is unique everywhere; another name, within its round."""
        if (self.event or self.round or self.board) and not self.boardman:
            return name_key(self.name), name_key(self.event), name_key(self.round), name_key(self.board)
        return name_key(self.name), "", "", ""

    def namesakes(self, games: Iterable["Game"]) -> list["Game"]:
        """The games that this reversal or what-if may mean: those of its name and, if need be, its event and round."""
        name = name_key(self.name)
        found = [game for game in games if name_key(game.name) == name]
        if len({game.key for game in found}) < 2:
            return found
        return [game for game in found if all(mine in ("", its) for mine, its in zip(self.key, game.key, strict=True))]

    def spot(self, header: str = "Game") -> Spot:
        """The game's cell under one of the headers of one row per game."""
        return self.origin.spot(self.row, header)

    @property
    def players(self) -> list[str]:
        """Everyone who sat at any power, replacements included."""
        return [stint.player for seat in self.seats for stint in seat]


def rated_players(seats: Sequence[Seat], sharers: Sequence[int]) -> tuple[str, ...]:
    """Who is rated for each power: a sharer's last player, and a loser's first. Blank for nobody."""
    return tuple(seat[-1 if power in sharers else 0].player if seat else "" for power, seat in enumerate(seats))


def final_centres(game: Game) -> Sequence[int | None]:
    """Each power's centres at the end of a game, as far as its record settles them.

    A blank is 0 if the power is marked as eliminated, or if the others hold the whole board. Otherwise it is None.
    """
    if None not in game.centres:
        return game.centres
    is_full = game.map.centres is not None and sum(filter(None, game.centres)) >= game.map.centres
    centres = list(game.centres)
    for power, seat in enumerate(game.seats):
        fate = seat[-1].fate if seat else ""
        is_alive = fate == "survived" or power in game.sharers
        if centres[power] is None and not is_alive and (is_full or fate == "eliminated"):
            centres[power] = 0
    return centres


def as_set_aside(error: Problem, name: str = "") -> Problem:
    """An error in one game, as Checks gives it where Games with errors is set aside."""
    return error._replace(
        level="warning",
        kind=f"set aside for {error.kind}",
        message=f"{name or 'This row'} is set aside. {error.message}",
    )
