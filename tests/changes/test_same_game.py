"""Merge, diff, import, Edits and Checks ask one matcher, and so agree on which games are the same."""

import shutil
from datetime import date
from pathlib import Path

import pytest

import dipxl
from tests.changes.keepers import Kept
from tests.support import SEVEN, game, ledger, read_sheet, run, write_csv, write_workbook

DATA = Path(__file__).parents[1] / "data" / "copies"
DAY, LATER = date(2020, 1, 5), date(2020, 2, 9)
MENDED, OTHERS = [*SEVEN[:6], "Hal Hay"], [f"Newcomer {letter}" for letter in "TUVWXYZ"]
UNNAMED, NAMED = game(None, "France", Finished=DAY), game("A", "France", Finished=DAY)

PAIRS = {
    "a seat mended": (UNNAMED, game(None, "France", MENDED, Finished=DAY), 1),
    "a seat and the result mended": (UNNAMED, game(None, "Italy", MENDED, Finished=DAY), 1),
    "renamed, and a seat mended": (NAMED, game("B", "France", MENDED, Finished=DAY), 1),
    "all but the name corrected": (NAMED, game("A", "Italy", MENDED, Finished=LATER), 1),
    "the club plays again": (NAMED, game("B", "Italy", Finished=LATER), 2),
    "the next board": (UNNAMED, game(None, "France", OTHERS, Finished=DAY), 2),
}


def files(tmp_path, mine, theirs):
    return Kept(write_workbook(tmp_path / "mine.xlsx", mine)), Kept(write_csv(tmp_path / "theirs.csv", theirs))


def imported(mine, theirs):
    copy = mine.copy("imported")
    copy.ran = run("import", copy.path, theirs.path)
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("case", PAIRS)
def test_every_command_counts_the_same_games(tmp_path, case):
    one, other, count = PAIRS[case]
    mine, theirs = files(tmp_path, [one], [other])
    assert ("Added game" in run("diff", mine.path, theirs.path).out) == (count == 2)
    after_import = imported(mine, theirs)
    assert len(after_import.rows()) == count and ("differs from Games!A2" in after_import.ran.out) == (count == 1)
    edited = mine.copy("edited").update().change(lambda _: [other])
    kinds = {edit.kind for edit in dipxl.update(edited.path).edits}
    # A row that is retyped in its own sheet keeps its identity by its seats alone.
    assert kinds == ({"corrected"} if case != "the next board" else {"removed", "added"})
    assert (mine.merge(theirs), len(mine.rows())) == (int(count == 1), count)


@pytest.mark.slow
def test_an_unsure_game_is_not_added_and_the_keeper_is_asked(tmp_path):
    other = game(None, "France", Finished=LATER)
    mine, theirs = files(tmp_path, [UNNAMED], [other | {"Event": "Cup"}])
    after_import = imported(mine, theirs)
    assert "was not added, since it may be Game 1 at Games!A2" in after_import.ran.out
    assert mine.merge(theirs) == 1 and "Games!A2: the game in row 2 of" in mine.ran.out
    assert after_import.ran.status == 1 and '--add "Game 1"' in after_import.ran.out
    assert mine.column("Event") == after_import.column("Event") == [None]
    assert run("import", after_import.path, theirs.path, "--add", "Game 1").status == 0
    assert after_import.column("Event") == [None, "Cup"]
    assert mine.add(other).merge(theirs) == 0 and mine.column("Event") == [None, "Cup"]


def test_an_unsure_game_that_only_fills_my_gaps_is_still_a_question(tmp_path):
    club = [game(None, "Italy", Finished=date(2019, 1, 1))]
    mine, theirs = files(tmp_path, [*club, game(None, None)], [*club, UNNAMED])
    assert mine.merge(theirs) == 1 and mine.column("Result") == ["Italy", None]


@pytest.mark.slow
def test_an_unsure_game_is_asked_about_at_every_merge(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", [game("Old", "Italy", OTHERS)])).update()
    theirs = mine.copy("theirs").add(game("B", "France"))
    mine.add(game("A", "France"))
    assert (mine.merge(theirs), mine.merge(theirs), theirs.merge(mine)) == (1, 1, 1)
    assert (mine.column("Game"), theirs.column("Game")) == (["Old", "A"], ["Old", "B"])


def test_a_new_game_is_not_added_under_the_name_that_i_keep_for_another(tmp_path):
    renumbered = [game("A", "Italy", OTHERS, Finished=LATER), NAMED | {"Game": "B"}]
    mine, theirs = files(tmp_path, [NAMED], renumbered)
    assert imported(mine, theirs).column("Game") == ["A", "A (2)"]
    assert mine.merge(theirs) == 1 and mine.column("Game") == ["A", "A (2)"]


def test_the_same_seven_may_win_alike_on_another_day(tmp_path):
    again = game("B", "France", Finished=LATER)
    assert imported(*files(tmp_path, [NAMED], [again])).column("Game") == ["A", "B"]


def test_a_game_that_may_be_typed_twice_draws_a_warning_unless_it_is_of_another_round():
    again = game("B", "France", Finished=LATER)
    for rows, is_doubted in (([NAMED, again], True), ([NAMED | {"Round": 1}, again | {"Round": 2}], False)):
        assert ("games that may be typed twice" in [each.kind for each in ledger(rows).problems]) == is_doubted


@pytest.mark.slow
def test_a_game_with_no_name_that_each_side_corrected_twice(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", [UNNAMED])).update()
    theirs = mine.copy("theirs").change(lambda rows: [rows[0] | {"Austria": "Zoe Zed", "Result": "Italy"}]).update()
    mine.change(lambda rows: [rows[0] | {"England": "Yan Yew", "Finished": LATER}]).update()
    assert mine.merge(theirs) == 0
    [row] = mine.rows()
    assert [row[header] for header in ("Austria", "England", "Result")] == ["Zoe Zed", "Yan Yew", "Italy"]
    assert row["Finished"].date() == LATER


@pytest.mark.slow
def test_a_result_typed_against_a_board_that_i_redrew_is_not_taken(tmp_path):
    mine = Kept(write_workbook(tmp_path / "mine.xlsx", [game("A", None)])).update()
    theirs = mine.copy("theirs").set("A", Result="France")
    assert mine.change(lambda _: [game("A", None, SEVEN[::-1])]).merge(theirs) == 1 and mine.column("Result") == [None]


def test_a_game_that_comes_back_renamed_and_mended_is_rated_once(tmp_path):
    mine = Kept(shutil.copy(DATA / "sent-again-mine.xlsx", tmp_path / "mine.xlsx"))
    mine.merge(Kept(DATA / "sent-again-theirs.xlsx"))
    assert len(mine.rows()) == 5 and "2020AB" in mine.ran.out


def test_a_column_that_they_deleted_is_kept_with_one_row_per_player(tmp_path):
    mine = shutil.copyfile(DATA / "notes-column-deleted-mine.xlsx", tmp_path / "mine.xlsx")
    before = read_sheet(mine, "Games")
    assert run("merge", mine, DATA / "notes-column-deleted-theirs.xlsx").status == 0
    assert read_sheet(mine, "Games") == before and any("keep me" in row for row in before)
