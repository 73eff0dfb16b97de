"""One record of an input sheet as a form: what the form asks, and the workbook that its answers come to."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import TypedDict

from dipxl.changes.editing import Editor
from dipxl.model.columns import ALIASES, Field
from dipxl.model.edits import AddRows, Edit, SetRow
from dipxl.model.grid import Cell, filled
from dipxl.model.layout import FormCell, RecordRows
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal, Spot
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Value
from dipxl.page.cell_text import text_of, value_like, value_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.rows import FormSheet, Question, Texts, commonest_texts, question
from dipxl.rating.standings import Standings

#: These columns hold something else in every row, so what they hold is not offered again.
_NEVER_REPEATED = ("Game", "Result", "Notes", ALIASES, "Sort as")
#: Their choices are only the commonest answers.
_OPEN_CHOICES = ("Result", "Power")
_ROWS_THAT_SHOW_A_HABIT = 200


class RecordKey(TypedDict):
    """Which record a form is for."""

    #: The sheet's usual name.
    sheet: str
    #: Its first row. None for a record that is not on the sheet yet.
    row: int | None
    #: The name of a player who has no row yet, or the map of a new game. Otherwise blank.
    name: str
    #: A digest of its cells when the form was opened, so that the answers reach no other record. Blank until then.
    stamp: str


class Answers(TypedDict):
    """What the keeper has changed in a form."""

    #: The text of each box that he has touched, by its name.
    texts: Texts
    #: The powers that are ticked as having won or drawn. None while no tick has been touched.
    sharers: Sequence[int] | None
    #: The headers that he has agreed to have added, since none of his own columns is theirs.
    adds: Sequence[str]


class Record:
    """A row of an input sheet, or one that is to be added."""

    def __init__(self, desk: Desk, key: RecordKey) -> None:
        """Raises Refusal if the record is not what it was when the key was made."""
        self.desk, self.sheet, self.row = desk, key["sheet"], key["row"]
        self.declared = INPUT_SHEETS[self.sheet]
        self.table = self.table_of(desk.ledger)
        self.workings = self.table.workings
        self.rows = () if self.row is None else self.rows_of(self.row)
        typed = [filled(self.workings.grid.rows[row]) for row in self.rows]
        self.key: RecordKey = {**key, "stamp": sha256(ascii(typed).encode()).hexdigest()}
        if key["stamp"] not in ("", self.key["stamp"]) or (self.row is not None and not self.rows):
            raise self.changed_since()

    def changed_since(self) -> Refusal:
        return Refusal(f"This {self.declared.noun} has changed or gone since you opened the form, so nothing is typed.")

    def table_of(self, ledger: Ledger) -> RecordRows:
        sheet = FormSheet(ledger, self.sheet)
        sheet.refuse_if_keepers(is_read=sheet.has_key)
        return RecordRows(self.sheet, sheet.workings)

    def rows_of(self, first: int) -> Sequence[int]:
        return [first] if first in FormSheet(self.desk.ledger, self.sheet).numbers else []

    # What the form asks.

    def form_cells(self) -> Iterable[FormCell]:
        headers = self.table.form_headers(field.name for field in self.declared.fields)
        return (FormCell(header, header, self.rows) for header in headers)

    @cached_property
    def cells(self) -> dict[str, FormCell]:
        return {each.name: each for each in self.form_cells()}

    def held(self, cell: FormCell) -> Cell:
        """What the sheet has in one of the form's cells."""
        column = self.table.columns.get(cell.header)
        found = (self.workings.cell(row, column) for row in cell.rows if column is not None)
        return next((each for each in found if each is not None), None)

    def _is_keepers(self, cell: FormCell) -> bool:
        return self.table.columns.get(cell.header) in self.workings.keepers_columns

    def field(self, cell: FormCell) -> Field:
        """The declaration of a cell's column. One of the keeper's own has no help."""
        declared = () if self._is_keepers(cell) else (*self.workings.fields, *self.declared.fields)
        own = Field(
            cell.header, "", (), "player" if cell.part == "player" else "number" if cell.part == "centres" else "text"
        )
        return next((each for each in declared if each.name == cell.header), own)

    def latest(self, header: str) -> list[Cell]:
        """What the last rows of the sheet have under a header."""
        column, last = self.table.columns.get(header), self.workings.last_row
        rows = range(max(self.workings.header_row, last - _ROWS_THAT_SHOW_A_HABIT) + 1, last + 1)
        return [cell for row in rows if column is not None and (cell := self.workings.cell(row, column)) is not None]

    def _is_a_day(self, cell: FormCell) -> bool:
        """True for a cell that a calendar can show. A date that is typed as text, such as a year alone, is not."""
        return self.field(cell).holds == "date" and isinstance(self.held(cell), date | None)

    def start(self, cell: FormCell) -> str:
        """The text that a cell's box starts with."""
        held = self.held(cell)
        return date.isoformat(held) if isinstance(held, date) and self._is_a_day(cell) else text_of(held)

    def is_usual(self, cell: FormCell) -> bool:
        """False for a cell that the form folds away."""
        return True

    def hints(self, cell: FormCell) -> list[str]:
        column, is_unique = self.table.columns.get(cell.header), cell.header in self.declared.key[:1]
        is_repeated = not (is_unique or cell.seat or cell.header in _NEVER_REPEATED)
        is_wanted = is_repeated and self.field(cell).holds == "text" and not self.field(cell).choices
        return commonest_texts(self.workings, column) if is_wanted and column is not None else []

    def question(self, cell: FormCell) -> Question:
        field = self.field(cell)._replace(name=cell.name)
        if cell.header in _OPEN_CHOICES:
            return question(field._replace(choices=()), self.is_usual(cell), field.choices)
        asked = question(field, self.is_usual(cell), self.hints(cell))
        asked["kind"] = "day" if self._is_a_day(cell) else "player" if field.holds == "player" else "text"
        return asked

    @cached_property
    def fixed(self) -> list[str]:
        """The names of the cells that cannot be typed in: formulas, merged cells, and formulas to be filled down."""
        if not self.workings.columns:
            return []
        sheet = Editor(self.desk.name, self.desk.data, self.desk.ledger).table(self.sheet).sheet
        filled_down = sheet.formula_columns & self.workings.keepers_columns.keys()

        def is_fixed(cell: FormCell) -> bool:
            at = self.table.columns.get(cell.header)
            if at is None or not self.rows:
                return at in filled_down
            return any(sheet.is_fixed(row, at) for row in cell.rows)

        return [name for name, cell in self.cells.items() if is_fixed(cell)]

    @property
    def title(self) -> str:
        """Its name. Blank for a new record."""
        return self.start(self.cells[self.declared.key[0]]) or (f"Row {self.rows[0] + 1}" if self.rows else "")

    def way_out(self) -> tuple[str, Texts] | None:
        """The words on a button that takes the record out, and the answers that it gives."""
        emptied = {name: "" for name, cell in self.cells.items() if self.start(cell) and name not in self.fixed}
        return ("Empty this row", emptied) if self.rows else None

    # What its answers come to.

    def touched(self, answers: Answers) -> dict[str, str]:
        """The new text of each box that has one. A box that the form no longer has is passed over."""
        texts = {name: text.strip() for name, text in answers["texts"].items() if name in self.cells}
        return {name: text for name, text in texts.items() if text != self.start(self.cells[name])}

    def headers_typed(self, answers: Answers) -> dict[str, Field]:
        """The columns that the answers put something in."""
        cells = (self.cells[name] for name, text in self.touched(answers).items() if text)
        return {each.header: self.field(each) for each in cells}

    def values(self, texts: Texts) -> dict[str, Value]:
        """Each text as a value. Under a header that may hold anything, it is of the kind that the column has."""
        values = {}
        for name, text in texts.items():
            field = self.field(self.cells[name])
            is_open = field.holds == "text"
            values[name] = value_like(text, self.latest(field.name)) if is_open else value_of(text, field.holds)
        return values

    def retyped(self, texts: Texts) -> list[Edit]:
        """The edits that type some texts in a record that is on the sheet."""
        cells = ((self.cells[name], value) for name, value in self.values(texts).items())
        return [SetRow(self.sheet, row, {cell.header: value}) for cell, value in cells for row in cell.rows]

    def is_emptied(self, answers: Answers) -> bool:
        """True if the answers leave nothing in any column that dipxl reads."""
        texts = {name: self.start(cell) for name, cell in self.cells.items()} | self.touched(answers)
        ours = (name for name, cell in self.cells.items() if not self._is_keepers(cell))
        return bool(self.rows) and not any(texts[name] for name in ours)

    def name_after(self, answers: Answers) -> str:
        return self.touched(answers).get(self.declared.key[0], self.title)

    def with_texts(self, texts: Texts) -> bytes:
        """The workbook with some of the form's boxes typed in. A sheet that it lacks is added first."""
        sheet = FormSheet(self.desk.ledger, self.sheet)
        edits = self.retyped(texts) if self.rows else [AddRows(self.sheet, [self.values(texts)])]
        return with_sheets(self.desk, [self.sheet], [*edits, *sheet.claimed_whole(self.desk.ledger)])

    def check_named(self, answers: Answers) -> None:
        if not self.name_after(answers) and not self.is_emptied(answers):
            raise Refusal(f"Fill in {self.declared.key[0]}, by which the {self.declared.noun} is known.")

    def typed(self, answers: Answers) -> bytes:
        """The workbook with the answers typed in, not yet updated. Raises Refusal if they cannot be."""
        self.check_named(answers)
        return self.with_texts(self.touched(answers))

    def step(self, answers: Answers) -> str:
        """What accepting the answers does, in the words of Undo."""
        if self.is_emptied(answers):
            return f"Took {self.title} off {self.sheet}"
        return f"Changed {self.title}" if self.title else f"Added {self.name_after(answers)} to {self.sheet}"

    def remarks(self, answers: Answers) -> list[str]:
        """What the keeper should know before he accepts, besides who moves."""
        return [f"The row of {self.title} on {self.sheet} will be emptied."] if self.is_emptied(answers) else []

    # The record in the workbook that the answers give.

    def rows_after(self, after: Ledger) -> Sequence[int]:
        """Its rows once it is typed. Those of a new record are the ones that have changed."""
        if self.rows or self.sheet not in after.workings:
            return self.rows
        old, now = self.workings.grid.rows, after.workings[self.sheet]
        rows = range(max(self.workings.last_row, now.header_row) + 1, len(now.grid.rows))
        return [row for row in rows if filled(now.grid.rows[row]) != filled(old[row] if row < len(old) else ())]

    def spots_after(self, after: Ledger) -> dict[Spot, str]:
        """The name of the box from which each of its cells was typed."""
        now = after.workings.get(self.sheet)
        columns = now.all_columns().items() if now else ()
        return {Spot(now.grid.name, row, at): name for row in self.rows_after(after) for name, at in columns if now}

    def remarks_after(self, after: Standings) -> list[str]:
        """What else the keeper should know before he accepts, which only that workbook can tell."""
        return []

    def players_after(self, after: Ledger) -> Sequence[str]:
        """The players who are shown under Who moves even if they do not move."""
        return ()
