"""Nothing is lost: recovery copies, downloads that may not arrive, saving after every change, and half-typed forms."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.events.cups import Cup, entrants
from tests.page.keeper import PATIENCE, Looks
from tests.support import SEVEN, game, read_sheet, write_workbook

ANN = SEVEN[0]
_COPIES = """() => new Promise((resolve) => {
    const opening = indexedDB.open("dipxl recovery copies");
    opening.onupgradeneeded = () => { opening.transaction.abort(); resolve([]) };
    opening.onsuccess = () => {
        const reading = opening.result.transaction(["copies", "workbooks"]);
        const [copies, workbooks] = ["copies", "workbooks"].map((name) => reading.objectStore(name).getAll());
        reading.oncomplete = () => {
            opening.result.close();
            resolve(workbooks.result.map((data, at) => ({ ...copies.result[at], data: [...data] })));
        };
    };
})"""
_DENIED = "() => { throw new DOMException('Denied', 'SecurityError') }"


@pytest.fixture
def club(tmp_path):
    return write_workbook(tmp_path / "club.xlsx", [game("G1", "Austria")])


def until(keeper, is_so):
    deadline = time.monotonic() + PATIENCE / 1000
    while not is_so():
        assert time.monotonic() < deadline
        keeper.page.wait_for_timeout(50)


def copies(keeper, are_ready=lambda found: True):
    """The copies that are really in the browser's storage, once they are as expected."""
    until(keeper, lambda: are_ready(keeper.page.evaluate(_COPIES)))
    return keeper.page.evaluate(_COPIES)


def with_a_copy(keeper, path, list_name="Our club"):
    keeper.open(path)
    keeper.edit(list_name)
    if keeper.button("Keep a copy").count():
        keeper.press("Keep a copy")
    keeper.page.get_by_role("link", name="Not saved yet").click()
    expect(keeper.page.get_by_text("The recovery copy is up to date.")).to_be_visible()
    return keeper


def kill(keeper):
    """Ends the tab's process, so that none of the page's own code has a last word."""
    with keeper.page.expect_event("crash"), suppress(Error):
        keeper.page.goto("chrome://crash")
    keeper.page.close()


def test_a_directors_killed_tab_comes_back_with_its_results_and_a_half_typed_slip(profile, axe, tmp_path):
    new_tab = profile()
    first = new_tab()
    looks = Looks(first, axe)
    first.open(Cup([], entrants(14), Scoring="C-Diplo").save(tmp_path / "cup.xlsx"))
    first.go("Tournament")
    first.press("Go to the boards")
    first.press("Seat round 1")
    assert first.stored() == [] and "Anyone who uses this browser could read it" in first.text()
    looks.check("The question")
    first.press("Keep a copy")
    first.press("Enter the result of Board 1")
    first.page.keyboard.type("10\n8\n6\n5\n3\n2\n0\n")
    expect(first.page.get_by_role("dialog")).to_have_count(0)
    board = first.table("Board 1")
    assert "Round 1 is in" not in first.text()
    first.press("Enter the result of Board 2")
    first.page.keyboard.type("18\n16")
    copies(first, lambda found: any(slip["centres"][1] == "16" for each in found for slip in each["drafts"].values()))
    kill(first)

    second = new_tab()
    expect(second.page.get_by_label("Recovery copies")).to_contain_text("cup.xlsx")
    later_looks = Looks(second, axe)
    later_looks.check("A copy on offer")
    second.press("Carry on")
    assert second.table("Board 1") == board and "Half typed" in second.text()
    assert not second.button("Keep a copy").count()
    second.press("Enter the result of Board 2")
    assert [second.field(f"{power} centres").input_value() for power in ("Austria", "England")] == ["18", "16"]
    second.field("France centres").click()
    second.page.keyboard.type("0\n0\n0\n0\n0\n")
    expect(second.page.get_by_label("Time to save")).to_contain_text("Round 1 is in. Save the workbook")
    later_looks.check("The reminder")
    assert len(copies(second)) == 1
    second.download("Download it now")
    assert "Round 1 is in" not in second.text() and not second.asks_before_closing()
    copies(second, lambda found: not found)
    assert not looks.faults and not later_looks.faults


