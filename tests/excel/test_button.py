"""What the keeper is told, and what is left behind when something goes wrong."""

import itertools
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import xlwings

import dipxl
from dipxl.excel import button
from dipxl.excel.button import update_book
from dipxl.excel.update_lock import only_update
from dipxl.model.look import CUT_SHORT
from dipxl.workbook import saving
from tests.excel import excel
from tests.excel.doors import contents, through_file_door
from tests.support import random_games, run, write_workbook

UNTOUCHED = (True, True, True, excel.AUTOMATIC, False)


def void_a_game(book, row=2):
    book["Games"]["K1"], book["Games"][f"K{row}"] = "Status", "void"


def backups(book):
    return list((book.path.parent / saving.BACKUP_FOLDER).glob("*"))


def busy(times=None):
    """Rejects so many calls, or all of them."""
    calls = itertools.count()

    def reject(name):
        number = next(calls)
        assert number < 20_000, "it would have gone on for ever"
        if times is None or number < times:
            raise excel.Rejected("call was rejected by callee")

    return reject


@contextmanager
def held_open(path):
    """As Excel holds a workbook: others may read it, but not write to it."""
    if sys.platform == "win32":
        import win32file

        handle = win32file.CreateFile(
            str(path), win32file.GENERIC_READ, win32file.FILE_SHARE_READ, None, win32file.OPEN_EXISTING, 0, None
        )
        yield
        handle.Close()
    else:
        import fcntl

        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield


def test_a_good_update_says_nothing_backs_up_and_never_saves(league, press):
    saved = league.path.read_bytes()
    assert press(league) == []
    assert league.active is league["Ratings"]
    assert [path.read_bytes() for path in (league.path, *backups(league))] == [saved, saved]
    assert league.excel.settings() == UNTOUCHED


@pytest.mark.slow
def test_five_backups_are_kept(league):
    for turn in range(7):
        league["Games"]["A2"] = f"Game {turn}"
        league.save()
        update_book(league.xl)
    assert len(backups(league)) == 5


def test_nothing_is_written_when_nothing_changed(updated):
    updated.save()
    updated.active = updated["Games"]
    updated.excel.calls.clear()
    assert not update_book(updated.xl).changed
    assert {name for name in updated.excel.calls if name.endswith("=")} <= {"StatusBar=", "DisplayAlerts="}
    assert (len(backups(updated)), updated.active) == (1, updated["Ratings"])


def test_a_report_that_was_sorted_or_typed_over_is_put_right(updated):
    before = contents(updated)
    updated["Ratings"]["C7"] = 9999.0
    assert update_book(updated.xl).changed
    assert contents(updated) == before


def test_errors_in_the_data_show_checks_even_if_it_was_hidden(updated, press):
    updated["Games"]["I2"], updated["Checks"].is_visible = "Narnia", False
    assert press(updated) == []
    assert updated.active is updated["Checks"]
    assert "Narnia" in updated["Checks"]["D5"]


def _change(sheet, **changes):
    return lambda book: vars(book[sheet] if sheet else book).update(changes)


def _type(sheet, cell, value):
    return lambda book: book[sheet].__setitem__(cell, value)


def _protect_and_need_a_sheet(book):
    book.is_protected, book["History"].name = True, "Old History"


REFUSALS = {
    "has no sheet called Games": _change("Games", name="Spiele"),
    "The sheet History is protected": _change("History", is_protected=True),
    "structure is protected": _protect_and_need_a_sheet,
    "is open as read-only": _change("", is_read_only=True),
    "The sheet Ratings is not one that dipxl made": _type("Ratings", "A3", "My own list"),
    "newer dipxl": _type("Checks", "A3", "Made by dipxl, format 99."),
}


@pytest.mark.slow
@pytest.mark.parametrize("words", REFUSALS)
def test_a_refusal_is_a_message_box_and_changes_nothing(updated, press, words):
    void_a_game(updated)
    REFUSALS[words](updated)
    before = contents(updated)
    (message,) = press(updated)
    assert words in message
    assert (contents(updated), updated.excel.settings()) == (before, UNTOUCHED)


