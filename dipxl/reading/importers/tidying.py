"""Converts a keeper's cells to the types that the template's columns have: dates, numbers and text.

A cell that cannot be read stays as it is, so that Checks can point at it.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from operator import call

from dipxl.model.columns import Field
from dipxl.model.grid import Cell, Fault
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.values import Unreadable, doubt_of_figure, number, text

#: These are columns of text in which a whole number stays a number.
_MAY_BE_NUMBERS = ("Round", "Board", "Player ID")


def _is_range(cell: Cell) -> bool:
    """Say whether a date has more parts than a day, a month and a year, as `3-5 May 1982` has."""
    typed = cell if isinstance(cell, str) else ""
    return len(re.findall(r"[0-9]+|[^\W\d]{3,}", typed)) > 3 and len(re.findall(r"[0-9]+", typed)) > 2


def _tidy_date(cell: Cell, dates: DateColumn) -> Cell:
    """Return the cell as a real date, unless that would say less, or more, than what was typed."""
    when = dates.read(cell)
    if when and when.is_rough and isinstance(cell, date):
        return str(when.day.year)
    if not when or when.is_rough or when.otherwise or when.warning or dates.is_half_converted:
        return cell if isinstance(cell, date) else text(cell) or None
    if when.time is not None:
        return datetime.combine(when.day, when.time)
    return text(cell) if _is_range(cell) else when.day


def tidier(field: Field, column: Sequence[Cell], date1904: bool) -> Callable[[Cell], Cell]:
    """Return the function that converts one cell of a column. The whole column settles how its dates are read."""
    dates = DateColumn(column if field.holds == "date" else (), date1904)

    @lru_cache(maxsize=None, typed=True)
    def tidy(cell: Cell) -> Cell:
        if cell is None or isinstance(cell, Fault):
            return cell
        with suppress(Unreadable):
            if field.holds == "number":
                # A figure with two readings stays as it was typed, so that it keeps its warning. A score has only one.
                return cell if doubt_of_figure(cell) and not field.is_lenient else number(cell)
            if field.holds == "date":
                return _tidy_date(cell, dates)
        is_kept = (
            isinstance(cell, str) if field.name == "Notes" else field.name in _MAY_BE_NUMBERS and type(cell) is int
        )
        return cell if is_kept else text(cell) or None

    return tidy


def tidied(fields: Sequence[Field], rows: Sequence[Sequence[Cell]], date1904: bool) -> list[list[Cell]]:
    """Convert rows that have a cell for each field. Any cells after those are the keeper's own, and are left alone."""
    tidiers = [tidier(field, [row[at] for row in rows], date1904) for at, field in enumerate(fields)]
    return [[*map(call, tidiers, row), *row[len(fields) :]] for row in rows]
