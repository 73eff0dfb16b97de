"""A merged workbook is the keeper's own, with more typed in."""

import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.styles import Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from dipxl.model.table import Column
from dipxl.model.table import Table as Report
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook
from tests.support import (
    SEVEN,
    as_rows,
    editing,
    game,
    random_games,
    read_ratings,
    report,
    run,
    write_workbook,
)

GAMES = [game(name, "France", Finished=date(1970, 1, day)) for day, name in enumerate("ABCDE", 1)]


@pytest.fixture
def mine(tmp_path):
    """Games A to C, in A1:J4."""
    return write_workbook(tmp_path / "mine.xlsx", GAMES[:3])


def merged(mine, games=GAMES, status=0):
    out = mine.with_name("out.xlsx")
    ran = run("merge", mine, write_workbook(mine.with_name("theirs.xlsx"), games), "-o", out)
    assert ran.status == status, ran
    assert status or read_ratings(out) == report("Ratings", games)
    return out, openpyxl.load_workbook(out)["Games"], ran.out


def parts(path):
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def rewrite(path, change, part="xl/worksheets/sheet1.xml"):
    old = parts(path)
    with zipfile.ZipFile(path, "w") as package:
        for name, data in old.items():
            package.writestr(name, change(data.decode()) if name == part else data)


def test_new_rows_look_like_the_row_above(mine):
    with editing(mine) as book:
        book.epoch = CALENDAR_MAC_1904
        book["Games"].row_dimensions[4].height = 31
        book["Games"].row_dimensions[4].hidden = True
        book["Games"]["B4"].font, book["Games"]["B4"].fill = Font(italic=True), PatternFill("solid", fgColor="FFEE00")
        book["Games"]["J4"].number_format = "dd.mm.yyyy"
    _, sheet, _ = merged(mine)
    assert (sheet["B6"].font.i, sheet["B6"].fill.fgColor.rgb) == (True, "00FFEE00")
    assert (sheet["J6"].value, sheet["J6"].number_format) == (datetime(1970, 1, 5), "dd.mm.yyyy")
    assert (sheet.row_dimensions[6].height, sheet.row_dimensions[6].hidden) == (31, False)


def test_an_excel_table_grows_down_and_across(mine, validate):
    with editing(mine) as book:
        book["Games"].add_table(Table(displayName="Played", ref="A1:J4"))
    out, sheet, _ = merged(mine, [*GAMES[:4], GAMES[4] | {"Venue": "Leeds"}])
    table = sheet.tables["Played"]
    assert (table.ref, table.autoFilter.ref, table.column_names[-1]) == ("A1:K6", "A1:K6", "Venue")
    assert (sheet["K1"].value, sheet["K6"].value) == ("Venue", "Leeds")
    assert not validate(out) - validate(mine)


def test_a_filter_a_dropdown_and_the_print_area_grow(mine):
    with editing(mine) as book:
        book["Games"].auto_filter.ref = book["Games"].print_area = "A1:J4"
        book["Games"].add_data_validation(DataValidation("list", formula1='"France"', sqref="I2:I4 I1"))
    _, sheet, _ = merged(mine)
    assert (sheet.auto_filter.ref, sheet.print_area) == ("A1:J6", "'Games'!$A$1:$J$6")
    assert str(sheet.data_validations.dataValidation[0].sqref) == "I1 I2:I6"


@pytest.mark.slow
@pytest.mark.parametrize(("total_row", "first_new"), [(5, 6), (6, 7), (7, 5)])
def test_totals_under_the_table_stay_where_they_are(mine, total_row, first_new):
    with editing(mine) as book:
        book["Games"][f"A{total_row}"], book["Games"][f"K{total_row}"] = "Total", "=COUNTA(A2:A4)"
    _, sheet, said = merged(mine)
    assert (sheet[f"A{total_row}"].value, sheet[f"K{total_row}"].value) == ("Total", "=COUNTA(A2:A4)")
    assert [sheet.cell(first_new + down, 1).value for down in (0, 1)] == ["D", "E"]
    assert (f"start at row {first_new}" in said) == (first_new > 5)


def test_a_table_with_a_totals_row_is_not_stretched(mine):
    with editing(mine) as book:
        book["Games"].add_table(Table(displayName="Played", ref="A1:J5", totalsRowCount=1))
    _, sheet, _ = merged(mine)
    assert (sheet.tables["Played"].ref, sheet["A5"].value, sheet["A6"].value) == ("A1:J5", None, "D")


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_column_of_formulas_is_filled_down(mine, is_shared):
    with editing(mine) as book:
        book["Games"]["K1"] = "Length"
        for row in range(2, 6):
            book["Games"][f"K{row}"] = f"=LEN(B{row})+LEN($A$1)"
    if is_shared:
        rewrite(mine, lambda xml: xml.replace("<f>LEN(B2)", '<f t="shared" ref="K2:K5" si="0">LEN(B2)'))
        rewrite(mine, lambda xml: re.sub("<f>.*?</f>", '<f t="shared" si="0"/>', xml))
    _, sheet, _ = merged(mine, [each | {"Length": 12} for each in GAMES])
    assert (sheet["A5"].value, sheet["K5"].data_type, sheet["K6"].value) == ("D", "f", "=LEN(B6)+LEN($A$1)")


