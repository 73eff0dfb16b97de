"""Workbooks and copies that pass between the releases and today's dipxl."""

import shutil
from datetime import date

import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

import dipxl
from benchmarks import release
from dipxl.jobs.files.opening import open_book
from dipxl.model.events import ENTRANT_FIELDS, EVENT_FIELDS
from dipxl.model.settings import FOR_BULLETINS
from tests import engines
from tests.events.cups import Cup, board, entrants, names
from tests.parts import parts, sheet_parts
from tests.promises.test_promises import NEW_SHEETS, ROOT, assert_keeps, python
from tests.support import SEVEN, as_rows, editing, game, random_games, reckon, run, write_workbook

pytestmark = pytest.mark.slow
SECOND = release.COMMITS[1]
#: No bulletin may give this, which stands in the keeper's own cells.
SECRET = "Hush-hush"


def command(source, *arguments):
    return python(source, arguments[1].parent, "-m", "dipxl", *arguments)


def figures(path, *reports):
    """Each report's rows by header, without the words that a release may put better."""
    book = open_book(path)
    grids = {name: book.read(name).rows[3:] for name in reports}
    return {
        name: [{key: value for key, value in zip(headers, row, strict=False) if key != "Working"} for row in rows]
        for name, (headers, *rows) in grids.items()
    }


def add_sheet(book, name, rows):
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)


def club_with_every_new_name(path, as_lists):
    """A club with an event. Its own cells are such as would change the figures if they were read."""
    games = [*random_games(2, 8), board(1, 1, names(7), [7, 6, 5, 4, 3, 2, 1], Correction=SECRET, Keeper="Ann")]
    games.append(board(2, 1, names(7), [1, 1, 1, 1, 1, 2, 3]))
    own = dict.fromkeys((field.name for field in EVENT_FIELDS if field.is_new), 1) | {"Finished": date(1970, 3, 1)}
    cup = Cup(games, entrants(8), {"Latest issue": "No. 1", **dict.fromkeys(FOR_BULLETINS, SECRET)}, Rounds=3, **own)
    cup.entrants[6] |= dict.fromkeys((field.name for field in ENTRANT_FIELDS if field.is_new), 100)
    lists = [{"List": "Low", "Stake": 20}, {"List": "Ann's", "Keeper": "Ann"}]
    with editing(cup.save(path)) as book:
        add_sheet(book, "Lists", as_rows([*lists, *({"List": name, "Stake": 30} for name in NEW_SHEETS if as_lists)]))
        for name in () if as_lists else NEW_SHEETS:
            add_sheet(book, name, [["Circuit", "Event", "Player", "Place"], [SECRET, "Cup", "Player 7", 1]])
        book.defined_names["Ratings"] = DefinedName("Ratings", attr_text="Games!$A$1")
    return path


@pytest.mark.parametrize("as_lists", [False, True], ids=["his sheets", "his lists"])
def test_what_was_his_under_the_second_release_stays_his(releases, tmp_path, as_lists):
    path = club_with_every_new_name(tmp_path / "club.xlsx", as_lists)
    command(releases[SECOND], "add", path, "Start", "Player Card")
    with editing(path) as book:
        book["Games"]["J3"], book["Settings"]["B2"] = date(1970, 2, 1), "No. 2"
    command(releases[SECOND], "update", path)
    before, sheets = parts(path), sheet_parts(path)
    reports = ("Ratings", "History", "Changes", "League", "Scores", "Awards", "Low", "Ann's", *NEW_SHEETS * as_lists)
    then, league = figures(path, *reports), figures(path, "League")["League"]
    assert (league[0]["Player"], len(then["Ann's"])) == ("Player 1", 7)
    for _ in range(2):
        outcome = dipxl.update(path)
        now = figures(path, *reports)
        assert_keeps(now, then)
        assert {name: len(rows) for name, rows in now.items()} == {name: len(rows) for name, rows in then.items()}
    assert not outcome.changed and list(sheet_parts(path)) == list(sheets)
    for name in ("Games", "Settings", "Events", "Entrants", "Lists", "Published", *NEW_SHEETS * (not as_lists)):
        assert parts(path)[sheet_parts(path)[name]] == before[sheets[name]], name
    assert openpyxl.load_workbook(path).defined_names["Ratings"].attr_text == "Games!$A$1"
    for more in ((), ("--format", "html"), ("--event", "Cup")):
        ran = run("bulletin", path, *more)
        assert ran.status == 0 and "Player 1" in ran.out and SECRET not in ran.out


