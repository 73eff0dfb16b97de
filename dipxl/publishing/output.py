"""The way out for everything that this package makes: the writer of each format, and the last step of every file."""

from collections.abc import Callable

from dipxl.model.mentions import NOBODY, NameFinder
from dipxl.model.problems import Refusal
from dipxl.model.table import Table
from dipxl.model.words import quoted
from dipxl.publishing.document import Document, tables_in
from dipxl.publishing.html_writer import as_html
from dipxl.publishing.notices import without_checks
from dipxl.publishing.searching import name_in, name_in_document
from dipxl.publishing.text_writer import as_text
from dipxl.workbook.tables_workbook import workbook_of

#: The small print of a workbook for players.
PLAYERS_COPY = "A players' copy, made by dipxl. Its figures do not update."


def _for_players(table: Table) -> Table:
    rows = [[without_checks(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    return table._replace(summary=without_checks(table.summary), rows=list(map(tuple, rows))).as_shown()


def as_workbook(document: Document) -> bytes:
    """Writes a sheet for each table of a document, and nothing for its other blocks.

    The workbook is made afresh, so nothing of the keeper's own can come along.
    """
    return workbook_of(
        [_for_players(table)._replace(small_print=document.small_print) for table in tables_in(document.sections)]
    )


_WRITERS: dict[str, Callable[[Document], str | bytes]] = {"text": as_text, "html": as_html, "xlsx": as_workbook}


def finished(content: str | bytes, private_names: NameFinder = NOBODY, made_from: Document | None = None) -> bytes:
    """Returns a file's bytes. Every bulletin, site and set of papers leaves through here.

    The names were taken out long before. This searches for them all the same, and raises Refusal if it finds one.
    A writer sets a document's texts side by side, and two may spell a name by chance, as a header and the rank under it
    do. So a find in a file that was `made_from` a document counts only if one of those texts has a name by itself.
    """
    file = content.encode(errors="replace") if isinstance(content, str) else content
    name = name_in(file, private_names)
    if name and made_from:
        name = name_in_document(made_from, private_names)
    if name:
        raise Refusal(
            f"Nothing was written, since a file for players would have held the private name {quoted(name)}. "
            "Find it in the workbook, and reword that cell. If it is an ordinary word, spell the player another way."
        )
    return file


def write(document: Document, form: str, private_names: NameFinder = NOBODY) -> bytes:
    """Returns a document as a file. `form` is text, html or xlsx."""
    return finished(_WRITERS[form](document), private_names, document)
