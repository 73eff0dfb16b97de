"""Reading a file that is not the open workbook, with what the keeper has said of its sheets and columns."""

from collections.abc import Mapping
from typing import TypedDict

from dipxl.jobs import starting
from dipxl.reading.columns.headers import MINE
from dipxl.reading.importers.finding import with_games
from dipxl.reading.sheets.hints import hint_name
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.ownership import dipxl_sheets

#: The name under which pasted text is read as a file.
PASTED = "The pasted text"


class ColumnChoices(TypedDict):
    """What the keeper has said of a file."""

    #: The sheet that holds its games. Blank leaves that to dipxl.
    sheet: str
    #: A field's name by each column's key, or a blank for a column of his own.
    said: Mapping[str, str]


NO_CHOICES: ColumnChoices = {"sheet": "", "said": {}}


def as_settings(said: Mapping[str, str], sheet: str = "Games") -> dict[str, str]:
    """The rows of Settings that say the same of a sheet's columns as `said` does."""
    return {hint_name(sheet, key): meaning or MINE for key, meaning in said.items()}


def sheets_to_choose(source: Source) -> list[str]:
    """The keeper's own sheets, if there is more than one that could hold his games."""
    marks = dipxl_sheets(source)
    names = [name for name in source.sheet_names() if name not in marks]
    return names if len(names) > 1 else []


def games_of(source: Source, choices: ColumnChoices) -> Source:
    """The file, with its sheet of games called Games."""
    return with_games(source, dipxl_sheets(source), choices["sheet"])


def as_chosen(source: Source, choices: ColumnChoices) -> Source:
    """The file as a workbook with dipxl's own headers, from which its games can be imported."""
    overrides = as_settings(choices["said"])
    started = starting.from_source(source.name, source, overrides=overrides, games_sheet=choices["sheet"])
    return FileBook(source.name, started.data)
