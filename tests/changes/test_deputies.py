"""What a keeper and several deputies do to their copies at the same time."""

from datetime import date

import pytest

from tests.changes.keepers import Kept
from tests.changes.layouts import by_player
from tests.support import POWERS, editing, read_report, write_workbook

NAMES = ["Able", "Baker", "Cole", "Drew", "East", "Ford", "Gray", "Hunt", "Ink", "Jones", "King", "Lamb", "Moss"]
LAYOUTS = pytest.mark.parametrize("layout", [list, by_player])


def game(name, result, finished=None, first=0):
    return {"Game": name, "Finished": finished, **dict(zip(POWERS, NAMES[first:], strict=False)), "Result": result}


GAMES = [
    game("One", "France", date(1971, 1, 1)),
    game("Two", "Italy", date(1971, 2, 1), 1),
    game("Three", None, None, 2),
]


def copies(tmp_path, games=GAMES):
    base = Kept(write_workbook(tmp_path / "base.xlsx", games))
    base.add({"Player": "Able", "Opening rating": 700, "Opening peak": 800}, sheet="Players")
    base.add({"Player": "Moss", "Preferences": "EFG"}, sheet="Applicants").add({"Who": "Ink", "Owes": 5}, sheet="Subs")
    base.update()
    return [base.copy(name) for name in ("mine", "a", "b")]


def ratings(copy):
    return read_report(copy.path, "Ratings")


@pytest.mark.slow
@LAYOUTS
@pytest.mark.parametrize("day", [None, date(1972, 1, 1)])
def test_the_order_of_the_copies_changes_no_rating(tmp_path, layout, day):
    mine, a, b = copies(tmp_path, layout(GAMES))
    a.add(*layout([game("Y", "Turkey", day)]))
    b.add(*layout([game("X", "Turkey", day, 1)]))
    other = mine.copy("other")
    assert mine.merge(a, b) == other.merge(b, a) == 0
    assert ratings(mine) == ratings(other)
    assert list(dict.fromkeys(mine.column("Game")))[3:] == ["X", "Y"]


@pytest.mark.slow
@pytest.mark.parametrize("day", [None, date(1972, 1, 1), date(1972, 1, 2)])
def test_a_note_says_when_the_other_way_round_would_differ(tmp_path, day):
    _, a, b = copies(tmp_path)
    earlier = a.add(game("Y", "Turkey", day and date(1972, 1, 1))).copy("earlier")
    b.add(game("X", "Turkey", day, 1))
    assert a.merge(b) == b.merge(earlier) == 0
    assert ("Only their rows put Y after X" in b.ran.out) == (ratings(a) != ratings(b)) == (day != date(1972, 1, 2))
    assert a.merge(b) == 0, "Neither of them moved a game"


@pytest.mark.slow
@pytest.mark.parametrize("turn", [list, reversed])
def test_one_deputy_deletes_what_another_corrects(tmp_path, turn):
    mine, a, b = copies(tmp_path)
    assert mine.merge(*turn([a.delete("One"), b.set("One", Result="Russia")])) == 1
    assert (mine.column("Result")[0], mine.column("Status")[0]) == ("Russia", None)
    assert mine.ran.out.index(f"Taken from {b.path}") < mine.ran.out.index(f"Conflicts with {a.path}")


@pytest.mark.slow
@LAYOUTS
def test_two_new_games_of_one_name_never_replace_each_other(tmp_path, layout):
    mine, theirs, _ = copies(tmp_path, layout(GAMES))
    mine.add(*layout([game("Four", "Italy", date(1972, 1, 1))]))
    theirs.add(*layout([game("Four", "Russia", date(1972, 2, 1), 6)]))
    assert mine.merge(theirs) == 0 and "so it was added as Four (2)" in mine.ran.out
    assert mine.merge(theirs.set("Four", Finished=date(1972, 2, 2))) == theirs.merge(mine) == 0
    for each in (mine, theirs):
        days = {row["Game"]: row["Finished"] for row in each.rows()}
        assert len(days) == 5 and [days[name].day for name in ("Four", "Four (2)")] == [1, 2]
    assert ratings(mine) == ratings(theirs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("One", {"Finished": date(1970, 5, 5)}),
        ("One", {"Result": "Russia"}),
        ("Three", {"Finished": date(1972, 1, 1), "Result": "Russia"}),
    ],
)
def test_a_rename_with_another_change_is_one_game(tmp_path, name, more):
    mine, theirs, _ = copies(tmp_path)
    assert mine.set(name, Notes="Mine").merge(theirs.set(name, Game="New", **more)) == 0
    assert len(mine.rows()) == 3 and mine.column("Game")[mine.column("Notes").index("Mine")] == "New"
    assert ratings(mine) == ratings(theirs.update())


