from math import exp

import pytest

from dipxl.rating.systems.jdpr import Jdpr
from tests.support import SEVEN, game, ledger


def ratings(games):
    read = ledger(games)
    return Jdpr.after(read.games, read).ratings


def test_published_first_win_and_first_loss():
    assert list(ratings([game("1", "A")]).values()) == pytest.approx([1225] + [962.5] * 6)


def test_a_draw_with_five_powers():
    after = ratings([game("1", "A/E", [*SEVEN[:5], "-", "-"])])
    assert list(after.values()) == pytest.approx([1000 + 37.5 * 1.5] * 2 + [962.5] * 3)


def test_more_is_expected_of_a_winner():
    expected = 7 * exp(1225 / 500) / (exp(1225 / 500) + 6 * exp(962.5 / 500))
    after = ratings([game("1", "A"), game("2", "E")])
    assert after["Ann Able"] == pytest.approx(1225 - (1 + 40 / 11) * 7.5 * expected)


@pytest.mark.parametrize(("earlier", "value"), [(6, 7.5), (7, 7.5 * (1 + 4 / 7))])
def test_seven_earlier_games_raise_the_value_for_the_whole_table(earlier, value):
    level_draws = [game(f"G{number}", "AEFGIRT") for number in range(earlier)]
    after = ratings([*level_draws, game("Last", "A", [*SEVEN[:4], "Hal", "Ida", "Jon"])])
    assert after["Ann Able"] == pytest.approx(1000 + (1 + 40 / (10 + earlier)) * value * 6)
    assert after["Hal"] == pytest.approx(1000 - 5 * value)


def test_a_replacement_takes_a_win_but_not_a_loss():
    after = ratings([game("1", "A", ["Hal > Ida", "Jon > Kim", *SEVEN[2:]])])
    assert after.keys() == {"Ida", "Jon", *SEVEN[2:]}
    assert (after["Ida"], after["Jon"]) == pytest.approx((1225, 962.5))
