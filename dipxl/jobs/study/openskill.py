"""OpenSkill: the package's Plackett-Luce model at its defaults, with the sharers tied first and the losers second.

Ours: a player's figure is mu, the model's best guess at his skill. The cautious figure that leaderboards use
would put every newcomer near the bottom, which is no part of the model's forecast.
"""

from collections import defaultdict
from importlib.util import find_spec

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.rating.systems.system import System


class OpenSkill(System):
    name = "OpenSkill"
    decimals = 2

    def __init__(self, ledger: Ledger) -> None:
        from openskill.models import PlackettLuce, PlackettLuceRating

        self._model = PlackettLuce()
        self._ratings: dict[str, PlackettLuceRating] = defaultdict(self._model.rating)
        self.newcomer = self._model.mu

    def add(self, game: Game) -> None:
        places = {player: 1.0 if power in game.sharers else 2.0 for power, player in enumerate(game.rated) if player}
        teams = self._model.rate([[self._ratings[player]] for player in places], ranks=list(places.values()))
        for player, (rating,) in zip(places, teams, strict=True):
            self._ratings[player] = rating

    def figure(self, player: str) -> float | None:
        return self._ratings[player].mu if player in self._ratings else self.newcomer


def if_installed() -> list[type[System]]:
    return [OpenSkill] if find_spec("openskill") else []
