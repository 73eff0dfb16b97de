import pytest

from dipxl.rating.systems.antares import Antares
from tests.support import SEVEN, game, ledger

WON = [18, 9, 7, 0, 0, 0, 0]


def scored(*games):
    read = ledger(list(games))
    assert not [each for each in read.problems if each.level == "error"]
    return Antares.after(read.games, read)


def points(*games):
    return list(scored(*games).points.values())


def test_win_second_survival_and_elimination():
    assert points(game("1", "A", centres=WON)) == [7, 2, 1, 0, 0, 0, 0]


def test_all_who_tie_are_second():
    assert points(game("1", "A", centres=[18, 7, 7, 2, 0, 0, 0])) == [7, 2, 2, 1, 0, 0, 0]


def test_a_draw_has_no_second_place_and_only_those_named_share_it():
    assert points(game("1", "A/E", centres=[10, 9, 12, 3, 0, 0, 0])) == [3, 3, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("powers", "by_size"), [(7, [7, 3, 2, 1.5, 1, 1, 1]), (6, [7, 3, 2, 1.5, 1, 1]), (5, [7, 2.5, 1.5, 1, 1])]
)
def test_the_table_of_draws(powers, by_size):
    players = SEVEN[:powers] + ["-"] * (7 - powers)
    assert [points(game("1", "AEFGIRT"[:size], players))[0] for size in range(1, powers + 1)] == by_size


@pytest.mark.parametrize("cell", ["Bob (res F06)", "Bob (dro)", "Bob > CD"])
def test_one_who_left_scores_nothing_and_holds_no_place(cell):
    assert points(game("1", "A", ["Ann", cell, *SEVEN[2:]], WON))[:3] == [7, 0, 2]
    assert points(game("1", "A/E", ["Ann", cell, *SEVEN[2:]], [12, 12, 10]))[:3] == [3, 0, 1]


def test_marks_show_who_survived_but_not_who_was_second():
    antares = scored(game("1", "A", ["Ann", "Bob (surv)", "Cat (surv)", *(f"{each} (out)" for each in SEVEN[3:])]))
    assert list(antares.points.values()) == [7, 1, 1, 0, 0, 0, 0]
    assert (len(antares.unknown_seconds), len(antares.unknown_fates)) == (1, 0)


def test_the_only_survivor_is_second_if_the_rest_are_known_to_be_out():
    assert points(game("1", "A", ["Ann", "Bob (surv)", *(f"{each} (out)" for each in SEVEN[2:])]))[1] == 2
    assert points(game("1", "A", ["Ann", "Bob (surv)", *SEVEN[2:]]))[1] == 1


def test_with_nothing_known_losers_score_nothing():
    antares = scored(game("1", "A"), game("2", "A", centres=WON), game("3", "A", centres=WON[:3]))
    assert (antares.points["Bob Baker"], antares.finishes["out"]["Bob Baker"]) == (4, 1)
    assert [each.name for each, _ in antares.unknown_fates] == ["1"]


@pytest.mark.parametrize(("last_year", "counted"), [(1904, []), (1905, [7]), (None, [7])])
def test_a_game_must_reach_1905(last_year, counted):
    assert points(game("1", "A", Last_year=last_year))[:1] == counted


@pytest.mark.parametrize(
    ("cell", "last_year", "expected"),
    [
        ("Old > New (in 1907)", 1910, {"Old": 0, "New": 2}),
        ("Old > New (in 1908)", 1910, {"Old": 0}),
        ("Old (res F07), New", 1910, {"Old": 0, "New": 2}),
        ("Old (res F08), New", 1910, {"Old": 0}),
        ("Old (res F02), New (in 1908)", 1910, {"Old": 0}),
        ("Old > New", 1910, {"Old": 0, "New": 2}),
        ("Old > New (in 1908)", None, {"Old": 0, "New": 2}),
        ("Old (in 1909)", 1910, {"Old": 2}),
        ("Old (res S03), Mid (res F03), New", 1905, {"Old": 0, "Mid": 0}),
        ("Old (res S03), Mid > New (in 1903)", 1905, {"Old": 0, "Mid": 0}),
        ("Old (res S03), Mid (res F04), New", 1905, {"Old": 0}),
    ],
)
def test_which_replacements_count(cell, last_year, expected):
    antares = scored(game("1", "A", [SEVEN[0], cell, *SEVEN[2:]], WON, Last_year=last_year))
    assert {player: total for player, total in antares.points.items() if player not in SEVEN} == expected
    assert antares.points["Cat Clark"] == 1


def test_someone_who_sat_twice_has_one_game():
    antares = scored(game("1", "A", ["Ann > Hal > Ann", "Bob > Dan Doyle", *SEVEN[2:]], WON))
    assert (antares.points["Ann"], antares.points["Dan Doyle"]) == (7, 2)
    assert antares.finishes["out"].keys() == {"Hal", "Bob", *SEVEN[4:]}
