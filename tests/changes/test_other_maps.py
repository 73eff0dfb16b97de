"""Merging copies that hold more than a row a game can say."""

from tests.reading.test_maps import MED, seats
from tests.support import POWERS, editing, read_sheet, run, write_workbook


def test_a_game_on_another_map_is_merged_and_their_entrants_are_named(tmp_path):
    games = [*seats(POWERS, name="A"), *seats(["Sparta", "Athens"], name="B")]
    mine = write_workbook(tmp_path / "mine.xlsx", games)
    theirs = write_workbook(tmp_path / "theirs.xlsx", [*games, *seats(MED, 4, name="C")])
    with editing(theirs) as book:
        book.create_sheet("Entrants").append(["Paid so far"])
    ran = run("merge", mine, theirs, "-o", tmp_path / "out.xlsx")
    assert ran.status == 0 and "the sheet Entrants (1 row)" in ran.out + ran.err
    assert read_sheet(tmp_path / "out.xlsx", "Games") == read_sheet(theirs, "Games")
