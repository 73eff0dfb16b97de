"""A site open on a phone, in the Chromium of the page's tests."""

import pytest

from tests.page.conftest import axe, chromium, once
from tests.publishing.site.club import club_workbook
from tests.publishing.site.reader import PHONE, Reader

__all__ = ["axe", "chromium", "once"]


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """The invented club's workbook, with the files of its two issues beside it."""
    return club_workbook(tmp_path_factory.mktemp("club"))


@pytest.fixture
def reader(chromium, club):
    """A player at the front of the club's site. Whatever he does, nothing may be fetched, refused or thrown."""
    with chromium.new_context(offline=True, viewport=PHONE) as context:
        page, faults = context.new_page(), []
        context.on("request", lambda sent: faults.append(sent.url) if sent.url.startswith(("http", "ws")) else None)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
        yield Reader(page, club.with_name("club site Autumn 2023.html"))
        assert not faults
