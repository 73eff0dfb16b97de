"""How columns are chosen, what the keeper can say about them, and that no cell is passed over in silence."""

import random
from collections import Counter
from datetime import date

import pytest

from dipxl.model.grid import Grid
from dipxl.reading.columns.explaining import how_read
from dipxl.reading.ledger import read_ledger
from tests.reading.test_layouts import seat_rows
from tests.support import POWERS, SEVEN, as_rows, by_player, game, ledger, problems, random_games, reckon, report

GAMES = random_games(3, 6)


def taken(games, **others):
    return {each.header: each.taken_for for each in how_read(ledger(games, **others).workings["Games"])}


def renamed(games, **headers):
    return [{headers.get(header, header): cell for header, cell in each.items()} for each in games]


def test_unused_dates_are_flagged_until_the_keeper_says_what_they_are():
    games = renamed(GAMES, Finished="Fin")
    [(cell, message)] = problems(games, "warning")
    assert cell == "Games!J1" and "Column: Fin" in message
    for said in ({"Column: Fin": "Finished"}, {"column:J": "date"}):
        assert ledger(games, settings=said).games[0].finished == date(1970, 1, 1)
    assert not ledger(games, settings={"Column: Fin": "mine"}).problems


def test_a_mistaken_header_can_be_called_mine():
    games = [each | {"Status": "paid", "Reslt": 1} for each in GAMES]
    assert problems(games) and problems(games, settings={"Column: Status": "mine"}) == []


def test_a_sheet_in_another_language():
    headers = ["Autriche", "Angleterre", "France", "Allemagne", "Italie", "Russie", "Turquie"]
    games = as_rows(renamed(GAMES, Result="Vainqueur", **dict(zip(POWERS, headers, strict=True))))
    assert report("Ratings", games) == report("Ratings", GAMES)
    headers = ["Itävalta", "Englanti", "Ranska", "Saksa", "Italia", "Venäjä", "Turkki"]
    finnish = dict(zip(POWERS, headers, strict=True)) | {"Result": "Voittaja"}
    said = {f"Column: {header}": name for name, header in finnish.items()}
    assert report("Ratings", as_rows(renamed(GAMES, **finnish)), settings=said) == report("Ratings", GAMES)


@pytest.mark.parametrize(
    ("header", "results"),
    [
        *((header, [SEVEN[2], "E/F"]) for header in ("Who won?", "Victor", "Winner / draw", "Résultat", "Sieger")),
        ("What happened", ["France won", f"Draw: {SEVEN[1]}, {SEVEN[2]}"]),
    ],
)
def test_results_are_found_under_other_words(header, results):
    games = [game(f"G{number}", result, Host=SEVEN[0]) for number, result in enumerate(results)]
    found = ledger(as_rows(renamed(games, Result=header)))
    assert [each.sharers for each in found.games] == [(2,), (1, 2)]
    assert [each.level for each in found.problems if "is read as the Result column" in each.message] == ["note"]


@pytest.mark.parametrize(
    "cells",
    [
        [{"Solo": "France"}, {"Draw": "E/F"}],
        [{"Soloist": SEVEN[2]}, {"Draw between": f"{SEVEN[1]}, {SEVEN[2]}"}],
    ],
)
def test_results_are_found_in_several_columns(cells):
    games = [{"Game": f"G{at}", **dict(zip(POWERS, SEVEN, strict=True)), **each} for at, each in enumerate(cells)]
    assert [each.sharers for each in ledger(as_rows(games)).games] == [(2,), (1, 2)]


@pytest.mark.parametrize(
    ("headers", "won", "lost"),
    [
        (["Partie", "Joueur", "Puissance", "Résultat"], "victoire", "défaite"),
        (["Match", "Name", "Power", "Won?"], "Y", "N"),
    ],
)
def test_a_row_a_player_under_other_words(headers, won, lost):
    seats = [["G", name, power, won if power == "France" else lost] for name, power in zip(SEVEN, POWERS, strict=True)]
    assert [each.sharers for each in ledger([headers, *seats]).games] == [(2,)]


