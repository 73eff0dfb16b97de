"""How reports look. Both doors and the template take every colour, format and width from here."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple, cast
from unicodedata import combining, east_asian_width

from dipxl.model.mark import ONLY_ADDED_TO, mark_text, report_mark
from dipxl.model.table import Column, Table, Value

FONT = "Calibri"
INK, NAVY, GREY, WHITE = "1F2933", "1F3A5F", "6B7280", "FFFFFF"
RULE, RED, GREEN, LINK = "DDE2E8", "B42318", "1E7B45", "1A56B0"
#: In a workbook, gold and its pale tint mean only "type here". The web pages and bulletins tint their top board so.
GOLD, TINT = "C9A227", "FBF3DC"
#: The cool tint of whatever stands out in a workbook, such as the top board or a what-if row.
EMPHASIS = "E3EDF9"
#: The tints on Games of a slip, of a cell that Checks names, and of a name that is new.
SLIP, NAMED_BY_CHECKS, NEW_NAME = "FAD2CE", "E5D4F5", "E4F4E6"
DATE_FORMAT = "d mmm yyyy"
TITLE_HEIGHT, HEADER_HEIGHT, ROW_HEIGHT, LINE_HEIGHT = 30, 22, 18, 15
#: The row of a report's mark is thin but not hidden, since Document Inspector deletes hidden rows.
MARK_HEIGHT = 6
PROSE_WIDTH = 100
_WIDEST, _WIDEST_IN_EXCEL = 120, 255
#: The most characters that go between one pair of quotes in a formula. Excel allows 255, and counts an emoji as two.
_LONGEST_QUOTED = 120
#: The columns of a hidden table that only formulas read are not measured, which would be slow.
_UNREAD_WIDTH = 16.0
#: A table wider than this many characters prints in landscape, where it is shrunk enough for 27 rows to fit a page.
PORTRAIT_WIDTH = 155
#: In inches.
MARGINS = {"left": 0.5, "right": 0.5, "top": 0.6, "bottom": 0.7, "header": 0.3, "footer": 0.3}
LEFT_FOOTER, RIGHT_FOOTER = "&A", "Page &P of &N"

NOT_UPDATED = "NOT UPDATED: mend the errors on Checks, then Update again"
CUT_SHORT = "NOT UPDATED: the last Update did not finish, so Update again"


class Style(NamedTuple):
    """The look of a cell. Colours are RRGGBB; `rule` is the colour of a thin line underneath."""

    number_format: str = "General"
    size: float = 11
    bold: bool = False
    underline: bool = False
    colour: str = INK
    fill: str = ""
    rule: str = ""
    align: str = "left"
    indent: int = 0
    wrap: bool = False


TITLE = Style("@", size=18, bold=True, colour=NAVY)
ALARM = TITLE._replace(colour=RED)
SUMMARY = Style("@")
SUBHEAD = Style(size=13, bold=True, colour=NAVY)
HINT = Style(size=10, colour=GREY)
SMALL_PRINT = Style("@", size=9, colour=GREY)
#: Text in this style shows neither on screen nor on paper.
UNSEEN = SMALL_PRINT._replace(number_format=";;;")
#: A cell that stands out as the place to type.
ENTRY = Style("@", bold=True, fill=TINT, rule=GOLD, indent=1)
#: The style of a column that the keeper types in, by what its Field holds.
TYPED = {
    "text": Style("@", indent=1),
    "player": Style("@", indent=1),
    "date": Style(DATE_FORMAT, indent=1),
    "number": Style(indent=1),
}


def typed_style(value: object, column: Style | None = None) -> Style:
    """The style of a keeper's value in a new workbook: its column's, unless it is a date."""
    if isinstance(value, datetime):
        return TYPED["date"]._replace(number_format=f"{DATE_FORMAT} hh:mm")
    return TYPED["date"] if isinstance(value, date) else column or TYPED["number"]


def entry_style(holds: str) -> Style:
    """The style of a setting's value, by what its Option holds."""
    formats = {"text": "@", "several": "@", "percent": "0.0%", "date": DATE_FORMAT}
    return ENTRY._replace(number_format=formats.get(holds, "General"), bold=False)


def has_unseen_mark(table: Table) -> bool:
    """True if the third line of a table's sheet is a mark that is only for dipxl to read."""
    return not (table.small_print or table.after_row)


def heading(table: Table) -> list[tuple[str, Style]]:
    """The three lines above a table's header."""
    if has_unseen_mark(table):
        further = table.name if table.is_further_list else ""
        third = report_mark(table.last_row, len(table.columns), further, table.range_name, table.is_settled), UNSEEN
    else:
        third = table.small_print or mark_text(ONLY_ADDED_TO), SMALL_PRINT
    return [(table.title, TITLE), (table.summary, Style() if table.status_line else SUMMARY), third]


