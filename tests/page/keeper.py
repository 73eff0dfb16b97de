"""Drives the page as a keeper would: by the labels and roles of its controls."""

import shutil

from playwright.sync_api import expect

#: In milliseconds. It is long because the machine may be busy.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)

_STORED = """async () => [
    ...Object.keys(localStorage), ...Object.keys(sessionStorage), ...await indexedDB.databases(), ...document.cookie]"""
_WIDEST = "Math.max(...[...document.querySelectorAll('html, dialog')].map(each => each.scrollWidth))"
#: One job may lead to another, so the page is at rest only when it stays so for some frames.
_AT_REST = """async () => {
    for (let calm = 0; calm < 3; calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1)
        await new Promise(requestAnimationFrame);
}"""

#: Stands in for the browser's file picker, which no test can click in: a handle on bytes kept in `window.disk`.
_HANDLE = """([name, bytes]) => {
    window.disk = new Uint8Array(bytes);
    window.showOpenFilePicker = async () => [{
        name,
        getFile: async () => new File([window.disk], name),
        createWritable: async () => {
            let draft;
            return { write: async (data) => { draft = data }, close: async () => { window.disk = draft }, abort() {} };
        },
    }];
}"""


def launch(playwright):
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Keeper:
    def __init__(self, page, built, folder):
        self.page, self._folder, self._downloads = page, folder, 0
        page.set_default_timeout(PATIENCE)
        page.goto(built.as_uri())
        page.wait_for_selector("main[data-started=true], [role=alert]")
        assert not self.alert.count(), self.alert.inner_text()

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def wait(self):
        self.page.evaluate(_AT_REST)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.wait()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def go(self, screen):
        self.page.get_by_role("navigation", name="Jobs").get_by_role("link", name=screen).click()
        self.wait()

    def choose(self, label, path):
        self.field(label).set_input_files(path)
        self.wait()

    def open(self, path):
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.wait()

    def drop(self, path):
        """As from the computer's file manager, so that the page gets a real file with its handle."""
        browser = self.page.context.new_cdp_session(self.page)
        dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for event in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": event, "x": 600, "y": 300, "data": dragged})
        expect(self.page.get_by_role("status")).to_contain_text(path.stem)
        self.wait()

    def download(self, button="Download", confirms=True):
        """The file that a button gives, under the name that the page gave it. If the page asks, he says he has it."""
        with self.page.expect_download() as started:
            self.button(button).click()
        self._downloads += 1
        path = self._folder / f"download {self._downloads}" / started.value.suggested_filename
        started.value.save_as(path)
        self.wait()
        if confirms and self.button("I have the file").count():
            self.press("I have the file")
        return path

    def table(self, name):
        """The rows that are drawn, as text by header."""
        self.wait()
        headers, *rows = self.page.get_by_role("table", name=name, exact=True).evaluate(
            "table => [...table.querySelectorAll('[aria-rowindex]')].map(r => [...r.cells].map(c => c.textContent))"
        )
        return [dict(zip(headers, row, strict=True)) for row in rows]

    def text(self):
        self.wait()
        return self.page.get_by_role("main").inner_text()

    def edit(self, list_name="Our club"):
        """Makes one small change to the workbook."""
        self.go("Settings")
        self.field("List name").fill(list_name)
        self.press("Set List name")

    def asks_before_closing(self):
        return not self.page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")

    def stand_in_for_the_picker(self, name, data):
        self.page.evaluate(_HANDLE, [name, list(data)])

    def on_disk(self):
        """The bytes of the file that the stand-in for the picker gives."""
        return bytes(self.page.evaluate("[...disk]"))

    def stored(self):
        return self.page.evaluate(_STORED)


class Looks:
    """Holds a screen to axe, light and dark, and to the width of a phone."""

    def __init__(self, keeper, axe):
        self._keeper, self.faults = keeper, []
        keeper.page.evaluate(axe)

    def check(self, screen):
        page = self._keeper.page
        for scheme, width in (("dark", 390), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            self._keeper.wait()
            for each in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
                self.faults.append((screen, scheme, each["id"], each["nodes"][0]["html"][:200]))
            if page.evaluate(_WIDEST) > width:
                self.faults.append((screen, width, "scrolls sideways"))
