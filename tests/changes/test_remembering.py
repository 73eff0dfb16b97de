"""What a merge remembers of copies that were never updated, and what it finds again of a past that was lost."""

from datetime import date

import pytest

from tests.changes.keepers import Kept
from tests.changes.test_asking import DAY, changed, names
from tests.changes.test_deputies import GAMES, LAYOUTS, NAMES, game
from tests.support import POWERS, editing, run, write_workbook

pytestmark = pytest.mark.slow
NEW = game(None, "Italy", None, 5)


def three(tmp_path, games=GAMES):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", games)).update()
    return mine, mine.copy("first"), mine.copy("second")


def last(copy, **cells):
    """Retypes some cells of the last row."""
    return copy.change(lambda rows: [*rows[:-1], rows[-1] | cells])


def is_asked(copy):
    return "--same-game" in copy.ran.out


def test_a_game_is_known_by_a_form_that_an_earlier_merge_gave_up(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.merge(first.add(NEW | {"Finished": DAY})) == 0
    last(first, Austria="Xi", England="Yan")
    mine.merge(first)
    last(mine, Austria="Xi", England="Yan")
    second.add(NEW | {"Finished": DAY, "Result": "France", "Russia": "Zed", "Turkey": "Wu"})
    assert mine.merge(second) == 1 and is_asked(mine) and len(mine.rows()) == 4


def test_four_other_seats_are_asked_about_if_the_day_and_the_result_agree(tmp_path):
    mine, first, _ = three(tmp_path)
    mine.add(NEW | {"Finished": DAY})
    first.add(NEW | {"Finished": DAY} | dict(zip(POWERS, ["Wu", "Xi", "Yan", "Zed"], strict=False)))
    assert mine.merge(first) == 1 and is_asked(mine) and len(mine.rows()) == 4


def test_a_like_game_in_place_of_a_deleted_one_does_not_get_my_correction(tmp_path):
    mine, first, _ = three(tmp_path)
    first.delete("Three").add(GAMES[2] | {"Game": "Four", "Austria": "Xi", "England": "Yan", "France": "Zed"})
    assert mine.set("Three", Turkey="Wu").merge(first) == 1 and is_asked(mine) and names(mine)[2:] == ["Three"]


def test_a_decision_is_asked_again_once_the_value_that_it_turned_down_is_taken_back(tmp_path):
    mine, first, _ = three(tmp_path)
    first.set("Three", Turkey="Wu").update().set("Three", Turkey="Zed", Notes="Late")
    assert mine.set("Three", Austria="Zed").merge(first) == 1
    first.set("Three", Turkey="Wu")
    assert first.merge(mine) == 1 and first.column("Turkey")[2] == "Wu"


def test_a_senders_change_stands_though_he_went_on_to_delete_the_game(tmp_path):
    mine, first, second = three(tmp_path)
    assert second.merge(first.set("One", Finished=DAY).set("Two", Notes="Late")) == 0
    assert mine.set("One", Turkey="Zed").merge(first.delete("One")) == 1
    assert mine.merge(second) == 0 and mine.column("Finished")[0].date() == DAY


def test_a_deletion_that_i_took_and_another_turned_down_is_asked_about(tmp_path):
    mine, first, second = three(tmp_path, changed(list, {}, {"Status": "void"})(None))
    assert mine.merge(first.delete("One")) == 0 and mine.merge(second.set("One", Notes="Late").update()) == 0
    assert second.merge(first.set("Three", Notes="Late")) == 1
    assert mine.merge(second) == 1 and "One, Status" in mine.conflicts[0]


def test_a_deletion_that_another_turned_down_is_asked_about_though_i_made_the_game_void_too(tmp_path):
    mine, first, second = three(tmp_path, changed(list, {}, {"Status": "void"})(None))
    assert second.set("One", Notes="Late").update().merge(first.delete("One")) == 1
    assert mine.set("One", Status="void").update().merge(first.set("Three", Notes="Late")) == 0
    assert mine.merge(second) == 1 and "One, Status" in mine.conflicts[0] and "One copy kept" in mine.conflicts[0]


@pytest.mark.parametrize("is_mine", [True, False])
def test_a_gap_is_asked_about_if_one_game_typed_twice_has_other_cells_in_dispute(tmp_path, is_mine):
    mine, first, _ = three(tmp_path, changed(list, {"Austria centres": 3})(None))
    mine.add(NEW | {"Game": "Four"})
    first.add(NEW | {"Game": "Five", "Result": "France"})
    last(mine if is_mine else first, **{"Austria centres": 4})
    assert mine.merge(first) == 1 and is_asked(mine)
    ran = run("merge", mine.path, first.path, "--same-game", "5=5")
    assert "Four, Austria centres: yours is" in ran.out.partition("Conflicts")[2]
    assert mine.column("Austria centres")[3] == (4 if is_mine else None)


def test_centres_that_i_turned_down_are_cleared_in_his_copy_though_i_have_no_column_for_them(tmp_path):
    mine, first, _ = three(tmp_path)
    first.set("One", Result="Austria", Austria_centres=18).update()
    assert mine.set("One", Austria="Zed").merge(first) == 1 and "Austria centres" not in mine.rows()[0]
    assert first.merge(mine) == 0 and "has no column" not in first.ran.out
    assert [first.rows()[0][header] for header in ("Austria", "Result", "Austria centres")] == ["Zed", "France", None]


def test_a_value_that_i_had_from_another_is_asked_about_with_the_rest_of_its_game(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.merge(second.set("One", Austria="Xi")) == 0
    mine.set("One", Austria="Yan", Turkey="Wu")
    assert mine.merge(first.set("One", Austria="Xi", Turkey="Zed").set("Two", Notes="Late")) == 1
    assert ["One, Austria" in each for each in mine.conflicts] == [True, False]


@LAYOUTS
def test_a_game_typed_in_place_of_a_void_one_is_not_added_while_mine_counts(tmp_path, layout):
    mine, first, _ = three(tmp_path, layout(GAMES))
    again = GAMES[0] | {"Game": "Again", "Austria": "Xi", "England": "Yan", "Result": "Italy"}
    first.set("One", Status="void").add(*layout([again, game("Four", "Italy", DAY, 6)])).update()
    assert mine.set("One", Finished=DAY).merge(first) == 1 and names(mine) == ["One", "Two", "Three", "Four"]
    assert "only theirs has the game Again" in mine.ran.out and "in place of the void game" in mine.ran.out
    assert mine.merge(first) == 0 and "Again" not in names(mine)


def test_a_game_that_two_deleted_and_one_put_back_is_asked_about(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.merge(first.delete("One")) == mine.merge(second.delete("One").set("Two", Notes="Late")) == 0
    assert mine.merge(second.change(changed(list, {}, {"Notes": "Late"}))) == 1 and "One, Status" in mine.ran.out


def test_a_game_that_he_made_void_and_then_restored_is_not_deleted_unasked(tmp_path):
    mine, first, _ = three(tmp_path)
    assert first.delete("One").merge(mine.set("One", Result="Italy", Status="void")) == 0
    assert mine.set("One", Status=None).merge(first) == 1 and mine.column("Status")[0] is None


def test_a_board_drawn_again_does_not_come_back_to_a_sender_who_deleted_it(tmp_path):
    mine, first, _ = three(tmp_path)
    assert mine.merge(first.add(game(None, None, None, 6) | {"Event": "Cup", "Round": 1, "Board": 1})) == 0
    last(mine, **dict(zip(POWERS, NAMES[6::-1], strict=True))).update()
    assert first.change(lambda rows: rows[:-1]).merge(mine) == 1 and len(first.rows()) == 3


def test_my_note_is_asked_about_if_another_game_takes_the_place_of_mine(tmp_path):
    mine, first, _ = three(tmp_path, changed(list, {}, {}, {"Notes": "Mine"})(None))
    first.change(lambda _: [*GAMES[:2], game("Three", "Italy", DAY, 6)])
    assert mine.merge(first) == 1 and "Three, Notes" in mine.conflicts[0] and mine.column("Notes")[2] == "Mine"


def test_a_name_that_a_game_has_only_from_the_one_it_replaced_is_not_given_up_unasked(tmp_path):
    mine, first, second = three(tmp_path)
    other = game("Four", "France", date(1973, 1, 1), 2) | {"Austria": "Xi", "England": "Yan", "France": "Zed"}
    assert mine.add(game("Four", "Italy", DAY, 6)).merge(first.delete("Three").add(other)) == 1
    assert mine.column("Austria")[2] == "Xi" and names(mine)[2] == "Three"
    assert mine.merge(second.add(other | {"Game": "Five"})) == 1 and names(mine)[2:] == ["Three", "Four"]


def test_a_board_that_has_ended_does_not_give_way_unasked_to_one_drawn_again(tmp_path):
    board = GAMES[2] | {"Game": None, "Event": "Cup", "Round": 1, "Board": 1}
    mine, first, _ = three(tmp_path, [*GAMES[:2], board])
    assert mine.merge(last(first, Result="Italy").update()) == 0
    last(mine, Result=None, **dict(zip(POWERS, NAMES[:5:-1], strict=True)))
    assert first.merge(mine) == 1 and first.column("Result")[2] == "Italy"


def test_a_spare_name_is_no_correction_of_a_game_that_its_sender_deleted(tmp_path):
    mine, first, _ = three(tmp_path)
    first.add(game("Four", "Italy", DAY, 6)).update()
    assert mine.add(game("Four", "France", date(1973, 1, 1))).merge(first) == 0
    assert mine.merge(first.delete("Four")) == 0 and mine.column("Status")[3:] == [None, "void"]


def replace_all(copy, was, now):
    with editing(copy.path) as book:
        for cell in (cell for sheet in book for row in sheet for cell in row if isinstance(cell.value, str)):
            cell.value = cell.value.replace(was, now)
    return copy


@pytest.mark.parametrize(("my_cells", "status"), [({"England": "Yan"}, 0), ({"Austria": "Yan"}, 1)])
def test_a_game_that_the_earlier_release_split_is_joined_only_if_its_old_cells_are_found(
    tmp_path, old_update, my_cells, status
):
    games = [each | {"Game": None} for each in GAMES[:2]]
    old_update(mine := Kept(write_workbook(tmp_path / "mine.xlsx", games)))
    theirs = last(mine.copy("theirs"), Austria="Zed", Result="Turkey")
    old_update(last(mine, Finished=DAY, **my_cells), theirs)
    assert mine.merge(theirs) == status and len(mine.rows()) == 2 and is_asked(mine) == bool(status)
    assert (mine.rows()[1]["Result"], mine.rows()[1]["Finished"].date()) == ("Italy" if status else "Turkey", DAY)


@LAYOUTS
@pytest.mark.parametrize("is_updated", [False, True])
def test_a_name_that_replace_all_changed_in_an_earlier_releases_lineage_is_taken(
    tmp_path, old_update, layout, is_updated
):
    old_update(mine := Kept(write_workbook(tmp_path / "mine.xlsx", layout(GAMES[:2]))))
    old_update(mine.add(*layout(GAMES[2:])))
    theirs = replace_all(mine.copy("theirs"), "East", "Easton")
    old_update(mine.delete("Two"), *[theirs] * is_updated)
    assert mine.merge(theirs) == 0 and mine.ran.out.startswith(f"Your workbook and {theirs.path} had lost")
    assert names(mine) == ["One", "Three"] and "Easton" in str(mine.rows()) and "'East'" not in str(mine.rows())
    assert mine.merge(theirs) == 0 and names(mine) == ["One", "Three"]


def test_a_name_is_asked_about_where_either_copy_may_be_the_one_that_started_again(tmp_path, old_update):
    """I change the name, and then delete a game. Had they changed it, the two lineages would be just the same."""
    old_update(theirs := Kept(write_workbook(tmp_path / "theirs.xlsx", GAMES)))
    old_update(mine := replace_all(theirs.copy("mine"), "East", "Easton"))
    old_update(mine.delete("Two"))
    assert mine.merge(theirs) == 1 and names(mine) == ["One", "Three"] and mine.column("Italy")[0] == "Easton"
