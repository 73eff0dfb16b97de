"""Decides where the cells that a keeper typed beside a report go when an Update rewrites its rows.

- Whatever is in the header's row or above it stays.
- A formula that he filled down a column is filled down to the report's new end.
- On a report with a row for each player, a value moves with its player. So does a formula for that row alone.
- Any other formula stays where it is.
- What these rules cannot place holds the report back.

Both doors follow these rules. Rows and columns count from 0.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from dipxl.model.grid import address
from dipxl.model.names import name_key
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.references import pattern, reads_row, references, shifted

#: A cell's row and column.
Place = tuple[int, int]
#: The first row under the header.
FIRST_ROW = HEADER_ROW
MOVE_IT = "Move it to a sheet of your own, or clear it"


class HeldBack(Exception):
    """Raised when a report cannot be rewritten without costing the keeper a cell. It is left as it is."""

    def __init__(self, place: Place, why: str) -> None:
        """`why` follows the cell's address, and ends with the mend."""
        super().__init__(why)
        self.place, self.why = place, why


class KeepersCell(NamedTuple):
    """A cell that holds a value or a formula of the keeper's."""

    #: Without its equals sign. Blank for a value.
    formula: str = ""
    #: True for a part of a formula that covers several cells, such as one that spills.
    is_spread: bool = False


class Placed(NamedTuple):
    """What one of the keeper's cells holds after an Update."""

    #: The row of the old cell, in the same column, whose value and look it takes.
    source: int
    formula: str = ""


class Beside(NamedTuple):
    """The keeper's cells on a report's sheet, and where they go."""

    before: Mapping[Place, KeepersCell] = {}
    after: Mapping[Place, Placed] = {}
    #: The new row of each old row whose player is still listed.
    moves: Mapping[int, int] = {}
    #: The old places of the cells that go with their players.
    travelling: Sequence[Place] = ()
    #: For each column that is filled down, the old rows that hold its formula.
    filled: Mapping[int, Sequence[int]] = {}

    @property
    def width(self) -> int:
        """How many columns from the first a sort must take in, to keep each of the keeper's rows together."""
        headed = {column for row, column in self.before if row == FIRST_ROW - 1}
        used = {column for row, column in self.before if row >= FIRST_ROW}
        return max([*self.filled, *(column for _, column in self.travelling), *(headed - used)], default=-1) + 1


def _filled_rows(column: Mapping[int, KeepersCell], sheet: str, end: int, is_headed: bool) -> list[int]:
    """The rows that hold the formula which a column is filled with. Empty if it is not such a column."""
    patterns = {row: pattern(cell.formula, row) for row, cell in column.items() if cell.formula and not cell.is_spread}
    size = max(end - FIRST_ROW, 1)
    # Of two that are as common, the lower one is taken, since a running total starts with a formula of its own.
    counts = Counter(patterns[row] for row in sorted(patterns, reverse=True) if row < FIRST_ROW + size)
    if not counts:
        return []
    ((usual, count),) = counts.most_common(1)
    rows = sorted(row for row in patterns if patterns[row] == usual)
    formula = column[rows[0]].formula
    is_by_row = reads_row(formula, sheet, rows[0])
    is_begun = is_headed and rows[0] == FIRST_ROW and len(rows) == len(column) and _is_of_row(formula, sheet, FIRST_ROW)
    return rows if count == size > 1 or (is_by_row and (count * 2 >= size or is_begun)) else []


def _is_of_row(formula: str, sheet: str, row: int) -> bool:
    """True for a formula that is about one row alone: it reads its own row, or else nothing on its sheet."""
    local = [each for each in references(formula, sheet) if each.is_local]
    rows = {number for each in local for number in each.rows}
    return rows == {row} or not local


def _moves(table: Table, names: Mapping[int, str]) -> dict[int, int]:
    """The new row of each old row whose player is still listed, under that name or one of his others."""
    at = table.headers.index("Player")
    rows = {str(row[at]): number for number, row in enumerate(table.rows, FIRST_ROW)}
    by_key = {name_key(alias): rows[name] for alias, name in (table.aliases or {}).items() if name in rows}
    by_key |= {name_key(name): row for name, row in rows.items()}
    found = {row: rows.get(name) or by_key.get(name_key(name)) for row, name in names.items()}
    return {row: new for row, new in found.items() if new}


def _unlisted(name: str) -> str:
    if not name:
        return f"stands beside no player. {MOVE_IT}"
    return (
        f"stands beside {name}, who is no longer listed. If he has another name now, type that over his name in this "
        "row. Otherwise move the cell to a sheet of your own, such as Players, or clear it"
    )


