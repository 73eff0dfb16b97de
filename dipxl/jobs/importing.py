"""Importing other files into a workbook, with any sheet that they need taken from the stock."""

from collections.abc import Collection, Sequence

from dipxl.changes.importing import Imported, add_games
from dipxl.jobs import adding
from dipxl.model.ledger import Ledger
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.book import Source


def import_files(
    name: str, data: bytes, sources: Sequence[Source], ends_games: bool = False, wanted: Collection[str] = ()
) -> tuple[Imported, Ledger | None]:
    """As `add_games`, but a sheet that comes with a file's places has its title, help and dropdowns."""
    imported, ledger = add_games(name, data, sources, ends_games, wanted)
    if not imported.places:
        return imported, ledger
    before, after = (book_of(name, each).sheet_names() for each in (data, imported.data))
    if bare := [sheet for sheet in after if sheet not in before and sheet in INPUT_SHEETS and sheet != "Settings"]:
        return add_games(name, adding.add(name, data, bare).data, sources, ends_games, wanted)
    return imported, ledger
