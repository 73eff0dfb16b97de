"""Ghost Rating (webDiplomacy), as for a winner-takes-all game with full press.

Everyone starts at 100. With S the sum of the players' ratings and R his own, a player gains

    S / 17.5 × (share − R / S)

where share is 1/n for each of n sharers, and 0 for a loser.
"""

from collections.abc import Sequence
from math import fsum

from dipxl.model.games import Game
from dipxl.rating.systems.by_share import ByShare, shares

DAMPING = 17.5


class Ghost(ByShare):
    name = "Ghost"
    credit = "webDiplomacy's Ghost Rating"
    worth = "at this table, which is its pot"
    decimals = 2
    entry = 100.0

    def chances(self, game: Game, powers: Sequence[int], players: Sequence[str]) -> list[float]:
        return shares([self.exact.get(player, self.entry) for player in players])

    def moves(
        self,
        game: Game,
        powers: Sequence[int],
        players: Sequence[str],
        taken: Sequence[float],
        expected: Sequence[float],
    ) -> list[float]:
        table = fsum([self.exact.get(player, self.entry) for player in players])
        return [table / DAMPING * (share - chance) for share, chance in zip(taken, expected, strict=True)]

    def rule(self) -> str:
        return f"Each player puts 1/{DAMPING} of his rating into a pot, which the sharers split."
