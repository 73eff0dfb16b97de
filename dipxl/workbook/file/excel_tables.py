"""Keeps the Excel Tables on a sheet as Excel requires them, or it would offer to repair the file.

A Table's columns bear the names in its header cells, no two alike. Formulas name those columns, so they change with
them. A Table has a row under its header, and does not overlap the sheet's own filter. One that a query fills keeps its
range. Rows and columns count from 0.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from dipxl.model.grid import Cell
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.file.markup import Element, add, coded, escaped, remove, uncoded, unescaped
from dipxl.workbook.file.package import MOST_BYTES, Package
from dipxl.workbook.file.sheet_xml import Box, box_of
from dipxl.workbook.file.workbook import Workbook
from dipxl.workbook.keepers_columns import HeldBack
from dipxl.workbook.references import BRACKETS, QUOTED

_HOLDERS = rb"f|formula[12]?|definedName|calculatedColumnFormula|totalsRowFormula"
_FORMULA = rb"(<(?:[\w.-]+:)?(?:%s)(?:\s[^>]*)?(?<!/)>)([^<]*\[[^<]*)" % _HOLDERS
_TOKEN = rf"{QUOTED}|(?<![\w.\\])(?P<table>[\w.\\]*)(?P<columns>{BRACKETS})(?![\w'!])"
_COLUMN = r"\[(@?)((?:'.|[^\[\]'#@])(?:'.|[^\[\]'])*)\]"
_CONVERT = "choose Table Design > Convert to Range"


class ExcelTable:
    """An ExcelTable is one Table's part."""

    def __init__(self, package: Package, sheet_part: str, part: str) -> None:
        self._package, self.sheet_part, self.part = package, sheet_part, part
        self._root = package.tree(part)
        self.name = self._root.get("displayName") or self._root.get("name", "")
        self.is_query = self._root.get("tableType") == "queryTable"
        self.has_header = self._root.get("headerRowCount", "1") != "0"
        self.has_totals = self._root.get("totalsRowCount", "0") != "0"

    @property
    def box(self) -> Box:
        return box_of(self._root.get("ref", "")) or Box(0, 0, 0, 0)

    def _columns(self) -> list[Element]:
        return self._root.findall("{*}tableColumns/{*}tableColumn")

    @property
    def headers(self) -> list[str]:
        return [uncoded(each.get("name", "")) for each in self._columns()]

    def rename(self, column: int, header: str) -> None:
        """Rename the Table's column that stands in a column of the sheet."""
        self._package.edit(self.part)
        self._columns()[column - self.box.left].set("name", coded(header))

    def note_data(self) -> None:
        """Say that the Table's first row is no longer the empty one which a Table with no data has."""
        if "insertRow" in self._root.attrib:
            del self._package.edit(self.part).attrib["insertRow"]

    def resize(self, box: Box, headers: Sequence[str]) -> None:
        """Give a report's Table a new range and headers, with no rows filtered out. Each column keeps its look."""
        filters = self._root.findall("{*}autoFilter")
        is_plain = not any(map(len, filters)) and self._root.find("{*}sortState") is None
        if is_plain and (box, list(headers)) == (self.box, self.headers) and "insertRow" not in self._root.attrib:
            return
        self.note_data()
        remove(self._package.edit(self.part), "sortState")
        for each in (self._root, *filters):
            each.set("ref", box.cells)
        for each in filters:
            del each[:]
        old = dict(zip(map(str.casefold, self.headers), self._columns(), strict=True))
        number = max((int(each.get("id", "0")) for each in old.values()), default=0)
        for columns in self._root.findall("{*}tableColumns"):
            del columns[:]
            for header in headers:
                if header.casefold() in old:
                    columns.append(old[header.casefold()])
                else:
                    number += 1
                    add(columns, "tableColumn", id=number)
                columns[-1].set("name", coded(header))
            columns.set("count", str(len(columns)))


