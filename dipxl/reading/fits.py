"""Whether a column's contents fit a field, for choosing among columns and for spotting one that was missed."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from dipxl.model.columns import OUTCOME, Field
from dipxl.model.grid import Cell
from dipxl.model.powers import FIRST_YEAR, POWER_OF, POWERS
from dipxl.reading.cells import Unreadable, number, text
from dipxl.reading.dates import YEARS, DateColumn
from dipxl.reading.notation import game_year
from dipxl.reading.results import outcome_or_none, read_result

#: The share of a column's cells that must fit for it to be chosen, and under which it may lose its place.
GOOD, POOR = 0.8, 0.5


def is_number(cell: Cell) -> bool:
    with suppress(Unreadable):
        return number(cell) is not None
    return False


def is_date(cell: Cell) -> bool:
    with suppress(Unreadable):
        return DateColumn().read(cell) is not None
    return False


def is_bare_number(cell: Cell) -> bool:
    return not isinstance(cell, date) and bool(re.fullmatch(r"[-+]?[0-9]{1,7}(?:[.,][0-9]*)?%?", text(cell)))


def is_plainly_a_date(cell: Cell) -> bool:
    """A rating or an id could pass for a year or a serial, so a bare number is not enough."""
    return not is_bare_number(cell) and is_date(cell)


def is_game_year(cell: Cell) -> bool:
    with suppress(Unreadable):
        return FIRST_YEAR <= (game_year(cell) or 0) < YEARS[0]
    return False


def is_power(cell: Cell) -> bool:
    return text(cell).lower() in POWER_OF


def is_result(cell: Cell) -> bool:
    """True if it reads as the Result of a standard game without the help of the players' names."""
    with suppress(Unreadable):
        return isinstance(cell, str) and len(cell) < 80 and bool(text(cell) and read_result(text(cell), {}))
    return False


def is_outcome(cell: Cell) -> bool:
    return outcome_or_none(cell) is not None


def is_name(cell: Cell) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell))


#: For each field whose contents can be told: the test of a cell, and what such cells are called.
Test = tuple[Callable[[Cell], bool], str]
_TESTS: dict[str, Test] = {
    "Finished": (is_date, "dates"),
    "Started": (is_date, "dates"),
    "Last year": (is_game_year, "game years"),
    "Power": (is_power, "powers"),
    "Centres": (is_number, "numbers"),
    **dict.fromkeys(("Player", *POWERS), (is_name, "names")),
}


def test_for(field: Field) -> Test | None:
    """The test of a field's cells, if its contents can be told."""
    return (is_outcome, "results") if field == OUTCOME else _TESTS.get(field.name)


def share(test: Callable[[Cell], bool], cells: Sequence[Cell]) -> float:
    """The share of the cells that pass, which is 0 if there are none."""
    passes = {cell: test(cell) for cell in set(cells)}
    return sum(passes[cell] for cell in cells) / len(cells) if cells else 0
