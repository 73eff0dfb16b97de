"""Gives a sheet in Excel the look of `model.look`. No figure depends on any of it.

Number formats must be in Excel's own language, where `d mmm yyyy` may have to be `t MMM jjjj`. Which language that is
depends on Excel, the computer's region and the way in. So nothing is assumed: each likely word is tried on a cell,
English first, and the one that makes the cell show the right thing is kept.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from itertools import groupby
from typing import Any

from dipxl.model import look
from dipxl.model.grid import day_zero
from dipxl.model.look import Style
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.live.native import Native
from dipxl.workbook.live.sheet import LiveSheet

_SAMPLE = date(1972, 11, 23)
_REDS = "Red Rouge Rot Rosso Rojo Rood Röd Rød Vermelho Punainen Czerwony Piros Červená Красный"
_BLACKS = "Black Noir Schwarz Nero Negro Zwart Svart Sort Preto Musta Czarny Fekete Černá Черный"
#: Each English word: the words that may stand for it, a format to try them in, and what the sample then shows.
_TRIALS = {
    ".": (".,", "0{0}0", r"\d{5}\D2"),
    "d": ("djtgpnДη", "{0}{0}", "23"),
    "m": ("mMkhaМμ", "{0}{0}", "11"),
    "y": ("yajåvréГε", "{0}{0}{0}{0}", "1972"),
    "[Red]": ([f"[{word}]" for word in _REDS.split()], "{0}0", r"\d{5}"),
    "[Black]": ([f"[{word}]" for word in _BLACKS.split()], "{0}0", r"\d{5}"),
}
_WORD = re.compile(r"\[Red\]|\[Black\]|(?<!_)[dmy.]")
#: The file format counts a column's padding in its width, and Excel's own commands do not.
_PADDING = 0.71


def _learn_words(native: Native, cell: Any) -> None:
    """Try each likely word of a number format on an empty cell, and keep in `native` those that work.

    The cell is left as it was. One that is hidden or too narrow teaches nothing.
    """

    def shows(code: str, pattern: str) -> bool:
        with suppress(Exception):  # A word that Excel does not know may be refused.
            cell.number_format = code
            return bool(re.fullmatch(pattern, native.get(cell.api, "Text")))
        return False

    before = cell.number_format
    try:
        cell.number_format = "0"
        cell.value = (_SAMPLE - day_zero(native.date1904)).days + 0.2
        if shows("0000000", r"\d{7}"):
            for english, (words, code, pattern) in _TRIALS.items():
                native.format_words[english] = next((word for word in words if shows(code.format(word), pattern)), "")
    finally:
        cell.clear_contents()
        with suppress(Exception):
            cell.number_format = before


def _has_every_word(native: Native, code: str) -> bool:
    """True if Excel's word for each part of an English format is known."""
    return all(native.format_words.get(word) for word in _WORD.findall(code))


def _translated(native: Native, code: str) -> str | None:
    """An English format in Excel's words, less any colour that is not known. None if a figure could show wrongly."""
    if any(not native.format_words.get(word) and not word.startswith("[") for word in _WORD.findall(code)):
        return None
    return _WORD.sub(lambda word: native.format_words.get(word[0], ""), code)


def body_styles(table: Table, tinted: bool = False) -> list[Style]:
    """The style of each of a table's columns. A link is a formula here, so it must not have the text format."""
    styles = [(column.kind, look.body_style(column, tinted)) for column in table.columns]
    return [style._replace(number_format="General") if kind == "link" else style for kind, style in styles]


