"""show, check, update and the command line as a whole."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

import dipxl
from dipxl.cli.parser import make_parser
from tests.support import SEVEN, game, read_report, run, write_csv, write_workbook

GAMES = [game("G1", "France", Finished="1972-03-15"), game("G2", "E/T")]


@pytest.fixture
def games(tmp_path):
    return write_csv(tmp_path / "games.csv", GAMES)


def test_json_has_iso_dates_nulls_and_an_empty_list_for_a_report_that_does_not_apply(games):
    rows = json.loads(run("show", games, "history", "--format", "json").out)
    assert (rows[2]["Finished"], rows[2]["Change"], rows[7]["Finished"]) == ("1972-03-15", 300, None)
    assert json.loads(run("show", games, "What If", "--format", "json").out) == []
    assert len(json.loads(run("show", games, "compare", "--format", "json").out)) == 7


def test_set_overrides_a_setting(games):
    ran = run("show", games, "History", "--format", "json", "--set", "stake=10", "--set", "Entry rating=1000")
    assert json.loads(ran.out)[2]["After"] == 1060


def test_printed_csv_never_lets_a_name_run_or_split(tmp_path):
    names = ["=x", "+1", "-Paul-", "@home", "Kendter, Sr.", 'Al "Ace"', "007"]
    ran = run("show", write_csv(tmp_path / "g.csv", [game("G", "F", names)]), "History", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(ran.out)))
    assert [row["Player"] for row in rows] == ["'=x", "'+1", "'-Paul-", "'@home", *names[4:]] and rows[0][
        "Change"
    ] == "-50"


def test_check_and_show_write_nothing_and_exit_1_on_errors(tmp_path):
    path = write_workbook(tmp_path / "bad.xlsx", [game("G", "Frnace")])
    before = path.read_bytes()
    checked, shown = run("check", path), run("show", path, "Ratings")
    assert (checked.status, shown.status, shown.out) == (1, 1, "")
    assert "error: Games!I2" in checked.out and "Games!I2" in shown.err
    assert json.loads(run("show", path, "Checks", "--format", "json").out)[0]["Cell"] == "I2"
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_warnings_do_not_change_the_exit_status(tmp_path):
    ran = run("update", write_workbook(tmp_path / "list.xlsx", [game("G", "F", [None, *SEVEN[1:]])]))
    assert ran.status == 0 and "warning: Games!B2" in ran.err and "Cat Clark" in ran.out


def test_show_warns_too_so_that_nothing_is_misread_in_silence(tmp_path):
    games = [game("G1", "F", ["Al O'Neil", *SEVEN[1:]]), game("G2", "T", ["Al O’Neil", *SEVEN[1:]])]
    ran = run("show", write_csv(tmp_path / "g.csv", games), "Ratings")
    assert ran.status == 0 and "warning: Games!B3" in ran.err and "warning" not in ran.out


def test_update_to_another_file_leaves_the_first_alone(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", GAMES)
    before = path.read_bytes()
    assert run("update", path, "-o", tmp_path / "out.xlsx").status == 0
    assert path.read_bytes() == before and len(read_report(tmp_path / "out.xlsx", "Ratings")) == 7


@pytest.mark.parametrize("command", ["update", "merge"])
@pytest.mark.parametrize(
    "only_there", [game("G9", "F"), game("G1", "F", SEVEN[1:] + SEVEN[:1]), game(None, "F", Status="void")]
)
def test_an_output_with_games_of_its_own_is_not_replaced(tmp_path, command, only_there):
    path = write_workbook(tmp_path / "list.xlsx", [game("G1", "F"), game("G2", "T")])
    out = write_workbook(tmp_path / "out.xlsx", [game("G2", "T"), only_there])
    before = out.read_bytes()
    ran = run(command, path, *[path] * (command == "merge"), "-o", out)
    assert (ran.status, out.read_bytes()) == (2, before) and "1 game that would be lost" in ran.err


def test_an_output_that_is_an_earlier_or_damaged_copy_is_backed_up_and_replaced(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", [game("1980A", "F"), game("1980B", "T")])
    out = write_workbook(tmp_path / "out.xlsx", [game("80a", "E", ["Misspelt", *SEVEN[1:]])])
    for before in (out.read_bytes(), out.read_bytes()[:200]):
        out.write_bytes(before)
        assert run("update", path, "-o", out).status == 0 and len(read_report(out, "History")) == 14
        assert before in [backup.read_bytes() for backup in (tmp_path / "dipxl-backups").iterdir()]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("", "required"),
        ("show games.csv Ratnigs", "no report called"),
        ("show games.csv Ratings --set Stak=1", "Did you mean Stake?"),
        ("check games.csv --set Stake=lots", "not a number"),
        ("check games.csv --set Stake", "NAME=VALUE"),
        ("check missing.xlsx", "no file called"),
        ("check .", "folder"),
        ("update games.csv", "dipxl new"),
        ("new games.csv", ".xlsx"),
        ("new no/such/folder.xlsx --empty", "no folder"),
    ],
)
def test_a_wrong_call_exits_2(games, monkeypatch, args, words):
    monkeypatch.chdir(games.parent)
    ran = run(*args.split())
    assert (ran.status, ran.out) == (2, "") and words in ran.err


def test_even_a_bug_is_not_a_traceback(games, monkeypatch):
    monkeypatch.delenv("DIPXL_DEBUG")
    monkeypatch.setattr("dipxl.reading.loading.load", lambda *_: 1 / 0)
    ran = run("check", games)
    assert ran.status == 2 and "Traceback" not in ran.err and "ZeroDivisionError" in ran.err


@pytest.mark.parametrize(
    "command", ["new", "update", "check", "show", "bulletin", "diff", "merge", "study", "poll", "addin"]
)
def test_each_command_has_help_with_an_example_that_parses(command):
    example = run(command, "--help").out.rpartition("example:")[2].split()
    assert example[0] == "dipxl" and make_parser().parse_args(example[1:]).command == command


def test_version():
    assert run("--version") == (0, f"dipxl {dipxl.__version__}\n", "")


@pytest.mark.slow
def test_a_closed_file_update_loads_nothing_heavy(template):
    code = "import sys; from dipxl.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code, "update", template], capture_output=True, text=True
    ).stdout.split()
    assert "dipxl.jobs.pipeline" in loaded and not {"pandas", "numpy", "xlwings", "openpyxl", "jinja2"} & set(loaded)
    assert not {"dipxl.api", "dipxl.publishing", "dipxl.changes.copies", "dipxl.jobs.starting"} & set(loaded)


@pytest.mark.slow
@pytest.mark.only_on("linux", "darwin")
def test_progress_shows_on_a_terminal_only(template):
    command = [sys.executable, "-m", "dipxl", "update", template]
    ours, theirs = os.openpty()
    subprocess.run(command, stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    assert b"Working out History..." in os.read(ours, 4096)
    assert subprocess.run(command, capture_output=True).stderr == b""
