"""This module builds the History sheet: a row for each rated seat, with the change in words for a player to check."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from math import fsum
from operator import attrgetter

from dipxl.model.rounding import rounded
from dipxl.model.table import Column, Sum, Table, Value
from dipxl.rating.standings import Standings
from dipxl.rating.systems.system import RatingSystem, Scored
from dipxl.reports.titles import titled

_ABOUT = {"Event": attrgetter("event"), "Press": attrgetter("press"), "Variant": attrgetter("variant")}


@lru_cache(maxsize=1024)
def _results(size: int, sharers: tuple[int, ...]) -> list[str]:
    shared, lost = "win" if len(sharers) == 1 else "draw", "loss" if sharers else "reversal"
    return [shared if seat in sharers else lost for seat in range(size)]


def _powers(scored: Scored) -> Sequence[str | None]:
    map_ = scored.game.map
    if not map_.has_powers:
        return [None] * len(scored.powers)
    return map_.powers if len(scored.powers) == len(map_.powers) else [map_.powers[at] for at in scored.powers]


def _rows(history: Sequence[Scored], system: RatingSystem) -> list[tuple[Value, ...]]:
    rows: list[tuple[Value, ...]] = []
    # Where a system goes by expected shares, the figures are stored as they are shown, so that each row adds up.
    is_rounded, decimals = any(each.expected for each in history), system.decimals
    for number, scored in enumerate(history, 1):
        name, finished, total, size = scored.game.name, scored.game.finished, fsum(scored.before), len(scored.players)
        results, workings = _results(size, tuple(scored.sharers)), system.workings(scored)
        seats = zip(_powers(scored), scored.players, results, scored.before, scored.changes, workings, strict=True)
        for power, player, result, before, change, working in seats:
            after, opponents = before + change, (total - before) / (size - 1)
            if is_rounded:
                before, after = rounded(before, decimals), rounded(after, decimals)
                change = rounded(after - before, decimals)
            rows.append((number, name, finished, power, player, result, before, change, after, opponents, working))
    return rows


def _about_the_games(history: Sequence[Scored]) -> Table | None:
    """Return the columns Event, Press and Variant, or those of them that any game has."""
    games = [each.game for each in history]
    used = {header: of for header, of in _ABOUT.items() if any(map(of, games))}
    if not used:
        return None
    values = (tuple(of(game) or None for of in used.values()) for game in games)
    rows = chain.from_iterable(map(repeat, values, (len(each.players) for each in history)))
    return Table("", "", "", tuple(map(Column, used)), list(rows))


def build(standings: Standings) -> Table:
    """Return the History table, in the order in which the games were rated."""
    system = standings.system
    rows = _rows(standings.history, system)
    decimals = standings.rating_decimals
    columns = (
        Column("No.", "number"),
        Column("Game"),
        Column("Finished", "date"),
        Column("Power"),
        Column("Player", "name"),
        Column("Result"),
        Column("Before", "number", decimals),
        Column("Change", "change", decimals),
        Column("After", "number", decimals),
        Column("Opponents", "number", max(decimals, 1)),
        Column("Working", "prose", is_folded=True),
    )
    is_unrounded = standings.settings.system == "ODD" and standings.settings.rounding == "exact"
    return titled("History", standings, columns, rows, system.rule())._replace(
        extra=_about_the_games(standings.history),
        later_headers=("Working", *_ABOUT),
        is_grouped=True,
        adds_up=Sum("Before", "Change", "After") if is_unrounded else None,
    )
