"""The writers, given a document that is neither a list's nor an event's."""

import io

import openpyxl
import pytest
from lxml import html

from dipxl.model.table import Column, Table
from dipxl.publishing.document import Alphabet, Document, Item, Items, Key, NameGroups, Names, Section, TableBlock
from dipxl.publishing.output import write

COLUMNS = (Column("No.", "number"), Column("Game", "name"), Column("Moved", "number", 1), Column("Why", "prose"))
RULINGS = Table("Rulings", "Rulings", "One so far.", COLUMNS, [(1, "J114", 185, "Mistyped")])


def document(*blocks):
    return Document("Title", "Subtitle", "Summary.", [Section("Heading", blocks)], "Made by dipxl.")


def test_a_table_of_plain_values_is_written_in_every_format():
    made = document(TableBlock(RULINGS))
    assert write(made, "text").decode().splitlines() == [
        *("Title", "=====", "Subtitle", "Summary.", "", "Heading", "-------"),
        "One so far.",
        "             Moved",
        "1  J114      185.0",  # A name has at least eight columns.
        "     Mistyped",
    ]
    assert html.fromstring(write(made, "html")).xpath("//tr[th/bdi]//text()") == ["1", "J114", "Mistyped", "185.0"]
    rows = list(openpyxl.load_workbook(io.BytesIO(write(made, "xlsx")))["Rulings"].values)
    assert rows[2][0] == "Made by dipxl." and rows[3:] == [("No.", "Game", "Moved", "Why"), *RULINGS.rows]


@pytest.mark.parametrize("layout", ["ranking", "roll", "grid", "form"])
def test_the_words_of_every_block_stay_words(layout):
    words = [f"<i>{letter}\x07" for letter in "abcdefghijklmn"]
    each = iter(words).__next__
    table = Table("T", each(), each(), (Column("Name", "name"), Column("Figure")), [(each(), each())])
    made = document(
        Alphabet([TableBlock(table, layout)]),
        Key(each()),
        Names([each(), each()]),
        NameGroups({each(): [each()]}),
        Items([Item(each(), each(), each())]),
        Section(each(), [Key(each())]),
    )
    page = html.fromstring(write(made, "html"))
    assert not page.xpath("//i")
    for text in (page.text_content(), write(made, "text").decode()):
        assert [word for word in words if word.replace("\x07", "\ufffd") not in text] == []
