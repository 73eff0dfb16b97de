from datetime import date
from math import exp, sqrt

import pytest

from tests.support import POWERS, SEVEN, by_player, game, random_games, report

SKILL = {"System": "Skill"}
#: The manual's starting strengths under full press.
STARTING = [-0.14, 0.01, 0.23, 0.03, -0.18, -0.02, 0.06]


def first_game(result, players=SEVEN, **more):
    return report("Ratings", [game("1", result, players, **more)], settings=SKILL)


@pytest.mark.parametrize("sharers", [[0], [2], [1, 2, 6]])
def test_a_first_game_is_one_laplace_step(sharers):
    rows = first_game("/".join(POWERS[power] for power in sharers))
    weight = sqrt(len(sharers))
    for power, player in enumerate(SEVEN):
        chance = exp(STARTING[power]) / sum(map(exp, STARTING))
        variance = 1 / (1 / 0.4 + weight * chance * (1 - chance))
        move = variance * weight * ((power in sharers) / len(sharers) - chance)
        assert by_player(rows, "Rating")[player] == pytest.approx(1000 + 500 * move, abs=1e-5)
        assert by_player(rows, "±")[player] == pytest.approx(500 * sqrt(variance), abs=1e-5)


def test_a_win_with_a_weak_power_is_worth_more_and_a_replacements_less():
    italy, france, replacement = (
        first_game(result, players)[0]["Rating"] - 1000
        for result, players in (("I", SEVEN), ("F", SEVEN), ("F", [*SEVEN[:2], "Hal > Ida", *SEVEN[3:]]))
    )
    assert italy > france and replacement == pytest.approx(france / 2, rel=0.04)


def test_time_away_makes_a_rating_less_certain():
    others = [f"Other {number}" for number in range(7)]
    games = [game(f"G{day}", "AEFGIRT"[day % 7], Finished=date(2020, 1, day)) for day in range(1, 29)]
    soon, late = (
        by_player(report("Ratings", [*games, game("Last", "A", others, Finished=when)], settings=SKILL), "±")[SEVEN[0]]
        for when in (date(2020, 1, 28), date(2021, 1, 27))
    )
    assert (late / 500) ** 2 - (soon / 500) ** 2 == pytest.approx(0.05)


@pytest.mark.parametrize("system", ["Skill", "Ghost", "JDPR"])
def test_history_leads_to_the_list_and_a_loser_never_gains(system):
    games, ratings = random_games(4, 60), {}
    for row in report("History", games, settings={"System": system}):
        assert row["Before"] == ratings.get(row["Player"], 100 if system == "Ghost" else 1000)
        assert row["After"] == pytest.approx(row["Before"] + row["Change"], abs=1e-6)
        assert row["Result"] != "loss" or (row["Change"] < 0 and row["Working"].startswith("Lost to Player"))
        ratings[row["Player"]] = row["After"]
    listed = by_player(report("Ratings", games, settings={"System": system}), "Rating")
    assert ratings == {player: round(rating, 2 if system == "Ghost" else 1) for player, rating in listed.items()}
    assert listed == by_player(report("Compare", games), system)


def test_forecasts_of_newcomers_go_by_the_powers_and_the_press():
    rows = report("Forecasts", [game("Open", None), game("Quiet", None, Press="gunboat", centres=[0])])
    assert [row["Chance"] for row in rows[:7]] == pytest.approx(
        [exp(s) / sum(map(exp, STARTING)) for s in STARTING], abs=3e-6
    )
    assert sum(row["Chance"] for row in rows[7:]) == pytest.approx(1) and rows[7]["Chance"] == 0
    assert rows[9]["Chance"] / rows[12]["Chance"] == pytest.approx(exp(0.33 + 0.22), rel=1e-4)


def test_powers_learns_a_power_that_always_wins():
    games = [each | {"Result": "Italy"} for each in random_games(1, 80, pool=60) if each["Italy"] != "-"]
    rows = {row["Power"]: row for row in report("Powers", games)}
    assert (rows["Italy"]["Wins"], rows["Italy"]["Share"], rows["France"]["Wins"]) == (len(games), 1, 0)
    assert rows["Italy"]["Advantage"] > 3 * rows["Italy"]["±"] and rows["France"]["Advantage"] < 0
