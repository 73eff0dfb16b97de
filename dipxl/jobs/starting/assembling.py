"""Puts a new workbook together: grafts its sheets from the stock, and writes the keeper's rows on them."""

from dipxl.jobs.adding.answering import with_new_games
from dipxl.model import look, sample
from dipxl.model.mark import report_mark
from dipxl.model.sheets import INPUT_SHEETS, STOCK_SHEETS, TAB_ORDER
from dipxl.model.table import HEADER_ROW
from dipxl.workbook import stock
from dipxl.workbook.file.form import Form, FormRow, write_form
from dipxl.workbook.file.sheet_editor import SheetEditor
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.contents import EVERY_WORKBOOKS_SHEETS, Contents, Purpose
from dipxl.workbook.stock.forms import input_form, plain_form
from dipxl.workbook.stock.versions import SAMPLE_LINE_ROW

#: A report's sheet before the first Update has only the mark, in row 3.
_EMPTY_REPORT = Form({}, [FormRow(), FormRow(), FormRow({0: (report_mark(HEADER_ROW, 1), None)})])


def _tabs(contents: Contents, purpose: Purpose) -> list[str]:
    """The new workbook's sheets, in order. One that has rows is there whatever the purpose."""
    with_rows = (sheet for sheet, body in contents.rows.items() if body.rows)
    wanted = {*EVERY_WORKBOOKS_SHEETS, *purpose.sheets, *with_rows, *contents.others}
    return [name for name in dict.fromkeys((*TAB_ORDER, *contents.others)) if name in wanted]


def _with_tabs(contents: Contents, purpose: Purpose) -> bytes:
    """A workbook with all the sheets, and none of the keeper's cells yet."""
    source, book = stock.opened(), stock.new_workbook()
    for name in _tabs(contents, purpose):
        if name in contents.others:
            book.workbook.add_sheet(name, hidden=False)
        elif name not in STOCK_SHEETS:
            book.workbook.add_sheet(name, hidden=name in purpose.hidden)
            book.workbook.define(name, "_xlnm.Print_Titles", f"${HEADER_ROW}:${HEADER_ROW}")
        elif name not in book.workbook.sheets:
            stock.add_sheet(source, name, book)
    return book.saved()


def assemble(contents: Contents, purpose: Purpose) -> bytes:
    """A new workbook that has not been updated yet, so that its report sheets are still empty."""
    book = EditableBook(_with_tabs(contents, purpose))
    for name in book.workbook.sheets:
        if name in contents.others:
            write_form(book, name, plain_form(contents.others[name]))
        elif name in INPUT_SHEETS and name != "Games":
            write_form(book, name, input_form(name, contents, purpose))
        elif name not in STOCK_SHEETS:
            write_form(book, name, _EMPTY_REPORT)
    if contents.is_sample:
        start = SheetEditor(book, "Start")
        start.put_formula(SAMPLE_LINE_ROW - 1, 0, sample.NOTICE_FORMULA, look.HINT)
        start.save()
    return with_new_games(book.saved(), input_form("Games", contents, purpose))
