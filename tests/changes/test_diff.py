import re
from datetime import date

import pytest

from tests.changes.layouts import by_player
from tests.support import SEVEN, game, random_games, run, write_csv, write_workbook


@pytest.fixture
def diff(tmp_path):
    def compare(old, new, old_sheets=None, new_sheets=None):
        write_workbook(tmp_path / "old.xlsx", old, **old_sheets or {})
        return run("diff", tmp_path / "old.xlsx", write_workbook(tmp_path / "new.xlsx", new, **new_sheets or {}))

    return compare


def listed(ran):
    return [line.strip() for line in ran.out.partition("\nRatings\n")[0].splitlines() if line.startswith("  ")]


def test_other_spellings_of_the_same_things_are_no_difference(diff):
    one = game("1968CF", "F", ["Ann Able > Zed", *SEVEN[1:6], "-"], [3, 0], Finished=date(1970, 3, 15), Last_year=1908)
    seats = ["ann  able (res), ZED", "Bobby (out)", "Cat Clark (won)", *SEVEN[3:6], "CD"]
    other = game("68 cf", None, seats, ["3", "out"], Finished="15/3/70", Last_year="08", Status="rated")
    sheets = {"players": [{"Player": "Bob Baker", "Also known as": "Bobby"}]}
    ran = diff([one], [other], sheets | {"settings": {"Handicap": 0.1}}, sheets | {"settings": {"Handicap": "10%"}})
    assert (ran.status, ran.out.startswith("No differences"), ran.out.count("\n")) == (0, True, 1)


def test_either_layout_and_either_kind_of_file_say_the_same(tmp_path):
    games = [each | {"Fee": 2.5} for each in random_games(4, 25)]
    paths = write_workbook(tmp_path / "a.xlsx", games), write_csv(tmp_path / "b.csv", by_player(games[::-1]))
    assert run("diff", *paths).out.startswith("No differences")


def test_games_players_and_settings_that_differ(diff):
    old = [game("A", "France"), game("B", None), game("C", "E/F")]
    new = [game("A", "Turkey", Venue="Leeds"), game("B", "Italy"), game("D", "Russia")]
    old_sheets = {"players": [{"Player": "Ann Able", "Opening rating": 700}, {"Player": "Old Hand"}]}
    new_sheets = {"players": [{"Player": "Ann Able", "Opening rating": 710}], "settings": {"Stake": 40}}
    assert listed(diff(old, new, old_sheets, new_sheets)) == [
        'A, Result: "France" -> "Turkey"',
        'A, Venue: blank -> "Leeds"',
        'B, Result: blank -> "Italy"',
        "Removed game C: E/F",
        "Added game D: Russia",
        'Ann Able, Opening rating: "700" -> "710"',
        "Removed player Old Hand",
        'Stake: "50" -> "40"',
    ]


def test_the_ratings_that_move(diff):
    ran = diff([game("A", "France")], [game("A", "Turkey")])
    rows = re.findall(r"^(\w+ \w+) +(\d+) +(\d+) +([-+]\d+)", ran.out, re.MULTILINE)
    assert (ran.status, rows) == (0, [("Gus Grant", "550", "900", "+350"), ("Cat Clark", "900", "550", "-350")])


def test_a_newcomers_change_is_from_his_opening_rating(diff):
    ran = diff([], [game("A", "France")], None, {"players": [{"Player": "Ann Able", "Opening rating": 700}]})
    assert re.search(r"^Ann Able +640 +-60 ", ran.out, re.MULTILINE)


def test_a_renamed_player_is_not_a_new_one(diff):
    players = [{"Player": "Anne Able-Zed", "Also known as": "Ann Able"}]
    ran = diff([game("A", "F")], [game("A", "F", ["Anne Able-Zed", *SEVEN[1:]])], None, {"players": players})
    assert listed(ran) == ["Added player Anne Able-Zed"] and "No rating moves" in ran.out


def test_a_change_of_order_alone_is_a_difference(diff):
    games = [game("A", "F"), game("B", "T"), game("C", "E")]
    assert listed(diff(games, [*games[1:], games[0]])) == ["A is rated at another place in the order"]


def test_games_with_no_name_are_known_by_their_players(diff):
    games = [each | {"Game": None} for each in random_games(5, 6, pool=40)]
    edited = games[3] | {"Austria": "Someone Else"}
    lines = listed(diff(games[1:], [*games[:3], edited, *games[4:]]))
    assert len(lines) == 2 and "Someone Else" in lines[0] and lines[1].startswith("Added game in row 2")


def test_errors_are_named_by_file_and_the_rest_is_still_compared(diff):
    ran = diff([game("A", "F")], [game("A", "Spain")])
    assert (ran.status, listed(ran)) == (1, ['A, Result: "F" -> "Spain"'])
    assert "new.xlsx]Games!I2" in ran.err and "Ratings" not in ran.out
