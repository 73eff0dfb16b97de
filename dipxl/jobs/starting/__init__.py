"""Makes a new workbook, with sample games, none, or a keeper's old records.

`intake` turns old records into `Contents`, `assembling` puts those on sheets from the stock, and an Update then writes
the reports.
"""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from dipxl.jobs import pipeline
from dipxl.jobs.files.bulletins import with_bulletins_saved
from dipxl.jobs.pipeline import Outcome, Progress, quietly, standings_of
from dipxl.jobs.starting.assembling import assemble
from dipxl.jobs.starting.intake import intake_of
from dipxl.model.columns import GAME_FIELDS
from dipxl.model.events import MOST_EVENTS
from dipxl.model.games import Game
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Refusal
from dipxl.model.sample import APPLICANTS
from dipxl.model.words import listing
from dipxl.reading.cells.values import text
from dipxl.reading.importers.csv_file import CsvFile
from dipxl.workbook import saving
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.memory import Grids
from dipxl.workbook.stock.contents import EVERY_WORKBOOKS_SHEETS, Contents, Rows, purpose_called
from dipxl.workbook.stock.contents import PURPOSES as PURPOSES

_MOST_WARNINGS = 20


class Started(NamedTuple):
    """A new workbook, already updated."""

    data: bytes
    outcome: Outcome
    #: Sentences on what was not brought over as it was.
    notes: Sequence[str] = ()
    #: Which of the old columns was taken for what, a line for each.
    columns: Sequence[str] = ()


def sample_grids() -> list[Grid]:
    """The sheets of the sample: invented games, players and applicants."""
    folder = files(__name__)
    grids = [
        CsvFile(sheet, (folder / f"sample_{sheet.lower()}.csv").read_text(encoding="utf-8")).read(sheet)
        for sheet in ("Games", "Players")
    ]
    applicants = [[*applicant, "Invented applicant"] for applicant in APPLICANTS.items()]
    return [*grids, Grid("Applicants", [["Player", "Preferences", "Notes"], *applicants])]


def sample() -> Contents:
    """The contents of the sample workbook."""
    return intake_of(Grids("The sample", *sample_grids())).contents._replace(is_sample=True)


def _events(games: Rows) -> Rows:
    """A row of Events for each event that the games name."""
    headers = [field.name for field in games.seat_fields or GAME_FIELDS]
    names = (text(row[headers.index("Event")]) for row in games.rows if "Event" in headers)
    return Rows([[name] for name in {name_key(name): name for name in names if name}.values()][:MOST_EVENTS])


def made(name: str, contents: Contents, progress: Progress = quietly, purpose: str | None = None) -> Started:
    """A new workbook with these contents, updated. `purpose` is one of `PURPOSES`, or None for the usual sheets."""
    chosen = purpose_called(purpose)
    rows = dict(contents.rows)
    if "Events" in chosen.sheets:
        rows["Events"] = _events(rows.get("Games", Rows()))
    if contents.is_sample:
        rows = {sheet: body for sheet, body in rows.items() if sheet in (*EVERY_WORKBOOKS_SHEETS, *chosen.sheets)}
    progress("Drawing up the workbook")
    book = FileBook(name, assemble(contents._replace(rows=rows), chosen))
    outcome = pipeline.update(book, progress)
    return Started(book.data, outcome)


def _facts(game: Game) -> tuple[object, ...]:
    return game.status, game.rated, game.sharers, game.finished, game.centres


def from_source(
    name: str,
    source: Source,
    progress: Progress = quietly,
    overrides: Mapping[str, Cell] | None = None,
    purpose: str | None = None,
    games_sheet: str = "",
) -> Started:
    """A workbook of a keeper's old records. `overrides`, `games_sheet` and the errors are as for `intake_of`."""
    progress("Reading the games")
    intake = intake_of(source, overrides, games_sheet)
    started, notes = made(name, intake.contents, progress, purpose), list(intake.notes)
    now = set(map(_facts, standings_of(started.outcome).ledger.games))
    if changed := [game.name for game in intake.ledger.games if game.sharers and _facts(game) not in now]:
        notes.append(f"These games do not read as they did in {source.name}, so check them: {listing(changed)}.")
    # Such as a struck-out cell, whose line the new workbook does not have.
    kinds = {problem.kind for problem in started.outcome.problems}
    notes += [f"In {source.name}: {each}" for each in intake.warnings if each.kind not in kinds][:_MOST_WARNINGS]
    return started._replace(notes=notes, columns=intake.columns)


def check_new(path: Path) -> None:
    """Refuse, before any long work, a name that a new workbook cannot have."""
    if path.suffix.lower() != ".xlsx":
        raise Refusal(f"A new workbook's name must end in .xlsx, as in {path.stem or 'league'}.xlsx.")
    saving.check_absent(path)


def save_new(path: Path, started: Started) -> Outcome:
    """Save a new workbook where there is no file yet, with any bulletins beside it."""
    saving.check_absent(path)
    saving.save(path, [started.data])
    return with_bulletins_saved(started.outcome, path)


def start(path: Path, contents: Contents, progress: Progress = quietly) -> Outcome:
    """Make a new workbook with the usual sheets, and save it."""
    check_new(path)
    return save_new(path, made(path.name, contents, progress))
