"""Renews the lists of sheets, columns and settings in sheets.md from their declarations: python -m docs.tables"""

import re
from collections import defaultdict
from pathlib import Path

from dipxl.model import columns
from dipxl.model.report_sheets import WITH_THE_FIRST_ISSUE, ReportSheet
from dipxl.model.scorings import SCORING_NAMES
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


def _choices(option):
    """Returns a sentence that names the setting's choices, or a blank if its help has named them."""
    if option.choices == SCORING_NAMES:
        return " See [Scorings](scorings.md)."
    is_named = all(choice.lower() in option.help.lower() for choice in option.choices)
    return "" if is_named else f"  The choices are {', '.join(f'`{choice}`' for choice in option.choices)}."


def _options():
    for option in OPTIONS:
        default = None if option.holds == "several" else template_value(option)
        shown = f"{default:.0%}" if option.holds == "percent" else default
        yield f"- **{option.name}**{'' if default is None else f' ({shown})'}: {option.help}{_choices(option)}\n"


def _how_it_comes(sheet):
    """Returns the words that say when a workbook has this sheet. Sheets with the same words are listed together."""
    if sheet.name in INPUT_SHEETS:
        return "You type on these"
    if sheet.name in FORMULA_SHEETS:
        return "These are formulas, and need no Update"
    if isinstance(sheet, ReportSheet) and sheet.extra:
        return "These reports come if named in Extra sheets, on Settings"
    return "These reports come when they are needed" if _condition(sheet) else "These reports are always written"


def _condition(sheet):
    """Returns what brings a report that is not always written, or else a blank."""
    if not isinstance(sheet, ReportSheet):
        others = {"Published": WITH_THE_FIRST_ISSUE, "Edits": "once a game is corrected or removed"}
        return others.get(sheet.name, "")
    if sheet.extra:
        return "also with the System Skill" if sheet.extra == "skill" else ""
    return f"with a {sheet.switch[0]}" if sheet.switch else sheet.comes


def _sheets():
    groups = defaultdict(list)
    for sheet in sorted((each for each in SHEETS.values() if each.tab), key=lambda each: each.tab):
        condition = _condition(sheet).partition(":")[0]
        line = f"- **{sheet.name}**{f' ({condition})' if condition else ''}: {sheet.about}\n"
        groups[_how_it_comes(sheet)].append(line)
    return "\n".join(f"{words}:\n\n{''.join(lines)}" for words, lines in groups.items())


def _columns(name):
    # The columns that both layouts share are listed under the first.
    shared = {field.name for field in (columns.FINISHED, columns.STATUS, columns.NOTES, *columns.ABOUT_THE_GAME)}
    header, *body = (row for row in _fields(getattr(columns, name)) if name != "SEAT_FIELDS" or row[0] not in shared)
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))


def _table(found):
    name = found[1]
    lines = "".join(_options()) if name == "OPTIONS" else _sheets() if name == "SHEETS" else _columns(name)
    return f"<!-- {name} -->\n\n{lines}\n<!-- end -->"


def renewed():
    return re.sub(r"<!-- ([A-Z_]+) -->.*?<!-- end -->", _table, PAGE.read_text("utf-8"), flags=re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(renewed(), "utf-8")
