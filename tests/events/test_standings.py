import pytest

from tests.events.cups import Cup, board, entrants, names
from tests.support import SEVEN, by_player, game, report

FIRST, SECOND = names(14)[:7], names(14)[7:]
THREE_ROUNDS = [
    board(1, 1, FIRST, [50, 30, 20, 0, 0, 0, 0]),
    board(2, 1, FIRST, [10, 30, 20, 40, 0, 0, 0]),
    board(3, 1, FIRST, [5, 0, 25, 10, 0, 0, 1]),
]


def places(cup):
    return [(row["Rank"], int(row["Player"].split()[1])) for row in cup.report("League")]


def test_without_an_event_listed_only_the_best_games_count_and_the_earlier_is_the_better():
    games = [game("1", "E"), game("2", "T", SEVEN[::-1]), game("3", "A"), game("4", "A/T")]
    for best, score in ((1, 100), (2, 200), (9, 250)):
        top = report("League", games, settings={"League scoring": "Draw size", "League best games": best})[0]
        assert (top["Player"], top["Score"], top["Best game"]) == ("Ann Able", score, "2")


def test_rounds_are_weighted_and_then_the_worst_is_dropped():
    rows = Cup(THREE_ROUNDS, Rounds=3, Best_rounds=2, Round_weights="1; 1; 3").report("League")
    assert list(rows[0])[8:] == ["Round 1", "Round 2", "Round 3", "Dropped", "Tie-break", "Note"]
    shown = [[row[key] for key in ("Player", "Score", "Round 1", "Round 2", "Round 3", "Dropped")] for row in rows]
    assert shown[:3] == [
        ["Player 3", 95, 20, 20, 75, "Round 2"],
        ["Player 4", 70, 0, 40, 30, "Round 1"],
        ["Player 1", 65, 50, 10, 15, "Round 2"],
    ]


@pytest.mark.parametrize(
    ("tie_break", "expected"),
    [
        (None, [(1, 1), (1, 2), (3, 4)]),
        ("best game", [(1, 1), (2, 2), (3, 4)]),
        ("Last round", [(1, 1), (2, 2), (3, 4)]),
        ("dropped round", [(1, 1), (2, 2), (3, 4)]),
        ("wins; head to head", [(1, 1), (2, 2), (3, 4)]),
        ("wins", [(1, 1), (1, 2), (3, 4)]),
    ],
)
def test_tie_breaks(tie_break, expected):
    assert places(Cup(THREE_ROUNDS, Best_rounds=2, **{"Tie-break": tie_break}))[:3] == expected


def test_a_later_tie_break_parts_only_those_still_level():
    games = [board(1, 1, FIRST, [9, 9, 9, 9, 0, 0, 0], centres=[8, 10, 6, 10, 0, 0, 0])]
    rows = Cup(games, **{"Tie-break": "tops; centres"}).report("League")[:4]
    assert [(row["Rank"], row["Player"][-1], row["Tie-break"]) for row in rows] == [
        *[(1, "2", "tops 1"), (1, "4", "tops 1"), (3, "1", "tops 0; centres 8"), (4, "3", "tops 0; centres 6")]
    ]


def test_a_double_counts_his_better_board():
    cup = Cup([board(1, 1, FIRST, [10, 0, 0, 0, 0, 0, 0]), board(1, 2, [*SECOND[:6], FIRST[0]], [0] * 6 + [30])])
    top = cup.report("League")[0]
    assert (top["Score"], top["Round 1"], top["Games"], top["Dropped"]) == (30, 30, 2, None)
    assert cup.report("Scores")[0]["Working"].endswith("his other board counts")


def test_an_unranked_player_scores_for_his_team_but_takes_no_place_or_award():
    teams = {1: "Reds", 4: "reds", 5: "Reds", 2: "Blues", 3: "Blues", 7: "Blues"}
    cup = Cup(THREE_ROUNDS, entrants(7, Ranked={1: "no"}, Team=teams), Rounds=3, Team_size_counted=2)
    assert places(cup) == [(1, 3), (2, 2), (3, 4), (4, 7), (5, 5), (5, 6), (None, 1)]
    won = [(row["Award"], row["Rank"], row["Winner"], row["Score"]) for row in cup.report("Awards")]
    assert won[:2] == [("Champion", 1, "Player 3", 65), ("Best England", 1, "Player 2", 30)]
    assert won[-2:] == [("Team", 1, "Blues", 125), ("Team", 2, "Reds", 115)]


