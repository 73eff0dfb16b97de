"""A merge of closed files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.merge import merge_copies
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


def merge_files(
    mine: Path,
    theirs: Sequence[Path],
    output: Path | None = None,
    progress: Progress = quietly,
    consent: Consent | None = None,
) -> Merged:
    """Write the merged workbook, updated, as `output` or else over `mine`, which is backed up.

    Raises DataError, and writes nothing, if any copy has errors.
    """
    if output and any(is_same_file(output, path) for path in (mine, *theirs)):
        raise Refusal(f"{output.name} is one of the copies. Give -o another name, or no -o to merge into {mine.name}.")
    progress("Reading the copies")
    book = open_book(mine)
    original = book.data
    copies = [Copy(str(mine), book), *(Copy(str(path), open_source(path)) for path in dict.fromkeys(theirs))]
    progress("Merging")
    merged, taken, kept, conflicts, notes, sources = merge_copies(book, copies[0], copies[1:])
    outcome = save_updated(merged, mine, original, output, progress, consent, copies)
    return Merged(taken, kept, conflicts, notes, outcome, sources)
