"""The Columns screen: which column of each input sheet was taken for what, and the keeper's corrections."""

from collections import Counter
from itertools import islice
from typing import TypedDict

from dipxl.model.columns import GAME_FIELDS, SEAT_FIELDS
from dipxl.model.edits import AddColumn, Edit, SetSetting
from dipxl.model.grid import Grid, column_number, filled, letters
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal
from dipxl.model.workings import Workings
from dipxl.page.cell_text import text_of
from dipxl.page.desk import Desk
from dipxl.page.old_files import ColumnChoices, as_settings, games_of, sheets_to_choose
from dipxl.page.remedies import has_header_errors
from dipxl.page.twins import without_twin
from dipxl.reading import loading
from dipxl.reading.columns import explaining
from dipxl.reading.importers.exports import Export
from dipxl.reading.importers.opening import source_of
from dipxl.reading.sheets.hints import can_state_columns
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


class FileColumnsView(TypedDict):
    """The columns of a file that is not open: one to be made into a workbook, or to be imported."""

    #: The sheets that might hold its games, if it has several, and the one whose columns these are.
    sheets: list[str]
    sheet: str
    meanings: list[str]
    columns: list[ColumnMeaning]
    #: True while its games cannot be read for want of knowing which sheet or column is which.
    is_unclear: bool


def _unread(grid: Grid) -> Workings:
    """Workings for a sheet on which no header was recognised. Its fullest early row is offered as the header."""
    early = [filled(row) for row in grid.rows[:_ROWS_SEARCHED_FOR_A_HEADER]] or [{}]
    header = max(early, key=len)
    return Workings(grid, early.index(header), {}, {at: text_of(cell) for at, cell in header.items()}, {})


def _examples(workings: Workings, column: int) -> str:
    rows = range(workings.header_row + 1, workings.header_row + _ROWS_SEARCHED_FOR_EXAMPLES)
    texts = dict.fromkeys(text_of(workings.cell(row, column))[:_LONGEST_EXAMPLE] for row in rows)
    return " · ".join(islice(filter(None, texts), _MOST_EXAMPLES))


def keys_of(workings: Workings) -> dict[int, str]:
    """Returns what Settings calls each column: its header or, if that is blank or not its alone, its letter.

    A header is preferred, since it still holds when columns are moved.
    """
    headers = {column_number(each.letter): each.header for each in explaining.how_read(workings)}
    uses = Counter(map(str.casefold, headers.values()))
    return {at: header if header and uses[header.casefold()] == 1 else letters(at) for at, header in headers.items()}


def _meanings_of(workings: Workings) -> list[ColumnMeaning]:
    keys = keys_of(workings)
    return [
        {
            "letter": each.letter,
            "header": each.header,
            "taken_for": each.taken_for,
            "why": each.why,
            "key": keys[column_number(each.letter)],
            "examples": _examples(workings, column_number(each.letter)),
        }
        for each in explaining.how_read(workings)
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


def show(desk: Desk) -> ColumnsView:
    return _columns(desk.ledger, desk.book)


def of_file(desk: Desk, name: str, data: bytes, choices: ColumnChoices) -> FileColumnsView:
    """The columns of a file that is not open, read as the keeper has said so far."""
    source = source_of(name, data)
    if isinstance(source, Export):
        raise Refusal(f"{name} is read as {source.kind}, which has no columns to choose from.")
    sheets = sheets_to_choose(source)
    try:
        games = games_of(source, choices)
        ledger = loading.load(games, as_settings(choices["said"]))
    except Refusal:
        if not sheets:
            raise
        return {"sheets": sheets, "sheet": choices["sheet"], "meanings": [], "columns": [], "is_unclear": True}
    view, tab = _columns(ledger, games), ledger.layout.workings.grid.name
    return {
        "sheets": sheets,
        "sheet": tab,
        "meanings": view["meanings"],
        "columns": view["columns"],
        "is_unclear": has_header_errors(ledger.problems, tab),
    }


def say(desk: Desk, key: str, meaning: str, sheet: str = "Games") -> str:
    """Say what a column of a sheet is. A blank `meaning` makes it the keeper's own. No empty twin of it is left."""
    step = f"Took the column {key} for {meaning or 'your own'}"
    (setting,) = as_settings({key: meaning}, sheet).items()
    edits: list[Edit] = [SetSetting(*setting)]
    if workings := desk.ledger.workings.get(sheet):
        for column in (at for at, each in keys_of(workings).items() if key in (each, letters(at))):
            edits = without_twin(workings, column, meaning, SetSetting(*setting), may_move=desk.is_converted)
    desk.edit(edits, step)
    return step


def add(desk: Desk, sheet: str, header: str) -> str:
    """Add an empty column that a sheet lacks."""
    step = f"Added the column {header} to {sheet}"
    desk.edit([AddColumn(sheet, header)], step)
    return step
