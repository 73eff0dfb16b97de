"""The Games sheet in one shape, whichever layout it was typed in: a Record of raw cells for each game."""

from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model.game_cells import Record
from dipxl.model.games import MOST_GAMES, STATUSES, Status
from dipxl.model.grid import Cell
from dipxl.model.layout import Layout
from dipxl.model.problems import Refusal, Spot
from dipxl.model.words import listing, quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells import Unreadable, needed_text, word_key
from dipxl.reading.slips import did_you_mean

_STATUS_OF: dict[str, Status] = {
    **{word_key(status): status for status in STATUSES},
    **dict.fromkeys(("finished", "complete", "completed", "ended", "done"), "rated"),
    **dict.fromkeys(("inprogress", "ongoing", "running", "active"), "playing"),
    "voided": "void",
    "notrated": "unrated",
}


class Sighting(NamedTuple):
    """A name and an id in one row."""

    name: str
    player_id: str
    spot: Spot
    #: The name's second part, if it was typed in two columns.
    surname: str = ""


class Records(NamedTuple):
    """All that was found on Games."""

    workings: Workings
    layout: Layout
    games: Sequence[Record] = ()
    #: The headers of the keeper's own columns.
    keepers_headers: tuple[str, ...] = ()
    #: Rows that are not games, such as titles, notes and totals.
    remarks: Sequence[Sequence[Cell]] = ()
    date1904: bool = False
    #: The first row of each pair of name and id, where the sheet has ids or names in two columns.
    sightings: Sequence[Sighting] = ()
    #: One of the keeper's columns that seems to hold results, where no column was taken for them.
    unread_results: int | None = None


def check_count(sheet: str, games: int) -> None:
    if games > MOST_GAMES:
        raise Refusal(f"{sheet} has more than {MOST_GAMES:,} games, which is dipxl's limit. Split the list.")


def read_status(cell: Cell) -> Status:
    """A blank is `rated`."""
    typed = needed_text(cell) if cell is not None else ""
    status = _STATUS_OF.get(word_key(typed)) if typed else "rated"
    if status is None:
        raise Unreadable(
            f"{quoted(typed)} is not a Status.{did_you_mean(typed, STATUSES)} "
            f"Leave it blank, or type {listing(STATUSES, 'or')}."
        )
    return status


def status_or_blank(cell: Cell) -> str:
    """The Status if the cell holds a readable one."""
    return _STATUS_OF.get(word_key(cell), "")