def test_a_csv_open_in_excel_is_refused(league, press):
    league.name = "games.csv"
    league.xl = xlwings.books["games.csv"]
    assert "Use Save As" in press(league)[0]
    assert len(league.sheets) == 1


def test_nothing_is_written_without_a_backup(league, press):
    (league.path.parent / saving.BACKUP_FOLDER).write_text("a file in the way")
    assert "no backup could be put" in press(league)[0]
    assert len(league.sheets) == 1


@pytest.fixture
def publishing(desktop, tmp_path):
    """One issue is published, and another is due."""
    path = write_workbook(tmp_path / "a.xlsx", random_games(1, 3, pool=7), settings={"Latest issue": "One"})
    run("update", path)
    book = desktop.open(path)
    void_a_game(book)
    book["Settings"]["B2"] = "Two"
    book.save()
    return book


def test_a_formula_under_published_is_not_overwritten(publishing, press):
    row = max(publishing["Published"].values)[0] + 2
    publishing["Published"].put_formula(f"B{row}", '=""', "")
    assert f"Row {row} of Published has a formula" in press(publishing)[0]


@pytest.mark.slow
@pytest.mark.parametrize("place", ["a.xlsx", "https://d.docs.live.net/0123abcd/Lists/a.xlsx"])
def test_with_no_file_here_there_is_no_backup_or_bulletin(publishing, press, place):
    publishing.full_name = place
    files = set(publishing.path.parent.rglob("*"))
    (message,) = press(publishing)
    assert "no backup was made" in message
    assert "bulletin was not written" in message
    assert "Two" in publishing["Published"].values.values()
    assert set(publishing.path.parent.rglob("*")) == files


def test_the_synced_copy_of_a_onedrive_workbook_is_backed_up(league, press, monkeypatch):
    monkeypatch.setenv("OneDriveConsumer", str(league.path.parent))
    league.full_name = f"https://d.docs.live.net/{league.path.parent.name}/league.xlsx"
    assert press(league) == []
    assert len(backups(league)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("is_on_onedrive", [True, False])
def test_a_file_that_cannot_be_read_stops_the_update_unless_onedrive_has_it(league, monkeypatch, press, is_on_onedrive):
    def held(path, *_, **__):
        raise PermissionError

    if is_on_onedrive:
        monkeypatch.setenv("OneDriveConsumer", str(league.path.parent))
        league.full_name = f"https://d.docs.live.net/{league.path.parent.name}/league.xlsx"
    monkeypatch.setattr(Path, "open", held)
    assert ["no backup could be put" in message for message in press(league)] == ([] if is_on_onedrive else [True])
    assert len(league.sheets) == (6 if is_on_onedrive else 1)


@pytest.mark.slow
def test_a_settings_sheet_in_the_workbook_gets_a_warning(league, press):
    league.sheets.append(excel.Sheet(league, "MyAddin.conf"))
    assert "myaddin.conf" in press(league)[0]


@pytest.mark.slow
def test_a_page_that_cannot_be_set_up_does_not_stop_the_figures(league, press):
    def no_printer(name):
        if name == "PageSetup":
            raise excel.ExcelError

    league.excel.on_call = no_printer
    assert press(league) == ["The figures are written, but Excel would not set the page set-up."]
    assert league["Ratings"]["A5"] == 1


def test_a_busy_excel_gets_a_plain_message(league, press):
    def editing(name):
        if name == "UsedRange":
            raise excel.ExcelError("call was rejected")

    league.excel.on_call = editing
    assert "If a cell is being edited" in press(league)[0]
    assert league.excel.settings() == UNTOUCHED


@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
def test_an_excel_that_is_busy_for_a_moment_is_waited_for(desktop, league, pauses):
    league.excel.on_call = busy(times=20)
    assert update_book(league.xl).changed
    # xlwings also pauses once for each report whose defined name it does not find.
    assert len(pauses) == 20 + len(league.names) and desktop.back_end.N_COM_ATTEMPTS == 0


@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
@pytest.mark.parametrize("from_call", ["StatusBar=", "UsedRange", "Bold=", "Value="])
def test_an_excel_that_turns_busy_for_good_gets_a_message_in_under_a_minute(league, press, pauses, from_call):
    def editing(name):
        if name == from_call:
            league.excel.on_call = busy()

    league.excel.on_call = editing
    assert "If a cell is being edited" in press(league)[0]
    assert sum(pauses) < 60


def test_a_fault_in_dipxl_is_a_message_box_too(league, press, monkeypatch):
    monkeypatch.setattr(button.pipeline, "reckon", None)
    assert "Something unexpected" in press(league)[0]
    assert league.excel.settings() == UNTOUCHED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("desktop", "failure"), [("darwin", excel.ExcelError), ("win32", KeyboardInterrupt)], indirect=["desktop"]
)
def test_after_a_failure_at_any_write_each_report_is_old_new_or_says_so(desktop, publishing, failure):
    path, app = publishing.path, desktop.excel
    app.Calculation = excel.MANUAL if failure is KeyboardInterrupt else excel.AUTOMATIC
    settings, old = app.settings(), contents(publishing)
    new = contents(excel.Workbook(excel.Excel(), through_file_door(path)))
    app.calls.clear()
    update_book(publishing.xl)
    for doomed in range(1, app.calls["Value="] + 1, 2 if failure is KeyboardInterrupt else 5):
        book = desktop.open(path)
        app.calls.clear()

        def fail(name, doomed=doomed):
            if name == "Value=" and app.calls[name] == doomed:
                raise failure

        app.on_call = fail
        with pytest.raises(KeyboardInterrupt if failure is KeyboardInterrupt else dipxl.DipxlError):
            update_book(book.xl)
        assert app.settings() == settings
        for sheet in contents(book):
            is_just_added = not sheet[2] and sheet[0] not in {name for name, *_ in old}
            assert sheet in old or sheet in new or is_just_added or book[sheet[0]]["A1"] == CUT_SHORT
        update_book(book.xl)
        # A sheet that was being added is left under the name that Excel gave it, where it is in nobody's way.
        assert [sheet for sheet in contents(book) if not sheet[0].startswith("Sheet")] == new


