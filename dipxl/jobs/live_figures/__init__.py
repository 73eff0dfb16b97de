"""This package builds Live Figures, the hidden sheet behind Live. `model/live_record.py` has its layout."""

import hashlib
from collections.abc import Sequence
from itertools import zip_longest

from dipxl.jobs.live_figures import limits
from dipxl.jobs.live_figures.players import Players
from dipxl.jobs.live_figures.window import Window, serial
from dipxl.model import live_record
from dipxl.model.grid import letters
from dipxl.model.problems import Problem
from dipxl.model.sheets import LIVE_FIGURES
from dipxl.model.table import HEADER_ROW, Column, Table, Value
from dipxl.rating.standings import Standings

Facts = dict[str, Value]
Columns = dict[str, list[Value]]


def _settings(standings: Standings, window: Window) -> Facts:
    """Return the settings that the formulas go by, and where to find those that they follow as they are typed."""
    ledger, settings, zero = standings.ledger, standings.settings, window.zero
    facts: Facts = {
        "Order": settings.order,
        "Rounding": settings.rounding,
        "From": serial(settings.from_, zero) if settings.from_ else 0,
        "To": serial(settings.to, zero) if settings.to else 0,
        "is postal": int(settings.eligibility == "postal"),
        "has maps": int("Maps" in ledger.workings and bool(ledger.workings["Maps"].records)),
        "Entry rating": settings.entry_rating,
        "Stake": settings.stake,
        "Handicap": float(settings.handicap),
    }
    sheet = ledger.workings.get("Settings")
    if not sheet or not sheet.columns.keys() >= {"Setting", "Value"}:
        return facts
    facts |= {"settings tab": _tab(sheet.grid.name), "setting names": letters(sheet.columns["Setting"])}
    facts |= {"setting values": letters(sheet.columns["Value"]), "value column": sheet.columns["Value"]}
    if not limits.main_row(ledger):
        followed = ("List name", *(() if window.settled else live_record.FOLLOWED))
        spots = {name: ledger.setting_spots.get(name) for name in followed}
        facts |= {f"{name} row": spot.row + 1 for name, spot in spots.items() if spot}
    return facts


def _tab(name: str) -> str:
    """Return a sheet's name as it stands between quotes in an address."""
    return name.replace("'", "''")


def _figures(standings: Standings, problems: Sequence[Problem]) -> tuple[Facts, Columns]:
    if obstacle := limits.obstacle(standings, problems):
        return {"obstacle": obstacle}, {}
    window = Window(standings)
    if obstacle := window.obstacle():
        return {"obstacle": obstacle}, {}
    players = Players(standings, window)
    if len(players.numbers) > live_record.MOST_KNOWN:
        return {"obstacle": limits.cannot_follow(f"more than {live_record.MOST_KNOWN:,} players")}, {}
    facts = {"tab": _tab(window.sheet.grid.name), **_settings(standings, window), **players.facts()}
    more, columns = window.figures(players.numbers, players.pinned)
    return facts | more, columns | players.columns()


def build(standings: Standings, problems: Sequence[Problem]) -> tuple[Table, str, int]:
    """Return the sheet, its stamp, and the last row of Live that is to print, as blank lines would make empty pages.

    Live shows figures only while Last Update bears the same stamp.
    """
    facts, columns = _figures(standings, problems)
    facts["printed"] = printed = max(len(standings.lines) if facts.get("is whole") else 0, live_record.FIRST_PAGE)
    stamp = "#" + hashlib.sha256(repr((facts, columns)).encode(errors="replace")).hexdigest()[:16]
    facts |= {"layout": live_record.LAYOUT, "stamp": stamp, "list name": standings.settings.list_name}
    facts |= {f"{name} end": HEADER_ROW + len(columns.get(name, ())) for name in live_record.SEARCHED}
    columns["facts"] = list(map(facts.get, live_record.FACTS))
    rows = list(zip_longest(*(columns.get(name, ()) for name in live_record.COLUMNS)))
    headers = tuple(Column(name.capitalize(), "mixed") for name in live_record.COLUMNS)
    table = Table(LIVE_FIGURES.name, LIVE_FIGURES.name, LIVE_FIGURES.about, headers, rows, hidden=True)
    return table, stamp, live_record.TOP + printed
