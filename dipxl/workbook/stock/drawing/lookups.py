"""The scalar formulas by which Player Card and Calculator look things up in the reports.

A report is reached through INDIRECT: a plain reference would follow one that the keeper renames, and break for good on
one that he deletes. No formula here relies on the order of its rows, since he may sort them.
"""

from typing import NamedTuple

from dipxl.model.grid import literal
from dipxl.model.sheets import SPARE_NAMES
from dipxl.model.table import HEADER_ROW

#: History's columns that the formulas read.
NUMBER, GAME, FINISHED, POWER, PLAYER, RESULT, BEFORE, CHANGE, AFTER, OPPONENTS = "ABCDEFGHIJ"
#: A report is searched this many rows beyond the count of its filled cells, in case blank rows were inserted.
_SPARE_ROWS = 100


def report_cell(sheet: str, column: str, row: str) -> str:
    """A cell of a report. `row` is part of a formula."""
    return f"INDIRECT(\"'{sheet}'!{column}\"&{row})"


def row_of(sheet: str, name: str) -> str:
    """The row of a name in column B of a sheet such as Ratings or Leap Frog, or 0."""
    last = f'(COUNTIF(INDIRECT("\'{sheet}\'!B:B"),"?*")+{_SPARE_ROWS})'
    names = f"INDIRECT(\"'{sheet}'!B{HEADER_ROW + 1}:B\"&{last})"
    return f'IF({name}="",0,IFERROR({HEADER_ROW}+MATCH({literal(name)},{names},0),0))'


class History(NamedTuple):
    """History gives the parts of formulas that read that report. Its fields are the addresses of two working cells."""

    #: It holds the name that the sheet has.
    tab: str
    #: It holds the last row that is searched.
    end: str

    def _at(self, address: str) -> str:
        """A reference to History. `address` is part of a formula, and starts with a text in quotes."""
        return f"""INDIRECT("'"&{self.tab}&"'!{address.removeprefix('"')})"""

    def workings(self) -> dict[str, str]:
        """The formulas of the two cells, by address."""
        numbers = self._at(f'"{NUMBER}:{NUMBER}"')
        return {
            self.tab: f'IF(ISERROR(INDIRECT("History!A1")),"{SPARE_NAMES["History"]}","History")',
            self.end: f'IFERROR(COUNTIF({numbers},">0"),0)+{_SPARE_ROWS}',
        }

    def cell(self, column: str, row: str) -> str:
        return self._at(f'"{column}"&{row}')

    def column(self, column: str, below: str = "") -> str:
        """A column from under its header, or from under the row `below`."""
        top = f'"{column}"&({below}+1)&":{column}"' if below else f'"{column}{HEADER_ROW + 1}:{column}"'
        return self._at(f"{top}&{self.end}")

    def find(self, column: str, sought: str, below: str = "") -> str:
        """The first row, or the first under the row `below`, that has a number or a `literal` text, or else 0."""
        return f"IFERROR({below or HEADER_ROW}+MATCH({sought},{self.column(column, below)},0),0)"

    def total(self, summed: str | None, column: str, text: str, also: str) -> str:
        """The sum of a column, or with None the count, over the rows that have a `literal` text and meet `also`.

        A plain criterion would take 007 for 7, and =x for a comparison. One that starts with a wildcard is always
        text, so this takes the cells that end with the text, less those that have something before it.
        """
        start = f"SUMIFS({self.column(summed)}," if summed else "COUNTIFS("
        ending, longer = (f'{start}{self.column(column)},"{wild}"&{text},{also})' for wild in ("*", "?*"))
        return f"({ending}-{longer})"
