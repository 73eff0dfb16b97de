"""Makes Games answer as the keeper types: its colours, their key, and the line that says the reports are out of date.

All of it is done by conditional formats, so no Update ever has to touch the sheet. That goes for the line too. Its cell
holds a fixed text that is not shown, and a conditional number format shows the warning in its place. A formula there
would keep its stored warning through an Update, and Protected View would then show it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dipxl.jobs.adding.game_tests import RESULT_WORDS, GameTests, result_words
from dipxl.model import look, update_record
from dipxl.model.grid import LAST_COLUMN, LAST_ROW, Grid, address, filled
from dipxl.model.powers import POWERS
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import text
from dipxl.reading.games.layouts import find_records
from dipxl.workbook.file.form import Form, write_form
from dipxl.workbook.file.highlights import Highlight
from dipxl.workbook.file.sheet_editor import SheetEditor, Validation
from dipxl.workbook.file.sheet_xml import Box
from dipxl.workbook.file.workbook import EditableBook
from dipxl.workbook.stock.games_heading import KEY, LINE

_LINE_STYLE = look.Style(";;;", bold=True, colour=look.RED, indent=1)
#: The room that the longest warning needs, in characters.
_LINE_WIDTH = 66
#: A title's letters are taken to be so many characters wide.
_TITLE_SCALE = 1.7
_KEY_IN_WORDS = "Red needs mending. Purple is named on Checks. Green is a new name. Blue is a what-if."
#: With any of these columns a row's Player is not all that says who he is.
_OTHER_IDENTITIES = frozenset({"First name", "Player ID", "HOMONYME"})


def _highlights(workings: Workings, players_tab: str) -> Iterator[Highlight]:
    """Yield the colours of the rows, the most pressing first. With one row per player, no slips are looked for."""
    tests, columns = GameTests(workings, players_tab), workings.columns

    def under(*places: int) -> list[Box]:
        runs = ([at for _, at in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
        return [Box(tests.top, run[0], LAST_ROW - 1, run[-1]) for run in runs]

    is_by_game = "Player" not in columns and bool(tests.seats)
    if is_by_game:
        slips = [("a player seated twice", tests.seats, tests.seated_twice())]
        if "Result" in columns and len(tests.seats) == len(POWERS):
            slips.append(("a Result that names no power", [columns["Result"]], tests.bad_result()))
        if "Game" in columns:
            slips.append(("a name that another game has", [columns["Game"]], tests.name_taken()))
        yield from (Highlight(about, under(*places), test, look.RED, look.SLIP) for about, places, test in slips)
    whole_rows = under(*range(max((*columns.values(), *workings.keepers_columns)) + 1))
    yield Highlight("named on Checks", whole_rows, tests.named_by_checks(), fill=look.NAMED_BY_CHECKS)
    names = tests.seats if is_by_game else [columns["Player"]] if "Player" in columns else []
    if names and _OTHER_IDENTITIES.isdisjoint(columns):
        yield Highlight("a new name", under(*names), tests.new_name(names[0]), fill=look.NEW_NAME)
    yield Highlight("a what-if", whole_rows, tests.has_status("what-if"), fill=look.EMPHASIS)
    yield Highlight("a void game", whole_rows, tests.has_status("void"), look.GREY, is_struck=True)


def _warnings(row: int, column: int) -> Iterator[Highlight]:
    """Yield the rules that show a warning in the line's cell."""
    is_stale = f"({update_record.changes_on()}>0)"
    for words, test in (
        (update_record.STALE + update_record.SEE_LIVE, f"{is_stale}*({update_record.HAS_LIVE})"),
        (update_record.STALE, f"1*{is_stale}"),
        (look.NOT_UPDATED, f'1*(LEFT({update_record.fact("status")},11)="{look.NOT_UPDATED[:11]}")'),
    ):
        yield Highlight("out of date", [Box(row, column, row, column)], test, number_format=f';;;"{words}"')


def _past(editor: SheetEditor, column: int, width: float) -> int:
    """The first visible column that leaves so many characters' room from the start of this one."""
    while column < LAST_COLUMN and (width > 0 or not editor.width(column)):
        width, column = width - editor.width(column), column + 1
    return column


def _room(editor: SheetEditor, grid: Grid, row: int, labels: Sequence[str]) -> list[int]:
    """The columns at which the line and each label would start, after all that a row has, and the one past them."""
    cells = filled(grid.rows[row])
    last = max(cells, default=0)
    starts = [_past(editor, last, _TITLE_SCALE * len(text(cells.get(last))))]
    for width in (_LINE_WIDTH, *map(len, labels)):
        starts.append(_past(editor, starts[-1], width))
    return starts


def _line_and_key(editor: SheetEditor, workings: Workings, tints: Sequence[str]) -> tuple[int, int] | None:
    """Type the line and the key above the header, unless they are there. Returns the line's cell, if there is room.

    The row next to the header is never used, or a sort would take it for part of the list.
    """
    grid, labels = workings.grid, [KEY[tint] for tint in tints]
    for row, cells in enumerate(grid.rows[: workings.header_row]):
        if found := [column for column, cell in filled(cells).items() if cell == LINE]:
            return row, found[0]
    rows = (row for row in range(workings.header_row - 1) if not editor.is_hidden(row))
    for starts, row in sorted((_room(editor, grid, row, labels), row) for row in rows):
        if starts[-1] < LAST_COLUMN and editor.is_free(Box(row, starts[0], row, starts[-1] - 1)):
            editor.put(row, starts[0], LINE, _LINE_STYLE)
            for tint, label, start, end in zip(tints, labels, starts[1:], starts[2:], strict=False):
                style = look.HINT._replace(colour=look.RED if tint == look.SLIP else look.INK, fill=tint, indent=1)
                for column in range(start, end):
                    editor.put(row, column, label if column == start else None, style)
            return row, starts[0]
    return None


def add_answers(book: EditableBook, editor: SheetEditor, workings: Workings, players_tab: str = "Players") -> str:
    """Give Games its colours, and where there is room the line and the key. Returns a sentence that says where."""
    highlights = list(_highlights(workings, players_tab))
    place = _line_and_key(editor, workings, [tint for tint in KEY if any(each.fill == tint for each in highlights)])
    editor.highlight([*highlights, *(_warnings(*place) if place else ())])
    book.workbook.define_for_all(RESULT_WORDS, result_words())
    if place:
        return f" The out-of-date line is in {address(*place)}, and the key to the colours is beside it."
    beside = max((*workings.columns.values(), *workings.keepers_columns)) + 1
    if beside < LAST_COLUMN:
        row = workings.header_row
        editor.validate(Validation(Box(row, beside, row, beside), hint=("Colours", _KEY_IN_WORDS)))
    return (
        f" {_KEY_IN_WORDS} For that key and the out-of-date line on the sheet, insert two rows above the header and "
        "add Games again."
    )


def with_new_games(data: bytes, form: Form) -> bytes:
    """A workbook whose Games, fresh from the stock, has been written from a form and given its answers."""
    book = EditableBook(data)
    write_form(book, "Games", form)
    book = EditableBook(book.saved())
    heading = Grid("Games", [[cell for _, (cell, _) in sorted(row.cells.items())] for row in form.rows])
    editor = SheetEditor(book, "Games")
    add_answers(book, editor, find_records(heading, []).workings)
    editor.save()
    return book.saved()
