"""The Add sheets screen: adding any of dipxl's sheets to the workbook."""

from collections.abc import Sequence
from typing import TypedDict

from dipxl.changes import editing
from dipxl.jobs import adding
from dipxl.model.edits import Edit
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.page.desk import Desk
from dipxl.reading.cells.values import called


class OfferedSheet(TypedDict):
    """A sheet that can be added, or one that is there and can be given the dropdowns and help that it lacks."""

    sheet: str
    #: What it is for.
    about: str
    is_there: bool


def show(desk: Desk) -> list[OfferedSheet]:
    """The sheets on offer. Of those that are there already, only an input sheet can lack anything."""
    offers = adding.offers(desk.name, desk.data)
    return [
        {"sheet": offer.sheet, "about": offer.about, "is_there": offer.is_there}
        for offer in offers
        if not offer.is_there or offer.sheet in INPUT_SHEETS
    ]


def add(desk: Desk, sheet: str) -> str:
    desk.progress(f"Adding {sheet}")
    added = adding.add(desk.name, desk.data, [sheet])
    step = " ".join(added.notes).removesuffix(".")
    if added.data != desk.data:
        desk.keep(added.data, step)
    return step


def with_sheets(desk: Desk, sheets: Sequence[str], edits: Sequence[Edit]) -> bytes:
    """The workbook with the edits typed in. Those sheets that it lacks come first, with their dropdowns and help."""
    tabs = desk.book.sheet_names()
    missing = [sheet for sheet in sheets if not called(sheet, tabs)]
    if not missing:
        return desk.typed(edits)
    return editing.apply(desk.name, adding.add(desk.name, desk.data, missing).data, edits)
