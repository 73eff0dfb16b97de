"""Reads a workbook's Lineage, and gives an Update the sheets that carry it on. It never stops an Update.

A workbook of format 1 has no Lineage, so one is made from the copy of its sheets on Last Update. Before a lineage is
written, whatever is private and no longer on the sheets is taken out of it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from dipxl.changes.lineage import edits, lineage, renames, what_ifs
from dipxl.changes.lineage.lineage import FORGOTTEN, FORMAT_1, FoundEdit, Lineage, Trace
from dipxl.changes.lineage.records import SheetRecords, records_of
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.changes.lineage.tracing import former_names, trace
from dipxl.model import update_record
from dipxl.model.game_cells import HEADERS
from dipxl.model.games import Seat
from dipxl.model.grid import Cell, Grid, from_serial
from dipxl.model.layout import PRIVATE, SEAT, VALUE
from dipxl.model.ledger import Ledger
from dipxl.model.mark import FORMAT, Mark
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, Refusal, stopping
from dipxl.model.sheets import EDITS, LINEAGE
from dipxl.model.table import HEADER_ROW, Table
from dipxl.model.words import listing
from dipxl.rating.standings import Standings
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.results import read_result
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.forgotten import Forgotten
from dipxl.reading.ledger import read_ledger
from dipxl.reports.titles import title_of
from dipxl.workbook.book import Book, Plan, Source
from dipxl.workbook.ownership import check_plan

#: A number above this in a column of dates is a day, not a year.
_LAST_YEAR = 3000
#: The sheets that Last Update has a copy of in format 1.
_COPIED = ("Games", "Players", "Settings")
#: The sheet Edits shows this many Updates, and this many lines of each.
_UPDATES_SHOWN, _EDITS_SHOWN = 12, 100


class Kept(NamedTuple):
    """What the lineage adds to an Update: sheets to write, and things to tell the keeper."""

    tables: Sequence[Table] = ()
    edits: Sequence[FoundEdit] = ()
    notices: Sequence[str] = ()
    #: For Checks: a sentence that points to Edits, if the latest edits may be slips.
    pointer: str = ""
    #: For Checks: what only the past of a cell brings to light.
    problems: Sequence[Problem] = ()


def _copies(record: Grid) -> Iterator[tuple[str, list[list[Cell]]]]:
    """The name and rows of each sheet that Last Update has a whole copy of."""
    rows = record.rows[HEADER_ROW:]
    facts = {name: row[0] for name, row in zip(update_record.FACTS, rows, strict=False) if row}
    for sheet in _COPIED:
        start, size = facts.get(f"{sheet} starts"), facts.get(f"{sheet} rows")
        if isinstance(start, int | float) and isinstance(size, int | float) and facts.get(f"{sheet} skipped") == 0:
            copied = (row[update_record.COPY_COLUMN :] for row in rows[int(start) : int(start + size)])
            yield sheet, [[None if cell == update_record.UNWATCHED else cell for cell in row] for row in copied]


def _restore_dates(ledger: Ledger, copies: dict[str, list[list[Cell]]], date1904: bool) -> None:
    """Turns the dates in the copies, which Last Update holds as numbers, back into dates."""
    cells = [("Settings", *spot[1:]) for name, spot in ledger.setting_spots.items() if name == "As of"]
    for sheet, header in (("Games", "Finished"), ("Players", "Started")):
        if sheet in ledger.workings and (column := ledger.workings[sheet].columns.get(header)) is not None:
            cells += [(sheet, row, column) for row in range(len(copies[sheet]))]
    for sheet, row, column in cells:
        line = copies[sheet][row]
        if column < len(line) and isinstance(serial := line[column], int | float) and serial > _LAST_YEAR:
            line[column] = from_serial(serial, date1904) or serial


def _from_last_update(record: Grid) -> Lineage:
    """A first lineage for a workbook of format 1. It is empty if Last Update's copy is partial or has errors.

    Notes and the keeper's own columns are not in that copy, so they count as new.
    """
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
    return lineage._replace(steps=[FORMAT_1, *lineage.steps], is_plain=True)


def _true_marks(source: Source) -> Iterator[tuple[str, Mark]]:
    """The mark that a sheet should have if it holds a whole lineage and nothing else.

    Its own mark is plain text, so Replace All may have spoilt it.
    """
    for name in (name for name in LINEAGE.names if name in source.sheet_names()):
        grid = source.read(name)
        if size := lineage.rows_of_lineage(grid):
            yield name, Mark(FORMAT, size, 1)


def _stored(source: Source, marks: Mapping[str, Mark]) -> tuple[Lineage | None, bool]:
    """The lineage, and whether its sheet was written to the end."""
    try:
        for name in marks.keys() & LINEAGE.names:
            grid = source.read(name)
            return lineage.read_lineage(grid), lineage.TITLE in grid.rows[0] and not marks[name].is_missing
        for name, _ in _true_marks(source):
            return lineage.read_lineage(source.read(name)), False
        if update_record.SHEET in marks and marks[update_record.SHEET].version == 1:
            return _from_last_update(source.read(update_record.SHEET)), False
    except Refusal:
        return None, False
    return Lineage(), False


def stored(source: Source, marks: Mapping[str, Mark]) -> Lineage | None:
    """A workbook's lineage. It is empty if the workbook has none, and None if it is damaged."""
    return _stored(source, marks)[0]


