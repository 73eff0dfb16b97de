import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.events.boards import MakeUp, spread, verdict
from dipxl.model.ledger import Applicant
from dipxl.model.problems import Spot
from dipxl.model.settings import Settings

RISING = [400, 450, 500, 550, 600, 650, 700, 750, 800, 850]


def make_up(ratings, seated=(), apart=(), wishes=(), **settings):
    """Applicants are named by their turn: 0, 1, 2..."""
    applicants = [
        Applicant(str(turn), Spot("", turn, 0), wishes, turn in seated, frozenset("x" if turn in apart else ""))
        for turn in range(len(ratings))
    ]
    return MakeUp(applicants, lambda player: ratings[int(player)], Settings(**settings))


def boards(*args, **more):
    return [sorted(int(place.applicant.player) for place in board) for board in make_up(*args, **more).boards]


def test_by_rating_seats_the_first_to_apply_not_the_best():
    assert boards(range(600, 616)) == [[7, 8, 9, 10, 11, 12, 13], [0, 1, 2, 3, 4, 5, 6]]


@pytest.mark.parametrize("method", ["by rating", "gather", "highest"])
def test_ties_go_to_the_earlier_applicant_whatever_the_noise(method):
    assert boards([600] * 13 + [600 + 1e-11], make_up=method, gather_point=700)[0] == [0, 1, 2, 3, 4, 5, 6]


def test_highest():
    assert boards(RISING, make_up="highest") == [[3, 4, 5, 6, 7, 8, 9]]
    assert boards(RISING, make_up="highest", seated=[0], apart=[0, 9]) == [[0, 3, 4, 5, 6, 7, 8]]
    assert boards(RISING, make_up="highest", apart=[8, 9]) == [[2, 3, 4, 5, 6, 7, 9]]


def test_gather_aims_at_the_point_or_the_seated_or_the_entry():
    assert boards(RISING, make_up="gather") == [[1, 2, 3, 4, 5, 6, 7]]
    assert boards(RISING, make_up="gather", seated=[5, 9]) == [[3, 4, 5, 6, 7, 8, 9]]
    assert boards(RISING, make_up="gather", seated=[9], gather_point=0) == [[0, 1, 2, 3, 4, 5, 9]]


def test_limits_narrow_all_but_the_seated():
    assert boards(RISING, lowest_rating=500, highest_rating=800) == [[2, 3, 4, 5, 6, 7, 8]]
    assert boards(RISING, lowest_rating=550, highest_rating=800) == []
    assert boards(RISING, lowest_rating=550, highest_rating=800, seated=[0]) == [[0, 3, 4, 5, 6, 7, 8]]


def test_random_depends_on_the_seed_and_not_on_ratings():
    drawn = boards(range(600, 616), make_up="random")
    assert sorted(drawn[0] + drawn[1]) == list(range(14))
    assert drawn == boards(range(616, 600, -1), make_up="random", random_seed=0)
    assert drawn != boards(range(600, 616), make_up="random", random_seed=1)


def test_the_lowest_rated_chooses_first_and_unnamed_powers_follow_in_order():
    (board,) = make_up([700, 500, 600, 600, 800, 900, 1000], wishes=(6, 2)).boards
    assert [(place.applicant.player, place.choice) for place in board] == [
        *[("3", 3), ("0", 4), ("2", 2), ("4", 5), ("5", 6), ("6", 7), ("1", 1)]
    ]


def test_spread_is_the_largest_gap_from_the_other_six():
    assert spread([750, *[600] * 6]) == spread([450, *[600] * 6]) == 150
    assert spread([400, 500, 600, 600, 600, 700, 900]) == pytest.approx(900 - 3400 / 6)
    assert verdict(spread([750.1, *[600.1] * 6])) == "good"


def test_verdicts():
    assert list(map(verdict, [150, 150.5, 300, 300.5, 499.5, 500])) == [
        *["good", "acceptable", "acceptable", "wide", "wide", "too wide"]
    ]


@pytest.mark.slow
@given(
    st.lists(st.integers(300, 1200), max_size=30),
    st.sampled_from(["by rating", "gather", "highest", "random"]),
    st.sets(st.integers(0, 29), max_size=7),
    st.sets(st.integers(0, 29)),
)
def test_everyone_plays_once_or_waits(ratings, method, seated, apart):
    made = make_up(ratings, seated, apart, make_up=method)
    everyone = [place.applicant for board in made.boards for place in board] + made.waiting
    assert sorted(int(each.player) for each in everyone) == list(range(len(ratings)))
    assert all([place.power for place in board] == list(range(7)) for board in made.boards)


@pytest.mark.parametrize("seed", range(10))
def test_a_swap_between_boards_honours_keep_apart(seed):
    made = boards(range(600, 621), apart=[0, 1, 2], make_up="random", random_seed=seed)
    assert [len({0, 1, 2} & set(board)) for board in made] == [1, 1, 1]


def test_by_rating_swaps_the_two_nearest_in_rating():
    assert boards(range(600, 614), apart=[13, 7]) == [[6, 8, 9, 10, 11, 12, 13], [0, 1, 2, 3, 4, 5, 7]]


def test_in_a_random_draw_the_lowest_rated_may_get_any_power():
    drawn = (make_up(RISING[:7], make_up="random", random_seed=seed).boards[0] for seed in range(60))
    assert {place.power for board in drawn for place in board if place.applicant.player == "0"} == set(range(7))
