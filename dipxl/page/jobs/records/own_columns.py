"""Before a form adds a column to a sheet, finds those of the keeper's own that may be that very column."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from dipxl.model.columns import GAME, NOTES, RESULT, Field
from dipxl.model.grid import Cell
from dipxl.page.jobs import columns
from dipxl.page.jobs.records.record import Answers, Record
from dipxl.reading.cells.values import called, text
from dipxl.reading.columns import contents
from dipxl.reading.sheets.hints import read_hints

_TESTS = {"date": contents.is_date, "number": contents.is_number, "player": contents.is_name}


class ColumnInDoubt(TypedDict):
    """A column that the answers need and the sheet lacks, with the keeper's own columns that may be it."""

    header: str
    candidates: list[columns.ColumnMeaning]


def _may_be(field: Field, cells: Sequence[Cell], rows_a_record: int) -> bool:
    """True if a column that has these cells may be the field. An empty one may be anything."""
    if field.name == GAME.name:
        return 2 * len(set(cells)) * rows_a_record > len(cells) or not cells
    if field.holds in _TESTS:
        fitting = sum(map(_TESTS[field.holds], cells))
    elif field.choices and field.name != RESULT.name:
        return not cells or any(called(text(cell), field.choices) for cell in cells)
    else:
        fitting = sum(isinstance(cell, str) or field.is_lenient for cell in cells)
    return 2 * fitting >= len(cells)


def _undecided(record: Record) -> Iterator[tuple[columns.ColumnMeaning, list[Cell]]]:
    """Each column of the keeper's of which he has not said what it is, with its last cells."""
    ledger, view = record.desk.ledger, columns.show(record.desk)
    others = (each["columns"] for each in view["others"] if each["sheet"] == record.sheet)
    grids = {"Settings": ledger.workings["Settings"].grid} if "Settings" in ledger.workings else {}
    said = [NOTES.name, *read_hints(grids, []).stated_for(record.sheet)]
    for each in view["columns"] if record.sheet == "Games" else next(others, []):
        if not each["taken_for"] and not called(each["key"], said):
            yield each, record.latest(each["header"] or f"Column {each['letter']}")


def in_doubt(record: Record, answers: Answers) -> list[ColumnInDoubt]:
    """The columns that must be asked about before the answers are typed."""
    known, workings = {*record.table.columns, *answers["adds"]}, record.workings
    lacking = [field for header, field in record.headers_typed(answers).items() if header not in known]
    own = list(_undecided(record)) if lacking and workings.keepers_columns else []
    rows_a_record = max(map(len, workings.records.values()), default=1) if own else 1
    found = {field.name: [each for each, cells in own if _may_be(field, cells, rows_a_record)] for field in lacking}
    return [{"header": header, "candidates": candidates} for header, candidates in found.items() if candidates]
