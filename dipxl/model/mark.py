"""The line by which dipxl knows a sheet as its own, and the workbook's format version.

It is plain text in a cell, because that is what Excel, LibreOffice and both doors all keep. It also says
how far the table reaches, so anything outside was typed by the keeper.

Replace All reaches that cell too, and `Mat` is in `format`. So a mark is read by its numbers and its punctuation, and
only half of its first words have to be right.
"""

import re
from typing import NamedTuple

from dipxl.model.grid import Cell, column_number, letters

FORMAT = 2
#: The version of the formula sheets. Raise it with any change to them: see `workbook/stock/versions.py`.
SHEET_VERSION = 3
MARK_CELL = "A3"
#: The remark in Published's mark.
ONLY_ADDED_TO = "Update only adds to this sheet. To withdraw an issue, delete its rows."
_OPENING = "Made by dipxl, format"
_MARK = re.compile(r"([^,]{1,80}, [^,]{1,40}?) ?([0-9]{1,6})(?:\.|$)(.*)", re.DOTALL)
#: What a report's mark says next: its range, and then a sentence or none each for its defined name, for being settled,
#: and for its list.
_RANGE = re.compile(r"[^:]*1:([A-Z]{1,3})([0-9]{1,7})\b[^.]*\.?( [^.:]+(?<! 3)\.)?([^.:]* 3\.)?(?:[^:]*: (.+))?")
_SHEET_VERSION = re.compile(r"[^.]* ([0-9]{1,6})\b")
_NAMED = ", so do not type there. Formulas know it as "
#: A report says this once no sheet or column of the keeper's waits to be told from one that dipxl has come to read.
_SETTLED = " Headers 3."
#: An earlier release takes those words off the reports. So a workbook that relies on them also has this defined name.
SETTLED_NAME = "dipxl_headers_3"


class Mark(NamedTuple):
    """What a sheet's mark says: the workbook's format, and how many rows and columns an Update wrote.

    A sheet that Update does not rewrite, such as Published or Start, has no rows and columns.
    """

    version: int
    rows: int = 0
    columns: int = 0
    #: True if it was found somewhere other than its cell, as after a sort or an inserted row.
    is_moved: bool = False
    #: On a further list's sheet, the list's name. A copy that the keeper keeps under another name is his.
    further: str = ""
    #: On a formula sheet, its version. The first did not say.
    sheet_version: int = 1
    #: True if the report's defined name is dipxl's, and not one that the keeper had used.
    is_named: bool = False
    #: True for a sheet that is known by its title, since the mark's row was deleted. Its header is a row higher.
    is_missing: bool = False
    #: False on a report of an earlier release, and for as long as Checks asks whose a sheet or a column is.
    is_settled: bool = False

    @property
    def is_of_formulas(self) -> bool:
        """True unless the sheet is a report or a further list, which may bear the name of a sheet of formulas."""
        return not (self.rows or self.further)


def mark_text(remark: str) -> str:
    """The mark of today's format, followed by a remark for the keeper."""
    return f"{_OPENING} {FORMAT}. {remark}"


def formula_sheet_mark() -> str:
    """The mark of a sheet of formulas, which gives the sheet's version."""
    return mark_text(f"Sheet version {SHEET_VERSION}.")


def report_mark(rows: int, columns: int, further: str = "", name: str = "", is_settled: bool = True) -> str:
    """The mark of a report, which gives its range, its defined name and, for a further list, the list's name."""
    source = f" From Lists: {further}" if further else ""
    ending = f"{_NAMED}{name}." if name else ", so do not type here."
    return mark_text(f"Update rewrites A1:{letters(columns - 1)}{rows}{ending}{_SETTLED if is_settled else ''}{source}")


def _is_like(typed: str, written: str) -> bool:
    """True if a text has at least half of the words that dipxl wrote."""
    words = set(written.split())
    return 2 * len(words.intersection(typed.split())) >= len(words)


def read_mark(cell: Cell) -> Mark | None:
    """The mark in a cell, or None if the cell holds anything else."""
    found = _MARK.match(cell) if isinstance(cell, str) else None
    if not found or not _is_like(found[1], _OPENING):
        return None
    version, remark = int(found[2]), found[3]
    if report := _RANGE.match(remark):
        letter, rows, name, settled, further = report.groups("")
        mark = Mark(version, int(rows), column_number(letter) + 1, further=further)
        return mark._replace(is_named=bool(name), is_settled=bool(settled))
    if (stated := _SHEET_VERSION.match(remark)) and _is_like(remark, "Sheet version"):
        return Mark(version, sheet_version=int(stated[1]))
    return Mark(version) if found[1] == _OPENING or _is_like(remark, ONLY_ADDED_TO) else None
