"""The formulas that notice changes since the last Update, recalculated in each engine."""

from datetime import datetime

import openpyxl
import pytest

from dipxl.model import update_record
from dipxl.model.mark import formula_sheet_mark
from dipxl.model.table import Column, Table
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook
from tests.engines import ERROR
from tests.support import POWERS, SEVEN, editing, run

FRESH = "The reports are up to date."
STALE = "The reports are out of date until the next Update."
HEADERS = ["Game", "Finished", *POWERS, "Mine", "Result"]
RESULT, LAST = "K", 8
PROBES = {
    "long": update_record.status_line(),
    "short": update_record.status_line(is_short=True),
    "Players": update_record.changes_on("Players"),
    "rows 5 and 6": update_record.changes_in_rows("Games", "5", "6"),
    "no rows": update_record.changes_in_rows("Games", "5", "4"),
    "too many rows": update_record.changes_in_rows("Games", "5", "60"),
}


@pytest.fixture
def club(tmp_path):
    """A workbook with four games, the short status line above them, and no Start. It has not been updated."""
    book = openpyxl.Workbook()
    games = book.active
    games.title = "Games"
    for row in [["Our games"], [f"={PROBES['short']}"], [], HEADERS]:
        games.append(row)
    for number, result in enumerate(["France", "Italy", "E/F/T", "Turkey"], 1):
        games.append([f"G{number}", datetime(2024, 1, number), *SEVEN[number:], *SEVEN[:number], "#N/A", result])
    players = book.create_sheet("Players")
    for row in [["Player", "Also known as"], [SEVEN[0], "Annie"], ["007", "A*"]]:
        players.append(row)
    book.create_sheet("Probes").append([f"={formula}" for formula in PROBES.values()])
    path = tmp_path / "club.xlsx"
    book.save(path)
    started = FileBook("", path.read_bytes())
    started.write(Plan([Table(update_record.SHEET, "", "", (Column("Facts"),), [], hidden=True)]))
    path.write_bytes(started.data)
    return path


def updated_then(path, edit):
    run("update", path)
    with editing(path) as book:
        edit(book)
    return path


def probes(values):
    return dict(zip(PROBES, values.values("Probes", "A1:F1")[0], strict=True))


def put(sheet, cell, value):
    return lambda book: book[sheet].__setitem__(cell, value)


def test_straight_after_an_update_nothing_has_changed(recalculated, club):
    assert run("update", club).status == 0
    values = recalculated(club)
    found = probes(values)
    assert (found["long"], found["short"], values.value("Games", "A2")) == (FRESH, "", "")
    assert (found["Players"], found["no rows"], found["too many rows"]) == (0, 0, ERROR)


