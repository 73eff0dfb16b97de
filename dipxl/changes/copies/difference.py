"""One way in which two copies differ."""

from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from dipxl.changes.lineage.tokens import key_of
from dipxl.model.grid import UNCALCULATED, Cell
from dipxl.model.problems import Spot
from dipxl.model.released import released_up_to
from dipxl.model.words import day
from dipxl.reading.cells.values import Unreadable, number, text

#: `added` and `removed` are whole records or issues. A cell is `filled` if the new copy says all that the old one
#: does and more, `cleared` if it is the other way round, and `respelled` if it says the same in other words. A game
#: is `moved` in the order of rating. A `note` is anything outside dipxl's tables. A merge is `unsure` of two
#: games that may be one.
Kind = Literal["added", "removed", "filled", "cleared", "changed", "respelled", "moved", "note", "unsure"]
#: A game with no name is called this, with a number.
UNNAMED = "The game in row"
#: What a merge does about a difference: take theirs, keep mine, or keep mine and ask the keeper.
Verdict = Literal["take", "keep", "conflict"]


@released_up_to("is_deleted")
class Difference(NamedTuple):
    #: The sheet's usual name.
    sheet: str
    #: The name of the game, player, setting or issue. For a note, where it is.
    name: str
    kind: Kind
    #: The cell's header. Blank for a whole row, or a setting.
    header: str = ""
    #: The two values, as typed. For a whole row, a few words on what it holds.
    old: str = ""
    new: str = ""
    old_row: int = -1
    new_row: int = -1
    #: Where it is in the old copy.
    spot: Spot | None = None
    #: In a merge, what the cell held before either side changed it. None if that is not known.
    base: str | None = None
    #: In a merge, the name of their copy.
    source: str = ""
    #: In a merge, true for a record that one side deleted.
    is_deleted: bool = False
    #: In a merge, a sentence that says what the two values do not: why this is a conflict, or where mine came from.
    why: str = ""

    @property
    def key(self) -> str:
        """The key that the cell has in its record and in the lineage."""
        return key_of(self.header or self.name)


Judged = tuple[Verdict, Difference]


def shown(cell: Cell) -> str:
    """A cell as text for a message."""
    return day(cell) if isinstance(cell, date) else "" if cell == UNCALCULATED else text(cell)


def kind_of(old: object, new: object) -> Kind:
    """The kind of difference between two values that are not the same."""
    return "filled" if old in (None, "") else "cleared" if new in (None, "") else "changed"


def is_same_value(one: Cell, other: Cell) -> bool:
    """True if two cells say the same. A number or a date equals its text, which is all that a CSV file has."""
    if isinstance(one, int | float) or isinstance(other, int | float):
        with suppress(Unreadable):
            return text(number(one)) == text(number(other))
    return text(one) == text(other) or shown(one) == shown(other)
