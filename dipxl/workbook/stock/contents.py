"""What goes into a new workbook: the keeper's rows, and the sheets and columns that his purpose calls for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.model.columns import CENTRE_HEADERS, Field
from dipxl.model.grid import Cell
from dipxl.model.problems import Refusal
from dipxl.model.report_sheets import USUAL_EXTRA_SHEETS
from dipxl.model.settings import RANK_TABLE, RankLevel
from dipxl.model.words import listing


class Rows(NamedTuple):
    """These are the rows of one input sheet. Each has the declared columns in order, and then the keeper's own."""

    rows: Sequence[Sequence[Cell]] = ()
    keepers_headers: Sequence[str] = ()
    #: For Games with a row a player, the declared columns that it has.
    seat_fields: Sequence[Field] = ()
    #: The comments, by row and column of `rows`. The header is row -1.
    comments: Mapping[tuple[int, int], str] = {}


class PlainSheet(NamedTuple):
    """A PlainSheet is a sheet whose values stay in the cells where they were."""

    rows: Sequence[Sequence[Cell]]
    header_row: int | None = None
    comments: Mapping[tuple[int, int], str] = {}
    #: The field of each column that dipxl reads, which gives it its help and its dropdown.
    fields: Mapping[int, Field] = {}


class Contents(NamedTuple):
    """The contents are all that is typed in a new workbook."""

    #: The rows of the input sheets that get dipxl's own columns, by the sheet's name.
    rows: Mapping[str, Rows] = {}
    #: The value of each setting, by its name. One that is not here gets the template's value.
    settings: Mapping[str, Cell] = {}
    rank_table: Sequence[RankLevel] = RANK_TABLE
    #: The sheets whose cells stay where they were, by name.
    others: Mapping[str, PlainSheet] = {}
    is_sample: bool = False


class Purpose(NamedTuple):
    """A purpose is what a new workbook shows to one kind of keeper. Any sheet that it leaves out can be added later."""

    about: str
    #: The sheets that it has besides `EVERY_WORKBOOKS_SHEETS`.
    sheets: tuple[str, ...]
    #: The reports for the setting Extra sheets.
    extra_sheets: tuple[str, ...] = ()
    #: The optional columns that are not folded away.
    columns: tuple[str, ...] = ()
    #: Reports that every Update writes, but whose tabs are hidden.
    hidden: tuple[str, ...] = ()


#: The reports among these get their tabs at once, so that they can be hidden, and so that others find their places.
EVERY_WORKBOOKS_SHEETS = ("Start", "Games", "Live", "Players", "Settings", "Ratings", "History", "Leap Frog", "Checks")
PLAIN = Purpose(
    "One rating list, with the usual sheets.", ("Player Card", "Calculator", "Applicants"), USUAL_EXTRA_SHEETS
)
PURPOSES = {
    "club": Purpose(
        "A club's ratings and ladder, with centres and Event for a league season.",
        ("Player Card", "Calculator"),
        columns=(*CENTRE_HEADERS, "Event"),
    ),
    "tournament": Purpose(
        "An event's entrants, seating, scores and awards.",
        ("Events", "Entrants"),
        columns=(*CENTRE_HEADERS, "Last year", "Event", "Round", "Board"),
        hidden=("History", "Leap Frog"),
    ),
    "community": Purpose(
        "A site's many games, with further lists by press or map.",
        ("Player Card", "Lists", "Maps"),
        ("Statistics",),
        ("Variant", "Press", "Private"),
        hidden=("Leap Frog",),
    ),
}


def purpose_called(name: str | None) -> Purpose:
    """One of `PURPOSES`, or with no name the usual one. Raises Refusal for an unknown name."""
    if name and name not in PURPOSES:
        raise Refusal(f"A workbook cannot be made for {name}. Choose {listing(PURPOSES, 'or')}.")
    return PURPOSES[name] if name else PLAIN
