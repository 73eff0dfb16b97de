"""Each message can be acted on in the page, and each button acts once.

Figures come from ODD's rule: among seven newcomers at 600, a solo takes 50 from each of the six.
"""

import time

import openpyxl
from playwright.sync_api import expect

from tests.support import SEVEN, as_rows, by_player, editing, game, read_report, write_csv, write_workbook

ANN, BOB, *_ = SEVEN
BOB_WON = dict.fromkeys(SEVEN, 550) | {BOB: 900}
SLIPS = {"Austria": "Austira", "England": "Englnd"}


def misspelt(name="G1"):
    return [{SLIPS.get(header, header): cell for header, cell in game(name, "England").items()}]


def ratings(keeper):
    return by_player(read_report(keeper.download(), "Ratings"), "Rating")


def old_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def say_the_slips(keeper):
    for meant, typed in SLIPS.items():
        keeper.field(f"What {typed} is").select_option(meant)
        keeper.wait()


def test_a_spreadsheet_with_misspelt_headers_gets_the_chooser(keeper, looks, tmp_path):
    keeper.open(old_workbook(tmp_path / "old.xlsx", Sheet1=[["Club results"], [], *as_rows(misspelt())]))
    say_the_slips(keeper)
    looks.check("The chooser")
    keeper.press("Make the workbook")
    assert ratings(keeper) == BOB_WON


def test_he_says_which_sheet_has_the_games(keeper, tmp_path):
    seasons = {"Old": as_rows([game("G0", "Austria")]), "New": as_rows([game("G1", "England")])}
    keeper.open(old_workbook(tmp_path / "old.xlsx", **seasons))
    expect(keeper.alert).to_contain_text("games on several sheets")
    keeper.field("The sheet with the games").select_option("New")
    keeper.press("Make the workbook")
    assert "Not brought over" in keeper.text() and ratings(keeper) == BOB_WON


def test_a_workbook_that_cannot_be_updated_can_be_made_into_a_new_one(keeper, tmp_path):
    keeper.open(old_workbook(tmp_path / "club.xlsx", Games=as_rows([game("G1", "England")]), Ratings=[["Mine"]]))
    expect(keeper.alert).to_contain_text("is not one that dipxl made")
    keeper.press("Make the workbook")
    assert keeper.download().name == "club ratings.xlsx" and ratings(keeper) == BOB_WON


def test_a_workbooks_misspelt_headers_are_settled_from_the_overview_or_by_a_button(keeper, looks, tmp_path):
    keeper.open(write_workbook(tmp_path / "club.xlsx", as_rows(misspelt())))
    looks.check("The overview's chooser")
    keeper.field("What Austira is").select_option("Austria")
    keeper.press("Set Austira")
    keeper.go("Checks")
    looks.check("Remedies")
    keeper.page.get_by_role("link", name="Go to Columns").first.click()
    expect(keeper.field("What Austira is")).to_have_value("Austria")
    keeper.go("Checks")
    keeper.field("Column C, Games!C1").fill("Engl")
    keeper.press("Read it as England")
    assert ratings(keeper) == BOB_WON and not keeper.asks_before_closing()


def test_imported_and_pasted_rows_get_the_chooser(keeper, tmp_path):
    keeper.page.get_by_text("Start from pasted text").click()
    keeper.page.get_by_label("Rows from a spreadsheet").fill("\n".join(map("\t".join, as_rows(misspelt()))))
    keeper.press("Make a workbook of it")
    say_the_slips(keeper)
    keeper.press("Make the workbook")
    assert ratings(keeper) == BOB_WON
    keeper.go("Import games")
    keeper.choose("Choose files", write_csv(tmp_path / "more.csv", as_rows([misspelt("G2")[0] | {"Result": "Italy"}])))
    say_the_slips(keeper)
    keeper.press("Add these games")
    assert by_player(read_report(keeper.download(), "Ratings"), "Games") == dict.fromkeys(SEVEN, 2)


def test_a_double_click_acts_once_on_every_kind_of_button(keeper, tmp_path):
    page, downloads = keeper.page, []
    page.on("download", lambda started: downloads.append(started))
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria"), game("G2", "England")]))
    for name in ("One", "Two", "Three"):
        keeper.edit(name)

    def twice(name):
        keeper.button(name).dblclick()
        keeper.wait()

    twice("Undo")
    expect(keeper.field("List name")).to_have_value("Two")
    keeper.press("Undo")
    twice("Redo")
    expect(keeper.field("List name")).to_have_value("Two")
    twice("Download")
    keeper.go("Publish")
    twice("Plain text")
    keeper.field("Issue name").fill("Spring")
    twice("Publish")
    assert not keeper.alert.count()
    keeper.go("Reports")
    twice("Player")
    assert keeper.table("Ratings")[0]["Player"] == ANN
    assert [each.suggested_filename for each in downloads] == ["club.xlsx", "club bulletin.txt"]

    keeper.go("Settings")
    keeper.field("Stake").fill("20")
    keeper.button("Set Stake").evaluate("button => { button.click(); button.click() }")
    keeper.go("Overview")
    assert keeper.text().count("Set Stake to 20") == 1


def test_a_double_tap_acts_once_on_a_phone(profile, tmp_path):
    keeper = profile(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)()
    keeper.open(write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")]))
    assert not keeper.page.get_by_role("link", name="Tournament").count()
    keeper.press("More")
    keeper.edit("One")
    keeper.edit("Two")
    box = keeper.button("Undo").bounding_box()
    browser, start = keeper.page.context.new_cdp_session(keeper.page), time.time()
    for at, kind in enumerate(("touchStart", "touchEnd") * 2):
        points = [{"x": box["x"] + 9, "y": box["y"] + 9}] if kind == "touchStart" else []
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + at * 0.06})
    expect(keeper.button("Redo")).to_be_enabled()
    keeper.wait()
    expect(keeper.field("List name")).to_have_value("One")


def test_the_whole_list_is_the_one_that_was_shown_and_publish_has_the_revision(keeper, looks, tmp_path):
    others = [f"Newcomer {letter}" for letter in "TUVWXYZ"]
    path = write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria", Press="full"), game("G2", "Italy", others)])
    with editing(path) as book:
        lists = book.create_sheet("Lists")
        lists.append(["List", "Press"])
        lists.append(["Talk", "full"])
    keeper.open(path)
    keeper.go("Reports")
    keeper.field("List").select_option("Talk")
    assert len(keeper.table("Ratings")) == 7
    keeper.go("Overview")
    keeper.page.get_by_role("link", name="See the whole list").click()
    assert len(keeper.table("Ratings")) == 14

    keeper.go("Publish")
    revision = keeper.page.get_by_label("A revision")
    assert not revision.count()
    keeper.field("Issue name").fill("Spring")
    keeper.press("Publish")
    revision.check()
    looks.check("A revision")
    got = keeper.download("Plain text")
    assert got.name == "club bulletin revision.txt" and "Revision of Spring" in got.read_text(encoding="utf-8")
