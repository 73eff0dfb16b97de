"""An import brings the rows of a workbook's other input sheets, and moves no rating by them."""

from datetime import date

import pytest

import dipxl
from dipxl.model.sheets import INPUT_SHEETS
from tests.changes.keepers import Kept
from tests.changes.layouts import by_player as in_rows
from tests.support import SEVEN, by_player, editing, game, read_report, run, write_workbook

OLD = game("Old", "France", Finished=date(2020, 1, 1), Press="full")
NEW = game("New", "Austria", ["Zed Zee", *SEVEN[:0:-1]], Finished=date(2020, 2, 2), Event="Cup", Round=1, Press="none")
ROWS = {
    "Players": {"Player": "Zed Zee", "Also known as": "Z. Zee", "Started": date(2001, 2, 3)},
    "Applicants": {"Player": "Yan Yew", "Preferences": "EF"},
    "Lists": {"List": "Gunboat", "Press": "none"},
    "Maps": {"Map": "Duel", "Powers": "Rome; Egypt"},
    "Events": {"Event": "Cup", "Scoring": "draw size", "Rounds": 1},
    "Entrants": {"Event": "Cup", "Player": "Zed Zee", "Team": "Reds"},
    "Places": {"Event": "Open", "Player": "Zed Zee", "Place": 1},
    "Circuits": {"Circuit": "Tour", "Best events": 2},
}


def imported(tmp_path, mine=None, games=(OLD, NEW), layout=list, **theirs):
    book = Kept(write_workbook(tmp_path / "mine.xlsx", layout([OLD]), **mine or {}))
    book.ran = run("import", book.path, write_workbook(tmp_path / "theirs.xlsx", list(games), **theirs))
    return book


def ratings(path):
    return by_player(dipxl.tables(path)["Ratings"].to_dict("records"), "Rating")


@pytest.mark.slow
@pytest.mark.parametrize("layout", [list, in_rows])
def test_every_sheet_comes_once(tmp_path, layout):
    assert ROWS.keys() == {name for name, sheet in INPUT_SHEETS.items() if sheet.key}
    book = imported(tmp_path, layout=layout, **{name.lower(): [row] for name, row in ROWS.items()})
    assert book.ran.status == 0 and "1 entrant added" in book.ran.out, book.ran
    assert not dipxl.diff(book.path, tmp_path / "theirs.xlsx").differences
    assert len(read_report(book.path, "Gunboat")) == 7
    again = run("import", book.path, tmp_path / "theirs.xlsx").out
    assert "was not changed" in again and again.count("1 there already") == len(ROWS)


@pytest.mark.slow
def test_a_row_that_differs_is_named_and_left(tmp_path):
    mine = {"events": [{"Event": "Cup", "Scoring": "draw size", "Rounds": 3}]}
    book = imported(tmp_path, mine, events=[{"Event": "CUP", "Rounds": 2}])
    assert 'CUP differs from Events!A2, left as it is: Rounds is "3" here, but "2" in the file.' in book.ran.out
    assert book.rows("Events") == mine["events"]


@pytest.mark.slow
def test_whatever_would_move_the_ratings_is_only_named(tmp_path):
    players = [
        {"Player": "Ann Able", "Opening rating": 900},
        {"Player": "Zed Zee", "Opening rating": 800, "Sort as": "Zee"},
        {"Player": "Bob Baker", "Also known as": "Cat Clark; Bobby"},
    ]
    theirs = {"players": players, "settings": {"Entry rating": 1000}, "lists": [{"List": "Main", "Press": "none"}]}
    book = imported(tmp_path, games=[NEW | {"Italy": "Yan Yew"} | {"Russia": "Xi Xu"}], **theirs)
    assert ratings(book.path) == ratings(
        write_workbook(tmp_path / "right.xlsx", [OLD, NEW | {"Italy": "Yan Yew", "Russia": "Xi Xu"}])
    )
    for words in ("Opening rating of Ann Able and Zed Zee", "spelling Cat Clark", "row of Main", "for Entry rating"):
        assert words in book.ran.out
    assert book.column("Also known as", "Players") == [None, "Bobby"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mine", "row"),
    [
        (None, {"Player": "Zed Zee"}),
        (None, {"Player": "Zed Zee", "Opening rating": 700}),
        (None, {"Player": "Zachary Zee", "Also known as": "Zed Zee"}),
        ([{"Player": "Zed Zee", "Sort as": "Zee"}], {"Player": "Zed Zee"}),
        ([{"Player": "Zachary Zee"}], {"Player": "Zachary Zee", "Also known as": "Zed Zee"}),
        ([{"Player": "Zachary Zee", "Also known as": "Zed Zee"}], {"Player": "Zed Zee"}),
    ],
)
def test_a_private_player_stays_private(tmp_path, mine, row):
    book = imported(tmp_path, {"players": mine}, players=[row | {"Private": "yes"}])
    bulletin = run("bulletin", book.path).out
    assert book.ran.status == 0 and len(book.rows()) == 2 and "Baker" in bulletin and "Zee" not in bulletin


