"""Keeping two players from being neighbours twice, by giving out a board's powers afresh.

This comes last. Nobody changes boards, no power is repeated that was not, now or in the rounds that are planned, and
each board's preferences are met at least as well as before. The planned boards take part, since today's powers can
leave a later board with no way out.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from dipxl.events.draw.costs import BOARD
from dipxl.events.draw.dice import Dice
from dipxl.model.powers import INITIALS

#: The pairs of powers that are neighbours, by their numbers.
NEIGHBOURS = tuple(
    (INITIALS.index(pair[0]), INITIALS.index(pair[1]))
    for pair in ("AG", "AI", "AR", "AT", "EF", "EG", "ER", "FG", "FI", "GR", "IT", "RT")
)
_EARLIER_NEIGHBOURS = [[one for one, other in NEIGHBOURS if other == power] for power in range(BOARD)]
#: How many seats may be tried in all, and how many boards may be given their powers afresh while looking ahead.
_WORK, _MOST_TURNS = 60_000, 80

#: Two players, in either order.
Pairs = set[tuple[int, int]]


def neighbours_on(seats: Iterable[tuple[int, int]]) -> Pairs:
    """Returns the players who are neighbours on a board, given each power and its player."""
    taken = list(seats)
    pairs = {(mine, his) for one, mine in taken for other, his in taken if (one, other) in NEIGHBOURS}
    return pairs | {(his, mine) for mine, his in pairs}


class Neighbours:
    """Some boards in power order, with who are neighbours and who has each power, on them and in the past."""

    def __init__(self, boards: Iterable[Sequence[int]], before: Pairs, played: Sequence[Sequence[int]]) -> None:
        self.boards = [list(board) for board in boards]
        self._pairs, self._had, self._work = Counter(before), [list(his) for his in played], _WORK
        for board in self.boards:
            self._count(board, 1)

    def _count(self, board: Sequence[int], change: int) -> None:
        for power, player in enumerate(board):
            self._had[player][power] += change
        for one, other in NEIGHBOURS:
            self._pairs[board[one], board[other]] += change
            self._pairs[board[other], board[one]] += change

    def again(self, at: int) -> int:
        """Returns how often the neighbours on a board are neighbours elsewhere too."""
        board = self.boards[at]
        return sum(self._pairs[board[one], board[other]] - 1 for one, other in NEIGHBOURS)

    def _give(self, at: int, likes: Sequence[Sequence[int]], dice: Dice) -> None:
        """Gives a board the powers that repeat the fewest neighbours. Of several ways as good, the lot picks one."""
        best, fewest = self.boards[at], self.again(at) + 1
        self._count(best, -1)
        had, pairs = self._had, self._pairs
        most_disliked = sum(likes[player][power] for power, player in enumerate(best))
        allowed = [
            dice.shuffled(each for own, each in enumerate(best) if had[each][power] <= had[each][own])
            for power in range(BOARD)
        ]

        def extend(order: list[int], again: int, disliked: int) -> None:
            nonlocal best, fewest
            self._work -= 1
            if again >= fewest or disliked > most_disliked:
                return
            if (power := len(order)) == BOARD:
                best, fewest = order, again
                return
            for player in allowed[power]:
                if player not in order:
                    more = sum([pairs.get((order[other], player), 0) for other in _EARLIER_NEIGHBOURS[power]])
                    extend([*order, player], again + more, disliked + likes[player][power])

        extend([], 0, 0)
        self.boards[at] = best
        self._count(best, 1)

    def parted(self, now: int, likes: Sequence[Sequence[int]], dice: Dice) -> list[list[int]]:
        """Returns the first `now` boards, which are this round's, with as few neighbours again as can be found."""
        for at in range(now):
            if self.again(at):
                self._give(at, likes, dice)
        for _ in range(_MOST_TURNS if len(self.boards) > now else 0):
            repeating = [at for at in range(len(self.boards)) if self.again(at)]
            if not repeating or self._work < 0:
                break
            self._give(dice.pick(repeating), likes, dice)
            self._give(dice.below(now), likes, dice)
        return self.boards[:now]
