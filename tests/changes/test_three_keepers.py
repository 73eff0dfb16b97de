"""Changes that reach a copy by more than one way, and games that are changed until they are hard to know."""

import pytest

from tests.changes.keepers import Kept
from tests.changes.test_asking import DAY, changed, names, saved_by
from tests.changes.test_deputies import GAMES, game
from tests.changes.test_remembering import NEW, is_asked, last, three
from tests.support import write_workbook

pytestmark = pytest.mark.slow
THREE_SEATS = {"Austria": "Xi", "England": "Yan", "Italy": "Zed"}
UNNAMED = [each | {"Game": None, "Finished": None} for each in GAMES[:2]]


def replace_all(copy, was, now):
    return copy.change(lambda rows: [{key: now if cell == was else cell for key, cell in row.items()} for row in rows])


def test_a_renamed_player_does_not_count_against_a_corrected_game(tmp_path):
    mine, first, _ = three(tmp_path)
    replace_all(first.set("Two", **THREE_SEATS), GAMES[1]["France"], "Wu").update()
    assert "Removed" not in first.ran.out
    assert mine.set("Two", Notes="Late").merge(first) == 0
    assert names(mine) == ["One", "Two", "Three"] and mine.rows()[1]["France"] == "Wu"


def test_a_renamed_player_does_not_hide_a_game_that_both_typed(tmp_path):
    mine, first, _ = three(tmp_path)
    replace_all(mine.add(NEW), NEW["France"], "Wu")
    first.add(NEW | {"Germany": "Xi", "Russia": "Yan", "Turkey": "Zed", "Result": "Turkey"})
    assert mine.merge(first) == 1 and is_asked(mine) and len(mine.rows()) == 4


def test_a_game_that_both_typed_is_asked_about_though_three_seats_and_all_else_differ(tmp_path):
    mine, first, _ = three(tmp_path)
    mine.add(NEW | {"Game": "8", "Finished": DAY})
    first.add(NEW | THREE_SEATS | {"Game": "6", "Finished": DAY.replace(day=2), "Result": "Turkey"})
    assert mine.merge(first) == 1 and is_asked(mine) and len(mine.rows()) == 4


def test_a_game_is_known_by_the_one_that_it_was_typed_over(tmp_path):
    mine, first, _ = three(tmp_path)
    first.set("Three", Game="Heron", **THREE_SEATS).update().set("Heron", France="Vi", Germany="Wu")
    assert mine.set("Three", Russia="Uma", Turkey="Tess").merge(first) == 1
    assert is_asked(mine) and names(mine) == ["One", "Two", "Three"]


def test_two_games_may_be_the_answer_though_one_was_typed_over_the_other(tmp_path):
    mine, first, _ = three(tmp_path)
    first.set("Three", Game="Heron", **THREE_SEATS).update()
    mine.set("Three", Turkey="Tess")
    mine.merge(first, answer=("--two-games", "4=4"))
    assert names(mine) == ["One", "Two", "Three", "Heron"]


def test_a_like_game_with_no_name_does_not_get_the_corrections_of_the_one_that_went(tmp_path):
    mine, first, _ = three(tmp_path, UNNAMED)
    last(first, Result="Turkey", **THREE_SEATS)
    assert last(mine, Notes="Late").merge(first) == 1 and is_asked(mine) and mine.rows()[1]["Result"] == "Italy"


def test_a_deleted_game_is_known_in_the_form_that_it_first_had(tmp_path):
    mine, first, _ = three(tmp_path)
    assert mine.merge(first.add(NEW | {"Game": "Four"})) == 0
    mine.set("Four", Russia="Uma", Turkey="Tess").update().delete("Four").update()
    assert mine.merge(first.set("Four", Game="Heron", **THREE_SEATS)) == 1 and names(mine) == ["One", "Two", "Three"]


def test_a_game_that_i_kept_when_asked_goes_back_to_the_deputy_who_deleted_it(tmp_path):
    mine, first, _ = three(tmp_path)
    assert mine.set("Two", Turkey="Wu").merge(first.delete("Two")) == 1
    assert first.merge(mine) == 0 and first.rows()[-1]["Turkey"] == "Wu" and names(first) == ["One", "Three", "Two"]


def test_it_does_not_if_he_has_left_it_out_when_asked_as_well(tmp_path):
    mine, first, _ = three(tmp_path)
    sent = mine.set("Two", Turkey="Wu").update().copy("sent")
    assert mine.merge(first.delete("Two")) == 1 and first.merge(sent) == 1
    assert first.merge(mine) == 1 and names(first) == ["One", "Three"]


