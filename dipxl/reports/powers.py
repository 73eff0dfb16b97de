"""This module builds the Powers sheet: each power's record and its advantage under Skill, by map and press."""

from dipxl.model.games import Game
from dipxl.model.table import Column, Table, Value
from dipxl.rating.standings import Standings
from dipxl.rating.statistics import Statistics
from dipxl.rating.systems.power_strengths import advantage, setting_of
from dipxl.rating.systems.skill import SCALE
from dipxl.reports.titles import titled

COLUMNS = (
    Column("Map"),
    Column("Press"),
    Column("Power", "name"),
    *(Column(header, "number") for header in ("Games", "Wins", "Draws", "Losses")),
    Column("Share", "number", 3),
    Column("Advantage", "change"),
    Column("±", "number"),
)


def build(standings: Standings) -> Table:
    """Return the Powers table, with the map and press that have the most games first."""
    by_setting: dict[object, list[Game]] = {}
    for game in standings.games:
        if game.map.has_powers:
            by_setting.setdefault(setting_of(game), []).append(game)
    rows: list[tuple[Value, ...]] = []
    for games in sorted(by_setting.values(), key=len, reverse=True):
        first, tally = games[0], Statistics(games)
        strengths = [advantage(parts) for parts in standings.skill.powers.of(first)]
        middle = sum(round(mean, 9) for mean, _ in strengths) / len(strengths)
        for power, (mean, deviation) in enumerate(strengths):
            played, wins, draws = sum(bool(game.seats[power]) for game in games), tally.wins[power], tally.draws[power]
            share = round(tally.calhamer_points(power) / played, 6) if played else None
            record = played, wins, draws, played - wins - draws, share
            setting = first.variant or first.map.name, first.press or None, first.map.powers[power]
            rows.append((*setting, *record, round(SCALE * (mean - middle)), round(SCALE * deviation)))
    remark = "Advantage is what the power is worth in Skill points, give or take ±. Share is its mean share of a game."
    return titled("Powers", standings, COLUMNS, rows, remark)
