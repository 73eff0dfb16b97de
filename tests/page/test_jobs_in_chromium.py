"""The keeper's jobs, in Chromium, from file:// with the network off.

Figures come from ODD's rule: among seven newcomers at 600, a solo takes 50 from each of the six.
"""

from datetime import date, datetime

from playwright.sync_api import expect

from tests.parts import parts, sheet_parts
from tests.support import (
    POWERS,
    SEVEN,
    as_rows,
    by_player,
    game,
    random_games,
    read_report,
    read_sheet,
    run,
    write_csv,
    write_workbook,
)

ANN, BOB, CAT, *_ = SEVEN


def ratings(path):
    return by_player(read_report(path, "Ratings"), "Rating")


def test_opening_updates_at_once_and_shows_what_changed(keeper, tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])
    keeper.open(path)
    assert keeper.table("Top board")[0] == {"Rank": "1", "Player": ANN, "Rating": "900", "Peak": "900", "Games": "1"}
    assert "No problems." in keeper.text()
    got = keeper.download()
    assert got.name == "club.xlsx" and ratings(got)[BOB] == 550

    keeper.drop(write_csv(tmp_path / "games.csv", [game("G1", "England")]))
    assert keeper.table("Top board")[0]["Player"] == BOB
    assert keeper.download().name == "games.xlsx"

    keeper.page.get_by_role("link", name="Start another list").click()
    keeper.press("Try the sample")
    assert "40 games rated" in keeper.text()
    keeper.page.get_by_role("link", name="Start another list").click()
    keeper.press("Start an empty list")
    assert "0 games rated" in keeper.text()


def test_a_long_report_sorts_searches_and_draws_only_what_is_in_sight(keeper, tmp_path):
    games = [game(f"G{at}", "Austria", [f"Player {(at * 7 + seat) % 700}" for seat in range(7)]) for at in range(7200)]
    games[5000]["Turkey"] = "Zoë Last"
    keeper.open(write_workbook(tmp_path / "long.xlsx", games))
    keeper.go("Reports")
    keeper.press("History")
    assert "50,400 rows" in keeper.text() and len(keeper.table("History")) < 60
    keeper.page.get_by_role("region", name="History table").evaluate("box => box.scrollTo(0, box.scrollHeight)")
    last = keeper.table("History")[-1]
    assert (last["Game"], last["Power"]) == ("G7199", "Turkey")
    keeper.press("Player")
    assert keeper.table("History")[0]["Player"] == "Player 0"
    keeper.press("Player")
    assert [row["Player"] for row in keeper.table("History")[:2]] == ["Zoë Last", "Player 699"]
    keeper.field("Search History").fill("zoe turkey")
    assert [row["Game"] for row in keeper.table("History")] == ["G5000"]
    keeper.page.set_viewport_size({"width": 390, "height": 800})
    keeper.page.get_by_role("cell", name="G5000", exact=True).click()
    expect(keeper.page.get_by_role("dialog")).to_contain_text("Zoë Last")


def test_sixty_errors_are_mended_from_the_keyboard(keeper, tmp_path):
    games = [game(f"G{at}", f"Nobody {at}", [f"Player {at * 7 + seat}" for seat in range(7)]) for at in range(60)]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    keeper.go("Checks")
    expect(keeper.field("Result, Games!I2")).to_be_focused()
    for at in range(60):
        keeper.page.keyboard.type(POWERS[at % 7])
        keeper.page.keyboard.press("Enter")
    got = keeper.download()
    assert [row[8] for row in read_sheet(got, "Games")[1:]] == [POWERS[at % 7] for at in range(60)]
    assert "No problems. 60 games rated" in keeper.text()


def test_look_alikes_are_one_person_or_two_and_either_can_be_undone(keeper, tmp_path):
    others = [f"Player {at}" for at in range(12)]
    games = [game("G1", "A", ["Jonathan Smith", *others[:6]]), game("G2", "A", ["Jonathan Smyth", *others[6:]])]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    before = keeper.download()
    keeper.go("Checks")
    keeper.press("Same person")
    played = by_player(read_report(keeper.download(), "Ratings"), "Games")
    assert played["Jonathan Smith"] == 2 and "Jonathan Smyth" not in played
    keeper.press("Undo")
    assert keeper.download().read_bytes() == before.read_bytes()
    keeper.press("Two people")
    assert "No problems." in keeper.text()
    got = keeper.download()
    assert ratings(got)["Jonathan Smith"] == ratings(got)["Jonathan Smyth"] == 900
    assert parts(got)[sheet_parts(got)["Games"]] == parts(before)[sheet_parts(before)["Games"]]


