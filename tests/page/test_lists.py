"""Further lists and added sheets, with no browser. Among seven newcomers at 600, a solo takes 50 from each of six."""

import pytest

from tests.page.calling import Page
from tests.support import SEVEN, by_player, game, read_report, read_sheet, write_workbook

ANN, BOB, *_ = SEVEN
GAMES = [game("G1", "Austria", Press="none"), game("G2", "England", Press="full")]


@pytest.mark.parametrize("sheets", [{}, {"lists": [["My lists"], [], ["Notes", "List"], ["mine", "All"]]}])
def test_a_list_is_made_changed_and_removed(tmp_path, sheets):
    page = Page(write_workbook(tmp_path / "site.xlsx", GAMES, **sheets))
    asked = {each["name"]: each for each in page.do("lists.show")["questions"]}
    assert asked["Press"]["hints"] == ["none", "full"] and "Skill" in asked["System"]["choices"]
    page.do("lists.save", row=None, texts={"List": "Gunboat", "Press": "none", "System": ""})
    assert by_player(read_report(page.saved(), "Gunboat"), "Rating") == dict.fromkeys(SEVEN, 550) | {ANN: 900}

    made = page.do("lists.show")["lists"][-1]
    assert "From" in page.refused("lists.save", row=made["row"], texts=made["texts"] | {"From": "whenever"})
    page.do("lists.save", row=made["row"], texts=made["texts"] | {"Press": "not none", "Entry rating": "1000"})
    assert by_player(read_report(page.saved(), "Gunboat"), "Rating") == dict.fromkeys(SEVEN, 950) | {BOB: 1300}

    assert "1300" in page.do("publishing.show", list_name="Gunboat")["text"].split(ANN)[0]
    page.do("lists.remove", row=made["row"])
    assert page.do("reports.names", list_name="")["lists"] == (["All"] if sheets else [])


def test_a_list_may_not_take_a_sheets_name_or_the_keepers_own_sheet(tmp_path):
    page = Page(write_workbook(tmp_path / "site.xlsx", GAMES))
    assert "History" in page.refused("lists.save", row=None, texts={"List": "History"})
    shopping = [["Thing", "From"], ["Dice", "Market"]]
    page = Page(write_workbook(tmp_path / "own.xlsx", GAMES, lists=shopping))
    assert page.do("lists.show")["lists"] == []
    assert "your own" in page.refused("lists.save", row=None, texts={"List": "Gunboat"})
    assert read_sheet(page.saved(), "Lists") == shopping


@pytest.mark.slow
def test_a_sheet_is_added_and_statistics_has_its_grid(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", GAMES))
    for sheet in ("Player Card", "Statistics"):
        page.do("sheets.add", sheet=sheet)
        assert read_sheet(page.saved(), sheet)
        assert sheet not in [each["sheet"] for each in page.do("sheets.show")]
    assert len(page.do("reports.table", name="Statistics", list_name="")["beside"]["rows"]) >= 7


def test_a_lists_row_is_shown_in_the_order_of_its_columns_even_with_no_name(tmp_path):
    lists = [["Notes", "List", "stake"], ["mine", "Low", 20], [], ["later"]]
    shown = Page(write_workbook(tmp_path / "site.xlsx", GAMES, lists=lists)).do("lists.show")["lists"]
    assert [(each["row"], each["shape"]) for each in shown] == [(1, "Notes: mine · Stake: 20"), (3, "Notes: later")]
