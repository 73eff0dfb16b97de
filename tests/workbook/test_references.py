"""A keeper's formula is moved as Excel moves it."""

import pytest
from openpyxl.formula.translate import Translator

from dipxl.workbook.fitting import range_name
from dipxl.workbook.references import pattern, shifted

FORMULAS = [
    "F5/E5",
    "SUM($C$5:C5)+C$4+$D5",
    'IF(B5="A1 ""B2""",LOG10(C5),1E5)',
    "VLOOKUP(B5,'Q1 A2'!A:C,3,0)+Players!C7",
    "SUM(5:6)+ATAN2(A5,B5)+Rate_A1",
    "List[[#This Row],[Q1]]+C5",
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_is_shifted_as_openpyxl_shifts_it(formula):
    assert "=" + shifted(formula, 3, 2) == Translator(f"={formula}", "K5").translate_formula("M8")
    assert pattern(shifted(formula, 3), 7) == pattern(formula, 4) != pattern(formula, 7)


def test_a_move_leaves_other_sheets_alone_and_a_shift_off_the_sheet_is_an_error():
    moved = shifted("C5+Players!C5+'Leap Frog'!C5+'Old Leap Frog'!C5", 2, only_on="Leap Frog")
    assert moved == "C7+Players!C5+'Leap Frog'!C7+'Old Leap Frog'!C5"
    assert shifted("A1+A9", -2) == "#REF!+A7"


def test_a_defined_name_is_never_one_that_excel_would_take_for_a_cell():
    sheets = ["History ", "Leap Frog", "Ann's Cup", "U21", "R1C1", "R", "2027", "Zoë"]
    names = ["History", "Leap_Frog", "Ann_s_Cup", "_U21", "_R1C1", "_R", "_2027", "Zoë"]
    assert list(map(range_name, sheets)) == names
