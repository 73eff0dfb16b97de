import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.model.settings import Settings
from dipxl.rating.systems.odd import Edges, scores
from tests.support import SEVEN, by_player, game, random_games, read_csv, report

MIXED = [900, 550, 600, 725, 480, 1046, 613]


@pytest.mark.parametrize(
    ("ratings", "sharers", "expected"),
    [
        ([600] * 7, [0], [300] + [-50] * 6),
        ([600] * 5, [0], [200] + [-50] * 4),
        ([600] * 7, [0, 1], [125, 125] + [-50] * 5),
        ([600] * 7, [0, 1, 2], [67, 67, 66] + [-50] * 4),
        ([955] + [600] * 6, [0], [84] + [-14] * 6),
        ([1120] + [600] * 6, [0], [0] * 7),
        ([1120] + [600] * 6, [1], [-100, 350] + [-50] * 5),
        (MIXED, [0, 1], [38, 196, -37, -50, -25, -83, -39]),
        (MIXED, [1, 3, 5], [-63, 114, -32, 63, -23, -25, -34]),
        (MIXED, range(7), [-23, 18, 12, -3, 25, -39, 10]),
    ],
)
def test_worked_figures(ratings, sharers, expected):
    assert scores(ratings, sharers, Edges(Settings())) == expected


def against_newcomers(results):
    return [
        game(f"G{number}", result, ["Hero", *(f"Newcomer {number}{seat}" for seat in range(6))])
        for number, result in enumerate(results)
    ]


@pytest.mark.parametrize(("results", "rating"), [(["Austria", "Turkey"], 820), (["Turkey", "Austria"], 880)])
def test_the_published_check_on_order(results, rating):
    assert by_player(report("Ratings", against_newcomers(results)), "Rating")["Hero"] == rating


def test_the_published_history_ends_at_852_with_a_peak_of_1120():
    # Only the scores were published. These opponents' ratings, found by hand from the rule, produce them.
    steps = [
        (355, [690] * 5 + [700]),
        (122, [655] * 5 + [675]),
        (-69, [887] * 6),
        (112, [698] * 5 + [678]),
        (0, [600] * 6),
        (-78, [840] * 6),
        (-58, [962] * 6),
        (-47, [1014] * 6),
        (-85, [587] * 6),
    ]
    games = against_newcomers(["Austria" if change >= 0 else "Turkey" for change, _ in steps])
    players = [
        {"Player": f"Newcomer {number}{seat}", "Opening rating": rating}
        for number, (_, ratings) in enumerate(steps)
        for seat, rating in enumerate(ratings)
    ]
    history = [row["Change"] for row in report("History", games, players=players) if row["Player"] == "Hero"]
    hero = next(row for row in report("Ratings", games, players=players) if row["Player"] == "Hero")
    assert history == [change for change, _ in steps]
    assert (hero["Rating"], hero["Peak"]) == (852, 1120)


@pytest.mark.parametrize(
    ("gap", "handicap", "edge"),
    [
        (5, "1/10", 1),
        (-5, "1/10", -1),
        (25, "1/10", 3),
        (4, "1/10", 0),
        (100, "29/200", 15),
        (501, "1/10", 50),
        (14.5, "1", 15),
    ],
)
def test_halves_round_away_from_zero_in_exact_arithmetic(gap, handicap, edge):
    assert Edges(Settings(handicap=Fraction(handicap)))[gap] == edge


@st.composite
def tables(draw):
    ratings = draw(st.lists(st.integers(-200, 1600), min_size=5, max_size=7))
    sharers = draw(st.sets(st.sampled_from(range(len(ratings))), min_size=1))
    return (
        ratings,
        sorted(sharers),
        Settings(stake=draw(st.integers(1, 99)), handicap=Fraction(draw(st.integers(0, 100)), 100)),
    )


