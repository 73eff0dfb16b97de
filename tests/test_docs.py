"""The manual's commands run, its links lead somewhere, and its tables match the declarations."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from docs import tables
from tests.support import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES[1:] if blocks(page, "sh", "python")], ids=lambda page: page.name
)
def test_every_command_runs(page, template, monkeypatch):
    monkeypatch.chdir(template.parent)
    shutil.copy(template, "returned.xlsx")
    shutil.copy(ROOT / "docs" / "examples" / "ballots.csv", "ballots.csv")
    for language, code in blocks(page, "sh", "python"):
        if language == "python":
            exec(code, {})
            continue
        for line in code.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            ran = run(*arguments)
            assert (program, ran.status) == ("dipxl", 0), (line, ran.err)


def test_ci_runs_the_readmes_commands_word_for_word():
    commands = [code.strip() for _, code in blocks(PAGES[0], "sh")]
    assert len(commands) == 2 and set(commands) <= set((ROOT / ".ci" / "run").read_text().splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor
    assert page == PAGES[0] or page.relative_to(ROOT).as_posix() in PAGES[0].read_text("utf-8")


def test_the_tables_of_columns_and_settings_are_up_to_date():
    assert tables.PAGE.read_text("utf-8") == tables.renewed()
