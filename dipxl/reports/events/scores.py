"""This module builds the Scores sheet: a row for each seat of each listed event, with the working of its score."""

from collections.abc import Iterator, Sequence

from dipxl.events.event import Board, Event
from dipxl.events.finding import listed_events
from dipxl.events.league import league
from dipxl.model.games import final_centres
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import figure
from dipxl.rating.standings import Standings
from dipxl.reports.titles import power_shown, summary_of, titled

COLUMNS = (
    Column("Event"),
    Column("Round", "number"),
    Column("Board", "mixed"),
    Column("Game"),
    Column("Power"),
    Column("Player", "name"),
    Column("Centres", "number"),
    Column("Score", "number", 2),
    Column("Working", "prose"),
)


def build(standings: Standings) -> Table:
    """Return the Scores table of every event on Events."""
    return table(standings, listed_events(standings))


def table(standings: Standings, events: Sequence[Event]) -> Table:
    """Return the Scores table of these events."""
    rows = [row for event in events for row in _rows(event, standings)]
    return titled("Scores", standings, COLUMNS, rows)._replace(summary=summary_of(events))


def _unscored(board: Board) -> str:
    if not board.game.is_scored:
        return "Its Status is unscored"
    return "Not scored: see Checks" if board.lacking else "Still out"


def _rows(event: Event, standings: Standings) -> Iterator[tuple[Value, ...]]:
    fates: dict[tuple[int, int], str] = {}
    for line in league(event, standings.ledger):
        for outings, fate in ((line.outings, "his other board counts"), (line.dropped, "dropped"), (line.counted, "")):
            fates |= {(each.board.game.row, each.power): fate for each in outings}
    byes = []
    for player, his in event.byes.items():
        byes += [(event.name, number, None, None, None, player, None, his[number], "No board") for number in his]
    for board in event.boards:
        game, weight = board.game, event.rules.weight(board.round)
        place = event.name, board.round, int(board.label) if board.label.isdecimal() else board.label, game.name
        centres, workings = final_centres(game), event.scoring(board.round).workings(game) if board.scores else []
        for power, seat in enumerate(game.seats):
            if not seat:
                continue
            player = event.shown_at(board, power)
            score, working = None, _unscored(board)
            if board.scores:
                score = board.scores[power]
                weighted = f"× {figure(weight)} = {figure(score * weight)} in League" if weight != 1 else ""
                fate = fates.get((game.row, power), "nobody scores for this seat")
                working = "; ".join(filter(None, (workings[power], weighted, fate)))
            working = "; ".join(filter(None, (working, event.shared_with(board, power))))
            yield *place, power_shown(game, power), player or None, centres[power], score, working
    yield from byes
