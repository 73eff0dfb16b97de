"""Lays out each input sheet as a Form: its title, columns, help and dropdowns, and the keeper's rows.

The stock's input sheets are drawn from these forms with nothing typed in. A new workbook's are written from them.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from fractions import Fraction

from dipxl.model import look
from dipxl.model.columns import CENTRE_HEADERS, FINISHED, HELP_HEADER, RANK_FIELDS, SETTING_FIELDS, Field
from dipxl.model.grid import LAST_ROW, Cell, Fault, filled
from dipxl.model.powers import POWERS
from dipxl.model.report_sheets import USUAL_EXTRA_SHEETS
from dipxl.model.settings import OPTIONS, Option, Settings
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import HEADER_ROW, Column, Value
from dipxl.model.update_record import dropdown_of, dropdown_source
from dipxl.workbook.file.form import PLAIN_WIDTH, Form, FormColumn, FormRow
from dipxl.workbook.file.sheet_editor import Validation
from dipxl.workbook.file.sheet_xml import Box
from dipxl.workbook.file.styles import is_date_format
from dipxl.workbook.stock.contents import Contents, PlainSheet, Purpose, Rows

HEADER = look.header_style(Column(""))
#: The styles of a setting's name and of its help.
SETTING_NAME = look.body_style(Column("", "name"))
SETTING_HELP = SETTING_NAME._replace(bold=False, colour=look.GREY)
NAME_WIDTH, VALUE_WIDTH, HELP_WIDTH = 24, 40, 92
#: So many characters of a sentence fit across a setting's help.
_HELP_LINE_LENGTH = 100

#: On these sheets a column that came after the first release goes last, and is folded away unless it is used.
_OF_THE_FIRST_RELEASE = ("Games", "Players", "Applicants")
_ALWAYS_FOLDED = (*CENTRE_HEADERS, "Last year", "Event", "Medium", "GM")
#: With one row per game, these columns come first, so that a laptop shows a whole game.
_FIRST_ON_GAMES = ("Game", "Finished", "Result")
#: With one row per game, these columns keep their widths whatever is in them. A long entry takes a second line.
_NARROW = {"Result": 15, **dict.fromkeys(POWERS, 16)}
#: A longer list wraps nothing, as fitting each row's height makes a workbook slow to open.
_MOST_WRAPPED_ROWS = 1000
#: The settings that a club needs, which stand at the top of Settings.
_FIRST_SETTINGS = (
    *("List name", "Entry rating", "Stake", "Handicap", "Latest issue", "Minimum games", "Inactive after"),
    *("League scoring", "Extra sheets"),
)
#: The height of row 3. It stays blank, or a sort would take the title and the header for part of the list.
_GAP_HEIGHT = 6
#: Widths, in characters.
_DATE_WIDTH, _DATE_AND_TIME_WIDTH, _CENTRES_WIDTH, _PADDING, _WIDEST = 11, 17, 12, 4, 60
#: The most characters across a page that can still be read once they are shrunk to fit.
_PORTRAIT_WIDTH, _LANDSCAPE_WIDTH = 115, 210

_CLICK = "Click a header for help."
_BY_PLAYER_HELP = f"Type a row for each player of each game, then Update. Result is win, draw or loss. {_CLICK}"
_BY_GAME_HELP = (
    "Type a row for each game, then Update. Result is the winner (France) or the draw (E/F/T). "
    f"{_CLICK} Each + above the columns opens optional ones."
)
HELP_LINES_OF_GAMES = (_BY_GAME_HELP, _BY_PLAYER_HELP)


def column_width(field: Field) -> int:
    """The width of a column that has nothing in it but its header."""
    return max(field.width, len(field.name) + 5)


def is_landscape(widths: Collection[float]) -> bool:
    """True if columns of these widths are too wide for an upright page."""
    return sum(widths) > _PORTRAIT_WIDTH


def column_validations(field: Field, header_row: int, column: int) -> list[Validation]:
    """The help on a column's header and the dropdown under it, where the column has them."""
    header, body = Box(header_row, column, header_row, column), Box(header_row + 1, column, LAST_ROW - 1, column)
    validations = [Validation(header, hint=(field.name, field.help))] if field.help else []
    return [*validations, Validation(body, source)] if (source := dropdown_of(field)) else validations


def _shown_width(cell: Cell) -> int:
    if isinstance(cell, date):
        return _DATE_AND_TIME_WIDTH if isinstance(cell, datetime) else _DATE_WIDTH
    return look.text_width(cell.shown if isinstance(cell, Fault) else str(cell))


