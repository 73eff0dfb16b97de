"""A program written against release 1.0.0, using each of its commands, flags and functions. It prints what it finds."""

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
for flag in ("-o", "--output"):
    command("update", "league.xlsx", flag, "copy.xlsx")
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
if hasattr(dipxl, "update_bytes"):  # From the second release on.
    found["standings"] = dict(outcome.standings.ratings), outcome.standings.lines, outcome.standings.top_board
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

json.dump(found, sys.stdout, default=str)
