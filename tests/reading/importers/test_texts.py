"""Judges' summaries and end-of-game statements. All the games are invented."""

import textwrap
from datetime import date
from email.message import EmailMessage

import pytest

from dipxl.model.games import Stint
from tests.reading.importers.samples import errors, games, loaded, result, sample, source

HERON = sample("judge-summary.txt")
DRAW = "The game was declared a draw between Austria, England and Turkey."


def test_a_summary():
    [game] = games(HERON)
    assert (game.name, game.finished, result(game), game.gm) == ("heron", date(1999, 7, 20), "A/E/T", "Max May")
    assert game.centres == (10, 12, 1, 0, 1, 0, 10) and (game.rated[0], game.rated[3]) == ("Hal Hay", "Dan Dee")
    assert game.seats[5] == (Stint("Fay Fox", None, 1904, "eliminated"),)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The game was won by England.", "E"),
        ("The game was conceded to Turkey.\n\nThe game was won by France, really, says the master.", "T"),
        ("The game was declared a draw between Austria, England, France,\nGermany, Italy and\nTurkey.", "A/E/F/G/I/T"),
    ],
)
def test_how_a_judges_game_ended(sentence, expected):
    [game] = loaded(HERON.replace(DRAW, sentence)).games
    assert result(game) == expected


@pytest.mark.parametrize(
    "text",
    [
        HERON,
        "\n".join(" ".join(line.split()) for line in HERON.splitlines()),
        "From: judge@example.org\nSubject: heron\n\n" + textwrap.indent(HERON, "> "),
        HERON.replace("Fay Fox                f", "                       f"),
        HERON.replace("Eve Eel                e@example.org", "e@example.org  e@example.org"),
    ],
)
def test_no_address_comes_in(text):
    assert "example" not in str(source(text).read("Games").rows)
    assert result(games(text)[0]) == "A/E/T" and games(text)[0].centres == (10, 12, 1, 0, 1, 0, 10)


def test_the_second_block_lists_only_the_survivors():
    start = HERON.partition("Power    1900")[0].replace("F1906M", "F1911M")
    table = """\
        Power    1900 '01 '02 '03 '04 '05 '06 '07 '08 '09   Player
        Austria     3   5   6 \\                             Ann Able
                                7   8   9  10& 10  10  10   Hal Hay
        England     3   4   5   7   9  11* 12  12  12  12   007
        France      3   5   5   4   3   2   1   1   1   1   Cat Cole
        Germany     3   5   5   4   3   1   1   1   1   1   Joe Jay
        Italy       3   4   4   4   3   2   1               Eve Eel
        Russia      4   6   4   2                           Fay Fox
        Turkey      3   4   5   6   8   9  10  10  10  10   Gus Gee
        Index:     10  22  24  26  28  30  29  26  28  30

        Power    1910 '11                                   Player
        Austria    11  11                                   Hal Hay
        England    12  13                                   007
        Germany     1                                       Joe Jay
        Turkey     10  10                                   Gus Gee
        Index:     50  52
    """
    [game] = games(start + textwrap.dedent(table))
    assert game.centres == (11, 13, 0, 0, 0, 0, 10) and game.last_year == 1911
    assert [seat[-1].exited for seat in game.seats] == [None, None, 1910, 1911, 1907, 1904, None]


def test_several_summaries_and_one_still_being_played():
    playing = HERON.replace("heron", "egret").replace(DRAW, "").replace("Draw declared", "Last move")
    assert [(game.name, game.status) for game in games(HERON + playing)] == [("heron", "rated"), ("egret", "playing")]


LINES = [
    *("Austria: Ann Able (res F02), Hal Hay (out W03)", "England: Bob Baker", "France: Cat Cole"),
    *("Germany: Dan Dee, Sr.", "Italy: Eve Eel (out W13)", "Russia: Fay Fox (won F14)", "Turkey: Gus Gee"),
]
STATEMENT = "\n".join(LINES)
UNMARKED = STATEMENT.replace(" (won F14)", "")
RUN_IN = "; ".join(LINES) + ". A fine game, and thanks to all."


@pytest.mark.parametrize(
    "text",
    [
        f"1980AY\n{STATEMENT}",
        f"End-of-game statement: 1980AY\n\n{STATEMENT}\n\nThanks to all. Write to me at gm@example.org",
        f"Hello all,\n\nGame: 1980AY\nGM: Max May\n{STATEMENT}",
        "1980AY\n" + STATEMENT.replace("F02), ", "F02),\n    ").replace("Fox (", "Fox\n("),
        "1980AY\n" + STATEMENT.replace(":", " -"),
        "1980AY\n" + "\n".join(line[0] + line[line.index(":") :] for line in LINES),
        "1980AY\n" + STATEMENT.replace("Bob Baker", "Bob Baker <bob@example.org>"),
        f"1980AY\n{UNMARKED}\nResult: Russia",
        f"1980AY\n{UNMARKED}\n\nThe game was won by Russia.",
        textwrap.indent(f"1980AY\n{STATEMENT}", "> "),
        *(textwrap.fill(f"1980AY. {RUN_IN}", width) for width in (38, 50, 61, 72, 999)),
    ],
)
def test_a_statement(text):
    [game] = games(text, "Pasted text")
    assert (game.name, result(game), game.seats[0][1]) == ("1980AY", "R", Stint("Hal Hay", None, 1903, "eliminated"))
    assert game.rated == ("Ann Able", "Bob Baker", "Cat Cole", "Dan Dee, Sr.", "Eve Eel", "Fay Fox", "Gus Gee")
    assert "example" not in str(source(text).read("Games").rows)


def test_several_statements_keep_their_own_results_and_dates():
    text = f"Osprey\n{UNMARKED}\nDraw: E/F\nFinished: 3 May 1982\n\nKite\n4 June 1983\n\n{UNMARKED}\nTurkey won."
    found = [(game.name, result(game), game.finished) for game in games(text)]
    assert found == [("Osprey", "E/F", date(1982, 5, 3)), ("Kite", "T", date(1983, 6, 4))]


def test_the_day_on_which_an_email_was_sent_is_not_the_games():
    mail = "From: gm@example.org\nDate: Mon, 4 Jan 1999 09:00:00 +0000\nSubject: EOG 1980AY\n\n"
    [game] = games(mail + STATEMENT)
    assert (game.name, game.finished) == ("1980AY", None)


@pytest.mark.parametrize("ending", ["", "\nEngland should have won, but it was drawn."])
def test_a_statement_with_no_clear_result_is_an_error_at_its_line(ending):
    [message] = errors(f"\n\n1980AY\n{UNMARKED}{ending}")
    assert message.startswith("The statement at line 3, Result: ")


def test_a_keepers_table_that_quotes_a_statement_is_still_a_table():
    text = f'Game,A,E,F,G,I,R,T,Result,Notes\nG,A1,B1,C1,D1,E1,F1,G1,T,"{STATEMENT}"'
    assert result(games(text)[0]) == "T"


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable"])
def test_a_saved_email_is_read_in_the_encoding_that_it_states(transfer):
    mail, summary = EmailMessage(), HERON.replace("Hal Hay", "Žofia Hay")
    mail["Subject"] = "heron"
    mail.set_content(summary, charset="iso-8859-2", cte=transfer)
    [game] = games(mail.as_string())
    assert (game.rated[0], result(game)) == ("Žofia Hay", "A/E/T")
