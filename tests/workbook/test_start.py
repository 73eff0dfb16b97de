"""Start, recalculated in each engine, and the values that it stores for where nothing calculates."""

import shutil
from pathlib import Path

import pytest

from dipxl.model.sample import NOTICE
from dipxl.workbook.stock.versions import OLD_SAMPLE_LINE
from tests.support import editing, game, read_report, read_sheet, run, write_csv

pytestmark = pytest.mark.slow
LINKS = "G6:G15"


def stored(path, rows, columns):
    cells = [[*row, *[None] * 7] for row in read_sheet(path, "Start")]
    return [["" if cell is None else cell for cell in row[columns]] for row in cells[rows]]


def keep_only(path, *sheets):
    with editing(path) as book:
        for name in set(book.sheetnames) - {"Start", "Games", "Last Update", *sheets}:
            book.remove(book[name])


def test_each_engine_shows_what_is_stored_and_what_ratings_says(recalculated, tmp_path):
    path = tmp_path / "made.xlsx"
    games = write_csv(tmp_path / "games.csv", [game("One", "France"), game("Two", "E/F/T")])
    assert run("new", path, "--from", games).status == 0
    keep_only(path, "Settings")
    assert run("update", path).status == 0
    values = recalculated(path)
    top = [[row[key] for key in ("Rank", "Player", "Rating", "Peak")] for row in read_report(path, "Ratings")]
    assert values.values("Start", "A7:D13") == top
    assert values.value("Start", "A2") == "The reports are up to date."
    assert values.values("Start", "A4:G15") == stored(path, slice(3, 15), slice(7))
    assert values.values("Start", LINKS) == [["Games"], ["Ratings"], ["Checks"], ["Settings"], *[[""]] * 6]


def test_a_link_goes_when_its_sheet_does(recalculated, template):
    keep_only(template, "Players")
    assert recalculated(template).values("Start", LINKS) == [["Games"], ["Players"], *[[""]] * 8]


@pytest.mark.parametrize(("old", "new"), [(OLD_SAMPLE_LINE, [NOTICE, ""]), ("Ask Ann", ["", "Ask Ann"])])
def test_renewal_turns_the_old_notice_into_one_that_can_go_and_keeps_other_words(office, tmp_path, old, new):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "format-2.xlsx", tmp_path))
    with office.editing(path):
        office.put("Start", "A23", old)
        office.put("Games", "A1", "Basil Okonkwo")
    assert run("update", path).status == 0
    with office.editing(path, save=False):
        assert [office.shown("Start", cell) for cell in ("A4", "A23")] == new
        office.put("Games", "A1", "Games")
        assert office.shown("Start", "A4") == ""
