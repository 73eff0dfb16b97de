"""A cell as the text in one of the page's boxes, and what is typed in a box as a cell's value."""

import re
from collections.abc import Sequence
from datetime import date

from dipxl.model.grid import UNCALCULATED, Cell
from dipxl.model.maps import Map
from dipxl.model.table import Value
from dipxl.model.words import MONTHS, day
from dipxl.reading.cells.values import text

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,13})(\.[0-9]{1,9})?")
_SHOWN_DAY = re.compile(rf"([0-9]{{1,2}}) ({'|'.join(MONTHS)}) ([0-9]{{4}})")


def text_of(cell: Cell) -> str:
    """The text that a box starts with for a cell."""
    return day(cell) if isinstance(cell, date) else "" if cell == UNCALCULATED else text(cell)


def result_of(board: Map, sharers: Sequence[int]) -> str:
    """A Result as keepers type it: the winner in full, or a draw as E/F/T."""
    return board.powers[sharers[0]] if len(sharers) == 1 else board.short(sharers)


def value_of(typed: str, holds: str) -> Value:
    """The cell's value for a box's text: a number or a date if the column `holds` those, and otherwise text."""
    typed = typed.strip()
    if holds == "number" and _NUMBER.fullmatch(typed):
        return float(typed) if "." in typed else int(typed)
    if holds == "date":
        try:
            if found := _SHOWN_DAY.fullmatch(typed):
                return date(int(found[3]), MONTHS.index(found[2]) + 1, int(found[1]))
            if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):
                return date.fromisoformat(typed)
        except ValueError:
            return typed  # There is no such day, and Checks will say so.
    return typed or None


def value_like(typed: str, others: Sequence[Cell]) -> Value:
    """The cell's value for a box's text, in a column that may hold anything and has these `others`.

    A date is one if the column has dates. A number is one, unless that would change how it reads, as with `1.10`, or
    the column has its numbers as text.
    """
    value = value_of(typed, "date" if any(isinstance(each, date) for each in others) else "number")
    has_numbers = any(isinstance(each, int | float) for each in others)
    are_text = not has_numbers and any(isinstance(each, str) and _NUMBER.fullmatch(each) for each in others)
    is_spoilt = isinstance(value, int | float) and (are_text or text(value) != typed.strip())
    return typed.strip() if is_spoilt else value
