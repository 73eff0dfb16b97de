"""The boards of one round, chosen with an eye on the rounds after it.

The rounds to come are seated on trial in up to three ways: by the design as it is, by a search that starts from the
design, and by a search from scratch. This round is taken from the way that costs least over them all.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.events.draw.costs import BOARD, Apart, Past, meeting_cost
from dipxl.events.draw.design import Places, Sitting
from dipxl.events.draw.dice import Dice
from dipxl.events.draw.neighbours import Neighbours, Pairs
from dipxl.events.draw.powers import give_powers, least_played
from dipxl.events.draw.search import Search, greedy

#: The swaps that one way may weigh for this round, and for all the later ones together.
_WORK_NOW, _WORK_LATER = 450_000, 250_000
#: Rounds after the design's last are seated by search alone.
_LONGEST_DESIGN = 9
LOOK_AHEAD = 4
#: In a longer event, free choices would end in repeats. After round 1 the design's powers are taken if they have none.
_FREE_CHOICE = LOOK_AHEAD + 1
#: Seating together two who must be kept apart costs this many times the dearest meeting. It costs less in a later
#: round, where it may yet be mended.
_CLASH_NOW, _CLASH_LATER = 10_000, 100

Boards = list[list[int]]


class Task(NamedTuple):
    """A task holds all that the seating of one round goes by. Players and rounds are numbered from 0."""

    #: The round to seat.
    number: int
    #: How many rounds to plan for, from the first.
    rounds: int
    #: The players of this round and of the next few, in which one who plays two boards comes twice.
    fields: Sequence[Sequence[int]]
    #: Every board so far, and where each player sat in each round.
    boards: Sequence[Sequence[int]]
    sittings: Mapping[int, Sitting]
    #: By player and power: how often he has had it, and what it costs him to be given it.
    played: Sequence[Sequence[int]]
    likes: Sequence[Sequence[int]]
    apart: Apart
    seed: str
    #: Those who have been neighbours.
    neighbours: Pairs


class _Trial(NamedTuple):
    cost: int
    #: True if no seating could have cost less.
    is_perfect: bool
    #: The players at each board of each round.
    rounds: list[Boards]


def _start(seats: Sequence[int], designed: Boards) -> Boards:
    """Returns the design's boards as seats of this round, in which a newcomer sits in for someone who has gone."""
    free: dict[int, list[int]] = {}
    for seat, player in enumerate(seats):
        free.setdefault(player, []).append(seat)
    boards = [[free[player].pop() for player in board if free.get(player)] for board in designed]
    spare = [seat for his in free.values() for seat in his]
    return [board + [spare.pop() for _ in range(BOARD - len(board))] for board in boards]


def _trial(task: Task, designed: Sequence[Boards], is_searched: bool) -> _Trial:
    past, dice = Past(len(task.played), task.boards), Dice(task.seed, task.number, "boards")
    most_met = max((times for met in past.met for times in met.values()), default=0)
    dearest_meeting = meeting_cost(most_met + len(task.fields))
    total, is_perfect, rounds = 0, True, []
    for ahead, seats in enumerate(task.fields):
        costs = past.costs(seats, task.apart, dearest_meeting * (_CLASH_LATER if ahead else _CLASH_NOW))
        fits = ahead < len(designed) and len(designed[ahead]) * BOARD == len(seats)
        start = _start(seats, designed[ahead]) if fits else greedy(costs, dice)
        wanted = [] if ahead else [least_played(task.played[player]) for player in seats]
        work = _WORK_LATER // (len(task.fields) - 1) if ahead else _WORK_NOW
        floor = past.floor(seats)
        search = Search(start, costs, wanted, past.power_cost(seats))
        cost, boards = search.best(floor, work if is_searched or not fits else 0, dice)
        total, is_perfect = total + cost, is_perfect and cost <= floor
        rounds.append([[seats[seat] for seat in board] for board in boards])
        for board in rounds[-1]:
            past.add(board)
    return _Trial(total, is_perfect, rounds)


