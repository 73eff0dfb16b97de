"""A merge or an import is right, or it asks; and it passes over nothing in silence."""

import shutil
from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl.styles import Font

import dipxl
from tests.changes.keepers import Kept
from tests.changes.layouts import by_player
from tests.changes.test_deputies import GAMES, LAYOUTS, NAMES, game
from tests.support import editing, ledger, read_report, run, write_csv, write_workbook

DATA = Path(__file__).parents[1] / "data" / "copies"
DAY = date(1972, 1, 1)
RETYPED = {"Game": "New", "Finished": DAY, "Result": "Italy", "Austria": "Yan", "Russia": "Zed"}


def two(tmp_path, games=GAMES):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", games)).update()
    return mine, mine.copy("theirs")


def changed(layout, *changes):
    """An edit that retypes the games, with these changes to the first few."""
    return lambda _: layout([each | more for each, more in zip(GAMES, [*changes, {}, {}, {}], strict=False)])


def names(copy):
    return list(dict.fromkeys(copy.column("Game")))


@pytest.mark.parametrize(
    ("case", "status", "rated", "words"),
    [
        (
            "both-corrected",
            0,
            4,
            'Austria: "Gus Gray" -> "Zoe Zed"\n  The game in row 3, Result: "France" -> "Italy"\n\n',
        ),
        ("deleted-and-corrected", 1, 3, "Games!K3: G2, Status"),
        ("replace-all", 1, 4, "The game G3 stays deleted"),
        ("result-after-redraw", 1, 0, "may have been drawn again"),
        ("same-number", 0, 3, "added as 42 (2)"),
        ("sent-again-reverted", 0, 4, "Yours came from another copy"),
        ("status-column-deleted", 0, 2, "has no column Status on Games"),
        ("struck-out", 0, 4, "has struck out"),
        ("typed-over-a-formula", 1, 5, "2 conflicts"),
    ],
)
@pytest.mark.slow
def test_copies_that_parted_under_the_earlier_release(tmp_path, case, status, rated, words):
    ran = run("merge", DATA / f"{case}-mine.xlsx", DATA / f"{case}-theirs.xlsx", "-o", tmp_path / "out.xlsx")
    assert ran.status == status and f" {rated} games rated" in ran.out and words in ran.out + ran.err


@pytest.mark.slow
@LAYOUTS
@pytest.mark.parametrize("kept", ["Game", "Finished", "Result", "Russia"])
def test_a_game_is_itself_through_any_four_of_a_new_name_date_result_and_two_seats(tmp_path, layout, kept):
    mine, theirs = two(tmp_path, layout(GAMES))
    theirs.change(changed(layout, cells := {key: cell for key, cell in RETYPED.items() if key != kept}))
    assert mine.change(changed(layout, {"England": "Xi"})).merge(theirs) == 0, mine.ran.out
    assert names(mine) == [cells.get("Game", "One"), "Two", "Three"]
    assert {"Xi", "Yan"} < {row["Player"] for row in read_report(mine.path, "Ratings")}


@pytest.mark.slow
@LAYOUTS
def test_all_five_at_once_are_taken_but_may_be_another_game_and_so_do_not_get_my_correction(tmp_path, layout):
    mine, theirs = two(tmp_path, layout(GAMES))
    theirs.change(changed(layout, RETYPED))
    untouched = mine.copy("untouched")
    assert untouched.merge(theirs) == 0 and names(untouched) == ["New", "Two", "Three"]
    assert mine.change(changed(layout, {"England": "Xi"})).merge(theirs) == 1 and "--two-games" in mine.ran.out
    assert names(mine) == ["One", "Two", "Three"]


