"""A director's weekend in the page: three rounds, with a double, a late arrival and a corrected result.

Under C-Diplo a draw gives each power 1, its centres, and 38, 14 and 7 for the first three places; a solo gives 100.
"""

from collections import Counter

from playwright.sync_api import expect

from tests.events.cups import Cup, entrants
from tests.support import POWERS, by_player, read_report, read_sheet

ENTRANTS = [f"Player {number}" for number in range(1, 28)]
CENTRES = (10, 8, 6, 5, 3, 2, 0)
DRAW_SCORES = (49, 23, 14, 6, 4, 3, 1)
SOLO, SOLO_SCORES = (2, 8, 6, 0, 0, 0, 18), (0, 0, 0, 0, 0, 0, 100)


def boards(keeper):
    return [[row["Player"] for row in keeper.table(f"Board {number}")] for number in (1, 2, 3, 4)]


def type_centres(keeper, button, centres):
    keeper.press(button)
    expect(keeper.field("Austria centres")).to_be_focused()
    keeper.page.keyboard.type("\n".join(map(str, centres)))


def enter(keeper, button, centres):
    type_centres(keeper, button, centres)
    keeper.page.keyboard.press("Enter")
    expect(keeper.page.get_by_role("dialog")).to_have_count(0)


def test_a_director_runs_three_rounds(keeper, looks):
    page = keeper.page
    keeper.press("Start an empty list")
    keeper.go("Tournament")
    keeper.field("Event").fill("Spring Cup")
    keeper.field("Scoring").select_option("C-Diplo")
    keeper.field("Rounds").fill("3")
    keeper.press("Make the event")
    keeper.field("Names, one on each line").fill("\n".join(ENTRANTS))
    keeper.press("Enter them")
    assert "27 players, 1 short of 4 boards" in keeper.text()
    keeper.field("Spare for Player 5").select_option("double")
    looks.check("Entrants")
    keeper.press("Go to the boards")
    keeper.press("Seat round 1")
    rounds = [boards(keeper)]
    assert Counter(player for board in rounds[0] for player in board) == Counter([*ENTRANTS, "Player 5"])

    keeper.press("Print and publish")
    keeper.field("Board call by name").uncheck()
    expect(page.frame_locator("iframe").locator(".slip")).to_have_count(4)
    expect(page.frame_locator("iframe").locator(".names")).to_have_count(0)
    page.frames[1].evaluate("window.print = () => { window.isPrinted = true }; 0")
    keeper.press("Print")
    assert page.frames[1].evaluate("window.isPrinted")
    keeper.press("Boards")

    type_centres(keeper, "Enter the result of Board 1", (*CENTRES[:6], 1))
    keeper.press("Save the board")
    expect(page.get_by_role("dialog")).to_contain_text("These add up to 35, but the board has 34.")
    looks.check("A slip")
    keeper.field("Turkey centres").fill("0")
    keeper.field("Turkey year out").fill("5")
    keeper.press("Save the board")
    for number in (2, 3):
        enter(keeper, f"Enter the result of Board {number}", CENTRES)
    assert "Still out: round 1 board 4." in keeper.text()
    looks.check("Boards")
    enter(keeper, "Enter the result of Board 4", CENTRES)

    keeper.press("Entrants")
    keeper.field("Names, one on each line").fill("Lena Late")
    keeper.press("Enter them")
    expect(keeper.field("Lena Late plays round 1")).not_to_be_checked()
    keeper.press("Boards")
    keeper.press("Projector")
    looks.check("Projector")
    with page.expect_popup() as opened:
        keeper.press("In its own window")
    for number in (2, 3):
        keeper.press(f"Seat round {number}")
        rounds.append(boards(keeper))
        assert sorted(player for board in rounds[-1] for player in board) == sorted([*ENTRANTS, "Lena Late"])
        expect(opened.value.get_by_role("table").first).to_contain_text(f"Austria{rounds[-1][0][0]}England")
        for board in (1, 2, 3, 4):
            enter(keeper, f"Enter the result of Board {board}", CENTRES)
    keeper.press("Round 1")
    enter(keeper, "Correct the result of Board 1", SOLO)

    totals = Counter()
    for number, seated in enumerate(rounds, 1):
        better = {}
        for at, board in enumerate(seated, 1):
            for player, score in zip(board, SOLO_SCORES if number == at == 1 else DRAW_SCORES, strict=True):
                better[player] = max(score, better.get(player, 0))
        totals.update(better)
    champion = max(totals, key=totals.get)
    keeper.press("Standings")
    assert by_player(keeper.table("Standings"), "Score") == {name: f"{score}.00" for name, score in totals.items()}
    keeper.press("Awards")
    assert {"Award": "Champion", "Winner": champion}.items() <= keeper.table("Awards")[0].items()
    expect(opened.value.locator("header")).to_contain_text(f"Final standings. Champion: {champion}.")
    keeper.press("Print and publish")
    assert f"Champion: {champion}." in keeper.download("Plain text").read_text(encoding="utf-8")

    got = keeper.download()
    assert by_player(read_report(got, "League"), "Score") == totals
    played = by_player(read_report(got, "Ratings"), "Games")
    assert played == dict.fromkeys(ENTRANTS, 3) | {"Player 5": 4, "Lena Late": 2}
    assert not any("(out" in str(cell) for row in read_sheet(got, "Games") for cell in row)
    powers = Counter(
        (power, name) for seated in rounds for each in seated for power, name in zip(POWERS, each, strict=True)
    )
    assert set(powers.values()) == {1}


