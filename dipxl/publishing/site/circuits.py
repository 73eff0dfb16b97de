"""Circuits as the site has them, each shown as an event is, and the tournaments on each player's page."""

from dipxl.events.circuits import circuit_standings
from dipxl.model.links import slug
from dipxl.model.words import day, listing
from dipxl.publishing.circuit_sections import circuit_table
from dipxl.publishing.site.events import linked_table
from dipxl.publishing.site.index import Index, JsonObject, told_apart


def circuit_pages(index: Index) -> tuple[list[JsonObject], list[JsonObject]]:
    """Returns each circuit's line for the page of events, and each one's own page."""
    circuits = [each for each in circuit_standings(index.tournaments, index.ledger) if each.lines]
    links = told_apart(f"circuit.{slug(each.circuit.name)}" for each in circuits)
    lines, pages = [], []
    for circuit, link in zip(circuits, links, strict=True):
        first = [line.player for line in circuit.lines if line.rank == 1]
        summary = f"{circuit.summary} {'Leaders' if first[1:] else 'Leader'}: {listing(first, most=3)}."
        lines.append({"name": circuit.circuit.name, "link": link, "summary": summary, "isCurrent": True})
        table = linked_table(circuit_table(circuit), index)
        pages.append(
            {"summary": table["note"], "tables": [{**table, "heading": "Standings", "note": ""}], "rounds": []}
        )
    return lines, pages


def tournaments_by_player(index: Index) -> dict[str, list[JsonObject]]:
    """Returns each player's tournaments, the latest first: the name, any link, the date, and his place."""
    links = {event.name: link for event, link in zip(index.events, index.event_links, strict=True)}
    found: dict[str, list[JsonObject]] = {}
    for each in reversed(index.tournaments):
        about = [each.name, links.get(each.name, ""), day(each.finished) if each.finished else ""]
        for player, place, *_ in each.placings:
            tied = "=" if place and each.sharing[place] > 1 else ""
            found.setdefault(player, []).append([*about, f"{place}{tied} of {each.players:,}" if place else "Unranked"])
    return found