def test_a_first_update_that_fails_leaves_no_sheet_in_the_way(league):
    def fail(name):
        if name == "Value=":
            raise excel.ExcelError

    league.excel.on_call = fail
    with pytest.raises(dipxl.DipxlError, match="part of the way"):
        update_book(league.xl)
    league.excel.on_call = lambda name: None
    assert update_book(league.xl).changed


def test_an_issue_is_never_left_half_frozen(publishing):
    before = dict(publishing["Published"].values)

    def garble(name):
        if name == "Value" and len(publishing["Published"].values) > len(before):
            publishing["Published"].values[max(publishing["Published"].values)] = "garbled"

    publishing.excel.on_call = garble
    with pytest.raises(dipxl.DipxlError, match="Published!"):
        update_book(publishing.xl)
    assert publishing["Published"].values == before


@pytest.mark.slow
def test_a_second_click_is_turned_away_and_a_crash_leaves_no_guard(league, press):
    code = "from dipxl.excel.update_lock import only_update\nwith only_update():\n print(flush=True)\n input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        league.excel.StatusBar = "the first Update's progress"
        assert "already running" in press(league)[0]
        assert (len(league.sheets), league.excel.StatusBar) == (1, "the first Update's progress")
        first.kill()
    assert press(league) == []
    with only_update():
        assert league["Ratings"]["A5"] == 1


@pytest.mark.parametrize("name", ["ratings (1).xlsx", "a=b.xlsx"])
def test_main_finds_the_workbook_that_the_add_in_names(desktop, tmp_path, monkeypatch, dropped_hooks, name):
    other = desktop.open(write_workbook(tmp_path / "a.xlsx", random_games(1, 2)))
    book = desktop.open(write_workbook(tmp_path / name, random_games(1, 2)))
    monkeypatch.setattr(sys, "argv", ["-c", f"--wb={name}", "--from_xl=1", "--hwnd=1"])
    monkeypatch.setattr(xlwings.main, "sys", type("sys", (), {"platform": desktop.platform, "argv": sys.argv}))
    dipxl.main()
    assert (len(book.sheets), len(other.sheets)) == (6, 1)
    # Under the button, a Mac needs xlwings' exit hook to give the status bar back.
    assert (desktop.back_end.cleanup in dropped_hooks) == (desktop.platform == "win32")


