"""The one way in which a door loads a Ledger: from the input sheets, and then from what Updates have seen of people.

A Ledger that is read from the sheets alone may have lost a Private mark in a rename, so nothing is published from one.
"""

from collections.abc import Mapping

from dipxl.changes.lineage.keeping import Past
from dipxl.model.grid import Cell
from dipxl.model.ledger import Ledger
from dipxl.model.mark import Mark
from dipxl.reading import loading
from dipxl.workbook.book import Source
from dipxl.workbook.ownership import dipxl_sheets


def with_past(
    source: Source,
    overrides: Mapping[str, Cell] | None = None,
    marks: Mapping[str, Mark] | None = None,
    as_read: Ledger | None = None,
) -> tuple[Ledger, Past]:
    """Returns what `load` does, and the workbook's past, for a job that goes on to ask more of it.

    `as_read` is what `reading.loading.load` gave for the same input sheets, if a job has just read them.
    """
    marks = dipxl_sheets(source) if marks is None else marks
    past = Past(source, marks, as_read or loading.load(source, overrides, marks))
    return past.ledger_with_people(), past


def load(source: Source, overrides: Mapping[str, Cell] | None = None) -> Ledger:
    """Returns the Ledger of a workbook or any other file of games. `overrides` are settings, by name, for this once."""
    return with_past(source, overrides)[0]
