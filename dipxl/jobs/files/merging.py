"""A merge of closed files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.merge import merge_copies
from dipxl.changes.copies.verdicts import GameAnswer
from dipxl.jobs.files import Consent
from dipxl.jobs.files.opening import open_book, open_source
from dipxl.jobs.files.updating import save_updated
from dipxl.jobs.pipeline import Outcome, Progress, quietly
from dipxl.model.problems import Refusal
from dipxl.workbook.paths import is_same_file


class Merged(NamedTuple):
    """What a merge took from their copies, kept of mine and left in conflict, with its Update's outcome."""

    taken: list[Difference]
    kept: list[Difference]
    conflicts: list[Difference]
    notes: list[str]
    outcome: Outcome
    sources: list[str]
    #: Those of the notes that come first, since they bear on all the rest.
    warnings: Sequence[str] = ()


def _rows(rows: Iterable[int | str], theirs: Sequence[Path]) -> Iterator[tuple[str, int]]:
    """The copy and the row, counted from 0, that each of some answers is about. They are given as `7` or `FILE:7`."""
    for given in map(str, rows):
        file, _, row = given.rpartition(":")
        paths = [path for path in dict.fromkeys(theirs) if not file or Path(file) in (path, Path(path.name))]
        if len(paths) != 1 or not row.isdecimal():
            raise Refusal(f"{given} does not name a row of one of their copies. Give it as in {theirs[0]}:7.")
        yield str(paths[0]), int(row) - 1


def merge_files(
    mine: Path,
    theirs: Sequence[Path],
    output: Path | None = None,
    progress: Progress = quietly,
    consent: Consent | None = None,
    same_game: Iterable[int | str] = (),
    two_games: Iterable[int | str] = (),
) -> Merged:
    """Write the merged workbook, updated, as `output` or else over `mine`, which is backed up.

    `same_game` and `two_games` are the rows of their games that are, or are not, the games of mine that they may be.
    Raises DataError, and writes nothing, if any copy has errors.
    """
    if output and any(is_same_file(output, path) for path in (mine, *theirs)):
        raise Refusal(f"{output.name} is one of the copies. Give -o another name, or no -o to merge into {mine.name}.")
    answers: dict[tuple[str, int], GameAnswer] = dict.fromkeys(_rows(same_game, theirs), "same")
    for place in _rows(two_games, theirs):
        if answers.setdefault(place, "two") != "two":
            raise Refusal(f"Row {place[1] + 1} is given both as the same game and as two games. Choose one.")
    progress("Reading the copies")
    book = open_book(mine)
    original = book.data
    copies = [Copy(str(mine), book), *(Copy(str(path), open_source(path)) for path in dict.fromkeys(theirs))]
    progress("Merging")
    merged, taken, kept, conflicts, notes, sources, warnings = merge_copies(book, copies[0], copies[1:], (), answers)
    outcome = save_updated(merged, mine, original, output, progress, consent, copies)
    return Merged(taken, kept, conflicts, [*warnings, *notes], outcome, sources, warnings)
