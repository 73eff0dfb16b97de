"""Fits each report to its sheet as the keeper has left it, or else holds that report back.

It finds which cells are his, gives the report the columns that there is room for, and names its range.
`keepers_columns.py` says where his cells go. Both doors follow these rules. Rows and columns count from 0.
"""

import re
from collections.abc import Mapping, Sequence
from operator import add
from typing import cast

from dipxl.model import look
from dipxl.model.grid import Cell, address, letters
from dipxl.model.mark import Mark
from dipxl.model.problems import Problem, Spot
from dipxl.model.table import HEADER_ROW, NOTHING_TO_SHOW, Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.workbook.book import Book, DefinedName, Fit, Plan
from dipxl.workbook.keepers_columns import FIRST_ROW, MOVE_IT, Beside, HeldBack, KeepersCell, Place, arrange

#: The kinds of problem that name a cell on a report.
HELD_BACK, LEFT_OUT = "reports held back", "columns left out"
_HEADER = HEADER_ROW - 1
_START_AGAIN = "rename or delete the whole sheet, and a new one is made"
#: What Excel would take for a cell or a truth value, and so does not allow as a name.
_NOT_A_NAME = r"(?i)[0-9].*|[A-Z]{1,3}[0-9]+|R[0-9]*(C[0-9]*)?|C[0-9]*|[RC][0-9].*|TRUE|FALSE"
#: A row of a report may have this many more blanks than any that it has now.
_MORE_BLANKS = 2

Cells = dict[Place, KeepersCell]


def range_name(sheet: str) -> str:
    """The defined name of the report on a sheet: Leap Frog's is `Leap_Frog`."""
    name = "".join(each if each.isalpha() or each in "0123456789" else "_" for each in sheet.strip())
    return f"_{name}" if re.fullmatch(_NOT_A_NAME, name) else name


def _is_ours(defined: DefinedName, sheet: str, mark: Mark | None) -> bool:
    """True for a name that dipxl gave to the report on a sheet, or to one that was since renamed or deleted.

    Only a closed file shows dipxl's comment, and not every program keeps it. So the mark vouches for the name too.
    """
    place, _, cells = defined.formula.removeprefix("=").partition("!$A$")
    if not cells.startswith((f"{HEADER_ROW}:", f"{_HEADER}:")):
        return defined.is_signed and "#REF!" in defined.formula
    is_vouched_for = bool(mark and mark.is_named) and place.strip("'").replace("''", "'") == sheet
    return defined.is_signed or is_vouched_for or place == "#REF"


def _all_headers(table: Table) -> set[str]:
    """Every header that the report has, or may have had."""
    return {*table.headers, *table.later_headers, NOTHING_TO_SHOW}


def _not_ours(place: Place, mark: Mark) -> HeldBack:
    return HeldBack(
        place,
        f"is not part of the report as dipxl wrote it, in columns A to {letters(mark.columns - 1)}. Your own columns "
        f"go to the right of those. Undo what you inserted, deleted or typed there, or {_START_AGAIN}",
    )


def _cells_around(book: Book, table: Table, mark: Mark, headers: Sequence[Cell]) -> Cells:
    """The keeper's cells outside a report. Raises HeldBack if he has any in it or under it.

    `headers` are those in the columns that the mark names, with None for any that dipxl did not write.
    """
    strange = {at for at, header in enumerate(headers) if header is None}
    cells = book.keepers_cells(table.name, mark._replace(columns=min(strange, default=mark.columns)))
    # The headers of some reports come and go with their data, and then only a formula is surely the keeper's.
    is_sure = bool(table.later_headers) or mark.columns == len(table.columns)
    outside = {}
    for (row, column), cell in sorted(cells.items()):
        if row < _HEADER or column >= mark.columns:
            outside[row, column] = cell
        elif row >= mark.rows:
            raise HeldBack((row, column), "is under the report, where it needs room to grow. " + MOVE_IT)
        elif column in strange and (is_sure or cell.formula or (_HEADER, column) not in cells):
            raise _not_ours((row, column), mark)
    return outside


