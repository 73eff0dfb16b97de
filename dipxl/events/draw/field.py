"""Who plays in a round. When the count is not a multiple of seven, volunteers play two boards or sit out.

Ours: whichever takes fewer volunteers is done; those who have had the fewest turns go first, and then the lot.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dipxl.events.draw.costs import BOARD
from dipxl.model.events import Entrant
from dipxl.model.problems import Refusal
from dipxl.model.words import count


class RoundField(NamedTuple):
    #: The players to seat. One who plays two boards is here twice.
    seats: list[str]
    doubling: list[str]
    sitting_out: list[str]


def _shortage(number: int, present: int, doublers: int, sitters: int) -> str:
    over, short = present % BOARD, -present % BOARD
    said = f"Round {number} has {count(present, 'player')}"
    if present < BOARD:
        return f"{said}, and a board takes seven. It needs {BOARD - present} more on Entrants."
    return (
        f"{said}, {short} short of {count(present // BOARD + 1, 'board')}. It needs "
        f"{count(short - doublers, 'more volunteer')} to play two boards, or {over - sitters} more to sit out: "
        "type double or sit out under Spare, on Entrants."
    )


def field_of(
    entrants: Sequence[Entrant], number: int, turns: Counter[str], spared: Collection[str] = (), seats: int = 0
) -> RoundField:
    """Returns who plays in a round, given the entrants in the order of the lot and the `turns` that each has taken.

    Those who are `spared`, such as a top board, play two boards or sit out only if they must. If the round is seated
    already, the way that keeps its number of `seats` is taken.
    """
    present = [each for each in entrants if each.is_in(number)]
    players = [each.player for each in present]
    over, short = len(present) % BOARD, -len(present) % BOARD
    if present and not over:
        return RoundField(players, [], [])
    queue = sorted(present, key=lambda each: (each.player in spared, turns[each.player]))
    doublers, sitters = ([each.player for each in queue if way in each.spare] for way in ("double", "sit out"))
    if spared and len(present) < 2 * BOARD:
        doublers = [each for each in doublers if each in spared]  # Of two boards, one is the top board.
    ways = []
    if len(doublers) >= short:
        ways.append(RoundField(players + doublers[:short], doublers[:short], []))
    if len(sitters) >= over:
        ways.append(RoundField([each for each in players if each not in sitters[:over]], [], sitters[:over]))
    if len(present) < BOARD or not ways:
        only = " Only those on the top board can play both." if spared and BOARD < len(present) < 2 * BOARD else ""
        raise Refusal(_shortage(number, len(present), len(doublers), len(sitters)) + only)
    ways = [way for way in ways if len(way.seats) == seats] or ways
    return min(
        ways, key=lambda way: (any(each in spared for each in way.sitting_out), len(way.doubling + way.sitting_out))
    )
