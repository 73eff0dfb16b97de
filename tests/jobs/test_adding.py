"""dipxl add"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from dipxl.jobs import adding
from dipxl.model.settings import OPTIONS
from dipxl.model.sheets import STOCK_SHEETS
from tests.parts import assert_sound, parts, sheet_parts, with_games
from tests.support import POWERS, SEVEN, editing, game, read_report, read_sheet, run, write_workbook

ROWS = [["Game", *POWERS, "Result"], ["G", *SEVEN, "France"]]
ALL_BUT_GAMES = [sheet for sheet in STOCK_SHEETS if sheet != "Games"]
#: What must change to list a new sheet and its styles.
LISTS_OF_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"}


@pytest.fixture
def bare(tmp_path):
    return write_workbook(tmp_path / "bare.xlsx", [game("G", "France"), game("H", "E/T")])


def dropdowns(path, sheet):
    rules = openpyxl.load_workbook(path)[sheet].data_validations.dataValidation
    return {str(rule.sqref): rule.formula1 or rule.prompt for rule in rules}


def test_every_sheet_goes_into_a_bare_workbook_and_works(bare, validate, office):
    before, complaints = parts(bare), validate(bare)
    assert run("add", bare, *ALL_BUT_GAMES).status == 0
    assert parts(bare)[sheet_parts(bare)["Games"]] == before["xl/worksheets/sheet1.xml"]
    assert not validate(bare) - complaints and read_report(bare, "Checks") == []
    assert_sound(bare)
    book = openpyxl.load_workbook(bare)
    assert book.sheetnames[:4] == ["Start", "Games", "Live", "Ratings"] and book.active.title == "Games"
    assert len(book["Start"]._charts) == len(book["Player Card"]._charts) == 1
    done = bare.read_bytes()
    assert "up to date" in run("add", bare, *ALL_BUT_GAMES).out and bare.read_bytes() == done
    with office.editing(bare, save=False):
        assert office.shown("Start", "A2") == "The reports are up to date."
        assert office.shown("Player Card", "A7") == read_report(bare, "Ratings")[0]["Player"]


def test_other_programs_workbooks_keep_their_parts_and_gain_no_complaint(shared, tmp_path, validate):
    for source in sorted((shared / "workbooks").glob("*.xlsx")):
        path = with_games(source, tmp_path / source.name, ROWS)
        before, complaints = parts(path), validate(path)
        assert run("add", path, *ALL_BUT_GAMES).status == 0, source.name
        after = parts(path)
        changed = {name for name in before if after.get(name) != before[name]}
        assert changed <= {*LISTS_OF_PARTS, "xl/calcChain.xml"}, source.name
        assert not validate(path) - complaints, source.name
        assert_sound(path)


def test_a_workbook_with_no_games_gets_that_sheet_too(bare):
    with editing(bare) as book:
        book["Games"].title = "Dues"
    assert "Added Games" in run("add", bare, "calculator").out
    assert read_report(bare, "Games") == [] and "Calculator" in sheet_parts(bare)


def test_sheets_that_are_there_get_only_what_they_lack(tmp_path, validate):
    path = write_workbook(tmp_path / "b.xlsx", [game("G", "France")], settings={"Stake": 20, "Order": "rows"})
    with editing(path) as book:
        book["Games"].add_data_validation(openpyxl.worksheet.datavalidation.DataValidation("list", '"Me"', sqref="B2"))
    assert run("update", path).status == 0
    games, ratings, settings = (read_sheet(path, name) for name in ("Games", "Ratings", "Settings"))
    complaints = validate(path)
    assert run("add", path, "Games", "Settings").status == 0 and not validate(path) - complaints
    assert (read_sheet(path, "Games"), read_sheet(path, "Ratings")) == (games, ratings)
    rows = read_sheet(path, "Settings")
    assert [row[:2] for row in rows[: len(settings)]] == settings
    assert sorted((row[0], row[2]) for row in rows[1:]) == sorted((each.name, each.help) for each in OPTIONS)
    rules = dropdowns(path, "Games")
    assert rules["B2"] == '"Me"' and "B2:B1048576" not in rules and rules["C2:C1048576"] == "dipxl_names"
    assert "dipxl_scorings" in dropdowns(path, "Settings").values()


@pytest.mark.slow
def test_format_1_gets_the_later_settings_under_its_rank_table(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "format-1.xlsx", tmp_path))
    settings, ranks = read_sheet(path, "Settings"), read_report(path, "ANTARES")
    assert run("add", path, "Settings").status == 0 and read_report(path, "ANTARES") == ranks
    rows = read_sheet(path, "Settings")
    assert rows[: len(settings)] == settings and {each.name for each in OPTIONS} <= {row[0] for row in rows}
    assert "dipxl_scorings" in dropdowns(path, "Settings").values()


@pytest.mark.slow
def test_the_dropdown_of_scorings_has_them_all(template):
    facts = [row[0] for row in read_sheet(template, "Last Update")]
    formula = openpyxl.load_workbook(template).defined_names["dipxl_scorings"].attr_text
    first, down, many = map(int, re.findall(r"!A(\d+)", formula))
    start = first - 1 + facts[down - 1]
    scoring = next(option for option in OPTIONS if option.name == "League scoring")
    assert tuple(facts[start : start + facts[many - 1]]) == scoring.choices


@pytest.mark.parametrize("sheet", ["Start", "calculator", "Lists", "Settings", "Events", "Statistics"])
def test_a_sheet_of_the_keepers_own_is_never_replaced(bare, sheet):
    with editing(bare) as book:
        book.create_sheet(sheet)["B2"] = "Pizza on Friday"
    before = bare.read_bytes()
    ran = run("add", bare, "Players", sheet)
    assert (ran.status, bare.read_bytes()) == (2, before) and "Rename" in ran.err


def test_a_slip_on_settings_is_not_hidden_by_adding_the_right_name(tmp_path):
    path = write_workbook(tmp_path / "b.xlsx", [game("G", "France")], settings={"Handicpa": 5})
    ran = run("add", path, "Settings")
    assert ran.status == 2 and "Settings!A2" in ran.err


def test_a_reports_name_turns_it_on(bare):
    assert run("add", bare, "Statistics").status == 0
    ran = run("add", bare, "roll", "League", "Boards", "What If")
    assert ran.status == 0 and "What If comes once" in ran.out
    assert {"Statistics", "Roll", "League", "Applicants"} <= set(sheet_parts(bare)) and "Compare" not in sheet_parts(
        bare
    )


def test_with_an_output_the_workbook_is_left_alone(bare):
    before, out = bare.read_bytes(), bare.with_name("out.xlsx")
    assert run("add", bare, "Start", "-o", out).status == 0
    assert bare.read_bytes() == before and "Start" in sheet_parts(out)


def test_an_unknown_name_gets_a_guess(bare):
    ran = run("add", bare, "Calculater")
    assert ran.status == 2 and "Did you mean Calculator" in ran.err


def test_offers_say_what_is_there(template):
    offers = {each.sheet: each.is_there for each in adding.offers(template.name, template.read_bytes())}
    assert offers["Start"] and not offers["Lists"] and not offers["Powers"]


@pytest.mark.slow
def test_adding_needs_only_the_standard_library(bare):
    program = (
        "import sys, pathlib; sys.modules['openpyxl'] = None; from dipxl.jobs import adding; "
        "adding.add('b.xlsx', pathlib.Path(sys.argv[1]).read_bytes(), ['Start', 'Games', 'Settings'])"
    )
    assert subprocess.run([sys.executable, "-c", program, bare]).returncode == 0


@pytest.mark.parametrize(("sheet", "first"), [("Players", "Player"), ("Settings", "Setting")])
def test_an_empty_sheet_of_that_name_gets_its_headers(bare, sheet, first):
    with editing(bare) as workbook:
        workbook.create_sheet(sheet)
    assert run("add", bare, sheet).status == 0
    assert read_sheet(bare, sheet)[0][0] == first and read_report(bare, "Checks") == []


@pytest.mark.slow
def test_a_settings_long_help_takes_more_lines():
    sheet = openpyxl.load_workbook(Path(__file__).parents[2] / "workbooks" / "empty.xlsx")["Settings"]
    [cell] = (each for each in sheet["C"] if len(str(each.value)) > 1.2 * sheet.column_dimensions["C"].width)
    assert cell.alignment.wrap_text and sheet.row_dimensions[cell.row].height >= 30
