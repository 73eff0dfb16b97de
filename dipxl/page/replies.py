"""The parts of a reply that several jobs share: a table, a problem and a file, as the script gets them."""

from collections.abc import Container, Sequence
from typing import Literal, TypedDict

from dipxl.model import look
from dipxl.model.problems import Level, Problem, Spot
from dipxl.model.table import Table, Value
from dipxl.reports.checks import abridged


class NamedBytes(TypedDict):
    """A file, on its way into the page or out of it."""

    name: str
    data: bytes


class ShownColumn(TypedDict):
    """A column of a table."""

    header: str
    kind: Literal["text", "name", "prose", "link", "number", "change", "date", "mixed"]
    decimals: int
    #: In characters.
    width: float


class ShownTable(TypedDict):
    """A report, or any other table that a screen shows."""

    title: str
    summary: str
    columns: list[ShownColumn]
    rows: Sequence[Sequence[Value]]
    #: How many rows at the top are tinted.
    highlight: int
    #: A second table that goes with it.
    beside: "ShownTable | None"


class ShownProblem(TypedDict):
    """A line of Checks."""

    level: Level
    #: Its cell, as `Games!C4`. Blank if it is about no one cell.
    where: str
    message: str


def shown_table(table: Table) -> ShownTable:
    table = table.as_shown()
    widths = look.column_widths(table)
    for at, column in enumerate(table.columns):
        if column.kind == "prose":  # A long table's rows are one line high, so this is not wrapped as on the sheet.
            widths[at] = max([widths[at], *(len(str(row[at] or "")) for row in table.rows)])
    return {
        "title": table.title,
        "summary": table.summary,
        "columns": [
            {"header": column.header, "kind": column.kind, "decimals": column.decimals, "width": width}
            for column, width in zip(table.columns, widths, strict=True)
        ],
        "rows": table.rows,
        "highlight": table.highlight,
        "beside": shown_table(table.beside) if table.beside else None,
    }


def narrowed(table: Table, headers: Container[str]) -> Table:
    """The table with only the columns that have those headers."""
    kept = [at for at, header in enumerate(table.headers) if header in headers]
    columns = tuple(table.columns[at] for at in kept)
    return table._replace(columns=columns, rows=[[row[at] for at in kept] for row in table.rows])


def where(spot: Spot | None) -> str:
    return f"{spot.sheet}!{spot.cell}" if spot else ""


def shown_problems(problems: Sequence[Problem]) -> list[ShownProblem]:
    """The problems as Checks lists them, with a long run of one kind cut short."""
    return [{"level": each.level, "where": where(each.spot), "message": each.message} for each in abridged(problems)]
