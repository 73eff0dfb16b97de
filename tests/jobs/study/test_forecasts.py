from itertools import product
from math import log

import pytest

from dipxl.jobs import pipeline
from dipxl.jobs.study.forecasts import Replay
from dipxl.rating.systems.ghost import Ghost
from dipxl.rating.systems.ladders import LeapFrog
from dipxl.rating.systems.odd import Odd
from tests.support import SEVEN, game, ledger, random_games


def scores(games, system=Odd, **others):
    standings = pipeline.rate(ledger(games, **others))
    return Replay(standings.games, standings.ledger).forecast(system(standings.ledger)).scores.to_dict()


def test_a_game_is_forecast_before_it_is_rated():
    """England was level with five losers and below Austria, though she leads once the game is rated."""
    assert scores([game("G1", "Austria"), game("G2", "England")]) == {1: pytest.approx(100 * 2.5 / 6)}


def test_games_that_can_tell_nothing_are_not_scored():
    strangers = [f"New {n}" for n in range(7)]
    games = [game("G1", "Austria"), game("G2", "AEFGIRT"), game("G3", "France", strangers), game("G4", "Austria")]
    assert scores(games) == {3: 100}


def test_an_opening_rating_is_something_to_go_on():
    assert scores([game("G1", "Austria")], players=[{"Player": SEVEN[0], "Opening rating": 500}]) == {0: 0}


def test_a_ladders_top_is_best_and_those_off_it_are_level_below():
    games = [game("G1", "Austria"), game("G2", "England"), game("G3", "Austria")]
    assert scores(games, LeapFrog) == pytest.approx({1: 100 * 2.5 / 6, 2: 100 * 5 / 6})


def test_the_result_does_not_choose_who_is_forecast():
    """A strong replacement is rated only when he shares, so forecasting for him would be peeking."""
    players = [{"Player": "Star", "Opening rating": 1000}, {"Player": SEVEN[0], "Opening rating": 600}]
    assert scores([game("G1", "Austria", [f"{SEVEN[0]} > Star", *SEVEN[1:]])], players=players) == {0: 50}


def test_scores_agree_with_the_ratings_in_history():
    games = random_games(3, 60)
    history = pipeline.rate(ledger(games)).history
    found = scores(games)
    assert len(found) > 45
    for at, score in found.items():
        seats = list(enumerate(history[at].before))
        sharers = [rating for seat, rating in seats if seat in history[at].sharers]
        losers = [rating for seat, rating in seats if seat not in history[at].sharers]
        pairs = [100 if a > b else 50 if a == b else 0 for a, b in product(sharers, losers)]
        assert score == pytest.approx(sum(pairs) / len(pairs))


def test_the_log_gain_is_of_the_sharers_chance_over_an_even_one():
    """After one win, Ghost has Austria on 100 + 600 / 17.5 of the table's 700."""
    standings = pipeline.rate(ledger([game("G1", "Austria"), game("G2", "Austria")]))
    found = Replay(standings.games, standings.ledger).forecast(Ghost(standings.ledger))
    assert found.log_gain == pytest.approx(log(7 * (100 + 600 / 17.5) / 700))
    assert found.seats.sum().tolist() == pytest.approx([1, 1])
