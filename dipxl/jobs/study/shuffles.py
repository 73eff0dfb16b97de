"""How far each player's rating and ladder place move when the same games are rated in other orders."""

import random
from typing import NamedTuple

import numpy as np
import pandas as pd

from dipxl.jobs.pipeline import Progress
from dipxl.rating.ranks import NOISE, ranked
from dipxl.rating.standings import Standings
from dipxl.rating.systems.odd import Odd

MOST_SHUFFLES, FEWEST_SHUFFLES = 200, 20
#: A long list gets fewer shuffles, so that about this many games are rated in all.
_WORK = 600_000


class Shuffled(NamedTuple):
    shuffles: int
    #: A row for each player, in the order of the list. Ranges and counts take in the real order too.
    players: pd.DataFrame


def shuffle(standings: Standings, progress: Progress) -> Shuffled:
    ledger, games = standings.ledger, list(standings.games)
    shuffles = max(FEWEST_SHUFFLES, min(MOST_SHUFFLES, _WORK // max(len(games), 1)))
    dice = random.Random(ledger.settings.random_seed)
    # A ladder may also hold someone who has an opening place and no rating.
    listed = [player for _, player in ranked(Odd.after(games, ledger).ratings, ledger)]
    ladder = type(standings.ladder)
    players = list(dict.fromkeys([*listed, *standings.places(ladder.after(games, ledger))]))
    by_order = np.empty((2, shuffles + 1, len(players)))
    for number in range(shuffles + 1):
        if number:
            progress(f"Shuffling the games, {number} of {shuffles}")
            dice.shuffle(games)
        found = Odd.after(games, ledger).ratings, standings.places(ladder.after(games, ledger))
        by_order[:, number] = [[figures.get(player, np.nan) for player in players] for figures in found]
    ratings, places = (pd.DataFrame(each, columns=players) for each in by_order)
    summary = {
        "Rating": ratings.iloc[0],
        "Lowest": ratings.min(),
        "Highest": ratings.max(),
        "Range": ratings.max() - ratings.min(),
        "Times first": ratings.ge(ratings.max(axis=1) - NOISE, axis=0).sum(),
        "Ladder": places.iloc[0],
        "Best place": places.min(),
        "Worst place": places.max(),
        "Times top": places.eq(1).sum(),
    }
    return Shuffled(shuffles, pd.DataFrame(summary))
