from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.jobs.polls.counting import count_ballots
from dipxl.jobs.polls.result_tables import build
from dipxl.model.grid import Fault
from tests.ballots import read, results, vote

HEADER = ["Poll", "Year", "Voter", "Nominee", "Score"]


def test_an_untidy_sheet_reads_like_a_clean_one():
    clean = [HEADER, ["Zines", 1983, "Ann", "A", 8], ["Zines", 1983, "Ann", "007", 6], ["Zines", 1983, "Bob", "A", 5]]
    untidy = [
        ["The ballots"],
        [],
        [None, "score (0-10)", " CANDIDATE", "Mine", "voter", "Category", "Year"],
        [None, " 8 ", "A", "x", "Ann", "Zines", date(1983, 6, 1)],
        [None, "6,0", "007"],
        [],
        [None, "score (0-10)", " CANDIDATE", "Mine", "voter", "Category", "Year"],
        [None, 5.0, "a\xa0", None, "Bob", "ZINES", "1,983"],
        [None, 19, None, None, "Total"],
        [None, None, None, None, None, "Counted in June"],
    ]
    assert results(untidy) == results(clean)
    assert read(untidy)[1] == []


def test_places_may_be_words():
    (poll,), _ = read([vote("Ann", "A", Place="1st"), vote("Ann", "B", Place="Second")])
    assert [each.mark for each in poll.ballots["Ann"]] == [1, 2]


@pytest.mark.parametrize(("typed", "mark"), [("8.0E+00", 8), ("８", 8), ("nan", None), ("inf", None)])
def test_scores_in_other_notations(typed, mark):
    (poll,), _ = read([vote("Ann", "A", typed)])
    assert poll.ballots["Ann"][0].mark == mark


def test_a_row_with_no_score_is_no_vote_and_voids_nothing():
    votes = [vote("Ann", "A", 8), vote("Ann", "B"), vote("Ann", "Ann", "n/a")]
    assert [row["Nominee"] for row in results(votes)["Zines"]] == ["A"]
    assert [each[:2] for each in read(votes)[1]] == [("warning", "C3"), ("warning", "C4")]


@pytest.mark.parametrize(
    ("votes", "cell", "words"),
    [
        ([], "A1", "No row of headers"),
        ([HEADER], "A2", "no votes"),
        ([["Poll", "Voter", "Nominee"]], "C1", "no Score or Place"),
        ([["Poll", "Nominee", "Score"]], "A1", "no Voter column"),
        ([vote("Ann", "A", 8, Eligable="no")], "E1", "slip for Eligible"),
        ([vote(None, "A", 8)], "B2", "no Voter"),
        ([vote("Ann", "A", 8), vote(None, "A", 8, "GMs")], "B3", "no Voter"),
        ([vote("Ann", None, 8)], "C2", "no Nominee"),
        ([vote("Ann", "A", 8, None)], "A2", "no Poll"),
        ([vote("Ann", "A", Fault("#N/A"))], "D2", "#N/A"),
        ([vote("Ann", "A", 8, Place=1)], "E2", "a Score and a Place"),
        ([vote("Ann", "A", 8), vote("Bob", "A", Place=1)], "E3", "Move it to the Score column"),
        ([vote("Ann", "A", 8, Year="soon")], "E2", "not a year"),
        ([vote("Ann", "A", 8), vote("Bob", "A", 8, Year=1983)], "E2", "no Year"),
        ([vote("Ann", "A", 8, Eligible="maybe")], "E2", "yes or no"),
    ],
)
def test_errors_name_their_cell(votes, cell, words):
    ((level, found, message),) = read(votes)[1]
    assert (level, found) == ("error", cell)
    assert words in message


@pytest.mark.parametrize(
    ("second", "cell"),
    [
        (vote("Bob Baker", "Convoy Ntoes", 5), "C3"),
        (vote("Ann Abel", "Other", 5), "B3"),
        (vote("Bob Baker", "Ann Abel", 5), "C3"),
        (vote("Bob Baker", "Other", 5, "Zinez"), "A3"),
    ],
)
def test_look_alikes_get_a_warning(second, cell):
    assert [each[:2] for each in read([vote("Ann Able", "Convoy Notes", 8), second])[1]] == [("warning", cell)]


def test_two_nominees_on_one_ballot_are_two():
    assert read([vote("Ann", "Convoy Notes", 8), vote("Ann", "Convoy Votes", 5)])[1] == []


CELLS = st.one_of(st.none(), st.integers(-1, 11), st.floats(), st.dates(), st.text(max_size=5), st.just(1983))


@pytest.mark.slow
@given(st.lists(st.lists(CELLS, min_size=4, max_size=8), max_size=5))
def test_no_cell_raises_and_every_ballot_is_counted_or_void(rows):
    found, _ = read([["Poll", "Voter", "Nominee", "Score", "Year", "Place", "Publisher", "Eligible"], *rows])
    counts = [count_ballots(poll) for poll in found]
    assert all(len(each.ballots) + len(each.voids) == len(each.poll.ballots) for each in counts)
    assert len(build(counts)) >= len(found)
