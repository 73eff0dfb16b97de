import io
import re
import subprocess
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import openpyxl
import pytest
import xlwings
from lxml import etree

from dipxl.excel import addin, installing
from tests.support import run

STOCK = Path(xlwings.__file__).with_name("quickstart_addin_ribbon.xlam")
AWKWARD_PYTHON = r"C:\Users\Zoë & Co\AppData\Roaming\uv\tools\dipxl\Scripts\python.exe"


@pytest.fixture(scope="module")
def built():
    return addin.build(AWKWARD_PYTHON)


@pytest.fixture(scope="module")
def vba(built):
    """The source of each VBA module."""
    with warnings.catch_warnings(action="ignore"):
        from oletools.olevba import VBA_Parser
    return {Path(name).stem: code for _, _, name, code in VBA_Parser("dipxl.xlam", built).extract_macros()}


def edited(data, pattern, replacement):
    parts, result = ZipFile(io.BytesIO(data)), io.BytesIO()
    with ZipFile(result, "w") as copy:
        for name in parts.namelist():
            copy.writestr(name, re.sub(pattern, replacement, parts.read(name)))
    return result


def settings(data):
    """The name and the rows of an add-in's one sheet. openpyxl opens it only if it is called an .xlsm."""
    (sheet,) = openpyxl.load_workbook(edited(data, b"addin.macroEnabled", b"sheet.macroEnabled")).worksheets
    return sheet.title, dict(sheet.values)


def test_only_the_ribbon_and_the_settings_differ_from_xlwings_own(built):
    ours, theirs = ZipFile(io.BytesIO(built)), ZipFile(STOCK)
    assert sorted(ours.namelist()) == sorted(theirs.namelist())
    assert "xl/vbaProject.bin" in ours.namelist()
    differing = {name for name in ours.namelist() if ours.read(name) != theirs.read(name)}
    assert differing == {"customUI/customUI.xml", "xl/workbook.xml", "xl/worksheets/sheet1.xml"}


def test_the_ribbon_names_callbacks_that_the_vba_has(built, vba):
    ribbon = etree.fromstring(ZipFile(io.BytesIO(built)).read("customUI/customUI.xml"))
    stock = etree.fromstring(ZipFile(STOCK).read("customUI/customUI.xml"))
    assert [each.tag for each in ribbon.iter()] == [each.tag for each in stock.iter()]
    assert [each.get("label") for each in ribbon.iter("{*}button")] == ["Update ratings"]
    callbacks = [value for each in ribbon.iter() for key, value in each.items() if key.startswith(("on", "get"))]
    assert callbacks
    for module, name in (callback.split(".") for callback in callbacks):
        assert f"Sub {name}(control As IRibbonControl)" in vba[module]
        assert re.search(r'ThisWorkbook\.Name.*RunPython "import ".*\.main\(\)', vba[module], re.DOTALL)


def test_every_setting_that_the_vba_asks_for_is_on_the_add_ins_own_sheet(built, vba):
    name, values = settings(built)
    assert name == re.search(r'PROJECT_NAME As String = "(\w+)"', vba["xlwings"])[1] + ".conf"
    assert values.keys() == set(re.findall(r'GetConfig\("([^"]+)"', vba["xlwings"]))
    assert (values["INTERPRETER_WIN"], values["ADD_WORKBOOK_TO_PYTHONPATH"]) == (AWKWARD_PYTHON, "false")
    assert "Sub ImportPythonUDFs()" in vba["xlwings"]


def test_no_setting_is_a_boolean_which_the_vba_would_turn_into_a_word_of_its_own_language(built):
    values = settings(built)[1]
    assert {type(value) for value in values.values()} <= {str, type(None)}
    assert [values[name] for name in ("USE UDF SERVER", "DEBUG UDFS", "SHOW CONSOLE")] == ["False"] * 3


@pytest.mark.only_on("linux", "darwin")
def test_it_gains_no_validator_error(built, tmp_path, validate):
    """The validator gives up on a file with a ribbon, even xlwings' own, so the ribbon is left out."""
    for name, data in (("ours.xlam", built), ("theirs.xlam", STOCK.read_bytes())):
        (tmp_path / name).write_bytes(edited(data, b"<Relationship [^>]*customUI[^>]*>", b"").getvalue())
    complaints = validate(tmp_path / "ours.xlam")
    assert all(part for part, _ in complaints)
    assert not complaints - validate(tmp_path / "theirs.xlam")