class _Forgetter:
    """Blanks the old values that a lineage may not keep."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.withdrawn = Forgotten(ledger).names

    @cached_property
    def _people(self) -> set[str]:
        seats = set[Seat]().union(*(game.seats for game in self._ledger.games))
        names = {*(stint.player for seat in seats for stint in seat), *self._ledger.players, "?"}
        return set(map(name_key, names))

    def may_keep(self, key: str, token: str) -> bool:
        """False for the digest of a private value, and for the name of anyone who has left the workbook."""
        kind, typed = token[:1], token[1:]
        if self.withdrawn.first_in(typed):
            return False
        if not typed or (kind == VALUE and key not in ("Result", "GM") and not key.startswith(PRIVATE)):
            return True
        if kind == PRIVATE:
            return False
        with suppress(Unreadable):
            if typed.isdecimal() or (key == "Result" and read_result(typed, {})):
                return True
        with suppress(Unreadable):
            return all(name_key(stint.player) in self._people for stint in read_seat(typed))
        return False

    def _is_retyped(self, old: str, new: str) -> bool:
        """True if a cell has come to name a forgotten player. Its old value may be a name that he shared."""
        return bool(old) and any(name in new and name not in old for name in self._ledger.forgotten.values())

    def trace(self, trace: Trace) -> Trace:
        now = tokens_in(trace.line) if self._ledger.forgotten else {}
        past = {
            key: [
                (
                    steps,
                    FORGOTTEN if self._is_retyped(token, now.get(key, "")) or not self.may_keep(key, token) else token,
                )
                for steps, token in versions
            ]
            for key, versions in trace.past.items()
        }
        return trace._replace(past=past)

    def former(self, former: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
        """Nothing is kept of the earlier names of someone who has left the workbook, or is forgotten."""
        withdrawn = set(map(name_key, self._ledger.forgotten.values()))
        return {key: his for key, his in former.items() if key in self._people and key not in withdrawn}

    def edit(self, edit: FoundEdit) -> FoundEdit:
        kind = SEAT if edit.header in POWERS or edit.kind == "renamed" else VALUE
        key = edit.header if edit.header in HEADERS else PRIVATE
        old, new = (each if each is not None and self.may_keep(key, kind + each) else None for each in edit[4:])
        old = None if self._is_retyped(old or "", edit.new or "") else old
        return edit._replace(game=self.withdrawn.replaced(edit.game), old=old, new=new)


def _without_secrets(lineage: Lineage, ledger: Ledger) -> Lineage:
    """The lineage without its private old values, and with no more edits than the sheet Edits shows."""
    forgetter = _Forgetter(ledger)
    traces = {
        sheet: [forgetter.trace(each) if each.past else each for each in some] for sheet, some in lineage.traces.items()
    }
    edits: list[FoundEdit] = []
    for number in list(dict.fromkeys(each.update for each in lineage.edits))[:_UPDATES_SHOWN]:
        found = [each for each in lineage.edits if each.update == number]
        edits += map(forgetter.edit, found[:_EDITS_SHOWN])
        if more := found[_EDITS_SHOWN:]:
            edits.append(more[0] if not more[0].kind else FoundEdit(number, "", f"And {len(more):,} more"))
    receipts = [each._replace(file=forgetter.withdrawn.replaced(each.file)) for each in lineage.receipts]
    return lineage._replace(traces=traces, edits=edits, receipts=receipts, former=forgetter.former(lineage.former))


def _tab(names: Sequence[str], book: Book, marks: Mapping[str, Mark]) -> str:
    """Which of a sheet's names to write it under: the one that dipxl has, or else the first that is free."""
    taken = {name.casefold() for name in book.sheet_names()}
    return min(names, key=lambda name: (name not in marks, name.casefold() in taken))


