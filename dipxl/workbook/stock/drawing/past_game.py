"""Calculator's workings for a game loaded from History: who sat where, their ratings that day, and who shared."""

from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model.powers import POWERS
from dipxl.model.sheets import SPARE_NAMES
from dipxl.workbook.stock.drawing.pieces import formula, report_cell, report_column

PICK = "B4"
_TYPED, _TAB, _NAME, NUMBER, _NAMESAKE, _SEATS = (f"$M${row}" for row in range(1, 7))
_BY_POWER, _FIRST_ROW = "$N$1", "$N$2"
#: More than any row number, so that a game's number and its row fit in one figure that sorts by the first.
_SPAN = 2**21
_IN_A_REFERENCE = f'"&{_TAB}&"'
_NUMBERS, _GAMES, _POWERS, _PLAYERS, _RESULTS = (report_column(_IN_A_REFERENCE, column) for column in "ABDEF")

#: Each is a test, and what to say if it holds.
TROUBLES = (
    (f'AND({_TYPED}<>"",{NUMBER}=0)', "That game is not on History. Type its name as it is there, or clear the cell."),
    (f"{_NAMESAKE}<>{NUMBER}", "Several games have that name. Type its No. on History after a #, as #58."),
    (f"{_SEATS}>{len(POWERS)}", "That game has more than seven players, so it does not fit here."),
)


def _cell(column: str, row: str) -> str:
    return report_cell(_IN_A_REFERENCE, column, row)


def _once_loaded(sheet: Worksheet, address: str, text: str, needs: str = NUMBER) -> None:
    """Put in an array formula that searches History only while a game is asked for."""
    formula(sheet, address, f"IF({needs}=0,0,IFERROR({text},0))", is_array=True)


def draw(sheet: Worksheet, powers: str) -> None:
    """Draw the cells that find the game, by its name or else its No. `powers` is the range of the powers' names."""
    formula(sheet, "M1", f"TRIM({PICK})")
    formula(sheet, "M2", f'IF(ISERROR(INDIRECT("History!A1")),"{SPARE_NAMES["History"]}","History")')
    formula(sheet, "M3", f'IF(LEFT({_TYPED},5)="game ",MID({_TYPED},6,255),{_TYPED})')
    played = f'ISNUMBER({_NUMBERS})*({_RESULTS}<>"reversal")'
    is_asked = f"LEN({_TYPED})"
    for row, is_it in (
        (3, f'({_GAMES}&""={_TYPED})'),
        (4, f'({_GAMES}&""={_NAME})'),
        (5, f'({_NUMBERS}&""=SUBSTITUTE({_NAME},"#",""))'),
    ):
        for column, end in (("N", "MAX"), ("O", "MIN")):
            _once_loaded(sheet, f"{column}{row}", f"{end}(IF({played}*{is_it},{_NUMBERS}))", is_asked)
    formula(sheet, "M4", "IF(N3>0,N3,IF(N4>0,N4,N5))")
    formula(sheet, "M5", "IF(N3>0,O3,IF(N4>0,O4,O5))")
    is_in = f"({_NUMBERS}={NUMBER})"
    _once_loaded(sheet, "M6", f"SUM(1*{is_in})")
    _once_loaded(sheet, "N1", f"1*(SUM({is_in}*ISNUMBER(MATCH({_POWERS},{powers},0)))={_SEATS})")
    _once_loaded(sheet, "N2", f"MAX({is_in}*ROW({_NUMBERS}))")


def remark() -> str:
    """A whole formula that says which game is loaded."""
    seats = f'IF({_BY_POWER}=1,""," Its powers are not these, so the players just fill the rows.")'
    loaded = f'{_cell("B", _FIRST_ROW)}&" (No. "&{NUMBER}&" on History), with the ratings of that day."&{seats}'
    return f'IF({NUMBER}=0,"Optional: type a game from History, then change who won.",{loaded})'


def seat(sheet: Worksheet, row: int, turn: int) -> None:
    """Draw one seat's workings: in AA its row on History, and in AB, AC and AD its player, result and score."""
    is_in = f"({_NUMBERS}={NUMBER})"
    by_power = f"MAX({is_in}*({_POWERS}=A{row})*ROW({_NUMBERS}))"
    _once_loaded(sheet, f"AA{row}", f"IF({_BY_POWER}=1,{by_power},SMALL(IF({is_in},ROW({_NUMBERS})),{turn}))")
    for column, source in (("AB", "E"), ("AC", "F"), ("AD", "H")):
        formula(sheet, f"{column}{row}", f'IF(AA{row}=0,"",{_cell(source, f"AA{row}")})')
    # Whoever sits there now had that day the rating with which he began his next game, if he has played since.
    since = f"ISNUMBER({_NUMBERS})*({_NUMBERS}>={NUMBER})*({_PLAYERS}=J{row})"
    _once_loaded(sheet, f"AE{row}", f"MOD(MIN(IF({since},{_NUMBERS}*{_SPAN}+ROW({_NUMBERS}))),{_SPAN})")


def rating_that_day(row: int, otherwise: str) -> str:
    return f"IF(AE{row}=0,{otherwise},{_cell('G', f'AE{row}')})"
