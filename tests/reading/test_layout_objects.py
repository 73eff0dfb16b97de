"""The two layouts write and change games alike: what is typed through either reads back as the same games."""

import random

import pytest

from dipxl.changes import editing
from dipxl.model.edits import AddGames, SetGame
from dipxl.reading import loading
from dipxl.reading.importers.opening import book_of
from tests.reading.test_layouts import seat_rows
from tests.support import POWERS, game, ledger, random_games, write_workbook


def by_player(games):
    return [row for each in games for row in seat_rows(each)]


def facts(games):
    return [(each.name, each.status, each.rated, each.sharers, each.centres, each.event) for each in games]


@pytest.mark.parametrize("layout", [list, by_player])
@pytest.mark.parametrize("seed", range(3))
def test_games_that_are_added_and_changed_read_as_if_typed_so(layout, seed, tmp_path):
    dice, games = random.Random(seed), random_games(seed, 8)
    data = write_workbook(tmp_path / "club.xlsx", layout(games[:5])).read_bytes()
    edits = [AddGames(games[5:])]
    for typed, read in zip(games, loading.load(book_of("club.xlsx", data)).games, strict=False):
        winner = dice.choice([power for power in POWERS if typed[power] != "-"])
        change = {winner: "Zed Zorn > Yves Young", "Result": winner, f"{winner} centres": 18, "Event": "Cup"}
        change = dict(dice.sample(sorted(change.items()), dice.randint(1, len(change))))
        typed |= change
        edits.append(SetGame(read.row, change))
    edited = loading.load(book_of("club.xlsx", editing.apply("club.xlsx", data, edits)))
    assert facts(edited.games) == facts(ledger(games).games)


@pytest.mark.parametrize("layout", [list, by_player])
def test_either_gives_a_game_as_the_cells_of_one_row(layout):
    read = ledger(layout([game("G1", "England, France")]))
    cells = {each.header: each.cell for each in read.layout.cells(read.games[0].row) if each.cell}
    assert cells == game("G1", "England, France")


def test_a_ditto_mark_is_given_as_what_it_stands_for():
    read = ledger([game("G1", "France", Event="Cup"), game("G2", "Italy", Event='"')])
    assert [each.cell for each in read.layout.cells(read.games[1].row) if each.header == "Event"] == ["Cup"]
