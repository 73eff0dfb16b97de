"""A workbook's Lineage: each record as the last Update saw it, and the step at which each of its cells last changed.

A step is an Update that found something new, or a merge. Its name is a digest, so it needs no clock. A copy's cell is
news to another copy if that one's lineage lacks the cell's step. A record that a copy lacks, though it has the step
of its birth, was deleted there.

The sheet holds all this in Braille patterns, one for each byte of compressed JSON. They are neither letters nor
digits, so no Replace All of a name, a word or a number can touch them.
"""

import codecs
import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from dipxl.model.grid import Grid
from dipxl.model.table import HEADER_ROW, Column, Table
from dipxl.workbook.file.zipping import compressed, zlib

TITLE = "Lineage"
#: Stands in place of an old value that is not kept.
FORGOTTEN = "?"
#: Stands before the first step of a lineage that began with Last Update's copy, which had no Applicants.
FORMAT_1 = "format-1"
#: Stands in place of the steps of a cell's version if the cell's whole column was deleted. That is news to nobody.
NO_COLUMN = "-"
#: How many characters go in one cell.
_PIECE = 4000
#: The Braille pattern that stands for each byte.
_PATTERNS = "".join(chr(0x2800 + byte) for byte in range(256))
#: No more than this many bytes are unpacked. A lineage of the most games that a workbook may hold has a tenth of it.
_LONGEST = 512 << 20

#: The steps that gave a cell one value, with spaces between them, and that value's token.
CellVersion = tuple[str, str]


def births_of(ids: str) -> str:
    """The steps at which a record with these ids was first seen, with spaces between them."""
    if " " not in ids:
        return ids.partition(".")[0]
    return " ".join(sorted({each.partition(".")[0] for each in ids.split()}))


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
        return births_of(self.ids)

    def versions(self, key: str) -> Sequence[CellVersion]:
        return self.past.get(key) or [(self.births, "")]


class FoundEdit(NamedTuple):
    """Something that an Update found changed on Games."""

    #: Counts the Updates that found any change.
    update: int
    #: added, filled in, corrected, moved or removed; or renamed, for a player, with a count of his games as `game`.
    kind: str
    game: str
    header: str = ""
    #: None if it is not kept.
    old: str | None = ""
    new: str | None = ""


class RemovedGame(NamedTuple):
    """What is left of a deleted game: enough checksums for the matcher to know it if it comes back changed."""

    #: The step at which it was deleted. Blank for an earlier form of a game that is still there.
    step: str
    #: Its name, event, round, board, day and result, each as a checksum or a blank.
    facts: Sequence[str]
    #: A checksum for each power, and one for its first player.
    seats: Sequence[Sequence[str]] = ()
    role: str = ""
    #: The ids that it had.
    ids: str = ""


class Receipt(NamedTuple):
    """A copy that was merged: whose it seems to be, and what it brought."""

    #: The name of the receipt's own step, which stamps whatever the sender was found to have taken back.
    step: str
    #: The file's name, without its folder.
    file: str
    #: A checksum of the name of whoever saved the file last, and when he did. Either is blank if the file does not say.
    author: str
    saved: str
    #: The steps that came with it, and the names of its unrecorded changes, with spaces between them.
    brought: str
    #: The step of what was typed in it since its last Update, if anything was. The copy itself has no record of that.
    unrecorded: str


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
    #: These three run from the oldest. A lineage that was stored as plain text has none of them.
    removed: Sequence[RemovedGame] = ()
    receipts: Sequence[Receipt] = ()
    #: Earlier forms of games that another copy may still have: each earlier line-up, what a merge gave up of a game
    #: that was typed twice, and the game that a new one may have been typed over.
    forms: Sequence[RemovedGame] = ()
    #: For each player who was renamed, by the `name_key` of his name: `renames.reminders_of` each earlier one.
    former: Mapping[str, Sequence[str]] = {}
    #: True if it was read from plain text, so that the release which wrote that may carry it on. This is not stored.
    is_plain: bool = False


def is_among(steps: str, known: Collection[str]) -> bool:
    """True if any of some steps or ids, given with spaces between them, is a known one."""
    return any(step in known for step in steps.split())


def checksum(words: str) -> str:
    """Eight characters that stand for some text. They are stored in keepers' files, so they must not change."""
    return f"{zlib.crc32(words.encode(errors='replace')):08x}"


def as_table(lineage: Lineage, name: str) -> Table:
    """The hidden sheet: the lineage as JSON, with its checksum, compressed and cut into cells of Braille patterns."""
    words = json.dumps(lineage[:-1], separators=(",", ":"), check_circular=False)
    patterns = codecs.charmap_decode(compressed((checksum(words) + words).encode()), "strict", _PATTERNS)[0]
    rows = [(patterns[start : start + _PIECE],) for start in range(0, len(patterns), _PIECE)]
    summary = "What changed at each Update, so that copies of this workbook can be merged."
    return Table(name, TITLE, summary, (Column("Record", "mixed"),), rows, hidden=True)


def _stored_words(grid: Grid) -> str:
    """The checksum and JSON on the sheet, compressed or not.

    An earlier release stored them as plain text, with bars round each piece.
    """
    pieces = [str(row[0]) for row in grid.rows[HEADER_ROW - 1 :] if row and row[0]]
    if patterns := "".join(piece for piece in pieces if piece[0] in _PATTERNS):
        stored = patterns.encode("utf-16-le", errors="replace")[::2]
        with suppress(zlib.error):
            stored = zlib.decompressobj().decompress(stored, _LONGEST)
        return stored.decode("latin-1")
    return "".join(piece[1:-1] for piece in pieces if piece[0] == "|")


def read_lineage(grid: Grid) -> Lineage | None:
    """The lineage on the hidden sheet, or None if the sheet is not as dipxl wrote it."""
    words = _stored_words(grid)
    if words[:8] != checksum(words[8:]):
        return None
    try:
        fields = json.loads(words[8:])
        found = Lineage(*fields)
        return found._replace(
            is_plain=len(fields) == Lineage._fields.index("removed"),
            traces={sheet: list(map(Trace._make, some)) for sheet, some in found.traces.items()},
            edits=list(map(FoundEdit._make, found.edits)),
            removed=[RemovedGame(*each) for each in found.removed],
            receipts=list(map(Receipt._make, found.receipts)),
            forms=list(map(RemovedGame._make, found.forms)),
        )
    except (ValueError, TypeError, AttributeError):
        return None


def rows_of_lineage(grid: Grid) -> int:
    """How many rows a sheet has, if all that is under its header is a whole lineage in Braille patterns. Or else 0."""
    body = [str(row[0]) for row in grid.rows[HEADER_ROW:] if row and row[0]]
    is_whole = body and all(piece[0] in _PATTERNS for piece in body) and read_lineage(grid)
    return HEADER_ROW + len(body) if is_whole else 0
