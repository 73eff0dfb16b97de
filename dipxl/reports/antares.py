"""This module builds the ANTARES sheet: Labelle's points, with each player's record and rank."""

from collections.abc import Iterator
from datetime import date

from dipxl.model.problems import Problem
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, day
from dipxl.rating.ranks import ranked
from dipxl.rating.standings import Standings
from dipxl.rating.systems.antares import (
    EARLIEST_END,
    FINISHES,
    Antares,
    active_games,
    is_too_short,
    percent,
    rank,
    whole_years,
)
from dipxl.reports.titles import titled

KEY = "* means years unknown. Percent needs ten games. E/R/Q: eliminated, resigned or quit."
COLUMNS = (
    Column("Place", "number"),
    Column("Player", "name"),
    Column("Rank"),
    Column("Points", "number", 1),
    Column("Percent", "number", 3),
    *(
        Column(header, "number")
        for header in ("Games", "Years", "Wins", "Draws", "Seconds", "Survivals", "E/R/Q", "Active")
    ),
)


def build(standings: Standings) -> Table:
    """Return the ANTARES table, with notes on whatever its figures could not take into account."""
    ledger, settings = standings.ledger, standings.settings
    antares = standings.after(Antares)
    active = active_games(standings.selection.playing)
    as_of = settings.as_of or max((game.finished for game in standings.games if game.finished), default=None)
    rows: list[tuple[Value, ...]] = []
    for place, player in ranked(dict.fromkeys(active, 0) | antares.points, ledger):
        points, finishes = antares.figure(player), [antares.finishes[finish][player] for finish in FINISHES]
        years = whole_years(ledger.players[player].started, as_of) if player in ledger.players else None
        title = rank(points, years, antares.finishes["win"][player], settings.rank_table)
        games = sum(finishes)
        rows.append((place, player, title, points, percent(points, games), games, years, *finishes, active[player]))
    remark = f"Years to {day(as_of)}. " if as_of else ""
    remark += KEY
    leaders = sum(row[0] == 1 and bool(row[3]) for row in rows)
    return titled("ANTARES", standings, COLUMNS, rows, remark, leaders, list(_notes(standings, antares, as_of)))


def _notes(standings: Standings, antares: Antares, as_of: date | None) -> Iterator[Problem]:
    for game in filter(is_too_short, standings.games):
        message = f"{game.name} is left out of ANTARES: it ended in {game.last_year}, before {EARLIEST_END}."
        yield Problem("note", game.spot("Last year"), "games left out of ANTARES", message)
    if antares.unknown_fates:
        game, power = antares.unknown_fates[0]
        message = (
            f"In {count(len(antares.unknown_fates), 'game')}, nothing says whether a loser survived, so ANTARES "
            f"gives him 0, under E/R/Q. The first is {game.map.powers[power]} in {game.name}. Fill in the centres, "
            "or put (surv) or (out) after the name."
        )
        yield Problem("note", game.spot(f"{game.map.powers[power]} centres"), "unknown survivors", message)
    if antares.unknown_seconds:
        game, power = antares.unknown_seconds[0]
        message = (
            f"In {count(len(antares.unknown_seconds), 'won game')}, a survivor has no centre count, so ANTARES "
            f"cannot give him second place. The first is {game.map.powers[power]} in {game.name}. Fill in the centres."
        )
        yield Problem("note", game.spot(f"{game.map.powers[power]} centres"), "unknown second places", message)
    started = next((each for each in standings.ledger.players.values() if each.started), None)
    if started and not as_of:
        message = (
            "ANTARES cannot count years from Started, since no game has a date. Type a date in As of, on Settings."
        )
        yield Problem("note", standings.ledger.setting_spots.get("As of", started.spot), "unknown years", message)
