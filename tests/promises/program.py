"""A program written against the releases, using each of their commands, flags and functions. It prints what it finds.

Given the argument 1 or 2, it uses only what that release has.
"""

import contextlib
import csv
import inspect
import io
import json
import shutil
import sys
from pathlib import Path

import openpyxl
import pandas as pd

import dipxl
from dipxl import cli, functions

REPORTS = ["Ratings", "History", "Leap Frog", "Roll", "ANTARES", "Compare", "Statistics", "League", "Boards", "Changes"]
found = {}


def command(*arguments):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
        found[" ".join(arguments)] = cli.main(arguments)
    return printed.getvalue()


def sheets(path):
    return openpyxl.load_workbook(path).sheetnames


found["version"] = command("--version").startswith("dipxl ")
command("new", "sample.xlsx")
command("new", "sample.xlsx")
command("new", "empty.xlsx", "--empty")
command("new", "league.xlsx", "--from", "games.csv")
found["new sheets"] = dict.fromkeys(sheets("league.xlsx"), True)
command("update", "league.xlsx")
command("update", "league.xlsx", "-o", "copy.xlsx")
command("update", "league.xlsx", "--output", "copy.xlsx")
command("update", "missing.xlsx")
command("check", "league.xlsx", "--set", "Order=rows")
command("check", "bad.csv")
for name in REPORTS:
    shown = command("show", "league.xlsx", name, "--format", "json", "--set", "League scoring=Tribute")
    found[name] = [{key: value for key, value in row.items() if key != "Working"} for row in json.loads(shown)]
found["csv"] = list(csv.reader(io.StringIO(command("show", "games.csv", "Ratings", "--format", "csv"))))
found["table"] = command("show", "games.csv", "Leap Frog", "--format", "table", "--set", "Ladder=interchange")
found["text"] = command("bulletin", "league.xlsx", "--format", "text", "--set", "Handicap=20%")
found["html"] = command("bulletin", "league.xlsx", "--format", "html").startswith("<!DOCTYPE html>")
for name in ("list.txt", "list.html", "list.xlsx", "list.xlsx"):
    command("bulletin", "league.xlsx", "-o", name)
found["players' sheets"] = dict.fromkeys(sheets("list.xlsx"), True)
command("bulletin", "league.xlsx", "--revision")

shutil.copy("league.xlsx", "returned.xlsx")
book = openpyxl.load_workbook("returned.xlsx")
powers = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
extra = {"Game": "Extra", "Result": "France"} | {power: f"New {power[0] * 3}" for power in powers}
book["Games"].append([extra.get(header.value) for header in book["Games"][4]])
next(row for row in book["Settings"].iter_rows() if row[0].value == "Latest issue")[1].value = "No. 1"
book.save("returned.xlsx")
found["diff"] = "Extra" in command("diff", "league.xlsx", "returned.xlsx", "--set", "Stake=40")
for _ in range(2):
    command("merge", "league.xlsx", "returned.xlsx", "-o", "merged.xlsx")
found["merged"] = json.loads(command("show", "merged.xlsx", "Ratings", "--format", "json"))
command("study", "games.csv", "-o", "study.xlsx", "--set", "Random seed=7")
found["study sheets"] = dict.fromkeys(sheets("study.xlsx"), True)
found["poll"] = command("poll", "ballots.csv")
for name in ("poll.csv", "poll.xlsx"):
    command("poll", "ballots.csv", "-o", name)
command("addin", "install", "--output", "button.xlam")
found["addin remove"] = "remove" in command("addin", "--help")

outcome = dipxl.update("returned.xlsx")
found["update"] = outcome.changed, [each.level for each in outcome.problems if each.level != "note"]
found["bulletins"] = {path.name: path.is_file() for path in outcome.bulletins}
command("bulletin", "returned.xlsx", "--revision")
found["again"] = dipxl.update(Path("returned.xlsx"), output="other.xlsx").changed
for label, source in (("path", "league.xlsx"), ("frame", pd.read_csv("games.csv", dtype=str, keep_default_na=False))):
    frames = dipxl.tables(source, settings={"Stake": 30})
    found[f"tables of a {label}"] = {name: list(frames[name].columns) for name in frames}
    found[f"ratings of a {label}"] = frames["Ratings"]["Rating"].tolist()
for path in ("bad.csv", "missing.xlsx"):
    try:
        dipxl.tables(path)
    except dipxl.DataError as error:
        found[path] = [(each.level, each.spot.sheet, each.spot.cell, bool(each.message)) for each in error.problems[:1]]
    except dipxl.Refusal as error:
        found[path] = isinstance(error, dipxl.DipxlError)
found["main"] = list(inspect.signature(dipxl.main).parameters)

with open("games.csv", newline="", encoding="utf-8") as file:
    cells = list(csv.reader(file))
