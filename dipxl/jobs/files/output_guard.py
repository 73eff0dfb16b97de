"""The guard on every file that a command is told to write, so that replacing an old one costs nobody his work.

A file of games or ballots is not replaced at all. Anything else that the inputs lack is kept under a lasting name.

To see that one of its own outputs was edited since, dipxl keeps a digest of each in the user's cache. Without those
nothing fails, but an edited output passes for dipxl's own.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2s
from itertools import count as numbers
from pathlib import Path

from dipxl.changes.copies.copy import Copy
from dipxl.jobs.files import Consent
from dipxl.jobs.files.opening import open_source, read_file
from dipxl.jobs.files.output_contents import held_only_by
from dipxl.jobs.polls.reading import has_ballots
from dipxl.model.grid import filled
from dipxl.model.problems import Refusal
from dipxl.model.table import HEADER_ROW
from dipxl.model.words import count, listing
from dipxl.reading.cells.values import called, text
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.importers.csv_file import CsvFile
from dipxl.reading.importers.strangers import OtherText
from dipxl.workbook import saving
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.paths import cache_folder, is_same_file

_ANOTHER = "Choose another name for the output."
_NOT_OURS = "something that dipxl did not write"
#: What shows that dipxl wrote a file of text: a web page's footer or generator, a poll's header, or a text bulletin's
#: underlined title and first heading. It must go on matching what earlier releases wrote.
_OUR_TEXT = re.compile(
    r"[Mm]ade by dipxl\.\s*</|<meta name=\"generator\" content=\"dipxl|\A\ufeff?Poll,|"
    r"\A(?:.+\n){1,9}?=+\n(?:.+\n){1,20}(?:\n.+\n-+\n|\n?(?:.+\n?){0,3}\Z)"
)
#: How many outputs' digests are remembered.
_MOST_DIGESTS = 500


def _digests_file() -> Path:
    return cache_folder() / "outputs.txt"


def _digest(data: bytes) -> str:
    return blake2s(data, digest_size=10).hexdigest()


def _path_digest(output: Path) -> str:
    return _digest(os.fsencode(output.resolve()))


def _digests() -> dict[str, str]:
    """Returns the digest of what dipxl last wrote at each path, by the digest of the path."""
    with suppress(OSError, RuntimeError, ValueError):
        return dict(line.split() for line in _digests_file().read_text("ascii").splitlines())
    return {}


def _is_edited(output: Path, data: bytes) -> bool:
    """True if dipxl last wrote something other than `data` at this path."""
    return _digests().get(_path_digest(output)) not in (None, _digest(data))


def _remember(output: Path, data: bytes) -> None:
    key = _path_digest(output)
    lines = [f"{path} {digest}\n" for path, digest in _digests().items() if path != key][-_MOST_DIGESTS:]
    with suppress(OSError, RuntimeError):
        _digests_file().parent.mkdir(parents=True, exist_ok=True)
        _digests_file().write_text("".join([*lines, f"{key} {_digest(data)}\n"]), "ascii")


def _is_ours(source: Source, sheet: str) -> bool:
    return "by dipxl" in text(source.mark_cell(sheet))


def _records_in(there: Source) -> str:
    """Returns `games` or `ballots` if a sheet that dipxl did not write has them, or else a blank."""
    names = there.sheet_names()
    grids = [there.read(name) for name in names if not _is_ours(there, name)]
    if (called("Games", names) and not isinstance(there, CsvFile)) or any(map(layout_of, grids)):
        return "games"
    return "ballots" if any(map(has_ballots, grids)) else ""


def check_separate(output: Path, source: Path | None, *suffixes: str) -> None:
    """Refuse, before any work is done, an output of the wrong kind, or one that holds games or ballots."""
    if source and is_same_file(output, source):
        raise Refusal(f"{output.name} is the file being read, and would be lost. {_ANOTHER}")
    if suffixes and output.suffix.lower() not in suffixes:
        raise Refusal(f"{output.name} must end in {listing(suffixes, 'or')}.")
    if not output.is_file() or not output.stat().st_size:
        return
    try:
        holds = _records_in(open_source(output))
    except OtherText:
        return
    except Refusal:
        raise Refusal(f"{output.name} is already there, and dipxl cannot tell what it holds. {_ANOTHER}") from None
    if holds:
        raise Refusal(f"{output.name} holds {holds}, which would be lost. {_ANOTHER}")


def _is_as_written(there: Source, sheet: str) -> bool:
    """False if the sheet is not dipxl's, or has anything beside its table or under a gap."""
    rows = [filled(row) for row in there.read(sheet).rows[HEADER_ROW - 1 :]] if _is_ours(there, sheet) else []
    used = [at for at, cells in enumerate(rows) if cells]
    return bool(used) and len(used) > used[-1] and all(rows[at].keys() <= rows[0].keys() for at in used)


