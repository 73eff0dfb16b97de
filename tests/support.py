"""Builders and readers that the tests share. Workbooks are made and read back with openpyxl, not with dipxl."""

import contextlib
import csv
import io
import random
from datetime import date, timedelta
from typing import NamedTuple

import openpyxl

from dipxl import cli
from dipxl.jobs import pipeline
from dipxl.model.grid import Grid
from dipxl.reading.ledger import read_ledger
from dipxl.reports.registry import REPORTS

POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
SEVEN = ["Ann Able", "Bob Baker", "Cat Clark", "Dan Doyle", "Eve Evans", "Fay Frost", "Gus Grant"]


def game(name, result, players=SEVEN, centres=(), **more):
    """A row of Games, by header. Keywords are headers too, with _ for a space: Last_year=1908."""
    row = {"Game": name, **dict(zip(POWERS, players, strict=False)), "Result": result}
    row |= {f"{power} centres": count for power, count in zip(POWERS, centres, strict=False)}
    return row | {header.replace("_", " "): value for header, value in more.items()}


def random_games(seed, count, pool=14):
    """Seeded games with dates, wins, draws of every size, and five to seven players."""
    dice = random.Random(seed)
    names = [f"Player {number}" for number in range(1, pool + 1)]
    games = []
    for number in range(count):
        players = dice.sample(names, 7)
        for power in dice.sample(range(7), dice.choice([0, 0, 0, 1, 2])):
            players[power] = "-"
        played = [power for power, player in zip(POWERS, players, strict=True) if player != "-"]
        sharers = dice.sample(played, dice.choice([1, dice.randint(1, len(played))]))
        games.append(game(f"G{number + 1}", ", ".join(sharers), players, Finished=date(1970, 1, 1) + timedelta(number)))
    return games


def as_rows(records, first=()):
    """Dicts as a header and rows. Lists are taken to be rows already."""
    if records and not isinstance(records[0], dict):
        return [list(row) for row in records]
    headers = list(dict.fromkeys([*first, *(header for record in records for header in record)]))
    return [headers, *([record.get(header) for header in headers] for record in records)]


def sheets(games, players=None, settings=None, applicants=None, **others):
    """The rows of each input sheet, by name. `settings` is a dict by setting name, or rows. `lists=` is Lists."""
    found = {"Games": as_rows(games, ["Game", *POWERS, "Result"] if not games or "Austria" in games[0] else [])}
    if players is not None:
        found["Players"] = as_rows(players, ["Player"])
    if settings is not None:
        found["Settings"] = as_rows(
            [["Setting", "Value"], *settings.items()] if isinstance(settings, dict) else settings
        )
    if applicants is not None:
        found["Applicants"] = as_rows(applicants, ["Player"])
    return found | {name.capitalize(): as_rows(rows) for name, rows in others.items()}


def ledger(games, **others):
    return read_ledger({name: Grid(name, rows) for name, rows in sheets(games, **others).items()})


def reckon(games, **others):
    """Every report that applies, extra or not, with no file involved."""
    return pipeline.reckon(ledger(games, **others), REPORTS)


def records(table):
    return [dict(zip(table.headers, row, strict=True)) for row in table.rows]


def report(name, games, **others):
    """One report's rows, by header."""
    outcome = reckon(games, **others)
    assert name in outcome.tables, [str(problem) for problem in outcome.problems]
    return records(outcome.tables[name])


def by_player(rows, header):
    return {row["Player"]: row[header] for row in rows}


def problems(games, level="error", **others):
    """The problems of one level, as (`Games!C2`, message)."""
    found = reckon(games, **others).problems
    return [
        (each.spot and f"{each.spot.sheet}!{each.spot.cell}", each.message) for each in found if each.level == level
    ]


def write_workbook(path, games, **others):
    """A keeper's plain workbook. Text stays text, even `=x`."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets(games, **others).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for row in sheet.iter_rows():
            for cell in row:
                if cell.data_type == "f":
                    cell.data_type = "s"
    book.save(path)
    return path


@contextlib.contextmanager
def editing(path):
    """Edit a test's workbook as a keeper would."""
    book = openpyxl.load_workbook(path)
    yield book
    book.save(path)


def write_csv(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(as_rows(rows))
    return path


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_sheet(path, name):
    """A sheet's stored values, as rows."""
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True)[name].iter_rows(values_only=True)]


def read_report(path, name):
    """A report sheet's rows, by header."""
    headers, *rows = read_sheet(path, name)[3:]
    return [dict(zip(headers, row, strict=True)) for row in rows]


def read_ratings(path, name="Ratings"):
    """The rows of Ratings or a further list, without the columns that only its sheet has."""
    extra = ("Since issue", "Last six", "Last played")
    return [{key: value for key, value in row.items() if key not in extra} for row in read_report(path, name)]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*args):
    """Run a dipxl command in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = cli.main([str(arg) for arg in args])
    return Ran(status, out.getvalue(), err.getvalue())
