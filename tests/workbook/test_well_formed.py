"""A sheet is read only if a parser takes the whole of its XML, though the reader parses only what varies in it."""

import io
import random
import zipfile
from xml.parsers import expat

import openpyxl
import pytest

from dipxl.model.problems import Refusal
from dipxl.workbook.file.book import FileBook

PART = "xl/worksheets/sheet1.xml"
ROWS = (
    b'<row r="1" spans="1:4"><c r="A1" t="inlineStr"><is><t>Ann &amp; Bob</t></is></c><c r="B1" s="0"><v>12</v></c>'
    b'<c r="C1"/><c r="D1" t="str"><f>A1</f><v>x</v></c></row><row r="2"/>'
    b'<row r="3"><c r="A3"><v>1</v></c><c r="B3" t="inlineStr"><is><t xml:space="preserve"> y</t></is></c></row>'
)
SCRAPS = [
    *(b"", b"<", b">", b"/", b'"', b"&", b";", b" ", b"]]>", b"\x01", b"\xff", b"<!--", b"-->", b' r="A1"', b' s="0"'),
    *(b"<v>", b"</v>", b"<is><t>", b"</t></is>", b"</c>", b"<row>", b"</row>", b'<c r="E1"/>', b"</sheetData>"),
]


def _maker():
    file = io.BytesIO()
    openpyxl.Workbook().save(file)
    with zipfile.ZipFile(file) as old:
        parts = {name: old.read(name) for name in old.namelist()}

    def book(xml):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as new:
            for name, data in (parts | {PART: xml}).items():
                new.writestr(name, data)
        return FileBook("x.xlsx", file.getvalue())

    return book


def _sheet(rows):
    return b"<worksheet><sheetData>%s</sheetData></worksheet>" % rows


def _is_broken(xml):
    try:
        expat.ParserCreate().Parse(xml, True)
    except expat.ExpatError:
        return True
    return False


def _spoiled(count):
    yield from (ROWS.replace(b"Bob</t></is>", b"Bob</v>"), ROWS.replace(b"12</v>", b"12</t></is>"))
    dice = random.Random(1972)
    for _ in range(count):
        rows = ROWS
        for _ in range(dice.choice([1, 1, 2])):
            at = dice.randrange(len(rows) + 1)
            rows = rows[:at] + dice.choice(SCRAPS) + rows[at + dice.choice([0, 0, 1, 3, 4, 9]) :]
        yield rows


def test_the_sheet_as_it_stands_is_read():
    assert _maker()(_sheet(ROWS)).read("Sheet").rows == [["Ann & Bob", 12, None, "x"], [], [1, " y"]]


@pytest.mark.slow
def test_whatever_a_parser_would_refuse_is_refused():
    book, broken = _maker(), list(filter(_is_broken, map(_sheet, _spoiled(1000))))
    assert len(broken) > 500
    for xml in broken:
        with pytest.raises(Refusal, match="the XML of one of its sheets is broken"):
            book(xml).read("Sheet")
