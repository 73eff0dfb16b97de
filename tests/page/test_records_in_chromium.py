"""Games, Players and the other sheets, in a browser. Among newcomers at 600, a solo takes 50 from each other."""

from playwright.sync_api import expect

from tests.page.test_desk import seat_rows
from tests.page.test_records import OTHERS, solo
from tests.support import POWERS, SEVEN, by_player, game, read_report, read_sheet, write_workbook

ANN, BOB, CAT, *_ = SEVEN


def ratings(keeper, sheet="Ratings"):
    return by_player(read_report(keeper.download(), sheet), "Rating")


def go_to_games(keeper):
    """Import games has the word too."""
    keeper.page.get_by_role("navigation", name="Jobs").get_by_role("link", name="Games", exact=True).click()
    keeper.wait()


def seat(keeper, players):
    for power, name in zip(POWERS, players, strict=True):
        keeper.field(power).fill(name)


def test_a_game_is_corrected_and_voided_and_a_player_renamed(keeper, looks, tmp_path):
    games = [row | {"Venue": "Lion"} for row in (*seat_rows("G1", "Austria"), *seat_rows("G2", "Austria", OTHERS))]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    go_to_games(keeper)
    looks.check("Games")
    keeper.press("G1")
    expect(keeper.button("Accept")).to_be_disabled()
    keeper.field("Austria won or drew").uncheck()
    keeper.field("France won or drew").check()
    keeper.field("Italy").fill(BOB)
    assert f"Italy {BOB} would be rated for both" in keeper.text()
    expect(keeper.field("Italy")).to_have_attribute("aria-invalid", "true")
    expect(keeper.button("Accept")).to_be_disabled()
    keeper.page.get_by_text("More about each player").click()
    looks.check("A game with an error")
    keeper.field("Italy").fill(SEVEN[4])
    assert by_player(keeper.table("Who moves"), "Change") == {CAT: "+350", ANN: "-350"}
    keeper.press("Accept")
    expect(keeper.button("G1")).to_be_focused()
    keeper.press("G2")
    keeper.press("Void this game")
    keeper.press("Accept")
    assert [(row["Game"], row["Status"]) for row in keeper.table("Games")] == [("G2", "void"), ("G1", "")]

    keeper.go("Players")
    looks.check("Players")
    keeper.press(CAT)
    keeper.field("Player").fill("Cat Zane")
    keeper.field("Private").select_option("yes")
    assert "No rating moves" in keeper.text()
    looks.check("A player")
    keeper.press("Accept")
    assert by_player(keeper.table("Players"), "Also known as")["Cat Zane"] == CAT
    assert ratings(keeper) == solo("Cat Zane", [each for each in SEVEN if each != CAT])

    keeper.go("Other sheets")
    keeper.press("Maps")
    keeper.press("Add a map")
    keeper.field("Map").fill("Duel")
    keeper.field("Powers").fill("North; South")
    looks.check("A map")
    keeper.press("Accept")
    assert keeper.table("Maps") == [{"Map": "Duel", "Powers": "North; South"}]


def test_a_long_grid_is_searched_and_walked_by_keyboard(keeper, tmp_path):
    games = [game(f"G{at}", "A", [f"Player {at % 40 * 7 + each}" for each in range(7)]) for at in range(400)]
    keeper.open(write_workbook(tmp_path / "club.xlsx", games))
    go_to_games(keeper)
    assert len(keeper.table("Games")) < 100
    keeper.field("Search Games").focus()
    for key, name in (("ArrowDown", "G399"), ("End", "G0"), ("ArrowUp", "G1"), ("ArrowUp", "G2")):
        keeper.page.keyboard.press(key)
        expect(keeper.button(name)).to_be_focused()
        expect(keeper.button(name)).to_be_in_viewport()
    keeper.page.keyboard.press("Enter")
    expect(keeper.field("Game")).to_have_value("G2")
    keeper.press("Cancel")
    expect(keeper.button("G2")).to_be_focused()
    keeper.page.set_viewport_size({"width": 390, "height": 800})
    keeper.field("Search Games").fill("g123")
    keeper.page.get_by_role("cell", name="Player 21", exact=True).click()
    expect(keeper.field("Game")).to_have_value("G123")


