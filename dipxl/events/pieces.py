"""The pieces that scorings are built from. A power's score is the sum of what each piece gives it."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import NamedTuple

from dipxl.events.position import Lacking, Position


class Piece(NamedTuple):
    #: What the points are for, as the working on Scores says it.
    label: str
    #: What each power gets, in power order.
    points: Callable[[Position], Sequence[float]]


#: The prize of each of those who tie, from the prizes of all the places that they cover and the first of those places.
TieRule = Callable[[Sequence[float], int], float]


def totals(pieces: Sequence[Piece], position: Position) -> list[float]:
    return list(map(fsum, zip(*[piece.points(position) for piece in pieces], strict=True)))


def by_centres(label: str, points: Callable[[int, Position], float]) -> Piece:
    """A piece that gives each survivor a figure from his centres, and the eliminated nothing."""
    return Piece(label, lambda board: [points(mine, board) if mine else 0 for mine in board.centres])


def for_losers(piece: Piece) -> Piece:
    """Returns the same piece, with nothing for the winner."""
    return Piece(
        piece.label,
        lambda board: [0 if power == board.winner else each for power, each in enumerate(piece.points(board))],
    )


def win(points: float, losers: float = 0) -> Piece:
    label = "the result" if losers else "the win"
    return Piece(label, lambda board: [points if power == board.winner else losers for power in board.powers])


def draw_share(pot: float) -> Piece:
    def points(board: Position) -> list[float]:
        sharers = board.game.sharers
        return [pot / len(sharers) if power in sharers else 0 for power in board.powers]

    return Piece("a share of the draw", points)


def playing(points: float) -> Piece:
    return Piece("playing", lambda board: [points for _ in board.powers])


def centres(each: float) -> Piece:
    return by_centres("centres", lambda mine, _: each * mine)


def survival(each: float = 0, pot: float = 0) -> Piece:
    """A figure for each survivor, or a pot that they split."""
    return by_centres("surviving", lambda _, board: each + pot / board.survivors)


def years(each: float, with_last: bool = False, most: int = 10_000) -> Piece:
    """Points for each year that a power survived; `with_last` counts the year it went out in too.

    They go to the eliminated and, in a won game, to every loser.
    """

    def points(board: Position) -> list[float]:
        return [
            each * min(board.years_survived(power) + int(with_last), most)
            if power != board.winner and (board.winner is not None or not mine)
            else 0
            for power, mine in enumerate(board.centres)
        ]

    return Piece("years played" if with_last else "years survived", points)


def years_of_the_eliminated(each: float) -> Piece:
    """Points for each year played, which a winner's surviving opponents do not get."""
    return Piece(
        "years played",
        lambda board: [0 if mine else each * (board.years_survived(at) + 1) for at, mine in enumerate(board.centres)],
    )


def top(bonus: Callable[[Position], float], label: str = "topping") -> Piece:
    """A bonus for each power that has the most centres."""
    return by_centres(label, lambda mine, board: bonus(board) if mine == board.top else 0)


def top_by_number(*bonuses: float) -> Piece:
    """The bonus of a lone top, of each of two at the top, and so on. More than that get none."""
    return top(lambda board: bonuses[board.toppers - 1] if board.toppers <= len(bonuses) else 0)


def lead(each: float) -> Piece:
    return top(lambda board: each * board.lead, "the lead")


def split(prizes: Sequence[float], _: int) -> float:
    return fsum(prizes) / len(prizes)


def lowest(prizes: Sequence[float], _: int) -> float:
    return prizes[-1]


def places(*prizes: float, tie: TieRule = split, by_elimination: bool = False, survivors_only: bool = False) -> Piece:
    """Prizes from first place down, by centres. The eliminated tie, unless the later to go out is placed higher."""

    def points(board: Position) -> list[float]:
        keys = board.order(by_elimination)
        ranked = sorted(keys, reverse=True)
        padded = [*prizes, *(0 for _ in keys)]
        found: list[float] = []
        for key, mine in zip(keys, board.centres, strict=True):
            first = ranked.index(key)
            found.append(tie(padded[first : first + ranked.count(key)], first) if mine or not survivors_only else 0)
        return found

    return Piece("place", points)


def shares(
    label: str, pot: float, weights: Callable[[Position], Sequence[float]], survivors_only: bool = False
) -> Piece:
    """A pot, divided in proportion to the weights. With `survivors_only`, the shares of the eliminated are lost."""

    def points(board: Position) -> list[float]:
        each = weights(board)
        whole = fsum(each)
        return [
            pot * weight / whole if mine or not survivors_only else 0
            for weight, mine in zip(each, board.centres, strict=True)
        ]

    return Piece(label, points)


def near_the_top(board: Position, figures: Sequence[float]) -> list[float]:
    """Gives the first figure to each power at the top, the second to each that is one centre behind, and so on."""
    return [figures[board.top - mine] if board.top - mine < len(figures) else 0 for mine in board.centres]


def tribute(dues: Callable[[Position], Sequence[float]]) -> Piece:
    """Each power that is not at the top pays its due, and those at the top split the payments."""

    def points(board: Position) -> list[float]:
        paid = [0 if mine == board.top else due for mine, due in zip(board.centres, dues(board), strict=True)]
        taken = fsum(paid) / board.toppers
        return [taken if mine == board.top else -due for mine, due in zip(board.centres, paid, strict=True)]

    return Piece("tribute", points)


def _typed(board: Position) -> list[float]:
    game = board.game
    scores = game.scores or [None for _ in board.powers]
    missing = [game.map.powers[power] for power in board.powers if scores[power] is None and game.seats[power]]
    if missing:
        mend = f"Type the score of {missing[0]}, under the header {missing[0]} score, and of every other power."
        raise Lacking(f"{missing[0]} score", "takes the scores from Games", mend)
    return [score or 0 for score in scores]


AS_TYPED = Piece("the score typed on Games", _typed)
