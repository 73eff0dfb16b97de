"""This module says in words how the input sheets were read: what each column was taken for, or that it was left."""

from collections.abc import Iterator
from typing import NamedTuple

from dipxl.model.columns import CORRECTION
from dipxl.model.grid import letters
from dipxl.model.layout import Layout
from dipxl.model.ledger import Ledger
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import count
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import text

_MOST_LISTED = 40
ADVICE = 'To say what a column is, add to Settings a row such as "Column: Fin", with the value Finished, or mine.'


class ColumnReading(NamedTuple):
    """A ColumnReading says what one column was taken for, and why."""

    letter: str
    #: As it is typed. Blank if the column has none.
    header: str
    #: The field. Blank for a column of the keeper's own.
    taken_for: str
    #: Blank where the header says it all.
    why: str


def how_read(workings: Workings) -> list[ColumnReading]:
    """Return a ColumnReading for every column that holds anything, from the left."""
    taken = {column: name for name, column in workings.columns.items()} | dict(workings.also_read)
    taken |= {column: workings.keepers_columns[column] for column in workings.open_columns}
    reasons = {**workings.reasons, **dict.fromkeys(workings.also_read, "")}
    return [
        ColumnReading(letters(at), text(workings.cell(workings.header_row, at)), taken.get(at, ""), reasons.get(at, ""))
        for at in sorted({*taken, *workings.keepers_columns})
    ]


def summary(layout: Layout) -> str:
    """Return a sentence such as `Games has its header in row 1, and one row per game: 12 games.`"""
    workings = layout.workings
    if not workings.columns:
        return f"{workings.grid.name} has no row of headers that dipxl knows."
    header = f"{workings.grid.name} has its header in row {workings.header_row + 1}"
    return f"{header}, and one row per {layout.row_noun}: {count(len(workings.records), 'game')}."


def other_sheets(ledger: Ledger) -> dict[str, Workings]:
    """Return the workings, by usual name, of each input sheet but Games that has something to account for.

    That is a column which is not read just as it is headed, or rows of which none is read.
    """
    found = {name: ledger.workings[name] for name in INPUT_SHEETS if name != "Games" and name in ledger.workings}
    return {
        name: workings
        for name, workings in found.items()
        if not all(map(_is_as_headed, how_read(workings))) or (workings.records and not workings.is_read)
    }


def sheet_summary(workings: Workings) -> str:
    """Return a sentence on a sheet other than Games: where its header is, or that nothing on it is read."""
    if not workings.is_read and (workings.records or not workings.columns):
        return f"Nothing on {workings.grid.name} is read."
    return f"{workings.grid.name} has its header in row {workings.header_row + 1}."


def lines(ledger: Ledger) -> list[str]:
    """Return the summary and the columns of Games, and of the `other_sheets`, as lines for a terminal."""
    games = ledger.layout.workings
    reasons = games.column(CORRECTION) if ledger.reasons else None
    if reasons is not None and reasons in games.keepers_columns:
        games = games._replace(open_columns=[*games.open_columns, reasons])
    found = [summary(ledger.layout), *_column_lines(games)]
    if games.keepers_columns.keys() - {*games.also_read, *games.open_columns}:
        found.append(f"  {ADVICE}")
    for workings in other_sheets(ledger).values():
        found += [sheet_summary(workings), *_column_lines(workings)]
    return found


def _is_as_headed(column: ColumnReading) -> bool:
    return column.taken_for == (column.header or f"Column {column.letter}") and not column.why


def _column_lines(workings: Workings) -> Iterator[str]:
    """Yield the lines about one sheet's columns. Those that are read as what their header says share one line."""
    columns = how_read(workings)
    read = [each for each in columns if each.taken_for]
    if usual := [each.header for each in read if _is_as_headed(each) and each.header]:
        yield f"  {'Read as headed' if workings.is_read else 'Headers that dipxl knows'}: {', '.join(usual)}."
    yield from (f"  Read as {each.taken_for}: {_shown(each)}." for each in read if not _is_as_headed(each))
    if keepers := [each for each in columns if not each.taken_for]:
        listed, more = "; ".join(map(_shown, keepers[:_MOST_LISTED])), keepers[_MOST_LISTED:]
        yield f"  Left as your own: {listed}{'; ...' if more else '.'}"


def _shown(column: ColumnReading) -> str:
    name = f"{column.header} (column {column.letter})" if column.header else f"column {column.letter}"
    return f"{name}, since {column.why}" if column.why else name
