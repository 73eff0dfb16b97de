"""What a new workbook shows to each kind of keeper. Any sheet that is left out can be added later."""

from typing import NamedTuple

from dipxl.model.columns import CENTRE_HEADERS
from dipxl.model.problems import Refusal
from dipxl.model.report_sheets import USUAL_EXTRA_SHEETS
from dipxl.model.words import listing


class Purpose(NamedTuple):
    about: str
    #: Those that are drawn besides Start, Games, Players and Settings.
    sheets: tuple[str, ...]
    #: For the setting of that name.
    extra_sheets: tuple[str, ...] = ()
    #: The optional columns that are not folded away.
    columns: tuple[str, ...] = ()
    #: Reports that every Update writes, but whose tabs are hidden.
    hidden: tuple[str, ...] = ()


PLAIN = Purpose(
    "One rating list, with the usual sheets.", ("Player Card", "Calculator", "Applicants"), USUAL_EXTRA_SHEETS
)
PURPOSES = {
    "club": Purpose(
        "A club's ratings and ladder, with centres and Event for a league season.",
        ("Player Card", "Calculator"),
        ("Statistics",),
        (*CENTRE_HEADERS, "Event"),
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
    if name and name not in PURPOSES:
        raise Refusal(f"A workbook cannot be made for {name}. Choose {listing(PURPOSES, 'or')}.")
    return PURPOSES[name] if name else PLAIN
