"""Putting a workbook on the desk: the keeper's own, one made from another file, the sample, or an empty one."""

from pathlib import PurePath

from dipxl.jobs import starting
from dipxl.page.desk import Desk
from dipxl.page.old_files import NO_CHOICES, PASTED, ColumnChoices, as_settings
from dipxl.reading.cells.values import called
from dipxl.reading.importers import opening
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.stock.contents import Contents

_NEW_NAME = "league.xlsx"


def check_size(desk: Desk, name: str, size: int) -> None:
    """Refuse a file that is too large, before the script reads it."""
    opening.check_size(name, size)


def _convert(desk: Desk, source: Source, name: str, choices: ColumnChoices, purpose: str | None = None) -> str:
    started = starting.from_source(name, source, desk.progress, as_settings(choices["said"]), purpose, choices["sheet"])
    remark = f"{name} is a new workbook. Press Download to have it as a file."
    desk.start(name, started.data, started.outcome, [remark, *started.notes])
    desk.columns = started.columns
    return f"Made {name}"


def file(desk: Desk, name: str, data: bytes, choices: ColumnChoices | None = None, purpose: str | None = None) -> str:
    """Open a file. A workbook with a Games sheet is updated, and anything else is made into a new workbook.

    With the keeper's `choices` for its columns, any file is made into a new one. `purpose` is what that is for.
    """
    desk.progress("Reading the file")
    source = opening.source_of(name, data)
    if not choices and isinstance(source, FileBook) and called("Games", source.sheet_names()):
        desk.open(source)
        if not desk.is_rated:
            return f"Opened {name}. It has errors to mend"
        return f"Updated {name}" if desk.outcome.changed else f"{name} is up to date"
    path = PurePath(name)
    new_name = f"{path.stem}{' ratings' if path.suffix.lower() == '.xlsx' else ''}.xlsx"
    return _convert(desk, source, _NEW_NAME if name == PASTED else new_name, choices or NO_CHOICES, purpose)


def pasted_source(text: str) -> Source:
    return opening.source_of(PASTED, text.encode(errors="replace"))


def sample(desk: Desk) -> str:
    name = "sample.xlsx"
    started = starting.made(name, starting.sample(), desk.progress)
    desk.start(name, started.data, started.outcome)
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


def recover(desk: Desk, name: str, data: bytes, is_saved: bool, revision: int) -> str:
    """Carry on with the script's copy of a workbook: a recovery copy, or the open one after Python has died."""
    desk.revision = max(desk.revision, revision)
    desk.open(opening.book_of(name, data))
    desk.saved, desk.repeatable = data if is_saved else None, None
    desk.compared_with = "the list as it was recovered"
    return f"Recovered {name}"
