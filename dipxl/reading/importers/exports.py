"""What every other program's file becomes: a Games sheet, with a note of where in the file each row came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from dipxl.model.grid import Cell, Grid
from dipxl.model.powers import POWERS, WINNING_CENTRES
from dipxl.model.problems import Problem
from dipxl.reading.cells.values import Unreadable, number
from dipxl.workbook.book import Source
from dipxl.workbook.memory import Grids

_HEADERS = (
    *("Game", "Event", "Round", "Board", "Finished", "Variant", "Press", "Power", "Player"),
    *("Player ID", "HOMONYME", *POWERS, "Result", "Centres", "In", "Out", "Score", "Last year", "Medium", "GM"),
)
_ADDRESS = r"[<(]?(?<![^\s<(])[^\s<>()@]*@[^\s<>()]+[>)]?"
NO_GAMES = Grid("Games", [["Game", *POWERS, "Result"]])


class ExportRow:
    """One row of the sheet that is being made, with its cells by header."""

    def __init__(self, place: str, values: dict[str, Cell]) -> None:
        """`place` is where the keeper finds it in the file, such as `Line 12`."""
        self.place, self.values = place, values
        #: What is wrong with the game's result in the file, if `refuse_result` was called.
        self.fault = ""

    def refuse_result(self, stand_in: str, fault: str) -> None:
        """Give the row a Result that cannot be read. Its error says `fault`, since the file has no such words."""
        self.values["Result"], self.fault = stand_in, fault


class Export(Grids):
    """A Source made from another program's file."""

    def __init__(self, name: str, kind: str, rows: Sequence[ExportRow], sheet: str = "Games") -> None:
        """`kind` says what the file is, as in `a judge's summary`."""
        filled = {header: None for row in rows for header, value in row.values.items() if value not in (None, "")}
        if sheet == "Games":
            filled |= {"Game": None, "Result": None}
        headers = [*(each for each in _HEADERS if each in filled), *(each for each in filled if each not in _HEADERS)]
        cells = [[None if (value := row.values.get(each)) == "" else value for each in headers] for row in rows]
        super().__init__(name, NO_GAMES, *([Grid(sheet, [headers, *cells])] if rows else []))
        self.kind, self._sheet, self._headers, self._places = kind, sheet, headers, [row.place for row in rows]
        self._faults = {number: row.fault for number, row in enumerate(rows, 1) if row.fault}

    def located(self, problem: Problem) -> Problem:
        """Return a problem with its place in the file at the start of its message, instead of a cell."""
        spot = problem.spot
        if not spot or spot.sheet != self._sheet or not 0 < spot.row <= len(self._places):
            return problem
        header = f", {self._headers[spot.column]}" if spot.column < len(self._headers) else ""
        is_refused = problem.kind == "unreadable Result cells" and spot.row in self._faults
        message = self._faults[spot.row] if is_refused else problem.message
        return problem._replace(spot=None, message=f"{self._places[spot.row - 1]}{header}: {message}")


def located(source: Source, problems: Iterable[Problem]) -> list[Problem]:
    """Make problems point at places in another program's file, and not at cells that the keeper cannot see."""
    return list(map(source.located, problems) if isinstance(source, Export) else problems)


def without_addresses(text: str) -> str:
    """Return the text without its email addresses, which are never brought into a workbook."""
    return " ".join((re.sub(_ADDRESS, " ", text) if "@" in text else text).split())


def as_number(cell: Cell) -> Cell:
    """Return the number that a cell holds. Anything else stays as it is, for the reader to point at."""
    with suppress(Unreadable):
        return number(cell)
    return cell


def centres_of(row: ExportRow) -> float:
    count = row.values.get("Centres")
    return count if isinstance(count, int | float) else 0


def mark_ending(rows: Sequence[ExportRow], sharers: Sequence[ExportRow], stated_size: Cell = None) -> None:
    """Give each row of one finished game on the standard map its Result. A power with 18 centres has won."""
    sharers = [row for row in rows if centres_of(row) >= WINNING_CENTRES][:1] or sharers
    size = len({row.values.get("Power") for row in sharers})
    for row in rows:
        if any(row is each for each in sharers):
            row.values["Result"] = "win" if size == 1 else "draw"
        else:
            is_out = row.values.get("Centres") == 0
            row.values["Result"] = "eliminated" if is_out else "survived" if centres_of(row) else "loss"
    if stated_size not in (None, 0, size) and not any(centres_of(row) >= WINNING_CENTRES for row in rows):
        # No reading of this is safe, so it is left for the reader to point at.
        fault = f"The file gives a draw size of {stated_size}, but has {size} sharing. Mend one or the other."
        rows[0].refuse_result(f"{size} sharing, but a draw size of {stated_size}", fault)
    if not any(row.values.get("Score") for row in rows):
        for row in rows:
            row.values.pop("Score", None)


def word_for(typed: Cell, words: Mapping[str, str]) -> Cell:
    """Return dipxl's word for another program's, or its own if dipxl has none."""
    return words.get(typed.lower(), typed) if isinstance(typed, str) else typed
