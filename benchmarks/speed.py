"""Times whole processes, in turn, on a workbook that holds its reports and has gained one game.

python -m benchmarks.speed [standard] [small] [template] [archive] [scale] [commands] [largest] [circuits] [study]

`archive` needs the judges' games, which are not part of this project: set DIPXL_ARCHIVE to that CSV file.
"""

import compileall
import csv
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from datetime import date, timedelta
from pathlib import Path
from random import Random

import openpyxl

import dipxl
from benchmarks import invented, release
from tests.parts import sheet_parts

#: Starts the dipxl that is in a given folder, as its installed program would.
LAUNCHER = "import sys; sys.path[0] = sys.argv.pop(1); from dipxl.cli import run; run()"
DIPXL = [sys.executable, "-c", LAUNCHER, Path(dipxl.__file__).parent.parent]
PEER = [sys.executable, str(Path(__file__).with_name("peer.py"))]
TURNS = 3
#: What `dipxl new` makes, and would not overwrite.
NEW = "new.xlsx"
#: Run by a fresh Python, because a child's peak memory starts from that of the process that made it.
METER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))
"""


def measure(command):
    """Seconds and peak MiB."""
    ran = subprocess.run([sys.executable, "-c", METER, *map(str, command)], capture_output=True, text=True)
    status, seconds, memory = map(float, ran.stdout.split())
    assert status == 0, ran.stderr
    return seconds, memory


def plain_workbook(path, rows, headers=invented.HEADERS, **others):
    book = openpyxl.Workbook(write_only=True)
    for name, some in {"Games": [headers, *rows], **others}.items():
        sheet = book.create_sheet(name)
        for row in some:
            sheet.append(row)
    book.save(path)
    return path


def write_csv(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([invented.HEADERS, *rows])
    return path


def template_workbook(path, rows, program=DIPXL):
    measure([*program, "new", path, "--from", write_csv(path.with_suffix(".csv"), rows)])
    return path


def add_game(path, row):
    """Types a game under the last, straight into the XML, so that the rest of the file stays as it is."""
    top = openpyxl.load_workbook(path, read_only=True)["Games"].iter_rows(max_row=4, max_col=10, values_only=True)
    headers, typed = next(each for each in top if each[0] == "Game"), dict(zip(invented.HEADERS, row, strict=False))
    before = shutil.copy(path, path.with_suffix(".before"))
    with zipfile.ZipFile(before) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        games = sheet_parts(before)["Games"]
        for name in old.namelist():
            data = old.read(name)
            if name == games:
                number = int(re.match(rb'<row r="(\d+)"', data[data.rindex(b"<row ") :])[1]) + 1
                cells = (
                    f'<c r="{column}{number}" t="inlineStr"><is><t>{typed[header]}</t></is></c>'
                    for column, header in zip("ABCDEFGHIJ", headers, strict=True)
                    if column != "B"
                )
                data = data.replace(b"</sheetData>", f'<row r="{number}">{"".join(cells)}</row></sheetData>'.encode())
            new.writestr(name, data)
    return path


def race(runners, turns=TURNS):
    """Each runner is a label, a workbook, and the command around it. Prints and returns the median figures."""
    figures = {label: [] for label, *_ in runners}
    for _ in range(turns):
        for label, book, before, after in runners:
            book.with_name(NEW).unlink(missing_ok=True)
            figures[label].append(measure([*before, shutil.copy(book, book.with_stem("work")), *after]))
    medians = [[statistics.median(each) for each in zip(*found, strict=True)] for found in figures.values()]
    for label, (seconds, memory) in zip(figures, medians, strict=True):
        print(f"  {label:<34}{seconds:8.3f} s{memory:8.0f} MiB")
    return medians


def compile_dipxl():
    """An installed package is compiled once, not at every start."""
    compileall.compile_dir(Path(dipxl.__file__).parent, quiet=1)


def last_release(folder):
    source = release.unpack(folder / "release") or sys.exit(
        "The last release is taken from git, and there is no history."
    )
    compileall.compile_dir(source, quiet=1)
    return [*DIPXL[:-1], source]


def against_others(folder, start, last_game, released, header_row):
    """All three start from the same workbook, once each has written its own reports into it."""
    runners = []
    for label, before, after in (
        ("dipxl", [*DIPXL, "update"], []),
        ("the last release", [*released, "update"], []),
        ("pandas script", PEER, [header_row]),
    ):
        book = Path(shutil.copy(start, folder / f"{label}.xlsx"))
        measure([*before, book, *after])
        runners.append((label, add_game(book, last_game), before, after))
    # dipxl and the release are close, so each runs five times to the script's once.
    (seconds, memory), (then, _), (peer_seconds, peer_memory) = race(runners[:2] * 5 + runners[2:], 5)
    print(f"  {seconds / then:.0%} of the release's time")
    print(f"  {peer_seconds / seconds:.1f} times as fast as the script, in {memory / peer_memory:.0%} of its memory")


def standard(folder):
    """3,000 games, 1,500 players, the four standard reports"""
    *rows, last = invented.games(3000, 1500)
    against_others(folder, plain_workbook(folder / "start.xlsx", rows), last, last_release(folder), 0)


def small(folder):
    """300 games, 150 players, the four standard reports"""
    *rows, last = invented.games(300, 150)
    against_others(folder, plain_workbook(folder / "start.xlsx", rows), last, last_release(folder), 0)


def template(folder):
    """300 games, 150 players, the last release's full template"""
    (*rows, last), released = invented.games(300, 150), last_release(folder)
    against_others(folder, template_workbook(folder / "start.xlsx", rows, released), last, released, 3)


