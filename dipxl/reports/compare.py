"""This module builds the Compare sheet: each player under every system in the registry, side by side."""

from collections.abc import Mapping

from dipxl.model.table import Column, Table
from dipxl.model.words import listing
from dipxl.rating.standings import Standings, decimals
from dipxl.rating.systems import registry
from dipxl.rating.systems.ladders import LeapFrog
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.skill import Skill
from dipxl.rating.systems.system import System
from dipxl.reports.titles import titled


def _figures(system: type[System], standings: Standings) -> Mapping[str, float | None]:
    """Return each player's figure under one system.

    ODD and the ladders have their own ways with a reversal, so theirs come from the standings.
    """
    if system is type(standings.system):
        return standings.ratings
    if system is Skill:
        return standings.skill.ratings
    if system is Odd:
        return standings.rated_by(Odd)[0].ratings
    if issubclass(system, LeapFrog):
        return standings.places(standings.climbed(system))
    rated = standings.after(system)
    return {player: rated.figure(player) for player in rated.listed(standings.games)}


def build(standings: Standings) -> Table:
    """Return the Compare table, in the order of the list."""
    ledger, systems = standings.ledger, registry.SYSTEMS
    lists = [_figures(system, standings) for system in systems]
    players = [line.player for line in standings.lines]
    top_board = len(standings.top_board)
    others = {player for figures in lists for player in figures}.difference(players)
    players += sorted(filter(ledger.is_shown, others), key=ledger.filing)
    columns = [
        Column(system.name, "number", decimals(Odd, ledger) if system is Odd else system.decimals) for system in systems
    ]
    rows = [(player, *[figures.get(player) for figures in lists]) for player in players]
    places = listing(system.name for system in systems if system.is_place)
    remark = f"In {standings.settings.system} order. {places} are places, so 1 is best. Blank: not on that list."
    return titled("Compare", standings, [Column("Player", "name"), *columns], rows, remark, top_board)
