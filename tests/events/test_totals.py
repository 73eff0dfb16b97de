"""A total or a note under Events, Entrants or Places is no record."""

import pytest

from dipxl.model.grid import Grid
from dipxl.reading.ledger import read_ledger
from tests.support import as_rows, game

SHEETS = {
    "Events": [["Event", "Scoring", "Rounds"], ["Cup", "typed", 3]],
    "Entrants": [["Event", "Player"], ["Cup", "Ann Able"]],
    "Places": [["Event", "Player", "Place"], ["Open", "Ann Able", 1]],
    "Circuits": [["Circuit", "Points", "Best events"], ["Tour", "percentile", 2]],
    "Lists": [["List", "Minimum games"], ["Regulars", 2]],
}


def ledger_with(sheet="Events", *more):
    sheets = SHEETS | {"Games": as_rows([game("G1", "Austria")]), sheet: [*SHEETS[sheet], *more]}
    return read_ledger({name: Grid(name, rows) for name, rows in sheets.items()})


@pytest.mark.parametrize("row", [["Total"], ["TOTAL", 1], ["Total players: 27"], ["Grand total", "27"], ["```"]])
@pytest.mark.parametrize("sheet", ["Events", "Entrants", "Places"])
def test_it_is_passed_over_with_a_note(sheet, row):
    plain, ledger = ledger_with(), ledger_with(sheet, row)
    assert ledger.tournaments == plain.tournaments and ledger.lists == plain.lists
    assert list(ledger.workings[sheet].records) == [1]
    (note,) = set(ledger.problems) - set(plain.problems)
    assert (note.level, note.spot.sheet, note.spot.cell) == ("note", sheet, "A3") and "passed over" in note.message


@pytest.mark.parametrize("row", [["Total War Cup"], ["Total War", None, 3], ["Key"], ["Total", "Carnage"]])
def test_a_name_like_a_label_or_a_row_with_words_in_it_is_read(row):
    assert [each.name for each in ledger_with("Events", row).tournaments.events.values()] == ["Cup", row[0]]


def test_a_list_or_a_circuit_may_be_called_total():
    with_list, with_circuit = ledger_with("Lists", ["Total", 3]), ledger_with("Circuits", ["Total"])
    assert [each.name for each in with_list.lists] == ["Regulars", "Total"]
    assert [each.name for each in with_circuit.tournaments.circuits] == ["Tour", "Total"]
    assert list(with_list.workings["Lists"].records) == list(with_circuit.workings["Circuits"].records) == [1, 2]
