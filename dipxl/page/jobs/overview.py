"""The Overview screen: the top board, what changed, and the worst of Checks."""

from collections.abc import Sequence
from typing import TypedDict

from dipxl.changes.lineage import edits
from dipxl.jobs.starting.clearing import has_sample
from dipxl.page.desk import Desk
from dipxl.page.moves import moves
from dipxl.page.remedies import has_header_errors
from dipxl.page.replies import ShownProblem, ShownTable, narrowed, shown_problems, shown_table
from dipxl.rating.standings import TOP_BOARD_SIZE
from dipxl.reports.titles import coverage

_MOST_PROBLEMS = 3


class FoundEdits(TypedDict):
    """The games that had been added, corrected or removed since the Update before the workbook was opened."""

    tally: str
    lines: Sequence[str]
    #: True if any of them may have been a slip.
    is_doubtful: bool


class OverviewView(TypedDict):
    """What the Overview screen shows. While an error stops the rating, it has only `coverage` and `problems`."""

    #: Which games are rated, or why none is.
    coverage: str
    top: ShownTable | None
    found: FoundEdits | None
    #: What the moves are counted from, in words.
    since: str
    moves: ShownTable | None
    problems: list[ShownProblem]
    #: True if nothing is rated until the keeper says which column of Games is which.
    asks_about_columns: bool
    has_sample: bool


def _found(desk: Desk) -> FoundEdits | None:
    found = [each for each in desk.found if each.kind]
    if not found:
        return None
    return {
        "tally": f"Since the Update before: {edits.tally(found)}.",
        "lines": edits.in_words(found),
        "is_doubtful": any(each.kind in edits.DOUBTFUL for each in found),
    }


def show(desk: Desk) -> OverviewView:
    problems = shown_problems(desk.outcome.problems[:_MOST_PROBLEMS])
    if not desk.is_rated:
        return {
            "coverage": desk.outcome.tables["Checks"].summary,
            "top": None,
            "found": None,
            "since": "",
            "moves": None,
            "problems": problems,
            "asks_about_columns": has_header_errors(desk.outcome.problems, desk.ledger.layout.workings.grid.name),
            "has_sample": has_sample(desk.ledger),
        }
    ratings = desk.outcome.tables["Ratings"]
    top = narrowed(
        ratings._replace(rows=ratings.rows[:TOP_BOARD_SIZE], highlight=1), ("Rank", "Player", "Rating", "Peak", "Games")
    )
    return {
        "coverage": coverage(desk.standings),
        "top": shown_table(top),
        "found": _found(desk),
        "since": f"Compared with {desk.compared_with}.",
        "moves": shown_table(moves(desk.places_before or {}, desk.standings)),
        "problems": problems,
        "asks_about_columns": False,
        "has_sample": has_sample(desk.ledger),
    }
