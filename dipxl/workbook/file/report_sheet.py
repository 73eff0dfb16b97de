"""Writes a Table as a report's sheet: its rows as XML, and its widths, frozen header, filter, links and printing.

The old sheet's frame (see `sheet_xml.py`) is edited, not replaced, so its code name, charts and comments stay.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from operator import itemgetter
from typing import cast

from dipxl.model import look
from dipxl.model.grid import address, column_number, letters
from dipxl.model.look import NOT_UPDATED
from dipxl.model.problems import Refusal
from dipxl.model.table import HEADER_ROW, Table, Value
from dipxl.workbook.file.markup import Element, add, are_plain, child, coded, descendants, insert, is_true, remove
from dipxl.workbook.file.sheet_xml import (
    SHEET_ORDER,
    SheetXml,
    cell_xml,
    freeze_rows,
    height_xml,
    inner_xml,
    last_row_number,
)
from dipxl.workbook.file.styles import Styles

#: Rows at a time: few enough that their XML stays in the processor's cache.
_BATCH = 256
_PORTRAIT_WIDTH_OF_FORMAT_1 = 110
_PROPERTIES = ("tabColor", "outlinePr", "pageSetUpPr")


def _each_xml(values: list[Value], style: int, zero: date, following: str) -> list[str]:
    """For each value, its cell's XML from just after the address, and then `following`.

    Plain text and numbers are wrapped in bulk.
    """
    kinds = set(map(type, values))
    if kinds == {date}:
        values, kinds = [(day - zero).days for day in cast("list[date]", values)], {int}
    if kinds <= {int, float}:
        head, tail = f'" s="{style}"><v>', f"</v></c>{following}"
    elif kinds == {str} and are_plain(cast("list[str]", values)):
        head, tail = (cell_xml("|", style, zero) + following).split("|")
    else:
        return [cell_xml(value, style, zero) + following for value in values]
    return [f"{head}{value}{tail}" for value in values]


def _rows(
    table: Table, values: Sequence[Collection[Value]], first: int, styles: Sequence[int], zero: date
) -> Iterator[bytes]:
    """A table's rows as XML, from row number `first`. `values` has, for each column, every value that it may hold.

    The rows are filled in a column at a time, which leaves the work on each cell to C.
    """
    rows = table.rows
    prose = next((at for at, column in enumerate(table.columns) if column.kind == "prose"), None)
    heights = [] if prose is None else look.row_heights(list(map(itemgetter(prose), rows)))
    openings = {points: f'"{height_xml(points)}><c r="A' for points in set(heights)}
    cell_starts = [*(f'<c r="{letters(column)}' for column in range(1, len(styles))), "</row>"]
    xml_by_value = [
        dict(zip(some, _each_xml(list(some), style, zero, following), strict=True)) if column.kind != "prose" else None
        for column, some, style, following in zip(table.columns, values, styles, cell_starts, strict=True)
    ]
    stride = 3 + 2 * len(styles)
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        numbers = list(map(str, range(first + start, first + start + len(batch))))
        pieces = ['<row r="', "", '"><c r="A', *[""] * (stride - 3)] * len(batch)
        for slot in range(1, stride, 2):
            pieces[slot::stride] = numbers
        if heights:
            pieces[2::stride] = map(openings.__getitem__, heights[start : start + _BATCH])
        for at, (xml, cells) in enumerate(zip(xml_by_value, zip(*batch, strict=True), strict=True)):
            if xml and len(cells) > 1:
                pieces[4 + 2 * at :: stride] = itemgetter(*cells)(xml)
            else:
                pieces[4 + 2 * at :: stride] = _each_xml(list(cells), styles[at], zero, cell_starts[at])
        yield "".join(pieces).encode()


def heading_xml(table: Table, styles: Styles, zero: date) -> Iterator[bytes]:
    """The XML of the title lines and the header. The mark's row is hidden, as nothing else keeps it off paper."""
    is_marked = not (table.small_print or table.after_row)
    looks = (height_xml(look.TITLE_HEIGHT), "", ' hidden="1"' if is_marked else "")
    for number, ((text, style), row_look) in enumerate(zip(look.heading(table), looks, strict=True), 1):
        cell = cell_xml(text, styles.number(style), zero)
        yield f'<row r="{number}"{row_look}><c r="A{number}{cell}</row>'.encode()
    cells = (cell_xml(each.header or None, styles.number(look.header_style(each)), zero) for each in table.columns)
    headers = (f'<c r="{letters(at)}{HEADER_ROW}{cell}' for at, cell in enumerate(cells))
    yield f'<row r="{HEADER_ROW}"{height_xml(look.HEADER_HEIGHT)}>{"".join(headers)}</row>'.encode()


def body_xml(table: Table, values: Sequence[Collection[Value]], styles: Styles, zero: date) -> Iterator[bytes]:
    """The XML of the rows under the header. `values` is the table's `column_values`."""
    first = table.last_row - len(table.rows) + 1
    top, rest = table._replace(rows=table.rows[: table.highlight]), table._replace(rows=table.rows[table.highlight :])
    for part, held, is_tinted in ((top, top.column_values(), True), (rest, values, False)):
        if part.rows:
            numbers = [styles.number(look.body_style(column, is_tinted)) for column in table.columns]
            yield from _rows(part, held, first, numbers, zero)
        first += len(part.rows)


def extend_filter(frame: Element, table: Table) -> None:
    """Stretch the filter over rows that were added. It may be wider than the table, over the keeper's columns."""
    remove(frame, "dimension")
    found = child(frame, "autoFilter", SHEET_ORDER)
    old = re.search(r":\$?([A-Z]{1,3})", found.get("ref", ""))
    right = max(table.filtered_width - 1, column_number(old[1]) if old else 0)
    found.set("ref", f"A{HEADER_ROW}:{letters(right)}{table.last_row}")


