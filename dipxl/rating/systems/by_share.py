"""What Ghost, JDPR and Skill have in common: a rating moves by the share taken, less the share expected."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import ClassVar, Self

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.model.rounding import shown_change
from dipxl.model.words import listing
from dipxl.rating.systems.system import PLACES, RatingSystem, Scored, played

#: A working names at most this many opponents or partners, and gives the number of the rest.
_MOST_NAMED = 6
#: A share that is nearer than this to the one expected moves too little to show what a whole game is worth.
_LEAST_SURPRISE = 0.0005


def shares(strengths: Sequence[float]) -> list[float]:
    total = fsum(strengths)
    return [strength / total for strength in strengths]


class ByShare(RatingSystem):
    """A system that rates by shares. It works from the figures in `exact`, and shows them rounded to `PLACES`."""

    #: What a whole game's worth to a player depends on, to follow that figure in a working.
    worth: ClassVar[str]

    def __init__(self, ledger: Ledger) -> None:
        self.newcomer = self.entry
        self.exact: dict[str, float] = {}
        self.ratings, self.peaks = {}, {}

    def chances(self, game: Game, powers: Sequence[int], players: Sequence[str]) -> list[float]:
        """Returns the expected shares of these players at these powers. They add up to 1."""
        raise NotImplementedError

    def moves(
        self,
        game: Game,
        powers: Sequence[int],
        players: Sequence[str],
        taken: Sequence[float],
        expected: Sequence[float],
    ) -> list[float]:
        """Returns each player's change, given the shares taken and expected."""
        raise NotImplementedError

    def _rate(self, game: Game, powers: Sequence[int], players: Sequence[str], sharers: Sequence[int]) -> list[float]:
        """Moves the figures in `exact`, and returns the expected shares."""
        taken = [0.0] * len(players)
        for sharer in sharers:
            taken[sharer] = 1 / len(sharers)
        expected, exact, entry = self.chances(game, powers, players), self.exact, self.entry
        for player, move in zip(players, self.moves(game, powers, players, taken, expected), strict=True):
            exact[player] = exact.get(player, entry) + move
        return expected

    def add(self, game: Game) -> Scored:
        powers, players, sharers = played(game)
        ratings, peaks, entry = self.ratings, self.peaks, self.entry
        before, changes = [ratings.get(player, entry) for player in players], []
        expected = self._rate(game, powers, players, sharers)
        for player, was in zip(players, before, strict=True):
            ratings[player] = after = round(self.exact[player], PLACES)
            changes.append(after - was)
            if after > was and after > peaks.get(player, entry):
                peaks[player] = after
        return Scored(game, powers, players, sharers, before, changes, expected)

    @classmethod
    def after(cls, games: Iterable[Game], ledger: Ledger) -> Self:
        """Returns the system with only its final ratings and no peaks, which is quicker than adding each game."""
        system = cls(ledger)
        for game in games:
            system._rate(game, *played(game))
        system.ratings = {player: round(rating, PLACES) for player, rating in system.exact.items()}
        return system

    def workings(self, scored: Scored) -> list[str]:
        players, sharers = scored.players, scored.sharers
        losers = listing((player for at, player in enumerate(players) if at not in sharers), most=_MOST_NAMED)
        winners = listing((players[at] for at in sharers), most=_MOST_NAMED + 1)
        words = []
        for at, (expected, was, change) in enumerate(zip(scored.expected, scored.before, scored.changes, strict=True)):
            share = 1 / len(sharers) if at in sharers else 0
            if not share:
                story, took = f"Lost to {winners}", "none"
            elif len(sharers) == 1:
                story, took = f"Beat {losers}", "all of it"
            else:
                partners = listing((players[other] for other in sharers if other != at), most=_MOST_NAMED)
                story, took = f"Drew with {partners}", f"{share:.2%}"
            shown = shown_change(was, was + change, self.decimals)
            moved = f"{'gains' if change >= 0 else 'loses'} {abs(shown):.{self.decimals}f}"
            said = f"{story}. Was expected to take {expected:.2%} of the game and took {took}"
            if abs(share - expected) > _LEAST_SURPRISE:
                said += f". A whole game is worth {change / (share - expected):.{self.decimals}f} {self.worth}"
            words.append(f"{said}, so {moved}.")
        return words
