"""Draws Calculator: the ODD scores of any table, by the formulas in `odd_formulas.py`."""

from openpyxl.worksheet.worksheet import Worksheet

from dipxl.model import look
from dipxl.model.columns import YES_NO
from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import column_number, letters, literal
from dipxl.model.look import HINT
from dipxl.model.powers import POWERS
from dipxl.model.settings import Settings
from dipxl.model.table import Column
from dipxl.model.update_record import NAMES, RULES, dropdown_source, fact
from dipxl.workbook.stock.drawing import odd_formulas, past_game, pieces
from dipxl.workbook.stock.drawing.lookups import report_cell, row_of
from dipxl.workbook.stock.drawing.pieces import formula, put

FIRST, LAST = 7, 13
_ROWS = range(FIRST, LAST + 1)
_COLUMNS = (
    *(Column("Power"), Column("Player"), Column("Or a rating", "mixed"), Column("Shares?")),
    *(Column("Before", "mixed"), Column("Score", "mixed"), Column("After", "mixed"), Column("Note")),
)
# The workings, in hidden columns. Those of the whole table are above the seats' rows, and the search of Settings below.
_ENTRY, _STAKE, _HANDICAP, _EXACT, _SIZE, _PARTS = (f"$K${row}" for row in range(1, 7))
_SYSTEM, _IS_ODD, _TYPED_HANDICAP, _IS_RESULT_TYPED, _TROUBLE = (f"$L${row}" for row in range(1, 6))
#: These hold the row of the header on Settings, and the letters of its columns of names and of values.
_HEADER, _NAMES, _VALUES = "$P$1", "$P$2", "$P$3"
_SEARCH_ROW = LAST + 2
#: Settings is searched as far as this column and this row.
_SETTINGS_COLUMNS, _SETTINGS_ROWS = 26, 200
#: MATCH takes no longer a text in Excel.
_LONGEST_SOUGHT = 255
# Each of these is a column, with a cell for each seat.
_REPEATS, _PLAYER, _PLAYS, _SHARER, _RATINGS_ROW, _RATING, _TOTAL, _REMAINDER, _SCORE = "IJKLMNOPQ"
_SOUGHT, _IS_UNCLEAR = "RS"
_RULES = odd_formulas.Rules(_STAKE, _HANDICAP, _EXACT)
_SEATS = [
    odd_formulas.SeatCells(*(f"${column}${row}" for column in (_RATING, _PLAYS, _SHARER, _TOTAL, _REMAINDER)))
    for row in _ROWS
]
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
        formula(sheet, f"E{row}", f'IF({_PLAYS}{row}=1,{_RATING}{row},"")', figure)
        formula(sheet, f"F{row}", f'IF(OR({_PLAYS}{row}=0,{_TROUBLE}<>""),"",{_SCORE}{row})', signed)
        formula(sheet, f"G{row}", f'IF(F{row}="","",E{row}+F{row})', figure)
        formula(sheet, f"H{row}", _note(row), plain._replace(colour=look.GREY))
        sheet.row_dimensions[row].height = 22
        pieces.workings(sheet, _seat(row) | _scoring(row))
    pieces.dropdown(sheet, f"B{FIRST}:B{LAST}", NAMES)
    pieces.dropdown(sheet, f"D{FIRST}:D{LAST}", dropdown_source(YES_NO))
    outcome = f'IF({_SIZE}=1,"A win","A draw of "&{_SIZE})&" among "&SUM({_all(_PLAYS)})&" players."'
    formula(sheet, f"A{LAST + 2}", f'IF({_TROUBLE}="",{outcome},{_TROUBLE})', look.Style(bold=True, colour=look.NAVY))
    rules = f'"From Settings: stake "&{_STAKE}&", handicap "&ROUND(100*{_HANDICAP},6)&"%, entry "&{_ENTRY}&'
    formula(sheet, f"A{LAST + 3}", f'IFERROR({rules}IF({_EXACT},", no rounding.",", whole scores."),"")', HINT)
    pieces.workings(sheet, _settings() | _table() | past_game.workings(_ROWS))
    pieces.hide_columns(sheet, len(_COLUMNS), column_number(past_game.LAST_COLUMN))