def _others_work(output: Path) -> str:
    """Says in a few words what a file holds of someone's own work. Blank if it is just as dipxl wrote it."""
    old = read_file(output)
    if not old.startswith(b"PK"):
        if not _OUR_TEXT.search(old.decode(errors="replace").replace("\r\n", "\n")):
            return _NOT_OURS
        return "changes that were made after dipxl wrote it" if _is_edited(output, old) else ""
    there = open_source(output)
    sheets = [name for name in there.sheet_names() if not _is_as_written(there, name)]
    return f"{_NOT_OURS}, on {listing(sheets)}" if sheets else ""


def _lacking(output: Path, copies: Sequence[Copy]) -> str:
    """Says what the workbook at `output` has that none of the copies has. Refuses if that is a whole game."""
    try:
        source = open_source(output)
        if not called("Games", source.sheet_names()):
            return _records_in(source) or _others_work(output) or "a bulletin, or another of dipxl's outputs"
        there = Copy(output.name, source)
    except Refusal:
        return "something that dipxl cannot read"
    if "Games" not in there.sheets and any(map(filled, there.grids["Games"].rows)):
        return "a sheet Games that dipxl cannot read"
    held = held_only_by(there, copies)
    if held.games:
        raise Refusal(
            f"{output.name} is already there, with {count(held.games, 'game')} that would be lost. {_ANOTHER}"
        )
    return f"what your files lack: {listing(held.things, most=6)}" if held.things else ""


def _keep_copy(output: Path) -> Path:
    """Copies a file among the backups, unless the same is already there, and returns the copy's path.

    The copy's name has no time in it, so it is not deleted as old backups are.
    """
    folder, data = output.resolve().parent / saving.BACKUP_FOLDER, read_file(output)
    for number in numbers(1):
        path = folder / f"{output.stem} kept {number}{output.suffix}"
        if not path.exists() or (path.is_file() and read_file(path) == data):
            break
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"{output.name} was not changed, as it could not be kept in {folder}: {saving.why(error)}."
        ) from None
    if not path.exists():
        saving.save(path, [data], made_from=output)
    return path


def _replace(output: Path, data: bytes, holds: str, consent: Consent | None, made_from: Path | None) -> list[str]:
    notices = []
    if holds:
        if consent and not consent(f"{output.name} holds {holds}. Replace it, and keep the old file?"):
            raise Refusal(f"{output.name} was left alone. {_ANOTHER}")
        notices.append(f"The old {output.name} held {holds}. It is kept as {_keep_copy(output)}")
    saving.save(output, [data], made_from=made_from)
    return notices


def _holds_other_than(output: Path, data: bytes) -> bool:
    return output.is_file() and read_file(output) not in (b"", data)


def save_output(output: Path, data: bytes, source: Path | None, consent: Consent | None = None) -> list[str]:
    """Write a bulletin, a study, a poll's results or the page. Returns what the keeper must be told."""
    check_separate(output, source)
    notices = _replace(output, data, _others_work(output) if _holds_other_than(output, data) else "", consent, None)
    if not data.startswith(b"PK"):
        _remember(output, data)
    return notices


def save_workbook(
    output: Path, data: bytes, made_from: Path, inputs: Sequence[Copy] = (), consent: Consent | None = None
) -> list[str]:
    """Write an updated workbook, and return what the keeper must be told. `inputs` were merged into it."""
    holds = ""
    if _holds_other_than(output, data):
        holds = _lacking(output, [Copy(output.name, FileBook(output.name, data)), *inputs])
    return _replace(output, data, holds, consent, made_from)
