"""Which games count, in what order, and corrections."""

from datetime import date

import pytest

from tests.support import SEVEN, by_player, game, problems, random_games, reckon, report


def order(games, **settings):
    rows = report("History", games, settings=settings)
    return [row["Game"] + "-" * (row["Result"] == "reversal") for row in rows if row["Power"] == "Austria"]


def named(*names_and_days):
    pairs = [each if isinstance(each, tuple) else (each, None) for each in names_and_days]
    return [game(name, "France", Finished=day and date(1972, 1, day)) for name, day in pairs]


def test_date_order():
    games = named("1967A", "Final", "1966AA", ("c", 9), "after c", ("a", 2), ("d", 9), ("b", 2), "after b")
    assert order(games) == ["1966AA", "1967A", "Final", "a", "b", "after b", "c", "after c", "d"]


def test_boardman_order_has_other_names_next_and_reversals_last():
    games = [
        *named("Zed", "1967A", "66aa"),
        game("Zed", None, [], Status="reversal"),
        *named("10th", "1966Z", "#1966-A"),
    ]
    assert order(games, Order="boardman") == ["1966A", "1966Z", "1966AA", "1967A", "Zed", "10th", "Zed-"]


def test_rows_order_warns_of_dates_out_of_step():
    games = named(("b", 9), ("a", 2))
    assert order(games, Order="rows") == ["b", "a"]
    assert any(
        cell == "Games!J3" and "before b" in words
        for cell, words in problems(games, "warning", settings={"Order": "rows"})
    )


@pytest.mark.parametrize(
    ("row", "settings", "why"),
    [
        (game("1970A", None), {}, "still being played"),
        (game("1970A", "France", Status="playing"), {}, "still being played"),
        (game("1970A", "nonsense", ["x"], Status="void"), {}, "void"),
        (game("1970A", "nonsense", Status="Unrated", Finished="never"), {}, "unrated"),
        (game("1970A", "China", Status="variant"), {}, "variant"),
        (game("1970A", "France", ["?", "?", *SEVEN[2:]]), {}, "unknown"),
        (game("Club night", "France"), {"Eligibility": "postal"}, "no Boardman number"),
        (game("1970A", "France", Medium="Face to face"), {"Eligibility": "postal"}, "face-to-face"),
        (game("1970A", "France", GM="ann able"), {"Eligibility": "postal"}, "its GM"),
    ],
)
def test_checks_lists_each_game_left_out_and_why(row, settings, why):
    assert report("Ratings", [row], settings=settings) == []
    assert [cell for cell, words in problems([row], "note", settings=settings) if why in words] == ["Games!A2"]


def test_open_eligibility_rates_what_postal_would_not():
    assert order([game("Club night", "France", Medium="face-to-face", GM=SEVEN[0])]) == ["Club night"]


@pytest.mark.parametrize("rule", ["date", "boardman", "rows"])
@pytest.mark.parametrize("seed", range(3))
def test_a_void_game_equals_an_absent_one(seed, rule):
    games = random_games(seed, 25)
    for each in games[seed::4]:
        each["Finished"] = None
    voided = [each | {"Status": "void"} if at % 5 == seed else each for at, each in enumerate(games)]
    absent = [each for at, each in enumerate(games) if at % 5 != seed]
    one, other = (reckon(each, settings={"Order": rule}).tables for each in (voided, absent))
    assert all(one[name].rows == other[name].rows for name in other if name != "Checks")


REVERSED = [game("G1", "Austria"), game("G2", "England"), game("G1", None, [], Status="reversal")]


def test_a_reversal_gives_the_exact_opposite_and_scores_in_between_stand():
    # G2: Bob at 550 takes 85 from Ann at 900, and 50 from each of the others.
    rows = report("Ratings", REVERSED, settings={"Order": "rows"})
    assert by_player(rows, "Rating") == {"Bob Baker": 935, "Ann Able": 515} | dict.fromkeys(SEVEN[2:], 550)
    assert by_player(rows, "Peak")["Bob Baker"] == 935 and by_player(rows, "Peak")["Ann Able"] == 900
    assert set(by_player(rows, "Games").values()) == {1} and by_player(rows, "Wins")["Ann Able"] == 0
    assert by_player(report("Leap Frog", REVERSED), "Wins") == {"Bob Baker": 1, "Ann Able": 1}
    assert [(row["Result"], row["Change"]) for row in report("History", REVERSED)[14:16]] == [
        ("reversal", -300),
        ("reversal", 50),
    ]


@pytest.mark.parametrize("rule", ["date", "boardman", "rows"])
def test_the_name_is_free_after_a_reversal_or_a_void_row(rule):
    for games in ([*REVERSED, game("G1", "Turkey")], [game("G1", "Austria", Status="void"), game("G1", "Turkey")]):
        wins = by_player(report("Ratings", games, settings={"Order": rule}), "Wins")
        assert (wins["Ann Able"], wins["Gus Grant"]) == (0, 1)


@pytest.mark.parametrize(
    ("games", "cell"),
    [
        ([REVERSED[2], REVERSED[0]], "Games!A2"),
        ([*REVERSED, REVERSED[2]], "Games!A5"),
        ([game("G1", "Austria", Status="unrated"), REVERSED[2]], "Games!A3"),
    ],
)
def test_a_reversal_of_nothing_is_an_error(games, cell):
    assert [found for found, _ in problems(games, settings={"Order": "rows"})] == [cell]


def test_a_repeated_game_is_an_error_however_it_is_spelled():
    assert problems([game("1968CF", "France"), game("68 cf", "Italy")])[0][0] == "Games!A3"
