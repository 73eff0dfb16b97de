"""Writes a Table as a report's sheet: its rows as XML, and its widths, frozen header, filter, links and printing.

The old sheet's frame (see `sheet_xml.py`) is edited, not replaced, so its code name, charts and comments stay.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from itertools import repeat
from operator import itemgetter
from types import NoneType
from typing import cast

from dipxl.model import look, update_record
from dipxl.model.grid import LAST_ROW, address, column_number, letters
from dipxl.model.problems import Refusal
from dipxl.model.table import HEADER_ROW, Table, Value
from dipxl.workbook.file.markup import (
    Element,
    add,
    are_plain,
    child,
    coded,
    descendants,
    encode,
    insert,
    is_true,
    local_name,
    parse,
    remove,
)
from dipxl.workbook.file.sheet_xml import (
    SHEET_ORDER,
    Box,
    SheetXml,
    box_of,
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
_SUMMARY_ROW = 2
#: The test for the last row of a group, however a program may have renumbered it.
_ENDS_A_GROUP = re.compile(r"\$A[0-9]+<>\$A[0-9]+")
_PROPERTIES = ("tabColor", "outlinePr", "pageSetUpPr")


def _each_xml(values: list[Value], style: int, zero: date, following: str) -> list[str]:
    """For each value, its cell's XML from just after the address, and then `following`.

    Plain text and numbers are wrapped in bulk.
    """
    kinds = set(map(type, values))
    if NoneType in kinds and len(kinds) > 1:
        blank = cell_xml(None, style, zero) + following
        filled = iter(_each_xml([value for value in values if value is not None], style, zero, following))
        return [blank if value is None else next(filled) for value in values]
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
    prose = next((at for at, column in enumerate(table.columns) if look.body_style(column).wrap), None)
    heights = [] if prose is None else look.row_heights(list(map(itemgetter(prose), rows)))
    openings = {points: f'"{height_xml(points)}><c r="A' for points in set(heights)}
    cell_starts = [*(f'<c r="{letters(column)}' for column in range(1, len(styles))), "</row>"]
    xml_by_value = [
        dict(zip(some, _each_xml(list(some), style, zero, following), strict=True)) if column.kind != "prose" else None
        for column, some, style, following in zip(table.columns, values, styles, cell_starts, strict=True)
    ]
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        numbers = map(str, range(first + start, first + start + len(batch)))
        pieces: list[Iterable[str]] = [
            repeat('<row r="'),
            map(openings.__getitem__, heights[start : start + _BATCH]) if heights else repeat('"><c r="A'),
        ]
        for at, (xml, cells) in enumerate(zip(xml_by_value, zip(*batch, strict=True), strict=True)):
            if xml and len(cells) > 1:
                pieces.append(itemgetter(*cells)(xml))
            else:
                pieces.append(_each_xml(list(cells), styles[at], zero, cell_starts[at]))
        # A row's number is all that goes between its pieces, since each ends with the letters of an address.
        yield "".join(map(str.join, numbers, zip(*pieces, strict=False))).encode()


def heading_xml(table: Table, styles: Styles, zero: date) -> Iterator[bytes]:
    """The XML of the title lines and the header. The status line is stored as blank."""
    looks = (height_xml(look.TITLE_HEIGHT), "", height_xml(look.MARK_HEIGHT) if look.has_unseen_mark(table) else "")
    for number, ((text, style), row_look) in enumerate(zip(look.heading(table), looks, strict=True), 1):
        cell = cell_xml(text, styles.number(style), zero)
        if number == _SUMMARY_ROW and table.status_line:
            formula = encode(look.summary_formula(table))
            cell = f'" s="{styles.number(style)}" t="str"><f>{formula}</f><v>{encode(text)}</v></c>'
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


def _set_columns(frame: Element, table: Table, widths: list[float], old_width: int) -> None:
    """Set the widths of a table's columns, and fold any that is to be. Those further right stay as they are."""
    old = [(int(each.get("min", "0")), int(each.get("max", "0")), each) for each in frame.iterfind("{*}cols/{*}col")]
    remove(frame, "cols")
    columns = child(frame, "cols", SHEET_ORDER)
    for number, (column, width) in enumerate(zip(table.columns, widths, strict=True), 1):
        new = add(columns, "col", min=number, max=number, width=width, customWidth=1)
        level = next((each.get("outlineLevel") for first, last, each in old if first <= number <= last), None)
        if column.is_folded:
            new.attrib.update(hidden="1", outlineLevel="1")
        if level and level != "0":
            new.set("outlineLevel", level)
    ours = max(len(widths), old_width)
    for first, last, each in old:
        if last > ours:
            each.set("min", str(max(first, ours + 1)))
            columns.append(each)
    if deepest := max(int(each.get("outlineLevel", "0")) for each in columns):
        child(frame, "sheetFormatPr", SHEET_ORDER).set("outlineLevelCol", str(deepest))


