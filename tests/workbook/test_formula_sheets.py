"""Start, Player Card and Calculator, really recalculated by LibreOffice."""

import re
import zipfile
from datetime import datetime

import openpyxl
import pytest

from dipxl.model import look
from dipxl.model.mark import SHEET_VERSION
from dipxl.workbook.stock.versions import VERSIONS
from tests.support import POWERS, SEVEN, editing, read_report, read_sheet, run

FRESH, STALE = "The reports are up to date.", "The reports are out of date"


def line(office):
    return office.shown("Start", "A2")


def test_changing_one_france_to_turkey_flips_the_line_and_changing_it_back_restores_it(office, template):
    row = [each[2] for each in read_sheet(template, "Games")].index("France") + 1
    with office.editing(template, save=False):
        assert line(office) == FRESH
        office.put("Games", f"C{row}", "Turkey")
        assert line(office).startswith(STALE)
        office.put("Games", f"C{row}", "France")
        assert line(office) == FRESH


@pytest.mark.parametrize(
    "edit",
    [
        lambda office: office.type("Games", "A60:J60", [["New", None, "France", *SEVEN]]),
        lambda office: (office.insert_rows("Games", 5, 1), office.type("Games", "A5:J5", [["New", None, "F", *SEVEN]])),
        lambda office: office.delete_rows("Games", 5, 3),
        lambda office: office.delete_rows("Games", 45, 1),
        lambda office: office.delete_rows("Games", 5, 500),
        lambda office: office.sort("Games", "A5:W45", 3),
        lambda office: office.put("Games", "L45", 0),
        lambda office: office.put("Players", "D5", 700),
        lambda office: office.put("Settings", "B7", 40),
        lambda office: office.delete_sheet("Players"),
    ],
    ids=[
        "added",
        "inserted",
        "first-deleted",
        "last-deleted",
        "all-deleted",
        "sorted",
        "zero-in-blank",
        "player",
        "setting",
        "sheet",
    ],
)
def test_the_line_follows_edits_and_the_next_update(office, template, edit):
    with office.editing(template):
        edit(office)
        assert line(office).startswith(STALE)
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert line(office) == FRESH
        leader = next((row["Player"] for row in read_report(template, "Ratings")), "")
        assert office.shown("Start", "B7") == office.shown("Player Card", "A7") == leader
        assert not any(
            None in row for name in ("Start", "Player Card", "Calculator") for row in office.values(name, "A1:Y80")
        )


def test_the_line_is_not_fooled_by_cells_that_dipxl_reads_its_own_way(office, template):
    with editing(template) as book:
        games = book["Games"]
        games["B5"] = datetime(2022, 3, 7, 18, 30)
        games["A6"], games["A6"].number_format = 7, "000"
        games["U7"], games["U8"] = "#N/A", 1 / 3
        games.merge_cells("T9:T11")
        games["XFD1"], book["Players"]["H5"] = "far away", True
        book["Players"].insert_cols(2)
        book["Players"]["B5"] = "=RAND()"
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert line(office) == FRESH


def test_the_line_needs_no_start(office, template):
    with office.editing(template, save=False):
        office.delete_sheet("Start")
        assert office.shown("Calculator", "A2") == FRESH
        office.put("Games", "A5", "First")
        assert office.shown("Calculator", "A2").startswith(STALE)


def test_the_line_says_when_it_watches_only_part_of_a_long_sheet(office, template, monkeypatch):
    monkeypatch.setattr("dipxl.model.update_record.MOST_ROWS", 35)
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert line(office).startswith(FRESH) and "last 35 rows" in line(office)
        office.put("Games", "C44", "Turkey")
        assert line(office).startswith(STALE)


def test_after_errors_start_keeps_the_top_board_under_not_updated(office, template):
    board = read_sheet(template, "Start")[6:13]
    with office.editing(template):
        office.put("Games", "C5", "Prussia")
    assert run("update", template).status == 1
    stored = read_sheet(template, "Start")
    assert stored[1][0].startswith("NOT UPDATED")
    assert [row[:4] for row in stored[6:13]] == [row[:4] for row in board]
    with office.editing(template, save=False):
        assert line(office).startswith("NOT UPDATED")


def test_after_an_update_every_stored_value_and_chart_point_is_right_or_absent(office, template):
    with office.editing(template):
        office.type(
            "Calculator", "B7:D13", [[row["Player"], None, "yes"] for row in read_report(template, "Ratings")[:7]]
        )
        office.delete_rows("Games", 30, 10)
    with zipfile.ZipFile(template) as saved:
        assert any(b"numCache" in saved.read(name) for name in saved.namelist() if "charts/chart" in name)
    assert run("update", template).status == 0
    top = [[row[key] for key in ("Rank", "Player", "Rating", "Peak")] for row in read_report(template, "Ratings")[:7]]
    assert [row[:4] for row in read_sheet(template, "Start")[6:13]] == top
    assert read_sheet(template, "Start")[1][0] == FRESH
    with zipfile.ZipFile(template) as saved:
        charts = [saved.read(name) for name in saved.namelist() if re.search(r"charts/chart\d+\.xml$", name)]
    assert len(charts) == 2 and {point for chart in charts for point in re.findall(b"<c:v>(.*?)<", chart)} <= {
        b"Rating"
    }
    formulas = openpyxl.load_workbook(template)
    for name in ("Player Card", "Calculator"):
        for typed, stored in zip(formulas[name].iter_rows(min_row=3), read_sheet(template, name)[2:], strict=True):
            assert all(value is None for cell, value in zip(typed, stored, strict=True) if cell.data_type == "f")
    assert all(row[10] is None for row in read_sheet(template, "Player Card"))
    assert "up to date" in run("update", template).out


