"""Draws Calculator: the ODD scores of any table, in formulas that follow `systems/odd.py` step by step."""

from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look
from dipxl.model.columns import YES_NO
from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import letters
from dipxl.model.look import HINT
from dipxl.model.powers import POWERS
from dipxl.model.settings import Settings
from dipxl.model.table import Column
from dipxl.model.update_record import NAMES, RULES, dropdown_source, fact
from dipxl.workbook.stock.drawing import past_game, pieces
from dipxl.workbook.stock.drawing.pieces import formula, put, report_cell, row_of

FIRST, LAST = 7, 13
_COLUMNS = (
    *(Column("Power"), Column("Player"), Column("Or a rating", "mixed"), Column("Shares?")),
    *(Column("Before", "mixed"), Column("Score", "mixed"), Column("After", "mixed"), Column("Note")),
)
# The workings, in hidden columns. Each seat has its row, and these have the first six of K.
_ENTRY, _STAKE, _HANDICAP, _EXACT, _SIZE, _PARTS = (f"$K${row}" for row in range(1, 7))
_MISSING, _TROUBLE = "$L$1", "$L$2"
#: Where Settings has its header row, its names and its values.
_HEADER, _NAMES, _VALUES = "$P$1", "$P$2", "$P$3"
_SETTINGS = 'INDIRECT("Settings!A1:Z200")'
_DEALINGS, _LAST_WORKING = 18, 30
_SHARES = "yes|y|true|1|x|✓|✔|on|win|wins|won|winner|w|solo|draw|draws|drew|drawn|d|dias|tie|shared"
_LOSES = "|-|no|n|false|0|off|loss|lost|lose|loses|loser|l|out|eliminated|elim|survived|resigned|dropped|defeated"


def _all(column: str) -> str:
    return f"${column}${FIRST}:${column}${LAST}"


def draw(sheet: Worksheet) -> None:
    pieces.set_up_formula_sheet(sheet, (12, 28, 13, 11, 11, 11, 11, 48), LAST + 4)
    put(sheet, "A1", "Calculator: what would this game score?", look.TITLE)
    put(sheet, "A4", "Past game", look.Style(bold=True))
    put(sheet, past_game.PICK, None, look.ENTRY)
    formula(sheet, "C4", past_game.remark(), HINT._replace(indent=1))
    sheet.row_dimensions[4].height, sheet.row_dimensions[5].height = 22, 28
    put(
        sheet,
        "A5",
        "Pick five to seven players, or type their ratings. Put yes by the winner, or by each in the draw.",
        look.SUMMARY,
    )
    pieces.header(sheet, FIRST - 1, _COLUMNS)
    plain, figure = look.body_style(Column("")), look.body_style(Column("", "mixed"))
    signed = look.signed(figure)._replace(bold=True)
    for row, power in enumerate(POWERS, FIRST):
        put(sheet, f"A{row}", power, plain)
        put(sheet, f"B{row}", None, look.ENTRY)
        put(sheet, f"C{row}", None, look.ENTRY._replace(number_format="General", align="right"))
        put(sheet, f"D{row}", None, look.ENTRY)
        formula(sheet, f"E{row}", f'IF(K{row}=1,N{row},"")', figure)
        formula(sheet, f"F{row}", f'IF(OR(K{row}=0,{_TROUBLE}<>""),"",R{row})', signed)
        formula(sheet, f"G{row}", f'IF(F{row}="","",E{row}+F{row})', figure)
        formula(sheet, f"H{row}", _note(row), plain._replace(colour=look.GREY))
        sheet.row_dimensions[row].height = 22
        _seat(sheet, row)
        past_game.seat(sheet, row, row - FIRST + 1)
    pieces.dropdown(sheet, f"B{FIRST}:B{LAST}", NAMES)
    pieces.dropdown(sheet, f"D{FIRST}:D{LAST}", dropdown_source(YES_NO))
    outcome = f'IF({_SIZE}=1,"A win","A draw of "&{_SIZE})&" among "&SUM({_all("K")})&" players."'
    formula(sheet, f"A{LAST + 2}", f'IF({_TROUBLE}="",{outcome},{_TROUBLE})', look.Style(bold=True, colour=look.NAVY))
    rules = f'"From Settings: stake "&{_STAKE}&", handicap "&ROUND(100*{_HANDICAP},6)&"%, entry "&{_ENTRY}&'
    formula(sheet, f"A{LAST + 3}", f'IFERROR({rules}IF({_EXACT},", no rounding.",", whole scores."),"")', HINT)
    _table(sheet)
    past_game.draw(sheet, _all("A"))
    pieces.hide_columns(sheet, 8, _LAST_WORKING)


