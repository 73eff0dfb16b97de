"""This module builds the League sheet: the standings of each event, with a column for each round.

It also checks the events' games.
"""

from collections.abc import Iterator, Sequence

from dipxl.events.event import Event
from dipxl.events.finding import listed_events, other_events
from dipxl.events.league import Standing, league
from dipxl.events.top_board import first_board, mismatch
from dipxl.events.wording import note_in_words
from dipxl.model.events import TOP_BOARD_NOTE
from dipxl.model.games import Game
from dipxl.model.problems import Problem
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating.standings import Standings
from dipxl.reports.titles import power_shown, summary_of, titled

COLUMNS = (
    Column("Event"),
    Column("Rank", "number"),
    Column("Player", "name"),
    Column("Score", "number", 2),
    Column("Games", "number"),
    Column("Best score", "number", 2),
    Column("Best power"),
    Column("Best game"),
)
#: After the rounds, if any event is listed.
LAST_COLUMNS = (Column("Dropped"), Column("Tie-break"), Column("Note"))


def build(standings: Standings) -> Table:
    """Return the League table of every event, whether or not it is on Events."""
    return table(standings, listed_events(standings) + other_events(standings))


def table(standings: Standings, events: Sequence[Event]) -> Table:
    """Return the League table of these events, with the problems of their games."""
    listed = [event for event in events if event.is_listed]
    numbers = range(1, max((event.latest_round for event in listed), default=0) + 1)
    columns = (*COLUMNS, *(Column(f"Round {number}", "number", 2) for number in numbers), *LAST_COLUMNS)
    rows: list[list[Value]] = []
    for event in events:
        for line in league(event, standings.ledger):
            row = _usual_cells(event, line)
            if listed:
                row += [line.rounds.get(number) for number in numbers]
                row += [
                    _dropped(line) if event.is_listed else None,
                    line.tie_break or None,
                    note_in_words(event, line) or None,
                ]
            rows.append(row)
    problems = _event_problems(standings, events)
    leaders = sum(row[1] == 1 for row in rows) if len({row[0] for row in rows}) == 1 else 0
    made = titled("League", standings, columns if listed else COLUMNS, list(map(tuple, rows)), "", leaders, problems)
    summary = summary_of(events, with_rules=True) if listed else f"{made.summary} {_usual_rules(standings)}"
    if skipped := sum(len(event.skipped) for event in events):
        summary += f" {count(skipped, 'game')} skipped: see Checks."
    return made._replace(summary=summary)


def _usual_cells(event: Event, line: Standing) -> list[Value]:
    cells: list[Value] = [event.name or None, line.rank, line.player, line.score, len(line.outings)]
    if not line.outings:
        return [*cells, None, None, None]
    best = line.outings[0]
    game = best.board.game
    return [*cells, best.score, power_shown(game, best.power), game.name]


def _dropped(line: Standing) -> str | None:
    games = (each.board.game.name for each in line.dropped if each.board.round not in line.dropped_rounds)
    return listing([*(f"Round {number}" for number in sorted(line.dropped_rounds)), *games], most=4) or None


def _usual_rules(standings: Standings) -> str:
    best = standings.settings.league_best_games
    counted = "every game counts" if best is None else f"Score adds a player's best {count(best, 'game')}"
    return f"Scoring: {standings.settings.league_scoring}; {counted}."


# What Checks says about the games of an event.


def _game_problems(event: Event) -> Iterator[Problem]:
    rules = event.rules
    for board in event.boards:
        game = board.game
        if board.lacking:
            message = f"{game.name} is left out of League: {rules.scoring_in(board.round)} {board.lacking}"
            yield Problem("warning", game.spot(board.lacking.header), "games left out of League", message)
        elif board.round and board.is_out and (None not in game.centres or any(game.scores)):
            message = (
                f"{game.name} has figures but no Result, so it is still out. Once it is over, type the winner, "
                "those in the draw, or DIAS for a draw of all the survivors."
            )
            yield Problem("warning", game.spot("Result"), "boards with no Result", message)
        elif not board.round and (event.rounds or rules.weights) and game.is_scored:
            message = f"{game.name} has no Round, so it counts as a round of its own in {event.name}. Type its round."
            yield Problem("warning", game.spot("Round"), "games with no round", message)
        elif board.round and rules.rounds and board.round > rules.rounds:
            message = (
                f"{game.name} is in round {board.round}, but Events gives {event.name} {count(rules.rounds, 'round')}. "
                "It counts all the same. Mend its Round, or the event's Rounds."
            )
            yield Problem("warning", game.spot("Round"), "rounds after the last", message)


def _repeated_boards(event: Event) -> Iterator[Problem]:
    for number, boards in event.rounds.items():
        first: dict[str, Game] = {}
        for board in boards:
            if board.game.board and (other := first.setdefault(board.label, board.game)) is not board.game:
                message = (
                    f"Round {number} of {event.name} already has a board {board.label}, in {other.spot().cell}. "
                    "Both count. Mend the Round or the Board, or give one the Status void."
                )
                yield Problem("warning", board.game.spot("Board"), "repeated boards", message)


def _short_of_centres(event: Event) -> Iterator[Problem]:
    for board in event.boards if event.is_listed else ():
        game, held = board.game, sum(filter(None, board.game.centres))
        if board.scores and game.map.centres and None not in game.centres and held < game.map.centres:
            message = f"The centres in {game.name} add up to {held}. Check them, unless the rest stayed neutral."
            yield Problem("note", game.spot(f"{game.map.powers[0]} centres"), "neutral centres", message)


def top_board_doubts(event: Event, standings: Standings) -> Iterator[Problem]:
    """Warn of a top board that does not have the top seven, and of a last round that was seated without one."""
    if (board := event.top_board) and (found := mismatch(event, board, standings.ledger)).passed_over:
        message = (
            f"The top board of {event.name} no longer has the top seven: before round {board.round}, "
            f"{listing(found.passed_over)} stood above {listing(found.astray) or 'some who are on it'}. "
            "It is still the top board. Check the earlier results, and redraw the round if it has not begun."
        )
        yield Problem("warning", board.game.spot(), "top boards", message)
    elif not event.top_board and (board := first_board(event)):
        message = (
            f"{board.game.name} was not seated as a top board, so {event.name} has none, and goes by its scores. If it "
            f"was, type {TOP_BOARD_NOTE} under its Notes. If not, clear Top board on Events."
        )
        yield Problem("warning", board.game.spot("Notes"), "top boards", message)


def _event_problems(standings: Standings, events: Sequence[Event]) -> list[Problem]:
    found = [
        each
        for event in events
        for check in (_game_problems, _repeated_boards, _short_of_centres)
        for each in check(event)
    ]
    return [*found, *(each for event in events for each in top_board_doubts(event, standings))]
