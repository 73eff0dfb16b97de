"""The screens Games and Players, and that of any other input sheet: a grid of its records, and a form for one.

Both are made from the sheet's declaration. `record.py` serves every sheet, and `game.py` and `player.py` add what only
those two have.
"""

from collections.abc import Sequence
from typing import TypedDict

from dipxl.jobs.pipeline import Outcome, standings_of
from dipxl.jobs.starting import clearing
from dipxl.model.problems import Problem, Refusal, stopping
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.page import preview as previewing
from dipxl.page.desk import Desk, Rehearsal
from dipxl.page.jobs.records import own_columns
from dipxl.page.jobs.records.game import GameRecord, maps_of
from dipxl.page.jobs.records.grid import grid_of
from dipxl.page.jobs.records.player import PlayerRecord
from dipxl.page.jobs.records.record import Answers, Record, RecordKey
from dipxl.page.replies import ShownProblem, ShownTable, shown_table, where
from dipxl.page.rows import Question, Texts
from dipxl.reports.checks import abridged

_WITH_SCREENS_OF_THEIR_OWN = ("Games", "Players", "Settings", "Lists", "Events", "Entrants", "Circuits")
#: In characters. The form shows a longer cell whole.
_WIDEST_COLUMN = 26
_RECORDS: dict[str, type[Record]] = {"Games": GameRecord, "Players": PlayerRecord}


class GridView(TypedDict):
    """The records of a sheet."""

    #: What the sheet is for, and what one of its records is called.
    about: str
    noun: str
    table: ShownTable
    #: For each row of the table, its first row on the sheet, or the name of a player who has none.
    records: Sequence[int | str]
    has_sample: bool


class FormSeat(TypedDict):
    """A player's line in the form of a game. Its boxes go by their names."""

    player: str
    centres: str
    #: His other boxes.
    more: list[str]
    #: The power that a tick says has won or drawn. None for a line that has no tick.
    power: int | None


class WayOut(TypedDict):
    """A button that takes a record out, by giving these answers."""

    label: str
    texts: Texts


class RecordForm(TypedDict):
    """The form of one record."""

    key: RecordKey
    #: The record's name. Blank for a new one.
    title: str
    noun: str
    #: In order. Those before the first seat's go above the seats.
    questions: list[Question]
    #: What each box starts with.
    texts: Texts
    #: The boxes of formulas and merged cells, which cannot be typed in.
    fixed: list[str]
    seats: list[FormSeat]
    sharers: Sequence[int]
    #: The boxes that say what the ticks say.
    results: list[str]
    #: The maps that a new game may be on.
    maps: list[str]
    way_out: WayOut | None
    #: What Checks says of it now.
    problems: list[ShownProblem]


class RecordPreview(previewing.Preview):
    """What a form's answers would do. A problem in one of its cells has the name of the box as its `where`."""

    remarks: list[str]
    #: What must be settled first. Until then there is nothing else to show.
    columns_in_doubt: list[own_columns.ColumnInDoubt]


def sheets(desk: Desk) -> list[str]:
    """The input sheets that have no screen of their own, with those that the workbook has first."""
    others = (name for name in INPUT_SHEETS if name not in _WITH_SCREENS_OF_THEIR_OWN)
    return sorted(others, key=lambda name: name not in desk.ledger.workings)


def grid(desk: Desk, sheet: str) -> GridView:
    table, records = grid_of(desk.ledger, sheet, desk.outcome.problems)
    shown = shown_table(table)
    for column in shown["columns"]:
        column["width"] = min(column["width"], _WIDEST_COLUMN)
    return {
        "about": "Everyone whom the workbook names." if sheet == "Players" else INPUT_SHEETS[sheet].about,
        "noun": INPUT_SHEETS[sheet].noun,
        "table": shown,
        "records": records,
        "has_sample": clearing.has_sample(desk.ledger),
    }


def _record(desk: Desk, key: RecordKey) -> Record:
    return _RECORDS.get(key["sheet"], Record)(desk, key)


def _by_field(record: Record, outcome: Outcome, problems: Sequence[Problem]) -> list[ShownProblem]:
    """Problems as a form shows them, with the names of its boxes in place of the record's cells."""
    names = record.spots_after(standings_of(outcome).ledger)
    return [
        {
            "level": each.level,
            "where": names[each.spot] if each.spot in names else where(each.spot),
            "message": previewing.without_addresses(each.message, names),
        }
        for each in abridged(problems)
    ]