def test_a_formula_or_a_merged_cell_is_never_typed_over(mine):
    with editing(mine) as book:
        book["Games"]["K1"], book["Games"]["K2"] = "Venue", '=IF(TRUE,"","x")'
        book["Games"].merge_cells("K3:K4")
    _, sheet, said = merged(mine, [each | {"Venue": each["Game"]} for each in GAMES[:3]], status=1)
    assert (sheet["K2"].value, sheet["K3"].value) == ('=IF(TRUE,"","x")', None)
    assert re.findall(r"Games!(\w+): ", said) == ["K2", "K3", "K4"]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(r' r="\w+"', "", xml),
        lambda xml: re.sub(r"<(/?)(?=[a-z])", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
    ],
    ids=["no addresses", "prefixed"],
)
def test_sheets_as_other_programs_write_them(mine, change):
    rewrite(mine, change)
    assert merged(mine)[1]["A6"].value == "E"


@pytest.mark.slow
def test_a_sheet_of_many_blocks(tmp_path):
    games = random_games(2, 1500, pool=60)
    playing = [each | {"Result": None, "Finished": None} if at % 400 == 7 else each for at, each in enumerate(games)]
    assert merged(write_workbook(tmp_path / "mine.xlsx", playing[:-3]), games)[1].max_row == 1501


def test_the_template_and_a_copy_that_libreoffice_saved(tmp_path, resave, validate):
    mine, out = tmp_path / "league.xlsx", tmp_path / "out.xlsx"
    run("new", mine)
    theirs = resave(mine)
    assert run("diff", mine, theirs).out.startswith("No differences")
    with editing(theirs) as book:
        sheet = book["Games"]
        last = max(cell.row for cell in sheet["A"] if cell.value)
        for column, value in enumerate(["2030A", date(2030, 1, 1), "France", *SEVEN], 1):
            sheet.cell(last + 1, column, value)
    assert run("merge", mine, theirs, "-o", out).status == 0
    assert openpyxl.load_workbook(out)["Games"].cell(last + 1, 1).value == "2030A"
    assert "is up to date" in run("update", out).out
    assert not validate(out) - validate(mine)
    assert run("diff", resave(out), theirs).out.startswith("No differences")


@pytest.mark.slow
def test_an_empty_template_takes_a_whole_list(tmp_path):
    run("new", tmp_path / "mine.xlsx", "--empty")
    sheet = merged(tmp_path / "mine.xlsx")[1]
    assert (sheet["A5"].value, sheet["A5"].number_format) == ("A", "@")
    assert sheet["A5"].fill.fgColor.rgb != sheet["A4"].fill.fgColor.rgb


@pytest.mark.slow
def test_real_workbooks_keep_their_owners_parts(shared, tmp_path):
    rows = as_rows(GAMES[:3])
    games = Report("Games", "", "", (*map(Column, rows[0][:-1]), Column("Finished", "date")), rows[1:])
    theirs = write_workbook(tmp_path / "theirs.xlsx", GAMES, players=[{"Player": "Zed", "Started": date(1965, 1, 1)}])
    for path in sorted((shared / "workbooks").glob("*.xlsx")):
        book = FileBook(path.name, path.read_bytes())
        book.write(Plan([games]))
        (tmp_path / path.name).write_bytes(book.data)
        out = tmp_path / f"merged {path.name}"
        assert run("merge", tmp_path / path.name, theirs, "-o", out).status == 0, path.name
        before, after = parts(path), parts(out)
        changed = {name.rpartition("/")[2] for name in before if before[name] != after.get(name)}
        assert changed <= {"workbook.xml", "workbook.xml.rels", "styles.xml", "[Content_Types].xml", "calcChain.xml"}
        assert run("diff", out, theirs).out.startswith("No differences"), path.name


def test_every_other_part_is_kept_byte_for_byte(mine):
    with editing(mine) as book:
        book.create_sheet("Mine")["A1"] = "=Games!A2"
        book["Games"]["A2"].comment = openpyxl.comments.Comment("Check this", "Keeper")
    before, after = parts(mine), parts(merged(mine)[0])
    changed = {name.rpartition("/")[2] for name in before if before[name] != after[name]}
    assert changed == {"sheet1.xml", "workbook.xml", "workbook.xml.rels", "styles.xml", "[Content_Types].xml"}
    assert b"legacyDrawing" in after["xl/worksheets/sheet1.xml"]
