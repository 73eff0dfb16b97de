"""A worksheet's XML: reading it as a stream, editing some of its rows, and writing it back.

History may run to hundreds of megabytes, so no sheet is ever parsed whole. Its rows come in blocks, which are runs of
whole rows as bytes. Everything else, such as widths, dropdowns and printing, is parsed as a tree and called the frame.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import cached_property
from typing import NamedTuple

from dipxl.model.grid import address, column_number, letters
from dipxl.model.table import Formula, Value
from dipxl.workbook.file import seal
from dipxl.workbook.file.markup import (
    Damaged,
    Element,
    add,
    as_xml,
    descendants,
    encode,
    insert,
    is_true,
    local_name,
    namespace_of,
    parse,
    serialize,
)
from dipxl.workbook.file.package import LARGEST_TREE, TooBig

_OPEN = re.compile(rb"<((?:[\w.-]+:)?)sheetData\b[^>]*?(/?)>")
_ROOT = re.compile(rb"<(?:[\w.-]+:)?worksheet\b[^>]*>")
_ROW_NUMBER = re.compile(rb'<row r="([0-9]+)"')
_RANGE = re.compile(r"(\$?)([A-Z]{1,3})\$?([0-9]{1,7})(?::\$?([A-Z]{1,3})\$?([0-9]{1,7}))?")
#: Rows that are to be edited are parsed about this many bytes at a time.
_SMALL_BLOCK = 4096
#: The order in which the schema wants a worksheet's elements.
SHEET_ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState", "dataConsolidate"),
    *("customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting", "dataValidations"),
    *("hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter", "rowBreaks", "colBreaks"),
    *("customProperties", "cellWatches", "ignoredErrors", "smartTags", "drawing", "legacyDrawing"),
    *("legacyDrawingHF", "drawingHF", "picture", "oleObjects", "controls", "webPublishItems", "tableParts"),
    "extLst",
)


class SheetXml:
    """A SheetXml reads one worksheet from start to end, once: first its blocks of rows, and then its frame."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = b""
        while not (opening := _OPEN.search(self._rest)):
            self._read_more()
        self._head, self._rest = self._rest[: opening.start()], self._rest[opening.end() :]
        #: The namespace prefix on its elements, with the colon; nearly always blank.
        self.prefix = opening[1]
        self._is_past_rows = bool(opening[2])

    def _read_more(self) -> None:
        chunk = next(self._chunks, None)
        if chunk is None:
            raise Damaged("one of its sheets is cut short")
        if len(self._rest) > LARGEST_TREE:
            raise TooBig(f"one of its sheets has a row of more than {LARGEST_TREE >> 20} MiB")
        self._rest += chunk

    def blocks(self) -> Iterator[bytes]:
        """The rows that have not been read yet, whole ones in each block."""
        end_of_row, end_of_rows = b"</%srow>" % self.prefix, b"</%ssheetData" % self.prefix
        while not self._is_past_rows:
            cut = self._rest.rfind(end_of_row)
            if cut >= 0:
                cut += len(end_of_row)
            else:
                cut = max(self._rest.rfind(b"<%srow " % self.prefix), 0)  # Only empty rows so far.
            end = self._rest.find(end_of_rows, cut)
            if end >= 0 and (close := self._rest.find(b">", end)) >= 0:
                block, self._rest, self._is_past_rows = self._rest[:end], self._rest[close + 1 :], True
            else:
                block, self._rest = self._rest[:cut], self._rest[cut:]
                self._read_more()
            if block:
                yield block

    @cached_property
    def frame(self) -> Element:
        """The sheet with no rows in it. Any that have not been read are passed over."""
        for _ in self.blocks():
            pass
        for chunk in self._chunks:
            self._rest += chunk
            if len(self._rest) > LARGEST_TREE:
                raise TooBig(f"one of its sheets has more than {LARGEST_TREE >> 20} MiB besides its cells")
        return parse(b"%s<%ssheetData/>%s" % (self._head, self.prefix, self._rest))

    def is_sealed(self, crc: int) -> bool:
        """True if the sheet's seal fits, given the part's CRC. Ask before any row is read: it uses the rows up."""
        if b"<is>" not in self._rest:
            return False  # dipxl starts with inline text, so there is no need to read to the end.
        _ = self.frame
        return seal.fits(self._rest, crc)

    def parse_rows(self, block: bytes) -> Element:
        """A block as a tree, whose children are the rows."""
        root = _ROOT.search(self._head)
        if not root:
            raise Damaged("one of its sheets is not a worksheet")
        return parse(b"%s%s</%sworksheet>" % (root[0], block, self.prefix))


