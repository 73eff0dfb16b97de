"""Saving so that a file is always either the old one or the whole new one, with backups beside it."""

import errno
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from dipxl.model.problems import Refusal
from dipxl.workbook import saving_attributes

BACKUP_FOLDER = "dipxl-backups"
BACKUPS_KEPT = 5
_DRAFT = ".dipxl-draft"
#: A draft older than this many seconds was left by an update that was killed.
_DRAFT_LIFE = 3600
#: How long to wait for a virus scanner, an indexer or another update to let go of a file: so many pauses, in seconds.
_PAUSES, _PAUSE = 40, 0.05
_PIECE = 64 << 10

_Result = TypeVar("_Result")


def why(error: OSError) -> str:
    """The reason for a failed read or save, and what to do about it, in words for the keeper."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "the disk is full. Free some space"
    if error.errno == errno.ELOOP:
        return "it is a link that leads back to itself. Give the name of the file itself"
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return "it is read-only, or another program has it open. Close it, or copy the workbook to your own folder"
    return f"{(error.strerror or str(error)).lower()}. Check the name and the folder"


def patiently(action: Callable[[], _Result]) -> _Result:
    """Do something to a file, trying again for two seconds while another program holds it."""
    for _ in range(_PAUSES):
        with suppress(PermissionError):
            return action()
        time.sleep(_PAUSE)
    return action()


def _is_read_only(path: Path) -> bool:
    return not os.access(path, os.W_OK) or (os.name != "nt" and not path.stat().st_mode & 0o222)


def owner_file(path: Path) -> Path:
    """The hidden file that Excel keeps beside a workbook while it has it open."""
    return path.with_name(f"~${path.name}")


def _check_free(path: Path) -> None:
    """Raises Refusal if a file cannot be written, or is open in Excel or LibreOffice."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}. Make it first, or choose another.")
    if _is_read_only(path.parent):
        raise Refusal(f"The folder {path.parent} is read-only. Copy {path.name} to a folder of your own.")
    if path.exists() and _is_read_only(path):
        raise Refusal(f"{path.name} is read-only. Clear its read-only setting, or work on a copy.")
    for program, name in (("Excel", owner_file(path).name), ("LibreOffice", f".~lock.{path.name}#")):
        if os.path.lexists(path.with_name(name)):
            raise Refusal(
                f"{path.name} is open in {program}, so it was left alone. Close it and try again. If it is not "
                f"open anywhere, {program} left a stale lock file: delete the hidden file {name} beside it."
            )


@contextmanager
def _draft(path: Path, chunks: Iterable[bytes], like: Path | None, made_from: Path | None = None) -> Iterator[Path]:
    """Write a complete temporary file beside `path`, with the attributes of `like`, and remove it afterwards."""
    # A name that starts with a dot is given the Hidden attribute by Wine and Samba, and a rename keeps that.
    draft = path.with_name(f"{os.urandom(6).hex()}{_DRAFT}")
    try:
        with draft.open("xb") as file:
            for source in filter(None, (like, made_from)):
                saving_attributes.copy_labels(source, draft)
            if like:
                saving_attributes.copy_permissions(like, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):  # A later save clears it.
            patiently(lambda: draft.unlink(missing_ok=True))


def _holds(path: Path, data: bytes) -> bool:
    """True if the file has just these bytes. It is read in pieces, which is quicker than finding room for it all."""
    with path.open("rb") as file:
        at = 0
        while piece := file.read(_PIECE):
            if not data.startswith(piece, at):
                return False
            at += len(piece)
    return at == len(data)


def back_up(path: Path) -> None:
    """Copy the file as it is on disk into the backup folder, unless the latest backup is the same."""
    folder = path.parent / BACKUP_FOLDER
    try:
        data = patiently(path.read_bytes)
        folder.mkdir(exist_ok=True)
        if _is_read_only(folder):
            raise PermissionError
        with suppress(OSError):  # A backup that cannot be read is as good as none.
            if (kept := _backups(path)) and _holds(kept[-1], data):
                return
        backup = folder / f"{path.stem} {datetime.now():%Y-%m-%d %H%M%S.%f}{path.suffix}"
        with _draft(backup, [data], path) as draft:
            patiently(lambda: draft.replace(backup))
    except OSError as error:
        raise Refusal(f"{path.name} was not changed, as no backup could be put in {folder}: {why(error)}.") from None


def _backups(path: Path) -> list[Path]:
    """The paths of a file's backups, oldest first."""
    stamp = r" [0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{6}\.[0-9]{6}"
    pattern = re.compile(re.escape(path.stem) + stamp + re.escape(path.suffix))
    found = []
    for each in (path.parent / BACKUP_FOLDER).iterdir():
        if pattern.fullmatch(each.name):
            with suppress(FileNotFoundError):
                found.append((each.stat().st_mtime_ns, each))
    return [each for _, each in sorted(found)]


def tidy(path: Path) -> None:
    """Remove all but the latest backups, and drafts that a killed update left behind."""
    unwanted: list[Path] = []
    with suppress(OSError):
        unwanted += _backups(path)[:-BACKUPS_KEPT]
    for folder in (path.parent, path.parent / BACKUP_FOLDER):
        with suppress(OSError):
            unwanted += [each for each in folder.glob(f"*{_DRAFT}") if time.time() - each.stat().st_mtime > _DRAFT_LIFE]
    for each in unwanted:
        with suppress(OSError):  # One that cannot go must not keep the others.
            each.unlink()


def save(
    path: Path, chunks: Iterable[bytes], unchanged_from: bytes | None = None, made_from: Path | None = None
) -> None:
    """Write a file, backing up any that is there. With `unchanged_from`, only if it still holds those bytes.

    A copy of another workbook names it as `made_from`, and is then trusted no more than that one is.
    """

    def check() -> None:
        _check_free(path)
        if unchanged_from is not None and not (path.exists() and _holds(path, unchanged_from)):
            raise Refusal(f"{path.name} was changed by something else meanwhile, so it was left alone. Try again.")

    def replace(draft: Path) -> None:
        check()
        draft.replace(path)

    try:
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            path.stat()  # A loop of links shows here.
        _check_free(path)
        path = path.resolve()
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Give the name of a file.")
        patiently(check)
        exists = path.exists()
        with _draft(path, chunks, path if exists else None, made_from) as draft:
            if exists:
                back_up(path)
            patiently(lambda: replace(draft))
    except OSError as error:
        raise Refusal(f"{path.name} could not be saved, and is as it was: {why(error)}.") from None
    tidy(path)


def check_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and dipxl does not overwrite it. Choose another name.")