def summary_formula(table: Table) -> str:
    """The formula of the line under a title: the status line, which is blank when all is well, and then the summary."""
    pieces = (table.summary[at : at + _LONGEST_QUOTED] for at in range(0, len(table.summary), _LONGEST_QUOTED))
    quoted = "".join('&"' + piece.replace('"', '""') + '"' for piece in pieces)
    return f'TRIM({table.status_line}&" "{quoted})'


def signed(style: Style) -> Style:
    """A number's style with gains green and losses red.

    Green is the font's own colour, as programs disagree on numbered colours.
    """
    digits = style.number_format
    return style._replace(number_format=f"+{digits};[Red]-{digits};[Black]{digits}", colour=GREEN)


def body_style(column: Column, tinted: bool = False) -> Style:
    """The style of a cell in a column of a report. Those of the top board are `tinted`."""
    kind = "text" if column.is_folded else column.kind  # Wrapped text would make the rows tall for nothing.
    return _body_styles(column.decimals, column.is_beside, tinted)[kind]


@cache
def _body_styles(decimals: int, is_beside: bool, tinted: bool) -> dict[str, Style]:
    """The style for each kind of column."""
    plain = Style("@", fill=EMPHASIS if tinted else "", rule=RULE, indent=1)
    if is_beside:
        plain = Style("@", indent=1)
    # Figures keep off the edge by their format, as LibreOffice drops a right indent between unlike formats.
    digits = f"0.{'0' * decimals}" if decimals else "0"
    figure = plain._replace(number_format=f"{digits}_W", align="right", indent=0)
    return {
        "text": plain,
        "name": plain._replace(bold=True),
        "prose": plain._replace(wrap=True),
        "link": plain._replace(colour=LINK, underline=True),
        "number": figure,
        "change": signed(figure),
        "date": plain._replace(number_format=DATE_FORMAT),
        "mixed": plain._replace(number_format="General", align="right"),
    }


def header_style(column: Column) -> Style:
    """The style of a column's header. One on the right is indented further, to clear its filter button."""
    if column.is_beside and not column.header:
        return body_style(column)
    right = body_style(column).align == "right"
    return Style("@", bold=True, colour=WHITE, fill=NAVY, align="right" if right else "left", indent=1 + right)


def shown(value: Value, column: Column) -> str:
    """A value as text, much as its cell shows it, but with ISO dates."""
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    if isinstance(value, date):
        return value.isoformat()
    if column.kind not in ("number", "change"):
        return f"{value:.10g}"
    return f"{value:{'+' if column.kind == 'change' and value else ''}.{column.decimals}f}"


def text_width(text: str) -> int:
    """The width of a text in characters, of which a Chinese or Japanese one takes two."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text if not combining(letter))


def column_widths(table: Table, values: Sequence[Collection[Value]] = ()) -> list[float]:
    """Widths, in characters, that show each header with its filter button, and every value whole.

    `values` is the table's `column_values`, if that is at hand.
    """
    if table.hidden and all(column.kind == "mixed" for column in table.columns):
        return [_UNREAD_WIDTH] * len(table.columns)
    return list(map(_width, table.columns, values or table.column_values()))


def is_wide(table: Table, widths: list[float]) -> bool:
    """True if a table prints in landscape. A page is set up only once, so any table that may hold prose does.

    Columns that may come and go do not count.
    """
    needed = (width for header, width in zip(table.headers, widths, strict=True) if header not in table.later_headers)
    return sum(needed) > PORTRAIT_WIDTH or any(column.kind == "prose" for column in table.columns)


def _longest(column: Column, cells: Iterable[Value]) -> int:
    if column.kind == "date":
        return len("28 Feb 1972") if any(cell is not None for cell in cells) else 0
    values: set[Any] = set(cells)
    values.discard(None)
    if not values:
        return 0
    kinds = set(map(type, values))
    if kinds == {str} and all(map(str.isascii, values)):
        return max(map(len, values))
    if kinds <= {int, float} and column.kind != "mixed":
        values = {min(values), max(values)}
    return max(text_width(shown(value, column)) for value in values)


def _width(column: Column, cells: Collection[Value]) -> float:
    if column.is_folded:
        return min(max(map(len, map(str, cells)), default=0) + len(column.header) + 6, _WIDEST_IN_EXCEL)
    if column.kind == "prose" and any(len(str(value)) > PROSE_WIDTH for value in cells):
        return PROSE_WIDTH
    longest = _longest(column, cells)
    # Short text may be all capitals; long text averages out narrower than a digit.
    needed = min(longest * 1.2, longest * 0.9 + 7) + 3
    return round(min(max(needed, len(column.header) + 6), PROSE_WIDTH if column.kind == "prose" else _WIDEST), 1)


def row_heights(prose: Sequence[Value]) -> list[int]:
    """The height, in points, that each wrapped cell needs."""
    texts = cast("Sequence[str]", prose) if set(map(type, prose)) == {str} else [str(each or "") for each in prose]
    widths = list(map(len if all(map(str.isascii, texts)) else text_width, texts))
    heights = {width: min(LINE_HEIGHT * (1 + width // PROSE_WIDTH) + 4, 400) for width in set(widths)}
    return list(map(heights.__getitem__, widths))
