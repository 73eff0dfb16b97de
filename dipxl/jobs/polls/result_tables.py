"""Lays out a poll's results: a table for each poll and year, and one over the years. None of them names a voter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from dipxl.jobs.polls import counting
from dipxl.jobs.polls.counting import Count, two_places
from dipxl.model.names import LONGEST_SHEET_NAME, unaccented
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count as counted
from dipxl.model.words import listing

_SMALL_PRINT = "Counted by dipxl. No voter is named here."
_LEADING = (Column("Rank", "number"), Column("Nominee", "name"))
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\_\x00-\x1f\ufffe\uffff]|[^\x00-\uffff]")


def _shown(figure: Fraction | None) -> float | None:
    return None if figure is None else two_places(figure)


def _ranks(figures: Mapping[str, float]) -> dict[str, int]:
    """Return each nominee's rank, highest first. Equal figures share a rank, and are listed alphabetically."""
    first_with: dict[float, int] = {}
    order = sorted(figures, key=lambda nominee: (-figures[nominee], unaccented(nominee), nominee))
    return {nominee: first_with.setdefault(figures[nominee], place) for place, nominee in enumerate(order, 1)}


def _table(title: str, summary: str, columns: Sequence[Column], rows: Sequence[Sequence[Value]]) -> Table:
    winners = sum(row[0] == 1 for row in rows)
    return Table(title, title, summary, (*_LEADING, *columns), rows, winners, small_print=_SMALL_PRINT)


def _turnout(count: Count) -> str:
    return f"{counted(len(count.ballots), 'ballot')} counted, {len(count.voids):,} void."


def _scored(count: Count) -> Table:
    lines = counting.scored(count)
    by_average = _ranks({nominee: two_places(line.average) for nominee, line in lines.items()})
    rows: list[Sequence[Value]] = []
    for nominee, rank in _ranks({nominee: two_places(line.final) for nominee, line in lines.items()}).items():
        line = lines[nominee]
        figures = map(_shown, (line.final, line.average, line.preference))
        pairs = line.preferred, line.equal, line.not_preferred
        rows.append((rank, nominee, *figures, line.votes, by_average[nominee], *pairs))
    columns = (
        *(Column(header, "number", 2) for header in ("Final", "AV", "PR")),
        *(Column(header, "number") for header in ("Votes", "AV rank", "P", "EQ", "NP")),
    )
    summary = f"{_turnout(count)} Final is the mean of AV, the average score, and PR, the preference."
    return _table(count.poll.title, summary, columns, rows)


def _placed(count: Count) -> Table:
    times = counting.placed(count)
    points = {nominee: counting.points(each) for nominee, each in times.items()}
    rows: list[Sequence[Value]] = [
        (rank, name, points[name], sum(times[name]), *times[name]) for name, rank in _ranks(points).items()
    ]
    columns = [Column(header, "number") for header in ("Points", "Votes", "1st", "2nd", "3rd", "4th", "5th")]
    return _table(count.poll.title, f"{_turnout(count)} Places 1 to 5 score 5, 4, 3, 2 and 1.", columns, rows)


def _over_the_years(counts: Sequence[Count]) -> Table:
    averages = counting.over_the_years(counts)
    means = {nominee: two_places(counting.mean(each)) for nominee, each in averages.items()}
    rows = [
        (rank, nominee, means[nominee], counting.verdict(means[nominee]), *map(_shown, averages[nominee]))
        for nominee, rank in _ranks(means).items()
    ]
    years = [str(count.poll.year) for count in counts]
    columns = (Column("Mean", "number", 2), Column("Verdict"), *(Column(f"AV {year}", "number", 2) for year in years))
    summary = f"The mean of each nominee's AVs in {listing(years)}."
    return _table(f"{counts[0].poll.name} over the years", summary, columns, rows)


def _tables(counts: Sequence[Count]) -> Iterator[Table]:
    for _, group in groupby(counts, lambda count: count.poll.name):
        years = list(group)
        for count in years:
            yield _scored(count) if count.poll.kind == "Score" else _placed(count)
        latest = [count for count in years[: counting.YEARS_AVERAGED] if count.poll.kind == "Score"]
        if len(latest) > 1:
            yield _over_the_years(latest[::-1])


def _sheet_name(title: str, taken: set[str]) -> str:
    """Return a name that Excel allows and no other sheet has. A long one loses its middle, and so keeps its year."""
    name = " ".join(_NOT_IN_SHEET_NAMES.sub(" ", title).replace("'", "’").split()) or "Poll"
    number, ending = 1, ""
    while True:
        whole = name + ending
        if len(whole) > LONGEST_SHEET_NAME:
            half = LONGEST_SHEET_NAME // 2
            whole = f"{whole[:half]}…{whole[-half:]}"
        if whole.casefold() not in taken:
            taken.add(whole.casefold())
            return whole
        number += 1
        ending = f" ({number})"


def build(counts: Sequence[Count]) -> list[Table]:
    """Return the tables of results. `counts` has each poll's years together, the latest first."""
    # Excel keeps History for itself, and a sheet called Games would make the results pass for a rating list.
    taken = {"history", "games"}
    return [table._replace(name=_sheet_name(table.title, taken)) for table in _tables(counts)]


def as_one(tables: Sequence[Table]) -> Table:
    """Join all the results under one header, for a CSV file. The first column says which list a row is from."""
    columns = {column.header: column for table in tables for column in table.columns}
    rows = [
        (table.title, *map(dict(zip(table.headers, row, strict=True)).get, columns))
        for table in tables
        for row in table.rows
    ]
    return Table("Polls", "Polls", "", (Column("Poll"), *columns.values()), rows)
