"""The command that builds the page, and the file that it makes."""

import re

from dipxl.page.building.workshop import WEB
from tests.support import run


def test_the_page_can_be_emailed_and_may_reach_nothing(built):
    assert built.stat().st_size <= 15_000_000
    policy = re.search(r'Content-Security-Policy" content="([^"]*)', built.read_text(encoding="utf-8"))[1]
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert not re.search(r"http|\*|'unsafe-eval'|connect-src", re.sub("sha256-[^']*", "", policy))


def test_the_page_carries_its_notices(built):
    notices = re.search(r'<pre id="notices".*?</pre>', built.read_text(encoding="utf-8"), re.DOTALL)[0]
    for name in ("Pyodide", "CPython", "Emscripten", "Preact", "openpyxl", "xlrd", "Mozilla Public License"):
        assert name in notices
    assert "charset-normalizer" in notices and "TAHRI Ahmed" in notices


def test_without_npm_it_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = run("page", "-o", tmp_path / "dipxl.html")
    assert ran.status == 2 and "Install Node.js" in ran.err
    assert not list(tmp_path.iterdir())


def test_a_workbook_is_never_written_over(template):
    before = template.read_bytes()
    ran = run("page", "-o", template)
    assert ran.status == 2 and ".html" in ran.err and template.read_bytes() == before


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (WEB / "package-lock.json").read_text(encoding="utf-8")
