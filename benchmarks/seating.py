"""Seats whole events, a round at a time, and counts what was repeated: python benchmarks/seating.py [SEEDS]

Repeated meetings are each pair's meetings less one. Each round is drawn afresh from the rows of Games, as `dipxl seat`
draws it. DipTV's figures are for its seeder as its site runs it. The status is 1 if any figure is over its limit.
"""

import sys
import time
from collections import Counter
from itertools import combinations

from dipxl.events.draw.design import design
from dipxl.events.draw.next_round import next_round
from dipxl.events.finding import event_called
from dipxl.model.grid import Grid
from dipxl.model.powers import POWERS
from dipxl.rating.standings import Standings
from dipxl.reading.ledger import read_ledger

SECONDS_A_ROUND = 2
#: Players, rounds, DipTV's repeated meetings, and the most that dipxl may have.
TABLE = (
    (28, 3, 36, 36),
    (35, 4, 60, 60),
    (42, 4, 37, 37),
    (49, 4, 9, 0),
    (56, 4, 5, 0),
    (63, 5, 5, 5),
    (105, 5, 0, 0),
)
GAME_HEADERS = ["Game", *POWERS, "Result", "Event", "Round", "Board"]


def steady(players):
    return [["Cup", f"Player {number}", None, None] for number in range(1, players + 1)]


def changing(players, rounds):
    """Three arrive for round 2 and two leave before the last. Six will double, and six will sit out."""
    entrants = steady(players)
    for row in entrants[:3]:
        row[2] = f"2-{rounds}"
    for row in entrants[3:5]:
        row[2] = f"1-{rounds - 1}"
    for at, row in enumerate(entrants[5:17]):
        row[3] = "double" if at % 2 else "sit out"
    return entrants


def play(entrants, rounds, seed):
    """Repeated meetings, third meetings, repeated powers, and the seconds that the slowest round took."""
    sheets = {
        "Games": [GAME_HEADERS],
        "Events": [["Event", "Scoring", "Rounds"], ["Cup", "draw size", rounds]],
        "Entrants": [["Event", "Player", "Rounds", "Spare"], *entrants],
        "Settings": [["Setting", "Value"], ["Random seed", seed]],
    }
    meetings, powers, slowest = Counter(), Counter(), 0
    for _ in range(rounds):
        standings = Standings(read_ledger({name: Grid(name, rows) for name, rows in sheets.items()}))
        design.cache_clear()
        start = time.process_time()
        draw = next_round(event_called(standings, "Cup"), standings)
        slowest = max(slowest, time.process_time() - start)
        sheets["Games"] += [[game.get(header) for header in GAME_HEADERS] for game in draw.games()]
        for board in draw.boards:
            meetings.update(combinations(sorted(board), 2))
            powers.update(enumerate(board))
    thirds = sum(max(times - 2, 0) for times in meetings.values())
    return meetings.total() - len(meetings), thirds, powers.total() - len(powers), slowest


def main(seeds):
    cases = [(f"{players}×{rounds}", steady(players), rounds, theirs, most) for players, rounds, theirs, most in TABLE]
    for players, rounds in ((29, 3), (44, 4), (51, 4), (65, 5), (107, 5)):
        cases.append((f"{players}×{rounds}, changing", changing(players, rounds), rounds, "", None))
    print(f"The worst of {seeds} seeds.\n")
    print("| Players × rounds | DipTV | Repeated meetings | Third meetings | Repeated powers | Slowest round, s |")
    print("|---|---|---|---|---|---|")
    is_over = False
    for name, entrants, rounds, theirs, most in cases:
        runs = [play(entrants, rounds, seed) for seed in range(seeds)]
        repeats, thirds, powers, slowest = map(max, zip(*runs, strict=True))
        print(f"| {name} | {theirs} | {repeats} | {thirds} | {powers} | {slowest:.2f} |", flush=True)
        is_over |= slowest > SECONDS_A_ROUND or (most is not None and (repeats > most or thirds + powers > 0))
    return int(is_over)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
