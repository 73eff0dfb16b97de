"""Draws Player Card: a player's figures, record by power, latest games and chart, looked up in the reports."""

from itertools import pairwise

from openpyxl.chart import Reference, ScatterChart, Series
from openpyxl.styles import Border, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import card_index, look, update_record
from dipxl.model.card_index import BAR, DIGITS, SHOWN
from dipxl.model.grid import column_number, letters, literal
from dipxl.model.look import HINT, SUBHEAD
from dipxl.model.powers import POWERS
from dipxl.model.table import Column
from dipxl.model.update_record import NAMES, fact, shown_fact
from dipxl.workbook.stock.drawing import lookups, pieces
from dipxl.workbook.stock.drawing.lookups import NUMBER, PLAYER, History, report_cell, row_of
from dipxl.workbook.stock.drawing.pieces import formula, put

PICK = "B5"
#: The row of the history's header.
TOP = 25
_FIRST, _LAST = TOP + 1, TOP + SHOWN
_RECORD = 11

#: Each figure, and its column on Ratings.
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
_GAME_COLUMNS = (
    (Column("Game"), lookups.GAME),
    (Column("Finished", "date"), lookups.FINISHED),
    (Column("Power"), lookups.POWER),
    (Column("Result"), lookups.RESULT),
    (Column("Before", "mixed"), lookups.BEFORE),
    (Column("Change", "mixed"), lookups.CHANGE),
    (Column("After", "mixed"), lookups.AFTER),
    (Column("Opponents", "number", 1), lookups.OPPONENTS),
)
# The workings, in hidden columns.
_TYPED, _RATINGS_ROW, _LADDER_ROW, _NAME, _SOUGHT, _DECIMALS = (f"$K${row}" for row in range(1, 7))
_INDEX_ROW, _LINE, _ENTRIES, _WANTED, _SHOWN = (f"$K${row}" for row in range(7, 12))
_HISTORY = History("$K$12", "$K$13")
#: Each game's row on History is sought in the columns from this one on.
_FIRST_STEP = column_number("O")
#: However History is sorted, a game of this many players is found. In its own order, or by Player, any game is.
MOST_SEATS = 10


def draw(sheet: Worksheet) -> None:
    pieces.set_up_formula_sheet(sheet, (24, 15, 13, 12, 11, 11, 11, 13), _LAST)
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
    formula(sheet, "A7", _NAME, SUBHEAD)
    _figures(sheet)
    _record_by_power(sheet)
    _games(sheet)
    _find_player(sheet)
    _find_games(sheet)
    pieces.hide_columns(sheet, column_number("J"), _FIRST_STEP + MOST_SEATS)
    _chart(sheet)
    _fit_one_page(sheet)


def _figures(sheet: Worksheet) -> None:
    pieces.header(sheet, 8, [Column(label, "number") for label, _ in _FIGURES])
    big = look.Style(size=16, bold=True, fill=look.EMPHASIS, align="right", indent=1)
    for at, (_, column) in enumerate(_FIGURES):
        ladder = f'IF({_LADDER_ROW}=0,"-",{report_cell("Leap Frog", "A", _LADDER_ROW)})'
        cell = report_cell("Ratings", column, _RATINGS_ROW)
        figure = f'IF(ISNUMBER({cell}),ROUND({cell},{_DECIMALS}),"-")' if column else ladder
        formula(sheet, f"{letters(at)}9", f'IF({_RATINGS_ROW}=0,"",{figure})', big)
    sheet.row_dimensions[9].height = 30


def _record_by_power(sheet: Worksheet) -> None:
    """Draw the record. Each of its cells counts one letter in the player's line of the index."""
    put(sheet, "D10", "Record by power", HINT._replace(indent=1))
    columns = [Column("Power"), *(Column(label, "number") for label in ("Games", "Wins", "Draws", "Losses"))]
    for at, column in enumerate(columns, 3):
        put(sheet, f"{letters(at)}{_RECORD}", column.header, look.header_style(column)._replace(indent=1))
    for row, (power, codes) in enumerate(card_index.LETTERS.items(), _RECORD + 1):
        counts = [f'LEN({_LINE})-LEN(SUBSTITUTE({_LINE},"{code}",""))' for code in codes]
        plain, figure = look.body_style(columns[0]), look.body_style(Column("", "mixed"))
        if power in POWERS:
            is_blank = f'{_LINE}=""'
            put(sheet, f"D{row}", power, plain)
        else:
            is_blank = f"{'+'.join(counts)}=0"
            plain, figure = plain._replace(rule=""), figure._replace(rule="")
            formula(sheet, f"D{row}", f'IF({is_blank},"","{power}")', plain)
        for at, count in enumerate((f"SUM(F{row}:H{row})", *counts), 4):
            formula(sheet, f"{letters(at)}{row}", f'IF({is_blank},"",{count})', figure)