def filter_range(frame: Element) -> str:
    """The filter's range, as a defined name spells it."""
    return re.sub(r"([A-Z]+)([0-9]+)", r"$\1$\2", child(frame, "autoFilter", SHEET_ORDER).get("ref", ""))


def _corner(table: Table) -> str:
    return f"{letters(len(table.columns) - 1)}{table.last_row}"


def fit_frame(frame: Element, table: Table, widths: list[float]) -> None:
    """Fit a frame to a table that replaces all its cells."""
    is_selected = any(is_true(each.get("tabSelected")) for each in descendants(frame, "sheetView"))
    remove(frame, "sheetViews", "sheetFormatPr", "cols", "autoFilter", "sortState", "mergeCells", "ignoredErrors")
    extend_filter(frame, table)
    child(frame, "dimension", SHEET_ORDER).set("ref", f"A1:{_corner(table)}")
    view = add(child(frame, "sheetViews", SHEET_ORDER), "sheetView", showGridLines=0, workbookViewId=0)
    if is_selected:
        view.set("tabSelected", "1")
    freeze_rows(view, HEADER_ROW)
    child(frame, "sheetFormatPr", SHEET_ORDER).attrib.update(
        {"defaultRowHeight": str(look.ROW_HEIGHT), "customHeight": "1"}
    )
    for number, width in enumerate(widths, 1):
        add(child(frame, "cols", SHEET_ORDER), "col", min=number, max=number, width=width, customWidth=1)
    # A name such as 007 is text on purpose, and needs no green triangle.
    add(
        child(frame, "ignoredErrors", SHEET_ORDER),
        "ignoredError",
        sqref=f"A1:{_corner(table)}",
        numberStoredAsText=1,
    )
    _link(frame, table)
    if frame.find("{*}pageSetup") is None:
        _set_up_page(frame, look.is_wide(table, widths))


def turn_upright(frame: Element, table: Table, widths: list[float]) -> None:
    """Set a sheet of format 1 to print upright if it fits. That format printed many such lists in landscape."""
    if sum(widths) > _PORTRAIT_WIDTH_OF_FORMAT_1 and not look.is_wide(table, widths):
        for page in frame.findall("{*}pageSetup[@orientation='landscape']"):
            page.set("orientation", "portrait")


def _link(frame: Element, table: Table) -> None:
    """Make each cell of a link column a hyperlink, in place of that column's old ones."""
    for at, column in enumerate(table.columns):
        if column.kind == "link":
            for link in frame.findall("{*}hyperlinks/{*}hyperlink"):
                if link.get("ref", "").startswith(letters(at)):
                    child(frame, "hyperlinks", SHEET_ORDER).remove(link)
            if frame.find("{*}hyperlinks/{*}hyperlink") is None:
                remove(frame, "hyperlinks")
            for number, row in enumerate(table.rows, HEADER_ROW):
                if row[at]:
                    sheet = coded(str(row[at - 1])).replace("'", "''")
                    links = child(frame, "hyperlinks", SHEET_ORDER)
                    add(
                        links,
                        "hyperlink",
                        ref=address(number, at),
                        location=f"'{sheet}'!{row[at]}",
                        display=row[at],
                    )


def _set_up_page(frame: Element, is_wide: bool) -> None:
    """Set a new sheet's tab colour and printing. After that, they are the keeper's to set."""
    properties = child(frame, "sheetPr", SHEET_ORDER)
    child(properties, "tabColor", _PROPERTIES).set("rgb", f"FF{look.NAVY}")
    child(properties, "pageSetUpPr", _PROPERTIES).set("fitToPage", "1")
    child(frame, "pageMargins", SHEET_ORDER).attrib.update([(side, str(size)) for side, size in look.MARGINS.items()])
    orientation = "landscape" if is_wide else "portrait"
    child(frame, "pageSetup", SHEET_ORDER).attrib.update({"fitToHeight": "0", "orientation": orientation})
    remove(frame, "headerFooter")
    add(child(frame, "headerFooter", SHEET_ORDER), "oddFooter").text = f"&L{look.LEFT_FOOTER}&R{look.RIGHT_FOOTER}"


def with_banner(sheet: SheetXml, style: int) -> Iterator[bytes]:
    """A sheet's old rows as XML, with NOT UPDATED in A1."""
    blocks = sheet.blocks()
    rows = sheet.parse_rows(next(blocks))
    if not len(rows) or rows[0].get("r", "1") != "1":
        insert(rows, 0, "row", r=1)
    top = rows[0]
    if len(top) and top[0].get("r", "A1") == "A1":
        top.remove(top[0])
    banner = insert(top, 0, "c", r="A1", s=style, t="inlineStr")
    add(add(banner, "is"), "t").text = NOT_UPDATED
    yield inner_xml(rows)
    yield from blocks


def down_to(sheet: SheetXml, name: str, last_row: int) -> Iterator[bytes]:
    """A sheet's old rows as XML, down to `last_row`. This makes room for a new issue under those on Published."""
    number = 0
    for block in sheet.blocks():
        stated = last_row_number(block)
        if stated and stated <= last_row:
            number = stated
            yield block
            continue
        rows = sheet.parse_rows(block)
        for row in list(rows):
            number = int(row.get("r", number + 1))
            if number > last_row:
                if row.find("{*}c/{*}f") is not None:
                    raise Refusal(f"Row {number} of {name} has a formula where the next issue must go. Clear it.")
                rows.remove(row)
        yield inner_xml(rows)
