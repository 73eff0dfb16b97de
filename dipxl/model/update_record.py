"""The layout of Last Update, a hidden sheet that tells the formula sheets what the last Update saw and found.

Column A holds the facts named below, the scorings, the known names and Player Card's index. Column B has every player's
name in filing order. The columns from C on hold a copy of the input sheets, one under another, and then the rows in
which Checks names a cell. The facts that count changes are formulas, so no other sheet is needed to notice one.

Formulas reach this sheet, the input sheets and the reports only through INDIRECT: a plain reference would follow a
sheet that the keeper renames or a row that he moves, and break for good on one that he deletes.
"""

from collections.abc import Sequence

from dipxl.model.columns import Field
from dipxl.model.grid import LAST_COLUMN, letters
from dipxl.model.mark import MARK_CELL
from dipxl.model.scorings import SCORING_NAMES
from dipxl.model.sheets import INPUT_SHEETS, LAST_UPDATE
from dipxl.model.table import HEADER_ROW

SHEET = LAST_UPDATE.name
WATCHED = tuple(INPUT_SHEETS)
#: The sheets that the formats watched, which decides where their facts stand.
_SINCE_FORMAT_1, _SINCE_FORMAT_2, _LATER = WATCHED[:3], WATCHED[3:8], WATCHED[8:]
#: Comparing more rows of a sheet than this would make typing in Excel slow, so only its last are copied.
MOST_ROWS = 5000
MOST_COLUMNS = 100
COPY_COLUMN = 2
#: Stands in the copy for a cell that no report depends on, such as a note or the keeper's own formula.
UNWATCHED = "¤"
TOP_BOARD = tuple(f"{figure} {place}" for place in range(1, 8) for figure in ("rank", "player", "rating", "peak"))
#: The settings that Calculator scores by.
RULES = ("Entry rating", "Stake", "Handicap", "Rounding")
_OF_A_COPY = ("name", "starts", "skipped", "rows", "width")
_OF_A_HEADER = ("header", "headers beyond")
#: A formula sheet of any version finds a fact by its row, so a new fact goes at the end.
FACTS = (
    *("status", "list name", "coverage", *RULES, "names"),
    *(f"{sheet} {fact}" for sheet in _SINCE_FORMAT_1 for fact in _OF_A_COPY),
    *TOP_BOARD,
    *("System", "decimals", "reversed", "rules on Lists", "scorings start", "scorings"),
    *(f"{sheet} {fact}" for sheet in _SINCE_FORMAT_2 for fact in _OF_A_COPY),
    *(f"{sheet} {fact}" for sheet in (*_SINCE_FORMAT_1, *_SINCE_FORMAT_2) for fact in _OF_A_HEADER),
    "cards start",
    *(f"{sheet} changes" for sheet in (*_SINCE_FORMAT_1, *_SINCE_FORMAT_2)),
    *("changes", "known names", "named cells", "named width"),
    "live stamp",
    *(f"{sheet} {fact}" for sheet in _LATER for fact in (*_OF_A_COPY, *_OF_A_HEADER, "changes")),
)

#: The defined name of the cell on Start that counts changes. Formula sheets of versions 1 and 2 read it.
DIFFERENCES = "dipxl_differences"
#: Defined names for dropdowns: every rated player in filing order, and the scorings.
NAMES, SCORINGS = "dipxl_names", "dipxl_scorings"
#: The status starts with these words only when all is well.
UP_TO_DATE = "The reports are up to date"
#: The short form of the line when something has changed, and what follows it in a workbook that has Live.
STALE, SEE_LIVE = "The reports are out of date until the next Update.", " See Live."
#: A test that the workbook has dipxl's Live sheet.
HAS_LIVE = f'IFERROR(LEFT(INDIRECT("Live!{MARK_CELL}"),13),"")="Made by dipxl"'
_CANNOT_TELL = "This line cannot tell whether anything has changed since the last Update."
#: By the version of the sheet that shows it.
_OUT_OF_DATE = {
    1: "The reports are out of date: Games, Players or Settings has changed since the last Update.",
    2: "The reports are out of date: a sheet that they are made from has changed since the last Update.",
}


def fact_cell(name: str) -> str:
    """A fact's address on Last Update."""
    return f"A{HEADER_ROW + 1 + FACTS.index(name)}"


def fact(name: str) -> str:
    """A fact's cell, as part of a formula."""
    return f"INDIRECT(\"'{SHEET}'!{fact_cell(name)}\")"


