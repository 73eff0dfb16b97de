"""Calculator's workings for a game loaded from History: who sat where, their ratings that day, and who shared."""

from typing import NamedTuple

from dipxl.model.grid import LAST_ROW, literal
from dipxl.model.powers import POWERS
from dipxl.workbook.stock.drawing.lookups import (
    AFTER,
    BEFORE,
    CHANGE,
    GAME,
    NUMBER,
    PLAYER,
    POWER,
    RESULT,
    History,
)

PICK = "B4"
_TYPED, _NAME, _LOADED, _HAS_NAMESAKE, _SEATS, _BY_POWER = (f"$M${row}" for row in range(1, 7))
_HISTORY = History("$N$1", "$N$2")
#: This holds the game's first row on History.
_FIRST_ROW = "$N$3"
_IS_PLAYED = f'{_HISTORY.column(RESULT)},"<>reversal"'
# Each of these is a column. The first three list the game's rows in History's order, and the rest go by seat.
_FOUND, _FOUND_POWER, _IS_USUAL = "TUV"
_ROW, _PLAYER, _RESULT, _SCORE = "WXYZ"
_OWN_SEAT, _KNOWN_ROW, _KNOWN_NUMBER, _RATING = "AA", "AB", "AC", "AD"
LAST_COLUMN = _RATING

#: Each is a test, and what to say if it holds.
TROUBLES = (
    (_HAS_NAMESAKE, "Several games have that name. Type its No. on History after a #, as #58."),
    (f'AND({_TYPED}<>"",{_LOADED}=0)', "That game is not on History. Type its name as it is there, or clear the cell."),
    (f"{_SEATS}>{len(POWERS)}", "That game has more than seven players, so it does not fit here."),
)


class Seat(NamedTuple):
    """A Seat has the addresses of the cells that tell what History says of one of Calculator's seats."""

    #: The seat's row on History in the loaded game, or 0. The next three are from that row, or blank.
    row: str
    player: str
    result: str
    score: str
    #: A row on History of whoever sits there now, or 0 if his rating is not to come from History.
    known_row: str
    #: His rating that day.
    rating: str


def seat(row: int) -> Seat:
    """The cells of the seat in a row of Calculator."""
    return Seat(*(f"{column}{row}" for column in (_ROW, _PLAYER, _RESULT, _SCORE, _KNOWN_ROW, _RATING)))


def _all(column: str, rows: range) -> str:
    return f"${column}${rows[0]}:${column}${rows[-1]}"


def remark() -> str:
    """A whole formula that says which game is loaded."""
    seats = f'IF({_BY_POWER},""," Its powers are not these, so the players just fill the rows.")'
    name = _HISTORY.cell(GAME, _FIRST_ROW)
    loaded = f'{name}&" (No. "&{_LOADED}&" on History), with the ratings of that day."&{seats}'
    return f'IF({_LOADED}=0,"Optional: type a game from History, then change who won.",{loaded})'


def _game() -> dict[str, str]:
    """The formulas that find the game: by its name as typed, by that name without `Game`, or else by its No.

    The mean No. of the rows that have a name is the game's, if it has all those rows and no others. Otherwise several
    games have the name.
    """
    sought, rows, mean, is_one = (f"$O${row}" for row in range(1, 5))
    rows_as_typed, by_number = "$O$5", "$O$6"
    digits = f'SUBSTITUTE({_NAME},"#","")'
    is_played = f"COUNTIFS({_HISTORY.column(NUMBER)},1*{digits},{_IS_PLAYED})>0"
    its_rows = _HISTORY.total(None, GAME, sought, f"{_IS_PLAYED},{_HISTORY.column(NUMBER)},{mean}")

    def rows_named(text: str) -> str:
        return f"IFERROR({_HISTORY.total(None, GAME, text, _IS_PLAYED)},0)"

    return {
        _TYPED: f"TRIM({PICK})",
        rows_as_typed: f'IF({_TYPED}="",0,{rows_named(literal(_TYPED))})',
        _NAME: f'IF(AND({rows_as_typed}=0,LEFT({_TYPED},5)="game "),MID({_TYPED},6,255),{_TYPED})',
        sought: literal(_NAME),
        rows: f"IF({_NAME}={_TYPED},{rows_as_typed},{rows_named(sought)})",
        mean: f"IF({rows}=0,0,{_HISTORY.total(NUMBER, GAME, sought, _IS_PLAYED)}/{rows})",
        is_one: f"IF({rows}=0,FALSE,{its_rows}={rows})",
        _HAS_NAMESAKE: f"AND({rows}>0,NOT({is_one}))",
        by_number: f'IFERROR(IF((1*{digits})&""={digits},IF({is_played},1*{digits},0),0),0)',
        _LOADED: f"IF({rows}=0,{by_number},IF({is_one},{mean},0))",
        _SEATS: f"IF({_LOADED}=0,0,COUNTIF({_HISTORY.column(NUMBER)},{_LOADED}))",
        _FIRST_ROW: f"IF({_LOADED}=0,0,{_HISTORY.find(NUMBER, _LOADED)})",
    }


