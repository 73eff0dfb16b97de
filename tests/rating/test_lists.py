"""A further list is checked against a workbook that holds only its games."""

import json
from datetime import date

import openpyxl
import pytest

import dipxl
from dipxl.jobs import pipeline
from tests.support import (
    SEVEN,
    by_player,
    editing,
    game,
    ledger,
    problems,
    random_games,
    read_ratings,
    read_report,
    read_sheet,
    reckon,
    records,
    report,
    run,
    write_workbook,
)

GAMES = [
    each | {"Press": ("full", "none", "public")[at % 3], "Table": at % 4 or None, "Variant": None if at % 5 else "1898"}
    for at, each in enumerate(random_games(5, 36))
]
GUNBOAT = [each for each in GAMES if each["Press"] == "none"]


@pytest.mark.parametrize(
    ("header", "typed", "is_wanted"),
    [
        ("Press", "None", lambda each: each["Press"] == "none"),
        ("press", "full; public", lambda each: each["Press"] != "none"),
        ("Press", "not full; public", lambda each: each["Press"] == "none"),
        ("Press", "<>none", lambda each: each["Press"] != "none"),
        ("Press", "pub*", lambda each: each["Press"] == "public"),
        ("Variant", "not Standard", lambda each: each["Variant"]),
        ("Table", 2, lambda each: each["Table"] == 2),
        ("Table", ">1; <=2", lambda each: each["Table"] == 2),
        ("Table", "=", lambda each: not each["Table"]),
        ("Finished", ">=20 Jan 1970", lambda each: each["Finished"] >= date(1970, 1, 20)),
        ("From", date(1970, 1, 20), lambda each: each["Finished"] >= date(1970, 1, 20)),
        ("To", "January 1970", lambda each: each["Finished"].month == 1),
        ("Press", None, lambda each: True),
    ],
)
def test_a_filter(header, typed, is_wanted):
    expected = report("Ratings", list(filter(is_wanted, GAMES)))
    outcome = reckon(GAMES, lists=[{"List": "Some", header: typed}])
    assert records(outcome.tables["Some"]) == expected
    assert records(outcome.tables["Ratings"]) == report("Ratings", GAMES)
    assert report("Ratings", GAMES, lists=[{"List": "main", header: typed}]) == expected


def test_a_list_overrides_settings_and_does_not_inherit_the_row_main():
    lists = [{"List": "Main", "Press": "none"}, {"List": "Steep", "Handicap": "20%"}, {"List": "G", "System": "Ghost"}]
    tables = reckon(GAMES, lists=lists, settings={"Stake": 30}).tables
    assert records(tables["Steep"]) == report("Ratings", GAMES, settings={"Stake": 30, "Handicap": "20%"})
    assert by_player(records(tables["G"]), "Rating") == by_player(report("Compare", GAMES), "Ghost")


def test_a_reversal_goes_with_its_game_and_opening_figures_with_all_the_games():
    games = [game("1", "A", Press="none"), game("2", "E", Press="full"), game("1", None, [], Status="reversal")]
    lists = [{"List": "Quiet", "Press": "none"}, {"List": "Loud", "Press": "full"}]
    tables = reckon(games, lists=lists, players=[{"Player": "Old Hand", "Opening rating": 900}]).tables
    assert set(by_player(records(tables["Quiet"]), "Rating").values()) == {600}
    assert by_player(records(tables["Loud"]), "Rating") == dict.fromkeys(SEVEN, 550) | {SEVEN[1]: 900}


@pytest.mark.parametrize(
    ("row", "level", "cell", "words"),
    [
        ({"Press": "nnoe"}, "warning", "Lists!B2", "Did you mean none?"),
        ({"Pres": "none"}, "error", "Lists!B1", "Did you mean Press?"),
        ({"Stake": "lots"}, "error", "Lists!B2", "not a number"),
        ({"Latest issue": "3"}, "error", "Lists!B2", "whole workbook"),
        ({"List": "'Ratings'"}, "error", "Lists!A2", "another use"),
        ({"List": "history"}, "error", "Lists!A2", "another name"),
    ],
)
def test_a_mistake_is_flagged_and_never_stops_the_main_list(row, level, cell, words):
    lists = [{"List": "Some"} | row]
    assert any(spot == cell and words in message for spot, message in problems(GAMES, level, lists=lists))
    tables = reckon(GAMES, lists=lists).tables
    assert "Ratings" in tables and (level == "warning") == (lists[0]["List"] in tables)


def test_a_sheet_called_lists_without_the_header_is_the_keepers_own():
    assert reckon(GAMES, lists=[["Shopping", "Press"], ["Dice", "none"]]).problems == reckon(GAMES).problems


def test_mixed_press_draws_a_note_until_it_is_parted():
    assert any("Press full, none and public" in message for _, message in problems(GAMES, "note"))
    assert not any("together" in each for _, each in problems(GAMES, "note", lists=[{"List": "Q", "Press": "none"}]))


def test_provisional_players_follow_the_rest_with_no_rank():
    games = [game("1", "A"), game("2", "A", ["New Boy", *SEVEN[1:]])]
    rows = report("Ratings", games, settings={"Minimum games": 2})
    assert [(row["Rank"], row["Board"], row["Status"]) for row in rows] == [(1, 1, None)] * 6 + [
        (None, None, "provisional")
    ] * 2
    assert [row["Player"] for row in rows[6:]] == ["Ann Able", "New Boy"]


