"""What seating tries to avoid, as whole-number costs, and the record of who has met and played what."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from dipxl.model.maps import STANDARD

BOARD = STANDARD.size
#: The cost of a second meeting. Each further one costs `_AGAIN` times the one before.
MEETING = 10
_AGAIN = 50
#: The cost of seating together two players who each have two boards, so that they do not share both.
_BOTH_DOUBLING = 6
#: How much two players must be kept apart, in rising order.
TEAM_MATES, KEPT_APART, HIMSELF = 1, 30, 1000

#: For each player, the others whom he must be kept from, and how much. Players are numbered from 0.
Apart = Sequence[Mapping[int, int]]


def meeting_cost(times_met: int) -> int:
    """Returns the cost of one more meeting."""
    return MEETING * int(_AGAIN ** (times_met - 1)) if times_met else 0


def fewest_pairs(players: int, boards: int) -> int:
    """Returns how many pairs of some players must share a board, however they are spread."""
    each, over = divmod(players, boards)
    return over * each + boards * each * (each - 1) // 2


class Past:
    """The past is the boards so far, and how often each two players have met on them."""

    def __init__(self, players: int, boards: Iterable[Sequence[int]] = ()) -> None:
        self.boards: list[Sequence[int]] = []
        self.met: list[dict[int, int]] = [{} for _ in range(players)]
        for board in boards:
            self.add(board)

    def add(self, board: Sequence[int]) -> None:
        people = list(dict.fromkeys(board))
        self.boards.append(people)
        for player, other in permutations(people, 2):
            self.met[player][other] = self.met[player].get(other, 0) + 1

    def floor(self, seats: Sequence[int]) -> int:
        """Returns a cost that no seating of these players can go below."""
        present = set(seats)
        sizes = (sum(player in present for player in board) for board in self.boards)
        return MEETING * sum(fewest_pairs(size, len(seats) // BOARD) for size in sizes)

    def power_cost(self, seats: Sequence[int]) -> int:
        """Returns the cost of a power played again: a few meetings of the kind that so many players cannot avoid."""
        meetings = sum(sum(self.met[player].values()) for player in seats)
        return 4 * meeting_cost(1 + meetings // (len(seats) * (len(seats) - 1)))

    def costs(self, seats: Sequence[int], apart: Apart, clash_cost: int) -> list[list[int]]:
        """Returns the cost of seating each two seats together. A player with two boards has two seats."""
        seats_of: dict[int, list[int]] = {}
        for seat, player in enumerate(seats):
            seats_of.setdefault(player, []).append(seat)
        doubling = [player for player, his in seats_of.items() if len(his) > 1]
        rows = []
        for seat, player in enumerate(seats):
            row = [0] * len(seats)
            prices = [(other, meeting_cost(times)) for other, times in self.met[player].items()]
            prices += [(other, clash_cost * much) for other, much in apart[player].items()]
            if player in doubling:
                prices += [(other, clash_cost * HIMSELF if other == player else _BOTH_DOUBLING) for other in doubling]
            for other, price in prices:
                for his in seats_of.get(other, ()):
                    row[his] += price
            row[seat] = 0
            rows.append(row)
        return rows
