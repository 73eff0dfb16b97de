"""Tallies of how games ended: by size of draw, by power, and by player.

A player's victory tour is the powers that he has won with. It is complete at seven.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from dipxl.model.games import Game
from dipxl.rating.systems.calhamer import PARTS


class Statistics:
    def __init__(self, games: Iterable[Game]) -> None:
        #: How many games ended with each number of sharers.
        self.sizes: Counter[int] = Counter()
        #: The wins, draws and parts of a Calhamer point of each power.
        self.wins: Counter[int] = Counter()
        self.draws: Counter[int] = Counter()
        self._parts: Counter[int] = Counter()
        #: The names of the games won by someone other than the power's first player.
        self.won_by_replacements: list[str] = []
        self.tours: defaultdict[str, set[int]] = defaultdict(set)
        for game in games:
            self._add(game)

    def _add(self, game: Game) -> None:
        size = len(game.sharers)
        self.sizes[size] += 1
        for power in game.sharers:
            self._parts[power] += PARTS // size
            if size > 1:
                self.draws[power] += 1
                continue
            self.wins[power] += 1
            self.tours[game.rated[power]].add(power)
            if game.rated[power] != game.seats[power][0].player:
                self.won_by_replacements.append(game.name)

    def calhamer_points(self, power: int) -> float:
        return self._parts[power] / PARTS