def _note(row: int) -> str:
    newcomer = f'IF(AND(K{row}=1,C{row}="",M{row}=0,AE{row}=0),"not on Ratings, so a newcomer","")'
    really = f'AB{row}&": really a "&AC{row}&", "&IF(AD{row}>0,"+","")&ROUND(AD{row},2)'
    return f'IF(AA{row}=0,{newcomer},IF(J{row}=AB{row},{really},"in place of "&AB{row}))'


def _first(sheet: Worksheet, address: str, word: str, also: str, place: str) -> None:
    """Put in a cell the first ROW or COLUMN of Settings that has a word, or 0."""
    is_there = f'(IFERROR(TRIM({_SETTINGS}),"")="{word}")*({also})'
    formula(sheet, address, f"IFERROR(MIN(IF({is_there},{place}({_SETTINGS}))),0)", is_array=True)


def _setting(name: str, default: object) -> str:
    """Part of a formula that gives a setting as it is typed now.

    If it cannot be found on Settings, or Lists may override it, this gives it as the last Update read it.
    """
    row = f"$Q${RULES.index(name) + 1}"
    typed = f"INDEX({_SETTINGS},{row},{_VALUES})"
    is_elsewhere = f"OR({row}*{_VALUES}=0,IFERROR({fact('rules on Lists')},0)>0)"
    return f'IF({is_elsewhere},{fact(name)},IF(TRIM({typed})="",{default},{typed}))'


def _table(sheet: Worksheet) -> None:
    defaults = Settings()
    _first(sheet, "P1", "Setting", "1", "ROW")
    _first(sheet, "P2", "Setting", f"ROW({_SETTINGS})={_HEADER}", "COLUMN")
    _first(sheet, "P3", "Value", f"ROW({_SETTINGS})={_HEADER}", "COLUMN")
    for row, name in enumerate(RULES, 1):
        _first(sheet, f"Q{row}", name, f"COLUMN({_SETTINGS})={_NAMES}", "ROW")
    formula(sheet, "L4", f'IFERROR({fact("System")}&"","")')
    formula(sheet, "L5", f'SUMPRODUCT(1*(TRIM({_all("D")})<>""))')
    formula(sheet, "K1", f"1*{_setting('Entry rating', defaults.entry_rating)}")
    formula(sheet, "K2", f"1*{_setting('Stake', defaults.stake)}")
    formula(sheet, "L3", f"1*{_setting('Handicap', float(defaults.handicap))}")
    formula(sheet, "K3", "IF(L3>1,L3/100,L3)")
    formula(sheet, "K4", "TRIM(" + _setting("Rounding", f'"{defaults.rounding}"') + ')="exact"')
    formula(sheet, "K5", f"SUM({_all('L')})")
    formula(sheet, "K6", f"MAX({_SIZE},1)*MAX({_SIZE}-1,1)")
    formula(sheet, "L1", f"-SUM({_all('P')})")
    names = _all("J")
    troubles = (
        (
            'AND($L$4<>"",$L$4<>"ODD")',
            'This list is rated by "&$L$4&", and Calculator knows only ODD. Try a what-if row on Games.',
        ),
        *past_game.TROUBLES,
        (f"ISERROR({_ENTRY}+{_STAKE}+{_HANDICAP})", "Entry rating, Stake or Handicap on Settings is not a number."),
        (f"COUNT({_all('N')})<{len(POWERS)}", "A rating is not a number."),
        (f"SUM({_all('K')})<{FEWEST_PLAYERS}", "Pick at least five players."),
        (f"SUM({_all('I')})>0", "A player is picked twice."),
        (f"SUM({_all('Z')})>0", "Under Shares?, type yes or no."),
        (f"{_SIZE}=0", "Put yes by the winner, or by each in the draw."),
        (f"SUMPRODUCT({_all('L')}*(1-{_all('K')}))>0", "A power that shares needs a player."),
    )
    formula(sheet, "L2", "".join(f'IF({test},"{words}",' for test, words in troubles) + '""' + ")" * len(troubles))
    for row in range(FIRST, LAST + 1):
        formula(sheet, f"I{row}", f'IF(J{row}="",0,SUMPRODUCT(1*({names}=J{row}))-1)')