@pytest.mark.slow
@pytest.mark.parametrize(("flag", "games"), [("--same-game", 4), ("--two-games", 5)])
def test_an_answer_is_taken_and_remembered(tmp_path, flag, games):
    mine, theirs = two(tmp_path)
    mine.add(game("Four", "Italy", DAY, 5))
    theirs.add(game("Five", "Italy", date(1972, 1, 2), 5))
    assert mine.merge(theirs) == 1 and len(mine.rows()) == 4 and f"{flag} 5=5" in mine.ran.out
    ran = run("merge", mine.path, theirs.path, flag, "5=5")
    assert ran.status == ('Game: yours is "Four", theirs is "Five"' in ran.out) == (games == 4)
    assert mine.merge(theirs) == 0 and len(mine.rows()) == games


@pytest.mark.parametrize(
    "answers", [{"same_game": ["5"]}, {"two_games": ["a.xlsx:5=5"]}, {"same_game": ["5=5"], "two_games": ["5=5"]}]
)
def test_an_answer_that_names_no_pair_of_rows_is_refused(tmp_path, answers):
    with pytest.raises(dipxl.Refusal, match="5"):
        dipxl.merge(tmp_path / "mine.xlsx", tmp_path / "theirs.xlsx", **answers)


@pytest.mark.slow
@LAYOUTS
@pytest.mark.parametrize("turn", [list, reversed])
@pytest.mark.parametrize(
    ("typed", "reseated", "status"),
    [
        ({"Result": "Italy", "Finished": DAY}, {"Italy": "Zed"}, 1),
        ({"Result": "Italy", "Finished": DAY}, {"Turkey": "Zed"}, 0),
        ({"Turkey centres": 3}, {"Turkey": "Zed"}, 1),
        ({"Austria": "Zed"}, {"Turkey": "Zed"}, 1),
    ],
)
def test_cells_that_depend_on_a_seat_are_not_mixed_with_its_new_player(tmp_path, layout, turn, typed, reseated, status):
    mine, theirs = two(tmp_path, layout(GAMES))
    my_cells, their_cells = turn([typed, reseated])
    rows = mine.change(changed(layout, {}, {}, my_cells)).rows()
    assert mine.merge(theirs.change(changed(layout, {}, {}, their_cells))) == status, mine.ran.out
    assert (mine.rows() == rows) == bool(status) and not mine.ran.err.startswith("error")


@pytest.mark.slow
def test_a_score_against_a_changed_seat_is_a_conflict_in_that_players_row(tmp_path):
    mine, theirs = two(tmp_path, [row | {"Score": None} for row in by_player(GAMES)])
    for copy, cells in ((mine, {"Player": "Zed"}), (theirs, {"Score": 40})):
        copy.change(lambda rows, cells=cells: [*rows[:4], rows[4] | cells, *rows[5:]])
    assert mine.merge(theirs) == 1 and mine.conflicts[0].startswith("Games!F6: One, Italy score")


@pytest.mark.slow
def test_replace_all_is_taken_and_is_no_correction_of_each_game(tmp_path):
    mine, theirs = two(tmp_path)
    with editing(theirs.path) as book:
        for cell in (cell for sheet in book for row in sheet for cell in row if isinstance(cell.value, str)):
            cell.value = cell.value.replace("East", "Easton")
    assert mine.delete("Two").set("One", Result="Italy").merge(theirs.update()) == 0, mine.ran.out
    assert names(mine) == ["One", "Three"] and (mine.rows()[0]["Italy"], mine.rows()[1]["France"]) == ("Easton",) * 2