def archive(folder):
    """The judges' archive, one row per player: a first Update, with four further lists too, and `new --from`"""
    if not os.environ.get("DIPXL_ARCHIVE"):
        print("  Left out: DIPXL_ARCHIVE is not set.")
        return
    with open(os.environ["DIPXL_ARCHIVE"], newline="", encoding="utf-8") as file:
        headers, *rows = csv.reader(file)
    lists = [
        ["List", "Press", "Variant", "Variants", "System", "From"],
        ["Full press", "full"],
        ["Gunboat", "none"],
        ["Other maps", None, "not Standard", "rated"],
        ["Recent form", None, None, None, "Skill", "1997"],
    ]
    books = {"main list": {}, "with four further lists": {"Lists": lists}}
    runners = [
        (label, plain_workbook(folder / f"{label}.xlsx", rows, headers, **others), [*DIPXL, "update"], [])
        for label, others in books.items()
    ]
    (alone, _), (together, _) = race(runners)
    print(f"  {together / alone:.2f} times as long")
    source, made = Path(shutil.copy(os.environ["DIPXL_ARCHIVE"], folder)), folder / "made.xlsx"
    measure([*DIPXL, "new", made, "--from", source])
    (update, _), (new, _) = race(
        [
            ("an Update of what new made", made, [*DIPXL, "update"], []),
            ("new --from", source, [*DIPXL, "new", folder / NEW, "--from"], []),
        ]
    )
    print(f"  {new / update:.2f} times as long")


def _corrected(path, rows):
    """A workbook with one issue, and another due after one game in a hundred was given another winner."""
    plain_workbook(path, rows, Settings=[["Setting", "Value"], ["Latest issue", "No. 1"]])
    measure([*DIPXL, "update", path])
    book, result = openpyxl.load_workbook(path), invented.HEADERS.index("Result") + 1
    book["Settings"]["B2"] = "No. 2"
    for row in range(2, len(rows), 100):
        cell = book["Games"].cell(row, result)
        cell.value = "Turkey" if cell.value != "Turkey" else "Italy"
    book.save(path)
    return path


