"""Opens a file's bytes as what they really are, whatever its name says."""

from dipxl.model.problems import Refusal
from dipxl.reading.importers.importer import WORKBOOK_SUFFIXES, File
from dipxl.reading.importers.keepers_csv import KeepersCsv
from dipxl.reading.importers.ods import OdsWorkbook
from dipxl.reading.importers.registry import IMPORTERS, SPREADSHEETS, surest
from dipxl.reading.importers.strangers import SAVE_AS, OtherFileType
from dipxl.reading.importers.workbooks import XlsWorkbook
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.package import MOST_BYTES


def check_size(name: str, size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > MOST_BYTES:
        raise Refusal(f"{name} is larger than dipxl's limit of 1 GiB.")


def source_of(name: str, data: bytes, csv_sheet: str = "Games") -> Source:
    """Open a workbook, a CSV file or another program's file, for reading.

    A CSV file has one sheet, called `csv_sheet`. Other programs' files are looked for only if that is Games.
    """
    check_size(name, len(data))
    file = File(name, data, csv_sheet)
    return surest(IMPORTERS if csv_sheet == "Games" else SPREADSHEETS, file).extract(file)


def book_of(name: str, data: bytes) -> FileBook:
    """Open a workbook that reports can be written into. Any other file is refused, with what to do instead."""
    check_size(name, len(data))
    file = File(name, data)
    importer = surest(SPREADSHEETS, file)
    if isinstance(importer, OtherFileType):
        importer.extract(file)
    start_anew = f'Make a workbook of it with: dipxl new BOOK.xlsx --from "{name}"'
    if isinstance(importer, XlsWorkbook):
        unless = ", or is encrypted with a password" if file.suffix in WORKBOOK_SUFFIXES else ""
        raise Refusal(f"{name} is in Excel's old .xls format{unless}. {SAVE_AS}", start_anew)
    suffix = ".ods" if isinstance(importer, OdsWorkbook) else file.suffix
    if suffix in (".xls", ".ods"):
        raise Refusal(f"{name} is in the {suffix} format, which dipxl does not write. {SAVE_AS}", start_anew)
    if isinstance(importer, KeepersCsv):
        raise Refusal(f"{name} is not a workbook, so it has no room for reports.", start_anew)
    return FileBook(name, data)
