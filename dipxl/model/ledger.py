"""Everything that the input sheets say, read and checked."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from dipxl.model.events import Tournaments
from dipxl.model.games import Game
from dipxl.model.layout import Layout
from dipxl.model.names import filing_key, name_key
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
    #: True if the row is marked Private. `Person.is_private` says whom that covers.
    private: bool = False
    #: True if Private says no, where a blank says nothing.
    is_said_public: bool = False


class Person(NamedTuple):
    """What stays with a person whatever he is called: all his names, and whether they may be published."""

    #: The name that is shown today, by which every other record refers to him.
    name: str
    #: Every spelling that is read as his, in lower case.
    spellings: tuple[str, ...] = ()
    #: The names that earlier issues had for him.
    former_names: tuple[str, ...] = ()
    #: For someone who was forgotten, all that is left of his names: see `mentions.checksum_of`.
    checksums: tuple[str, ...] = ()
    #: The ids that tell him from a namesake, if he has one.
    ids: tuple[str, ...] = ()
    is_private: bool = False
    #: Of the names that only an Update knew him by, the lineage keeps checksums, and the fingerprints of their links.
    former_checksums: tuple[str, ...] = ()
    former_links: tuple[str, ...] = ()
    #: True if his name was first another player's, who keeps its link.
    is_second_bearer: bool = False
    #: All his ids, if Players has joined several.
    joined_ids: tuple[str, ...] = ()

    @property
    def all_names(self) -> tuple[str, ...]:
        return self.name, *self.spellings, *self.former_names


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


class Ruling(NamedTuple):
    """A correction as an issue records it."""

    #: A game's name, or words for a setting.
    subject: str
    was: str
    now: str
    #: How many players' ratings it moved.
    moved: int = 0
    reason: str = ""
    #: False if `moved` counts what it and some others did together.
    is_alone: bool = True


class Issue(NamedTuple):
    """A list at one moment: players in listed order, games in the order rated."""

    name: str
    number: int
    lines: tuple[Line, ...]
    entries: tuple[Entry, ...]
    system: str = "ODD"
    #: The further lists that were frozen with the main one, by the `name_key` of their names.
    lists: Mapping[str, "Issue"] = {}
    #: The name and value of Stake, and of each other setting that decides the figures and is not at its default.
    rules: tuple[tuple[str, str], ...] = ()
    #: What was corrected since the issue before.
    rulings: tuple[Ruling, ...] = ()
    #: The keeper's note that went out with it.
    editorial: str = ""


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
    #: Everyone who is private, has a namesake or has had another name. `person` gives anyone's record.
    people: Mapping[str, Person] = {}
    #: What Games has under Correction, by each game's first row. Empty if that column is the keeper's own.
    reasons: Mapping[int, str] = {}
    #: Those of Keeper, Contact, Editorial and Correction that do not go out, or would not if they were typed.
    own_texts: frozenset[str] = frozenset()

    def person(self, name: str) -> Person:
        return self.people.get(name) or Person(name)

    @property
    def alias_keys(self) -> dict[str, str]:
        """The `name_key` of each player on Players, by that of each of his aliases."""
        return {name_key(alias): name_key(each.name) for each in self.players.values() for alias in each.aliases}

    @property
    def forgotten(self) -> dict[str, str]:
        """The name that each forgotten player has now, by each checksum of his old ones."""
        return {checksum: each.name for each in self.people.values() for checksum in each.checksums}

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
