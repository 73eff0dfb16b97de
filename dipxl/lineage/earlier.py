"""A first Lineage for a workbook of format 1, from the copy of its sheets that Last Update holds."""

from collections.abc import Iterator

from dipxl.lineage.lineage import FORMAT_1, Lineage
from dipxl.lineage.records import records_of
from dipxl.lineage.tracing import trace
from dipxl.lists.standings import Standings
from dipxl.model import update_record
from dipxl.model.grid import Cell, Grid, from_serial
from dipxl.model.ledger import Ledger
from dipxl.model.problems import stopping
from dipxl.model.table import HEADER_ROW
from dipxl.reading.ledger import read_ledger

#: A number above this in a column of dates is a day, not a year.
_LAST_YEAR = 3000
_COPIED = ("Games", "Players", "Settings")


def _copies(record: Grid) -> Iterator[tuple[str, list[list[Cell]]]]:
    rows = record.rows[HEADER_ROW:]
    facts = {name: row[0] for name, row in zip(update_record.FACTS, rows, strict=False) if row}
    for sheet in _COPIED:
        start, size = facts.get(f"{sheet} starts"), facts.get(f"{sheet} rows")
        if isinstance(start, int | float) and isinstance(size, int | float) and facts.get(f"{sheet} skipped") == 0:
            copied = (row[update_record.COPY_COLUMN :] for row in rows[int(start) : int(start + size)])
            yield sheet, [[None if cell == update_record.UNWATCHED else cell for cell in row] for row in copied]


def _restore_dates(ledger: Ledger, copies: dict[str, list[list[Cell]]], date1904: bool) -> None:
    """The copy holds a date as its number."""
    cells = [("Settings", *spot[1:]) for name, spot in ledger.setting_spots.items() if name == "As of"]
    for sheet, header in (("Games", "Finished"), ("Players", "Started")):
        if sheet in ledger.workings and (column := ledger.workings[sheet].columns.get(header)) is not None:
            cells += [(sheet, row, column) for row in range(len(copies[sheet]))]
    for sheet, row, column in cells:
        line = copies[sheet][row]
        if column < len(line) and isinstance(serial := line[column], int | float) and serial > _LAST_YEAR:
            line[column] = from_serial(serial, date1904) or serial


def from_last_update(record: Grid) -> Lineage:
    """Empty if the copy is partial or has errors. Notes and the keeper's own columns are not in it, so count as new."""
    copies = dict(_copies(record))
    if len(copies) < len(_COPIED):
        return Lineage()
    grids = {sheet: Grid(sheet, rows, record.date1904) for sheet, rows in copies.items() if rows or sheet == "Games"}
    ledger = read_ledger(grids)
    if stopping(ledger.problems):
        return Lineage()
    _restore_dates(ledger, copies, record.date1904)
    rated = [game.row for game in Standings(ledger).selection.steps]
    lineage = trace(Lineage(), records_of(ledger), rated).lineage
    return lineage._replace(steps=[FORMAT_1, *lineage.steps])
