"""This module has what both layouts' readers share: Records, the Status cell, and rows that are not games."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from dipxl.model.game_cells import Record
from dipxl.model.games import MOST_GAMES, STATUSES, Status
from dipxl.model.grid import Cell, filled
from dipxl.model.layout import Layout
from dipxl.model.powers import POWERS
from dipxl.model.problems import Refusal
from dipxl.model.words import listing, quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.results import outcome_or_none
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, needed_text, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.labels import is_label
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.roster import NameAndId

_STATUS_OF: dict[str, Status] = {
    **{word_key(status): status for status in STATUSES},
    **dict.fromkeys(("finished", "complete", "completed", "ended", "done"), "rated"),
    **dict.fromkeys(("inprogress", "ongoing", "running", "active"), "playing"),
    "voided": "void",
    "notrated": "unrated",
}


class Records(NamedTuple):
    """Records holds all that was found on Games, in one shape whichever layout it was typed in."""

    workings: Workings
    layout: Layout
    games: Sequence[Record] = ()
    #: The headers of the keeper's own columns.
    keepers_headers: tuple[str, ...] = ()
    #: Rows that are not games, such as titles, notes and totals.
    remarks: Sequence[Sequence[Cell]] = ()
    date1904: bool = False
    #: The first row of each pair of name and id, where the sheet has ids or names in two columns.
    names_and_ids: Sequence[NameAndId] = ()
    #: One of the keeper's columns that seems to hold results, where no column was taken for them.
    unread_results: int | None = None


def check_count(sheet: str, games: int) -> None:
    """Refuse a sheet that has more games than dipxl's limit."""
    if games > MOST_GAMES:
        raise Refusal(f"{sheet} has more than {MOST_GAMES:,} games, which is dipxl's limit. Split the list.")


def read_status(cell: Cell) -> Status:
    """Read a Status cell. A blank is `rated`."""
    typed = needed_text(cell) if cell is not None else ""
    status = _STATUS_OF.get(word_key(typed)) if typed else "rated"
    if status is None:
        raise Unreadable(
            f"{quoted(typed)} is not a Status.{did_you_mean(typed, STATUSES)} "
            f"Leave it blank, or type {listing(STATUSES, 'or')}."
        )
    return status


def spellings_of_status(*statuses: str) -> list[str]:
    """Return the `word_key` of each way to type one of these statuses."""
    return [key for key, status in {"": "rated", **_STATUS_OF}.items() if status in statuses]


def status_or_blank(cell: Cell) -> str:
    """Return the cell's Status, or a blank if it is empty or unreadable."""
    return _STATUS_OF.get(word_key(cell), "")


# Rows that are not games.

NO_NAME = "This row has a Result but no Player. Type his name, or ? if he is unknown; or clear the row."


def _part_of_a_game(sheet: Sheet, number: int, row: Sequence[Cell], column: int, is_under_a_game: bool) -> str:
    """Return advice on a row that is no game as it stands, but seems to hold one or part of one; or else a blank."""
    cells, typed = list(map(text, filled(row).values())), text(row[column])
    result = row[sheet.columns.get("Result", -1)]
    if "Player" in sheet.columns and contents.is_name(result) and outcome_or_none(result) and not is_label(row):
        return NO_NAME
    if len(cells) == 1:
        least = len(sheet.columns.keys() & {"Game", "Power", "Player", "Result", *POWERS}) - 1
        parts = re.split(r"[,;\t|]", str(row[column])[:1000])
        is_seat = "Power" in sheet.columns and any(map(contents.is_power, parts))
        if len(parts) > least and (is_seat or any(map(contents.is_result, parts))):
            return "It looks like a whole row in one cell. Spread it over the columns, as Text to Columns does."
        is_player = column in map(sheet.columns.get, POWERS) and typed.istitle() and len(typed.split()) == 2
        is_result = column == sheet.columns.get("Result") and contents.is_result(typed)
        if is_under_a_game and (is_player or is_result) and not is_label(row):
            return "If it belongs to the game above, move it into that row; if it is a note, move it to Notes."
    elif len(cells) == 2 and cells[0].rstrip(":") == POWERS[-1] and "Power" not in sheet.columns:
        above = [filled(each) for each in sheet.grid.rows[max(0, number - len(POWERS) + 1) : number]]
        firsts = {text(each[min(each)]).rstrip(":") for each in above if each}
        if contents.is_name(cells[1]) and firsts == set(POWERS[:-1]):
            return "It seems to end a game typed down the sheet. Type that game across one row, like the others."
    return ""


def passed_over(sheet: Sheet, rows: dict[int, Sequence[Cell]], games: Container[int] = ()) -> list[Sequence[Cell]]:
    """Return the title rows, and those of `rows` that hold anything, which are not games.

    Each that has something in dipxl's columns gets a note or a warning.
    """
    columns = sorted(sheet.columns.values())
    for number, row in rows.items():
        column = next((column for column in columns if text(row[column])), None)
        if column is None:
            continue
        if advice := _part_of_a_game(sheet, number, row, column, is_under_a_game=number - 1 in games):
            message = f"Row {number + 1} ({quoted(text(row[column]))}) is not read. {advice}"
            sheet.report("warning", number, column, "rows that look like games", message)
        else:
            message = f"Row {number + 1} ({quoted(text(row[column]))}) was passed over as a note or total, not a game."
            sheet.report("note", number, column, "rows that are not games", message)
    remarks = (*sheet.grid.rows[: sheet.top], *(sheet.grid.rows[number] for number in rows))
    return [row for row in remarks if row and any(map(text, filled(row).values()))]
