"""The page's Python side, with no browser: the cases that need no clicking."""

from datetime import datetime

import pytest

from dipxl.page.warming import warm_up
from tests.page.calling import Page, column
from tests.support import POWERS, SEVEN, editing, game, read_sheet, run, write_workbook

ANN, BOB, CAT, *_ = SEVEN


def seat_rows(name, winner, players=SEVEN):
    results = [None if not winner else "win" if power == winner else "loss" for power in POWERS]
    rows = zip(POWERS, players, results, strict=True)
    return [{"Game": name, "Power": power, "Player": player, "Result": result} for power, player, result in rows]


def form(sharers, players=SEVEN, row=None, **cells):
    answers = {"texts": dict(zip(POWERS, players, strict=True)) | cells, "sharers": sharers, "adds": []}
    return {"key": {"sheet": "Games", "row": row, "name": "", "stamp": ""}, "answers": answers}


def test_warming_up_goes_through_a_whole_update():
    assert len(warm_up().tables["History"].rows) == 700


def test_what_changed_is_counted_from_the_list_that_was_in_the_file(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])
    assert run("update", path).status == 0
    with editing(path) as book:
        book["Games"]["I2"] = "England"
    assert column(Page(path).do("overview.show")["moves"], "Change") == {BOB: 350, ANN: -350}


@pytest.mark.parametrize(
    "games",
    [
        [game("G1", "Austria")],
        seat_rows("G1", "Austria"),
        [game("G1", None, [f"{ANN} (won)", *SEVEN[1:]])],
    ],
    ids=["a row a game", "a row a player", "marks"],
)
def test_a_what_if_that_is_kept_gives_the_list_that_was_shown(games, tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", games))
    trial = {"games": [{"row": 1, "sharers": [1, 2], "is_out": False}], "settings": {"Stake": "20", "Handicap": "5%"}}
    expected = dict.fromkeys(SEVEN, 580) | {BOB: 650, CAT: 650}
    assert column(page.do("what_if.show", trial=trial)["moves"], "Now") == expected
    page.do("what_if.keep", trial=trial)
    assert page.ratings() == expected
    page.do("what_if.keep", trial={"games": [{"row": 1, "sharers": [], "is_out": True}], "settings": {}})
    assert page.ratings() == {}


def test_a_what_if_is_never_kept_as_another_list_than_was_shown(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "France", Draw_with="England")]))
    reply = page.reply("what_if.keep", trial={"games": [{"row": 1, "sharers": [0], "is_out": False}], "settings": {}})
    as_it_was, as_shown = dict.fromkeys(SEVEN, 550) | {BOB: 725, CAT: 725}, dict.fromkeys(SEVEN, 550) | {ANN: 900}
    assert page.ratings() == (as_it_was if "refusal" in reply else as_shown)


def test_a_what_if_rates_a_winners_last_player_and_a_losers_first(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "England", [f"Old Hand > {ANN}", *SEVEN[1:]])]))
    trial = {"games": [{"row": 1, "sharers": [0], "is_out": False}], "settings": {}}
    now = column(page.do("what_if.show", trial=trial)["moves"], "Now")
    assert (now[ANN], now["Old Hand"]) == (900, None)


def test_results_go_into_a_sheet_with_a_row_a_player(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", seat_rows("G1", None)))
    page.do("records.accept", **form([0], row=1, Game="G1"))
    page.do("records.accept", **form([6], [f"Player {at}" for at in range(7)]))
    ratings = page.ratings()
    assert (ratings[ANN], ratings[BOB], ratings["Player 6"]) == (900, 550, 900)


def test_a_result_with_an_error_is_explained_and_not_typed(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    before, twice = page.saved().read_bytes(), form([0], [ANN, ANN, *SEVEN[2:]], Game="G2")
    shown = page.do("records.preview", **twice)
    assert not shown["is_sound"] and ANN in shown["problems"][0]["message"]
    assert ANN in page.refused("records.accept", **twice)
    assert page.saved().read_bytes() == before


def test_one_mend_does_for_every_cell_like_it(tmp_path):
    games = [game(f"G{at}", result) for at, result in enumerate(["Frnce", "Itly", "Frnce"])]
    page = Page(write_workbook(tmp_path / "club.xlsx", games))
    first = page.do("checks.show", kind="", most=10)["problems"][0]
    assert first["alike"] == 2
    page.do("checks.mend_alike", kind=first["kind"], sheet="Games", was="Frnce", now="France")
    assert [row[8] for row in read_sheet(page.saved(), "Games")[1:]] == ["France", "Itly", "France"]


def test_what_is_typed_is_a_number_or_a_date_only_in_a_column_of_those(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "?!", Finished="x", Last_year="y")]))
    page.do("checks.mend", sheet="Games", row=1, cells=[[0, "007"], [1, "1812"], [9, "5 Mar 1972"], [10, "1908"]])
    row = read_sheet(page.saved(), "Games")[1]
    assert [row[at] for at in (0, 1, 9, 10)] == ["007", "1812", datetime(1972, 3, 5), 1908]


