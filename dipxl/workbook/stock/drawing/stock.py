"""Draws the stock, which `stock/__init__.py` describes. To renew it: python -m dipxl.workbook.stock.drawing.stock"""

from itertools import groupby
from pathlib import Path

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look, update_record
from dipxl.model.grid import Fault, address, letters
from dipxl.model.sheets import FORMULA_SHEETS, LIVE_WORKINGS, STOCK_SHEETS, TAB_ORDER
from dipxl.model.table import HEADER_ROW
from dipxl.workbook import stock
from dipxl.workbook.file.form import Form
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.contents import Contents, Purpose
from dipxl.workbook.stock.drawing import calculator, live, pieces, player_card, start
from dipxl.workbook.stock.drawing.saving import saved
from dipxl.workbook.stock.forms import input_form

_DRAW_FORMULAS = {
    "Start": start.draw,
    "Live": live.draw,
    "Player Card": player_card.draw,
    "Calculator": calculator.draw,
}


def _draw_form(sheet: Worksheet, form: Form) -> None:
    pieces.set_up(sheet, look.GOLD, [column.width for column in form.columns.values()])
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    sheet.print_title_rows = f"{HEADER_ROW}:{HEADER_ROW}"
    for at, column in form.columns.items():
        if column.style:
            pieces.set_style(sheet.column_dimensions[letters(at)], column.style)
    for is_folded, run in groupby(form.columns, lambda at: form.columns[at].is_folded):
        if is_folded:
            places = list(run)
            pieces.hide_columns(sheet, places[0], places[-1])
    for number, row in enumerate(form.rows):
        if row.height:
            sheet.row_dimensions[number + 1].height = row.height
        for at, (value, style) in row.cells.items():
            assert style and not isinstance(value, Fault), "only a keeper's cells can be so"
            pieces.put(sheet, address(number, at), value, style)
    for validation in form.validations:
        pieces.dropdown(sheet, validation.box.cells, validation.source, validation.hint)


def _draw_input_sheet(sheet: Worksheet) -> None:
    form = input_form(sheet.title, Contents(), Purpose("Every sheet.", ()))
    _draw_form(sheet, form)
    if sheet.title == "Settings":
        sheet.sheet_view.showGridLines = False
        sheet.page_setup.fitToHeight = 1


def drawn() -> bytes:
    """The stock, as today's declarations and drawings make it."""
    workbook = Workbook()
    workbook.properties.creator = "dipxl"
    workbook.remove(workbook.worksheets[0])
    for name in TAB_ORDER:
        if name in STOCK_SHEETS:
            draw = _DRAW_FORMULAS[name] if name in FORMULA_SHEETS else _draw_input_sheet
            draw(workbook.create_sheet(name))
    for name, text in update_record.dropdown_names().items():
        workbook.defined_names[name] = DefinedName(name, attr_text=text)
    workbook.create_sheet(LIVE_WORKINGS.name).sheet_state = "hidden"
    book = EditableBook(saved(workbook))
    book.package.put(book.workbook.sheets[LIVE_WORKINGS.name], [live.workings_xml()], is_small=True)
    return book.package.zipped()


if __name__ == "__main__":
    Path(stock.__file__).with_name(stock.FILE).write_bytes(drawn())
