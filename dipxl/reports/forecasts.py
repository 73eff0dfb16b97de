"""This module builds the Forecasts sheet: each seat's expected share of every game being played, by Skill."""

from collections.abc import Sequence

from dipxl.model.games import Game
from dipxl.model.table import Column, Table, Value
from dipxl.rating.standings import Standings
from dipxl.rating.systems.system import PLACES
from dipxl.reports.titles import power_shown, titled

COLUMNS = (Column("Game"), Column("Power"), Column("Player", "name"), Column("Chance", "number", 3))


def _chances(game: Game, seated: Sequence[int], standings: Standings) -> dict[int, float]:
    """Return the expected share of each power that is not yet out.

    What rounding leaves over goes to the favourite, so that the shares add up to 1.
    """
    alive = [power for power in seated if game.seats[power][-1].fate != "eliminated" and game.centres[power] != 0]
    exact = standings.skill.chances(game, alive, [game.seats[power][-1].player for power in alive])
    chances = {power: round(chance, PLACES) for power, chance in zip(alive, exact, strict=True)}
    if chances:
        favourite = max(chances, key=chances.__getitem__)
        chances[favourite] = round(1 - sum(chance for power, chance in chances.items() if power != favourite), PLACES)
    return chances


def build(standings: Standings) -> Table:
    """Return the Forecasts table, with a row for each seat."""
    rows: list[tuple[Value, ...]] = []
    for game in standings.selection.playing:
        seated = [power for power, seat in enumerate(game.seats) if seat]
        chances = _chances(game, seated, standings)
        rows += [(game.name, power_shown(game, at), game.seats[at][-1].player, chances.get(at, 0)) for at in seated]
    remark = "Chance is the share of the game that Skill expects, from the players and their powers, not the position."
    return titled("Forecasts", standings, COLUMNS, rows, remark if rows else "No game is being played.")
