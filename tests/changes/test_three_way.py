"""Copies with a common past."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from tests.changes.keepers import Kept
from tests.changes.layouts import by_player
from tests.reading.test_maps import MED, seats
from tests.support import SEVEN, editing, game, read_ratings, read_report, read_sheet, report, run, write_workbook

DATA = Path(__file__).parents[1] / "data" / "copies"
OTHERS = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
GAMES = [game(name, "France", Finished=date(1970, 1, day), Notes=f"On {name}") for day, name in enumerate("ABC", 1)]
SHEETS = {
    "players": [{"Player": "Ann Able", "Opening rating": 700}, {"Player": "Old Hand", "Opening rating": 800}],
    "settings": {"Stake": 40, "Rounding": "exact"},
    "applicants": [{"Player": "Al Waiting", "Preferences": "FE"}, {"Player": "Bo Waiting", "Preferences": "T"}],
}
updated = pytest.mark.parametrize("updated", ["", "mine", "theirs", "mine theirs"])


def two(tmp_path, games=GAMES, **sheets):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", games, **sheets)).update()
    return mine, mine.copy("theirs")


def update(updated, *copies):
    for each in copies:
        if each.path.stem in updated:
            each.update()


@pytest.mark.slow
@updated
def test_a_change_on_one_side_is_taken(tmp_path, updated):
    mine, theirs = two(tmp_path, **SHEETS)
    mine.set("A", Result="Italy").set("B", Austria="Zed").set("Rounding", "Settings", Value="whole")
    theirs.set("A", Notes=None).set("B", Result="E/T").set("C", Game="Third")
    theirs.set("Stake", "Settings", Value=30).add({"Setting": "Entry rating", "Value": 500}, sheet="Settings")
    theirs.set("Ann Able", "Players", Opening_rating=710).delete("Old Hand", "Players")
    theirs.delete("Al Waiting", "Applicants").add({"Player": "Cy Waiting"}, sheet="Applicants")
    update(updated, mine, theirs)
    before = mine.path.read_bytes()
    assert mine.merge(theirs) == 0, mine.ran.out
    assert [(row["Game"], row["Austria"], row["Result"], row["Notes"]) for row in mine.rows()] == [
        *(("A", "Ann Able", "Italy", None), ("B", "Zed", "E/T", "On B"), ("Third", "Ann Able", "France", "On C"))
    ]
    assert mine.column("Value", "Settings") == [30, "whole", 500]
    assert mine.rows("Players") == [{"Player": "Ann Able", "Opening rating": 710}]
    assert mine.column("Player", "Applicants") == ["Bo Waiting", "Cy Waiting"]
    assert before in [each.read_bytes() for each in (tmp_path / "dipxl-backups").iterdir()]
    merged = mine.path.read_bytes()
    assert (mine.merge(theirs), mine.update().path.read_bytes()) == (0, merged)


@pytest.mark.slow
@updated
@pytest.mark.parametrize("layout", [list, by_player])
def test_their_deletion_voids_a_game_and_mine_stays(tmp_path, updated, layout):
    mine, theirs = two(tmp_path, layout(GAMES))
    update(updated, mine.delete("A"), theirs.delete("B"))
    assert mine.merge(theirs) == 0 and "A stays deleted" in mine.ran.out
    assert {(row["Game"], row["Status"]) for row in mine.rows()} == {("B", "void"), ("C", None)}
    assert theirs.merge(mine) == 0, theirs.ran.out
    assert {(row["Game"], row["Status"]) for row in theirs.rows()} == {("A", "void"), ("C", None)}


@pytest.mark.slow
@updated
def test_a_deletion_against_an_edit_is_a_conflict(tmp_path, updated):
    mine, theirs = two(tmp_path)
    update(updated, mine.delete("A").set("B", Result="Italy"), theirs.delete("B").set("A", Result="Turkey"))
    assert mine.merge(theirs) == 1 and not any(mine.column("Status"))
    assert "they deleted the game B" in mine.conflicts[0] and "you deleted the game A (Turkey" in mine.conflicts[1]


@pytest.mark.slow
@updated
def test_a_conflict_shows_all_three_values(tmp_path, updated):
    mine, theirs = two(tmp_path, **SHEETS)
    mine.set("B", Result="Italy", Austria="Zed", Notes=None).set("Stake", "Settings", Value=45)
    theirs.set("B", Result="Turkey", Austria="Yan", Notes="Theirs").set("Stake", "Settings", Value=30)
    update(updated, mine, theirs)
    assert mine.merge(theirs) == 1
    assert mine.conflicts == [
        'Games!B3: B, Austria: it was "Ann Able"; yours is "Zed", theirs is "Yan".',
        'Games!I3: B, Result: it was "France"; yours is "Italy", theirs is "Turkey".',
        'Games!K3: B, Notes: yours is blank, theirs is "Theirs".',
        'Settings!B2: Stake: it was "40"; yours is "45", theirs is "30".',
    ]


@pytest.mark.slow
def test_a_slip_that_i_undid_is_no_change(tmp_path):
    mine, theirs = two(tmp_path)
    mine.set("A", Result="Italy").update().set("A", Result="France").update()
    assert mine.merge(theirs.set("A", Result="Turkey")) == 0 and mine.column("Result")[0] == "Turkey"


@pytest.mark.slow
def test_an_old_copy_does_not_undo_what_came_later(tmp_path):
    mine, theirs = two(tmp_path)
    old = theirs.set("A", Result="Turkey").add(game("D", "Italy", OTHERS)).update().copy("old")
    assert mine.merge(theirs) == 0
    mine.set("A", Result="Russia").delete("D").update()
    assert mine.merge(theirs.set("B", Result="Italy"), old) == 0, mine.ran.out
    assert mine.column("Result") == ["Russia", "Italy", "France"]


@pytest.mark.slow
@updated
def test_unnamed_games_sorted_rows_and_moved_columns(tmp_path, updated):
    mine, theirs = two(tmp_path, [each | {"Game": None} for each in GAMES])
    theirs.change(lambda rows: [rows[0] | {"Result": "Italy"}, rows[1] | {"Finished": date(1971, 1, 1)}, rows[2]])
    theirs.change(lambda rows: [dict(reversed(row.items())) for row in reversed(rows)])
    update(updated, mine.change(lambda rows: [rows[0] | {"Turkey": "Zed"}, *rows[1:]]), theirs)
    assert mine.merge(theirs) == 0, mine.ran.out
    assert [(row["Result"], row["Turkey"], row["Finished"].year) for row in mine.rows()] == [
        *(("Italy", "Zed", 1970), ("France", "Gus Grant", 1971), ("France", "Gus Grant", 1970))
    ]


@pytest.mark.slow
def test_an_order_that_only_i_changed_is_no_conflict(tmp_path):
    mine, theirs = two(tmp_path, [game(name, result) for name, result in zip("ABC", "EFT", strict=True)])
    assert mine.change(lambda rows: rows[::-1]).merge(theirs) == 0
    assert theirs.merge(mine) == 1 and "another place" in theirs.conflicts[0]


def seat(power, name="A", **values):
    values = {header.replace("_", " "): value for header, value in values.items()}
    return lambda rows: [row | values if (row["Game"], row["Power"]) == (name, power) else row for row in rows]


@pytest.mark.slow
@updated
def test_a_row_a_player_on_any_map_with_ids(tmp_path, updated):
    rows = [row | {"Player ID": f"id {row['Player']}", "Paid": None} for row in seats(MED, name="A")]
    mine, theirs = two(tmp_path, rows, settings={"Variants": "rated"})
    first, second, third = MED[:3]
    mine.change(seat(first, Paid="yes")).change(seat(third, Player="Zed", Player_ID="id Zed"))
    theirs.change(seat(first, Result="loss")).change(seat(second, Result="win", Paid="no"))
    update(updated, mine, theirs)
    assert mine.merge(theirs) == 0, mine.ran.out
    assert [(row["Result"], row["Paid"]) for row in mine.rows()[:2]] == [("loss", "yes"), ("win", "no")]
    assert mine.rows()[2]["Player ID"] == "id Zed"


@pytest.mark.slow
def test_two_new_winners_are_one_conflict_with_a_row_a_player(tmp_path):
    mine, theirs = two(tmp_path, by_player(GAMES))
    mine.change(seat("France", Result="loss")).change(seat("Italy", Result="win"))
    theirs.change(seat("France", Result="loss")).change(seat("Turkey", Result="win"))
    assert mine.merge(theirs) == 1 and mine.column("Result")[:7].count("win") == 1
    assert mine.conflicts == ['Games!F6: A, Result: it was "France"; yours is "Italy", theirs is "Turkey".']


@pytest.mark.parametrize(("was", "now"), [("Cat Clark", "Cat Clark > Zed"), ("Cat Clark > Zed", "Zed")])
def test_a_replacement_comes_and_goes_with_a_row_a_player(tmp_path, was, now):
    mine, theirs = two(tmp_path, by_player([GAMES[0] | {"France": was}, GAMES[1]]))
    games = [GAMES[0] | {"France": now}, GAMES[1]]
    assert mine.merge(theirs.change(lambda _: by_player(games))) == 0, mine.ran.out
    assert read_ratings(mine.path) == report("Ratings", games)


@pytest.mark.slow
def test_a_co_directors_rows(tmp_path):
    entrants = [{"Event": "Cup", "Player": name, "Team": None} for name in SEVEN]
    mine, theirs = two(tmp_path, events=[{"Event": "Cup", "Rounds": 2}], entrants=entrants)
    mine.change(lambda rows: [rows[0] | {"Team": "Reds"}, *rows[1:]], "Entrants")
    theirs.change(lambda rows: [*rows[:-1], {"Event": "Cup", "Player": "Zed"}], "Entrants").set(
        "Cup", "Events", Rounds=3
    )
    theirs.add({"List": "High", "Stake": 80}, sheet="Lists").add({"Map": "Duel", "Powers": "Red; Blue"}, sheet="Maps")
    assert mine.merge(theirs) == 0, mine.ran.out
    assert mine.column("Player", "Entrants") == [*SEVEN[:-1], "Zed"] and mine.column("Team", "Entrants")[0] == "Reds"
    assert all(mine.rows(sheet) == theirs.rows(sheet) for sheet in ("Events", "Lists", "Maps"))
    assert read_report(mine.path, "High")


def test_a_game_that_could_not_be_added_is_not_taken_for_deleted(tmp_path, monkeypatch):
    mine, theirs = two(tmp_path)
    theirs.add(game("D", "Italy", OTHERS)).update()
    with monkeypatch.context() as patched:
        patched.setattr("dipxl.reading.games.row_per_game.RowPerGame.copy", lambda *_: ())
        assert mine.merge(theirs) == 1
    assert theirs.merge(mine) == 0 and not any(theirs.column("Status"))
    assert mine.merge(theirs) == 0 and mine.column("Game")[-1] == "D"


@pytest.mark.slow
def test_two_lists_from_one_template_lose_nothing(tmp_path):
    """Each keeper types over the sample, and keeps the name of its first game."""
    books = [Kept(tmp_path / f"{name}.xlsx") for name in ("mine", "theirs")]
    for book, names in zip(books, ([None, "X"], ["Y", "Z"]), strict=True):
        run("new", book.path)
        with editing(book.path) as opened:
            sheet = opened["Games"]
            top = next(cell.row for cell in sheet["A"] if cell.value == "Game")
            names[0] = names[0] or sheet.cell(top + 1, 1).value
            sheet.delete_rows(top + 1, sheet.max_row)
            for at, name in enumerate(names, top + 1):
                for column, value in enumerate([name, date(2020, 1, ord(name[-1]) % 28 + 1), "France", *OTHERS], 1):
                    sheet.cell(at, column, value)
        book.update()
    for one, other in (books, books[::-1]):
        assert run("merge", one.path, other.path, "-o", tmp_path / "out.xlsx").status == 0
        assert len(read_report(tmp_path / "out.xlsx", "History")) == 4 * 7


@pytest.mark.slow
def test_a_damaged_record_gives_a_two_way_merge_and_a_word(tmp_path):
    mine, theirs = two(tmp_path)
    with editing(theirs.set("A", Result="Italy").delete("B").path) as book:
        book["Lineage"]["A5"] = book["Lineage"]["A5"].value[:-20]
    assert mine.merge(theirs) == 1 and "theirs.xlsx is damaged" in mine.ran.out and not any(mine.column("Status"))
    assert "was damaged" in theirs.update().ran.err and not theirs.update().ran.err


@pytest.mark.slow
@updated
def test_a_workbook_of_format_1_has_a_past_too(tmp_path, updated):
    mine = Kept(shutil.copy(Path(__file__).parents[1] / "formats" / "format-1.xlsx", tmp_path / "mine.xlsx"))
    theirs = mine.copy("theirs")
    rows = read_sheet(mine.path, "Games")
    top = next(at for at, row in enumerate(rows) if row[0] == "Game")
    for each, row in ((mine, top + 2), (theirs, top + 3)):
        with editing(each.path) as book:
            book["Games"].cell(row, rows[top].index("Austria") + 1, f"Corrected by {each.path.stem}")
    update(updated, mine, theirs)
    assert mine.merge(theirs) == 0, mine.ran.out
    assert mine.column("Austria")[:2] == ["Corrected by mine", "Corrected by theirs"]
    assert mine.ran.out.partition("\n\n")[0].count("\n") == 1


def test_the_same_seats_on_the_same_date_are_one_game(tmp_path):
    ran = run("merge", DATA / "renamed-mine.xlsx", DATA / "renamed-theirs.xlsx", "-o", tmp_path / "out.xlsx")
    assert ran.status == 1 and 'Game: yours is "1970Z", theirs is "1970B"' in ran.out
    assert Kept(tmp_path / "out.xlsx").column("Game") == ["1970Z"]


def test_boards_of_one_name_in_two_events_are_two_games(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", [game("Top", "F", Event="Cup")]))
    assert mine.merge(Kept(write_workbook(tmp_path / "theirs.xlsx", [game("Top", "T", OTHERS, Event="Open")]))) == 0
    assert mine.column("Event") == ["Cup", "Open"]


def test_edits_to_the_keepers_sheets_and_notes_are_named(tmp_path):
    copies = DATA / "subs-mine.xlsx", DATA / "subs-theirs.xlsx"
    for ran in (run("diff", *copies), run("merge", *copies, "-o", tmp_path / "out.xlsx")):
        assert ran.status == 0 and all(words in ran.out for words in ("Subs", 'A2 "Bob, 10"', "Bob owes 5"))


@pytest.mark.slow
@pytest.mark.parametrize("layout", [list, by_player])
@pytest.mark.parametrize(
    "name", ["name-namesakes", "name-in-two-columns", "result-in-two-columns", "result-from-centres", "table-ditto"]
)
def test_an_untidy_file_is_rated_in_my_workbook_as_it_is_alone(tmp_path, name, layout):
    theirs = Kept(DATA.with_name("reading") / f"{name}.csv")
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", layout([game(f"Mine {at}", None, OTHERS) for at in range(9)])))
    assert mine.merge(theirs) == 0, mine.ran.out
    assert len({run("show", each.path, "Ratings", "--format", "csv").out for each in (mine, theirs)}) == 1
