"""Clears the sample's invented rows out of a workbook, and leaves whatever the keeper has added."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from dipxl.changes.editing import Editor
from dipxl.jobs.starting import sample_grids
from dipxl.model import sample
from dipxl.model.edits import TypeCell
from dipxl.model.layout import SEAT
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.values import Unreadable, text


@cache
def _invented(sheet: str, header: str) -> frozenset[str]:
    """The key of each name that the sample has in a column."""
    headers, *rows = next(grid.rows for grid in sample_grids() if grid.name == sheet)
    return frozenset(name_key(text(row[headers.index(header)])) for row in rows)


def _is_invented(name: str, ledger: Ledger) -> bool:
    """True for one of the sample's players, even if he has been renamed."""
    return not _invented("Players", "Player").isdisjoint(map(name_key, ledger.person(name).all_names))


def _seated(ledger: Ledger, first: int) -> Iterator[str]:
    """The players that a game's cells name. A void game has them too."""
    for each in ledger.layout.cells(first):
        with suppress(Unreadable):
            if each.kind == SEAT and text(each.cell):
                yield from (stint.player for stint in read_seat(text(each.cell)))


def _are_invented(players: Sequence[str], ledger: Ledger) -> bool:
    """True for the players of a game that is the sample's, or was made up with its players: most are invented."""
    return 2 * sum(_is_invented(each, ledger) for each in players) > len(players)


def has_sample(ledger: Ledger) -> bool:
    """True if any game is invented."""
    return sample.is_among(ledger.games) and any(_are_invented(game.players, ledger) for game in ledger.games)


def _invented_rows(ledger: Ledger) -> Iterator[tuple[str, int]]:
    """The sheet and row of each invented game, and of each invented player or event that no other game needs."""
    games, needed = ledger.layout.workings, set[str]()
    for first, rows in games.records.items():
        players = list(_seated(ledger, first))
        if _are_invented(players, ledger):
            yield from (("Games", row) for row in rows)
        else:
            events = games.values(first, games.columns["Event"]) if "Event" in games.columns else ()
            needed.update(map(name_key, (*players, *map(text, events))))
    for sheet, workings in ledger.workings.items():
        key = next(iter(INPUT_SHEETS[sheet].key), "")
        for row in workings.records if key in ("Player", "Event") and key in workings.columns else ():
            name = text(workings.cell(row, workings.columns[key]))
            is_ours = _is_invented(name, ledger) if key == "Player" else name_key(name) in _invented("Games", "Event")
            if is_ours and needed.isdisjoint(map(name_key, ledger.person(name).all_names)):
                yield sheet, row


def without_sample(name: str, data: bytes, ledger: Ledger) -> bytes:
    """The workbook with the invented rows emptied, not yet updated. A formula in such a row stays."""
    editor = Editor(name, data, ledger, skips_formulas=True)
    for sheet, row in _invented_rows(ledger):
        workings = ledger.workings[sheet]
        for column in workings.all_columns().values():
            if workings.cell(row, column) is not None:
                editor.do(TypeCell(sheet, row, column, None))
    return editor.saved()
