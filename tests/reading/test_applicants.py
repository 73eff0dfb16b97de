import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipxl.model.grid import Fault
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.sheets.applicants import read_preferences
from tests.support import POWERS, game, ledger, problems, reckon

GAMES = [game("1", "A")]


@pytest.mark.parametrize(
    ("typed", "initials"),
    [
        *[(each, "FETRGAI") for each in ("FETRGAI", "fetrgai", "F E T R G A I", "F-E-T-R-G-A-I", "FE(TRG)AI")],
        *[(each, "FGI") for each in ("France, Germany and Italy", "FRA/GER/ITA", "Fr, Ge, It", "F > G > I, then any")],
        ("1. Turkey 2. Great Britain 3. Austria-Hungary", "TEA"),
        ("Turk; Russ", "TR"),
        ("FR", "FR"),
        ("FRA", "F"),
        *[(each, "") for each in (None, "-", "any", "No preference", "n/a")],
    ],
)
def test_ways_to_write_preferences(typed, initials):
    assert "".join("AEFGIRT"[power] for power in read_preferences(typed)) == initials


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("FEX", '"FEX" is not a power'),
        ("Frnace", "France?"),
        ("FEF", "France twice"),
        ("not Italy", '"not" is not a power'),
        ("FR, GE, IT", "may be France, or a run of initials"),
        ("2. France 1. Italy", '"2" is not a power'),
        (Fault("#N/A"), "#N/A"),
    ],
)
def test_bad_preferences_name_their_cell_and_stop_only_boards(typed, words):
    applicants = [{"Player": "Ann Able", "Preferences": typed}]
    ((cell, message),) = problems(GAMES, applicants=applicants)
    assert cell == "Applicants!B2" and words in message
    assert reckon(GAMES, applicants=applicants).tables.keys() & {"Boards", "Ratings"} == {"Ratings"}


@given(st.permutations(range(7)), st.integers(1, 7), st.sampled_from([", ", " ", "/", " then "]))
def test_any_list_reads_back(order, length, between):
    wishes = tuple(order[:length])
    assert read_preferences(between.join(POWERS[power] for power in wishes)) == wishes
    assert read_preferences(between.join(POWERS[power][0] for power in wishes)) == wishes


@given(st.text() | st.text("AEFGIRTaefgirtßıİſ12.)- "))
def test_any_text_is_read_or_explained(typed):
    with contextlib.suppress(Unreadable):
        powers = read_preferences(typed)
        assert sorted(powers) == sorted(set(powers) & set(range(7)))


def test_an_untidy_sheet():
    rows = [
        ["Next game"],
        [],
        [None, "Keep Apart", "APPLICANT", "Phone", "Seated", "Prefs"],
        [None, "Family; the  Club", " ann ABLE", 5551234, "Y", "tf"],
        [],
        [None, None, 7, None, "no"],
        [None, None, "Total", 2],
    ]
    read = ledger(GAMES, applicants=rows)
    assert not read.problems
    assert [(each.player, *each[2:]) for each in read.applicants] == [
        ("Ann Able", (6, 2), True, {"family", "theclub"}),
        ("7", (), False, set()),
    ]


def test_applying_twice_even_under_an_alias():
    others = {"players": [{"Player": "Ann Able", "Also known as": "Annie"}]}
    others["applicants"] = [{"Player": "Ann Able"}, {"Player": "annie"}]
    ((cell, message),) = problems(GAMES, **others)
    assert cell == "Applicants!A3" and "already applied, in A2" in message
    assert reckon(GAMES, **others).tables.keys() & {"Boards", "Ratings"} == {"Ratings"}


def test_seated_is_yes_or_no():
    found = problems(GAMES, applicants=[{"Player": "Ann Able", "Seated": "maybe"}])
    assert found == [("Applicants!B2", 'Found "maybe". Type yes or no.')]


def test_a_row_with_no_player_gets_a_warning():
    found = problems(GAMES, "warning", applicants=[{"Player": "Ann Able"}, {"Preferences": "FET"}])
    assert [cell for cell, _ in found] == ["Applicants!A3"]


@pytest.mark.parametrize(("bobs_tag", "cells"), [(None, ["Applicants!B2"]), ("bob baker", [])])
def test_a_name_keeps_two_apart_only_if_both_have_it_as_a_tag(bobs_tag, cells):
    applicants = [{"Player": "Ann Able", "Keep apart": "Bob Baker"}, {"Player": "Bob Baker", "Keep apart": bobs_tag}]
    assert [cell for cell, _ in problems(GAMES, "warning", applicants=applicants)] == cells
