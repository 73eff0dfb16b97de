"""The index on Last Update by which Player Card finds a player's games."""

import pytest

from dipxl.jobs.pipeline import rate
from dipxl.reports import card_index
from tests.support import SEVEN, editing, game, ledger, read_sheet, run


def lines(games, *players):
    return card_index.lines(rate(ledger(games)), players)


def test_a_line_has_a_letter_for_each_power_and_result_and_then_the_games_numbers():
    games = [game("A", "Austria"), game("B", "England, Turkey"), game("C", "Austria, England", SEVEN[::-1])]
    assert lines(games, "Ann Able", "Gus Grant", "Nobody") == ["acu|000001000002000003", "utb|000001000002000003", "|"]


def test_neither_a_reversal_nor_its_game_counts_in_the_record():
    games = [game("A", "Austria"), game("B", "Austria"), game("A", None, [None] * 7, Status="reversal")]
    assert lines(games, "Ann Able") == ["zaz|000001000002000003"]


def test_only_the_latest_fifty_are_numbered_and_a_line_too_long_for_a_cell_is_left_out(monkeypatch):
    games = [game(f"G{at}", "Austria") for at in range(60)]
    assert lines(games, "Ann Able") == ["a" * 60 + "|" + "".join(f"{at:06}" for at in range(11, 61))]
    monkeypatch.setattr(card_index, "LONGEST_TEXT", 360)
    assert lines(games, "Ann Able") == [None]


@pytest.mark.slow
def test_the_index_is_kept_when_errors_stop_the_rating(template):
    def index():
        return [row[0] for row in read_sheet(template, "Last Update") if "|0000" in str(row[0])]

    before = index()
    with editing(template) as book:
        next(cell for cell in book["Games"][5] if cell.offset(-1, 0).value == "Result").value = "Prussia"
    assert run("update", template).status == 1
    assert index() == before and len(before) == len(read_sheet(template, "Ratings")) - 4
