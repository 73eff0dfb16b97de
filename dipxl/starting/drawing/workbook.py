"""The whole new workbook, with its first report sheets in place but still empty."""

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import update_record
from dipxl.model.mark import MARK_CELL, report_mark
from dipxl.model.sheets import TAB_ORDER
from dipxl.model.table import HEADER_ROW
from dipxl.starting.contents import Contents
from dipxl.starting.drawing import calculator, inputs, player_card, settings, start
from dipxl.starting.purposes import Purpose

_ALWAYS = ("Start", "Games", "Players", "Settings")
#: These get their tabs now, so that they can be hidden, and so that other reports find their places among them.
REPORTS = ("Ratings", "History", "Leap Frog", "Checks")


def _draw_sheet(sheet: Worksheet, contents: Contents, purpose: Purpose) -> None:
    match sheet.title:
        case name if name in contents.others:
            inputs.draw_plain(sheet, contents.others[name])
        case name if name in REPORTS:
            sheet[MARK_CELL] = report_mark(HEADER_ROW, 1)
            sheet.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
            sheet.sheet_state = "hidden" if name in purpose.hidden else "visible"
        case "Start":
            start.draw(sheet, contents.is_sample)
        case "Player Card":
            player_card.draw(sheet)
        case "Calculator":
            calculator.draw(sheet)
        case "Settings":
            settings.draw(sheet, contents, purpose)
        case "Games":
            inputs.draw_games(sheet, contents, purpose)
        case _:
            inputs.draw_list(sheet, contents, purpose)


def draw(contents: Contents, purpose: Purpose, reports: tuple[str, ...] = REPORTS) -> Workbook:
    """A sheet that has rows is drawn whatever the purpose."""
    workbook = Workbook()
    workbook.properties.creator = "dipxl"
    workbook.remove(workbook.worksheets[0])
    inputs.add_styles(workbook)
    wanted = {*_ALWAYS, *reports, *purpose.sheets, *contents.others}
    if contents.applicants.rows:
        wanted.add("Applicants")
    for name in [*TAB_ORDER, *(name for name in contents.others if name not in TAB_ORDER)]:
        if name in wanted:
            _draw_sheet(workbook.create_sheet(name), contents, purpose)
    for name, text in update_record.dropdown_names().items():
        workbook.defined_names[name] = DefinedName(name, attr_text=text)
    return workbook
