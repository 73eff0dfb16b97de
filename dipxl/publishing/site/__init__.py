"""The players' site: one HTML file that holds its data, its styles and the script that shows them.

Every figure and sentence is made here, in Python, from an Edition. web/data.d.ts describes what the script is given.
"""

from dipxl.publishing import notices
from dipxl.publishing.edition import Edition
from dipxl.publishing.site import circuits, events, games, lists, players, records
from dipxl.publishing.site.html_file import as_html
from dipxl.publishing.site.index import Index, JsonObject

#: The explanations and the players' records come in parts of so many, and a part is unpacked when it is first needed.
PART_SIZE = 500


def _in_parts(name: str, items: list[JsonObject]) -> dict[str, JsonObject]:
    return {f"{name}-{at // PART_SIZE}": items[at : at + PART_SIZE] for at in range(0, len(items), PART_SIZE)}


def site_data(edition: Edition) -> dict[str, JsonObject]:
    """Returns all that the site holds, by the name of each part."""
    index = Index(edition)
    settings = edition.standings.settings
    circuit_lines, circuit_pages = circuits.circuit_pages(index)
    front = {
        "title": edition.title,
        "label": edition.label,
        "partSize": PART_SIZE,
        "names": index.players,
        "links": index.player_links,
        "lists": [lists.list_data(each, index) for each in index.editions],
        "editorial": edition.editorial,
        "contact": notices.contact(settings),
        "events": [*events.summaries(index), *circuit_lines],
    }
    parts: dict[str, JsonObject] = {
        "front": front,
        "games": [games.game_data(at, index) for at in range(len(index.games))],
        "events": [*(events.tables(event, index) for event in index.events), *circuit_pages],
        "records": [records.records(each, index) for each in index.editions],
        "other-links": index.other_links,
        **_in_parts("players", players.player_pages(index)),
    }
    for number, each in enumerate(index.editions):
        parts[f"history-{number}"] = lists.history(each, index)
        parts[f"phrases-{number}"], figures = lists.explanations(each)
        parts |= _in_parts(f"figures-{number}", figures)
    return parts


def as_site(edition: Edition) -> str:
    return as_html(edition, site_data(edition))