def _note(row: int) -> str:
    past = past_game.seat(row)
    is_new = f'AND({_PLAYS}{row}=1,C{row}="",{_RATINGS_ROW}{row}=0,{past.known_row}=0)'
    newcomer = f'IF({is_new},"not on Ratings, so a newcomer","")'
    really = f'{past.player}&": really a "&{past.result}&", "&IF({past.score}>0,"+","")&ROUND({past.score},2)'
    played = f'IF({past.known_row}={past.row},{really},"in place of "&{past.player})'
    note = f"IF({past.row}=0,{newcomer},{played})"
    return f'IF(AND(C{row}="",{_is_too_long(row)}),"too long a name to look up: type a rating",{note})'


def _is_too_long(row: int) -> str:
    # The sums over History put two wildcards before the name.
    return f"LEN({_SOUGHT}{row})>{_LONGEST_SOUGHT - 2}"


def _place(word: str, cells: str) -> str:
    """The place of a word in a row or column of Settings, even with a stray space beside it, or else a blank."""
    found = '""'
    for spelling in (f" {word}", f"{word} ", word):
        found = f'IFERROR(MATCH("{spelling}",INDIRECT({cells}),0),{found})'
    return found


def _setting(name: str, default: object) -> str:
    """Part of a formula that gives a setting as it is typed now.

    If it cannot be found on Settings, or Lists may override it, this gives it as the last Update read it.
    """
    row = f"$Q${RULES.index(name) + 1}"
    typed = f'INDIRECT("Settings!"&{_VALUES}&{row})'
    is_elsewhere = f'OR({row}="",{_VALUES}="",IFERROR({fact("rules on Lists")},0)>0)'
    return f'IF({is_elsewhere},{fact(name)},IF(TRIM({typed})="",{default},{typed}))'


def _settings() -> dict[str, str]:
    """The formulas that read the rules from Settings, wherever its rows and columns have been moved."""
    search = {
        f"$K${_SEARCH_ROW + at}": _place("Setting", f'"Settings!{letters(at)}1:{letters(at)}{_SETTINGS_ROWS}"')
        for at in range(_SETTINGS_COLUMNS)
    }
    headers = f"$K${_SEARCH_ROW}:$K${_SEARCH_ROW + _SETTINGS_COLUMNS - 1}"
    values = _place("Value", f'"Settings!A"&{_HEADER}&":{letters(_SETTINGS_COLUMNS - 1)}"&{_HEADER}')
    names = f'"Settings!"&{_NAMES}&"1:"&{_NAMES}&{_SETTINGS_ROWS}'
    defaults = Settings()
    return search | {
        _HEADER: f"MIN({headers})",
        _NAMES: f'IF({_HEADER}=0,"",CHAR(64+MATCH({_HEADER},{headers},0)))',
        "$P$4": f'IF({_HEADER}=0,"",{values})',
        _VALUES: 'IF($P$4="","",CHAR(64+$P$4))',
        **{f"$Q${row}": f'IF({_HEADER}=0,"",{_place(name, names)})' for row, name in enumerate(RULES, 1)},
        _SYSTEM: f'IFERROR({fact("System")}&"","")',
        _IS_ODD: f'OR({_SYSTEM}="",{_SYSTEM}="ODD")',
        _ENTRY: f"1*{_setting('Entry rating', defaults.entry_rating)}",
        _STAKE: f"1*{_setting('Stake', defaults.stake)}",
        _TYPED_HANDICAP: f"1*{_setting('Handicap', float(defaults.handicap))}",
        _HANDICAP: f"IF({_TYPED_HANDICAP}>1,{_TYPED_HANDICAP}/100,{_TYPED_HANDICAP})",
        _EXACT: "TRIM(" + _setting("Rounding", f'"{defaults.rounding}"') + ')="exact"',
    }


