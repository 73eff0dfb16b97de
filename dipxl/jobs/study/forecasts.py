"""How well a system's figures from before each game pick its sharers.

A game's score is the percentage of its pairs of a sharer and a loser in which the sharer stood higher; a level
pair counts half. Whatever the size of the table or the draw, a system that knows nothing expects 50.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.rating.ranks import NOISE
from dipxl.rating.systems.by_share import ByShare
from dipxl.rating.systems.skill import Skill
from dipxl.rating.systems.system import System

CHANCE = 50
_UNLISTED = -1e15
_LEAST_CHANCE = 1e-9


def strength(system: System, player: str) -> float:
    """Returns a player's figure, turned so that higher is better. Those not on a list are level, below the rest."""
    figure = system.figure(player)
    if figure is None:
        figure = system.newcomer
    return _UNLISTED if figure is None else -figure if system.is_place else figure


class Forecast(NamedTuple):
    #: Each scored game's score, by its position.
    scores: "pd.Series[float]"
    #: For a system that gives chances: the mean natural log of a sharer's chance over an even one.
    log_gain: float | None
    #: For such a system, a row for each seat: the share Forecast, and the share Taken.
    seats: pd.DataFrame


class Replay:
    """A replay holds the games, made ready for any number of systems to forecast."""

    def __init__(self, games: Sequence[Game], ledger: Ledger) -> None:
        self._games = games
        # Who is rated for a power depends on the result, so the forecast is for those who began the game.
        self._starters = [[seat[0].player if seat else "" for seat in game.seats] for game in games]
        known = {
            name for name, each in ledger.players.items() if each.opening_rating is not None or each.opening_ladder
        }
        has_form = []
        width = max((game.map.size for game in games), default=0)
        self._shared, self._seated = np.zeros((2, len(games), width), bool)
        for at, (game, starters) in enumerate(zip(games, self._starters, strict=True)):
            has_form.append(not known.isdisjoint(starters))
            known.update(game.players)
            self._shared[at, game.sharers] = True
            self._seated[at, : len(starters)] = list(map(bool, starters))
        lost = self._seated & ~self._shared
        #: A game tells nothing if nobody lost, or if all its players were new.
        self._scored = np.flatnonzero(np.array(has_form, bool) & lost.any(axis=1))
        self._pairs = (self._shared[:, :, None] & lost[:, None, :])[self._scored]

    def forecast(self, system: System) -> Forecast:
        """Rate the games in order with a new system, forecasting each just before it is rated."""
        standing, chances = np.zeros((2, *self._shared.shape))
        for at, (game, starters) in enumerate(zip(self._games, self._starters, strict=True)):
            standing[at, : len(starters)] = [strength(system, player) for player in starters]
            if isinstance(system, ByShare):
                powers = [power for power, player in enumerate(starters) if player]
                chances[at, powers] = system.chances(game, powers, [starters[power] for power in powers])
            system.add(game)
        # Skill's forecast goes by the power as well as the player.
        before = (chances if isinstance(system, Skill) else standing)[self._scored]
        leads = before[:, :, None] - before[:, None, :]
        halves = (1 + (leads > NOISE) - (leads < -NOISE)) * self._pairs
        scores = pd.Series(50 * halves.sum(axis=(1, 2)) / self._pairs.sum(axis=(1, 2)), self._scored, float)
        if not isinstance(system, ByShare) or not len(scores):
            return Forecast(scores, None, pd.DataFrame())
        seated, shared, chances = self._seated[self._scored], self._shared[self._scored], chances[self._scored]
        taken = shared / shared.sum(axis=1, keepdims=True)
        over_even = np.where(shared, chances * seated.sum(axis=1, keepdims=True), 1)
        gain = float((taken * np.log(np.maximum(over_even, _LEAST_CHANCE))).sum(axis=1).mean())
        return Forecast(scores, gain, pd.DataFrame({"Forecast": chances[seated], "Taken": taken[seated]}))
