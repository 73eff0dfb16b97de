"""The Circuits screen: each circuit's rules and its standings."""

from typing import TypedDict

from dipxl.model.circuits import CIRCUIT_FIELDS, CIRCUIT_STANDINGS, POINTS_WORDS
from dipxl.model.problems import Refusal, stopping
from dipxl.page.desk import Desk
from dipxl.page.jobs.sheets import with_sheets
from dipxl.page.preview import keep_if_sound
from dipxl.page.replies import ShownProblem, ShownTable, narrowed, shown_problems, shown_table
from dipxl.page.rows import FormSheet, Question, Texts, question
from dipxl.reading.columns.labels import is_only_a_label
from dipxl.reports.events import circuit_standings as report

_USUAL = ("Circuit", "Points", "Best events")


class ShownCircuit(TypedDict):
    """A row of Circuits."""

    name: str
    row: int
    texts: Texts


class CircuitsView(TypedDict):
    """What the Circuits screen shows."""

    questions: list[Question]
    circuits: list[ShownCircuit]
    #: The circuit that is on the screen, and its standings unless there are errors.
    chosen: ShownCircuit | None
    table: ShownTable | None
    errors: list[ShownProblem]


def show(desk: Desk, name: str) -> CircuitsView:
    """The screen for the circuit of that name, or else for the first."""
    rows, circuits = FormSheet(desk.ledger, "Circuits"), desk.ledger.tournaments.circuits
    errors = stopping(desk.outcome.problems, CIRCUIT_STANDINGS)
    shown: list[ShownCircuit] = [
        {"name": each.name, "row": each.spot.row, "texts": rows.texts(each.spot.row)} for each in circuits
    ]
    at = next((at for at, each in enumerate(circuits) if each.name == name), 0)
    table = None
    if circuits and not errors:
        made = report.table(desk.standings, circuits[at : at + 1])
        used = [
            header for column, header in enumerate(made.headers) if any(row[column] is not None for row in made.rows)
        ]
        table = shown_table(narrowed(made, used[1:]))
    return {
        "questions": [
            question(each, each.name in _USUAL, POINTS_WORDS if each.name == "Points" else ())
            for each in CIRCUIT_FIELDS
        ],
        "circuits": shown,
        "chosen": shown[at] if shown else None,
        "table": table,
        "errors": shown_problems(errors),
    }


def save(desk: Desk, row: int | None, texts: Texts) -> str:
    """Save the circuit in a row, or a new one."""
    rows, name = FormSheet(desk.ledger, "Circuits"), texts.get("Circuit", "").strip()
    if not name:
        raise Refusal("Give the circuit a name, such as Grand Prix.")
    if is_only_a_label([name, *(text for header, text in texts.items() if header != "Circuit")]):
        raise Refusal(f"A row called {name} is taken for a note or total. Give the circuit another name.")
    rows.refuse_if_keepers(is_read=bool(desk.ledger.tournaments.circuits))
    edits = [rows.added([texts]) if row is None else rows.changed(row, texts), *rows.claimed_whole(desk.ledger)]
    return keep_if_sound(desk, with_sheets(desk, ("Circuits",), edits), f"Saved the circuit {name}")


def remove(desk: Desk, row: int) -> str:
    """Take the circuit in a row off Circuits. The places stay."""
    rows = FormSheet(desk.ledger, "Circuits")
    step = f"Removed the circuit {rows.texts(row).get('Circuit', '')}"
    desk.edit(rows.cleared(row), step)
    return step