class _Arranger:
    """An Arranger places the keeper's cells a column at a time."""

    def __init__(self, table: Table, end: int, names: Mapping[int, str] | None) -> None:
        self._sheet, self._end, self._new_end, self._names = table.name, end, table.last_row, names
        self.moves = _moves(table, names) if names and table.rows else {}
        self.after: dict[Place, Placed] = {}
        self.travelling: list[Place] = []
        self.filled: dict[int, list[int]] = {}
        #: For each new row that cells have moved to, the old row that they came from.
        self.sources: dict[int, int] = {}

    def place(self, at: int, column: Mapping[int, KeepersCell], is_headed: bool) -> None:
        filled = _filled_rows(column, self._sheet, self._end, is_headed)
        formula = column[filled[0]].formula if filled else ""
        is_running = bool(filled) and not _is_of_row(formula, self._sheet, filled[0])
        travelling = []
        for row in sorted(column.keys() - set(filled)):
            cell = column[row]
            if self._end <= row < self._new_end and not cell.is_spread:
                raise HeldBack((row, at), "is under the report, which has grown. Move it above the header, or clear it")
            if row >= self._end or cell.is_spread or (cell.formula and (is_running or self._stays(cell.formula, row))):
                self.after[row, at] = Placed(row, cell.formula)
            else:
                travelling.append(row)
        for row in travelling:
            self._move(row, at, column[row])
        if filled:
            self.filled[at] = filled
            end = max(self._new_end, FIRST_ROW + 1, filled[-1] + 1 if filled[-1] >= self._end else 0)
            held = set(filled)
            for row in range(filled[0] if is_running else FIRST_ROW, end):
                if row in held:
                    self.after.setdefault((row, at), Placed(row, column[row].formula))
                else:
                    self.after.setdefault((row, at), Placed(filled[-1], shifted(formula, row - filled[0])))

    def _stays(self, formula: str, row: int) -> bool:
        if self._names is None:
            return any(references(formula, self._sheet)) or reads_row(formula, self._sheet, row)
        return not _is_of_row(formula, self._sheet, row)

    def _move(self, row: int, at: int, cell: KeepersCell) -> None:
        if self._names is None:
            why = "was typed beside rows that an Update rewrites, so it could end up beside another. "
            raise HeldBack((row, at), why + MOVE_IT)
        name = self._names.get(row, "")
        if row not in self.moves:
            raise HeldBack((row, at), _unlisted(name))
        new = self.moves[row]
        if (other := self.sources.setdefault(new, row)) != row:
            why = f"stands beside {name}, who is now one player with the one in row {other + 1}. "
            raise HeldBack((row, at), f"{why}Put what you typed for him in one of those rows")
        if (new, at) in self.after:
            raise HeldBack((row, at), f"must move with {name} to row {new + 1}, where you have a formula. {MOVE_IT}")
        self.after[new, at] = Placed(row, shifted(cell.formula, new - row, only_on=self._sheet))
        self.travelling.append((row, at))


def _check_fixed_cells(cells: Mapping[Place, KeepersCell], sheet: str, moving: Collection[Place]) -> None:
    """Raise HeldBack if a cell would move away from a formula that reads it with a $."""
    for place, cell in cells.items() if moving else ():
        for each in references(cell.formula, sheet):
            if each.is_local and each.fixed_cell and each.fixed_cell in moving:
                why = f"would move with its player, but your formula in {address(*place)} reads it. "
                raise HeldBack(each.fixed_cell, f"{why}Cut it, and paste it above the header")


def arrange(cells: Mapping[Place, KeepersCell], table: Table, end: int, names: Mapping[int, str] | None) -> Beside:
    """Where the keeper's cells go when `table` replaces a report that had `end` rows. Raises HeldBack if any cannot.

    `names` has the player in each old row. It is None for a report that has no row for each player.
    """
    arranger = _Arranger(table, end, names)
    columns: dict[int, dict[int, KeepersCell]] = {}
    for (row, at), cell in cells.items():
        if row < FIRST_ROW:
            arranger.after[row, at] = Placed(row, cell.formula)
        else:
            columns.setdefault(at, {})[row] = cell
    for at in sorted(columns):
        arranger.place(at, columns[at], (FIRST_ROW - 1, at) in cells)
    _check_fixed_cells(
        cells, table.name, {place for place in arranger.travelling if arranger.moves[place[0]] != place[0]}
    )
    # Where two old rows are now one player, the one with the keeper's cells is the one that moves.
    sources = {new: row for row, new in arranger.moves.items()} | arranger.sources
    moves = {row: new for new, row in sources.items()}
    return Beside(cells, arranger.after, moves, arranger.travelling, arranger.filled)
