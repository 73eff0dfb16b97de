"""Reads OpenDocument's .ods workbooks, which LibreOffice saves. dipxl never writes one.

All the cells are in the part content.xml. Elements and attributes are known by their names without any prefix. A few
bytes can ask for a cell, a row or a space to be repeated without end, so each count is checked before it is used.
"""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime

from dipxl.model.grid import LAST_COLUMN, LAST_ROW, Cell, Fault, Grid, fill_merges
from dipxl.model.problems import Refusal
from dipxl.reading.importers.importer import Confidence, File, Importer
from dipxl.reading.importers.strangers import SAVE_AS
from dipxl.reading.importers.workbooks import Comments, ReadOnlyWorkbook, date_cell, number_cell
from dipxl.workbook.file.markup import Damaged, Element, descendants, local_name, parse

_MOST_UNPACKED = 64 << 20
_MOST_CELLS = 5_000_000
#: The zip's first part holds its media type, uncompressed, within so many bytes of the start.
_MEDIA_TYPE_WITHIN = 100
_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_WHITE_SPACE = {"s": " ", "tab": "\t", "line-break": "\n"}


class OdsWorkbook(Importer):
    """An OpenDocument spreadsheet."""

    def identify(self, file: File) -> Confidence:
        start = file.data[:_MEDIA_TYPE_WITHIN]
        says_so = b"vnd.oasis.opendocument" in start and b"opendocument.text" not in start
        is_named_so = file.suffix == ".ods" and start.startswith(b"PK") and b"xl/workbook.xml" not in file.data
        return Confidence.CERTAIN if says_so or is_named_so else Confidence.NO

    def extract(self, file: File) -> ReadOnlyWorkbook:
        comments = Comments()
        try:
            grids = [_sheet(table, comments) for table in _children(_spreadsheet(file.data), "table")]
        except OverflowError:
            raise Refusal(f"{file.name} is larger than dipxl's limit for the .ods format. {SAVE_AS}") from None
        except Exception:  # zipfile and its decompressors have no one error for a damaged file.
            raise Refusal(f"{file.name} is in the .ods format, but is damaged or has a password. {SAVE_AS}") from None
        return ReadOnlyWorkbook(file.name, grids, comments)


def _spreadsheet(data: bytes) -> Element:
    """Return the element that holds the sheets. OverflowError, here and below, means that a limit was passed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise OverflowError
        with archive.open("content.xml") as content:
            root = parse(content.read(_MOST_UNPACKED))
    if sum(_count(spaces, "c") for spaces in descendants(root, "s")) > _MOST_UNPACKED:
        raise OverflowError
    [body] = _children(root, "body")
    [spreadsheet] = _children(body, "spreadsheet")
    return spreadsheet


def _children(element: Element, *names: str) -> Iterator[Element]:
    """Yield the children that have one of these names, and those inside groups of rows."""
    for child in element:
        if local_name(child) in names:
            yield child
        elif local_name(child) in _ROW_GROUPS:
            yield from _children(child, *names)


def _attributes(element: Element, name: str) -> list[str]:
    """Return the value of each attribute of this name, whatever its prefix."""
    return [value for key, value in element.items() if key.endswith(f":{name}") and not key.startswith("xmlns:")]


def _count(element: Element, attribute: str) -> int:
    """Return how many times an element is repeated, or how many rows it spans."""
    count = int(next(iter(_attributes(element, attribute)), "") or 1)
    if count < 0:
        raise Damaged("it has a negative count")
    return count


def _text(element: Element) -> str:
    """Return all the text in an element. Runs of spaces, tabs and line breaks are elements of their own."""
    pieces = [element.text or ""]
    for child in element:
        white_space = _WHITE_SPACE.get(local_name(child))
        pieces += (white_space * _count(child, "c") if white_space else _text(child), child.tail or "")
    return "".join(pieces)


def _paragraphs(element: Element) -> str:
    return "\n".join(map(_text, _children(element, "p")))


def _value(cell: Element) -> Cell:
    # LibreOffice adds a second type of its own, and only that one can say `error`.
    types = set(_attributes(cell, "value-type"))
    if "error" in types:
        shown = _paragraphs(cell)
        return Fault(shown if shown.startswith("#") else "#VALUE!")
    if types & {"float", "percentage", "currency"}:
        return number_cell(float(_attributes(cell, "value")[0]))
    if "date" in types:
        return date_cell(datetime.fromisoformat(_attributes(cell, "date-value")[0]).replace(tzinfo=None))
    if "boolean" in types:
        return _attributes(cell, "boolean-value")[0] == "true"
    return _paragraphs(cell) or None


def _sheet(table: Element, comments: Comments) -> Grid:
    """Read one sheet, and add its comments to `comments`.

    A run of blank rows or cells is one element with a count, and costs nothing unless something follows it.
    """
    name, top, size = _attributes(table, "name")[0], 0, 0
    rows: list[list[Cell]] = []
    merges = []
    for element in _children(table, "table-row"):
        row: list[Cell] = []
        left = 0
        for cell in _children(element, "table-cell", "covered-table-cell"):
            times = _count(cell, "number-columns-repeated")
            for note in _children(cell, "annotation"):
                comments[name, top, left] = _paragraphs(note)
            if (value := _value(cell)) is not None:
                if left + times > LAST_COLUMN:
                    raise OverflowError
                row += [None] * (left - len(row)) + [value] * times
                if (height := _count(cell, "number-rows-spanned")) > 1:
                    merges.append((top, top + height - 1, left))
            left += times
        times = _count(element, "number-rows-repeated")
        if row:
            size += len(row) * times
            if top + times > LAST_ROW or size > _MOST_CELLS:
                raise OverflowError
            rows += [[] for _ in range(top - len(rows))] + [list(row) for _ in range(times)]
        top += times
    return Grid(name, rows, False, fill_merges(rows, merges))
