"""The Further lists screen: making, changing and removing the rows of the Lists sheet."""

from typing import TypedDict

from dipxl.model.columns import Field
from dipxl.model.grid import filled
from dipxl.model.names import name_key
from dipxl.model.problems import Refusal
from dipxl.model.settings import FOR_BULLETINS, MAIN_LIST, OF_THE_WORKBOOK, OPTIONS, Option
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import count
from dipxl.page.cell_text import text_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.preview import keep_if_sound
from dipxl.page.replies import ShownProblem, shown_problems
from dipxl.page.rows import FormSheet, Question, Texts, commonest_texts, question
from dipxl.reading.cells.values import word_key

_USUAL_FILTERS = ("Variant", "Press", "Event")
_OTHER_FILTERS = ("GM", "Round", "Face to face")
_USUAL_SETTINGS = ("System", "Variants", "From", "To", "Minimum games", "Inactive after")
#: The other settings that shape a list. Any other that the sheet has a column for is asked too.
_OTHER_SETTINGS = ("Entry rating", "Stake", "Handicap", "Eligibility", "List inactive players")


class ShownList(TypedDict):
    """A row of Lists."""

    row: int
    texts: Texts
    #: Its filters and settings, in one line.
    shape: str
    #: How many players and games it has, in words. Blank if it could not be made.
    size: str
    problems: list[ShownProblem]


class ListsView(TypedDict):
    """What the Further lists screen shows."""

    questions: list[Question]
    lists: list[ShownList]


def _setting(option: Option) -> Field:
    choices = () if option.holds == "several" else ("yes", "no") if option.holds == "yes/no" else option.choices
    if option.holds in ("number", "whole", "positive", "count", "months"):
        return Field(option.name, option.help, holds="number")
    return Field(option.name, option.help, holds="date" if option.holds == "date" else "text", choices=choices)


def _filter(header: str) -> Field:
    return Field(header, f"Only games with this {header}. Put ; between choices, or not before one to leave it out.")


def _rows(desk: Desk) -> tuple[FormSheet, list[Field]]:
    """The Lists sheet, and the fields of its form: its own headers, columns of Games, and a list's settings."""
    sheet, games = desk.ledger.workings.get("Lists"), desk.ledger.workings.get("Games")
    options = {
        word_key(option.name): option for option in OPTIONS if option.name not in (*OF_THE_WORKBOOK, *FOR_BULLETINS)
    }
    filters = [name for name in (*_USUAL_FILTERS, *_OTHER_FILTERS) if games and name in games.columns]
    keepers = games.keepers_columns.values() if games else ()
    typed = map(text_of, filled(sheet.grid.rows[sheet.header_row]).values()) if sheet and sheet.columns else ()
    fields = {word_key(field.name): field for field in INPUT_SHEETS["Lists"].fixed_fields}
    for name in (*filters, *_USUAL_SETTINGS, *_OTHER_SETTINGS, *keepers, "Player", *typed):
        key = word_key(name)
        other = Field(name, "Your own remarks.") if key == "notes" else _filter(name)
        fields.setdefault(key, _setting(options[key]) if key in options else other)
    fields.pop("", None)
    return FormSheet(desk.ledger, "Lists", list(fields.values())), list(fields.values())


def _hints(desk: Desk, header: str) -> list[str]:
    """The texts that Games has most often under a header."""
    games = desk.ledger.workings.get("Games")
    column = games.column(header) if games and header not in ("List", "Notes") else None
    return [] if not games or column is None else commonest_texts(games, column)


def _size(desk: Desk, name: str) -> str:
    is_main = name_key(name) == name_key(MAIN_LIST)
    table = desk.outcome.tables.get("Ratings" if is_main else name)
    return f"{count(len(table.rows), 'player')}. {table.summary}" if table else ""


def show(desk: Desk) -> ListsView:
    rows, fields = _rows(desk)
    lists = [(row, rows.texts(row)) for row in rows.numbers] if rows.has_key else []
    usual = {"List", *_USUAL_FILTERS, *_USUAL_SETTINGS, *(name for _, its in lists for name in its if its[name])}
    problems = [each for each in desk.outcome.problems if each.spot and each.spot.sheet == rows.grid.name]
    return {
        "questions": [question(field, field.name in usual, _hints(desk, field.name)) for field in fields],
        "lists": [
            {
                "row": row,
                "texts": texts,
                "shape": " · ".join(f"{name}: {text}" for name, text in texts.items() if text and name != "List"),
                "size": _size(desk, texts["List"]),
                "problems": shown_problems([each for each in problems if each.spot and each.spot.row == row]),
            }
            for row, texts in lists
        ],
    }


def save(desk: Desk, row: int | None, texts: Texts) -> str:
    """Save a list's form in its row. With no row, the list is a new one."""
    (rows, _), name = _rows(desk), texts.get("List", "").strip()
    if not name:
        raise Refusal("Give the list a name, such as Gunboat.")
    rows.refuse_if_keepers(is_read=rows.has_key)
    if row is None:
        return keep_if_sound(desk, with_sheets(desk, ("Lists",), [rows.added([texts])]), f"Made the list {name}")
    return keep_if_sound(desk, desk.typed([rows.changed(row, texts)]), f"Changed the list {name}")


def remove(desk: Desk, row: int) -> str:
    rows, _ = _rows(desk)
    step = f"Removed the list {rows.texts(row)['List']}"
    desk.edit(rows.cleared(row), step)
    return step