def _seat(sheet: Worksheet, row: int) -> None:
    formula(sheet, f"J{row}", f'IF(TRIM(B{row})="-","",IF(TRIM(B{row})="",AB{row},TRIM(B{row})))')
    formula(sheet, f"K{row}", f'IF(OR(J{row}<>"",C{row}<>""),1,0)')
    # With nothing typed under Shares?, a past game ends as it did.
    word = f'"|"&LOWER(TRIM(IF($L$5=0,AC{row},D{row})))&"|"'
    formula(sheet, f"L{row}", f'IF(ISNUMBER(FIND({word},"|{_SHARES}|")),1,0)')
    formula(sheet, f"Z{row}", f'IF(OR(L{row}=1,ISNUMBER(FIND({word},"|{_LOSES}|"))),0,1)')
    formula(sheet, f"M{row}", row_of("Ratings", f"J{row}"))
    listed = f"IF(M{row}=0,{_ENTRY},{report_cell('Ratings', 'C', f'M{row}')})"
    formula(sheet, f"N{row}", f'IFERROR(IF(C{row}<>"",1*C{row},{past_game.rating_that_day(row, listed)}),"?")')
    # What he takes from, or pays to, each other seat, counted in parts so that it stays whole.
    for at, other in enumerate(range(FIRST, LAST + 1)):
        gap = f"{_HANDICAP}*($N${other}-$N{row})"
        edge = f"MAX(-{_STAKE},MIN({_STAKE},IF({_EXACT},{gap},ROUND(ROUND({gap},9),0))))"
        weight = f"IF($L{row}*$L${other}=1,{_SIZE},($L{row}+$L${other})*MAX({_SIZE}-1,1))"
        dealing = f"$K{row}*$K${other}*{weight}*(($L{row}-$L${other})*{_STAKE}+{edge})"
        formula(sheet, f"{letters(_DEALINGS + at)}{row}", f"IFERROR({dealing},0)")
    formula(sheet, f"O{row}", f"SUM({letters(_DEALINGS)}{row}:{letters(_DEALINGS + len(POWERS) - 1)}{row})")
    formula(sheet, f"P{row}", f"INT(O{row}/{_PARTS})")
    formula(sheet, f"Q{row}", f"O{row}-P{row}*{_PARTS}")
    ties = f"({_all('N')}<N{row})+({_all('N')}=N{row})*(ROW({_all('N')})<ROW(N{row}))"
    ahead = f"SUMPRODUCT({_all('K')}*(({_all('Q')}>Q{row})+({_all('Q')}=Q{row})*({ties})))"
    formula(sheet, f"R{row}", f"IFERROR(IF({_EXACT},O{row}/{_PARTS},P{row}+({ahead}<{_MISSING})),0)")
