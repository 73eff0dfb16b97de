"""Giving out the powers of a round: none twice to a player, then by preference, then by lot.

A choice that is free today can force a repeat in a later round, so the later rounds' boards are given powers too.
"""

from collections.abc import Sequence
from functools import lru_cache

from dipxl.events.draw.costs import BOARD
from dipxl.events.draw.dice import Dice

_POWERS = range(BOARD)
#: The lot is smaller than any step in a preference, which is smaller than any repeat.
_LOT, _CHOICE, _LATER_REPEAT, _REPEAT = 100, 1000, 10**14, 10**17
#: How many boards may be given their powers afresh while looking ahead.
_MOST_TRIES = 250
#: After this many tries, the boards that have a repeat are looked for again.
_TRIES_BETWEEN_CHECKS = 5


def least_played(played: Sequence[int]) -> int:
    """Returns a bit for each power that a player has played least often."""
    least = min(played)
    return sum(1 << power for power in _POWERS if played[power] == least)


@lru_cache(maxsize=1 << 15)
def forced_repeats(wanted: tuple[int, ...]) -> int:
    """Returns how many players of a board cannot have a power that they want, by a largest matching."""
    holder: dict[int, int] = {}
    taken = seen = 0

    def place(wish: int) -> bool:
        nonlocal taken, seen
        if free := wish & ~taken:
            holder[free & -free] = wish
            taken |= free & -free
            return True
        while untried := wish & ~seen:
            bit = untried & -untried
            seen |= bit
            if place(holder[bit]):
                holder[bit] = wish
                return True
        return False

    missed = 0
    for wish in wanted:
        seen = 0
        missed += not place(wish)
    return missed


def cheapest(costs: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Returns each seat's power, for the lowest total of costs[seat][power]."""
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for row in costs:
        further: dict[int, tuple[int, tuple[int, ...]]] = {}
        for taken, (total, powers) in best.items():
            for power in _POWERS:
                more = taken | 1 << power
                if more != taken and (more not in further or total + row[power] < further[more][0]):
                    further[more] = total + row[power], (*powers, power)
        best = further
    return min(best.values())[1]


def wishes(preferences: Sequence[int], say: int = 1) -> list[int]:
    """Returns what each power costs a player. Those that he did not name cost the mean of the choices left."""
    unnamed = len(preferences) + BOARD - 1 if preferences else 0
    return [_CHOICE * say * (2 * preferences.index(power) if power in preferences else unnamed) for power in _POWERS]


class _Allocation:
    """The powers given so far, at this round's boards and the later ones."""

    def __init__(self, boards: Sequence[Sequence[int]], played: Sequence[Sequence[int]], dice: Dice) -> None:
        self.boards, self._played, self._dice = boards, played, dice
        self._planned = [[0] * BOARD for _ in played]
        self.powers: list[tuple[int, ...]] = [() for _ in boards]

    def _count(self, number: int, change: int) -> None:
        for player, power in zip(self.boards[number], self.powers[number], strict=False):
            self._planned[player][power] += change

    def give(self, number: int, likes: Sequence[Sequence[int]] | None, past_repeat: int) -> None:
        self._count(number, -1)
        costs = [
            [
                past_repeat * self._played[player][power]
                + _LATER_REPEAT * self._planned[player][power]
                + (likes[player][power] if likes else 0)
                + self._dice.below(_LOT)
                for power in _POWERS
            ]
            for player in self.boards[number]
        ]
        self.powers[number] = cheapest(costs)
        self._count(number, 1)

    def has_repeat(self, number: int) -> bool:
        """True if someone at a board would have one power at least two times more than another."""
        for player, power in zip(self.boards[number], self.powers[number], strict=True):
            times = [past + planned for past, planned in zip(self._played[player], self._planned[player], strict=True)]
            if times[power] > min(times) + 1:
                return True
        return False


def give_powers(
    now: Sequence[Sequence[int]],
    later: Sequence[Sequence[int]],
    played: Sequence[Sequence[int]],
    likes: Sequence[Sequence[int]],
    dice: Dice,
) -> list[tuple[int, ...]]:
    """Returns the power of each player at these boards and the later ones. `played` and `likes` are by player."""
    allocation = _Allocation([*now, *later], played, dice)

    def give(number: int) -> None:
        if number < len(now):
            allocation.give(number, likes, _REPEAT)
        else:
            allocation.give(number, None, _LATER_REPEAT)

    for number in range(len(allocation.boards)):
        give(number)
    first = list(allocation.powers)
    repeating: list[int] = []
    for turn in range(_MOST_TRIES):
        if turn % _TRIES_BETWEEN_CHECKS == 0:
            repeating = [number for number in range(len(allocation.boards)) if allocation.has_repeat(number)]
        if not repeating:
            return allocation.powers
        # This round's choices give way only when the later rounds cannot mend themselves.
        movable = [number for number in repeating if number >= len(now) or turn > _MOST_TRIES // 3]
        if movable:
            give(dice.pick(movable))
    return first
