from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from dipxl.events.draw.powers import cheapest, forced_repeats
from dipxl.model.problems import Refusal
from tests.events.cups import Cup, board, entrants, names
from tests.support import POWERS, game


def played(people, rounds, seed=0, **rules):
    cup = Cup(entrants=people, settings={"Random seed": seed}, Rounds=rounds, **rules)
    return cup, [cup.seat() for _ in range(rounds)]


def together(draws):
    return {frozenset(pair) for draw in draws for each in draw.boards for pair in combinations(each, 2)}


#: With b boards, seven players from one board make at least 3, 2 and 1 pairs again for b of 4, 5 and 6.
#: That is for each board of each two rounds: 3 × 4 × 3, 2 × 5 × 6 and 1 × 6 × 6.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rounds", "fewest"),
    [(28, 3, 36), (35, 4, 60), (42, 4, 36), (49, 4, 0), (56, 4, 0), (63, 5, 0), (105, 5, 0), (49, 7, 0), (21, 4, 90)],
)
@pytest.mark.parametrize("wish", [None, "FETRGAI"])
def test_a_steady_field_has_the_fewest_repeats_there_can_be(players, rounds, fewest, wish):
    cup, _ = played(entrants(players, Preferences=dict.fromkeys(range(players), wish)), rounds, seed=players)
    assert cup.repeats() == (fewest, 2 if fewest else 1, 0)


def test_the_plan_is_picked_up_from_a_first_round_seated_by_hand():
    everyone = names(49)
    cup = Cup([board(1, at + 1, everyone[at * 7 : at * 7 + 7]) for at in range(7)], entrants(49), Rounds=4)
    for _ in range(3):
        cup.seat()
    assert cup.repeats() == (0, 1, 0)


def test_a_late_arrival_takes_the_place_of_an_early_leaver():
    cup, draws = played(entrants(50, Rounds={1: "1; 2", 50: "3; 4"}), 4)
    assert cup.repeats() == (0, 1, 0)
    assert [any("Player 50" in each for each in draw.boards) for draw in draws] == [False, False, True, True]


@pytest.mark.parametrize(("players", "size"), [(28, 4), (49, 7), (42, 3)])
def test_team_mates_and_those_kept_apart_never_meet(players, size):
    teams = {at: f"Team {(at - 1) // size}" for at in range(1, players + 1)}
    tags = {1: "family", 15: "Family; club", 22: "club", 9: "player 20"}
    _, draws = played(entrants(players, Team=teams, Keep_apart=tags), 3)
    barred = [
        (1, 15),
        (15, 22),
        (9, 20),
        *(pair for pair in combinations(teams, 2) if teams[pair[0]] == teams[pair[1]]),
    ]
    assert not together(draws) & {frozenset(f"Player {at}" for at in pair) for pair in barred}
    assert not any(draw.warnings for draw in draws)


@pytest.mark.slow
def test_those_who_cannot_be_parted_are_named():
    (warning,) = Cup(entrants=entrants(14, Team=dict.fromkeys((1, 2, 3), "Reds"))).seat().warnings
    assert "are team-mates" in warning


@pytest.mark.slow
@pytest.mark.parametrize(("players", "spare", "boards"), [(27, "double", 2), (29, "sit out", 0)])
def test_volunteers_take_turns(players, spare, boards):
    cup, draws = played(entrants(players, Spare=dict.fromkeys((3, 5, 8), spare)), 3)
    odd = []
    for draw in draws:
        seats = Counter(player for each in draw.boards for player in each)
        odd += [(player, seats[player]) for player in names(players) if seats[player] != 1]
    assert sorted(odd) == [(f"Player {at}", boards) for at in (3, 5, 8)]
    assert cup.repeats()[1:] == (2, 0)


@pytest.mark.parametrize(
    ("people", "words"),
    [
        (entrants(25, Spare={1: "double", 2: "sit out"}), "needs 2 more volunteers to play two boards, or 3 more"),
        (entrants(5, Spare={1: "double", 2: "double"}), "needs 2 more on Entrants"),
        (entrants(7, Rounds=dict.fromkeys(range(8), 2)), "needs 7 more on Entrants"),
        (None, "Nobody has entered"),
    ],
)
def test_a_shortage_is_counted(people, words):
    with pytest.raises(Refusal, match=words):
        Cup(entrants=people).seat()


