from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from openpyxl.writer import excel

from benchmarks import release
from tests.promises.test_promises import python, unpacked


@pytest.fixture(scope="session")
def old_update(tmp_path_factory):
    """A function that updates copies with the earlier release."""
    released = unpacked(release.COMMITS[-1], tmp_path_factory.mktemp("old") / "release")

    def update(*copies):
        program = "import dipxl, sys; [dipxl.update(each) for each in sys.argv[1:]]"
        python(released, copies[0].path.parent, "-c", program, *(each.path.name for each in copies))

    return update


@pytest.fixture(autouse=True)
def each_save_is_a_minute_later(monkeypatch):
    """A merge weighs when each copy was saved, so that is fixed. It is after any workbook is made in a test."""
    times = (datetime(2100, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes) for minutes in count())
    clock = SimpleNamespace(datetime=SimpleNamespace(now=lambda tz: next(times)), timezone=excel.datetime.timezone)
    monkeypatch.setattr(excel, "datetime", clock)
