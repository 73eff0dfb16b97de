"""End-of-game statements and summaries in the other forms that people send. All the names are invented."""

from datetime import date
from pathlib import Path

import pytest

from dipxl.reading import loading
from dipxl.reading.importers.opening import source_of
from tests.support import POWERS, SEVEN

CENTRES = (9, 8, 8, 5, 4, 0, 0)
SUMMARY = (Path(__file__).parent / "exports" / "judge-summary.txt").read_text(encoding="utf-8")


def only_game(text):
    found = loading.load(source_of("pasted.txt", text.encode()))
    assert [str(each) for each in found.problems if each.level != "note"] == []
    (game,) = found.games
    return game


def lines(form):
    seats = zip(POWERS, SEVEN, CENTRES, strict=True)
    return "".join(
        form.format(power=power, name=name, count=count, fate="draw" if count else "eliminated 1905") + "\n"
        for power, name, count in seats
    )


@pytest.mark.parametrize("form", ["{power} ({name})", "{name} ({power})", "{power}\t{name}", "{power}    {name}"])
def test_lines_with_no_colon(form):
    game = only_game(f"Club night\n{lines(form)}France won")
    assert (game.name, game.rated, game.sharers) == ("Club night", tuple(SEVEN), (2,))


@pytest.mark.parametrize(
    "form",
    [
        "{power}: {name} ({count})",
        "{power}: {name}, {count} centres",
        "{power}: {name} - {count} SCs - {fate}",
        "{name} ({power}): {count}",
    ],
)
def test_centres_after_the_names(form):
    game = only_game(f"Club night\n{lines(form)}Draw")
    assert (game.rated, game.centres, game.sharers) == (tuple(SEVEN), CENTRES, (0, 1, 2, 3, 4))


def test_numbered_players_have_no_centres():
    text = "".join(f"{power}: Player {at + 1}\n" for at, power in enumerate(POWERS))
    game = only_game(f"g\n{text}Result: F")
    assert (game.rated[0], game.centres[0]) == ("Player 1", None)


def test_the_players_remarks_are_no_second_game():
    talk = "England: I thought I played well until Germany stabbed.\nFrance: Thanks to all of you."
    assert only_game(f"1980AY\n{lines('{power}: {name}')}Result: E/F\n\n{talk}").sharers == (1, 2)


def test_a_result_among_other_sentences():
    prose = "France won the battle for Belgium.\nThe game ended in a draw between England and Turkey on 4 May 1981."
    game = only_game(f"1980AY\n{lines('{power}: {name}')}{prose}")
    assert (game.sharers, game.finished) == ((1, 6), date(1981, 5, 4))


def test_a_conceded_game_needs_no_eighteen_centres():
    text = SUMMARY.replace("declared a draw between Austria, England and Turkey", "conceded to England")
    game = only_game(text.replace("Draw declared", "Concession"))
    assert (game.sharers, game.finished) == ((1,), date(1999, 7, 20))


def test_a_summary_that_the_judge_quotes():
    assert only_game("".join(f":: {line}\n" for line in SUMMARY.splitlines())).sharers == (0, 1, 6)


@pytest.mark.parametrize("end", ["\r", "\n  \n"])
def test_a_dump_with_other_line_ends(end):
    dump = (Path(__file__).parent / "exports" / "webdiplomacy-dump.txt").read_text(encoding="utf-8")
    assert only_game(dump.replace("\n", end)).sharers == (0, 1)
