"""ANTARES (Burt Labelle, 1972): points for every way of ending a game, which only ever add up.

A power's last player scores 7 for a win, 2 for second place and 1 for surviving. A draw of two, three or four
gives 3, 2 or 1½ (with five powers, 2½, 1½ or 1). Whoever was eliminated, replaced or left scores 0. A game on other
powers or one that ended before 1905 is not counted, and a replacement counts only if he came in three years or more
before the end.

Ours: six powers score as seven, and a larger draw gives 1. Second place is only in a won game, for the losers
still playing who have most centres. A first player always counts, as does anyone gone by 1903 and anyone whose
years are unknown. Someone who sat twice in one game counts once, with the better result.

Beside his points, a player's record has:

Percent  Points / (10 × games), cut to three places, from ten games up.
Years    Whole years from the day he started.
Active   Games being played in which he is a power's last player, and not out.
Rank     The highest level whose points and years he has; from level 5 up it takes a win too. Unknown years
         are ignored, and the rank gets a *.

Ours: most of the default table of levels, since Labelle's is lost.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Literal

from dipxl.model.games import FEWEST_PLAYERS, UNKNOWN, Game, Seat, final_centres
from dipxl.model.ledger import Ledger
from dipxl.model.settings import RankLevel
from dipxl.rating.systems.system import System

#: `out` is Labelle's E/R/Q: eliminated, resigned, quit, dropped or removed.
Finish = Literal["win", "draw", "second", "survival", "out"]
FINISHES: tuple[Finish, ...] = ("win", "draw", "second", "survival", "out")

POINTS: dict[Finish, float] = {"win": 7, "second": 2, "survival": 1, "out": 0}
DRAW_POINTS = {2: 3, 3: 2, 4: 1.5}
FIVE_POWER_DRAW_POINTS = {2: 2.5, 3: 1.5}
EARLIEST_END, EARLY_EXIT, SHORTEST_STAY = 1905, 1903, 3
GAMES_FOR_A_PERCENT = 10
LEVELS_WITHOUT_A_WIN = 4


def is_too_short(game: Game) -> bool:
    return game.last_year is not None and game.last_year < EARLIEST_END


def is_regular(game: Game) -> bool:
    """True for a game on the usual powers. Labelle counted no variant."""
    return not game.map.is_variant


def _counted(seat: Seat, last_year: int | None) -> Iterator[str]:
    """Yields the players of one power for whom the game counts."""
    yield seat[0].player
    for turn, stint in enumerate(seat[1:]):
        entered = stint.entered or seat[turn].exited
        # Whoever was replaced had gone by the time that his successor came in.
        exited = stint.exited or (seat[turn + 2].entered if turn + 2 < len(seat) else None)
        if not entered or not last_year or last_year - entered >= SHORTEST_STAY or (exited and exited <= EARLY_EXIT):
            yield stint.player


class Antares(System):
    name = "ANTARES"
    decimals = 1

    def __init__(self, ledger: Ledger) -> None:
        self.points: dict[str, float] = {}
        self.finishes: defaultdict[Finish, Counter[str]] = defaultdict(Counter)
        #: Games with a loser who may or may not have survived, each with the first such power.
        self.unknown_fates: list[tuple[Game, int]] = []
        #: Won games with a survivor whose centres are unknown, each with the first such power.
        self.unknown_seconds: list[tuple[Game, int]] = []

    def add(self, game: Game) -> None:
        if is_too_short(game) or not is_regular(game):
            return
        draws = FIVE_POWER_DRAW_POINTS if sum(map(bool, game.seats)) == FEWEST_PLAYERS else DRAW_POINTS
        points = POINTS | {"draw": draws.get(len(game.sharers), 1)}
        best: dict[str, Finish] = {}
        for power, finish in self._finishes(game).items():
            seat = game.seats[power]
            for player in _counted(seat, game.last_year):
                his = finish if player == seat[-1].player else "out"
                if player not in best or points[his] > points[best[player]]:
                    best[player] = his
        for player, finish in best.items():
            self.points[player] = self.points.get(player, 0) + points[finish]
            self.finishes[finish][player] += 1

    def _finishes(self, game: Game) -> dict[int, Finish]:
        """Returns how the game ended for the last player of each power."""
        centres, is_won = final_centres(game), len(game.sharers) == 1
        finishes: dict[int, Finish] = {}
        survivors, unknown = [], []
        for power, seat in enumerate(game.seats):
            if not seat:
                continue
            fate, finishes[power] = seat[-1].fate, "out"
            if power in game.sharers and fate != "left":
                finishes[power] = "win" if is_won else "draw"
            elif fate == "survived" or (centres[power] and not fate):
                finishes[power] = "survival"
                survivors.append(power)
            elif centres[power] is None and not fate:
                unknown.append(power)
        if unknown:
            self.unknown_fates.append((game, unknown[0]))
        if is_won and len(survivors) == 1 and not unknown:
            finishes[survivors[0]] = "second"
        elif is_won and survivors:
            most = max([centres[power] or 0 for power in survivors])
            finishes |= {power: "second" for power in survivors if most and centres[power] == most}
            self.unknown_seconds += [(game, power) for power in survivors if centres[power] is None][:1]
        return finishes

    def figure(self, player: str) -> float:
        return self.points.get(player, 0)

    def listed(self, games: Iterable[Game]) -> Iterable[str]:
        return self.points


def percent(points: float, games: int) -> float | None:
    # Points are whole or halves, so the cut is exact.
    return 100 * points // games / 1000 if games >= GAMES_FOR_A_PERCENT else None


def whole_years(started: date | None, as_of: date | None) -> int | None:
    if not started or not as_of:
        return None
    return max(0, as_of.year - started.year - ((as_of.month, as_of.day) < (started.month, started.day)))


def active_games(playing: Iterable[Game]) -> Counter[str]:
    active: Counter[str] = Counter()
    for game in filter(is_regular, playing):
        still_in = {
            seat[-1].player
            for seat, centres in zip(game.seats, game.centres, strict=True)
            if seat and seat[-1].fate not in ("left", "eliminated") and centres != 0
        }
        active.update(sorted(still_in - {UNKNOWN}))
    return active


def rank(points: float, years: int | None, wins: int, levels: Sequence[RankLevel]) -> str | None:
    """Returns the name of a player's level, or None if he has not reached even the first."""
    for level in reversed(levels if wins else levels[:LEVELS_WITHOUT_A_WIN]):
        if points >= level.points and (years is None or years >= level.years):
            return f"{level.name}*" if years is None else level.name
    return None
