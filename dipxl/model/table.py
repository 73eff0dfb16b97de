"""A report as plain values, and where it stands on its sheet."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from dipxl.model.problems import Problem
from dipxl.model.released import released_up_to
from dipxl.model.rounding import off_the_half, shown_change

Value = str | int | float | bool | date | None

#: Rows 1 to 3 of a sheet hold the title, the summary and the mark. The header is this row, counted from 1.
HEADER_ROW = 4
#: The one header of a report that no longer applies.
NOTHING_TO_SHOW = "Nothing to show"


class Formula(str):
    """A formula, without its =, in a table's column of the kind `mixed`. It must come to 0 when it is written.

    That is the value stored with it in a closed file. Any other text in a table stays text.
    """

    __slots__ = ()


@released_up_to("is_beside")
class Column(NamedTuple):
    """A column of a report.

    `name` is text that stands out; `prose` is wrapped text; `link` is a cell's address, on the sheet
    named in the column before it; `change` is a number shown with its sign and colour; `mixed` shows
    any value as it comes.
    """

    header: str
    kind: Literal["text", "name", "prose", "link", "number", "change", "date", "mixed"] = "text"
    decimals: int = 0
    #: True for a column of a table that stands beside the main one, and for the gap between them.
    is_beside: bool = False
    #: True for a column that a new sheet hides under a +. After that it is as the keeper leaves it.
    is_folded: bool = False


class Sum(NamedTuple):
    """The headers of the columns that must add up as they are shown, though their figures have more places."""

    before: str
    change: str
    after: str
    #: The parts of the change, the latest first.
    parts: tuple[str, ...] = ()


@released_up_to("beside")
class Table(NamedTuple):
    """What a door writes on one sheet."""

    name: str
    title: str
    summary: str
    columns: tuple[Column, ...]
    rows: Sequence[Sequence[Value]]
    #: How many rows at the top are tinted, as the top board is.
    highlight: int = 0
    #: What making the report brought to light, for Checks.
    problems: Sequence[Problem] = ()
    #: For Published: the rows already in use on the sheet. They stay, and `rows` go under them.
    after_row: int = 0
    hidden: bool = False
    #: For a workbook that Update never sees: the third line, in place of the mark.
    small_print: str = ""
    #: True for the sheet of a further list, which bears the list's name.
    is_further_list: bool = False
    #: A grid that a sheet shows to the right. It is no longer than this table, and is no part of its rows.
    beside: "Table | None" = None
    #: More columns for the same rows, which only the keeper's own sheet shows, and only where it has room.
    extra: "Table | None" = None
    #: The headers of all the columns that may follow those which the report always has. Each may be left out.
    later_headers: tuple[str, ...] = ()
    #: For a report with a row for each player, whose name is under Player: the name that each alias stands for.
    aliases: Mapping[str, str] | None = None
    #: True if a line parts the rows wherever the first column changes.
    is_grouped: bool = False
    #: The defined name that the report has in the keeper's workbook, if any.
    range_name: str = ""
    #: A formula for the words that go before the summary when the report is out of date.
    status_line: str = ""
    #: What its mark says: see `Mark.is_settled`.
    is_settled: bool = True
    #: `rows` are exact, for programs. `as_shown` makes these columns add up, for readers.
    adds_up: Sum | None = None

    def as_shown(self) -> "Table":
        """The table with each change as the difference between the figures that are shown. Those stay exact."""
        if not self.adds_up or not self.rows or not set(self.adds_up[:3]) <= set(self.headers):
            return self
        before, change, after = map(self.headers.index, self.adds_up[:3])
        if not (decimals := self.columns[change].decimals):
            return self
        cells: list[Sequence[Any]] = list(zip(*self.rows, strict=True))
        parts = [self.headers.index(header) for header in self.adds_up.parts if header in self.headers]
        for run in ([change], parts):
            ends = cells[after]
            for at in run:
                starts = [end - by if by and end is not None else end for end, by in zip(ends, cells[at], strict=True)]
                cells[at] = [
                    by if start == end else shown_change(start, end, decimals)
                    for start, by, end in zip(starts, cells[at], ends, strict=True)
                ]
                ends = starts
        for at in (before, after):
            cells[at] = [figure and off_the_half(figure, decimals) for figure in cells[at]]
        return self._replace(rows=list(zip(*cells, strict=True)), adds_up=None)

    def as_on_a_sheet(self) -> "Table":
        """The table as it is shown, and the grid beside it, joined into one table."""
        if not self.beside:
            return self.as_shown()
        more = [column._replace(is_beside=True) for column in (Column(""), *self.beside.columns)]
        pairs = zip_longest(self.rows, self.beside.rows, fillvalue=[None] * len(self.beside.columns))
        rows = [(*left, None, *right) for left, right in pairs]
        return self._replace(columns=(*self.columns, *more), rows=rows, beside=None)

    def column_values(self) -> list[Collection[Value]]:
        """What each column holds. A value is there once, except in prose, which seldom recurs."""
        cells = zip(*self.rows, strict=True) if self.rows else [()] * len(self.columns)
        return [some if column.kind == "prose" else set(some) for column, some in zip(self.columns, cells, strict=True)]

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    @property
    def filtered_width(self) -> int:
        """How many columns the filter covers. Sorting leaves a grid beside them alone."""
        return sum(not column.is_beside for column in self.columns)

    @property
    def last_row(self) -> int:
        """The sheet's last row that holds any of the table, counted from 1."""
        return max(self.after_row, HEADER_ROW) + len(self.rows)
