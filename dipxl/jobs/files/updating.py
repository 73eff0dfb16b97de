"""An Update of a closed file: the pipeline's work, then the guard on OUT, the backup, the save and the bulletins.

The guard brings all of diff with it, so it is imported only when there is an OUT.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dipxl.jobs import pipeline
from dipxl.jobs.files import Consent
from dipxl.jobs.files.bulletins import with_bulletins_saved
from dipxl.jobs.files.opening import open_book
from dipxl.jobs.pipeline import Outcome, Progress, quietly
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal
from dipxl.workbook import saving
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.paths import is_same_file

if TYPE_CHECKING:
    from dipxl.changes.copies.copy import Copy


def update_file(
    path: Path, output: Path | None = None, progress: Progress = quietly, consent: Consent | None = None
) -> Outcome:
    """Update a workbook where it is, or leave it alone and save the result as `output`."""
    book = open_book(path)
    return save_updated(book, path, book.data, output, progress, consent)


def save_updated(
    book: FileBook,
    path: Path,
    original: bytes,
    output: Path | None = None,
    progress: Progress = quietly,
    consent: Consent | None = None,
    inputs: Sequence["Copy"] = (),
    as_read: Ledger | None = None,
) -> Outcome:
    """Update and save `book`, which is the workbook at `path` with any edits typed in.

    `original` is what that file held when it was read. If it holds anything else by now, it is not replaced.
    `consent` and `inputs` are for the guard on `output`, and `as_read` for the Update.
    """
    if output and output.suffix.lower() != path.suffix.lower():
        raise Refusal(f"{output.name} must end in {path.suffix}, as {path.name} does.")
    if output and is_same_file(output, path):
        output = None
    outcome = pipeline.update(book, progress, (output or path).name, as_read)
    if output:
        from dipxl.jobs.files.output_guard import save_workbook

        outcome = outcome._replace(notices=[*outcome.notices, *save_workbook(output, book.data, path, inputs, consent)])
    elif book.data != original:
        saving.save(path, [book.data], original)
    return with_bulletins_saved(outcome, output or path)
