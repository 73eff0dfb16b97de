"""The one rule for whether two records are of the same game."""

import random

import pytest

from dipxl.model import matching
from dipxl.model.matching import Pairing, compare, evidence, match_games
from tests.support import POWERS

CLUB = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]


def game(name="", day=None, result="F", players=CLUB, place=("", "", ""), status="", powers=POWERS):
    return evidence(name, place, day, zip(powers, players, strict=False), result, status)


def but(changed):
    """The club, with strangers in its first few seats."""
    return [*(f"Stranger {at}" for at in range(changed)), *CLUB[changed:]]


def duel(name="", day=None, result="F", players=("Ann", "Bob"), **more):
    return game(name, day, result, players, **more)


def no_powers(name="", day=None, result="Ann", players=CLUB):
    return game(name, day, result, players, powers=[""] * 7)


CASES = {
    "same": {
        "a number in two spellings": (game("68 cf"), game("1968CF", result="T")),
        "a name, with much corrected": (game("A", 1), game("A", 2, "T", but(2))),
        "a void record with only its name": (game("A"), game("a", None, None, [], status="void")),
        "no name, and a seat mended": (game(day=1), game(day=1, players=but(1))),
        "no name, and a seat and the result mended": (game(day=1), game("", 1, "T", but(1))),
        "no name or date, and since ended": (game(result=None), game(day=1)),
        "renamed, on the same day": (game("A", 1), game("B", 1, "T")),
        "renamed, with a seat mended": (game("A", 1), game("B", 1, players=but(1))),
        "a board, and its made-up name": (game(place=("Cup", "1", "2")), game("Cup R1 B2", 1, place=("Cup", "1", "2"))),
        "a name, and its event respelled": (game("Top", place=("Cup", "", "")), game("Top", place=("A Cup", "", ""))),
        "a duel typed alike": (duel(), duel()),
        "a duel by its name": (duel("A", 1), duel("A", 2, "T")),
        "powers under other names": (game(day=1), game(day=1, powers="1234567")),
        "powers known to only one": (game(day=1), no_powers(day=1, players=CLUB[::-1])),
    },
    "unsure": {
        "only the date differs": (game(day=1), game(day=2)),
        "only the name differs, and there is no date": (game("A"), game("B")),
        "a name, a date and a result, with other players": (game("A", 1), game("A", 1, players=but(7))),
        "no name, one day, and three seats changed": (game(day=1), game(day=1, players=but(3))),
        "one day, with another name, result and two seats": (game("A", 1), game("B", 1, "T", but(2))),
        "duels of one day and result, under two names": (duel("A", 1), duel("B", 1)),
    },
    "different": {
        "the same seats on another day, under another name": (game("A", 1), game("B", 2)),
        "the same seats on another day, with another result": (game(day=1), game(day=2, result="T")),
        "the same seats, with another name and result": (game("A"), game("B", result="T")),
        "the same seats in the next round": (game("", 1, place=("", "1", "")), game("", 1, "T", place=("", "2", ""))),
        "one number for two games": (game("42", 1), game("42", 2, "T", but(7))),
        "the top boards of two events": (
            game("Top", place=("X", "", "")),
            game("Top", None, "F", but(5), ("Y", "", "")),
        ),
        "a weekly first board": (game("", 1, place=("", "", "1")), game("", 8, "F", CLUB[::-1], ("", "", "1"))),
        "a game and its what-if": (game("A"), game("A", status="what-if")),
        "a game and its reversal": (game("A"), game("A", None, None, [], status="reversal")),
        "only a day and a result": (game(day=1), game(day=1, players=but(7))),
        "unknown players": (game("", 1, "F", ["?"] * 6 + ["Ann"]), game("", 1, "F", ["?"] * 6 + ["Bob"])),
        "duels on two days": (duel(day=1), duel(day=2)),
        "duels with two results": (duel(), duel(result="T")),
        "duels against two people": (duel(day=1), duel(day=1, players=("Ann", "Cat"))),
        "the next duel of a match": (duel("Top", 1, place=("", "1", "")), duel("Top", 1, place=("", "2", ""))),
        "the same people on another day": (no_powers(day=1), no_powers(day=2)),
        "one name, and two other people": (no_powers("A"), no_powers("A", None, "Gus", but(2))),
        "nearly the same people on one day": (no_powers(day=1), no_powers("", 1, "Gus", but(1))),
    },
}


def matched(old, new, **options):
    return match_games(old, new, lambda each: each, **options)


@pytest.mark.parametrize(("answer", "case"), [(answer, case) for answer, some in CASES.items() for case in some])
def test_two_games(answer, case):
    one, other = CASES[answer][case]
    assert compare(one, other) == compare(other, one) == answer
    # Among many others, the pair has to be found through the index.
    crowd = [game(f"Other {at}", 100 + at, "T", [f"{name} {at}" for name in CLUB]) for at in range(30)]
    found = matched([*crowd, one], [*(each._replace(role="reversal") for each in crowd), other])
    assert (found.same, found.unsure) == tuple([(one, other)] * (answer == each) for each in ("same", "unsure"))


