import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.rating.standings import Standings
from dipxl.rating.systems.calhamer import AveragedCalhamer, Calhamer, ZeroSumCalhamer
from tests.support import SEVEN, game, ledger, random_games


def figures(system, games, players=SEVEN):
    read = ledger(games)
    return list(map(system.after(read.games, read).figure, players))


def test_sharers_split_a_point():
    games = [game("1", "A"), game("2", "A/E"), game("3", "A/E/F")]
    assert figures(Calhamer, games) == pytest.approx([11 / 6, 5 / 6, 1 / 3, 0, 0, 0, 0])


def test_losers_pay_a_sixth_each():
    assert figures(ZeroSumCalhamer, [game("1", "A/E")]) == pytest.approx([5 / 12] * 2 + [-1 / 6] * 5)
    assert figures(ZeroSumCalhamer, [game("1", "A", [*SEVEN[:5], "-", "-"])]) == pytest.approx(
        [4 / 6, *[-1 / 6] * 4, 0, 0]
    )
    assert figures(ZeroSumCalhamer, [game("1", "AEFGIRT")]) == [0] * 7


def test_the_average_starts_with_seven_ordinary_games():
    games = [game("1", "A"), game("2", "A/E")]
    assert figures(AveragedCalhamer, games, [*SEVEN[:3], "Stranger"]) == pytest.approx([2.5 / 9, 1.5 / 9, 1 / 9, 1 / 7])


def test_equal_records_tie_exactly():
    games = [game(f"G{number}", "A/E/F/G/I/R") for number in range(6)] + [game("Last", "T")]
    assert figures(Calhamer, games) == [1] * 7


@pytest.mark.slow
@given(st.integers(0, 10_000), st.integers(1, 12))
def test_zero_sum_is_exact_odd_with_no_handicap(seed, count):
    read = ledger(random_games(seed, count), settings={"Handicap": 0, "Rounding": "exact"})
    ratings = Standings(read).system.ratings
    zero_sum = ZeroSumCalhamer.after(read.games, read)
    assert len(ratings) >= 5
    for player, rating in ratings.items():
        assert zero_sum.figure(player) == pytest.approx((rating - 600) / 300, abs=1e-9)
