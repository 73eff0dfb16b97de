"""Bulletins as files: which format a name stands for, and where they may not go."""

from pathlib import Path

from dipxl.jobs.pipeline import Outcome, standings_of
from dipxl.model.problems import Refusal
from dipxl.model.words import listing
from dipxl.reading.importers.importer import WORKBOOK_SUFFIXES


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


def with_bulletins_saved(outcome: Outcome, workbook: Path) -> Outcome:
    """Write the bulletins of an issue that was just frozen beside its workbook."""
    if not outcome.bulletin_files:
        return outcome
    # Few Updates publish, and the others need not wait for these to load.
    from dipxl.jobs.files.output_guard import save_output
    from dipxl.publishing import file_name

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
        is_site = name.startswith(file_name(workbook.name, "site").removesuffix(".html"))
        again = "--format site -o site.html" if is_site else f"-o bulletin{Path(name).suffix}"
        issue = standings_of(outcome).settings.latest_issue
        raise Refusal(
            f"{workbook.name} was updated and {issue} is published, but the bulletin "
            f"was not written as {listing(failed, 'or')}. {why_not} To get the bulletin, save the workbook if it "
            f'is open, and run: dipxl bulletin "{workbook}" {again}'
        )
    return outcome._replace(bulletins=tuple(written), notices=notices)
