"""A board's result slip: entering it, correcting it, or taking it off. `row` is the board's first row on Games."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Literal, TypedDict, TypeVar

from dipxl.events.event import Board, Event
from dipxl.events.position import Lacking
from dipxl.events.slips import count_centres, edit_between, ended, sharers_by, still_out
from dipxl.model.edits import SetGame
from dipxl.model.games import UNKNOWN, Game, Seat, rated_players
from dipxl.model.grid import Cell
from dipxl.model.names import name_key
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.problems import Refusal
from dipxl.model.scorings import TYPED
from dipxl.model.words import figure, listing
from dipxl.page.cell_text import text_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.events import sound
from dipxl.page.jobs.result_form import has_status, is_dated
from dipxl.page.preview import errors_brought, keep_if_sound
from dipxl.reading.cells.notation import read_seat, write_seat
from dipxl.reading.cells.values import Unreadable, number, whole

T = TypeVar("T")
VerdictLevel = Literal["good", "note", "warning", "error"]

#: What a game counts for, by its Status.
_COUNTS = {
    "": "The event and the ratings",
    "unrated": "Only the event",
    "unscored": "Only the ratings",
    "void": "Nothing: the board is void",
}


class TypedSlip(TypedDict):
    """The boxes of a slip. One with no centres and no ticks is of a board that is still out."""

    #: This and the next three have a text for each power.
    players: Sequence[str]
    centres: Sequence[str]
    out_in: Sequence[str]
    scores: Sequence[str]
    #: The powers that are ticked as having won or drawn.
    sharers: Sequence[int]
    last_year: str
    #: As 2025-03-01, or blank.
    finished: str
    status: str


class SlipForm(TypedDict):
    """A board's slip as it stands, with what its form needs."""

    title: str
    powers: Sequence[str]
    #: True if the event's scores are typed, and not worked out.
    has_scores: bool
    has_result: bool
    #: True if Finished should start as today's date.
    wants_today: bool
    #: Each Status that can be chosen, with what a game then counts for.
    statuses: list[tuple[str, str]]
    slip: TypedSlip


class SlipVerdict(TypedDict):
    """What a slip comes to, as it is typed."""

    #: A slip with a warning is saved only on a second press.
    level: VerdictLevel
    message: str
    scores: list[str]
    #: The label of a box that the scoring needs filled.
    wanted: str


def _board(desk: Desk, name: str, row: int) -> tuple[Event, Board]:
    event = sound(desk, name)
    for board in event.boards:
        if board.game.row == row and board.game.players:
            return event, board
    raise Refusal("That board is no longer on Games, or cannot be read.")


def _status(game: Game) -> str:
    return "unrated" if game.status == "unrated" else "" if game.is_scored else "unscored"


def _players(seat: Seat) -> str:
    """The text of a seat's box: its players, without the marks that the slip's other boxes give."""
    marked = ("eliminated", "won", "drew")
    last = [each._replace(exited=None, fate="") if each.fate in marked else each for each in seat[-1:]]
    return write_seat((*seat[:-1], *last)) or "-"


def form(desk: Desk, name: str, row: int) -> SlipForm:
    event, board = _board(desk, name, row)
    game, blank = board.game, [None] * board.game.map.size
    # A result that the centres imply is not ticked, so that it follows them when they are corrected.
    is_implied = None not in game.centres and game.sharers == sharers_by(game.centres, game.map)
    return {
        "title": board.title[:1].upper() + board.title[1:],
        "powers": game.map.powers,
        "has_scores": event.rules.scoring_in(board.round) == TYPED,
        "has_result": bool(game.sharers),
        "wants_today": board.is_out and not game.finished and is_dated(desk),
        "statuses": list(_COUNTS.items()),
        "slip": {
            "players": list(map(_players, game.seats)),
            "centres": list(map(text_of, game.centres)),
            "out_in": [
                text_of(seat[-1].exited) if seat and seat[-1].fate == "eliminated" else "" for seat in game.seats
            ],
            "scores": ["" if each is None else f"{each:.15g}" for each in game.scores or blank],
            "sharers": () if is_implied else game.sharers,
            "last_year": text_of(game.last_year),
            "finished": game.finished.isoformat() if game.finished else "",
            "status": _status(game),
        },
    }