def test_main_outside_excel_says_what_to_call():
    with pytest.raises(dipxl.Refusal, match=r"call dipxl\.update"):
        dipxl.main()


@pytest.mark.slow
def test_xlwings_is_not_loaded_while_excel_is_not_running():
    code = (
        "import sys, pathlib; from dipxl.excel import button, finding; finding.is_excel_running = lambda: False; "
        "print(button.update_if_open(pathlib.Path(sys.executable)), {'xlwings', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["None", "set()"]


class TestCommand:
    @pytest.fixture(autouse=True)
    def where_excel_may_be(self, monkeypatch):
        monkeypatch.setattr("dipxl.excel.EXCEL_PLATFORMS", (sys.platform,))

    @pytest.fixture
    def league(self, league):
        league.owner_file.touch()
        return league

    def test_an_open_workbook_is_updated_in_excel(self, desktop, league, tmp_path, monkeypatch):
        desktop.open(write_workbook(tmp_path / "front.xlsx", [])).Activate()
        monkeypatch.chdir(tmp_path)
        saved = league.path.read_bytes()
        ran = run("update", "league.xlsx")
        assert (ran.status, ran.out[:28]) == (0, "Updated league.xlsx in Excel") and "AutoSave" in ran.out
        assert (league.active.name, league.path.read_bytes()) == ("Ratings", saved)
        assert league["Checks"]["A4"] == "Level"

    def test_another_file_of_the_same_name_is_updated_on_disk(self, league, tmp_path):
        (tmp_path / "other").mkdir()
        path = write_workbook(tmp_path / "other" / "league.xlsx", random_games(2, 2))
        assert run("update", path).out.startswith("Updated league.xlsx. ")
        write_workbook(path, random_games(2, 3))
        path.with_name("~$league.xlsx").touch()
        assert "is open in Excel" in run("update", path).err
        assert len(league.sheets) == 1

    def test_excel_is_never_started(self, desktop, league):
        desktop.quit()
        desktop.excel.calls.clear()
        assert "stale lock file" in run("update", league.path).err
        assert not desktop.excel.calls

    def test_excel_is_not_asked_about_a_file_that_nothing_has_open(self, league, tmp_path):
        league.excel.calls.clear()
        assert run("update", write_workbook(tmp_path / "closed.xlsx", random_games(2, 2))).status == 0
        assert not league.excel.calls

    def test_a_file_that_is_held_without_an_owner_file_is_looked_for_in_excel(self, league):
        league.owner_file.unlink()
        with held_open(league.path):
            assert run("update", league.path).out.startswith("Updated league.xlsx in Excel")

    def test_so_is_one_in_a_macs_cloud_folder(self, desktop, tmp_path):
        (tmp_path / "CloudStorage").mkdir()
        book = desktop.open(write_workbook(tmp_path / "CloudStorage" / "a.xlsx", random_games(2, 2)))
        assert run("update", book.path).out.startswith("Updated a.xlsx in Excel")

    def test_an_excel_that_stays_busy_is_given_up_on(self, league, pauses):
        league.excel.on_call = busy()
        ran = run("update", league.path)
        assert (ran.status, "If a cell is being edited" in ran.err) == (2, True)
        assert sum(pauses) < 6
        league.owner_file.unlink()
        assert run("update", league.path).status == 0

    def test_no_excel_is_ended_and_no_macro_is_run_at_exit(self, desktop, league, dropped_hooks):
        run("update", league.path)
        assert desktop.back_end.cleanup in dropped_hooks

    def test_a_namesake_in_the_cloud_might_be_the_same_file(self, league):
        league.full_name = "https://d.docs.live.net/0123abcd/Lists/league.xlsx"
        ran = run("update", league.path)
        assert (ran.status, "may be this very file" in ran.err) == (2, True)