def _games(sheet: Worksheet) -> None:
    span = f'"History: "&IF({_ENTRIES}>{SHOWN},"last {SHOWN} of ","all ")&{_ENTRIES}&", oldest first"'
    is_due = f'AND({_RATINGS_ROW}>0,{_LINE}="")'
    heading = (
        f'IF(OR({is_due},{_SHOWN}<{_WANTED}),"These games cannot be found on History. Update to see them.",'
        f'IF({_ENTRIES}=0,"No rated games",{span}))'
    )
    formula(sheet, f"A{TOP - 1}", heading, SUBHEAD)
    pieces.header(sheet, TOP, [column for column, _ in _GAME_COLUMNS])
    for row in range(_FIRST, _LAST + 1):
        for at, (column, source) in enumerate(_GAME_COLUMNS):
            cell = _HISTORY.cell(source, f"$L{row}")
            places = _DECIMALS if column.kind == "mixed" else 1
            shown = f"ROUND({cell},{places})" if column.kind in ("mixed", "number") else f'IF({cell}="","",{cell})'
            style = look.body_style(column)._replace(rule="")
            if column.header == "Change":
                style = look.signed(style)
            formula(sheet, f"{letters(at)}{row}", f'IF($J{row}>{_SHOWN},"",{shown})', style)
    rule = Border(bottom=Side("thin", color=f"FF{look.RULE}"))
    pieces.conditional_format(sheet, f"A{_FIRST}:H{_LAST}", f'$D{_FIRST}<>""', DifferentialStyle(border=rule))


def _find_player(sheet: Worksheet) -> None:
    """Draw the workings that find the player on the reports and in the index."""
    # The index is in the order of the names beside it. An earlier release's Update leaves none.
    line = report_cell(update_record.SHEET, "A", f"({_INDEX_ROW}+{fact('cards start')})")
    has_index = f"AND({_INDEX_ROW}>0,ISNUMBER({fact('cards start')}))"
    formulas = {
        _TYPED: f'IF({PICK}="",{shown_fact("player 1")},TRIM({PICK}))',
        _RATINGS_ROW: row_of("Ratings", _TYPED),
        _NAME: f'IF({_RATINGS_ROW}=0,"",{report_cell("Ratings", "B", _RATINGS_ROW)})',
        _SOUGHT: literal(_NAME),
        _LADDER_ROW: row_of("Leap Frog", _NAME),
        _DECIMALS: f"IF(ISNUMBER({fact('decimals')}),{fact('decimals')},2)",
        _INDEX_ROW: row_of(update_record.SHEET, _NAME),
        _LINE: f'IF({has_index},{line}&"","")',
        _ENTRIES: f'IFERROR(FIND("{BAR}",{_LINE})-1,0)',
        _WANTED: f"MIN({_ENTRIES},{SHOWN})",
        # A list with a game missing would mislead, so it is all of them or none.
        _SHOWN: f'IF(COUNTIF(L{_FIRST}:L{_LAST},">0")={_WANTED},{_WANTED},0)',
    }
    pieces.workings(sheet, formulas | _HISTORY.workings())


def _steps(row: int) -> dict[str, str]:
    """The formulas that find on History the player's row of the game whose No. is in K, and put it, or 0, in L.

    The first finds the game, and the second his first row from there on. That is the one unless History has been
    sorted. If it has, each further step goes on to the game's next row, until that is his.
    """
    number = f"$K{row}"
    steps = [f"{letters(_FIRST_STEP + at)}{row}" for at in range(MOST_SEATS + 1)]

    def is_his(step: str) -> str:
        return f"EXACT({_HISTORY.cell(PLAYER, step)},{_NAME})"

    formulas = {
        steps[0]: f"IF({number}=0,0,{_HISTORY.find(NUMBER, number)})",
        steps[1]: f"IF({steps[0]}=0,0,{_HISTORY.find(PLAYER, _SOUGHT, f'{steps[0]}-1')})",
    }
    for last, step in pairwise(steps[1:]):
        is_found = f"{_HISTORY.cell(NUMBER, last)}={number}" if last == steps[1] else is_his(last)
        formulas[step] = f"IF({last}=0,0,IF({is_found},{last},{_HISTORY.find(NUMBER, number, last)}))"
    return formulas | {f"L{row}": f"IF({steps[-1]}=0,0,IF({is_his(steps[-1])},{steps[-1]},0))"}


def _find_games(sheet: Worksheet) -> None:
    """Draw each game's workings: its turn in J, its No. in K, its row on History in L, and its point in M and N."""
    formula(sheet, f"M{TOP}", f"{_ENTRIES}-{_SHOWN}")
    formula(sheet, f"N{TOP}", f"IF({_SHOWN}=0,N(A9),E{_FIRST})")
    for turn, row in enumerate(range(_FIRST, _LAST + 1), 1):
        sheet[f"J{row}"] = turn
        number = f"1*MID({_LINE},{_ENTRIES}+2+{DIGITS}*(J{row}-1),{DIGITS})"
        formula(sheet, f"K{row}", f"IF(J{row}>{_WANTED},0,{number})")
        pieces.workings(sheet, _steps(row))
        # Past his last game the chart's point stays where it is, as a blank would plot as zero.
        formula(sheet, f"M{row}", f"$M${TOP}+MIN(J{row},{_SHOWN})")
        formula(sheet, f"N{row}", f"IF(J{row}>{_SHOWN},N{row - 1},G{row})")


def _fit_one_page(sheet: Worksheet) -> None:
    """Keep the card low enough to print on one page. A second would be printed even when it had no games on it."""
    heights = {4: 6, 6: 6, **dict.fromkeys(range(_RECORD + len(card_index.RECORD) + 1, TOP - 1), 4.5)}
    for row, height in (heights | dict.fromkeys(range(_FIRST, _LAST + 1), 14.25)).items():
        sheet.row_dimensions[row].height = height
    sheet.page_margins.top = sheet.page_margins.bottom = 0.4
    sheet.print_options.horizontalCentered = True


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
    pieces.style_chart(chart, 9.9, 5.9)
    chart.x_axis.axPos = "b"
    put(sheet, "A10", "Rating, by number of games played", HINT)
    sheet.add_chart(chart, "A11")