def _table() -> dict[str, str]:
    """The formulas for the table as a whole, with the first reason why it cannot be scored."""
    troubles = (
        (
            f"NOT({_IS_ODD})",
            f'This list is rated by "&{_SYSTEM}&", and Calculator knows only ODD. Try a what-if row on Games.',
        ),
        *past_game.TROUBLES,
        (f"ISERROR({_ENTRY}+{_STAKE}+{_HANDICAP})", "Entry rating, Stake or Handicap on Settings is not a number."),
        (f"COUNT({_all(_RATING)})<{len(POWERS)}", "A rating is not a number."),
        (f"SUM({_all(_PLAYS)})<{FEWEST_PLAYERS}", "Pick at least five players."),
        (f"SUM({_all(_REPEATS)})>0", "A player is picked twice."),
        (f"SUM({_all(_IS_UNCLEAR)})>0", "Under Shares?, type yes or no."),
        (f"{_SIZE}=0", "Put yes by the winner, or by each in the draw."),
        (f"COUNTIFS({_all(_SHARER)},1,{_all(_PLAYS)},0)>0", "A power that shares needs a player."),
    )
    return {
        _IS_RESULT_TYPED: f'TRIM({"&".join(f"D{row}" for row in _ROWS)})<>""',
        _SIZE: odd_formulas.size(_SEATS),
        _PARTS: odd_formulas.parts(_SIZE),
        _TROUBLE: "".join(f'IF({test},"{words}",' for test, words in troubles) + '""' + ")" * len(troubles),
    }


def _seat(row: int) -> dict[str, str]:
    """The formulas that say who has a seat, with what rating, and whether he shares."""
    player, sought, ratings_row = (f"{column}{row}" for column in (_PLAYER, _SOUGHT, _RATINGS_ROW))
    past = past_game.seat(row)
    # With nothing typed under Shares?, a past game ends as it did.
    word = f'"|"&LOWER(TRIM(IF({_IS_RESULT_TYPED},D{row},{past.result})))&"|"'
    repeats = f"IFERROR(IF(MATCH({sought},{_all(_PLAYER)},0)<{row - FIRST + 1},1,0),0)"
    listed = f"IF({ratings_row}=0,{_ENTRY},{report_cell('Ratings', 'C', ratings_row)})"
    looked_up = f'IF({_is_too_long(row)},"?",IF({past.known_row}=0,{listed},{past.rating}))'
    return {
        player: f'IF(TRIM(B{row})="-","",IF(TRIM(B{row})="",{past.player},TRIM(B{row})))',
        sought: literal(player),
        ratings_row: row_of("Ratings", player),
        f"{_REPEATS}{row}": f'IF({player}="",0,{repeats})',
        f"{_PLAYS}{row}": f'IF(OR({player}<>"",C{row}<>""),1,0)',
        f"{_SHARER}{row}": f'IF(ISNUMBER(FIND({word},"|{_SHARES}|")),1,0)',
        f"{_IS_UNCLEAR}{row}": f'IF(OR({_SHARER}{row}=1,ISNUMBER(FIND({word},"|{_LOSES}|"))),0,1)',
        f"{_RATING}{row}": f'IFERROR(IF(C{row}<>"",1*C{row},{looked_up}),"?")',
        **past_game.rating_that_day(row, _ROWS, sought, f"{ratings_row}>0", _IS_ODD),
    }


def _scoring(row: int) -> dict[str, str]:
    """The formulas that score a seat. They wait until nothing is wrong with the table."""
    at = row - FIRST
    formulas = {
        _SEATS[at].total: odd_formulas.total(_RULES, _SEATS, at, _SIZE),
        _SEATS[at].remainder: odd_formulas.remainder(_SEATS[at], _PARTS),
        f"{_SCORE}{row}": odd_formulas.score(_RULES, _SEATS, at, _PARTS),
    }
    return {address: f'IF({_TROUBLE}="",{text},0)' for address, text in formulas.items()}
