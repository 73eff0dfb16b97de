"""The table on one input sheet, typed into by header."""

from dipxl.books.file.input_sheet import InputBook, InputSheet
from dipxl.model import look
from dipxl.model.columns import GAME_FIELDS, PLAYER_FIELDS, SEAT_FIELDS
from dipxl.model.edits import Values
from dipxl.model.grid import address
from dipxl.model.problems import Refusal
from dipxl.model.table import Column, Value
from dipxl.model.workings import Workings

_WIDTHS = {field.name: field.width for field in (*SEAT_FIELDS, *GAME_FIELDS, *PLAYER_FIELDS)}
_USUAL_WIDTH = 18


class InputTable:
    """New rows are typed last, by `finish`."""

    def __init__(self, book: InputBook, workings: Workings, skips_formulas: bool = False) -> None:
        self.workings, self._book, self._skips_formulas = workings, book, skips_formulas
        self.sheet = InputSheet(book, workings.grid, workings.header_row, workings.last_row)
        self._columns = {header.casefold(): at for header, at in workings.all_columns().items()}
        self._new_rows: list[dict[int, Value]] = []

    def column(self, header: str) -> int:
        """It is added if the table lacks it."""
        if header.casefold() not in self._columns:
            is_bare = not self.workings.columns
            style = self._book.styles.number(look.header_style(Column(header))) if is_bare else None
            self._columns[header.casefold()] = self.sheet.add_column(header, _WIDTHS.get(header, _USUAL_WIDTH), style)
        return self._columns[header.casefold()]

    def type(self, row: int, column: int, value: Value) -> None:
        if self.sheet.is_fixed(row, column) and not self._skips_formulas:
            raise Refusal(
                f"{self.workings.grid.name}!{address(row, column)} is a formula, or is merged with other cells, so "
                "dipxl does not type over it. Change it in Excel."
            )
        self.sheet.type(row, column, value)

    def set(self, row: int, values: Values) -> None:
        """A cell that already holds its value is left alone."""
        for header, value in values.items():
            if value is not None or header.casefold() in self._columns:
                column = self.column(header)
                if self.workings.cell(row, column) != value:
                    self.type(row, column, value)

    def add(self, values: Values) -> None:
        self._new_rows.append({self.column(header): value for header, value in values.items() if value is not None})

    def finish(self) -> int | None:
        """Returns the first new row, if there are any."""
        first = None
        if self._new_rows:
            needed = set(self._columns.values()) - set(self.workings.keepers_columns)
            first = self.sheet.add_rows(self._new_rows, needed)
        self.sheet.save()
        return first
