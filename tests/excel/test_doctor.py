"""dipxl doctor, with no Excel, with a sound one, and with one that misbehaves."""

import sys

import pytest
import xlwings

import dipxl
from dipxl.excel import checklist, installing
from dipxl.model.live_record import SHOWING
from tests.excel import excel
from tests.excel.doors import contents, work_out_live
from tests.excel.languages import LANGUAGES
from tests.support import run


@pytest.fixture
def computer(desktop, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr("dipxl.excel.EXCEL_PLATFORMS", (sys.platform,))
    monkeypatch.setattr(installing, "sys", type("sys", (), {"platform": desktop.platform, "executable": "/a/python"}))
    desktop.excel.on_open = open_as_excel_does
    return desktop


def open_as_excel_does(book):
    """The stand-in works out no formulas. IronCalc does Live's, and Player Card is given what two come to."""
    book.owner_file.touch()
    work_out_live(book)
    history, leader = book["History"].values, book["Ratings"]["B5"]
    row = next(row for (row, _), value in history.items() if value == leader)
    book["Player Card"].uncalculated = {(7, 1): leader, (26, 1): history[row, 2]}


def verdicts(ran, word):
    return [line.removeprefix(word).strip() for line in ran.out.splitlines() if line.startswith(word)]


def test_where_there_can_be_no_excel_it_says_what_is_installed(monkeypatch):
    monkeypatch.setattr("dipxl.excel.EXCEL_PLATFORMS", ())
    ran = run("doctor")
    assert ran.status == 0
    assert all(fact in ran.out for fact in (dipxl.__version__, sys.executable, f"xlwings {xlwings.__version__}"))


def test_it_tells_a_missing_a_sound_and_a_stale_add_in_and_never_starts_excel(computer):
    computer.quit()
    ran = run("doctor")
    assert (ran.status, verdicts(ran, "Add-in")[0][:6], verdicts(ran, "Excel")[0][:11]) == (0, "not in", "not running")
    run("addin", "install")
    assert verdicts(run("doctor"), "Add-in")[0].endswith("dipxl.xlam")
    installing.sys.executable = "/another/python"
    assert "another copy or version" in verdicts(run("doctor"), "Add-in")[0]


@pytest.mark.slow
def test_the_checklist_passes_and_leaves_the_keepers_workbook_alone(computer, league):
    computer.excel.language = LANGUAGES["French"]
    before = contents(league)
    ran = run("doctor")
    assert (verdicts(ran, "FAILED"), len(verdicts(ran, "ok")), ran.status) == ([], 12, 0)
    assert (computer.excel.books, contents(league)) == ([league], before)


@pytest.mark.slow
@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
def test_a_step_that_fails_is_reported_and_the_rest_are_tried(computer, monkeypatch):
    computer.excel.on_open = lambda book: book.owner_file.touch()
    monkeypatch.setattr(excel.Sheet, "Protect", lambda _: None)
    ran = run("doctor")
    card, live, protection = verdicts(ran, "FAILED")
    assert live.startswith("Live") and live.endswith("it says nothing")
    assert card.startswith("Player Card") and protection.endswith("the Update went ahead")
    assert (len(verdicts(ran, "ok")), ran.status) == (9, 1)


@pytest.mark.slow
@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
@pytest.mark.parametrize(("change", "failure"), [(None, "nobody moved"), (5.0, "the Update gave other ratings")])
def test_a_live_that_stands_still_or_is_wrong_is_reported(computer, monkeypatch, change, failure):
    def show_one_line(book):
        book["Live"].values |= {(2, 1): SHOWING, (6, 2): book["Ratings"]["B5"], (6, 3): 1.0, (6, 4): change}

    computer.excel.on_open = show_one_line
    monkeypatch.setattr(checklist, "_STEPS", {"Live": checklist._Trial.live})
    assert verdicts(run("doctor"), "FAILED") == [f"Live: {failure}"]


def test_a_busy_excel_is_reported(computer, pauses):
    def reject(name):
        raise excel.Rejected

    computer.excel.on_call = reject
    ran = run("doctor")
    assert ran.status == 1 and "Close any dialog" in ran.out
