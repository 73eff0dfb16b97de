"""A Table as text: lined up for a terminal, as CSV, or as JSON."""

import csv
import io
import json
from datetime import date

from dipxl.cli.terminal import printable
from dipxl.model.look import body_style, shown, text_width
from dipxl.model.table import Table, Value


def as_lines(table: Table) -> str:
    """A table's header and rows, lined up for a terminal."""
    rows = table.as_shown().rows
    cells = [[printable(shown(*pair)) for pair in zip(row, table.columns, strict=True)] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(table.headers, *cells, strict=True)]
    rights = [body_style(column).align == "right" for column in table.columns]

    def line(row: list[str]) -> str:
        spaces = (" " * (width - text_width(text)) for text, width in zip(row, widths, strict=True))
        padded = (pad + text if right else text + pad for text, pad, right in zip(row, spaces, rights, strict=True))
        return "  ".join(padded).rstrip() + "\n"

    return "".join(map(line, [table.headers, ["-" * width for width in widths], *cells]))


def as_table(table: Table) -> str:
    """A table under its title and summary, lined up for a terminal."""
    return f"{printable(table.title)}\n{printable(table.summary)}\n" + (f"\n{as_lines(table)}" if table.rows else "")


def _inert(value: Value) -> Value:
    """A value that a spreadsheet will not run: text that starts like a formula gets an apostrophe."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def as_csv(table: Table) -> str:
    """A table as CSV, in which no text can run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([table.headers, *(map(_inert, row) for row in table.rows)])
    return text.getvalue()


def as_json(table: Table) -> str:
    """A table as a JSON list with an object for each row."""
    objects = [dict(zip(table.headers, row, strict=True)) for row in table.rows]
    lines = (json.dumps(each, ensure_ascii=False, default=date.isoformat) for each in objects)
    return "[\n" + ",\n".join(lines) + "\n]\n" if objects else "[]\n"


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
