"""This module builds the Checks sheet: every problem, worst first, each linked to its cell."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dipxl.model.problems import LEVELS, Problem, stopping
from dipxl.model.table import Column, Table
from dipxl.model.words import count, listing
from dipxl.rating.standings import Standings
from dipxl.reports.titles import coverage, title_of

MOST_OF_A_KIND = 50
COLUMNS = (Column("Level", "name"), Column("Sheet"), Column("Cell", "link"), Column("Message", "prose"))


def worst_first(problems: Iterable[Problem]) -> list[Problem]:
    """Return the problems sorted by level, errors first, and then by sheet and cell."""
    return sorted(problems, key=lambda each: (LEVELS.index(each.level), each.spot or ("", 0, 0)))


def abridged(problems: Sequence[Problem]) -> list[Problem]:
    """Return the first fifty problems of each kind, and then one that counts the rest and points at the next.

    Those of games that were set aside are all kept.
    """
    totals = Counter((each.level, each.kind) for each in problems)
    seen: Counter[tuple[str, str]] = Counter()
    kept = []
    for each in problems:
        kind = each.level, each.kind
        seen[kind] += 1
        if seen[kind] <= MOST_OF_A_KIND or each.kind.startswith("set aside"):
            kept.append(each)
        elif seen[kind] == MOST_OF_A_KIND + 1:
            more = totals[kind] - MOST_OF_A_KIND
            message = f"And {more:,} more like these ({each.kind}), {totals[kind]:,} in all. This is the next."
            kept.append(each._replace(message=message))
    return kept


def tally(problems: Sequence[Problem]) -> str:
    """Return a count of the problems as a sentence, such as `1 error and 2 notes.`"""
    levels = Counter(each.level for each in problems)
    return (listing(count(levels[level], level) for level in LEVELS if levels[level]) or "No problems") + "."


def build(standings: Standings, problems: Sequence[Problem]) -> Table:
    """Return the Checks table, with the problems in the order given."""
    rows = [
        (each.level, each.spot and each.spot.sheet, each.spot and each.spot.cell, each.message)
        for each in abridged(problems)
    ]
    state = "No games are rated until the errors are mended." if stopping(problems) else coverage(standings)
    title = title_of("Checks", standings)
    errors = sum(row[0] == "error" for row in rows)
    return Table("Checks", title, f"{tally(problems)} {state}", COLUMNS, rows, highlight=errors)
