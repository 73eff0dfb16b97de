"""This module reads all that a workbook says of tournaments: Events, Entrants, Places and Circuits."""

from collections.abc import Iterator, Mapping, Sequence

from dipxl.model.circuits import FinalOrder
from dipxl.model.events import Rules, Tournaments
from dipxl.model.grid import Grid
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem
from dipxl.model.words import listing
from dipxl.reading.sheets.circuits import circuits_sheet, read_circuits
from dipxl.reading.sheets.event_games import with_event_games
from dipxl.reading.sheets.events import read_events
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.places import places_sheet, read_places
from dipxl.reading.sheets.roster import Roster


def _parted_from_places(events: Mapping[str, Rules], orders: Sequence[FinalOrder], ledger: Ledger) -> Iterator[Problem]:
    """Warn of a row of Events whose date or weight applies to nothing, while an event on Places has no row there.

    That is what is left when an event is renamed on only one of the two sheets.
    """
    unlisted = [order.event for order in orders if name_key(order.event) not in events]
    if not unlisted:
        return
    used = {name_key(order.event) for order in orders} | {name_key(game.event) for game in ledger.games}
    for key, rules in events.items():
        is_for_circuits = rules.finished or rules.ranked_players or rules.is_world_championship
        if key not in used and (is_for_circuits or rules.circuit_weight != 1):
            message = (
                f"{rules.name} has no places and no games, so no circuit uses this row. If it is called "
                f"{listing(unlisted, 'or', most=3)} on Places, give it one name on both sheets."
            )
            yield Problem("warning", rules.spot, "events with no places", message)


def read_tournaments(
    ledger: Ledger, grids: Mapping[str, Grid], roster: Roster, problems: list[Problem], hints: Hints
) -> Tournaments:
    """Read whichever of the four sheets the workbook has. `ledger` has its games."""
    places, circuits = places_sheet(grids, problems, hints), circuits_sheet(grids, hints)
    tournaments = read_events(grids, roster, problems, hints, has_circuits=bool(places or circuits))
    tournaments = with_event_games(tournaments, ledger.games, ledger.layout, roster, problems)
    orders = read_places(places, tournaments.events, roster) if places else ()
    problems += _parted_from_places(tournaments.events, orders, ledger)
    names = dict.fromkeys([*(each.name for each in tournaments.events.values()), *(each.event for each in orders)])
    return tournaments._replace(
        orders=orders, circuits=read_circuits(circuits, list(names), problems) if circuits else ()
    )
