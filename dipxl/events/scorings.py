"""The scorings, each as the pieces that make up a power's score in a won game and in a draw.

docs/scorings.md gives each rule in words. Names and rules are as DipTV publishes them.

Ours: the Result says whether a game was won, so a concession scores as a solo; every power counts, played or not;
and a tie that a rule would break by earlier years' centres stands.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dipxl.events import pieces
from dipxl.events.pieces import Piece, by_centres, centres, for_losers, lead, places, survival, top, totals, win, years
from dipxl.events.position import Lacking, Position
from dipxl.model.games import Game
from dipxl.model.maps import STANDARD
from dipxl.model.powers import WINNING_CENTRES
from dipxl.model.scorings import TYPED
from dipxl.model.words import figure


class Scoring(NamedTuple):
    won: Sequence[Piece]
    drawn: Sequence[Piece]
    #: False if its figures suit only a board of seven.
    fits_any_map: bool = False

    def _pieces(self, game: Game) -> Sequence[Piece]:
        if game.map.size != STANDARD.size and not self.fits_any_map:
            mend = "Choose draw size, sum of squares or typed, or give this game the Status unscored."
            raise Lacking("Game", f"is for seven powers, and this game has {game.map.size}", mend)
        return self.won if len(game.sharers) == 1 else self.drawn

    def scores(self, game: Game) -> list[float]:
        """Returns each power's score. Raises `Lacking` if the game's record has not all that the rule needs."""
        return totals(self._pieces(game), Position(game))

    def workings(self, game: Game) -> list[str]:
        """Returns each power's score in words: `9 for centres + 3 for surviving`."""
        position = Position(game)
        parts = [(piece.label, piece.points(position)) for piece in self._pieces(game)]
        return [_in_words([(label, points[power]) for label, points in parts]) for power in position.powers]


def _in_words(parts: Sequence[tuple[str, float]]) -> str:
    terms = [f"{'−' if points < 0 else '+'} {figure(abs(points))} for {label}" for label, points in parts if points]
    return " ".join(terms).removeprefix("+ ") or "No points"


def _bangkok(won: Sequence[Piece], *shares: float) -> Scoring:
    dominance = pieces.shares("being at or near the top", 12, lambda board: pieces.near_the_top(board, shares))
    return Scoring(won, [centres(1), survival(3), dominance, years(0.3)])


def _pike_bonuses(board: Position) -> list[float]:
    """A lone top gets 6, and the 4 and then the 2 of the places just behind him for as long as those are empty."""
    lone = 6 + (4 if board.lead > 1 else 0) + (2 if board.lead > 2 else 0)
    return pieces.near_the_top(board, (lone if board.lead else 4, 4, 2))


def _carnage(by_elimination: bool, *more: Piece) -> Scoring:
    return Scoring([win(28_034)], [centres(1), places(*range(7000, 0, -1000), by_elimination=by_elimination), *more])


def _c_diplo(solo: int, first: int, *more: Piece) -> Scoring:
    return Scoring([win(solo)], [*more, places(first, 14, 7)])


def _detour() -> Scoring:
    claim = [centres(1), survival(2), lead(1), places(4, 3, 2, 1, tie=pieces.lowest)]
    share = pieces.shares("a share of 100 by centres, lead and place", 100, lambda board: totals(claim, board))
    return Scoring([win(110), years(0.25, most=8)], [share, years(0.25, most=8)])


def _duct_tape(by_elimination: bool) -> Scoring:
    return Scoring([win(75)], [centres(1), places(40, 24, 15, 9, 6, 3, 3, by_elimination=by_elimination)])


def _haight() -> Scoring:
    played = years(1, with_last=True)
    better = Piece("centres or years", lambda board: list(map(max, centres(5).points(board), played.points(board))))
    ranks = places(66, 55, 44, 33, 22, 11, tie=pieces.lowest, by_elimination=True)
    return Scoring([win(451), for_losers(better)], [centres(10), played, ranks, lead(5)])


def _manorcon(solo: int, eliminated: int) -> Scoring:
    def weights(board: Position) -> list[float]:
        return [mine**2 + 4 * mine + 16 if mine else eliminated for mine in board.centres]

    share = pieces.shares("a share of 100 by centres", 100, weights, survivors_only=True)
    return Scoring([win(solo), years(0.1)], [share, years(0.1)])


def _maxonian(threshold: int) -> Scoring:
    def points(board: Position) -> list[float]:
        return [
            max(min(mine, WINNING_CENTRES) - threshold, 0) if board.winner in (None, power) else 0
            for power, mine in enumerate(board.centres)
        ]

    both = [places(7, 6, 5, 4, 3, 2, 1), Piece(f"centres over {threshold}", points)]
    return Scoring(both, both)


def _omg() -> Scoring:
    earned = [centres(1.5), survival(9), places(4.5, 3, 1.5)]
    tribute = pieces.tribute(lambda board: [min(board.lead, each / 2) for each in totals(earned, board)])
    return Scoring([win(100)], [*earned, tribute])


def _ranked_classic(is_second_version: bool) -> Scoring:
    two_way = (135, 70, 50, 35, 25, 15)

    def tie(prizes: Sequence[float], first: int) -> float:
        if len(prizes) == 2 or (len(prizes) > 2 and is_second_version):
            return two_way[first + len(prizes) - 2]
        return prizes[-1]

    ranks = places(200, 90, 60, 40, 30, 20, 10, tie=tie, survivors_only=True)
    return Scoring([win(550), years(1)], [centres(10), survival(30), ranks, years(1)])


