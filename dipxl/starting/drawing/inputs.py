"""The sheets that a keeper types in, but for Settings."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from datetime import date, datetime
from itertools import groupby

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.comments import Comment
from openpyxl.styles import Font, NamedStyle, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import columns, look
from dipxl.model.columns import Field
from dipxl.model.grid import LAST_ROW, Fault, letters
from dipxl.model.grid import Cell as Typed
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import HEADER_ROW, Column
from dipxl.model.update_record import dropdown_of
from dipxl.starting.contents import Contents, Plain, Rows
from dipxl.starting.drawing.pieces import (
    HINT,
    dress,
    dropdown,
    hide_columns,
    put,
    set_up,
    when,
)
from dipxl.starting.purposes import Purpose

_TYPED = {
    "Typed text": look.Style("@", indent=1),
    "Typed date": look.Style(look.DATE_FORMAT, indent=1),
    "Typed number": look.Style(indent=1),
}
_STYLE_OF = {"text": "Typed text", "player": "Typed text", "date": "Typed date", "number": "Typed number"}
_WIDEST = 60
_FOLDED_ON_GAMES = (*columns.CENTRE_HEADERS, "Last year", "Event", "Medium", "GM")


def add_styles(workbook: Workbook) -> None:
    for name, style in _TYPED.items():
        named = NamedStyle(name)
        dress(named, style)
        workbook.add_named_style(named)


def _type(cell: Cell, value: Typed) -> None:
    """Text stays text even if it starts with =. An error value stays one."""
    cell.value = value.shown if isinstance(value, Fault) else value
    if isinstance(value, str):
        cell.data_type = "s"


def put_typed(sheet: Worksheet, address: str, value: Typed, style: look.Style) -> None:
    dress(sheet[address], style)
    _type(sheet[address], value)


def fill(sheet: Worksheet, rows: Sequence[Sequence[Typed]], top: int = 1, styles: Sequence[str] = ()) -> None:
    """Type rows in, and widen the columns to fit."""
    widths: dict[int, int] = {}
    looks: dict[str, object] = {}
    for number, row in enumerate(rows, top):
        for at, value in enumerate(row):
            if value is not None:
                cell = sheet.cell(number, at + 1)
                assert isinstance(cell, Cell), "nothing is merged on these sheets"
                _type(cell, value)
                is_date = isinstance(value, date)
                style = "Typed date" if is_date else styles[at] if at < len(styles) else "Typed number"
                if style in looks:
                    # Looking a style up by its name is most of the time that a long sheet takes.
                    cell._style = copy(looks[style])  # type: ignore[attr-defined]
                else:
                    cell.style = style
                    looks[style] = copy(cell._style)  # type: ignore[attr-defined]
                if isinstance(value, datetime):
                    cell.number_format = f"{look.DATE_FORMAT} hh:mm"
                width = 17 if isinstance(value, datetime) else 11 if is_date else look.text_width(str(value))
                widths[at] = max(widths.get(at, 0), width)
    for at, width in widths.items():
        column = sheet.column_dimensions[letters(at)]
        column.width = max(column.width, min(width + 4, _WIDEST))


def _add_comments(sheet: Worksheet, comments: Mapping[tuple[int, int], str], top: int = 1) -> None:
    for (row, column), words in comments.items():
        lines = sum(len(line) // 40 + 1 for line in words.split("\n"))
        sheet[f"{letters(column)}{top + row}"].comment = Comment(words, "", min(20 * lines + 30, 600), 300)


def draw_plain(sheet: Worksheet, plain: Plain) -> None:
    fill(sheet, plain.rows)
    _add_comments(sheet, plain.comments)
    if plain.header_row is not None:
        sheet.sheet_properties.tabColor = look.GOLD
        sheet.freeze_panes = f"A{plain.header_row + 2}"
        sheet.row_dimensions[plain.header_row + 1].height = look.HEADER_HEIGHT
        for cell in sheet[plain.header_row + 1]:
            if cell.value is not None:
                dress(cell, look.header_style(Column("")))


def set_up_input_sheet(sheet: Worksheet, widths: Sequence[float], hint: str) -> None:
    """Row 3 stays blank, or a sort would take the title and the header for part of the list."""
    set_up(sheet, look.GOLD, widths)
    put(sheet, "A1", sheet.title, look.TITLE)
    put(sheet, "A2", hint, HINT)
    sheet.row_dimensions[HEADER_ROW - 1].height = 6
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    sheet.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"


def _folded(fields: Sequence[Field], body: Rows, purpose: Purpose) -> set[str]:
    """The optional columns that the keeper need not meet. A later one that has something in it is shown."""
    later = {field.name: at for at, field in enumerate(fields) if field.is_lenient or field.name == "Keep apart"}
    unused = {name for name, at in later.items() if all(row[at] is None for row in body.rows if at < len(row))}
    return {*unused, *_FOLDED_ON_GAMES} - set(purpose.columns)


def _list(sheet: Worksheet, fields: Sequence[Field], body: Rows, hint: str, folded: Collection[str] = ()) -> None:
    """A sheet with a row for each game or person. Whole columns are formatted, so new rows need nothing."""
    everything = [*fields, *(Field(name, "", holds="number") for name in body.keepers_headers)]
    set_up_input_sheet(sheet, [max(field.width, len(field.name) + 5) for field in everything], hint)
    for at, field in enumerate(everything):
        column = letters(at)
        dress(sheet.column_dimensions[column], _TYPED[_STYLE_OF[field.holds]])
        put_typed(sheet, f"{column}{HEADER_ROW}", field.name, look.header_style(Column("")))
        if field.help:
            dropdown(sheet, f"{column}{HEADER_ROW}", "", (field.name, field.help))
        if source := dropdown_of(field):
            dropdown(sheet, f"{column}{HEADER_ROW + 1}:{column}{LAST_ROW}", source)
    sheet.row_dimensions[HEADER_ROW].height = look.HEADER_HEIGHT
    fill(sheet, body.rows, HEADER_ROW + 1, [_STYLE_OF[field.holds] for field in fields])
    _add_comments(sheet, body.comments, HEADER_ROW + 1)
    for is_folded, run in groupby(range(len(fields)), lambda at: fields[at].name in folded and bool(fields[at].help)):
        if is_folded:
            places = list(run)
            hide_columns(sheet, places[0], places[-1])


def _with_later_columns_last(fields: Sequence[Field], body: Rows, purpose: Purpose) -> tuple[list[Field], Rows]:
    """Programs and formulas expect the first release's columns, and then the keeper's, where it put them.

    Only a column that the purpose shows comes among them.
    """
    everything = [*fields, *(Field(name, "", holds="number") for name in body.keepers_headers)]
    order = sorted(
        range(len(everything)), key=lambda at: everything[at].is_lenient and everything[at].name not in purpose.columns
    )
    rows = [[row[at] if at < len(row) else None for at in order] for row in body.rows]
    comments = {(row, order.index(column)): words for (row, column), words in body.comments.items()}
    return [everything[at] for at in order], Rows(rows, comments=comments)


def draw_games(sheet: Worksheet, contents: Contents, purpose: Purpose) -> None:
    if contents.games.seat_fields:
        hint = "Type a row for each player of each game, then Update. Result is win, draw or loss."
        _list(sheet, contents.games.seat_fields, contents.games, f"{hint} Click a header for help.")
        return
    first = "These games are invented samples. " if contents.is_sample else ""
    fields, body = _with_later_columns_last(columns.GAME_FIELDS, contents.games, purpose)
    hint = (
        f"{first}Type a row for each game, then Update. Result is the winner (France) or the draw (E/F/T). "
        "Click a header for help. Each + above the columns opens optional ones."
    )
    _list(sheet, fields, body, hint, _folded(fields, body, purpose))
    status = f"${letters([field.name for field in fields].index('Status'))}{HEADER_ROW + 1}"
    cells = f"A{HEADER_ROW + 1}:{letters(len(fields) - 1)}{LAST_ROW}"
    tint, struck = PatternFill("solid", bgColor=f"FF{look.TINT}"), Font(strike=True, color=f"FF{look.GREY}")
    when(sheet, cells, f'{status}="what-if"', DifferentialStyle(fill=tint))
    when(sheet, cells, f'{status}="void"', DifferentialStyle(font=struck))


def draw_list(sheet: Worksheet, contents: Contents, purpose: Purpose) -> None:
    """Any input sheet but Games and Settings."""
    fields, hint = INPUT_SHEETS[sheet.title].fields, INPUT_SHEETS[sheet.title].help
    if sheet.title == "Players":
        first = "These players are invented. " if contents.is_sample else ""
        ordered, body = _with_later_columns_last(fields, contents.players, purpose)
        _list(sheet, ordered, body, first + hint, _folded(ordered, body, purpose))
    elif sheet.title == "Applicants":
        _list(sheet, fields, contents.applicants, hint, _folded(fields, contents.applicants, purpose))
    else:
        _list(sheet, fields, contents.events if sheet.title == "Events" else Rows(), f"{hint} Click a header for help.")
