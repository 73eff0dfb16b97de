from datetime import date

import pytest

from dipxl.model.report_sheets import EVENT_SHEETS
from tests.events.cups import Cup, board, entrants, names

GAMES = [board(1, 1, names(7), [1, 2, 3, 4, 5, 6, 7], centres=[10, 8, 6, 4, 3, 3, 0])]


def rules(cup):
    assert cup.problems("error") == []
    return cup.ledger().tournaments.events["cup"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Event", "Date", "Venue"], ["Cup", "May", "The hall"]],
        [["Event", "Rounds", "Winner"], ["Cup", "lots", "Ann"]],
        [["Event"], ["Cup"]],
        [["Things to do"], ["Book the hall"]],
        [],
    ],
)
def test_a_keepers_own_events_and_entrants_are_left_in_silence(rows):
    cup = Cup(GAMES, entrants(3, Rounds={1: "whenever"}))
    cup.events = rows
    outcome = cup.outcome()
    assert outcome.problems == [] and not outcome.tables.keys() & set(EVENT_SHEETS)


def test_a_keepers_own_entrants_beside_our_events():
    cup = Cup(GAMES, [["Name", "Paid", "Rounds"], ["Ann", "yes", "most"]])
    assert rules(cup).entrants == () and cup.outcome().problems == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(None, None), ("All", None), (2, {2}), ("2; 3", {2, 3}), ("1,3", {1, 3}), ("2-4", {2, 3, 4}), ("3+", {3, 4}),
     ("R1 and R2", {1, 2}), ("1 2;", {1, 2}), ("none", set())],
)  # fmt: skip
def test_an_entrants_rounds(typed, expected):
    assert rules(Cup(GAMES, entrants(1, Rounds={1: typed}), Rounds=4)).entrants[0].rounds == expected


@pytest.mark.parametrize("typed", ["1; 1; 1.5", "1, 1, 1.5", "1;1;1,5;", "100%; 100%; 150%", "1 1 1.5"])
def test_weights(typed):
    assert rules(Cup(GAMES, Rounds=3, Round_weights=typed)).weights == (1, 1, 1.5)


@pytest.mark.parametrize(
    ("header", "typed", "words"),
    [
        ("Scoring", "Carnge", "Did you mean Carnage?"),
        ("Rounds", 2.5, "whole number"),
        ("Rounds", 10**9, "up to 100"),
        ("Best rounds", 4, "cannot count"),
        ("Round weights", "1; 2", "one for each round"),
        ("Round weights", "1; -1; x", "0 or more"),
        ("Tie-break", "height", "best game"),
        ("Top board", "maybe", "winner first"),
    ],
)
def test_an_error_on_events_names_its_cell_and_stops_only_the_events_reports(header, typed, words):
    cup = Cup(GAMES, entrants(7), **{"Rounds": 3, header: typed})
    ((cell, message),) = cup.problems("error")
    assert cell == f"Events!{'ABCD'[list(cup.events[0]).index(header)]}2" and words in message
    tables = cup.outcome().tables
    assert "Ratings" in tables and not tables.keys() & set(EVENT_SHEETS)


@pytest.mark.parametrize(
    ("header", "typed"),
    [("Rounds", 4), ("Rounds", 2.3), ("Rounds", date(2024, 2, 3)), ("Spare", "maybe"), ("Preferences", "Spain")],
)
def test_an_error_that_matters_only_to_seating_leaves_the_standings(header, typed):
    cup = Cup(GAMES, entrants(7, **{header: {2: typed}}), Rounds=3)
    assert [cell for cell, _ in cup.problems("error")] == ["Entrants!C3"]
    assert cup.outcome().tables.keys() & set(EVENT_SHEETS) == {"League", "Scores", "Awards"}


def test_repeated_rows_and_too_many():
    cup = Cup(GAMES, [*entrants(2), {"Event": "cup", "Player": "player 1"}])
    cup.events.append({"Event": "CUP"})
    assert [cell for cell, _ in cup.problems("error")] == ["Entrants!B4", "Events!A3"]
    assert [cell for cell, _ in Cup(GAMES, entrants(5000)).problems("error")] == ["Entrants!B702"]


def test_an_entrant_of_an_unlisted_event_and_a_tag_that_nobody_shares_are_warned_of():
    cup = Cup(GAMES, [*entrants(7, Keep_apart={1: "family"}), {"Event": "Cupp", "Player": "Player 8"}])
    (tag, _), (event, message) = cup.problems("warning")
    assert (tag, event) == ("Entrants!C2", "Entrants!A9") and "Did you mean Cup?" in message
