"""Searches for the cheapest boards of one round, by swapping two seats at a time."""

from collections.abc import Callable, Sequence
from operator import add, sub
from typing import TypeVar

from dipxl.events.draw.costs import BOARD
from dipxl.events.draw.dice import Dice
from dipxl.events.draw.powers import forced_repeats

T = TypeVar("T")

#: How many swaps `parted` may weigh.
_PARTING_WORK = 200_000
#: How many costly seats are tried against every other seat at each step.
_TRIED = 3
#: Weighing a swap's powers takes about this many times as long as weighing its meetings.
_POWER_WORK = 25
#: A step itself takes about as long as weighing this many swaps.
_STEP_WORK = 60
#: While both meetings and powers are repeated, one step in this many works on the powers.
_POWER_TURN = 8


def greedy(costs: Sequence[Sequence[int]], dice: Dice) -> list[list[int]]:
    """Returns boards to start from: each seat in turn joins the emptiest of the boards where it costs least."""
    boards: list[list[int]] = [[] for _ in range(len(costs) // BOARD)]
    for seat in dice.shuffled(range(len(costs))):
        row = costs[seat]
        free = [board for board in boards if len(board) < BOARD]
        min(free, key=lambda board: (sum([row[other] for other in board]), len(board))).append(seat)
    return boards


class Search:
    """A tabu search over one round's boards.

    Seats are numbered from 0. `wanted` has, for each seat, a bit for each power that it could take without a repeat.
    """

    def __init__(
        self,
        boards: Sequence[Sequence[int]],
        costs: Sequence[Sequence[int]],
        wanted: Sequence[int] = (),
        power_cost: int = 0,
    ) -> None:
        self._costs, self._wanted, self._power_cost = costs, wanted, power_cost
        self.boards = [list(board) for board in boards]
        self._at = [0] * len(costs)
        for number, board in enumerate(boards):
            for seat in board:
                self._at[seat] = number
        #: What each seat would cost at each board.
        self._load = [list(map(sum, zip(*(costs[seat] for seat in board), strict=True))) for board in boards]
        self._repeats = [self._repeat_cost(board) for board in self.boards]
        self.cost: int = sum(self._seat_costs()) // 2 + sum(self._repeats)

    def _seat_costs(self) -> list[int]:
        load = self._load
        return [load[at][seat] for seat, at in enumerate(self._at)]

    def _repeat_cost(self, board: Sequence[int], leaving: int = -1, joining: int = -1) -> int:
        if not self._wanted:
            return 0
        wanted = sorted([self._wanted[joining if seat == leaving else seat] for seat in board])
        return self._power_cost * forced_repeats(tuple(wanted))

    def _changes(self, seat: int, own: Sequence[int], with_powers: bool) -> list[tuple[int, int, int]]:
        """Returns what swapping a seat with each seat of another board would add to the cost, with the two seats."""
        here = self._at[seat]
        moved = [load[seat] - own[seat] for load in self._load]
        figures = zip(range(len(own)), self._at, self._load[here], own, self._costs[seat], strict=True)
        changes = [
            (moved[at] + new - old - 2 * pair, seat, other) for other, at, new, old, pair in figures if at != here
        ]
        if with_powers:
            return [(change + self._power_change(seat, other), seat, other) for change, _, other in changes]
        return changes

    def _power_change(self, seat: int, other: int) -> int:
        ends = ((self._at[seat], seat, other), (self._at[other], other, seat))
        return sum(self._repeat_cost(self.boards[at], out, into) - self._repeats[at] for at, out, into in ends)

    def _swap(self, seat: int, other: int) -> None:
        here, there, load = self._at[seat], self._at[other], self._load
        gain = list(map(sub, self._costs[other], self._costs[seat]))
        self.cost += load[here][other] - load[here][seat] + load[there][seat] - load[there][other]
        self.cost -= 2 * self._costs[seat][other]
        load[here], load[there] = list(map(add, load[here], gain)), list(map(sub, load[there], gain))
        for at, leaving, joining in ((here, seat, other), (there, other, seat)):
            board = self.boards[at]
            board[board.index(leaving)] = joining
            self._at[joining] = at
            before, self._repeats[at] = self._repeats[at], self._repeat_cost(board)
            self.cost += self._repeats[at] - before

    def best(self, floor: int, work: int, dice: Dice) -> tuple[int, list[list[int]]]:
        """Returns the lowest cost found, and its boards. It stops at `floor`, or when it has weighed `work` swaps."""
        lowest, best = self.cost, [board[:] for board in self.boards]
        free_at = [0] * len(self._at)
        turn = 0
        while work > 0 and lowest > floor and len(self.boards) > 1:
            turn += 1
            own = self._seat_costs()
            costly = [seat for seat, cost in enumerate(own) if cost]
            stuck = [seat for board, cost in zip(self.boards, self._repeats, strict=True) if cost for seat in board]
            with_powers = bool(stuck) and (not costly or turn % _POWER_TURN == 1)
            tried = [dice.pick(stuck)] if with_powers else [dice.pick(costly) for _ in range(_TRIED)]
            work -= _STEP_WORK + len(own) * (_POWER_WORK if with_powers else _TRIED + 1)
            record = lowest - self.cost
            moves = [
                move
                for seat in tried
                for move in self._changes(seat, own, with_powers)
                if (free_at[move[2]] < turn and free_at[seat] < turn) or move[0] < record
            ]
            if moves:
                least = min(moves)[0]
                _, seat, other = dice.pick([move for move in moves if move[0] == least])
                self._swap(seat, other)
                free_at[seat], free_at[other] = turn + 1 + dice.below(3), turn + 1 + dice.below(3)
            if self.cost < lowest:
                lowest, best = self.cost, [board[:] for board in self.boards]
        return lowest, best


def parted(in_order: Sequence[T], clash: Callable[[T, T], int]) -> list[list[T]]:
    """Makes boards of seven from the top of an order down, and parts those who must not share one.

    Each clash is mended by swapping the two nearest in the order who can, so as little changes as will do.
    """
    seats = range(len(in_order))
    costs = [
        [clash(one, in_order[other]) if other != seat else 0 for other in seats] for seat, one in enumerate(in_order)
    ]
    order = list(seats)

    def cost(seat: int, at: int) -> int:
        """Returns what a seat would cost in place of the one at a position."""
        start = at - at % BOARD
        return sum(costs[seat][order[other]] for other in range(start, start + BOARD) if other != at)

    def swaps(at: int) -> list[tuple[int, int, int, int]]:
        found = []
        for to in seats:
            if to // BOARD != at // BOARD:
                change = cost(order[at], to) + cost(order[to], at) - cost(order[at], at) - cost(order[to], to)
                found.append((change, abs(to - at), at, to))
        return found

    for start in range(0, len(order), BOARD):
        while True:
            costly = [at for at in range(start, start + BOARD) if cost(order[at], at)]
            mending = [swap for at in costly for swap in swaps(at) if swap[0] < 0]
            if not mending:
                break
            _, _, at, to = min(mending)
            order[at], order[to] = order[to], order[at]
    # Some clashes are mended only by several swaps together.
    boards = [order[start : start + BOARD] for start in range(0, len(order), BOARD)]
    _, boards = Search(boards, costs).best(0, _PARTING_WORK, Dice("parting"))
    return [[in_order[seat] for seat in board] for board in boards]
