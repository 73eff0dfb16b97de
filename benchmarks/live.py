"""Measures what Live costs a club: the file's size, an Update's time, and an edit's in LibreOffice.

python -m benchmarks.live [games]
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import invented
from benchmarks.speed import DIPXL, add_game, compile_dipxl, last_release, measure, plain_workbook, race
from dipxl.model.powers import POWERS
from tests.office import Office, python_with_uno

PLAYERS = 60


def edits(path, folder):
    """Times the change of the Result of the oldest game that Live follows, until Live shows the new list."""
    program = shutil.which("soffice")
    python = program and python_with_uno(program)
    if not python:
        print("  Left out: no Python here can drive LibreOffice.")
        return
    with Office(python, program, folder / "profile") as office, office.editing(path, save=False):
        used = sum(bool(row[0]) for row in office.values("Games", "A1:A5000"))
        seconds = []
        for power in POWERS:
            start = time.perf_counter()
            office.put("Games", f"J{max(2, used - 248)}", power)
            leader = office.shown("Live", "B6")
            seconds.append(time.perf_counter() - start)
            assert leader, office.shown("Live", "A2")
    print(f"  an edit in LibreOffice: {statistics.median(seconds):.2f} s")


def main(folder, count):
    *rows, last = invented.games(count + 1, PLAYERS)
    runners = []
    for label, program, sheets in (
        ("the last release", last_release(folder), []),
        ("without Live", DIPXL, []),
        ("with Live", DIPXL, ["Live"]),
    ):
        book = plain_workbook(folder / f"{label}.xlsx", rows)
        measure([*program, "add", book, "Start", "Player Card", "Calculator", *sheets])
        runners.append((label, book, [*program, "update"], []))
    _, without, with_live = books = [book for _, book, *_ in runners]
    print(f"  {(with_live.stat().st_size - without.stat().st_size) / 1000:.0f} kB more")
    edits(with_live, folder)
    for book in books:
        add_game(book, last)
    (released, _), (usual, _), (longer, _) = race(runners, 25)
    print(f"  {longer / usual:.2f} times as long as without Live, and {longer / released:.2f} times the last release")


if __name__ == "__main__":
    compile_dipxl()
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 250)
