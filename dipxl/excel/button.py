"""An Update inside Excel: from the ribbon's button, from the command line, or from Python."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from dipxl.excel.finding import caller, open_in_excel
from dipxl.excel.update_lock import only_update
from dipxl.jobs import pipeline
from dipxl.jobs.files.bulletins import with_bulletins_saved
from dipxl.jobs.pipeline import Outcome, Progress, quietly
from dipxl.model.problems import DipxlError, Problem
from dipxl.model.words import listing
from dipxl.reports.checks import worst_first
from dipxl.workbook.live.book import LiveBook
from dipxl.workbook.live.patience import patience

#: The sheet that the add-in takes its settings from. One in a workbook outranks the add-in's own.
SETTINGS_SHEET = "myaddin.conf"
#: The kind of the warnings that are about Excel and not the data, and so are not on Checks.
ABOUT_EXCEL = "about Excel"


def update_book(book: Any, progress: Progress = quietly) -> Outcome:
    """Write the reports into an `xlwings.Book`, and show Ratings or Checks. Only the keeper or AutoSave saves it."""
    with only_update(), patience():
        live = LiveBook(book)
        with _status_bar(live.app, progress) as report_progress:
            outcome = pipeline.update(live, report_progress)
    if live.path:
        outcome = with_bulletins_saved(outcome, live.path)
    warnings = [Problem("warning", None, ABOUT_EXCEL, message) for message in _warnings(live, outcome)]
    return outcome._replace(problems=worst_first([*outcome.problems, *warnings]))


@contextmanager
def _status_bar(app: Any, progress: Progress) -> Iterator[Progress]:
    """A Progress that shows in Excel as well. The status bar is then given back."""

    def show(text: str | bool) -> None:
        with suppress(Exception):  # If Excel is busy, the next read says so in plain words.
            app.status_bar = text

    def report_progress(stage: str) -> None:
        progress(stage)
        show(f"dipxl: {stage}...")

    try:
        yield report_progress
    finally:
        show(False)


def _warnings(live: LiveBook, outcome: Outcome) -> Iterator[str]:
    if outcome.changed and not live.path:
        yield (
            f"{live.name} is not saved on this computer, so no backup was made. For backups, save it in a folder "
            "on this computer."
        )
        if "Published" in outcome.tables:
            yield "The issue is frozen, but its bulletin was not written. Save the workbook, then run dipxl bulletin."
    if live.failures:
        yield f"The figures are written, but Excel would not set {listing(live.failures)}."
    if SETTINGS_SHEET in map(str.lower, live.sheet_names()):
        yield (
            f"The sheet {SETTINGS_SHEET}, which may be hidden, can make the Update button run a program other "
            "than dipxl. Unless you put it there yourself, delete it."
        )


def update_if_open(path: Path, progress: Progress = quietly) -> Outcome | None:
    """Update a file inside Excel. None, with nothing done, if it is not open there."""
    progress("Looking for it in Excel")
    book = open_in_excel(path)
    return None if book is None else update_book(book, progress)


def press() -> None:
    """Updates the workbook in which the button was pressed. What Checks cannot say goes in a message box."""
    book, app = caller()
    try:
        outcome = update_book(book)
    except DipxlError as error:
        app.alert(str(error), "dipxl", mode="critical")
    except Exception as error:
        app.alert(f"Something unexpected went wrong ({error!r}). Please report it.", "dipxl", mode="critical")
    else:
        news = [problem.message for problem in outcome.problems if problem.kind == ABOUT_EXCEL]
        if outcome.bulletins:
            names = listing(path.name for path in outcome.bulletins)
            news.append(
                f"The issue is frozen, and {names} are in {outcome.bulletins[0].parent}. Now save. If AutoSave is on, "
                "that saves it at once."
            )
        if news:
            app.alert("\n\n".join(news), "dipxl", mode="info")