def card(office):
    rows = [row for row in office.values("Player Card", "A26:H75") if row[0] != ""]
    return office.values("Player Card", "A9:H9")[0], [[row[0], *row[2:7]] for row in rows]


def expected_card(path, player):
    mine = next(row for row in read_report(path, "Ratings") if row["Player"] == player)
    mine["Ladder"] = next((row["Rank"] for row in read_report(path, "Leap Frog") if row["Player"] == player), "-")
    history = [row for row in read_report(path, "History") if row["Player"] == player][-50:]
    return (
        [mine[key] for key in ("Rating", "Peak", "Rank", "Ladder", "Games", "Wins", "Draws", "Losses")],
        [[row[key] for key in ("Game", "Power", "Result", "Before", "Change", "After")] for row in history],
    )


def test_sorting_renaming_or_deleting_a_report_never_makes_a_wrong_card(office, template):
    leader = read_report(template, "Ratings")[0]["Player"]
    with office.editing(template):
        office.sort("History", "A5:K282", 7)
        office.sort("Ratings", "A5:J28", 1)
        assert card(office) == expected_card(template, leader) and office.shown("Start", "B7") == leader
        office.rename_sheet("Ratings", "Ratings 1972")
        office.delete_sheet("History")
        office.delete_rows("Games", 35, 10)
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert card(office) == expected_card(template, read_report(template, "Ratings")[0]["Player"])


def test_the_card_finds_history_under_its_spare_name(office, template):
    leader, second = (row["Player"] for row in read_report(template, "Ratings")[:2])
    with office.editing(template, save=False):
        office.rename_sheet("History", "History ")
        assert card(office) == expected_card(template, leader)
        office.put("Player Card", "B5", second)
        assert card(office) == expected_card(template, second)


def test_calculator_looks_players_up_and_scores_them_as_the_next_update_does(office, template):
    players = [*(row["Player"] for row in read_report(template, "Ratings")[::4]), "New Comer"]
    with office.editing(template):
        office.type(
            "Calculator",
            "B7:D13",
            [[name, None, "yes" if at in (1, 4, 6) else "no"] for at, name in enumerate(players)],
        )
        promised = [row[0] for row in office.values("Calculator", "F7:F13")]
        assert "newcomer" in office.shown("Calculator", "H13")
        office.type("Games", "A46:J46", [["Next", None, "E/I/T", *players]])
        office.put("Calculator", "B7", players[1])
        assert "twice" in office.shown("Calculator", "A15")
    assert run("update", template).status == 0
    last = read_report(template, "History")[-7:]
    assert [row["Power"] for row in last] == POWERS and [row["Change"] for row in last] == promised


def test_formulas_use_only_functions_that_excel_2016_has(template):
    known = {
        *("ABS", "AND", "COUNT", "COUNTA", "COUNTIF", "EXACT", "IF", "IFERROR", "INDEX", "INDIRECT", "INT", "ISERROR"),
        *(
            "ISNUMBER",
            "LARGE",
            "LEFT",
            "MAX",
            "MIN",
            "MOD",
            "N",
            "NA",
            "HYPERLINK",
            "ISTEXT",
            "ISNONTEXT",
            "OFFSET",
            "OR",
            "ROUND",
            "ROW",
            "ISREF",
            "SEARCH",
            "SUM",
        ),
        *("SUMPRODUCT", "TRIM", "COLUMN", "FIND", "FREQUENCY", "LEN", "LOWER", "MATCH", "MID", "SMALL", "SUBSTITUTE"),
        *("CHAR", "COUNTIFS", "NOT", "REPT", "RIGHT", "SUMIFS", "UPPER", "VALUE"),
        *("COLUMNS", "CONCATENATE", "SIGN", "TEXT"),
    }
    with zipfile.ZipFile(template) as saved:
        xml = "".join(saved.read(name).decode() for name in saved.namelist() if name.endswith(".xml"))
    formulas = re.findall(r"<(?:f|formula|definedName)(?: [^>]*)?>([^<]+)<", xml)
    bare = [re.sub(r'"[^"]*"', "", each) for each in formulas]
    assert {name for each in bare for name in re.findall(r"([A-Za-z_.]+)\(", each)} <= known
    assert all(each.count("(") == each.count(")") and '"' not in each for each in bare)
    assert len(formulas) > 500 and max(map(len, formulas)) < 8192


@pytest.mark.slow
@pytest.mark.parametrize("sheet", ["Player Card", "Calculator"])
def test_the_formulas_are_scalar_and_only_entry_cells_are_pale_gold(template, sheet):
    cells = [cell for row in openpyxl.load_workbook(template)[sheet] for cell in row]
    formulas = [cell.value for cell in cells if cell.data_type == "f"]
    assert len(formulas) > 200 and all(isinstance(each, str) and "SUMPRODUCT" not in each for each in formulas)
    gold = {cell.coordinate for cell in cells if cell.fill.fgColor.rgb == f"FF{look.TINT}"}
    assert gold == set(VERSIONS[sheet][SHEET_VERSION].entries)
