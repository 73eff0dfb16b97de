"""Putting a workbook on the desk: the keeper's own, one made from another file, the sample, or an empty one."""

from collections.abc import Mapping
from pathlib import PurePath

from dipxl.jobs import starting
from dipxl.page.desk import Desk
from dipxl.page.jobs.columns import as_settings
from dipxl.reading.cells.values import called
from dipxl.reading.importers import opening
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.stock.contents import Contents

_NEW_NAME = "league.xlsx"
SAMPLE_REMARK = "These games and players are invented. Try anything you like."


def check_size(desk: Desk, name: str, size: int) -> None:
    """Refuse a file that is too large, before the script reads it."""
    opening.check_size(name, size)


def _convert(desk: Desk, source: Source, name: str, said: Mapping[str, str], purpose: str | None = None) -> str:
    started = starting.from_source(name, source, desk.progress, as_settings(said), purpose)
    remark = f"{name} is a new workbook, which is kept only by downloading it."
    desk.start(name, started.data, started.outcome, [remark, *started.notes])
    desk.columns = started.columns
    return f"Made {name}"


def file(desk: Desk, name: str, data: bytes, said: Mapping[str, str] | None = None, purpose: str | None = None) -> str:
    """Open a file. A workbook with a Games sheet is updated, and anything else is made into a new workbook.

    `said` is what the keeper says that such a file's columns are, and `purpose` what the new one is for.
    """
    desk.progress("Reading the file")
    source = opening.source_of(name, data)
    if isinstance(source, FileBook) and called("Games", source.sheet_names()):
        desk.open(source)
        if not desk.is_rated:
            return f"Opened {name}. It has errors to mend"
        return f"Updated {name}" if desk.outcome.changed else f"{name} is up to date"
    path = PurePath(name)
    new_name = f"{path.stem}{' ratings' if path.suffix.lower() == '.xlsx' else ''}.xlsx"
    return _convert(desk, source, new_name, said or {}, purpose)


def pasted_source(text: str) -> Source:
    return opening.source_of("The pasted text", text.encode(errors="replace"))


def pasted(desk: Desk, text: str) -> str:
    return _convert(desk, pasted_source(text), _NEW_NAME, {})


def sample(desk: Desk) -> str:
    name = "sample.xlsx"
    started = starting.made(name, starting.sample(), desk.progress)
    desk.start(name, started.data, started.outcome, [SAMPLE_REMARK])
    desk.mark_saved(started.data)  # There is nothing in it to lose.
    return "Opened the sample"


def purposes(desk: Desk) -> list[tuple[str, str]]:
    """What a new workbook can be for: the name of each purpose, and a sentence about it."""
    return [(name, purpose.about) for name, purpose in starting.PURPOSES.items()]


def empty(desk: Desk, purpose: str | None = None) -> str:
    name = f"{purpose}.xlsx" if purpose else _NEW_NAME
    started = starting.made(name, Contents(), desk.progress, purpose)
    desk.start(name, started.data, started.outcome)
    return "Started an empty list"


def recover(desk: Desk, name: str, data: bytes, is_saved: bool, revision: int) -> None:
    """Carry on with the script's copy of the workbook, after Python had to be started again."""
    desk.revision = revision
    desk.open(opening.book_of(name, data))
    desk.saved = data if is_saved else None