#: Each edit, with whether it changes Players and whether it changes rows 5 and 6 of Games.
EDITS = {
    "result": (put("Games", f"{RESULT}6", "Turkey"), False, True),
    "later result": (put("Games", f"{RESULT}7", "Turkey"), False, False),
    "cleared": (put("Games", "C5", None), False, True),
    "error": (put("Games", "C5", "#REF!"), False, True),
    "time of day": (put("Games", "B5", datetime(2024, 1, 1, 18)), False, True),
    "new row": (put("Games", f"B{LAST + 1}", 45000), False, False),
    "far below": (put("Games", f"{RESULT}3000", "France"), False, False),
    "new header": (put("Games", "P4", "Status"), False, False),
    "own header": (put("Games", "J4", "Status"), False, False),
    "row deleted": (lambda book: book["Games"].delete_rows(5), False, True),
    "line pushed down": (lambda book: book["Games"].insert_rows(1, 2), False, True),
    "column inserted": (lambda book: book["Games"].insert_cols(3), False, True),
    "renamed": (lambda book: setattr(book["Games"], "title", "Results"), False, True),
    "007 to 7": (put("Players", "A3", "7"), True, False),
    "sheet deleted": (lambda book: book.remove(book["Players"]), True, False),
    "sheet added": (lambda book: book.create_sheet("Lists").append(["List"]), False, False),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_noticed_where_it_is(recalculated, club, name):
    edit, is_on_players, is_in_rows = EDITS[name]
    with editing(club) as book:
        book["Games"]["J5"] = book["Games"]["J6"] = "mine"
    found = probes(recalculated(updated_then(club, edit)))
    assert found["short"] == STALE and found["long"].startswith("The reports are out of date: a sheet")
    assert (found["Players"] > 0, found["rows 5 and 6"] > 0) == (is_on_players, is_in_rows)


def test_the_title_and_the_keepers_own_column_are_not_watched(recalculated, club):
    def edit(book):
        book["Games"]["A1"], book["Games"]["J5"] = "Our results", '=IF(A2="","fresh","stale")'

    assert probes(recalculated(updated_then(club, edit)))["long"] == FRESH


@pytest.mark.parametrize("own_columns", [2, 8])
def test_many_columns_of_his_own_make_no_formula_too_long_for_excel(recalculated, club, own_columns):
    with editing(club) as book:
        for column in range(own_columns + 1, 1, -1):
            book["Games"].insert_cols(column)
            book["Games"].cell(4, column, f"Mine {column}")
        for row in book["Games"].iter_rows(min_row=5):
            row[-2].value = "mine"
    assert run("update", club).status == 0 and probes(recalculated(club))["long"] == FRESH
    assert max(len(str(cell.value)) for cell in openpyxl.load_workbook(club)[update_record.SHEET]["A"]) < 8192


def test_libreoffice_notices_a_change_of_case_and_forgives_what_the_copy_cannot_hold(office, club):
    with editing(club) as book:
        games = book["Games"]
        games["A6"], games["A6"].number_format = 7, "000"
        games["B5"] = 45292.123456789
        book["Players"]["B3"] = "#N/A"
    run("update", club)
    with office.editing(club, save=False):
        office.recalculate()
        assert office.values("Probes", "C1:D1") == [[0, 0]] and "out of date" not in office.shown("Probes", "A1")
        office.put("Games", "A5", "g1")
        assert office.shown("Games", "A2") == STALE
    with editing(club) as book:
        book["Games"]["A6"], book["Games"]["B5"], book["Players"]["B3"] = "G2", None, None
    run("update", club)
    with office.editing(club, save=False):
        office.put("Games", "A5", "g1")
        assert office.shown("Games", "A2") == STALE


@pytest.mark.parametrize("is_deleted", [True, False], ids=["deleted", "never filled"])
def test_without_last_update_there_is_no_telling(recalculated, club, is_deleted):
    if is_deleted:
        updated_then(club, lambda book: book.remove(book[update_record.SHEET]))
    found = probes(recalculated(club))
    assert "cannot tell" in found["long"] and "cannot tell" in found["short"]
    assert found["Players"] == found["rows 5 and 6"] == ERROR


@pytest.mark.parametrize(("mark", "words"), [(formula_sheet_mark(), " See Live."), ("Mine", "")], ids=["ours", "his"])
def test_the_line_points_to_live_if_that_is_dipxls(recalculated, club, mark, words):
    def edit(book):
        book.create_sheet("Live")["A3"], book["Games"]["A5"] = mark, "First"

    assert probes(recalculated(updated_then(club, edit)))["short"] == STALE + words


def test_a_name_is_known_as_a_player_or_an_alias(recalculated, club):
    known = {SEVEN[3]: 1, f" {SEVEN[3].upper()} ": 1, "Annie": 1, "007": 1, "A*": 1}
    known |= {"7": 0, "An*": 0, "Ax": 0, "Nobody": 0, "x" * 300: 0, "whole": 0}

    def edit(book):
        for row, name in enumerate(known, 2):
            book["Probes"][f"A{row}"], book["Probes"][f"B{row}"] = name, f"={update_record.is_known_name(f'A{row}')}"

    assert dict(recalculated(updated_then(club, edit)).values("Probes", f"A2:B{len(known) + 1}")) == known


@pytest.mark.parametrize(
    ("edit", "coloured"),
    [
        (lambda games: None, {"B6", "K6", "K7"}),
        (lambda games: games.cell(6, 11, "Italy"), {"B6", "K7"}),
        (lambda games: games.insert_rows(5), set()),
        (lambda games: games.insert_cols(1), set()),
    ],
    ids=["unchanged", "one mended", "row inserted", "column inserted"],
)
def test_a_cell_that_checks_names_is_marked_until_it_is_changed_or_moved(recalculated, club, edit, coloured):
    with editing(club) as book:
        games = book["Games"]
        games["B6"], games["K6"], games["K7"] = "some day", "Prussia", "Prussia"
        games["J6"] = games["J7"] = "mine"
    cells = [f"{column}{row}" for row in range(5, 9) for column in "BCKL"]

    def edit_and_probe(book):
        edit(book["Games"])
        for row, cell in enumerate(cells, 20):
            book["Games"][f"Z{row}"] = f"={update_record.is_named_by_checks(cell)}"

    found = recalculated(updated_then(club, edit_and_probe)).values("Games", f"Z20:Z{19 + len(cells)}")
    assert [is_coloured for [is_coloured] in found] == [cell in coloured for cell in cells]
