"""A workbook's Lineage: each record as the last Update saw it, and the step at which each of its cells last changed.

A step is an Update that found something new, or a merge. Its name is a digest, so it needs no clock. A copy's cell is
news to another copy if that one's lineage lacks the cell's step. A deleted record leaves nothing behind: its absence
from a copy that has the step of its birth says enough.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from dipxl.model.grid import Grid
from dipxl.model.table import HEADER_ROW, Column, Table

TITLE = "Lineage"
#: Stands in place of an old value that is not kept.
FORGOTTEN = "?"
#: Stands before the first step of a lineage that began with Last Update's copy, which had no Applicants.
FORMAT_1 = "format-1"
#: How many characters go in one cell.
_PIECE = 4000

#: The steps that gave a cell one value, with spaces between them, and that value's token.
CellVersion = tuple[str, str]


class Trace(NamedTuple):
    """One record as the last Update saw it, with the history of its cells."""

    #: Its id, as `step.number`. It has several, with spaces between them, if it was typed into several copies.
    ids: str
    line: str
    #: For each cell that has changed, its versions from the oldest. The last has no token: that is in `line`.
    past: Mapping[str, Sequence[CellVersion]] = {}

    @property
    def births(self) -> str:
        """The steps at which it was first seen, with spaces between them."""
        return " ".join(sorted({each.partition(".")[0] for each in self.ids.split()}))

    def versions(self, key: str) -> Sequence[CellVersion]:
        return self.past.get(key) or [(self.births, "")]


class FoundEdit(NamedTuple):
    """Something that an Update found changed on Games."""

    #: Counts the Updates that found any change.
    update: int
    #: added, filled in, corrected or removed.
    kind: str
    game: str
    header: str = ""
    #: None if it is not kept.
    old: str | None = ""
    new: str | None = ""


class Lineage(NamedTuple):
    """All that the hidden sheet holds. The order of these fields is part of the workbook's format."""

    steps: Sequence[str] = ()
    #: The records of each sheet.
    traces: Mapping[str, Sequence[Trace]] = {}
    #: The step at which games were last put in another order.
    reordered: str = ""
    #: The ids of another copy's records that a merge could not add, so that they do not pass for deleted.
    untaken: Sequence[str] = ()
    edits: Sequence[FoundEdit] = ()


def is_among(steps: str, known: Collection[str]) -> bool:
    """True if any of some steps or ids, given with spaces between them, is a known one."""
    return any(step in known for step in steps.split())


def _check(words: str) -> str:
    return f"{crc32(words.encode(errors='replace')):08x}"


def as_table(lineage: Lineage, name: str) -> Table:
    """The hidden sheet: the lineage as JSON in plain ASCII, with its checksum, cut into cells.

    The bars round each piece keep Excel from reading it as a formula.
    """
    words = json.dumps(lineage, separators=(",", ":"), check_circular=False)
    for letter in filter(words.__contains__, "_\x7f"):
        words = words.replace(letter, f"\\u{ord(letter):04x}")
    words = _check(words) + words
    rows = [(f"|{words[start : start + _PIECE]}|",) for start in range(0, len(words), _PIECE)]
    summary = "What changed at each Update, so that copies of this workbook can be merged."
    return Table(name, TITLE, summary, (Column("Record"),), rows, hidden=True)


def read_lineage(grid: Grid) -> Lineage | None:
    """The lineage on the hidden sheet, or None if the sheet is not as dipxl wrote it."""
    words = "".join(str(row[0])[1:-1] for row in grid.rows[HEADER_ROW - 1 :] if row and str(row[0])[:1] == "|")
    if words[:8] != _check(words[8:]):
        return None
    try:
        steps, sheets, reordered, untaken, edits = json.loads(words[8:])
        traces = {sheet: list(map(Trace._make, some)) for sheet, some in sheets.items()}
        return Lineage(steps, traces, reordered, untaken, list(map(FoundEdit._make, edits)))
    except (ValueError, TypeError, AttributeError):
        return None
