"""The list of every importer. Of two that are as sure of a file, the one listed first reads it."""

from dipxl.model.grid import Grid
from dipxl.reading.importers import dbn, diptv, judge, statements, wdd, webdiplomacy
from dipxl.reading.importers.exports import Export
from dipxl.reading.importers.importer import Importer
from dipxl.reading.importers.places import PlacesTable
from dipxl.reading.importers.spreadsheets import SPREADSHEETS
from dipxl.reading.importers.strangers import OtherJson
from dipxl.reading.importers.tables import TableImporter, header_keys

#: The importers of other programs' files. A new format goes here, and its name into `strangers.WHAT_IS_READ`.
PROGRAMS: tuple[Importer, ...] = (
    diptv.DipTvTournament(),
    dbn.DbnGames(),
    dbn.DbnRows(),
    webdiplomacy.WebDiplomacyDump(),
    wdd.WddBoards(),
    diptv.DipTvBoardCall(),
    diptv.DipTvPreferences(),
    judge.JudgeSummaries(),
    statements.Statements(),
)

#: Every importer that a file of games is shown to.
IMPORTERS = (*SPREADSHEETS, OtherJson(), *PROGRAMS, PlacesTable())


def exported_table(name: str, grid: Grid) -> Export | None:
    """Read a workbook's sheet as another program's table, if it has that program's headers."""
    keys = header_keys(grid)
    for importer in PROGRAMS:
        if isinstance(importer, TableImporter) and importer.has_headers(keys):
            return importer.read_table(name, grid)
    return None
