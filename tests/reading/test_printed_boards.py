"""Boards as reports print them: small tables and statements, under headings. All the games are invented."""

from datetime import date

import pytest

from dipxl.reading.games.game_names import Title, read_title
from tests.reading.importers.samples import errors, games, loaded, result
from tests.support import POWERS, SEVEN, read_sheet, run

OTHERS = ["Hal Hay", "Ida Innes", "Jo Jones", "Kit Kerr", "Lou Lane", "Max Moor", "Ned Nash"]
#: Three boards, each as its players and centres, and who shares in each by those.
BOARDS = [(SEVEN, (0, 12, 0, 11, 0, 11, 0)), (OTHERS, (10, 0, 0, 14, 10, 0, 0)), (SEVEN[::-1], (0, 0, 18, 9, 7, 0, 0))]
SHARERS = ["E/G/R", "A/G/I", "F"]
HEADER = "Power,Player,Centers\n"


def lines(board, form="{power},{name},{count}"):
    seats = zip(POWERS, *BOARDS[board], strict=True)
    return "".join(
        form.format(power=power, name=name, count=count, fate=f"{count} centers" if count else "eliminated 1904") + "\n"
        for power, name, count in seats
    )


def statement(board):
    return lines(board, "{power}: {name}, {fate}")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        *(
            (each, Title(round="1", board="2"))
            for each in ("Round 1, Board 2", "R1B2", "Rd. 1 / Bd. 2", "Board 2 (Round 1)")
        ),
        *((each, Title(round="2")) for each in ("ROUND TWO", "Second round", "Round 2 results", "== Round: 2 ==")),
        ("Table A:", Title(board="A")),
        ("Spring Cup 2024 - Round 1 - Board 2", Title(event="Spring Cup 2024", round="1", board="2")),
        (
            "Board 1 The Long Night (3-way EGR 1909)",
            Title("The Long Night", board="1", result="3-way EGR 1909", last_year="1909"),
        ),
        ("Board 1: Quick Draw", Title("Quick Draw", board="1")),
        ("Board 3 - France wins (1908)", Title(board="3", result="France wins", last_year="1908")),
        ("Heron II, E/F draw", Title("Heron II", result="E/F draw")),
        ("Heron (Round 1)", Title("Heron", round="1")),
        ("Round 1, 4 May 2024", Title(round="1", finished="4 May 2024")),
        *((each, Title(each)) for each in ("Round 1 was long", "In Round 2, Bob rested", "Heron (gunboat)", "1901")),
    ],
)
def test_a_title(typed, title):
    assert read_title(typed) == title


@pytest.mark.parametrize("between", ["", "\n", ",,\n", HEADER, f"\n{HEADER}", f"Total,,34\n\n{HEADER}"])
def test_tables_with_no_titles(between):
    found = games(HEADER + between.join(map(lines, range(3))), "boards.csv")
    assert [(each.rated, result(each)) for each in found] == [
        (tuple(players), sharers) for (players, _), sharers in zip(BOARDS, SHARERS, strict=True)
    ]


@pytest.mark.parametrize("form", ["{power},{name},{count}", "{name},{power},{count}"])
@pytest.mark.parametrize(
    "titles",
    [
        ("Round 1, Board 1", "Round 1, Board 2", "Round 2, Board 1"),
        ('"Round 1, Board 1"', '"Round 1, Board 2"', '"Round 2, Board 1"'),
        ("The Cup\nRound 1\nBoard 1", "Board 2", "Round 2\n\nBoard 1"),
    ],
)
def test_tables_under_headings(titles, form):
    header = form.format(power="Power", name="Player", count="SCs")
    found = games("\n".join(f"{title}\n{header}\n{lines(at, form)}" for at, title in enumerate(titles)), "cup.csv")
    assert [(each.name, result(each)) for each in found] == list(zip(("R1 B1", "R1 B2", "R2 B1"), SHARERS, strict=True))


def test_tables_under_names_and_with_results():
    text = f"Heron (E/G draw 1909)\n{HEADER}{lines(0)}\nKite\n{HEADER}{lines(1)}Draw: A/G\n"
    found = [(each.name, result(each), each.last_year) for each in games(text, "club.csv")]
    assert found == [("Heron", "E/G", 1909), ("Kite", "A/G", None)]


def test_a_blank_row_inside_a_board_and_a_board_of_six():
    first = lines(0).replace("Germany", "\nGermany").partition("\n")[2]
    found = loaded(f"{HEADER}{first}\n{lines(1)}", "boards.csv").games
    assert [each.rated for each in found] == [("", *SEVEN[1:]), tuple(OTHERS)]


def test_centres_that_do_not_settle_the_game_are_told_without_a_quotation():
    [message] = errors(HEADER + lines(0).replace(",12", ","), "board.csv")
    assert "its centres do not show" in message and '"' not in message