@pytest.mark.parametrize(
    ("top_board", "expected"),
    [("yes", [8, 1, 2]), ("winner first", [2, 8, 1]), ("all first", [2, 3, 1])],
)
def test_what_the_top_board_decides(top_board, expected):
    games = [
        board(1, 1, FIRST, [90, 20, 10, 0, 0, 0, 0]),
        board(2, 1, FIRST, [5, 40, 40, 0, 0, 0, 0]),
        board(2, 2, SECOND, [100, 0, 0, 0, 0, 0, 0]),
    ]
    cup = Cup(games, Rounds=2, Top_board=top_board)
    assert [player for _, player in places(cup)[:3]] == expected
    won = {row["Award"]: row["Winner"] for row in cup.report("Awards")}
    assert (won["Champion"], won["Top board winner"]) == (f"Player {expected[0]}", "Player 2")


def test_boards_still_out_are_named_and_nobody_is_champion_yet():
    cup = Cup([THREE_ROUNDS[0], board(1, 2, SECOND)], Rounds=1)
    assert "Still out: round 1 board 2." in cup.outcome().tables["League"].summary
    last = cup.report("League")[-1]
    assert (last["Rank"], last["Note"]) == (None, "Round 1 board 2 still out")
    assert cup.report("Awards")[0]["Award"] == "Leader"


def test_a_game_may_count_for_the_event_alone_or_for_the_ratings_alone():
    scores = [10, 0, 0, 0, 0, 0, 0]
    cup = Cup([board(1, 1, FIRST, scores, Status="unrated"), board(1, 2, SECOND, scores, Status="unscored")])
    assert set(by_player(cup.report("League"), "Score")) == set(FIRST)
    assert set(by_player(cup.report("Ratings"), "Rating")) == set(SECOND)


def test_a_void_or_reversed_game_does_not_count():
    games = [*THREE_ROUNDS[:2], THREE_ROUNDS[2] | {"Status": "void"}, {"Game": "R2B1", "Status": "reversal"}]
    assert by_player(Cup(games).report("League"), "Score")["Player 1"] == 50


@pytest.mark.parametrize(
    ("rule", "expected"),
    [(None, {"Ida", "Jon"}), ("first", {"Hal", "Jon"}), ("last", {"Ida", "Kim"}), ("nobody", set())],
)
def test_who_scores_for_a_replaced_seat(rule, expected):
    games = [board(1, 1, ["Hal > Ida", FIRST[1], "Jon > Kim", *FIRST[3:]], [1] * 7)]
    assert set(by_player(Cup(games, Replaced_seat=rule).report("League"), "Score")) - set(FIRST) == expected


def test_each_event_has_its_own_rules_and_an_unlisted_one_the_settings():
    games = [game(str(at), "A", Event=event) for at, event in enumerate(["Cup", "cup", "Open", "Open"])]
    cup = Cup(games, settings={"League scoring": "Carnage", "League best games": 1}, Scoring="Mischief")
    assert [(row["Event"], row["Score"]) for row in cup.report("League")[::7]] == [("Cup", 68), ("Open", 28034)]


def test_a_round_may_have_a_name():
    games = [board(label, 1, FIRST, [at] * 7) for at, label in enumerate(["R1", "Round 2", "Final"], 1)]
    top = Cup(games, Rounds=3).report("League")[0]
    assert [top[f"Round {number}"] for number in (1, 2, 3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"Round": None}, "has no Round"),
        ({"Result": None}, "has figures but no Result"),
        ({"Round": 4}, "gives Cup 3 rounds"),
        ({"Round": 2}, "already has a board 1"),
        ({"Event": "Cup."}, "does not count for Cup"),
        ({"Italy score": None}, "Type the score of Italy"),
    ],
)
def test_doubtful_games_are_warned_of(change, words):
    found = Cup([*THREE_ROUNDS[:2], THREE_ROUNDS[2] | change], Rounds=3).problems("warning")
    assert any(cell.endswith("4") and words in message for cell, message in found), found
