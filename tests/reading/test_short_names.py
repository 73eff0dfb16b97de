"""Short forms, handles and phantoms among the players' names."""

import random

import pytest

from dipxl.model.games import Stint
from dipxl.reading.cells.notation import game_year, read_seat
from tests.support import SEVEN, game, ledger, problems


def games_of(*names):
    return [game(f"G{at}", "France", [name, *SEVEN[1:]]) for at, name in enumerate(names)]


def pairs(*names):
    return [problem.names for problem in ledger(games_of(*names)).problems if problem.kind == "look-alike names"]


@pytest.mark.parametrize(
    "pair",
    [
        *(("Carla Diaz", "Carla"), ("Carla Diaz", "Diaz"), ("Dave Whitlock", "Dave W"), ("Dave Whitlock", "DaveW")),
        *(("Dave Whitlock", "D. Whitlock"), ("Mary Jo Kane", "M.J. Kane"), ("Wesley Kettle", "Wes Kettle")),
        *(("William Tell", "Bill Tell"), ("Ida R. Ice", "Ida Ice"), ("Ida Rose Ice", "Ida R Ice")),
        *(("Robert J. Roe", "Bob Roe"), ("Napoleon", "Napolean"), ("Steven", "Steve")),
    ],
)
def test_a_warning_carries_both_names(pair):
    assert pairs(*pair) == [pair]


@pytest.mark.parametrize(
    "pair",
    [
        *(("PeterC", "PeterM"), ("peterc", "peterm"), ("jsmith", "tsmith"), ("Peter", "PeterM"), ("Martin", "Marvin")),
        *(("Tim Jones", "Tom Jones"), ("Ida R. Ice", "Ida S. Ice"), ("Dave W", "Dave M"), ("Bill Tell", "Bob Tell")),
        ("Lee Kendter", "Lee Kendter Jr"),
    ],
)
def test_unlikely_pairs_get_none(pair):
    assert pairs(*pair) == []


@pytest.mark.slow
def test_thousands_of_handles_draw_few_warnings():
    chance = random.Random(1)
    starts, ends = (
        words.split()
        for words in (
            "peter john mike dave chris alex tom tim dan sam dark red lord king iron mad sea wolf war fire",
            "fox wolf hawk lord king man dog cat bat rat star storm blade fish bear beard boar hand land sand",
        )
    )
    forms = ["{0}{1}", "{0}{2}", "{2}{0}", "{0}{3}", "{0}_{2}{3}", "{0}{1}{2}", "{0} {1}{3}", "{0}"]
    handles = {
        chance.choice(forms).format(chance.choice(starts), chance.choice(ends), chance.choice("abcdefgmrs"), at % 99)
        for at in range(6000)
    }
    found = pairs(*sorted(handles), "Metternich", "Meternich")
    assert len(handles) > 3000 and ("Metternich", "Meternich") in found and len(found) < len(handles) / 100


@pytest.mark.parametrize(
    "typed",
    [
        *("Ann Able (sub)", "Zed Zane [standby]", "Zed Zane (CD)", "Ann Able (late)", "Ann Able 18", "Zed Zane 7"),
        *("(unknown)", "0", "x", "n.a.", "N.A.", "***", "(none)", "eliminated", "2020-01-01", "Somebody #3"),
    ],
)
def test_a_phantom_is_flagged(typed):
    assert [cell for cell, _ in problems(games_of("Ann Able", typed), "warning")] == ["Games!B3"]


def test_names_that_only_look_like_phantoms():
    names = ("B.J. v/d Berg", "Raj s/o Kumar", "Club Player 1", "Club Player 2", "Ann Able (Canada)", "Agent 7")
    assert problems(games_of("Ann Able", *names), "warning") == []


def test_a_judges_phases():
    assert read_seat("Cat (res S1902M) > Hal (from F1905B)") == (Stint("Cat", None, 1902, "left"), Stint("Hal", 1905))
    assert read_seat("Ann (from Leeds)") == (Stint("Ann (from Leeds)"),)
    assert game_year("F1904R") == 1904
