"""Native charts under the findings, drawn from the cells of the other sheets."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import AxDataSource, StrRef
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties, RegularTextRun
from openpyxl.styles import Color
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from dipxl.model import look
from dipxl.model.table import HEADER_ROW, Table

_PLAYERS_SHOWN = 14
_WIDTH_CM, _HEIGHT_CM, _ROWS_EACH = 22, 9, 15
#: A point, in the units of a drawing.
_POINT = 12_700


def _title(words: str, size: int) -> Title:
    font = CharacterProperties(sz=size * 100, b=size > 10, solidFill=look.NAVY)
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=font), r=[RegularTextRun(font, words)])
    return Title(Text(rich=RichText(p=[paragraph])), overlay=False)


def _line(colour: str, points: float) -> GraphicalProperties:
    return GraphicalProperties(ln=LineProperties(solidFill=colour, w=int(points * _POINT)))


def _style_series(series: Series, header: str, is_main: bool, is_joined: bool) -> None:
    colour = look.NAVY if is_main else look.RED if header == "Chance" else look.GREY
    series.smooth = False
    if is_joined or header == "Chance":
        series.spPr, series.marker = _line(colour, 2.5 if is_main else 1), Marker("none")
    else:
        series.spPr = GraphicalProperties(ln=LineProperties(noFill=True))
        fill = GraphicalProperties(solidFill=colour, ln=LineProperties(solidFill=colour))
        series.marker = Marker("circle" if is_main else "dash", size=9, spPr=fill)


def _chart(book: Workbook, table: Table, title: str, headers: Sequence[str], step: int, is_joined: bool) -> LineChart:
    """Returns a chart of these columns, of which the first names the axis. The table's first column gives labels."""
    chart, sheet = LineChart(), book[table.name]
    columns = [table.headers.index(header) for header in headers]
    labels = Reference(sheet, 1, HEADER_ROW + 1, 1, table.last_row)
    for column in columns:
        chart.add_data(Reference(sheet, column + 1, HEADER_ROW, column + 1, table.last_row), titles_from_data=True)
    chart.set_categories(labels)
    for header, series in zip(headers, chart.series, strict=True):
        _style_series(series, header, header == headers[0], is_joined)
        if not is_joined:
            series.cat = AxDataSource(strRef=StrRef(str(labels)))
    figures = [cell for row in table.rows for at in columns if isinstance(cell := row[at], int | float)]
    chart.y_axis.scaling.min = step * (ceil(min(figures) / step) - 1) if min(figures) else 0
    chart.y_axis.scaling.max = step * (floor(max(figures) / step) + 1) if max(figures) != 100 else 100
    chart.y_axis.majorGridlines = ChartLines(_line(look.RULE, 0.75))
    chart.y_axis.number_format = "0"
    chart.x_axis.tickLblPos, chart.x_axis.axPos = "low", "b"
    for axis, words in (
        (chart.x_axis, "Handicap, %" if table.name == "Handicap" else table.headers[0]),
        (chart.y_axis, headers[0]),
    ):
        axis.title, axis.delete = _title(words, 10), False
    chart.title, chart.roundedCorners = _title(title, 13), False
    chart.width, chart.height = _WIDTH_CM, _HEIGHT_CM
    return chart


def _charts(book: Workbook, handicaps: Table, systems: Table, order: Table, chances: Table) -> Iterator[LineChart]:
    """Yields each chart that has something to show."""
    scores = ("Score", "High", "Low", "Chance")
    if handicaps.rows[0][handicaps.headers.index("Low")] is not None:
        yield _chart(book, handicaps, "How well each handicap picks the sharers", scores, 5, True)
        yield _chart(book, systems, "How well each system picks the sharers", scores, 5, False)
    if chances.rows:
        yield _chart(book, chances, "Whether Skill's chances come true, in percent", ("Taken", "Forecast"), 5, True)
    if top := [row for row in order.rows[:_PLAYERS_SHOWN] if row[order.headers.index("Rating")] is not None]:
        title = f"The top {len(top)}, and their ratings in other orders"
        yield _chart(book, order._replace(rows=top), title, ("Rating", "Highest", "Lowest"), 100, False)


def draw(book: Workbook, tables: Sequence[Table]) -> None:
    """Adds the charts under the findings, which are on the workbook's first sheet."""
    named = {table.name: table for table in tables}
    sheet = book.worksheets[0]
    for number, chart in enumerate(
        _charts(book, named["Handicap"], named["Systems"], named["Order"], named["Chances"])
    ):
        sheet.add_chart(chart, f"A{named['Findings'].last_row + 2 + number * _ROWS_EACH}")
    # On one upright page, so that no chart is cut in two.
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation = "portrait"
    sheet.page_margins = PageMargins(0.5, 0.5, 0.5, 0.5)
    sheet.print_options.horizontalCentered = True
    sheet.sheet_properties.tabColor = Color(f"FF{look.NAVY}")
