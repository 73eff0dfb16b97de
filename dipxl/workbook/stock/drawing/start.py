"""Draws Start: what the workbook is, the top board with its chart, and the sums behind the status line."""

from openpyxl.chart import BarChart, Reference
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look, update_record
from dipxl.model.grid import letters
from dipxl.model.look import HINT, SUBHEAD
from dipxl.model.table import Column
from dipxl.model.update_record import shown_fact
from dipxl.workbook.stock.drawing.pieces import formula, header, hide_columns, put, set_up_formula_sheet, style_chart

_COLUMNS = (Column("Rank", "number"), Column("Player", "name"), Column("Rating", "mixed"), Column("Peak", "mixed"))
_TOP, _GUIDE = 6, 17
_GUIDE_LINES = (
    (
        "Read",
        "This is a rating list for the board game Diplomacy. Ratings is the list. The gold tabs are for typing in, "
        "the blue ones are reports that every Update rewrites, and the green ones need nothing but Excel.",
    ),
    (
        "Update",
        "Type each result on Games. With nothing installed: save and close this workbook, open dipxl.html in your "
        "browser, drop the workbook on it, and press Download. Checks names any cell that needs mending.",
    ),
    (
        "Get dipxl",
        "Ask whoever set up this list for dipxl.html. Anyone who has dipxl installed makes it with "
        "dipxl page -o dipxl.html, and can also Update with dipxl update on the closed file, or with the ribbon's "
        "Update ratings after dipxl addin install.",
    ),
    (
        "Try",
        "Give a row of Games the Status what-if, and the What If sheet shows its effect while the official list "
        "stays as it is. To publish the list, type a new name in Latest issue on Settings, then Update.",
    ),
    (
        "Hand over",
        "Email this file and dipxl.html to the next keeper. The workbook holds every game, setting and published "
        "issue, and has no macros. An installed dipxl keeps the last five versions in the folder dipxl-backups.",
    ),
)


def draw(sheet: Worksheet) -> None:
    set_up_formula_sheet(
        sheet,
        (12, 30, 11, 11, 3, 64),
        _GUIDE + len(_GUIDE_LINES) + 1,
    )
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
        sheet.row_dimensions[row].height = 40
    _count_differences(sheet)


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


def _count_differences(sheet: Worksheet) -> None:
    """Name the count of changes, for a Player Card or a Calculator of an older version that the keeper has kept."""
    formula(sheet, "H1", update_record.changes_on())
    hide_columns(sheet, 7, 7)
    differences = DefinedName(update_record.DIFFERENCES, attr_text="Start!$H$1")
    sheet.parent.defined_names[update_record.DIFFERENCES] = differences  # type: ignore[union-attr]
