"""Replace All across the workbook reaches the marks of dipxl's sheets, and they are still known."""

import re
from datetime import date

import pytest

import dipxl
from dipxl.model.mark import ONLY_ADDED_TO, formula_sheet_mark, mark_text, read_mark, report_mark
from tests.support import SEVEN, by_player, editing, game, read_report, read_sheet, run, write_workbook

MARKS = [
    report_mark(12, 5),
    report_mark(12, 5, "St. Paul: 3", is_settled=False),
    report_mark(1200, 28, name="Ratings"),
    report_mark(12, 5, "Blitz", "Blitz_3", is_settled=False),
    formula_sheet_mark(),
    mark_text(ONLY_ADDED_TO),
]


def replaced(text, was, now):
    """As Excel replaces: in any case, and within words."""
    return re.sub(re.escape(was), now, text, flags=re.IGNORECASE)


@pytest.mark.parametrize("now", ["Matthew", "Ann Lee", ""])
@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_is_read_through_any_word_or_part_of_one(mark, now):
    words = re.findall("[A-Za-z][a-z]+", mark.partition(": ")[0])
    parts = {word[start:end] for word in words for start in range(len(word)) for end in range(start + 2, len(word) + 1)}
    found = {was: read_mark(replaced(mark, was, now)) for was in parts if was.lower() not in "st. paul blitz"}
    assert len(found) > 20 and [was for was, each in found.items() if each != read_mark(mark)] == []


@pytest.mark.parametrize(
    "line", ["Made by Tom, format 2.", "Made by hand, draft 2. Checked in week 3.", "Paid, row 2."]
)
def test_a_line_of_the_keepers_is_no_mark(line):
    assert read_mark(line) is None


def replace_all(path, was, now):
    with editing(path) as book:
        for cell in (cell for sheet in book for row in sheet for cell in row if isinstance(cell.value, str)):
            cell.value = replaced(cell.value, was, now)


@pytest.fixture
def book(tmp_path):
    games = [game("G1", "France", ["Mat", *SEVEN[1:]], Finished=date(2020, 1, 1))]
    path = write_workbook(tmp_path / "club.xlsx", games, settings={"Latest issue": "One"})
    dipxl.update(path)
    return path


@pytest.mark.slow
def test_update_and_merge_go_on_after_a_name_that_is_part_of_the_mark(book):
    theirs = book.with_name("theirs.xlsx")
    theirs.write_bytes(book.read_bytes())
    replace_all(theirs, "Mat", "Matthew")
    assert "forMatthew" in read_sheet(theirs, "Ratings")[2][0]
    for ran in (run("merge", book, theirs), run("update", theirs)):
        assert ran.status == 0 and "common past" not in ran.out, ran
    for path in (book, theirs):
        assert by_player(read_report(path, "Ratings"), "Rating")["Matthew"] == 550
        assert read_sheet(path, "Ratings")[2][0].startswith("Made by dipxl, format 2.")


@pytest.mark.slow
def test_published_with_no_mark_left_is_refused_with_what_to_type(book):
    with editing(book) as opened:
        opened["Published"]["A3"] = "Anything"
    ran = run("update", book)
    assert ran.status == 2 and "Published!A3" in ran.err and "Do not delete" in ran.err
    with editing(book) as opened:
        opened["Published"]["A3"] = ran.err.split('"')[1]
    assert run("update", book).status == 0