def _southern_sun() -> Scoring:
    def tie(prizes: Sequence[float], first: int) -> float:
        return round(pieces.split(prizes, first))

    ranks = places(130, 80, 50, 30, 20, 10, 10, tie=tie, survivors_only=True)
    return Scoring([win(500)], [centres(10), survival(30), ranks, years(3, with_last=True)])


def _sydney() -> Scoring:
    earned = [centres(25), places(*range(700, 0, -100), by_elimination=True), pieces.years_of_the_eliminated(1)]

    def half(board: Position) -> list[float]:
        return [each / (2 if power == board.winner else -2) for power, each in enumerate(totals(earned, board))]

    return Scoring([*earned, Piece("the solo", half)], earned)


def _tribute_dues(board: Position) -> list[float]:
    due = min(max(board.top - 6, 0), 66 / board.survivors)
    return [due if mine else 0 for mine in board.centres]


def _open_tribute(mine: int, board: Position) -> float:
    if mine < board.top:
        return mine - board.top
    return sum(board.top - each for each in board.centres) // board.toppers**2


def _classic(topping: Piece) -> Scoring:
    return Scoring([win(420), years(1)], [centres(10), survival(30), topping, years(1)])


def _your_draw_size(solo: int) -> Scoring:
    bands = ((14, 105), (11, 70), (8, 42), (4, 30), (1, 21))
    band = by_centres("centres", lambda mine, _: next(points for least, points in bands if mine >= least))
    return Scoring([win(solo)], [band])


_SQUARES = pieces.shares("a share of 100 by squares", 100, lambda board: [mine**2 for mine in board.centres])
_NAMUR = by_centres("centres", lambda mine, _: (5, 9, 12, 14, 16)[mine - 1] if mine < 6 else mine + 12)
_GAPS = by_centres("gaps to those below", lambda mine, board: sum(max(mine - each, 0) for each in board.centres))
_PIKE_YEARS, _YEARS_PLAYED = years(0.1, with_last=True), years(1, with_last=True)
_C_DIPLO = _c_diplo(100, 38, pieces.playing(1), centres(1))

#: Every scoring, by its name in `SCORING_NAMES`.
SCORINGS = {
    "draw size": Scoring([win(100)], [pieces.draw_share(100)], fits_any_map=True),
    "sum of squares": Scoring([win(100)], [_SQUARES], fits_any_map=True),
    "Carnage": _carnage(False),
    "C-Diplo": _C_DIPLO,
    "Tribute": Scoring([win(100)], [centres(1), survival(pot=66), pieces.tribute(_tribute_dues)]),
    "OpenTribute": Scoring([win(340)], [centres(3), survival(34), by_centres("tribute", _open_tribute)]),
    TYPED: Scoring([pieces.AS_TYPED], [pieces.AS_TYPED], fits_any_map=True),
    "7Eleven": _maxonian(11),
    "Bangkok": _bangkok([win(41), for_losers(centres(0.5))], 3, 2, 1),
    "Bangkok Pike": Scoring(
        [win(60), _PIKE_YEARS], [centres(1), survival(3), Piece("being at or near the top", _pike_bonuses), _PIKE_YEARS]
    ),
    "Base 3": Scoring([win(46)], [centres(1), survival(3), top(lambda board: 27 / 3**board.toppers)]),
    "Carnage 2023": _carnage(True, lead(300)),
    "Carnage with dead equal": _carnage(False),
    "Carnage with elimination order": _carnage(True),
    "Center-count Carnage": Scoring(
        [win(39_028, losers=1000)], [centres(500), places(*range(7007, 0, -1001), by_elimination=True)]
    ),
    "CDiplo 80": _c_diplo(80, 25, centres(1)),
    "CDiplo 100": _C_DIPLO,
    "C-Diplo Namur": _c_diplo(85, 38, pieces.playing(1), _NAMUR),
    "Detour09": _detour(),
    "Duct Tape V2": _duct_tape(False),
    "Duct Tape V2 with elimination order": _duct_tape(True),
    "Haight v1.0": _haight(),
    "ManorCon": _manorcon(75, eliminated=16),
    "ManorCon v2": _manorcon(100, eliminated=0),
    "Original ManorCon": _manorcon(100, eliminated=16),
    "Maxonian": _maxonian(13),
    "Mischief": Scoring([win(34)], [centres(1), pieces.top_by_number(5, 1)]),
    "Olympic": _bangkok([win(46)], 4, 1.5, 0.5),
    "OMG": _omg(),
    "Ranked Classic": _ranked_classic(False),
    "Ranked Classic v2": _ranked_classic(True),
    "Solo or bust": Scoring([win(100)], [pieces.playing(0)], fits_any_map=True),
    "Southern Sun": _southern_sun(),
    "Summer Classic": _classic(pieces.top_by_number(48, 24)),
    "Sydney League": _sydney(),
    "Vulcan": Scoring(
        [win(130), for_losers(survival(5))], [centres(1), survival(5), _GAPS, top(lambda board: 10 / board.toppers)]
    ),
    "Whipping": Scoring(
        [win(468), _YEARS_PLAYED],
        [centres(10), survival(pot=60), top(lambda board: 2 * board.top if board.lead else 0), _YEARS_PLAYED],
    ),
    "World Classic": _classic(top(lambda board: 48 / board.toppers)),
    "Your Draw Size (short games)": _your_draw_size(300),
    "Your Draw Size (unlimited games)": _your_draw_size(320),
}
