"""The way out for everything that this package makes: the writer of each format, and the last step of every file."""

from collections.abc import Callable

from dipxl.publishing.document import Document, tables_in
from dipxl.publishing.html_writer import as_html
from dipxl.publishing.text_writer import as_text
from dipxl.workbook.tables_workbook import workbook_of

#: The small print of a workbook for players.
PLAYERS_COPY = "A players' copy, made by dipxl. Its figures do not update."


def as_workbook(document: Document) -> bytes:
    """Writes a sheet for each table of a document, and nothing for its other blocks.

    The workbook is made afresh, so nothing of the keeper's own can come along.
    """
    return workbook_of([table._replace(small_print=document.small_print) for table in tables_in(document.sections)])


_WRITERS: dict[str, Callable[[Document], str | bytes]] = {"text": as_text, "html": as_html, "xlsx": as_workbook}


def finished(content: str | bytes) -> bytes:
    """Returns a file's bytes. Every bulletin, site and set of papers leaves through here."""
    return content.encode(errors="replace") if isinstance(content, str) else content


def write(document: Document, form: str) -> bytes:
    """Returns a document as a file. `form` is text, html or xlsx."""
    return finished(_WRITERS[form](document))