def _unmerge(frame: Element, width: int) -> None:
    """Drop every merge that takes in one of a report's cells."""
    for merges in frame.findall("{*}mergeCells"):
        boxes = ((each, box_of(each.get("ref", ""))) for each in list(merges))
        merges[:] = [each for each, box in boxes if box and box.left >= (1 if box.bottom < HEADER_ROW - 1 else width)]
        merges.set("count", str(len(merges)))
        if not len(merges):
            frame.remove(merges)


def _add_rule(frame: Element, cells: str, test: str, style: int) -> None:
    """Add a conditional format, which yields to all of the keeper's."""
    priority = max((int(each.get("priority", "0")) for each in descendants(frame, "cfRule")), default=0) + 1
    later = SHEET_ORDER[SHEET_ORDER.index("conditionalFormatting") + 1 :]
    place = next((at for at, each in enumerate(frame) if local_name(each) in later), len(frame))
    rules = insert(frame, place, "conditionalFormatting", sqref=cells)
    add(add(rules, "cfRule", type="expression", dxfId=style, priority=priority), "formula").text = test


def set_rules(frame: Element, table: Table, styles: Styles) -> None:
    """Set a report's conditional formats: a line under each group of rows, and a red summary when it is out of date.

    They cost nothing for each row, and the lines stay right when the rows are sorted.
    """
    is_out_of_date = f"IFERROR({update_record.changes_on()}>0,FALSE)"
    for rules in frame.findall("{*}conditionalFormatting"):
        for rule in list(rules):
            test = rule.findtext("{*}formula") or ""
            is_to_the_end = rules.get("sqref", "").endswith(str(LAST_ROW)) and table.is_grouped
            is_on_summary = update_record.SHEET in test and rules.get("sqref") == f"A{_SUMMARY_ROW}"
            if is_on_summary or (is_to_the_end and _ENDS_A_GROUP.fullmatch(test)):
                rules.remove(rule)
        if not len(rules):
            frame.remove(rules)
    if table.is_grouped:
        line = parse(f'<dxf><border><bottom style="thin"><color rgb="FF{look.NAVY}"/></bottom></border></dxf>')
        cells = Box(HEADER_ROW, 0, LAST_ROW - 1, len(table.columns) - 1).cells
        _add_rule(frame, cells, f"$A{HEADER_ROW + 1}<>$A{HEADER_ROW + 2}", styles.differential_number(line))
    if table.status_line:
        red = parse(f'<dxf><font><b/><color rgb="FF{look.RED}"/></font></dxf>')
        _add_rule(frame, f"A{_SUMMARY_ROW}", is_out_of_date, styles.differential_number(red))


def fit_frame(frame: Element, table: Table, widths: list[float], old_width: int, filtered_width: int) -> None:
    """Fit a frame to a table that replaces one of `old_width` columns. With no `filtered_width` it gets no filter."""
    is_selected = any(is_true(each.get("tabSelected")) for each in descendants(frame, "sheetView"))
    remove(frame, "sheetViews", "sheetFormatPr", "autoFilter", "sortState", "ignoredErrors")
    _unmerge(frame, max(len(widths), old_width))
    if filtered_width:
        cells = f"A{HEADER_ROW}:{letters(filtered_width - 1)}{table.last_row}"
        child(frame, "autoFilter", SHEET_ORDER).set("ref", cells)
    child(frame, "dimension", SHEET_ORDER).set("ref", f"A1:{_corner(table)}")
    view = add(child(frame, "sheetViews", SHEET_ORDER), "sheetView", showGridLines=0, workbookViewId=0)
    if is_selected:
        view.set("tabSelected", "1")
    freeze_rows(view, HEADER_ROW)
    child(frame, "sheetFormatPr", SHEET_ORDER).attrib.update(
        {"defaultRowHeight": str(look.ROW_HEIGHT), "customHeight": "1"}
    )
    _set_columns(frame, table, widths, old_width)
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


def with_banner(sheet: SheetXml, words: str, style: int) -> Iterator[bytes]:
    """A sheet's old rows as XML, with some words in A1."""
    blocks = sheet.blocks()
    rows = sheet.parse_rows(next(blocks))
    if not len(rows) or rows[0].get("r", "1") != "1":
        insert(rows, 0, "row", r=1)
    top = rows[0]
    if len(top) and top[0].get("r", "A1") == "A1":
        top.remove(top[0])
    banner = insert(top, 0, "c", r="A1", s=style, t="inlineStr")
    add(add(banner, "is"), "t").text = coded(words)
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