def saved_by(copy, author):
    with editing(copy.path) as book:
        book.properties.lastModifiedBy = author
    return copy


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "authors", "keeps_the_rest", "status", "result"),
    [
        ("theirs", (None, None), True, 0, "France"),
        ("again", ("Dee", "Dee"), True, 0, "France"),
        ("theirs", (None, None), False, 1, "Russia"),
        ("again", ("Dee", "Dee"), False, 1, "Russia"),
        ("theirs", ("Dee", "Eve"), True, 0, "Russia"),
        ("other", (None, None), True, 0, "Russia"),
    ],
)
def test_second_thoughts_are_taken_only_from_the_same_sender(tmp_path, file, authors, keeps_the_rest, status, result):
    mine, theirs = two(tmp_path)
    assert mine.merge(saved_by(theirs.set("One", Result="Russia").set("Two", Result="Turkey"), authors[0])) == 0
    again = theirs if file == "theirs" else theirs.copy(file)
    again.set("One", Result="France").set("Two", Result="Turkey" if keeps_the_rest else "Italy")
    assert mine.merge(saved_by(again, authors[1])) == status and mine.column("Result")[0] == result
    assert ("came from theirs.xlsx" in mine.ran.out) == (result == "Russia")
    assert mine.merge(again) == 0 and mine.column("Result")[0] == result


@pytest.mark.slow
def test_a_deputy_who_starts_again_from_my_email_loses_no_game(tmp_path):
    mine, theirs = two(tmp_path)
    email = mine.copy("email")
    assert mine.merge(theirs.add(game("Four", "Italy", DAY, 6))) == 0
    assert mine.merge(email.copy("theirs").add(game("Five", "Italy", date(1972, 2, 2), 3))) == 1
    assert names(mine)[3:] == ["Four", "Five"] and not any(mine.column("Status"))


@pytest.mark.slow
@LAYOUTS
def test_a_renamed_column_is_named_and_what_they_changed_in_it_is_a_conflict(tmp_path, layout):
    mine, theirs = two(tmp_path, layout([each | {"Venue": f"Hall {at}"} for at, each in enumerate(GAMES)]))
    rows = mine.rows()
    theirs.change(changed(layout, {"Place": "Hall 0"}, {"Place": "Hall 1"}, {"Place": "Pub"})).update()
    assert mine.merge(theirs) == 1 and mine.rows() == rows and all('"Pub"' in each for each in mine.conflicts)
    assert "has no column Venue on Games, and seems to call it Place" in mine.ran.out


@pytest.mark.slow
@LAYOUTS
def test_a_column_that_was_deleted_and_later_put_back_clears_nothing(tmp_path, layout):
    mine, theirs = two(tmp_path, changed(layout, {"Status": "void"})(None))
    theirs.change(changed(layout)).update().change(changed(layout, {}, {"Status": "unrated"}))
    assert mine.merge(theirs) == 0
    assert list(dict.fromkeys(mine.column("Status"))) == ["void", "unrated", None]


