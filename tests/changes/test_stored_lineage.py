"""What keepers' files hold. The expected values were written by the release of format 2, and must never change."""

from datetime import date
from pathlib import Path

import pytest

from dipxl.changes.copies.copy import Copy
from dipxl.changes.lineage.lineage import FoundEdit, Trace
from dipxl.reading.importers.opening import book_of
from tests.changes.keepers import Kept
from tests.support import SEVEN, game, read_sheet, write_workbook

TESTS = Path(__file__).parents[1]
FIRST, SECOND = "0e99ac1e54bf", "99db113fd2ff"
LINE = (
    "#91911b0d:#d158c28a\tAustria:@Ann Able > Zed\tEngland:@Bob Baker\tFinished:=1970-03-15\tFrance:@Cat Clark\t"
    "Game:=68cf\tGermany:@Dan Doyle\tItaly:@Eve Evans\tNotes:#cf18b0ab\tResult:=F\tRussia:@Fay Frost\tTurkey:@Gus Grant"
)
RANKS = (
    "ANTARES ranks:=Novice 0/0, Amateur 5/1, Tactician 10/2, Strategist 15/3, Diplomat 20/4, Expert Diplomat 35/5, "
    "Master Diplomat 70/6, GrandMaster 105/7"
)


def opened(path):
    return Copy(path.name, book_of(path.name, path.read_bytes()))


@pytest.fixture
def mine(tmp_path):
    row = game("68cf", "F", ["Ann Able > Zed", *SEVEN[1:]], Finished=date(1970, 3, 15), Notes="Late", Venue="Leeds")
    players = [{"Player": "Ann Able", "Opening rating": 700}]
    return Kept(write_workbook(tmp_path / "mine.xlsx", [row], players=players)).update()


@pytest.mark.parametrize(
    "path",
    [TESTS / "formats" / "format-2.xlsx", *sorted((TESTS / "data" / "copies").glob("both-corrected-*.xlsx"))],
    ids=lambda path: path.stem,
)
def test_a_saved_workbook_traced_again_has_nothing_new(path):
    copy = opened(path)
    assert copy.stored.steps and copy.traced.lineage is copy.stored


def test_the_lines_and_the_name_of_a_first_step(mine):
    stored = opened(mine.path).stored
    assert stored.steps == [FIRST]
    assert stored.traces == {
        "Games": [Trace(f"{FIRST}.0", LINE)],
        "Settings": [Trace(f"{FIRST}.1", RANKS)],
        "Players": [Trace(f"{FIRST}.2", "Opening rating:=700\tPlayer:#34c8fae6")],
    }
    assert read_sheet(mine.path, "Lineage")[4][0].startswith(f'|54667283[["{FIRST}"],')


def test_the_steps_that_a_merge_records(mine):
    theirs = mine.copy("theirs").set("68cf", Result="Italy").add(game("B", "Turkey", SEVEN[::-1]))
    assert mine.merge(theirs) == 0
    stored = opened(mine.path).stored
    assert stored.steps == [FIRST, SECOND, "e1acd1f9b554", "325b3d31e1a7"]
    assert stored.traces["Games"][0].past == {"Result": [[FIRST, "=F"], [SECOND, ""]]}
    assert stored.edits == [
        FoundEdit(1, "corrected", "68cf", "Result", "F", "Italy"),
        FoundEdit(1, "added", "B", "Result", "", "Turkey"),
    ]
    assert read_sheet(mine.path, "Lineage")[4][0].startswith("|f1fbccda[")
