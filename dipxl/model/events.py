"""The Events and Entrants sheets: their columns, and what they say."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from dipxl.model.circuits import Circuit, FinalOrder
from dipxl.model.columns import ABOUT_AN_EVENT, ABOUT_KEEPING_APART, ABOUT_PREFERENCES, YES_NO, Field, new_field
from dipxl.model.problems import Spot
from dipxl.model.scorings import SCORING_NAMES

MOST_EVENTS = 2_000
MOST_ENTRANT_ROWS = 100_000
#: In one event.
MOST_ENTRANTS = 700
MOST_ROUNDS = 100

TIE_BREAKS = ("best game", "dropped round", "last round", "wins", "tops", "centres", "best centres", "head to head")
BEST_COUNTRIES = ("score", "centres")
TOP_BOARDS = ("yes", "no", "winner first", "all first")
REPLACED_SEATS = ("as rated", "first", "last", "nobody")
SEEDINGS = ("mixed", "standing", "rating")
POWER_DRAWS = ("preference", "lot")
SPARES = ("double", "sit out")
#: What `seat` types under Notes beside a top board.
TOP_BOARD_NOTE = "Top board"

EVENT_FIELDS = (
    Field(
        "Event", "The tournament or season, as it is called on Games.", ("Event name",), width=24, akin=ABOUT_AN_EVENT
    ),
    Field(
        "Scoring",
        "How a game is scored, or each round's, as draw size; C-Diplo. typed takes the scores from Games. "
        "Blank: the League scoring, or else draw size.",
        ("Scoring system",),
        choices=SCORING_NAMES,
        width=30,
        akin="scoring, system, scored",
    ),
    Field(
        "Rounds",
        "How many rounds there will be. Seating plans them all.",
        ("Number of rounds",),
        "number",
        width=9,
        akin="total rounds",
    ),
    Field(
        "Best rounds",
        "How many of a player's rounds count. Blank: all.",
        holds="number",
        width=12,
        akin="best, counted, counting, to count, that count, drop, discard",
    ),
    Field(
        "Round weights",
        "What each round's scores are multiplied by, as 1; 1; 1.5 or 2/3; 1.",
        ("Weights",),
        width=15,
        akin="weight, multipl, factor",
    ),
    Field(
        "Tie-break",
        f"Any of these, in order, with ; between them: {', '.join(TIE_BREAKS)}. Blank: ties stand.",
        ("Tie-breaks", "Tie-breaker", "Tie-breakers"),
        width=22,
        akin="tie, tiebreak, countback",
    ),
    Field(
        "Top board",
        "yes seats the top seven on board 1 of the last round. winner first also makes its winner the champion; "
        "all first gives it the first seven places.",
        choices=TOP_BOARDS,
        width=13,
        akin="top board, top table, final board, final table",
    ),
    Field(
        "Team size counted",
        "How many of a team's best players make its score. Blank: all.",
        ("Team size",),
        "number",
        width=18,
        akin="team size, team count, team best, per team",
    ),
    Field(
        "Replaced seat",
        "Who scores for a power that changed hands: its first player, its last, or nobody. Blank: whoever is rated.",
        ("Replaced seats", "Replacement", "Replacements", "Who scores", "Who scores for a replaced seat"),
        choices=REPLACED_SEATS,
        akin="replac, substitut, standby",
    ),
    Field(
        "Seeding",
        "mixed keeps players from meeting again; standing and rating put the top seven on board 1, and so on. "
        "One word for every round, or one for each, as mixed; mixed; standing. Blank: mixed.",
        ("Seating", "Seeded by"),
        width=24,
        akin="seed, seating, pairing",
    ),
    Field(
        "Powers",
        "lot ignores the Preferences on Entrants. Blank: preference.",
        ("Powers by",),
        choices=POWER_DRAWS,
        width=12,
        akin="power assign, power alloc, power draw, power select",
    ),
    new_field("Best games", "How many of a player's games count, whichever round they were in.", "number"),
    new_field("Must count", "The rounds that cannot be dropped, as 4 or 3; 4."),
    new_field("Sitting out", "The score of an entrant who is there for a round, and has no board.", "number"),
    new_field("Best country by", "What decides the best game with each power. Blank: score.", "text", *BEST_COUNTRIES),
    new_field(
        "Finished", "The day it ended. This closes a season that has no Rounds, and dates it for circuits.", "date"
    ),
    new_field("Players", "For circuits: how many were ranked. Blank: those who are placed.", "number"),
    new_field("Weight", "For circuits: what its points are multiplied by. Blank: 1.", "number"),
    new_field("World championship", "For a circuit by Pouch: yes if it was one.", "text", *YES_NO),
)

ENTRANT_FIELDS = (
    Field(
        "Event",
        "An event on the Events sheet. It may be blank if there is only one.",
        ("Event name",),
        width=24,
        akin=ABOUT_AN_EVENT,
    ),
    Field("Player", "The player's name.", ("Player name", "Entrant"), "player", width=24, akin="name, participant"),
    Field("Rounds", "The rounds that he plays, as 2; 3. Blank: all.", ("Round",), width=10, akin="rounds, availab"),
    Field("Team", "His team. Team-mates are kept off one board.", width=18, akin="squad"),
    Field(
        "Preferences",
        "Powers in order of choice, as FETRGAI or by name.",
        ("Preference", "Prefs"),
        width=18,
        akin=ABOUT_PREFERENCES,
    ),
    Field(
        "Keep apart",
        "Tags or other entrants' names, with ; between them. Those who share a tag never meet.",
        width=20,
        akin=ABOUT_KEEPING_APART,
    ),
    Field(
        "Spare",
        "What he will do to make up whole boards: play two, or sit a round out.",
        choices=SPARES,
        width=10,
        akin="spare, double, sit out, two boards",
    ),
    Field("Ranked", "no lets him score without taking a place.", choices=YES_NO, width=10, akin="ranked, eligible"),
    new_field("Handicap", "Points that are added to his total. They may be below 0.", "number"),
)


class Entrant(NamedTuple):
    """A row of Entrants. `preferences` holds the powers he named, best first."""

    player: str
    spot: Spot
    #: None for all of them.
    rounds: frozenset[int] | None = None
    team: str = ""
    preferences: tuple[int, ...] = ()
    #: The keys of his tags.
    keep_apart: frozenset[str] = frozenset()
    #: Any of `SPARES`.
    spare: tuple[str, ...] = ()
    is_ranked: bool = True
    handicap: float = 0
    #: The first rows on Games of the void boards that he sat at.
    void_boards: frozenset[int] = frozenset()

    def is_in(self, number: int) -> bool:
        """True if he is there for that round."""
        return self.rounds is None or number in self.rounds


class ScoreAlone(NamedTuple):
    """A row of Games that gives a player a score for a round, with no board."""

    player: str
    row: int
    #: As it is typed.
    round: str
    score: float


class Rules(NamedTuple):
    """A row of Events, with its entrants. A choice is spelled as in its column's choices."""

    name: str
    scoring: str
    #: None for an event that the sheet does not list.
    spot: Spot | None = None
    rounds: int | None = None
    best_rounds: int | None = None
    weights: tuple[float, ...] = ()
    tie_breaks: tuple[str, ...] = ()
    top_board: str = "no"
    team_size: int | None = None
    replaced_seat: str = "as rated"
    seedings: tuple[str, ...] = ()
    powers_by: str = "preference"
    entrants: tuple[Entrant, ...] = ()
    #: Each round's scoring, where they differ. `scoring` is then the last.
    scorings: tuple[str, ...] = ()
    best_games: int | None = None
    must_count: frozenset[int] = frozenset()
    sitting_out: float | None = None
    best_country_by: str = "score"
    finished: date | None = None
    #: These three are for circuits.
    ranked_players: int | None = None
    circuit_weight: float = 1
    is_world_championship: bool = False
    scores_alone: tuple[ScoreAlone, ...] = ()
    #: The first rows on Games of the boards whose Notes say that they were seated as a top board.
    noted_top_boards: frozenset[int] = frozenset()

    def scoring_in(self, number: int | None) -> str:
        """The name of a round's scoring."""
        return self.scorings[number - 1] if number and number <= len(self.scorings) else self.scoring

    def weight(self, number: int | None) -> float:
        """What the scores of a round are multiplied by."""
        return self.weights[number - 1] if number and number <= len(self.weights) else 1

    def seeding(self, number: int) -> str:
        """How a round is seeded. One word stands for every round, but a first round has no standing to go by."""
        if len(self.seedings) == 1:
            return "mixed" if number == 1 and self.seedings[0] == "standing" else self.seedings[0]
        return self.seedings[number - 1] if number <= len(self.seedings) else "mixed"

    def has_top_board(self, number: int | None) -> bool:
        """True if this round is the last, and has a top board."""
        return self.top_board != "no" and number == self.rounds


class Tournaments(NamedTuple):
    """What the Events, Entrants, Places and Circuits sheets say."""

    #: By the key of each name, in row order.
    events: Mapping[str, Rules] = {}
    #: The final order of each event on Places, in the order of their first rows.
    orders: tuple[FinalOrder, ...] = ()
    circuits: tuple[Circuit, ...] = ()

    @property
    def placed(self) -> list[str]:
        """Everyone on Places, and everyone who may have a score with no board. A name may come more than once."""
        rules = self.events.values()
        return [
            *(each.player for order in self.orders for each in order.placings),
            *(each.player for one in rules for each in one.scores_alone),
            *(each.player for one in rules if one.sitting_out is not None for each in one.entrants),
        ]
