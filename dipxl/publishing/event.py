"""An event's bulletin, and its papers, by the event's name."""

from dipxl.events.event import Event
from dipxl.events.finding import event_called
from dipxl.model.problems import DataError
from dipxl.publishing.document import Document, Section, TableBlock
from dipxl.publishing.event_paper import as_paper
from dipxl.publishing.event_sections import sections, summary
from dipxl.publishing.omissions import errors_of_event
from dipxl.publishing.output import PLAYERS_COPY, write
from dipxl.publishing.privacy import for_players
from dipxl.rating.standings import Standings
from dipxl.reports.events import awards, league, scores


def _event_without_errors(standings: Standings, name: str) -> Event:
    if errors := errors_of_event(standings.ledger, name):
        raise DataError(errors)
    return event_called(standings, name)


def _reports(event: Event, standings: Standings) -> list[Section]:
    """Returns a section for each of the reports on events, cut down to this event."""
    tables = [report.table(standings, [event]) for report in (league, awards, scores)]
    return [
        Section(table.name, [TableBlock(table._replace(title=f"{event.name}: {table.name}", summary=summary(event)))])
        for table in tables
    ]


def event_document(event: Event, standings: Standings, form: str) -> Document:
    """Builds the bulletin of an event. `form` is text, html or xlsx."""
    is_workbook = form == "xlsx"
    return Document(
        event.name,
        standings.settings.list_name,
        summary(event),
        _reports(event, standings) if is_workbook else sections(event, standings.ledger),
        PLAYERS_COPY if is_workbook else "Made by dipxl.",
        breaks_at_hyphens=True,
    )


def event_bulletin(standings: Standings, name: str, form: str) -> bytes:
    """Returns the file of an event's bulletin, under the names that players may see."""
    event = _event_without_errors(standings, name)
    standings, renaming = for_players(standings)
    event = event_called(standings, renaming.title(event.name))
    return write(event_document(event, standings, form), form, renaming.private_names)


def event_paper(standings: Standings, name: str, number: int | None = None) -> bytes:
    """Returns a web page to print: board calls and slips of a round, by default the latest, and the standings."""
    return as_paper(_event_without_errors(standings, name), standings.ledger, number)