def _read(label: str, typed: str, read: Callable[[str], T]) -> T:
    try:
        return read(typed.strip())
    except Unreadable as why:
        raise Refusal(f"{label}: {why}") from None


def _year(typed: Cell) -> int | None:
    """A year of the game, which may be typed short: `5` and `05` are 1905."""
    year = whole(typed, 1)
    return year + FIRST_YEAR - 1 if year and year < 100 else year


def _column(game: Game, texts: Sequence[str], label: str, read: Callable[[str], T]) -> list[T]:
    """Read a column of the slip, which has a box for each power."""
    return [_read(f"{power}'s {label}", typed, read) for power, typed in zip(game.map.powers, texts, strict=True)]


def _as_seated(game: Game, slip: TypedSlip) -> Game:
    """The game with the slip's players. Raises Refusal for a seat that cannot be read."""
    if blank := [power for power, typed in zip(game.map.powers, slip["players"], strict=True) if not typed.strip()]:
        raise Refusal(f"Type who plays {listing(blank)}, or - for nobody.")
    typed_seats = zip(game.seats, slip["players"], _column(game, slip["players"], "player", read_seat), strict=True)
    return game._replace(seats=tuple(old if typed == _players(old) else new for old, typed, new in typed_seats))


def _seat_doubts(desk: Desk, event: Event, board: Board, game: Game) -> Iterator[str]:
    """What is doubtful about each player who was typed into a seat. Raises Refusal for one who has two powers."""
    usual = desk.ledger.alias_keys

    def keys(seat: Seat) -> set[str]:
        return {usual.get(name_key(each.player), name_key(each.player)) for each in seat if each.player != UNKNOWN}

    powers, others = game.map.powers, [each for each in event.boards if each is not board]
    for at, seat in enumerate(game.seats):
        for stint in seat:
            if not (him := keys((stint,)) - keys(board.game.seats[at])):
                continue
            if held := [powers[other] for other, its in enumerate(game.seats) if other != at and him & keys(its)]:
                if len(seat) == 1:
                    raise Refusal(f"{stint.player} is on this board twice, as {powers[at]} and as {held[0]}.")
                yield f"{stint.player} also plays {held[0]} on this board."
            for each in others if board.round else ():
                had = [each.game.map.powers[power] for power, its in enumerate(each.game.seats) if him & keys(its)]
                if had and each.round == board.round:
                    yield f"{stint.player} is also on board {each.label} of this round."
                if powers[at] in had:
                    yield f"{stint.player} also has {powers[at]} in {each.title}."


def _who_scores(event: Event, game: Game) -> Iterator[str]:
    """A sentence for each power that changed hands, on who gets its score."""
    game = game._replace(rated=rated_players(game.seats, game.sharers))
    for at, power in enumerate(game.map.powers):
        seat = game.seats[at]
        if seat[1:] and not game.sharers and event.rules.replaced_seat == "as rated":
            yield f"{power}'s score goes to {seat[-1].player} if he wins or draws, and otherwise to {seat[0].player}."
        elif seat[1:]:
            yield f"{power}'s score goes to {event.scorer(game, at) or 'nobody'}."


def _as_told(game: Game, slip: TypedSlip) -> Game:
    """Returns the game with the slip's players and result. Raises Refusal for a slip that cannot be right."""
    game = _as_seated(game, slip)
    centres = _column(game, slip["centres"], "centres", lambda typed: whole(typed, 0))
    scores = tuple(_column(game, slip["scores"], "score", number))
    if set(centres) == {None} and not slip["sharers"]:
        if set(scores) != {None}:
            raise Refusal("Type the centres too, or tick who won or drew.")
        return still_out(game)._replace(finished=None if game.sharers else game.finished)
    years = {power: year for power, year in enumerate(_column(game, slip["out_in"], "year out", _year)) if year}
    years = {power: year for power, year in years.items() if not centres[power]}
    game = ended(game, centres, years, _read("Last year", slip["last_year"], _year), slip["sharers"])
    try:
        return game._replace(scores=scores, finished=date.fromisoformat(slip["finished"]) if slip["finished"] else None)
    except ValueError:
        raise Refusal("Finished is not a date.") from None