def inner_xml(element: Element) -> bytes:
    """An element's children as XML. This is the reverse of `SheetXml.parse_rows`."""
    return as_xml(*element).encode()


def with_rows(frame: Element, rows: Iterator[bytes]) -> Iterator[bytes]:
    """A whole part from a frame and its rows, which need not carry the frame's namespace prefix."""
    xml = serialize(frame)
    opening = _OPEN.search(xml)
    assert opening, "a frame always has a sheetData"
    namespace = b' xmlns="%s"' % namespace_of(frame).encode() if opening[1] else b""
    yield b"%s<%ssheetData%s>" % (xml[: opening.start()], opening[1], namespace)
    yield from rows
    yield b"</%ssheetData>%s" % (opening[1], xml[opening.end() :])


def last_row_number(block: bytes) -> int | None:
    """The number, from 1, of a block's last row. None if the block does not state it in the usual way."""
    found = _ROW_NUMBER.match(block, max(block.rfind(b"<row"), 0))
    return int(found[1]) if found else None


class Box(NamedTuple):
    """A box is a range of cells. Its edges count from 0, and are inside it."""

    top: int
    left: int
    bottom: int
    right: int

    def overlaps(self, other: "Box") -> bool:
        top, left = max(self.top, other.top), max(self.left, other.left)
        return self.holds(top, left) and other.holds(top, left)

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    @property
    def absolute(self) -> str:
        """The range as a defined name spells it, such as $A$1:$C$5."""
        return f"${letters(self.left)}${self.top + 1}:${letters(self.right)}${self.bottom + 1}"

    @property
    def cells(self) -> str:
        """The range as it is spelled in a formula, such as A1:C5, or A1 for one cell."""
        return ":".join(dict.fromkeys((address(self.top, self.left), address(self.bottom, self.right))))


def box_of(cells: str) -> Box | None:
    """The box of a range such as A1:C5, or None if the text is not one."""
    found = _RANGE.fullmatch(cells)
    if not found:
        return None
    _, left, top, right, bottom = found.groups()
    return Box(int(top) - 1, column_number(left), int(bottom or top) - 1, column_number(right or left))


def cell_xml(value: Value, style: int, zero: date) -> str:
    """A cell's XML from just after its address. Text is always stored as text, so `=x` never runs.

    `zero` is the day from which the workbook counts its dates.
    """
    if isinstance(value, Formula):
        return f'" s="{style}"><f>{encode(value)}</f><v>0</v></c>'
    if isinstance(value, str):
        space = ' xml:space="preserve"' if value != value.strip() else ""
        return f'" s="{style}" t="inlineStr"><is><t{space}>{encode(value)}</t></is></c>'
    if value is None:
        return f'" s="{style}"/>'
    if isinstance(value, bool):
        return f'" s="{style}" t="b"><v>{value:d}</v></c>'
    if isinstance(value, datetime):
        value = (value - datetime.combine(zero, time())).total_seconds() / 86_400
    elif isinstance(value, date):
        value = (value - zero).days
    return f'" s="{style}"><v>{value}</v></c>'


def height_xml(points: int) -> str:
    """The attributes that give a row a height of its own."""
    return f' ht="{points}" customHeight="1"'


def freeze_rows(view: Element, count: int) -> None:
    """Keep so many top rows in sight, given a sheet's `sheetView`."""
    add(view, "pane", ySplit=count, topLeftCell=f"A{count + 1}", activePane="bottomLeft", state="frozen")


def is_protected(frame: Element) -> bool:
    return any(is_true(each.get("sheet")) for each in frame.findall("{*}sheetProtection"))


def has_excel_table(frame: Element) -> bool:
    return frame.find("{*}tableParts/{*}tablePart") is not None


def column_of(cell: Element) -> int:
    """The column of a cell's element, counted from 0."""
    return column_number(cell.get("r", "").rstrip("0123456789"))


def _number(row: Element) -> int:
    return int(row.get("r", "0"))


def _cut_small(block: bytes, prefix: bytes) -> Iterator[bytes]:
    """Cut a block into smaller ones, so that an edit has few rows to parse and write out."""
    end_of_row, start, has_comments = b"</%srow>" % prefix, 0, b"!" in block and b"<!" in block
    while start < len(block):
        found = -1 if has_comments else block.find(end_of_row, start + _SMALL_BLOCK)
        end = found + len(end_of_row) if found >= 0 else len(block)
        yield block[start:end]
        start = end


