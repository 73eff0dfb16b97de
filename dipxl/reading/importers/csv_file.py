"""Reads the text of a CSV file as a grid, whichever of the usual separators it has."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from dipxl.model.grid import LAST_COLUMN, LAST_ROW, Cell, Fault, Grid, filled
from dipxl.model.problems import Refusal
from dipxl.workbook.book import EARLY_ROWS, EarlyCheck

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t|"
_SEP_LINE = r'(?i)"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)'
_ERRORS = frozenset({"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"})
#: The ="007" with which a spreadsheet is made to keep leading zeros.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_LONGEST_FIELD = 1 << 24
#: The separator is chosen from no more than so many characters and rows at the start.
_SAMPLE_LENGTH = 200_000
_SAMPLE_ROWS = 200
_LINE = r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n"


def _lines(text: str) -> Iterator[str]:
    """Yield each line with its ending. A StringIO would copy the whole text, at four bytes a character."""
    return (line[0] for line in re.finditer(_LINE, text))


def _separator(text: str) -> str:
    """Return the separator that cuts the most lines into the same number of several fields."""

    def fit(separator: str) -> int:
        rows = islice(csv.reader(_lines(text), delimiter=separator), _SAMPLE_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max((min(width - 1, 3) * lines for width, lines in widths.items()), default=0) + max(widths, default=0)

    return max(_SEPARATORS, key=fit)


def _trimmed(row: list[Cell]) -> list[Cell]:
    return row[: max(filled(row), default=-1) + 1]


class _Cells(dict[str, Cell]):
    """A cache of the cell that each field stands for, so that a repeated field is read and stored only once."""

    def __missing__(self, field: str) -> Cell:
        kept = _KEPT_AS_TEXT.fullmatch(field)
        self[field] = cell = Fault(field) if field in _ERRORS else kept[1] if kept else field or None
        return cell


class CsvFile:
    """A CSV file, as a Source with one sheet. `name` is the file's, for messages."""

    def __init__(self, name: str, text: str, sheet: str = "Games") -> None:
        stated = re.match(_SEP_LINE, text)
        self.name, self._sheet = name, sheet
        self._stated_separator = stated[1] if stated else None
        # DOS ended a text file with Ctrl-Z.
        self._text = text[stated.end() if stated else 0 :].removesuffix("\x1a")

    def sheet_names(self) -> list[str]:
        return [self._sheet]

    def mark_cell(self, sheet: str) -> Cell:
        return None

    def _reader(self, strict: bool) -> "Reader":
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_FIELD))
        if "\0" in self._text:
            raise csv.Error("it is not text")
        separator = self._stated_separator or _separator(self._text[:_SAMPLE_LENGTH])
        return csv.reader(_lines(self._text), delimiter=separator, skipinitialspace=separator != " ", strict=strict)

    def read(self, sheet: str, check: EarlyCheck | None = None) -> Grid:
        cell = _Cells().__getitem__
        try:
            reader = self._reader(strict=False)
            rows = [list(map(cell, row)) for row in islice(reader, EARLY_ROWS)]
            if check and len(rows) == EARLY_ROWS:
                check(Grid(sheet, rows))
            rows += (list(map(cell, row)) for row in islice(reader, LAST_ROW + 1 - EARLY_ROWS))
        except (ValueError, csv.Error) as error:
            advice = "Save it again as CSV UTF-8, or as .xlsx."
            raise Refusal(f"{self.name} cannot be read as CSV ({error}). {advice}") from None
        if len(rows) > LAST_ROW:
            raise Refusal(f"{self.name} has more than {LAST_ROW:,} rows, which is past dipxl's limit and Excel's.")
        if max(map(len, rows), default=0) > LAST_COLUMN:
            rows = [_trimmed(row) for row in rows]
            if wide := next((number for number, row in enumerate(rows, 1) if len(row) > LAST_COLUMN), 0):
                raise Refusal(
                    f"Row {wide} of {self.name} has more than {LAST_COLUMN:,} columns, which is past dipxl's limit "
                    "and Excel's. Check that each game is on a line of its own."
                )
        if unswallowed := self._with_dittos(reader.dialect.delimiter, rows):
            return Grid(sheet, unswallowed)
        if reader.line_num > len(rows):
            self._check_quotes()
        return Grid(sheet, rows)

    def _with_dittos(self, separator: str, rows: list[list[Cell]]) -> list[list[Cell]]:
        """Return the rows with each lone " read as a ditto mark, or none if they are more even with it as a quote."""
        if '"' not in self._text:
            return []
        edge = f"[{re.escape(separator)}\r\n]"
        text, marks = re.subn(f'"(?<!{edge.replace("[", "[^", 1)}")(?={edge}|$)', '""""', self._text)
        starts = (separator, "\r", "\n")
        if not marks or not any(isinstance(cell, str) and cell.startswith(starts) for row in rows for cell in row):
            return []
        reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=separator != " ", strict=True)
        try:
            cell = _Cells().__getitem__
            others = [list(map(cell, row)) for row in reader]
        except csv.Error:
            return []
        width = Counter(len(row) for row in rows[:1] + others if row).most_common(1)[0][0]
        even_before, even_after = (sum(len(row) == width for row in each) for each in (rows, others))
        is_better = even_after >= even_before and len(others) - even_after <= len(rows) - even_before
        return others if is_better else []

    def _check_quotes(self) -> None:
        """Refuse a quotation mark that is never closed, since it swallows the lines after it, games and all."""
        good = 0
        try:
            for _ in self._reader(strict=True):
                good += 1
        except csv.Error:
            advice = "Mend it or take it out."
            raise Refusal(f'Row {good + 1} of {self.name} has a " that is not closed properly. {advice}') from None
