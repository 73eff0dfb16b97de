"""A sheet as plain values, which is all that a door hands to the readers. Rows and columns count from 0."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, overload

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384
LONGEST_TEXT = 32_767
#: dipxl's own limit on the filled cells of one input sheet.
MOST_CELLS = 25_000_000
#: A row that reaches past this many columns may be a SparseRow.
WIDE = 128


class Fault(NamedTuple):
    """A cell that has no value to read: an error such as #N/A, or a formula that was never calculated."""

    shown: str


UNCALCULATED = Fault("a formula with no stored value")

Cell = str | int | float | bool | date | Fault | None


class SparseRow(Sequence[Cell]):
    """A long row that is mostly blank, which costs only its filled cells. `filled` goes through those alone."""

    __slots__ = ("cells", "length")

    def __init__(self, cells: dict[int, Cell], length: int) -> None:
        self.cells, self.length = cells, length

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, at: int) -> Cell: ...
    @overload
    def __getitem__(self, at: slice) -> list[Cell]: ...
    def __getitem__(self, at: int | slice) -> Cell | list[Cell]:
        columns = range(self.length)
        return list(map(self.cells.get, columns[at])) if isinstance(at, slice) else self.cells.get(columns[at])

    def __iter__(self) -> Iterator[Cell]:
        return map(self.cells.get, range(self.length))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | SparseRow) and (len(self), self.cells) == (len(other), filled(other))


def filled(row: Sequence[Cell]) -> dict[int, Cell]:
    """A row's cells that hold something, by column, from the left."""
    if isinstance(row, SparseRow):
        return dict(row.cells)
    return {column: cell for column, cell in enumerate(row) if cell is not None}


class Grid(NamedTuple):
    """The cells of one sheet from A1. Rows may be of any length."""

    name: str
    rows: Sequence[Sequence[Cell]]
    date1904: bool = False
    #: The (row, column) of each cell that is blank on the sheet, and has its value here from `fill_merges`.
    repeated: Sequence[tuple[int, int]] = ()
    #: The (row, column) of each cell with text that is struck out, where the door can tell.
    struck: Sequence[tuple[int, int]] = ()
    #: True for an input sheet of a workbook in which a name that dipxl has come to read may be the keeper's own.
    is_unsettled: bool = False


class FirstRows(Exception):
    """A check that stops the reading of a long sheet after its first rows, and keeps those as `grid`.

    A door calls the check that it is given once it has read `COUNT` rows. This one raises itself.
    """

    COUNT = 2000
    grid = Grid("", [])

    def __call__(self, grid: Grid) -> None:
        self.grid = grid
        raise self


def letters(column: int) -> str:
    """A column's name: 0 is A, 26 is AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(65 + last)


def column_number(name: str) -> int:
    """The number of a column, from its letters: A is 0."""
    number = 0
    for letter in name:
        number = number * 26 + ord(letter) - 64
    return number - 1


def address(row: int, column: int) -> str:
    """A cell's address as Excel writes it: row 0 and column 0 are A1."""
    return f"{letters(column)}{row + 1}"


def literal(text: str) -> str:
    """The formula that escapes a text's wildcards, so that MATCH and COUNTIFS take ?, * and ~ as themselves."""
    return f'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({text},"~","~~"),"*","~*"),"?","~?")'


def day_zero(date1904: bool) -> date:
    """The day from which a workbook counts its dates."""
    return date(1904, 1, 1) if date1904 else date(1899, 12, 30)


def time_in_serial(serial: float) -> time | None:
    """The time of day that a workbook means by a number's fraction. None for midnight."""
    seconds = min(round(serial % 1 * 86_400), 86_399)
    return (datetime.min + timedelta(seconds=seconds)).time() if seconds else None


def from_serial(serial: float, date1904: bool) -> date | None:
    """The day that a workbook means by a number, or None if the calendar has no such day."""
    try:
        return day_zero(date1904) + timedelta(int(serial))
    except (OverflowError, ValueError):
        return None


def fill_merges(
    rows: Sequence[list[Cell] | SparseRow], merges: Iterable[tuple[int, int, int]]
) -> list[tuple[int, int]]:
    """Repeat each merged cell's value down its rows. A merge is (top row, bottom row, left column).

    Nothing is repeated sideways, or into a row that has nothing of its own: a merged title or a
    double-height row would then look like a game. Returns the cells that were filled.
    """
    repeated = []
    for top, bottom, column in merges:
        if top < len(rows) and column < len(rows[top]):
            for number, row in enumerate(rows[top + 1 : bottom + 1], top + 1):
                if isinstance(row, SparseRow):
                    row.cells = dict(sorted({**row.cells, column: rows[top][column]}.items()))
                    row.length = max(row.length, column + 1)
                elif any(cell is not None for cell in row):
                    row.extend([None] * (column + 1 - len(row)))
                    row[column] = rows[top][column]
                else:
                    continue
                repeated.append((number, column))
    return repeated
