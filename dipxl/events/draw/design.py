"""The design is a schedule for players who all stay, with as few repeated meetings as can be found.

The players stand in seven columns, each with one player for every board. Each round shifts each column along the
boards by a step of its own. Two players meet again only if their columns' steps differ by the same amount in two
rounds, so a small table of steps settles every round. With 7, 8, 9 or any prime number of boards above those, the
multiplication table of a finite field has no such repeat: that is a transversal design. Other tables are searched for.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations

from dipxl.events.draw.costs import BOARD, HIMSELF, MEETING, Apart, fewest_pairs, meeting_cost
from dipxl.events.draw.dice import Dice

#: The prime and the degree of each finite field that is not plain arithmetic modulo its size.
_FINITE_FIELDS = {8: (2, 3), 9: (3, 2)}
#: How much work may go into the search for a table of steps, and into parting players by swapping their places.
_TABLE_WORK, _PLACING_WORK = 600_000, 60_000
#: How much more the same board in a past round says for a place than the same power does.
_SAME_BOARD = 10
_COLUMNS = range(BOARD)

#: Where each player sat in one round, as (board, power), with boards counted from 0.
Sitting = Mapping[int, Sequence[tuple[int, int]]]


def _finite_field_table(prime: int, degree: int, rounds: int) -> tuple[list[list[int]], Callable[[int, int], int]]:
    """Returns a finite field's table of steps, and the function that adds a step to a board's number.

    In both fields x^degree = x + 1, so successive windows on the sequence below are the powers of x.
    """
    places = [prime**at for at in range(degree)]
    digits = [0] * (degree - 1) + [1]
    while len(digits) < rounds + BOARD + degree:
        digits.append((digits[-degree] + digits[1 - degree]) % prime)
    powers = [sum(digits[at + k] * place for k, place in enumerate(places)) for at in range(rounds + BOARD)]
    steps = [[0] * BOARD, *(powers[at : at + BOARD] for at in range(rounds - 1))]
    return steps, lambda a, b: sum((a // place + b // place) % prime * place for place in places)


class _Steps:
    """A tabu search for a table of steps modulo the number of boards."""

    def __init__(self, boards: int, rounds: int) -> None:
        self.boards = boards
        self.steps = [[number * column % boards for column in _COLUMNS] for number in range(rounds)]
        self.price = [meeting_cost(times) for times in range(rounds + 1)]
        #: For two columns, the rounds in which their steps differ by each amount.
        self.times = [[[0] * boards for _ in _COLUMNS] for _ in _COLUMNS]
        self.cost = 0
        for row in self.steps:
            for first, second in combinations(_COLUMNS, 2):
                self._count(row, first, second, 1)

    def _count(self, row: list[int], column: int, other: int, change: int) -> None:
        gap = (row[column] - row[other]) % self.boards
        before = self.times[column][other][gap]
        self.cost += self.price[before] if change > 0 else -self.price[before - 1]
        self.times[column][other][gap] = self.times[other][column][-gap] = before + change

    def _set(self, row: list[int], column: int, step: int) -> None:
        for change in (-1, 1):
            for other in _COLUMNS:
                if other != column:
                    self._count(row, column, other, change)
            row[column] = step

    def _changes(self, row: list[int], column: int) -> list[tuple[int, int]]:
        """Returns what each other step would add to the cost, with that step. Empty if this step is in no repeat."""
        price, now = self.price, row[column]
        others = [(self.times[column][other], row[other]) for other in _COLUMNS if other != column]
        saved = sum([price[times[now - step] - 1] for times, step in others])
        return [
            (sum([price[times[new - step]] for times, step in others]) - saved, new)
            for new in range(self.boards if saved else 0)
            if new != now
        ]

    def best(self) -> list[list[int]]:
        rounds, dice = len(self.steps), Dice("design")
        floor = MEETING * fewest_pairs(BOARD, self.boards) * rounds * (rounds - 1) // 2
        best, lowest = [row[:] for row in self.steps], self.cost
        barred: dict[tuple[int, int, int], int] = {}
        for turn in range(_TABLE_WORK // (rounds * BOARD * self.boards * 6)):
            if lowest <= floor:
                break
            moves = [
                (change, at, column, new)
                for at, row in enumerate(self.steps)
                for column in _COLUMNS
                for change, new in self._changes(row, column)
                if barred.get((at, column, new), -1) < turn or self.cost + change < lowest
            ]
            if moves:
                least = min(moves)[0]
                _, at, column, new = dice.pick([move for move in moves if move[0] == least])
                barred[at, column, self.steps[at][column]] = turn + 3 + dice.below(6)
                self._set(self.steps[at], column, new)
            if self.cost < lowest:
                best, lowest = [row[:] for row in self.steps], self.cost
        return best


@cache
def design(boards: int, rounds: int) -> list[tuple[int, ...]]:
    """Returns each place's board in each round. Places go column by column, so place // boards is the column."""
    if boards in _FINITE_FIELDS:
        steps, add = _finite_field_table(*_FINITE_FIELDS[boards], rounds)
    else:
        steps, add = _Steps(boards, rounds).best(), lambda a, b: (a + b) % boards
    return [tuple(add(start, row[column]) for row in steps) for column in _COLUMNS for start in range(boards)]


