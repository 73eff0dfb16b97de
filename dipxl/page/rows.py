"""The rows of Events, Entrants and Lists as forms: what a form asks, and the edits that its answers come to."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from dipxl.editing import AddRows, Edit, SetRow, TypeCell
from dipxl.model.columns import Field
from dipxl.model.grid import Fault, Grid, filled
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.page.cell_text import text_of, value_of
from dipxl.page.desk import Desk
from dipxl.reading.cells import called
from dipxl.reading.headers import Sheet

#: A row's cells as text, by header.
Texts = Mapping[str, str]


class Question(TypedDict):
    """A cell of a row, as a form asks for it."""

    #: The column's header.
    name: str
    help: str
    #: The only answers, if it has any.
    choices: Sequence[str]
    #: Answers that are offered to complete what is typed.
    hints: Sequence[str]
    #: False for one that is asked only under More.
    is_usual: bool


def question(field: Field, is_usual: bool, hints: Sequence[str] = ()) -> Question:
    return {
        "name": field.name,
        "help": field.help,
        "choices": field.choices,
        "hints": hints,
        "is_usual": is_usual,
    }


def grid_of(desk: Desk, name: str) -> Grid:
    """The cells of an input sheet. The grid is empty if the workbook lacks the sheet."""
    book = desk.book
    tabs = called(name, book.sheet_names())
    return book.read(name if name in tabs else tabs[0]) if tabs else Grid(name, [])


class FormSheet:
    """An input sheet whose rows the page edits in a form."""

    def __init__(self, name: str, grid: Grid, fields: Sequence[Field]) -> None:
        self.name, self.grid = name, grid
        self._fields = {field.name: field for field in fields}
        sheet = Sheet(grid, tuple(fields), [])
        self.columns, self.top = sheet.columns, sheet.top

    def texts(self, row: int) -> dict[str, str]:
        cells = filled(self.grid.rows[row])
        return {header: text_of(cells.get(column)) for header, column in self.columns.items()}

    @property
    def numbers(self) -> list[int]:
        """The rows that hold anything under our headers."""
        return [row for row in range(self.top + 1, len(self.grid.rows)) if any(self.texts(row).values())]

    def refuse_if_keepers(self, is_read: bool) -> None:
        """A sheet that has rows, and is not read, is the keeper's own. Typing our headers on it would change that."""
        if not is_read and any(filled(row) for row in self.grid.rows[self.top + 1 if self.columns else 0 :]):
            raise Refusal(
                f"The sheet {self.grid.name} does not have dipxl's headers, so it is your own and nothing was typed "
                "on it. Give it another name in Excel, and try again."
            )

    def _values(self, texts: Texts) -> dict[str, Value]:
        return {header: value_of(text, self._fields[header].holds) for header, text in texts.items()}

    def added(self, rows: Sequence[Texts]) -> Edit:
        values = [self._values({header: text for header, text in row.items() if text.strip()}) for row in rows]
        return AddRows(self.name, values)

    def changed(self, row: int, texts: Texts) -> Edit:
        """The edit that gives a row these texts. A cell whose text was not touched is left as it is."""
        old = self.texts(row)
        new = self._values({header: text for header, text in texts.items() if text.strip() != old.get(header, "")})
        first = next(iter(self._fields))
        if not isinstance(cell := filled(self.grid.rows[row]).get(self.columns[first]), Fault):
            new = {first: cell, **new}  # The editor finds the table by its first header.
        return SetRow(self.name, row, new)

    def cleared(self, row: int) -> list[Edit]:
        """The edits that empty a row. Cells in the keeper's own columns stay."""
        return [
            TypeCell(self.name, row, self.columns[header], None) for header, text in self.texts(row).items() if text
        ]
