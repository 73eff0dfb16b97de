"""Tries many cases on one formula sheet with one recalculation, by giving each case a copy of the sheet."""

import io

import openpyxl
import pytest

from tests.engines import IN_PROCESS
from tests.parts import parts, write_parts
from tests.support import run, write_workbook

#: This keeps a test to the quick engines.
in_process = pytest.mark.parametrize("engine", IN_PROCESS)
#: The sheets that Player Card and Calculator read. The rest would only slow the engines down.
_READ = ("Ratings", "History", "Leap Frog", "Settings", "Last Update")


def set_settings(book, **settings):
    """Types on Settings. A keyword has _ for a space."""
    for name, value in book["Settings"].iter_rows(max_col=2):
        value.value = settings.get(str(name.value).replace(" ", "_"), value.value)


def made(folder, games, **settings):
    """An updated workbook of these games, with Player Card, Calculator and the sheets that they read."""
    typed = {name.replace("_", " "): value for name, value in settings.items()}
    path = write_workbook(folder / "made.xlsx", games, settings=typed or None)
    assert run("add", path, "Player Card", "Calculator", "Settings").status == 0
    return path


def with_cases(path, sheet, cases, change=lambda book: None, name="cases"):
    """A copy of a workbook with sheets named `Case 0` and so on. Each case is what to type, by address."""
    book = openpyxl.load_workbook(path)
    for at, case in enumerate(cases):
        copy = book.copy_worksheet(book[sheet])
        copy.title = f"Case {at}"
        for address, value in case.items():
            copy[address] = value
            if isinstance(value, str):
                copy[address].data_type = "s"
    for each in book.worksheets:
        if each.title not in _READ and not each.title.startswith("Case "):
            book.remove(each)
    book.defined_names.clear()
    book.active = 0
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    # IronCalc takes an empty cell for 0 if it is said to hold a number, as only openpyxl says.
    return write_parts(path.with_stem(name), {part: xml.replace(b' t="n"', b"") for part, xml in parts(saved).items()})


def sort_report(sheet, key):
    """Sorts a report's rows by a function of their values, as a keeper might."""
    rows = list(sheet.iter_rows(min_row=5))
    contents = [[(cell.value, cell.data_type) for cell in row] for row in rows]
    for row, content in zip(rows, sorted(contents, key=lambda row: key([value for value, _ in row])), strict=True):
        for cell, (value, kind) in zip(row, content, strict=True):
            cell.value, cell.data_type = value, kind


def jumble(book):
    """Sorts History by Change, and the lists by Player, and gives History its spare name."""
    sort_report(book["History"], lambda row: row[7])
    for name in ("Ratings", "Leap Frog"):
        sort_report(book[name], lambda row: row[1])
    book["History"].title = "History "
