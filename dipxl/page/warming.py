"""A small Update of invented games, run while the keeper is still choosing his file.

It loads the engine's modules, and shows the browser which of Python's code is worth optimising.
"""

from datetime import date, timedelta

from dipxl.jobs import pipeline
from dipxl.model.powers import POWERS
from dipxl.model.table import Column, Table, Value
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.tables_workbook import workbook_of

_GAMES = 100
_PLAYERS = 30


def warm_up() -> pipeline.Outcome:
    columns = (Column("Game"), Column("Finished", "date"), *map(Column, POWERS), Column("Result"))
    rows: list[tuple[Value, ...]] = [
        (
            f"Game {number}",
            date(1972, 1, 1) + timedelta(number),
            *(f"Player {(number + power) % _PLAYERS}" for power in range(len(POWERS))),
            ", ".join(POWERS[: 1 + number % 3]),
        )
        for number in range(_GAMES)
    ]
    games = Table("Games", "Games", "", columns, rows, small_print="Invented")
    return pipeline.update(book_of("invented.xlsx", workbook_of([games])))
