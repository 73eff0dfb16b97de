"""Compares what the two doors make of one workbook."""

import shutil
from itertools import groupby
from xml.sax.saxutils import escape

import pytest
from openpyxl.utils import get_column_letter

from dipxl.excel.button import update_book
from dipxl.jobs.files.updating import update_file
from dipxl.model.sheets import FORMULA_SHEETS, LAST_UPDATE, LIVE_WORKINGS
from tests import engines
from tests.excel import excel
from tests.parts import parts, sheet_parts, write_parts

#: Names that Excel would turn into something else.
AWKWARD = ["007", "1965E1", "=x", "1/2", "-Paul-", "'Tis Pity", "TRUE"]


def contents(workbook):
    """Each sheet's name, whether it shows, and its values with their types, so that 7 is never "7" or True."""

    def cells(sheet):
        """This Excel works nothing out, so the formulas that count changes are compared as they are written."""
        return sheet.values | sheet.formulas if sheet.name == LAST_UPDATE.name else sheet.values

    return [
        (sheet.name, sheet.is_visible, {place: (type(value), value) for place, value in cells(sheet).items()})
        for sheet in sorted(workbook.sheets, key=lambda sheet: sheet.is_visible)
        if sheet.name not in FORMULA_SHEETS
    ]


def through_file_door(path):
    """A copy of the workbook, updated while closed."""
    folder = path.parent / "closed"
    folder.mkdir(exist_ok=True)
    copy = folder / path.name
    shutil.copy(path, copy)
    update_file(copy)
    return copy


def _differences(one, other):
    cells = [{(name, *place): cell for name, _, held in each for place, cell in held.items()} for each in (one, other)]
    return sorted(cells[0].items() ^ cells[1].items(), key=str)[:10] or [[name for name, *_ in one]]


def assert_doors_agree(workbook):
    """Updates an open workbook, whose file must be as it is in Excel."""
    expected = contents(excel.Workbook(excel.Excel(), through_file_door(workbook.path)))
    outcome = update_book(workbook.xl)
    assert contents(workbook) == expected, _differences(contents(workbook), expected)
    return outcome


def _sheet_xml(sheet):
    def cell(place):
        start, value = f'<c r="{get_column_letter(place[1])}{place[0]}"', sheet.values.get(place)
        if place in sheet.formulas:
            return f"{start}><f>{escape(sheet.formulas[place][1:])}</f></c>"
        if isinstance(value, str):
            return f'{start} t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>'
        return f'{start} t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"{start}><v>{value}</v></c>"

    rows = groupby(sorted(sheet.values.keys() | sheet.formulas.keys()), lambda place: place[0])
    body = "".join(f'<row r="{row}">{"".join(map(cell, places))}</row>' for row, places in rows)
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return f'<worksheet xmlns="{namespace}"><sheetData>{body}</sheetData></worksheet>'.encode()


def with_its_formulas(workbook):
    """A file to recalculate: the sheets of formulas as they were opened, and the others as they are now."""
    found, sheets = parts(workbook.path), sheet_parts(workbook.path)
    for sheet in workbook.sheets:
        if sheet.name in sheets and sheet.name not in (*FORMULA_SHEETS, LIVE_WORKINGS.name):
            found[sheets[sheet.name]] = _sheet_xml(sheet)
    return write_parts(workbook.path.with_stem("to recalculate"), found)


def work_out_live(workbook):
    """Has IronCalc work out the list on Live whenever it is read."""
    ironcalc, sheet = pytest.importorskip("ironcalc"), workbook["Live"]

    def work_out():
        rows = engines.in_ironcalc(ironcalc, with_its_formulas(workbook)).values("Live", "A1:E355")
        sheet.values |= {
            (row, at): float(value) if isinstance(value, int) else value
            for row, values in enumerate(rows, 1)
            for at, value in enumerate(values, 1)
        }

    sheet.on_read = work_out