def test_a_workbook_that_the_second_release_has_updated_meanwhile_is_read_as_before(releases, tmp_path):
    """That release knows no Handicap, so its League has another leader. It rewrites every mark in this workbook."""
    cup = Cup([board(1, 1, names(7), [7, 6, 5, 4, 3, 2, 1])], entrants(7, Handicap={7: 100}), {"Latest issue": "One"})
    path = cup.save(tmp_path / "cup.xlsx")
    dipxl.update(path)
    then, published = figures(path, "League", "Ratings"), open_book(path).read("Published")
    theirs = shutil.copy(path, tmp_path / "theirs.xlsx")
    command(releases[SECOND], "update", theirs)
    assert (then["League"][0]["Player"], figures(theirs, "League")["League"][0]["Player"]) == ("Player 7", "Player 1")
    assert dipxl.tables(theirs)["League"]["Player"][0] == "Player 7"
    assert not dipxl.merge(path, theirs).conflicts
    for each in (theirs, path):
        assert not dipxl.update(each).problems
        assert figures(each, "League", "Ratings") == then and open_book(each).read("Published") == published


def test_so_is_one_that_has_everything_and_its_live_shows_nothing_meanwhile(releases, tmp_path):
    path = shutil.copy(ROOT / "tests/formats/format-2-release-3.xlsx", tmp_path / "club.xlsx")
    reports = ("Ratings", "Changes", "Gunboat", "League", "Circuit Standings", "Published")
    dipxl.update(path)
    then = figures(path, *reports)
    command(releases[SECOND], "update", path)
    live = engines.in_ironcalc(pytest.importorskip("ironcalc"), path)
    assert "needs an Update" in live.value("Live", "A2") and not live.value("Live", "B6")
    assert [each for each in dipxl.update(path).problems if each.level != "note"] == []
    assert figures(path, *reports) == then


def test_the_first_release_refuses_a_workbook_of_todays_and_leaves_it_alone(releases, tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", random_games(1, 3))
    dipxl.update(path)
    before = path.read_bytes()
    status = python(
        releases[release.COMMITS[0]], tmp_path, "-c", "from dipxl import cli; print(cli.main(['update', 'club.xlsx']))"
    )
    assert (status.strip(), path.read_bytes()) == ("2", before)


def retype(path, games):
    """Makes Games, in a workbook that an earlier release started, hold just these games."""
    with editing(path) as book:
        sheet = book["Games"]
        headers = [cell.value for cell in sheet[4]]
        for row, each in enumerate([*games, {}], 5):
            for column, header in enumerate(headers, 1):
                sheet.cell(row, column).value = each.get(header)


@pytest.mark.parametrize("is_updated", [False, True], ids=["as typed", "each updated"])
def test_copies_that_parted_under_a_release_are_merged(releases, commit, tmp_path, is_updated):
    """I add a game and correct one. He adds another, and corrects another."""
    common = [game(f"G{at}", result, Finished=date(1971, 1, at)) for at, result in enumerate("AEFG", 1)]
    my_new = game("Mine", "Italy", SEVEN[::-1], Finished=date(1971, 2, 1))
    his_new = game("His", "Russia", names(7), Finished=date(1971, 3, 1))
    my_first, his_second = common[0] | {"Result": "Turkey"}, common[1] | {"Result": "Italy"}
    mine = tmp_path / "mine.xlsx"
    command(releases[commit], "new", mine, "--from", write_workbook(tmp_path / "games.xlsx", common))
    theirs = shutil.copy(mine, tmp_path / "theirs.xlsx")
    retype(mine, [my_first, *common[1:], my_new])
    retype(theirs, [common[0], his_second, *common[2:], his_new])
    for path in (mine, theirs) if is_updated else ():
        command(releases[commit], "update", path)
    merged = dipxl.merge(mine, theirs)
    # The first release kept only what its last Update saw, so nothing says who made a correction that it has seen.
    asked = {each.name for each in merged.conflicts}
    assert asked == ({"G1", "G2"} if is_updated and commit != SECOND else set())
    expected = [my_first, common[1] if "G2" in asked else his_second, *common[2:], my_new, his_new]
    assert merged.outcome.standings.ratings == reckon(expected).standings.ratings
    assert not dipxl.merge(mine, theirs).taken
