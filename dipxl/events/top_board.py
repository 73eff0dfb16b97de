"""Which board is an event's top board: one of the last round that was seated as such, and is not void.

`seat` says so under the board's Notes, as a director can. Where no board has that note, board 1 is taken to have been
seated as the top board if it has the top seven, or so many of them that a corrected result would explain the rest.
"""

from typing import NamedTuple

from dipxl.events.event import Board, Event
from dipxl.events.league import league
from dipxl.model.ledger import Ledger

#: So many of board 1 may be from outside the top seven. With two boards, the lot alone would often do as well.
_MOST_ASTRAY, _MOST_ASTRAY_OF_TWO_BOARDS = 2, 1


class Mismatch(NamedTuple):
    """How a board differs from the top seven of those who play in its round."""

    #: Those who are on it and stood lower, and those who stood higher and are on other boards.
    astray: list[str]
    passed_over: list[str]


def mismatch(event: Event, board: Board, ledger: Ledger) -> Mismatch:
    """Compares a board with the standings before its round. Of those who are level, any may have the last seat."""
    assert board.round
    ranks = {line.player: line.rank for line in league(event.before(board.round), ledger) if line.rank}
    seated = [seat[0].player for seat in board.game.seats if seat]
    playing = {seat[0].player for each in event.rounds[board.round] for seat in each.game.seats if seat}
    contenders = [player for player in ranks if player in playing][: len(seated)]
    if len(contenders) < len(seated):
        passed_over = [player for player in contenders if player not in seated]
        return Mismatch([player for player in seated if player not in ranks] if passed_over else [], passed_over)
    last = ranks[contenders[-1]] if contenders else 0
    astray = [player for player in seated if ranks.get(player, last + 1) > last]
    passed_over = [player for player in contenders if player not in seated and (astray or ranks[player] < last)]
    return Mismatch(astray or [player for player in seated if passed_over and ranks[player] == last], passed_over)


def first_board(event: Event) -> Board | None:
    """Returns board 1 of the round that should have a top board, if that is seated."""
    last = event.rules.rounds
    if last is None or not event.rules.has_top_board(last) or last not in event.rounds:
        return None
    board = event.rounds[last][0]
    is_after_a_void_one = any(each.round == last and each.label == "1" for each in event.void_boards)
    return board if board.label == "1" or not (board.label.isdecimal() or is_after_a_void_one) else None


def top_board(event: Event, ledger: Ledger) -> Board | None:
    """Returns the top board, or None if the event has none."""
    last, noted = event.rules.rounds, event.rules.noted_top_boards
    if last is None or not event.rules.has_top_board(last) or last not in event.rounds:
        return None
    boards = event.rounds[last]
    if found := next((board for board in boards if board.game.row in noted), None):
        return found
    board = first_board(event)
    if not board or not board.game.players or (last == 1 and len(boards) > 1):
        return None
    found_apart = mismatch(event, board, ledger)
    most = _MOST_ASTRAY if len(boards) > 2 else _MOST_ASTRAY_OF_TWO_BOARDS
    return board if min(map(len, found_apart)) <= most else None
