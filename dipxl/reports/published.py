"""This module builds the rows that freeze an issue on the Published sheet, which is only ever added to."""

from collections.abc import Iterator

from dipxl.model.columns import PUBLISHED_HEADERS
from dipxl.model.grid import LAST_ROW
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem
from dipxl.model.table import HEADER_ROW, Column, Table, Value
from dipxl.model.words import count
from dipxl.rating import issues
from dipxl.rating.corrections import corrections
from dipxl.rating.standings import Standings


def _rows(standings: Standings, label: tuple[str, int]) -> Iterator[tuple[Value, ...]]:
    """Yield one list's rows, each starting with the issue's name and number.

    The first row keeps the list on record even when it is empty.
    """
    issue, further = issues.today(standings), standings.ledger.further
    of_list = f": {further}" if further else ""
    system = None if issue.system == "ODD" else issue.system
    figures = None, None, None, len(standings.games), None, system
    yield *label, f"issue{of_list}", standings.settings.list_name, *figures, *[None] * 7
    for line in issue.lines:
        yield *label, f"player{of_list}", line.player, line.rank, *line[2:], *[None] * 8
    for place, each in enumerate(issue.entries, 1):
        is_usual = each.powers == POWERS
        rated = [name or None for name in each.rated] if is_usual else [None] * 7
        yield *label, f"game{of_list}", each.name, place, *[None] * 4, each.result, *rated
        if not is_usual:
            for power, name in zip(each.powers, each.rated, strict=True):
                yield *label, f"seat{of_list}", name or None, place, *[None] * 4, power, *[None] * 7
    if standings.settings.editorial and not further:
        yield *label, "editorial", *[None] * 6, standings.settings.editorial, *[None] * 7
    for name, value in issue.rules:
        yield *label, f"setting{of_list}", name, *[None] * 5, value or None, *[None] * 7
    for ruling in (each.ruling for each in corrections(standings)):
        words = ruling.was, ruling.now, ruling.reason or None
        yield *label, f"correction{of_list}", ruling.subject, None, None, None, ruling.moved, None, *words, *[None] * 5


def build(standings: Standings) -> Table:
    """Return the rows to add for the issue that is due: the main list's, then each further list's."""
    issue, ledger = issues.today(standings), standings.ledger
    rows = [row for each in (standings, *standings.lists.values()) for row in _rows(each, (issue.name, issue.number))]
    decimals = {"No.": 0, "Place": 0, "Games": 0, "Ladder": 0}
    decimals |= dict.fromkeys(("Rating", "Peak"), standings.rating_decimals)
    columns = tuple(
        Column(header, "number", decimals[header]) if header in decimals else Column(header)
        for header in PUBLISHED_HEADERS
    )
    summary = "Each issue as it was frozen: its players, then its games in the order rated."
    after_row = max(ledger.published_rows, HEADER_ROW)
    table = Table("Published", "Published issues", summary, columns, rows, after_row=after_row)
    problems = []
    if table.last_row > LAST_ROW:
        message = (
            f"Published has no room for the {count(len(rows), 'row')} of {issue.name}: a sheet ends at row "
            f"{LAST_ROW:,}. Move the oldest issues' rows to another workbook, then Update again."
        )
        problems.append(Problem("error", ledger.setting_spots.get("Latest issue"), "no room", message))
    return table._replace(problems=problems)
