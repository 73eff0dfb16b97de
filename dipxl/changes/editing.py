"""Types on a keeper's input sheets, as he would. Everything else in the workbook stays byte for byte."""

from collections.abc import Iterable
from itertools import count

from dipxl.model import look
from dipxl.model.columns import GAME_FIELDS, PLAYER_FIELDS, SEAT_FIELDS, Field
from dipxl.model.edits import (
    AddColumn,
    AddGames,
    AddRows,
    Edit,
    RetireColumn,
    SetGame,
    SetRow,
    SetSetting,
    TypeCell,
    Values,
)
from dipxl.model.grid import Grid, address
from dipxl.model.layout import Layout
from dipxl.model.ledger import Ledger
from dipxl.model.maps import Map
from dipxl.model.names import game_key
from dipxl.model.problems import Refusal
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Column, Value
from dipxl.model.workings import Workings
from dipxl.reading import loading
from dipxl.reading.cells.values import called, text
from dipxl.reading.columns.sheet import plain_workings
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.file.input_sheet import InputBook, TypedSheet

_WIDTHS = {field.name: field.width for field in (*SEAT_FIELDS, *GAME_FIELDS, *PLAYER_FIELDS)}
_USUAL_WIDTH = 18


class InputTable:
    """The table on one input sheet, typed into by header. New rows are typed last, by `finish`."""

    def __init__(self, book: InputBook, workings: Workings, skips_formulas: bool = False) -> None:
        self.workings, self._book, self._skips_formulas = workings, book, skips_formulas
        self.sheet = TypedSheet(book, workings.grid, workings.header_row, workings.last_row)
        self._columns = {header.casefold(): at for header, at in workings.all_columns().items()}
        self._new_rows: list[dict[int, Value]] = []

    def column(self, header: str) -> int:
        """The column with a header. It is added if the table lacks it."""
        if header.casefold() not in self._columns:
            is_bare = not self.workings.columns
            style = self._book.styles.number(look.header_style(Column(header))) if is_bare else None
            self._columns[header.casefold()] = self.sheet.add_column(header, _WIDTHS.get(header, _USUAL_WIDTH), style)
        return self._columns[header.casefold()]

    def type(self, row: int, column: int, value: Value) -> None:
        """Types in one cell. A formula or a merged cell is refused, or else left alone."""
        if self.sheet.is_fixed(row, column) and not self._skips_formulas:
            raise Refusal(
                f"{self.workings.grid.name}!{address(row, column)} is a formula, or is merged with other cells, so "
                "dipxl does not type over it. Change it in Excel."
            )
        self.sheet.type(row, column, value)

    def set(self, row: int, values: Values) -> None:
        """Types values into a row. A cell that already holds its value is left alone."""
        for header, value in values.items():
            if value is not None or header.casefold() in self._columns:
                column = self.column(header)
                if self.workings.cell(row, column) != value:
                    self.type(row, column, value)

    def add(self, values: Values) -> None:
        """Keeps a new row for `finish` to type."""
        self._new_rows.append({self.column(header): value for header, value in values.items() if value is not None})

    def finish(self) -> int | None:
        """Types the new rows and saves the sheet. Returns the first new row, if there are any."""
        first = None
        if self._new_rows:
            needed = set(self._columns.values()) - set(self.workings.keepers_columns)
            first = self.sheet.add_rows(self._new_rows, needed)
        self.sheet.save()
        return first


