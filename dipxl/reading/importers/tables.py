"""What the importers of other programs' tables share. Such a table is known, and read, by its headers."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping

from dipxl.model.grid import Grid, filled, letters
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.importers.exports import Export, ExportRow, as_number
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.workbook.book import Source

_MOST_TITLE_ROWS = 20
_FEWEST_HEADERS = 4
_NUMBER_COLUMNS = ("Round", "Board", "Centres", "Score", "HOMONYME")


def _header_row(grid: Grid) -> int:
    """Return the index of the first row with several cells. A keeper may have typed a title above it."""
    top_rows = enumerate(grid.rows[:_MOST_TITLE_ROWS])
    return next((at for at, row in top_rows if len(filled(row)) >= _FEWEST_HEADERS), 0)


def header_keys(grid: Grid) -> set[str]:
    return set(map(word_key, filled(grid.rows[_header_row(grid)]).values())) if grid.rows else set()


class TableImporter(Importer):
    """The importer of a program's table, which may be a CSV file or the one sheet of a workbook."""

    @abstractmethod
    def has_headers(self, keys: set[str]) -> bool:
        """Say whether these are the program's headers. Each is given as its `word_key`, such as `playername`."""

    @abstractmethod
    def read_table(self, name: str, grid: Grid) -> Export:
        """Read a grid that has the program's headers. `name` is the file's."""

    def identify(self, file: File) -> Confidence:
        return Confidence.FIELDS if self.has_headers(header_keys(file.first_rows)) else Confidence.NO

    def extract(self, file: File) -> Source:
        grid = file.csv.read(file.csv_sheet)
        # The first rows were read without their quotes, so what seemed to be headers may be one quoted cell.
        return self.read_table(file.name, grid) if self.has_headers(header_keys(grid)) else file.csv


def rows_of(grid: Grid, ours: Mapping[str, str], unwanted: Collection[str] = ()) -> Iterator[ExportRow]:
    """Yield the rows under the header, with each cell under dipxl's header for its column.

    `ours` maps the key of each of the program's headers to dipxl's, and `unwanted` has the keys of columns to drop.
    A column that the keeper has added keeps its own header.
    """
    top = _header_row(grid)
    typed = filled(grid.rows[top])
    headers: dict[int, str] = {}
    for at, cell in typed.items():
        header = "" if word_key(cell) in unwanted else ours.get(word_key(cell)) or text(cell)
        headers[at] = f"{header} ({letters(at)})" if header and header in headers.values() else header
    for number, row in enumerate(grid.rows[top + 1 :], top + 2):
        cells = filled(row)
        if any(map(text, cells.values())) and cells != typed:
            values = {headers.get(at, f"Column {letters(at)}"): cell for at, cell in cells.items()}
            values |= {header: as_number(values[header]) for header in _NUMBER_COLUMNS if header in values}
            yield ExportRow(f"Row {number}", {header: cell for header, cell in values.items() if header})