def _widened(columns: Mapping[int, FormColumn], rows: Sequence[Sequence[Cell]]) -> dict[int, FormColumn]:
    """The columns, each made wide enough for what the rows have in it."""
    widened = dict(columns)
    for at, cell in {(at, cell) for row in rows for at, cell in enumerate(row) if cell is not None}:
        column, width = widened.setdefault(at, FormColumn(PLAIN_WIDTH)), min(_shown_width(cell) + _PADDING, _WIDEST)
        if width > column.width:
            widened[at] = column._replace(width=width)
    return widened


def _header(headers: Sequence[str]) -> FormRow:
    return FormRow({at: (header, HEADER) for at, header in enumerate(headers)}, look.HEADER_HEIGHT)


def _heading(sheet: str, help_line: str, headers: Sequence[str]) -> list[FormRow]:
    """The rows of an input sheet down to its header."""
    title = FormRow({0: (sheet, look.TITLE)}, look.TITLE_HEIGHT)
    return [title, FormRow({0: (help_line, look.HINT)}), FormRow(height=_GAP_HEIGHT), _header(headers)]


def _in_order_of_use(fields: Sequence[Field], body: Rows, purpose: Purpose) -> tuple[list[Field], Rows]:
    """The columns and their cells: `_FIRST_ON_GAMES` first, and last the later ones that the purpose does not show."""

    def place(at: int) -> tuple[bool, bool]:
        field = fields[at]
        is_first = bool(field.help) and field.name in _FIRST_ON_GAMES
        return not is_first, field.is_lenient and field.name not in purpose.columns

    order = sorted(range(len(fields)), key=place)
    rows = [[row[at] if at < len(row) else None for at in order] for row in body.rows]
    comments = {(row, order.index(column)): words for (row, column), words in body.comments.items()}
    return [fields[at] for at in order], Rows(rows, comments=comments)


def _is_folded(field: Field, cells: Sequence[Sequence[Cell]], at: int, purpose: Purpose) -> bool:
    """True for an optional column that the keeper need not meet. A later one that has something in it is shown."""
    if not field.help or field.name in purpose.columns:
        return False
    is_later = field.is_lenient or field.name == "Keep apart"
    return field.name in _ALWAYS_FOLDED or (is_later and all(at >= len(row) or row[at] is None for row in cells))


def _help_line(sheet: str, body: Rows) -> str:
    if body.seat_fields:
        return _BY_PLAYER_HELP
    words = _BY_GAME_HELP if sheet == "Games" else INPUT_SHEETS[sheet].help
    return words if sheet in _OF_THE_FIRST_RELEASE else f"{words} {_CLICK}"


def _narrowed(form: Form, fields: Sequence[Field]) -> Form:
    """The form of Games with one row per game, with columns so narrow that a laptop shows a whole game."""
    columns, header, wraps = dict(form.columns), form.rows[-1], len(form.records) <= _MOST_WRAPPED_ROWS
    for at, field in enumerate(fields):
        if field.name in _NARROW:
            columns[at] = FormColumn(_NARROW[field.name], look.TYPED[field.holds]._replace(wrap=wraps))
        elif field is FINISHED and columns[at].width <= _DATE_WIDTH + _PADDING:
            columns[at] = columns[at]._replace(width=field.width)
        elif field.name in CENTRE_HEADERS and not columns[at].is_folded:
            columns[at] = columns[at]._replace(width=_CENTRES_WIDTH)
            cells = {**header.cells, at: (field.name, HEADER._replace(wrap=True))}
            header = FormRow(cells, look.HEADER_HEIGHT + look.LINE_HEIGHT)
    return form._replace(columns=columns, rows=[*form.rows[:-1], header], fits_rows=wraps)


def _list_form(sheet: str, contents: Contents, purpose: Purpose) -> Form:
    """The form of a sheet with a row for each record. Whole columns are formatted, so that new rows need nothing."""
    body = contents.rows.get(sheet, Rows())
    help_line, can_fold = _help_line(sheet, body), sheet in _OF_THE_FIRST_RELEASE and not body.seat_fields
    keepers = [Field(name, "", holds="number") for name in body.keepers_headers]
    fields = [*(body.seat_fields or INPUT_SHEETS[sheet].fields), *keepers]
    if can_fold:
        fields, body = _in_order_of_use(fields, body, purpose)
    columns = {
        at: FormColumn(
            column_width(field),
            look.TYPED[field.holds],
            (can_fold or (field.is_new and field.is_lenient)) and _is_folded(field, body.rows, at, purpose),
        )
        for at, field in enumerate(fields)
    }
    form = Form(
        _widened(columns, body.rows),
        _heading(sheet, help_line, [field.name for field in fields]),
        body.rows,
        [each for at, field in enumerate(fields) for each in column_validations(field, HEADER_ROW - 1, at)],
        {(HEADER_ROW + row, column): words for (row, column), words in body.comments.items()},
    )
    if sheet == "Games":
        form = (form if body.seat_fields else _narrowed(form, fields))._replace(frozen_columns=1, has_filter=True)
    widths = [column.width for column in form.columns.values() if not column.is_folded]
    pages = math.ceil(sum(widths) / _LANDSCAPE_WIDTH) if form.frozen_columns else 1
    return form._replace(is_landscape=is_landscape(widths), pages_wide=pages)


