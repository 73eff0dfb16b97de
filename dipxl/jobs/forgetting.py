"""The job of forgetting a player: retype him, update, sweep the file, and say where his name still is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dipxl.changes.forgetting import Forgetting
from dipxl.jobs import loading, pipeline
from dipxl.jobs.files.bulletins import with_bulletins_saved
from dipxl.jobs.files.opening import read_file
from dipxl.jobs.pipeline import Outcome, Progress, quietly, standings_of
from dipxl.model.grid import address, filled
from dipxl.model.ledger import Ledger
from dipxl.model.mentions import NameFinder
from dipxl.model.problems import Refusal, Spot, stopping
from dipxl.model.sheets import EDITS
from dipxl.publishing.searching import name_in
from dipxl.rating.standings import Standings
from dipxl.reading.importers.opening import book_of
from dipxl.reading.sheets.roster import read_id
from dipxl.workbook import saving
from dipxl.workbook.file.markup import Damaged
from dipxl.workbook.file.package import TooBig
from dipxl.workbook.file.sweeping import mentions_outside_cells, swept
from dipxl.workbook.ownership import dipxl_sheets, is_outside

WHAT_IS_KEPT = (
    "His row on Players keeps checksums of his name, so that an import or a merge does not bring it back. They cannot "
    "be read, but could confirm a guess."
)
_SEARCHED_ENDINGS = (".txt", ".html", ".htm", ".xlsx", ".xlsm", ".csv")


class Forgot(NamedTuple):
    """What came of forgetting a player."""

    #: What he is called now, such as `Withdrawn 1`.
    name: str
    #: The places in the workbook that are the keeper's own and still name him, such as `Games!L5`.
    places: Sequence[str]
    #: The backups, and the bulletins and copies beside the workbook, that still name him.
    files: Sequence[Path]
    #: The updated workbook, and the outcome of its Update.
    data: bytes
    outcome: Outcome


def _check_unmoved(before: Standings, outcome: Outcome, forgetting: Forgetting) -> None:
    """Raises Refusal unless every list has the ratings that it had."""
    old, new, after = forgetting.person.name, forgetting.new_name, standings_of(outcome)
    if errors := stopping(outcome.problems):
        raise Refusal(f"{old} was not forgotten, as a cell names him in some other way. Retype it first: {errors[0]}")
    for was, now in zip((before, *before.lists.values()), (after, *after.lists.values()), strict=False):
        # Someone who comes back after he was forgotten is joined to his earlier games, which does move ratings.
        if new not in was.ratings and sorted(was.ratings.values()) != sorted(now.ratings.values()):
            raise Refusal(f"{old} was not forgotten, since ratings would have moved. Give him one spelling throughout.")


def _named_with_ids(ledger: Ledger) -> Iterator[Spot]:
    """Yields the cell of each name that has an id beside it."""
    for each in ledger.workings.values():
        if {"Player", "Player ID"} <= each.columns.keys():
            rows = (row for rows in each.records.values() for row in rows)
            identified = (row for row in rows if read_id(each.cell(row, each.columns["Player ID"])))
            yield from (Spot(each.grid.name, row, each.columns["Player"]) for row in identified)


def _places(name: str, data: bytes, forgetting: Forgetting, after: Ledger) -> Iterator[str]:
    """Yields each place that still names him.

    A name that another player has too counts, unless it has an id beside it, or dipxl wrote it for that player.
    """
    book, likenesses, with_ids = book_of(name, data), forgetting.likenesses, set(_named_with_ids(after))
    marks = dipxl_sheets(book)
    for sheet in book.sheet_names():
        if likenesses.first_in(sheet):
            yield f"the name of the sheet {sheet}"
        # Edits tells of the past, when the name may have been his.
        mark = None if sheet in EDITS.names else marks.get(sheet)
        for row, cells in enumerate(book.read(sheet).rows):
            for at, cell in filled(cells).items():
                if isinstance(cell, str) and likenesses.first_in(cell):
                    is_dipxls = mark and not (mark.rows and is_outside(row, at, mark))
                    if forgetting.names.first_in(cell) or not (is_dipxls or Spot(sheet, row, at) in with_ids):
                        yield f"{sheet}!{address(row, at)}"
    yield from mentions_outside_cells(data, likenesses.first_in)


def forget(workbook: str, data: bytes, player: str, progress: Progress = quietly) -> tuple[Forgot, NameFinder]:
    """Forgets a player in a workbook's bytes. Also returns what finds his names, for searching other files.

    Raises DataError if errors stop the rating, since the games could not then be checked.
    """
    progress("Reading the games")
    before = pipeline.rate(loading.load(book_of(workbook, data)))
    forgetting = Forgetting(before.ledger, player)
    progress("Typing it in")
    book = book_of(workbook, forgetting.typed(workbook, data))
    outcome = pipeline.update(book, progress)
    _check_unmoved(before, outcome, forgetting)
    progress("Searching the workbook")
    with book.explained():
        data = swept(book.data, forgetting.names.replaced)
        places = list(_places(workbook, data, forgetting, standings_of(outcome).ledger))
    return Forgot(forgetting.new_name, places, (), data, outcome._replace(edits=())), forgetting.likenesses


def _files_naming(workbook: Path, names: NameFinder) -> Iterator[Path]:
    folders = (workbook.parent, workbook.parent / saving.BACKUP_FOLDER)
    for path in sorted(path for folder in folders if folder.is_dir() for path in folder.iterdir()):
        if path != workbook and path.suffix.lower() in _SEARCHED_ENDINGS:
            with suppress(OSError, Damaged, TooBig, ValueError):
                if names.first_in(path.stem) or name_in(path.read_bytes(), names):
                    yield path


def forget_in_file(path: Path, player: str, progress: Progress = quietly) -> Forgot:
    """Forgets a player in a closed workbook, which is backed up first."""
    original = read_file(path)
    forgot, names = forget(path.name, original, player, progress)
    saving.save(path, [forgot.data], original)
    outcome = with_bulletins_saved(forgot.outcome, path)
    progress("Searching the backups and bulletins")
    return forgot._replace(files=list(_files_naming(path, names)), outcome=outcome)
