"""The order in which games are rated, which changes ODD and the ladders.

rows      Top to bottom.
boardman  By year, then shorter letters first, then alphabetically. Other names follow in row order,
          and then reversals.
date      Undated games above the first dated row come first, in boardman order. The rest go by date,
          ties in row order, and an undated one follows the row above it. Times order the games of a day on
          which every game has one.
"""

from collections.abc import Sequence
from datetime import date, time

from dipxl.model.games import Game


def _boardman_place(game: Game) -> tuple[int, int, int, str]:
    if game.status == "reversal":
        return 2, 0, 0, ""
    number = game.boardman
    return (0, number[0], len(number[1]), number[1]) if number else (1, 0, 0, "")


def in_order(games: Sequence[Game], order: str) -> list[Game]:
    """Sorts games, which are given in row order, into the order of rating."""
    if order == "rows":
        return list(games)
    if order == "boardman":
        return sorted(games, key=_boardman_place)
    early: list[Game] = []
    dated: list[tuple[tuple[date, time], Game]] = []
    untimed = {game.finished for game in games if game.finished_at is None}
    for game in games:
        if game.finished:
            moment = game.finished_at if game.finished_at and game.finished not in untimed else time.min
            dated.append(((game.finished, moment), game))
        elif dated:
            dated.append((dated[-1][0], game))
        else:
            early.append(game)
    dated.sort(key=lambda pair: pair[0])
    return in_order(early, "boardman") + [game for _, game in dated]
