"""Renews the formula sheets of an earlier release, unless the keeper has changed them."""

from collections.abc import Mapping

from dipxl.books.book import Book
from dipxl.model.mark import SHEET_VERSION, Mark
from dipxl.model.problems import Problem
from dipxl.model.sheets import FORMULA_SHEETS


def renew(book: Book, own: Mapping[str, Mark]) -> list[Problem]:
    """Call it before anything is written. Returns a note for each older sheet that was kept.

    Only a closed file can be renewed, and an Update with no older sheet loads nothing more for this.
    """
    older = {name: own[name] for name in FORMULA_SHEETS if name in own and own[name].sheet_version < SHEET_VERSION}
    if not older:
        return []
    from dipxl.books.file.book import FileBook
    from dipxl.renewing.replacing import replace_unchanged

    return replace_unchanged(book, older) if isinstance(book, FileBook) else []