def by_the_letter(ratings, sharers, settings):
    """The rule a second time, in fractions, with no shortcuts."""

    def edge(me, other):
        exact = settings.handicap * (ratings[other] - ratings[me])
        if settings.rounding == "whole":
            exact = int(abs(exact) + Fraction(1, 2)) * (1 if exact > 0 else -1)
        return Fraction(max(-settings.stake, min(settings.stake, exact)))

    totals = [Fraction(0)] * len(ratings)
    for sharer in sharers:
        for other in range(len(ratings)):
            if other not in sharers:
                totals[sharer] += (settings.stake + edge(sharer, other)) / len(sharers)
                totals[other] -= (settings.stake + edge(sharer, other)) / len(sharers)
            elif other != sharer:
                totals[sharer] += edge(sharer, other) / (len(sharers) - 1)
    if settings.rounding == "exact":
        return totals
    claims = sorted(range(len(ratings)), key=lambda seat: (-(totals[seat] % 1), ratings[seat], seat))
    lucky = claims[: -sum(total // 1 for total in totals)]
    return [total // 1 + (seat in lucky) for seat, total in enumerate(totals)]


@pytest.mark.slow
@given(tables(), st.sampled_from(["whole", "exact"]))
def test_scores_follow_the_rule_and_sum_to_zero(table, rounding):
    ratings, sharers, settings = table
    settings = settings._replace(rounding=rounding)
    found = scores(ratings, sharers, Edges(settings))
    assert found == pytest.approx(by_the_letter(ratings, sharers, settings))
    assert sum(found) == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
@given(tables())
def test_a_solo_winner_never_loses_points(table):
    ratings, sharers, settings = table
    assert scores(ratings, sharers[:1], Edges(settings))[sharers[0]] >= 0


def test_a_sharing_power_is_rated_to_its_last_player_and_a_losing_one_to_its_first():
    seats = ["Quitter > Finisher", "Starter > Rescuer", *SEVEN[2:]]
    ratings = by_player(report("Ratings", [game("G", "Austria", seats)]), "Rating")
    assert (ratings["Finisher"], ratings["Starter"]) == (900, 550)
    assert "Quitter" not in ratings and "Rescuer" not in ratings


def test_opening_figures_seed_the_rating_and_the_peak():
    players = [
        {"Player": SEVEN[0], "Opening rating": 955, "Opening peak": 1200},
        {"Player": "Low Opener", "Opening rating": 400},
        {"Player": "Never Played", "Opening peak": 700},
    ]
    rows = {row["Player"]: (row["Rating"], row["Peak"]) for row in report("Ratings", [game("G", "A")], players=players)}
    assert rows[SEVEN[0]] == (1039, 1200) and rows["Low Opener"] == (400, 600) and "Never Played" not in rows


@pytest.mark.parametrize("seed", range(4))
def test_history_adds_up_and_each_working_ends_in_the_score(seed):
    ratings = {}
    for row in report("History", random_games(seed, 40)):
        assert row["Before"] == ratings.get(row["Player"], 600) and row["After"] == row["Before"] + row["Change"]
        ratings[row["Player"]] = row["After"]
        words = re.sub(r"Player \d+", "X", row["Working"])
        figures = [float(each) for each in re.findall(r"[-+]?\d+(?:\.\d+)?", words.replace("Gives up ", "-"))]
        if "in all" in words:
            parts, totals = (figures[:-2], figures[-2:]) if "rounded" in words else (figures[:-1], figures[-1:])
            assert sum(parts) == pytest.approx(totals[0], abs=0.04)
        else:
            totals = figures[:1]
            assert len(figures) == 1 or totals[0] == figures[1] + (figures[2] if "plus" in words else -figures[2])
        assert totals[-1] == row["Change"] * (-1 if row["Result"] == "loss" else 1)
    assert ratings == by_player(report("Ratings", random_games(seed, 40)), "Rating")


def test_a_working_names_the_opponents():
    rows = report("History", [game("1", "A"), game("2", "A/E")])
    assert rows[1]["Working"] == "Lost to Ann Able, and pays the stake of 50."
    # Against 900, a 550 pays (50 - 35) / 2. Against another 550, he pays 50 / 2.
    assert rows[9]["Working"].startswith("Lost to a draw, and pays 7.5 to Ann Able and 25 to Bob Baker: 32.5 in all")
    assert rows[7]["Working"].startswith("Drew with Bob Baker, and takes 7.5 from Cat Clark, 7.5 from Dan Doyle,")
    assert "Gives up 35 for drawing with lower ratings: +2.5 in all" in rows[7]["Working"]


def test_seven_real_games(figures):
    games, expected = (read_csv(figures / f"league-{name}.csv") for name in ("games", "expected"))
    assert [(row["Player"], row["Rating"], row["Peak"]) for row in report("Ratings", games)] == [
        (row["Player"], int(row["ODD"]), int(row["Peak"])) for row in expected
    ]
    places = {row["Player"]: int(row["Leap Frog"]) for row in expected if row["Leap Frog"]}
    assert by_player(report("Leap Frog", games), "Rank") == places
