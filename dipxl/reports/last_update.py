"""This module builds Last Update, the hidden sheet behind the formula sheets.

`model/update_record.py` has its layout.
"""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby, zip_longest
from typing import NamedTuple

from dipxl.model import update_record
from dipxl.model.games import UNKNOWN
from dipxl.model.grid import LAST_COLUMN, LAST_ROW, Cell, Fault, Grid, address, filled, letters
from dipxl.model.ledger import Ledger
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, stopping
from dipxl.model.scorings import SCORING_NAMES
from dipxl.model.sheets import INPUT_SHEETS, SPARE_NAMES
from dipxl.model.table import HEADER_ROW, Column, Formula, Table, Value
from dipxl.model.update_record import UNWATCHED
from dipxl.model.words import listing
from dipxl.model.workings import Workings
from dipxl.rating.standings import Standings
from dipxl.reports import card_index
from dipxl.reports.titles import coverage

#: For so many rows under the copy, every watched column is watched for new cells. Further down, only one is.
_NEAR_ROWS = 500
#: With more runs of watched columns than this, a formula for each would together pass Excel's limit on length.
_MOST_RUNS = 4
_FIGURES = re.compile(r"-?[0-9][0-9.:]*")
#: No more cells of Games than this are coloured for Checks.
_MOST_NAMED = 500
#: Room for the settings and, beside them, the rank table.
_SETTINGS_WIDTH = 8
#: The facts that describe the reports, and so stay as they are when errors stop the rating.
_OF_THE_REPORTS = ("coverage", "System", "decimals", "reversed", *update_record.TOP_BOARD)


class _Copy(NamedTuple):
    """The copy of one input sheet, as the workbook's formulas see it. Rows and columns count from 0."""

    grid: Grid
    header_row: int
    watched: Collection[int]
    #: How many rows of other sheets' copies stand above it.
    starts: int
    #: How many of the sheet's top rows are left out.
    skipped: int
    rows: list[list[Value]]
    width: int


def _value(cell: Cell) -> Value:
    return cell.shown if isinstance(cell, Fault) else cell


def _is_exact(value: Value) -> bool:
    """Return False for a copied value that a formula may see otherwise: an error, a time, or 7 formatted as 007."""
    if isinstance(value, str):
        return not (value.startswith("#") or _FIGURES.fullmatch(value))
    return not isinstance(value, datetime)


def _headers(grid: Grid, header_row: int) -> dict[int, Cell]:
    return dict(filled(grid.rows[header_row])) if header_row < len(grid.rows) else {}


def _key(cell: Cell) -> str:
    return "".join(filter(str.isalnum, cell.casefold())) if isinstance(cell, str) else ""


def _watched_columns(sheet: str, ledger: Ledger) -> set[int]:
    """Return the columns of an input sheet that a report can depend on."""
    workings = ledger.workings.get(sheet)
    if not workings:
        return set()
    if sheet == "Settings":
        return set(range(_SETTINGS_WIDTH))
    if sheet == "Games" and ledger.lists:
        return {*workings.columns.values(), *workings.keepers_columns}  # A list may filter by any of them.
    if INPUT_SHEETS[sheet].has_open_headers and workings.columns:
        return set(_headers(workings.grid, workings.header_row))
    return {*workings.columns.values(), *workings.also_read} - {workings.columns.get("Notes", -1)}


def _copy(sheet: str, ledger: Ledger, starts: int) -> _Copy:
    """Copy an input sheet. Every header is watched, since a column that is given another may come to be read."""
    workings, watched = ledger.workings.get(sheet), _watched_columns(sheet, ledger)
    grid, header_row = (workings.grid, workings.header_row) if workings else (Grid(sheet, []), 0)
    used = next((at for at in range(len(grid.rows), 0, -1) if any(c is not None for c in grid.rows[at - 1])), 0)
    skipped = max(used - update_record.MOST_ROWS, 0)
    width = min(max([0, *watched, *_headers(grid, header_row)]) + 1, update_record.MOST_COLUMNS)
    rows = [[*map(_value, row[:width]), *[None] * (width - len(row))] for row in grid.rows[skipped:used]]
    for row, column in grid.repeated:
        if skipped <= row < used and column < width:
            rows[row - skipped][column] = None
    for column in set(range(width)).difference(watched):
        for number, cells in enumerate(rows, skipped):
            if number != header_row or not watched:
                cells[column] = UNWATCHED
    if sheet == "Games":
        for at in range(min(header_row - skipped, len(rows))):
            rows[at] = [UNWATCHED] * width  # The status line stands there.
    return _Copy(grid, header_row, watched, starts, skipped, rows, width)


