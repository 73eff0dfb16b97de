"""What keepers' files hold. The expected values were written by the release of format 2, and must never change."""

import zlib
from datetime import date
from pathlib import Path

import pytest

from benchmarks import release
from dipxl.changes.copies.copy import Copy
from dipxl.changes.lineage.lineage import FoundEdit, Trace
from dipxl.reading.importers.opening import book_of
from tests.changes.keepers import Kept
from tests.promises.test_promises import python, unpacked
from tests.support import SEVEN, editing, game, random_games, read_sheet, run, write_workbook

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


def in_plain(path):
    """The text that the hidden sheet's Braille patterns stand for."""
    patterns = "".join(cell for [cell] in read_sheet(path, "Lineage")[4:])
    return zlib.decompress(bytes(ord(sign) - 0x2800 for sign in patterns)).decode()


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
    assert in_plain(mine.path)[8:].startswith(f'[["{FIRST}"],')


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
    assert [(each.file, each.brought.split(), each.unrecorded) for each in stored.receipts] == [
        ("mine.xlsx", [], ""),
        ("theirs.xlsx", stored.steps[1:], SECOND),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("was", "now"), [("Ann Able", "Ann Smith"), ("France", "F"), ("Update", "x"), ("5", "3"), ("e", "é"), ("A", "")]
)
def test_no_replace_all_reaches_the_lineage(mine, was, now):
    """Replace All is made on the hidden sheet alone, since most of these would ruin the games."""
    before = opened(mine.path).stored
    with editing(mine.path) as book:
        for cell in book["Lineage"]["A"]:
            cell.value = cell.value.replace(was, now)
    assert opened(mine.path).stored == before
    assert not mine.set("68cf", Result="Italy").update().ran.err and "Lineage 2" not in mine.text()
    assert opened(mine.path).stored.steps[:-1] == before.steps


def test_the_lineage_has_no_letter_or_digit_in_it(mine):
    assert not any(sign.isalnum() or sign.isascii() for [cell] in read_sheet(mine.path, "Lineage")[4:] for sign in cell)


@pytest.mark.slow
def test_the_earlier_release_takes_it_for_a_lost_past_and_a_merge_says_so_first(mine, tmp_path):
    theirs = mine.copy("theirs").set("68cf", Result="Italy")
    released = unpacked(release.COMMITS[-1], tmp_path / "release")
    update = "import dipxl; print(*dipxl.update('theirs.xlsx').notices)"
    assert "Lineage was damaged, and starts again" in python(released, tmp_path, "-c", update)
    assert mine.merge(theirs) == 1 and mine.column("Result") == ["F"]
    assert mine.ran.out.startswith(f"Your workbook and {theirs.path} have no common past.")


def test_a_long_lineage_is_in_the_format_of_pythons_own_zlib(tmp_path):
    path = write_workbook(tmp_path / "long.xlsx", random_games(1, 400))
    assert run("update", path).status == 0
    assert len(in_plain(path)) > 64 << 10 and len(opened(path).stored.traces["Games"]) == 400
