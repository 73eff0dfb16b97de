from datetime import date

import pytest

from dipxl.jobs import pipeline
from dipxl.rating import issues, printed_list
from tests.support import SEVEN, game, ledger, read_csv

OTHERS = [f"Newcomer {letter}" for letter in "TUVWXYZ"]


def standings(games=(), **others):
    return pipeline.rate(ledger(list(games), **others))


def opening(ratings, **more):
    return [{"Player": name, "Opening rating": rating, **more.get(name, {})} for name, rating in ratings.items()]


def names(sections):
    return {heading: [line.player for line in lines] for heading, lines in sections.items()}


def test_the_list_of_january_1972_comes_out_as_published(figures):
    printed = printed_list.whole(standings(players=read_csv(figures / "odd-list-1972.csv")))
    assert [line.rating for line in printed.boards["Top board"]] == [1210, 1209, 1179, 1173, 1166, 1137, 1122]
    second = printed.boards["Second board"]
    assert (second[0].rating, second[-1].rating) == (1046, 962)
    assert len(printed.club) == 25
    assert "852 (1120)" in map(printed.figures, printed.letters["P"])


@pytest.mark.parametrize(
    ("rating", "peak", "figures"),
    [(852, 1120, "852 (1120)"), (700, 700, "700"), (550, 600, "550"), (550, 601, "550 (601)")],
)
def test_a_peak_is_shown_only_above_both_the_rating_and_the_entry(rating, peak, figures):
    printed = printed_list.whole(standings(players=opening({"Al": rating}, Al={"Opening peak": peak})))
    assert printed.figures(printed.letters["A"][0]) == figures


def test_filing_under_initial_letters():
    people = ["Zoe Mabey", "Al McCoy", "Bo MacKay", "Conrad von Metzke", "Larry St. Cyr", "Lee Kendter, Sr.", "Team"]
    people += ["Éva Éles", "007", "-Paul-"]
    printed = printed_list.whole(standings(players=opening(dict.fromkeys(people, 600), Team={"Sort as": "Berkeley"})))
    assert list(names(printed.letters).items()) == [
        ("#", ["007"]),
        ("B", ["Team"]),
        ("E", ["Éva Éles"]),
        ("K", ["Lee Kendter, Sr."]),
        ("M", ["Al McCoy", "Bo MacKay", "Zoe Mabey"]),
        ("P", ["-Paul-"]),
        ("S", ["Larry St. Cyr"]),
        ("V", ["Conrad von Metzke"]),
    ]


def test_boards_go_by_position_through_a_tie_and_hidden_players_are_left_out():
    ratings = {"Gone": 1500} | {f"P{number:02}": 600 for number in range(23)}
    players = opening(ratings, Gone={"Active": "no"})
    printed = printed_list.whole(standings(players=players, settings={"List inactive players": "no"}))
    assert [board[0] for board in names(printed.boards).values()] == ["P00", "P07", "P14"]
    assert [len(board) for board in printed.boards.values()] == [7, 7, 7]
    assert printed.club == []


def test_the_club_takes_peaks_of_exactly_1000_and_ranks_by_peak():
    players = opening({"Al": 999, "Bo": 1000, "Cy": 400}, Cy={"Opening peak": 1001})
    assert [(line.rank, line.player) for line in printed_list.whole(standings(players=players)).club] == [
        (1, "Cy"),
        (2, "Bo"),
    ]


def test_games_are_listed_by_year():
    games = [game("Friendly", "F"), game("66AA", "F"), game("Final", "F", Finished=date(1966, 1, 1)), game("66Z", "F")]
    games += [game("65B", "F"), game("67A", None), game("67B", "F", Status="void")]
    assert list(printed_list.whole(standings(games)).games.items()) == [
        ("1965", ["1965B"]),
        ("1966", ["1966Z", "1966AA", "Final"]),
        ("Undated", ["Friendly"]),
    ]


def test_a_revision_has_boards_only_if_they_changed():
    players = opening({f"Top {number}": 2000 for number in range(21)})
    was = issues.today(standings([game("70A", "F")], players=players))
    games = [game("70A", "F"), game("71A", "T", OTHERS)]
    printed = printed_list.revision(standings(games, players=players), was)
    assert (printed.boards, printed.club, printed.games) == ({}, (), {"1971": ["1971A"]})
    assert [line.player for lines in printed.letters.values() for line in lines] == OTHERS
    games.append(game("71B", "E", ["Top 0", *OTHERS[1:]]))
    assert len(printed_list.revision(standings(games, players=players), was).boards) == 3


def test_a_revision_says_which_games_were_corrected_reversed_or_taken_out():
    was = issues.today(standings([game("70A", "F"), game("70B", "F"), game("70C", "F", OTHERS)]))
    now = standings([game("70A", "T"), game("70B", "F"), game("70B", None, [], Status="reversal")])
    printed = printed_list.revision(now, was)
    assert printed.games == {"Reversed": ["1970B"], "Corrected": ["1970A"], "Taken out": ["1970C"]}
    assert printed.gone == OTHERS
    assert [line.player for lines in printed.letters.values() for line in lines] == SEVEN