def test_a_refused_download_is_not_said_to_have_arrived_and_drops_no_copy(profile, axe, club):
    new_tab = profile(accept_downloads=False)
    keeper = new_tab()
    looks = Looks(keeper, axe)
    keeper.open(club)
    keeper.edit()
    with keeper.page.expect_download() as refused:
        keeper.press("Download")
    assert refused.value.failure()
    assert "cannot tell whether club.xlsx arrived" in keeper.text() and keeper.asks_before_closing()
    assert "Nothing to save" not in keeper.page.get_by_role("banner").inner_text()
    looks.check("After a download")
    keeper.press("Keep a copy")
    until(keeper, lambda: not keeper.asks_before_closing())
    keeper.page.reload()
    keeper.press("Carry on")
    expect(keeper.page.get_by_role("heading", level=1)).to_have_text("Our club")
    assert keeper.asks_before_closing() and not looks.faults


def test_a_copy_goes_when_the_download_is_opened_when_it_is_discarded_and_after_a_week(profile, club):
    keeper = with_a_copy(profile()(), club)
    got = keeper.download(confirms=False)
    assert [bytes(each["data"]) for each in copies(keeper)] == [got.read_bytes()]
    keeper.open(got)
    copies(keeper, lambda found: not found)

    with_a_copy(keeper, club)
    keeper.open(club)
    keeper.press("Leave them")
    assert keeper.download("Download the copy").read_bytes() == got.read_bytes()
    keeper.press("Discard")
    keeper.press("Discard it")
    copies(keeper, lambda found: not found)

    with_a_copy(keeper, club)
    for days, left in ((6, 1), (8, 0)):
        later = 1000 * (time.time() + days * 24 * 60 * 60)
        keeper.page.add_init_script(f"Date.now = () => {later}")
        keeper.page.once("dialog", lambda asked: asked.accept())
        keeper.page.reload()
        expect(keeper.button("Carry on")).to_have_count(left)
        copies(keeper, lambda found, left=left: len(found) == left)


def test_two_tabs_on_one_workbook_keep_a_copy_each(profile, axe, club):
    new_tab = profile()
    first, second = with_a_copy(new_tab(), club, "First"), new_tab()
    expect(second.page.get_by_label("Recovery copies")).to_contain_text("open in another tab")
    assert not second.button("Carry on").count()
    with_a_copy(second, club, "Second")
    assert len({each["book"]["digest"] for each in copies(second)}) == 2
    looks = Looks(second, axe)
    looks.check("Saving")
    second.download()
    copies(second, lambda found: len(found) == 1)
    first.page.close()
    second.press("Carry on")
    expect(second.page.get_by_role("heading", level=1)).to_have_text("First")
    assert not looks.faults


def test_a_forgotten_player_leaves_this_copy_and_older_ones_are_pointed_out(profile, club, tmp_path):
    keeper = with_a_copy(profile()(), club)
    keeper.open(club)
    keeper.press("Leave them")
    with_a_copy(keeper, club, "Another name")
    keeper.go("Publish")
    keeper.field("Player to forget").fill(ANN)
    keeper.press("Forget")
    expect(keeper.page.get_by_label("Recovery copies")).to_contain_text("may still name him")
    keeper.press("Discard")
    keeper.press("Discard it")
    (copy,) = copies(keeper, lambda found: len(found) == 1)
    (tmp_path / "copy.xlsx").write_bytes(bytes(copy.pop("data")))
    assert read_sheet(tmp_path / "copy.xlsx", "Games")[1][1] == "Withdrawn 1" and ANN not in str(copy)


def test_a_no_is_remembered_and_nothing_of_his_is_stored(profile, club):
    new_tab = profile()
    first = new_tab()
    first.open(club)
    first.edit()
    first.press("Keep none")
    second = new_tab()
    second.open(club)
    second.edit()
    assert not second.button("Keep a copy").count() and copies(second) == []


@pytest.mark.parametrize("refusing", ["IDBFactory.prototype.open", "Storage.prototype.setItem"])
def test_with_storage_refused_the_page_says_so_and_goes_on(profile, club, refusing):
    keeper = profile(f"{refusing} = {_DENIED}")()
    keeper.open(club)
    keeper.edit()
    keeper.press("Keep a copy")
    expect(keeper.page.get_by_label("No recovery copy")).to_contain_text("will not store a recovery copy")
    keeper.edit("Our society")
    assert ["List name", "Our society"] in read_sheet(keeper.download("Download it now"), "Settings")


