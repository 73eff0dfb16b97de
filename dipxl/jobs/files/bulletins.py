"""Bulletins as files: which format a name stands for, and where they may not go."""

import os
from contextlib import suppress
from pathlib import Path

from dipxl.jobs.pipeline import Outcome, standings_of
from dipxl.model.problems import Refusal, stopping
from dipxl.model.words import listing
from dipxl.rating import issues
from dipxl.rating.standings import Standings
from dipxl.reading.importers.importer import WORKBOOK_SUFFIXES
from dipxl.workbook.saving import BACKUP_FOLDER


def form_for(output: Path | None, asked: str | None) -> str:
    """Returns the format that was asked for, or else the one that the file's ending stands for."""
    ending = output.suffix.lower() if output else ""
    by_ending = "xlsx" if ending in WORKBOOK_SUFFIXES else "html" if ending in (".html", ".htm") else "text"
    form = asked or by_ending
    if form == "xlsx" and ending != ".xlsx":
        raise Refusal("The players' workbook needs a file whose name ends in .xlsx. Add, for example: -o players.xlsx")
    if output and form != "xlsx" and by_ending == "xlsx":
        kind, right = ("text", ".txt") if form == "text" else ("html", ".html")
        raise Refusal(f"{output.name} would hold {kind}, which Excel cannot open. End its name in {right}.")
    return form


def _reminder(workbook: Path) -> Path:
    """Returns the empty file that stands for the bulletins of a workbook's latest issue, while they are not written."""
    return workbook.parent / BACKUP_FOLDER / f"{workbook.name} - bulletins to write"


def _remind(workbook: Path) -> bool:
    with suppress(OSError):
        _reminder(workbook).parent.mkdir(exist_ok=True)
        _reminder(workbook).touch()
    return _reminder(workbook).exists()


def _with_bulletins_owed(outcome: Outcome, workbook: Path) -> Outcome:
    """Returns the outcome with the latest issue's bulletins, or with a notice if the list has moved on since."""
    from dipxl.publishing import issue_files

    standings = standings_of(outcome)
    ledger = standings.ledger
    if not ledger.issues:
        return outcome
    latest, today = ledger.issues[-1], issues.today(standings)
    if issues.line_changes(latest, today) or any(issues.game_changes(latest, today)):
        notice = f"The bulletins of {latest.name} were never written, and the list has moved on. Publish a new issue."
        return outcome._replace(notices=[*outcome.notices, notice])
    settings = ledger.settings._replace(latest_issue=latest.name, editorial=latest.editorial)
    due = ledger._replace(issues=ledger.issues[:-1], settings=settings)
    return outcome._replace(bulletin_files=issue_files(Standings(due), workbook.name))


def with_bulletins_saved(outcome: Outcome, workbook: Path) -> Outcome:
    """Write the bulletins of an issue that was just frozen beside its workbook, or any that an earlier Update owes."""
    is_owed = os.path.exists(_reminder(workbook)) and not stopping(outcome.problems, "Published")
    if is_owed and not outcome.bulletin_files:
        outcome = _with_bulletins_owed(outcome, workbook)
    try:
        outcome = _saved(outcome, workbook) if outcome.bulletin_files else outcome
    except KeyboardInterrupt:
        later = " The next Update writes them." if _remind(workbook) else ""
        raise Refusal(
            f"Stopped. The issue is published in {workbook.name}, but its bulletins are not all written.{later}"
        ) from None
    if is_owed:
        with suppress(OSError):
            _reminder(workbook).unlink()
    return outcome


def _saved(outcome: Outcome, workbook: Path) -> Outcome:
    # Few Updates publish, and the others need not wait for these to load.
    from dipxl.jobs.files.output_guard import save_output

    written: list[Path] = []
    notices = list(outcome.notices)
    failed: dict[str, Refusal] = {}
    for name, data in outcome.bulletin_files.items():
        path = workbook.with_name(name)
        try:
            notices += save_output(path, data, workbook)
            written.append(path)
        except Refusal as why:
            failed[path.name] = why
    if failed:
        name, why_not = next(iter(failed.items()))
        is_site = name == list(outcome.bulletin_files)[-1]
        again = "--format site -o site.html" if is_site else f"-o bulletin{Path(name).suffix}"
        issue = standings_of(outcome).settings.latest_issue
        later = " The next Update writes it." if _remind(workbook) else ""
        raise Refusal(
            f"{workbook.name} was updated and {issue} is published, but the bulletin "
            f"was not written as {listing(failed, 'or')}. {why_not}{later} To get the bulletin, save the workbook "
            f'if it is open, and run: dipxl bulletin "{workbook}" {again}'
        )
    return outcome._replace(bulletins=tuple(written), notices=notices)