@pytest.mark.slow
def test_another_game_of_the_same_seven_is_no_rename(tmp_path):
    mine, theirs, _ = copies(tmp_path, [GAMES[0], game("Two", "Italy", date(1971, 2, 1))])
    assert mine.merge(theirs.delete("Two").add(game("Nine", "Italy", date(1972, 1, 1)))) == 0
    assert mine.column("Status") == [None, "void", None]


@pytest.mark.slow
def test_a_renamed_player_whose_old_name_was_used_since(tmp_path):
    mine, theirs, _ = copies(tmp_path)
    theirs.set("One", Austria="Abel").set("Able", "Players", Player="Abel")
    mine.add(game("Four", "Italy", date(1972, 1, 1)))
    for one, other in ((mine.copy("merged"), theirs), (theirs, mine)):
        assert one.merge(other) == 0
        assert "changed Able to Abel, but some games still have Able" in one.ran.out
        assert "blank -> blank" not in one.ran.out


@pytest.mark.slow
def test_an_applicants_conflict_shows_the_old_value(tmp_path):
    mine, theirs, _ = copies(tmp_path)
    assert mine.set("Moss", "Applicants", Preferences="T").merge(theirs.set("Moss", "Applicants", Preferences="R")) == 1
    assert 'it was "EFG"; yours is "T", theirs is "R"' in mine.ran.out


def test_a_sheet_that_they_deleted_is_named(tmp_path):
    mine, theirs, _ = copies(tmp_path)
    with editing(theirs.path) as book:
        del book["Subs"]
    assert mine.merge(theirs) == 0 and "Only yours has the sheet Subs (2 rows). It is kept." in mine.ran.out


@pytest.mark.slow
@LAYOUTS
@pytest.mark.parametrize("is_updated_later", [False, True])
def test_a_copy_that_comes_back_again_does_not_undo_my_corrections(tmp_path, layout, is_updated_later):
    mine, theirs, _ = copies(tmp_path, layout(GAMES))
    new = [game(name, "Italy", date(1972, 1, at), at) for at, name in enumerate(("Wrong", "Slip", "Late"), 3)]
    assert mine.merge(theirs.set("One", Finished=date(1960, 1, 1)).add(*layout(new[:2]))) == 0
    mine.set("One", Finished=GAMES[0]["Finished"]).delete("Wrong").set("Slip", Finished=date(1973, 1, 1))
    theirs.add(*layout(new[2:]))
    assert mine.merge(theirs.update() if is_updated_later else theirs) == 0, mine.ran.out
    right = [*GAMES, new[1] | {"Finished": date(1973, 1, 1)}, new[2]]
    assert ratings(mine) == ratings(mine.copy("right").change(lambda _: layout(right)).update())
    assert (mine.column("Finished")[0].year, "Wrong" in mine.column("Game")) == (1971, False)
    assert theirs.merge(mine) == 0 and ratings(theirs) == ratings(mine)


@pytest.mark.slow
def test_an_applicant_may_apply_again(tmp_path):
    mine, theirs, _ = copies(tmp_path)
    mine.merge(theirs.add({"Player": "King", "Preferences": "T"}, sheet="Applicants"))
    again = mine.delete("King", "Applicants").update().copy("again")
    assert mine.merge(again.add({"Player": "King", "Preferences": "T"}, sheet="Applicants")) == 0
    assert mine.column("Player", "Applicants") == ["Moss", "King"]


@pytest.mark.slow
def test_a_copy_without_my_private_sheets_and_columns_clears_nothing(tmp_path):
    mine, theirs, _ = copies(tmp_path, [each | {"Notes": "Mine", "Fee": 5} for each in GAMES])
    with editing(theirs.change(lambda _: GAMES).path) as book:
        del book["Players"], book["Applicants"]
    before = [mine.rows(sheet) for sheet in ("Games", "Players", "Applicants")]
    assert mine.merge(theirs) == 0 and "The player Able" in mine.ran.out
    assert [mine.rows(sheet) for sheet in ("Games", "Players", "Applicants")] == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "words"), [({"C2": "=B2*2"}, "Ink, 5, a formula"), ({"B2": None, "C2": 5}, "Ink, C: 5")]
)
def test_a_new_formula_or_a_moved_cell_on_my_own_sheet_is_named(tmp_path, cells, words):
    mine, theirs, _ = copies(tmp_path)
    with editing(theirs.path) as book:
        for cell, value in cells.items():
            book["Subs"][cell] = value
    assert mine.merge(theirs) == 0 and words in mine.ran.out


def test_what_they_typed_beside_a_report_is_named(tmp_path):
    mine, theirs, _ = copies(tmp_path)
    with editing(theirs.path) as book:
        book["Ratings"]["Z5"] = "Owes a fiver"
    assert mine.merge(theirs) == 0 and "Ratings!Z5" in mine.ran.out and mine.ran.out.count("on a report") == 1
