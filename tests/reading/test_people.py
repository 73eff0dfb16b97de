"""Names, aliases, look-alikes and the Players sheet."""

import itertools

import pytest

from tests.support import SEVEN, by_player, game, problems, report


def two_games(one, other):
    return [game("G1", "Austria", [one, *SEVEN[1:]]), game("G2", "England", [other, *SEVEN[1:]])]


def test_the_spelling_shown_is_the_one_on_players_or_else_the_first_met():
    games = two_games("josé  van dam", "JOSE\u0301 VanDam")
    assert by_player(report("Ratings", games), "Games")["josé van dam"] == 2
    assert by_player(report("Ratings", games, players=[{"Player": "José van Dam"}]), "Games")["José van Dam"] == 2


@pytest.mark.parametrize(
    "pair",
    [
        ("Rosamalia", "Rosmalia"),
        ("Al Dellbringge", "Al Dellbringe"),
        ("José Ruiz", "Jose Ruiz"),
        ("Smith, John", "John Smith"),
        ("Jon Smith", "John Smith"),
        ("Larry St. Cyr", "Larry St Cyr"),
        ("Rod Walker", "Rod Wakler"),
    ],
)
def test_look_alikes_get_a_warning_and_the_alias_it_shows_merges_them(pair):
    [(cell, words)] = problems(two_games(*pair), "warning")
    assert cell == "Games!B3" and f"give {pair[0]} the Also known as {pair[1]}" in words
    assert len(report("Ratings", two_games(*pair))) == 8
    players = [{"Player": pair[0], "Also known as": f"Other; {pair[1]}"}]
    assert by_player(report("Ratings", two_games(*pair), players=players), "Games")[pair[0]] == 2
    assert problems(two_games(*pair), "warning", players=players) == []


@pytest.mark.parametrize(
    "pair",
    [
        ("Ron (Calif.) Brown", "Ron (Canada) Brown"),
        ("Bruce Pelz", "Dian Pelz"),
        ("Player A", "Player B"),
        ("Player 101", "Player 102"),
        ("user1234", "user1243"),
        ("007", "7"),
    ],
)
def test_different_people_get_no_warning(pair):
    assert problems(two_games(*pair), "warning") == []


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        *((f"Ann Able{between}Zed Zane", "First Player >") for between in (" / ", "/", "; ", ", ", "\n", " then ")),
        ("Yan Young / Zed Zane", "First Player >"),
        ("Yan (replaced by Zed)", "First Player >"),
        ("Ann Able (18)", "his centres"),
        ("Zed Zane (3 SC)", "his centres"),
        ("Zed Zane (resgined F02)", "is a mark"),
        ("Unknown", "Type ?"),
        ("n/a", "Type ?"),
    ],
)
def test_a_cell_that_is_probably_not_one_name_gets_a_warning_until_it_is_listed(typed, advice):
    games = two_games("Ann Able", typed)
    [(cell, words)] = problems(games, "warning")
    assert cell == "Games!B3" and advice in words
    assert problems(games, "warning", players=[{"Player": typed}]) == []


@pytest.mark.parametrize(
    "name",
    [
        *("Ann Able, Sr.", "Ann Able & Zed Zane", "Ann Able and Zed Zane", "van Dorn, Mary Jane", "AC/DC"),
        *("Juan Carlos de la Vega", "Ann Able (1972)", "Ann (Canada) Able", "NA", "Nan"),
    ],
)
def test_an_unusual_name_is_not_doubted(name):
    assert problems(two_games("Ann Able", name), "warning") == []


def test_two_names_in_one_game_or_both_on_players_are_two_people():
    assert problems([game("G", "F", ["Jon Smith", "John Smith", *SEVEN[2:]])], "warning") == []
    assert (
        problems(
            two_games("Jon Smith", "John Smith"), "warning", players=[{"Player": "Jon Smith"}, {"Player": "John Smith"}]
        )
        == []
    )


def test_one_slip_is_found_among_thousands_of_names():
    words = [
        "".join(parts)
        for parts in itertools.product(
            ["Ash", "Brook", "Crom", "Dun", "Elm", "Fair", "Gold"],
            ["ley", "wick", "ford", "stone", "by", "thorpe", "mere", "combe"],
        )
    ]
    players = [{"Player": f"{first} {last}son"} for first in words for last in words]
    found = problems([game("G", "F", ["Ashley Dunfrodson", *SEVEN[1:]])], "warning", players=players)
    assert len(players) > 3000 and [words.partition(" (")[0] for _, words in found] == [
        "Ashley Dunfrodson looks like Ashley Dunfordson"
    ]


def test_a_number_is_the_same_name_as_its_text():
    assert by_player(report("Ratings", two_games(1996.0, "1996")), "Games")["1996"] == 2


def test_people_who_never_played_are_not_on_the_list():
    assert sorted(by_player(report("Ratings", [game("G", "F")], players=[{"Player": "Only Listed"}]), "Rank")) == SEVEN


@pytest.mark.parametrize(
    ("players", "cell", "words"),
    [
        ([{"Player": "Ann"}, {"Player": "ANN"}], "A3", "already listed"),
        (
            [{"Player": "Ann", "Also known as": "Nan"}, {"Player": "Nancy", "Also known as": "nan"}],
            "B3",
            "belongs to Ann",
        ),
        ([{"Player": "Ann", "Also known as": "Nancy"}, {"Player": "Nancy"}], "B2", "belongs to Nancy"),
        ([{"Player": "Ann", "Opening rating": "high"}], "B2", "not a number"),
        (
            [{"Player": "Ann", "Opening ladder": 1}, {"Player": "Bob", "Opening ladder": "1"}],
            "B3",
            "already has place 1",
        ),
        ([{"Player": "Ann", "Active": "perhaps"}], "B2", "yes or no"),
        ([{"Player": "Ann", "Opening ratnig": 700}], "B1", "slip for Opening rating"),
    ],
)
def test_errors_on_players(players, cell, words):
    [(found, message)] = problems([], players=players)
    assert found == f"Players!{cell}" and words in message


def test_an_absurd_started_date_does_not_stop_the_rating():
    players = [{"Player": SEVEN[0], "Started": 99_999_999}]
    assert [cell for cell, _ in problems([game("G", "F")], "warning", players=players)] == ["Players!B2"]
    assert len(report("Ratings", [game("G", "F")], players=players)) == 7


def test_opening_figures_as_text_and_the_reminder_about_them():
    players = [{"Player": "Ann", "Opening rating": " 1,210 "}, {"Player": "Bob", "Opening rating": "612,5"}]
    assert by_player(report("Ratings", [], players=players), "Rating") == {"Ann": 1210, "Bob": 612.5}
    assert "unrated" in problems([], "note", players=players)[0][1]
