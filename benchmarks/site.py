"""Measures the players' site for the judges' archive: its size, and how soon Chromium shows it from file://.

python -m benchmarks.site ../shared/data/judge-games.csv
python -m benchmarks.site --picture docs/pictures/site.png
"""

import statistics
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from dipxl.jobs import pipeline
from dipxl.publishing import render
from dipxl.publishing.edition import edition_of
from tests.page.keeper import launch
from tests.publishing.site.club import club_workbook
from tests.publishing.site.reader import PHONE, Reader, parts_of
from tests.support import ledger, read_csv

TURNS = 3
FURTHER_LISTS = [
    {"List": "Full press", "Press": "full"},
    {"List": "Standard", "Variant": "Standard"},
    {"List": "Recent", "From": "1997-01-01"},
    {"List": "By skill", "System": "Skill"},
]
CASES = {
    "Standard games": {},
    "Variants rated": {"settings": {"Variants": "rated"}},
    "With four further lists": {"settings": {"Variants": "rated"}, "lists": FURTHER_LISTS},
}
#: Milliseconds from the start of loading until the first page has been drawn.
TIMER = """window.opened = new Promise((resolve) => {
    const look = () => document.querySelector("main[aria-busy=false]")
        ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
        : requestAnimationFrame(look);
    look();
})"""


def opening(browser, address):
    """Medians, each time in a fresh profile: by the clock, and the page's own time on a core."""
    times, efforts = [], []
    for _ in range(TURNS):
        with browser.new_context(offline=True, viewport=PHONE) as context:
            page = context.new_page()
            page.add_init_script(TIMER)
            tools = context.new_cdp_session(page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(address)
            times.append(page.evaluate("window.opened") / 1000)
            metrics = {each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]}
            efforts.append(metrics["TaskDuration"])
    return f"{statistics.median(times):.1f} s ({statistics.median(efforts):.2f} s)"


def measure(browser, games, site):
    print("| List | File | Made in | The front opens in | The busiest player's page |\n|---|---|---|---|---|")
    for name, sheets in CASES.items():
        edition = edition_of(pipeline.rate(ledger(games, **sheets)))
        start = time.process_time()
        site.write_bytes(render(edition, "site"))
        made = time.process_time() - start
        front = parts_of(site)["front"]
        busiest = front["links"][max(front["lists"][0]["lines"], key=lambda line: line[4])[0]]
        first, his = (opening(browser, f"{site.as_uri()}#{address}") for address in ("", f"player/{busiest}"))
        print(f"| {name} | {site.stat().st_size / 1e6:.2f} MB | {made:.1f} s | {first} | {his} |")


def picture(browser, folder, path):
    """Three pages of the invented club's site, as on a phone."""
    page = browser.new_page(viewport=PHONE)
    reader, shots = Reader(page, club_workbook(folder).with_name("club site Autumn 2023.html")), ""
    for address in ("", "player/mo-marsh?with=fay-frost", "game/game-39"):
        reader.open(address)
        source = f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"
        shots += f'<img src="{source}" style="border: 1px solid #8591a1; border-radius: 14px">'
    page = browser.new_page(viewport={"width": 1240, "height": 862})
    page.set_content(f'<body style="display: flex; justify-content: space-between">{shots}')
    page.screenshot(path=path)


def main(first, *more):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if first == "--picture":
            picture(launch(playwright), Path(folder), *more)
        else:
            measure(launch(playwright), read_csv(first), Path(folder) / "site.html")


if __name__ == "__main__":
    main(*sys.argv[1:])
