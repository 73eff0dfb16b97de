"""Latest issue, Published and Changes, through a workbook file."""

import openpyxl
import pytest

from tests.support import SEVEN, by_player, editing, game, read_report, read_sheet, run, write_workbook

OTHERS = ["Hal Hill", "Ida Ives", "Jo Jones", "Kit King", "Lou Lamb", "Max Moss", "Ned Nash"]


@pytest.fixture
def book(tmp_path):
    games = [game("G1", "Austria"), game("G2", "Turkey", OTHERS), game("G3", "E/F", OTHERS)]
    path = write_workbook(
        tmp_path / "list.xlsx", games, settings={"Latest issue": "No. 1"}, players=[["Player", "Also known as"]]
    )
    assert "Published No. 1" in run("update", path).out
    return path


def update_after(path, edit):
    with editing(path) as workbook:
        edit(workbook)
    return run("update", path)


def add_game(workbook):
    workbook["Games"].append(["G4", "New Face", *SEVEN[1:], "England"])


def name_issue(name):
    return lambda workbook: workbook["Settings"].cell(2, 2, name or "")


def warnings(path):
    return [(row["Cell"], row["Message"]) for row in read_report(path, "Checks") if row["Level"] == "warning"]


def test_an_issue_freezes_the_list_once_and_writes_its_bulletin(book):
    frozen = [row for row in read_report(book, "Published") if row["Entry"] == "player"]
    assert {row["Name"]: row["Rating"] for row in frozen} == by_player(read_report(book, "Ratings"), "Rating")
    assert sorted(each.suffix for each in book.parent.glob("*No*")) == [".html", ".html", ".txt", ".xlsx"]
    assert "up to date" in run("update", book).out and read_report(book, "Changes") == []


@pytest.mark.slow
def test_changes_compares_today_with_the_issue_and_then_issue_with_issue(book):
    first = read_sheet(book, "Published")
    update_after(book, add_game)
    rows = {row["Player"]: list(row.values())[1:] for row in read_report(book, "Changes")}
    # Bob at 550 takes 55 from the newcomer and 50 from each of five equals.
    assert rows["Bob Baker"][:3] == [550, 855, 305] and rows["Bob Baker"][5] == 1
    assert rows["New Face"][:4] == [None, 545, -55, None] and len(rows) == 7
    assert read_sheet(book, "Changes")[0][0].endswith("from No. 1 to today")
    assert any("New since No. 1: New Face" in row["Message"] for row in read_report(book, "Checks"))
    assert read_sheet(book, "Published") == first
    update_after(book, name_issue("No. 2"))
    assert read_sheet(book, "Changes")[0][0].endswith("from No. 1 to No. 2")
    assert {row["Player"]: list(row.values())[1:] for row in read_report(book, "Changes")} == rows
    assert read_sheet(book, "Published")[: len(first)] == first and "up to date" in run("update", book).out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "cell", "words"),
    [
        (
            lambda workbook: workbook["Games"].cell(2, 9, "Italy"),
            "A2",
            "G1 was edited since it was published in No. 1: its Result was A",
        ),
        (lambda workbook: workbook["Games"].cell(3, 2, "Somebody Else"), "A3", "Austria was Hal Hill"),
        (lambda workbook: workbook["Games"].move_range("A2:I2", rows=4), "A6", "G1 has moved"),
        (lambda workbook: workbook["Games"].delete_rows(2), None, "G1 was published in No. 1, but is now removed"),
    ],
)
def test_checks_names_an_altered_game_until_the_next_issue(book, edit, cell, words):
    assert update_after(book, edit).status == 0
    [(found, message)] = warnings(book)
    assert found == cell and words in message
    update_after(book, name_issue("No. 2"))
    assert warnings(book) == []


def test_a_corrected_game_rated_before_the_published_one_is_not_taken_for_it(book):
    def correct(workbook):
        workbook["Games"]["J1"], workbook["Games"]["K1"], workbook["Games"]["K2"] = "Status", "Finished", "1972-01-02"
        workbook["Games"].append(["G1", *[None] * 8, "reversal", "1973-01-01"])
        workbook["Games"].append(["G1", *SEVEN, "Turkey", None, "1972-01-01"])

    assert update_after(book, correct).status == 0 and warnings(book) == []


def test_mending_a_name_by_alias_makes_no_phantom_player(book):
    update_after(book, lambda workbook: workbook["Players"].append(["Anne Able", "Ann Able"]))
    assert read_report(book, "Changes") == [] and read_report(book, "Checks") == []


@pytest.mark.slow
def test_withdrawing_an_issue(book):
    update_after(book, lambda workbook: (workbook["Published"].delete_rows(5, 100), name_issue(None)(workbook)))
    assert read_report(book, "Changes") == [] and "no issue is published" in read_sheet(book, "Changes")[1][0]
    update_after(book, name_issue("No. 1"))
    entries = [row["Entry"] for row in read_report(book, "Published")]
    assert entries == ["issue"] + ["player"] * 14 + ["game"] * 3 + ["setting"]


def test_the_keepers_notes_on_published_stay_where_they_are(book, resave):
    with editing(book) as workbook:
        workbook["Published"]["S5"] = "posted late"
        workbook["Published"].auto_filter.ref = "A4:S23"
        workbook["Published"]["A40"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
        add_game(workbook)
        name_issue("No. 2")(workbook)
    book = resave(book)
    assert run("update", book).status == 0
    rows = read_sheet(book, "Published")[4:]
    assert rows[0][18] == "posted late" and [row[0] for row in rows] == ["No. 1"] * 19 + ["No. 2"] * 21
    assert openpyxl.load_workbook(book)["Published"].auto_filter.ref == "A4:S44"


def test_published_is_never_passed_over_because_its_top_rows_were_moved(book):
    ran = update_after(book, lambda workbook: (workbook["Published"].insert_rows(1), name_issue(None)(workbook)))
    assert ran.status == 2 and "Do not delete" in ran.err


def test_nothing_is_published_while_there_are_errors(book):
    before = read_sheet(book, "Published")
    assert (
        update_after(
            book, lambda workbook: (workbook["Games"].cell(2, 9, "Prussia"), name_issue("No. 2")(workbook))
        ).status
        == 1
    )
    assert read_sheet(book, "Published") == before


def test_a_game_with_no_name_is_published_and_known_again(book):
    ran = update_after(book, lambda workbook: (workbook["Games"].cell(3, 1, ""), name_issue("No. 2")(workbook)))
    assert ran.status == 0
    assert (
        "since it was published" not in update_after(book, lambda workbook: workbook["Games"].cell(3, 1, "Named")).err
    )


def test_published_nearing_the_last_row_of_a_sheet(book):
    with editing(book) as workbook:
        workbook["Published"].move_range("A22:Q22", rows=1_048_570 - 22)
        name_issue("No. 2")(workbook)
    ran = run("update", book)
    assert ran.status == 1 and "Settings!B2" in ran.err and "no room" in ran.err
    assert not list(book.parent.glob("*No. 2*"))