def test_a_name_under_a_board_is_no_title():
    assert errors(f"{HEADER}{lines(0)},Zed Zane,\n", "board.csv") == ["Type this player's Power."]


@pytest.mark.parametrize("column", [0, 1, 2])
def test_boards_that_were_sorted_together_are_not_guessed_at(column):
    rows = sorted("".join(map(lines, range(3))).splitlines(), key=lambda row: row.split(",")[column])
    assert errors(HEADER + "\n".join(rows), "boards.csv")[0].startswith("There is no Game column")


@pytest.mark.slow
@pytest.mark.parametrize("has_ids", [False, True])
def test_a_workbook_is_made_of_printed_boards_and_takes_more(tmp_path, has_ids):
    form, header = (
        ("{power},{name},{count},{name}", "Power,Player,SCs,Player ID\n")
        if has_ids
        else ("{power},{name},{count}", HEADER)
    )
    book, old, more = tmp_path / "book.xlsx", tmp_path / "old.csv", tmp_path / "more.csv"
    old.write_text("".join(f"Round 1 Board {at + 1}\n{header}{lines(at, form)}" for at in range(2)))
    more.write_text(header + lines(2, form))
    assert run("new", book, "--from", old).status == run("import", book, more).status == 0
    found = games(book.read_bytes(), book.name)
    assert [(each.board, result(each)) for each in found] == list(zip(("1", "2", ""), SHARERS, strict=True))
    assert not any(str(cell).startswith("Round 1 Board") for row in read_sheet(book, "Games") for cell in row)


# Statements.


@pytest.mark.parametrize(
    "titles",
    [
        (
            "Round 1\nBoard 1 Dusk (3-way EGR 1909)",
            "Board 2 Noon (3-way AGI 1907)",
            "Round 2\nBoard 1 Dawn (France wins 1909)",
        ),
        (
            "Round One\n\nA long round.\nBoard 1\nDusk - E/G/R draw - 1909",
            "Well played.\nBoard 2: Noon (1907)\nResult: A/G/I",
            "Round Two, Board 1: Dawn, France solo in 1909",
        ),
    ],
)
def test_statements_under_headings(titles):
    found = games("".join(f"{title}\n{statement(at)}" for at, title in enumerate(titles)))
    assert [(each.name, each.round, each.board, each.last_year) for each in found] == [
        ("Dusk", "1", "1", 1909),
        ("Noon", "1", "2", 1907),
        ("Dawn", "2", "1", 1909),
    ]
    assert [(result(each), each.centres) for each in found] == [(SHARERS[at], BOARDS[at][1]) for at in range(3)]


def test_an_event_and_a_rounds_date_hold_for_its_boards():
    text = f"Event: Cup\nRound 1 - 4 May 2024\nBoard 1\n{statement(0)}DIAS\nBoard 2\n{statement(1)}DIAS"
    assert [(each.name, each.finished) for each in games(text)] == [
        ("Cup R1 B1", date(2024, 5, 4)),
        ("Cup R1 B2", date(2024, 5, 4)),
    ]


@pytest.mark.parametrize("out", [", eliminated 1904", " eliminated in 1904", " (elim. F04)", " - out 1904, 0 centres"])
def test_a_year_of_elimination(out):
    [found] = games(f"Heron\n{statement(0).replace(', eliminated 1904', out)}Draw")
    assert (found.rated, found.seats[0][0].exited, result(found)) == (tuple(SEVEN), 1904, "E/G/R")


@pytest.mark.parametrize(
    "fact",
    [
        "Website: http://example.invalid/a",
        "www.example.invalid",
        "Zine: Heron Tales",
        "Venue - The Crown",
        "Started: 1 May 2010",
    ],
)
@pytest.mark.parametrize(
    "dates", ["Dates: March 3rd, 2011 - April 2nd, 2011", "Played: 3 March to 2 April 2011", "1-2 April 2011"]
)
def test_another_fact_is_not_the_name_and_a_range_ends_the_game(fact, dates):
    [found] = games(f"Heron II\n\n{fact}\n{dates}\n{statement(0)}Draw")
    assert (found.name, found.finished) == ("Heron II", date(2011, 4, 2))
    assert not games(f"{fact}\n{statement(0)}Draw")[0].named


def test_a_title_that_disagrees_with_the_result_is_an_error():
    assert "disagrees" in errors(f"Heron (E/G draw)\n{statement(0)}Result: E/G/R")[0]


def test_a_missing_result_is_told_without_a_quotation():
    [message] = errors(f"Heron\n{statement(0)}")
    assert "Nothing says who won or drew" in message and '"' not in message and "?" not in message