found["DIP_RATINGS"] = functions.DIP_RATINGS(cells, players=None, settings=[["Stake", 30]])
found["DIP_HISTORY"] = [row[:10] for row in functions.DIP_HISTORY(cells, player="Player 1")]
found["DIP_LEAPFROG"] = functions.DIP_LEAPFROG(games=cells)
found["DIP_RATING"] = functions.DIP_RATING(cells, "Player 2")
found["DIP_SCORES"] = functions.DIP_SCORES(ratings=[[900, *[600] * 6]], sharing=[[True, True, *[False] * 5]])


def write(name, *rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def with_game(source, name, game, initial):
    """A copy of a workbook, with one more game between seven newcomers."""
    book = openpyxl.load_workbook(source)
    row = {"Game": game, "Result": "Italy"} | {power: f"{initial * 4} {power}son" for power in powers}
    book["Games"].append([row.get(header.value) for header in book["Games"][1]])
    book.save(name)
    return name


def lists_and_events():
    book = openpyxl.Workbook()
    book.active.title = "Games"
    for name, rows in {
        "Games": cells[:13],
        "Lists": [["List", "Stake"], ["Low", 20]],
        "Events": [["Event", "Rounds"], ["Cup", 2], ["Open", 2]],
        "Entrants": [["Event", "Player"], *([event, f"Player {n}"] for event in ("Cup", "Open") for n in range(1, 15))],
    }.items():
        for row in rows:
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book.save("club.xlsx")
    command("add", "club.xlsx", "Players", "Settings", "-o", "added.xlsx")
    command("add", "club.xlsx", "Calculator")
    command("add", "club.xlsx", "No such sheet")
    data, notes = dipxl.add("club.xlsx", "Maps", "Applicants")
    found["add"] = data[:2], bool(notes), dict.fromkeys(sheets("club.xlsx"), True)
    found["list"] = json.loads(command("show", "club.xlsx", "Ratings", "--list", "Low", "--format", "json"))
    found["list's bulletin"] = command("bulletin", "club.xlsx", "--list", "Low")
    found["list's tables"] = dipxl.tables("club.xlsx", list="Low")["Ratings"]["Rating"].tolist()
    command("study", "club.xlsx", "--list", "Low", "-o", "low.xlsx")
    command("bulletin", "club.xlsx", "--format", "site", "-o", "site.html")
    command("bulletin", "club.xlsx", "--format", "xlsx", "-o", "players.xlsx")
    found["site"] = Path("site.html").read_text("utf-8").lower().startswith("<!doctype html>")
    command("seat", "club.xlsx", "Cup")
    command("seat", "club.xlsx", "Cup", "--again")
    command("seat", "club.xlsx", "No such event")
    dipxl.seat("club.xlsx", "Open")
    draw = dipxl.seat("club.xlsx", "Open", again=True)
    event, number, boards, _, warnings = draw
    found["seat"] = event, number, sorted(name for board in boards for name in board), list(warnings), len(draw.games())
    found["event"] = "Cup" in command("bulletin", "club.xlsx", "--event", "Cup")
    command("bulletin", "club.xlsx", "--event", "Cup", "--paper", "--round", "1", "-o", "papers.html")


def copies_and_imports():
    write("few.csv", *cells[:4])
    for purpose in ("club", "tournament", "community"):
        command("new", f"{purpose} book.xlsx", "--empty", "--for", purpose)
    data, outcome, _, columns = dipxl.new("few.xlsx", source="few.csv", empty=False, purpose="club")
    found["new"] = data[:2], outcome.has_errors, bool(columns), dict(outcome.standings.ratings)
    found["standings"] = outcome.standings.lines, outcome.standings.top_board
    write("more.csv", cells[0], *cells[3:6])
    write("most.csv", cells[0], *cells[6:8])
    command("import", "few.xlsx", "few.csv", "more.csv")
    _, added, known, differing, refused, lines = dipxl.import_games("few.xlsx", "more.csv", "most.csv")
    found["import"] = added, known, differing, refused, bool(lines)

    data, changed, problems, bulletins = dipxl.update_bytes(Path("club.xlsx").read_bytes(), name="club.xlsx")
    found["update_bytes"] = (
        data[:2],
        changed,
        [each.level for each in problems if each.level == "error"],
        len(bulletins),
    )
    one, two = with_game("club.xlsx", "one.xlsx", "One", "a"), with_game("club.xlsx", "two.xlsx", "Two", "z")
    differences, ratings, errors = dipxl.diff("club.xlsx", one, settings={"Stake": 40})
    found["diff of copies"] = [(len(each), *each[:3]) for each in differences], len(ratings), ratings.rows, list(errors)
    found["columns"] = [(header, kind) for header, kind, _, _ in ratings.columns]
    taken, kept, conflicts, _, outcome, sources = dipxl.merge("club.xlsx", one, two, output="three.xlsx")
    found["merge"] = sorted(each.name for each in taken), len(kept), len(conflicts), sorted(sources)
    found["merge's ratings"] = dict(outcome.standings.ratings)
    command("merge", "club.xlsx", one, two)


if sys.argv[1] == "2":
    lists_and_events()
    copies_and_imports()
    command("doctor")
    command("page", "-o", "page.txt")  # It is refused. Building a page takes npm, and has its own tests.

json.dump(found, sys.stdout, default=str)
