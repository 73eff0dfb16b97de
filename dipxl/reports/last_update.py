"""This module builds Last Update, the hidden sheet behind the formula sheets.

`model/update_record.py` has its layout.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import zip_longest

from dipxl.model import update_record
from dipxl.model.grid import Cell, Fault, Grid, filled, letters
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem, stopping
from dipxl.model.scorings import SCORING_NAMES
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import HEADER_ROW, Column, Table, Value
from dipxl.rating.standings import Standings
from dipxl.reports import card_index
from dipxl.reports.titles import coverage

#: Room for the settings and, beside them, the rank table.
_SETTINGS_WIDTH = 8
#: The facts that describe the reports, and so stay as they are when errors stop the rating.
_OF_THE_REPORTS = ("coverage", "System", "decimals", "reversed", *update_record.TOP_BOARD)


def _value(cell: Cell) -> Value:
    if isinstance(cell, datetime):
        return cell.date()
    return cell.shown if isinstance(cell, Fault) else cell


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


def _copy(grid: Grid, watched: Collection[int], header_row: int) -> tuple[int, list[list[Value]]]:
    """Return how many of a sheet's top rows are left out, and a copy of the rest as the workbook's formulas see them.

    Every header is watched, since a column that is given another may come to be read.
    """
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
                cells[column] = update_record.UNWATCHED
    return skipped, rows


def _status(problems: Sequence[Problem], is_partial: bool) -> str:
    """Return the line that the formula sheets show for as long as nothing has been edited."""
    if stopping(problems):
        return "NOT UPDATED: the last Update found errors. Mend those on Checks, then Update again."
    partly = f" (This line watches only the last {update_record.MOST_ROWS:,} rows of a sheet.)" if is_partial else ""
    if any(problem.level == "error" for problem in problems):
        return f"The ratings are up to date, but an error stopped another report: see Checks.{partly}"
    return f"The reports are up to date.{partly}"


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


def build(standings: Standings, problems: Sequence[Problem], old: Grid | None) -> Table:
    """Return the whole sheet: the facts, the players' names, and a copy of each input sheet.

    `old` is this sheet as it stands. It is given when errors stop the rating, and then its figures are kept.
    """
    facts, names = _figures(standings) if old is None else _old_figures(old)
    cards = card_index.lines(standings, map(str, names)) if old is None else card_index.kept_lines(old, len(names))
    copied: list[list[Value]] = []
    for sheet in update_record.WATCHED:
        workings = standings.ledger.workings.get(sheet)
        grid, header_row = (workings.grid, workings.header_row) if workings else (Grid(sheet, []), 0)
        skipped, rows = _copy(grid, _watched_columns(sheet, standings.ledger), header_row)
        headers, width = _headers(grid, header_row), len(rows[0]) if rows else 1
        facts |= {f"{sheet} header": header_row, f"{sheet} headers beyond": sum(at >= width for at in headers)}
        if sheet == "Lists":
            facts["rules on Lists"] = len(set(map(_key, headers.values())) & set(map(_key, update_record.RULES)))
        facts |= {f"{sheet} name": grid.name, f"{sheet} starts": len(copied)}
        facts |= {
            f"{sheet} skipped": skipped,
            f"{sheet} rows": len(rows),
            f"{sheet} width": width,
        }
        copied += rows
    settings, width = standings.settings, max([1, *map(len, copied)])
    facts |= {
        "status": _status(problems, any(facts[f"{sheet} skipped"] for sheet in update_record.WATCHED)),
        "list name": settings.list_name,
        "Entry rating": settings.entry_rating,
        "Stake": settings.stake,
        "Handicap": float(settings.handicap),
        "Rounding": settings.rounding,
        "names": len(names),
        "scorings start": len(update_record.FACTS),
        "scorings": len(SCORING_NAMES),
        "cards start": len(update_record.FACTS) + len(SCORING_NAMES),
    }
    padding = [None] * width
    first_column = [*map(facts.get, update_record.FACTS), *SCORING_NAMES, *cards]
    table_rows = [
        (fact, name, *(row or ()), *padding[len(row or ()) :])
        for fact, name, row in zip_longest(first_column, names, copied)
    ]
    columns = (Column("Facts", "mixed"), Column("Names"), *(Column(letters(at), "mixed") for at in range(width)))
    summary = "What the last Update saw and found, for the formulas on Start, Player Card and Calculator."
    return Table(update_record.SHEET, update_record.SHEET, summary, columns, table_rows, hidden=True)


def stored_values(table: Table) -> dict[str, Value]:
    """Return the value, straight after this Update, of each formula that shows a fact, by the formula's text."""
    facts = {name: "" if row[0] is None else row[0] for name, row in zip(update_record.FACTS, table.rows, strict=False)}
    return {
        **{update_record.status_line(words): facts["status"] for words in update_record.OUT_OF_DATE.values()},
        **{update_record.shown_fact(name): facts[name] for name in facts},
    }