def tables_on(package: Package, sheet_part: str) -> list[ExcelTable]:
    """The Tables on a sheet."""
    related = package.relationships(sheet_part) if sheet_part else []
    return [ExcelTable(package, sheet_part, each.part) for each in related if each.kind == "table"]


def _renamed(table: str, names: Mapping[str, str], is_inside: bool, formula: str) -> str:
    """A formula with some of a Table's columns renamed. Inside a Table, a formula need not say which it means."""

    def column(found: re.Match[str]) -> str:
        new = names.get(re.sub(r"'(.)", r"\1", found[2]).casefold())
        if new is None:
            return found[0]
        spelled = re.sub(r"[\[\]#'@]", r"'\g<0>", new)
        return f"[@[{spelled}]]" if found[1] and not new.isalnum() else f"[{found[1]}{spelled}]"

    def token(found: re.Match[str]) -> str:
        if found["columns"] and (found["table"].casefold() == table.casefold() or (is_inside and not found["table"])):
            return found["table"] + re.sub(_COLUMN, column, found["columns"])
        return found[0]

    return re.sub(_TOKEN, token, formula)


def _rewritten(xml: bytes, change: Callable[[str], str]) -> bytes:
    def formula(found: re.Match[bytes]) -> bytes:
        old = unescaped(found[2].decode())
        new = change(old)
        return found[0] if new == old else found[1] + escaped(new).encode()

    return re.sub(_FORMULA, formula, xml) if b"[" in xml else xml


def with_columns_renamed(
    package: Package, workbook: Workbook, table: ExcelTable, names: Mapping[str, str]
) -> Iterator[tuple[str, bytes]]:
    """Each part with a formula that names one of these columns, and its bytes with the new names.

    `names` has the new name of each, by the old one in lower case.
    """
    sheets = list(filter(None, workbook.sheets.values()))
    for part in (workbook.part, *sheets, *(each.part for sheet in sheets for each in tables_on(package, sheet))):
        if package.had(part):
            old, is_inside = package.read(part, MOST_BYTES), part in (table.part, table.sheet_part)
            new = _rewritten(old, partial(_renamed, table.name, names, is_inside))
            if new != old:
                yield part, new


def report_headers(table: ExcelTable, ours: Sequence[str], old_width: int, row: Sequence[Cell]) -> list[str]:
    """The headers of a report's Table after an Update: dipxl's, and then those of the keeper's that it takes in.

    `row` is the sheet's header row as it stands. Raises HeldBack if Excel would not allow them.
    """
    box, place = table.box, (HEADER_ROW - 1, 0)
    if table.is_query or table.has_totals or not table.has_header or box[:2] != place:
        why = (
            f"is in the Table {table.name}, which dipxl cannot resize. Only one with its header from A{HEADER_ROW}, "
            f"and with no Total Row or query, can stay on a report. Change that, or {_CONVERT}"
        )
        raise HeldBack((box.top, box.left), why)
    his = table.headers[max(old_width, len(ours)) :]
    if his and (len(ours) < old_width or not all(row[len(ours) : box.right + 1])):
        raise HeldBack(
            place,
            f"is in the Table {table.name}, which would be left with a gap. Clear its last columns, or {_CONVERT}",
        )
    headers = [*ours, *his]
    if "" in headers:
        headers = headers[: headers.index("")]  # A grid beside the report is no part of it.
    if len(set(map(str.casefold, headers))) < len(headers):
        raise HeldBack(place, f"is in the Table {table.name}, which would have two columns of one name. Rename yours")
    return headers


def check_dropped(package: Package, workbook: Workbook, table: ExcelTable, headers: Sequence[str]) -> None:
    """Raise HeldBack if a formula names a column that a Table would lose."""
    kept = set(map(str.casefold, headers))
    for at, header in enumerate(table.headers):
        if header.casefold() not in kept and any(
            with_columns_renamed(package, workbook, table, {header.casefold(): ""})
        ):
            why = f"heads a column that must go, and a formula of yours names it as {table.name}[{header}]. "
            raise HeldBack((HEADER_ROW - 1, at), f"{why}Change that formula")
