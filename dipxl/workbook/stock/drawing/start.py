"""Draws Start: what the workbook is, the top board with its chart, and the links to the other sheets."""

from openpyxl.chart import BarChart, Reference
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look, start_links, update_record
from dipxl.model.grid import letters
from dipxl.model.look import HINT, SUBHEAD
from dipxl.model.table import Column
from dipxl.model.update_record import shown_fact
from dipxl.workbook.stock.drawing.pieces import formula, header, put, set_up_formula_sheet, style_chart

_COLUMNS = (Column("Rank", "number"), Column("Player", "name"), Column("Rating", "mixed"), Column("Peak", "mixed"))
_TOP, _GUIDE = 6, 17
#: The links stand beside the chart, outside what is printed.
_LINK_COLUMN = "G"
_GUIDE_LINES = (
    (
        "Read",
        "This is a rating list for the board game Diplomacy. Ratings is the list. The gold tabs are for typing in, "
        "the blue ones are reports that every Update rewrites, and the green ones need nothing but Excel.",
    ),
    (
        "Type",
        "Type each result on Games. Live shows the ratings as you type, and who has moved since the last Update. "
        "If this workbook has no Live, dipxl.html can add it.",
    ),
    (
        "Update",
        "Save and close this workbook, open dipxl.html in your browser, drop the workbook on it, and press Download. "
        "If Excel has a dipxl ribbon, press Update ratings instead. Checks names any cell that needs mending.",
    ),
    (
        "Try",
        "Add a new row to Games with a game's name, the Result to try and the Status what-if. After an Update, the "
        "What If sheet shows its effect. Never give that Status to a rated game's own row: it would leave the list.",
    ),
    (
        "Publish",
        "Type a new name in Latest issue on Settings, then Update. That issue of the list is kept on Published, and "
        "you get a bulletin to send round.",
    ),
    (
        "Hand over",
        "Email this file to the next keeper, with a link to dipxl.html. The workbook holds every game, setting and "
        "published issue, and has no macros. If you have no dipxl.html, ask whoever set up this list for it.",
    ),
)


def draw(sheet: Worksheet) -> None:
    set_up_formula_sheet(sheet, (12, 30, 11, 11, 3, 64), _GUIDE + len(_GUIDE_LINES))
    formula(sheet, "A1", shown_fact("list name"), look.TITLE)
    put(sheet, f"A{_TOP - 1}", "Top board", SUBHEAD)
    header(sheet, _TOP, _COLUMNS)
    for at, name in enumerate(update_record.TOP_BOARD):
        place, column = divmod(at, len(_COLUMNS))
        style = look.body_style(_COLUMNS[column], tinted=place == 0)
        formula(sheet, f"{letters(column)}{_TOP + 1 + place}", shown_fact(name), style._replace(wrap=column == 1))
        sheet.row_dimensions[_TOP + 1 + place].height = 28
    formula(sheet, f"A{_TOP + 8}", shown_fact("coverage"), HINT)
    _chart(sheet)
    put(sheet, f"A{_GUIDE - 1}", "How it works", SUBHEAD)
    for row, (label, words) in enumerate(_GUIDE_LINES, _GUIDE):
        put(sheet, f"A{row}", label, look.body_style(Column("", "name"))._replace(indent=0))
        put(sheet, f"B{row}", words, look.body_style(Column("", "prose")))
        sheet.merge_cells(f"B{row}:F{row}")
        sheet.row_dimensions[row].height = 36
    _links(sheet)
    _name_differences(sheet)
    for workings in ("J", start_links.NAME_COLUMN, start_links.COUNT_COLUMN):
        sheet.column_dimensions[workings].hidden = True


def _chart(sheet: Worksheet) -> None:
    chart = BarChart()
    chart.type, chart.gapWidth = "bar", 60
    chart.add_data(Reference(sheet, 3, _TOP, 3, _TOP + 7), titles_from_data=True)
    chart.set_categories(Reference(sheet, 2, _TOP + 1, 2, _TOP + 7))
    chart.series[0].graphicalProperties.solidFill = look.NAVY
    chart.x_axis.scaling.orientation = "maxMin"
    chart.x_axis.axPos, chart.y_axis.axPos, chart.y_axis.crosses = "l", "b", "max"
    style_chart(chart, 12, 7.7)
    sheet.add_chart(chart, f"F{_TOP}")


def _links(sheet: Worksheet) -> None:
    put(sheet, f"{_LINK_COLUMN}{_TOP - 1}", "Go to", SUBHEAD._replace(indent=1))
    sheet.column_dimensions[_LINK_COLUMN].width = 16
    for place, name in enumerate(start_links.LINKED, 1):
        sheet[f"{start_links.NAME_COLUMN}{place}"] = name
        formula(sheet, f"{start_links.COUNT_COLUMN}{place}", start_links.count(place))
        style = look.Style(underline=True, colour=look.LINK, indent=1)
        formula(sheet, f"{_LINK_COLUMN}{_TOP - 1 + place}", start_links.link(place), style)


def _name_differences(sheet: Worksheet) -> None:
    """Name the count of changes, for a Player Card or a Calculator of an older version that the keeper has kept."""
    formula(sheet, "J1", update_record.changes_on())
    differences = DefinedName(update_record.DIFFERENCES, attr_text="Start!$J$1")
    sheet.parent.defined_names[update_record.DIFFERENCES] = differences  # type: ignore[union-attr]
