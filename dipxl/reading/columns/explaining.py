"""This module says in words how a sheet was read: what each column was taken for, or that it was left."""

from typing import NamedTuple

from dipxl.model.grid import letters
from dipxl.model.layout import Layout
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
    reasons = {**workings.reasons, **dict.fromkeys(workings.also_read, "")}
    return [
        ColumnReading(letters(at), text(workings.cell(workings.header_row, at)), taken.get(at, ""), reasons.get(at, ""))
        for at in sorted({*taken, *workings.keepers_columns})
    ]


def summary(layout: Layout) -> str:
    """Return a sentence such as `Games has its header in row 1, and a row for each game: 12 games.`"""
    workings = layout.workings
    if not workings.columns:
        return f"{workings.grid.name} has no row of headers that dipxl knows."
    header = f"{workings.grid.name} has its header in row {workings.header_row + 1}"
    return f"{header}, and a row for each {layout.row_noun}: {count(len(workings.records), 'game')}."


def lines(layout: Layout) -> list[str]:
    """Return the summary and the columns of Games as lines for a terminal.

    Columns that are read as what their header says share one line.
    """
    columns = how_read(layout.workings)
    usual = [each for each in columns if each.taken_for == each.header != "" and not each.why]
    keepers = [each for each in columns if not each.taken_for]
    found = [summary(layout)]
    if usual:
        found.append(f"  Read as headed: {', '.join(each.header for each in usual)}.")
    for each in columns:
        if each.taken_for and each not in usual:
            found.append(f"  Read as {each.taken_for}: {_shown(each)}.")
    if keepers:
        listed, more = "; ".join(map(_shown, keepers[:_MOST_LISTED])), keepers[_MOST_LISTED:]
        found += [f"  Left as your own: {listed}{'; ...' if more else '.'}", f"  {ADVICE}"]
    return found


def _shown(column: ColumnReading) -> str:
    name = f"{column.header} (column {column.letter})" if column.header else f"column {column.letter}"
    return f"{name}, since {column.why}" if column.why else name