def _inspected(book: Book, table: Table, mark: Mark) -> tuple[Mark, list[Cell]]:
    """The range and the headers of a report whose mark's row was deleted, so that its header is a row higher.

    Raises HeldBack if it has any cell that does not look like the report's.
    """
    top, known = _HEADER - 1, _all_headers(table) - set(table.later_headers) | set(table.headers)
    known |= set(table.extra.headers if table.extra else ())
    found = book.read(table.name).rows[top]
    width = next((at for at, cell in enumerate(found) if (cell or "") not in known), len(found))
    cells = book.keepers_cells(table.name, mark._replace(rows=top, columns=0))
    sizes: dict[int, int] = {}
    for row, _ in cells:
        sizes[row] = sizes.get(row, 0) + 1
    least = min((sum(value not in (None, "") for value in row) for row in table.rows), default=width)
    end = top + 1
    while sizes.get(end, 0) >= max(least - _MORE_BLANKS, min(least, 2), 1):
        end += 1
    links = {at for at, column in enumerate(table.columns) if column.kind == "link"}
    for (row, column), cell in sorted(cells.items()):
        if not top <= row < end or column >= width or (cell.formula and column not in links):
            why = "may be your own: dipxl cannot tell, since its line in row 3 has been deleted. "
            raise HeldBack((row, column), f"{why}{MOVE_IT}, or {_START_AGAIN}")
    return mark._replace(rows=end, columns=width), list(found[:width])


def _with_columns(table: Table, old: Sequence[Cell], room: int | None, his: set[str]) -> tuple[Table, list[str]]:
    """The table with its later columns, and the headers of those that have no room.

    One that the sheet has keeps its place, if need be as an empty column, and new ones follow. `room` is the first
    of the keeper's columns, and `his` are their headers in lower case.
    """
    if not table.later_headers:
        return table, []
    columns = (*table.columns, *(table.extra.columns if table.extra else ()))
    places = {column.header: at for at, column in enumerate(columns)}
    headers = [header for header in table.headers if header not in table.later_headers]
    headers += dict.fromkeys(str(header) for header in old if header in table.later_headers)
    while room is None and headers[-1] not in places:
        headers.pop()
    left_out = []
    for header in (header for header in places if header not in headers):
        if room is not None and len(headers) >= room:
            left_out.append(header)
        elif header.casefold() not in his:
            headers.append(header)
    rows = table.rows
    if table.extra and headers != table.headers:
        rows = list(map(add, cast("list[tuple[Value, ...]]", rows), table.extra.rows))
    if headers not in (table.headers, list(places)):
        order = [places.get(header) for header in headers]
        rows = [[None if at is None else row[at] for at in order] for row in rows]
    chosen = tuple(columns[places[header]] if header in places else Column(header) for header in headers)
    return table._replace(columns=chosen, rows=rows, extra=None), left_out


def _check_places(table: Table, old: Sequence[Cell], first: Place) -> None:
    """Raise HeldBack unless the report fits left of the keeper's first cell, with each column where it was."""
    if len(table.columns) > first[1]:
        more = count(len(table.columns) - first[1], "empty column")
        raise HeldBack(first, f"is in the way, as the report needs more columns. Insert {more} before it")
    if NOTHING_TO_SHOW in (table.headers[0], *old[:1]):
        return
    for at, (was, now) in enumerate(zip(old, table.headers, strict=False)):
        if was and was != now:
            why = f"stands beside columns that must change: {letters(at)} is {was}, and would be {now or 'empty'}. "
            raise HeldBack(first, f"{why}Move your columns to a sheet of your own, Update, and then check them")


