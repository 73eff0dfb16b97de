"""JDPR, the list of the email judges, with the constants of a published adaptation.

Everyone starts at 1000, and a rating R stands for a strength of e^(R/500). With N powers played, a player gains

    E × V × N × (share − his strength / the table's strength)

Share is 1/n for each of n sharers, and 0 for a loser. E = 1 + 40 / (10 + his earlier games), so a newcomer
moves fastest. V = 7.5 × (1 + the fraction of the players who have seven or more earlier games).

Ours: a power is rated to the same player as in ODD. The judges' own list split a replaced seat between its
players, and weighted powers and press.
"""

from collections.abc import Sequence

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.rating.systems.by_share import ByShare, shares
from dipxl.rating.systems.system import exp

#: A player with this many earlier games raises the value of a game.
SEASONED = 7


class Jdpr(ByShare):
    name = "JDPR"
    credit = "an adaptation of the email judges' JDPR"
    worth = "to him, by his experience and the table's"
    decimals = 1
    entry = 1000.0

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.games: dict[str, int] = {}

    def chances(self, game: Game, powers: Sequence[int], players: Sequence[str]) -> list[float]:
        return shares([exp(self.exact.get(player, self.entry) / 500) for player in players])

    def moves(
        self,
        game: Game,
        powers: Sequence[int],
        players: Sequence[str],
        taken: Sequence[float],
        expected: Sequence[float],
    ) -> list[float]:
        earlier = [self.games.get(player, 0) for player in players]
        value = 7.5 * (len(players) + sum([games >= SEASONED for games in earlier]))
        for player, games in zip(players, earlier, strict=True):
            self.games[player] = games + 1
        seats = zip(earlier, taken, expected, strict=True)
        return [(1 + 40 / (10 + games)) * value * (share - chance) for games, share, chance in seats]

    def rule(self) -> str:
        return "A rating moves by the share of the game taken less the share expected, and a newcomer's moves most."