def _cells(rows: range, columns: range) -> str:
    return f"{address(rows[0], columns[0])}:{address(rows[-1], columns[-1])}"


def _on(copy: _Copy, cells: str) -> str:
    """Return some cells of the sheet that was copied, as part of a formula."""
    name = copy.grid.name.replace("'", "''").replace('"', '""')
    return f"INDIRECT(\"'{name}'!{cells}\")"


def _differing(copy: _Copy, rows: range, columns: range) -> str:
    """Return the count of the cells in a block that differ from their copy, as part of a formula."""
    down, across = HEADER_ROW + copy.starts - copy.skipped, update_record.COPY_COLUMN
    was = _cells(range(rows.start + down, rows.stop + down), range(columns.start + across, columns.stop + across))
    block = copy.rows[rows.start - copy.skipped : rows.stop - copy.skipped]
    values = set[Value]().union(*(row[columns.start : columns.stop] for row in block))
    return update_record.differing(_on(copy, _cells(rows, columns)), was, all(map(_is_exact, values)))


def _texts(copy: _Copy, cells: str) -> str:
    """Return the count of the cells that hold text, as part of a formula. A formula that gives nothing is not one."""
    return f'COUNTIF({_on(copy, cells)},"?*")'


def _filled(copy: _Copy, rows: range, columns: range) -> str:
    return f"COUNT({_on(copy, _cells(rows, columns))})+{_texts(copy, _cells(rows, columns))}"


def _runs(copy: _Copy) -> list[range]:
    """Return the runs of watched columns. Those between may hold formulas that depend on the status line."""
    columns = range(copy.width)
    groups = (list(run) for is_watched, run in groupby(columns, copy.watched.__contains__) if is_watched)
    runs = [range(run[0], run[-1] + 1) for run in groups]
    return runs if 0 < len(runs) <= _MOST_RUNS else [columns]


def _key_column(sheet: str, workings: Workings) -> int:
    """Return a column in which every record has text. On Games it is one far from the status line."""
    headers = ("Result", "Player", *POWERS) if sheet == "Games" else INPUT_SHEETS[sheet].key[:1]
    others = workings.columns.values() if sheet == "Games" else ()
    return max([workings.columns[each] for each in headers if each in workings.columns] or [0, *others])


def _headers_beyond(copy: _Copy) -> int:
    return sum(at >= copy.width for at in _headers(copy.grid, copy.header_row))


def _changes(sheet: str, copy: _Copy, workings: Workings | None) -> Formula:
    """Return the formula that counts a sheet's changes: cells that differ from the copy, cells under it, new headers.

    On Games it must never read the status line, which depends on it. So it keeps out of the rows above the header, and
    reads no further once the header has moved.
    """
    if not (workings and copy.rows):
        top = HEADER_ROW - 1 if sheet == "Games" else 0
        is_absent = f"ISERROR({_on(copy, address(top, 0))})"
        return Formula(f"IF({is_absent},0,{_filled(copy, range(top, _NEAR_ROWS), range(26))})")
    if sheet == "Games" and not copy.watched:
        return Formula("0")  # It has no header, and the status says NOT UPDATED whatever is typed.
    end, header = copy.skipped + len(copy.rows), range(copy.header_row, copy.header_row + 1)
    body = range(max(copy.skipped, header.start if sheet == "Games" else 0), end)
    near, key = range(end, min(end + _NEAR_ROWS, LAST_ROW)), _key_column(sheet, workings)
    counts = [_differing(copy, body, run) for run in _runs(copy)]
    counts += [_filled(copy, near, run) for run in _runs(copy) if near]
    column = letters(key)
    counts.append(f"{_texts(copy, f'{column}:{column}')}-{_texts(copy, f'{column}1:{column}{end}')}")
    counts.append(f"MAX(0,{_filled(copy, header, range(copy.width, LAST_COLUMN))}-{_headers_beyond(copy)})")
    total = "+".join(counts)
    if header.start in body:
        total += f"+{_differing(copy, header, range(copy.width))}"
        if sheet == "Games" and key < copy.width:
            total = f"IF({_differing(copy, header, range(key, key + 1))}=0,{total},1)"
    return Formula(f"IFERROR({total},1)")


