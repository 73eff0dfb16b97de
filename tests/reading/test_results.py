import contextlib

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from dipxl.model.maps import Map
from dipxl.reading.cells.results import read_outcome, read_result
from dipxl.reading.cells.values import Unreadable
from tests.support import POWERS, SEVEN, game, ledger, problems


def sharers(result, *more, **columns):
    assert problems([game("G", result, *more, **columns)]) == []
    return "".join(POWERS[power][0] for power in ledger([game("G", result, *more, **columns)]).games[0].sharers)


@pytest.mark.parametrize(
    "typed",
    [
        *("France", "F", "f", "FRA", "fra", "Fra.", "France wins", "FRANCE WON", "win: France", "French victory"),
        *("won by France", "France (solo)", "France 18", "France (won F14)", "Cat Clark", "cat  CLARK wins"),
        *("France (Cat Clark)", "Cat Clark as France", "\xa0France\u200b"),
    ],
)
def test_a_win(typed):
    assert sharers(typed) == "F"


@pytest.mark.parametrize(
    "typed",
    [
        *("England, France, Turkey", "E/F/T", "EFT", "TFE", "e f t", "E-F-T", "E+F+T", "3-way draw E F T", "draw: EFT"),
        *(
            "Three way draw (Eng, Fra & Tur)",
            "3WD E/F/T",
            "Great Britain, France and Turkey",
            "EFT draw",
            "ENG/FRA/TUR",
        ),
        *("Bob Baker, Cat Clark and Gus Grant", "Bob Baker & France & T", "A draw between E, F and T"),
    ],
)
def test_a_draw(typed):
    assert sharers(typed) == "EFT"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("GER", "G"),
        ("ITA", "I"),
        ("draw GER", "EGR"),
        ("3-way FRA", "AFR"),
        ("draw FRA/GER", "FG"),
        ("ART", "ART"),
        ("Austria-Hungary", "A"),
    ],
)
def test_three_letters_that_could_be_a_power_or_initials(typed, expected):
    assert sharers(typed) == expected


@pytest.mark.parametrize("typed", ["DIAS", "draw", "tie", "Tie", "3-way draw"])
def test_all_survivors(typed):
    assert sharers(typed, SEVEN, [0, 12, 12, 0, 0, 0, 10]) == "EFT"
    assert sharers(typed, SEVEN, [None, 12, 12, None, None, None, 10]) == "EFT"
    marked = [name + ("" if at in (1, 2, 6) else " (out 1905)") for at, name in enumerate(SEVEN)]
    assert sharers(typed, marked) == "EFT"
    assert sharers(typed, [f"{SEVEN[0]} > CD", *SEVEN[1:]], [2, 11, 11, 0, 0, 0, 10]) == "EFT"


def test_a_draw_as_large_as_the_table_needs_no_centres():
    assert sharers("7-way draw") == "AEFGIRT" and sharers("six way draw", ["-", *SEVEN[1:]]) == "EFGIRT"


def test_players_named_like_other_things():
    names = ["Art", "Lee Kendter, Sr.", "Jones & Smith", "007", "-Paul-", "=x", "Ron (Calif.) Brown"]
    assert [sharers(name, names) for name in names] == list("AEFGIRT")
    assert sharers("Lee Kendter, Sr., Jones & Smith, 007", names) == "EFG"


def test_a_player_named_like_an_initial_comes_first_with_a_warning():
    assert sharers("E", list("ABCDEFG")) == "I"
    assert "player of that name" in problems([game("G", "E", list("ABCDEFG"))], "warning")[0][1]


def test_an_alias_names_a_sharer():
    found = ledger([game("G", "Kitty")], players=[{"Player": "Cat Clark", "Also known as": "Kitty"}])
    assert found.games[0].sharers == (2,)


