"""Seating an event's next round in a workbook: its boards are typed onto Games as games being played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dipxl.changes.editing import apply
from dipxl.events.draw.next_round import Draw, next_round
from dipxl.events.event import Board, Event
from dipxl.events.finding import event_called
from dipxl.model.edits import AddGames, Edit, SetGame, TypeCell
from dipxl.model.layout import Layout
from dipxl.model.names import board_name
from dipxl.model.powers import POWERS
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.rating.standings import Standings
from dipxl.reading import loading
from dipxl.reading.cells.values import text
from dipxl.reading.importers.opening import book_of
from dipxl.reports.checks import worst_first


class Seated(NamedTuple):
    """A workbook with a round seated, and the draw of that round."""

    #: The workbook with the boards typed in, not yet updated.
    data: bytes
    draw: Draw
    #: False if a redrawn round came out as it was.
    is_changed: bool = True


def _to_redraw(event: Event, layout: Layout) -> list[Board]:
    """The latest round's boards, unless one of them shows that it has been played."""
    if not event.rounds:
        raise Refusal(f"{event.name} has no round to redraw yet.", "Leave out --again.")
    boards = event.rounds[event.latest_round]
    for game in (board.game for board in boards):
        is_odd = any(len(seat) > 1 for seat in game.seats) or not layout.can_reseat(game)
        has_result = bool(game.sharers) or any(game.centres) or any(game.scores)
        if has_result or is_odd or not game.players or not game.map.has_usual_powers:
            has = "has a result" if has_result else "is no longer as it was seated"
            raise Refusal(
                f"Round {event.latest_round} cannot be redrawn: {game.name}, in {game.spot().cell} of Games, {has}. "
                "To change another board, retype its names."
            )
    return boards


def _taken_off(board: Board, layout: Layout) -> Iterator[Edit]:
    """The edits that clear a board which is no longer needed, or void it if the keeper has typed beside it."""
    games = layout.workings
    rows, typed = games.records[board.game.row], ("Game", "Event", "Round", "Board", *layout.seat_headers)
    ours = [games.columns[header] for header in typed if header in games.columns]
    if any(text(cell) for row in rows for at, cell in enumerate(games.grid.rows[row]) if at not in ours):
        yield SetGame(board.game.row, {"Status": "void"})
    else:
        yield from (TypeCell("Games", row, column, None) for row in rows for column in ours)


def _edits(draw: Draw, old: Sequence[Board], layout: Layout) -> Iterator[Edit]:
    new = draw.games()
    for board, values in zip(old, new, strict=False):
        game = board.game
        changed = {header: values[header] for header in POWERS}
        if board.label != str(values["Board"]):
            changed["Board"] = values["Board"]
            if game.name == board_name(game.event, game.round, game.board):
                changed["Game"] = values["Game"]
        yield SetGame(game.row, changed)
    for board in old[len(new) :]:
        yield from _taken_off(board, layout)
    if new[len(old) :]:
        yield AddGames(new[len(old) :])


def seat(name: str, data: bytes, event_name: str, again: bool = False) -> Seated:
    """Types an event's next round into a workbook or, with `again`, redraws its latest for today's entrants.

    Raises DataError if Games, Events or Entrants has errors, and Refusal if the round cannot be seated.
    """
    ledger = loading.load(book_of(name, data))
    standings = Standings(ledger)
    if errors := stopping(standings.problems, "Next Round"):
        raise DataError(worst_first(errors))
    event = event_called(standings, event_name, must_be_listed=True)
    old = _to_redraw(event, ledger.layout) if again else []
    number = event.latest_round if again else event.latest_round + 1
    draw = next_round(event.before(number), standings, number)
    if [board.game.players for board in old] == draw.boards:
        return Seated(data, draw, is_changed=False)
    return Seated(apply(name, data, _edits(draw, old, ledger.layout), ledger), draw)
