"""This module reads the issues on the Published sheet, under today's names. An error there stops only Changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from dipxl.model.columns import PUBLISHED_HEADERS, Field
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import Entry, Issue, Line, Ruling
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem
from dipxl.reading.cells.values import Unreadable, number, number_or_none, text, whole
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.renames import Renames

_FIELDS = tuple(Field(header, "") for header in PUBLISHED_HEADERS)
#: Changes never looks further back than this many issues, so older ones are read only for former names.
_READ_WHOLE = 2

_Contents = tuple[tuple[Line, ...], tuple[Entry, ...]]


class _PublishedRow(NamedTuple):
    """A _PublishedRow is one row of an issue."""

    number: int
    #: Its Entry, without the name of any further list: `player: Gunboat` is a `player`.
    kind: str
    cells: Sequence[Cell]


def rows_in_use(grid: Grid) -> int:
    """Return the number of rows down to the last that holds anything."""
    return next((at for at in range(len(grid.rows), 0, -1) if any(map(text, grid.rows[at - 1]))), 0)


def _figure(cell: Cell) -> float:
    value = number(cell)
    if value is None:
        raise Unreadable("A published figure is missing here. Put it back, or delete all this issue's rows.")
    return value


def read_published(grid: Grid, renames: Renames, problems: list[Problem]) -> list[Issue]:
    """Return the published issues, oldest first, each with its further lists."""
    sheet = Sheet(grid, _FIELDS, problems)
    if not sheet.require(*PUBLISHED_HEADERS):
        return []
    if any(sheet.columns[header] != column for column, header in enumerate(PUBLISHED_HEADERS)):
        message = "The columns of Published were moved. Put them back; columns of your own can go to their right."
        sheet.report("error", sheet.top, 0, "missing columns", message)
        return []
    sheet = Sheet(grid, _FIELDS, problems, stops="Changes")
    key = cache(lambda cell: name_key(text(cell)))
    kind_and_list = cache(lambda cell: key(cell).partition(":")[::2])
    #: By issue, and then by list.
    found: dict[str, dict[str, list[_PublishedRow]]] = defaultdict(lambda: defaultdict(list))
    for at, row in sheet.rows():
        kind, further = kind_and_list(row[2])
        if key(row[0]) and kind in ("issue", "player", "game", "seat", "setting", "correction", "editorial"):
            found[key(row[0])][further].append(_PublishedRow(at, kind, row))
    firsts = [(next(iter(lists.values()))[0], lists) for lists in found.values()]
    numbered = [(int(sheet.value(at, row, "No.", _figure) or 0), text(row[0]), lists) for (at, _, row), lists in firsts]
    numbered.sort(key=lambda each: each[0])
    systems = [
        {
            further: next((text(row.cells[9]) for row in rows if row.kind == "issue"), "") or "ODD"
            for further, rows in {"": [], **lists}.items()
        }
        for _, _, lists in numbered
    ]
    to_come = Counter(pair for each in systems for pair in each.items())
    shown = cache(lambda cell: renames.shown(text(cell)))
    issues = []
    for (serial, name, lists), its_systems in zip(numbered, systems, strict=True):
        read = {}
        for further, system in its_systems.items():
            rows, is_whole = lists.get(further, []), to_come[further, system] <= _READ_WHOLE
            to_come[further, system] -= 1
            read[further] = Issue(name, serial, (), (), system)
            if is_whole:
                lines, entries = _recognised(sheet, rows, shown, renames)
                read[further] = read[further]._replace(
                    lines=lines,
                    entries=entries,
                    rules=_rules(rows),
                    rulings=_rulings(rows),
                    editorial=" ".join(text(row[9]) for _, kind, row in rows if kind == "editorial"),
                )
            elif renames.is_in_doubt(_games_played(rows, shown), _tables(rows, shown)):
                renames.recognised(*_contents(Sheet(grid, _FIELDS, []), rows, shown))
        main = read.pop("")
        issues.append(main._replace(lists={key: each._replace(editorial=main.editorial) for key, each in read.items()}))
    return issues


def _games_played(rows: list[_PublishedRow], shown: Callable[[Cell], str]) -> dict[str, float]:
    players = (row for _, kind, row in rows if kind == "player")
    return {shown(row[3]): row[7] if isinstance(row[7], int | float) else 0 for row in players}


def _tables(rows: list[_PublishedRow], shown: Callable[[Cell], str]) -> Iterator[tuple[str, list[str]]]:
    """Yield the name and the seats of each game, the latest first."""
    seats: list[Cell] = []
    for _, kind, row in reversed(rows):
        if kind == "seat":
            seats.insert(0, row[3])
        elif kind == "game":
            yield text(row[3]), list(map(shown, seats or row[10 : 10 + len(POWERS)]))
            seats = []


def _rules(rows: list[_PublishedRow]) -> tuple[tuple[str, str], ...]:
    return tuple((text(row[3]), text(row[9])) for _, kind, row in rows if kind == "setting")


def _rulings(rows: list[_PublishedRow]) -> tuple[Ruling, ...]:
    """Return an issue's corrections. Each has what it was under Result, and then what it is and the reason."""
    return tuple(
        Ruling(text(row[3]), text(row[9]), text(row[10]), int(number_or_none(row[7]) or 0), text(row[11]))
        for _, kind, row in rows
        if kind == "correction"
    )


def _recognised(sheet: Sheet, rows: list[_PublishedRow], shown: Callable[[Cell], str], renames: Renames) -> _Contents:
    """Return what one list's rows hold, with each player under his name of today."""
    contents = _contents(sheet, rows, shown)
    if renamed := renames.recognised(*contents):
        return _contents(Sheet(sheet.grid, _FIELDS, []), rows, lambda cell: renamed.get(shown(cell), shown(cell)))
    return contents


def _contents(sheet: Sheet, rows: list[_PublishedRow], shown: Callable[[Cell], str]) -> _Contents:
    """Return the players' lines and the games' entries that one list's rows hold."""
    lines: dict[str, Line] = {}
    entries = []
    seats: dict[float, list[tuple[str, str]]] = defaultdict(list)
    for at, kind, row in rows:
        player = shown(row[3])
        if kind == "game":
            entry = Entry(text(row[3]), text(row[9]), tuple(map(shown, row[10 : 10 + len(POWERS)])))
            entries.append((sheet.value(at, row, "Place", _figure) or 0, entry))
        elif kind == "seat":
            seats[sheet.value(at, row, "Place", _figure) or 0].append((player, text(row[9])))
        elif kind == "player":
            rating, peak, games = (sheet.value(at, row, each, _figure) or 0 for each in ("Rating", "Peak", "Games"))
            rank, ladder = (sheet.value(at, row, each, whole) for each in ("Place", "Ladder"))
            line = Line(rank, player, rating, peak, int(games), ladder)
            if other := lines.get(player):
                # Two published names have since become one player. The fuller record stands for him.
                line = max(other, line, key=lambda each: each.games)._replace(games=other.games + line.games)
            lines[player] = line
    for index, (place, entry) in enumerate(entries):
        if place in seats:
            rated, powers = zip(*seats[place], strict=True)
            entries[index] = place, entry._replace(rated=rated, powers=powers)
    listed = sorted(lines.values(), key=lambda line: line.rank or inf)
    return tuple(listed), tuple(entry for _, entry in sorted(entries))