class Places:
    """Gives each seat a place in the design that agrees with where its player has sat, and keeps him from whom it must.

    No plan is stored between rounds. It is worked out again from the boards on Games, so it outlasts a round that was
    seated by hand, and a late arrival takes over the place of someone who has left.

    `seats` has this round's players. One who plays two boards is in it twice. Rounds count from 0.
    """

    def __init__(self, seats: Sequence[int], rounds: int, apart: Apart, seed: str) -> None:
        self._seats, self._boards, self._seed = seats, len(seats) // BOARD, seed
        self.paths = design(self._boards, rounds)
        dice = Dice(seed, "powers")
        self._powers, self._shifts = dice.shuffled(range(BOARD)), dice.shuffled(range(BOARD))
        seats_of: dict[int, list[int]] = {}
        for seat, player in enumerate(seats):
            seats_of.setdefault(player, []).append(seat)
        #: For each seat, the seats that it must be kept from, and how much.
        self._kept_from = [
            [
                (his, much)
                for other, much in (*apart[player].items(), (player, HIMSELF))
                for his in seats_of.get(other, ())
                if his != seat
            ]
            for seat, player in enumerate(seats)
        ]

    def power(self, place: int, number: int) -> int:
        """Returns a place's power in a round. Each column has each power in turn."""
        return self._powers[(place // self._boards + self._shifts[number % BOARD]) % BOARD]

    def _parted(self, places: list[int], start: int, swappable: Sequence[Sequence[int]]) -> tuple[int, list[int]]:
        """Swaps places to mend the clashes from round `start` on, and returns the cost of those left, and the places.

        `swappable` has, for each seat, the seats that it may swap with.
        """
        dice, places = Dice(self._seed, "parting"), places[:]
        marks = [sum(1 << at * self._boards + board for at, board in enumerate(path[start:])) for path in self.paths]

        def clash(seat: int) -> int:
            mine = marks[places[seat]]
            return sum([much for other, much in self._kept_from[seat] if mine & marks[places[other]]])

        def change(seat: int, other: int) -> int:
            before = clash(seat) + clash(other)
            places[seat], places[other] = places[other], places[seat]
            after = clash(seat) + clash(other)
            places[seat], places[other] = places[other], places[seat]
            return after - before

        work = _PLACING_WORK
        while work > 0 and (
            costly := [seat for seat in range(len(places)) if len(swappable[seat]) > 1 and clash(seat)]
        ):
            seat = dice.pick(costly)
            work -= len(places) + len(swappable[seat]) * (4 + len(self._kept_from[seat]))
            gain, _, other = min(
                (change(seat, other), dice.below(1000), other) for other in swappable[seat] if other != seat
            )
            if gain <= 0:
                places[seat], places[other] = places[other], places[seat]
        return sum(map(clash, range(len(places)))), places

    def _by_lot(self) -> list[int]:
        """Returns the places as if nothing had been played. A column never meets itself, so big teams get one."""
        everyone = range(len(self._seats))
        places = Dice(self._seed, "places").shuffled(everyone)
        left, parted = self._parted(places, 0, [everyone for _ in everyone])
        if not left:
            return parted
        groups = [min([places[seat], *(places[other] for other, _ in self._kept_from[seat])]) for seat in everyone]
        in_order = sorted(everyone, key=lambda seat: (-len(self._kept_from[seat]), groups[seat], places[seat]))
        grouped = [in_order.index(seat) for seat in everyone]
        return min((left, parted), self._parted(grouped, 0, [everyone for _ in everyone]))[1]

    def _fits(self, past: Mapping[int, Sitting]) -> list[dict[int, int]]:
        """Returns, for each seat, how well each place agrees with where its player has sat."""
        at: dict[tuple[int, int], list[int]] = {}
        for place, path in enumerate(self.paths):
            for number in past:
                at.setdefault((number, path[number]), []).append(place)
        fits: list[dict[int, int]] = []
        for player in self._seats:
            fit: dict[int, int] = {}
            for number, sitting in past.items():
                for board, power in sitting.get(player, ()):
                    for place in at[number, board]:
                        fit[place] = fit.get(place, 0) + _SAME_BOARD + (power == self.power(place, number))
            fits.append(fit)
        return fits

    def chosen(self, past: Mapping[int, Sitting], number: int, by_powers: bool) -> list[int]:
        """Returns each seat's place for round `number`. `past` has the earlier rounds with this many boards.

        With `by_powers`, the powers that were played must agree with the place too, if they can.
        """
        drawn, fits = self._by_lot(), self._fits(past)
        whole = (_SAME_BOARD + by_powers) * len(past)
        if all(fit.get(place, 0) >= whole for fit, place in zip(fits, drawn, strict=True)):
            return drawn
        places: dict[int, int] = {}
        free = dict.fromkeys(drawn)
        for _, seat, place in sorted((-how, seat, at) for seat, fit in enumerate(fits) for at, how in fit.items()):
            if seat not in places and place in free:
                places[seat] = place
                del free[place]
        spare = iter(free)
        found = [places[seat] if seat in places else next(spare) for seat in range(len(drawn))]
        alike: dict[tuple[int, ...], list[int]] = {}
        pasts = [tuple(self.paths[place][at] for at in past) for place in found]
        for seat, its in enumerate(pasts):
            alike.setdefault(its, []).append(seat)
        return self._parted(found, number, [alike[its] for its in pasts])[1]
