"""Renaming, joining and forgetting where Games has ids. Among newcomers at 600, a solo takes 50 from each other."""

import pytest

import dipxl
from tests.page.calling import Page
from tests.page.test_desk import seat_rows
from tests.page.test_records import OTHERS, Form, solo
from tests.support import SEVEN, by_player, editing, read_report, read_sheet, run, write_workbook

ANN, HAL = SEVEN[0], OTHERS[0]
pytestmark = pytest.mark.slow


def two_games(tmp_path, second_winner, **sheets):
    """Ann, with the id 1, wins the first. Someone with the id 8 wins the second. A note names Ann."""
    rows = (*seat_rows("G1", "Austria"), *seat_rows("G2", "Austria", [second_winner, *OTHERS[1:]]))
    games = [row | {"Player ID": number, "Notes": None} for number, row in enumerate(rows, 1)]
    games[1]["Notes"] = f"Driven home by {ANN}"
    return Page(write_workbook(tmp_path / "site.xlsx", games, **sheets))


def ratings(page):
    return by_player(read_report(page.saved(), "Ratings"), "Rating")


@pytest.mark.parametrize("is_published", [False, True])
@pytest.mark.parametrize("which", [ANN, f"{ANN} (ID 8)"])
def test_a_private_namesake_who_is_renamed_does_not_make_the_other_private(tmp_path, which, is_published):
    page = two_games(tmp_path, ANN)
    if is_published:
        page.do("publishing.publish", name="Spring", list_name="Our site")
    Form(page, "Players", which).accept({"Private": "yes", "Player": "Ann Zane"})
    bulletin = run("bulletin", page.saved())
    assert ANN in bulletin.out
    assert "A. Z." in bulletin.out
    assert "A. Z. (2)" not in bulletin.out
    assert "Corrections" not in bulletin.out
    assert "Zane" not in bulletin.out
    assert "may mean" not in run("check", page.saved()).out


@pytest.mark.parametrize("new", ["Ann Zane", "Withdrawn 1"])
def test_two_ids_that_were_joined_stay_one_player_when_renamed_or_forgotten(tmp_path, new):
    page = two_games(tmp_path, HAL)
    Form(page, "Players", HAL).accept({"Join with": ANN})
    before = ratings(page)
    if new == "Withdrawn 1":
        page.do("people.forget", name=HAL)
    else:
        row = next(each for each in page.do("records.grid", sheet="Players")["records"] if isinstance(each, int))
        Form(page, "Players", row).accept({"Player": new})
    assert len(before) == 13
    assert ratings(page) == {new if name == ANN else name: rating for name, rating in before.items()}


def test_forgetting_a_namesake_does_not_list_the_cells_of_the_other(tmp_path):
    page = two_games(tmp_path, ANN)
    page.do("publishing.publish", name="Spring", list_name="Our site")
    forgot = run("forget", path := page.saved(), f"{ANN} (ID 8)").out
    assert by_player(read_report(path, "Ratings"), "Rating") == solo(ANN) | solo(
        "Withdrawn 1", ["Withdrawn 1", *OTHERS[1:]]
    )
    listed = [line.strip() for line in forgot.splitlines() if "!" in line and "Edits!" not in line]
    assert listed == ["Games!F3"]


def test_a_namesake_who_is_retyped_after_an_issue_keeps_his_own_figures(tmp_path):
    games = []
    for name, number, winner, others in (("G1", 1, "Austria", SEVEN), ("G2", 2, "England", OTHERS)):
        rows = seat_rows(name, winner, [ANN, *others[1:]])
        games += [row | {"Player ID": number if row["Player"] == ANN else None} for row in rows]
    path = write_workbook(tmp_path / "site.xlsx", games, settings={"Latest issue": "Spring"})
    assert run("update", path).status == 0
    with editing(path) as workbook:
        for _, _, player, _, number in workbook["Games"].iter_rows(min_row=2):
            if number.value == 1:
                player.value = "Zoe Zane"
    assert run("update", path).status == 0
    assert {ANN, "Zoe Zane"} < by_player(read_report(path, "Ratings"), "Rating").keys()
    bulletin = run("bulletin", path).out
    assert "Corrections" not in bulletin
    assert "Interim" not in bulletin


def test_an_issues_bulletins_are_no_longer_offered_once_a_player_in_them_is_private(tmp_path):
    page = two_games(tmp_path, HAL)
    page.do("publishing.publish", name="Spring", list_name="Our site")

    def offered_after(player, texts):
        answers = {"texts": texts, "sharers": None, "adds": []}
        reply = page.reply("records.accept", key=Form(page, "Players", player).shown["key"], answers=answers)
        return reply["book"]["bulletins"]

    assert len(offered_after(HAL, {"Sort as": "Hal"})) == 4
    assert offered_after(ANN, {"Private": "yes"}) == []


@pytest.mark.parametrize("job", ["rename", "forget"])
@pytest.mark.parametrize(("which", "games"), [(f"{ANN} (no. 1)", ["G1"]), (f"{ANN} (no. 2)", ["G2", "G3"])])
def test_renaming_and_forgetting_tell_numbered_namesakes_apart_as_the_reader_does(tmp_path, job, which, games):
    """A blank HOMONYME is 1, and 02 is 2."""
    numbers = {"G1": None, "G2": 2, "G3": "02"}
    rows = [
        row | {"HOMONYME": number if row["Player"] == ANN else None}
        for name, number in numbers.items()
        for row in seat_rows(name, "Austria", [ANN, *(f"{each} {name}" for each in OTHERS[1:])])
    ]
    path = write_workbook(tmp_path / "site.xlsx", rows)
    if job == "forget":
        new = dipxl.forget(path, which).name
    else:
        Form(page := Page(path), "Players", which.removesuffix(" (no. 1)")).accept({"Player": (new := "Ann Zane")})
        page.saved()
    headers, *typed = read_sheet(path, "Games")
    assert [row[0] for row in typed if row[headers.index("Player")] == new] == games
    assert by_player(read_report(path, "Ratings"), "Games")[new] == len(games)
