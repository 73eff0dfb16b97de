"""Inside Excel a keeper's columns are kept as they are on a closed file, or else that one report is held back."""

from contextlib import suppress

import pytest

import dipxl
from dipxl.excel.button import update_book
from dipxl.model import look
from tests.excel import excel
from tests.excel.doors import assert_doors_agree, through_file_door
from tests.habits import SECOND, down, type_in, updated
from tests.support import editing

HIS = {"L4": "Dues", "L5": 10, "L11": "owes", "M4": "Share", **down("M", "=F{0}/E{0}"), "M7": "n/a", "N6": "=C6*2"}


@pytest.fixture
def path(tmp_path):
    return updated(tmp_path)


def notes(sheet):
    return {sheet.values.get((row, 2)): value for (row, at), value in sheet.values.items() if at == 12 and row > 4}


def test_both_doors_put_his_cells_in_the_same_places(desktop, path):
    type_in(path, **HIS, L2="=SUM(L5:L99)")
    closed, book = excel.Workbook(excel.Excel(), through_file_door(path)), desktop.open(path)
    sheet = book["Ratings"]
    sheet.looks[11, 12]["FontBold"], sheet.filtered_rows = True, {6, 11}
    assert not assert_doors_agree(book).has_errors and not update_book(book.xl).changed
    assert notes(sheet) == {"Cat Clark": 10, "Gus Grant": "owes"} and sheet.looks[5, 12] == {"FontBold": True}
    assert (sheet.formulas, sheet.filter, book.names) == (closed["Ratings"].formulas, "A4:N12", closed.names)


def test_a_formula_column_shrinks_with_the_report(desktop, path):
    type_in(path, **HIS)
    dipxl.update(path)
    with editing(path) as workbook:
        workbook["Games"].delete_rows(3)
    book = desktop.open(path)
    assert_doors_agree(book)
    assert max(book["Ratings"].formulas) == (11, 13)


@pytest.mark.slow
@pytest.mark.parametrize("desktop", ["win32"], indirect=True)
def test_an_update_that_is_cut_short_anywhere_leaves_each_note_beside_its_player(desktop, path):
    type_in(path, **HIS)
    for allowed in range(50):
        book, calls = desktop.open(path), iter(range(allowed))
        desktop.excel.calls.clear()

        def fail(name, calls=calls):
            is_moving = desktop.excel.calls["Copy"] and not desktop.excel.calls["AutoFilter"]
            if is_moving and name in ("Value=", "Apply", "Copy", "ClearContents") and next(calls, None) is None:
                raise excel.ExcelError

        desktop.excel.on_call = fail
        with suppress(dipxl.DipxlError):
            update_book(book.xl)
        desktop.excel.on_call, is_written = lambda name: None, book["Ratings"]["A1"].endswith("Ratings")
        assert notes(book["Ratings"]) == {"Cat Clark": 10, "Gus Grant": "owes"}
        assert not update_book(book.xl).has_errors
        assert notes(book["Ratings"]) == {"Cat Clark": 10, "Gus Grant": "owes"} and (12, 13) in book["Ratings"].formulas
        if is_written:
            break
    assert is_written and allowed > 5


def as_table(sheet):
    sheet.tables = ["List"]


@pytest.mark.parametrize(
    ("typed", "change", "cell"),
    [
        ({"B40": '=""'}, None, "B40"),
        ({"XFD999": "far"}, None, "XFD999"),
        ({}, as_table, "A4"),
        ({"M11": 1, **down("L", "=L{1}+C{0}")}, None, "L5"),
        ({"M11": 1, **down("L", "=Ratings!C{0}")}, None, "L5"),
        (down("L", "=C{0}"), lambda sheet: sheet.arrays.update(sheet.at("L5:L12").places()), "L5"),
    ],
)
def test_what_excel_cannot_move_holds_back_that_one_report(desktop, path, typed, change, cell):
    type_in(path, **typed)
    book = desktop.open(path)
    sheet = book["Ratings"]
    if change:
        change(sheet)
    before = sheet.values | {(1, 1): look.NOT_UPDATED}, dict(sheet.formulas)
    errors = [each.spot for each in update_book(book.xl).problems if each.level == "error"]
    assert [(spot.sheet, spot.cell) for spot in errors] == [("Ratings", cell)] and book.active is book["Checks"]
    assert (sheet.values, sheet.formulas) == before and book["History"]["B12"] == "G2"
    assert not update_book(book.xl).changed


def test_his_name_his_unfolded_working_and_reports_without_their_marks(desktop, path):
    with editing(path) as workbook:
        workbook.defined_names["Ratings"].attr_text = "Games!$A$1"
        workbook["History"].column_dimensions["K"].hidden = False
        for name in ("Leap Frog", "Lineage"):
            workbook[name].delete_rows(3)
        del workbook.defined_names["Leap_Frog"]
        workbook["Games"].append(SECOND)
    book = desktop.open(path)
    assert not assert_doors_agree(book).has_errors
    assert book.names["Ratings"] == "=Games!$A$1" and not book["History"].hidden_columns


def test_a_new_history_has_its_working_folded(league):
    update_book(league.xl)
    assert (league["History"].hidden_columns, league["History"].outline) == ({11}, {11: 2})
