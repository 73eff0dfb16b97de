"""What a keeper does to his reports, for the tests of both doors."""

import shutil
from pathlib import Path

import openpyxl

from tests.support import SEVEN, editing, game, run, write_workbook

#: Cat leads, and the other six follow by surname in rows 6 to 11. Ratings has ten columns and Last six, A to K.
GAMES = [game("G1", "France")]
#: Gus takes the lead, and Hal joins.
SECOND = ["G2", "Hal Hart", *SEVEN[1:], "Turkey"]


def case(name, folder):
    """A copy of one of the workbooks that an earlier release saved."""
    return shutil.copyfile(Path(__file__).parent / "data" / "habits" / f"{name}.xlsx", folder / f"{name}.xlsx")


def updated(folder, games=GAMES, **others):
    path = write_workbook(folder / "list.xlsx", games, **others)
    assert run("update", path).status == 0
    return path


def type_in(path, sheet="Ratings", and_play=True, **cells):
    """Types on a report, and adds a second game."""
    with editing(path) as workbook:
        for cell, value in cells.items():
            workbook[sheet][cell] = value
        if and_play:
            workbook["Games"].append(SECOND)


def down(column, formula, rows=range(5, 12)):
    """The cells of a formula that is filled down. In it, {0} is the row and {1} the row above."""
    return {f"{column}{row}": formula.format(row, row - 1) for row in rows}


def typed(path, sheet="Ratings"):
    return openpyxl.load_workbook(path)[sheet]


def beside(path, column, sheet="Ratings"):
    """What stands in a column beside each player who has anything there."""
    found = typed(path, sheet)
    pairs = ((found[f"B{row}"].value, found[f"{column}{row}"].value) for row in range(5, found.max_row + 1))
    return {player: value for player, value in pairs if value is not None}
