"""A closed-file Update renews the formula sheets of format 1, unless the keeper has changed them.

The workbooks are saved by LibreOffice, or have their formulas stored as Excel shares them. None was saved by Excel.
If a program's save is taken for a change, the sheet is kept.
"""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from dipxl.model.mark import SHEET_VERSION, read_mark
from dipxl.model.sheets import FORMULA_SHEETS
from dipxl.workbook import stock
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.drawing.stock import drawn
from dipxl.workbook.stock.fingerprint import fingerprint
from dipxl.workbook.stock.versions import VERSIONS
from tests.parts import alter, assert_sound, parts, sheet_parts
from tests.support import editing, read_report, read_sheet, run

#: The released formats have no Live.
RENEWED = dict.fromkeys(FORMULA_SHEETS.keys() - {"Live"}, SHEET_VERSION)


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "formats" / "format-1.xlsx", tmp_path))


def versions(path):
    return {name: read_mark(FileBook("", path.read_bytes()).mark_cell(name)).sheet_version for name in RENEWED}


def test_the_fingerprints_of_released_sheets_never_change():
    """A workbook's sheet is known as unchanged by these, so each must go on fitting the sheet that was released."""
    released = {
        1: {"Start": "d3257a11eed6efa4", "Player Card": "eef48c5ed637cd17", "Calculator": "c4979f5090464792"},
        2: {"Start": "62565bbf044a7a04", "Player Card": "9bef1507531c9664", "Calculator": "cc45c0e2fe676b25"},
    }
    for number, sheets in released.items():
        data = (Path(__file__).parents[1] / "formats" / f"format-{number}.xlsx").read_bytes()
        for sheet, expected in sheets.items():
            version = VERSIONS[sheet][number]
            found = fingerprint(EditableBook(data), FileBook("", data).read(sheet), version.entries)
            assert found == version.fingerprint == expected


@pytest.mark.slow
def test_the_stock_is_what_the_code_draws(tmp_path):
    """To renew it: python -m dipxl.workbook.stock.drawing.stock"""
    (tmp_path / "drawn.xlsx").write_bytes(drawn())
    made, kept = parts(tmp_path / "drawn.xlsx"), parts(Path(stock.__file__).with_name(stock.FILE))
    assert [name for name in made | kept if made.get(name) != kept.get(name) and "docProps" not in name] == []


@pytest.mark.parametrize("sheet", FORMULA_SHEETS)
def test_a_change_to_a_formula_sheet_is_a_new_version(template, resave, sheet):
    """If this fails, see workbook/stock/versions.py."""
    version = VERSIONS[sheet][SHEET_VERSION]
    for data in (template.read_bytes(), resave(template).read_bytes()):
        assert fingerprint(EditableBook(data), FileBook("", data).read(sheet), version.entries) == version.fingerprint


def test_format_1_is_renewed_once_on_the_same_tabs(book, validate):
    tabs, complaints = list(sheet_parts(book)), validate(book)
    assert set(versions(book).values()) == {1}
    assert run("update", book).status == 0 and versions(book) == RENEWED
    assert [tab for tab in sheet_parts(book) if tab in tabs] == tabs and not validate(book) - complaints
    assert sum(bool(re.fullmatch(r"xl/charts/chart\d+.xml", name)) for name in parts(book)) == 2
    assert_sound(book)
    assert openpyxl.load_workbook(book)["Ratings"].page_setup.orientation == "portrait"
    renewed = book.read_bytes()
    assert "up to date" in run("update", book).out and book.read_bytes() == renewed


