import pytest

from dipxl.rating.statistics import Statistics
from tests.support import SEVEN, game, ledger


def test_tallies_by_size_and_by_power():
    tally = Statistics(ledger([game("1", "A"), game("2", "A/E"), game("3", "A/E/F"), game("4", "T")]).games)
    assert tally.sizes == {1: 2, 2: 1, 3: 1}
    assert (tally.wins, tally.draws) == ({0: 1, 6: 1}, {0: 2, 1: 2, 2: 1})
    assert list(map(tally.calhamer_points, range(7))) == pytest.approx([11 / 6, 5 / 6, 1 / 3, 0, 0, 0, 1])


def test_a_tour_has_each_power_once_and_no_draws():
    games = [game("1", "A"), game("2", "A"), game("3", "T", SEVEN[::-1]), game("4", "A/E")]
    assert Statistics(ledger(games).games).tours == {"Ann Able": {0, 6}}


def test_wins_by_replacements():
    cases = [("A", "Hal > Ida"), ("A/E", "Hal > Ida"), ("E", "Hal > Ida"), ("A", "Hal > Ida > Hal")]
    games = [game(f"G{number}", result, [cell, *SEVEN[1:]]) for number, (result, cell) in enumerate(cases)]
    assert Statistics(ledger(games).games).won_by_replacements == ["G0"]