def test_with_storage_full_the_page_says_so_and_tries_again(profile, axe, club):
    keeper = profile()()
    browser = keeper.page.context.new_cdp_session(keeper.page)
    browser.send("Storage.overrideQuotaForOrigin", {"origin": "file://", "quotaSize": 1})
    keeper.open(club)
    keeper.edit()
    keeper.press("Keep a copy")
    expect(keeper.page.get_by_label("No recovery copy")).to_contain_text("no room left")
    looks = Looks(keeper, axe)
    looks.check("Storage is full")
    browser.send("Storage.overrideQuotaForOrigin", {"origin": "file://"})
    keeper.edit("Our society")
    expect(keeper.page.get_by_label("No recovery copy")).to_have_count(0)
    assert len(copies(keeper)) == 1 and not looks.faults


def test_every_change_is_saved_in_place_until_someone_else_changes_the_file(profile, club, tmp_path):
    keeper = profile()()
    keeper.open(club)
    keeper.stand_in_for_the_picker(club.name, club.read_bytes())
    keeper.edit()
    keeper.press("Keep a copy")
    keeper.press("Save after every change")
    keeper.edit("Our society")
    expect(keeper.page.get_by_role("banner")).to_contain_text("Nothing to save")
    saved = tmp_path / "saved.xlsx"
    saved.write_bytes(keeper.on_disk())
    assert ["List name", "Our society"] in read_sheet(saved, "Settings")
    copies(keeper, lambda found: not found)

    keeper.page.evaluate("window.disk = new Uint8Array([1])")
    keeper.press("Undo")
    expect(keeper.alert).to_contain_text("Saving after every change is now off")
    assert keeper.on_disk() == b"\1" and copies(keeper, bool)


def test_another_workbook_of_the_same_name_is_never_saved_over_the_first(keeper, club, tmp_path):
    keeper.open(club)
    keeper.stand_in_for_the_picker(club.name, club.read_bytes())
    keeper.page.get_by_role("link", name="Saving").click()
    keeper.field("Save in place after every change").click()
    expect(keeper.field("Save in place after every change")).to_be_checked()
    first = keeper.on_disk()
    (tmp_path / "other").mkdir()
    keeper.open(write_workbook(tmp_path / "other" / club.name, [game("G9", "Italy")]))
    keeper.edit()
    assert keeper.on_disk() == first


def test_half_typed_forms_survive_another_screen_and_count_as_unsaved(keeper, looks, tmp_path):
    cup = Cup([game("G1", "Austria", Notes="x"), game("G1", "Italy")], entrants(7), Scoring="C-Diplo")
    keeper.open(cup.save(tmp_path / "cup.xlsx"))
    keeper.download()
    assert not keeper.asks_before_closing()
    boxes = {
        "Settings": keeper.field("Stake"),
        "Checks": keeper.page.locator(".mend input").first,
        "Import games": keeper.page.get_by_label("An end-of-game statement"),
        "Tournament": keeper.field("Names, one on each line"),
    }
    for screen, box in boxes.items():
        keeper.go(screen)
        box.fill(f"Half of {screen}")
    for screen, box in boxes.items():
        keeper.go(screen)
        expect(box).to_have_value(f"Half of {screen}")
    keeper.open(tmp_path / "cup.xlsx")
    keeper.press("Go back")
    keeper.page.get_by_role("link", name="A form is half typed").click()
    looks.check("Saving, with forms")
    for screen in boxes:
        assert keeper.asks_before_closing()
        keeper.press(f"Discard what is typed on {screen}")
        keeper.press("Discard it")
    assert not keeper.asks_before_closing()
    keeper.go("Settings")
    expect(keeper.field("Stake")).to_have_value("")


def test_a_slip_survives_escape_but_not_cancel_and_never_lands_on_a_redrawn_board(keeper, tmp_path):
    keeper.open(Cup([], entrants(14), Scoring="C-Diplo").save(tmp_path / "cup.xlsx"))
    keeper.go("Tournament")
    keeper.press("Go to the boards")
    keeper.press("Seat round 1")

    def reopened_after(leave):
        keeper.field("Austria centres").fill("9")
        leave()
        keeper.press("Enter the result of Board 1")
        return keeper.field("Austria centres").input_value()

    def redraw():
        keeper.page.keyboard.press("Escape")
        keeper.press("Draw by a new lot")
        keeper.press("Redraw it")

    keeper.press("Enter the result of Board 1")
    assert reopened_after(lambda: keeper.page.keyboard.press("Escape")) == "9"
    assert reopened_after(lambda: keeper.press("Cancel")) == ""
    assert reopened_after(redraw) == ""
