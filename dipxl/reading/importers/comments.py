"""Reads the comments on a workbook's cells, which Excel now calls notes."""

import re
from contextlib import suppress
from zipfile import BadZipFile

from dipxl.model.grid import column_number
from dipxl.reading.importers.workbooks import Comments, ReadOnlyWorkbook
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.markup import Damaged, descendants
from dipxl.workbook.file.package import Package, TooBig
from dipxl.workbook.file.workbook import Workbook

_ADDRESS = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")


def comments_of(source: Source) -> Comments | None:
    """Return a workbook's comments, or None if they are damaged.

    Excel keeps a plain copy of each threaded comment, and that is what is read.
    """
    if not isinstance(source, FileBook):
        return source.comments if isinstance(source, ReadOnlyWorkbook) else {}
    with suppress(Damaged, TooBig, BadZipFile, KeyError, ValueError, SyntaxError):
        package, found = Package(source.data), Comments()
        for sheet, part in Workbook(package).sheets.items():
            for related in package.relationships(part) if part else ():
                for comment in descendants(package.tree(related.part), "comment") if related.kind == "comments" else ():
                    words = "".join(run.text or "" for run in descendants(comment, "t"))
                    if words.startswith("[Threaded comment]"):
                        words = words.partition("Comment:")[2] or words
                    if (cell := _ADDRESS.match(comment.get("ref", ""))) and words.strip():
                        found[sheet, int(cell[2]) - 1, column_number(cell[1])] = words.strip()
        return found
    return None
