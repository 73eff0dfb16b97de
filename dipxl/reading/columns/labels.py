"""This module tells a row that is a total or a note from the records of an input sheet."""

import re
from collections.abc import Sequence

from dipxl.model.grid import Cell, SparseRow, filled
from dipxl.model.words import quoted
from dipxl.reading.cells.values import text

_TOTAL = r"(?:grand |sub-? ?)?totals?\b"
_LABEL = rf"(?i){_TOTAL}.*|(?:sum|count|average|wins|draws|notes?|key|source):?|.*:"
#: The labels that are hardly a name, as Total War Cup and Key may be, and the fences and rules of Markdown.
_BARE_LABEL = (
    rf"(?i){_TOTAL}(?: (?:players|entrants|events|lists|circuits|places))?[\W\d]*|notes?|.*:|(?:```|~~~)\w*|:?---+"
)
FIGURES = re.compile(r"[-0-9.,% ]+")


def is_label(row: Sequence[Cell]) -> bool:
    """Return True if a row starts with a word such as Total or Note."""
    return bool(re.fullmatch(_LABEL, _first_text(row)))


def is_only_a_label(row: Sequence[Cell]) -> bool:
    """Return True if a row has a label and at most some figures. It is for sheets where a name alone is a record."""
    if not re.fullmatch(_BARE_LABEL, _first_text(row)):
        return False
    _, *others = (cell for cell in filled(row).values() if text(cell))
    return all(FIGURES.fullmatch(text(cell)) for cell in others if isinstance(cell, str))


def _first_text(row: Sequence[Cell]) -> str:
    return next(filter(None, map(text, row.cells.values() if isinstance(row, SparseRow) else row)), "")


def passed_over_in_words(number: int, row: Sequence[Cell], noun: str) -> str:
    """Return the note for a row that is only a label. `noun` has its article, as `an event`."""
    return (
        f"Row {number + 1} ({quoted(_first_text(row))}) was passed over as a note or total. "
        f"If it is {noun}, give it another name."
    )
