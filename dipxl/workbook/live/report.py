"""Writes a Table on its sheet in Excel.

Excel has no way to write a sheet all at once. So a sheet says NOT UPDATED until its figures are written and have been
read back, and its mark covers whatever is on it meanwhile, so that the next Update can mend it.
"""

import math
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby

from dipxl.model import look
from dipxl.model.grid import LONGEST_TEXT, Cell, Fault, address, day_zero
from dipxl.model.mark import Mark, report_mark
from dipxl.model.table import HEADER_ROW, Formula, Table, Value
from dipxl.workbook.book import Fit
from dipxl.workbook.live import keepers_cells
from dipxl.workbook.live.formatting import Formatter, body_styles
from dipxl.workbook.live.sheet import LiveSheet, Miswritten

_TEXT = "@"
_SUMMARY = range(1, 2), range(1)


def _fitted(text: str) -> str:
    """What a cell can hold of some text. Excel ends a text at a null, and counts an emoji as two."""
    text = text.replace("\0", "\ufffd")
    if len(text) * 2 > LONGEST_TEXT:
        return text.encode("utf-16-le", "replace")[: (LONGEST_TEXT - 1) * 2].decode("utf-16-le", "ignore")
    return text


def _typed(value: Value, is_text_format: bool) -> object:
    """What to give Excel, which reads it as if it were typed: an apostrophe in front is taken off."""
    if isinstance(value, Formula):
        return None  # It is given by itself: a block of values takes no long formula.
    if isinstance(value, str):
        return f"'{_fitted(value)}" if value.startswith("'") or (value and not is_text_format) else _fitted(value)
    return _as_datetime(value) if isinstance(value, date) else value