class Fitter:
    """A Fitter fits the reports of one Update, and gathers what the keeper should be told."""

    def __init__(self, book: Book, marks: Mapping[str, Mark], status_line: str = "") -> None:
        """`status_line` is the formula that says when the reports are out of date, if the workbook can tell."""
        self._book, self._marks, self._status_line = book, marks, status_line
        self._names_given: set[str] = set()
        self._restored: list[str] = []
        #: For Checks: an error for each report that is held back, and a note for each that lacks room.
        self.problems: list[Problem] = []

    @property
    def notices(self) -> list[str]:
        """What is said once, and so is not put on Checks."""
        said = (
            f"Row 3 had been deleted from {listing(self._restored)}, as Document Inspector does, and is back. The "
            "figures there are now a row lower, so check any formula or chart of yours that points at their cells."
        )
        return [said] if self._restored else []

    def fitted(self, plan: Plan, tables: Sequence[Table]) -> Plan:
        """The plan with each of these tables fitted, in place of the one of its name, or else held back."""
        by_name = {table.name: table for table in plan.tables}
        stale, fits, banners = list(plan.stale), dict(plan.fits), dict(plan.banners)
        for table in (table for table in tables if not table.hidden and not table.after_row):
            name = table.name
            try:
                by_name[name], fits[name] = self._fit(table)
            except HeldBack as held:
                cell = address(*held.place)
                message = f"{name.strip()} was not updated, because {cell} {held.why}. Then Update again."
                self.problems.append(Problem("error", Spot(name, *held.place), HELD_BACK, message, name))
                del by_name[name]
                stale.append(name)
                if name == "Checks":
                    banners[name] = f"NOT UPDATED: {cell} {held.why}"
        return plan._replace(tables=list(by_name.values()), stale=stale, fits=fits, banners=banners)

    def _fit(self, table: Table) -> tuple[Table, Fit]:
        book, name, mark = self._book, table.name, self._marks.get(table.name)
        mark, old, cells = self._as_found(table, mark) if mark else (None, [], {})
        beside_rows = [place for place in cells if place[0] >= _HEADER]
        first = min(beside_rows, key=lambda place: place[::-1], default=None)
        his = book.header(name, max(column for _, column in beside_rows) + 1)[len(old) :] if first else []
        if mark and None in old and his and his[0] in _all_headers(table) - set(old):
            raise _not_ours((_HEADER, old.index(None)), mark)  # An empty column has pushed out the report's last.
        taken = {str(header).casefold() for header in his}
        table, left_out = _with_columns(table, old, first[1] if first else None, taken)
        if first:
            _check_places(table, old, first)
        beside = arrange(cells, table, mark.rows, self._players(table, mark, old)) if mark and cells else Beside()
        columns = tuple(self._as_left(name, column, old) for column in table.columns)
        fit = Fit(mark, beside)
        table = table._replace(columns=columns, status_line=self._status_line, range_name=self._free_name(name, mark))
        if mark:
            book.check_fit(table, fit)
            self.problems += self._name_left_behind(table)
            self._restored += [name.strip()] * mark.is_missing
        if first and left_out:
            message = (
                f"{name.strip()} has no room for {listing(left_out)}, as your own columns stand there. If you want "
                f"{'them' if left_out[1:] else 'it'}, insert {count(len(left_out), 'empty column')} before this one."
            )
            self.problems.append(Problem("note", Spot(name, *first), LEFT_OUT, message))
        return table, fit

    def _as_found(self, table: Table, mark: Mark) -> tuple[Mark, list[Cell], Cells]:
        """The range that a report covers on its sheet, its headers, and the keeper's cells around it."""
        if mark.is_missing:
            return *_inspected(self._book, table, mark), {}
        old = list(self._book.header(table.name, mark.columns)) if mark.columns else []
        known = _all_headers(table)
        ours: list[Cell] = [
            header if header in known and old[:at].count(header) < max(table.headers.count(str(header)), 1) else None
            for at, header in enumerate(old)
        ]
        # An Update that was cut short may have left any headers, and it had made sure that the columns were dipxl's.
        if None in ours and self._book.title(table.name) == look.CUT_SHORT:
            return mark, ours, _cells_around(self._book, table, mark, ["" for _ in old])
        return mark, old, _cells_around(self._book, table, mark, ours)

    def _players(self, table: Table, mark: Mark, old: Sequence[Cell]) -> dict[int, str] | None:
        """The name in each old row, for a report with a row for each player."""
        if table.aliases is None and not mark.further:
            return None
        if "Player" not in old:
            return {}
        at, rows = old.index("Player"), self._book.read(table.name).rows[FIRST_ROW : mark.rows]
        return {number: str(row[at]) for number, row in enumerate(rows, FIRST_ROW) if row[at:] and row[at] is not None}

    def _as_left(self, sheet: str, column: Column, old: Sequence[Cell]) -> Column:
        """Returns a report's column, unfolded if it starts folded and the keeper has since unfolded it."""
        if column.is_folded and column.header in old and not self._book.is_hidden(sheet, old.index(column.header)):
            return column._replace(is_folded=False)
        return column

    def _name_left_behind(self, table: Table) -> list[Problem]:
        """A note if a report has outgrown the name that looks like its own, but that dipxl may not move.

        The name may be dipxl's after all: an earlier release rewrites the mark that vouched for it.
        """
        name = range_name(table.name)
        defined = None if table.range_name else self._book.defined_name(name)
        found = defined and re.fullmatch(rf"=?'?(.*?)'?!\$A\${HEADER_ROW}:\$[A-Z]+\$([0-9]+)", defined.formula)
        if not found or found[1].replace("''", "'") != table.name or int(found[2]) >= table.last_row:
            return []
        message = (
            f"The name {name} ends at row {found[2]}, so a formula that uses it misses the rest of this report. To "
            "have it follow the report, delete it under Formulas > Name Manager, then Update."
        )
        return [Problem("note", Spot(table.name, _HEADER, 0), "names left behind", message)]

    def _free_name(self, sheet: str, mark: Mark | None) -> str:
        """The defined name for a report, or a blank if the keeper has used that name himself."""
        name = range_name(sheet)
        if name.casefold() in self._names_given:
            return ""
        if (defined := self._book.defined_name(name)) and not _is_ours(defined, sheet, mark):
            return ""
        self._names_given.add(name.casefold())
        return name
