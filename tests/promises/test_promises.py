"""The two promises, tested against the releases themselves, which are taken from git."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import release
from tests.parts import parts, sheet_parts
from tests.support import editing, game, random_games, read_report, run, write_csv

ROOT = Path(__file__).parent.parent.parent
GAMES = random_games(11, 40)


def unpacked(commit, folder):
    return release.unpack(folder, commit) or pytest.skip("this copy has no git history")


def python(source, folder, *arguments):
    environment = os.environ | {"PYTHONPATH": str(source)}
    ran = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def assert_keeps(now, then, where=""):
    """Today's answer may have more keys, and more items at the end of a list."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_keeps(now[key], value, f"{where}/{key}")
    elif isinstance(then, list):
        assert len(now) >= len(then), where
        for at, value in enumerate(then):
            assert_keeps(now[at], value, f"{where}/{at}")
    else:
        assert now == (pytest.approx(then, abs=1e-5) if isinstance(then, float) else then), where


@pytest.mark.slow
def test_a_program_written_against_a_release_gets_the_same_answers(releases, commit, tmp_path):
    answers, program = [], (Path(__file__).with_name("program.py"), str(release.COMMITS.index(commit) + 1))
    for name, source in (("then", releases[commit]), ("now", ROOT)):
        folder = tmp_path / name
        folder.mkdir()
        write_csv(folder / "games.csv", GAMES)
        write_csv(folder / "bad.csv", [game("G", "Prussia")])
        shutil.copy(ROOT / "docs" / "examples" / "ballots.csv", folder)
        answers.append(json.loads(python(source, folder, *program)))
    assert answers[0]["Ratings"] and answers[0]["check bad.csv"] == 1
    assert_keeps(answers[1], answers[0])


#: Columns and sheets that were a keeper's own in the release, under names that dipxl has a use for now.
HIS_COLUMNS = {
    "Round": ["pub", "3rd", None, 2.5],
    "Board": ["wooden", "the old one", "wooden", "wooden"],
    "Variant": ["house rules", None, "Youngstown", "?"],
    "Press": ["see zine", 4, None, "#N/A"],
    "Austria score": ["lots", None, 3, "-"],
    "Correction": ["typo", None, 1, None],
    "Player ID": [1, 1, 2, None],
}
#: The sheets that have come since the second release, and then those that have come since the first.
NEW_SHEETS = ("Live", "Live Figures", "Live Workings", "Places", "Circuits", "Circuit Standings")
HIS_SHEETS = (
    *NEW_SHEETS,
    *("Lists", "Maps", "Events", "Entrants", "Scores", "Awards", "Next Round", "Forecasts", "Powers"),
)


@pytest.mark.slow
@pytest.mark.parametrize("is_by_player", [False, True])
def test_a_workbook_that_the_first_release_saved_opens_whole(releases, tmp_path, is_by_player):
    released, book = releases[release.COMMITS[0]], tmp_path / "club.xlsx"
    his = [{header: cells[at % 4] for header, cells in HIS_COLUMNS.items()} for at in range(len(GAMES))]
    write_csv(tmp_path / "games.csv", [each | own for each, own in zip(GAMES, his, strict=True)])
    python(released, tmp_path, "-m", "dipxl", "new", book, "--from", "games.csv")
    for issue in ("No. 1", "No. 2"):
        with editing(book) as workbook:
            next(row for row in workbook["Settings"].iter_rows() if row[0].value == "Latest issue")[1].value = issue
            if issue == "No. 1":
                if is_by_player:
                    retype_by_player(workbook, his)
                for name in HIS_SHEETS:
                    workbook.create_sheet(name).append(["What", "When", "Who paid"])
                    workbook[name].append(["Summer picnic", "June", "Player 1"])
                workbook["Players"]["J4"], workbook["Players"]["A5"], workbook["Players"]["J5"] = (
                    "Private",
                    "Player 1",
                    "ask",
                )
            else:
                workbook["Games"].delete_rows(workbook["Games"].max_row - 6, 7)
        python(released, tmp_path, "-m", "dipxl", "update", book)
    before, sheets = parts(book), sheet_parts(book)
    names = ("Ratings", "History", "Leap Frog", "Changes", "Roll", "ANTARES", "Compare", "Statistics")
    reports = {name: read_report(book, name) for name in names}
    flags = [row["Cell"] for row in read_report(book, "Checks") if row["Level"] != "note"]
    assert run("update", book).status == 0
    for name in ("Games", "Players", "Settings", "Applicants", "Published", *HIS_SHEETS):
        assert parts(book)[sheet_parts(book)[name]] == before[sheets[name]], name
    for name, rows in reports.items():
        figures = [{header: value for header, value in row.items() if header != "Working"} for row in rows]
        assert rows and len(read_report(book, name)) == len(rows)
        assert_keeps(read_report(book, name), figures, name)
    assert {row["Cell"] for row in read_report(book, "Checks") if row["Level"] != "note"} <= set(flags)


def retype_by_player(workbook, his):
    del workbook["Games"]
    sheet = workbook.create_sheet("Games")
    headers = [header.replace("Austria score", "Score") for header in HIS_COLUMNS if header != "Player ID"]
    sheet.append(["Game", "Finished", "Power", "Player", "Result", *headers])
    for each, own in zip(GAMES, his, strict=True):
        for power in list(each)[1:8]:
            result = None if each[power] == "-" else int(power in each["Result"])
            sheet.append([each["Game"], each["Finished"], power, each[power], result, *list(own.values())[:-1]])
