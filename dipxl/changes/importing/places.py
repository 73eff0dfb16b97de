"""Adds the places of another file to a workbook. A player's place in an event is never added twice, or changed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dipxl.model.circuits import CIRCUIT_STANDINGS, Placing
from dipxl.model.edits import AddRows, Edit, SetSetting, Values
from dipxl.model.grid import Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.model.words import count, listing
from dipxl.reading.importers.exports import NO_GAMES
from dipxl.reading.importers.places import FIRST_CIRCUIT
from dipxl.reading.ledger import read_ledger
from dipxl.reading.sheets.hints import READ
from dipxl.reading.sheets.places import NEEDED

#: The columns of Events that come along with an event's places.
_OF_AN_EVENT = ("Finished", "Rounds", "Players", "Weight", "World championship")


class NewPlaces(NamedTuple):
    """What a file's places come to."""

    edits: list[Edit]
    added: int
    #: What was added, and what was not, in sentences.
    lines: list[str]


def _place_in_words(placing: Placing) -> str:
    place = f"place {placing.place}" if placing.place else "no place"
    return place if placing.points is None else f"{place} and {placing.points:g} points"


def _typed_on(sheet: str, rows: list[Values], ledger: Ledger) -> Iterator[Edit]:
    """The edits that add rows to Places or Circuits, and see that a new sheet is read."""
    if (
        rows
        and ledger.layout.workings.grid.is_unsettled
        and not (sheet in ledger.workings and ledger.workings[sheet].is_read)
    ):
        yield SetSetting(f"Sheet: {sheet}", READ)
    yield AddRows(sheet, rows)


def _event_rows(coming: Ledger, ledger: Ledger) -> Iterator[Values]:
    """A row of Events for each of the file's placed events that it says more about, and that the workbook lacks."""
    for order in coming.tournaments.orders:
        rules = coming.tournaments.events.get(name_key(order.event))
        if rules and name_key(order.event) not in ledger.tournaments.events:
            weight = None if rules.circuit_weight == 1 else rules.circuit_weight
            said = (
                rules.finished,
                rules.rounds,
                rules.ranked_players,
                weight,
                "yes" if rules.is_world_championship else None,
            )
            if values := {header: each for header, each in zip(_OF_AN_EVENT, said, strict=True) if each is not None}:
                yield {"Event": rules.name, **values}


def new_places(name: str, theirs: Mapping[str, Grid], ours: Mapping[str, Grid], ledger: Ledger) -> NewPlaces | None:
    """The places to add from the file of this name, or None if it has none. Raises DataError if they have errors.

    `theirs` and `ours` are the input sheets of the file and of the workbook, whose aliases the file is read with.
    """
    if "Places" not in theirs:
        return None
    grids = {sheet: grid for sheet, grid in theirs.items() if sheet in ("Places", "Events", "Settings")}
    coming = read_ledger({"Games": NO_GAMES, **grids, **({"Players": ours["Players"]} if "Players" in ours else {})})
    if errors := [each for each in stopping(coming.problems, CIRCUIT_STANDINGS) if each.stops]:
        raise DataError([each._replace(message=f"{each.message} (In {name}.)") for each in errors])
    if not coming.tournaments.orders:
        return None
    sheet = ledger.workings.get("Places")
    if sheet and not sheet.columns.keys() >= set(NEEDED) and any(filled(row) for row in sheet.grid.rows if row):
        raise Refusal(
            f"The sheet {sheet.grid.name} is your own, so the places of {name} were not typed on it. Rename it."
        )
    there = {
        (name_key(order.event), name_key(each.player)): each
        for order in ledger.tournaments.orders
        for each in order.placings
    }
    rows: list[Values] = []
    known, differing = 0, []
    for order in coming.tournaments.orders:
        for each in order.placings:
            here = there.get((name_key(order.event), name_key(each.player)))
            if not here:
                rows.append(
                    {"Event": order.event, "Player": each.player, "Place": each.place or "-", "Points": each.points}
                )
            elif here.spot and (here.place != each.place or each.points not in (None, here.points)):
                differing.append(
                    f"  {each.player} in {order.event} differs from {here.spot.sheet}!{here.spot.cell}, left as it is: "
                    f"{_place_in_words(here)} here, but {_place_in_words(each)} in the file."
                )
            else:
                known += 1
    told = [
        f"{number:,} {what}" for number, what in ((known, "there already"), (len(differing), "different")) if number
    ]
    added = f"{count(len(rows), 'place')} added"
    lines = [f"{name}: {', '.join([added, *told])}.", *differing]
    edits = list(_typed_on("Places", rows, ledger))
    events = ledger.workings.get("Events")
    if dated := list(_event_rows(coming, ledger)) if rows else []:
        if events and (events.grid.is_unsettled or (events.records and not events.is_read)):
            lines.append("  Its dates and weights were not brought over. Type them on Events.")
        else:
            edits.append(AddRows("Events", dated))
    circuits = ledger.workings.get("Circuits")
    if (
        rows
        and not ledger.tournaments.orders
        and (not circuits or ("Circuit" in circuits.columns and not circuits.records))
    ):
        edits += _typed_on("Circuits", [FIRST_CIRCUIT], ledger)
        lines.append(f"  They are added up on {CIRCUIT_STANDINGS}, by the rules on Circuits.")
    if own := coming.workings["Places"].keepers_columns:
        lines.append(f"  Not brought over: the file's own {listing(own.values())}.")
    return NewPlaces(edits if rows else [], len(rows), lines)
