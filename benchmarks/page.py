"""Times the page in Chromium, from file:// with the network off, and an Update in it against a native one.

python -m benchmarks.page [--picture docs/pictures/page.png]

Making a workbook of the judges' games is timed too, if DIPXL_ARCHIVE is set to that CSV file.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import invented
from benchmarks.speed import DIPXL, TURNS, add_game, measure, plain_workbook
from dipxl import update_bytes
from tests.page.keeper import Keeper, launch

#: Milliseconds from a control's event until the page has been at work and is at rest again, and has been drawn.
TIMER = """(type) => {
    const frame = () => new Promise(requestAnimationFrame);
    const isBusy = () => document.querySelector("[aria-busy=true]");
    window.timed = new Promise((resolve) => addEventListener(type, async () => {
        const start = performance.now();
        do await frame(); while (isBusy());
        resolve(performance.now() - start);
    }, { once: true, capture: true }));
}"""
#: Milliseconds for each of 120 frames, while a table is scrolled by a screenful in each.
SCROLLER = """async (box) => {
    const times = [];
    for (let last = performance.now(); times.length < 120; last += times.at(-1)) {
        box.scrollTop += 500;
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - last);
    }
    return times;
}"""


def timed(keeper, event, action):
    keeper.page.evaluate(TIMER, event)
    action()
    seconds = keeper.page.evaluate("timed") / 1000
    keeper.wait()
    return seconds


def workbook(folder, games, players):
    """One that holds its reports and has gained a game."""
    *rows, last = invented.games(games + 1, players)
    path = plain_workbook(folder / f"{games}.xlsx", rows)
    measure([*DIPXL, "update", path])
    add_game(path, last)
    return path


def fresh(browser, built, folder):
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 800})
    return Keeper(context.new_page(), built, folder)


def start_and_update(browser, built, folder):
    """Each turn has a page of its own, so its Update is the first that it is given."""
    path, turns = workbook(folder, 3000, 900), []
    for _ in range(TURNS):
        keeper = fresh(browser, built, folder)
        started = keeper.page.evaluate("performance.now()") / 1000
        keeper.page.wait_for_timeout(2000)  # He is choosing his file.
        in_page = timed(keeper, "change", lambda keeper=keeper: keeper.open(path))
        assert "3,001 games rated" in keeper.text()
        keeper.page.context.close()
        command = measure([*DIPXL, "update", path, "-o", folder / "out.xlsx"])[0]
        (folder / "out.xlsx").unlink()
        start = time.perf_counter()
        update_bytes(path.read_bytes())
        turns.append((started, in_page, command, time.perf_counter() - start))
    started, in_page, command, call = map(statistics.median, zip(*turns, strict=True))
    print(f"Start-up: {started:.1f} s")
    print(f"Update of 3,000 games: {in_page:.2f} s in the page; {command:.2f} s by dipxl update", end=" ")
    print(
        f"({in_page / command:.1f} times); {call:.2f} s by update_bytes in a warm Python ({in_page / call:.1f} times)"
    )


def what_if(keeper, folder):
    keeper.open(workbook(folder, 300, 100))
    keeper.go("What if")
    slider = keeper.field("Handicap")
    times = [timed(keeper, "input", lambda at=at: slider.fill(str(at))) for at in range(11, 31)]
    print(f"What-if at 300 games: median {statistics.median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")


def edit(keeper, folder):
    """Corrects one game after another. The preview is timed from the tick, and so includes the pause for typing."""
    keeper.open(workbook(folder, 300, 100))
    keeper.page.get_by_role("link", name="Games", exact=True).click()
    previews, accepts = [], []
    for at in range(10):
        keeper.page.locator(f"[data-place='{at}']").click()
        keeper.wait()
        tick = keeper.page.get_by_role("checkbox", checked=False).first
        previews.append(timed(keeper, "click", tick.click))
        accepts.append(timed(keeper, "click", lambda: keeper.press("Accept")))
    for what, times in (("its preview", previews), ("from Accept to the grid", accepts)):
        print(f"An edit at 300 games, {what}: median {statistics.median(times) * 1000:.0f} ms", end=", ")
        print(f"slowest {max(times) * 1000:.0f} ms")


def long_table(keeper, folder):
    keeper.open(workbook(folder, 7200, 2000))
    keeper.go("Reports")
    keeper.press("History")
    frame = statistics.median(keeper.page.get_by_role("region", name="History table").evaluate(SCROLLER))
    sort = timed(keeper, "click", lambda: keeper.press("Player"))
    search = timed(keeper, "input", lambda: keeper.field("Search History").fill("france"))
    print(
        f"50,407 rows: {frame:.0f} ms a frame scrolling, {sort * 1000:.0f} ms to sort, {search * 1000:.0f} ms to search"
    )


def archive(keeper, folder):
    """Opens the judges' archive, which makes a new workbook of it as `new --from` does."""
    if not (source := os.environ.get("DIPXL_ARCHIVE")):
        print("The judges' archive is left out: DIPXL_ARCHIVE is not set.")
        return
    keeper.page.wait_for_timeout(2000)  # He is choosing his file.
    in_page = timed(keeper, "change", lambda: keeper.open(source))
    assert "is a new workbook" in keeper.text()
    command = measure([*DIPXL, "new", folder / "archive.xlsx", "--from", source])[0]
    print(f"A workbook of the judges' archive: {in_page:.1f} s in the page; {command:.1f} s by dipxl new --from")


def picture(keeper, path):
    """The sample, with one more invented game added."""
    keeper.press("Try the sample")
    players = [row["Player"] for row in keeper.table("Top board")]
    keeper.go("Add a result")
    keeper.field("Game").fill("2025F")
    keeper.field("Finished").fill("2025-11-20")
    for power, player, centres in zip(invented.POWERS, players, (0, 4, 14, 0, 3, 13, 0), strict=True):
        keeper.field(power).fill(player)
        keeper.field(f"{power} centres").fill(str(centres))
    for power in ("France", "Russia"):
        keeper.field(f"{power} won or drew").check()
    keeper.wait()
    keeper.press("Accept")
    keeper.page.get_by_role("status").get_by_text("Added").wait_for(state="hidden")
    keeper.page.screenshot(path=path)


def main(arguments):
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        built = folder / "dipxl.html"
        subprocess.run([*DIPXL, "page", "-o", built], check=True)
        if arguments[:1] == ["--picture"]:
            picture(fresh(browser, built, folder), arguments[1])
            return
        print(f"Chromium {browser.version}, Python {sys.version.split()[0]}, {os.cpu_count()} cores")
        start_and_update(browser, built, folder)
        for job in (what_if, edit, long_table, archive):
            job(fresh(browser, built, folder), folder)


if __name__ == "__main__":
    main(sys.argv[1:])
