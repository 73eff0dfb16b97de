"""The Checks screen: each problem with the row that it is in, and the mending of its cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypedDict

from dipxl.model.edits import SetGame, SetSetting, TypeCell
from dipxl.model.grid import Grid, filled, letters
from dipxl.model.problems import Problem, Spot, stopping
from dipxl.model.sheets import DIPXL_SHEETS
from dipxl.model.words import count, listing
from dipxl.model.workings import Workings
from dipxl.page.cell_text import text_of, value_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.columns import keys_of
from dipxl.page.remedies import IN_A_SPREADSHEET, TO_CHECKS, TO_COLUMNS, Remedy, remedies_for, stating
from dipxl.page.replies import ShownProblem, where
from dipxl.reading.columns.headers import MINE
from dipxl.reading.sheets.hints import can_state_columns, hint_name
from dipxl.workbook.fitting import HELD_BACK, LEFT_OUT

#: These columns are shown even when they are blank, as the mend is often to fill one in.
_ALWAYS_SHOWN = ("Game", "Result", "Status")
_MOST_CELLS_SHOWN = 40
_MOST_CELLS_NAMED = 3
_SET_ASIDE = "set aside"
#: The engine's phrases for what a header may have been meant as, for a column to type in, and for a row too many.
_MEANT_AS = re.compile(r"(?:looks like a slip for|If it is meant as) ([\w ]+)")
_WANTED_COLUMN = re.compile(
    r"(?:There is no|add a) ([A-Z][\w ]*?) column|(?:column headed|under the header) ([A-Z][\w ]+)"
    r"|(?:under|its) (Status)"
)
_ROW_TOO_MANY = re.compile(r"(?:delete|clear) (?:this|the|their) row|Keep one row")


class CellToMend(TypedDict):
    """A cell in the row of a problem."""

    column: int
    header: str
    text: str
    #: True if players' names are offered to complete it.
    is_player: bool


class CellAddress(TypedDict):
    """Where a cell is. Rows and columns count from 0."""

    sheet: str
    row: int
    column: int


class ProblemToMend(ShownProblem):
    """A problem, with what the keeper needs to mend it."""

    kind: str
    #: Its cell, if that is one that the keeper types in.
    spot: CellAddress | None
    cells: list[CellToMend]
    #: How many cells have this problem and this very text.
    alike: int
    #: Two names that may be one person.
    names: Sequence[str]
    #: The first row of its game, if leaving that game out would settle it.
    game_row: int | None
    #: The header of a column that its sheet lacks, and that it asks for. Blank if it asks for none.
    lacking_column: str
    #: True if emptying its row would settle it.
    can_clear_row: bool
    remedies: list[Remedy]


class ProblemKind(TypedDict):
    """A kind of problem, and how many there are of it."""

    name: str
    count: int


class ChecksView(TypedDict):
    """What the Checks screen shows."""

    summary: str
    kinds: list[ProblemKind]
    #: The kind that is shown. Blank for every kind.
    kind: str
    #: How many there are of that kind, of which `problems` may be only the first.
    count: int
    #: True if setting aside the games with errors would let others be rated.
    can_set_aside: bool
    problems: list[ProblemToMend]


class _InputCells:
    """The cells of the sheets that the keeper types on, for showing a problem in its row."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._read = {each.grid.name: each for each in desk.ledger.workings.values()}
        self.workings = cache(self._workings)

    def _workings(self, sheet: str) -> Workings:
        """Returns how a sheet was read. One on which no table was found is given with no header and no columns."""
        if sheet in self._read:
            return self._read[sheet]
        book = self._desk.book
        return Workings(book.read(sheet) if sheet in book.sheet_names() else Grid(sheet, []), -1, {}, {}, {})

    def text(self, spot: Spot) -> str:
        return text_of(self.workings(spot.sheet).cell(spot.row, spot.column))

    def holds(self, spot: Spot) -> str:
        """What is typed in a cell's column, as `Field.holds` says it. A setting's Value may be a number."""
        sheet = self.workings(spot.sheet)
        for field in sheet.fields:
            if sheet.columns.get(field.name) == spot.column:
                return "number" if field.name == "Value" else field.holds
        return "text"

    def cells(self, spot: Spot, wanted: str) -> list[CellToMend]:
        """The cells to show of a row. The one under the header `wanted` is among them, even if it is blank."""
        sheet = self.workings(spot.sheet)
        row = sheet.grid.rows[spot.row] if spot.row < len(sheet.grid.rows) else ()
        used = list(filled(row))[:_MOST_CELLS_SHOWN]
        is_record = spot.row > sheet.header_row >= 0
        always = [sheet.columns[name] for name in (*_ALWAYS_SHOWN, wanted) if name in sheet.columns and is_record]
        cells: list[CellToMend] = []
        for column in sorted({*used, *always, spot.column}):
            header = text_of(sheet.cell(sheet.header_row, column)) if is_record else ""
            here = spot._replace(column=column)
            cells.append(
                {
                    "column": column,
                    "header": header or f"Column {letters(column)}",
                    "text": self.text(here),
                    "is_player": self.holds(here) == "player",
                }
            )
        return cells


def _is_typed_on(problem: Problem) -> bool:
    is_on_a_report = problem.kind in (HELD_BACK, LEFT_OUT)
    return problem.spot is not None and problem.spot.sheet not in DIPXL_SHEETS and not is_on_a_report


def _may_be_left_out(problem: Problem) -> bool:
    if problem.kind == "games that may be typed twice" or "Type void" in problem.message:
        return True
    return (problem.level == "error" and not problem.stops) or problem.kind.startswith(_SET_ASIDE)


