"""This module reads all that a workbook says of tournaments: Events, Entrants, Places and Circuits."""

from collections.abc import Mapping

from dipxl.model.events import Tournaments
from dipxl.model.grid import Grid
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem
from dipxl.reading.sheets.circuits import circuits_sheet, read_circuits
from dipxl.reading.sheets.event_games import with_event_games
from dipxl.reading.sheets.events import read_events
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.places import places_sheet, read_places
from dipxl.reading.sheets.roster import Roster


def read_tournaments(
    ledger: Ledger, grids: Mapping[str, Grid], roster: Roster, problems: list[Problem], hints: Hints
) -> Tournaments:
    """Read whichever of the four sheets the workbook has. `ledger` has its games."""
    places, circuits = places_sheet(grids, problems, hints), circuits_sheet(grids, hints)
    tournaments = read_events(grids, roster, problems, hints, has_circuits=bool(places or circuits))
    tournaments = with_event_games(tournaments, ledger.games, ledger.layout, roster, problems)
    orders = read_places(places, tournaments.events, roster) if places else ()
    names = dict.fromkeys([*(each.name for each in tournaments.events.values()), *(each.event for each in orders)])
    return tournaments._replace(
        orders=orders, circuits=read_circuits(circuits, list(names), problems) if circuits else ()
    )