def test_an_xlwings_without_the_add_in(tmp_path, monkeypatch):
    monkeypatch.setattr(addin, "xlwings_folder", lambda: tmp_path)
    ran = run("addin", "install", "--output", tmp_path / "dipxl.xlam")
    assert (ran.status, "lacks the add-in" in ran.err) == (2, True)


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Makes the installer see the given platform and Python, and an empty home folder."""
    for variable in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))

    def become(platform, python="/opt/dipxl/bin/python"):
        monkeypatch.setattr(installing, "sys", SimpleNamespace(platform=platform, executable=str(python)))

    return become


@pytest.mark.parametrize(("platform", "folder"), [("win32", "XLSTART"), ("darwin", "Startup.localized/Excel")])
def test_install_twice_and_remove_twice(computer, tmp_path, platform, folder):
    computer(platform)
    assert [run("addin", "install").status for _ in range(2)] == [0, 0]
    (place,) = tmp_path.glob(f"**/{folder}/*")
    assert place.name == "dipxl.xlam"
    assert settings(place.read_bytes())[1]["INTERPRETER_MAC"] == "/opt/dipxl/bin/python"
    script = tmp_path / f"Library/Application Scripts/com.microsoft.Excel/xlwings-{xlwings.__version__}.applescript"
    assert script.exists() == (platform == "darwin")
    assert run("addin", "remove").out.startswith("Removed")
    assert not place.exists()
    assert run("addin", "remove")[:2] == (0, "The add-in is not installed.\n")


@pytest.mark.parametrize("desktop", ["darwin"], indirect=True)
def test_installing_on_a_mac_runs_no_macro_at_exit(computer, desktop, dropped_hooks):
    computer("darwin")
    assert run("addin", "install").status == 0 and desktop.back_end.cleanup in dropped_hooks


@pytest.mark.only_on("linux", "darwin")
def test_a_mac_can_run_a_python_whose_path_has_spaces(computer, tmp_path):
    (tmp_path / "Ann's Tools").symlink_to(sys.prefix)
    python = tmp_path / "Ann's Tools" / Path(sys.executable).relative_to(sys.prefix)
    computer("darwin", python)
    assert run("addin", "install").status == 0
    interpreter = settings(next(tmp_path.rglob("dipxl.xlam")).read_bytes())[1]["INTERPRETER_MAC"]
    unquoted = f'{interpreter} -c "import sys; print(sys.executable, sys.argv[1])" "--wb=a b.xlsx"'
    assert subprocess.check_output(["sh", "-c", unquoted], text=True) == f"{python} --wb=a b.xlsx\n"
    assert "Leave out --output" in run("addin", "install", "-o", tmp_path / "dipxl.xlam").err


def test_a_mac_with_spaces_in_its_home_too_is_told_what_to_do(computer, tmp_path, monkeypatch):
    computer("darwin", "/Volumes/My Disk/python")
    monkeypatch.setenv("HOME", str(tmp_path / "My Home"))
    ran = run("addin", "install")
    assert (ran.status, "UV_TOOL_DIR" in ran.err) == (2, True)


def test_an_add_in_that_excel_holds_open(computer, monkeypatch):
    def locked(path, data):
        raise PermissionError(13, "Permission denied", str(path))

    computer("win32")
    monkeypatch.setattr(Path, "write_bytes", locked)
    ran = run("addin", "install")
    assert (ran.status, "Quit Excel" in ran.err) == (2, True)


@pytest.mark.parametrize("action", ["install", "remove"])
def test_a_mac_that_refuses_access_to_excels_folder_is_not_told_to_quit_excel(computer, monkeypatch, action):
    def refused(path, *_, **__):
        raise PermissionError(1, "Operation not permitted", str(path))

    computer("darwin")
    for method in ("write_bytes", "unlink", "open"):
        monkeypatch.setattr(Path, method, refused)
    ran = run("addin", action)
    assert ran.status == 2 and "macOS refused access" in ran.err and "Full Disk Access" in ran.err
    assert "Quit Excel" not in ran.err and "macOS refused access" in installing.condition()


@pytest.mark.parametrize("action", ["install", "remove"])
def test_linux_is_told_what_to_use(computer, action):
    computer("linux")
    ran = run("addin", action)
    assert (ran.status, "dipxl update BOOK.xlsx" in ran.err) == (2, True)


def test_output_only_writes_the_file(computer, tmp_path):
    computer("linux")
    assert run("addin", "install", "--output", tmp_path / "dipxl.xlam")[::2] == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["dipxl.xlam"]
    assert "rename it dipxl.xlam" in run("addin", "install", "-o", tmp_path / "other.xlam").err


@pytest.mark.parametrize(
    ("action", "name"), [("install", "league.xlsx"), ("install", "no/a.xlam"), ("remove", "a.xlam")]
)
def test_a_wrong_output(computer, tmp_path, action, name):
    computer("win32")
    assert run("addin", action, "-o", tmp_path / name).status == 2
    assert not list(tmp_path.iterdir())
