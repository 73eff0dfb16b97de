"""Everything that the input sheets say, read and checked."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from dipxl.model.events import Tournaments
from dipxl.model.games import Game
from dipxl.model.layout import Layout
from dipxl.model.names import filing_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.settings import Settings
from dipxl.model.workings import Workings


class Player(NamedTuple):
    """A row of Players."""

    name: str
    spot: Spot
    aliases: tuple[str, ...] = ()
    sort_as: str = ""
    opening_rating: float | None = None
    opening_peak: float | None = None
    opening_ladder: int | None = None
    started: date | None = None
    #: None if the cell is blank.
    active: bool | None = None
    #: True if the players' site shows only his initials.
    private: bool = False


class Applicant(NamedTuple):
    """A row of Applicants. `preferences` holds the powers he named, best first."""

    player: str
    spot: Spot
    preferences: tuple[int, ...] = ()
    seated: bool = False
    keep_apart: frozenset[str] = frozenset()


class Line(NamedTuple):
    """A player's line on a list. A provisional player has no rank."""

    rank: int | None
    player: str
    rating: float
    peak: float
    games: int
    ladder: int | None


class Entry(NamedTuple):
    """A game or a reversal as an issue records it: enough to tell whether it was edited since."""

    name: str
    #: The sharers' initials, as in `E/F/T`, or `reversal`.
    result: str
    rated: tuple[str, ...]
    powers: tuple[str, ...] = POWERS


class Issue(NamedTuple):
    """A list at one moment: players in listed order, games in the order rated."""

    name: str
    number: int
    lines: tuple[Line, ...]
    entries: tuple[Entry, ...]
    system: str = "ODD"
    #: The further lists that were frozen with the main one, by the `name_key` of their names.
    lists: Mapping[str, "Issue"] = {}


class FurtherList(NamedTuple):
    """A row of Lists."""

    name: str
    spot: Spot
    settings: Settings
    #: The first rows of the games that its filters turn away.
    excluded: frozenset[int] = frozenset()


class Ledger(NamedTuple):
    """Everything that the input sheets say, read and checked.

    Each player is named everywhere by the one spelling that is shown, so names compare with `==`.
    """

    #: How the games stand on Games.
    layout: Layout
    #: Every record but the what-ifs, in row order.
    games: tuple[Game, ...] = ()
    players: Mapping[str, Player] = {}
    settings: Settings = Settings()
    #: A stand-in has the row of the real game; one that takes the game out has the status `void`.
    what_ifs: tuple[Game, ...] = ()
    applicants: tuple[Applicant, ...] = ()
    #: Oldest first.
    issues: tuple[Issue, ...] = ()
    #: Rows in use on Published, title included.
    published_rows: int = 0
    #: The value cell of each setting that the sheet has.
    setting_spots: Mapping[str, Spot] = {}
    problems: tuple[Problem, ...] = ()
    tournaments: Tournaments = Tournaments()
    #: How each input sheet was read, by its usual name.
    workings: Mapping[str, Workings] = {}
    lists: tuple[FurtherList, ...] = ()
    #: The name of the further list that this Ledger has been narrowed to. Blank for the main list.
    further: str = ""
    #: The first rows of the games that this list's filters turn away.
    excluded: frozenset[int] = frozenset()
    #: The players who have gone too long without a game. Standings works them out.
    lapsed: frozenset[str] = frozenset()

    def filing(self, name: str) -> tuple[str, str, str]:
        """The key that sorts a player by surname, or by his Sort as."""
        player = self.players.get(name)
        return filing_key(name, player.sort_as if player else "")

    def is_active(self, name: str) -> bool:
        said = self.players[name].active if name in self.players else None
        return name not in self.lapsed if said is None else said

    def is_shown(self, name: str) -> bool:
        """False for an inactive player whom the settings hide."""
        is_listed = self.settings.list_inactive_players
        if is_listed is None:
            is_listed = not self.settings.inactive_after
        return is_listed or self.is_active(name)
