"""Adds the rows of a file's other input sheets to a workbook. Which sheets those are follows from their declarations.

A row that the workbook lacks is added. One that it has is left as it is, and named if it differs. Settings, and
whatever else would move the main list's ratings, is only named.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dipxl.changes.copies.difference import is_same_value, shown
from dipxl.changes.copies.people import People
from dipxl.changes.importing.earlier_names import EarlierNames
from dipxl.model.columns import ALIASES
from dipxl.model.edits import AddRows, Edit, SetSetting, Values
from dipxl.model.grid import Fault
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.settings import OPTIONS
from dipxl.model.sheets import INPUT_SHEETS, InputSheet
from dipxl.model.table import Value
from dipxl.model.words import count, listing, quoted
from dipxl.reading.cells.values import split, text
from dipxl.reading.columns.sheet import Sheet, rows_with_dittos, without_dittos
from dipxl.reading.importers.tidying import tidied
from dipxl.reading.sheets.hints import READ, hint_name

#: So many rows of one sheet are named for each reason, and the rest are counted.
_MOST_NAMED = 20


class Row(NamedTuple):
    """A row of an input sheet that has one for each record."""

    spot: Spot
    #: What messages call it.
    label: str
    #: Its filled cells, by header.
    values: Values


def _only_record(header: str, ledger: Ledger) -> str:
    """What a blank stands for under a header that names the records of another sheet, if that has only one."""
    for name, workings in ledger.workings.items():
        if INPUT_SHEETS[name].key == (header,) and workings.is_read and len(workings.records) == 1:
            return text(workings.cell(min(workings.records), workings.columns[header]))
    return ""


def _rows_of(sheet: InputSheet, ledger: Ledger) -> Iterator[Row]:
    """The rows that were read from a sheet, with cells that mean the same in another workbook."""
    workings = ledger.workings.get(sheet.name)
    if not (workings and workings.is_read and workings.records):
        return
    table = Sheet(workings.grid, workings.fields, [])
    if list(rows_with_dittos(table)):
        workings = without_dittos(workings, table)
    fields = tuple(field for field in sheet.fields if field.name in workings.columns)
    columns = {field.name: workings.columns[field.name] for field in fields}
    columns |= {header: at for header, at in workings.all_columns().items() if at in workings.keepers_columns}
    typed = [[workings.cell(row, at) for at in columns.values()] for row in workings.records]
    blanks = {header: _only_record(header, ledger) for header in sheet.key[1:]}
    names = {each.spot.row: each.name for each in ledger.players.values() if each.spot.sheet == workings.grid.name}
    for row, cells in zip(workings.records, tidied(fields, typed, workings.grid.date1904), strict=True):
        plain = (cell.shown if isinstance(cell, Fault) else cell for cell in cells)
        values = {header: cell for header, cell in zip(columns, plain, strict=True) if shown(cell)}
        values |= {header: cell for header, cell in blanks.items() if cell and header not in values}
        values |= {sheet.key[0]: names[row]} if row in names else {}  # It may be typed in two columns, or beside an id.
        if sheet.key[0] in values:
            yield Row(Spot(workings.grid.name, row, columns[sheet.key[0]]), _label(sheet, values), values)


def _label(sheet: InputSheet, values: Values) -> str:
    return " in ".join(text(values[header]) for header in sheet.key if header in values)


def _under_present_names(sheet: InputSheet, row: Row, earlier: EarlierNames) -> Row:
    """A row of the file in which a player who has been renamed has his present name, and no part of the old one."""
    typed = {field.name: text(row.values.get(field.name)) for field in sheet.fields if field.holds == "player"}
    if not (present := {header: now for header, name in typed.items() if (now := earlier.present(name)) != name}):
        return row
    values = {header: cell for header, cell in row.values.items() if header not in ("First name", "Sort as")} | present
    return row._replace(label=_label(sheet, values), values=values)


def _some(lines: Sequence[str], noun: str) -> list[str]:
    more = [f"And {count(len(lines) - _MOST_NAMED, f'more {noun}')}."] if len(lines) > _MOST_NAMED else []
    return [*lines[:_MOST_NAMED], *more]


class SheetImport:
    """What comes of one sheet of a file."""

    def __init__(self, sheet: InputSheet, theirs: Ledger, mine: Ledger, earlier: EarlierNames) -> None:
        self.sheet, self._mine, self._people = sheet, mine, People(mine, theirs)
        self._their_own = set() if sheet.has_open_headers else set(theirs.workings[sheet.name].keepers_columns.values())
        #: The rows to add.
        self.new: list[Row] = []
        #: The labels of the rows that could not be added.
        self.refused: list[str] = []
        self._known = 0
        self._differing: list[str] = []
        self._remarks: list[str] = []
        #: The labels of the rows from which cells were held back, by the reason and what they were.
        self._held: dict[tuple[str, str], list[str]] = {}
        self._seated = {name_key(each) for game in mine.games for each in game.players} if theirs.players else set()
        self._sort([_under_present_names(sheet, row, earlier) for row in _rows_of(sheet, theirs)])

    def _key(self, row: Row) -> Hashable:
        keys = {field.name: self._people.key if field.holds == "player" else name_key for field in self.sheet.fields}
        return tuple(keys[header](text(row.values.get(header))) for header in self.sheet.key)

    def _sort(self, coming: Sequence[Row]) -> None:
        mine = self._mine.workings.get(self.sheet.name)
        if coming and mine and not mine.is_read and (mine.records or (mine.keepers_columns and not mine.columns)):
            self.refused += (row.label for row in coming)
            self._remarks.append(f"The sheet {mine.grid.name} is your own, so nothing was typed on it. Rename it.")
            return
        there = {self._key(row): row for row in _rows_of(self.sheet, self._mine)} if coming else {}
        for row in coming:
            if here := there.get(self._key(row)):
                self._compare(here, row)
            elif name_key(row.label) in map(name_key, self.sheet.moves_ratings):
                self._hold("as it would move ratings", "the row", row)
            else:
                values = {header: cell for header in row.values if (cell := self._brought(header, row)) is not None}
                # A row that was there only for its opening figures would say nothing without them.
                if len(values) > len(self.sheet.key) or row.values.keys().isdisjoint(self.sheet.moves_ratings):
                    self.new.append(row._replace(values=values))

    def _compare(self, here: Row, row: Row) -> None:
        """Counts a row that the workbook has. What only the workbook says is no difference."""
        found = [
            f"{header} is {quoted(shown(here.values[header])) if header in here.values else 'blank'} here, "
            f"but {quoted(shown(cell))} in the file"
            for header, cell in row.values.items()
            if header not in (*self.sheet.key, *self._their_own - here.values.keys())
            and not is_same_value(here.values.get(header), cell)
        ]
        if found:
            cell = f"{here.spot.sheet}!{here.spot.cell}"
            self._differing.append(f"{row.label} differs from {cell}, left as it is: {'; '.join(found)}.")
        else:
            self._known += 1

    def _hold(self, why: str, what: str, row: Row) -> None:
        self._held.setdefault((why, what), []).append(row.label)

    def _brought(self, header: str, row: Row) -> Value:
        """What is typed of one cell of a new row. Whatever is held back is noted."""
        cell, mine = row.values[header], self._mine.workings.get(self.sheet.name)
        is_my_own = bool(mine and mine.column(header) in mine.keepers_columns)
        if header in self.sheet.moves_ratings:
            self._hold("as it would move ratings", header, row)
        elif header in self._their_own and not (
            mine and mine.column(header) is not None and header not in mine.columns
        ):
            self._hold("as you have no such column", header, row)
        elif is_my_own and header not in self._their_own and not self.sheet.has_open_headers:
            self._hold("as your column of that name is your own", header, row)
        elif header == ALIASES and (joining := [each for each in split(cell) if name_key(each) in self._seated]):
            self._hold("as that name has games of its own here", f"the spelling {listing(joining)}", row)
            return "; ".join(each for each in split(cell) if each not in joining) or None
        else:
            return cell
        return None

    def edits(self) -> Iterator[Edit]:
        """The edits that add the rows, and see that a sheet or a column which is new to the workbook is read."""
        name, mine = self.sheet.name, self._mine.workings.get(self.sheet.name)
        rows = [row.values for row in self.new]
        if rows and self._mine.layout.workings.grid.is_unsettled:
            if self.sheet.is_new and not (mine and mine.is_read):
                yield SetSetting(f"Sheet: {name}", READ)
            for field in () if self.sheet.is_new else self.sheet.fields:
                if field.is_new and any(field.name in row for row in rows):
                    yield SetSetting(hint_name(name, field.name), field.name)
        yield AddRows(name, rows)

    def drop_faulty(self, after: Ledger, first_row: int) -> list[Problem]:
        """Gives up the new rows that have errors once they are typed from a row on. Returns those, as in the file."""
        workings, errors = after.workings[self.sheet.name], []
        rows = dict(enumerate(self.new, first_row))
        for each in after.problems:
            if each.level == "error" and each.spot and each.spot.sheet == workings.grid.name:
                # An error in a header is the fault of the rows that have something under it.
                under = (at for at in list(rows) if workings.cell(at, each.spot.column) is not None)
                for at in under if each.spot.row == workings.header_row else rows.keys() & {each.spot.row}:
                    row = rows.pop(at)
                    errors.append(each._replace(spot=row.spot))
                    self.refused.append(row.label)
                    self._remarks.append(f"{row.label} was not added, as it would be an error: {each.message}")
        self.new = list(rows.values())
        return errors

    def lines(self) -> list[str]:
        """What was done, in sentences, with the tally first. There are none if the sheet has no rows."""
        counts = {"there already": self._known, "different": len(self._differing), "left out": len(self.refused)}
        if not (self.new or self._held or any(counts.values())):
            return []
        told = [f"{number:,} {what}" for what, number in counts.items() if number]
        held = [
            f"Not brought over, {why}: {what} of {listing(rows, most=5)}." for (why, what), rows in self._held.items()
        ]
        tally = f"{', '.join([f'{count(len(self.new), self.sheet.noun)} added', *told])}."
        return [tally, *_some(self._differing, "difference"), *_some(self._remarks, "error"), *held]


def sheet_imports(theirs: Ledger, mine: Ledger, earlier: EarlierNames) -> Mapping[str, SheetImport]:
    """What comes of each sheet of rows that a file has, by its usual name."""
    sheets = (sheet for name, sheet in INPUT_SHEETS.items() if sheet.key and name in theirs.workings)
    return {sheet.name: SheetImport(sheet, theirs, mine, earlier) for sheet in sheets}


def other_settings(theirs: Ledger, mine: Ledger) -> list[str]:
    """The names of the settings for which a file has other values than the workbook."""
    typed = (option for option in OPTIONS if option.name in theirs.setting_spots)
    return [e.name for e in typed if getattr(theirs.settings, e.attribute) != getattr(mine.settings, e.attribute)]