def test_a_no_show_a_void_board_a_season_and_a_circuit(keeper, looks, tmp_path):
    keeper.open(
        Cup([], entrants(14, Spare={13: "double", 14: "double"}), Scoring="C-Diplo").save(tmp_path / "cup.xlsx")
    )
    keeper.go("Tournament")
    keeper.press("Go to the boards")
    keeper.press("Seat round 1")
    keeper.press("Entrants")
    keeper.field("Player 1 plays round 1").uncheck()
    keeper.press("Boards")
    keeper.press("Change the fewest seats")
    expect(keeper.page.get_by_role("dialog")).to_contain_text("Player 1 leaves")
    looks.check("Who moves")
    keeper.press("Change them")
    enter(keeper, "Enter the result of Board 1", CENTRES)
    keeper.press("Enter the result of Board 2")
    keeper.field("It counts for").select_option("void")
    keeper.press("Save the board")
    looks.check("A void board")
    keeper.press("Restore Board 2")
    enter(keeper, "Enter the result of Board 2", SOLO)
    champion = keeper.table("Board 2")[-1]["Player"]

    keeper.press("Add a game")
    expect(keeper.field("Event")).to_have_value("Cup")
    keeper.go("Tournament")
    keeper.press("Close the season")
    assert "Final standings." in keeper.text()
    keeper.go("Circuits")
    keeper.press("Make a circuit")
    keeper.field("Circuit").fill("Grand Prix")
    keeper.field("Points").fill("25; 18; 15")
    keeper.press("Save the circuit")
    assert {"Player": champion, "Points": "25.00"}.items() <= keeper.table("Circuit Standings")[0].items()
    looks.check("Circuits")


def test_what_is_half_typed_outlasts_a_new_name_for_a_player_or_the_event(keeper, tmp_path):
    keeper.open(Cup([], entrants(7), Scoring="C-Diplo").save(tmp_path / "cup.xlsx"))
    keeper.go("Tournament")
    keeper.field("Names, one on each line").fill("Lena La")
    keeper.press("Go to the boards")
    keeper.press("Seat round 1")
    type_centres(keeper, "Enter the result of Board 1", CENTRES)
    keeper.page.keyboard.press("Escape")
    austria = keeper.table("Board 1")[0]["Player"]
    keeper.go("Players")
    keeper.press(austria)
    keeper.field("Player").fill("Nan Other")
    keeper.press("Accept")
    keeper.go("Tournament")
    keeper.press("Rules")
    keeper.field("Event").fill("Plate")
    keeper.press("Save the rules")

    keeper.press("Enter the result of Board 1")
    expect(keeper.field("Austria player")).to_have_value("Nan Other")
    keeper.press("Save the board")
    assert [row["Centres"] for row in keeper.table("Board 1")] == list(map(str, CENTRES))
    keeper.press("Entrants")
    expect(keeper.field("Names, one on each line")).to_have_value("Lena La")
    keeper.field("Names, one on each line").fill("")
    keeper.download()
    assert not keeper.asks_before_closing()
