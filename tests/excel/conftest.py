import atexit
import tempfile
import time

import pytest
import xlwings

from dipxl.excel import button, finding
from tests.excel import engine
from tests.support import random_games, write_workbook


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path_factory, monkeypatch):
    """Tests that run side by side must not take each other for a second click."""
    folder = str(tmp_path_factory.mktemp("temp"))
    monkeypatch.setattr(tempfile, "tempdir", folder)
    monkeypatch.setenv("TMPDIR", folder)


@pytest.fixture
def pauses(monkeypatch):
    """The lengths of the pauses that would have been made."""
    made = []
    monkeypatch.setattr(time, "sleep", made.append)
    return made


@pytest.fixture
def dropped_hooks(monkeypatch):
    dropped = []
    monkeypatch.setattr(atexit, "unregister", dropped.append)
    return dropped


@pytest.fixture(params=["win32", "darwin"])
def desktop(request, monkeypatch):
    monkeypatch.setattr(finding, "is_excel_running", lambda: bool(engine.RUNNING))
    return engine.Desktop(request.param, monkeypatch)


@pytest.fixture
def league(desktop, tmp_path):
    """Six games, open in Excel and not yet updated."""
    return desktop.open(write_workbook(tmp_path / "league.xlsx", random_games(1, 6)))


@pytest.fixture
def updated(league):
    button.update_book(league.xl)
    return league


@pytest.fixture
def press(monkeypatch):
    """Presses the button in a workbook, and returns the message boxes that appeared."""
    monkeypatch.setattr(xlwings.Book, "_mock_caller", None, raising=False)

    def pressing(workbook):
        workbook.xl.set_mock_caller()
        workbook.excel.alerts.clear()
        button.press()
        return list(workbook.excel.alerts)

    return pressing