def _designed(task: Task) -> tuple[list[Boards], list[Boards]]:
    """Returns the design's boards for this round and those after it, and the powers that go with them."""
    seats, last = task.fields[0], min(task.rounds, _LONGEST_DESIGN)
    size = len(seats) // BOARD
    if size < 2 or task.number >= last:
        return [], []
    places = Places(seats, last, task.apart, task.seed)
    alike = {
        number: sitting
        for number, sitting in task.sittings.items()
        if 1 + max((board for his in sitting.values() for board, _ in his), default=0) == size
    }
    chosen = places.chosen(alike, task.number, by_powers=task.rounds > _FREE_CHOICE)
    players: list[Boards] = []
    powers: list[Boards] = []
    for number in range(task.number, last):
        players.append([[] for _ in range(size)])
        powers.append([[] for _ in range(size)])
        for player, place in zip(seats, chosen, strict=True):
            players[-1][places.paths[place][number]].append(player)
            powers[-1][places.paths[place][number]].append(places.power(place, number))
    return players, powers


def _repeats_no_power(task: Task, players: Sequence[Boards], powers: Sequence[Boards]) -> bool:
    """True if the design's own powers repeat none before all seven have been played."""
    played = [list(his) for his in task.played]
    for boards, given in zip(players, powers, strict=True):
        for board, its in zip(boards, given, strict=True):
            for player, power in zip(board, its, strict=True):
                if played[player][power] > min(played[player]):
                    return False
                played[player][power] += 1
    return True


def in_power_order(boards: Sequence[Sequence[int]], powers: Sequence[Sequence[int]]) -> Boards:
    return [[board[given.index(power)] for power in range(BOARD)] for board, given in zip(boards, powers, strict=True)]


def _chosen(task: Task, designed: Sequence[Boards]) -> tuple[Boards, Boards]:
    trials: list[_Trial] = []
    for start, is_searched in ((designed, False), (designed, True), ([], True)) if designed else (([], True),):
        trials.append(_trial(task, start, is_searched))
        if trials[-1].is_perfect:
            break
    now, *later = min(trials, key=lambda trial: trial.cost).rounds
    return now, [board for boards in later for board in boards]


def _with_new_neighbours(task: Task, now: Boards, later: Boards) -> Boards:
    """Returns this round's boards with fewer old neighbours. A long event keeps to the design until its last round."""
    if not task.neighbours or (task.rounds > _FREE_CHOICE and task.number + 1 < task.rounds):
        return now
    neighbours = Neighbours([*now, *later], task.neighbours, task.played)
    return neighbours.parted(len(now), task.likes, Dice(task.seed, task.number, "neighbours"))


def mixed(task: Task) -> Boards:
    """Returns the players of each board, in power order, mixed so that as few as possible meet again."""
    designed, powers = _designed(task)
    now, later = _chosen(task, designed)
    is_by_lot = not any(any(task.likes[player]) for player in task.fields[0])
    is_set = is_by_lot or (task.number > 0 and task.rounds > _FREE_CHOICE)
    if designed and now == designed[0] and is_set and _repeats_no_power(task, designed, powers):
        planned = [board for each in zip(designed[1:], powers[1:], strict=True) for board in in_power_order(*each)]
        return _with_new_neighbours(task, in_power_order(now, powers[0]), planned)
    return with_powers(task, now, later)


def with_powers(task: Task, now: Boards, later: Sequence[Sequence[int]] = ()) -> Boards:
    powers = give_powers(now, later, task.played, task.likes, Dice(task.seed, task.number, "lot"))
    boards = in_power_order([*now, *later], powers)
    return _with_new_neighbours(task, boards[: len(now)], boards[len(now) :])


def searched(task: Task) -> Boards:
    """Returns this round's boards by search alone, before any powers are given."""
    return _chosen(task, [])[0] if task.fields[0] else []
