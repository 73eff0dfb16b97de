"""What version 2 of the formula sheets does that version 1 did not, really recalculated by LibreOffice."""

import pytest

from tests.support import editing, read_sheet, run

FRESH, STALE = "The reports are up to date.", "The reports are out of date"


def scores(office):
    return [row[0] for row in office.values("Calculator", "F7:F13")]


def test_calculator_finds_the_stake_past_an_inserted_column(office, template):
    row = [each[0] for each in read_sheet(template, "Settings")].index("Stake") + 1
    with office.editing(template, save=False):
        office.insert_columns("Settings", 2, 1)
        office.put("Settings", f"C{row}", 20)
        office.type("Calculator", "C7:D13", [[600, "yes"], *[[600, None]] * 6])
        assert scores(office) == [120, *[-20] * 6]
        office.insert_columns("Settings", 1, 2)
        assert scores(office) == [120, *[-20] * 6]


@pytest.mark.parametrize("column", ["AI", "EA"])
def test_the_line_notices_a_status_column_at_the_far_right(office, template, column):
    with editing(template) as book:
        book["Games"]["K4"] = "Spare"
    assert run("update", template).status == 0
    with office.editing(template, save=False):
        assert office.shown("Start", "A2") == FRESH
        office.type("Games", f"{column}4:{column}5", [["Status"], ["void"]])
        assert office.shown("Start", "A2").startswith(STALE)
        office.type("Games", f"{column}4:{column}5", [[None], [None]])
        office.put("Games", "K4", "Status")
        assert office.shown("Start", "A2").startswith(STALE)


def test_the_line_watches_every_input_sheet(office, template):
    assert run("add", template, "Lists", "Maps", "Events", "Entrants").status == 0
    with office.editing(template, save=False):
        for sheet in ("Lists", "Maps", "Events", "Entrants", "Applicants"):
            assert office.shown("Start", "A2") == FRESH
            office.put(sheet, "B40", "x")
            assert office.shown("Start", "A2").startswith(STALE)
            office.put(sheet, "B40", None)
