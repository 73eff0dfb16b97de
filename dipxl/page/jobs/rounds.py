"""The Boards tab of an event: a round's boards, seating the next round, and redrawing the latest."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from dipxl.events.event import Board, Event
from dipxl.jobs import seating
from dipxl.model.edits import SetGame, SetSetting
from dipxl.model.games import final_centres
from dipxl.model.layout import SEAT
from dipxl.model.problems import Refusal
from dipxl.model.words import count, listing
from dipxl.page.desk import Desk
from dipxl.page.jobs.events import sound
from dipxl.page.preview import keep_if_sound
from dipxl.reading.cells.values import text
from dipxl.reports.events.league import top_board_doubts

#: The ways to change the latest round: by the fewest seats, by drawing it again, and by drawing it with a new seed.
Way = Literal["mend", "redraw", "new_lot"]
_UNCHANGED = {
    "mend": "The round already fits its entrants. Untick a no-show, or enter a late arrival, under Entrants first.",
    "redraw": "The round came out as it was. For other boards, press Draw by a new lot.",
    "new_lot": "The lot makes no difference to this round, so it stays as it is.",
}


class ShownSeat(TypedDict):
    """A power on a board, with its player and how he did."""

    power: str
    player: str
    #: His other names, by which a half-typed slip is still his when he has been renamed.
    aliases: Sequence[str]
    #: Who else had the power, as `replaced Ann Able`.
    note: str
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
    #: What Checks warns of on its rows once it is scored, such as a sharer who has no centres.
    warnings: list[str]
    last_year: int | None
    seats: list[ShownSeat]


class VoidBoard(TypedDict):
    """A board that counts for nothing, and can be restored."""

    title: str
    row: int
    #: Each power and its players, as they are typed.
    seats: list[tuple[str, str]]


class RoundView(TypedDict):
    """What the Boards tab shows."""

    #: The rounds that can be chosen, and the one that is shown. 0 stands for the games that have no Round.
    numbers: list[int]
    number: int
    boards: list[ShownBoard]
    void_boards: list[VoidBoard]
    #: Sentences on who plays twice, sits out, or plays without being entered.
    about: list[str]
    #: The round that is to be seated, if one is left.
    next: int | None
    is_redrawable: bool
    #: True if it is redrawable, and its players are no longer those who are entered for it.
    needs_mending: bool
    #: True while any board of the event has no result.
    is_out: bool


def _warnings(desk: Desk, board: Board) -> list[str]:
    games = desk.ledger.layout.workings
    rows = games.records[board.game.row]
    return [
        each.message
        for each in desk.outcome.problems
        if each.level == "warning" and each.spot and each.spot.sheet == games.grid.name and each.spot.row in rows
    ]


def _shown_board(desk: Desk, event: Event, board: Board) -> ShownBoard:
    game, players = board.game, desk.ledger.players
    return {
        "game": game.name,
        "row": game.row,
        "round": board.round,
        "board": board.label,
        "is_out": board.is_out,
        "is_top": board is event.top_board,
        "lacking": f"{event.rules.scoring_in(board.round)} {board.lacking}" if board.lacking else "",
        "warnings": [] if board.is_out or board.lacking else _warnings(desk, board),
        "last_year": game.last_year,
        "seats": [
            {
                "power": game.map.powers[power],
                "player": (player := event.shown_at(board, power)),
                "aliases": players[player].aliases if player in players else (),
                "note": event.shared_with(board, power),
                "centres": centres,
                "out_in": seat[-1].exited if seat and seat[-1].fate == "eliminated" else None,
                "is_sharer": power in game.sharers,
                "score": board.scores[power] if board.scores else None,
            }
            for power, (seat, centres) in enumerate(zip(game.seats, final_centres(game), strict=True))
        ],
    }


def _void_board(desk: Desk, board: Board) -> VoidBoard:
    cells = desk.ledger.layout.cells(board.game.row)
    return {
        "title": f"Board {board.label}" if board.round else board.game.name,
        "row": board.game.row,
        "seats": [(each.header, text(each.cell)) for each in cells if each.kind == SEAT and text(each.cell)],
    }


def _needs_mending(event: Event) -> bool:
    number = event.latest_round
    seated = {player for board in event.rounds[number] for player in board.game.players}
    there = {each.player: each for each in event.rules.entrants if each.is_in(number)}
    is_left_out = any("sit out" not in there[player].spare for player in event.sitting_out(number))
    return bool(there) and (is_left_out or not seated <= there.keys())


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
    numbers = sorted({board.round or 0 for board in (*event.boards, *event.void_boards)})
    number = number if number in numbers else event.latest_round
    boards = [board for board in event.boards if (board.round or 0) == number]
    is_redrawable = number == event.latest_round and _is_redrawable(event)
    doubts = top_board_doubts(event, desk.standings)
    return {
        "numbers": numbers,
        "number": number,
        "boards": [_shown_board(desk, event, board) for board in boards],
        "void_boards": [_void_board(desk, board) for board in event.void_boards if (board.round or 0) == number],
        "about": [*(each.message for each in doubts), *(_about(event, number) if number in event.rounds else [])],
        "next": event.latest_round + 1 if event.has_rounds_left else None,
        "is_redrawable": is_redrawable,
        "needs_mending": is_redrawable and _needs_mending(event),
        "is_out": bool(event.out),
    }


def _keep(desk: Desk, seated: seating.Seated, done: str) -> str:
    draw = seated.draw
    step = f"{done} round {draw.number} of {draw.event}: {count(len(draw.boards), 'board')}"
    desk.keep(seated.data, step, [*draw.warnings, *(seated.moves if done == "Mended" else ()), *draw.remarks])
    return step


def seat(desk: Desk, name: str) -> str:
    desk.progress("Seating the round")
    return _keep(desk, seating.seat(desk.name, desk.data, name), "Seated")


def _seated_again(desk: Desk, name: str, way: Way) -> seating.Seated:
    """The workbook with its latest round changed. A new lot raises Random seed, so the draw can be repeated."""
    desk.progress("Seating the round")
    data = (
        desk.typed([SetSetting("Random seed", desk.ledger.settings.random_seed + 1)]) if way == "new_lot" else desk.data
    )
    seated = seating.seat(desk.name, data, name, again=True, mend=way == "mend")
    if not seated.is_changed:
        raise Refusal(_UNCHANGED[way])
    return seated


def moves(desk: Desk, name: str, way: Way) -> list[str]:
    """Who would move if the latest round were changed in this way. Nothing is kept."""
    seated = _seated_again(desk, name, way)
    return [*seated.draw.warnings, *seated.moves]


def mend(desk: Desk, name: str) -> str:
    """Fit the latest round to the entrants as they are now, by changing as few seats as can be."""
    return _keep(desk, _seated_again(desk, name, "mend"), "Mended")


def redraw(desk: Desk, name: str) -> str:
    """Seat the latest round again, for the entrants as they are now."""
    return _keep(desk, _seated_again(desk, name, "redraw"), "Redrew")


def new_lot(desk: Desk, name: str) -> str:
    """Redraw the latest round with the next Random seed."""
    return _keep(desk, _seated_again(desk, name, "new_lot"), "Redrew")


def restore(desk: Desk, name: str, row: int) -> str:
    """Make the void board that starts in a row count again."""
    event = sound(desk, name)
    board = next((each for each in event.void_boards if each.game.row == row), None)
    if not board:
        raise Refusal("That board is no longer void.")
    if any(each.title == board.title for each in event.boards):
        raise Refusal(f"There is another {board.title} now. Make that one void first.")
    return keep_if_sound(desk, desk.typed([SetGame(row, {"Status": None})]), f"Restored {board.title}")
