"""How a sheet was read: where its table is, what each column was taken for, and which rows make each record."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from dipxl.model.columns import Field
from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.names import name_key

#: What became of a cell. A `note` is in a row that is no record, such as a title or a total.
Use = Literal["header", "read", "keeper's", "note"]


@lru_cache(maxsize=1024)
def _header_key(header: str) -> str:
    return "".join(filter(str.isalnum, name_key(header)))


class Workings(NamedTuple):
    """How one input sheet was read. Rows and columns count from 0."""

    grid: Grid
    header_row: int
    #: The column taken for each field that the sheet has, by the field's name.
    columns: Mapping[str, int]
    #: The keeper's own columns that hold anything, with their headers.
    keepers_columns: Mapping[int, str]
    #: All the rows of each game, player, applicant or setting, by its first row.
    records: Mapping[int, Sequence[int]]
    #: The fields that were looked for.
    fields: tuple[Field, ...] = ()
    #: Why a column was taken or left, where its header alone does not say.
    reasons: Mapping[int, str] = {}
    #: Those of `keepers_columns` that are read as well, such as a second Result or another map's power, and for what.
    also_read: Mapping[int, str] = {}
    #: A header's second row, and its repeats.
    more_header_rows: Sequence[int] = ()
    #: Those of `keepers_columns` that are dipxl's though they are no field, such as a filter on Lists.
    open_columns: Collection[int] = ()
    #: False if no row was read, as on a keeper's own sheet that happens to be called Events.
    is_read: bool = True

    @property
    def last_row(self) -> int:
        """The table's last row, which is the header's if it has no records."""
        return max((max(rows) for rows in self.records.values()), default=self.header_row)

    def cell(self, row: int, column: int) -> Cell:
        """The cell at a row and a column, which is blank beyond the sheet's end."""
        cells = self.grid.rows[row] if row < len(self.grid.rows) else ()
        return cells[column] if column < len(cells) else None

    def column(self, header: str) -> int | None:
        """The column of a field, or else the one with this header, however it is typed."""
        if header in self.columns:
            return self.columns[header]
        typed = filled(self.grid.rows[self.header_row]) if self.grid.rows else {}
        named = (*self.columns.items(), *((str(cell), at) for at, cell in typed.items()))
        return next((at for name, at in named if _header_key(name) == _header_key(header)), None)

    def all_columns(self) -> dict[str, int]:
        """Every column by its header: the fields', then the keeper's. A repeated header gets a number after it."""
        columns = dict(self.columns)
        taken = set(map(str.casefold, columns))
        for column, header in self.keepers_columns.items():
            label, turn = header, 1
            while label.casefold() in taken:
                turn += 1
                label = f"{header} ({turn})"
            columns[label] = column
            taken.add(label.casefold())
        return columns

    def values(self, first_row: int, column: int) -> list[Cell]:
        """What a record has in a column, on any of its rows."""
        return [cell for row in self.records.get(first_row, ()) if (cell := self.cell(row, column)) is not None]

    def uses(self) -> Iterator[tuple[int, int, Use]]:
        """The row, column and use of every filled cell on the sheet."""
        in_records = {row for rows in self.records.values() for row in rows}
        headers = {self.header_row, *self.more_header_rows}
        read = {*self.columns.values(), *self.also_read}
        for number, row in enumerate(self.grid.rows):
            for column in filled(row) if row else ():
                if number in in_records:
                    yield number, column, "read" if column in read else "keeper's"
                else:
                    yield number, column, "header" if number in headers else "note"
