"""A text that is the keeper's own in their copy does not reach my bulletins by a merge or an import."""

import openpyxl
import pytest

from tests.changes.keepers import Kept
from tests.changes.test_deputies import GAMES, LAYOUTS, game
from tests.support import editing, run, write_workbook

pytestmark = pytest.mark.slow
SECRET = "Hush-hush"
TEXTS = ("Correction", "Keeper", "Contact", "Editorial")


def with_settings(copy, rows):
    with editing(copy.path) as book:
        for row in rows.items():
            book["Settings"].append(row)
    return copy


def with_secrets(copy, layout):
    """Each of the four texts is typed. An old game and a new one each have a Correction."""
    copy.add(*layout([game("Four", "Italy", None, 5)]))
    copy.set("One", Correction=f"{SECRET} Correction").set("Four", Correction=f"{SECRET} Correction")
    return with_settings(copy, {name: f"{SECRET} {name}" for name in TEXTS[1:]})


def secrets_in(copy):
    cells = (cell for sheet in openpyxl.load_workbook(copy.path) for row in sheet.values for cell in row)
    return {name for cell in cells for name in TEXTS if f"{SECRET} {name}" in str(cell)}


def started(path, layout):
    games = [GAMES[0], GAMES[1] | {"Correction": "Misread"}] if path.stem == "open" else GAMES[:2]
    return Kept(write_workbook(path, layout(games), settings={"Stake": 50}))


@LAYOUTS
@pytest.mark.parametrize("has_common_past", [True, False])
def test_a_merge_leaves_out_and_names_what_was_his_own(tmp_path, old_update, layout, has_common_past):
    mine = started(tmp_path / "mine.xlsx", layout)
    if has_common_past:
        old_update(mine)
    theirs = with_secrets(mine.copy("theirs"), layout)
    old_update(theirs)
    with_settings(mine.update(), {"Keeper": "Ann"})
    for _ in range(2):
        assert mine.merge(theirs) == 0, mine.ran
        assert not secrets_in(mine) and "Four" in mine.column("Game") and "Ann" in mine.text()
        assert all(f"bulletins: the {name}" in mine.ran.out for name in TEXTS)
        assert "the Correction of One and Four" in mine.ran.out
    theirs.merge(mine)
    assert secrets_in(theirs) >= set(TEXTS) - {"Keeper"}


@LAYOUTS
def test_an_import_leaves_out_and_names_what_was_his_own(tmp_path, old_update, layout):
    mine = started(tmp_path / "open.xlsx", layout).update()
    theirs = with_secrets(started(tmp_path / "theirs.xlsx", layout), layout)
    old_update(theirs)
    ran = run("import", mine.path, theirs.path)
    assert "Four" in mine.column("Game") and not secrets_in(mine)
    assert "bulletins: the Correction of Four" in ran.out


def test_what_is_my_own_too_is_merged_and_stays_in(tmp_path, old_update):
    mine = started(tmp_path / "mine.xlsx", list)
    old_update(mine)
    theirs = with_secrets(mine.copy("theirs"), list)
    assert mine.merge(theirs) == 0 and {"Correction"} <= secrets_in(mine) and "Not brought" not in mine.ran.out
    assert SECRET not in run("bulletin", mine.update().path).out
    assert all(f"dipxl can now put {name}" in run("check", mine.path).out for name in secrets_in(mine))


def test_only_what_their_settings_call_his_own_is_left_out(tmp_path):
    mine = started(tmp_path / "mine.xlsx", list).update()
    theirs = with_settings(with_secrets(mine.copy("theirs"), list), {"Row: Contact": "mine"})
    mine.merge(theirs)
    assert secrets_in(mine) == set(TEXTS) - {"Contact"} and "bulletins: the Contact" in mine.ran.out


def test_adding_a_sheet_does_not_send_out_what_was_his_own(tmp_path, old_update):
    mine = with_secrets(started(tmp_path / "mine.xlsx", list), list)
    old_update(mine)
    assert "Last Update" not in openpyxl.load_workbook(mine.path)
    assert run("add", mine.path, "Players").status == 0
    assert SECRET not in run("bulletin", mine.path).out
