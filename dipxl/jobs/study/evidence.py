"""What a set of game scores shows: intervals and verdicts that allow for how many things were tried.

The intervals are Student's, widened by Bonferroni's rule, so that about 19 times in 20 they are all right
together. Without that, the luckiest of thirty useless systems would often be said to beat chance.
The correction counts the rows of Handicap and of Systems. Beside the best uses paired differences, game by game,
corrected for every pair on its sheet.
"""

from math import comb, nan
from statistics import NormalDist

import pandas as pd

from dipxl.jobs.study.forecasts import CHANCE

RISK = 0.05
FEWEST_GAMES = 30
#: An interval that reaches further than this either way could hide a good system.
WIDEST_MARGIN = 10

BEATS, WORSE, UNPROVEN, TOO_FEW = "beats chance", "worse than chance", "could be chance", "too few games to tell"
BEST, CLOSE, BEHIND = "highest", "too close to call", "clearly behind"


def critical_value(games: int, tries: int) -> float:
    """Returns Student's t, by Fisher's series, for each of so many two-sided intervals."""
    z, freedom = NormalDist().inv_cdf(1 - RISK / 2 / tries), games - 1
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def _margins(scores: pd.DataFrame, tries: int) -> "pd.Series[float]":
    """Returns half the width of each rival's interval.

    The variance takes in two notional games, 50 above and 50 below, so a short run of like scores proves little.
    """
    games = len(scores)
    if games < 2:
        return pd.Series(nan, scores.columns)
    variance = (scores.var() * (games - 1) + 2 * CHANCE**2) / (games - 1)
    margins: pd.Series[float] = critical_value(games, tries) * (variance / games) ** 0.5
    return margins


def _verdict(score: float, margin: float, games: int) -> str:
    if games >= FEWEST_GAMES and abs(score - CHANCE) > margin:
        return BEATS if score > CHANCE else WORSE
    return TOO_FEW if games < FEWEST_GAMES or margin > WIDEST_MARGIN else UNPROVEN


def _beside_the_best(scores: pd.DataFrame) -> list[str | None]:
    """Returns how each rival compares with the best, game by game, since all forecast the same games.

    Any might have been the best, so every pair is allowed for.
    """
    if len(scores) < FEWEST_GAMES:
        return [None] * scores.shape[1]
    gaps = scores.rsub(scores[scores.mean().idxmax()], axis=0)
    margins = _margins(gaps, max(comb(scores.shape[1], 2), 1))
    pairs = zip(gaps.mean(), margins, strict=True)
    return [BEHIND if gap > margin else CLOSE if gap > 1e-9 else BEST for gap, margin in pairs]


def weigh(scores: pd.DataFrame, tries: int) -> pd.DataFrame:
    """Returns a row for each rival, with its mean score, interval and verdicts.

    `scores` has a row for each game and a column for each rival. `tries` counts the rivals of the whole study.
    """
    means, margins = scores.mean(), _margins(scores, tries)
    return pd.DataFrame(
        {
            "Score": means,
            "Low": (means - margins).clip(lower=0),
            "High": (means + margins).clip(upper=100),
            "Chance": CHANCE,
            "Verdict": [_verdict(mean, margin, len(scores)) for mean, margin in zip(means, margins, strict=True)],
            "Beside the best": _beside_the_best(scores),
        }
    )
