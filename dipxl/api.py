"""The functions that Python programs call, and the records that they return.

The modules that stand on pandas or on Excel are imported only where they are used: they are slow to load, and the
page, which loads this module too, has neither.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from dipxl.changes.copies.diff import Compared
from dipxl.changes.copies.diff import diff as compare
from dipxl.changes.copies.difference import Difference
from dipxl.changes.importing import Imported
from dipxl.events.draw.next_round import Draw
from dipxl.jobs import adding, loading, pipeline, seating, starting
from dipxl.jobs.adding import Added
from dipxl.jobs.files.merging import Merged, merge_files
from dipxl.jobs.files.opening import open_source, read_file
from dipxl.jobs.files.updating import save_updated, update_file
from dipxl.jobs.forgetting import Forgot, forget_in_file
from dipxl.jobs.importing import import_files
from dipxl.jobs.pipeline import Outcome, RatingList
from dipxl.jobs.starting import Started
from dipxl.model.grid import Cell
from dipxl.model.ledger import Ledger, Line
from dipxl.model.problems import DataError, DipxlError, Problem, Refusal, Spot, stopping
from dipxl.model.table import Column, Table
from dipxl.reading.importers.opening import book_of
from dipxl.reports.registry import REPORTS
from dipxl.workbook.book import Source
from dipxl.workbook.stock.contents import Contents

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "Added",
    "Column",
    "Compared",
    "DataError",
    "Difference",
    "DipxlError",
    "Draw",
    "Forgot",
    "Imported",
    "Line",
    "Merged",
    "Outcome",
    "Problem",
    "RatingList",
    "Refusal",
    "Spot",
    "Started",
    "Table",
    "Updated",
    "add",
    "diff",
    "forget",
    "import_games",
    "main",
    "merge",
    "new",
    "seat",
    "tables",
    "update",
    "update_bytes",
]

FilePath = str | os.PathLike[str]


def update(book: Any, *, output: FilePath | None = None) -> pipeline.Outcome:
    """Write the reports into a workbook, given as a path or an `xlwings.Book`.

    With `output`, the file is left alone and the updated workbook is saved there. On errors in the data,
    Checks is written and then DataError is raised. Refusal means that nothing was written.
    """
    if isinstance(book, str | os.PathLike):
        outcome = update_file(Path(book), Path(output) if output else None)
    elif output:
        raise TypeError("output is only for a path; a workbook that is open in Excel is updated where it is")
    else:
        from dipxl.excel.button import update_book

        outcome = update_book(book)
    if outcome.has_errors:
        raise DataError(outcome.problems)
    return outcome


class Updated(NamedTuple):
    """What `update_bytes` returns."""

    #: The updated workbook. It is the very bytes that were given if there was nothing to change.
    data: bytes
    changed: bool
    #: Everything on Checks, worst first.
    problems: list[Problem]
    #: The bulletins of an issue that was frozen, by file name.
    bulletins: Mapping[str, bytes]


def update_bytes(data: bytes, *, name: str = "league.xlsx") -> Updated:
    """Update a workbook in memory. No file is read or written; `name` is for messages and the bulletins' names.

    Errors in the data are not raised: they are in `problems`, and on the returned workbook's Checks.
    """
    book = book_of(name, data)
    outcome = pipeline.update(book)
    return Updated(book.data, outcome.changed, outcome.problems, outcome.bulletin_files)


def main() -> None:
    """Update the workbook that called, as the ribbon's button does. Trouble is shown in Excel, not raised."""
    from dipxl.excel.button import press

    press()


def tables(
    source: Any, *, settings: Mapping[str, Cell] | None = None, list: str | None = None
) -> dict[str, "DataFrame"]:
    """Every report that applies, extra or not, as a DataFrame by sheet name. Nothing is written.

    `source` is a path, an `xlwings.Book` or a DataFrame of games. `settings` overrides settings by name, and
    `list` names a row of Lists to make the reports for.
    Raises DataError if errors in the data stop the rating.
    """
    from dipxl import dataframes

    opened: Source
    if isinstance(source, str | os.PathLike):
        opened = open_source(Path(source))
    elif dataframes.is_frame(source):
        opened = dataframes.as_source(source)
    else:
        from dipxl.workbook.live.book import LiveBook

        opened = LiveBook(source)
    outcome = pipeline.reckon(pipeline.narrowed(loading.load(opened, settings), list), REPORTS)
    if stopping(outcome.problems):
        raise DataError(outcome.problems)
    return {name: dataframes.as_frame(table) for name, table in outcome.tables.items() if name != "Published"}


