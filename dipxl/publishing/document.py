"""A document is what a bulletin says, before it has a format: a title, and sections made of a few kinds of block.

The list's bulletin and an event's each build one. The text, HTML and workbook writers write any, and know nothing else.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from dipxl.model.look import shown
from dipxl.model.table import Table

#: A control character in a name could upset a terminal or a printer.
_CONTROLS = dict.fromkeys((*range(10), *range(11, 32), *range(127, 160)), "\ufffd")

#: How a table is set out. A `ranking` has no headers, and leads the eye from each name to its figure. A `roll` is a
#: ranking with no ranks, which text sets in two columns. A `grid` has a header over each column of figures. A `form`
#: is a grid of boxes to fill in by hand.
TableLayout = Literal["ranking", "roll", "grid", "form"]


class Key(NamedTuple):
    """A key is a sentence or two on how to read the tables that follow."""

    text: str


class Paragraph(NamedTuple):
    """A paragraph of ordinary text."""

    text: str


class Names(NamedTuple):
    """A run of names, with commas between them."""

    names: Sequence[str]


class NameGroups(NamedTuple):
    """Several runs of names, each under a short heading such as a year."""

    groups: Mapping[str, Sequence[str]]


class Item(NamedTuple):
    """One item of a list: what it is about, what is said of that, and a detail in smaller type."""

    subject: str
    text: str
    detail: str = ""


class Items(NamedTuple):
    """A list of short items."""

    items: Sequence[Item]


class Trend(NamedTuple):
    """A small chart of how a figure has moved."""

    values: Sequence[float]
    #: The chart's height stands for at least this much, so that a small move looks small.
    least_span: float
    #: What the chart shows, for someone who cannot see it.
    words: str


class RowText(NamedTuple):
    """One row of a table as text, divided into the parts that a writer sets differently."""

    #: The cells before the name, such as a rank or a power.
    lead: str
    name: str
    figures: Sequence[str]
    #: The cell of a `change` column. None if the table has no such column.
    change: str | None
    #: The cells of the `prose` columns, which go under the name in smaller type.
    remark: str
    is_marked: bool


class TableBlock(NamedTuple):
    """A table, and how to set it out. Its summary, if it has one, goes above it.

    Each row is about whatever is in the table's first `name` column.
    """

    table: Table
    layout: TableLayout = "grid"
    #: The positions of the rows that stand out, such as a winner's.
    marked: Container[int] = ()
    #: A chart or a gap for each row, for a format that can draw. Empty if there is no column of charts.
    trends: Sequence[Trend | None] = ()

    @property
    def _name_column(self) -> int:
        return next((at for at, column in enumerate(self.table.columns) if column.kind == "name"), 0)

    @property
    def _figure_columns(self) -> list[int]:
        columns = self.table.columns
        return [at for at in range(self._name_column + 1, len(columns)) if columns[at].kind not in ("prose", "change")]

    @property
    def figure_headers(self) -> list[str]:
        return [self.table.columns[at].header for at in self._figure_columns]

    def row_texts(self) -> list[RowText]:
        columns, name, figures = self.table.columns, self._name_column, self._figure_columns
        changes = [at for at, column in enumerate(columns) if column.kind == "change"]
        remarks = [at for at, column in enumerate(columns) if column.kind == "prose"]
        rows = (list(map(shown, row, columns)) for row in self.table.rows)
        return [
            RowText(
                lead=" ".join(cells[:name]),
                name=cells[name],
                figures=[cells[at] for at in figures],
                change=" ".join(cells[at] for at in changes) if changes else None,
                remark=" ".join(cells[at] for at in remarks if cells[at]),
                is_marked=position in self.marked,
            )
            for position, cells in enumerate(rows)
        ]


class Alphabet(NamedTuple):
    """Tables that each have an initial letter for a title, with links to them in a format that has links."""

    tables: Sequence[TableBlock]


class Section(NamedTuple):
    """A heading and the blocks under it. A section with no heading only holds its blocks together."""

    heading: str
    blocks: Sequence["Block"]
    #: What a link to this section ends in, after the #.
    anchor: str = ""
    #: What the document's contents call this section. Blank if they leave it out.
    in_contents: str = ""


Block = Key | Paragraph | Names | NameGroups | Items | TableBlock | Alphabet | Section


class Document(NamedTuple):
    title: str
    #: A second line for the title. It may be blank.
    subtitle: str
    summary: str
    sections: Sequence[Section]
    #: The last line of a web page, and the third of each sheet in a workbook. The guard on outputs knows dipxl's own
    #: files by it: a web page's must end in `Made by dipxl.`, and a workbook's must hold `by dipxl`.
    small_print: str
    #: What a browser's tab calls the document, if that is not just its title.
    tab_title: str = ""
    #: True if a web page starts with links to its sections.
    has_contents: bool = False
    #: True if text may break the title, subtitle and summary at a hyphen, as well as at a space.
    breaks_at_hyphens: bool = False


def tables_in(blocks: Sequence[Block]) -> Iterator[Table]:
    """Yields every table in these blocks, however deep, in order."""
    for block in blocks:
        match block:
            case TableBlock():
                yield block.table
            case Alphabet():
                yield from tables_in(block.tables)
            case Section():
                yield from tables_in(block.blocks)


def without_controls(text: str) -> str:
    """Returns the text with a replacement character for each control character but the line break."""
    return text.translate(_CONTROLS)
