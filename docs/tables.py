"""Renews the tables of sheets, columns and settings in sheets.md from their declarations: python -m docs.tables"""

import re
from pathlib import Path

from dipxl.model import columns
from dipxl.model.report_sheets import WITH_THE_FIRST_ISSUE, ReportSheet
from dipxl.model.settings import OPTIONS
from dipxl.model.sheets import FORMULA_SHEETS, INPUT_SHEETS, SHEETS
from dipxl.workbook.stock.forms import template_value

PAGE = Path(__file__).with_name("sheets.md")


def _fields(fields):
    yield "Column", "Holds", "Also headed"
    for field in fields:
        if field.name.startswith("Austria"):
            yield f"{field.name} to {field.name.replace('Austria', 'Turkey')}", field.help, ""
        elif field.name.split()[0] not in columns.POWERS:
            yield field.name, field.help, ", ".join(field.others)


def _options():
    yield "Setting", "Default", "Choices", "What it does"
    for option in OPTIONS:
        default = None if option.holds == "several" else template_value(option)
        shown = f"{default:.0%}" if option.holds == "percent" else "" if default is None else str(default)
        yield option.name, shown, ", ".join(option.choices), option.help


def _how_it_comes(sheet):
    if not isinstance(sheet, ReportSheet):
        others = {"Published": WITH_THE_FIRST_ISSUE, "Edits": "once a game is corrected or removed"}
        return others.get(sheet.name, "always")
    if sheet.extra:
        return "if named in Extra sheets" + (", and with the System Skill" if sheet.extra == "skill" else "")
    return f"with a {sheet.switch[0]}" if sheet.switch else sheet.comes or "always"


def _sheets():
    yield "Sheet", "Kind", "For"
    for sheet in sorted((each for each in SHEETS.values() if each.tab), key=lambda each: each.tab):
        kind = "you type in it" if sheet.name in INPUT_SHEETS else "formulas" if sheet.name in FORMULA_SHEETS else ""
        yield sheet.name, kind or f"a report, {_how_it_comes(sheet)}", sheet.about


def _table(found):
    name = found[1]
    rows = _options() if name == "OPTIONS" else _sheets() if name == "SHEETS" else _fields(getattr(columns, name))
    # The columns that both layouts share are listed under the first.
    shared = {field.name for field in (columns.FINISHED, columns.STATUS, columns.NOTES, *columns.ABOUT_THE_GAME)}
    header, *body = (row for row in rows if name != "SEAT_FIELDS" or row[0] not in shared)
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))
    return f"<!-- {name} -->\n\n{lines}\n<!-- end -->"


def renewed():
    return re.sub(r"<!-- ([A-Z_]+) -->.*?<!-- end -->", _table, PAGE.read_text("utf-8"), flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(renewed(), "utf-8")
