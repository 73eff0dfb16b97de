"""This module tests what a column's cells look like, to choose among columns or spot one that was missed."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date

from dipxl.model.columns import OUTCOME, YES_NO, Field
from dipxl.model.grid import Cell
from dipxl.model.powers import FIRST_YEAR, POWER_OF, POWERS
from dipxl.reading.cells.dates import YEARS, DateColumn
from dipxl.reading.cells.notation import game_year
from dipxl.reading.cells.result_words import plain_words
from dipxl.reading.cells.results import outcome_or_none, read_result
from dipxl.reading.cells.values import Unreadable, number_or_none, text, yes_or_no

#: This fraction of a column's cells is nearly all of them.
MOST = 0.8
#: A column in which less than this fraction suit the field may lose its place to another.
HALF = 0.5
_LONGEST_RESULT = 80
_OTHER_YES = frozenset({"oui", "ja", "sí", "sì", "si", "☑", "✅"})
_OTHER_NO = frozenset({"non", "nein", "nee", "nej", "✗", "✘", "❌"})


def is_filled(cell: Cell) -> bool:
    """Return True if the cell shows anything."""
    return bool(text(cell))


def is_number(cell: Cell) -> bool:
    """Return True if the cell reads as a number."""
    return number_or_none(cell) is not None


def is_date(cell: Cell) -> bool:
    """Return True if the cell reads as a date, even if it is only a year or one of Excel's serial numbers."""
    with suppress(Unreadable):
        return DateColumn().read(cell) is not None
    return False


def is_bare_number(cell: Cell) -> bool:
    """Return True if the cell is a number of up to seven digits that is not formatted as a date."""
    return not isinstance(cell, date) and bool(re.fullmatch(r"[-+]?[0-9]{1,7}(?:[.,][0-9]*)?%?", text(cell)))


def is_plainly_a_date(cell: Cell) -> bool:
    """Return True for a date that is not a bare number, since a rating or an id could pass for a year or a serial."""
    return not is_bare_number(cell) and is_date(cell)


def is_game_year(cell: Cell) -> bool:
    """Return True if the cell is a year on the board, such as 1908, and too early to be a date."""
    with suppress(Unreadable):
        return FIRST_YEAR <= (game_year(cell) or 0) < YEARS[0]
    return False


def is_power(cell: Cell) -> bool:
    """Return True if the cell names one of the usual seven powers."""
    return text(cell).lower() in POWER_OF


def is_result(cell: Cell) -> bool:
    """Return True if the cell reads as the Result of a standard game without the help of the players' names."""
    with suppress(Unreadable):
        return (
            isinstance(cell, str) and len(cell) < _LONGEST_RESULT and bool(text(cell) and read_result(text(cell), {}))
        )
    return False


def is_outcome(cell: Cell) -> bool:
    """Return True if the cell reads as one player's own result, such as win or eliminated."""
    return outcome_or_none(cell) is not None


def is_name(cell: Cell) -> bool:
    """Return True if the cell is text with a letter in it, and so could be a name."""
    return isinstance(cell, str) and any(map(str.isalpha, cell))


def answer_in(cell: Cell) -> bool | None:
    """Return True for a yes or a tick and False for a no, in any of dipxl's languages. Anything else gives None."""
    with suppress(Unreadable):
        return yes_or_no(cell)
    typed = text(cell).lower()
    return True if typed in _OTHER_YES else False if typed in _OTHER_NO else None


#: A test of one cell, and what a message calls the cells that pass it.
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
    """Return the test of a field's cells, or None for a field that cannot be told by its contents."""
    return (is_outcome, "results") if field == OUTCOME else _TESTS.get(field.name)


def fraction(test: Callable[[Cell], bool], cells: Sequence[Cell]) -> float:
    """Return the fraction of the cells that pass a test, which is 0 if there are no cells."""
    passes = {cell: test(cell) for cell in set(cells)}
    return sum(passes[cell] for cell in cells) / len(cells) if cells else 0


def nearly_all(test: Callable[[Cell], bool], cells: Sequence[Cell]) -> bool:
    """Return True if a column passes a test but for a few odd cells, which are then errors of their own.

    However short the column, one odd value does not count against it while at least half of the cells pass.
    """
    odd = {cell for cell in set(cells) if not test(cell)}
    return fraction(lambda cell: cell not in odd, cells) >= (HALF if len(odd) == 1 else MOST)


def could_hold(field: Field, cells: Sequence[Cell]) -> bool:
    """Return True if half of a column's cells are of the kind that a field holds. Free text may be anything."""
    test: Callable[[Cell], bool] = is_filled
    if known := test_for(field):
        test = known[0]
    elif field.choices == YES_NO:
        return fraction(lambda cell: answer_in(cell) is not None, cells) >= HALF
    elif field.holds == "number":
        test = is_number
    elif field.choices or field.holds == "player":
        test = is_name
    return fraction(test, cells) >= HALF


def _words(cell: Cell) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", text(cell)[:200].lower()))


def names_winners(cells: Sequence[Cell], seats: Iterable[Cell]) -> bool:
    """Return True if a column names winners, or those in a draw. `seats` are some of the cells under the powers.

    Half of its cells must read as a Result, or name a power or a player with no other words than a Result may have.
    """
    named = {word for cell in set(seats) for word in _words(cell)} | {word for word in POWER_OF if len(word) > 1}
    known = named | plain_words()

    def names_somebody(cell: Cell) -> bool:
        words = _words(cell)
        return is_result(cell) or (words <= known and not words.isdisjoint(named))

    return fraction(names_somebody, cells) >= HALF
