"""Draws Player Card: a player's figures, record by power, latest games and chart, looked up in the reports."""

from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.styles import Border, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look
from dipxl.model.grid import letters
from dipxl.model.look import HINT, SUBHEAD
from dipxl.model.powers import POWERS
from dipxl.model.sheets import SPARE_NAMES
from dipxl.model.table import Column
from dipxl.model.update_record import NAMES, fact, shown_fact
from dipxl.workbook.stock.drawing import pieces
from dipxl.workbook.stock.drawing.pieces import formula, put, report_cell, report_column, row_of

SHOWN = 50
PICK = "B5"
#: The row of the history's header.
TOP = 25
_RECORD = 11
_RESULTS = ("win", "draw", "loss")

_FIGURES = (
    ("Rating", "C"),
    ("Peak", "D"),
    ("Rank", "A"),
    ("Ladder", ""),
    ("Games", "E"),
    ("Wins", "F"),
    ("Draws", "G"),
    ("Losses", "H"),
)
_HISTORY = (
    *((Column("Game"), "B"), (Column("Finished", "date"), "C"), (Column("Power"), "D"), (Column("Result"), "F")),
    *((Column("Before", "mixed"), "G"), (Column("Change", "mixed"), "H")),
    *((Column("After", "mixed"), "I"), (Column("Opponents", "number", 1), "J")),
)
# The workings, in hidden columns.
_NAME, _RATINGS_ROW, _LADDER_ROW, _ENTRIES, _SHOWN = (f"$K${row}" for row in range(1, 6))
_DECIMALS = "$K$7"
_HISTORY_TAB = '"&$K$6&"'
#: More than any row number, so that a game's number and its row fit in one figure that sorts by the first.
_SPAN = 2**21


def draw(sheet: Worksheet) -> None:
    pieces.set_up_formula_sheet(sheet, (24, 15, 13, 12, 11, 11, 11, 13), TOP + SHOWN)
    # Fifty games take a second page. Fitting them on one would shrink the card to half its width.
    sheet.page_setup.fitToHeight = 0
    put(sheet, "A1", "Player Card", look.TITLE)
    put(sheet, "A5", "Pick a player", look.Style(bold=True))
    put(sheet, PICK, None, look.ENTRY)
    sheet.merge_cells("B5:D5")
    pieces.dropdown(sheet, PICK, NAMES)
    provisional = 'IF(C9="-","Provisional: too few games for a rank.","")'
    remark = (
        f'IF({PICK}="","Blank shows the leader.",IF({_RATINGS_ROW}=0,"That name is not on Ratings.",{provisional}))'
    )
    formula(sheet, "E5", remark, HINT._replace(indent=1))
    formula(sheet, "A7", f'IF({_RATINGS_ROW}=0,"",{report_cell("Ratings", "B", _RATINGS_ROW)})', SUBHEAD)
    _figures(sheet)
    _record_by_power(sheet)
    _history(sheet)
    _workings(sheet)
    _chart(sheet)


def _figures(sheet: Worksheet) -> None:
    pieces.header(sheet, 8, [Column(label, "number") for label, _ in _FIGURES])
    big = look.Style(size=16, bold=True, fill=look.TINT, align="right", indent=1)
    for at, (_, column) in enumerate(_FIGURES):
        ladder = f'IF({_LADDER_ROW}=0,"-",{report_cell("Leap Frog", "A", _LADDER_ROW)})'
        cell = report_cell("Ratings", column, _RATINGS_ROW)
        figure = f'IF(ISNUMBER({cell}),ROUND({cell},{_DECIMALS}),"-")' if column else ladder
        formula(sheet, f"{letters(at)}9", f'IF({_RATINGS_ROW}=0,"",{figure})', big)
    sheet.row_dimensions[9].height = 30


def _record_by_power(sheet: Worksheet) -> None:
    """One pass over History counts all the cells. A game that was reversed is left out, as it is on Ratings."""
    put(sheet, "D10", "Record by power", HINT._replace(indent=1))
    columns = [Column("Power"), *(Column(label, "number") for label in ("Games", "Wins", "Draws", "Losses"))]
    for at, column in enumerate(columns, 3):
        put(sheet, f"{letters(at)}{_RECORD}", column.header, look.header_style(column)._replace(indent=1))
    for turn, power in enumerate((*POWERS, "Other")):
        row, first = _RECORD + 1 + turn, 1 + len(_RESULTS) * turn
        counts = [f"SUM($N${first}:$N${first + 2})", *(f"$N${first + at}" for at in range(len(_RESULTS)))]
        # Other is for games on other maps, and those that name no powers.
        is_blank = f"{_RATINGS_ROW}=0" if power in POWERS else f"{counts[0]}=0"
        plain, figure = look.body_style(columns[0]), look.body_style(Column("", "mixed"))
        if power in POWERS:
            put(sheet, f"D{row}", power, plain)
        else:
            plain, figure = plain._replace(rule=""), figure._replace(rule="")
            formula(sheet, f"D{row}", f'IF({is_blank},"","{power}")', plain)
        for at, count in enumerate(counts, 4):
            formula(sheet, f"{letters(at)}{row}", f'IF({is_blank},"",{count})', figure)
        sheet.row_dimensions[row].height = 20
    bins = len(_RESULTS) * (len(POWERS) + 1)
    for row in range(1, bins + 1):
        sheet[f"M{row}"] = row
    for row, result in enumerate(_RESULTS, 1):
        sheet[f"L{row}"] = result
    numbers, powers, players, results = (report_column(_HISTORY_TAB, column) for column in "ADEF")
    counted = f'({players}={_NAME})*ISERROR(FIND("|"&{numbers}&"|",$K$8))'
    power = f"IFERROR(MATCH({powers},$D${_RECORD + 1}:$D${_RECORD + len(POWERS)},0)-1,{len(POWERS)})"
    kinds = f"IF({counted},{len(_RESULTS)}*{power}+IFERROR(MATCH({results},$L$1:$L$3,0),{bins + 1}),{bins + 1})"
    formula(sheet, f"N1:N{bins}", f"IFERROR(FREQUENCY({kinds},$M$1:$M${bins}),0)", is_array=True)


