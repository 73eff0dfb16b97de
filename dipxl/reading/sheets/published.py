"""This module reads the issues on the Published sheet, through today's aliases. An error there stops only Changes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from dipxl.model.columns import PUBLISHED_HEADERS, Field
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import Entry, Issue, Line
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem
from dipxl.reading.cells.values import Unreadable, number, text, whole
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.roster import Roster

_FIELDS = tuple(Field(header, "") for header in PUBLISHED_HEADERS)
#: Changes never looks further back than this many issues, so older ones are read by name only.
_READ_WHOLE = 2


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


def read_published(grid: Grid, roster: Roster, problems: list[Problem]) -> list[Issue]:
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
        if key(row[0]) and kind in ("issue", "player", "game", "seat"):
            found[key(row[0])][further].append(_PublishedRow(at, kind, row))
    firsts = [(next(iter(lists.values()))[0], lists) for lists in found.values()]
    numbered = [(int(sheet.value(at, row, "No.", _figure) or 0), text(row[0]), lists) for (at, _, row), lists in firsts]
    numbered.sort(key=lambda each: each[0])
    later: Counter[tuple[str, str]] = Counter()
    issues = []
    for serial, name, lists in reversed(numbered):
        read = {}
        for further, rows in {"": [], **lists}.items():
            system = next((text(row.cells[9]) for row in rows if row.kind == "issue"), "") or "ODD"
            later[further, system] += 1
            lines, entries = _contents(sheet, rows if later[further, system] <= _READ_WHOLE else [], roster)
            read[further] = Issue(name, serial, lines, entries, system)
        issues.append(read.pop("")._replace(lists=read))
    return issues[::-1]


def _contents(sheet: Sheet, rows: list[_PublishedRow], roster: Roster) -> tuple[tuple[Line, ...], tuple[Entry, ...]]:
    """Return the players' lines and the games' entries that one list's rows hold."""
    shown = cache(lambda cell: roster.shown(text(cell)))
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