def _can_write(table: Table, book: Book, marks: dict[str, Mark]) -> bool:
    try:
        check_plan(book, Plan([table]), marks)
    except Refusal:
        return False
    return True


def lineage_tables(now: Lineage, standings: Standings, book: Book, marks: dict[str, Mark]) -> Kept:
    """The sheets for a lineage that has changed. Edits is first made when a game is corrected, moved or removed.

    If the hidden sheet's mark was spoilt, it is put right in `marks`.
    """
    now = _without_secrets(now, standings.ledger)
    table = lineage.as_table(now, _tab(LINEAGE.names, book, marks))
    if table.name not in marks or not _can_write(table, book, marks):
        with suppress(Refusal):
            marks.update(_true_marks(book))
        table = table._replace(name=_tab(LINEAGE.names, book, marks))
    if _can_write(table, book, marks):
        shown = _edits_table(now, standings, book, marks)
        return shown._replace(tables=[*shown.tables, table])
    if table.name not in marks:
        return Kept()
    return Kept(notices=[f"The hidden sheet {table.name} is protected or typed on, so it is out of date. Delete it."])


def _edits_table(now: Lineage, standings: Standings, book: Book, marks: dict[str, Mark]) -> Kept:
    name, doubtful = _tab(EDITS.names, book, marks), [each for each in now.edits if each.kind in edits.DOUBTFUL]
    is_recent = bool(doubtful) and doubtful[0].update == now.edits[0].update
    table = edits.as_table(now.edits, name, title_of("Edits", standings))
    if not (is_recent or name in marks) or not _can_write(table, book, marks):
        return Kept()
    latest = [each for each in doubtful if each.update == now.edits[0].update]
    how = "corrected, moved or removed" if any(each.kind == "moved" for each in latest) else "corrected or removed"
    games = listing(dict.fromkeys(each.game for each in latest if each.kind != "renamed"), most=3)
    players = listing((each.new for each in latest if each.kind == "renamed" and each.new), most=3)
    said = [f"Last {what}: {which}; see {name}." for what, which in ((how, games), ("renamed", players)) if which]
    return Kept([table], pointer=" ".join(said))


class Past:
    """A workbook's stored lineage, beside the records that it has now. Each is read once, and only if it is needed."""

    def __init__(self, source: Source, marks: Mapping[str, Mark], ledger: Ledger) -> None:
        self._source, self._marks, self._ledger = source, marks, ledger

    @cached_property
    def stored(self) -> tuple[Lineage | None, bool]:
        """The lineage, which is None if it is damaged, and whether its sheet was written to the end."""
        return _stored(self._source, self._marks)

    @cached_property
    def records(self) -> dict[str, SheetRecords]:
        return records_of(self._ledger)

    def ledger_with_people(self) -> Ledger:
        """The ledger in which each player keeps what is his through any rename that an Update saw, or would see."""
        ledger = self._ledger
        before = None if stopping(ledger.problems) else self.stored[0]
        if not before or not before.steps or "Games" not in self.records:
            return ledger
        ledger = renames.with_former_names(ledger, former_names(before, self.records["Games"]))
        if not renames.left_behind(ledger):
            return ledger
        return renames.with_marks_carried(ledger, trace(before, self.records, []).rows.get("Games", {}).values())

    def problems(self, standings: Standings) -> list[Problem]:
        """The problems that `carried_on` would give, for a workbook that is only being checked."""
        if not standings.ledger.what_ifs or not (before := self.stored[0]):
            return []
        traced = trace(before, self.records, [game.row for game in standings.selection.steps])
        return list(what_ifs.taken_off(standings.ledger, traced.rows.get("Games", {})))


def carried_on(standings: Standings, past: Past, book: Book, marks: dict[str, Mark]) -> Kept:
    """The sheets and notices that bring a workbook's lineage up to date. No error may have stopped the rating."""
    before, is_finished = past.stored
    rated = [game.row for game in standings.selection.steps]
    traced = trace(before or Lineage(), past.records, rated, Forgotten(standings.ledger).names)
    problems = list(what_ifs.taken_off(standings.ledger, traced.rows.get("Games", {})))
    if traced.lineage is before and is_finished:
        return _edits_table(traced.lineage, standings, book, marks)._replace(problems=problems)
    kept = lineage_tables(traced.lineage, standings, book, marks)._replace(problems=problems)
    if before is None and not kept.notices:
        notice = "The hidden sheet Lineage was damaged, and starts again. Older copies merge as if with no common past."
        kept = kept._replace(notices=[notice])
    return kept._replace(edits=traced.edits if kept.tables else ())