def _is_in(problem: Problem, record: Record) -> bool:
    return bool(problem.spot and problem.spot.sheet == record.workings.grid.name and problem.spot.row in record.rows)


def form(desk: Desk, key: RecordKey) -> RecordForm:
    record = _record(desk, key)
    cells, game = record.cells.values(), record if isinstance(record, GameRecord) else None
    way_out = record.way_out()
    return {
        "key": record.key,
        "title": record.title,
        "noun": record.declared.noun,
        "questions": [record.question(each) for each in cells],
        "texts": {each.name: record.start(each) for each in cells},
        "fixed": record.fixed,
        "seats": [
            {
                "player": seat.name,
                "centres": next(each.name for each in cells if each.seat == seat.seat and each.part == "centres"),
                "more": [each.name for each in cells if each.seat == seat.seat and each.part in ("", "result")],
                "power": seat.power if game and game.can_tick else None,
            }
            for seat in cells
            if seat.part == "player"
        ],
        "sharers": game.game.sharers if game and game.game else (),
        "results": [each.name for each in cells if each.part == "result"],
        "maps": list(maps_of(desk.ledger)) if game and not game.rows else [],
        "way_out": way_out and {"label": way_out[0], "texts": way_out[1]},
        "problems": _by_field(record, desk.outcome, [each for each in desk.outcome.problems if _is_in(each, record)]),
    }


def _rehearsed(record: Record, answers: Answers) -> Rehearsal:
    return previewing.rehearsed(record.desk, (record.key, answers), lambda: record.typed(answers))


def _judged(record: Record, after: Outcome) -> tuple[list[ShownProblem], bool]:
    """The problems that the record would have or bring, and whether it may be accepted with them.

    It may not if it brings an error, unless it mends more than it brings: mending one often uncovers the next.
    """
    before = record.desk.outcome.problems
    # Elsewhere, a problem of the same kind in the same cell is the old one, though a new name changes its words.
    elsewhere = {(each.kind, each.spot) for each in before if each.spot and not _is_in(each, record)}
    new = [each for each in previewing.new_problems(before, after.problems) if (each.kind, each.spot) not in elsewhere]
    is_sound = all(each.level != "error" for each in new) or len(stopping(after.problems)) < len(stopping(before))
    left = (each for each in after.problems if _is_in(each, record) and each.level != "note")
    return _by_field(record, after, list(dict.fromkeys((*new, *left)))), is_sound


def preview(desk: Desk, key: RecordKey, answers: Answers) -> RecordPreview:
    record = _record(desk, key)
    if in_doubt := own_columns.in_doubt(record, answers):
        return {
            "moves": None,
            "other_moves": [],
            "problems": [],
            "is_sound": False,
            "remarks": [],
            "columns_in_doubt": in_doubt,
        }
    outcome = _rehearsed(record, answers).outcome
    (problems, is_sound), after = _judged(record, outcome), standings_of(outcome)
    return {
        "moves": previewing.who_moves(desk, after, record.players_after(after.ledger)),
        "other_moves": previewing.what_else_moves(desk, after),
        "problems": problems,
        "is_sound": is_sound,
        "remarks": [*record.remarks(answers), *record.remarks_after(after)],
        "columns_in_doubt": [],
    }


def accept(desk: Desk, key: RecordKey, answers: Answers) -> str:
    """Keep what `preview` showed. If it was the last thing to be previewed, its Update is not made again."""
    record = _record(desk, key)
    if in_doubt := own_columns.in_doubt(record, answers):
        raise Refusal(f"First say whether one of your own columns is {in_doubt[0]['header']}.")
    rehearsal, step = _rehearsed(record, answers), record.step(answers)
    problems, is_sound = _judged(record, rehearsal.outcome)
    if not is_sound:
        first = next(each for each in problems if each["level"] == "error")
        raise Refusal(f"Nothing was changed. {first['where']}: {first['message']}")
    desk.take(rehearsal.outcome, rehearsal.updated, step)
    desk.rehearsal = None
    return step


def clear_sample(desk: Desk) -> str:
    """Empty the rows of the sample's invented games, players and applicants."""
    if not clearing.has_sample(desk.ledger):
        raise Refusal("The sample's games are gone already.")
    step = "Cleared the sample"
    notes = ["The issues that you published from it are still on Published."] if desk.ledger.issues else []
    desk.keep(clearing.without_sample(desk.name, desk.data, desk.ledger), step, notes)
    return step
