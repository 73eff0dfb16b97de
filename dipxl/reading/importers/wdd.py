"""Reads the World Diplomacy Database's file of boards.

DRAW is 1 for a solo, n in an n-way draw and 0 for a loss. It is blank if the game ended on time: the survivors share.
"""

from collections import defaultdict

from dipxl.model.grid import Grid
from dipxl.model.powers import POWERS
from dipxl.reading.cells.values import text
from dipxl.reading.importers.exports import Export, ExportRow, as_number, centres_of, mark_ending
from dipxl.reading.importers.tables import TableImporter, rows_of
from dipxl.reading.sheets.roster import whole_name

_POWER_OF = {power[:2].upper(): power for power in POWERS}
_OURS = {
    "firstname": "First name",
    "name": "Player",
    "homonyme": "HOMONYME",
    "round": "Round",
    "board": "Board",
    "country": "Power",
    "score": "Score",
    "nbcentre": "Centres",
    "yearelimination": "Out",
    "draw": "draw",
    "result": "Result",
    "event": "Event",
}


class WddBoards(TableImporter):
    """The table with a row for each player on each board."""

    program = "the WDD"

    def has_headers(self, keys: set[str]) -> bool:
        return keys >= {"name", "round", "board", "country", "nbcentre"} and not keys >= {"game", "result"}

    def read_table(self, name: str, grid: Grid) -> Export:
        every = list(rows_of(grid, _OURS, ("rank", "exaequo")))
        games: dict[tuple[str, ...], list[ExportRow]] = defaultdict(list)
        for row in every:
            values = row.values
            event, round_, board = (text(values.get(header)) for header in ("Event", "Round", "Board"))
            values["Player"] = whole_name(text(values.pop("First name", None)), text(values.get("Player")))
            values["Game"] = f"R{round_}B{board}"
            values["Power"] = _POWER_OF.get(text(values.get("Power")).upper().removeprefix("0"), values.get("Power"))
            year = as_number(values.get("Out"))
            values["Out"] = (1900 + year if year else None) if isinstance(year, int) and year < 100 else year
            games[event, round_, board].append(row)
        if all(row.values.get("HOMONYME") in (1, None) for row in every):
            for row in every:
                row.values.pop("HOMONYME", None)
        for rows in games.values():
            _add_results(rows)
        return Export(name, "the WDD's boards", every)


def _add_results(rows: list[ExportRow]) -> None:
    """Give each row of one game its Result, unless it has one or the game goes on."""
    sizes = [as_number(row.values.pop("draw", None)) for row in rows]
    if any(row.values.get("Result") for row in rows) or not (any(sizes) or any(map(centres_of, rows))):
        return
    stated = {size for size in sizes if size}
    sharers = [row for row, size in zip(rows, sizes, strict=True) if size or (not stated and size is None)]
    if stated:
        mark_ending(rows, sharers, stated.pop() if len(stated) == 1 else " and ".join(sorted(map(text, stated))))
    else:
        mark_ending(rows, [row for row in sharers if centres_of(row)])