@pytest.mark.slow
def test_preferences_are_met_but_never_twice_and_lot_ignores_them():
    people = entrants(28, Preferences={1: "TF"})
    for seed in range(3):
        _, draws = played(people, 2, seed)
        assert [each.index("Player 1") for draw in draws for each in draw.boards if "Player 1" in each] == [6, 2]
    by_lot = [played(people, 1, seed, Powers="lot")[1][0].boards for seed in range(12)]
    assert len({each.index("Player 1") for boards in by_lot for each in boards if "Player 1" in each}) > 3


@pytest.mark.slow
def test_the_draw_is_the_same_on_every_computer_and_another_seed_gives_another():
    """The board is pinned, not worked out: it shows a Python or a platform that draws differently."""
    people = entrants(20, Spare={1: "double", 2: "double"}, Team={3: "a", 4: "a"})
    last = played(people, 3)[1][-1].boards
    assert [int(player.split()[1]) for player in last[0]] == [2, 8, 16, 12, 20, 7, 5]
    assert played(people[::-1], 3)[1][-1].boards == last != played(people, 3, seed=1)[1][-1].boards


def after_one_round(people, **rules):
    """Player n has scored n."""
    everyone = names(21)
    games = [board(1, at + 1, everyone[at::3], list(range(at + 1, 22, 3))) for at in range(3)]
    return Cup(games, people, Rounds=2, **rules)


def numbers(draw):
    return [sorted(int(player.split()[1]) for player in each) for each in draw.boards]


def test_the_top_board_is_the_top_seven_who_are_ranked_and_there():
    people = entrants(22, Ranked={21: "no"}, Rounds={19: 1, 22: 2})
    assert numbers(after_one_round(people, Top_board="yes").seat())[0] == [13, 14, 15, 16, 17, 18, 20]


def test_a_volunteer_on_the_top_board_is_not_the_one_to_sit_out():
    people = entrants(22, Rounds={22: 2}, Spare={21: "sit out", 1: "sit out"})
    assert "Sitting out: Player 1." in after_one_round(people, Top_board="yes").seat().remarks


def test_with_two_boards_only_a_player_on_the_top_one_can_double():
    games = [board(1, 1, names(7), [7, 6, 5, 4, 3, 2, 1])]
    late = dict.fromkeys(range(8, 14), 2)
    with pytest.raises(Refusal, match="Only those on the top board"):
        Cup(games, entrants(13, Rounds=late, Spare={9: "double"}), Rounds=2, Top_board="yes").seat()
    people = entrants(13, Rounds=late, Spare={9: "double", 3: "double"})
    assert numbers(Cup(games, people, Rounds=2, Top_board="yes").seat())[1] == [3, *range(8, 14)]


def test_seeded_by_standing_the_nearest_swap_parts_a_pair():
    cup = after_one_round(entrants(21, Keep_apart={21: "x", 15: "x"}), Seeding="mixed; standing")
    assert numbers(cup.seat()) == [[14, *range(16, 22)], [*range(8, 14), 15], list(range(1, 8))]


def test_seeded_by_rating():
    everyone = names(14)
    games = [game(str(at), "A", [everyone[at], *(f"Guest {n}" for n in range(6))]) for at in range(0, 14, 2)]
    assert numbers(Cup(games, entrants(14), Seeding="rating").seat())[0] == list(range(1, 14, 2))


def test_a_top_board_waits_for_every_result():
    cup = after_one_round(entrants(21), Top_board="yes")
    cup.games[1]["Result"] = None
    with pytest.raises(Refusal, match="round 1 board 2"):
        cup.seat()


def test_giving_powers_agrees_with_trying_every_way():
    dice = Random(5)
    for _ in range(8):
        wanted = tuple(dice.getrandbits(7) & dice.getrandbits(7) for _ in POWERS)
        costs = [[int(not wish >> power & 1) for power in range(7)] for wish in wanted]
        fewest = min(sum(map(list.__getitem__, costs, way)) for way in permutations(range(7)))
        assert forced_repeats(wanted) == sum(map(list.__getitem__, costs, cheapest(costs))) == fewest
