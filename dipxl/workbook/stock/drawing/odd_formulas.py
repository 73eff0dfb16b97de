"""The scalar formulas that score one game under ODD. They follow `rating/systems/odd.py` step by step.

Each function takes the addresses of cells, and returns a formula without its `=`. A sheet needs two cells for the game,
`size` and `parts`, and three for each seat, in this order: `total`, `remainder` and `score`.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Rules(NamedTuple):
    """Rules are the addresses of the settings that a game is scored by."""

    stake: str
    #: It holds a fraction, such as 0.1.
    handicap: str
    #: It holds TRUE or 1 where Rounding is exact, and otherwise FALSE or 0.
    is_exact: str


class SeatCells(NamedTuple):
    """SeatCells are the addresses of one seat's cells. A game's seats are given in power order."""

    #: The rating before the game. It holds a number even if nobody plays the seat.
    rating: str
    #: It holds 1 if somebody plays the seat, and otherwise 0.
    plays: str
    #: It holds 1 if the seat wins or draws, and otherwise 0.
    shares: str
    #: The cells that hold what `total` and `remainder` give for this seat.
    total: str
    remainder: str


def size(seats: Sequence[SeatCells]) -> str:
    """The number of sharers."""
    return "+".join(seat.shares for seat in seats)


def parts(size: str) -> str:
    """How many parts make a point. Counting in parts of 1 / (n × (n − 1)) keeps the arithmetic whole."""
    return f"MAX(1,{size}*({size}-1))"


def edge(rules: Rules, mine: str, other: str) -> str:
    """The edge of one rating over another. The inner ROUND takes off floating-point noise, so that a half is a half."""
    gap = f"{rules.handicap}*({other}-{mine})"
    return f"MAX(-{rules.stake},MIN({rules.stake},IF({rules.is_exact},{gap},ROUND(ROUND({gap},9),0))))"


def total(rules: Rules, seats: Sequence[SeatCells], at: int, size: str) -> str:
    """What the seat at this place takes from all the others, less what it pays them, in parts."""
    me, each = seats[at], f"MAX({size}-1,1)"
    dealings = (
        f"IF({other.plays}*({me.shares}+{other.shares})=0,0,IF({me.shares}={other.shares},{size},{each})"
        f"*(({me.shares}-{other.shares})*{rules.stake}+{edge(rules, me.rating, other.rating)}))"
        for place, other in enumerate(seats)
        if place != at
    )
    return f"IF({me.plays}=0,0,{'+'.join(dealings)})"


def remainder(seat: SeatCells, parts: str) -> str:
    """The parts that are left when a seat's total is rounded down to whole points."""
    return f"{seat.total}-{parts}*INT({seat.total}/{parts})"


def score(rules: Rules, seats: Sequence[SeatCells], at: int, parts: str) -> str:
    """The score of the seat at this place.

    The points that rounding down loses go one each to the largest remainders; on a tie to the lower rating, then by
    power order.
    """
    me = seats[at]
    ahead = "+".join(
        f"IF({other.remainder}={me.remainder},IF({other.rating}{'<=' if place < at else '<'}{me.rating},1,0),"
        f"IF({other.remainder}>{me.remainder},1,0))"
        for place, other in enumerate(seats)
        if place != at
    )
    missing = "+".join(seat.remainder for seat in seats)
    extra = f"IF({me.remainder}=0,0,IF(({ahead})*{parts}<{missing},1,0))"
    return f"IF({rules.is_exact},{me.total}/{parts},INT({me.total}/{parts})+{extra})"