def test_a_row_that_was_edited_has_the_benefit_of_the_doubt():
    one = game("A", 1)
    for other in (game("B", 2), game("", 2, "T", but(1)), game("A", 1, status="what-if")):
        assert matched([one], [other], origin="edit").same and not matched([one], [other]).same
    assert not matched([one], [game("A", 1, players=but(4))], origin="edit").same


def test_the_seats_of_people_who_always_sit_so_say_little():
    assert matched([game(day=1)], [game(day=2)]).unsure
    assert matched([game(day=1), game(day=3)], [game(day=2)]).only_new
    assert matched([game(day=1)], [game(day=2)], already_paired=[game(day=3)]).only_new
    assert matched([game("A", 1), game("C", 3)], [game("B", 1)]).same == [(game("A", 1), game("B", 1))]


def test_the_surest_pair_is_made_first():
    old, rough, close = game("A", 1), game("", 1, players=but(1)), game("A", 1, "T")
    assert matched([old], [rough, close]) == ([(old, close)], [], [], [rough])


def test_a_void_game_pairs_with_a_void_one_where_all_else_is_equal():
    void, rated, corrected = game("A", status="void"), game("A"), game("A", result="T")
    assert matched([void, rated], [corrected]).same == [(rated, corrected)]


def random_game(dice):
    people = [f"P{at}" for at in range(dice.choice([2, 7, 8, 30]))]
    players = dice.choice([people, dice.sample(people, len(people))])
    place = [dice.choice(["", "", "1", "2"]) for _ in range(3)]
    status, powers = dice.choice(["", "", "void", "what-if"]), dice.choice([POWERS, POWERS, [""] * 7])
    return game(dice.choice(["", "A", "B"]), dice.randrange(3), dice.choice("FT"), players, place, status, powers)


@pytest.mark.parametrize("seed", range(5))
def test_the_answer_is_the_same_either_way_round_and_a_game_is_itself(seed):
    dice = random.Random(seed)
    for one, other in ((random_game(dice), random_game(dice)) for _ in range(300)):
        assert compare(one, other) == compare(other, one) and compare(one, one) == "same"


@pytest.mark.parametrize("seed", range(10))
def test_each_game_is_in_one_pair_or_none(seed):
    dice = random.Random(seed)
    games, middle = [random_game(dice) for _ in range(80)], dice.randrange(80)
    found = match_games(
        range(middle), range(middle, 80), games.__getitem__, origin=("files", "copies", "edit")[seed % 3]
    )
    pairs = [*found.same, *found.unsure]
    assert sorted([*(old for old, _ in pairs), *found.only_old]) == list(range(middle))
    assert sorted([*(new for _, new in pairs), *found.only_new]) == list(range(middle, 80))


def edited_list(dice, size):
    """Some games, and the same ones with one thing changed in each. Many have no name, or no date."""
    people, old, new = [f"P{at}" for at in range(40)], [], []
    for at in range(size):
        parts = {"name": dice.choice(["", f"G{at}"]), "day": dice.choice([None, at]), "players": dice.sample(people, 7)}
        changes = [{"name": f"H{at}"}, {"day": -1 - at}, {"result": "T"}, {"players": ["Zed", *parts["players"][1:]]}]
        old.append(game(**parts))
        new.append(game(**parts | dice.choice(changes)))
    return old, new


@pytest.mark.parametrize("seed", range(3))
def test_edited_games_are_found_in_any_order_and_either_way_round(seed):
    dice = random.Random(seed)
    old, new = edited_list(dice, 150)
    shuffled = dice.sample(new, len(new))
    assert set(matched(old, shuffled, origin="edit").same) == set(zip(old, new, strict=True))
    assert set(matched(shuffled, old, origin="edit").same) == set(zip(new, old, strict=True))


def test_games_that_nothing_tells_apart_pair_in_order_and_without_weighing_every_pair(monkeypatch):
    size, weighings, weighed = 300, [], matching._weighed
    monkeypatch.setattr(matching, "_weighed", lambda *args: weighings.append(1) or weighed(*args))
    games = [duel()] * size + [duel(place=("Cup", "", ""))] * size
    found = match_games(range(size), range(size, 2 * size), games.__getitem__, origin="edit")
    assert found.same == [(at, size + at) for at in range(size)] and len(weighings) < size * size / 10


def test_other_rows_pair_by_one_key_after_another():
    pairing = Pairing(["Ann", "bob", "", "Cy"], ["Bob", "", "Ann", "Di"])
    assert pairing.by(lambda name: name or None) == [("Ann", "Ann")]
    assert pairing.by(lambda name: name.lower() or None) == [("bob", "Bob")]
    assert (pairing.old, pairing.new, len(pairing.pairs)) == (["", "Cy"], ["", "Di"], 2)