def shown_fact(name: str) -> str:
    """A whole formula that shows a fact, or nothing if it is blank."""
    return f'IFERROR(IF({fact(name)}="","",{fact(name)}),"")'


def _unlike(now: str, was: str) -> str:
    """How many watched cells differ from their copy by more than their case. An error if any cell holds one."""
    return f'SUMPRODUCT(({now}&""<>{was}&"")*({was}<>"{UNWATCHED}"))'


def differing(now: str, was: str, is_exact: bool = False) -> str:
    """How many cells of the range `now` differ from their copy in the range `was`, as part of a formula.

    The first count uses operators alone, which every spreadsheet program applies to ranges. Where it finds nothing, the
    second looks for a change of case. Otherwise the third counts again, and forgives what the copy cannot hold as it
    is: an error, a time to less than a second, and 7 formatted as 007. Those two apply functions to ranges, as Excel
    and LibreOffice do. A program that cannot do so misses a change of case, and forgives nothing.

    The third count is the slowest. It is left out for a copy that `is_exact`, and so has nothing to forgive. No
    cell is counted twice, since Live sets the count for Settings against the changes that it follows.
    """
    by_case = f'SUMPRODUCT((1-EXACT({now},{was}))*ISTEXT({now})*({was}<>"{UNWATCHED}"))'
    unlike = f"IFERROR({_unlike(now, was)},1)"
    if is_exact:
        return f"IF({unlike}=0,IFERROR({by_case},0),{unlike})"
    same_text = f'ISNUMBER(1/(({now}&""={was}&"")*(EXACT({now},{was})+ISNONTEXT({now}))))'
    is_near = f"({now}=1*{was})+({now}>9999)*(ABS({now}-{was})<1/86400)"
    same_number = f'ISNUMBER(1/(({is_near})*({was}<>"")*ISNUMBER({now})))'
    same_error = f'ISERROR({now}&"")*(LEFT({was},1)="#")'
    forgiving = f'SUMPRODUCT(({same_text}+{same_number}+{same_error}=0)*({was}<>"{UNWATCHED}"))'
    return f"IF({unlike}=0,IFERROR({by_case},0),IFERROR({forgiving},1))"


def changes_on(sheet: str = "") -> str:
    """The count of changes to an input sheet since the last Update, or with no name to them all, as part of a formula.

    It is 0 only if nothing has changed, and an error if there is no telling. A sheet that has been renamed, deleted or
    added has changed. It costs nothing to use, since Last Update does the counting.
    """
    count = fact(f"{sheet} changes".strip())
    return f"IF(ISNUMBER({count}),{count},NA())"


def changes_in_rows(sheet: str, first: str, last: str) -> str:
    """The count of changes in a run of an input sheet's rows, as part of a formula of about 4,000 characters.

    `first` and `last` are the rows' numbers on the sheet, or cells that hold them. An empty run has no changes. It is
    an error if there is no telling, as for rows outside the copy, which starts after the fact `skipped`.
    """
    name, starts, skipped, rows, width = (fact(f"{sheet} {what}") for what in _OF_A_COPY)
    size = f"({last})-({first})+1,{width}"
    now = f'OFFSET(INDIRECT("\'"&{name}&"\'!A1"),({first})-1,0,{size})'
    corner = f"INDIRECT(\"'{SHEET}'!{letters(COPY_COLUMN)}{HEADER_ROW}\")"
    was = f"OFFSET({corner},{starts}+({first})-{skipped},0,{size})"
    is_copied = f"AND(({first})>{skipped},({last})<={skipped}+{rows})"
    return f"IF(({last})<({first}),0,IF({is_copied},{differing(now, was)},NA()))"


def cell_key(row: int, column: int) -> int:
    """The number under which Last Update lists a cell of Games that Checks names. Both count from 0."""
    return (row + 1) * LAST_COLUMN + column + 1


def is_named_by_checks(cell: str) -> str:
    """A test, for a conditional format on Games, that Checks has an error or a warning for a cell that is unchanged.

    `cell` is a relative reference, such as A5. The rest of the row must be unchanged too, but for other cells that
    Checks names, so no wrong cell is coloured once rows or columns have moved. It is never an error.
    """
    # In a conditional format Excel gives ROW and COLUMN as arrays, which OFFSET would not take.
    row, column = f"MAX(ROW({cell}))", f"MAX(COLUMN({cell}))"
    keys, width = f"INDIRECT({fact('named cells')})", fact("named width")
    place = f"MATCH({row}*{LAST_COLUMN}+{column},{keys},0)"
    now, was = f"OFFSET({cell},0,1-{column},1,{width})", f"OFFSET({keys},{place}-1,1,1,{width})"
    return f"IF(ISNUMBER({place}),IFERROR({_unlike(now, was)}=0,FALSE),FALSE)"