class EditableRows:
    """These are a sheet's rows, of which a few are to be edited. Only the blocks asked for are parsed.

    Rows count from 0.
    """

    def __init__(self, sheet: SheetXml) -> None:
        self._sheet = sheet
        self._blocks = [part for block in sheet.blocks() for part in _cut_small(block, sheet.prefix)] or [b""]
        self._trees: dict[int, Element] = {}
        self._rows: dict[int, Element] = {}
        #: The number, from 1, of each block's last row.
        self._ends: list[int] = []
        for at, block in enumerate(self._blocks):
            before = self._ends[-1] if at else 0
            self._ends.append(last_row_number(block) or max(map(_number, self._tree(at)), default=before))

    def _tree(self, at: int) -> Element:
        """A block, with every row and cell given its address, so that others can go between them."""
        if at not in self._trees:
            self._trees[at] = self._sheet.parse_rows(self._blocks[at])
            number = self._ends[at - 1] if at else 0
            for row in self._trees[at]:
                number, column = int(row.get("r", number + 1)), -1
                row.set("r", str(number))
                self._rows[number - 1] = row
                for cell in row.iterfind("{*}c"):
                    cell.set("r", cell.get("r", "").upper().replace("$", "") or address(number - 1, column + 1))
                    column = column_of(cell)
        return self._trees[at]

    def _block_of(self, row: int) -> Element:
        return self._tree(min(bisect_left(self._ends, row + 1), len(self._ends) - 1))

    def find(self, row: int) -> Element | None:
        self._block_of(row)
        return self._rows.get(row)

    def row(self, row: int) -> Element:
        """The row, which is added if the sheet has none there."""
        if self.find(row) is None:
            block = self._block_of(row)
            self._rows[row] = insert(block, bisect_left(block, row + 1, key=_number), "row", r=row + 1)
        return self._rows[row]

    def cells(self, row: int) -> dict[int, Element]:
        found = self.find(row)
        return {} if found is None else {column_of(cell): cell for cell in found.iterfind("{*}c")}

    def all_cells(self) -> Iterator[tuple[int, Element]]:
        """Every cell of the sheet, with its row."""
        rows = (row for at in range(len(self._blocks)) for row in self._tree(at))
        return ((_number(row) - 1, cell) for row in rows for cell in row.iterfind("{*}c"))

    def put(self, row: int, *cells: Element) -> None:
        """Put cells, which are given from the left, in their places in a row, instead of any that are there."""
        parent = self.row(row)
        parent.attrib.pop("spans", "")
        if not len(parent) or (local_name(parent[-1]) == "c" and column_of(parent[-1]) < column_of(cells[0])):
            parent.extend(cells)
            return
        for cell in cells:
            column, there = column_of(cell), self.cells(row)
            if column in there:
                parent[list(parent).index(there[column])] = cell
            else:
                parent.insert(sum(other < column for other in there), cell)

    @cached_property
    def spread_formulas(self) -> dict[str, Element]:
        """By cell, the formulas that serve a range: arrays, and those that were filled down and are stored once."""
        trees = (self._tree(at) for at, block in enumerate(self._blocks) if b"ref=" in block)
        cells = (cell for tree in trees for cell in descendants(tree, "c"))
        return {cell.get("r", ""): each for cell in cells for each in descendants(cell, "f") if each.get("ref")}

    @cached_property
    def _shared(self) -> dict[str | None, tuple[str, Element]]:
        spread = self.spread_formulas.items()
        return {each.get("si"): (cell, each) for cell, each in spread if each.get("t") == "shared"}

    def formulas(self, row: int, moved_to: int) -> dict[int, str]:
        """A row's formulas by column, as they would read in another row. One that cannot be moved is blank."""
        return {
            column: self._moved(formula, address(row, column), address(moved_to, column))
            for column, cell in self.cells(row).items()
            for formula in descendants(cell, "f")
        }

    def _moved(self, formula: Element, cell: str, to: str) -> str:
        from openpyxl.formula.tokenizer import TokenizerError
        from openpyxl.formula.translate import Translator, TranslatorError

        if formula.get("t") == "shared":
            cell, formula = self._shared.get(formula.get("si"), (cell, formula))
        if not formula.text or formula.get("t") in ("array", "dataTable"):
            return ""
        try:
            return str(Translator(f"={formula.text}", cell).translate_formula(to))[1:]
        except (TokenizerError, TranslatorError, IndexError):
            return ""

    def xml(self) -> Iterator[bytes]:
        for at, block in enumerate(self._blocks):
            yield inner_xml(self._trees[at]) if at in self._trees else block
