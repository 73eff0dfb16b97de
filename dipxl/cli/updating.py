"""The command `dipxl update`, and the summary of an Update with which other commands end too."""

import sys
from argparse import Namespace

from dipxl import excel
from dipxl.changes.lineage import edits
from dipxl.cli.tables import as_lines
from dipxl.cli.terminal import consent, printable, progress, say, say_notices, say_problems
from dipxl.jobs import pipeline
from dipxl.jobs.files.updating import update_file
from dipxl.jobs.pipeline import standings_of
from dipxl.model.circuits import CIRCUIT_STANDINGS
from dipxl.rating.standings import TOP_BOARD_SIZE
from dipxl.reports.checks import tally

_MOST_EDITS = 20
_UPDATED_IN_EXCEL = "Updated {} in Excel; save it there. If AutoSave is on, that saves it at once."


def _print_edits(outcome: pipeline.Outcome) -> None:
    print(f"\nSince the last Update: {edits.tally(outcome.edits)}.")
    found = edits.in_words(outcome.edits)
    for line in found[:_MOST_EDITS]:
        print(f"  {printable(line)}")
    if len(found) > _MOST_EDITS:
        print(f"  And {len(found) - _MOST_EDITS:,} more")


def summarise(outcome: pipeline.Outcome, headline: str, shows_edits: bool = True) -> int:
    """Print what an update came to, and return the exit status."""
    progress("")
    say_problems([problem for problem in outcome.problems if problem.level != "note"])
    say_notices(outcome.notices)
    ratings = outcome.tables.get("Ratings")
    if ratings is None:
        say(f"The reports were NOT UPDATED. The Checks sheet lists what to mend: {tally(outcome.problems)}")
        return 1
    print(printable(f"{headline} {ratings.summary} Checks: {tally(outcome.problems).lower()}"))
    if shows_edits and outcome.edits:
        _print_edits(outcome)
    if ratings.rows:
        top = ratings._replace(columns=ratings.columns[:4], rows=[row[:4] for row in ratings.rows[:TOP_BOARD_SIZE]])
        print(f"\n{as_lines(top)}", end="")
    elif circuits := outcome.tables.get(CIRCUIT_STANDINGS):
        print(printable(f"See {circuits.name}. {circuits.summary}"))
    if "Published" in outcome.tables:
        print("\n" + printable(f"Published {standings_of(outcome).settings.latest_issue}."))
    for path in outcome.bulletins:
        print(printable(f"Wrote {path}"))
    return int(outcome.has_errors)


def run_update(args: Namespace) -> int:
    """Updates a workbook: inside Excel if it is open there, and otherwise on the file."""
    if sys.platform in excel.EXCEL_PLATFORMS and not args.output:
        from dipxl.excel.button import update_if_open

        if outcome := update_if_open(args.book, progress):
            done = _UPDATED_IN_EXCEL if outcome.changed else "{} is up to date in Excel."
            return summarise(outcome, done.format(args.book.name))
    outcome = update_file(args.book, args.output, progress, consent)
    name = (args.output or args.book).name
    return summarise(outcome, f"Updated {name}." if outcome.changed or args.output else f"{name} is up to date.")
