"""A sheet is read only if a parser takes the whole of its XML, though the reader parses only what varies in it."""

import io
import random
import zipfile
from datetime import date
from xml.parsers import expat
from xml.sax.saxutils import escape

import openpyxl
import pytest

from dipxl.model.grid import filled
from dipxl.model.problems import Refusal
from dipxl.workbook.file import cells
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.markup import parse, unescaped

PART = "xl/worksheets/sheet1.xml"
ROWS = (
    b'<row r="1" spans="1:4"><c r="A1" t="inlineStr"><is><t>Ann &amp; Bob</t></is></c><c r="B1" s="0"><v>12</v></c>'
    b'<c r="C1"/><c r="D1" t="str"><f>A1</f><v>x</v></c></row><row r="2"/>'
    b'<row r="3"><c r="A3"><v>1</v></c><c r="B3" t="inlineStr"><is><t xml:space="preserve"> y</t></is></c></row>'
)
#: Rows of one shape, of which only the first is taken apart.
ALIKE = b"".join(
    b'<row r="%d"><c r="A%d" t="inlineStr"><is><t>Ann</t></is></c><c r="C%d"><v>7</v></c></row>' % (at, at, at)
    for at in (1, 2, 3)
)
SCRAPS = [
    *(
        b"",
        b"<",
        b">",
        b"/",
        b'"',
        b"&",
        b";",
        b" ",
        b"]]>",
        b"\x01",
        b"\0",
        b"\xff",
        b"<!--",
        b"-->",
        b' r="A1"',
        b' s="0"',
    ),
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


def _spoiled(sound, count):
    yield from (sound.replace(b"</t></is>", b"</v>", 1), b"</t></is>".join(sound.rsplit(b"</v>", 1)))
    dice = random.Random(1972)
    for _ in range(count):
        rows = sound
        for _ in range(dice.choice([1, 1, 2])):
            at = dice.randrange(len(rows) + 1)
            rows = rows[:at] + dice.choice(SCRAPS) + rows[at + dice.choice([0, 0, 1, 3, 4, 9]) :]
        yield rows


def test_the_sheet_as_it_stands_is_read():
    assert _maker()(_sheet(ROWS)).read("Sheet").rows == [["Ann & Bob", 12, None, "x"], [], [1, " y"]]


@pytest.fixture(params=["split", "by a pattern"])
def either_way(request, monkeypatch):
    """A long sheet's usual rows are read by a pattern of their own. The second way does so from a shape's third row."""
    if request.param == "by a pattern":
        monkeypatch.setattr(cells, "_ROWS_FOR_A_PATTERN", 1)


@pytest.mark.slow
@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("sound", [ROWS, ALIKE], ids=["unlike", "alike"])
def test_whatever_a_parser_would_refuse_is_refused(sound):
    book, broken = _maker(), list(filter(_is_broken, map(_sheet, _spoiled(sound, 1000))))
    assert len(broken) > 500
    for xml in broken:
        with pytest.raises(Refusal, match="the XML of one of its sheets is broken"):
            book(xml).read("Sheet")


def test_a_style_that_ends_in_the_number_of_its_row_is_not_taken_for_that_of_another_row():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row, code in enumerate(["d mmm yyyy", "000", "0.0"], 1):
        book.active.cell(row, 1, 7).number_format = code
    book.save(file)
    with zipfile.ZipFile(file) as saved:
        assert b'r="A2" s="2"' in saved.read(PART)
    assert FileBook("x.xlsx", file.getvalue()).read("Sheet").rows == [[date(1900, 1, 6)], ["007"], [7]]


def _random_rows(dice):
    """The XML of some rows of a few shapes, now and then out of order, and the values in them by row and column."""
    shapes = [[(dice.randrange(6), dice.choice("nt-")) for _ in range(dice.randrange(5))] for _ in range(2)]
    shapes = [sorted(dict(shape).items()) if dice.random() < 0.9 else shape for shape in shapes]
    xml, values, number = "", {}, 0
    for _ in range(6):
        number = max(number + dice.choice([*[1] * 16, 3, 9, 0, -1]), 1)
        xml += f'<row r="{number}" spans="1:{dice.choice([2, 12])}">'
        for column, kind in dice.choice(shapes):
            value = dice.randrange(3) if kind == "n" else dice.choice(["Ann", f'{number}"', "a > b", "R&D", "é"])
            inside = f"><v>{value}</v>" if kind == "n" else f' t="inlineStr"><is><t>{escape(str(value))}</t></is>'
            xml += f'<c r="{"ABCDEF"[column]}{number}"' + ("/>" if kind == "-" else f"{inside}</c>")
            values |= {} if kind == "-" else {(number - 1, column): value}
        xml += "</row>"
    return xml.encode(), values


@pytest.mark.usefixtures("either_way")
def test_rows_of_one_shape_each_have_their_own_values():
    book, dice = _maker(), random.Random(1972)
    for _ in range(150):
        xml, values = _random_rows(dice)
        rows = book(_sheet(xml)).read("Sheet").rows
        assert {(at, column): cell for at, row in enumerate(rows) for column, cell in filled(row).items()} == values


def test_a_long_sheet_whose_rows_change_their_shape_is_read_as_openpyxl_reads_it():
    book, file, dice = openpyxl.Workbook(), io.BytesIO(), random.Random(1972)
    for number in range(1, 1500):
        row = [
            f'Game {number}"',
            date(1972, 1, 1 + number % 28),
            "Ann > Bob",
            number,
            "(a|b)*" if number > 700 else None,
        ]
        book.active.append([None if dice.random() < 0.03 else cell for cell in row])
    book.save(file)
    expected = [
        {at: cell.date() if at == 1 else cell for at, cell in enumerate(row) if cell is not None}
        for row in openpyxl.load_workbook(file).active.values
    ]
    assert list(map(filled, FileBook("x.xlsx", file.getvalue()).read("Sheet").rows)) == expected


def test_entities_are_read_as_a_parser_reads_them():
    dice = random.Random(1972)
    scraps = ["&amp;", "&#38;", "&#x26;", "&lt;", "&gt;", "&quot;", "&apos;", "&#150;", "lt;", "amp;", "#38;", "Ann"]
    for _ in range(500):
        raw = "".join(dice.choices(scraps, k=4))
        assert unescaped(raw) == parse(f"<t>{raw}</t>").text