def new(book: FilePath, *, source: FilePath | None = None, empty: bool = False, purpose: str | None = None) -> Started:
    """Start a workbook with the games of `source`, with none, or with the sample. It never overwrites.

    `purpose` is club, tournament or community. Cells that need mending are in the result's `outcome.problems`.
    """
    path = Path(book)
    if source and empty:
        raise Refusal("A workbook cannot both be empty and have the games of a source. Give one of the two.")
    if purpose not in (None, "club", "tournament", "community"):
        raise Refusal(f"The purpose is club, tournament or community, not {purpose}.")
    starting.check_new(path)
    if source:
        started = starting.from_source(path.name, open_source(Path(source)), purpose=purpose)
    else:
        started = starting.made(path.name, Contents() if empty else starting.sample(), purpose=purpose)
    return started._replace(outcome=starting.save_new(path, started))


def _save(path: Path, original: bytes, edited: bytes, as_read: Ledger | None = None) -> bytes:
    """Update and save a workbook that was typed into. Errors in the data are raised afterwards, as by `update`."""
    book = book_of(path.name, edited)
    outcome = save_updated(book, path, original, as_read=as_read)
    if outcome.has_errors:
        raise DataError(outcome.problems)
    return book.data


def add(book: FilePath, *sheets: str) -> Added:
    """Put some of dipxl's sheets into a workbook, and update it."""
    path = Path(book)
    original = read_file(path)
    added = adding.add(path.name, original, sheets)
    return added._replace(data=_save(path, original, added.data))


def import_games(
    book: FilePath,
    *files: FilePath,
    end_games: bool = False,
    add: Iterable[str] = (),
) -> Imported:
    """Add the games of other files to a workbook, and update it. If none is new, it is left alone.

    With `end_games`, games that are being played get their results. `add` names games to add that were asked about.
    """
    path = Path(book)
    original = read_file(path)
    imported, ledger = import_files(
        path.name, original, [open_source(Path(file)) for file in files], end_games, tuple(add)
    )
    if imported.data == original:
        return imported
    return imported._replace(data=_save(path, original, imported.data, ledger))


def seat(book: FilePath, event: str, *, again: bool = False, mend: bool = False) -> Draw:
    """Type an event's next round onto Games, and update the workbook.

    `again` redraws its latest round instead, and `mend` fits that to the entrants by changing the fewest seats.
    """
    path = Path(book)
    original = read_file(path)
    seated = seating.seat(path.name, original, event, again, mend)
    _save(path, original, seated.data)
    return seated.draw


def forget(book: FilePath, player: str) -> Forgot:
    """Take a player's name out of a workbook, and update it. He becomes `Withdrawn 1`, and no rating moves."""
    return forget_in_file(Path(book), player)


def diff(old: FilePath, new: FilePath, *, settings: Mapping[str, Cell] | None = None) -> Compared:
    """What differs between two copies. Nothing is written."""
    return compare(open_source(Path(old)), open_source(Path(new)), settings)


def merge(
    mine: FilePath,
    *theirs: FilePath,
    output: FilePath | None = None,
    same_game: Iterable[str] = (),
    two_games: Iterable[str] = (),
) -> Merged:
    """Add co-keepers' work to `mine`, or save the two together as `output`. Conflicts are returned, not raised.

    `same_game` and `two_games` answer conflicts of the kind `unsure`, as the command's flags do: `["4=7"]`.
    """
    paths, out = [Path(each) for each in theirs], Path(output) if output else None
    return merge_files(Path(mine), paths, out, same_game=same_game, two_games=two_games)