@pytest.mark.parametrize(
    ("typed", "players", "words"),
    [
        ("Frnace", SEVEN, "Did you mean France?"),
        ("Art", SEVEN, "not a power"),
        ("eft", SEVEN, "not a power"),
        ("France beat Turkey", SEVEN, '"beat"'),
        ("France 18, Turkey 16", SEVEN, "figures"),
        ("draw France", SEVEN, "draw of one"),
        ("4-way draw E F T", SEVEN, "says 4-way but names 3"),
        ("E/E/F", SEVEN, "twice"),
        ("France, Turkey win", SEVEN, "both a win and a draw"),
        ("France (Gus Grant)", SEVEN, "do not match"),
        ("win", SEVEN, "who won"),
        ("DIAS", SEVEN, "nothing says whether"),
        ("6-way draw", SEVEN, "nothing says whether"),
        ("Abandoned", SEVEN, "Status to unrated"),
        ("in progress", SEVEN, "leave Result blank"),
        ("-", SEVEN, "leave Result blank"),
        ("TIE", SEVEN, "two readings"),
        ("Turkey", ["Turkey", *SEVEN[1:]], "two readings"),
        ("Ann Lee", ["Ann", "Lee", "Ann Lee", *SEVEN[3:]], "two readings"),
        ("Old Hand", ["Old Hand > New Hand", *SEVEN[1:]], "at its end"),
        ("Austria", ["-", *SEVEN[1:]], "nobody played"),
        ("France", ["Ann (won)", *SEVEN[1:]], "disagrees with the mark"),
        (None, ["Ann (won)", "Bob (won)", *SEVEN[2:]], "neither a win nor a draw"),
        (None, ["Ann (draw)", *SEVEN[1:]], "neither a win nor a draw"),
    ],
)
def test_errors_name_the_result_cell_and_the_cause(typed, players, words):
    [(cell, message)] = problems([game("G", typed, players)])
    assert cell == "Games!I2" and words in message


WORDS = st.sampled_from([*POWERS, "FRA", "EFT", "TIE", "draw", "wins", "3-way", "A", "Ann", "(", ",", "/", " ", "18"])


@pytest.mark.slow
@given(st.text() | st.lists(WORDS | st.text(max_size=2)).map(" ".join))
def test_any_text_is_read_or_explained(typed):
    with contextlib.suppress(Unreadable):
        assert set(read_result(typed, {"ann": 0, "a": 3, ",": 4}).sharers) <= set(range(7))


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(range(7)), min_size=2, unique=True),
    st.sampled_from([POWERS, [power[0] for power in POWERS], [power[:3].upper() for power in POWERS], SEVEN]),
    st.sampled_from([", ", "/", " ", " & ", " and ", "-", "; "]),
    st.sampled_from(["{}", "draw {}", "{size}-way draw: {}", "{} (draw)"]),
)
def test_a_draw_reads_back_however_it_is_written(powers, words, between, form):
    typed = form.format(between.join(words[power] for power in powers), size=len(powers))
    assert sharers(typed) == "".join(POWERS[power][0] for power in sorted(powers))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *(("England and France agreed a draw", "EF"), ("ENGLAND AND FRANCE AGREED A DRAW", "EF")),
        *(("E and F in a draw", "EF"), ("England, France - a 2-way draw", "EF"), ("E/F, a draw", "EF")),
        *(("E/F/A draw", "AEF"), ("e f a draw", "AEF"), ("E, F and A draw", "AEF"), ("A/E draw", "AE")),
        *(("E/T draw, F 1910", "ET"), ("draw E/T, F '10", "ET"), ("E/T draw (F 10)", "ET"), ("F 1910: E/T draw", "ET")),
        *(("draw E/T/F 1910", "EFT"), ("England won in F 1910", "E"), ("F 1910", "F"), ("E/T draw in Fall 1910", "ET")),
        *(("A wins", "A"), ("A win", "A"), ("A solo", "A"), ("A win for France", "F"), ("It was a solo by Italy", "I")),
        *(("The game was won by England.", "E"), ("The game was conceded to Turkey.", "T"), ("Russia has won", "R")),
        ("The game was declared a draw between Germany, Italy and Russia.", "GIR"),
        *(("The game ended in a three-way draw: E, F & T", "EFT"), ("England drew with France and Turkey", "EFT")),
        *(("Solo - Cat", "F"), ("Clark wins", "F"), ("Bob and Cat drew", "EF"), ("Baker/Grant", "ET")),
        *(("England conceded to France", "F"), ("Concession: France", "F"), ("France wins by concession", "F")),
        *(("E/F draw - time called", "EF"), ("Draw by vote (E/F)", "EF"), ("Shared win: England, France", "EF")),
        *(("France won with 18 centres in F1912M", "F"), ("draw: E 15, F 12, T 7", "EFT"), ("F R A", "AFR")),
        *(("AT draw", "AT"), ("IT", "IT"), ("ARE", "AER"), ("3-WAY DRAW ARE", "AER")),
    ],
)
def test_sentences(typed, expected):
    assert sharers(typed) == expected


