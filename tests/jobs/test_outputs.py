"""An output never destroys work."""

import shutil
from pathlib import Path

import pytest

from dipxl.jobs.files.updating import update_file
from dipxl.model.problems import Refusal
from dipxl.workbook.saving import BACKUPS_KEPT
from tests.ballots import vote
from tests.changes.keepers import Kept
from tests.support import editing, random_games, run, write_csv, write_workbook


@pytest.fixture(autouse=True)
def cases(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "data" / "copies", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def kept():
    return [each.read_bytes() for each in Path().glob("dipxl-backups/* kept *")]


@pytest.mark.slow
def test_an_earlier_merge_is_kept_for_good():
    run("merge", "out-mine.xlsx", "out-t1.xlsx", "-o", "out.xlsx")
    first = Path("out.xlsx").read_bytes()
    ran = run("merge", "out-mine.xlsx", "out-t2.xlsx", "-o", "out.xlsx")
    assert ran.status == 0 and all(each in ran.err for each in ('Result "E/F"', "player Bob Baker", "out kept 1.xlsx"))
    for turn in range(BACKUPS_KEPT + 1):
        Kept(Path("out.xlsx")).set("1970A", Notes=turn).update()
    assert kept() == [first]


def test_an_issue_and_its_settings_are_kept():
    run("update", "out-live.xlsx")
    live = Path("out-live.xlsx").read_bytes()
    ran = run("update", "out-old.xlsx", "-o", "out-live.xlsx")
    assert (ran.status, kept()) == (0, [live]) and "the issue One" in ran.err and "Latest issue" in ran.err


@pytest.mark.parametrize("has_a_cover", [False, True])
def test_a_bulletin_never_replaces_games_on_any_sheet(has_a_cover):
    with editing("out-sheet1.xlsx") as book:
        if has_a_cover:
            book.create_sheet("Cover", 0)["A1"] = "Our club"
    before = Path("out-sheet1.xlsx").read_bytes()
    ran = run("bulletin", "out-old.xlsx", "-o", "out-sheet1.xlsx")
    assert (ran.status, Path("out-sheet1.xlsx").read_bytes()) == (2, before) and "holds games" in ran.err


COMMANDS = [
    "update league.xlsx -o o.xlsx",
    "merge league.xlsx out-t1.xlsx -o o.xlsx",
    *(f"bulletin league.xlsx -o o.{ending}" for ending in ("txt", "html", "xlsx")),
    "bulletin league.xlsx --revision -o o.txt",
    "bulletin league.xlsx --format site -o o.html",
    "study league.xlsx -o o.xlsx",
    *(f"poll ballots.csv -o o.{ending}" for ending in ("csv", "xlsx")),
]


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_strangers_file_is_kept_and_ones_own_output_is_not(command):
    out = Path(command.split()[-1])
    if out.suffix == ".xlsx":
        shutil.copy("subs-mine.xlsx", out)
        with editing(out) as book:
            del book["Games"]
    else:
        out.write_text("Dear all,\nhere is my editorial.\n")
    strangers = out.read_bytes()
    league = Kept(write_workbook(Path("league.xlsx"), random_games(1, 12), settings={"Latest issue": "One"})).update()
    for turn in range(2):
        league.add(random_games(turn, 14)[12 + turn])
        votes = [vote(f"V{at}", f"Z{at % 2}", at + turn + 1) for at in range(6)]
        write_csv("ballots.csv", votes)
        ran = run(*command.split())
        assert (ran.status, "is kept as" in ran.err, kept()) == (0, not turn, [strangers]), ran.err


def test_what_was_typed_on_a_players_copy_is_kept():
    run("bulletin", "out-old.xlsx", "-o", "players.xlsx")
    with editing("players.xlsx") as book:
        book["Ratings"]["Z5"] = "Owes a fiver"
    assert "on Ratings" in run("bulletin", "out-old.xlsx", "-o", "players.xlsx").err and len(kept()) == 1


@pytest.mark.parametrize("name", ["list.txt", "list.html"])
def test_a_bulletin_that_was_edited_in_place_is_kept(name, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    run("bulletin", "out-old.xlsx", "-o", name)
    edited = Path(name).read_bytes().replace(b"Cole", b"Cole (well played!)")
    Path(name).write_bytes(edited)
    assert "after dipxl wrote it" in run("bulletin", "out-old.xlsx", "-o", name).err and kept() == [edited]
    assert run("bulletin", "out-t2.xlsx", "-o", name).status == 0 and kept() == [edited]


def test_a_keeper_who_says_no_keeps_his_file():
    before, asked = Path("out-t1.xlsx").read_bytes(), []
    with pytest.raises(Refusal, match="left alone"):
        update_file(Path("out-mine.xlsx"), Path("out-t1.xlsx"), consent=asked.append)
    assert "player Bob Baker" in asked[0] and Path("out-t1.xlsx").read_bytes() == before and not kept()
