"""Files that were once misread in silence. All their names are invented."""

import tracemalloc
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from dipxl.jobs.files.opening import open_source
from dipxl.rating.standings import Standings
from dipxl.reading import loading
from tests.support import SEVEN, game, run, write_workbook

FILES = Path(__file__).parents[1] / "data" / "reading"


def standings(name):
    return Standings(loading.load(open_source(FILES / name)))


def flags(name):
    return {f"{each.spot.sheet}!{each.spot.cell}" for each in standings(name).problems if each.level != "note"}


def ratings(name):
    return {line.player: line.rating for line in standings(name).lines}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("result-spills-into-notes.csv", {"Games!K2"}),
        ("result-board-top.csv", {"Games!I2"}),
        ("date-half-converted.xlsx", {"Games!B3", "Games!B5"}),
        ("table-to-the-right.csv", {"Games!N5", "Games!N6"}),
        ("table-on-another-sheet.xlsx", {"Games 2021!C2"}),
        ("table-header-reordered.csv", {"Games!C4"}),
        ("table-struck-out.xlsx", {"Games!J2", "Games!A3"}),
        ("name-aliases.xlsx", {"Players!B2", "Players!C3"}),
    ],
)
def test_a_flag_names_the_cell(name, cells):
    assert flags(name) == cells


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("result-in-two-columns.csv", ["E/F"]),
        ("result-from-centres.csv", ["A/E/F/G", "A"]),
        ("result-left.csv", ["A/E"]),
        ("date-header.csv", ["E", "F"]),
        ("date-time-of-day.csv", ["T", "E"]),
        ("game-name-in-two-events.csv", ["A", "E"]),
    ],
)
def test_results_in_the_order_rated(name, results):
    assert [each.map.short(each.sharers) for each in standings(name).games] == results and not flags(name)


def test_two_ditto_marks_swallow_no_game():
    assert [each.name for each in standings("table-ditto.csv").games] == ["1970A", "1970B", "1970C"]


def test_ditto_marks_on_one_line_shift_no_cell(tmp_path):
    head = "Game,Event,Medium,Austria,England,France,Germany,Italy,Russia,Turkey,Result,Notes"
    lines = [head, f"G1,Cup,email,{','.join(SEVEN)},F,x", f'G2,",",{",".join(SEVEN)},T,']
    (tmp_path / "games.csv").write_text("\n".join(lines))
    second = loading.load(open_source(tmp_path / "games.csv")).games[1]
    assert (second.event, second.rated, second.sharers) == ("Cup", tuple(SEVEN), (6,))


def test_a_quoted_cell_may_begin_and_end_with_a_comma(tmp_path):
    (tmp_path / "games.csv").write_text('Game,Notes,Event\nG1,",so,",Cup\n')
    assert open_source(tmp_path / "games.csv").read("Games").rows[1] == ["G1", ",so,", "Cup"]


def test_ended_may_be_the_game_year():
    [found] = standings("date-two-columns.csv").games
    assert (found.finished, found.last_year) == (date(2024, 3, 2), 1909)


def test_people():
    two_columns, namesakes = ratings("name-in-two-columns.csv"), ratings("name-namesakes.csv")
    assert (two_columns["Ann Able"], two_columns["Zed Able"]) == (638, 638)
    assert (namesakes["Ann Able"], namesakes["Ann Able (ID 200)"]) == (900, 550)
    assert {"redgoose", "red goose"} <= ratings("name-spacing.csv").keys()


def test_control_characters_reach_no_output():
    assert {"EscRed", "evil name"} <= ratings("name-control-characters.csv").keys()


def test_a_board_at_a_convention_keeps_its_name():
    assert [(each.name, each.boardman) for each in standings("game-not-boardman.csv").games] == [
        ("10A", None),
        ("11B", None),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["table-wide.xlsx", "table-far-cell.xlsx"])
def test_memory_follows_the_filled_cells(name):
    tracemalloc.start()
    games = standings(name).games
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(games) == 1 and peak < 30 << 20


def test_a_table_far_to_the_right_is_read_with_its_merged_cells(tmp_path):
    rows = [
        [*[None] * 300, *row]
        for row in (["Event", *game("G", "F")], ["Cup", *game("G1", "F").values()], [None, *game("G2", "T").values()])
    ]
    book = openpyxl.load_workbook(write_workbook(tmp_path / "far.xlsx", rows))
    book["Games"].merge_cells(start_row=2, end_row=3, start_column=301, end_column=301)
    book["Games"].cell(2, 312, "struck, but the keeper's own").font = Font(strike=True)
    book.save(tmp_path / "far.xlsx")
    ledger = loading.load(open_source(tmp_path / "far.xlsx"))
    assert [(each.name, each.event) for each in ledger.games] == [("G1", "Cup"), ("G2", "Cup")] and not ledger.problems


def test_a_csv_file_wider_than_excel(tmp_path):
    (tmp_path / "wide.csv").write_text("Game,Result\n" + "x," * 20_000)
    ran = run("check", tmp_path / "wide.csv")
    assert ran.status == 2 and "Row 2 of wide.csv has more than 16,384 columns" in ran.err


def test_check_says_which_column_was_taken_for_what():
    shown = run("check", FILES / "date-two-columns.csv").out
    assert "Read as Last year: Ended (column B), since it holds game years." in shown
    assert (
        "Left as your own: Finish (column B)"
        in run("check", FILES / "date-header.csv", "--set", "Column: Finish=mine").out
    )
