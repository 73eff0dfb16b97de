"""The Calhamer counts, after Allan Calhamer, who invented the game. Ratings play no part in them.

Point Count  Each of n sharers gets 1/n.
Zero-sum     Each loser pays 1/6, and the sharers split the pot.
Averaged     (points + 1) / (games + 7). Ours: everyone starts with seven average games, so that one lucky
             game does not top the list.
"""

from collections import Counter
from math import lcm

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.model.maps import MOST_POWERS
from dipxl.rating.systems.system import System

#: A point is counted in parts that six, and every size of draw, divide. So equal records tie exactly.
PARTS = 6 * lcm(*range(1, MOST_POWERS + 1))


class Calhamer(System):
    name = "Calhamer"
    decimals = 2

    def __init__(self, ledger: Ledger) -> None:
        self.parts: Counter[str] = Counter()

    def add(self, game: Game) -> None:
        for power in game.sharers:
            self.parts[game.rated[power]] += PARTS // len(game.sharers)

    def figure(self, player: str) -> float:
        return self.parts[player] / PARTS


class ZeroSumCalhamer(Calhamer):
    name = "Zero-sum Calhamer"

    def add(self, game: Game) -> None:
        losers = [player for power, player in enumerate(game.rated) if player and power not in game.sharers]
        stake = PARTS // 6
        for player in losers:
            self.parts[player] -= stake
        for power in game.sharers:
            self.parts[game.rated[power]] += stake * len(losers) // len(game.sharers)


class AveragedCalhamer(Calhamer):
    name = "Averaged Calhamer"
    decimals = 3
    newcomer = 1 / 7

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.games: Counter[str] = Counter()

    def add(self, game: Game) -> None:
        super().add(game)
        self.games.update(filter(None, game.rated))

    def figure(self, player: str) -> float:
        return (self.parts[player] + PARTS) / ((self.games[player] + 7) * PARTS)
