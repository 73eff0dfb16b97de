"""Reads a keeper's own CSV file, which is what a file is taken for when no other importer knows it."""

from collections import Counter

from dipxl.model.grid import Grid
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.importers.csv_file import CsvFile
from dipxl.reading.importers.importer import CSV_SUFFIXES, Confidence, File, Importer
from dipxl.reading.importers.strangers import OtherText


def _is_table(grid: Grid) -> bool:
    """Say whether most of the rows have the same number of cells, and more than one."""
    widths = Counter(len(row) for row in grid.rows if any(row))
    return any(width > 1 and rows * 2 > widths.total() for width, rows in widths.items())


def _is_other_text(file: File) -> bool:
    """Say whether a file that should hold games is no table at all, as a letter is not."""
    first = file.first_rows
    if file.csv_sheet != "Games" or file.suffix in CSV_SUFFIXES or not first.rows:
        return False
    return not (_is_table(first) or layout_of(first) or layout_of(file.csv.read(file.csv_sheet)))


class KeepersCsv(Importer):
    """A table of the keeper's own. Its columns are worked out later, from its headers."""

    def __init__(self, what_is_read: str) -> None:
        self._what_is_read = what_is_read

    def identify(self, file: File) -> Confidence:
        return Confidence.LAST_RESORT

    def extract(self, file: File) -> CsvFile:
        if _is_other_text(file):
            raise OtherText(
                f"{file.name} is text, but not a table, a judge's summary or an end-of-game statement. "
                f"{self._what_is_read}"
            )
        return file.csv