def _copy_facts(sheet: str, copy: _Copy, ledger: Ledger) -> dict[str, Value]:
    facts: dict[str, Value] = {"name": copy.grid.name, "starts": copy.starts, "skipped": copy.skipped}
    facts |= {"rows": len(copy.rows), "width": copy.width if copy.rows else 1}
    facts |= {"header": copy.header_row, "headers beyond": _headers_beyond(copy)}
    is_a_list = any(each.name.casefold() == sheet.casefold() for each in ledger.lists) and sheet not in ledger.workings
    facts["changes"] = Formula("0") if is_a_list else _changes(sheet, copy, ledger.workings.get(sheet))
    return {f"{sheet} {name}": value for name, value in facts.items()}


def _named_rows(copy: _Copy, problems: Sequence[Problem]) -> list[list[Value]]:
    """Return a row for each cell of Games that has an error or a warning: its key, and then the row that it is in.

    The other cells that Checks names there are unwatched, so that mending one leaves the rest coloured.
    """
    spots = (problem.spot for problem in problems if problem.spot and problem.level != "note")
    cells = ((spot.row, spot.column) for spot in spots if spot.sheet == copy.grid.name and spot.column < copy.width)
    named = dict.fromkeys(list(dict.fromkeys(cell for cell in cells if cell[0] < len(copy.grid.rows)))[:_MOST_NAMED])
    width = max([0, *(at for at in copy.watched if at < copy.width), *(column for _, column in named)]) + 1
    merged, rows = set(copy.grid.repeated), []
    for row, column in named:
        typed, kept = filled(copy.grid.rows[row]), list[Value]()
        for at in range(width):
            cell = None if (row, at) in merged else typed.get(at)
            is_watched = at == column or (at in copy.watched and (row, at) not in named and _is_exact(_value(cell)))
            kept.append(_value(cell) if is_watched else UNWATCHED)
        rows.append([update_record.cell_key(row, column), *kept])
    return rows


def _known_names(ledger: Ledger) -> list[str]:
    """Return every name that stands for a player: those on Players, their aliases, and those in any game."""
    names = {stint.player for game in ledger.games for seat in game.seats for stint in seat}
    names |= {name for player in ledger.players.values() for name in (player.name, *player.aliases)}
    return sorted(names - {"", UNKNOWN})


def _list_address(column: int, above: int, length: int) -> str:
    """Return the address, for INDIRECT, of a list under so many of the table's rows. An empty list gets one cell."""
    top = HEADER_ROW + above
    return f"'{update_record.SHEET}'!{_cells(range(top, top + max(length, 1)), range(column, column + 1))}"


def _is_held_back(report: str, problems: Sequence[Problem]) -> bool:
    """Return True if an error keeps this one report from being written."""
    return any(each.level == "error" and each.stops in (report, SPARE_NAMES.get(report)) for each in problems)


def _status(problems: Sequence[Problem], is_partial: bool) -> str:
    """Return the line that the formula sheets show for as long as nothing has been edited."""
    if stopping(problems):
        return "NOT UPDATED: the last Update found errors. Mend those on Checks, then Update again."
    partly = f" (This line watches only the last {update_record.MOST_ROWS:,} rows of a sheet.)" if is_partial else ""
    if held := [name for name in ("Ratings", "History", "Leap Frog") if _is_held_back(name, problems)]:
        return f"The last Update had to leave out {listing(held)}: see Checks.{partly}"
    if any(problem.level == "error" for problem in problems):
        return f"The ratings are up to date, but an error stopped another report: see Checks.{partly}"
    return f"{update_record.UP_TO_DATE}.{partly}"


def _figures(standings: Standings) -> tuple[dict[str, Value], list[Value]]:
    """Return the facts that describe the reports, and the players' names in filing order."""
    decimals = standings.rating_decimals
    top = [
        figure
        for line in standings.top_board
        for figure in (line.rank, line.player, round(line.rating, decimals), round(line.peak, decimals))
    ]
    names: list[Value] = [*sorted((line.player for line in standings.lines), key=standings.ledger.filing)]
    facts: dict[str, Value] = {"coverage": coverage(standings), "System": standings.settings.system}
    facts |= {"decimals": decimals, "reversed": _reversed(standings)}
    return facts | dict(zip(update_record.TOP_BOARD, top, strict=False)), names


