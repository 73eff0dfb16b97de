"""A map: the powers that a game is played with. A power is its index among its map's powers."""

from collections.abc import Iterable
from typing import NamedTuple

from dipxl.model.powers import ALL_CENTRES, INITIALS, POWERS, WINNING_CENTRES


class Map(NamedTuple):
    """The powers and centres of a map. A game on the usual seven powers has `STANDARD`'s, whatever its variant."""

    name: str
    powers: tuple[str, ...]
    #: The supply centres on the board, and how many win. None if they are not known.
    centres: int | None = None
    to_win: int | None = None
    #: False if the record does not say who played which power. The powers are then only numbered seats.
    has_powers: bool = True

    @property
    def size(self) -> int:
        return len(self.powers)

    @property
    def has_usual_powers(self) -> bool:
        return self.powers == POWERS

    @property
    def is_variant(self) -> bool:
        """True if its games count only where Variants is rated. A standard game with no powers always counts."""
        return self.powers != POWERS and (self.has_powers or self.name != STANDARD.name)

    def short(self, powers: Iterable[int]) -> str:
        """Some powers as a Result is typed: `E/F/T`, or with whole names on another map."""
        names = INITIALS if self.has_usual_powers else self.powers
        return "/".join(names[power] for power in powers)


STANDARD = Map("Standard", POWERS, ALL_CENTRES, WINNING_CENTRES)
FEWEST_POWERS, MOST_POWERS = 2, 34
