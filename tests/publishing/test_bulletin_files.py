import re

import pytest

from tests.support import editing, game, read_report, run, write_csv, write_workbook

GAMES = [game("1970A", "France")]


def bulletins(folder):
    return sorted(path.name for path in folder.glob("* bulletin *"))


@pytest.mark.parametrize("issue", ["Spring 1972", 'No. 4/5: "why?" <*|\\>.', "CON", "../up", "???", "é" * 300])
def test_an_issue_is_written_in_every_format_under_a_name_that_windows_allows(tmp_path, issue):
    book = write_workbook(tmp_path / "league.xlsx", GAMES, settings={"Latest issue": issue})
    assert run("update", book).status == 0
    names = bulletins(tmp_path)
    assert [name.rpartition(".")[2] for name in names] == ["html", "txt", "xlsx"]
    assert all(re.fullmatch(r'league bulletin [^<>:"/\\|?*]{1,100}', name) for name in names)
    site = tmp_path / names[0].replace("bulletin", "site", 1)
    assert site.read_text(encoding="utf-8").rstrip() == run("bulletin", book, "--format", "site").out.rstrip()
    assert (tmp_path / names[1]).read_text(encoding="utf-8") == run("bulletin", book).out


def test_issues_whose_names_look_alike_on_disk_keep_their_own_files(tmp_path):
    book = write_workbook(tmp_path / "league.xlsx", GAMES, settings={"Latest issue": "A/B"})
    run("update", book)
    with editing(book) as workbook:
        workbook["Settings"]["B2"] = "a:b"
    run("update", book)
    assert len({name.lower() for name in bulletins(tmp_path)}) == 6


def test_a_bulletin_that_cannot_be_written_says_that_the_issue_stands(tmp_path):
    book = write_workbook(tmp_path / "league.xlsx", GAMES, settings={"Latest issue": "One"})
    in_the_way = write_workbook(tmp_path / "league bulletin One.xlsx", GAMES)
    before = in_the_way.read_bytes()
    status, _, err = run("update", book)
    assert status == 2 and "was updated and One is published" in err and "dipxl bulletin" in err
    assert in_the_way.read_bytes() == before and len(bulletins(tmp_path)) == 3
    assert read_report(book, "Published")[0]["Issue"] == "One"


@pytest.mark.parametrize("name", ["league.xlsx", "link.txt", "other.xlsx", "other.csv", "damaged.xlsx"])
def test_a_bulletin_never_replaces_games(tmp_path, name):
    book = write_workbook(tmp_path / "league.xlsx", GAMES)
    (tmp_path / "link.txt").hardlink_to(book)
    write_workbook(tmp_path / "other.xlsx", GAMES)
    write_csv(tmp_path / "other.csv", GAMES)
    (tmp_path / "damaged.xlsx").write_bytes(book.read_bytes()[:900])
    before = (tmp_path / name).read_bytes()
    assert run("bulletin", book, "-o", tmp_path / name).status == 2
    assert (tmp_path / name).read_bytes() == before


def test_the_format_follows_the_ending_and_an_old_bulletin_is_replaced(tmp_path):
    games = write_csv(tmp_path / "games.csv", GAMES)
    for name, start in {"a.txt": b"Diplomacy", "a.HTM": b"<!DOCTYPE", "a.xlsx": b"PK"}.items():
        assert [run("bulletin", games, "-o", tmp_path / name).status for _ in range(2)] == [0, 0]
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "-o players.xlsx" in run("bulletin", games, "--format", "xlsx").err
    assert ".html" in run("bulletin", games, "--format", "html", "-o", tmp_path / "b.xlsx").err