def workings(rows: range) -> dict[str, str]:
    """The formulas that load the game into Calculator's `rows`, each of which has its power in column A."""
    formulas = _HISTORY.workings() | _game()
    formulas[_BY_POWER] = f"SUM({_all(_IS_USUAL, rows)})={_SEATS}"
    for turn, row in enumerate(rows, 1):
        found, power, cells = f"{_FOUND}{row}", f"{_FOUND_POWER}{row}", seat(row)
        following = _HISTORY.find(NUMBER, _LOADED, f"{_FOUND}{row - 1}")
        by_power = f"IFERROR(INDEX({_all(_FOUND, rows)},MATCH(A{row},{_all(_FOUND_POWER, rows)},0)),0)"
        formulas |= {
            found: _FIRST_ROW if turn == 1 else f"IF({_SEATS}<{turn},0,{following})",
            power: f'IF({found}=0,"",{_HISTORY.cell(POWER, found)}&"")',
            f"{_IS_USUAL}{row}": f"IF(ISNUMBER(MATCH({literal(power)},{_all('A', rows)},0)),1,0)",
            cells.row: f"IF({_BY_POWER},{by_power},{found})",
        }
        for address, column in ((cells.player, PLAYER), (cells.result, RESULT), (cells.score, CHANGE)):
            formulas[address] = f'IF({cells.row}=0,"",{_HISTORY.cell(column, cells.row)})'
    return formulas


def rating_that_day(row: int, rows: range, sought: str, is_listed: str, is_odd: str) -> dict[str, str]:
    """The formulas that take from History the rating of whoever has a seat. `sought` holds his name as a `literal`.

    If he played in the loaded game, his row has it. If not, any row of his will do: under ODD, his rating differs from
    that row's by his scores in between. With no game loaded, this finds a player whom Ratings hides as inactive.
    """
    cells, own, known_number = seat(row), f"{_OWN_SEAT}{row}", f"{_KNOWN_NUMBER}{row}"
    day = f"IF({_LOADED}=0,{LAST_ROW},{_LOADED})"
    before = _HISTORY.cell(BEFORE, cells.known_row)
    numbers = _HISTORY.column(NUMBER)
    between = f'{numbers},">="&MIN({day},{known_number}),{numbers},"<"&MAX({day},{known_number})'
    # Change is stored as it is shown, and these two exactly.
    ends, starts = (_HISTORY.total(column, PLAYER, sought, between) for column in (AFTER, BEFORE))
    worked_out = f'IF({is_odd},{before}+SIGN({day}-{known_number})*ROUND({ends}-{starts},9),"?")'
    any_row = f'IF(OR({sought}="",AND({_LOADED}=0,{is_listed})),0,{_HISTORY.find(PLAYER, sought)})'
    return {
        own: f'IF({sought}="",0,IFERROR(MATCH({sought},{_all(_PLAYER, rows)},0),0))',
        cells.known_row: f"IF({own}=0,{any_row},INDEX({_all(_ROW, rows)},{own}))",
        known_number: f"IF({cells.known_row}=0,0,{_HISTORY.cell(NUMBER, cells.known_row)})",
        cells.rating: f'IF({cells.known_row}=0,"",IF({own}=0,{worked_out},{before}))',
    }
