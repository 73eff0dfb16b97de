"""This module builds Player Card's index, which `model/card_index.py` describes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, repeat

from dipxl.model.card_index import BAR, DIGITS, LETTERS, RECORD, RESULTS, SHOWN, UNCOUNTED
from dipxl.model.grid import LONGEST_TEXT, Grid
from dipxl.model.table import HEADER_ROW
from dipxl.model.update_record import FACTS
from dipxl.rating.standings import Standings

_WIN, _DRAW, _LOSS = map(RESULTS.index, ("win", "draw", "loss"))


@cache
def _letters(powers: tuple[str, ...], played: tuple[int, ...], sharers: tuple[int, ...]) -> str:
    """Return the letter of each seat of a game. Few games differ in these, so each answer is kept."""
    shared = _WIN if len(sharers) == 1 else _DRAW
    return "".join(
        LETTERS.get(powers[power].capitalize(), LETTERS[RECORD[-1]])[shared if seat in sharers else _LOSS]
        for seat, power in enumerate(played)
    )


def _line(entries: list[str]) -> str | None:
    """Return a player's line from his numbers and letters, which alternate. It is None if no cell could hold it."""
    line = "".join(entries[1::2]) + BAR + "".join(entries[-2 * SHOWN :: 2])
    return line if len(line) <= LONGEST_TEXT else None


def lines(standings: Standings, players: Iterable[str]) -> list[str | None]:
    """Return the line of each of the players. One loop over all the seats is much quicker than one for each game."""
    history, taken_back = standings.history, {game.row for game in standings.selection.reversed_by.values()}
    letters = [
        _letters(each.game.map.powers, tuple(each.powers), tuple(each.sharers))
        if each.sharers and each.game.row not in taken_back
        else UNCOUNTED * len(each.players)
        for each in history
    ]
    numbers = map(repeat, [str(at).zfill(DIGITS) for at in range(1, len(history) + 1)], map(len, letters))
    seated = chain.from_iterable([each.players for each in history])
    entries: dict[str, list[str]] = defaultdict(list)
    for player, number, letter in zip(seated, chain.from_iterable(numbers), "".join(letters), strict=True):
        his = entries[player]
        his.append(number)
        his.append(letter)
    return [_line(entries[player]) for player in players]


def kept_lines(old: Grid, players: int) -> list[str | None]:
    """Return the lines that stand on Last Update. An earlier release's Update leaves none."""
    cells = [row[0] if row else None for row in old.rows[HEADER_ROW:]]
    start = dict(zip(FACTS, cells, strict=False)).get("cards start")
    if not isinstance(start, int | float):
        return []
    return [cell if isinstance(cell, str) else None for cell in cells[int(start) :][:players]]
