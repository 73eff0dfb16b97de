"""Reads the values in a sheet's XML.

Rows as Excel and LibreOffice write them, here called regular, are read by one regular expression, which is about twice
as fast as a bare parser. Anything else is first put into that form by a real parser. Most rows of a table have the same
markup as some earlier row, with other values in it, and those are not taken apart again.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, time
from functools import cache, cached_property
from itertools import compress, pairwise
from operator import getitem
from typing import Generic, NamedTuple, TypeVar
from xml.parsers import expat

from dipxl.model.grid import (
    LAST_COLUMN,
    LAST_ROW,
    MOST_CELLS,
    UNCALCULATED,
    WIDE,
    Cell,
    Fault,
    FirstRows,
    Grid,
    SparseRow,
    address,
    column_number,
    fill_merges,
    filled,
    from_serial,
    time_in_serial,
)
from dipxl.workbook.book import EARLY_ROWS, EarlyCheck
from dipxl.workbook.file.markup import Damaged, as_xml, decode, descendants, is_printable, parse, rich_text
from dipxl.workbook.file.package import Package, TooBig
from dipxl.workbook.file.sheet_xml import SheetXml
from dipxl.workbook.file.styles import is_date_format, number_formats
from dipxl.workbook.file.workbook import Workbook

T = TypeVar("T")

_LARGEST_STRINGS = 256 << 20
#: A sheet whose rows have more shapes than this is quicker to read a cell at a time.
_MOST_SHAPES = 2000
#: A pattern for a whole row takes as long to compile as it saves on about so many rows.
_ROWS_FOR_A_PATTERN = 200

#: Column letters, row, other attributes, and either a plain value or whatever else is inside.
_CELL = re.compile(
    r'<c r="([A-Z]{1,3}+)([0-9]{1,7}+)"([^>/]*+)'
    r"(?:/>|>(?:<v>(?=[^<]++</v>)|<is><t>(?=[^<]++</t>))([^<]++)(?:</v>|</t></is>)</c>|>(.*?)</c>)",
    re.S,
)
_TEXT = re.compile(">([^<]++)<")
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_ATTRIBUTE = re.compile(r"""\b([st])\s*=\s*["']([^"']*)""")
_VALUE = re.compile(r"<v(?:\s[^>]*)?(?<!/)>([^<]*)</v")
_STRIKE = re.compile(r"""<strike(?:\s+val=["'](?:1|true)["'])?\s*/?>""")
_PREFIX = re.compile(r"<(/?)[\w.-]+:")

RawCell = tuple[str, str, str, str, str]


class _Memo(dict[str, T], Generic[T]):
    """A dictionary that works out, and keeps, the value for any key that it lacks."""

    def __init__(self, work_out: Callable[[str], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: str) -> T:
        self[key] = value = self._work_out(key)
        return value


def _number(raw: str) -> int | float:
    value = float(raw)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _iso_date(raw: str) -> Cell:
    if raw[4:5] != "-":
        return raw
    when = datetime.fromisoformat(raw[:19].rstrip("Z"))
    return when if when.time() != time() else when.date()


def _has_tag(xml: str, start: str) -> bool:
    """True if the XML has a tag that starts with this character. One character is found much faster than two."""
    return start in xml and f"<{start}" in xml


def raw_cells(sheet: SheetXml, block: bytes, rows_before: int = 0) -> list[RawCell]:
    """The cells in a block of rows, each as the groups of `_CELL`."""
    text = block.decode()
    cells: list[RawCell] = _CELL.findall(text)
    if _is_regular(sheet, text, len(cells)):
        return cells
    return _CELL.findall("".join(_regular(sheet, block, rows_before)))


def _checked_cells(sheet: SheetXml, block: bytes, rows_before: int) -> list[list[str]]:
    """The cells in a block of rows, as a list for each group of `_CELL`, after checking that the XML is well formed.

    A group may be None for a blank.
    """
    text = block.decode()
    between, letters, numbers, attributes, plain, inside = _split(text)
    if _is_regular(sheet, text, len(letters)) and _are_well_formed(between, attributes, plain, inside):
        return [letters, numbers, attributes, plain, inside]
    return _split("".join(_regular(sheet, block, rows_before)))[1:]


def _split(rows: str) -> list[list[str]]:
    """Split rows into a list of what lies between the cells, and then a list for each group of `_CELL`."""
    pieces, stride = _CELL.split(rows), _CELL.groups + 1
    return [pieces[group::stride] for group in range(stride)]


def _is_regular(sheet: SheetXml, text: str, cells_found: int) -> bool:
    return not (sheet.prefix or _has_tag(text, "!") or _has_tag(text, "?")) and cells_found == text.count("<c")


def _regular(sheet: SheetXml, block: bytes, row_number: int) -> Iterator[str]:
    """Rewrite a block of rows in the form that `_CELL` reads. `row_number` is that of the row before the block."""
    for row in sheet.parse_rows(block):
        row_number, column = int(row.get("r", row_number + 1)), -1
        for cell in row.iterfind("{*}c"):
            stated = _ADDRESS.fullmatch(cell.get("r", "").upper().replace("$", ""))
            column = column_number(stated[1]) if stated else column + 1
            inside = as_xml(*cell)
            kind = re.sub(r"\W", "", cell.get("t", "n"))
            yield f'<c r="{address(row_number - 1, column)}" s="{int(cell.get("s", "0"))}" t="{kind}">'
            yield _PREFIX.sub(r"<\1", inside) + "</c>"
        # An empty cell carries the count of rows on to the next block.
        yield f'<c r="A{row_number}"/>'


class _Shape(NamedTuple):
    """A shape is how to read every row that has the same markup, apart from its number."""

    #: For each text in the row, the values of its cell by their raw text.
    values: list[_Memo[Cell]]
    #: The columns among those cells that are blank, from the left.
    gaps: list[int]


def _pattern_of(markup: str) -> re.Pattern[str]:
    """A pattern for the rows that have this markup. Its groups are a row's number, and then its texts."""
    pattern = re.escape(markup).replace(">\0<", ">([^<]++)<")
    return re.compile(pattern.replace("\0", "([0-9]++)", 1).replace("\0", r"\1"))


class _PlainRows:
    """This reads those of a sheet's blocks in which all rows are regular and in order, and hold only plain values."""

    def __init__(self, sheet: SheetXml, values: _Memo[_Memo[Cell]]) -> None:
        self._sheet, self._values = sheet, values
        #: By a row's markup, which is its XML with a null for each text, and for its number at the end of an attribute.
        self._shapes: dict[str, _Shape] = {}
        self._rows_split: Counter[str] = Counter()
        #: A shape that many rows have had, and a pattern that reads the number and texts of such a row in one go.
        self._usual: tuple[_Shape, re.Pattern[str]] | None = None

    def read(self, block: bytes, rows_before: int) -> dict[int, list[Cell]] | None:
        """Each row by its number, or None if the block is not plain."""
        *xml_of_rows, rest = block.decode().split("</row>")
        if rest or b"\0" in block or len(self._shapes) > _MOST_SHAPES:
            return None
        shaped: dict[int, tuple[_Shape, Sequence[str]]] = {}
        all_texts: list[str] = []
        for xml in xml_of_rows:
            shape, number, texts = self._taken_apart(xml)
            if not shape or int(number) <= rows_before:
                return None
            rows_before = int(number)
            shaped[rows_before] = shape, texts
            all_texts += texts
        if not _are_well_formed([], [], all_texts, []):
            return None
        rows = {}
        for at, (shape, texts) in shaped.items():
            rows[at] = row = list(map(getitem, shape.values, texts))
            for column in shape.gaps:
                row.insert(column, None)
        return rows

    def _taken_apart(self, xml: str) -> tuple[_Shape | None, str, Sequence[str]]:
        """A row's shape, number and texts. It has no shape if it is not plain."""
        if self._usual and (found := self._usual[1].fullmatch(xml)):
            return self._usual[0], found[1], found.groups()[1:]
        number = xml[len('<row r="') : xml.find('"', len('<row r="'))]
        if not number.isdecimal():
            return None, number, ()
        pieces = _TEXT.split(xml)
        markup, texts = ">\0<".join(pieces[::2]).replace(f'{number}"', '\0"'), pieces[1::2]
        if markup not in self._shapes:
            return self._learn(xml, number, markup, texts), number, texts
        self._rows_split[markup] += 1
        if not self._rows_split[markup] % _ROWS_FOR_A_PATTERN:
            self._usual = self._shapes[markup], _pattern_of(markup)
        return self._shapes[markup], number, texts

    def _learn(self, xml: str, number: str, markup: str, texts: list[str]) -> _Shape | None:
        """The shape of a row that is unlike any so far, or None if the row is not plain."""
        between, letters, numbers, attributes, plain, inside = _split(f"{xml}</row>")
        columns = list(map(column_number, compress(letters, plain)))
        is_plain = (
            xml.startswith('<row r="')
            and _is_regular(self._sheet, xml, len(letters))
            and set(numbers) <= {number}
            and not any(inside)
            and list(filter(None, plain)) == texts
            and all(left < right for left, right in pairwise([*columns, WIDE]))
            and _are_well_formed(between, attributes, plain, inside)
        )
        if not is_plain:
            return None
        gaps = sorted(set(range(max(columns, default=0))).difference(columns))
        shape = _Shape([self._values[each] for each in compress(attributes, plain)], gaps)
        # The row's number may end another attribute too, such as a style's. Then other rows cannot go by this one.
        if markup.count('\0"') == len(letters) + 1:
            self._shapes[markup] = shape
        return shape


class CellReader:
    """A CellReader turns one workbook's cells into values, using its shared strings and number formats."""

    def __init__(self, package: Package, workbook: Workbook) -> None:
        self._package, self._workbook = package, workbook
        self._values = _Memo(self._values_for)
        self._columns = _Memo(column_number)
        self._memo = cache(_Memo)

    @cached_property
    def _strings(self) -> list[bytes]:
        """Each shared string's XML. Most are the old reports', and are never even decoded."""
        part = self._workbook.related("sharedStrings")
        xml = self._package.read(part, _LARGEST_STRINGS) if part else b""
        if b"!" in xml and b"<!" in xml:
            xml = as_xml(parse(xml)).encode()
        return (xml if b"<sst" in xml[:1000] else _PREFIX.sub(r"<\1", xml.decode()).encode()).split(b"<si")[1:]

    @cached_property
    def _formats(self) -> list[str]:
        part = self._workbook.related("styles")
        return number_formats(self._package.tree(part)) if part else []

    @cached_property
    def _struck_styles(self) -> set[int]:
        part = self._workbook.related("styles")
        if not part:
            return set()
        root = self._package.tree(part)
        strikes = (font.find("{*}strike") for font in root.findall("{*}fonts/{*}font"))
        fonts = {
            str(at)
            for at, strike in enumerate(strikes)
            if strike is not None and strike.get("val", "1") in ("1", "true")
        }
        return {at for at, style in enumerate(root.findall("{*}cellXfs/{*}xf")) if style.get("fontId", "0") in fonts}

    @cached_property
    def _struck_strings(self) -> set[str]:
        """The shared strings of which some part is struck out."""
        return {str(at) for at, xml in enumerate(self._strings) if b"<strike" in xml and _STRIKE.search(xml.decode())}

    def _struck(self, groups: Sequence[list[str]]) -> Iterator[tuple[int, int]]:
        stated = _Memo(lambda attributes: dict(_ATTRIBUTE.findall(attributes)))
        for letters, number, attributes, plain, inside in zip(*groups, strict=True):
            if plain or inside:
                is_in_part = plain in self._struck_strings and stated[attributes].get("t") == "s"
                is_styled = int(stated[attributes].get("s", "0")) in self._struck_styles
                if is_in_part or is_styled or (inside and _STRIKE.search(inside)):
                    yield int(number) - 1, self._columns[letters]

    def _shared(self, raw: str) -> Cell:
        if not 0 <= int(raw) < len(self._strings):
            raise Damaged("some of its text is missing")
        return rich_text(self._strings[int(raw)].decode()) or None

    def _date(self, raw: str) -> Cell:
        """The date that a serial number stands for. It is a datetime if the cell has a time of day."""
        serial = float(raw)
        day = from_serial(serial, self._workbook.date1904)
        if day and serial % 1 and (clock := time_in_serial(serial)):
            return datetime.combine(day, clock)
        return day or _number(raw)

    def _values_for(self, attributes: str) -> _Memo[Cell]:
        """The values of cells with these attributes, by their raw text."""
        stated = dict(_ATTRIBUTE.findall(attributes))
        match stated.get("t"):
            case "s":
                return self._memo(self._shared)
            case "str" | "inlineStr":
                return self._memo(decode)
            case "b":
                return _Memo(lambda raw: raw.strip() in ("1", "true"))
            case "e":
                return self._memo(Fault)
            case "d":
                return _Memo(_iso_date)
        style = int(stated.get("s", "0"))
        code = self._formats[style] if 0 <= style < len(self._formats) else ""
        if len(code) > 1 and not code.strip("0"):
            # The format 000 shows 7 as 007, and that is how the keeper reads it.
            return _Memo(lambda raw: str(_number(raw)).zfill(len(code)))
        return self._memo(self._date if is_date_format(code) else _number)

    def value(self, attributes: str, plain: str, inside: str) -> Cell:
        """The value of one cell, from the last three groups of `_CELL`."""
        if plain:
            return self._values[attributes][plain]
        if "<is" in inside:
            return rich_text(inside) or None
        stored = _VALUE.search(inside)
        if stored and stored[1].strip():
            return self._values[attributes][stored[1]]
        is_blank_text = "<v" in inside and "str" in attributes
        return UNCALCULATED if "<f" in inside and not is_blank_text else None

    def grid(self, name: str, check: EarlyCheck | None = None) -> Grid:
        part = self._workbook.sheets[name]
        try:
            return self._grid(name, SheetXml(self._package.stream(part)), check)
        except (Damaged, ValueError):
            _check_xml(self._package.stream(part))  # Broken XML is the likelier cause, and the plainer one to give.
            raise

    def _add_cells(
        self, groups: Sequence[list[str]], rows: list[list[Cell]], far: dict[int, dict[int, Cell]], empty: list[Cell]
    ) -> int:
        """Put the cells that `_checked_cells` gave into their rows, or into `far`. Returns how many are filled."""
        values, columns = self._values, self._columns
        row, current, blanks = empty, "", 0
        for letters, number, attributes, plain, inside in zip(*groups, strict=True):
            if number != current:
                current, row = number, empty
            if plain:
                value = values[attributes][plain]
            elif not inside or (value := self.value(attributes, plain, inside)) is None:
                blanks += 1
                continue
            if row is empty:
                row = _row_at(rows, int(number), empty)
            gap = columns[letters] - len(row)
            if not gap:
                row.append(value)
            elif gap < 0:
                row[gap] = value
            elif columns[letters] >= WIDE:
                far.setdefault(int(number) - 1, {})[columns[letters]] = value
            else:
                row += [None] * gap
                row.append(value)
        return len(groups[0]) - blanks

    def _grid(self, name: str, sheet: SheetXml, check: EarlyCheck | None) -> Grid:
        rows: list[list[Cell]] = []
        empty: list[Cell] = []
        #: By row, the cells that lie far to the right of the rest.
        far: dict[int, dict[int, Cell]] = {}
        struck: list[tuple[int, int]] = []
        plain_rows, last_row, room = _PlainRows(sheet, self._values), 0, MOST_CELLS
        for block in sheet.blocks():
            may_be_struck = self._struck_styles or self._struck_strings or b"strike" in block
            if not may_be_struck and (found := plain_rows.read(block, len(rows))):
                for last_row, cells in found.items():
                    if cells:
                        _row_at(rows, last_row, empty).extend(cells)
                        room -= len(cells) - cells.count(None)
            else:
                groups = _checked_cells(sheet, block, last_row)
                last_row = int(groups[1][-1]) if groups[1] else last_row
                room -= self._add_cells(groups, rows, far, empty)
                struck += self._struck(groups) if may_be_struck else ()
            if check and len(rows) > (FirstRows.COUNT if isinstance(check, FirstRows) else EARLY_ROWS):
                check(Grid(name, rows))
                check = None
            if room < 0:
                raise TooBig(f"its sheet {name} has more than {MOST_CELLS:,} filled cells")
        whole: list[list[Cell] | SparseRow] = list(rows)
        for at, cells_of_row in far.items():
            whole[at] = SparseRow(
                dict(sorted((filled(rows[at]) | cells_of_row).items())), max(len(rows[at]), max(cells_of_row) + 1)
            )
        if any(len(whole[at]) > LAST_COLUMN for at in far):
            raise Damaged("it has a cell outside the sheet")
        corners = (_ADDRESS.findall(each.get("ref", "")) for each in descendants(sheet.frame, "mergeCell"))
        merges = [(int(ends[0][1]) - 1, int(ends[-1][1]) - 1, column_number(ends[0][0])) for ends in corners if ends]
        return Grid(name, whole, self._workbook.date1904, fill_merges(whole, merges), struck)


def _row_at(rows: list[list[Cell]], number: int, empty: list[Cell]) -> list[Cell]:
    """The row with that number, ready to be filled. All the rows with nothing in them share one list."""
    if not 0 < number <= LAST_ROW:
        raise Damaged("it has a cell outside the sheet")
    rows += [empty] * (number - len(rows))
    if rows[number - 1] is empty:
        rows[number - 1] = []
    return rows[number - 1]


def _check_xml(chunks: Iterable[bytes | str]) -> None:
    """Raises Damaged if XML is not well formed. A regular expression would read past a break in it and lose cells."""
    parser = expat.ParserCreate()
    try:
        for chunk in chunks:
            parser.Parse(chunk)
        parser.Parse(b"", True)
    except expat.ExpatError:
        raise Damaged("the XML of one of its sheets is broken") from None


def _are_well_formed(between: list[str], attributes: list[str], plain: list[str], inside: list[str]) -> bool:
    """True if rows that `_split` has taken apart are well formed. Only what `_CELL` does not spell out is parsed.

    That is what lies between the cells, and their attributes and contents. Most of those recur, and are parsed once.
    Text is parsed only if it has a character that XML might not allow.
    """
    cells = [f'<c r=""{each}/>' for each in set(attributes)]
    cells += [f"<c>{each}</c>" for each in set(inside) if each]
    text = " ".join(filter(None, plain))
    if "&" in text or "]" in text or not is_printable(text):
        cells.append(text)
    try:
        _check_xml(["<rows>", "<c/>".join(filter(None, between)), "</rows>"])
        _check_xml(["<cells>", "".join(cells), "</cells>"])
    except Damaged:
        return False
    return True