class Editor:
    """Carries out edits on one workbook's bytes, one after another."""

    def __init__(self, name: str, data: bytes, ledger: Ledger | None = None, skips_formulas: bool = False) -> None:
        """With `skips_formulas`, a formula or a merged cell is left alone, where it would be refused."""
        self._skips_formulas = skips_formulas
        self._source = book_of(name, data)
        self._ledger = ledger or loading.load(self._source)
        self._book = InputBook(data)
        self._tables: dict[str, InputTable] = {}
        self._game_keys = {game_key(game.name) for game in self._ledger.games}
        self._settings_added = 0
        #: After `saved`: what the keeper should know about where new rows went.
        self.notes: list[str] = []
        #: And the first new row of each sheet that has any, by its usual name.
        self.first_new_rows: dict[str, int] = {}

    def _grid(self, sheet: str) -> Grid:
        names = self._source.sheet_names()
        for tab in [sheet] if sheet in names else called(sheet, names):
            if not self._book.workbook.sheets[tab]:
                raise Refusal(f"{tab} is a chart, so nothing can be typed on it. Rename it.")
            return self._source.read(tab)
        if self._source.is_structure_protected():
            raise Refusal(
                f"The workbook's structure is protected, so the sheet {sheet} cannot be added. "
                "Turn off Review > Protect Workbook."
            )
        return Grid(sheet, [])

    def table(self, sheet: str, headers: Iterable[str] = ()) -> InputTable:
        """The table on a sheet. `headers` are those that will be typed under, if any."""
        known = self._ledger.workings
        usual = next(iter(called(sheet, INPUT_SHEETS)), sheet)
        fields = INPUT_SHEETS[usual].fixed_fields if usual in INPUT_SHEETS else tuple(Field(h, "") for h in headers)
        if usual not in self._tables:
            workings = known.get(usual) or plain_workings(self._grid(sheet), fields)
            self._tables[usual] = InputTable(self._book, workings, self._skips_formulas)
        table = self._tables[usual]
        if (
            headers
            and not table.workings.columns
            and any(text(cell) for row in table.workings.grid.rows for cell in row)
        ):
            raise Refusal(
                f"The sheet {table.workings.grid.name} does not have dipxl's headers, so it is your own and nothing "
                "was typed on it. Rename it, or give it the headers."
            )
        return table

    def _layout(self) -> Layout:
        if not self._ledger.layout.workings.columns:
            raise Refusal("The columns of Games could not be found. Mend its headers first: see Checks.")
        return self._ledger.layout

    def _add_games(self, games: Iterable[Values], map_: Map) -> None:
        layout = self._layout()
        for values in games:
            numbered = (f"Game {number}" for number in count(len(self._game_keys) + 1))
            values = layout.with_name(values, (name for name in numbered if game_key(name) not in self._game_keys))
            self._game_keys.add(game_key(text(values.get("Game"))))
            self.do(AddRows("Games", layout.new_rows(values, map_)))

    def _set_game(self, first_row: int, values: Values) -> None:
        game = next((game for game in (*self._ledger.games, *self._ledger.what_ifs) if game.row == first_row), None)
        for edit in self._layout().change(first_row, values, game):
            self.do(edit)

    def do(self, edit: Edit) -> None:
        """Types one edit. Raises Refusal if it cannot be made."""
        match edit:
            case TypeCell(sheet, row, column, value):
                self.table(sheet).type(row, column, value)
            case SetRow(sheet, row, values):
                self.table(sheet, list(values)).set(row, values)
            case AddRows(sheet, rows):
                for values in rows:
                    self.table(sheet, list(values)).add(values)
            case SetGame(row, values):
                self._set_game(row, values)
            case AddGames(games, map_):
                self._add_games(games, map_)
            case AddColumn(sheet, header):
                self.table(sheet).column(header)
            case RetireColumn(sheet, column):
                self.table(sheet).sheet.retire_column(column)
            case SetSetting(name, value) if spot := self._ledger.setting_spots.get(name):
                self.table("Settings").type(spot.row, spot.column, value)
            case SetSetting(name, value):
                self._add_setting(name, value)

    def _add_setting(self, name: str, value: Value) -> None:
        """Types a setting that the sheet lacks: under everything, and a blank row below the rank table."""
        table = self.table("Settings")
        grid = table.workings.grid
        if not any(text(cell) for row in grid.rows for cell in row):
            table.add({"Setting": name, "Value": value})
            return
        spot = next(iter(self._ledger.setting_spots.values()), None)
        values = spot.column if spot else table.workings.columns.get("Value", 1)
        beside = (at for at in range(values) if spot and text(table.workings.cell(spot.row, at)))
        names = table.workings.columns.get("Setting", max(beside, default=0))
        typed = (at for at in range(len(grid.rows)) if called(name, [text(table.workings.cell(at, names))]))
        row = next(typed, None)
        if row is None:
            last = max(at for at, cells in enumerate(grid.rows) if any(map(text, cells)))
            is_under_a_setting = any(each.row == last for each in self._ledger.setting_spots.values())
            row = last + (1 if is_under_a_setting else 2) + self._settings_added
            self._settings_added += 1
            table.type(row, names, name)
        table.type(row, values, value)

    def saved(self) -> bytes:
        """The workbook's bytes, with all the edits."""
        for name, table in self._tables.items():
            if (first := table.finish()) is None:
                continue
            self.first_new_rows[name] = first
            if first > table.workings.last_row + 1:
                self.notes.append(
                    f"The new rows of {table.workings.grid.name} start at row {first + 1}, as the rows straight under "
                    "your table are in use. dipxl reads them there; move them up if your totals should count them."
                )
        return self._book.saved() if self._book.package.is_changed else self._source.data


def apply(name: str, data: bytes, edits: Iterable[Edit], ledger: Ledger | None = None) -> bytes:
    """The workbook with the edits typed in, not yet updated. `ledger` saves reading it again, if it is at hand.

    Rows and columns are those of `data`: no edit moves a cell. Raises Refusal for an edit that cannot be made.
    """
    editor = Editor(name, data, ledger)
    for edit in edits:
        editor.do(edit)
    return editor.saved()
