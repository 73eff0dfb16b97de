"""Draws Live, which shows the list as an Update would make it now, and the hidden sheet of formulas behind it.

`reading.py` reads Games, `rating.py` replays the games, and `watching.py` decides whether the result may be shown.
Live itself only copies cells from there, through INDIRECT, so it outlasts the loss of the hidden sheets.
"""

from functools import cache

from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look
from dipxl.model.grid import letters
from dipxl.model.live_record import FIRST_PAGE, LINES, SHOWING, TOP
from dipxl.model.mark import MARK_CELL, formula_sheet_mark
from dipxl.model.powers import POWERS
from dipxl.model.sheets import LIVE_WORKINGS
from dipxl.model.table import Column
from dipxl.workbook.stock.drawing import pieces
from dipxl.workbook.stock.drawing.live import rating, reading, watching
from dipxl.workbook.stock.drawing.live.blocks import Workings
from dipxl.workbook.stock.drawing.pieces import conditional_format, formula, put

_COLUMNS = (
    *(Column("Rank", "number"), Column("Player", "name"), Column("Rating", "mixed")),
    *(Column("Change", "mixed"), Column("Places", "mixed"), Column("", is_beside=True)),
    *(Column("Latest game"), Column("Player"), Column("Score", "mixed")),
)
_WIDTHS = (9, 30, 11, 11, 11, 3, 15, 28, 11)
_RISEN, _FALLEN = "E2F3E7", "FBE7E4"
_LOST = "Live has lost its hidden sheets. Save and close the workbook, and Update to get them back."
_HINT = "Blank? Press Enable Editing, or see Ratings for the last Update's list."


@cache
def _workings() -> Workings:
    sheet = Workings()
    for part in (reading, rating, watching):
        part.add_to(sheet)
    return sheet


def workings_xml() -> bytes:
    """The XML of Live Workings."""
    warning = "The formulas behind Live. An Update puts back any that is changed."
    return _workings().xml([LIVE_WORKINGS.name, warning, formula_sheet_mark()])


def _copied(name: str, number: int = 1, otherwise: str = "") -> str:
    cell = f"INDIRECT(\"'{LIVE_WORKINGS.name}'!{_workings().address(name, number)}\")"
    return f'IF(ISERROR({cell}&""),"{otherwise}",{cell})'


def _colour(sheet: Worksheet) -> None:
    """Rule the lines that are in use, tint those who have risen or fallen, and redden the line for a trouble."""
    row, ruled = TOP + 1, Border(bottom=Side("thin", color=f"FF{look.RULE}"))
    cells, move = f"A{row}:E{TOP + LINES}", f"IF(ISNUMBER($D{row}),$D{row},IF(ISNUMBER($E{row}),$E{row},0))"
    for test, tint in ((f"{move}>0", _RISEN), (f"{move}<0", _FALLEN)):
        fill = PatternFill("solid", bgColor=f"FF{tint}")
        conditional_format(sheet, cells, test, DifferentialStyle(fill=fill, border=ruled))
    conditional_format(sheet, cells, f'$B{row}<>""', DifferentialStyle(border=ruled))
    is_trouble = f'LEFT($A$2,{len(SHOWING)})<>"{SHOWING}"'
    conditional_format(sheet, "A2", is_trouble, DifferentialStyle(font=Font(color=f"FF{look.RED}")))


def draw(sheet: Worksheet) -> None:
    pieces.set_up_formula_sheet(sheet, _WIDTHS, TOP + FIRST_PAGE)
    sheet.conditional_formatting = type(sheet.conditional_formatting)()
    sheet.page_setup.fitToHeight, sheet.page_setup.orientation = 0, "portrait"
    # Document Inspector deletes a hidden row, and without its mark no Update would clear Live's stored values.
    put(sheet, MARK_CELL, formula_sheet_mark(), look.UNSEEN)
    mark_row = sheet.row_dimensions[sheet[MARK_CELL].row]
    mark_row.hidden, mark_row.height = False, look.MARK_HEIGHT
    sheet.print_title_rows, sheet.freeze_panes = f"{TOP}:{TOP}", f"A{TOP + 1}"
    formula(sheet, "A1", _copied("title", otherwise="Live"), look.TITLE)
    formula(sheet, "A2", _copied("verdict", otherwise=_LOST), look.Style(bold=True, colour=look.GREEN))
    put(sheet, f"A{TOP - 1}", _HINT, look.HINT)
    formula(sheet, f"G{TOP - 1}", _copied("latest_game"), look.HINT._replace(indent=1))
    pieces.header(sheet, TOP, _COLUMNS)
    figure = look.body_style(Column("", "mixed"))
    styles = [*map(look.body_style, _COLUMNS[:3]), look.signed(figure), look.signed(figure)]
    for number in range(1, LINES + 1):
        for at, (name, style) in enumerate(zip(rating.SHOWN, styles, strict=True)):
            formula(sheet, f"{letters(at)}{TOP + number}", _copied(name, number), style._replace(rule=""))
    plain = look.body_style(Column(""))
    for number, power in enumerate(POWERS, 1):
        put(sheet, f"G{TOP + number}", power, plain)
        for letter, name, style in zip("HI", rating.LATEST, (plain, look.signed(figure)), strict=True):
            formula(sheet, f"{letter}{TOP + number}", _copied(name, number), style)
    _colour(sheet)