def _as_datetime(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime(day.year, day.month, day.day)


def _serial(value: Value, zero: date) -> Value:
    return (_as_datetime(value) - _as_datetime(zero)) / timedelta(days=1) if isinstance(value, date) else value


def _is_same(found: Cell, wanted: Value) -> bool:
    if isinstance(wanted, Formula):
        return found is not None
    if found == wanted or (found is None and wanted == ""):
        return True
    if isinstance(found, date) and isinstance(wanted, date):
        return abs(_as_datetime(found) - _as_datetime(wanted)) < timedelta(seconds=1)
    if isinstance(found, Fault):
        return found.shown == wanted  # Windows reads the text #N/A just as it does the error.
    if isinstance(found, str) and isinstance(wanted, str):
        one, other = (filter(str.isprintable, unicodedata.normalize("NFC", _fitted(each))) for each in (found, wanted))
        return list(one) == list(other)
    return isinstance(found, int | float) and isinstance(wanted, int | float) and math.isclose(found, wanted)


class LiveReport:
    def __init__(self, sheet: LiveSheet, failures: list[str]) -> None:
        self._sheet, self._native = sheet, sheet.native
        self.formatter = Formatter(sheet, failures)

    def holds(self, table: Table) -> bool:
        """True if the sheet already shows just this table."""
        title, summary, mark = (text for text, _ in look.heading(table))
        typed = f"={look.summary_formula(table)}" if table.status_line else summary
        found = [row[0] or None for row in self._sheet.formulas(range(HEADER_ROW - 1), range(1))]
        return all(map(_is_same, found, (title, typed, mark))) and not self._difference(
            HEADER_ROW - 1, [table.headers, *self._rows(table)]
        )

    def _rows(self, table: Table) -> Sequence[Sequence[Value]]:
        """A table's rows to write. In a mixed column a date is its number, or Excel would give the cell a format."""
        is_mixed, zero = [column.kind == "mixed" for column in table.columns], day_zero(self._native.date1904)
        if not any(is_mixed):
            return table.rows
        return [[_serial(value, zero) if is_mixed[at] else value for at, value in enumerate(row)] for row in table.rows]

    def shows(self, banner: str) -> bool:
        return not self._difference(0, [[banner]])

    def _difference(self, top: int, rows: Sequence[Sequence[Value]]) -> str:
        """The address of the first cell that is not as in the rows, or blank."""
        found = self._sheet.values(range(top, top + len(rows)), range(len(rows[0])))
        for at, (theirs, ours) in enumerate(zip(found, rows, strict=True), top):
            for column, pair in enumerate(zip(theirs, ours, strict=True)):
                if not _is_same(*pair):
                    return address(at, column)
        return ""

    def _line(self, row: int, text: str, style: look.Style) -> None:
        self._put(row, [[text]], [True])
        self.formatter.paint(range(row, row + 1), [style])

    def banner(self, text: str) -> None:
        self._line(0, text, look.ALARM)

    def begin(self, table: Table, old: Mark) -> None:
        """Mark the sheet as half written, ready for `finish`. No figure changes yet."""
        self._show_all_rows()
        if table.after_row > HEADER_ROW:
            return
        height, width = max(table.last_row, old.rows), max(len(table.columns), old.columns)
        self._sheet.cells(range(height), range(width)).unmerge()
        if old.is_missing:
            self._sheet.cells(range(HEADER_ROW - 2, HEADER_ROW - 1), range(width)).clear()
        if table.after_row:
            # Published is never rewritten, so all but its rows must be right whatever happens next.
            self._heading(table)
        else:
            self.banner(look.CUT_SHORT)
            further = table.name if table.is_further_list else ""
            mark = report_mark(height, width, further, table.range_name, table.is_settled)
            self._put(HEADER_ROW - 2, [[mark]], [True])

    def _show_all_rows(self) -> None:
        """Turn the filter off, as Excel scrambles whatever is written over filtered rows."""
        native, api = self._native, self._sheet.xl.api
        if native.get(api, "FilterMode"):
            native.do(api, "ShowAllData")
        native.set(api, "AutoFilterMode", False)

    def finish(self, table: Table, old: Mark, fit: Fit) -> None:
        body = range(table.last_row - len(table.rows), table.last_row)
        keepers_cells.rearrange(self._sheet, table, old.rows, fit.beside)
        # The names stay until they are written over, so that the keeper's cells are never left beside none.
        self._clear(table, body, old, keeps_names=bool(fit.beside.travelling))
        if body:
            self.formatter.learn_formats(table, body[0])
            self.formatter.body(table, body)
            self._body(table, body)
            self.formatter.fit(table, body)
        if table.hidden and old.rows > table.last_row:
            self._sheet.cells(range(table.last_row, old.rows), range(old.columns)).clear_contents()
        if table.range_name:
            with suppress(Exception):  # One of the keeper's Tables has that name.
                rows = range(HEADER_ROW - 1, max(table.last_row, HEADER_ROW + 1))
                self._sheet.cells(rows, range(fit.named_width(table))).name = table.range_name
        if not table.after_row:
            self._heading(table)
        self.formatter.filter(table, fit.width(table))

    def _clear(self, table: Table, body: range, old: Mark, keeps_names: bool) -> None:
        """Clear the old table. Formats go only where they must, as the keeper's conditional formats go with them."""
        sheet, width = self._sheet, len(table.columns)
        # Lineage cannot be made again, so it is written over: an Update that is cut short leaves the old or the new.
        if old.rows > HEADER_ROW and not (table.hidden and width == old.columns == 1):
            cells = sheet.cells(range(HEADER_ROW, old.rows), range(1 if keeps_names else old.columns))
            if any(column.kind == "link" for column in table.columns):
                with self.formatter.trying("the links"):
                    self._native.do(cells.api, "ClearHyperlinks")
            cells.clear_contents()
        blocks = [(range(table.last_row, old.rows), range(old.columns))]
        blocks += [(range(HEADER_ROW - 1, max(old.rows, HEADER_ROW)), range(width, old.columns))]
        for rows, columns in blocks if not table.hidden or width < old.columns else ():
            if rows and columns:
                sheet.cells(rows, columns).clear_contents()
        general = [at for at, style in enumerate(body_styles(table)) if style.number_format == "General"]
        blocks += [(body, range(at, at + 1)) for at in general]
        for rows, columns in blocks:
            if rows and columns:
                sheet.cells(rows, columns).clear_formats()

    def _body(self, table: Table, body: range) -> None:
        width, rows = len(table.columns), self._rows(table)
        try:
            self._put(body[0], rows, [style.number_format == _TEXT for style in body_styles(table)])
            if cell := self._difference(body[0], rows):
                raise Miswritten(f"{table.name}!{cell} does not hold what was written there")
        except BaseException:
            if table.after_row:
                # Part of an issue would pass for the whole of it.
                with suppress(Exception):
                    self._sheet.cells(body, range(width)).clear_contents()
            raise
        for at, column in enumerate(table.columns):
            if column.kind == "link":
                with self.formatter.trying("the links"):
                    links = [[_link(row[at - 1], row[at])] for row in table.rows]
                    self._sheet.cells(body, range(at, at + 1)).formula = links

    def _heading(self, table: Table) -> None:
        """Write the header and then the lines above it, so that the title is the last thing to be written."""
        self._put(HEADER_ROW - 1, [table.headers], [True] * len(table.columns))
        self.formatter.frame(table)
        for row, (text, style) in reversed(list(enumerate(look.heading(table)))):
            if table.status_line and row in _SUMMARY[0]:
                cell = self._sheet.cells(*_SUMMARY)
                cell.clear_formats()  # In the text format, a formula would be text.
                cell.formula = f"={look.summary_formula(table)}"
                self.formatter.paint(_SUMMARY[0], [style])
            else:
                self._line(row, text, style)

    def _put(self, top: int, rows: Sequence[Sequence[Value]], is_text: Sequence[bool]) -> None:
        """Write rows from `top`. The text format is set first, or Excel turns 007 into 7 and runs =x."""
        down = range(top, top + len(rows))
        for is_on, run in groupby(range(len(is_text)), is_text.__getitem__):
            if is_on:
                first, *others = run
                self._sheet.cells(down, range(first, first + 1 + len(others))).number_format = _TEXT
        self._sheet.cells(down, range(len(is_text))).value = [list(map(_typed, row, is_text)) for row in rows]
        for number, row in enumerate(rows, top):
            for at, value in enumerate(row):
                if isinstance(value, Formula):
                    self._sheet.cells(range(number, number + 1), range(at, at + 1)).formula = f"={value}"


def _link(sheet: Value, cell: Value) -> str:
    """A link to a cell, as a formula: a column of those takes one call, where real links would take one each."""
    place = str(sheet).replace("'", "''").replace('"', '""')
    return f'=HYPERLINK("#\'{place}\'!{cell}","{cell}")' if cell else ""
