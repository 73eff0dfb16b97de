"""Settings: those of a simple list, then the rank table, then the rest."""

from collections.abc import Iterable
from fractions import Fraction

from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import columns, look
from dipxl.model.grid import Cell
from dipxl.model.report_sheets import USUAL_EXTRA_SHEETS
from dipxl.model.settings import OPTIONS, Option, Settings
from dipxl.model.table import HEADER_ROW, Column, Value
from dipxl.model.update_record import dropdown_source
from dipxl.starting.contents import Contents
from dipxl.starting.drawing.inputs import put_typed, set_up_input_sheet
from dipxl.starting.drawing.pieces import SUBHEAD, dropdown, header, put
from dipxl.starting.purposes import Purpose

#: So many stand above the rank table. A keeper's formulas may point at their cells and at its, so none of them moves.
_FIRST_GROUP = 19
_LABEL = look.body_style(Column("", "name"))


def template_value(option: Option) -> Value:
    """The default as it is typed, except that the template turns the usual extra sheets on."""
    default = Settings._field_defaults[option.attribute]
    if option.attribute == "extra_sheets":
        return ", ".join(USUAL_EXTRA_SHEETS)
    if isinstance(default, bool):
        return "yes" if default else "no"
    return float(default) if isinstance(default, Fraction) else None if default == "" else default


def _rows(sheet: Worksheet, top: int, options: Iterable[Option], typed: dict[str, Cell]) -> None:
    for row, option in enumerate(options, top):
        entry = look.entry_style(option.holds)
        put_typed(sheet, f"A{row}", option.name, _LABEL)
        put_typed(sheet, f"B{row}", typed[option.name] if option.name in typed else template_value(option), entry)
        put(sheet, f"C{row}", option.help, _LABEL._replace(bold=False, colour=look.GREY))
        if option.choices:
            dropdown(sheet, f"B{row}", dropdown_source(option.choices))


def draw(sheet: Worksheet, contents: Contents, purpose: Purpose) -> None:
    set_up_input_sheet(sheet, (24, 40, 92), "Change a value, then Update. A blank value takes its default.")
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.fitToHeight = 1
    header(sheet, HEADER_ROW, [Column("Setting"), Column("Value"), Column("What it does")])
    typed: dict[str, Cell] = {"Extra sheets": ", ".join(purpose.extra_sheets) or None, **contents.settings}
    _rows(sheet, HEADER_ROW + 1, OPTIONS[:_FIRST_GROUP], typed)
    top = HEADER_ROW + _FIRST_GROUP + 2
    header(sheet, top, [Column(field.name) for field in columns.RANK_FIELDS])
    for row, level in enumerate(contents.rank_table, top + 1):
        put_typed(sheet, f"A{row}", level.name, _LABEL)
        for column, figure in (("B", level.points), ("C", level.years)):
            put(sheet, f"{column}{row}", figure, _LABEL._replace(number_format="General", bold=False))
    top += len(contents.rank_table) + 2
    put(sheet, f"A{top}", "More settings", SUBHEAD)
    put(sheet, f"C{top}", "A simple list needs none of these.", look.Style(colour=look.GREY, indent=1))
    known = {option.name for option in OPTIONS}
    keepers = [Option(name, "number", "") for name in typed if name not in known]
    _rows(sheet, top + 1, [*OPTIONS[_FIRST_GROUP:], *keepers], typed)