def test_what_is_half_typed_is_found_again_and_never_reaches_another_game(keeper, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    keeper.go("Add a result")
    keeper.field("Game").fill("G2")
    keeper.go("Further lists")
    keeper.press("Make a list")
    keeper.field("List").fill("Season 2025/26")
    keeper.page.go_back()
    expect(keeper.field("Game")).to_have_value("G2")
    seat(keeper, OTHERS)
    keeper.field("Austria won or drew").check()
    keeper.press("Accept")
    go_to_games(keeper)
    keeper.press("G2")
    keeper.field("Turkey").fill("Zed Zane")
    keeper.go("Further lists")
    keeper.press("Save the list")
    go_to_games(keeper)
    expect(keeper.field("Turkey")).to_have_value("Zed Zane")
    assert ratings(keeper, "Season 2025-26")[ANN] == 900

    keeper.go("Overview")
    keeper.press("Undo")
    keeper.press("Undo")
    keeper.go("Add a result")
    seat(keeper, OTHERS)
    keeper.field("England won or drew").check()
    keeper.press("Accept")
    go_to_games(keeper)
    assert "changed or gone" in keeper.text() and "Turkey: Zed Zane" in keeper.text()
    keeper.press("Discard it")
    assert ratings(keeper) == solo(ANN) | solo(OTHERS[1], OTHERS)


def test_a_result_goes_under_his_own_headers_and_he_chooses_a_spelling(keeper, looks, tmp_path):
    rows = [["No.", *POWERS, "Who won"], [1, "Sam Colins", *SEVEN[1:], "France"]]
    keeper.open(write_workbook(tmp_path / "club.xlsx", rows))
    keeper.go("Add a result")
    keeper.field("Game").fill("2")
    seat(keeper, ["Sam Collins", *OTHERS[1:]])
    keeper.field("Austria won or drew").check()
    looks.check("Which column")
    keeper.press("No. is Game")
    assert "Austria Sam Collins looks like Sam Colins" in keeper.text()
    keeper.press("Accept")
    keeper.go("Checks")
    keeper.page.get_by_role("radio", name="Sam Collins").check()
    keeper.press("Same person")
    got = keeper.download()
    assert read_sheet(got, "Games") == [*rows, [2, "Sam Collins", *OTHERS[1:], "Austria"]]
    assert by_player(read_report(got, "Ratings"), "Games")["Sam Collins"] == 2


def test_the_sample_is_cleared_in_one_step(keeper):
    keeper.press("Try the sample")
    keeper.press("Clear the sample")
    assert "Nobody is rated yet" in keeper.text() and "invented" not in keeper.text()
    keeper.press("Undo")
    assert "invented" in keeper.text()
    go_to_games(keeper)
    keeper.press("Clear the sample")
    assert keeper.table("Games") == []
    keeper.go("Players")
    assert keeper.table("Players") == [] and "invented" not in keeper.text()
    keeper.press("Undo")
    assert len(keeper.table("Players")) == 24


def test_a_large_workbook_is_previewed_only_when_he_asks(keeper, looks, tmp_path):
    tables = ([f"{name} {number}" for name in SEVEN] for number in range(1000))
    others = [game(f"V{number}", "Austria", players) | {"Status": "void"} for number, players in enumerate(tables)]
    keeper.open(write_workbook(tmp_path / "site.xlsx", [*others, game("G1", "Austria")]))
    go_to_games(keeper)
    keeper.press("G1")
    expect(keeper.button("Preview")).to_be_disabled()
    keeper.field("Austria won or drew").uncheck()
    keeper.field("England won or drew").check()
    # The page comes to rest only when no preview is on its way.
    assert "Press Preview" in keeper.text()
    expect(keeper.button("Accept")).to_be_disabled()
    looks.check("A game that waits for Preview")
    keeper.press("Preview")
    assert by_player(keeper.table("Who moves"), "Change") == {BOB: "+350", ANN: "-350"}

    keeper.field("England won or drew").uncheck()
    keeper.field("France won or drew").check()
    assert "+350" not in keeper.text()
    expect(keeper.button("Accept")).to_be_disabled()
    keeper.field("Game").press("Enter")
    assert by_player(keeper.table("Who moves"), "Change") == {CAT: "+350", ANN: "-350"}
    keeper.press("Accept")
    assert ratings(keeper) == solo(CAT, [each for each in SEVEN if each != CAT])
