"""The contest, in which every handicap and every system forecasts the same games."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from dipxl.jobs.pipeline import Progress
from dipxl.jobs.study.evidence import weigh
from dipxl.jobs.study.forecasts import Replay, strength
from dipxl.rating.standings import Standings
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.skill import Skill
from dipxl.rating.systems.system import System

HANDICAPS = tuple(Fraction(percent, 100) for percent in range(0, 101, 5))
#: Skill's chances are checked in at most this many bands, each of at least this many seats.
_MOST_BANDS, _FEWEST_SEATS = 10, 100


class Contest(NamedTuple):
    games_scored: int
    #: Scores and verdicts from `evidence.weigh`, with a row for each handicap in percent, or for each system.
    handicaps: pd.DataFrame
    systems: pd.DataFrame
    #: Spearman's rank correlations between the systems' final lists.
    correlations: pd.DataFrame
    #: Skill's seats in bands of like chances, lowest first: Seats, and the mean Forecast and Taken, in percent.
    chances: pd.DataFrame


def percent(handicap: Fraction) -> float:
    return float(100 * handicap)


def _calibration(seats: pd.DataFrame) -> pd.DataFrame:
    bands = min(_MOST_BANDS, len(seats) // _FEWEST_SEATS)
    if bands < 2:
        return pd.DataFrame(columns=["Seats", "Forecast", "Taken"])
    groups = seats.groupby(pd.qcut(seats["Forecast"].rank(method="first"), bands, labels=False) + 1)
    return (100 * groups.mean()).assign(Seats=groups.size())[["Seats", "Forecast", "Taken"]]


def hold_contest(standings: Standings, systems: Sequence[type[System]], progress: Progress) -> Contest:
    ledger = standings.ledger
    trial = Replay(standings.games, ledger)
    by_handicap = {}
    for handicap in sorted({*HANDICAPS, ledger.settings.handicap}):
        progress(f"Trying a handicap of {percent(handicap):g}%")
        odd = Odd(ledger._replace(settings=ledger.settings._replace(handicap=handicap)))
        by_handicap[percent(handicap)] = trial.forecast(odd).scores
    players = sorted(filter(ledger.is_shown, {player for game in standings.games for player in game.rated} - {""}))
    forecasts, lists = {}, {}
    for kind in systems:
        progress(f"Trying {kind.name}")
        system = kind(ledger)
        forecasts[kind.name] = trial.forecast(system)
        lists[kind.name] = [round(strength(system, player), 7) for player in players]
    by_system = pd.DataFrame({name: each.scores for name, each in forecasts.items()})
    gains = pd.Series({name: each.log_gain for name, each in forecasts.items()}, dtype=float)
    tries = len(by_handicap) + len(forecasts)
    handicap_scores = pd.DataFrame(by_handicap)
    return Contest(
        len(handicap_scores),
        weigh(handicap_scores, tries),
        weigh(by_system, tries).assign(**{"Log gain": gains}),
        pd.DataFrame(lists, dtype=float).corr(method="spearman"),
        _calibration(forecasts[Skill.name].seats if Skill.name in forecasts else pd.DataFrame()),
    )
