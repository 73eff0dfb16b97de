"""Reads a site: in a browser as a player would, or straight from its file."""

import json
import re
import zlib
from base64 import b64decode

from tests.page.keeper import PATIENCE
from tests.support import run, write_workbook

PHONE = {"width": 390, "height": 844}
_AT_REST = """async () => {
    for (let calm = 0; calm < 3; calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1)
        await new Promise(requestAnimationFrame);
}"""
_CELLS = "rows => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()))"


def site_of(path, games, **others):
    """Writes the site of these sheets at `path`."""
    ran = run("bulletin", write_workbook(path.with_suffix(".xlsx"), games, **others), "--format", "site", "-o", path)
    assert ran.status == 0, ran.err
    return path


def parts_of(path):
    """A site's data by part, unpacked."""
    found = re.findall(r'<script type="application/(\w+)" id="part-(.*?)">(.*?)</script>', path.read_text("utf-8"))
    return {
        name: json.loads(text if kind == "json" else zlib.decompress(b64decode(text))) for kind, name, text in found
    }


class Reader:
    def __init__(self, page, site):
        self.page, self.site = page, site
        page.set_default_timeout(PATIENCE)
        self.open()

    def open(self, address="", site=None):
        """Afresh, as from a link in an email."""
        self.site = site or self.site
        self.page.goto("about:blank")
        self.page.goto(f"{self.site.as_uri()}#{address}")
        self.wait()

    def wait(self):
        self.page.wait_for_selector("main[aria-busy=false]")
        self.page.evaluate(_AT_REST)

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.wait()

    def choose(self, label, typed):
        """The first player whom a search box finds."""
        box = self.page.get_by_role("searchbox", name=label)
        box.fill(typed)
        box.press("Enter")
        self.wait()

    @property
    def title(self):
        return self.page.locator("h1").inner_text()

    @property
    def address(self):
        return self.page.url.partition("#")[2]

    @property
    def text(self):
        return self.page.locator("main").inner_text()

    @property
    def tiles(self):
        labels, figures = (self.page.locator(f".tiles {tag}").all_inner_texts() for tag in ("dt", "b"))
        return dict(zip(labels, figures, strict=True))

    def rows(self, heading):
        """The cells of the table under a heading."""
        card = self.page.locator(".card", has=self.page.get_by_role("heading", name=heading, exact=True))
        return card.locator("tbody tr").evaluate_all(_CELLS)
