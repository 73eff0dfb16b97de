"""A sheet of workings, made of named cells and of blocks whose columns each repeat one formula.

A formula names what it needs, and the addresses are filled in when the sheet is written:

    @name     a named cell, or a column's cell in the same row
    @^name    the cell above that one, which for the first row holds the column's seed
    @*name    the whole column
    @<name    the part of the column that is above this row, with the seed

Each column is written as one shared formula, as Excel does after a fill, which keeps the file small.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from dipxl.model.grid import letters
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.file.markup import escaped

#: The row of the seeds. The blocks' own rows are under it.
SEED_ROW = HEADER_ROW + 1
#: The number of a block's row, from 1, as part of a formula.
NUMBER = f"(ROW()-{SEED_ROW})"
_NAME = re.compile(r"@([\^*<]?)([a-z_0-9]+)")
_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_FIRST_BLOCK_COLUMN = 3


class _Column(NamedTuple):
    letter: str
    rows: int
    formula: str
    seed: str


def first_of(*cases: tuple[str, str], otherwise: str = '""') -> str:
    """A formula that gives the value of the first case whose test is true. Later tests are not worked out."""
    return "".join(f"IF({test},{value}," for test, value in cases) + otherwise + ")" * len(cases)


def _cell_by_cell(formula: str) -> str:
    """A formula that LibreOffice will not work out for a whole column at once.

    It does that for speed, and can go wrong where columns feed each other from row to row. It never does with TEXT.
    """
    return f'IF(1,{formula},TEXT(0,"0"))'


class Workings:
    """Workings gathers the formulas of one sheet. Named cells go down column B, and blocks stand side by side."""

    def __init__(self) -> None:
        self._cells: dict[str, str] = {}
        self._columns: dict[str, _Column] = {}

    def cell(self, name: str, formula: str) -> None:
        assert name not in self._cells.keys() | self._columns.keys(), name
        self._cells[name] = formula

    def column(self, name: str, rows: int, formula: str, seed: str = "") -> None:
        """Add a column of so many rows. `seed` is a formula for the cell above its first."""
        assert name not in self._cells.keys() | self._columns.keys(), name
        self._columns[name] = _Column(letters(_FIRST_BLOCK_COLUMN + len(self._columns)), rows, formula, seed)

    def address(self, name: str, number: int = 1) -> str:
        """The address of a named cell, or of a column's cell in the row with this number."""
        if name in self._cells:
            return f"B{SEED_ROW + list(self._cells).index(name)}"
        return f"{self._columns[name].letter}{SEED_ROW + number}"

    def span(self, first: str, last: str, is_above: bool = False) -> str:
        """The range of a run of columns with their seeds: the whole of it, or only what is above this row."""
        left, right = self._columns[first], self._columns[last]
        return f"${left.letter}${SEED_ROW}:${right.letter}" + (
            f"{SEED_ROW}" if is_above else f"${SEED_ROW + right.rows}"
        )

    def _resolved(self, formula: str) -> str:
        def reference(found: re.Match[str]) -> str:
            kind, name = found.groups()
            if name in self._cells:
                return f"$B${self.address(name)[1:]}"
            letter, rows, *_ = self._columns[name]
            return {
                "": f"{letter}{SEED_ROW + 1}",
                "^": f"{letter}{SEED_ROW}",
                "*": f"${letter}${SEED_ROW + 1}:${letter}${SEED_ROW + rows}",
                "<": self.span(name, name, is_above=True),
            }[kind]

        return escaped(_NAME.sub(reference, formula))

    def xml(self, heading: list[str]) -> bytes:
        """The sheet's XML, with these lines at the top of column A. It has no styles, so it suits any workbook."""
        rows: dict[int, list[str]] = defaultdict(list)

        def put_text(letter: str, row: int, words: str) -> None:
            rows[row].append(f'<c r="{letter}{row}" t="inlineStr"><is><t>{escaped(words)}</t></is></c>')

        def put_formula(letter: str, row: int, formula: str, attributes: str = "") -> None:
            rows[row].append(f'<c r="{letter}{row}"><f{attributes}>{self._resolved(formula)}</f></c>')

        for row, line in enumerate(heading, 1):
            put_text("A", row, line)
        for row, (name, formula) in enumerate(self._cells.items(), SEED_ROW):
            put_text("A", row, name)
            put_formula("B", row, formula)
        for index, (name, (letter, length, formula, seed)) in enumerate(self._columns.items()):
            first, last = SEED_ROW + 1, SEED_ROW + length
            put_text(letter, HEADER_ROW, name)
            if seed:
                put_formula(letter, SEED_ROW, seed)
            put_formula(
                letter, first, _cell_by_cell(formula), f' t="shared" ref="{letter}{first}:{letter}{last}" si="{index}"'
            )
            for row in range(first + 1, last + 1):
                rows[row].append(f'<c r="{letter}{row}"><f t="shared" si="{index}"/></c>')
        body = "".join(f'<row r="{row}">{"".join(cells)}</row>' for row, cells in sorted(rows.items()))
        return (
            f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<worksheet xmlns="{_NAMESPACE}">'
            f"<sheetData>{body}</sheetData></worksheet>"
        ).encode()
