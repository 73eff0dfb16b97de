"""The ladders (John McCallum). They list only players who have won, and draws change nothing.

Leap Frog: a winner jumps to just ahead of the highest player he beat, if that player stands above him.
Interchange: the two swap places instead.
Ours: a first-time winner joins at the bottom before he jumps.
"""

from bisect import bisect_left
from collections import Counter

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.rating.systems.system import System


class LeapFrog(System):
    name = "Leap Frog"
    is_place = True
    newcomer = None

    def __init__(self, ledger: Ledger) -> None:
        self.wins: Counter[str] = Counter()
        self.last_win: dict[str, str] = {}
        #: Whom each player last jumped.
        self.passed: dict[str, str] = {}
        opening = {name: each.opening_ladder for name, each in ledger.players.items() if each.opening_ladder}
        self._space_out(sorted(opening, key=opening.__getitem__))

    def _space_out(self, players: list[str]) -> None:
        # Each player holds a rung, a number that only says who is above whom. A jump takes a new rung
        # between two others, so the thousands of players in between need no renumbering.
        self._rung = {player: float(place) for place, player in enumerate(players)}
        self._rungs = list(self._rung.values())

    def add(self, game: Game) -> None:
        if len(game.sharers) != 1:
            return
        rung, winner = self._rung, game.rated[game.sharers[0]]
        self.wins[winner] += 1
        self.last_win[winner] = game.name
        if winner not in rung:
            rung[winner] = self._rungs[-1] + 1 if self._rungs else 0.0
            self._rungs.append(rung[winner])
        highest = min(filter(rung.__contains__, game.rated), key=rung.__getitem__)
        if highest != winner:
            self.passed[winner] = highest
            self._climb(winner, highest)

    def _climb(self, winner: str, beaten: str) -> None:
        rungs, below = self._rungs, self._rung[beaten]
        place = bisect_left(rungs, below)
        above = rungs[place - 1] if place else below - 2
        between = (above + below) / 2
        if above < between < below:
            del rungs[bisect_left(rungs, self._rung[winner])]
            rungs.insert(place, between)
            self._rung[winner] = between
        else:
            self._space_out(self.players())
            self._climb(winner, beaten)

    def players(self) -> list[str]:
        """Returns the players on the ladder, from the top down."""
        return sorted(self._rung, key=self._rung.__getitem__)

    def figure(self, player: str) -> int | None:
        return bisect_left(self._rungs, self._rung[player]) + 1 if player in self._rung else None


class Interchange(LeapFrog):
    name = "Interchange"

    def _climb(self, winner: str, beaten: str) -> None:
        self._rung[winner], self._rung[beaten] = self._rung[beaten], self._rung[winner]