@pytest.mark.parametrize(
    ("settings", "active", "is_listed"),
    [
        ({}, None, False),
        ({}, "yes", True),
        ({"Inactive after": 14}, None, True),
        ({"Inactive after": 14}, "no", False),
        ({"Inactive after": 14, "As of": date(2021, 3, 2)}, None, False),
        ({"To": date(2020, 6, 1)}, None, True),
        ({"List inactive players": "yes"}, None, True),
    ],
)
def test_inactive_after(settings, active, is_listed):
    games = [
        game("1", "A", Finished=date(2020, 1, 1)),
        game("2", "E", ["New Boy", *SEVEN[1:]], Finished=date(2021, 3, 1)),
    ]
    others = {"settings": {"Inactive after": 12} | settings, "players": [{"Player": SEVEN[0], "Active": active}]}
    assert (SEVEN[0] in by_player(report("Ratings", games, **others), "Rank")) == is_listed


def test_an_undated_game_is_left_out_of_a_season_with_a_warning():
    games, settings = [game("1", "A", Finished=date(2020, 1, 1)), game("2", "E")], {"From": "2020"}
    assert len(pipeline.rate(ledger(games, settings=settings)).games) == 1
    assert "1 game with no date" in problems(games, "warning", settings=settings)[0][1]


@pytest.fixture
def book(tmp_path):
    lists = [{"List": "Ann's gunboat", "Press": "none", "Minimum games": 6}]
    path = write_workbook(tmp_path / "site.xlsx", GAMES[:30], lists=lists, settings={"Latest issue": "No. 1"})
    assert run("update", path).status == 0
    return path


def test_every_door_gives_the_list(book, validate):
    expected = report("Ratings", GUNBOAT[:10], settings={"Minimum games": 6})
    assert read_ratings(book, "Ann's gunboat") == expected and not dipxl.update(book).changed
    assert json.loads(run("show", book, "Ratings", "--list", "ann's GUNBOAT", "--format", "json").out) == expected
    assert set(dipxl.tables(book, list="Ann's gunboat")["History"]["Game"]) == {each["Game"] for each in GUNBOAT[:10]}
    assert "10 games rated" in run("bulletin", book, "--list", "Ann's gunboat").out
    assert "\nAnn's gunboat\n" in (book.parent / "site bulletin No. 1.txt").read_text("utf-8")
    assert "Choose Main or Ann's gunboat" in run("show", book, "Ratings", "--list", "Other").err
    assert not [each for each in validate(book) if "styles" not in each[0]]


def test_each_list_is_frozen_with_the_issue(book):
    with editing(book) as workbook:
        workbook["Games"].append([GAMES[31].get(cell.value) for cell in workbook["Games"][1]])
    was, now = (by_player(report("Ratings", GUNBOAT[:games]), "Rating") for games in (10, 11))
    changes = dipxl.tables(book, list="Ann's gunboat")["Changes"]
    assert len(changes) == sum(GAMES[31][power] != "-" for power in list(GAMES[31])[1:8])
    assert all(row.Change == now[row.Player] - was.get(row.Player, 600) for row in changes.itertuples())


def test_ratings_under_another_system_are_never_compared_with_an_issue(book):
    assert dipxl.tables(book, settings={"System": "Skill"})["Changes"].empty


@pytest.mark.slow
def test_a_removed_list_is_emptied_and_a_copy_of_its_sheet_is_left_alone(book):
    with editing(book) as workbook:
        workbook.copy_worksheet(workbook["Ann's gunboat"]).title = "Last year"
        workbook["Lists"].delete_rows(2)
    kept = read_sheet(book, "Last year")
    assert run("update", book).status == 0
    assert read_report(book, "Ann's gunboat") == [] and read_sheet(book, "Last year") == kept


@pytest.mark.slow
def test_a_list_that_an_error_stops_says_so_and_holds_the_issue_back(book):
    with editing(book) as workbook:
        workbook["Lists"]["C2"], workbook["Settings"]["B2"] = "lots", "No. 2"
    assert run("update", book).status == 1
    assert openpyxl.load_workbook(book)["Ann's gunboat"]["A1"].value.startswith("NOT UPDATED")
    assert {row["Issue"] for row in read_report(book, "Published")} == {"No. 1"}


def test_a_list_of_one_players_games_knows_him_by_an_alias():
    his = [each for each in GAMES if "Player 3" in each.values()]
    players = [{"Player": "Player 3", "Aliases": "Trey"}]
    outcome = reckon(GAMES, players=players, lists=[{"List": "Some", "Player": "trey"}])
    assert 0 < len(his) < len(GAMES) and records(outcome.tables["Some"]) == report("Ratings", his, players=players)


@pytest.mark.parametrize(
    ("name", "sheet"),
    [
        ("Season 2025/26", "Season 2025-26"),
        ("'Tis [not] a*b?", "Tis -not- a-b-"),
        ("The games that were played at the Red Lion", "The games that were played at t"),
        ("x" * 30 + "🎲", "x" * 30),
    ],
)
def test_a_list_may_have_a_name_that_no_sheet_could(tmp_path, name, sheet):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")], lists=[{"List": name}])
    for _ in range(2):
        assert run("update", path).status == 0
        assert by_player(read_report(path, sheet), "Rating")["Ann Able"] == 900
    assert name in read_sheet(path, sheet)[0][0] and name in dipxl.tables(path)
    assert run("bulletin", path, "-o", tmp_path / "out.xlsx").status == 0
    assert sheet in openpyxl.load_workbook(tmp_path / "out.xlsx").sheetnames
    with editing(path) as book:
        book["Lists"]["A2"] = "Another"
    assert run("update", path).status == 0
    assert read_report(path, sheet) == []


def test_two_lists_may_not_come_to_one_sheet():
    [(cell, message)] = problems(GAMES, lists=[{"List": "2025/26"}, {"List": "2025-26"}])
    assert cell == "Lists!A3" and "both have a sheet called 2025-26" in message
