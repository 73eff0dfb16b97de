"""Invented games whose truth is known."""

import math
import random

from tests.support import POWERS, game


def simulated(seed, count, pool, spread):
    """Player n's strength is drawn with this spread, and a sharer is picked in proportion to e^strength.

    With a spread of 0, the winners are random.
    """
    dice = random.Random(seed)
    strengths = {f"Player {number}": dice.gauss(0, spread) for number in range(1, pool + 1)}
    games = []
    for number in range(count):
        players = dice.sample(list(strengths), 7)
        finish = sorted(range(7), key=lambda seat: dice.expovariate(math.exp(strengths[players[seat]])))
        sharers = finish[: dice.choice([1, 1, 1, 2, 3, 4])]
        centres = [(18 if len(sharers) == 1 else 7) if seat in sharers else 2 for seat in range(7)]
        games.append(game(f"G{number + 1}", ", ".join(POWERS[seat] for seat in sharers), players, centres))
    return games
