"""This module reads the Places sheet: the final order of each tournament.

An error here stops only Circuit Standings.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dipxl.model.circuits import CIRCUIT_STANDINGS, MOST_PLACES, PLACE_FIELDS, FinalOrder, Placing
from dipxl.model.events import MOST_EVENTS, Rules
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.slips import EventNames
from dipxl.reading.cells.values import Unreadable, needed_text, number, plain, text
from dipxl.reading.columns.labels import is_only_a_label
from dipxl.reading.columns.sheet import Sheet, rows_with_dittos
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.roster import Roster

#: A sheet without all three of these is the keeper's own.
NEEDED = ("Event", "Player", "Place")
_PLACE = r"(?i)(?:=|t-?|joint |equal )? ?0*([1-9][0-9]{0,5})(?:st|nd|rd|th|\.)? ?(?:=|t|\(?tied?\)?)?"
_UNRANKED = frozenset({"-", "–", "unranked", "nc", "nr", "dnf", "dq"})


def read_place(cell: Cell) -> int | None:
    """Read a place such as `3`, `3rd`, `3=` or `T3`. None is for a blank, or a player who is unranked."""
    typed = plain(cell)
    if not typed or typed.lower() in _UNRANKED:
        return None
    if not (found := re.fullmatch(_PLACE, typed)):
        raise Unreadable(f"Found {quoted(typed)}. Type his place, from 1 for the winner, or - if he was unranked.")
    return int(found[1])


def places_sheet(grids: Mapping[str, Grid], problems: list[Problem], hints: Hints) -> Sheet | None:
    """Return Places, if the workbook has it under dipxl's headers. Its later problems go into `problems`."""
    if "Places" not in grids:
        return None
    sheet = Sheet(grids["Places"], PLACE_FIELDS, [], CIRCUIT_STANDINGS, hints.stated_for("Places"))
    missing = [name for name in NEEDED if name not in sheet.columns]
    if missing and "Player" in sheet.columns and len(missing) == 1:
        message = f"This sheet has no {listing(missing)} header, so dipxl does not read it. Add one if it should."
        problems.append(Problem("warning", Spot(sheet.name, sheet.top, 0), "sheets not read", message))
    if missing:
        return None
    problems += sheet.problems
    sheet.problems = problems
    return sheet


def _with_ties_counted(sheet: Sheet, event: str, placings: Sequence[Placing]) -> Iterator[Placing]:
    """Yield the placings with each tie taking up its places, so that 1, 2, 2, 3 becomes 1, 2, 2, 4."""
    sizes = Counter(each.place for each in placings if each.place)
    true, free = dict[int | None, int](), 1
    for place in sorted(sizes):
        true[place] = max(place, free)
        free = true[place] + sizes[place]
    moved = next((each for each in placings if true.get(each.place) != each.place), None)
    if moved and moved.spot:
        message = (
            f"Too many in {event} are above {moved.player} for him to have place {moved.place}, so it is read as "
            f"{true[moved.place]}. After a tie for 2, the next is 4. Check the places above his."
        )
        sheet.report("warning", moved.spot.row, "Place", "places after a tie", message)
    return (each._replace(place=true.get(each.place)) for each in placings)


def _doubt_names(sheet: Sheet, orders: Sequence[FinalOrder], events: Mapping[str, Rules]) -> None:
    """Warn of each event that is not on Events, and is one slip from one that is, or from a larger one here."""
    known = {key: rules.name for key, rules in events.items()}
    names = EventNames(known)
    for order in sorted(orders, key=lambda order: -len(order.placings)):
        key = name_key(order.event)
        if key not in known and (meant := names.meant_by(key)):
            message = (
                f"{quoted(order.event)} is read as another event than {known[meant]}. If they are one, mend the name. "
                "If they are two, list both on Events."
            )
            sheet.report("warning", order.spot.row, "Event", "events that look alike", message)
        known.setdefault(key, order.event)
        names.add(key)


def _refused_for_size(sheet: Sheet, row: int, rows: Sequence[tuple[int, Sequence[Cell]]]) -> tuple[FinalOrder, ...]:
    """Report a row that is past a limit. Return the events with no places, so that other sheets can still name them."""
    message = f"dipxl's limit is {MOST_PLACES:,} places in {MOST_EVENTS:,} events. Take the oldest off."
    sheet.report("error", row, "Event", "too many places", message)
    column = sheet.columns["Event"]
    first_rows = {row[column]: at for at, row in reversed(rows)}
    return tuple(
        FinalOrder(text(cell), Spot(sheet.name, at, column), ()) for cell, at in first_rows.items() if text(cell)
    )


def read_places(sheet: Sheet, events: Mapping[str, Rules], roster: Roster) -> tuple[FinalOrder, ...]:
    """Return each event's final order. Its players are put on the roster."""
    found: dict[str, dict[str, Placing]] = {}
    firsts: dict[str, tuple[str, Spot]] = {}
    sheet.refuse_rows_above(
        lambda row: (
            all(text(row[sheet.columns[name]]) for name in NEEDED)
            and isinstance(row[sheet.columns["Place"]], int | float)
        )
    )
    rows = list(rows_with_dittos(sheet))
    for at, row in rows[MOST_PLACES:]:
        if text(row[sheet.columns["Event"]]) and text(row[sheet.columns["Player"]]) and not is_only_a_label(row):
            return _refused_for_size(sheet, at, rows)
    for at, row in rows:
        if sheet.passes_over(at, row, "an event"):
            continue
        event, typed = sheet.value(at, row, "Event", needed_text), sheet.value(at, row, "Player", needed_text)
        has_place = bool(text(row[sheet.columns["Place"]]))
        if event is None or typed is None or not (typed or has_place):
            continue
        if not (event and typed):
            header, what = (
                ("Event", f"in which event {typed} was placed") if typed else ("Player", "who had this place")
            )
            sheet.report("error", at, header, "unfinished places", f"Type {what}, or clear the row.")
            continue
        key = name_key(event)
        if key not in found and len(found) >= MOST_EVENTS:
            return _refused_for_size(sheet, at, rows)
        if key not in found:
            found[key] = {}
            firsts[key] = events[key].name if key in events else event, Spot(sheet.name, at, sheet.columns["Event"])
        player = roster.meet(typed, Spot(sheet.name, at, sheet.columns["Player"]))
        if (earlier := found[key].get(player)) and earlier.spot:
            message = f"{player} already has a place in {event}, in {earlier.spot.cell}. Keep one of the two rows."
            sheet.report("error", at, "Player", "repeated places", message)
            continue
        place, points = sheet.value(at, row, "Place", read_place), sheet.value(at, row, "Points", number)
        if not has_place and points is None:
            message = f"{player} has no Place, so {event} gives him nothing. Type it, or - if he was unranked."
            sheet.report("warning", at, "Place", "missing places", message)
        found[key][player] = Placing(player, place, points, Spot(sheet.name, at, sheet.columns["Place"]))
    orders = tuple(
        FinalOrder(name, spot, tuple(_with_ties_counted(sheet, name, list(found[key].values()))))
        for key, (name, spot) in firsts.items()
    )
    _doubt_names(sheet, orders, events)
    return orders