@pytest.mark.parametrize("typed", ["Draw - time called", "A draw", "The game ended in a draw", "all survivors draw"])
def test_sentences_that_name_nobody(typed):
    assert sharers(typed, SEVEN, [0, 12, 12, 0, 0, 0, 10]) == "EFT"


def test_a_solo_that_names_nobody_goes_by_the_centres():
    assert sharers("Solo", SEVEN, [0, 6, 18, 0, 0, 0, 10]) == "F"
    assert problems([game("G", "Solo", SEVEN, [0, 12, 12, 0, 0, 0, 10])])


@pytest.mark.parametrize(
    "typed",
    [
        *("Turkey (R)", "England (France)", "E/F draw, Turkey 2 centres", "E/F draw; T", "England agreed a draw"),
        *("England conceded", "concession by England", "England concession", "France conceded to France"),
        *("France topped the board", "E/F draw vetoed", "no draw", "E/F draw 3", "France 2", "England to France"),
        *("Ann Baker", "Baker, Ann", "Ann France", "Ann Smith", "France was", "draw E 17, F 17, T 0", "France 123"),
    ],
)
def test_what_is_not_wholly_explained_is_an_error(typed):
    assert [cell for cell, _ in problems([game("G", typed)])] == ["Games!I2"]


def test_a_letter_that_could_go_either_way_is_read_with_a_warning():
    reading = read_result("draw E, T, F 1910", {})
    assert reading.sharers == (1, 2, 6) and "England, France and Turkey" in reading.warning


ANCIENT = Map("Ancient", ("Carthage", "Egypt", "Greece", "Persia", "Rome"), 34, 18)
NUMBERED = Map("Chaos", tuple(f"Power {number}" for number in range(1, 35)))


@pytest.mark.parametrize(
    ("typed", "board", "expected"),
    [
        *(("Rome wins", ANCIENT, (4,)), ("C/E/R", ANCIENT, (0, 1, 4)), ("CER", ANCIENT, (0, 1, 4))),
        *(("Car and Per agreed a draw", ANCIENT, (0, 3)), ("Power 1, Power 12", NUMBERED, (0, 11))),
        ("34-way draw " + ", ".join(NUMBERED.powers), NUMBERED, tuple(range(34))),
        ("Britain", Map("Duel", ("Turkey", "England")), (1,)),
    ],
)
def test_other_maps(typed, board, expected):
    assert read_result(typed, {}, board).sharers == expected


@pytest.mark.parametrize(("typed", "board"), [("France", ANCIENT), ("I", Map("East", ("India", "Italy", "Japan")))])
def test_a_word_that_fits_no_one_power_of_the_map(typed, board):
    with pytest.raises(Unreadable):
        read_result(typed, {}, board)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [("Left", "left"), ("3-way draw", "draw"), ("Solo victory", "win"), ("Defeated.", "loss"), (1, "share"), ("-", "")],
)
def test_one_players_outcome(typed, outcome):
    assert read_outcome(typed) == outcome


@pytest.mark.slow
@seed(1)
@given(
    st.lists(st.sampled_from(range(7)), min_size=2, max_size=4, unique=True),
    st.sampled_from([POWERS, [power[0] for power in POWERS], SEVEN]),
    st.sampled_from(["{} agreed a draw", "A draw between {}", "{} in a draw", "The game was declared a draw: {}"]),
    st.sampled_from(["", ".", " in F 1910", " (F 1908)", " - time called", " after Spring 1909"]),
)
def test_the_words_round_a_draw_add_nobody_to_it(powers, words, form, end):
    typed = form.format(" and ".join(words[power] for power in powers)) + end
    assert sharers(typed) == "".join(POWERS[power][0] for power in sorted(powers))
