"""Helpers for drawing the stock's sheets: styled cells, titles, dropdowns and charts."""

from collections.abc import Mapping, Sequence

from openpyxl.cell.cell import Cell
from openpyxl.chart import BarChart, ScatterChart
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look, update_record
from dipxl.model.grid import letters
from dipxl.model.look import Style
from dipxl.model.mark import MARK_CELL, formula_sheet_mark
from dipxl.model.table import Column, Value
from dipxl.workbook.stock.forms import is_landscape


def set_style(target: Cell | ColumnDimension, style: Style) -> None:
    underline = Side("thin", color=f"FF{style.rule}") if style.rule else None
    target.number_format = style.number_format
    target.font = Font(
        look.FONT, style.size, style.bold, color=f"FF{style.colour}", u="single" if style.underline else None
    )
    target.alignment = Alignment(style.align, "center", wrapText=style.wrap, indent=style.indent)
    target.border = Border(bottom=underline)
    if style.fill:
        target.fill = PatternFill("solid", fgColor=f"FF{style.fill}")


def put(sheet: Worksheet, address: str, value: Value, style: Style) -> None:
    sheet[address] = value
    set_style(sheet[address], style)


def formula(sheet: Worksheet, address: str, text: str, style: Style | None = None) -> None:
    """Put a formula, given without its =, in a cell."""
    sheet[address] = f"={text}"
    if style:
        # Editing a formula in a cell formatted as text would turn it into text.
        set_style(sheet[address], style._replace(number_format=style.number_format.replace("@", "General")))


def workings(sheet: Worksheet, formulas: Mapping[str, str]) -> None:
    """Put formulas in hidden cells. Each is given by the address that other formulas use for it, such as $K$1."""
    for address, text in formulas.items():
        formula(sheet, address.replace("$", ""), text)


def conditional_format(sheet: Worksheet, cells: str, test: str, style: DifferentialStyle) -> None:
    """Give cells a style for as long as a formula is true."""
    sheet.conditional_formatting.add(cells, Rule("expression", dxf=style, formula=[test]))


def header(sheet: Worksheet, row: int, columns: Sequence[Column]) -> None:
    """Draw a table's header from column A, for a table with no filter buttons."""
    for at, column in enumerate(columns):
        put(sheet, f"{letters(at)}{row}", column.header, look.header_style(column)._replace(indent=1))
    sheet.row_dimensions[row].height = look.HEADER_HEIGHT


def set_up(sheet: Worksheet, tab_colour: str, widths: Sequence[float]) -> None:
    """Set a sheet's tab colour, widths and row heights, and have it print one page wide."""
    sheet.sheet_properties.tabColor = f"FF{tab_colour}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.orientation = "landscape" if is_landscape(widths) else "portrait"
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = look.ROW_HEIGHT, True
    sheet.row_dimensions[1].height = look.TITLE_HEIGHT
    for at, width in enumerate(widths):
        sheet.column_dimensions[letters(at)].width = width


def set_up_formula_sheet(sheet: Worksheet, widths: Sequence[float], last_row: int) -> None:
    """Give a formula sheet its status line in A2, its mark in a hidden row 3, and a page without its workings."""
    set_up(sheet, look.GREEN, widths)
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.fitToHeight = 1
    sheet.print_area = f"A1:{letters(len(widths) - 1)}{last_row}"
    formula(sheet, "A2", update_record.status_line(), Style(bold=True, colour=look.GREEN))
    is_trouble = 'ISERROR(SEARCH("reports are up to date",$A$2))'
    conditional_format(sheet, "A2", is_trouble, DifferentialStyle(font=Font(color=f"FF{look.RED}")))
    put(sheet, MARK_CELL, formula_sheet_mark(), look.SMALL_PRINT)
    sheet.row_dimensions[sheet[MARK_CELL].row].hidden = True


def hide_columns(sheet: Worksheet, first: int, last: int) -> None:
    """Fold columns away in a group, so that the + above them brings them back."""
    for at in range(first, last + 1):
        column = sheet.column_dimensions[letters(at)]
        column.outlineLevel, column.hidden = 1, True
    sheet.column_dimensions[letters(last + 1)].collapsed = True


def dropdown(sheet: Worksheet, cells: str, source: str, hint: tuple[str, str] | None = None) -> None:
    """Add a list to pick from, or with no `source` just a hint. It never blocks anything else from being typed."""
    rule = DataValidation("list" if source else None, source or None, allow_blank=True)
    rule.showErrorMessage = False
    if hint:
        rule.showInputMessage, (rule.promptTitle, rule.prompt) = True, hint
    rule.add(cells)
    sheet.add_data_validation(rule)


def style_chart(chart: BarChart | ScatterChart, width: float, height: float) -> None:
    """Give a chart of one series plain axes and faint gridlines. Sizes are in centimetres."""
    chart.width, chart.height = width, height  # type: ignore[assignment]
    chart.legend, chart.roundedCorners = None, False
    chart.varyColors = chart.visible_cells_only = False
    faint = GraphicalProperties(ln=LineProperties(solidFill=look.RULE))
    chart.graphical_properties = faint
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.x_axis.majorGridlines = None
    chart.x_axis.spPr = chart.y_axis.spPr = faint
    chart.y_axis.number_format = "0"
    if chart.y_axis.majorGridlines:
        chart.y_axis.majorGridlines.spPr = faint
