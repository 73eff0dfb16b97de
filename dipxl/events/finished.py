"""Each finished tournament's final order, for circuits: from Places, or from the standings of one that dipxl ran."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from dipxl.events.event import Event
from dipxl.events.finding import listed_events
from dipxl.events.league import league
from dipxl.model.circuits import CIRCUIT_STANDINGS, Placing
from dipxl.model.events import Rules
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot, stopping
from dipxl.rating.standings import Standings


class Tournament(NamedTuple):
    """A tournament that is over."""

    name: str
    #: Its cell on Events, or else its first on Places.
    spot: Spot
    placings: Sequence[Placing]
    #: How many share each place.
    sharing: Counter[int]
    #: How many were ranked, whether or not they are all among its placings.
    players: int
    finished: date | None
    weight: float
    is_world_championship: bool
    has_one_round: bool


def _last_place(sharing: Counter[int]) -> int:
    return max((place + size - 1 for place, size in sharing.items()), default=0)


def _tournament(name: str, spot: Spot, placings: Sequence[Placing], event: Event | None) -> Tournament:
    rules, sharing = event.rules if event else Rules(name, ""), Counter(each.place for each in placings if each.place)
    return Tournament(
        name=name,
        spot=rules.spot or spot,
        placings=placings,
        sharing=sharing,
        players=max(rules.ranked_players or 0, _last_place(sharing)),
        finished=rules.finished or (event.last_day if event else None),
        weight=rules.circuit_weight,
        is_world_championship=rules.is_world_championship,
        has_one_round=(rules.rounds or (event.latest_round if event else 0)) == 1,
    )


def finished_tournaments(standings: Standings) -> list[Tournament]:
    """Returns the tournaments in date order, and then those with no date. Rows on Places come before standings."""
    ledger = standings.ledger
    events = {name_key(event.name): event for event in listed_events(standings)}
    orders = ledger.tournaments.orders
    found = [
        _tournament(each.event, each.spot, each.placings, events.pop(name_key(each.event), None)) for each in orders
    ]
    for event in events.values():
        if event.is_over and event.outings and event.rules.spot:
            placings = [Placing(line.player, line.rank) for line in league(event, ledger) if line.has_score]
            found.append(_tournament(event.name, event.rules.spot, placings, event))
    return sorted(found, key=lambda each: each.finished or date.max)


def cell_on_events(tournament: Tournament, header: str, ledger: Ledger) -> Spot:
    """Returns a tournament's cell under a header of Events or, if it has none, the cell with its name."""
    events = ledger.workings.get("Events")
    if events and events.grid.name == tournament.spot.sheet and header in events.columns:
        return tournament.spot._replace(column=events.columns[header])
    return tournament.spot


def size_doubts(tournament: Tournament, ledger: Ledger) -> Iterator[Problem]:
    """Yields a problem if a tournament's places do not fit its number of players."""
    rules, name = ledger.tournaments.events.get(name_key(tournament.name)), tournament.name
    typed, last, spot = (
        rules and rules.ranked_players,
        _last_place(tournament.sharing),
        cell_on_events(tournament, "Players", ledger),
    )
    if typed and typed < last:
        message = f"{name} has {typed:,} under Players, but its places go down to {last:,}. Mend one or the other."
        yield Problem("error", spot, "places beyond the players", message, CIRCUIT_STANDINGS)
    elif not typed and tournament.sharing.total() < last:
        message = (
            f"{name} has only {tournament.sharing.total():,} placed, but its places go down to {last:,}, so it is "
            f"taken to have had {last:,} players. Check its places, or type its Players on Events."
        )
        yield Problem("warning", spot, "gaps among places", message)


def circuit_errors(tournaments: Sequence[Tournament], ledger: Ledger) -> list[Problem]:
    """Returns the errors that would make these tournaments' places, or any circuit, wrong."""
    doubts = (doubt for each in tournaments for doubt in size_doubts(each, ledger))
    return stopping((*ledger.problems, *doubts), CIRCUIT_STANDINGS)
