"""Renews the tables of columns and settings in sheets.md from their declarations: python -m docs.tables"""

import re
from pathlib import Path

from dipxl.model import columns
from dipxl.model.settings import OPTIONS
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


def _table(found):
    name = found[1]
    rows = _options() if name == "OPTIONS" else _fields(getattr(columns, name))
    # The columns that both layouts share are listed under the first.
    shared = {field.name for field in (columns.FINISHED, columns.STATUS, columns.NOTES, *columns.ABOUT_THE_GAME)}
    header, *body = (row for row in rows if name != "SEAT_FIELDS" or row[0] not in shared)
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))
    return f"<!-- {name} -->\n\n{lines}\n<!-- end -->"


def renewed():
    return re.sub(r"<!-- ([A-Z_]+) -->.*?<!-- end -->", _table, PAGE.read_text("utf-8"), flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(renewed(), "utf-8")
