"""This module builds the Statistics sheet: how the games ended, how each power has done, and the victory tours."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.model.powers import POWERS
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating.ranks import ranked
from dipxl.rating.standings import Standings
from dipxl.rating.statistics import Statistics
from dipxl.reports.titles import titled

COLUMNS = (Column("Section", "name"), Column("Item"), Column("Value", "mixed"), Column("Detail"))
_GRID = (
    Column("Power", "name"),
    *(Column(header, "number") for header in ("Games", "Wins", "Draws", "Losses")),
    Column("Calhamer points", "number", 2),
)


def build(standings: Standings) -> Table:
    """Return the Statistics table, with a table of the powers' records beside it."""
    usual = [game for game in standings.games if game.map.has_usual_powers]
    others = len(standings.games) - len(usual)
    tally = Statistics(standings.games)
    by_power = Statistics(usual) if others else tally
    rows = [*_games(tally), *_powers(by_power), *_tours(by_power, standings.ledger)]
    remark = f"The figures by power leave out {count(others, 'game')} without the usual seven." if others else ""
    table = titled("Statistics", standings, COLUMNS, rows, remark, sum(row[0] == "Games" for row in rows))
    return table._replace(beside=Table("By power", "By power", "", _GRID, list(_grid(by_power, usual))))


def _grid(tally: Statistics, games: Sequence[Game]) -> Iterator[tuple[Value, ...]]:
    """Yield each power's record. A game in which nobody played a power does not count as its loss."""
    unplayed = Counter(
        power for game in games if "" in game.rated for power, player in enumerate(game.rated) if not player
    )
    for power, name in enumerate(POWERS):
        played, wins, draws = len(games) - unplayed[power], tally.wins[power], tally.draws[power]
        yield name, played, wins, draws, played - wins - draws, round(tally.calhamer_points(power), 3)


def _share(part: float, whole: int, of: str) -> str | None:
    return f"{part / whole:.1%} of {of}" if part else None


def _games(tally: Statistics) -> Iterator[tuple[Value, ...]]:
    ended, won, replaced = tally.sizes.total(), tally.sizes[1], len(tally.won_by_replacements)
    yield "Games", "Ended", ended, None
    yield "Games", "Won", won, _share(won, ended, "games")
    yield "Games", "Drawn", ended - won, _share(ended - won, ended, "games")
    yield "Games", "Won by replacements", replaced, listing(tally.won_by_replacements, most=4) or None
    for size in sorted({*range(2, len(POWERS) + 1), *tally.sizes} - {1}):
        yield "Draws by size", f"{size}-way", tally.sizes[size], _share(tally.sizes[size], ended - won, "draws")


def _powers(tally: Statistics) -> Iterator[tuple[Value, ...]]:
    ended, won = tally.sizes.total(), tally.sizes[1]
    for power, name in enumerate(POWERS):
        yield "Wins by power", name, tally.wins[power], _share(tally.wins[power], won, "wins")
    for power, name in enumerate(POWERS):
        share = _share(tally.draws[power], ended - won, "draws")
        yield "Draws by power", name, tally.draws[power], share and f"In {share}"
    for power, name in enumerate(POWERS):
        points = tally.calhamer_points(power)
        yield "Calhamer points by power", name, round(points, 3), _share(points, ended, "all points")


def _tours(tally: Statistics, ledger: Ledger) -> Iterator[tuple[Value, ...]]:
    for _, player in ranked({player: len(tour) for player, tour in tally.tours.items()}, ledger):
        tour = [POWERS[power] for power in sorted(tally.tours[player])]
        detail = "Complete: won with all seven powers" if len(tour) == len(POWERS) else f"Won with {listing(tour)}"
        yield "Victory tours", player, len(tour), detail
