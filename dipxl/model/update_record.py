"""The layout of Last Update, a hidden sheet that tells the formula sheets what the last Update saw and found.

Column A holds the facts named below, the scorings and Player Card's index, column B every player's name in filing
order, and the columns from C on a copy of the input sheets, one under another. Formulas reach it, and the reports, only
through INDIRECT: a plain reference would follow a report that the keeper renames, and break for good on one that he
deletes.
"""

from collections.abc import Sequence

from dipxl.model.columns import Field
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
    *(f"{sheet} {fact}" for sheet in _LATER for fact in (*_OF_A_COPY, *_OF_A_HEADER)),
)

#: The defined name of the cell on Start that counts what differs from the copy.
DIFFERENCES = "dipxl_differences"
#: Defined names for dropdowns: every rated player in filing order, and the scorings.
NAMES, SCORINGS = "dipxl_names", "dipxl_scorings"
_CANNOT_TELL = "This line cannot tell whether anything has changed since the last Update."
#: By the version of the sheet that shows it.
OUT_OF_DATE = {
    1: "The reports are out of date: Games, Players or Settings has changed since the last Update.",
    2: "The reports are out of date: a sheet that they are made from has changed since the last Update.",
}


def fact(name: str) -> str:
    """A fact's cell, as part of a formula."""
    return f"INDIRECT(\"'{SHEET}'!A{HEADER_ROW + 1 + FACTS.index(name)}\")"


def shown_fact(name: str) -> str:
    """A whole formula that shows a fact, or nothing if it is blank."""
    return f'IFERROR(IF({fact(name)}="","",{fact(name)}),"")'


def status_line(out_of_date: str = OUT_OF_DATE[2]) -> str:
    """A whole formula that says whether the input sheets still match the reports."""
    return f'IFERROR(IF({DIFFERENCES}=0,{fact("status")},"{out_of_date}"),"{_CANNOT_TELL}")'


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
