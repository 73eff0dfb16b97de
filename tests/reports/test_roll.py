from datetime import date

from tests.support import SEVEN, game, random_games, report


def test_the_parts_come_in_the_order_of_printing():
    players = [{"Player": "Zed Young", "Opening rating": 852, "Opening peak": 1120}]
    rows = report("Roll", [game("68CF", "France"), game("Final", "E/F", Finished=date(1971, 5, 1))], players=players)
    assert list(dict.fromkeys(row["Section"] for row in rows)) == [
        *("Top board", "Second board", *"ABCDEFGY", "Over 1000 Club", "Games of 1968", "Games of 1971")
    ]
    young = {row["Section"]: row for row in rows if row["Player"] == "Zed Young"}
    assert [young["Y"][header] for header in ("Rating", "Peak", "Printed as")] == [852, 1120, "852 (1120)"]
    assert (young["Over 1000 Club"]["Rank"], young["Over 1000 Club"]["Printed as"]) == (1, "1120")
    assert [row["Player"] for row in rows if len(row["Section"]) == 1] == [*SEVEN, "Zed Young"]


def test_every_game_is_named_once_in_rows_that_fit_a_page():
    cells = [row["Printed as"] for row in report("Roll", random_games(1, 60)) if row["Section"] == "Games of 1970"]
    assert ", ".join(cells).split(", ") == [f"G{number}" for number in range(1, 61)]
    assert max(map(len, cells)) <= 40


def test_an_empty_list_has_no_rows():
    assert report("Roll", []) == []


def test_a_forgotten_player_files_under_w():
    filed = {"42": "#", "Ann Able": "A", "Jo Wills": "W", "Withdrawn 1": "W", "Withdrawn 2": "W", "Al Wood": "W"}
    rows = report("Roll", [game("G1", "Italy", ["Zoe Zed", *reversed(filed)])])
    assert [(row["Player"], row["Section"]) for row in rows[7:14]] == [*filed.items(), ("Zoe Zed", "Z")]