def test_entries_and_a_save_by_libreoffice_are_no_change(book, office, validate):
    with office.editing(book):
        office.put("Player Card", "B5", "Cat Clark")
        office.type("Calculator", "B7:D13", [["Nobody Yet", None, "yes"], *[[None, 600, "lost"]] * 6])
    complaints = validate(book)
    assert run("update", book).status == 0 and versions(book) == RENEWED and not validate(book) - complaints
    with office.editing(book, save=False):
        assert office.shown("Player Card", "A7") == "Cat Clark"
        assert office.values("Calculator", "F7:F13") == [[300], *[[-50]] * 6]


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2])
def test_what_was_typed_on_each_older_card_and_calculator_is_carried_over(tmp_path, number):
    path = Path(shutil.copy(Path(__file__).parents[1] / "formats" / f"format-{number}.xlsx", tmp_path))
    typed = {
        sheet: {cell: f"{at:03}" for at, cell in enumerate(VERSIONS[sheet][number].entries)}
        for sheet in ("Player Card", "Calculator")
    }

    def type_in(xml, cells):
        for cell, text in cells.items():
            filled = rf'\1 t="inlineStr"><is><t>{text}</t></is></c>'
            xml = re.sub(rf'(<c r="{cell}" s="\d+")[^>]*?(/>|></c>)'.encode(), filled.encode(), xml)
        return xml

    for sheet, cells in typed.items():
        alter(path, sheet, partial(type_in, cells=cells))
    assert run("update", path).status == 0 and versions(path).items() >= dict.fromkeys(typed, SHEET_VERSION).items()
    renewed = openpyxl.load_workbook(path)
    assert {sheet: {cell: renewed[sheet][cell].value for cell in cells} for sheet, cells in typed.items()} == typed


def test_formulas_stored_as_excel_shares_them_are_no_change(book):
    def shared(xml):
        first = b'<f t="shared" ref="G7:G13" si="0">IF(F7="","",E7+F7)</f>'
        xml = xml.replace(b'<f>IF(F7="","",E7+F7)</f>', first)
        return re.sub(rb'<f>IF\(F\d+="","",E\d+\+F\d+\)</f>', b'<f t="shared" si="0"/>', xml)

    assert run("update", alter(book, "Calculator", shared)).status == 0 and versions(book) == RENEWED


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: sheet.cell(30, 2, "Ask Ann"),
        lambda sheet: sheet.cell(7, 7, '=IF(F7="","",E8+F7)'),
        lambda sheet: sheet.cell(1, 1, "Our calculator"),
        lambda sheet: setattr(sheet["A1"], "font", Font(size=30)),
        lambda sheet: setattr(sheet["B20"], "fill", PatternFill("solid", fgColor="FFFF00")),
        lambda sheet: setattr(sheet["B7"], "comment", Comment("Start here", "Ann")),
        lambda sheet: sheet.protection.enable(),
    ],
    ids=["note", "formula", "title", "font", "fill", "comment", "protected"],
)
def test_a_changed_sheet_is_kept_and_checks_says_how_to_renew_it(book, change):
    with editing(book) as workbook:
        change(workbook["Calculator"])
    before = [[cell.value for cell in row] for row in openpyxl.load_workbook(book)["Calculator"]]
    assert run("update", book).status == 0 and versions(book)["Calculator"] == 1
    assert [[cell.value for cell in row] for row in openpyxl.load_workbook(book)["Calculator"]] == before
    [note] = [row for row in read_report(book, "Checks") if row["Sheet"] == "Calculator"]
    assert note["Level"] == "note" and "dipxl add" in str(note)
    with editing(book) as workbook:
        workbook["Calculator"].title = "Old calculator"
    assert run("add", book, "Calculator").status == 0 and versions(book)["Calculator"] == SHEET_VERSION


def test_sheets_that_are_kept_still_find_what_they_look_for(book, office):
    with office.editing(book):
        for sheet in RENEWED:
            office.put(sheet, "A90", "Mine")
    assert run("update", book).status == 0 and set(versions(book).values()) == {1}
    assert read_sheet(book, "Start")[6][:4] == [1, "Ann Able", 885, 885]
    with office.editing(book, save=False):
        assert office.shown("Start", "A2") == "The reports are up to date."
        assert office.values("Player Card", "A9:C9") == [[885, 885, 1]]
        office.put("Games", "J5", "Turkey")
        assert "out of date" in office.shown("Calculator", "A2")


def test_renewing_needs_no_openpyxl(book):
    program = "import sys; sys.modules['openpyxl'] = None; import dipxl; dipxl.update(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", program, book]).returncode == 0 and versions(book) == RENEWED
