"""This module builds the Circuit Standings sheet: each circuit's ranking, with what each event gave each player."""

from collections.abc import Iterator, Sequence

from dipxl.events.circuits import CircuitLine, CircuitStandings, parts_in_words
from dipxl.events.finished import finished_tournaments, size_doubts
from dipxl.model.circuits import CIRCUIT_STANDINGS, Circuit
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating.standings import Standings
from dipxl.reports.titles import titled

COLUMNS = (
    Column("Circuit"),
    Column("Rank", "number"),
    Column("Player", "name"),
    Column("Points", "number", 2),
    Column("Events", "number"),
)
#: With more events than this, a player's parts are given in words, in place of a column for each event.
MOST_EVENT_COLUMNS = 40
#: A cell has room for about so many parts in words.
_MOST_PARTS = 100
_NOT_COUNTED = Column("Not counted")


def _event_columns(events: Sequence[str]) -> Iterator[Column]:
    taken = {column.header.casefold() for column in (*COLUMNS, _NOT_COUNTED)}
    return (Column(f"{event} (event)" if event.casefold() in taken else event, "number", 2) for event in events)


def _by_event(line: CircuitLine, events: Sequence[str]) -> list[Value]:
    points = {part.event: part.points for part in line.parts}
    dropped = listing((part.event for part in line.parts if not part.is_counted), most=MOST_EVENT_COLUMNS)
    return [*map(points.get, events), dropped or None]


def build(standings: Standings) -> Table:
    """Return the Circuit Standings table of every circuit."""
    return table(standings, standings.ledger.tournaments.circuits)


def table(standings: Standings, wanted: Sequence[Circuit]) -> Table:
    """Return the Circuit Standings table of these circuits, with the problems of the tournaments."""
    ledger, tournaments = standings.ledger, finished_tournaments(standings)
    circuits = [CircuitStandings(each, tournaments, ledger) for each in wanted]
    used = {tournament.name for each in circuits for tournament in each.tournaments}
    events = [each.name for each in tournaments if each.name in used]
    has_columns = len(events) <= MOST_EVENT_COLUMNS
    rows: list[tuple[Value, ...]] = [
        (
            each.circuit.name,
            line.rank,
            line.player,
            line.points,
            len(line.parts),
            *(_by_event(line, events) if has_columns else [parts_in_words(line, _MOST_PARTS)]),
        )
        for each in circuits
        for line in each.lines
    ]
    problems = [problem for each in tournaments for problem in size_doubts(each, ledger)]
    problems += [problem for each in circuits for problem in each.doubts()]
    columns = (*COLUMNS, *((*_event_columns(events), _NOT_COUNTED) if has_columns else [Column("Parts")]))
    summary = f"{count(len(circuits), 'circuit')}, each under its own rules."
    leaders = 0
    if len(circuits) == 1:
        summary, leaders = f"{circuits[0].circuit.name}: {circuits[0].summary}", sum(row[1] == 1 for row in rows)
    made = titled(CIRCUIT_STANDINGS, standings, columns, rows, "", leaders, problems)
    key = "" if has_columns else " A part in brackets did not count."
    return made._replace(summary=summary + key, is_grouped=len(circuits) > 1)