def test_names_alone_are_no_results_and_make_one_error():
    games = [game(f"G{number}", None, Host=SEVEN[number], Finished="5 May 2019") for number in range(3)]
    rows = as_rows([{key: cell for key, cell in each.items() if key != "Result"} for each in games])
    [(_, message)] = problems(rows)
    assert "Column: Host" in message


def test_marks_on_the_players_leave_such_a_column_the_keepers():
    marked = game("G", "undecided, ask France", [*SEVEN[:2], f"{SEVEN[2]} (won)", *SEVEN[3:]])
    found = ledger(as_rows(renamed([marked], Result="Verdict")))
    assert [each.sharers for each in found.games] == [(2,)] and not found.problems


def test_what_settings_says_is_checked():
    [(cell, message)] = problems(GAMES, "warning", settings={"Column: Fin": "Finishd"})
    assert cell == "Settings!A2" and "Did you mean Finished?" in message
    assert "no column headed Fin" in ledger(GAMES, settings={"Column: Fin": "Finished"}).problems[0].message


def test_the_column_that_fits_is_taken():
    assert taken([each | {"Completed": "yes"} for each in renamed(GAMES, Finished="Played")])["Played"] == "Finished"
    assert taken([each | {"Finish": 3} for each in renamed(GAMES, Finished="X")])["Finish"] == ""
    rows = renamed([row for each in GAMES for row in seat_rows(each)], Power="Played as", Result="Status")
    found = taken([row | {"Country": "Canada"} for row in renamed(rows, **{"Played as": "Nation"})])
    assert (found["Nation"], found["Country"], found["Status"]) == ("Power", "", "Result")
    assert report("Ratings", rows) == report("Ratings", GAMES)


def test_centres_do_not_decide_while_a_column_of_results_is_unread():
    games = as_rows(renamed([game("G", "E/F", SEVEN, [9, 9, 9, 7, 0, 0, 0])], Result="Best"))
    assert "Column: Best" in problems(games)[0][1]


def test_a_weekly_board_1_is_no_repeated_name():
    games = [each | {"Game": None, "Board": 1} for each in GAMES]
    assert [(each.name, each.status) for each in ledger(games).games][:2] == [("Game 1", "rated"), ("Game 2", "rated")]
    assert problems(games) == []


def test_games_with_errors_can_be_set_aside():
    bad = [game("X", "Frnace"), game("Y", "F", Finished="never"), GAMES[0] | {"Result": "Italy", "Italy": "Zed"}]
    rows = [row for each in GAMES for row in seat_rows(each)]
    two_wins = [row | {"Result": "win"} for row in seat_rows(game("Z", "France"))]
    for games, count in (([*GAMES, *bad], 3), ([*rows, *two_wins], 1)):
        outcome = reckon(games, settings={"Games with errors": "set aside"})
        assert problems(games) and not outcome.has_errors and outcome.standings.selection.set_aside == count
        assert outcome.tables["Ratings"].rows == reckon(GAMES).tables["Ratings"].rows
        assert sum("is set aside" in each.message for each in outcome.problems) == count
    assert problems(as_rows(renamed(GAMES, Result="X")), settings={"Games with errors": "set aside"})


def test_every_input_sheet_has_workings_and_every_cell_a_use():
    rows = [["Our list"], *as_rows([each | {"Zine": "Z"} for each in GAMES]), ["Total", 6]]
    found = ledger(rows, players=[{"Player": "A"}], settings={"Stake": 50}, applicants=[{"Player": "B"}]).workings
    assert [list(found[name].records) for name in ("Players", "Applicants", "Settings")] == [[1], [1], [1]]
    assert Counter(use for *_, use in found["Games"].uses()) == {"note": 3, "header": 11, "read": 60, "keeper's": 6}


