"""The declarations of the sheets agree with themselves, and with what follows from them."""

import pytest

from dipxl.model import update_record
from dipxl.model.report_sheets import REPORT_SHEETS
from dipxl.model.sheets import INPUT_SHEETS, SHEETS
from dipxl.reports.registry import REPORTS
from tests.support import game, ledger


def test_each_report_is_declared_and_built():
    assert [report.name for report in REPORTS] == list(REPORT_SHEETS)


def test_no_two_sheets_have_one_place_among_the_tabs():
    places = [sheet.tab for sheet in SHEETS.values() if sheet.tab]
    assert len(places) == len(set(places))


@pytest.mark.parametrize("sheet", [each for each in INPUT_SHEETS.values() if each.key], ids=lambda each: each.name)
def test_the_ledger_has_workings_for_each_input_sheet(sheet):
    rows = [["A title"], [field.name for field in sheet.fields], [f"My {field.name}" for field in sheet.fields[:2]]]
    workings = ledger([game("G", "France")], **{sheet.name.lower(): rows}).workings[sheet.name]
    assert (workings.header_row, list(workings.records)) == (1, [2])
    assert set(sheet.key) <= workings.columns.keys()


def test_the_facts_on_last_update_stand_where_format_2_has_them():
    """Saved formulas find a fact by its row."""
    rows = {"Games name": 8, "rank 1": 23, "System": 51, "Applicants name": 57, "Entrants headers beyond": 97}
    assert {fact: update_record.FACTS.index(fact) for fact in rows} == rows
