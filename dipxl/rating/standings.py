"""A Ledger, rated: what every report is made from. Each part is worked out once, when first asked for."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import TypeVar, cast

from dipxl.model.ledger import FurtherList, Ledger, Line, Player
from dipxl.model.names import name_key
from dipxl.model.problems import Refusal
from dipxl.model.settings import MAIN_LIST, Settings
from dipxl.model.words import listing
from dipxl.rating.ranks import ranked
from dipxl.rating.selection import Selection, lapsed, narrowed, select
from dipxl.rating.systems.ladders import Interchange, LeapFrog
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.registry import RATING_SYSTEMS
from dipxl.rating.systems.skill import Skill
from dipxl.rating.systems.system import RatingSystem, Scored, System

SomeSystem = TypeVar("SomeSystem", bound=System)

TOP_BOARD_SIZE = 7
TOP_BOARDS = 3


def _selection_settings(settings: Settings) -> tuple[str, ...]:
    """Returns the settings that `select` goes by."""
    return settings.order, settings.eligibility, settings.variants, settings.games_with_errors


class Standings:
    """The standings of one list: the main one, or a further one from `lists`."""

    def __init__(self, ledger: Ledger, whole: Selection | None = None) -> None:
        """`whole` is the ledger's games as `select` gives them, if that is at hand."""
        self.settings = ledger.settings
        self._whole = whole or select(ledger.games, ledger.settings)
        self.selection = narrowed(self._whole, ledger)
        self.ledger = ledger._replace(lapsed=lapsed(self.selection, ledger))
        #: The games that every system counts, in the order rated.
        self.games = self.selection.games
        #: What reading and choosing the games brought to light.
        self.problems = (*ledger.problems, *self.selection.problems)
        self._after: dict[type[System], System] = {}

    @cached_property
    def lists(self) -> dict[str, "Standings"]:
        """The further lists, by name."""
        chosen = {_selection_settings(self.settings): self._whole}
        lists = {}
        for each in self.ledger.lists:
            key = _selection_settings(each.settings)
            if key not in chosen:
                chosen[key] = select(self.ledger.games, each.settings)
            lists[each.name] = Standings(_ledger_of(self.ledger, each), chosen[key])
        return lists

    def named(self, name: str | None) -> "Standings":
        """Returns the list with this name. A blank, or Main, means this one."""
        if not name or name_key(name) == name_key(MAIN_LIST):
            return self
        for found, standings in self.lists.items():
            if name_key(found) == name_key(name):
                return standings
        raise Refusal(f"There is no list called {name}. Choose {listing([MAIN_LIST, *self.lists], 'or')}.")

    @cached_property
    def _rated(self) -> tuple[RatingSystem, list[Scored]]:
        return self.rated_by(RATING_SYSTEMS[self.settings.system])

    def rated_by(self, kind: type[RatingSystem]) -> tuple[RatingSystem, list[Scored]]:
        """Rates the games by a system, and returns it with each game's scores.

        ODD takes a reversed game back where the reversal stands. To the others it never happened.
        """
        system = kind(self.ledger)
        if not isinstance(system, Odd):
            return system, list(map(system.add, self.games))
        by_row: dict[int, Scored] = {}
        for game in self.selection.steps:
            original = self.selection.reversed_by.get(game.row)
            by_row[game.row] = system.reverse(game, by_row[original.row]) if original else system.add(game)
        return system, list(by_row.values())

    @property
    def system(self) -> RatingSystem:
        """The list's system, after all the games."""
        return self._rated[0]

    @property
    def history(self) -> list[Scored]:
        """Every game and reversal that the system saw, in the order rated."""
        return self._rated[1]

    def after(self, kind: type[SomeSystem]) -> SomeSystem:
        """Returns any system after all the games."""
        if kind not in self._after:
            self._after[kind] = kind.after(self.games, self.ledger)
        return cast("SomeSystem", self._after[kind])

    @cached_property
    def skill(self) -> Skill:
        """Skill after all the games, whatever the list's system."""
        return self.system if isinstance(self.system, Skill) else self.after(Skill)

    @property
    def ratings(self) -> Mapping[str, float]:
        """The rating of everyone who has a rated game or an opening rating."""
        return self.system.ratings

    def rating(self, player: str) -> float:
        """Returns a player's rating. Someone who is not on the list has a newcomer's."""
        return self.system.figure(player)

    def _opening_rating(self, player: str) -> float | None:
        listed = self.ledger.players.get(player)
        return listed.opening_rating if listed and isinstance(self.system, Odd) else None

    def first_rating(self, player: str) -> float:
        """Returns where a player starts: his opening rating, or else the entry."""
        opening = self._opening_rating(player)
        return self.system.entry if opening is None else opening

    def climbed(self, ladder: type[LeapFrog]) -> LeapFrog:
        """Returns a ladder after all the games. A reversal leaves the ladders alone."""
        return ladder.after((game for game in self.selection.steps if game.status != "reversal"), self.ledger)

    @cached_property
    def ladder(self) -> LeapFrog:
        """The ladder that the settings choose."""
        return self.climbed(Interchange if self.settings.ladder == "interchange" else LeapFrog)

    def places(self, ladder: LeapFrog) -> dict[str, int]:
        """Returns each shown player's place on a ladder, from the top down."""
        return {player: place for place, player in enumerate(filter(self.ledger.is_shown, ladder.players()), 1)}

    @cached_property
    def lines(self) -> list[Line]:
        """The list, from the top down, and then its provisional players. An opening rating is never provisional."""
        ratings, peak, places = self.ratings, self.system.peak, self.places(self.ladder)
        games = Counter(chain.from_iterable([game.rated for game in self.games]))
        least = self.settings.minimum_games or 0
        provisional = {
            player: rating
            for player, rating in ratings.items()
            if games[player] < least and self._opening_rating(player) is None
        }
        settled = {player: rating for player, rating in ratings.items() if player not in provisional}
        ranks = [*ranked(settled, self.ledger), *((None, player) for _, player in ranked(provisional, self.ledger))]
        return [
            Line(rank, player, ratings[player], peak(player), games[player], places.get(player))
            for rank, player in ranks
        ]

    @cached_property
    def top_board(self) -> list[Line]:
        return [line for line in self.lines[:TOP_BOARD_SIZE] if line.rank]

    @cached_property
    def rating_decimals(self) -> int:
        """How many decimal places a rating is shown to."""
        return decimals(RATING_SYSTEMS[self.settings.system], self.ledger)


