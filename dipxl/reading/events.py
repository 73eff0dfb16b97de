"""The Events sheet, with the Entrants of each event. An error on either stops only the events' reports."""

from collections.abc import Mapping, Sequence

from dipxl.model.events import ENTRANT_FIELDS, EVENT_FIELDS, MOST_EVENTS, POWER_DRAWS, Rules, Tournaments
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.report_sheets import EVENT_SHEETS
from dipxl.model.words import count
from dipxl.reading import events_cells as cells
from dipxl.reading.cells import needed_text, text, word_key
from dipxl.reading.entrants import read_entrants
from dipxl.reading.headers import Sheet
from dipxl.reading.roster import Roster

#: An error in one of these columns stops only the seating.
_FOR_SEATING = {"Events": ("Seeding", "Powers"), "Entrants": ("Rounds", "Preferences", "Keep apart", "Spare")}


def _is_ours(sheet: Sheet) -> bool:
    """A keeper's own calendar may well have an Event column, and even Rounds, among others of his own."""
    others = [word_key(sheet.headers[column]) for column in sheet.keepers_columns()]
    is_all_ours = len(sheet.columns) > 1 and set(others) <= {"", "notes"}
    return "Event" in sheet.columns and ("Scoring" in sheet.columns or len(sheet.columns) > 2 or is_all_ours)


def _with_stops(sheet: Sheet, usual_name: str) -> list[Problem]:
    seating = {sheet.columns.get(name) for name in _FOR_SEATING[usual_name]}
    return [
        each._replace(stops="Next Round" if each.spot and each.spot.column in seating else EVENT_SHEETS)
        for each in sheet.problems
    ]


def _rules(sheet: Sheet, at: int, row: Sequence[Cell], name: str) -> Rules:
    return Rules(
        name=name,
        scoring=sheet.value(at, row, "Scoring", cells.read_scoring) or "",
        spot=Spot(sheet.name, at, sheet.columns["Event"]),
        rounds=sheet.value(at, row, "Rounds", cells.read_round_count),
        best_rounds=sheet.value(at, row, "Best rounds", cells.read_count),
        weights=sheet.value(at, row, "Round weights", cells.read_weights) or (),
        tie_breaks=sheet.value(at, row, "Tie-break", cells.read_tie_breaks) or (),
        top_board=sheet.value(at, row, "Top board", cells.read_top_board) or "no",
        team_size=sheet.value(at, row, "Team size counted", cells.read_count),
        replaced_seat=sheet.value(at, row, "Replaced seat", cells.read_replaced_seat) or "as rated",
        seedings=sheet.value(at, row, "Seeding", cells.read_seedings) or (),
        powers_by=sheet.value(at, row, "Powers", cells.one_of(POWER_DRAWS)) or "preference",
    )


def _contradictions(rules: Rules) -> dict[str, str]:
    """What is wrong between the cells of one row, by the header of the cell to mend."""
    found = {}
    if rules.rounds is None:
        if rules.top_board != "no":
            found["Top board"] = "A top board is in the last round. Type how many rounds there are, under Rounds."
    else:
        has = f"{rules.name} has {count(rules.rounds, 'round')}"
        if rules.best_rounds and rules.best_rounds > rules.rounds:
            found["Best rounds"] = f"{has}, so {rules.best_rounds:,} cannot count. Type fewer, or leave it blank."
        if len(rules.weights) not in (0, rules.rounds):
            found["Round weights"] = f"{has}, and {count(len(rules.weights), 'weight')}. Type one for each round."
        if len(rules.seedings) not in (0, 1, rules.rounds):
            found["Seeding"] = f"{has}. Type one word for them all, or one for each, as mixed; standing."
    if len(rules.seedings) > 1 and rules.seedings[0] == "standing":
        found["Seeding"] = "Round 1 has no standing to go by. Begin with mixed or rating."
    return found


def _read_events(sheet: Sheet) -> dict[str, Rules]:
    events: dict[str, Rules] = {}
    for at, row in sheet.rows():
        name = sheet.value(at, row, "Event", needed_text)
        if not name:
            if name == "" and any(text(row[column]) for column in sheet.columns.values()):
                message = "This row has no Event, so it is not read. Type the event's name, or clear the row."
                sheet.report("warning", at, "Event", "rows with no event", message)
            continue
        if len(events) >= MOST_EVENTS:
            message = f"There are more than {MOST_EVENTS:,} events, which is dipxl's limit. Take the oldest off."
            sheet.report("error", at, "Event", "too many events", message)
            break
        before = len(sheet.problems)
        rules = _rules(sheet, at, row, name)
        if len(sheet.problems) == before:
            for header, message in _contradictions(rules).items():
                sheet.report("error", at, header, "unclear events", message)
        first = events.setdefault(name_key(name), rules)
        if first is not rules and first.spot:
            message = f"{name} is already listed, in {first.spot.cell}. Keep one row, or give this event another name."
            sheet.report("error", at, "Event", "repeated events", message)
    return events


def read_tournaments(grids: Mapping[str, Grid], roster: Roster, problems: list[Problem]) -> Tournaments:
    """A sheet without our headers is the keeper's own, and so is Entrants until an event is listed."""
    if "Events" not in grids:
        return Tournaments()
    sheet = Sheet(grids["Events"], EVENT_FIELDS, [])
    if not _is_ours(sheet):
        return Tournaments()
    events = _read_events(sheet)
    problems += _with_stops(sheet, "Events")
    if events and "Entrants" in grids:
        sheet = Sheet(grids["Entrants"], ENTRANT_FIELDS, [])
        if {"Event", "Player"} <= sheet.columns.keys():
            entrants = read_entrants(sheet, events, roster)
            events = {key: rules._replace(entrants=entrants[key]) for key, rules in events.items()}
            problems += _with_stops(sheet, "Entrants")
    return Tournaments(events)
