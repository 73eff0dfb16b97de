"""An add-in that a release installed goes on working once dipxl is upgraded under it."""

import importlib
import sys

import pytest
import xlwings

from dipxl.excel import installing
from tests.excel.conftest import desktop, league, own_temporary_folder  # noqa: F401
from tests.excel.test_addin import settings
from tests.excel.test_functions import call, functions  # noqa: F401
from tests.promises.test_promises import python
from tests.promises.test_surface import surface
from tests.support import game, run

pytestmark = pytest.mark.slow


@pytest.fixture
def addin(releases, commit, tmp_path):
    path = tmp_path / "Microsoft/Excel/XLSTART/dipxl.xlam"
    path.parent.mkdir(parents=True)
    python(releases[commit], tmp_path, "-m", "dipxl", "addin", "install", "--output", path)
    return path


def test_its_button_updates_the_workbook_in_front(addin, league, monkeypatch):  # noqa: F811
    """Its VBA imports the module that has the add-in's name, and calls its main."""
    monkeypatch.setattr(xlwings.Book, "_mock_caller", None, raising=False)
    league.xl.set_mock_caller()
    importlib.import_module(addin.stem).main()
    assert league.active is league["Ratings"] and league["Ratings"]["C5"] > 600 and not league.excel.alerts


@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
def test_the_functions_that_it_imported_answer(addin, releases, commit, functions, call):  # noqa: F811
    assert settings(addin.read_bytes())[1]["UDF MODULES"] == functions.__name__
    row = game("G1", "France")
    games = (tuple(row), tuple(row.values()))
    given = {"games": games, "player": "Cat Clark", "ratings": ((600,) * 7,), "sharing": ((1, *[0] * 6),)}
    imported = {name: each for name, each in surface(releases[commit])["functions"].items() if name.startswith("DIP_")}
    answers = {name: call(name, *(given.get(each) for each, *_ in had)) for name, had in imported.items()}
    assert answers["DIP_RATING"] == [[900]] and answers["DIP_SCORES"] == [[300, *[-50] * 6]]
    assert all("Cat Clark" in answers[name][1] for name in ("DIP_RATINGS", "DIP_HISTORY", "DIP_LEAPFROG"))


def test_doctor_asks_for_a_new_one_only_if_it_differs(addin, commit, tmp_path, monkeypatch):
    """The first release's holds its switches as truth values, which Excel spoils in some languages."""
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr("dipxl.excel.EXCEL_PLATFORMS", (sys.platform,))
    monkeypatch.setattr("dipxl.excel.finding.is_excel_running", lambda: False)
    monkeypatch.setattr(installing, "sys", type("sys", (), {"platform": "win32", "executable": sys.executable}))
    ran = run("doctor")
    assert ran.status == 0 and str(addin) in ran.out
    assert ("Run: dipxl addin install" in ran.out) == (commit == "dbe2b3c")
    assert run("addin", "install").status == 0 and "addin install" not in run("doctor").out