def test_so_does_one_who_was_renamed_there_on_games_alone(tmp_path):
    players = [{"Player": "Zed Zee", "Private": "yes"}]
    theirs = Kept(write_workbook(tmp_path / "theirs.xlsx", [OLD, NEW], players=players)).update()
    book = Kept(write_workbook(tmp_path / "mine.xlsx", [OLD]))
    run("import", book.path, theirs.set("New", Austria="Yan Yew").update().path)
    bulletin = run("bulletin", book.path).out
    assert len(book.rows()) == 2 and "Baker" in bulletin and "Yew" not in bulletin


@pytest.mark.parametrize(
    ("mine", "mark", "words"),
    [([{"Player": "Zed Zee", "Private": "no"}], "Private", "marks Zed Zee as Private"), (None, "Privat", "Privat")],
)
def test_his_games_stay_out_if_the_mark_cannot_come(tmp_path, mine, mark, words):
    book = imported(tmp_path, {"players": mine}, players=[{"Player": "Zed Zee", mark: "yes"}])
    assert book.ran.status and words in book.ran.err and len(book.rows()) == 1


@pytest.mark.slow
def test_a_row_that_would_be_an_error_is_left_out(tmp_path):
    events = [{"Event": "Cup", "Scoring": "draw size"}, {"Event": "Open", "Scoring": "by lot"}]
    book = imported(tmp_path, events=events, lists=[{"List": "At home", "Venue": "Leeds"}])
    assert book.ran.status == 1 and "Open was not added" in book.ran.out and "At home was not added" in book.ran.out
    assert book.column("Event", "Events") == ["Cup"] and len(book.rows()) == 2 and "error" not in book.ran.err


@pytest.mark.slow
def test_my_own_sheet_of_that_name_is_not_typed_on(tmp_path):
    diary = [["Date", "Venue"], ["May", "Hall"]]
    book = imported(tmp_path, {"events": diary}, events=[ROWS["Events"]])
    assert "The sheet Events is your own" in book.ran.out and book.rows("Events") == [{"Date": "May", "Venue": "Hall"}]


@pytest.mark.slow
def test_a_blank_event_and_a_ditto_mark_come_as_what_they_stand_for(tmp_path):
    places = [ROWS["Places"], {"Event": '"', "Player": "Ann Able", "Place": 2}]
    theirs = {"events": [ROWS["Events"]], "entrants": [{"Event": None, "Player": "Zed Zee"}], "places": places}
    book = imported(tmp_path, {"events": [{"Event": "League", "Scoring": "draw size"}]}, **theirs)
    assert (book.column("Event", "Entrants"), book.column("Event", "Places")) == (["Cup"], ["Open", "Open"])


@pytest.mark.slow
def test_what_is_new_to_an_earlier_releases_workbook_is_read(tmp_path):
    book = Kept(write_workbook(tmp_path / "mine.xlsx", [OLD])).update()
    with editing(book.path) as opened:
        for sheet in (sheet for sheet in opened if sheet.title != "Games"):
            sheet["A3"] = sheet["A3"].value.replace(" Headers 3.", "")
    rows = {"events": [ROWS["Events"] | {"Best games": 1}], "places": [ROWS["Places"]], "circuits": [ROWS["Circuits"]]}
    assert run("import", book.path, write_workbook(tmp_path / "theirs.xlsx", [OLD, NEW], **rows)).status == 0
    assert "can now read" not in book.text() and read_report(book.path, "Circuit Standings")[0]["Player"] == "Zed Zee"
