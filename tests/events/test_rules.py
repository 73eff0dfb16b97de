"""The rules that directors ask for. Each expected figure is worked out by hand from the rule."""

from collections import Counter
from random import Random

import pytest

import dipxl
from dipxl.cli import main
from dipxl.reading.cells.slips import EventNames, is_one_slip
from tests.events.cups import Cup, board, entrants, names
from tests.support import POWERS, by_player, read_report

FIRST, SECOND = names(14)[:7], names(14)[7:]
ONE, TWO, *_ = FIRST


def scores(first, second=0):
    return [first, second, 0, 0, 0, 0, 0]


def centres(*counts):
    return {f"{power}_centres": each for power, each in zip(POWERS, counts, strict=True)}


def league(cup, header="Score"):
    return by_player(cup.report("League"), header)


def test_best_games_may_both_be_of_one_round():
    games = [
        board(1, 1, FIRST, scores(50, 20)),
        board(1, 2, [ONE, *SECOND[1:]], scores(40)),
        board(2, 1, FIRST, scores(10, 45)),
    ]
    assert league(Cup(games, Best_rounds=2))[ONE] == 60
    cup = Cup(games, Best_games=2)
    assert (league(cup)[ONE], league(cup)[TWO], league(cup, "Round 1")[ONE]) == (90, 65, 90)
    assert league(cup, "Dropped")[ONE] == "Round 2"


@pytest.mark.parametrize("typed", [3, "last"])
def test_a_round_that_must_count_takes_a_place_even_from_one_who_missed_it(typed):
    games = [board(1, 1, FIRST, scores(40, 30)), board(2, 1, FIRST, scores(35, 20))]
    rules = {"Rounds": 3, "Best_rounds": 2, "Must_count": typed}
    assert league(Cup(games, **rules))[ONE] == 75
    found = league(Cup([*games, board(3, 1, [ONE, *SECOND[1:]], scores(1))], **rules))
    assert (found[ONE], found[TWO]) == (41, 30)


def test_each_round_has_its_own_scoring():
    ending = centres(17, 10, 7, 0, 0, 0, 0) | {"Result": "A/E/F"}
    cup = Cup([board(number, 1, FIRST, **ending) for number in (1, 2)], Scoring="draw size; C-Diplo")
    assert league(cup)[ONE] == pytest.approx(100 / 3 + 1 + 17 + 38)


def test_weights_may_be_fractions_and_a_handicap_is_added_once():
    games = [board(number, 1, FIRST, scores(30, 15)) for number in (1, 2)]
    cup = Cup(games, entrants(7, Handicap={2: 26}), Rounds=2, Round_weights="2/3; 1")
    assert list(league(cup).items())[:2] == [(TWO, pytest.approx(51)), (ONE, pytest.approx(50))]
    assert league(cup, "Note")[TWO] == "Handicap 26"


@pytest.mark.parametrize(
    ("rules", "cell"),
    [
        ({"Round_weights": "1/0; 1"}, "D2"),
        ({"Must_count": 3}, "D2"),
        ({"Scoring": "typed; Carnage; Tribute"}, "B2"),
        ({"Best_rounds": 1, "Must_count": "1; 2"}, "E2"),
    ],
)
def test_a_rule_that_cannot_be_is_an_error_at_its_cell(rules, cell):
    assert [where for where, _ in Cup(Rounds=2, **rules).problems("error")] == [f"Events!{cell}"]


def test_sitting_out_scores_but_missing_a_round_or_a_void_board_does_not():
    games = [board(1, 1, FIRST, scores(30)), board(1, 2, SECOND, scores(30), Status="void")]
    found = league(Cup(games, entrants(16, Rounds={16: "2+"}), Sitting_out=10))
    assert found.keys() == {*FIRST, "Player 15"} and found["Player 15"] == 10


PLACE = {"Event": "Cup", "Round": 1}
SEATS = [
    PLACE | {"Board": 1, "Power": power, "Player": player, "Result": "draw", "Score": score}
    for power, player, score in zip(POWERS, FIRST, scores(40, 5), strict=True)
]
HUGO = PLACE | {"Player": "Hugo", "Score": 10}


@pytest.mark.slow
def test_a_score_with_no_board_is_merged_and_carried_into_a_new_workbook(tmp_path):
    mine, theirs = Cup(SEATS).save(tmp_path / "mine.xlsx"), Cup([*SEATS, HUGO]).save(tmp_path / "theirs.xlsx")
    assert not dipxl.merge(mine, theirs).conflicts
    assert main(["new", str(tmp_path / "new.xlsx"), "--from", str(mine)]) == 0
    for path in (mine, tmp_path / "new.xlsx"):
        assert by_player(read_report(path, "League"), "Score")["Hugo"] == 10


def test_a_typed_score_needs_no_board():
    cup = Cup([*SEATS, HUGO])
    assert (league(cup)["Hugo"], league(cup, "Games")["Hugo"], league(cup, "Rank")["Hugo"]) == (10, 0, 2)
    assert "Hugo" not in by_player(cup.report("Ratings"), "Rating") and not cup.outcome().problems


def test_centres_can_decide_a_tie_and_the_best_country():
    games = [
        board(1, 1, FIRST, scores(20, 10), **centres(11, 8, 3, 3, 3, 3, 3)),
        board(2, 1, [TWO, ONE, *FIRST[2:]], scores(21, 11), **centres(8, 2, 5, 5, 5, 5, 4)),
    ]
    assert next(iter(league(Cup(games, **{"Tie-break": "centres"})))) == TWO
    assert next(iter(league(Cup(games, **{"Tie-break": "best centres"})))) == ONE
    for way, winner in (("score", TWO), ("centres", ONE)):
        won = {row["Award"]: row["Winner"] for row in Cup(games, Best_country_by=way).report("Awards")}
        assert won["Best Austria"] == winner


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_nobody_has_a_neighbour_twice_and_no_other_aim_suffers(seed):
    cup = Cup([], entrants(28), {"Random seed": seed}, Rounds=3)
    boards = [dict(zip("AEFGIRT", each, strict=True)) for _ in range(3) for each in cup.seat().boards]
    borders = "AG AI AR AT EF EG ER FG FI GR IT RT"
    pairs = Counter(frozenset(map(each.get, pair)) for each in boards for pair in borders.split())
    assert set(pairs.values()) == {1} and cup.repeats() == (36, 2, 0)


@pytest.mark.parametrize(
    ("typed", "is_flagged"), [("Leage 2027", True), ("League 227", True), ("League 2072", True), ("League 2026", False)]
)
def test_an_event_one_slip_from_a_listed_one_is_flagged(typed, is_flagged):
    cup = Cup([board(None, None, FIRST, scores(1), Event=typed)], Event="League 2027")
    assert any("does not count for League 2027" in message for _, message in cup.problems("warning")) == is_flagged


@pytest.mark.parametrize("start", ["", "x" * 97])
def test_the_event_that_a_slip_was_meant_for_is_the_one_that_comparing_with_each_would_find(start):
    dice = Random(1972)
    words = [start + "".join(dice.choices("abcd", k=dice.randint(3, 6))) for _ in range(160)]
    listed, typed = words[:100], words[100:]
    meant = [next((name for name in listed if is_one_slip(word, name)), "") for word in typed]
    assert list(map(EventNames(listed).meant_by, typed)) == meant and "" in meant and any(meant)
