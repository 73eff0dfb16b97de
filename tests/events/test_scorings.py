"""end-positions.csv holds invented games; end-scores.csv their scores by DipTV (UEWBot/dipvis, at 3e4afdb)."""

from pathlib import Path

import pytest

from dipxl.events.position import Lacking
from dipxl.events.scorings import SCORINGS
from dipxl.model.scorings import SCORING_NAMES
from dipxl.reading.cells.values import word_key
from dipxl.reading.sheets.events import read_scoring
from tests.support import POWERS, SEVEN, game, ledger, read_csv

LEAGUE_SCORINGS = SCORING_NAMES[:6]
DATA = Path(__file__).parent.parent / "data"
EXPECTED = read_csv(DATA / "end-scores.csv")


def read(result, centres=(), players=SEVEN, **more):
    return ledger([game("1", result, players, centres, **more)]).games[0]


def scores(scoring, *args, **more):
    return SCORINGS[scoring].scores(read(*args, **more))


@pytest.fixture(scope="module")
def positions():
    return {each.name: each for each in ledger(read_csv(DATA / "end-positions.csv")).games}


def test_every_name_has_a_scoring_and_a_key_of_its_own():
    assert tuple(SCORINGS) == SCORING_NAMES
    assert len(set(map(word_key, SCORING_NAMES))) == len(SCORING_NAMES)


@pytest.mark.parametrize("name", sorted({row["Scoring"] for row in EXPECTED}))
def test_forty_positions_agree_with_diptv(positions, name):
    scoring = SCORINGS[read_scoring(name)]
    for row in (row for row in EXPECTED if row["Scoring"] == name):
        expected = [float(row[power]) for power in POWERS]
        assert scoring.scores(positions[row["Game"]]) == pytest.approx(expected, abs=1e-5), row["Game"]


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        ("Ranked Classic", [150, 150, 150, 60, 60, 60, 60]),
        ("Ranked Classic v2", [160, 160, 160, 65, 65, 65, 65]),
        ("Summer Classic", [90, 90, 90, 50, 50, 50, 50]),
        ("World Classic", [106, 106, 106, 50, 50, 50, 50]),
        ("Base 3", [10, 10, 10, 5, 5, 5, 5]),
        ("Southern Sun", [177, 177, 177, 68, 68, 68, 68]),
        ("Haight v1.0", [104, 104, 104, 20, 20, 20, 20]),
    ],
)
def test_a_three_way_top_with_neutral_centres(scoring, expected):
    assert scores(scoring, "DIAS", [6, 6, 6, 2, 2, 2, 2]) == expected


def test_a_solo_of_more_than_18_and_a_concession():
    assert scores("Maxonian", "A", [20, 14, 0, 0, 0, 0, 0]) == [12, 6, 3, 3, 3, 3, 3]
    assert scores("Maxonian", "A", [10, 14, 4, 3, 2, 1, 0]) == [7, 6, 5, 4, 3, 2, 1]
    assert scores("CDiplo 80", "A", [10, 14, 4, 3, 2, 1, 0]) == [80, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("scoring", "result", "centres", "header"),
    [
        ("Bangkok", "A", (), "Austria centres"),
        ("Bangkok", "DIAS", [9, 9, 8, 4, 2, 2, 0], "Turkey"),
        ("Carnage 2023", "DIAS", [9, 9, 8, 4, 4, 0, 0], "Russia"),
        ("Whipping", "A", [18, 6, 2, 2, 2, 2, 2], "Last year"),
        ("typed", "A", (), "Austria score"),
    ],
)
def test_what_a_rule_needs_is_asked_for_and_never_guessed(scoring, result, centres, header):
    with pytest.raises(Lacking) as lacking:
        scores(scoring, result, centres)
    assert lacking.value.header == header


def test_one_elimination_needs_no_year_to_be_placed():
    assert scores("Carnage with elimination order", "DIAS", [10, 9, 7, 4, 3, 1, 0])[5:] == [2001, 1000]


def test_typed_scores_are_taken_as_they_are():
    typed = {f"{power}_score": figure for power, figure in zip(POWERS, [1.5, -2, 0, 4, 5, 6, 7], strict=True)}
    assert scores("typed", "A", **typed) == [1.5, -2, 0, 4, 5, 6, 7]


def test_the_working_names_each_piece():
    workings = SCORINGS["Tribute"].workings(read("DIAS", [10, 8, 6, 4, 3, 3, 0]))
    assert workings[0] == "10 for centres + 11 for surviving + 20 for tribute"
    assert workings[5:] == ["3 for centres + 11 for surviving − 4 for tribute", "No points"]


@pytest.mark.parametrize("scoring", LEAGUE_SCORINGS)
@pytest.mark.parametrize("case", "123456")
def test_agrees_with_diptv(figures, scoring, case):
    rows = [row for row in read_csv(figures / "league-scorings.csv") if row["Case"] == case]
    centres = [int(row["Centres"]) for row in rows]
    sharers = [row["Power"] for row in rows if int(row["Centres"]) >= (18 if max(centres) >= 18 else 1)]
    expected = [float(row[scoring]) for row in rows]
    assert scores(scoring, ", ".join(sharers), centres) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("scoring", "win"), [*zip(LEAGUE_SCORINGS, [100, 100, 28034, 100, 100, 340], strict=True)])
def test_a_win_needs_no_centres(scoring, win):
    assert scores(scoring, "F") == [0, 0, win, 0, 0, 0, 0]


def test_only_draw_size_looks_at_who_shares():
    assert scores("draw size", "A/E") == [50, 50, 0, 0, 0, 0, 0]
    assert scores("sum of squares", "A/E", [10, 10, 10, 0, 0, 0, 0]) == pytest.approx([100 / 3] * 3 + [0] * 4)


def test_a_power_that_nobody_played_still_takes_its_place():
    assert scores("C-Diplo", "A/E", [12, 8, 0, 0, 0, 4, 10], [*SEVEN[:6], "-"]) == [51, 16, 1, 1, 1, 5, 25]


def test_nobody_pays_tribute_to_a_top_of_under_six():
    assert scores("Tribute", "A/E", [5, 4, 4, 4, 4, 4, 0]) == [16, 15, 15, 15, 15, 15, 0]


@pytest.mark.parametrize("scoring", LEAGUE_SCORINGS[1:])
@pytest.mark.parametrize("centres", [(), (12, 12), (0,) * 7])
def test_a_draw_without_its_centres_has_no_scores(scoring, centres):
    with pytest.raises(Lacking):
        scores(scoring, "A/E", centres)