def test_two_keepers_who_merge_one_copy_each_make_their_own_decisions(tmp_path):
    mine, first, second = three(tmp_path)
    first.set("One", Result="Russia").set("Two", Result="Russia").update()
    assert mine.set("One", Result="Turkey").merge(first) == 1
    assert second.set("Two", Result="England").merge(first) == 1
    assert mine.merge(second) == 0 and mine.column("Result")[:2] == ["Turkey", "England"]


def test_a_value_that_i_refused_does_not_come_in_through_another_deputy(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.set("One", Result="Turkey").merge(first.set("One", Result="Russia")) == 1
    assert second.merge(first.set("Two", Notes="Late")) == 0
    mine.merge(second)
    assert mine.column("Result")[0] == "Turkey"


def test_one_deputys_correction_does_not_pass_for_the_like_one_that_i_had_from_another(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.merge(saved_by(first.set("One", Result="Russia").set("Two", Notes="Late"), "Dee")) == 0
    mine.set("One", Result="Turkey")
    assert mine.merge(saved_by(second.set("One", Result="Russia"), "Eve")) == 1
    assert mine.column("Result")[0] == "Turkey"


def test_a_senders_change_stands_in_the_game_that_another_made_void_for_his_deletion(tmp_path):
    mine, first, second = three(tmp_path)
    assert mine.merge(first.set("One", Result="Russia")) == 0 and second.merge(first.delete("One")) == 0
    mine.merge(second)
    assert mine.column("Result")[0] == "Russia"


def test_a_workbook_with_nothing_in_common_is_said_to_have_no_common_past(tmp_path):
    mine, _, _ = three(tmp_path)
    other = Kept(write_workbook(tmp_path / "other.xlsx", [game("Far", "Turkey", DAY, 5)])).update()
    assert mine.merge(other) == 0 and "have no common past" in mine.ran.out.splitlines()[0]


def test_a_void_game_does_not_come_in_to_be_rated_when_their_status_column_has_gone(tmp_path):
    mine, first, _ = three(tmp_path)
    first.add(NEW | {"Game": "Four", "Status": "void"}).update()
    first.change(lambda rows: [{key: cell for key, cell in row.items() if key != "Status"} for row in rows])
    assert mine.merge(first) == 1 and "void until" in mine.conflicts[0] and names(mine) == ["One", "Two", "Three"]


def test_a_game_that_i_made_void_does_not_come_back_as_another_retyped_it(tmp_path):
    mine, first, second = three(tmp_path)
    first.set("Two", Game="Heron", Finished=DAY, **THREE_SEATS).update().set("Heron", France="Vi", Germany="Wu")
    assert second.merge(first) == 0 and second.column("Status")[1] == "void"
    assert mine.set("Two", Status="void").merge(second) == 1 and names(mine) == ["One", "Two", "Three"]


def test_a_game_that_i_said_was_the_same_is_not_asked_about_when_it_is_sent_again(tmp_path):
    mine, first, _ = three(tmp_path)
    mine.add(NEW).merge(first.add(NEW | THREE_SEATS), answer=("--same-game", "5=5"))
    assert mine.merge(first.set("One", Notes="Late")) == 0 and len(mine.rows()) == 4


def test_a_change_that_its_sender_took_back_and_then_made_again_is_not_passed_over(tmp_path):
    mine, first, _ = three(tmp_path)
    assert mine.merge(first.set("One", Result="Russia").set("Two", Notes="Late", Turkey="Wu")) == 0
    assert mine.merge(first.set("One", Result="France")) == 0 and mine.column("Result")[0] == "France"
    assert mine.merge(first.set("One", Result="Russia")) == 0 and mine.column("Result")[0] == "Russia"


def test_two_players_whose_seats_went_to_one_man_were_not_renamed(tmp_path):
    mine, first, _ = three(tmp_path)
    first.set("One", Austria="Xi").set("Three", Turkey="Xi")
    assert mine.set("One", Status="void").merge(first) == 1 and "they have corrected it" in mine.conflicts[0]


def test_a_name_that_both_have_changed_does_not_hide_a_game_that_both_typed(tmp_path):
    mine, first, _ = three(tmp_path, GAMES[:2])
    was = NEW["Austria"]
    replace_all(mine.add(NEW), was, "Wu")
    replace_all(first, was, "Vi").add(NEW | {"Germany": "Xi", "Russia": "Yan", "Turkey": "Zed", "Result": "Turkey"})
    assert mine.merge(first) == 1 and is_asked(mine) and len(mine.rows()) == 3


def test_a_void_that_came_by_another_deputy_and_was_undone_is_asked_about_if_i_deleted_the_game(tmp_path):
    mine, first, second = three(tmp_path, changed(list, {"Status": None}, {"Status": "void"})(None))
    assert first.merge(second.set("One", Status="void").set("Three", Notes="Late")) == 0
    assert mine.delete("One").merge(first) == 0
    assert mine.merge(second.set("One", Status=None)) == 1 and "put it back" in mine.conflicts[0]
