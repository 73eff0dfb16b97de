"""What differs outside dipxl's tables: the keeper's own sheets, his notes between the rows, and comments on cells."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference, shown
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.grid import UNCALCULATED, Cell, Grid, address, filled, letters
from dipxl.model.problems import Refusal
from dipxl.model.words import count, listing, quoted
from dipxl.reading.cells.values import called, word_key
from dipxl.reading.importers.comments import comments_of
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.stock.games_heading import LINE_AND_KEY


def _in_words(cells: Mapping[int, Cell]) -> str:
    """A row's cells as text. One after a gap has its column with it, so that a move along the row is seen."""
    first = min(cells, default=0)
    words = {at: "a formula" if cell == UNCALCULATED else shown(cell) for at, cell in cells.items()}
    return ", ".join(each if at == first or at - 1 in words else f"{letters(at)}: {each}" for at, each in words.items())


def _rows(grid: Grid, skipped: Container[int] = (), ours: Container[Cell] = ()) -> dict[str, str]:
    """Each row in words, by where it starts. The cells that are `ours` are dipxl's own words, and are left out."""
    rows = (
        (at, {column: cell for column, cell in filled(row).items() if cell not in ours})
        for at, row in enumerate(grid.rows)
        if row and at not in skipped
    )
    # Beside a table, a formula with no value may be dipxl's, or one that is filled down in advance.
    return {
        address(at, min(cells)): _in_words(cells)
        for at, cells in rows
        if any(map(shown, cells.values())) or (UNCALCULATED in cells.values() and not skipped)
    }


def _outside(copy: Copy, has_titles: Container[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows of each sheet that are no part of dipxl's tables.

    A title above a table is compared only on the sheets in `has_titles`, since a new workbook comes with its own.
    """
    for sheet, records in copy.sheets.items():
        if workings := copy.ledger.workings.get(sheet) if sheet == "Settings" else records.workings:
            top = 0 if sheet in has_titles else workings.header_row
            used = {*range(top), workings.header_row, *workings.more_header_rows}
            used.update(row for rows in workings.records.values() for row in rows)
            if sheet == "Settings":
                used.update(at for at, row in enumerate(workings.grid.rows) if len(filled(row)) > 1)
            yield sheet, _rows(workings.grid, used, LINE_AND_KEY if sheet == "Games" else ())
    inputs = {grid.name for usual, grid in copy.grids.items() if usual in (*copy.sheets, "Games")}
    for name in copy.source.sheet_names():
        if name not in inputs and name not in copy.marks:
            try:
                yield name, _rows(copy.source.read(name))
            except Refusal:
                yield name, {"A1": "too much to compare"}


def typed_on_reports(copy: Copy) -> Iterator[str]:
    """A sentence for each report on which something was typed, naming the first such cell."""
    for name, mark in copy.marks.items():
        is_placed = not (mark.is_moved or mark.is_missing)
        if isinstance(copy.source, FileBook) and is_placed and (cell := copy.source.stray_cell(name, mark)):
            yield f"{name}!{cell} of {copy.name} was typed on a report. That is not merged, so copy over what you want."


def struck_out(mine: ComparedRecord | None, theirs: ComparedRecord) -> str:
    """A sentence if they have struck out some text of a record, and I have not. Or else a blank."""
    cells = _struck(theirs) - (_struck(mine) if mine else set())
    if not cells:
        return ""
    spot, advice = (mine or theirs).spot(), "set its Status to void" if theirs.sheet == "Games" else "delete it"
    return (
        f"{f'{spot.sheet}!{spot.cell}: ' if mine else ''}{theirs.copy.name} has struck out "
        f"{listing(map(quoted, sorted(cells)), most=3)} in its row {theirs.row + 1} of {theirs.sheet} "
        f"({theirs.label}). "
        f"Struck-out text counts like any other. If it should all go, {advice}."
    )


def _struck(record: ComparedRecord) -> set[str]:
    """The text of those of a record's cells that are struck out."""
    workings = record.records.workings
    rows = workings.records[record.row]
    return {shown(workings.cell(row, column)) for row, column in workings.grid.struck if row in rows} - {""}


def _comments(copy: Copy, sheets: Container[str]) -> dict[str, str]:
    """The comments on some sheets' cells, by address. Those on a header are left out, as they may be dipxl's help."""
    headers = {(each.workings.grid.name, each.workings.header_row) for each in copy.sheets.values()}
    found = (comments_of(copy.source) or {}).items()
    return {f"{at[0]}!{address(*at[1:])}": words for at, words in found if at[0] in sheets and at[:2] not in headers}


def _only_in(one: Mapping[str, str], other: Mapping[str, str]) -> str:
    """The rows that only the first has, in words. They are compared wherever they stand, as rows may be inserted."""
    spare, found = Counter(other.values()), []
    for cell, words in one.items():
        spare[words] -= 1
        if spare[words] < 0:
            found.append(f"{cell} {quoted(words)}")
    return listing(found, most=5)


def compare_notes(old: Copy, new: Copy) -> Iterator[Difference]:
    """What differs on the keeper's own sheets, between and beside the tables, and in comments on cells."""
    titled = [{sheet for sheet, each in copy.sheets.items() if each.workings.header_row} for copy in (old, new)]
    was = {word_key(name): rows for name, rows in _outside(old, titled[0] & titled[1])}
    parts = [(name, was.get(word_key(name)), rows) for name, rows in _outside(new, titled[0] & titled[1])]
    sheets = new.source.sheet_names()
    have_common_past = old.stored and new.stored and set(old.stored.steps) & set(new.stored.steps)
    for name in old.source.sheet_names() if have_common_past else ():
        if word_key(name) in was and not called(name, [*sheets, *old.sheets]):
            yield Difference(name, f"the sheet {name}", "note", old=count(len(was[word_key(name)]), "row"))
    for name, before, now in [*parts, ("Comments", _comments(old, sheets), _comments(new, sheets))]:
        if before is None and name not in new.sheets:
            yield Difference(name, f"the sheet {name}", "note", new=count(len(now), "row"))
            continue
        gone, come = _only_in(before or {}, now) if new.is_workbook else "", _only_in(now, before or {})
        if gone or come:
            where = f"the notes on {name}" if name in new.sheets else f"the sheet {name}"
            yield Difference(name, "the comments on cells" if name == "Comments" else where, "note", "rows", gone, come)
