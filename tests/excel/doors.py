"""Compares what the two doors make of one workbook."""

import shutil

from dipxl.excel.button import update_book
from dipxl.jobs.files.updating import update_file
from dipxl.model.sheets import FORMULA_SHEETS, LAST_UPDATE
from tests.excel import excel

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


def assert_doors_agree(workbook):
    """Updates an open workbook, whose file must be as it is in Excel."""
    expected = contents(excel.Workbook(excel.Excel(), through_file_door(workbook.path)))
    outcome = update_book(workbook.xl)
    assert contents(workbook) == expected
    return outcome
