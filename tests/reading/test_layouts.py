"""A row a player, and untidy sheets of either layout."""

import random

import pytest

from dipxl.model.grid import UNCALCULATED, Fault
from tests.support import POWERS, SEVEN, as_rows, by_player, game, ledger, problems, random_games, reckon, report


def seat_rows(each, words=("win", "draw", "loss")):
    sharers = each["Result"].split(", ")
    wide = {key: value for key, value in each.items() if key not in (*POWERS, "Result")}
    return [
        wide | {"Power": power, "Player": each[power], "Result": words[2 if power not in sharers else len(sharers) > 1]}
        for power in POWERS
    ]


def figures(games, **others):
    outcome = reckon(games, **others)
    assert not outcome.has_errors, [str(each) for each in outcome.problems]
    return {name: table.rows for name, table in outcome.tables.items() if name != "Checks"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [("win", "draw", "loss"), (1, 1, 0), ("Yes", "yes", "NO"), (True, True, False), ("1.0", "1.0", "0.0")]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_two_layouts_agree(seed, words):
    games = random_games(seed, 20)
    rows = [row for each in games for row in seat_rows(each, words)]
    assert figures(rows) == figures(games)
    random.Random(seed).shuffle(rows)
    assert figures(rows) == figures(games)


@pytest.mark.parametrize("replacements_last", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_the_two_layouts_agree_on_replacements_and_corrections(seed, replacements_last):
    dice, games, rows = random.Random(seed), [], []

    def add(each, status=None):
        each, firsts, late = each | {"Status": status}, seat_rows(each), []
        for first in (first for first in firsts if first["Player"] != "-" and dice.random() < 0.3):
            late.append(first | {"Player": f"Late {first['Power']}"})
            each[first["Power"]] += f" (res) > Late {first['Power']}"
            first["Result"] = "resigned"
        own = firsts + late if replacements_last else sorted(firsts + late, key=lambda row: row["Power"])
        for row in own if dice.random() < 0.5 else own[:1]:
            row["Status"] = status
        games.append(each)
        rows.extend(own)

    for each, other in zip(random_games(seed, 8), random_games(seed + 99, 8), strict=True):
        fate = dice.choice([None, None, "void", "reversal", "unrated"])
        add(each, None if fate == "reversal" else fate)
        if fate == "reversal":
            games.append({"Game": each["Game"], "Status": fate})
            rows.append(games[-1])
        if fate in ("void", "reversal"):
            add(other)
    assert figures(rows) == figures(games)


def test_a_blank_game_continues_and_game_wide_cells_may_be_on_any_row():
    games = random_games(1, 5)
    rows = [row for each in games for row in seat_rows(each)]
    for at, row in enumerate(rows):
        row.update({"Game": None} if at % 7 else {}, **{} if at % 7 == 3 else {"Finished": None})
    assert figures(rows) == figures(games)


def test_a_games_name_may_have_a_row_to_itself():
    games = random_games(1, 3)
    rows = [
        row for each in games for row in [{"Game": each["Game"]}, *(seat | {"Game": None} for seat in seat_rows(each))]
    ]
    assert figures([*rows, {"Game": "Typed in from the zine"}]) == figures(games)


def test_replacements_centres_and_years_agree_with_the_notation():
    rows = seat_rows(game("G", "France", Last_year=1910))
    rows[2] |= {"Result": "resigned", "Out": 1903}
    rows[0] |= {"Result": "eliminated", "Out": "F05", "Centres": 0}
    rows.append({"Game": "G", "Power": "FRA", "Player": "New Hand", "Result": "win", "In": 1903, "Centres": "18"})
    seats = [f"{SEVEN[0]} (out F05)", SEVEN[1], f"{SEVEN[2]} (res 1903), New Hand (in 1903)", *SEVEN[3:]]
    expected = ledger([game("G", "France", seats, [0, None, 18], Last_year=1910)]).games[0]
    assert ledger(rows).games[0]._replace(origin=None) == expected._replace(origin=None)


def test_a_player_named_after_a_power_wins_by_his_row():
    rows = seat_rows(game("G", "Turkey", ["Turkey", *SEVEN[1:]]))
    assert by_player(report("Ratings", rows), "Rating")[SEVEN[6]] == 900


@pytest.mark.parametrize(
    ("results", "words"),
    [
        (["win", "win"], "only one can win"),
        (["win", "draw"], "only one can win"),
        (["draw"], "alone"),
        ([], "Everyone lost"),
        (["wni"], "not a result"),
    ],
)
def test_impossible_results(results, words):
    rows = [
        row | {"Result": result} for row, result in zip(seat_rows(game("G", "x")), results + ["loss"] * 7, strict=False)
    ]
    [(cell, message)] = problems(rows)
    assert cell.startswith("Games!D") and words in message


def test_a_game_with_only_eliminations_is_still_being_played():
    rows = [row | {"Result": "eliminated" if at < 2 else None} for at, row in enumerate(seat_rows(game("G", "x")))]
    assert report("Ratings", rows) == [] and "still being played" in problems(rows, "note")[0][1]


@pytest.mark.parametrize("on_every_row", [True, False])
def test_corrections_and_what_ifs_start_records_of_their_own(on_every_row):
    first, second, corrected = game("G1", "Austria"), game("G2", "England"), game("G1", "Turkey")
    void = [row | {"Status": "void" if on_every_row or at == 0 else None} for at, row in enumerate(seat_rows(first))]
    assert figures([*void, *seat_rows(corrected)]) == figures([corrected])
    reversal = {"Game": "G1", "Status": "reversal"}
    tried = {"Game": "G2", "Status": "what-if"}
    rows = [
        *seat_rows(first),
        *seat_rows(second),
        reversal,
        *seat_rows(corrected),
        tried | {"Power": "Italy", "Result": "win"},
    ]
    settings = {"Order": "rows"}
    expected = figures([first, second, reversal, corrected, tried | {"Result": "Italy"}], settings=settings)
    assert figures(rows, settings=settings) == expected and "What If" in expected


def test_a_game_marked_as_a_variant_is_not_checked():
    rows = [{"Game": "Youngstown", "Power": power, "Player": power, "Result": "win"} for power in ("China", "India")]
    assert problems([rows[0] | {"Status": "variant"}, rows[1]]) == []
    assert "only one can win" in problems(rows)[0][1]


def test_rows_of_one_game_that_disagree():
    rows = seat_rows(game("G", "France", Finished="1972-03-15"))
    rows[4]["Finished"] = "1973-03-15"
    assert [cell for cell, _ in problems(rows)] == ["Games!B6"]


GAMES = [each | {f"{power} centres": 3 for power in POWERS} for each in random_games(7, 12)]
OTHER_WORDS = {
    "England": "Britain",
    "Austria": "Austria-Hungary",
    "Result": "Winner",
    "Finished": "Date",
    "Power": "Country",
    "Game": "Game #",
}

UNTIDY = {
    "titles": lambda rows: [["Our league"], [], ["Austria has never won", "Game on"], *rows],
    "margins": lambda rows: [[], *([None, None, *row] for row in rows)],
    "blank rows and columns": lambda rows: [line for row in rows for line in ([*row[:2], None, *row[2:]], [None, " "])],
    "repeated header": lambda rows: [*rows[:8], [], [str(each).upper() for each in rows[0]], *rows[8:]],
    "notes": lambda rows: [
        *rows,
        [],
        ["Kept by the club"],
        [None, None, "see page 2"],
        ["Note:", "all games were postal"],
    ],
    "totals": lambda rows: [*rows, ["Total", *[12] * (len(rows[0]) - 1)]],
    "other words": lambda rows: [
        [OTHER_WORDS.get(each, each.replace(" centres", " SC")) for each in rows[0]],
        *rows[1:],
    ],
    "centers": lambda rows: [[each.replace("centres", "Centers") for each in rows[0]], *rows[1:]],
    "header case": lambda rows: [[f" {each.upper()}:\xa0" for each in rows[0]], *rows[1:]],
    "spaces": lambda rows: [
        [f" {each}\xa0".replace(" ", "  ") if each is not None else None for each in row] for row in rows
    ],
    "reversed columns": lambda rows: [row[::-1] for row in rows],
    "own columns": lambda rows: [
        ["Votes", *rows[0], "Zine"],
        *([Fault("#REF!"), *row, UNCALCULATED] for row in rows[1:]),
    ],
}


@pytest.mark.parametrize("untidy", UNTIDY.values(), ids=UNTIDY)
@pytest.mark.parametrize("layout", ["game", "player"])
def test_an_untidy_sheet_reads_like_the_clean_one(untidy, layout):
    clean = as_rows(GAMES if layout == "game" else [row for each in random_games(7, 12) for row in seat_rows(each)])
    assert figures(untidy(clean)) == figures(clean)


def test_centres_beside_each_power_or_under_a_heading():
    counts = [1, 2, 18, 3, 4, 5, 0]
    beside = [
        ["Game", *(word for power in POWERS for word in (power, "SC")), "Result"],
        ["G", *(each for pair in zip(SEVEN, counts, strict=True) for each in pair), "France"],
    ]
    under = [
        ["Game", "Players", *[None] * 6, "Centres", *[None] * 6, "Result"],
        [None, *POWERS, *"AEFGIRT"],
        ["G", *SEVEN, *counts, "F"],
    ]
    for rows in (beside, under):
        assert problems(rows) == [] and ledger(rows).games[0].centres == tuple(counts)


def test_numbers_as_programs_export_them():
    found = ledger(
        [game("G", "F", SEVEN, ["0.0", "1.2E+01", "１８", "n/a", " 4 "], Last_year="1909.0", Finished="1972.0")]
    )
    [read] = found.games
    assert (read.centres[:5], read.last_year, read.finished.year) == ((0, 12, 18, None, 4), 1909, 1972)


def test_result_and_winner_columns_are_read_together():
    games = [
        game("G1", "Draw", SEVEN, [5] * 6, Winner="E, F"),
        game("G2", "Win", Winner="Italy"),
        game("G3", "T", Winner="T"),
    ]
    assert [each.sharers for each in ledger(games).games] == [(1, 2), (4,), (6,)]


def test_full_width_letters_read_as_plain_ones():
    rows = [game("G1", "Ｆｒａｎｃｅ"), game("G2", "T", Status="ｖｏｉｄ")]
    assert [row["Player"] for row in report("History", rows) if row["Result"] == "win"] == ["Cat Clark"]


def test_games_with_no_name_are_numbered():
    rows = [row[1:] for row in as_rows(random_games(1, 12))]
    assert report("History", rows)[-1]["Game"] == "Game 12"


CLEAN = as_rows([game("G1", "France", Status=None), game("G2", "Italy")])


def changed(row, column, value):
    rows = [list(each) for each in CLEAN]
    rows[row][column] = value
    return rows


@pytest.mark.parametrize(
    ("rows", "cell", "words"),
    [
        (changed(0, 9, "Staus"), "J1", "slip for Status"),
        (changed(0, 4, "Gemrany"), "E1", "slip for Germany"),
        (changed(0, 4, "Prussians"), "A1", "no Germany column"),
        (changed(0, 9, "France"), "J1", "two France columns"),
        (changed(0, 8, "Best"), "A2", "no Result column"),
        (changed(1, 9, "viod"), "J2", "Did you mean void?"),
        (changed(1, 2, "ann able"), "C2", "both Austria and England"),
        (changed(1, 2, Fault("#N/A")), "C2", "#N/A"),
        (changed(2, 8, UNCALCULATED), "I3", "no stored value"),
        ([*CLEAN, ["Game", *POWERS[::-1], "Result"]], "B4", "another order"),
        ([*CLEAN, ["G3", "Total", "B", "C", "D", "-", "-", "-", "Austria"]], "F4", "at least five"),
        ([game("G", None, Finished="1972-03-15")], "I2", "no Result"),
        ([game("G", "France", SEVEN, ["many"])], "J2", "not a number"),
        ([game("G", "France", Last_year="late")], "J2", "not a game year"),
        ([["Shopping"], ["eggs"]], "A1", "No row of headers"),
    ],
)
def test_each_error_names_its_cell(rows, cell, words):
    [(found, message)] = problems(rows)
    assert found == f"Games!{cell}" and words in message


@pytest.mark.parametrize(
    ("games", "cell", "words"),
    [
        ([game("G", "France", [None, *SEVEN[1:]])], "B2", "played by nobody"),
        ([game("G", "France", SEVEN, [9, 9, 18])], "L2", "add up to 36"),
        ([game("G", "France", SEVEN, [18, 0, 16])], "J2", "did not win"),
        ([game("G", "E/F", SEVEN, [17, 17, 0])], "L2", "was eliminated"),
        ([game("G1", "France"), game("G2", "France")], "A3", "same players and result"),
    ],
)
def test_each_warning_names_its_cell(games, cell, words):
    [(found, message)] = problems(games, "warning")
    assert found == f"Games!{cell}" and words in message and problems(games) == []


def test_one_run_finds_every_problem_worst_first():
    games = [
        game("G0", None),
        game("G1", "Frnace", [None, *SEVEN[1:]]),
        game("G2", "F", Status="x"),
        game("G3", "F", [None, *SEVEN[1:]]),
        game("G3", "Italy"),
    ]
    rows = report("Checks", games, settings={"Stake": "lots"})
    assert [(row["Level"], row["Sheet"], row["Cell"]) for row in rows] == [
        *(("error", "Games", "I3"), ("error", "Games", "J4"), ("error", "Games", "A6"), ("error", "Settings", "B2")),
        *(("warning", "Games", "B3"), ("warning", "Games", "B5"), ("note", "Games", "A2")),
    ]