def template_value(option: Option) -> Value:
    """A setting's default as it is typed, except that a new workbook turns the usual extra sheets on."""
    default = Settings._field_defaults[option.attribute]
    if option.attribute == "extra_sheets":
        return ", ".join(USUAL_EXTRA_SHEETS)
    if isinstance(default, bool):
        return "yes" if default else "no"
    return float(default) if isinstance(default, Fraction) else None if default == "" else default


def _setting_row(option: Option, typed: Mapping[str, Cell]) -> FormRow:
    value, style = (
        typed[option.name] if option.name in typed else template_value(option),
        look.entry_style(option.holds),
    )
    if isinstance(value, date) and not is_date_format(style.number_format):
        style = style._replace(number_format="yyyy-mm-dd h:mm:ss" if isinstance(value, datetime) else "yyyy-mm-dd")
    cells = {0: (option.name, SETTING_NAME), 1: (value, style), 2: (option.help, SETTING_HELP)}
    if (lines := math.ceil(len(option.help) / _HELP_LINE_LENGTH)) < 2:
        return FormRow(cells)
    wrapped = option.help, SETTING_HELP._replace(wrap=True)
    return FormRow(cells | {2: wrapped}, look.ROW_HEIGHT + (lines - 1) * look.LINE_HEIGHT)


def _settings_form(contents: Contents, purpose: Purpose) -> Form:
    """The form of Settings: those that a club needs, then the rest, then the rank table."""
    typed: dict[str, Cell] = {"Extra sheets": ", ".join(purpose.extra_sheets) or None, **contents.settings}
    help_line = "Change a value, then Update. A blank value takes its default."
    rows = _heading("Settings", help_line, [*(field.name for field in SETTING_FIELDS), HELP_HEADER])
    validations = []

    def add_settings(options: Sequence[Option]) -> None:
        for option in options:
            if option.choices:
                validations.append(Validation(Box(len(rows), 1, len(rows), 1), dropdown_source(option.choices)))
            rows.append(_setting_row(option, typed))

    known = {option.name: option for option in OPTIONS}
    add_settings([known[name] for name in _FIRST_SETTINGS])
    remark = "A simple list needs none of these.", look.Style(colour=look.GREY, indent=1)
    rows += [FormRow(), FormRow({0: ("More settings", look.SUBHEAD), 2: remark})]
    add_settings([option for option in OPTIONS if option.name not in _FIRST_SETTINGS])
    add_settings([Option(name, "number", "") for name in typed if name not in known])
    rows += [FormRow(), _header([field.name for field in RANK_FIELDS])]
    figure = SETTING_NAME._replace(number_format="General", bold=False)
    for level in contents.rank_table:
        rows.append(FormRow({0: (level.name, SETTING_NAME), 1: (level.points, figure), 2: (level.years, figure)}))
    widths = NAME_WIDTH, VALUE_WIDTH, HELP_WIDTH
    columns = dict(enumerate(map(FormColumn, widths)))
    return Form(columns, rows, validations=validations, is_landscape=is_landscape(widths))


def input_form(sheet: str, contents: Contents, purpose: Purpose) -> Form:
    """The form of any input sheet, with what `contents` has for it."""
    return _settings_form(contents, purpose) if sheet == "Settings" else _list_form(sheet, contents, purpose)


def plain_form(plain: PlainSheet) -> Form:
    """The form of a sheet whose values stay where they were in the keeper's old file."""
    top = 0 if plain.header_row is None else plain.header_row + 1
    rows = [
        FormRow({at: (cell, look.typed_style(cell)) for at, cell in filled(row).items()}) for row in plain.rows[:top]
    ]
    if rows:
        rows[-1] = FormRow({at: (cell, HEADER) for at, (cell, _) in rows[-1].cells.items()}, look.HEADER_HEIGHT)
    columns = {at: FormColumn(column_width(field), look.TYPED[field.holds]) for at, field in plain.fields.items()}
    validations = [each for at, field in plain.fields.items() for each in column_validations(field, top - 1, at)]
    return Form(_widened(columns, plain.rows), rows, plain.rows[top:], validations, plain.comments, frozen_rows=top)
