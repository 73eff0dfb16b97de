"""The settings, declared once for the reader, the template and the manual."""

import re
from datetime import date
from fractions import Fraction
from keyword import iskeyword
from typing import Literal, NamedTuple

from dipxl.model.columns import YES_NO
from dipxl.model.report_sheets import EXTRA_SHEETS
from dipxl.model.scorings import SCORING_NAMES
from dipxl.model.words import day

#: The row of Lists that applies to the main list.
MAIN_LIST = "Main"
MOST_LISTS = 50
#: The settings that a further list cannot have a value of its own for.
OF_THE_WORKBOOK = ("Latest issue", "Extra sheets", "Games with errors")
#: These came after workbooks could have rows or columns of their own under the same names. Such a row or column stays
#: the keeper's: it raises no error, and the lineage keeps only its checksum. See `reading/sheets/bulletin_texts.py`.
FOR_BULLETINS = ("Bulletin sections", "Keeper", "Contact", "Editorial")
#: What Bulletin sections may list. `usual` stands for what a blank gives.
BULLETIN_SECTIONS = (
    *("usual", "editorial", "event", "boards", "roll", "club", "circuits", "further lists", "Leap Frog", "ANTARES"),
    *("movement", "results", "games", "corrections", "reasons", "not rated", "rules", "contact"),
)
_OTHER_WORDS = {"ladder": "Leap Frog", "gamesnotrated": "not rated", "keeper": "contact", "lists": "further lists"}
#: The settings that decide the figures, which each issue records.
_RULES = (
    *("Entry rating", "Stake", "Handicap", "Rounding", "Ladder", "Order", "Eligibility", "Variants", "From", "To"),
    "Minimum games",
)
LEAGUE_SCORINGS = SCORING_NAMES


class RankLevel(NamedTuple):
    """A line of the ANTARES rank table."""

    name: str
    points: float
    years: float


RANK_TABLE = (
    RankLevel("Novice", 0, 0),
    RankLevel("Amateur", 5, 1),
    RankLevel("Tactician", 10, 2),
    RankLevel("Strategist", 15, 3),
    RankLevel("Diplomat", 20, 4),
    RankLevel("Expert Diplomat", 35, 5),
    RankLevel("Master Diplomat", 70, 6),
    RankLevel("GrandMaster", 105, 7),
)


class Settings(NamedTuple):
    """The value of each setting, with its default. A choice is spelled as in `OPTIONS`."""

    list_name: str = "Diplomacy Rating List"
    entry_rating: float = 600
    stake: int = 50
    handicap: Fraction = Fraction(1, 10)
    rounding: str = "whole"
    ladder: str = "leap frog"
    order: str = "date"
    eligibility: str = "open"
    as_of: date | None = None
    latest_issue: str = ""
    #: None is yes, unless `inactive_after` is set.
    list_inactive_players: bool | None = None
    extra_sheets: tuple[str, ...] = ()
    league_scoring: str = ""
    league_best_games: int | None = None
    make_up: str = "by rating"
    gather_point: float | None = None
    lowest_rating: float | None = None
    highest_rating: float | None = None
    random_seed: int = 0
    games_with_errors: str = "stop"
    variants: str = "left out"
    system: str = "ODD"
    from_: date | None = None
    to: date | None = None
    minimum_games: int | None = None
    inactive_after: int | None = None
    bulletin_sections: str = ""
    keeper: str = ""
    contact: str = ""
    editorial: str = ""
    rank_table: tuple[RankLevel, ...] = RANK_TABLE

    @property
    def sections(self) -> tuple[str, ...]:
        """What Bulletin sections lists, in its order."""
        return tuple(dict.fromkeys(filter(None, sections_in(self.bulletin_sections).values())))


def sections_in(typed: str) -> dict[str, str]:
    """The section that each part of a Bulletin sections cell names. Blank for a part that names none."""
    known = {name.lower().replace(" ", ""): name for name in BULLETIN_SECTIONS} | _OTHER_WORDS
    parts = filter(None, map(str.strip, re.split(r"[,;]| and ", typed)))
    return {part: known.get(re.sub(r"^the |\W", "", part.lower()), "") for part in parts}


