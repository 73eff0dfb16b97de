import io
import os
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest

import dipxl
from tests.parts import parts
from tests.support import SEVEN, game, read_report, read_sheet, write_csv, write_workbook

GAMES = [game(1, "France", ["007", "NA", *SEVEN[2:]], [0, 16, 18], Finished=datetime(1972, 3, 15)), game(2, "E/T")]


def test_tables_from_a_path_and_from_a_dataframe_agree(tmp_path):
    from_frame = dipxl.tables(pd.DataFrame(GAMES).set_index("Game"))
    from_file = dipxl.tables(str(write_workbook(tmp_path / "list.xlsx", GAMES)))
    assert list(from_file) == list(from_frame) and {"Ratings", "History", "Leap Frog", "Checks", "ANTARES"} <= set(
        from_file
    )
    for name, frame in from_file.items():
        pd.testing.assert_frame_equal(frame, from_frame[name])
    history = from_file["History"]
    assert history["Player"][:2].tolist() == ["007", "NA"] and history["Change"][:3].tolist() == [-50, -50, 300]
    assert history["Finished"][0] == datetime(1972, 3, 15) and pd.isna(history["Finished"][7])


def test_tables_takes_settings():
    assert dipxl.tables(pd.DataFrame(GAMES[:1]), settings={"Stake": 10})["Ratings"]["Rating"][0] == 660


def test_update_returns_what_it_did(tmp_path):
    outcome = dipxl.update(write_workbook(tmp_path / "list.xlsx", GAMES))
    assert outcome.changed and len(outcome.tables["Ratings"].rows) == 9


def test_on_errors_update_writes_checks_and_raises(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", [game("G", "Prussia")])
    for call in (dipxl.update, dipxl.tables):
        with pytest.raises(dipxl.DataError, match="Games!I2") as raised:
            call(path)
        assert raised.value.problems[0].spot.cell == "I2"
    assert read_report(path, "Checks")[0]["Cell"] == "I2"


def test_a_missing_file_is_a_refusal(tmp_path):
    with pytest.raises(dipxl.Refusal, match="no file"):
        dipxl.update(tmp_path / "missing.xlsx")


@pytest.mark.slow
def test_update_bytes_touches_no_file_and_needs_only_the_standard_library(tmp_path):
    path = write_workbook(tmp_path / "list.xlsx", GAMES, settings={"Latest issue": "No. 1", "Extra sheets": "all"})
    before = path.read_bytes()
    program = (
        "import sys, dipxl; done = dipxl.update_bytes(sys.stdin.buffer.read(), name='list.xlsx');"
        "assert 'list bulletin No. 1.xlsx' in done.bulletins; sys.stdout.buffer.write(done.data)"
    )
    # -S leaves out every installed package.
    environment = os.environ | {"PYTHONPATH": str(Path(dipxl.__file__).parent.parent)}
    ran = subprocess.run(
        [sys.executable, "-S", "-c", program], input=before, capture_output=True, cwd=tmp_path, env=environment
    )
    assert ran.returncode == 0, ran.stderr
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before
    again = dipxl.update_bytes(ran.stdout)
    assert (again.changed, again.data, again.bulletins) == (False, ran.stdout, {})
    dipxl.update(path)
    assert parts(path) == parts(io.BytesIO(ran.stdout))


def test_update_bytes_returns_errors_with_the_workbook_that_lists_them(tmp_path):
    done = dipxl.update_bytes(write_workbook(tmp_path / "list.xlsx", [game("G", "Prussia")]).read_bytes())
    assert done.problems[0].spot.cell == read_report(io.BytesIO(done.data), "Checks")[0]["Cell"] == "I2"


@pytest.mark.slow
def test_each_job_has_a_python_route_that_returns_an_exported_record(tmp_path):
    book, theirs = tmp_path / "club.xlsx", tmp_path / "theirs.xlsx"
    started = dipxl.new(book, source=write_csv(tmp_path / "old.csv", GAMES[:1]), purpose="club")
    assert isinstance(started, dipxl.Started) and isinstance(started.outcome, dipxl.Outcome)
    shutil.copy(book, theirs)
    imported = dipxl.import_games(theirs, write_csv(tmp_path / "more.csv", GAMES))
    assert isinstance(imported, dipxl.Imported) and (imported.added, imported.known) == (["2"], ["1"])
    compared = dipxl.diff(book, theirs)
    assert isinstance(compared, dipxl.Compared) and [(each.kind, each.name) for each in compared.differences] == [
        ("added", "2")
    ]
    merged = dipxl.merge(book, theirs)
    assert isinstance(merged, dipxl.Merged) and isinstance(merged.taken[0], dipxl.Difference)
    assert len(read_report(book, "History")) == 14
    assert isinstance(dipxl.add(book, "Lists"), dipxl.Added) and "List" in read_sheet(book, "Lists")[3]
    with pytest.raises(dipxl.Refusal, match="already exists"):
        dipxl.new(book, empty=True)


def test_seat(tmp_path):
    entrants = [{"Event": "Cup", "Player": player} for player in SEVEN]
    book = write_workbook(tmp_path / "cup.xlsx", [], events=[{"Event": "Cup", "Scoring": "Tribute"}], entrants=entrants)
    draw = dipxl.seat(book, "Cup")
    assert isinstance(draw, dipxl.Draw) and sorted(draw.boards[0]) == SEVEN
    assert read_sheet(book, "Games")[1][1:8] == list(draw.boards[0])
