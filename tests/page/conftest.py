"""The built page, once a run, and a Chromium with the network off to open it in."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from dipxl.page.building.workshop import WEB
from tests.page.keeper import Keeper, Looks, launch
from tests.support import run


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Makes a file once for all of a run's processes."""
    folder = tmp_path_factory.getbasetemp()
    if os.environ.get("PYTEST_XDIST_WORKER"):
        folder = folder.parent

    def made(name, make):
        if not shutil.which("npm"):
            pytest.skip("npm is not installed")
        with FileLock(folder / f"{name}.lock"):
            if not (folder / name).exists():
                make(folder / name)
        return folder / name

    return made


@pytest.fixture(scope="session")
def built(once):
    def build(path):
        ran = run("page", "-o", path)
        assert ran.status == 0, ran.err

    return once("dipxl.html", build)


@pytest.fixture(scope="session")
def axe(once):
    """The script of axe-core, at the version in the page's lock file."""

    def install(folder):
        folder.mkdir()
        for name in ("package.json", "package-lock.json"):
            shutil.copy(WEB / name, folder)
        subprocess.run([shutil.which("npm"), "ci", "--silent", "--ignore-scripts"], cwd=folder, check=True)

    return (once("npm", install) / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def chromium():
    """Only one Playwright may run in a process at a time, so it is not kept for the whole run."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def profile(chromium, built, tmp_path):
    """Makes a browser profile with Playwright's options, and returns a function that opens the page in a new tab of it.

    Whatever is done there, nothing may be fetched or thrown.
    """
    faults = []

    def made(script="", **options):
        context = stack.enter_context(
            chromium.new_context(**{"offline": True, "viewport": {"width": 1280, "height": 800}} | options)
        )
        context.add_init_script(script or ";")
        context.on("request", lambda sent: faults.append(sent.url) if sent.url.startswith(("http", "ws")) else None)
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
        return lambda: Keeper(context.new_page(), built, tmp_path)

    with ExitStack() as stack:
        yield made
        assert not faults


@pytest.fixture
def keeper(profile):
    """A keeper with the page just opened. He has not allowed recovery copies, so nothing may be stored."""
    keeper = profile()()
    yield keeper
    assert keeper.page.is_closed() or keeper.stored() == []


@pytest.fixture
def looks(keeper, axe):
    looks = Looks(keeper, axe)
    yield looks
    assert not looks.faults