def test_a_result_is_shown_before_it_is_accepted(keeper, tmp_path):
    others = [f"Player {at}" for at in range(7)]
    games = [game("G1", None, others, Status="playing", Finished=None)]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games, players=[{"Player": name} for name in SEVEN]))
    keeper.go("Add a result")
    assert ANN in keeper.field("Austria").evaluate("input => [...input.list.options].map(each => each.value)")
    names = [*SEVEN[:6], "=1+1 <b>x</b>"]
    keeper.field("Game").fill("G2")
    keeper.field("Finished").fill("2024-03-05")
    for power, name in zip(POWERS, names, strict=True):
        keeper.field(power).fill(name)
    keeper.field("France won or drew").check()
    assert by_player(keeper.table("Who moves"), "Change") == dict.fromkeys(names, "-50") | {CAT: "+300"}
    expect(keeper.button("Undo")).to_be_disabled()
    keeper.press("Accept")

    keeper.go("Add a result")
    keeper.field("Which game").select_option(label="End G1, which is being played")
    keeper.field("Finished").fill("2024-04-01")
    keeper.field("Turkey won or drew").check()
    assert by_player(keeper.table("Who moves"), "Change")["Player 6"] == "+300"
    keeper.press("Accept")
    got = keeper.download()
    assert read_sheet(got, "Games")[1:] == [
        ["G1", *others, "Turkey", None, datetime(2024, 4, 1)],
        ["G2", *names, "France", None, datetime(2024, 3, 5)],
    ]
    assert ratings(got)[CAT] == ratings(got)["Player 6"] == 900


def test_a_what_if_is_kept_only_when_he_says_so(keeper, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    before = keeper.download()
    keeper.go("What if")
    keeper.field("Stake").fill("100")
    assert by_player(keeper.table("Who moves"), "Now")[ANN] == "1200"
    keeper.field("Past game").select_option(index=1)
    keeper.field("Take this game out").check()
    assert set(by_player(keeper.table("Who moves"), "Now").values()) == {""}
    keeper.field("Take this game out").uncheck()
    keeper.page.get_by_label(f"England {BOB}").check()
    keeper.page.get_by_label(f"Austria {ANN}").uncheck()
    assert by_player(keeper.table("Who moves"), "Change")[BOB] == "+650"
    assert keeper.download().read_bytes() == before.read_bytes()
    keeper.press("Keep this")
    assert ratings(keeper.download()) == dict.fromkeys(SEVEN, 500) | {BOB: 1200}


def test_a_copy_is_taken_in_and_each_conflict_settled_with_a_click(keeper, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria"), game("G2", "Austria")]))
    theirs = [game("G1", "England"), game("G2", "France"), game("G3", "Italy")]
    another = write_workbook(tmp_path / "another.xlsx", [game("G4", "Turkey")])
    keeper.go("Take in a copy")
    keeper.choose("Choose their copy", [write_workbook(tmp_path / "returned.xlsx", theirs), another])
    assert "G3" in keeper.text()
    keeper.press("Take theirs France")
    keeper.press("Take it in")
    assert "Copy 2 of 2: another.xlsx" in keeper.text()
    keeper.press("Take it in")
    assert [row[8] for row in read_sheet(keeper.download(), "Games")[1:]] == ["Austria", "France", "Italy", "Turkey"]


def test_the_keeper_says_whether_two_games_are_one(keeper, looks, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    keeper.go("Take in a copy")
    keeper.choose("Choose their copy", write_workbook(tmp_path / "returned.xlsx", [game("G9", "Austria")]))
    keeper.press("Compare their cells Same game")
    expect(keeper.button("Take theirs G9")).to_be_visible()
    looks.check("One game or two")
    keeper.press("Add theirs too Two games")
    keeper.press("Take it in")
    assert [row[0] for row in read_sheet(keeper.download(), "Games")[1:]] == ["G1", "G9"]


def test_an_import_ends_a_game_and_adds_a_doubtful_one_at_a_click(keeper, looks, tmp_path):
    others = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", None), game("G2", "Italy", others)]))
    keeper.go("Import games")
    keeper.choose("Choose files", write_csv(tmp_path / "more.csv", [game("G1", "France"), game("G3", "Italy", others)]))
    keeper.press("End as the file does G1")
    keeper.press("Add all the same G3")
    looks.check("Import's questions")
    keeper.press("Add these games")
    assert [row[8] for row in read_sheet(keeper.download(), "Games")[1:]] == ["France", "Italy", "Italy"]


def test_games_are_imported_from_a_file_and_from_pasted_text(keeper, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    keeper.go("Import games")
    keeper.choose("Choose files", write_csv(tmp_path / "more.csv", [game("G1", "Austria"), game("G2", "France")]))
    pasted = game("G3", "Italy")
    keeper.page.get_by_label("An end-of-game statement").fill("\n".join(map("\t".join, (pasted, pasted.values()))))
    keeper.wait()
    keeper.press("Add these games")
    assert [row[0] for row in read_sheet(keeper.download(), "Games")[1:]] == ["G1", "G2", "G3"]


def test_publishing_gives_the_bulletins_that_the_command_does(keeper, tmp_path):
    games = [game("G1", "Austria", Finished=date(1972, 1, 2))]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    keeper.go("Publish")
    keeper.field("Issue name").fill("Spring 1972")
    keeper.press("Publish")
    assert run("update", write_workbook(tmp_path / "club.xlsx", games, settings={"Latest issue": "Spring 1972"})).out
    for ending in ("txt", "html"):
        name = f"club bulletin Spring 1972.{ending}"
        assert keeper.download(name).read_bytes() == (tmp_path / name).read_bytes()
    assert b'id="part-front"' in keeper.download("club site Spring 1972.html").read_bytes()
    assert b'id="part-front"' in keeper.download("Players' site").read_bytes()
    assert ratings(keeper.download("club bulletin Spring 1972.xlsx"))[ANN] == 900
    assert {row["Issue"] for row in read_report(keeper.download(), "Published")} == {"Spring 1972"}
    keeper.field("Issue name").fill("spring 1972")
    keeper.press("Publish")
    expect(keeper.alert).to_contain_text("already published")


def test_publish_has_the_doubts_about_privacy_and_forgets_a_player(keeper, tmp_path):
    games, players = [game("G1", "Austria", Notes=f"Ask {ANN}")], [{"Player": "Zed Zane", "Private": "yes"}]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games, players=players))
    keeper.go("Publish")
    expect(keeper.page.get_by_label("Before you publish")).to_contain_text("Players!A2: Zed Zane is marked Private")
    keeper.field("Player to forget").fill(ANN)
    keeper.press("Forget")
    expect(keeper.page.get_by_text("still name him: Games!J2.")).to_be_visible()
    assert ratings(keeper.download())["Withdrawn 1"] == 900


def test_he_says_what_an_unknown_column_is(keeper, tmp_path):
    games = [{"Xyz" if header == "Turkey" else header: cell for header, cell in game("G1", "England").items()}]
    keeper.open(write_workbook(tmp_path / "club.xlsx", as_rows(games)))
    keeper.go("Columns")
    keeper.field("What Xyz is").select_option("Turkey")
    keeper.press("Set Xyz")
    got = keeper.download()
    assert ratings(got) == dict.fromkeys(SEVEN, 550) | {BOB: 900} and "Xyz" in read_sheet(got, "Games")[0]

    rows = [
        ["G1", power, player, "win" if player == CAT else "loss"] for power, player in zip(POWERS, SEVEN, strict=True)
    ]
    keeper.open(write_csv(tmp_path / "export.csv", [["Xa", "Xb", "Xc", "Xd"], *rows]))
    for header, meaning in (("Xa", "Game"), ("Xb", "Power"), ("Xc", "Player"), ("Xd", "Result")):
        keeper.field(f"What {header} is").select_option(meaning)
    keeper.press("Make the workbook")
    assert ratings(keeper.download()) == dict.fromkeys(SEVEN, 550) | {CAT: 900}


def test_he_says_what_a_column_of_players_is(keeper, tmp_path):
    players = [{"Player": "Zed Zane", "Start rating": 900}]
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "England")], players=players))
    keeper.go("Columns")
    keeper.field("What Start rating on Players is").select_option("Opening rating")
    keeper.press("Set Start rating on Players")
    assert ratings(keeper.download())["Zed Zane"] == 900


