"""What an error keeps out of a bulletin or the site: only the event or the further list that it is in."""

from dipxl.events.finished import circuit_errors, finished_tournaments
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, stopping
from dipxl.rating.standings import Standings
from dipxl.reading.cells.values import text

#: The reports that have each event by itself, and so can be made without one of them.
_BY_EVENT = ("League", "Scores", "Awards")


def _event_of(error: Problem, ledger: Ledger) -> str:
    """Returns the name of the event in whose row an error is. Blank if it is in no one event's."""
    for workings in ledger.workings.values():
        if error.spot and error.spot.sheet == workings.grid.name and error.spot.row > workings.header_row:
            return text(workings.cell(error.spot.row, workings.columns["Event"])) if "Event" in workings.columns else ""
    return ""


def without_faulty_events(ledger: Ledger) -> Ledger:
    """Returns the ledger without the events that have errors, so that the others are shown. Their games stay rated."""
    faulty = {error: name_key(_event_of(error, ledger)) for error in stopping(ledger.problems, "League")}
    keys = set(faulty.values())
    if not keys or "" in keys:
        return ledger
    events = {key: rules for key, rules in ledger.tournaments.events.items() if key not in keys}
    return ledger._replace(
        games=tuple(game._replace(is_scored=False) if name_key(game.event) in keys else game for game in ledger.games),
        tournaments=ledger.tournaments._replace(events=events),
        problems=tuple(
            each._replace(
                stops=tuple(name for name in each.stops if name not in _BY_EVENT)
                if isinstance(each.stops, tuple)
                else ()
            )
            if each in faulty
            else each
            for each in ledger.problems
        ),
    )


def omissions(standings: Standings) -> dict[str, list[Problem]]:
    """Returns the errors that keep something out of a list's bulletin and site, by what they keep out."""
    found: dict[str, list[Problem]] = {}
    for error in stopping(standings.ledger.problems, "League"):
        event = _event_of(error, standings.ledger)
        found.setdefault(f"the event {event}" if event else "every event", []).append(error)
    ledger = standings.ledger
    if ledger.tournaments.circuits and (errors := circuit_errors(finished_tournaments(standings), ledger)):
        told = {error for some in found.values() for error in some}
        found["the circuits"] = [error for error in errors if error not in told]
    for name, further in standings.lists.items():
        if errors := stopping(further.problems, name):
            found[f"the list {name}"] = errors
    if errors := stopping(standings.ledger.problems, "Changes"):
        found["the changes since the last issue"] = errors
    return found


def errors_of_event(ledger: Ledger, name: str) -> list[Problem]:
    """Returns the errors that stop one event."""
    errors = stopping(ledger.problems, "League")
    return [error for error in errors if name_key(_event_of(error, ledger)) in ("", name_key(name))]