def decimals(system: type[RatingSystem], ledger: Ledger) -> int:
    """Returns how many decimal places a system's ratings are shown to."""
    if system is not Odd:
        return system.decimals
    figures = [ledger.settings.entry_rating, *(each.opening_rating for each in ledger.players.values())]
    return 2 if ledger.settings.rounding == "exact" or any(each and each % 1 for each in figures) else 0


def _ledger_of(ledger: Ledger, further: FurtherList) -> Ledger:
    """Returns the ledger of a further list, with its own settings and issues.

    Opening figures stand for all that went before, so only a list of all the games starts from them.
    """
    players: Mapping[str, Player] = ledger.players
    if further.excluded or further.settings.from_:
        players = {
            name: player._replace(opening_rating=None, opening_peak=None, opening_ladder=None)
            for name, player in players.items()
        }
    key = name_key(further.name)
    issues = [issue.lists[key] for issue in ledger.issues if key in issue.lists]
    # An issue that was published before this list existed is not due again for it.
    published = {name_key(issue.name) for issue in ledger.issues} - {name_key(issue.name) for issue in issues}
    latest = "" if name_key(ledger.settings.latest_issue) in published else ledger.settings.latest_issue
    return ledger._replace(
        players=players,
        settings=further.settings._replace(latest_issue=latest),
        issues=tuple(issues),
        lists=(),
        further=further.name,
        excluded=further.excluded,
    )
