"""Completes an input sheet that a workbook already has. Nothing on it is moved or typed over."""

from collections.abc import Mapping, Sequence

from dipxl.model import look
from dipxl.model.columns import HELP_HEADER, SETTING_FIELDS, Field
from dipxl.model.grid import Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem, Refusal, Spot
from dipxl.model.report_sheets import EXTRA_SHEETS, USUAL_EXTRA_SHEETS
from dipxl.model.settings import LEAGUE_SCORINGS, OPTIONS, Option
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.update_record import dropdown_source
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import called, text
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.settings import read_settings
from dipxl.workbook.file.sheet_editor import SheetEditor, Validation
from dipxl.workbook.file.sheet_xml import Box
from dipxl.workbook.stock.forms import (
    HEADER,
    HELP_WIDTH,
    NAME_WIDTH,
    SETTING_HELP,
    SETTING_NAME,
    column_validations,
    column_width,
)

#: The dropdowns that have more choices than in format 1: each old list, and the new one.
_LONGER_THAN_IN_FORMAT_1 = ((LEAGUE_SCORINGS[:6], LEAGUE_SCORINGS), (USUAL_EXTRA_SHEETS, EXTRA_SHEETS))


def not_dipxls(tab: str, sheet: str) -> Refusal:
    """The refusal for a tab that has the name of one of dipxl's sheets, but is the keeper's own."""
    return Refusal(
        f"The sheet {tab} is not dipxl's, so it was not replaced and nothing was added. Rename it, then add {sheet} "
        "again."
    )


def _is_empty(grid: Grid) -> bool:
    return not any(filled(row) for row in grid.rows if row)


def _type_headers(editor: SheetEditor, fields: Sequence[Field], tab: str, sheet: str) -> dict[str, int]:
    """Type headers on an empty sheet, and return the column of each by its name."""
    if not editor.is_free(Box(0, 0, 0, len(fields) - 1)):
        raise not_dipxls(tab, sheet)
    for at, field in enumerate(fields):
        editor.put(0, at, field.name, HEADER)
        editor.set_width(at, column_width(field))
    return {field.name: at for at, field in enumerate(fields)}


def complete_list(editor: SheetEditor, sheet: str, grid: Grid, ledger: Ledger) -> Workings:
    """Give a sheet with a row for each record the help on its headers, and the dropdowns under them.

    Returns where its columns are.
    """
    declared = INPUT_SHEETS[sheet]
    fields = declared.fields
    if _is_empty(grid):
        usual = [field for field in fields if not field.is_lenient]
        columns = _type_headers(editor, usual, grid.name, sheet)
        workings = Workings(grid._replace(rows=[list(columns)]), 0, columns, {}, {}, fields)
    elif not declared.has_open_headers:
        workings = ledger.workings[sheet]
    else:
        workings = Sheet(grid, fields, []).workings({})
    if not workings.columns or (declared.key and declared.key[0] not in workings.columns):
        raise not_dipxls(grid.name, sheet)
    for field in workings.fields:
        if (column := workings.columns.get(field.name)) is not None:
            for validation in column_validations(field, workings.header_row, column):
                editor.validate(validation)
    return workings


def _setting_columns(editor: SheetEditor, grid: Grid, spots: Mapping[str, Spot]) -> tuple[int | None, int, int]:
    """The header row of Settings, if it has one, and the columns of its names and of its values."""
    if _is_empty(grid):
        _type_headers(editor, SETTING_FIELDS, grid.name, "Settings")
        return 0, 0, 1
    found = Sheet(grid, SETTING_FIELDS, [])
    if len(found.columns) == len(SETTING_FIELDS):
        return found.top, found.columns["Setting"], found.columns["Value"]
    for name, spot in spots.items():
        cells = filled(grid.rows[spot.row]).items()
        return None, next(at for at, cell in cells if called(name, [text(cell)])), spot.column
    raise not_dipxls(grid.name, "Settings")


def _help_column(editor: SheetEditor, grid: Grid, top: int, values: int, last_row: int) -> int | None:
    """The column of help on Settings: the one that it has, or a new one beside the values if there is room."""
    headers = filled(grid.rows[top]) if top < len(grid.rows) else {}
    if found := [at for at, cell in headers.items() if called(HELP_HEADER, [text(cell)])]:
        return found[0]
    if not editor.is_free(Box(top, values + 1, last_row, values + 1)):
        return None
    editor.put(top, values + 1, HELP_HEADER, HEADER)
    editor.set_width(values + 1, HELP_WIDTH)
    return values + 1


def _add_help_and_dropdown(editor: SheetEditor, option: Option, row: int, values: int, helps: int | None) -> None:
    if helps is not None and editor.is_free(Box(row, helps, row, helps)):
        editor.put(row, helps, option.help, SETTING_HELP)
    hint = (option.name, option.help) if helps is None else None
    editor.validate(Validation(Box(row, values, row, values), dropdown_source(option.choices), hint))


def complete_settings(editor: SheetEditor, grid: Grid) -> list[str]:
    """Give Settings its help, dropdowns and missing settings, and return the names of those.

    They go under everything else, and are blank, which is their default.
    """
    problems: list[Problem] = []
    _, spots = read_settings(grid, problems)
    if errors := [each for each in problems if each.level == "error" and each.spot]:
        # With the right name added, a slip for it would no longer be caught.
        raise Refusal(f"Mend {grid.name} first, then add it again. {str(errors[0]).removeprefix('error: ')}")
    top, names, values = _setting_columns(editor, grid, spots)
    missing = [option for option in OPTIONS if option.name not in spots]
    last = max((at for at, row in enumerate(grid.rows) if row and filled(row)), default=0)
    # A blank row ends the rank table.
    first = last + (1 if last in (top, *(spot.row for spot in spots.values())) else 2)
    while not editor.is_free(Box(first, min(names, values), first + len(missing), max(names, values) + 1)):
        first += 1
    helps = None if top is None else _help_column(editor, grid, top, values, first + len(missing))
    rows = {name: spot.row for name, spot in spots.items()}
    for row, option in enumerate(missing, first):
        editor.put(row, names, option.name, SETTING_NAME)
        editor.put(row, values, None, look.entry_style(option.holds))
        editor.set_width(names, NAME_WIDTH)
        rows[option.name] = row
    for option in OPTIONS:
        _add_help_and_dropdown(editor, option, rows[option.name], values, helps)
    for old, new in _LONGER_THAN_IN_FORMAT_1:
        editor.lengthen_dropdown(dropdown_source(old), dropdown_source(new))
    return [option.name for option in missing]
