"""The rows of input sheets as forms: what a form asks, and the edits that its answers come to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from dipxl.model.columns import Field
from dipxl.model.edits import AddRows, Edit, SetRow, SetSetting, TypeCell
from dipxl.model.grid import Fault, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Value
from dipxl.model.workings import Workings
from dipxl.page.cell_text import text_of, value_of
from dipxl.reading.cells.values import called
from dipxl.reading.columns.sheet import plain_workings
from dipxl.reading.sheets.hints import READ, hint_name

#: A row's cells as text, by header.
Texts = Mapping[str, str]
_MOST_HINTS = 100


class Question(TypedDict):
    """A cell of a row, as a form asks for it."""

    #: The column's header.
    name: str
    help: str
    #: A `player` is completed from the players' names, and a `day` is picked from a calendar.
    kind: Literal["text", "player", "day"]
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
        "kind": "text",
        "choices": field.choices,
        "hints": hints,
        "is_usual": is_usual,
    }


def commonest_texts(workings: Workings, column: int) -> list[str]:
    """The texts that the records of a sheet have most often in a column."""
    found = Counter(cell for row in workings.records for cell in workings.values(row, column)[:1])
    return list(dict.fromkeys(filter(None, (text_of(cell) for cell, _ in found.most_common(_MOST_HINTS)))))


def row_texts(workings: Workings, row: int, columns: Mapping[str, int]) -> dict[str, str]:
    """The text of a row's cell in each of the columns, by header."""
    return {header: text_of(workings.cell(row, column)) for header, column in columns.items()}


class FormSheet:
    """An input sheet whose rows the page edits in a form. One that the workbook lacks is taken as empty."""

    def __init__(self, ledger: Ledger, name: str, fields: Sequence[Field] = ()) -> None:
        """The form asks for the sheet's declared fields, unless it is given others."""
        self.name, declared = name, INPUT_SHEETS[name]
        self._fields = {field.name: field for field in fields or declared.fields}
        self.workings = ledger.workings.get(name) or plain_workings(Grid(name, []), declared.fixed_fields)
        self.grid = self.workings.grid
        #: The column of each field that the sheet has, from the left.
        self.columns = self.workings.columns
        if declared.has_open_headers:
            found = [(at, header) for header in self._fields if (at := self.workings.column(header)) is not None]
            self.columns = {header: at for at, header in sorted(found)}
        #: False for a sheet that lacks a column by which its rows are told apart.
        self.has_key = all(header in self.workings.columns for header in declared.key)

    def texts(self, row: int) -> dict[str, str]:
        return row_texts(self.workings, row, self.columns)

    @property
    def _under_header(self) -> range:
        return range(self.workings.header_row + 1 if self.columns else 0, len(self.grid.rows))

    @property
    def numbers(self) -> list[int]:
        """The rows that hold anything under our headers."""
        return [row for row in self._under_header if any(self.texts(row).values())]

    def refuse_if_keepers(self, is_read: bool) -> None:
        """Refuse to type on a sheet that has rows and is not read. It is the keeper's own."""
        if not is_read and any(filled(self.grid.rows[row]) for row in self._under_header):
            raise Refusal(
                f"The sheet {self.grid.name} does not have dipxl's headers, so it is your own and nothing was typed "
                "on it. Give it another name in Excel, and try again."
            )

    def claimed(self, texts: Texts) -> list[Edit]:
        """Returns the rows to type on Settings so that dipxl reads the columns which a form is about to add.

        They are needed only in a workbook of an earlier release, where such a column would count as the keeper's own.
        Raises Refusal if he already has a column under that header.
        """
        new = [
            name
            for name, text in texts.items()
            if text.strip() and self._fields[name].is_new and name not in self.columns
        ]
        for name in new:
            if called(name, self.workings.keepers_columns.values()):
                raise Refusal(
                    f"{self.grid.name} has a column {name} of your own, so nothing was typed in it. Give it another "
                    f"header, or type {hint_name(self.name, name)} on Settings, with the value {name}."
                )
        return [SetSetting(hint_name(self.name, name), name) for name in new if self.grid.is_unsettled]

    def claimed_whole(self, ledger: Ledger) -> list[Edit]:
        """Returns the row to type on Settings so that dipxl reads this sheet, if it would count as the keeper's own."""
        is_in_doubt = INPUT_SHEETS[self.name].is_new and ledger.layout.workings.grid.is_unsettled
        is_read = self.name in ledger.workings and self.workings.is_read
        return [SetSetting(f"Sheet: {self.name}", READ)] if is_in_doubt and not is_read else []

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
        if not isinstance(cell := self.workings.cell(row, self.columns[first]), Fault):
            new = {first: cell, **new}  # The editor finds the table by its first header.
        return SetRow(self.name, row, new)

    def cleared(self, row: int) -> list[Edit]:
        """The edits that empty a row. Cells in the keeper's own columns stay."""
        return [
            TypeCell(self.name, row, self.columns[header], None) for header, text in self.texts(row).items() if text
        ]