def _remedies(desk: Desk, problem: Problem) -> list[Remedy]:
    """The buttons that a problem's message calls for, and those for a problem with a header or on a report."""
    found, spot = remedies_for(problem.message), problem.spot
    if spot and not _is_typed_on(problem):
        return [IN_A_SPREADSHEET] if problem.level != "note" or problem.kind == LEFT_OUT else []
    for name, sheet in desk.ledger.workings.items():
        if spot and spot[:2] == (sheet.grid.name, sheet.header_row) and can_state_columns(name):
            if (meant := _MEANT_AS.search(problem.message)) and (key := keys_of(sheet).get(spot.column)):
                found = [stating(hint_name(name, key), meaning) for meaning in (meant[1], MINE)]
            found.append(TO_COLUMNS)
    return list({each["label"]: each for each in found if each != TO_CHECKS}.values())


def _wanted_column(problem: Problem) -> str:
    """The header of the column that a problem's message asks the keeper to type in. Blank if it names none."""
    found = _WANTED_COLUMN.search(problem.message)
    return found[found.lastindex or 0] if found else ""


def _alike(desk: Desk, inputs: _InputCells) -> dict[tuple[str, str, str], list[Spot]]:
    """The cells that have the same kind of problem and the same text, which one mend may do for."""
    found: dict[tuple[str, str, str], list[Spot]] = {}
    for kind, spot in dict.fromkeys((each.kind, each.spot) for each in desk.outcome.problems if _is_typed_on(each)):
        if spot and (typed := inputs.text(spot)):
            found.setdefault((kind, spot.sheet, typed), []).append(spot)
    return found


def show(desk: Desk, kind: str, most: int) -> ChecksView:
    """The first `most` problems of one kind, or of every kind if `kind` is blank or has none left."""
    problems, inputs = desk.outcome.problems, _InputCells(desk)
    chosen = [each for each in problems if each.kind == kind]
    alike = _alike(desk, inputs)
    games = desk.ledger.workings.get("Games")
    games_tab = games.grid.name if games else ""
    game_rows = {row: first for first, its in games.records.items() for row in its} if games else {}
    in_games = [
        each for each in stopping(problems) if each.spot and each.spot.sheet == games_tab and each.spot.row in game_rows
    ]

    def to_mend(problem: Problem) -> ProblemToMend:
        spot = problem.spot if _is_typed_on(problem) else None
        wanted = _wanted_column(problem)
        return {
            "level": problem.level,
            "kind": problem.kind,
            "where": where(problem.spot),
            "message": problem.message,
            "spot": {"sheet": spot.sheet, "row": spot.row, "column": spot.column} if spot else None,
            "cells": inputs.cells(spot, wanted) if spot else [],
            "alike": len(alike.get((problem.kind, spot.sheet, inputs.text(spot)), ())) if spot else 0,
            "names": problem.names,
            "game_row": game_rows.get(spot.row)
            if spot and spot.sheet == games_tab and _may_be_left_out(problem)
            else None,
            "lacking_column": wanted if spot and wanted and inputs.workings(spot.sheet).column(wanted) is None else "",
            "can_clear_row": bool(spot and _ROW_TOO_MANY.search(problem.message)),
            "remedies": _remedies(desk, problem),
        }

    return {
        "summary": desk.outcome.tables["Checks"].summary,
        "kinds": [{"name": name, "count": size} for name, size in Counter(each.kind for each in problems).items()],
        "kind": kind if chosen else "",
        "count": len(chosen or problems),
        "can_set_aside": bool(in_games) and desk.ledger.settings.games_with_errors != _SET_ASIDE,
        "problems": [to_mend(each) for each in (chosen or problems)[:most]],
    }


def _type(desk: Desk, inputs: _InputCells, texts: Mapping[Spot, str]) -> str:
    edits = [TypeCell(*spot, value_of(typed, inputs.holds(spot))) for spot, typed in texts.items()]
    step = f"Mended {listing(map(where, texts)) if len(texts) <= _MOST_CELLS_NAMED else count(len(texts), 'cell')}"
    desk.edit(edits, step)
    return step


def mend(desk: Desk, sheet: str, row: int, cells: Sequence[tuple[int, str]]) -> str:
    """Type over some cells of a row. `cells` has the column and the new text of each."""
    return _type(desk, _InputCells(desk), {Spot(sheet, row, column): typed for column, typed in cells})


def mend_alike(desk: Desk, kind: str, sheet: str, was: str, now: str) -> str:
    """Type `now` in every cell of a sheet that has the text `was` and that kind of problem."""
    inputs = _InputCells(desk)
    return _type(desk, inputs, dict.fromkeys(_alike(desk, inputs).get((kind, sheet, was), ()), now))


def leave_out(desk: Desk, row: int) -> str:
    """Make void the game that starts in a row. Its cells stay, so that it can be mended later."""
    step = f"Gave the game in row {row + 1} the Status void"
    desk.edit([SetGame(row, {"Status": "void"})], step)
    return step


def clear_row(desk: Desk, sheet: str, row: int) -> str:
    """Empty every cell of a row. The row itself stays, so that no other cell moves."""
    step = f"Cleared row {row + 1} of {sheet}"
    cells = filled(_InputCells(desk).workings(sheet).grid.rows[row])
    desk.edit([TypeCell(sheet, row, column, None) for column in cells], step)
    return step


def set_aside(desk: Desk) -> str:
    """Have the list rated without the games that have errors."""
    step = f"Set Games with errors to {_SET_ASIDE}"
    desk.edit([SetSetting("Games with errors", _SET_ASIDE)], step)
    return step
