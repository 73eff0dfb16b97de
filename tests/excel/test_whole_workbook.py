"""Events, circuits, corrections, defined names and the lineage, inside Excel."""

import shutil

import pytest

import dipxl
from dipxl.excel.button import update_book
from dipxl.model.mark import SETTLED_NAME
from tests.events.cups import Cup, board, entrants, names
from tests.excel import excel
from tests.excel.doors import AWKWARD, assert_doors_agree, through_file_door
from tests.support import SEVEN, editing, game, random_games, read_sheet, write_workbook

pytestmark = pytest.mark.slow


def column(sheet, header):
    at = next(at for (row, at), value in sheet.values.items() if row == 4 and value == header)
    return [sheet.values.get((row, at)) for row in range(5, max(sheet.values)[0] + 1)]


def test_an_event_and_a_circuit_with_their_defined_names(desktop, tmp_path):
    cup = Cup([board(1, 1, names(7), [7, 6, 5, 4, 3, 2, 1])], entrants(7, Handicap={7: 100}), Rounds=2)
    path = cup.save(tmp_path / "cup.xlsx")
    with editing(path) as typed:
        places = [["Event", "Player", "Place"], *(["1/2", name, at] for at, name in enumerate(AWKWARD[:2], 1))]
        for name, rows in (("Places", places), ("Circuits", [["Circuit", "Points"], ["007", "10; 8"]])):
            for row in rows:
                (typed[name] if name in typed else typed.create_sheet(name)).append(row)
    closed, book = excel.Workbook(excel.Excel(), through_file_door(path)), desktop.open(path)
    assert not assert_doors_agree(book).has_errors and not update_book(book.xl).changed
    assert column(book["League"], "Player")[0] == "Player 7" and book["Next Round"]["A5"] == "Cup R2 B1"
    standings = book["Circuit Standings"]
    assert [column(standings, header) for header in ("Circuit", "Player", "Points")] == [
        ["007", "007"],
        AWKWARD[:2],
        [10, 8],
    ]
    assert book.names == closed.names
    assert {"Ratings", "History", "League", "Scores", "Next_Round", "Circuit_Standings", SETTLED_NAME} <= {*book.names}


def test_a_correction_is_told_from_a_new_game_and_frozen_with_the_issue(desktop, tmp_path):
    settings = {"Latest issue": "One", "Stake": 40, "Bulletin sections": "usual, reasons"}
    path = write_workbook(tmp_path / "a.xlsx", [game("G1", "France", Correction=None)], settings=settings)
    book = desktop.open(path)
    assert_doors_agree(book)
    book["Games"]["I2"], book["Games"]["J2"] = "England", "=a slip"
    for at, value in enumerate(game("G2", "Austria", [f"{name}son" for name in SEVEN]).values(), 1):
        book["Games"].values[3, at] = value
    book.save()
    assert_doors_agree(book)
    changes = [column(book["Changes"], header) for header in ("Player", "From new games", "From corrections")]
    moved = {player: (new or 0, corrected or 0) for player, new, corrected in zip(*changes, strict=True)}
    # At a stake of 40 among equals a win is worth 240, and a loss costs 40.
    assert [moved[name] for name in ("Bob Baker", "Cat Clark", "Ann Ableson")] == [(0, 280), (0, -280), (240, 0)]
    book["Settings"]["B2"] = "Two"
    book.save()
    assert_doors_agree(book)
    assert {"setting", "correction"} <= set(column(book["Published"], "Entry"))
    assert "=a slip" in book["Published"].values.values() and not book["Published"].formulas


def test_copies_that_were_updated_inside_excel_merge_by_their_lineage(desktop, tmp_path):
    mine = desktop.open(write_workbook(tmp_path / "mine.xlsx", random_games(1, 8)))
    update_book(mine.xl)
    mine.save()
    theirs = desktop.open(shutil.copy(mine.path, tmp_path / "theirs.xlsx"))
    for book, cell in ((mine, "A2"), (theirs, "A3")):
        book["Games"][cell] = f"Renamed in {book.path.stem}"
        book.save()
        assert not assert_doors_agree(book).notices
        book.save()
    merged = dipxl.merge(mine.path, theirs.path)
    assert not merged.conflicts and not merged.warnings
    assert [row[0] for row in read_sheet(mine.path, "Games")[1:3]] == ["Renamed in mine", "Renamed in theirs"]


def test_a_name_that_the_report_has_outgrown_is_pointed_out_until_it_is_deleted(updated):
    """Inside Excel only the mark vouches for a name, and an earlier release writes the mark without that."""
    ratings = updated["Ratings"]
    ratings["A3"] = ratings["A3"].partition(", so")[0] + ", so do not type here."
    for at, value in enumerate(game("New", "Austria").values(), 1):
        updated["Games"].values[8, at] = value
    (note,) = (each for each in update_book(updated.xl).problems if each.kind == "names left behind")
    assert note.spot.sheet == "Ratings" and "Name Manager" in note.message
    del updated.names["Ratings"]
    assert all(each.kind != "names left behind" for each in update_book(updated.xl).problems)
    assert updated.names["Ratings"].endswith(f"${max(ratings.values)[0]}")