class Option(NamedTuple):
    """The declaration of a setting, which is a row of Settings.

    In `holds`, `whole` is any whole number; `positive` is one from 1 up, and `count` one from 0 up.
    """

    name: str
    holds: Literal[
        "text", "number", "whole", "positive", "count", "months", "percent", "date", "yes/no", "choice", "several"
    ]
    help: str
    choices: tuple[str, ...] = ()

    @property
    def attribute(self) -> str:
        """The name of its field in `Settings`."""
        name = self.name.lower().replace(" ", "_").replace("-", "_")
        return f"{name}_" if iskeyword(name) else name


OPTIONS = (
    Option("List name", "text", "The title on every report."),
    Option("Entry rating", "number", "Where a newcomer starts."),
    Option("Stake", "positive", "What a loser pays a winner of the same rating."),
    Option("Handicap", "percent", "How much of the gap between two ratings is added to the stake."),
    Option("Rounding", "choice", "whole keeps scores whole; exact rounds nothing.", ("whole", "exact")),
    Option(
        "Ladder",
        "choice",
        "A winner jumps ahead of the highest player he beat, or swaps places with him.",
        ("leap frog", "interchange"),
    ),
    Option(
        "Order",
        "choice",
        "The order in which games are rated: by Finished date, by Boardman number, or top to bottom.",
        ("date", "boardman", "rows"),
    ),
    Option(
        "Eligibility",
        "choice",
        "postal leaves out games with no Boardman number, face-to-face games, and those whose GM played.",
        ("open", "postal"),
    ),
    Option("As of", "date", "The day that ANTARES years and Inactive after count to. Blank: the latest Finished date."),
    Option("Latest issue", "text", "Type a new name here, then Update, to publish the list as an issue."),
    Option("List inactive players", "yes/no", "no hides them. Blank: yes, unless Inactive after is set.", YES_NO),
    Option("Extra sheets", "several", f"Any of {', '.join(EXTRA_SHEETS)}.", EXTRA_SHEETS),
    Option("League scoring", "choice", "Choose one to get the League sheet.", LEAGUE_SCORINGS),
    Option("League best games", "positive", "How many of a player's games count in an Event. Blank: all."),
    Option(
        "Make-up",
        "choice",
        "How Applicants are made up into Boards.",
        ("by rating", "gather", "highest", "random"),
    ),
    Option("Gather point", "number", "The rating that gather aims at. Blank: the mean of those Seated."),
    Option("Lowest rating", "number", "Applicants rated below this wait, unless Seated."),
    Option("Highest rating", "number", "Applicants rated above this wait, unless Seated."),
    Option("Random seed", "whole", "Another number gives another random draw."),
    Option(
        "Games with errors",
        "choice",
        "stop rates nothing until they are mended; set aside rates the other games.",
        ("stop", "set aside"),
    ),
    Option("Variants", "choice", "Whether games on other powers than the usual seven count.", ("left out", "rated")),
    Option("System", "choice", "The rating system that drives the list.", ("ODD", "Skill", "Ghost", "JDPR")),
    Option("From", "date", "Only games that ended on or after this day are rated."),
    Option("To", "date", "Only games that ended on or before this day are rated."),
    Option("Minimum games", "count", "A player with fewer has no Rank, and is listed below the rest as provisional."),
    Option("Inactive after", "months", "Months without a game. Active, on Players, overrides it."),
    Option("Bulletin sections", "text", f"In the order wanted, any of {', '.join(BULLETIN_SECTIONS)}."),
    Option("Keeper", "text", "Who keeps the list. It goes out in every bulletin, with Contact."),
    Option("Contact", "text", "Where to report an error. It goes out in every bulletin."),
    Option("Editorial", "text", "A note for the issue. It goes out in every bulletin until you change or clear it."),
)


def worded(value: object) -> str:
    """A setting's value as it would be typed."""
    if isinstance(value, RankLevel):
        return f"{value.name} {value.points:g}/{value.years:g}"
    if isinstance(value, tuple):
        return ", ".join(map(worded, value))
    if isinstance(value, Fraction):
        return f"{float(value * 100):g}%"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return day(value) if isinstance(value, date) else "" if value is None else str(value)


def rules_of(settings: Settings) -> dict[str, str]:
    """Each setting that decides the figures, with its value as it would be typed."""
    return {each.name: worded(getattr(settings, each.attribute)) for each in OPTIONS if each.name in _RULES}
