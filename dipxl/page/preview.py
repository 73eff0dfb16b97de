"""What an edit would do, worked out before the keeper accepts it."""

import re
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from typing import TypedDict

from dipxl.jobs import loading
from dipxl.jobs.pipeline import standings_of
from dipxl.model.grid import filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import DataError, Problem, Spot, stopping
from dipxl.page.desk import Desk, Rehearsal
from dipxl.page.moves import moves, places_of
from dipxl.page.other_moves import other_moves
from dipxl.page.replies import ShownProblem, ShownTable, shown_problems, shown_table
from dipxl.rating.standings import Standings
from dipxl.reading.importers.opening import book_of
from dipxl.reports.checks import worst_first


class Preview(TypedDict):
    """What an edit would do to the list."""

    #: The players who would move. It is lacking while any error stops the rating.
    moves: ShownTable | None
    #: What would move in events, circuits and further lists, in sentences.
    other_moves: list[str]
    #: The problems that the edit would bring.
    problems: list[ShownProblem]
    #: False if any of them stops the rating.
    is_sound: bool


def rated(desk: Desk, data: bytes, as_read: Ledger | None = None) -> Standings:
    """The standings of an edited workbook, without the reports that an Update would write.

    `as_read` is what its input sheets were read as, if the job that typed in them has read them back.
    """
    if data is desk.data:
        return standings_of(desk.outcome)
    return Standings(loading.with_past(book_of(desk.name, data), as_read=as_read)[0])


def rehearsed(desk: Desk, asked: object, typed: Callable[[], bytes]) -> Rehearsal:
    """The Update of the workbook that `typed` gives. It is made only once for the same thing `asked`."""
    last = desk.rehearsal
    if not last or last.before is not desk.data or last.asked != asked:
        last = desk.rehearsal = Rehearsal(desk.data, asked, *desk.tried(typed()))
    return last


def without_addresses(message: str, fields: Mapping[Spot, str]) -> str:
    """A message in which each cell that a form would type is called by the name that it has in `fields`."""
    for spot, name in fields.items():
        if (address := f"{spot.sheet}!{spot.cell}") in message:
            message = f"{name}, in this form".join(re.split(rf"{re.escape(address)}\b", message))
    return message


def _by_its_field(problem: Problem, before: Ledger, after: Ledger) -> Problem:
    """A problem that names its column in place of its cell, if that is in a row which a form has just typed."""
    spot = problem.spot
    for sheet, now in after.workings.items():
        if spot and spot.sheet == now.grid.name and sheet != "Settings" and spot.row < len(now.grid.rows):
            old = before.workings[sheet].grid.rows if sheet in before.workings else ()
            header = next((name for name, at in now.all_columns().items() if at == spot.column), "")
            if header and filled(old[spot.row] if spot.row < len(old) else ()) != filled(now.grid.rows[spot.row]):
                return problem._replace(spot=None, message=f"{header}: {problem.message.removeprefix(f'{header}: ')}")
    return problem


def new_problems(old: Sequence[Problem], new: Sequence[Problem]) -> list[Problem]:
    """The problems in `new` that `old` lacks. They are compared by message, since an edit may move their rows."""
    known = Counter(problem.message for problem in old)
    found = []
    for problem in new:
        known[problem.message] -= 1
        if known[problem.message] < 0:
            found.append(problem)
    return worst_first(found)


def errors_brought(desk: Desk, data: bytes) -> list[Problem]:
    """The errors that an edited workbook has, and the open one has not."""
    problems = new_problems(standings_of(desk.outcome).problems, rated(desk, data).problems)
    return [each for each in problems if each.level == "error"]


def keep_if_sound(desk: Desk, data: bytes, step: str, notes: Sequence[str] = ()) -> str:
    """Keep an edited workbook and return the step. Raises DataError, and keeps nothing, if the edit brings an error."""
    outcome, updated = desk.tried(data)
    if errors := [each for each in new_problems(desk.outcome.problems, outcome.problems) if each.level == "error"]:
        raise DataError([_by_its_field(each, desk.ledger, standings_of(outcome).ledger) for each in errors])
    desk.take(outcome, updated, step, notes)
    return step


def who_moves(desk: Desk, after: Standings, also: Container[str]) -> ShownTable | None:
    """The table Who moves, unless an error stops either rating."""
    if not desk.is_rated or stopping(after.problems):
        return None
    return shown_table(moves(places_of(desk.standings), after, also))


def what_else_moves(desk: Desk, after: Standings) -> list[str]:
    """Says what moves apart from the main list, unless an error stops either rating."""
    return other_moves(desk.standings, after) if desk.is_rated and not stopping(after.problems) else []


def preview(desk: Desk, after: Standings, also: Container[str] = (), is_of_main_list: bool = False) -> Preview:
    """Compare the open workbook with `after`. The players in `also` are shown even if they do not move.

    A preview that `is_of_main_list` alone is quicker, as it works out no event or further list.
    """
    problems = new_problems(standings_of(desk.outcome).problems, after.problems)
    return {
        "moves": who_moves(desk, after, also),
        "other_moves": [] if is_of_main_list else what_else_moves(desk, after),
        "problems": shown_problems(problems),
        "is_sound": not stopping(problems),
    }
