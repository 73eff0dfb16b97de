"""This module builds the Awards sheet: each event's champion, top board winner, best of each power, and teams."""

from collections.abc import Sequence

from dipxl.events.awards import awards
from dipxl.events.event import Event
from dipxl.events.finding import listed_events
from dipxl.events.league import league
from dipxl.model.table import Column, Table
from dipxl.rating.standings import Standings
from dipxl.reports.titles import summary_of, titled

COLUMNS = (
    Column("Event"),
    Column("Award"),
    Column("Rank", "number"),
    Column("Winner", "name"),
    Column("Score", "number", 2),
    Column("Game"),
    Column("Note", "prose"),
)


def build(standings: Standings) -> Table:
    """Return the Awards table of every event on Events."""
    return table(standings, listed_events(standings))


def table(standings: Standings, events: Sequence[Event]) -> Table:
    """Return the Awards table of these events."""
    rows = [
        (event.name, award.name, award.rank, award.winner, award.score, award.game or None, award.note or None)
        for event in events
        for award in awards(event, league(event, standings.ledger), standings.ledger)
    ]
    first = sum(row[1] in ("Champion", "Leader") for row in rows) if len(events) == 1 else 0
    return titled("Awards", standings, COLUMNS, rows, highlight=first)._replace(summary=summary_of(events))
