"""This module reads the Circuits sheet, which has a row for each ranking that adds up tournaments.

An error here stops only Circuit Standings.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from dipxl.model.circuits import (
    CIRCUIT_FIELDS,
    CIRCUIT_STANDINGS,
    MOST_CIRCUITS,
    PERCENTILE,
    POINTS_WORDS,
    POUCH,
    Circuit,
)
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, choice, needed_text, number_or_none, whole, word_key
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.lists import read_criterion
from dipxl.reading.sheets.settings import read_day, read_months

_ADVICE = "Type percentile, typed, Pouch, or the points for each place with ; between them, as 100; 80; 70."


def _read_points(cell: Cell) -> str | tuple[float, ...]:
    typed = needed_text(cell)
    if not typed or typed[0].isalpha():
        return choice(typed, POINTS_WORDS, advice=_ADVICE) if typed else PERCENTILE
    parts = typed.rstrip("; ").split(";") if ";" in typed else re.split(r", | ", typed)
    table = [each for part in parts if (each := number_or_none(part)) is not None]
    # With no ; and no space, 100,80 may be two places or one figure.
    if isinstance(cell, date) or len(table) < len(parts) or ("," in typed and len(parts) == 1):
        raise Unreadable(f"Found {quoted(typed)}. {_ADVICE}")
    return tuple(table)


def _let_in(sheet: Sheet, at: int, row: Sequence[Cell], events: Sequence[str]) -> tuple[str, ...]:
    """Return the events that a row's filter lets in, and warn of each of its terms that matches none."""
    criterion = sheet.value(at, row, "Events", read_criterion)
    if criterion is None:
        return ()
    for term in (*criterion.wanted, *criterion.limits, *criterion.unwanted):
        if not any(map(term.matches, events)):
            message = f"{quoted(term.typed)} matches no event on Events or Places.{did_you_mean(term.typed, events)}"
            sheet.report("warning", at, "Events", "filters that match nothing", message)
    return tuple(event for event in events if criterion.accepts([event]))


def _circuit(sheet: Sheet, at: int, row: Sequence[Cell], name: str, events: Sequence[str]) -> Circuit:
    date1904 = sheet.grid.date1904
    circuit = Circuit(
        name=name,
        spot=Spot(sheet.name, at, sheet.columns["Circuit"]),
        points=sheet.value(at, row, "Points", _read_points) or PERCENTILE,
        best_events=sheet.value(
            at, row, "Best events", lambda cell: None if word_key(cell) == "all" else whole(cell, 1)
        ),
        events=_let_in(sheet, at, row, events),
        from_=sheet.value(at, row, "From", lambda cell: read_day(cell, date1904)),
        to=sheet.value(at, row, "To", lambda cell: read_day(cell, date1904, is_an_end=True)),
        months=sheet.value(at, row, "Months", read_months),
    )
    if circuit.from_ and circuit.to and circuit.from_ > circuit.to:
        sheet.report("error", at, "From", "unclear circuits", "From is after To, so no event is between. Swap them.")
    if circuit.points == POUCH and circuit.best_events:
        message = "Pouch is a rating that every event moves, so it has no best events. Clear this cell."
        sheet.report("error", at, "Best events", "unclear circuits", message)
    return circuit


def circuits_sheet(grids: Mapping[str, Grid], hints: Hints) -> Sheet | None:
    """Return Circuits, if the workbook has it under dipxl's headers. A keeper's list of venues may have Circuit too."""
    if "Circuits" not in grids:
        return None
    sheet = Sheet(grids["Circuits"], CIRCUIT_FIELDS, [], CIRCUIT_STANDINGS, hints.stated_for("Circuits"))
    return sheet if "Circuit" in sheet.columns and ("Points" in sheet.columns or not sheet.keepers_headers) else None


def read_circuits(sheet: Sheet, events: Sequence[str], problems: list[Problem]) -> tuple[Circuit, ...]:
    """Return the circuits in row order. `events` has the name of every event on Events or Places."""
    circuits: dict[str, Circuit] = {}
    for at, row in sheet.rows():
        if sheet.passes_over(at, row, "a circuit"):
            continue
        name = sheet.name_of(at, row, "Circuit", "circuit", "circuits with no name")
        if not name:
            continue
        if first := circuits.get(name_key(name)):
            message = f"{name} is already listed, in {first.spot.cell}. Keep one row, or rename one."
            sheet.report("error", at, "Circuit", "repeated circuits", message)
        elif len(circuits) >= MOST_CIRCUITS:
            message = f"There are more than {MOST_CIRCUITS} circuits, which is dipxl's limit. Take the oldest off."
            sheet.report("error", at, "Circuit", "too many circuits", message)
            break
        else:
            circuits[name_key(name)] = _circuit(sheet, at, row, name, events)
    problems += sheet.problems
    return tuple(circuits.values())