def _jobs(folder, count):
    """The commands' arguments, for a list of so many games and an event of a seventh as many entrants."""
    rows, entrants = list(invented.games(count + count // 10, count // 2)), count // 300 * 49
    event = {
        "Events": [["Event", "Scoring", "Rounds"], ["Cup", "Tribute", 3]],
        "Entrants": [["Event", "Player"], *(["Cup", name] for name in invented.names(entrants, random.Random(1)))],
    }
    book = plain_workbook(folder / f"{count}.xlsx", rows[:count])
    cup = plain_workbook(folder / f"{count} cup.xlsx", rows[:count], **event)
    measure([*DIPXL, "update", book])
    more, theirs = write_csv(folder / f"{count}.csv", rows), shutil.copy(book, folder / f"{count} theirs.xlsx")
    measure([*DIPXL, "import", theirs, more])
    return {
        "update": (add_game(Path(shutil.copy(book, folder / f"{count} more.xlsx")), rows[count]), ["update"], []),
        "new --from": (more, ["new", folder / NEW, "--from"], []),
        "import": (book, ["import"], [more]),
        "diff": (book, ["diff"], [theirs]),
        "merge": (book, ["merge"], [theirs]),
        "add": (book, ["add"], ["Player Card"]),
        "seat": (cup, ["seat"], ["Cup"]),
        "forget": (book, ["forget"], [rows[0][2]]),
        "an issue with corrections": (_corrected(folder / f"{count} issue.xlsx", rows[:count]), ["update"], []),
        "site": (book, ["bulletin"], ["--format", "site"]),
    }


def commands(folder):
    """The other commands, on 300 games and on ten times as many"""
    usual, large = _jobs(folder, 300), _jobs(folder, 3000)
    for job in usual:
        sizes = (("300", usual[job]), ("3,000", large[job]))
        runners = [(f"{job}, {size}", book, [*DIPXL, *before], after) for size, (book, before, after) in sizes]
        (less, _), (more, _) = race(runners)
        print(f"  {more / less:.1f} times as long")


def scale(folder):
    """Ten times the games and players, in the full template with every extra sheet"""
    runners = []
    for count in (3000, 30_000):
        rows = list(invented.games(count, count // 2))
        book = add_game(template_workbook(folder / f"{count}.xlsx", rows[:-1]), rows[-1])
        runners.append((f"{count:,} games", book, [*DIPXL, "update"], []))
    (usual, _), (large, _) = race(runners)
    print(f"  {large / usual:.1f} times as long")


def largest(folder):
    """100,000 games, 50,000 players, the four standard reports"""
    rows = list(invented.games(100_000, 50_000))
    book = plain_workbook(folder / "largest.xlsx", rows[:-1])
    for label in ("first update", "second, with one game more"):
        seconds, memory = measure([*DIPXL, "update", book])
        print(f"  {label:<28}{seconds:8.2f} s{memory:8.0f} MiB")
        add_game(book, rows[-1])


def _circuit_workbook(folder, events, players):
    dice = Random(1999)
    names, opens = invented.names(players, dice), [f"Open {number}" for number in range(events)]
    return plain_workbook(
        folder / f"{events} events.xlsx",
        [],
        Events=[
            ["Event", "Finished"],
            *([each, date(2000, 1, 1) + timedelta(14 * at)] for at, each in enumerate(opens)),
        ],
        Places=[
            ["Event", "Player", "Place"],
            *([event, each, place] for event in opens for place, each in enumerate(dice.sample(names, 40), 1)),
        ],
        Circuits=[
            ["Circuit", "Points", "Best events", "Months"],
            ["All", "percentile", 3],
            ["World", "Pouch"],
            ["Year", "100; 80; 70", 4, 12],
        ],
    )


def circuits(folder):
    """Three circuits of 50 events with 2,000 places, and of ten times as many"""
    books = {"50": _circuit_workbook(folder, 50, 300), "500": _circuit_workbook(folder, 500, 3000)}
    for job, before, after in (("update", "update", []), ("site", "bulletin", ["--format", "site"])):
        (less, _), (more, _) = race([(f"{job}, {size}", book, [*DIPXL, before], after) for size, book in books.items()])
        print(f"  {more / less:.1f} times as long")


def study(folder):
    """dipxl study of 3,000 games and 1,500 players"""
    book = plain_workbook(folder / "games.xlsx", invented.games(3000, 1500))
    race([("dipxl study", book, [*DIPXL, "study"], ["-o", folder / "study.xlsx"])], 1)


if __name__ == "__main__":
    compile_dipxl()
    for case in (standard, small, template, archive, scale, commands, largest, circuits, study):
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(case.__doc__, flush=True)
            with tempfile.TemporaryDirectory() as temporary:
                case(Path(temporary))
