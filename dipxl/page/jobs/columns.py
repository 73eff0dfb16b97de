"""The Columns screen: which column of each input sheet was taken for what, and the keeper's corrections."""

from collections.abc import Mapping
from itertools import islice
from typing import TypedDict

from dipxl.model.columns import GAME_FIELDS, SEAT_FIELDS
from dipxl.model.edits import SetSetting
from dipxl.model.grid import Grid, column_number, filled
from dipxl.model.ledger import Ledger
from dipxl.model.workings import Workings
from dipxl.page.cell_text import text_of
from dipxl.page.desk import Desk
from dipxl.reading import loading
from dipxl.reading.columns import explaining
from dipxl.reading.columns.headers import MINE
from dipxl.reading.importers.opening import source_of
from dipxl.reading.sheets.hints import can_state_columns, hint_name
from dipxl.workbook.book import Source

_MOST_EXAMPLES = 3
_LONGEST_EXAMPLE = 30
_ROWS_SEARCHED_FOR_EXAMPLES = 200
_ROWS_SEARCHED_FOR_A_HEADER = 20
_ADVICE = "If a column is mistaken, say what it is. That is noted on Settings, and your header stays as it is."


class ColumnMeaning(TypedDict):
    """A column, and what it was taken for."""

    #: What Settings calls it: its header, or its letter where the header is blank or not the only one.
    key: str
    letter: str
    header: str
    #: Blank for a column of the keeper's own.
    taken_for: str
    #: The reason, where the header does not say it all.
    why: str
    #: The first few things in it.
    examples: str


class SheetColumns(TypedDict):
    """The columns of an input sheet other than Games."""

    #: Its usual name.
    sheet: str
    summary: str
    #: What a column can be taken for. Empty for a sheet of whose columns Settings can say nothing.
    meanings: list[str]
    columns: list[ColumnMeaning]


class ColumnsView(TypedDict):
    """What the Columns screen shows: the columns of Games, and then the other sheets that have any to account for."""

    summary: str
    #: What a column can be taken for.
    meanings: list[str]
    columns: list[ColumnMeaning]
    others: list[SheetColumns]


def _unread(grid: Grid) -> Workings:
    """Workings for a sheet on which no header was recognised. Its fullest early row is offered as the header."""
    early = [filled(row) for row in grid.rows[:_ROWS_SEARCHED_FOR_A_HEADER]] or [{}]
    header = max(early, key=len)
    return Workings(grid, early.index(header), {}, {at: text_of(cell) for at, cell in header.items()}, {})


def _examples(workings: Workings, column: int) -> str:
    rows = range(workings.header_row + 1, workings.header_row + _ROWS_SEARCHED_FOR_EXAMPLES)
    texts = dict.fromkeys(text_of(workings.cell(row, column))[:_LONGEST_EXAMPLE] for row in rows)
    return " · ".join(islice(filter(None, texts), _MOST_EXAMPLES))


def _meanings_of(workings: Workings) -> list[ColumnMeaning]:
    columns = explaining.how_read(workings)
    headers = [each.header.casefold() for each in columns]
    return [
        {
            "letter": each.letter,
            "header": each.header,
            "taken_for": each.taken_for,
            "why": each.why,
            # A header holds when columns are moved, so the letter is used only where the header will not do.
            "key": each.header if each.header and headers.count(each.header.casefold()) == 1 else each.letter,
            "examples": _examples(workings, column_number(each.letter)),
        }
        for each in columns
    ]


def _other_sheet(name: str, workings: Workings) -> SheetColumns:
    """A sheet with those of its columns that are not simply what their headers say."""
    return {
        "sheet": name,
        "summary": explaining.sheet_summary(workings),
        "meanings": [field.name for field in workings.fields if can_state_columns(name)],
        "columns": [
            each for each in _meanings_of(workings) if not each["taken_for"] or each["taken_for"] != each["header"]
        ],
    }


def _columns(ledger: Ledger, source: Source) -> ColumnsView:
    known = ledger.workings.get("Games")
    workings = known or _unread(loading.input_grids(source)["Games"])
    fields = (*workings.fields, *GAME_FIELDS, *SEAT_FIELDS)
    return {
        "summary": f"{explaining.summary(ledger.layout) if known else 'No header was recognised.'} {_ADVICE}",
        "meanings": list(dict.fromkeys(field.name for field in fields)),
        "columns": _meanings_of(workings),
        "others": [_other_sheet(name, each) for name, each in explaining.other_sheets(ledger).items()],
    }


def as_settings(said: Mapping[str, str], sheet: str = "Games") -> dict[str, str]:
    """The settings that say what columns are. `said` has a field's name by each column's key, or a blank for none."""
    return {hint_name(sheet, key): meaning or MINE for key, meaning in said.items()}


def show(desk: Desk) -> ColumnsView:
    return _columns(desk.ledger, desk.book)


def of_file(desk: Desk, name: str, data: bytes, said: Mapping[str, str]) -> ColumnsView:
    """The columns of a file that could not be made into a workbook, read as the keeper has `said` so far."""
    source = source_of(name, data)
    return _columns(loading.load(source, as_settings(said)), source)


def say(desk: Desk, key: str, meaning: str, sheet: str = "Games") -> str:
    """Note on Settings what a column of a sheet is. A blank `meaning` makes it the keeper's own."""
    step = f"Took the column {key} for {meaning or 'your own'}"
    desk.edit([SetSetting(*setting) for setting in as_settings({key: meaning}, sheet).items()], step)
    return step
