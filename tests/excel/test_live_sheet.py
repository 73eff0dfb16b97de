"""An Update inside Excel keeps the sheet Live in step. The stand-in holds the cells; IronCalc works them out."""

from datetime import date, datetime

import pytest
from openpyxl.utils.datetime import to_excel

from dipxl.excel.button import update_book
from dipxl.model.live_record import BAR
from tests import engines
from tests.excel import excel
from tests.excel.doors import AWKWARD, assert_doors_agree, with_its_formulas
from tests.keeper import HEADERS, Keeper, check, history, is_showing
from tests.support import game

pytestmark = pytest.mark.slow


def opened(desktop, tmp_path, club):
    """The club's workbook with the rows that were typed since its last Update."""
    path = tmp_path / "club.xlsx"
    path.write_bytes(club.typed())
    return desktop.open(path)


def type_row(book, row, cells):
    for at, header in enumerate(HEADERS, 1):
        if (value := cells.get(header)) is not None:
            book["Games"].values[row, at] = float(to_excel(value)) if isinstance(value, date) else value


@pytest.mark.parametrize("settings", [{"List name": "1/2"}, {"Rounding": "exact", "List name": "007"}], ids=str)
def test_both_doors_store_the_same_figures_and_text_stays_text(desktop, tmp_path, settings):
    club = Keeper(history(1, 8), settings)
    club.games += [game(name, result, AWKWARD) for name, result in zip(AWKWARD, "AEFGIRT", strict=True)]
    club.games[2]["Finished"], club.games[3]["Finished"] = "2 Jan 2001", datetime(2001, 1, 4, 20, 15)
    book = opened(desktop, tmp_path, club)
    assert not assert_doors_agree(book).has_errors and not update_book(book.xl).changed
    figures = book["Live Figures"]
    texts = {each.removeprefix(BAR) for each in figures.values.values() if isinstance(each, str)}
    assert {*AWKWARD, settings["List name"]} <= texts
    assert not figures.formulas and not figures.is_visible


def test_figures_that_shrink_to_a_line_and_grow_again_leave_nothing_behind(desktop, tmp_path):
    club = Keeper(history(2, 12))
    book, sizes = opened(desktop, tmp_path, club), []
    for result in ("Narnia", "Russia"):
        club.games[12:] = [game("=New", result, AWKWARD)]
        type_row(book, 14, club.games[-1])
        update_book(book.xl)
        club.update()
        book.path.write_bytes(club.data)
        assert book["Live Figures"].values == excel.Workbook(excel.Excel(), book.path)["Live Figures"].values
        sizes.append(len(book["Live Figures"].values))
    assert sizes[0] * 4 < sizes[1]


def test_deleted_figures_come_back_hidden(desktop, tmp_path):
    book = opened(desktop, tmp_path, Keeper(history(3, 5)))
    before = book["Live Figures"].values
    book.sheets.remove(book["Live Figures"])
    assert update_book(book.xl).changed
    assert book["Live Figures"].values == before and not book["Live Figures"].is_visible


def test_live_follows_what_is_typed_after_an_update_inside_excel(desktop, tmp_path):
    club = Keeper(history(4, 10))
    club.games.append(game("007", "E/F", AWKWARD))
    book = opened(desktop, tmp_path, club)
    before = update_book(book.xl)
    type_row(book, 12, {"Result": "Turkey"})
    type_row(book, 13, game("New", "Cat Clark", Finished=date(2001, 1, 5)))
    typed = engines.in_ironcalc(pytest.importorskip("ironcalc"), with_its_formulas(book))
    after = update_book(book.xl)
    assert after.standings.ratings != before.standings.ratings and is_showing(check(typed, after, before))


def test_the_print_area_grows_with_the_list(desktop, tmp_path):
    club = Keeper([], Players=[["Player"]])
    club.games += [game(f"G{at}", "Italy", [f"Player {at}{each}" for each in "abcdefg"]) for at in range(9)]
    book = opened(desktop, tmp_path, club)
    assert book["Live"].page["PrintArea"] == "$A$1:$I$45"
    update_book(book.xl)
    assert book["Live"].page["PrintArea"] == f"$A$1:$I${5 + 9 * 7}"
