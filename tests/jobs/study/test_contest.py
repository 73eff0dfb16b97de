from statistics import correlation

import pytest

from dipxl.jobs import pipeline
from dipxl.jobs.study.contest import hold_contest
from dipxl.jobs.study.openskill import OpenSkill
from dipxl.rating.systems.ghost import Ghost
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.registry import SYSTEMS
from tests.jobs.study.simulated import simulated
from tests.support import SEVEN, game, ledger


def contest(games, systems=SYSTEMS, **others):
    return hold_contest(pipeline.rate(ledger(games, **others)), systems, pipeline.quietly)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_odd_beats_chance_when_players_differ(seed):
    found = contest(simulated(seed, 400, 60, spread=1))
    assert found.handicaps["Verdict"][10] == found.systems["Verdict"]["ODD"] == "beats chance"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_nothing_beats_chance_when_winners_are_random(seed):
    found = contest(simulated(seed, 400, 60, spread=0), [*SYSTEMS, OpenSkill])
    assert {*found.handicaps["Verdict"], *found.systems["Verdict"]} == {"could be chance"}


def test_the_keepers_own_handicap_is_tried_too():
    found = contest(simulated(0, 50, 20, spread=1), [Odd], settings={"Handicap": "12.5%"})
    assert list(found.handicaps.index) == sorted([12.5, *range(0, 101, 5)])
    assert found.handicaps["Score"][12.5] == found.systems["Score"]["ODD"] != found.handicaps["Score"][100]


def test_correlation_is_pearsons_of_the_mean_ranks():
    games = simulated(0, 50, 20, spread=1)
    standings = pipeline.rate(ledger(games))
    ranks = []
    for system in (Odd, Ghost):
        figures = list(map(system.after(standings.games, standings.ledger).figure, standings.ratings))
        ranks.append([sum(other < each for other in figures) + figures.count(each) / 2 for each in figures])
    assert contest(games, [Odd, Ghost]).correlations["ODD"]["Ghost"] == pytest.approx(correlation(*ranks))


def test_openskill_ties_sharers_first_and_losers_second():
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in range(6)], ranks=[2, 1, 1, 2, 2, 2])
    standings = pipeline.rate(ledger([game("G1", "E/F", [*SEVEN[:6], "-"])]))
    system = OpenSkill.after(standings.games, standings.ledger)
    assert list(map(system.figure, SEVEN)) == pytest.approx([*(team[0].mu for team in teams), 25])
