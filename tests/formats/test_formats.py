"""A workbook saved by any release opens, whole, in this one. The samples are frozen: never make them again."""

import shutil
from pathlib import Path

import pytest

from dipxl.model.mark import FORMAT
from tests.parts import parts, sheet_parts
from tests.support import by_player, editing, read_report, read_sheet, run


@pytest.fixture
def book(tmp_path):
    """Invented games: 1971A and 1971B were published as No. 1; since then came 1971D and a what-if."""
    return Path(shutil.copy(Path(__file__).with_name("format-1.xlsx"), tmp_path))


def test_every_format_has_a_sample():
    assert {path.name for path in Path(__file__).parent.glob("*.xlsx")} == {
        f"format-{n + 1}.xlsx" for n in range(FORMAT)
    }


@pytest.mark.slow
def test_format_1_keeps_its_inputs_its_issue_and_its_figures(book):
    before, sheets = parts(book), sheet_parts(book)
    reports = {name: read_report(book, name) for name in ("Ratings", "History", "Leap Frog", "Changes", "What If")}
    assert run("update", book).status == 0 and set(sheet_parts(book)) >= set(sheets)
    for name in ("Games", "Players", "Settings", "Applicants", "Published"):
        assert parts(book)[sheets[name]] == before[sheets[name]]
    for name, rows in reports.items():
        figures = [header for header in rows[0] if header != "Working"]
        now, then = ([[row[header] for header in figures] for row in each] for each in (read_report(book, name), rows))
        assert now == then
    # In 1971D Ann, at 550, takes 85 from Cat at 900 and 50 from each of five equals.
    assert by_player(read_report(book, "Changes"), "Change")["Ann Able"] == 335
    assert read_sheet(book, "Start")[6][:4] == [1, "Ann Able", 885, 885]


def test_format_1_takes_another_game_and_its_formulas_still_work(book, office):
    with office.editing(book):
        office.type("Games", "A10:J10", [["1971E", None, *(f"New {letter}" for letter in "ABCDEFG"), "Turkey"]])
        assert office.shown("Start", "A2").startswith("The reports are out of date")
    assert run("update", book).status == 0
    with office.editing(book, save=False):
        assert office.shown("Start", "A2") == "The reports are up to date."
        assert office.values("Player Card", "A9:H9") == [[900, 900, 1, 4, 1, 1, 0, 0]]
        assert office.values("Player Card", "E26:G26") == [[600, 300, 900]]


@pytest.mark.slow
def test_format_2_keeps_its_inputs_its_lists_its_issue_and_its_lineage(tmp_path):
    """Invented games. No. 1 has three of them, with two further lists; 1971D came since, and was then corrected."""
    book = Path(shutil.copy(Path(__file__).with_name("format-2.xlsx"), tmp_path))
    theirs = Path(shutil.copy(book, tmp_path / "theirs.xlsx"))
    before, sheets = parts(book), sheet_parts(book)
    names = ("Ratings", "Changes", "Gunboat", "All maps", "League", "Scores", "Edits")
    reports = {name: read_report(book, name) for name in names}
    assert run("update", book).status == 0
    for name in ("Games", "Players", "Settings", "Lists", "Maps", "Events", "Entrants", "Published"):
        assert parts(book)[sheet_parts(book)[name]] == before[sheets[name]]
    for name, rows in reports.items():
        assert [{header: row[header] for header in rows[0]} for row in read_report(book, name)] == rows
    # In 1971D Ann, at 500, takes 82 from Cat at 815, 69 from each of two at 693 or 692, and 50 from three equals.
    assert by_player(read_report(book, "Changes"), "Change")["Ann Able"] == 370
    assert "since it was published" not in run("check", book).out
    with editing(theirs) as workbook:
        workbook["Games"]["J8"] = "Turkey"
    assert run("merge", book, theirs).status == 0 and read_sheet(book, "Games")[7][9] == "Turkey"
