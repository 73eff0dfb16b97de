"""A keeper's games, as the rows of a new Games sheet: a row a game if that can say it all, or else a row a player."""

from collections.abc import Iterator, Mapping, Sequence

from dipxl.model.columns import GAME_FIELDS
from dipxl.model.game_cells import HEADERS, RESULT, Record
from dipxl.model.games import Game
from dipxl.model.grid import Cell
from dipxl.model.layout import Layout
from dipxl.model.workings import Workings
from dipxl.reading.records import Records
from dipxl.starting.carrier import Carrier
from dipxl.starting.contents import Rows

#: A row a player has these columns first, and always has Finished, Status and Notes.
_FRONT = ("Game", "Finished", "Event", "Round", "Board", "Power", "First name", "Player", "Player ID")
_ALWAYS = ("Finished", "Status", "Notes")


def as_they_are(workings: Workings, carrier: Carrier) -> Rows:
    fields = [field for field in workings.fields if field.name in workings.columns or field.name in _ALWAYS]
    fields.sort(key=lambda field: _FRONT.index(field.name) if field.name in _FRONT else len(_FRONT))
    columns = [*(workings.columns.get(field.name) for field in fields), *workings.keepers_columns]
    if "First name" in workings.columns:
        # Beside a column headed Player, which holds whole names, First name is not read.
        fields = [field._replace(name="Surname") if field.name == "Player" else field for field in fields]
    numbers = sorted({row for rows in workings.records.values() for row in rows})
    cells = [[None if column is None else workings.cell(row, column) for column in columns] for row in numbers]
    rows = carrier.rows("Games", fields, cells, list(workings.keepers_columns.values()), workings.grid.date1904)
    moves = (
        (row, column, new_row - 1, at)
        for new_row, row in enumerate((workings.header_row, *numbers))
        for at, column in enumerate(columns)
        if column is not None
    )
    return rows._replace(seat_fields=fields, comments=carrier.comments_at(workings.grid.name, moves))


def _moves(records: Sequence[Record], layout: Layout) -> Iterator[tuple[int, int, int, int]]:
    workings = layout.workings
    own = {column: at for at, column in enumerate(workings.keepers_columns, len(HEADERS))}
    for header, column in workings.columns.items():
        if header in HEADERS:
            yield workings.header_row, column, -1, HEADERS.index(header)
    yield from ((workings.header_row, column, -1, at) for column, at in own.items())
    for new_row, record in enumerate(records):
        for row in workings.records.get(record.row, (record.row,)):
            for header, column in workings.columns.items():
                yield row, column, new_row, HEADERS.index(layout.header_in_one_row(row, header))
            yield from ((row, column, new_row, at) for column, at in own.items())


def in_one_row_each(records: Records, games: Mapping[int, Game], carrier: Carrier) -> Rows:
    """`games` is by row. Where the centres alone gave the results, these are now typed out."""
    workings = records.workings
    cells: list[list[Cell]] = [list(record.cells) for record in records.games]
    for record, row in zip(records.games, cells, strict=True):
        if "Result" not in workings.columns and row[RESULT] is None and (game := games.get(record.row)):
            row[RESULT] = ", ".join(game.map.powers[power] for power in game.sharers) or None
    rows = carrier.rows("Games", GAME_FIELDS, cells, records.keepers_headers, records.date1904)
    return rows._replace(comments=carrier.comments_at(workings.grid.name, _moves(records.games, records.layout)))
