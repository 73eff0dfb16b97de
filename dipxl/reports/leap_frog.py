"""This module builds the Leap Frog sheet, which is the ladder. It keeps this name under either Ladder setting."""

from dipxl.model.table import Column, Table
from dipxl.rating.standings import Standings
from dipxl.reports.titles import aliases, titled

COLUMNS = (
    Column("Rank", "number"),
    Column("Player", "name"),
    Column("Wins", "number"),
    Column("Last win"),
    Column("Passed"),
)


def build(standings: Standings) -> Table:
    """Return the Leap Frog table, from the top of the ladder down."""
    ladder = standings.ladder
    rows = [
        (place, player, ladder.wins[player], ladder.last_win.get(player), ladder.passed.get(player))
        for player, place in standings.places(ladder).items()
    ]
    remark = "Interchange rules." if standings.settings.ladder == "interchange" else ""
    return titled("Leap Frog", standings, COLUMNS, rows, remark, highlight=1)._replace(aliases=aliases(standings))
