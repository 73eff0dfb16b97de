from dipxl.model.games import final_centres
from tests.support import SEVEN, game, ledger


def settled(centres, players=SEVEN):
    return list(final_centres(ledger([game("1", "A/E", players, centres)]).games[0]))


def test_blanks_are_nothing_once_the_board_is_full():
    assert settled([17, 17]) == [17, 17, 0, 0, 0, 0, 0]
    assert settled([17, 16]) == [17, 16, *[None] * 5]


def test_an_eliminated_power_has_none():
    assert settled([10, 10], ["Ann", "Bob", "Cat (out 1904)", "Dan (res 1904)", *SEVEN[4:]])[2:4] == [0, None]


def test_a_sharer_or_a_marked_survivor_is_never_taken_to_have_none():
    assert settled([17, None, None, 17], ["Ann", "Bob", "Cat (surv)", *SEVEN[3:]]) == [17, None, None, 17, 0, 0, 0]
