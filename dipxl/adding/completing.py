"""Completes an input sheet that a workbook already has. Nothing on it is moved or typed over."""

from collections.abc import Mapping, Sequence

from dipxl.books.file.sheet_editor import SheetEditor
from dipxl.books.file.sheet_xml import Box
from dipxl.model import look
from dipxl.model.columns import SETTING_FIELDS, Field
from dipxl.model.grid import LAST_ROW, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem, Refusal, Spot
from dipxl.model.report_sheets import EXTRA_SHEETS, USUAL_EXTRA_SHEETS
from dipxl.model.settings import LEAGUE_SCORINGS, OPTIONS, Option
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Column
from dipxl.model.update_record import dropdown_of, dropdown_source
from dipxl.reading.cells import called, text
from dipxl.reading.headers import Sheet
from dipxl.reading.settings import read_settings

_HELP = "What it does"
_LONGER_THAN_IN_FORMAT_1 = ((LEAGUE_SCORINGS[:6], LEAGUE_SCORINGS), (USUAL_EXTRA_SHEETS, EXTRA_SHEETS))
_HEADER = look.header_style(Column(""))
_LABEL = look.body_style(Column("", "name"))


def keepers_own(tab: str, sheet: str) -> Refusal:
    return Refusal(
        f"The sheet {tab} is not dipxl's, so it was not replaced and nothing was added. Rename it, then add {sheet} "
        "again."
    )


def _is_empty(grid: Grid) -> bool:
    return not any(filled(row) for row in grid.rows if row)


def _type_headers(page: SheetEditor, fields: Sequence[Field], tab: str, sheet: str) -> dict[str, int]:
    if not page.is_free(Box(0, 0, 0, len(fields) - 1)):
        raise keepers_own(tab, sheet)
    for at, field in enumerate(fields):
        page.put(0, at, field.name, _HEADER)
        page.set_width(at, max(field.width, len(field.name) + 5))
    return {field.name: at for at, field in enumerate(fields)}


def complete_list(page: SheetEditor, sheet: str, grid: Grid, ledger: Ledger) -> None:
    """For a sheet with a row for each record: help on its headers, and dropdowns under them."""
    declared = INPUT_SHEETS[sheet]
    fields = declared.fields
    columns: Mapping[str, int]
    if _is_empty(grid):
        usual = [field for field in fields if not field.is_lenient]
        top, columns = 0, _type_headers(page, usual, grid.name, sheet)
    elif not declared.has_open_headers:
        workings = ledger.workings[sheet]
        top, columns, fields = workings.header_row, workings.columns, workings.fields
    else:
        found = Sheet(grid, fields, [])
        top, columns = found.top, found.columns
    if not columns or (declared.key and declared.key[0] not in columns):
        raise keepers_own(grid.name, sheet)
    for field in fields:
        if (column := columns.get(field.name)) is not None:
            page.add_rule(Box(top, column, top, column), hint=(field.name, field.help))
            page.add_rule(Box(top + 1, column, LAST_ROW - 1, column), dropdown_of(field))


def _setting_columns(page: SheetEditor, grid: Grid, spots: Mapping[str, Spot]) -> tuple[int | None, int, int]:
    """The header's row if there is one, and the columns of the names and of the values."""
    if _is_empty(grid):
        _type_headers(page, SETTING_FIELDS, grid.name, "Settings")
        return 0, 0, 1
    found = Sheet(grid, SETTING_FIELDS, [])
    if len(found.columns) == len(SETTING_FIELDS):
        return found.top, found.columns["Setting"], found.columns["Value"]
    for name, spot in spots.items():
        cells = filled(grid.rows[spot.row]).items()
        return None, next(at for at, cell in cells if called(name, [text(cell)])), spot.column
    raise keepers_own(grid.name, "Settings")


def _help_column(page: SheetEditor, grid: Grid, top: int, values: int, last_row: int) -> int | None:
    """The one that the sheet has, or a new one beside the values if there is room."""
    headers = filled(grid.rows[top]) if top < len(grid.rows) else {}
    if found := [at for at, cell in headers.items() if called(_HELP, [text(cell)])]:
        return found[0]
    if not page.is_free(Box(top, values + 1, last_row, values + 1)):
        return None
    page.put(top, values + 1, _HELP, _HEADER)
    page.set_width(values + 1, 92)
    return values + 1


def _furnish_setting(page: SheetEditor, option: Option, row: int, values: int, helps: int | None) -> None:
    if helps is not None and page.is_free(Box(row, helps, row, helps)):
        page.put(row, helps, option.help, _LABEL._replace(bold=False, colour=look.GREY))
    hint = (option.name, option.help) if helps is None else None
    page.add_rule(Box(row, values, row, values), dropdown_source(option.choices), hint)


def complete_settings(page: SheetEditor, grid: Grid) -> list[str]:
    """Returns the settings that were missing. They go under everything, and are blank, which is their default."""
    problems: list[Problem] = []
    _, spots = read_settings(grid, problems)
    if errors := [each for each in problems if each.level == "error" and each.spot]:
        # With the right name added, a slip for it would no longer be caught.
        raise Refusal(f"Mend {grid.name} first, then add it again. {str(errors[0]).removeprefix('error: ')}")
    top, names, values = _setting_columns(page, grid, spots)
    missing = [option for option in OPTIONS if option.name not in spots]
    last = max((at for at, row in enumerate(grid.rows) if row and filled(row)), default=0)
    # A blank row ends the rank table.
    first = last + (1 if last in (top, *(spot.row for spot in spots.values())) else 2)
    while not page.is_free(Box(first, min(names, values), first + len(missing), max(names, values) + 1)):
        first += 1
    helps = None if top is None else _help_column(page, grid, top, values, first + len(missing))
    rows = {name: spot.row for name, spot in spots.items()}
    for row, option in enumerate(missing, first):
        page.put(row, names, option.name, _LABEL)
        page.put(row, values, None, look.entry_style(option.holds))
        page.set_width(names, 24)
        rows[option.name] = row
    for option in OPTIONS:
        _furnish_setting(page, option, rows[option.name], values, helps)
    for old, new in _LONGER_THAN_IN_FORMAT_1:
        page.lengthen_dropdown(dropdown_source(old), dropdown_source(new))
    return [option.name for option in missing]