def _history(sheet: Worksheet) -> None:
    span = f'IF({_ENTRIES}>{SHOWN},"last {SHOWN} of "&{_ENTRIES},"all "&{_ENTRIES})'
    formula(sheet, f"A{TOP - 1}", f'IF({_ENTRIES}=0,"No rated games","History: "&{span}&", oldest first")', SUBHEAD)
    pieces.header(sheet, TOP, [column for column, _ in _HISTORY])
    for row in range(TOP + 1, TOP + SHOWN + 1):
        for at, (column, source) in enumerate(_HISTORY):
            cell = report_cell(_HISTORY_TAB, source, f"$L{row}")
            places = _DECIMALS if column.kind == "mixed" else 1
            shown = f"ROUND({cell},{places})" if column.kind in ("mixed", "number") else f'IF({cell}="","",{cell})'
            style = look.body_style(column)._replace(rule="")
            if column.header == "Change":
                style = look.signed(style)
            formula(sheet, f"{letters(at)}{row}", f'IF($L{row}=0,"",{shown})', style)
    rule = Border(bottom=Side("thin", color=f"FF{look.RULE}"))
    pieces.conditional_format(sheet, f"A{TOP + 1}:H{TOP + SHOWN}", f'$A{TOP + 1}<>""', DifferentialStyle(border=rule))


def _workings(sheet: Worksheet) -> None:
    first, last = TOP + 1, TOP + SHOWN
    formula(sheet, "K1", f'IF({PICK}="",{shown_fact("player 1")},TRIM({PICK}))')
    formula(sheet, "K2", row_of("Ratings", _NAME))
    formula(sheet, "K3", row_of("Leap Frog", _NAME))
    players, numbers = report_column(_HISTORY_TAB, "E"), report_column(_HISTORY_TAB, "A")
    is_his = f"({players}={_NAME})*ISNUMBER({numbers})"
    formula(sheet, "K4", f"IF({_RATINGS_ROW}=0,0,IFERROR(SUMPRODUCT({is_his}),0))")
    formula(sheet, "K5", f"MIN({_ENTRIES},{SHOWN})")
    formula(sheet, "K6", f'IF(ISERROR(INDIRECT("History!A1")),"{SPARE_NAMES["History"]}","History")')
    formula(sheet, "K7", f"IF(ISNUMBER({fact('decimals')}),{fact('decimals')},2)")
    formula(sheet, "K8", f'IFERROR({fact("reversed")}&"","")')
    # His latest games first. Going by the game's number keeps the order right if History has been sorted.
    latest = f"IFERROR(LARGE(IF({is_his},{numbers}*{_SPAN}+ROW({numbers}),0),J{first}:J{last}),0)"
    formula(sheet, f"K{first}:K{last}", latest, is_array=True)
    formula(sheet, f"M{TOP}", f"{_ENTRIES}-{_SHOWN}")
    formula(sheet, f"N{TOP}", f"IF({_SHOWN}=0,N(A9),E{first})")
    for turn, row in enumerate(range(first, last + 1), 1):
        sheet[f"J{row}"] = turn
        formula(sheet, f"L{row}", f"IF(J{row}>{_SHOWN},0,MOD(INDEX($K${first}:$K${last},{_SHOWN}-J{row}+1),{_SPAN}))")
        # Past his last game the chart's point stays where it is, as a blank would plot as zero.
        formula(sheet, f"M{row}", f"M{row - 1}+(L{row}>0)")
        formula(sheet, f"N{row}", f"IF(L{row}=0,N{row - 1},G{row})")
    pieces.hide_columns(sheet, 9, 13)


def _chart(sheet: Worksheet) -> None:
    chart = ScatterChart(scatterStyle="lineMarker")
    line = Series(
        Reference(sheet, 14, TOP, 14, TOP + SHOWN), Reference(sheet, 13, TOP, 13, TOP + SHOWN), title="Rating"
    )
    line.smooth = False
    line.graphicalProperties.line.solidFill, line.graphicalProperties.line.width = look.NAVY, 25_000
    line.marker.symbol, line.marker.size = "circle", 5
    line.marker.graphicalProperties.solidFill = line.marker.graphicalProperties.line.solidFill = look.NAVY
    chart.series.append(line)
    pieces.style_chart(chart, 9.9, 7.2)
    chart.x_axis.axPos = "b"
    put(sheet, "A10", "Rating, by number of games played", HINT)
    sheet.add_chart(chart, "A11")
