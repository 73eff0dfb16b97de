"""The list of importers, and the choice among them: the surest wins, and of two as sure, the one listed first."""

from collections.abc import Iterable

from dipxl.model.grid import Grid
from dipxl.model.words import listing
from dipxl.reading.importers import dbn, diptv, judge, statements, wdd, webdiplomacy
from dipxl.reading.importers.exports import Export
from dipxl.reading.importers.importer import File, Importer
from dipxl.reading.importers.keepers_csv import KeepersCsv
from dipxl.reading.importers.ods import OdsWorkbook
from dipxl.reading.importers.places import PlacesTable
from dipxl.reading.importers.strangers import OtherFileType, OtherJson
from dipxl.reading.importers.tables import TableImporter, header_keys
from dipxl.reading.importers.workbooks import XlsWorkbook, XlsxWorkbook

#: The importers of other programs' files. A new format goes here.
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

_PROGRAM_NAMES = dict.fromkeys(importer.program for importer in PROGRAMS if importer.program)
_WHAT_IS_READ = (
    f"dipxl reads Excel workbooks, CSV files, the exports of {listing(_PROGRAM_NAMES)}, "
    "judges' summaries and end-of-game statements."
)

#: The importers of the keeper's own sheets, whatever those hold. The first refuses what only looks like a workbook.
SPREADSHEETS: tuple[Importer, ...] = (
    OtherFileType(_WHAT_IS_READ),
    XlsxWorkbook(),
    XlsWorkbook(),
    OdsWorkbook(),
    KeepersCsv(_WHAT_IS_READ),
)
#: Every importer that a file of games is shown to.
IMPORTERS = (*SPREADSHEETS, OtherJson(_WHAT_IS_READ), *PROGRAMS, PlacesTable())


def surest(importers: Iterable[Importer], file: File) -> Importer:
    return max(importers, key=lambda importer: importer.identify(file))


def exported_table(name: str, grid: Grid) -> Export | None:
    """Read a workbook's sheet as another program's table, if it has that program's headers."""
    keys = header_keys(grid)
    for importer in PROGRAMS:
        if isinstance(importer, TableImporter) and importer.has_headers(keys):
            return importer.read_table(name, grid)
    return None
