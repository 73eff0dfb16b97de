"""The four spreadsheet engines give their values in one form."""

from datetime import date

import openpyxl

from tests.engines import ERROR


def test_each_engine_recalculates_and_gives_plain_values(recalculated, tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Two words").append([date(1900, 3, 1), "007", None])
    book.active.append(["='Two words'!A1+1", "=INDIRECT(\"'Two words'!B1\")", '=""', "=1/0", "=1=1", None])
    book.save(tmp_path / "sums.xlsx")
    assert recalculated(tmp_path / "sums.xlsx").values("Sheet", "A1:F1") == [[62, "007", "", ERROR, 1, ""]]
