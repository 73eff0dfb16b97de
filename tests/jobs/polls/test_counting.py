from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.jobs.polls import counting
from tests.ballots import counts, results, vote


def averaging(nominee, hundredths, **more):
    """A hundred ballots that give a nominee this AV."""
    whole, extra = divmod(hundredths, 100)
    return [vote(f"{nominee} fan {n}", nominee, whole + (n < extra), **more) for n in range(100)]


def test_published_final():
    """AV 8.55, and a PR of 7.84 from being preferred 98 times in 125."""
    votes = averaging("Zine", 855)
    for pair in range(125):
        votes.append(vote(f"Zine fan {pair % 100}", f"Rival {pair // 100}", 0 if pair < 98 else 10))
    line = next(row for row in results(votes)["Zines"] if row["Nominee"] == "Zine")
    assert (line["AV"], line["PR"], line["Final"]) == (8.55, 7.84, 8.20)


@pytest.mark.parametrize(("times", "points"), [((27, 5, 2, 5, 2), 173), ((6, 5, 2, 2, 0), 60)])
def test_published_placings(times, points):
    votes = [vote(f"V{place}-{n}", "Zine", Place=place) for place, each in enumerate(times, 1) for n in range(each)]
    assert list(results(votes)["Zines"][0].values()) == [1, "Zine", points, sum(times), *times]


def test_published_means_over_the_years():
    """1980 is not among the last three years, and a year without an AV is skipped."""
    history = [("A", 1980, 100), ("A", 1981, 914), ("A", 1982, 915), ("A", 1983, 958)]
    history += [("B", 1980, 100), ("B", 1981, 886), ("B", 1983, 820), ("Gone", 1980, 1000)]
    votes = [each for nominee, year, average in history for each in averaging(nominee, average, Year=year)]
    assert [list(row.values()) for row in results(votes)["Zines over the years"]] == [
        [1, "A", 9.29, "very good", 9.14, 9.15, 9.58],
        [2, "B", 8.53, "very good", 8.86, None, 8.20],
    ]


def test_verdicts():
    found = [counting.verdict(figure) for figure in (8, 7.99, 7, 6.99, 6, 5.99, 0)]
    assert found == ["very good", "average", "average", "below average", "below average", "poor", "poor"]


def test_halves_round_up():
    assert [counting.two_places(Fraction(each)) for each in ("8.125", "1.005", "8.124")] == [8.13, 1.01, 8.12]


def test_final_is_av_without_a_pr():
    (line,) = results([vote("Ann", "Zine", 7), vote("Bob", "Zine", 0)])["Zines"]
    assert (line["AV"], line["PR"], line["Final"], line["Votes"]) == (3.5, None, 3.5, 2)


@pytest.mark.slow
@given(st.lists(st.dictionaries(st.sampled_from("ABCDE"), st.integers(0, 10), min_size=1), min_size=1, max_size=6))
def test_preferences_agree_with_comparing_every_pair(ballots):
    (count,) = counts([vote(f"V{n}", *pair) for n, ballot in enumerate(ballots) for pair in ballot.items()])
    for nominee, line in counting.scored(count).items():
        gaps = [each[a] - each[b] for each in ballots for a, b in permutations(each, 2) if a == nominee]
        assert line[2:] == (sum(gap > 0 for gap in gaps), gaps.count(0), sum(gap < 0 for gap in gaps))


@pytest.mark.parametrize(
    ("bad", "cell", "why"),
    [
        (vote("Bob", " BOB", 9), "C4", "votes for the voter"),
        (vote("Bob", "Other", 9, Publisher="bob"), "C4", "publishes Other"),
        (vote("Bob", "Other", 9, Publisher="Cat & Bob"), "C4", "publishes Other"),
        (vote("Bob", "Other", 9, Eligible="No"), "E4", "not eligible"),
        (vote("Bob", "zine", 9), "C4", "twice (also in C3)"),
        *[(vote("Bob", "Other", score), "D4", "from 0 to 10") for score in (11, -1, 7.5, "great", True)],
    ],
)
def test_one_fault_voids_the_whole_ballot(bad, cell, why):
    (count,) = counts([vote("Ann", "Zine", 6), vote("Bob", "Zine", 10), bad])
    assert count.ballots == [{"Zine": 6}]
    (void,) = count.voids
    assert void.spot.cell == cell
    assert why in void.message


def test_a_publisher_is_known_from_any_row():
    (count,) = counts([vote("Bob", "Zine", 10), vote("Ann", "Zine", 6, Publisher="Bob")])
    assert count.ballots == [{"Zine": 6}]


def test_a_publishers_son_may_vote():
    (count,) = counts([vote("Bob Baker", "Zine", 10, Publisher="Bob Baker, Sr.")])
    assert not count.voids


@pytest.mark.parametrize(("nominee", "place"), [("Other", 6), ("Other", 0), ("Other", 1), ("Zine", 2), ("Bob", 2)])
def test_void_placed_ballots(nominee, place):
    (count,) = counts([vote("Ann", "Zine", Place=2), vote("Bob", "Zine", Place=1), vote("Bob", nominee, Place=place)])
    assert count.ballots == [{"Zine": 2}]


def test_a_void_ballot_spoils_no_other_poll_or_year():
    votes = [vote("Bob", "Bob", 9, Year=1983), vote("Bob", "Zine", 8, Year=1982), vote("Bob", "Ann", 7, "GMs")]
    assert [count.ballots for count in counts(votes)] == [[], [{"Zine": 8}], [{"Ann": 7}]]