def is_named_and_moved(cell: str) -> str:
    """As `is_named_by_checks`, for a cell whose row has moved. The row is found by this cell and by its first."""
    column, keys, width = f"MAX(COLUMN({cell}))", f"INDIRECT({fact('named cells')})", fact("named width")
    now, first = f"OFFSET({cell},0,1-{column},1,{width})", f"OFFSET({keys},0,1)"
    is_alike = (
        f'(MOD({keys},{LAST_COLUMN})={column})*(OFFSET({keys},0,{column})&""={cell}&"")'
        f'*(({first}&""=INDEX({now},1,1)&"")+({first}="{UNWATCHED}")>0)'
    )
    row = f"SUMPRODUCT(MAX({is_alike}*ROW({keys})))"
    was = f"OFFSET(INDIRECT(\"'{SHEET}'!A1\"),{row}-1,{COPY_COLUMN + 1},1,{width})"
    return f"IFERROR(IF({changes_on('Games')}*COUNTA({now})>0,{_unlike(now, was)}=0,FALSE),FALSE)"


def was_accepted(cell: str) -> str:
    """A test that the last Update met a cell's text, and in no row that Checks names. It must have no wildcard."""
    columns = f"{letters(COPY_COLUMN)}:{letters(COPY_COLUMN + MOST_COLUMNS)}"
    named = f"OFFSET(INDIRECT({fact('named cells')}),0,1,{MOST_ROWS},{fact('named width')})"
    return f"AND(COUNTIF(INDIRECT(\"'{SHEET}'!{columns}\"),{cell})>0,COUNTIF({named},{cell})=0)"


def is_known_name(text: str) -> str:
    """A test that the last Update knew a name, as a player's or as an alias. Case and stray spaces do not count.

    `text` is a cell or any part of a formula. It is an error if there is no telling, and so colours nothing.
    """
    return f'(SUMPRODUCT(1*(INDIRECT({fact("known names")})=TRIM({text}&"")))>0)'


def status_line(is_short: bool = False, points_to_live: bool = True) -> str:
    """A whole formula that says whether the input sheets still match the reports. It needs no sheet but Last Update.

    The short form, for Games and the reports, is blank while all is up to date. On Games it must stand above the
    header, in the first column: anywhere else it may come to count itself.
    """
    status, stale = fact("status"), f'"{_OUT_OF_DATE[2]}"'
    if is_short:
        status = f'IF(LEFT({status},{len(UP_TO_DATE)})="{UP_TO_DATE}","",{status})'
        stale = f'"{STALE}"'
    if points_to_live:
        stale += f'&IF({HAS_LIVE},"{SEE_LIVE}","")'
    return f'IFERROR(IF({changes_on()}=0,{status},{stale}),"{_CANNOT_TELL}")'


def status_values(status: str) -> dict[str, str]:
    """What each status line shows straight after an Update that found this status, by the formula's text.

    The lines of older formula sheets are among them.
    """
    older = (
        f'IFERROR(IF({DIFFERENCES}=0,{fact("status")},"{words}"),"{_CANNOT_TELL}")' for words in _OUT_OF_DATE.values()
    )
    values = dict.fromkeys(older, status)
    for points_to_live in (True, False):
        values[status_line(False, points_to_live)] = status
        values[status_line(True, points_to_live)] = "" if status.startswith(UP_TO_DATE) else status
    return values


def dropdown_names() -> dict[str, str]:
    """What `NAMES` and `SCORINGS` stand for."""
    facts, names = (f"INDIRECT(\"'{SHEET}'!{column}{HEADER_ROW + 1}\")" for column in "AB")
    return {
        NAMES: f"OFFSET({names},0,0,MAX(1,{fact('names')}),1)",
        SCORINGS: f"OFFSET({facts},{fact('scorings start')},0,{fact('scorings')},1)",
    }


def dropdown_source(choices: Sequence[str]) -> str:
    """A dropdown's formula, or blank for none. The scorings are more than Excel takes in a list of its own."""
    if tuple(choices) == SCORING_NAMES:
        return SCORINGS
    return f'"{",".join(choices)}"' if choices else ""


def dropdown_of(field: Field) -> str:
    """The formula of the dropdown under a column, or blank for none."""
    return NAMES if field.holds == "player" else dropdown_source(field.choices)