def _outcome(game: Game) -> str:
    powers = [game.map.powers[power] for power in game.sharers]
    return f"{listing(powers)} draw." if powers[1:] else f"{powers[0]} wins."


def _verdict(level: VerdictLevel, message: str, scores: Sequence[float] = (), wanted: str = "") -> SlipVerdict:
    return {"level": level, "message": message, "scores": list(map(figure, scores)), "wanted": wanted}


def _typed(desk: Desk, old: Game, new: Game, status: str) -> bytes:
    """The workbook with a slip typed on Games."""
    values = dict(edit_between(old, new).values)
    is_marked_playing = old.status == "playing" and old.is_scored and has_status(desk, old)
    if status != _status(old) or (new.sharers and is_marked_playing):
        values["Status"] = status or None
    return desk.typed([SetGame(old.row, values)])


def _of_the_result(event: Event, board: Board, game: Game) -> SlipVerdict:
    scoring = event.rules.scoring_in(board.round)
    if not game.sharers:
        return _verdict("note", "Type the centres. Until then, the board is still out.")
    counted = count_centres(game.centres, game.map)
    said = f"{counted.message} {_outcome(game)}" if counted.is_possible else _outcome(game)
    try:
        scores = event.scoring(board.round).scores(game)
    except Lacking as lacking:
        wanted, why_not = lacking.header, str(lacking)
        if wanted in game.map.powers:
            wanted, why_not = f"{wanted} year out", f"needs the year in which {wanted} went out."
        return _verdict("warning", f"{said} It cannot be scored yet: {scoring} {why_not}", wanted=wanted)
    if scoring == TYPED and game.scores == board.game.scores and game.centres != board.game.centres:
        stale = "The scores are as they were. If they are formulas, they change only when Excel saves the workbook."
        return _verdict("warning", f"{said} {stale}", scores)
    return _verdict("warning" if counted.is_possible and counted.neutral else "good", said, scores)


def check(desk: Desk, name: str, row: int, slip: TypedSlip) -> SlipVerdict:
    """Say what a slip comes to. It is tried on a copy of the workbook, so that a slip which passes can be saved."""
    event, board = _board(desk, name, row)
    old = board.game
    try:
        doubts = list(_seat_doubts(desk, event, board, _as_seated(old, slip)))
    except Refusal as why:
        return _verdict("error", why.in_browser)
    try:
        game = _as_told(old, slip)
    except Refusal as why:
        return _verdict("note" if "" in slip["centres"] else "error", " ".join([*doubts, why.in_browser]))
    try:
        is_new = game.sharers or game.seats != old.seats
        if is_new and (errors := errors_brought(desk, _typed(desk, old, game, slip["status"]))):
            return _verdict("error", errors[0].message)
    except Refusal as why:
        return _verdict("error", why.in_browser)
    if slip["status"] == "void":
        return _verdict("note", "The board will count for nothing, and its players get no score for it.")
    verdict = _of_the_result(event, board, game)
    verdict["message"] = " ".join([*doubts, verdict["message"], *_who_scores(event, game)])
    if doubts:
        verdict["level"] = "warning"
    return verdict


def save(desk: Desk, name: str, row: int, slip: TypedSlip) -> str:
    event, board = _board(desk, name, row)
    old, new = board.game, _as_told(board.game, slip)
    doubts = list(_seat_doubts(desk, event, board, new))
    if slip["status"] == "void":
        step = f"Made {board.title} void"
    elif new.sharers:
        step = f"{'Corrected' if old.sharers else 'Entered'} the result of {board.title}"
    else:
        step = f"Took the result off {board.title}" if old.sharers else f"Changed {board.title}"
    return keep_if_sound(desk, _typed(desk, old, new, slip["status"]), step, doubts)
