from datetime import date

import pytest

from dipxl.model.settings import RANK_TABLE
from dipxl.rating.systems.antares import active_games, percent, rank, whole_years
from tests.support import game, ledger


@pytest.mark.parametrize(
    ("points", "games", "published"), [(40, 11, 0.363), (101, 76, 0.132), (84, 53, 0.158), (9, 13, 0.069)]
)
def test_published_percents(points, games, published):
    assert percent(points, games) == published


def test_percent_starts_at_ten_games_and_is_cut_exactly():
    assert (percent(63, 9), percent(70, 10), percent(29, 10), percent(14.5, 10)) == (None, 0.7, 0.29, 0.145)


@pytest.mark.parametrize(
    ("points", "years", "wins", "expected"),
    [
        (105, 7, 1, "GrandMaster"),
        (104.5, 7, 1, "Master Diplomat"),
        (105, 6, 1, "Master Diplomat"),
        (44, 5, 1, "Expert Diplomat"),
        (44, 5, 0, "Strategist"),
        (20, 4, 1, "Diplomat"),
        (200, 0, 9, "Novice"),
        (22, None, 3, "Diplomat*"),
        (22, None, 0, "Strategist*"),
    ],
)
def test_ranks(points, years, wins, expected):
    assert rank(points, years, wins, RANK_TABLE) == expected


def test_no_rank_below_the_first_level():
    assert rank(4, 9, 0, RANK_TABLE[1:]) is None


def test_years_are_whole():
    started = date(1968, 2, 29)
    days = [date(1971, 2, 28), date(1971, 3, 1), date(1972, 2, 29), date(1960, 1, 1), None]
    assert [whole_years(started, day) for day in days] == [2, 3, 4, 0, None]


def test_active_games_are_those_he_is_still_in():
    players = ["Ann", "Bob > Cat", "Dan (out 1903)", "Eve (res 1902)", "Fay", "?", "-"]
    playing = ledger([game("1", None, players, [None] * 4 + [0]), game("2", None, players)]).games
    assert active_games(playing) == {"Ann": 2, "Cat": 2, "Fay": 1}
