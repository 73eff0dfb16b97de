"""The importers of the keeper's own sheets, whatever those hold. An Update needs no others."""

from dipxl.reading.importers.importer import Importer
from dipxl.reading.importers.keepers_csv import KeepersCsv
from dipxl.reading.importers.ods import OdsWorkbook
from dipxl.reading.importers.strangers import OtherFileType
from dipxl.reading.importers.workbooks import XlsWorkbook, XlsxWorkbook

#: The first refuses what only looks like a workbook.
SPREADSHEETS: tuple[Importer, ...] = (OtherFileType(), XlsxWorkbook(), XlsWorkbook(), OdsWorkbook(), KeepersCsv())
