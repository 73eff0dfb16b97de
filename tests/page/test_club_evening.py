"""One screen after another, with no browser. Among newcomers at 600, a solo takes 50 from each other."""

import pytest

from tests.page.calling import Page, column
from tests.page.test_records import ANN, BOB, CAT, SEATED, Form
from tests.support import game, write_workbook


@pytest.fixture
def page(tmp_path):
    return Page(write_workbook(tmp_path / "club.xlsx", [game("1", "Austria", Press="full")]))


def test_a_renamed_player_is_no_newcomer_on_the_overview(page):
    Form(page, "Players", ANN).accept({"Player": "Ann Zane"})
    assert page.do("overview.show")["moves"]["summary"] == "No rating moves."
    Form(page, "Games", 1).accept({}, [1])
    assert column(page.do("overview.show")["moves"], "Change") == {BOB: 350, "Ann Zane": -350}


def test_a_forgotten_player_is_not_named_on_the_overview(page):
    page.do("people.forget", name=ANN)
    assert page.do("overview.show")["moves"]["summary"] == "No rating moves."


def test_a_recovered_workbook_is_not_called_the_file(page):
    page.do("opening.recover", name="club.xlsx", data=page.saved().read_bytes(), is_saved=False, revision=0)
    assert page.do("overview.show")["since"] == "Compared with the list as it was recovered."


@pytest.mark.slow
def test_an_issues_bulletins_are_not_offered_once_they_name_a_private_player(page):
    def offered(job, **given):
        return len(page.reply(job, **given)["book"]["bulletins"])

    assert offered("publishing.publish", name="Spring", list_name="Ours") == 4
    assert offered("settings.set_one", name="Stake", typed="40") == 4
    Form(page, "Players", CAT).accept({"Private": "yes"})
    assert offered("settings.set_one", name="Stake", typed="30") == 0
    assert [offered("versions.undo"), offered("versions.undo")] == [0, 4]


def test_a_numbered_game_is_not_told_as_a_count(page):
    assert Form(page, "Games").accept({"Game": "12", **SEATED}, [0]) == "Added game 12"
    assert Form(page, "Games", 1).accept({}, [1]) == "Corrected game 1"
    assert Form(page, "Games", 1).accept({"Status": "void"}) == "Made game 1 void"


def test_a_games_form_offers_what_a_list_asks_for_and_says_where_it_counts(page):
    page.do("lists.save", row=None, texts={"List": "Season 2025/26", "Press": "none; no*"})
    page.do("lists.save", row=None, texts={"List": "Talk", "Press": "not none; gunboat"})
    form, typed = Form(page, "Games"), {"Game": "2", **SEATED}
    assert next(each["hints"] for each in form.shown["questions"] if each["name"] == "Press") == ["none", "full"]
    assert form.preview(typed | {"Press": "none"}, [0])["remarks"] == ["It counts on Season 2025/26."]
    assert form.preview(typed | {"Press": "gunboat"}, [0])["remarks"] == ["It counts on no further list."]
    assert "counts on" not in str(form.preview(typed | {"Press": "none"})["remarks"])
