"""A long report is sealed, so that it need not be searched again. Whatever is typed on it breaks the seal."""

import shutil

import pytest

from dipxl.workbook.file import old_report
from dipxl.workbook.file.seal import FEWEST_ROWS
from tests.parts import alter, parts, sheet_parts
from tests.support import random_games, read_report, run, write_workbook


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    path = write_workbook(tmp_path_factory.mktemp("seal") / "list.xlsx", random_games(1, 800, 60))
    assert run("update", path).status == 0
    return path


@pytest.fixture
def book(updated, tmp_path):
    return shutil.copy(updated, tmp_path / "list.xlsx")


def test_only_a_long_report_is_sealed_and_spared_the_search(book, monkeypatch):
    found, searched, search = parts(book), [], old_report.stray_cell
    assert [name for name, part in sheet_parts(book).items() if b"<!--" in found[part]] == ["History"]
    monkeypatch.setattr(old_report, "stray_cell", lambda *given: searched.append(given[1].rows) or search(*given))
    assert "is up to date" in run("update", book).out
    assert searched and max(searched) < 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "typed", "cell"),
    [
        (b'</row><row r="3001"', b'<c r="M3000"><v>1</v></c>', "M3000"),
        (b"</sheetData>", b'<row r="9000"><c r="A9000"><v>1</v></c></row>', "A9000"),
    ],
)
def test_a_cell_typed_under_the_seal_is_found(book, before, typed, cell):
    alter(book, "History", lambda xml: xml.replace(before, typed + before))
    ran = run("update", book)
    assert ran.status == 1 and f"History!{cell}: History was not updated" in ran.err
    assert typed in parts(book)[sheet_parts(book)["History"]]


def test_other_programs_read_a_sealed_report(book, resave, validate):
    assert not [part for part, _ in validate(book) if "worksheets" in part]
    history = read_report(book, "History")
    assert len(history) >= FEWEST_ROWS
    assert [row["Working"] for row in read_report(resave(book), "History")] == [row["Working"] for row in history]
