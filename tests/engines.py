"""Recalculates a workbook in four spreadsheet engines. With no Excel at hand, their agreement is the evidence.

    def test_sum(recalculated, path):          # once for each engine; the fixtures are in conftest.py
        assert recalculated(path).value("Start", "A2") == "The reports are up to date."

What the engines do, as tried in LibreOffice 7.4, Gnumeric 1.12.55, IronCalc 0.9.1 and formualizer 0.13:

All of them take
- INDIRECT with an A1 address, also of a range or of whole columns, and inside INDEX, MATCH, OFFSET or SUMPRODUCT;
- OFFSET; INDEX and MATCH on whole columns or rows; MATCH's wildcards and ~; HYPERLINK; ADDRESS;
- a defined name that stands for a plain cell or range, and IFERROR around one that is not defined;
- SUMPRODUCT over ranges joined by operators alone: = <> & + * and --.

Not all of them take
- a function of a range inside SUMPRODUCT (EXACT, LEN, ISNUMBER, ISERROR, ROW, IF, MAX). Only LibreOffice is always
  right. The others give #VALUE!, or silently use the first cell, or take ISNUMBER for false. Even LibreOffice's
  EXACT takes two equal numbers in ranges for unequal;
- a defined name that stands for a formula: IronCalc gives #NAME? even for a constant, and formualizer for one with
  INDIRECT or OFFSET. IronCalc has no INDIRECT of a name;
- INDIRECT with an R1C1 address (not formualizer), INDEX():INDEX() (not IronCalc), INDEX(range,0,n) (not Gnumeric);
- ISREF, ROWS or COUNTA of INDIRECT to a sheet that is not there: each differs. ISERROR of one of its cells is safe;
- "Ë"="ë", which is false in formualizer, though its MATCH ignores the case.

IronCalc visits every cell of a range such as A4:D1048576, which takes many seconds: give a range a near end.
COUNTIF takes "007" for 7 in all of them. formualizer gives a date where the others give its number; `value` evens that.
"""

import re
import subprocess
import tempfile
import warnings
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.datetime import to_excel

#: These two run inside Python, and are the quickest.
IN_PROCESS = ("ironcalc", "formualizer")
ENGINES = ("libreoffice", "gnumeric", *IN_PROCESS)
#: What any error, such as #REF!, is given as.
ERROR = "#ERROR"
_ERRORS = ("#REF!", "#VALUE!", "#N/A", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#CIRC!", "#ERROR!", "#N/IMPL!")


def _plain(value):
    """A value in the form that all engines share: a blank is "", and a date or a truth value is a number."""
    if isinstance(value, dict) or value in _ERRORS:
        return ERROR
    if isinstance(value, date | datetime | time | timedelta):
        return to_excel(value)
    return "" if value is None else int(value) if isinstance(value, bool) else value


class Recalculated:
    """A workbook's values after one engine has worked out every formula."""

    def __init__(self, block):
        """`block` gives a sheet's values from a left column and a top row to a right and a bottom, counted from 1."""
        self._block = block

    def values(self, sheet, cells):
        return [[_plain(value) for value in row] for row in self._block(sheet, *range_boundaries(cells))]

    def value(self, sheet, cell):
        return self.values(sheet, cell)[0][0]


def _by_cell(value_at):
    return Recalculated(
        lambda sheet, left, top, right, bottom: [
            [value_at(sheet, row, column) for column in range(left, right + 1)] for row in range(top, bottom + 1)
        ]
    )


def in_libreoffice(office, path):
    """The values can be read until `office` opens another workbook."""
    office.open(path)
    office.recalculate()

    def block(sheet, left, top, right, bottom):
        rows = office.values(sheet, f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}")
        return [[ERROR if value is None else value for value in row] for row in rows]

    return Recalculated(block)


def in_gnumeric(ssconvert, path, folder):
    saved = folder / "gnumeric.xlsx"
    subprocess.run([ssconvert, "--recalc", path, saved], check=True, capture_output=True)
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(saved, data_only=True)
    return _by_cell(lambda sheet, row, column: book[sheet].cell(row, column).value)


def _for_ironcalc(xml):
    """A sheet without what IronCalc trips on.

    It works out a conditional format for every cell of its range, which takes a minute on Games. And it reads a blank
    cell as 0 if it has the type n, as openpyxl gives it.
    """
    xml = re.sub(rb"<conditionalFormatting\b.*?</conditionalFormatting>", b"", xml, flags=re.DOTALL)
    return re.sub(rb' t="n"(?= ?/>|></c>)', b"", xml)


def in_ironcalc(ironcalc, path):
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(path) as whole, zipfile.ZipFile(f"{folder}/plain.xlsx", "w") as plain:
            for name in whole.namelist():
                plain.writestr(name, _for_ironcalc(whole.read(name)) if "worksheets/" in name else whole.read(name))
        model = ironcalc.load_from_xlsx(f"{folder}/plain.xlsx", "en", "UTC")
    model.evaluate()
    sheets = [each["name"] for each in model.get_worksheets_properties()]
    return _by_cell(lambda sheet, row, column: model.get_cell_value(sheets.index(sheet), row, column))


def in_formualizer(formualizer, path):
    book = formualizer.load_workbook(str(path))
    book.evaluate_all()
    return _by_cell(book.get_value)
