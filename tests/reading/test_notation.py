import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.model.games import Stint
from dipxl.reading.cells.notation import read_seat, write_stint
from dipxl.reading.cells.values import Unreadable
from tests.support import SEVEN, by_player, game, ledger, problems, report


def test_the_record_of_1980ay():
    seats = [
        *("Scott Marley (res F02), Arn Vagts (out W03)", "Bern Sampson", "Bob Sergeant", "Lee Kendter, Sr."),
        *("Hal Norman (out W13)", "Mark Berch (won F14)", "Peter Reese"),
    ]
    games = [game("1980AY", None, seats, [0, 1, 1, 1, 0, 18, 13], Last_year=1914)]
    assert ledger(games).games[0].seats[0] == (
        Stint("Scott Marley", None, 1902, "left"),
        Stint("Arn Vagts", None, 1903, "eliminated"),
    )
    losers = ["Scott Marley", "Bern Sampson", "Bob Sergeant", "Lee Kendter, Sr.", "Hal Norman", "Peter Reese"]
    assert by_player(report("Ratings", games), "Rating") == {"Mark Berch": 900} | dict.fromkeys(losers, 550)
    assert problems(games, "warning") == []
    assert any("Arn Vagts" in words for _, words in problems(games, "note"))


@pytest.mark.parametrize(
    ("typed", "stints"),
    [
        ("A > B>C -> D", [("A",), ("B",), ("C",), ("D",)]),
        ("A > CD", [("A", None, None, "left", "dro")]),
        ("civil disorder", []),
        ("A (dropped S1905); B (in F05, survived)", [("A", None, 1905, "left", "dro"), ("B", 1905, None, "survived")]),
        ("A [Resigned Fall 1903]", [("A", None, 1903, "left")]),
        ("A (in 1903) (elim. W'07)", [("A", 1903, 1907, "eliminated")]),
        ("Ron (Calif.) Brown (draw)", [("Ron (Calif.) Brown", None, None, "drew")]),
        ("Ron (IN) Brown", [("Ron (IN) Brown",)]),
        ("Ron (Indiana)", [("Ron (Indiana)",)]),
        (
            "Kendter, Sr. (quit), Jones & Smith and Co",
            [("Kendter, Sr.", None, None, "left", "quit"), ("Jones & Smith and Co",)],
        ),
        ("<b>Bob</b> & <x>", [("<b>Bob</b> & <x>",)]),
    ],
)
def test_chains_and_marks(typed, stints):
    assert read_seat(typed) == tuple(Stint(*each) for each in stints)


@pytest.mark.parametrize("typed", ["A >", "(res F02)", "A (res F02) B", "A (won), B", "A (won, out)", "x" * 40_000])
def test_what_cannot_be_read_is_an_error_at_its_cell(typed):
    assert [cell for cell, _ in problems([game("G", "France", [typed, *SEVEN[1:]])])] == ["Games!B2"]


@pytest.mark.parametrize("typed", ["Ann (reisgned F02)", "Ann (res F2)"])
def test_a_mistyped_mark_is_not_silently_a_new_player(typed):
    assert problems([game("G", "France", [typed, *SEVEN[1:]])], "warning")[0][0] == "Games!B2"


@pytest.mark.slow
@given(
    st.text(min_size=1)
    | st.lists(st.sampled_from([*"()[]<>,; -A", "res", "in", "won", "F02", "CD"]), min_size=1).map("".join)
)
def test_any_text_is_read_or_explained(typed):
    with contextlib.suppress(Unreadable):
        assert all(stint.player for stint in read_seat(typed))


NAMES = st.sampled_from(
    ["Ann", "Lee Kendter, Sr.", "Ron (Canada) Brown", "007", "-Paul-", "=x", "李明", 'Al "Ace" O\'Neil']
)
YEARS = st.none() | st.integers(1901, 1930)


def stints(fates):
    blank = st.just("")
    return (
        st.builds(Stint, NAMES, YEARS, st.none(), blank, blank)
        | st.builds(Stint, NAMES, YEARS, YEARS, st.sampled_from(fates), blank)
        | st.builds(Stint, NAMES, YEARS, YEARS, st.just("left"), st.sampled_from(["dro", "quit", "rem", "left"]))
    )


@pytest.mark.slow
@given(st.lists(stints(["left"]), max_size=3), stints(["left", "eliminated", "survived", "won", "drew"]))
def test_a_seat_reads_back_as_it_was_written(earlier, last):
    assert read_seat(" > ".join(map(write_stint, [*earlier, last]))) == (*earlier, last)