class Formatter:
    """A Formatter sets one sheet's look. What Excel refuses, such as a page set-up with no printer, is passed over.

    Each such part of the look is named in `failures`.
    """

    def __init__(self, sheet: LiveSheet, failures: list[str]) -> None:
        self._sheet, self._native, self._failures = sheet, sheet.native, failures

    @contextmanager
    def trying(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception:  # Each platform has its own kind.
            self._note(part)

    def _note(self, part: str) -> None:
        if part not in self._failures:
            self._failures.append(part)

    def learn_formats(self, table: Table, row: int) -> None:
        """Find out, once, how Excel words a number format. The row must be empty, and about to be written."""
        for column, style in enumerate(body_styles(table)):
            if not self._native.format_words and style.number_format != "General":
                _learn_words(self._native, self._sheet.cells(range(row, row + 1), range(column, column + 1)))

    def _set_format(self, cells: Any, code: str) -> None:
        # Cleared cells are General already, and an Excel in another language may not know the word.
        if code == "General":
            return
        if local := _translated(self._native, code):
            cells.number_format = local
        if not _has_every_word(self._native, code):
            self._note("the number formats")

    def paint(self, rows: range, styles: Sequence[Style], over: Sequence[Style] = ()) -> None:
        """Give each column its style in these rows.

        `over` has the styles that they have already, whose fields are not set again. Columns side by side that need the
        same value are set in one call.
        """
        if not rows:
            return
        if not over:
            with self.trying("the fonts and colours"):
                cells = self._sheet.cells(rows, range(len(styles)))
                cells.font.name, cells.font.italic, cells.vertical_alignment = look.FONT, False, "center"
        for field, setter in self._setters(len(rows)).items():
            wanted = [getattr(style, field) for style in styles]
            if wanted != [getattr(style, field) for style in over]:
                for value, run in groupby(range(len(styles)), wanted.__getitem__):
                    first, *others = run
                    with self.trying("the number formats" if field == "number_format" else "the fonts and colours"):
                        setter(self._sheet.cells(rows, range(first, first + 1 + len(others))), value)

    def _setters(self, height: int) -> dict[str, Callable[[Any, Any], object]]:
        """How each field of a Style is set. An indent needs the alignment first."""
        native, sides = self._native, ["edge_bottom", "inside_horizontal"][:height]
        return {
            "number_format": self._set_format,
            "size": lambda cells, size: setattr(cells.font, "size", size),
            "bold": lambda cells, bold: setattr(cells.font, "bold", bold),
            "underline": lambda cells, is_on: native.set(
                cells.api, "Font.Underline", native.constant(f"underline_style_{'single' if is_on else 'none'}")
            ),
            "colour": lambda cells, colour: setattr(cells.font, "color", f"#{colour}"),
            "fill": lambda cells, colour: setattr(cells, "color", f"#{colour}" if colour else None),
            "rule": lambda cells, colour: (
                colour and cells.borders.set(sides, line_style="continuous", weight="thin", color=f"#{colour}")
            ),
            "align": lambda cells, side: setattr(cells, "horizontal_alignment", side),
            "indent": lambda cells, level: native.set(cells.api, "IndentLevel", level),
            "wrap": lambda cells, is_on: setattr(cells, "wrap_text", is_on),
        }

    def body(self, table: Table, rows: range) -> None:
        self.paint(rows, body_styles(table))
        self.paint(rows[: table.highlight], body_styles(table, True), body_styles(table))

    def fit(self, table: Table, rows: range) -> None:
        """Set the rows' heights. Excel fits wrapped text in one call, where `look.row_heights` would take one a row."""
        with self.trying("the row heights"):
            cells = self._sheet.cells(rows, range(len(table.columns)))
            cells.row_height = look.ROW_HEIGHT
            if any(style.wrap for style in body_styles(table)):
                cells.rows.autofit()

    def frame(self, table: Table) -> None:
        """Set the header's look, the columns' widths, and the heights of the rows above the table."""
        self.paint(range(HEADER_ROW - 1, HEADER_ROW), [look.header_style(column) for column in table.columns])
        with self.trying("the column widths"):
            for at, (column, width) in enumerate(zip(table.columns, look.column_widths(table), strict=True)):
                cell = self._sheet.cells(range(1), range(at, at + 1))
                cell.column_width = round(width - _PADDING, 2)
                if column.is_folded:
                    self._native.set(cell.api, "EntireColumn.OutlineLevel", 2)  # Excel counts from 1.
                    self._native.set(cell.api, "EntireColumn.Hidden", True)
        with self.trying("the row heights"):
            third = look.MARK_HEIGHT if look.has_unseen_mark(table) else look.ROW_HEIGHT
            for row, points in enumerate((look.TITLE_HEIGHT, look.ROW_HEIGHT, third, look.HEADER_HEIGHT)):
                self._sheet.cells(range(row, row + 1), range(1)).row_height = points

    def filter(self, table: Table, width: int) -> None:
        # Given only a header, Excel would stretch the filter over the title.
        rows = range(HEADER_ROW - 1, max(table.last_row, HEADER_ROW + 1))
        with self.trying("the filter"):
            self._native.do(self._sheet.cells(rows, range(width)).api, "AutoFilter", Field=1)

    def new_sheet(self, table: Table) -> None:
        """Freeze a new sheet's header and set up its page. After that, they are the keeper's to set."""
        native, sheet = self._native, self._sheet.xl
        with self.trying("the frozen header"):
            native.bring_forward(sheet)
            sheet.show_gridlines = False
            native.set(native.window(), "SplitRow", HEADER_ROW)
            native.set(native.window(), "FreezePanes", True)
        with self.trying("the fonts and colours"):
            native.set(sheet.api, "Tab.Color", native.colour(look.NAVY))
        with self.trying("the page set-up"):
            is_wide = look.is_wide(table, look.column_widths(table))
            page = {
                "PrintTitleRows": f"${HEADER_ROW}:${HEADER_ROW}",
                "Orientation": native.constant("landscape" if is_wide else "portrait"),
                "Zoom": False,
                "FitToPagesWide": 1,
                # AppleScript takes only a number of pages.
                "FitToPagesTall": 9999 if native.is_mac else False,
                "LeftFooter": look.LEFT_FOOTER,
                "RightFooter": look.RIGHT_FOOTER,
                **{f"{side.title()}Margin": 72 * look.MARGINS[side] for side in ("left", "right", "top", "bottom")},
            }
            for name, value in page.items():
                native.set(sheet.api, f"PageSetup.{name}", value)
