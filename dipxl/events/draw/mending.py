"""Mending a round that is seated, for a no-show or a late arrival. As few seats as can be change hands.

Whoever has no seat takes one that has fallen empty, where he repeats the least. Someone else moves only to fill the top
board, or where a player would otherwise face himself or someone whom he must be kept from.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from dipxl.events.draw.costs import BOARD

#: A board in power order, with None for an empty seat. A board that is no longer needed has no seats.
Seats = list[int | None]
#: A board and a power.
_Seat = tuple[int, int]


class Mending:
    """A round's boards while they are being mended. Players are numbered, as in the rest of the draw."""

    def __init__(self, boards: Sequence[Seats], cost: Callable[[Seats], int], clash: int, top: int | None) -> None:
        """`cost` prices a board, and is at least `clash` for one that cannot stand. `top` is the top board's place."""
        self.boards, self._cost, self._clash, self._top = [list(board) for board in boards], cost, clash, top

    def _seats(self, player: int | None) -> list[_Seat]:
        return [
            (at, power) for at, board in enumerate(self.boards) for power, each in enumerate(board) if each == player
        ]

    def _put(self, seat: _Seat, player: int | None) -> None:
        self.boards[seat[0]][seat[1]] = player

    def _swap(self, one: _Seat, other: _Seat) -> None:
        mine, his = self.boards[one[0]][one[1]], self.boards[other[0]][other[1]]
        self._put(one, his)
        self._put(other, mine)

    def _gain(self, one: _Seat, other: _Seat) -> int:
        """Returns how much less the round would cost if two seats were swapped."""
        boards = [self.boards[at] for at in {one[0], other[0]}]
        before = sum(map(self._cost, boards))
        self._swap(one, other)
        after = sum(map(self._cost, boards))
        self._swap(one, other)
        return before - after

    def _vacate(self, wanted: Counter[int]) -> None:
        """Empties the seats of those who no longer play them, and makes the number of boards right."""
        for player in sorted({each for board in self.boards for each in board if each is not None}):
            for seat in sorted(self._seats(player), key=lambda seat: seat[0] != self._top)[wanted[player] :]:
                self._put(seat, None)
        spare = len(self.boards) - wanted.total() // BOARD
        emptiest = sorted(range(len(self.boards)), key=lambda at: (at == self._top, -self.boards[at].count(None), -at))
        for at in emptiest[: max(0, spare)]:
            self.boards[at] = []
        self.boards += [[None] * BOARD for _ in range(-spare)]

    def _fill_top_board(self, contenders: Sequence[int], wanted: Counter[int]) -> None:
        for seat in (seat for seat in self._seats(None) if seat[0] == self._top):
            player = next((each for each in contenders if wanted[each] and each not in self.boards[seat[0]]), None)
            if player is not None:
                for old in self._seats(player)[wanted[player] - 1 :]:
                    self._put(old, None)
                self._put(seat, player)

    def mend(self, seats: Sequence[int], contenders: Sequence[int]) -> list[Seats]:
        """Returns the boards for the players in `seats`. `contenders` for the top board come best first."""
        wanted = Counter(seats)
        self._vacate(wanted)
        self._fill_top_board(contenders, wanted)
        waiting = wanted - Counter(each for board in self.boards for each in board if each is not None)
        filled = self._seats(None)
        for seat, player in zip(filled, waiting.elements(), strict=True):
            self._put(seat, player)
        is_better = True
        while is_better:
            is_better = False
            for one, other in combinations(filled, 2):
                if self._gain(one, other) > 0:
                    self._swap(one, other)
                    is_better = True
        for seat in filled:
            if self._cost(self.boards[seat[0]]) >= self._clash:
                places = (at for at, board in enumerate(self.boards) if board and at not in (seat[0], self._top))
                gains = [(self._gain(seat, (at, power)), (at, power)) for at in places for power in range(BOARD)]
                if gains and max(gains)[0] >= self._clash // 2:
                    self._swap(seat, max(gains)[1])
        return self.boards
