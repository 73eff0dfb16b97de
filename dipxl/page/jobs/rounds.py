"""The Boards tab of an event: a round's boards, seating the next round, and redrawing the latest."""

from typing import TypedDict

from dipxl.events.event import Board, Event
from dipxl.jobs import seating
from dipxl.model.edits import SetSetting
from dipxl.model.games import final_centres
from dipxl.model.problems import Refusal
from dipxl.model.words import count, listing
from dipxl.page.desk import Desk
from dipxl.page.jobs.events import sound


class ShownSeat(TypedDict):
    """A power on a board, with its player and how he did."""

    power: str
    player: str
    centres: int | None
    #: The year in which the power was eliminated.
    out_in: int | None
    is_sharer: bool
    score: float | None


class ShownBoard(TypedDict):
    """A board of an event."""

    #: The game's name, and its first row on Games.
    game: str
    row: int
    round: int | None
    board: str
    #: True until it has a result.
    is_out: bool
    is_top: bool
    #: What the event's scoring needs before it can score the board. Blank if it lacks nothing.
    lacking: str
    last_year: int | None
    seats: list[ShownSeat]


class RoundView(TypedDict):
    """What the Boards tab shows."""

    #: The rounds that can be chosen, and the one that is shown. 0 stands for the games that have no Round.
    numbers: list[int]
    number: int
    boards: list[ShownBoard]
    #: Sentences on who plays twice, sits out, or plays without being entered.
    about: list[str]
    #: The round that is to be seated, if one is left.
    next: int | None
    is_redrawable: bool
    #: True while any board of the event has no result.
    is_out: bool


def _shown_board(event: Event, board: Board) -> ShownBoard:
    game = board.game
    return {
        "game": game.name,
        "row": game.row,
        "round": board.round,
        "board": board.label,
        "is_out": board.is_out,
        "is_top": board is event.top_board,
        "lacking": f"{event.rules.scoring} {board.lacking}" if board.lacking else "",
        "last_year": game.last_year,
        "seats": [
            {
                "power": game.map.powers[power],
                "player": event.shown_at(board, power),
                "centres": centres,
                "out_in": seat[-1].exited if seat and seat[-1].fate == "eliminated" else None,
                "is_sharer": power in game.sharers,
                "score": board.scores[power] if board.scores else None,
            }
            for power, (seat, centres) in enumerate(zip(game.seats, final_centres(game), strict=True))
        ],
    }


def _is_redrawable(event: Event) -> bool:
    return bool(event.rounds) and all(board.is_out for board in event.rounds[event.latest_round])


def _about(event: Event, number: int) -> list[str]:
    seated = [player for board in event.rounds[number] for player in board.game.players]
    there = {each.player for each in event.rules.entrants if each.is_in(number)}
    groups = {
        "Playing two boards": [player for player in dict.fromkeys(seated) if seated.count(player) > 1],
        "Entered, and on no board": event.sitting_out(number),
        "On a board, but not entered for this round": [player for player in seated if there and player not in there],
    }
    return [f"{words}: {listing(players)}." for words, players in groups.items() if players]


def show(desk: Desk, name: str, number: int | None) -> RoundView:
    """The round of that number, or else the latest. 0 stands for the games that have no Round."""
    event = sound(desk, name)
    numbers = [*([0] if any(not board.round for board in event.boards) else []), *event.rounds]
    number = number if number in numbers else event.latest_round
    boards = [board for board in event.boards if (board.round or 0) == number]
    return {
        "numbers": numbers,
        "number": number,
        "boards": [_shown_board(event, board) for board in boards],
        "about": _about(event, number) if number else [],
        "next": event.latest_round + 1 if event.has_rounds_left else None,
        "is_redrawable": number == event.latest_round and _is_redrawable(event),
        "is_out": bool(event.out),
    }


def _keep(desk: Desk, seated: seating.Seated, done: str) -> str:
    draw = seated.draw
    step = f"{done} round {draw.number} of {draw.event}: {count(len(draw.boards), 'board')}"
    desk.keep(seated.data, step, [*draw.warnings, *draw.remarks])
    return step


def seat(desk: Desk, name: str) -> str:
    desk.progress("Seating the round")
    return _keep(desk, seating.seat(desk.name, desk.data, name), "Seated")


def redraw(desk: Desk, name: str) -> str:
    """Seat the latest round again, for the entrants as they are now."""
    desk.progress("Seating the round")
    seated = seating.seat(desk.name, desk.data, name, again=True)
    if not seated.is_changed:
        raise Refusal("The round came out as it was. For other boards, press Draw by a new lot.")
    return _keep(desk, seated, "Redrew")


def new_lot(desk: Desk, name: str) -> str:
    """Redraw the latest round with the next Random seed, so that the workbook says how its boards came about."""
    desk.progress("Seating the round")
    data = desk.typed([SetSetting("Random seed", desk.ledger.settings.random_seed + 1)])
    seated = seating.seat(desk.name, data, name, again=True)
    if not seated.is_changed:
        raise Refusal("The lot makes no difference to this round, so it stays as it is.")
    return _keep(desk, seated, "Redrew")
