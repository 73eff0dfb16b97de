"""What Compare and the study ask of any rating system, and what more a list asks of the one that drives it."""

import math
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol, Self

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.model.rounding import shown_change

#: Figures that are not whole are written to this many places.
PLACES = 6
_LARGE = 2.0**19


def exp(power: float) -> float:
    """Returns e to this power, rounded to about ten places.

    Platforms differ in the last digit, which would make an unchanged workbook look changed.
    Adding a large number and taking it off again rounds as `round` does, several times as fast.
    """
    return math.exp(power) + _LARGE - _LARGE


class System(Protocol):
    """A system rates games one at a time. Subclass it, and add the class to `registry.SYSTEMS`."""

    #: The header of its column on Compare.
    name: ClassVar[str]
    decimals: ClassVar[int] = 0
    #: True if the figure is a place, so that lower is better.
    is_place: ClassVar[bool] = False
    #: The figure of someone with no games; None if he is not on the list at all.
    newcomer: float | None = 0

    def __init__(self, ledger: Ledger) -> None: ...

    def add(self, game: Game) -> object:
        """Rate one more game."""

    def figure(self, player: str) -> float | None:
        """Returns a player's figure after the games so far."""

    def listed(self, games: Iterable[Game]) -> Iterable[str]:
        """Returns who is on the list after these games. On Compare, anyone else gets a blank."""
        return {player for game in games for player in game.rated if player}

    @classmethod
    def after(cls, games: Iterable[Game], ledger: Ledger) -> Self:
        system = cls(ledger)
        for game in games:
            system.add(game)
        return system


class Scored(NamedTuple):
    """A game or reversal as a list saw it. Each sequence has an item for each power that someone played."""

    game: Game
    powers: Sequence[int]
    players: Sequence[str]
    #: The positions, in these sequences, of those who won or drew. A reversal has none.
    sharers: Sequence[int]
    before: Sequence[float]
    changes: Sequence[float]
    #: The share of the game that each was expected to take, where the system works by that.
    expected: Sequence[float] = ()

    def shown_changes(self, decimals: int) -> Sequence[float]:
        """Returns each change as the difference between the ratings that are shown before and after it."""
        if not decimals:
            return self.changes
        return [shown_change(was, was + by, decimals) for was, by in zip(self.before, self.changes, strict=True)]


def played(game: Game) -> tuple[Sequence[int], Sequence[str], Sequence[int]]:
    """Returns the powers that someone played, who is rated for each, and the sharers' positions among them."""
    if "" not in game.rated:
        return range(len(game.rated)), game.rated, game.sharers
    powers = [power for power, player in enumerate(game.rated) if player]
    return powers, [game.rated[power] for power in powers], [powers.index(power) for power in game.sharers]


class RatingSystem(System):
    """A system that can drive a list: it scores every seat, keeps peaks, and explains itself."""

    #: Whose system it is, for a bulletin's last line.
    credit: ClassVar[str]
    #: Where a newcomer starts.
    entry: float
    #: The rating of everyone who has a rated game or an opening rating.
    ratings: dict[str, float]
    peaks: dict[str, float]

    def add(self, game: Game) -> Scored:
        raise NotImplementedError

    def rule(self) -> str:
        """Returns the rule in a sentence, for the top of History."""
        raise NotImplementedError

    def workings(self, scored: Scored) -> list[str]:
        """Returns each player's change in plain words, which name the players as `scored.players` does."""
        raise NotImplementedError

    def figure(self, player: str) -> float:
        return self.ratings.get(player, self.entry)

    def peak(self, player: str) -> float:
        """Returns a player's peak: the highest of the entry, his opening figures and every rating since."""
        return self.peaks.get(player, self.entry)

    def margin(self, player: str) -> float | None:
        """Returns how far either way a rating may be out, where the system can say."""
        return None
