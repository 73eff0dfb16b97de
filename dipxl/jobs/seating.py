"""Seating an event's next round in a workbook: its boards are typed onto Games as games being played."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from dipxl.changes.editing import apply
from dipxl.events.draw.next_round import Draw, mended_round, next_round
from dipxl.events.event import Board, Event, number_in
from dipxl.events.finding import event_called
from dipxl.jobs import loading
from dipxl.model.edits import AddGames, Edit, SetGame, TypeCell
from dipxl.model.events import TOP_BOARD_NOTE
from dipxl.model.layout import Layout
from dipxl.model.look import text_width
from dipxl.model.names import board_name
from dipxl.model.powers import POWERS
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.model.table import Value
from dipxl.model.words import listing
from dipxl.rating.standings import Standings
from dipxl.reading.cells.values import text
from dipxl.reading.importers.opening import book_of
from dipxl.reports.checks import worst_first
from dipxl.workbook.file.sheet_editor import SheetEditor
from dipxl.workbook.file.workbook import EditableBook

#: Widths, in characters.
_PADDING, _WIDEST = 3, 40


class Seated(NamedTuple):
    """A workbook with a round seated, and the draw of that round."""

    #: The workbook with the boards typed in, not yet updated.
    data: bytes
    draw: Draw
    #: False if a redrawn round came out as it was.
    is_changed: bool = True
    #: For a round that was seated before: a sentence for each player whose seat changes.
    moves: Sequence[str] = ()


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


def _labels(draw: Draw, old: Sequence[Board], event: Event, is_mended: bool) -> list[str]:
    """What each board of a draw is called. A mended round keeps its numbers, and a void board keeps its own."""
    kept = [board.label for board in old] if is_mended else []
    taken = {*kept, *(board.label for board in event.void_boards if old and board.round == draw.number)}
    free = (str(number) for number in range(1, len(draw.boards) + len(taken) + 1) if str(number) not in taken)
    return [*kept, *free][: len(draw.boards)]


def _top_board_note(board: Board, is_top: bool, event: Event, layout: Layout) -> dict[str, Value]:
    """The Notes of a redrawn board, if they must change to say whether it is the top board. The keeper's words stay."""
    if is_top == (board.game.row in event.rules.noted_top_boards):
        return {}
    column = layout.workings.columns.get("Notes")
    notes = " ".join(map(text, layout.workings.values(board.game.row, column))) if column is not None else ""
    if is_top:
        return {"Notes": f"{TOP_BOARD_NOTE}. {notes}" if notes else TOP_BOARD_NOTE}
    return {"Notes": notes.removeprefix(TOP_BOARD_NOTE).lstrip(". ") or None}


def _edits(draw: Draw, labels: Sequence[str], old: Sequence[Board], event: Event, layout: Layout) -> Iterator[Edit]:
    new = []
    for at, (players, label, board) in enumerate(zip_longest(draw.boards, labels, old)):
        if not players:
            yield from _taken_off(board, layout)
            continue
        values = draw.game(at, number_in(label) or label)
        if board is None:
            new.append(values)
            continue
        game, changed = board.game, {header: values[header] for header in POWERS}
        if board.label != label:
            changed["Board"] = values["Board"]
            if game.name == board_name(game.event, game.round, game.board):
                changed["Game"] = values["Game"]
        if at == 0 and (draw.has_top_board or board is not event.top_board):
            changed |= _top_board_note(board, draw.has_top_board, event, layout)
        yield SetGame(game.row, changed)
    if new:
        yield AddGames(new)


def _seats(boards: Iterable[tuple[str, Sequence[str]]]) -> dict[str, list[str]]:
    """Each player's seats in words, given each board's label and its players in power order."""
    seats: dict[str, list[str]] = {}
    for label, players in boards:
        for power, player in zip(POWERS, players, strict=False):
            seats.setdefault(player, []).append(f"{power} on board {label}")
    return seats


def _moves(old: Sequence[Board], labels: Sequence[str], draw: Draw) -> Iterator[str]:
    was = _seats((board.label, [seat[0].player if seat else "" for seat in board.game.seats]) for board in old)
    now = _seats(zip(labels, draw.boards, strict=True))
    for player in filter(None, {**was, **now}):
        left = [seat for seat in was.get(player, ()) if seat not in now.get(player, ())]
        taken = [seat for seat in now.get(player, ()) if seat not in was.get(player, ())]
        if left and taken:
            yield f"{player} moves from {listing(left)} to {listing(taken)}."
        elif left or taken:
            also = "also " if taken and player in was else ""
            yield f"{player} {also}{'takes' if taken else 'leaves'} {listing(left or taken)}."


def _with_room_for(name: str, data: bytes, layout: Layout) -> bytes:
    """The workbook with Game wide enough for a board's name, of which only the end tells it from the others."""
    games, book = layout.workings, EditableBook(data)
    if "Game" not in games.columns:
        return data
    sheet = SheetEditor(book, games.grid.name)
    sheet.widen(games.columns["Game"], min(text_width(name) + _PADDING, _WIDEST))
    return book.saved() if sheet.save() else data


def seat(name: str, data: bytes, event_name: str, again: bool = False, mend: bool = False) -> Seated:
    """Types an event's next round into a workbook, or fits its latest to today's entrants.

    `again` redraws that round, and `mend` changes as few of its seats as can be. Raises DataError if Games, Events or
    Entrants has errors, and Refusal if the round cannot be seated.
    """
    ledger = loading.load(book_of(name, data))
    standings = Standings(ledger)
    if errors := stopping(standings.problems, "Next Round"):
        raise DataError(worst_first(errors))
    event = event_called(standings, event_name, must_be_listed=True)
    old = _to_redraw(event, ledger.layout) if again or mend else []
    number = event.latest_round if old else event.latest_round + 1
    draw = mended_round(event, standings) if mend else next_round(event.before(number), standings, number)
    if [board.game.players for board in old] == draw.boards:
        return Seated(data, draw._replace(labels=[board.label for board in old]), is_changed=False)
    labels = _labels(draw, old, event, mend)
    typed = apply(name, data, _edits(draw, labels, old, event, ledger.layout), ledger)
    typed = _with_room_for(board_name(event.name, str(number), labels[-1]), typed, ledger.layout)
    kept = {label: players for label, players in zip(labels, draw.boards, strict=True) if players}
    moves = list(_moves(old, labels, draw)) if old else []
    return Seated(typed, draw._replace(boards=list(kept.values()), labels=list(kept)), moves=moves)
