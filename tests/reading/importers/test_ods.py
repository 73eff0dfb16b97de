"""The .ods reader, on XML written out here. test_other_files.py has a file that LibreOffice saved."""

import io
import zipfile
from datetime import date, datetime

import pytest

from dipxl import Refusal
from dipxl.model.grid import Fault
from dipxl.reading.importers.comments import comments_of
from tests.reading.importers.samples import source

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
CALC = 'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'


def ods(rows, prologue="", cut=0):
    xml = (
        f"{prologue}<office:document-content {SPACES} {CALC}><office:body><office:spreadsheet>"
        f'<table:table table:name="Games">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", xml[: len(xml) - cut], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text="", attributes="", times=1):
    start = f'<table:table-cell {attributes} table:number-columns-repeated="{times}">'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def read(rows):
    return source(ods(rows), "old.ods").read("Games").rows


def test_each_type_of_value():
    cells = [
        cell("7.0", 'office:value-type="float" office:value="7"'),
        cell("25%", 'office:value-type="percentage" office:value="0.25"'),
        cell("", 'office:value-type="date" office:date-value="1972-03-15"'),
        cell("", 'office:value-type="date" office:date-value="1972-03-15T18:30:00"'),
        cell("", 'office:value-type="boolean" office:boolean-value="false"'),
        cell("#N/A", 'calcext:value-type="error" office:value-type="string"'),
        cell('Zoë<text:s text:c="2"/><text:span>O<text:tab/>N</text:span>e<text:line-break/>il</text:p><text:p>Jr'),
    ]
    assert read(row(*cells)) == [
        [7, 0.25, date(1972, 3, 15), datetime(1972, 3, 15, 18, 30), False, Fault("#N/A"), "Zoë  O\tNe\nil\nJr"]
    ]


def test_repeats_groups_and_merged_cells():
    merged = row(cell("G1", 'table:number-rows-spanned="2"'), cell("a")) + row("<table:covered-table-cell/>", cell("b"))
    group = f"<table:table-row-group>{row(cell(), cell('x', times=2), times=2)}</table:table-row-group>"
    assert read(merged + row(cell()) + group) == [["G1", "a"], ["G1", "b"], [], [None, "x", "x"], [None, "x", "x"]]


def test_a_comment_is_not_part_of_its_cell():
    note = "<office:annotation><text:p>Paid late</text:p></office:annotation>"
    book = source(ods(row(cell(), cell("Ann").replace("<text:p>", f"{note}<text:p>"))), "old.ods")
    assert book.read("Games").rows == [[None, "Ann"]] and comments_of(book) == {("Games", 0, 1): "Paid late"}


def test_blanks_may_be_repeated_without_end():
    assert read(row(cell("a"), cell(times=10**15)) + row(cell(), times=10**15)) == [["a"]]


@pytest.mark.parametrize(
    "rows",
    [
        row(cell("a", times=10**9)),
        row(cell("a"), times=10**9),
        row(cell("a", times=16_000), times=1000),
        row(cell(times=10**9), cell("a")),
        row(cell(), times=10**9) + row(cell("a")),
        row(cell('<text:s text:c="1000000"/>' * 100)),
    ],
    ids=range(6),
)
def test_a_huge_repeat_is_refused(rows):
    with pytest.raises(Refusal, match="larger than dipxl's limit"):
        read(rows)


@pytest.mark.parametrize(
    "data",
    [
        ods(row(cell("&a;")), '<!DOCTYPE x [<!ENTITY b "bb"><!ENTITY a "&b;&b;">]>'),
        ods(row(cell("&a;")), '<!DOCTYPE x [<!ENTITY a SYSTEM "other.xml">]>'),
        ods(row(cell("<text:span>" * 5000 + "</text:span>" * 5000))),
        ods(row(cell("a"), times=-1)),
        ods(row(cell("a", 'office:value-type="float"'))),
        ods(row(cell("a")), cut=10),
    ],
    ids=["entities", "external entity", "deep", "negative count", "no value", "cut short"],
)
def test_unsound_xml_is_refused(data):
    with pytest.raises(Refusal, match="damaged"):
        source(data, "old.ods")
