import pytest

from dipxl.rating.systems.ghost import Ghost
from tests.support import SEVEN, game, ledger, random_games


def test_published_first_win_and_first_loss():
    read = ledger([game("1", "A")])
    assert list(map(Ghost.after(read.games, read).figure, SEVEN)) == pytest.approx([134.285714] + [94.285714] * 6)


def test_follows_the_formula_with_draws_and_short_tables():
    read = ledger(random_games(1, 60))
    expected = {}
    for each in read.games:
        before = {power: expected.get(player, 100) for power, player in enumerate(each.rated) if player}
        total = sum(before.values())
        for power, rating in before.items():
            share = (power in each.sharers) / len(each.sharers)
            expected[each.rated[power]] = rating + total / 17.5 * (share - rating / total)
    assert Ghost.after(read.games, read).ratings == pytest.approx(expected)
    assert sum(expected.values()) == pytest.approx(100 * len(expected))
