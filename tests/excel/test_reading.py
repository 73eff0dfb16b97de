"""The live door reads the Grid that the file door reads."""

from datetime import date, datetime

import pytest
from openpyxl.chart import BarChart

import dipxl
from dipxl.excel.button import update_book
from dipxl.jobs.files.opening import open_source
from dipxl.model.grid import Fault
from dipxl.workbook.live import grids
from dipxl.workbook.live.book import LiveBook
from tests.excel.doors import assert_doors_agree
from tests.excel.excel import Error, ExcelError
from tests.support import POWERS, SEVEN, editing, random_games, write_workbook


def typed_rows(source):
    return [[(type(cell), cell) for cell in row] for row in source.read("Games").rows]


def assert_read_alike(desktop, path):
    live, closed = LiveBook(desktop.open(path).xl), open_source(path)
    assert typed_rows(live) == typed_rows(closed)
    grid = live.read("Games")
    assert set(grid.repeated) == {(row, at) for row, at in closed.read("Games").repeated if grid.rows[row][at]}
    return grid.rows


def by_player(tmp_path, games):
    """A row a player. Each Game is merged down its rows, and so is each Finished, of which some are blank."""
    rows = [["Game", "Finished", "Power", "Player", "Result"]]
    for number in range(games):
        head = [f"G{number}", None if number % 3 == 1 else date(1970 + number, 1, 1)]
        rows += [
            [*head, power, name, "win" if power == "Italy" else "loss"]
            for power, name in zip(POWERS, SEVEN, strict=True)
        ]
    with editing(write_workbook(tmp_path / "a.xlsx", rows)) as typed:
        for top in range(2, len(rows), 7):
            for column in "AB":
                typed["Games"].merge_cells(f"{column}{top}:{column}{top + 6}")
    return tmp_path / "a.xlsx"


def test_every_kind_of_value(desktop, tmp_path):
    row = ["text", 7, 0.25, True, date(1972, 1, 15), datetime(1972, 1, 15, 18, 30), "#N/A", None, 12.5, 7, 7]
    path = write_workbook(tmp_path / "a.xlsx", [["Title"], [], row, [*[None] * 9, 42, 42]])
    with editing(path) as typed:
        for cell, code in {"I3": "$0.00", "J3": "000", "J4": "000", "K4": "0000"}.items():
            typed["Games"][cell].number_format = code
    rows = assert_read_alike(desktop, path)
    assert rows[2][5:] == [datetime(1972, 1, 15, 18, 30), Fault("#N/A"), None, 12.5, "007", 7]
    assert rows[3][9:] == ["042", "0042"]


@pytest.mark.parametrize("rows", [[[None]], [["one"]], [["one", "row"]], [["one"], ["#REF!"]], [["#N/A", 1]]])
def test_sheets_of_one_row_or_column(desktop, tmp_path, rows):
    assert_read_alike(desktop, write_workbook(tmp_path / "a.xlsx", rows))


def test_merged_cells_are_repeated_down_but_not_into_the_next_merge(desktop, tmp_path):
    rows = assert_read_alike(desktop, by_player(tmp_path, 5))
    assert (rows[7][:2], rows[14][:2]) == (["G0", date(1970, 1, 1)], ["G1", None])


def test_a_merged_title_and_a_merged_block(desktop, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", [["Title"], ["a", "b", "c", "d"], ["e", "f", None, "g"], ["h"], ["i"]])
    with editing(path) as typed:
        typed["Games"].merge_cells("A1:D1")
        typed["Games"].merge_cells("B3:C5")
    assert assert_read_alike(desktop, path)[4] == ["i", "f"]


def test_too_many_merges_are_refused_and_not_misread(desktop, tmp_path, monkeypatch):
    monkeypatch.setattr(grids, "MOST_MERGES", 10)
    with pytest.raises(dipxl.Refusal, match=r"Games has more merged cells.*run dipxl update"):
        update_book(desktop.open(by_player(tmp_path, 8)).xl)


def test_a_cell_typed_far_away_is_named(league):
    league["Games"]["XFD1000000"] = "oops"
    with pytest.raises(dipxl.Refusal, match="Games spreads out to XFD1000000"):
        update_book(league.xl)


def test_errors_are_found_even_if_excel_will_not_count_them(league):
    def refuse(name):
        if name == "Evaluate":
            raise ExcelError

    league.excel.on_call = refuse
    league["Games"].put_formula("B2", "=NA()", Error("#N/A"))
    league["Games"].put_formula("C2", '=""', "")
    assert LiveBook(league.xl).read("Games").rows[1][1:3] == [Fault("#N/A"), None]


@pytest.mark.slow
def test_a_blank_row_does_not_end_the_games(desktop, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", random_games(1, 6))
    with editing(path) as typed:
        typed["Games"].insert_rows(4, 2)
    assert len(assert_doors_agree(desktop.open(path)).standings.games) == 6


def test_a_chart_sheet_counts_as_a_sheet(desktop, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", random_games(1, 2))
    with editing(path) as typed:
        typed.create_chartsheet("History").add_chart(BarChart())
    with pytest.raises(dipxl.Refusal, match="The sheet History is not one that dipxl made"):
        update_book(desktop.open(path).xl)


def test_something_that_is_no_workbook():
    with pytest.raises(TypeError, match=r"xlwings\.Book"):
        dipxl.tables(7)
