"""One game, player or other record of a copy, with its cells by key."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference, Kind, is_same_value, kind_of, shown
from dipxl.changes.lineage.tokens import key_of
from dipxl.model.columns import GAME_FIELDS, PLAYER_FIELDS, SEAT_FIELDS
from dipxl.model.grid import UNCALCULATED, Cell, Fault
from dipxl.model.layout import TypedCell
from dipxl.model.problems import Spot
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Value
from dipxl.reading.cells.values import Unreadable, number, text

_HOLDS = {field.name: field.holds for fields in (SEAT_FIELDS, GAME_FIELDS, PLAYER_FIELDS) for field in fields}
_HOLDS |= {"In": "number", "Out": "number", "Round": "", "Board": "", "Player ID": ""}  # type: ignore[dict-item]


def value_of(copy: Copy, header: str, cell: Cell) -> Value:
    """A copy's cell under a header, as a value that means the same in another workbook. Names are always text."""
    if cell == UNCALCULATED or not text(cell):
        return None
    if isinstance(cell, Fault):
        return cell.shown
    holds = _HOLDS.get(header, "")
    with suppress(Unreadable):
        if header in copy.dates and (when := copy.dates[header].read(cell)) and not when.otherwise:
            if when.is_rough:
                return cell if isinstance(cell, str) else str(when.day.year)
            return cell if when.time else when.day
        if holds == "number" or (not holds and not copy.is_workbook and text(number(cell)) == cell):
            return number(cell)
    return text(cell) if holds and not isinstance(cell, str) else cell


class ComparedRecord:
    """A record of one copy, which can say how it differs from a record of another.

    Each part is worked out only if it is asked for, since most records are typed alike in both copies.
    """

    def __init__(self, copy: Copy, sheet: str, row: int, line: str) -> None:
        self.copy, self.sheet, self.row, self.line = copy, sheet, row, line
        self.records = copy.sheets[sheet]

    @cached_property
    def cells(self) -> dict[str, TypedCell]:
        """The record's filled cells, by the keys of their headers."""
        return self.records.cells(self.row)

    def cell(self, header: str) -> Cell:
        typed = self.cells.get(key_of(header))
        return typed and typed.cell

    def values(self) -> dict[str, Value]:
        """The record's filled cells by header, from the left, as values that can be typed in another workbook."""
        cells = sorted(self.cells.values(), key=lambda each: each.column)
        return {each.header: value_of(self.copy, each.header, each.cell) for each in cells}

    @property
    def label(self) -> str:
        """What messages call the record."""
        person = self.copy.people.get(self.sheet, {}).get(self.row)
        names = (text(self.cell(header)) for header in INPUT_SHEETS[self.sheet].key)
        return person[0] if person else " in ".join(filter(None, names))

    @property
    def outline(self) -> str:
        """A few words on what the record holds, for a message that adds or removes it."""
        return ""

    def spot(self, header: str = "") -> Spot:
        """The cell under a header, or failing that the record's first."""
        workings, typed = self.records.workings, self.cells.get(key_of(header))
        if typed:
            return Spot(workings.grid.name, typed.row, typed.column)
        column = workings.column(header) if header else None
        return Spot(workings.grid.name, self.row, min(workings.columns.values()) if column is None else column)

    def kind(self, header: str, new: "ComparedRecord") -> Kind | None:
        """How a cell differs in the other record. None if it says the same."""
        was, now = self.cell(header), new.cell(header)
        return None if is_same_value(was, now) else kind_of(shown(was), shown(now))

    def headers(self, new: "ComparedRecord") -> list[str]:
        """The headers of the cells that may differ: dipxl's in their usual order, then the keeper's."""
        places = {field.name: at for at, field in enumerate(INPUT_SHEETS[self.sheet].fixed_fields)}
        cells = sorted((self.cells | new.cells).values(), key=lambda each: each.column)
        return sorted((each.header for each in cells), key=lambda header: places.get(header, len(places)))

    def difference(self, header: str, kind: Kind, new: "ComparedRecord") -> Difference:
        """The Difference of one cell between this record and the new one."""
        was, now = shown(self.cell(header)), shown(new.cell(header))
        return Difference(self.sheet, self.label, kind, header, was, now, self.row, new.row, self.spot(header))

    def differences(self, new: "ComparedRecord") -> Iterator[Difference]:
        """Each cell that differs in the new record, even if only in its spelling."""
        for header in self.headers(new) if self.may_differ(new) else ():
            kind = self.kind(header, new)
            if kind or shown(self.cell(header)) != shown(new.cell(header)):
                yield self.difference(header, kind or "respelled", new)

    def may_differ(self, new: "ComparedRecord") -> bool:
        """False if the two records are typed alike, so that no cell need be compared."""
        return self.line != new.line