def _reversed(standings: Standings) -> str:
    """Return the No. on History of each game that was reversed, with a bar on either side."""
    rows = {game.row for game in standings.selection.reversed_by.values()}
    numbers = [str(at) for at, scored in enumerate(standings.history, 1) if scored.game.row in rows] if rows else []
    return f"|{'|'.join(numbers)}|"


def _old_figures(old: Grid) -> tuple[dict[str, Value], list[Value]]:
    """Return what `_figures` gave at the last Update, read back from the sheet."""
    rows = [[*map(_value, row[:2]), None, None] for row in old.rows[HEADER_ROW:]]
    facts = {name: row[0] for name, row in zip(update_record.FACTS, rows, strict=False)}
    return {name: facts.get(name) for name in _OF_THE_REPORTS}, [row[1] for row in rows if row[1]]


def build(standings: Standings, problems: Sequence[Problem], old: Grid | None, live_stamp: str | None = None) -> Table:
    """Return the whole sheet: the facts, the players' names, and a copy of each input sheet.

    `old` is this sheet as it stands. It is given when errors stop the rating, and then its figures are kept.
    `live_stamp` is that of the figures that the same Update stores for Live.
    """
    facts, names = _figures(standings) if old is None else _old_figures(old)
    cards = card_index.lines(standings, map(str, names)) if old is None else card_index.kept_lines(old, len(names))
    if _is_held_back("History", problems):
        cards = [None] * len(cards)  # They would point at rows that History lacks.
    ledger, copies, copied = standings.ledger, dict[str, _Copy](), list[list[Value]]()
    for sheet in update_record.WATCHED:
        copies[sheet] = _copy(sheet, ledger, len(copied))
        facts |= _copy_facts(sheet, copies[sheet], ledger)
        copied += copies[sheet].rows
    headers = _headers(copies["Lists"].grid, copies["Lists"].header_row).values()
    named, known = _named_rows(copies["Games"], problems), _known_names(ledger)
    facts |= {
        "rules on Lists": len(set(map(_key, headers)) & set(map(_key, update_record.RULES))),
        "changes": Formula("+".join(update_record.fact_cell(f"{sheet} changes") for sheet in copies)),
        "known names": _list_address(0, len(update_record.FACTS) + len(SCORING_NAMES), len(known)),
        "named cells": _list_address(update_record.COPY_COLUMN, len(copied), len(named)),
        "named width": len(named[0]) - 1 if named else 1,
    }
    copied += named
    settings, width = standings.settings, max([1, *map(len, copied)])
    facts |= {
        "status": _status(problems, any(facts[f"{sheet} skipped"] for sheet in update_record.WATCHED)),
        "list name": settings.list_name,
        "Entry rating": settings.entry_rating,
        "Stake": settings.stake,
        "Handicap": float(settings.handicap),
        "Rounding": settings.rounding,
        "names": len(names),
        "live stamp": live_stamp,
        "scorings start": len(update_record.FACTS),
        "scorings": len(SCORING_NAMES),
        "cards start": len(update_record.FACTS) + len(SCORING_NAMES) + len(known),
    }
    padding = [None] * width
    first_column = [*map(facts.get, update_record.FACTS), *SCORING_NAMES, *known, *cards]
    table_rows = [
        (fact, name, *(row or ()), *padding[len(row or ()) :])
        for fact, name, row in zip_longest(first_column, names, copied)
    ]
    columns = (Column("Facts", "mixed"), Column("Names"), *(Column(letters(at), "mixed") for at in range(width)))
    summary = "What the last Update saw and found, for this workbook's formulas."
    return Table(update_record.SHEET, update_record.SHEET, summary, columns, table_rows, hidden=True)


def stored_values(table: Table) -> dict[str, Value]:
    """Return the value, straight after this Update, of each formula that shows a fact, by the formula's text."""
    facts = {name: "" if row[0] is None else row[0] for name, row in zip(update_record.FACTS, table.rows, strict=False)}
    return {
        **update_record.status_values(str(facts["status"])),
        **{update_record.shown_fact(name): facts[name] for name in facts if not isinstance(facts[name], Formula)},
    }
