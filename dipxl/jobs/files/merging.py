"""A merge of closed files."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.doubts import GameAnswer
from dipxl.changes.copies.merge import merge_copies
from dipxl.jobs.files import Consent
from dipxl.jobs.files.opening import open_book, open_source
from dipxl.jobs.files.updating import save_updated
from dipxl.jobs.pipeline import Outcome, Progress, quietly
from dipxl.model.problems import Refusal
from dipxl.model.released import released_up_to
from dipxl.workbook.paths import is_same_file


@released_up_to("sources")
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


def _answers(
    same_game: Iterable[str], two_games: Iterable[str], theirs: Sequence[Path]
) -> dict[str, dict[tuple[int, int], GameAnswer]]:
    """The keeper's answers by their copy. Each is given as my row and theirs: `4=7`, or `FILE:4=7` among several."""
    found: dict[str, dict[tuple[int, int], GameAnswer]] = {}
    given: dict[GameAnswer, Iterable[str]] = {"same": same_game, "two": two_games}
    for answer, pair in ((answer, pair) for answer, pairs in given.items() for pair in pairs):
        parts = re.fullmatch(r"(?:(.*):)?([0-9]{1,7})=([0-9]{1,7})", pair)
        paths = {path for path in theirs if parts and (not parts[1] or Path(parts[1]) in (path, Path(path.name)))}
        if not parts or len(paths) != 1:
            raise Refusal(
                f"{pair} does not name your row and a row of one of their copies. Type it as the merge gave it."
            )
        rows = int(parts[2]) - 1, int(parts[3]) - 1
        if found.setdefault(str(paths.pop()), {}).setdefault(rows, answer) != answer:
            raise Refusal(f"{pair} is given both as the same game and as two games. Choose one.")
    return found


def merge_files(
    mine: Path,
    theirs: Sequence[Path],
    output: Path | None = None,
    progress: Progress = quietly,
    consent: Consent | None = None,
    same_game: Iterable[str] = (),
    two_games: Iterable[str] = (),
) -> Merged:
    """Write the merged workbook, updated, as `output` or else over `mine`, which is backed up.

    `same_game` and `two_games` answer the questions of an earlier merge, each with the rows of my game and theirs.
    Raises DataError, and writes nothing, if any copy has errors.
    """
    if output and any(is_same_file(output, path) for path in (mine, *theirs)):
        raise Refusal(f"{output.name} is one of the copies. Give -o another name, or no -o to merge into {mine.name}.")
    answers = _answers(same_game, two_games, theirs)
    progress("Reading the copies")
    book = open_book(mine)
    original = book.data
    others = (Copy(str(path), open_source(path), checks_names=False) for path in dict.fromkeys(theirs))
    copies = [Copy(str(mine), book, checks_names=False), *others]
    progress("Merging")
    merged, ledger, taken, kept, conflicts, notes, sources, warnings = merge_copies(
        book, copies[0], copies[1:], (), answers
    )
    as_read = None if ledger is copies[0].ledger else ledger
    outcome = save_updated(merged, mine, original, output, progress, consent, copies, as_read)
    return Merged(taken, kept, conflicts, [*warnings, *notes], outcome, sources, warnings)
