"""Writes a sheet of a new workbook from a Form, which describes its columns, cells, dropdowns and comments.

All the sheet's cells are replaced, so this is never for a sheet that a keeper has had. Rows and columns count from 0.
"""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from dipxl.model import look
from dipxl.model.grid import LAST_COLUMN, Cell, Fault, address, day_zero, letters
from dipxl.model.look import Style
from dipxl.workbook.file.comments import add_comments
from dipxl.workbook.file.markup import Element, add, child, insert, remove
from dipxl.workbook.file.sheet_editor import Validation, add_validation
from dipxl.workbook.file.sheet_xml import SHEET_ORDER, SheetXml, cell_xml, freeze_rows, height_xml, with_rows
from dipxl.workbook.file.workbook import EditableBook, quoted_sheet

#: The width of a column that nothing makes wider, in characters.
PLAIN_WIDTH = 13
#: The error values that every version of Excel knows. Any other is written as text.
_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")
#: The margins of a sheet that has none from the stock, in inches.
_MARGINS = {"left": "0.75", "right": "0.75", "top": "1", "bottom": "1", "header": "0.5", "footer": "0.5"}
#: A filter takes in so many empty columns, with no buttons, so that its sort moves a column that the keeper adds.
_SPARE_COLUMNS = 12
#: A row is made no taller than so many lines.
_MOST_LINES = 6
#: How many cells' XML is remembered. Names, dates and results recur, so most are spelled only once.
_CELLS_REMEMBERED = 1 << 16


class FormColumn(NamedTuple):
    """The look of a whole column."""

    width: float
    #: The style of its empty cells, and so of whatever the keeper types there.
    style: Style | None = None
    #: True if it is hidden in a group, which the + above it opens.
    is_folded: bool = False


class FormRow(NamedTuple):
    """A row in which each cell has a style of its own, such as a title or a header."""

    #: The value and style of each cell, by column. A cell with no style has the workbook's default.
    cells: Mapping[int, tuple[Cell, Style | None]] = {}
    #: In points. 0 leaves the sheet's usual height.
    height: int = 0


class Form(NamedTuple):
    """A Form describes all that is on a sheet of plain values."""

    #: By column. One that is not here has the sheet's usual width.
    columns: Mapping[int, FormColumn]
    rows: Sequence[FormRow]
    #: The keeper's rows, which follow `rows`. Each cell is styled by `look.typed_style`.
    records: Sequence[Sequence[Cell]] = ()
    validations: Sequence[Validation] = ()
    #: By row and column.
    comments: Mapping[tuple[int, int], str] = {}
    #: The way that a sheet from the stock is printed.
    is_landscape: bool = False
    #: Across more than one page, the frozen columns are printed on each.
    pages_wide: int = 1
    #: For a sheet that is not from the stock: how many rows stay in view. Such a header also makes its tab gold.
    frozen_rows: int = 0
    #: For a sheet from the stock: how many columns stay in view.
    frozen_columns: int = 0
    #: True if the last of `rows` has filter buttons.
    has_filter: bool = False
    #: True if a row grows to show all its wrapped text.
    fits_rows: bool = False


def _set_columns(book: EditableBook, frame: Element, columns: Mapping[int, FormColumn]) -> None:
    # The + that opens a group of columns stands above the next one.
    after_folded = {at + 1 for at, column in columns.items() if column.is_folded}
    for at in sorted({*columns, *after_folded}):
        column = columns.get(at, FormColumn(PLAIN_WIDTH))
        element = add(
            child(frame, "cols", SHEET_ORDER), "col", min=at + 1, max=at + 1, width=column.width, customWidth=1
        )
        if column.style:
            element.set("style", str(book.styles.number(column.style)))
        if column.is_folded:
            element.attrib.update(hidden="1", outlineLevel="1")
        elif at in after_folded:
            element.set("collapsed", "1")


def _add_filter(frame: Element, form: Form) -> str:
    """Give a sheet's frame the form's filter buttons, and return the filter's range as a defined name spells it."""
    top, width = len(form.rows), len(form.columns)
    cells = f"$A${top}:${letters(min(width + _SPARE_COLUMNS, LAST_COLUMN) - 1)}${top + max(len(form.records), 1)}"
    buttons = child(frame, "autoFilter", SHEET_ORDER)
    buttons.set("ref", cells.replace("$", ""))
    for column in range(width, min(width + _SPARE_COLUMNS, LAST_COLUMN)):
        add(buttons, "filterColumn", colId=column, hiddenButton=1)
    return cells


