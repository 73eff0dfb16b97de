"""What an edit would do, worked out before the keeper accepts it."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import TypedDict

from dipxl.jobs.pipeline import standings_of
from dipxl.model.problems import DataError, Problem, stopping
from dipxl.page.desk import Desk
from dipxl.page.moves import moves, places_of
from dipxl.page.replies import ShownProblem, ShownTable, shown_problems, shown_table
from dipxl.rating.standings import Standings
from dipxl.reading import loading
from dipxl.reading.importers.opening import book_of
from dipxl.reports.checks import worst_first


class Preview(TypedDict):
    """What an edit would do to the list."""

    #: The players who would move. It is lacking while any error stops the rating.
    moves: ShownTable | None
    #: The problems that the edit would bring.
    problems: list[ShownProblem]
    #: False if any of them stops the rating.
    is_sound: bool


def rated(desk: Desk, data: bytes) -> Standings:
    """The standings of an edited workbook, without the reports that an Update would write."""
    return Standings(loading.load(book_of(desk.name, data)))


def _new_problems(old: Sequence[Problem], new: Sequence[Problem]) -> list[Problem]:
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
    problems = _new_problems(standings_of(desk.outcome).problems, rated(desk, data).problems)
    return [each for each in problems if each.level == "error"]


def keep_if_sound(desk: Desk, data: bytes, step: str, notes: Sequence[str] = ()) -> str:
    """Keep an edited workbook and return the step. Raises DataError, and keeps nothing, if the edit brings an error."""
    outcome, updated = desk.tried(data)
    if errors := [each for each in _new_problems(desk.outcome.problems, outcome.problems) if each.level == "error"]:
        raise DataError(errors)
    desk.take(outcome, updated, step, notes)
    return step


def preview(desk: Desk, after: Standings, also: Container[str] = ()) -> Preview:
    """Compare the open workbook with `after`. The players in `also` are shown even if they do not move."""
    problems = _new_problems(standings_of(desk.outcome).problems, after.problems)
    is_rated = desk.is_rated and not stopping(after.problems)
    return {
        "moves": shown_table(moves(places_of(desk.standings), after, also)) if is_rated else None,
        "problems": shown_problems(problems),
        "is_sound": not stopping(problems),
    }
