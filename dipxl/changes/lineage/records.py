"""The records of the input sheets, each as its filled cells by key, whatever the sheet's layout."""

from collections.abc import Iterable
from functools import cached_property
from weakref import WeakKeyDictionary

from dipxl.changes.lineage.tokens import RANKS, ColumnItems, key_of, line_of, token_of
from dipxl.model.grid import Grid
from dipxl.model.layout import PRIVATE, VALUE, RecordRows, TypedCell
from dipxl.model.ledger import Ledger
from dipxl.model.settings import FOR_BULLETINS
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.workings import Workings
from dipxl.reading.sheets.settings import typed_settings

#: The lines of each sheet that is still in use. A merge needs those of its result, and then so does its Update.
_LINES: WeakKeyDictionary[RecordRows, dict[int, str]] = WeakKeyDictionary()


class SheetRecords:
    """The records of one input sheet, with each cell under the key by which the lineage knows its column."""

    def __init__(self, rows: RecordRows) -> None:
        self._rows, self.workings, self.columns = rows, rows.workings, rows.columns

    def cells(self, first: int) -> dict[str, TypedCell]:
        """The filled cells of the record that starts in a row, by key."""
        return by_key(self._rows.cells(first))

    def has_column_for(self, first: int, key: str) -> bool:
        """False if a record's cell is blank only because the sheet has no such column."""
        if not self.workings.columns:
            return True  # Settings has rows in place of columns.
        return key in self._keys or key in map(key_of, self._rows.cell_headers(first))

    @cached_property
    def _keys(self) -> set[str]:
        return set(map(key_of, self._rows.headers()))

    def _line(self, first: int) -> str:
        return line_of({key: token_of(each.cell, each.kind) for key, each in self.cells(first).items()})

    @cached_property
    def lines(self) -> dict[int, str]:
        """Every record's line, by its first row."""
        if self._rows not in _LINES:
            _LINES[self._rows] = self._all_lines()
        return _LINES[self._rows]

    def _all_lines(self) -> dict[int, str]:
        """Each Update needs every line, so they are made by columns if they can be."""
        firsts, whole_columns = list(self.workings.records), self._rows.whole_columns()
        if not whole_columns:
            return {first: self._line(first) for first in firsts}
        rows = list(map(self.workings.grid.rows.__getitem__, firsts))
        columns = [
            ColumnItems(key_of(header), kind).of([row[at] if at < len(row) else None for row in rows])
            for header, kind, at in sorted(whole_columns, key=lambda column: f"{key_of(column[0])}:")
        ]
        return {
            first: "\t".join(filter(None, items))
            for first, items in zip(firsts, zip(*columns, strict=True), strict=True)
        }


def by_key(cells: Iterable[TypedCell]) -> dict[str, TypedCell]:
    """Those of a record's cells that hold something, by the keys of their headers."""
    return {key_of(each.header): each for each in cells if each.cell is not None and token_of(each.cell, VALUE)}


class _SettingRows(RecordRows):
    """Settings, as one record in row 0 that has a cell for each setting and one for the ANTARES ranks."""

    def __init__(self, ledger: Ledger) -> None:
        grid = ledger.workings["Settings"].grid if "Settings" in ledger.workings else Grid("Settings", [])
        super().__init__("Settings", Workings(grid, 0, {}, {}, {0: (0,)}))
        ranks = ", ".join(f"{name} {points:g}/{years:g}" for name, points, years in ledger.settings.rank_table)
        self._cells = []
        for name, cell in {**typed_settings(grid), RANKS: ranks}.items():
            _, row, column = ledger.setting_spots.get(name, ("", -1, -1))
            kind = VALUE if (name in ledger.setting_spots and name not in FOR_BULLETINS) or name == RANKS else PRIVATE
            self._cells.append(TypedCell(name, cell, kind, row, column))

    def cells(self, first: int) -> list[TypedCell]:
        return self._cells


def records_of(ledger: Ledger) -> dict[str, SheetRecords]:
    """The records of each input sheet that has dipxl's headers, by usual name, in the order that lineages have."""
    found: dict[str, RecordRows] = {"Games": ledger.layout} if ledger.layout.workings.columns else {}
    found["Settings"] = _SettingRows(ledger)
    for name, sheet in INPUT_SHEETS.items():
        if sheet.key and name in ledger.workings and sheet.key[0] in ledger.workings[name].columns:
            found[name] = RecordRows(name, ledger.workings[name])
    return {name: SheetRecords(rows) for name, rows in found.items()}
