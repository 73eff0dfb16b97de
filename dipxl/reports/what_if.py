"""This module builds the What If sheet: the official list beside the list as the what-if rows would make it."""

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger, Line
from dipxl.model.names import name_key
from dipxl.model.table import Column, Sum, Table, Value
from dipxl.model.words import listing
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings
from dipxl.reports.titles import titled


def scenario(ledger: Ledger) -> Ledger:
    """Return the ledger with every what-if made real."""
    games = {game.row: game for game in ledger.games}
    for game in ledger.what_ifs:
        games[game.row] = game._replace(status="rated") if game.status == "what-if" else game
    # An undated game follows the row above it, and must not follow an extra game away from its real place.
    # So under date order a dated extra game waits until just before the next dated row.
    real = {game.row for game in ledger.games}
    ordered: list[Game] = []
    waiting: list[Game] = []
    for row, game in sorted(games.items()):
        if game.finished and ledger.settings.order == "date":
            waiting.append(game)
            if row in real:
                ordered += waiting
                waiting = []
        else:
            ordered.append(game)
    return ledger._replace(games=(*ordered, *waiting), what_ifs=())


def build(standings: Standings) -> Table:
    """Return the What If table, with the players whose ratings would move first."""
    ledger = standings.ledger
    imagined = Standings(scenario(ledger))
    official = {line.player: line for line in standings.lines}
    pairs: list[tuple[str, Line | None, Line | None]] = [
        (line.player, official.pop(line.player, None), line) for line in imagined.lines
    ]
    pairs += [(player, line, None) for player, line in official.items()]
    rows: list[tuple[Value, ...]] = []
    for player, real, other in pairs:
        change = imagined.rating(player) - standings.rating(player)
        rows.append(
            (
                *(player, real and real.rating, other and other.rating, change if abs(change) > NOISE else 0),
                *(real and real.rank, other and other.rank, real and real.ladder, other and other.ladder),
            )
        )
    rows.sort(key=lambda row: row[3] == 0)
    decimals = standings.rating_decimals
    columns = (
        Column("Player", "name"),
        Column("Rating", "number", decimals),
        Column("What-if rating", "number", decimals),
        Column("Change", "change", decimals),
        *(Column(header, "number") for header in ("Rank", "What-if rank", "Ladder", "What-if ladder")),
    )
    real_names = {name_key(game.name) for game in ledger.games if game.status != "void"}
    tried = [
        f"{game.name} "
        + ("taken out" if game.status == "void" else "changed" if name_key(game.name) in real_names else "added")
        for game in ledger.what_ifs
    ]
    known = set(standings.selection.problems)
    taken_out = {game.spot() for game in ledger.what_ifs if game.status == "void"}
    problems = [
        each._replace(message=f"In the what-if: {each.message}", stops="What If")
        for each in imagined.selection.problems
        if each not in known and each.spot not in taken_out
    ]
    remark = f"Not official: with {listing(tried, most=4)}."
    moved = sum(row[3] != 0 for row in rows)
    table = titled("What If", standings, columns, rows, remark, moved, problems)
    return table._replace(adds_up=Sum("Rating", "Change", "What-if rating"))
