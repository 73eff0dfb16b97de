import numpy as np
import pandas as pd
import pytest

from dipxl.jobs.study import evidence


@pytest.mark.parametrize(("games", "tries", "tabled"), [(31, 1, 2.042), (31, 50, 3.646), (121, 5, 2.617)])
def test_critical_values_match_students_table(games, tries, tabled):
    assert evidence.critical_value(games, tries) == pytest.approx(tabled, abs=0.003)


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ([], "too few games to tell"),
        ([100], "too few games to tell"),
        ([100] * 29, "too few games to tell"),
        ([0, 100] * 20, "too few games to tell"),
        ([0, 100] * 200, "could be chance"),
        ([51] * 40, "could be chance"),
        ([0, 100, 100] * 200, "beats chance"),
        ([0, 0, 100] * 200, "worse than chance"),
    ],
)
def test_verdicts(scores, verdict):
    assert evidence.weigh(pd.DataFrame({"A": scores}, dtype=float), 30)["Verdict"]["A"] == verdict


@pytest.mark.slow
def test_the_luckiest_of_many_useless_rivals_seldom_passes():
    dice = np.random.default_rng(1)
    studies = [pd.DataFrame(dice.integers(0, 7, (60, 30)) * 100 / 6) for _ in range(100)]

    def fooled(tries):
        return sum((evidence.weigh(each, tries)["Verdict"] == "beats chance").any() for each in studies)

    assert fooled(30) <= 5 < 30 < fooled(1)


def test_rivals_are_compared_game_by_game():
    """The intervals of A and C overlap, but C is behind in every game."""
    first = np.array([10, 100] * 100, float)
    weighed = evidence.weigh(pd.DataFrame({"A": first, "B": first[::-1] - 1, "C": first - 5}), 3)
    assert weighed["High"]["C"] > weighed["Low"]["A"]
    assert list(weighed["Beside the best"]) == ["highest", "too close to call", "clearly behind"]