def test_he_says_what_the_columns_are_of_old_records_that_are_opened_for_a_purpose(keeper, tmp_path):
    games = [{"Xyz" if header == "Turkey" else header: cell for header, cell in game("G1", "England").items()}]
    keeper.page.get_by_text("Start for a club").click()
    club = keeper.page.get_by_role("group", name="A club")
    club.get_by_label("From old records").set_input_files(write_csv(tmp_path / "old.csv", as_rows(games)))
    keeper.field("What Xyz is").select_option("Turkey")
    keeper.press("Make the workbook")
    assert ratings(keeper.download()) == dict.fromkeys(SEVEN, 550) | {BOB: 900}


def test_a_further_list_is_made_seen_and_removed(keeper, tmp_path):
    games = [game("G1", "Austria", Press="full"), game("G2", "England", Press="none")]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    keeper.go("Further lists")
    keeper.press("Make a list")
    keeper.field("List").fill("Gunboat")
    keeper.field("Press").fill("none")
    keeper.press("Save the list")
    keeper.press("See it")
    assert [(row["Player"], row["Rating"]) for row in keeper.table("Ratings")[:1]] == [(SEVEN[1], "900")]
    assert by_player(read_report(keeper.download(), "Gunboat"), "Games") == dict.fromkeys(SEVEN, 1)
    keeper.go("Further lists")
    keeper.press("Remove")
    assert read_report(keeper.download(), "Gunboat") == []


def test_a_sheet_is_added_as_the_command_adds_it(keeper, tmp_path):
    path = write_workbook(tmp_path / "club.xlsx", random_games(1, 5))
    assert run("update", path).status == 0
    keeper.open(path)
    keeper.go("Add sheets")
    keeper.press("Add Player Card")
    downloaded = keeper.download()
    assert run("add", path, "Player Card").status == 0
    assert "Player Card" in sheet_parts(downloaded)
    assert parts(downloaded) == parts(path)