def _freeze_columns(frame: Element, form: Form) -> None:
    for view in frame.iterfind("{*}sheetViews/{*}sheetView"):
        remove(view, "pane", "selection")
        top, left = len(form.rows), form.frozen_columns
        first = address(top, left)
        add(view, "pane", xSplit=left, ySplit=top, topLeftCell=first, activePane="bottomRight", state="frozen")
        add(view, "selection", pane="bottomRight", activeCell=first, sqref=first)


def _set_up(frame: Element, form: Form) -> None:
    for page in frame.findall("{*}pageSetup"):
        page.set("orientation", "landscape" if form.is_landscape else "portrait")
        if form.pages_wide > 1:
            page.set("fitToWidth", str(form.pages_wide))
    if frame.find("{*}pageMargins") is None:
        child(frame, "pageMargins", SHEET_ORDER).attrib.update(_MARGINS)
    if form.frozen_columns:
        _freeze_columns(frame, form)
    if form.fits_rows:
        child(frame, "sheetFormatPr", SHEET_ORDER).attrib.pop("customHeight", "")
    if form.frozen_rows:
        insert(child(frame, "sheetPr", SHEET_ORDER), 0, "tabColor", rgb=f"FF{look.GOLD}")
        freeze_rows(add(child(frame, "sheetViews", SHEET_ORDER), "sheetView", workbookViewId=0), form.frozen_rows)


def _any_cell_xml(value: Cell, style: int, zero: date) -> str:
    """As `cell_xml`, but also for what only a keeper's own file can hold: an error value, or an infinite number."""
    if isinstance(value, Fault):
        if value.shown in _ERRORS:
            return f'" s="{style}" t="e"><v>{value.shown}</v></c>'
        value = value.shown
    is_blank = value == "" or (isinstance(value, float) and not math.isfinite(value))
    return cell_xml(None if is_blank else value, style, zero)


def _fitted_height(widths: Mapping[int, float], record: Sequence[Cell]) -> str:
    """The attribute that makes a row tall enough for its wrapped text. LibreOffice fits only an edited row.

    `widths` are those of the columns that wrap.
    """
    wrapped = (
        len(textwrap.wrap(cell, int(width)))
        for at, width in widths.items()
        if at < len(record) and isinstance(cell := record[at], str) and len(cell) > width
    )
    lines = min(max(wrapped, default=1), _MOST_LINES)
    return f' ht="{look.ROW_HEIGHT + look.LINE_HEIGHT * (lines - 1)}"' if lines > 1 else ""


def _rows_xml(book: EditableBook, form: Form) -> Iterator[bytes]:
    zero = day_zero(book.workbook.date1904)
    column_name = lru_cache(maxsize=None)(letters)

    def styled(value: Cell, style: Style | None) -> str:
        return _any_cell_xml(value, book.styles.number(style) if style else 0, zero)

    @lru_cache(maxsize=_CELLS_REMEMBERED, typed=True)
    def typed(value: Cell, at: int) -> str:
        column = form.columns.get(at)
        return styled(value, look.typed_style(value, column.style if column else None))

    for number, row in enumerate(form.rows, 1):
        cells = [f'<c r="{column_name(at)}{number}{styled(*cell)}' for at, cell in sorted(row.cells.items())]
        if cells or row.height:
            yield f'<row r="{number}"{height_xml(row.height) if row.height else ""}>{"".join(cells)}</row>'.encode()
    wrapping = {at: each.width for at, each in form.columns.items() if each.style and each.style.wrap}
    for number, record in enumerate(form.records, len(form.rows) + 1):
        cells = [
            f'<c r="{column_name(at)}{number}{typed(cell, at)}' for at, cell in enumerate(record) if cell is not None
        ]
        if cells:
            height = _fitted_height(wrapping, record) if form.fits_rows else ""
            yield f'<row r="{number}"{height}>{"".join(cells)}</row>'.encode()


def write_form(book: EditableBook, sheet: str, form: Form) -> None:
    """Put a form on a sheet, in place of its cells, widths and dropdowns. The rest of its set-up stays."""
    part = book.workbook.sheets[sheet]
    frame = SheetXml(book.package.stream(part)).frame
    remove(frame, "dimension", "cols", "dataValidations")
    _set_columns(book, frame, form.columns)
    _set_up(frame, form)
    if form.pages_wide > 1:
        columns, rows = f"$A:${letters(form.frozen_columns - 1)}", f"${len(form.rows)}:${len(form.rows)}"
        book.workbook.define(sheet, "_xlnm.Print_Titles", f"{columns},{quoted_sheet(sheet)}!{rows}")
    if form.has_filter:
        book.workbook.define(sheet, "_xlnm._FilterDatabase", _add_filter(frame, form), hidden=True)
    for validation in form.validations:
        add_validation(frame, validation)
    if form.comments:
        add_comments(book, sheet, frame, form.comments)
    book.package.put(part, with_rows(frame, _rows_xml(book, form)))
