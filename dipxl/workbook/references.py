"""Finds the references in a keeper's formula, so that it can be filled down or moved. Rows and columns count from 0."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dipxl.model.grid import LAST_COLUMN, LAST_ROW, column_number, letters

#: Text in quotes, and a sheet's name in apostrophes. Neither holds a reference.
QUOTED = r""""(?:[^"]|"")*"|'(?:[^']|'')*'"""
#: The brackets by which a formula names a Table's columns. In them, an apostrophe makes the next character plain.
BRACKETS = r"\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]"
_COLUMN, _ROW = r"\$?[A-Z]{1,3}", r"\$?[0-9]{1,7}"
_TOKEN = (
    rf"{QUOTED}|{BRACKETS}|(?<![\w.$\\])"
    rf"(?P<cells>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[]|:\w+!)"
)
_PIECE = r"(\$?)(?:([A-Z]+)|([0-9]+))"
_FIXED_CELL = r"\$?([A-Z]+)\$([0-9]+)"
_THIS_ROW = r"\[#This Row\]|\[@|\bROW\(\)"


class Reference(NamedTuple):
    """A reference to a cell or a range."""

    #: Its rows that have no $, and so change when the formula is filled down.
    rows: tuple[int, ...]
    #: True if it is to the formula's own sheet.
    is_local: bool
    names_a_sheet: bool
    #: The row and column of a single cell whose row has a $, such as a figure that a whole column works with.
    fixed_cell: tuple[int, int] | None


def _reference(found: re.Match[str], sheet: str) -> Reference:
    before = found.string[: found.start()]
    own = re.escape(sheet), re.escape(sheet.replace("'", "''"))
    is_named = before.endswith("!")
    is_local = not is_named or bool(re.search(rf"(?:(?<![\w.\]]){own[0]}|'{own[1]}')!\Z", before))
    rows = tuple(int(row) - 1 for fixed, _, row in re.findall(_PIECE, found["cells"]) if row and not fixed)
    fixed = re.fullmatch(_FIXED_CELL, found["cells"])
    return Reference(rows, is_local, is_named, (int(fixed[2]) - 1, column_number(fixed[1])) if fixed else None)


def references(formula: str, sheet: str) -> Iterator[Reference]:
    """The references in a formula that stands on the named sheet."""
    return (_reference(found, sheet) for found in re.finditer(_TOKEN, formula) if found["cells"])


def reads_row(formula: str, sheet: str, row: int) -> bool:
    """True if a formula in this row works on the row that it stands in."""
    return bool(re.search(_THIS_ROW, formula)) or any(
        each.is_local and row in each.rows for each in references(formula, sheet)
    )


def _rewritten(formula: str, piece: Callable[[re.Match[str]], str], only_on: str = "") -> str:
    """A formula with each column and row of its references rewritten. With `only_on`, just those to that sheet."""

    def rewrite(found: re.Match[str]) -> str:
        if not found["cells"] or (only_on and not _reference(found, only_on).is_local):
            return found[0]
        cells = re.sub(_PIECE, lambda each: each[0] if each[1] else piece(each), found[0])
        return "#REF!" if "#" in cells else cells

    return re.sub(_TOKEN, rewrite, formula)


def shifted(formula: str, down: int, across: int = 0, only_on: str = "") -> str:
    """A formula as it reads when copied so far down and across. With `only_on`, other sheets' references stay."""

    def piece(found: re.Match[str]) -> str:
        if found[2]:
            column = column_number(found[2]) + across
            return letters(column) if 0 <= column < LAST_COLUMN else "#"
        row = int(found[3]) + down
        return str(row) if 0 < row <= LAST_ROW else "#"

    return _rewritten(formula, piece, only_on) if down or across else formula


def pattern(formula: str, row: int) -> str:
    """A formula with its rows counted from its own, which is the same in every cell that it was filled down to."""
    return _rewritten(formula, lambda found: found[2] or f"<{int(found[3]) - row}>")


def area_down_to(area: str, last_row: int) -> str:
    """A print area that starts at A1, made to end at another row. Any other area is the keeper's, and gives a blank."""
    found = re.fullmatch(r"(?:[^,]*!)?(\$A\$1:\$[A-Z]+\$)[0-9]+", area)
    return f"{found[1]}{last_row}" if found else ""
