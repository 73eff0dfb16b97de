"""An invented event, as sheets, for the tests of this folder."""

from collections import Counter
from itertools import combinations

import openpyxl

from dipxl.events.draw.next_round import next_round
from dipxl.events.finding import event_called
from dipxl.jobs import pipeline
from dipxl.model.grid import Grid
from dipxl.rating.standings import Standings
from dipxl.reading.ledger import read_ledger
from dipxl.reports.registry import REPORTS
from tests.support import POWERS, as_rows, game, records


def names(count):
    return [f"Player {number}" for number in range(1, count + 1)]


def entrants(count, **columns):
    """Each keyword is a header, with _ for a space, and gives values by the entrant's number."""
    return [
        {"Event": "Cup", "Player": name, **{key.replace("_", " "): its.get(at) for key, its in columns.items()}}
        for at, name in enumerate(names(count), 1)
    ]


def board(number, label, players, scores=None, **more):
    """A game of the Cup with typed scores, or one that is still out."""
    typed = {f"{power}_score": score for power, score in zip(POWERS, scores or (), strict=False)}
    place = {"Event": "Cup", "Round": number, "Board": label}
    return game(f"R{number}B{label}", "A/E" if scores else None, players, **(place | typed | more))


class Cup:
    def __init__(self, games=(), entrants=None, settings=None, **rules):
        self.games, self.entrants, self.settings = list(games), entrants, settings or {}
        self.events = [
            {"Event": "Cup", "Scoring": "typed"} | {key.replace("_", " "): its for key, its in rules.items()}
        ]

    def sheets(self):
        found = {
            "Games": as_rows(self.games, ["Game", *POWERS, "Result"] if "Power" not in str(self.games[:1]) else []),
            "Events": as_rows(self.events),
            "Settings": [["Setting", "Value"], *map(list, self.settings.items())],
        }
        return found if self.entrants is None else found | {"Entrants": as_rows(self.entrants)}

    def ledger(self):
        return read_ledger({name: Grid(name, rows) for name, rows in self.sheets().items()})

    def outcome(self):
        return pipeline.reckon(self.ledger(), REPORTS)

    def report(self, name):
        outcome = self.outcome()
        assert name in outcome.tables, list(map(str, outcome.problems))
        return records(outcome.tables[name])

    def problems(self, level):
        found = [each for each in self.outcome().problems if each.level == level]
        return [(f"{each.spot.sheet}!{each.spot.cell}", each.message) for each in found]

    def seat(self):
        """Draw the next round, and add its boards."""
        standings = Standings(self.ledger())
        draw = next_round(event_called(standings, "Cup"), standings)
        self.games += draw.games()
        return draw

    def repeats(self):
        """Repeated meetings, the most that any pair met, and repeated powers."""
        boards = [[row[power] for power in POWERS] for row in self.games]
        assert all(len(set(each)) == 7 for each in boards)
        meetings = Counter(pair for each in boards for pair in combinations(sorted(each), 2))
        powers = Counter(seat for each in boards for seat in enumerate(each))
        return meetings.total() - len(meetings), max(meetings.values()), powers.total() - len(powers)

    def save(self, path):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in self.sheets().items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(path)
        return path