def test_a_setting_that_cannot_be_read_is_refused_and_a_bad_one_can_be_mended(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")], settings={"Stake": "lots"}))
    assert "Stake" in page.reply("settings.set_one", name="Stake", typed="heaps")["refusal"]["message"]
    spot = page.do("checks.show", kind="", most=10)["problems"][0]["spot"]
    page.do("checks.mend", sheet=spot["sheet"], row=spot["row"], cells=[[spot["column"], "10"]])
    assert page.ratings()[ANN] == 660


def test_undo_and_redo_give_back_the_very_bytes(tmp_path):
    page = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    versions = [page.saved().read_bytes()]
    for job, given in (("publishing.publish", {"name": "One"}), ("records.accept", form([1], Game="G2"))):
        page.do(job, **given)
        versions.append(page.saved().read_bytes())
    for job, at in (("undo", 1), ("undo", 0), ("undo", 0), ("redo", 1), ("redo", 2), ("redo", 2)):
        page.do(f"versions.{job}")
        assert page.saved().read_bytes() == versions[at]


def test_a_players_cell_and_a_setting_can_be_settled_their_way(tmp_path):
    def copy(name, opening, stake):
        players = [{"Player": ANN, "Opening rating": opening}]
        settings = {"Stake": stake, "Handicap": "0%"}
        return write_workbook(tmp_path / name, [game("G1", "Austria")], players=players, settings=settings)

    page, theirs = Page(copy("club.xlsx", 700, 20)), {"name": "b.xlsx", "data": copy("b.xlsx", 800, 30).read_bytes()}
    conflicts = page.do("merging.compare", **theirs, theirs_in=[])["conflicts"]
    assert {(each["mine"], each["theirs"]) for each in conflicts} == {("700", "800"), ("20", "30")}
    page.do("merging.accept", **theirs, theirs_in=[0, 1])
    assert page.ratings()[ANN] == 800 + 6 * 30


def test_any_report_is_given_for_a_further_list(tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "A", Event="Cup"), game("G2", "E", Event="Open")])
    with editing(path) as book:
        sheet = book.create_sheet("Lists")
        sheet.append(["List", "Event"])
        sheet.append(["The Open", "Open"])
    page = Page(path)
    assert page.do("reports.names", list_name="")["lists"] == ["The Open"]
    ratings = column(page.do("reports.table", name="Ratings", list_name="The Open"), "Rating")
    assert ratings == dict.fromkeys(SEVEN, 550) | {BOB: 900}
    assert len(page.do("reports.table", name="History", list_name="The Open")["rows"]) == 7


def test_a_workbook_with_no_games_sheet_is_made_into_another(tmp_path):
    path = write_workbook(tmp_path / "old.xlsx", [game("G1", "Austria")])
    with editing(path) as book:
        book["Games"].title = "Results"
    reply = Page(path).reply("opening.file", name=path.name, data=path.read_bytes())
    assert reply["book"]["name"] == "old ratings.xlsx" and reply["book"]["is_rated"]


@pytest.mark.parametrize("job", ["checks.leave_out", "checks.set_aside"])
def test_a_game_that_cannot_be_mended_need_not_hold_up_the_rest(tmp_path, job):
    page = Page(
        write_workbook(tmp_path / "club.xlsx", [*seat_rows("G1", "Austria"), *seat_rows("G2", "Italy", [BOB] * 7)])
    )
    shown = page.do("checks.show", kind="", most=1)
    assert shown["can_set_aside"] and shown["problems"][0]["game_row"] == 8
    page.do(job, **({"row": 8} if job == "checks.leave_out" else {}))
    assert page.ratings() == dict.fromkeys(SEVEN, 550) | {ANN: 900}


def test_the_overview_says_what_was_retyped_since_the_update_before(tmp_path):
    path = Page(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])).saved()
    with editing(path) as book:
        book["Games"].append(["G2", *SEVEN, "Italy"])
        book["Games"]["I2"] = "France"
    found = Page(path).do("overview.show")["found"]
    assert found["tally"] == "Since the Update before: 1 game added and 1 corrected." and found["is_doubtful"]
    assert found["lines"][0].startswith("G1, Result") and found["lines"][1].startswith("Added G2")