@pytest.mark.slow
def test_struck_out_text_is_named_on_any_input_sheet(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", GAMES, events=[{"Event": "Cup", "Rounds": 2}])).update()
    with editing((theirs := mine.copy("theirs")).path) as book:
        book["Events"]["B2"].font = Font(strike=True)
    assert mine.merge(theirs) == 0 and f'Events!A2: {theirs.path} has struck out "2"' in mine.ran.out


@pytest.mark.slow
@LAYOUTS
def test_a_value_over_my_one_formula_is_a_conflict_that_says_why(tmp_path, layout):
    mine, _ = two(tmp_path, changed(layout, {"Notes": "Mine"})(None))
    with editing(mine.path) as book:
        book["Games"].cell(2, list(mine.rows()[0]).index("Notes") + 1, '="Mi"&"ne"')
    mine.update()
    with editing((theirs := mine.copy("theirs")).path) as book:
        book["Games"].cell(2, list(mine.rows()[0]).index("Notes") + 1, "Typed")
    assert mine.merge(theirs) == 1 and "Yours is a formula" in mine.conflicts[0]


def test_update_names_the_games_that_a_sort_moved(tmp_path):
    book = shutil.copyfile(DATA / "sorted-within-a-day.xlsx", tmp_path / "book.xlsx")
    assert "2 games moved." in run("update", book).out
    assert [row["Change"] for row in read_report(book, "Edits")] == ["moved", "moved"]


@pytest.mark.slow
def test_a_sort_of_games_with_no_player_in_common_is_no_edit(tmp_path):
    apart = game("B", "Italy", DAY) | dict(zip(list(GAMES[0])[2:9], "TUVWXYZ", strict=True))
    book, _ = two(tmp_path, [game("A", "Italy", DAY), apart])
    assert not dipxl.update(book.change(lambda rows: rows[::-1]).path).edits


@pytest.mark.parametrize(
    ("rounds", "hours", "is_warned"),
    [((1, 2), (0, 0), False), ((10, 9), (0, 0), True), ((2, 1), (14, 9), False), ((1, 2), (14, 9), True)],
)
def test_rounds_of_one_day_that_are_rated_out_of_order(rounds, hours, is_warned):
    rows = [
        game(f"G{at}", "Italy", datetime(1972, 1, 1, hour), at) | {"Event": "Cup", "Round": number}
        for at, (number, hour) in enumerate(zip(rounds, hours, strict=True))
    ]
    assert ("rounds out of order" in [each.kind for each in ledger(rows).problems]) == is_warned


@pytest.mark.parametrize("more", [{}, {"Turkey": NAMES[-2]}])
def test_a_game_typed_twice_with_a_seat_or_two_mended_draws_a_warning(more):
    rows = [game(None, "Italy", DAY), game(None, "France", DAY) | {"Austria": NAMES[-1]} | more]
    assert "games that may be typed twice" in [each.kind for each in ledger(rows).problems]


@pytest.mark.slow
@LAYOUTS
def test_import_ends_a_game_only_when_told_to_and_when_its_seats_agree(tmp_path, layout):
    book = Kept(write_workbook(tmp_path / "book.xlsx", layout(GAMES)))
    ended = GAMES[2] | {"Result": "Italy", "Finished": DAY, "Italy centres": 18}
    other = write_csv(tmp_path / "other.csv", [ended | {"Italy": "Zed"}])
    assert not dipxl.import_games(book.path, other, end_games=True).ended
    file, rows = write_csv(tmp_path / "more.csv", [ended]), book.rows()
    assert "import again with --end-games" in run("import", book.path, file).out and book.rows() == rows
    assert "1 ended" in run("import", book.path, file, "--end-games").out
    assert not dipxl.diff(book.path, write_workbook(tmp_path / "right.xlsx", layout([*GAMES[:2], ended]))).differences


@pytest.mark.slow
@pytest.mark.parametrize("layout", [list, by_player])
@pytest.mark.parametrize("day", [None, DAY])
def test_an_imported_game_whose_name_is_taken_gets_a_spare_one_and_is_known_again(tmp_path, layout, day):
    book = Kept(write_workbook(tmp_path / "book.xlsx", layout(GAMES[:2])))
    file = write_csv(tmp_path / "more.csv", [game("One", "Italy", day, 6)])
    assert dipxl.import_games(book.path, file).added == ["One (2)"]
    assert dipxl.import_games(book.path, file).known == ["One"] and names(book) == ["One", "Two", "One (2)"]


@pytest.mark.slow
def test_an_undated_game_that_would_be_rated_early_is_asked_about(tmp_path):
    book = Kept(write_workbook(tmp_path / "book.xlsx", GAMES[1::-1]))
    file = write_csv(tmp_path / "more.csv", [game("Late", "Italy", None, 6)])
    ran = run("import", book.path, file)
    assert ran.status == 1 and "would be rated before Two at Games!A2" in ran.out and len(book.rows()) == 2
    assert dipxl.import_games(book.path, file, add=["Late"]).added == ["Late"]


def test_an_import_says_that_its_games_went_under_the_totals(tmp_path):
    book = write_workbook(tmp_path / "book.xlsx", [*GAMES[:2], {"Game": "Total"}])
    with editing(book) as opened:
        opened["Games"]["K4"] = "=COUNTA(A2:A3)"
    assert "start at row 5" in run("import", book, write_csv(tmp_path / "more.csv", [game("X", "Italy", DAY, 6)])).out
