import itertools

import pytest

from dipxl.rating.ranks import ranked
from tests.support import SEVEN, by_player, game, ledger, report


def test_ties_share_a_rank_and_are_listed_by_surname():
    figures = {"Al Young": 2, "Zed Abbot": 2, "Top": 3, "Last": 1}
    assert ranked(figures, ledger([])) == [(1, "Top"), (2, "Zed Abbot"), (2, "Al Young"), (4, "Last")]


def test_rounding_noise_never_splits_a_tie():
    assert [rank for rank, _ in ranked({"a": 0.1 + 0.2, "b": 0.3, "c": 0.7 - 0.4, "d": 0.299}, ledger([]))] == [
        1,
        1,
        1,
        4,
    ]


@pytest.mark.parametrize("sharers", list(itertools.permutations(["Austria", "England", "France"])))
def test_the_order_in_which_sharers_are_typed_changes_nothing(sharers):
    ratings = by_player(report("Ratings", [game("G", ", ".join(sharers))]), "Rating")
    assert [ratings[name] for name in SEVEN[:3]] == [667, 667, 666]


def test_hidden_inactive_players_are_taken_out_before_ranking():
    others = {"players": [{"Player": SEVEN[0], "Active": "no"}], "settings": {"List inactive players": "no"}}
    rows = report("Ratings", [game("G", "Austria")], **others)
    assert [(row["Rank"], row["Player"]) for row in rows] == [(1, name) for name in SEVEN[1:]]
    assert report("Leap Frog", [game("G", "Austria")], **others) == []
    assert len(report("Ratings", [game("G", "Austria")], players=others["players"])) == 7


def test_boards_go_by_listed_position_even_through_a_tie():
    players = [{"Player": f"Player {number:02}", "Opening rating": 600} for number in range(23)]
    assert [row["Board"] for row in report("Ratings", [], players=players)] == [1] * 7 + [2] * 7 + [3] * 7 + [None] * 2
