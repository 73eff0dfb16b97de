"""Adding any of dipxl's sheets to the workbook."""

from collections.abc import Sequence

from dipxl import adding, editing
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.page.desk import Desk
from dipxl.page.plain import Plain
from dipxl.reading.cells import called


def show(desk: Desk) -> list[Plain]:
    """Of the sheets that are there, only an input sheet can lack anything."""
    offers = adding.offers(desk.name, desk.data)
    return [offer._asdict() for offer in offers if not offer.is_there or offer.sheet in INPUT_SHEETS]


def add(desk: Desk, sheet: str) -> str:
    desk.progress(f"Adding {sheet}")
    added = adding.add(desk.name, desk.data, [sheet])
    step = " ".join(added.notes).removesuffix(".")
    if added.data != desk.data:
        desk.keep(added.data, step)
    return step


def with_sheets(desk: Desk, sheets: Sequence[str], edits: Sequence[editing.Edit]) -> bytes:
    """The workbook with the edits typed in. Those sheets that it lacks come first, with their dropdowns and help."""
    tabs = desk.book.sheet_names()
    missing = [sheet for sheet in sheets if not called(sheet, tabs)]
    if not missing:
        return desk.typed(edits)
    return editing.apply(desk.name, adding.add(desk.name, desk.data, missing).data, edits)