def test_another_sheet_is_flagged_only_for_games_that_games_lacks():
    def flagged(rows, settings=()):
        grids = {
            "Games": Grid("Games", as_rows(GAMES[:4])),
            "Settings": Grid("Settings", [["Setting", "Value"], *settings]),
        }
        return bool(read_ledger(grids, others=[Grid("Old", rows)]).problems)

    for layout in (lambda games: games, lambda games: [row for each in games for row in seat_rows(each)]):
        assert flagged(as_rows(layout(GAMES))) and not flagged(as_rows(layout(GAMES[:4])))
    replayed = as_rows([GAMES[0] | {"Game": "Rematch"}])
    assert flagged(replayed) and flagged(replayed[1:]) and not flagged(as_rows(GAMES[:4])[1:])
    assert not flagged(as_rows(GAMES), [["Sheet: Old", "mine"]])
    assert not flagged([["Award", *POWERS], ["Best", *SEVEN], ["Wins", *range(7)]])


WORDS = ["see page 2", "France", "draw", "Total", "E/F", "Player 3", "1971", "void", 7, date(1980, 1, 1), "Result", "x"]


def scatter(dice, rows, layout):
    """Adds something to a sound sheet. Returns how many games it added."""
    width, extra = len(rows[0]), as_rows(layout([game("Extra", "France", Finished=date(1990, 1, 1))]))
    kind = dice.randrange(5)
    if kind == 0:
        rows.insert(dice.randrange(len(rows) + 1), [*[None] * dice.randrange(width + 3), dice.choice(WORDS)])
    elif kind == 1:
        at, header = (
            dice.randrange(width + 1),
            dice.choice(["Zine", "Paid", None, "Round", "Score", "End", "Player ID"]),
        )
        for number, row in enumerate(rows):
            row.insert(at, dice.choice(WORDS) if number else header)
    elif kind == 2:
        rows[dice.randrange(len(rows))] += [None, dice.choice(WORDS)]
    else:
        top, left = dice.randrange(1, len(rows) + 2), width + dice.randrange(1, 200)
        for number, row in enumerate(extra if kind == 3 else extra[1:], top):
            rows += [[] for _ in range(number + 1 - len(rows))]
            rows[number] += [*[None] * (left - len(rows[number])), *row]
        return 1
    return 0


@pytest.mark.slow
@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_whatever_is_scattered_the_ratings_stand_or_something_is_flagged(seed, by_seat):
    def layout(games):
        return [row for each in games for row in seat_rows(each)] if by_seat else games

    dice, rows = random.Random(seed), as_rows(layout(random_games(seed, 5)))
    sound = reckon(rows)
    assert all(each.level == "note" for each in sound.problems)
    added = scatter(dice, rows, layout)
    outcome = reckon(rows)
    if not any(each.level != "note" for each in outcome.problems):
        assert not added
        assert by_player(report("Ratings", rows), "Rating") == {
            line.player: line.rating for line in sound.standings.lines
        }


@pytest.mark.parametrize("own", [{"Draw": "voted"}, {"Draw": "yes"}, {"Score": 3}, {"End": date(2000, 1, 1)}])
def test_a_keepers_column_with_a_likely_name_raises_no_error(own):
    games = [game("A", "E/F", **own), game("B", None, SEVEN[::-1], **own)]
    assert problems(games) == [] and [(each.sharers, each.scores) for each in ledger(games).games] == [
        ((1, 2), ()),
        ((), ()),
    ]


def test_a_short_boardman_number_goes_by_its_date_and_its_neighbours():
    def names(*games):
        return [each.name for each in ledger([game(name, "F", Finished=year) for name, year in games]).games]

    assert names(("68CF", 1971), ("10A", 2012)) == ["1968CF", "2010A"]
    assert names(("10A", 2026), ("24B", 2026)) == ["10A", "24B"] and names(("9A", None), ("10A", None)) == ["9A", "10A"]


@pytest.mark.parametrize("header", ["Partners", "Also drew", "Winner 3"])
def test_a_column_that_may_hold_part_of_a_draw_is_flagged(header):
    games = [game("A", "France", Zine="Z") | {header: "England"}]
    assert problems(games, "warning")[0][0] == "Games!K1"
    assert problems(games, "warning", settings={f"Column: {header}": "mine"}) == []
