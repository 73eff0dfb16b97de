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
from benchmarks.speed import DIPXL, add_game, measure, plain_workbook, race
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
    print(f"  an edit in LibreOffice: {statistics.median(seconds):.2f} s (at most 1 s)")


def main(folder, count):
    rows = list(invented.games(count + 1, PLAYERS))
    books = {}
    for label, sheets in (("without Live", []), ("with Live", ["Live"])):
        books[label] = plain_workbook(folder / f"{label}.xlsx", rows[:-1])
        measure([*DIPXL, "add", books[label], "Start", "Player Card", "Calculator", *sheets])
    without, with_live = (book.stat().st_size for book in books.values())
    print(f"  {(with_live - without) / 1000:.0f} kB more (at most 500)")
    edits(books["with Live"], folder)
    runners = [(label, add_game(book, rows[-1]), [*DIPXL, "update"], []) for label, book in books.items()]
    (usual, _), (longer, _) = race(runners)
    print(f"  {longer / usual:.2f} times as long (at most 1.3)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 250)
