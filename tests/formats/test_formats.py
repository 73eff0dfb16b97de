"""A workbook saved by any release opens, whole, in this one. The samples are frozen: never make them again."""

import shutil
from pathlib import Path

import pytest

import dipxl
from dipxl.changes.lineage import keeping
from dipxl.jobs.files.opening import open_book
from dipxl.model.mark import FORMAT
from dipxl.workbook.ownership import dipxl_sheets
from tests import engines
from tests.keeper import check, is_showing
from tests.parts import parts, sheet_parts
from tests.support import by_player, editing, game, read_report, read_sheet, run, write_csv


@pytest.fixture
def book(tmp_path):
    """Invented games: 1971A and 1971B were published as No. 1; since then came 1971D and a what-if."""
    return Path(shutil.copy(Path(__file__).with_name("format-1.xlsx"), tmp_path))


def test_every_format_has_a_sample():
    assert {path.name for path in Path(__file__).parent.glob("*.xlsx")} >= {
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


@pytest.fixture
def third(tmp_path):
    """Format 2 as the third release saves it, with Live, a further list, an event and a circuit.

    Invented games. No. 1 gave G1 to France, and No. 2 corrected that to England. A deputy's G3 was then merged, and Gus
    Grant was forgotten.
    """
    return Path(shutil.copy(Path(__file__).with_name("format-2-release-3.xlsx"), tmp_path))


def reports_in(path, *names):
    grids = {name: open_book(path).read(name).rows[3:] for name in names}
    return {name: [dict(zip(top, row, strict=False)) for row in rows] for name, (top, *rows) in grids.items()}


@pytest.mark.slow
def test_the_third_releases_workbook_keeps_its_inputs_its_issues_and_its_figures(third):
    before, sheets = parts(third), sheet_parts(third)
    names = ("Ratings", "Changes", "Gunboat", "League", "Scores", "Circuit Standings", "Published")
    then = reports_in(third, *names)
    outcome = dipxl.update(third)
    assert [each for each in outcome.problems if each.level != "note"] == [] and not outcome.notices
    assert set(sheet_parts(third)) >= set(sheets)
    for name in ("Games", "Players", "Settings", "Lists", "Events", "Entrants", "Places", "Circuits", "Published"):
        assert parts(third)[sheet_parts(third)[name]] == before[sheets[name]], name
    now = reports_in(third, *names)
    for name, rows in then.items():
        assert rows and [{key: new[key] for key in old} for old, new in zip(rows, now[name], strict=True)] == rows
    # Each game is among seven newcomers, so its winner takes 50 from each of six.
    winners = {player for player, rating in outcome.standings.ratings.items() if rating == 900}
    assert winners == {"Bob Baker", "Hal Hart", "Una Upton"} and outcome.standings.ratings["Withdrawn 1"] == 550
    assert by_player(now["Gunboat"], "Rating")["Hal Hart"] == 900 and len(now["Gunboat"]) == 7
    # Ida Ince lost in the Cup, and leads it by her Handicap.
    assert now["League"][0]["Player"] == "Ida Ince"
    assert by_player(now["Circuit Standings"], "Points") == {"Ann Able": 10, "Hal Hart": 8}
    (correction,) = (row for row in now["Published"] if row["Entry"] == "correction")
    assert correction["Issue"] == "No. 2" and "The GM misread his notes" in correction.values()
    assert "setting" in {row["Entry"] for row in now["Published"]}


@pytest.mark.slow
def test_the_third_releases_workbook_remembers_its_merge_and_whom_it_forgot(third, tmp_path):
    book = open_book(third)
    (receipt,) = keeping.stored(book, dipxl_sheets(book)).receipts
    assert receipt.file == "deputy.xlsx"
    theirs = Path(shutil.copy(third, tmp_path / "theirs.xlsx"))
    with editing(theirs) as workbook:
        workbook["Games"]["C5"] = "Austria"
    merged = dipxl.merge(third, theirs)
    assert not merged.conflicts and merged.outcome.standings.ratings["Ann Able"] == 900
    assert dipxl.import_games(
        third, write_csv(tmp_path / "more.csv", [game("G4", "Italy", Finished="1 May 2021")])
    ).added
    assert not any(b"Gus Grant" in part for part in parts(third).values())


@pytest.mark.slow
def test_the_third_releases_live_works_as_it_was_saved_and_after_an_update(third):
    ironcalc = pytest.importorskip("ironcalc")
    as_saved, outcome = engines.in_ironcalc(ironcalc, third), dipxl.update(third)
    for values in (as_saved, engines.in_ironcalc(ironcalc, third)):
        assert is_showing(check(values, outcome, outcome))
