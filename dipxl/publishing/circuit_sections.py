"""Builds the sections that show circuits, for the list's bulletin and the players' site."""

from collections.abc import Iterator

from dipxl.events.circuits import CircuitStandings, circuit_standings, parts_in_words
from dipxl.events.finished import Tournament, circuit_errors, finished_tournaments
from dipxl.publishing.document import Section, TableBlock
from dipxl.publishing.edition import Edition
from dipxl.publishing.event_sections import grid
from dipxl.rating.standings import Standings

#: How many of a player's parts are given under his name.
_MOST_PARTS = 12


def sound_tournaments(standings: Standings) -> list[Tournament]:
    """Returns the finished tournaments, or none if an error would make their places or any circuit wrong."""
    found = finished_tournaments(standings)
    return [] if circuit_errors(found, standings.ledger) else found


def circuit_table(circuit: CircuitStandings) -> TableBlock:
    """Returns a circuit's ranking, with each player's parts as a note."""
    lines = circuit.lines
    rows = [[str(each.rank), each.player, f"{each.points:z.2f}", parts_in_words(each, _MOST_PARTS)] for each in lines]
    has_brackets = any(not part.is_counted for line in lines for part in line.parts)
    summary = circuit.summary + (" An event in brackets did not count." if has_brackets else "")
    first = {at for at, line in enumerate(lines) if line.rank == 1}
    return grid(circuit.circuit.name, ["Rank", "Player", "Points", "Note"], rows, summary, first)


def circuit_sections(edition: Edition, form: str) -> Iterator[Section]:
    """Yields a section for each circuit that has anyone in it."""
    ledger = edition.standings.ledger
    circuits = circuit_standings(sound_tournaments(edition.standings), ledger) if ledger.tournaments.circuits else []
    for number, circuit in enumerate(circuits, 1):
        if circuit.lines:
            yield Section(circuit.circuit.name, [circuit_table(circuit)], f"circuit-{number}", circuit.circuit.name)
