"""The records of an input sheet as a table to search and sort, with a row for each game, player or other record."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from dipxl.model.grid import Cell, Fault
from dipxl.model.layout import SEAT, Layout, RecordRows
from dipxl.model.ledger import Ledger
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Column, Table, Value
from dipxl.page.cell_text import text_of
from dipxl.page.jobs.records.player import unlisted
from dipxl.page.rows import FormSheet

#: A record's values by header. The record goes by its first row, or by its name if it is a player who has no row.
_Records = dict[int | str, dict[str, Value]]

_OTHER_POWERS = "Other powers"
#: A game's figures are left to its form.
_FIGURES = (" centres", " score")


def _value(cell: Cell) -> Value:
    return text_of(cell) if isinstance(cell, Fault | bool) else cell


def _game(layout: Layout, first: int, header_of: Mapping[int, str]) -> dict[str, Value]:
    """Returns a game's values by header, for one line of the grid.

    Where its rows differ under one header, their values are joined. So are the seats of another map.
    """
    values: dict[str, Value] = {}
    for header, cell, kind, _, column in layout.cells(first):
        if cell is None or cell == "" or header.endswith(_FIGURES):
            continue
        value = _value(cell)
        if kind == SEAT and header not in POWERS:
            header, value = _OTHER_POWERS, f"{header}: {value}"
        elif kind != SEAT and header != "Result":
            header = header_of[column]
        if (so_far := values.setdefault(header, value)) != value and str(value) not in str(so_far):
            values[header] = f"{so_far}; {value}"
    return values


def _games(ledger: Ledger) -> tuple[_Records, list[str]]:
    """The games, from the last row up, and their headers."""
    layout, names = ledger.layout, {game.row: game.name for game in ledger.games}
    header_of = {at: header for header, at in layout.columns.items()}
    games: _Records = {
        first: {"Game": names.get(first, f"Row {first + 1}")} | _game(layout, first, header_of)
        for first in reversed(list(layout.workings.records))
    }
    return games, ["Game", "Finished", "Result", "Status", *POWERS, *layout.form_headers([_OTHER_POWERS])]


def _rows(ledger: Ledger, sheet: str) -> tuple[_Records, list[str]]:
    """The rows of any other sheet, and their headers."""
    form = FormSheet(ledger, sheet)
    form.refuse_if_keepers(is_read=form.has_key)
    table = RecordRows(sheet, form.workings)
    rows: _Records = {row: {each.header: _value(each.cell) for each in table.cells(row)} for row in form.numbers}
    return rows, [INPUT_SHEETS[sheet].key[0], *table.form_headers(())]


def _players(ledger: Ledger) -> tuple[_Records, list[str]]:
    """Everyone by surname, with or without a row on Players, and the headers."""
    rows, (first, *headers) = _rows(ledger, "Players")
    played = Counter(player for game in ledger.games for player in set(game.players))
    names: dict[int | str, str] = {each.spot.row: name for name, each in ledger.players.items()}
    for key, name in (names | {name: name for name in unlisted(ledger)}).items():
        rows[key] = rows.get(key, {}) | {first: name, "Played": played[name]}
        if ledger.person(name).is_private:
            rows[key]["Private"] = "yes"
    ordered = sorted(rows, key=lambda key: ledger.filing(text_of(rows[key][first])))
    return {key: rows[key] for key in ordered}, [first, "Played", *headers, "Private"]


def _column(header: str, values: Collection[Value]) -> Column:
    if all(isinstance(each, date) for each in values):
        return Column(header, "date")
    return Column(header, "mixed" if all(isinstance(each, int | float) for each in values) else "text")


def _flags(ledger: Ledger, sheet: str, problems: Iterable[Problem]) -> dict[int, str]:
    """The worst level of problem, short of a note, that each record has, by its first row."""
    workings = ledger.workings.get(sheet)
    spotted = [(each.spot, each.level) for each in problems if each.spot and each.level != "note"]
    if not workings or not spotted:
        return {}
    first_of = {row: first for first, rows in workings.records.items() for row in rows}
    here = (each for each in reversed(spotted) if each[0].sheet == workings.grid.name)
    return {first_of.get(spot.row, spot.row): level for spot, level in here}


def grid_of(ledger: Ledger, sheet: str, problems: Sequence[Problem]) -> tuple[Table, list[int | str]]:
    """The table of a sheet, less its empty columns, and which record each row is. `problems` are worst first."""
    records, headers = (
        _games(ledger) if sheet == "Games" else _players(ledger) if sheet == "Players" else _rows(ledger, sheet)
    )
    for first, level in _flags(ledger, sheet, problems).items():
        records.get(first, {})["On Checks"] = level
    name, *others = dict.fromkeys((headers[0], "On Checks", *headers))
    held = {header: {each.get(header) for each in records.values()} - {None} for header in others}
    columns = (Column(name, "name"), *(_column(header, values) for header, values in held.items() if values))
    rows = [[_shown(each.get(column.header), column) for column in columns] for each in records.values()]
    return Table(sheet, sheet, "", columns, rows), list(records)


def _shown(value: Value, column: Column) -> Value:
    """Returns a value for the grid. A date becomes text unless its whole column is of dates."""
    return text_of(value) if isinstance(value, date) and column.kind != "date" else value
