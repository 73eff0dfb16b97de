"""dipxl check"""

from argparse import Namespace

from dipxl import pipeline
from dipxl.cli.terminal import printable, progress, say
from dipxl.disk.opening import open_source
from dipxl.reading import explaining
from dipxl.reports.checks import abridged


def run(args: Namespace) -> int:
    progress("Reading the games")
    outcome = pipeline.reckon(pipeline.load(open_source(args.file), dict(args.set)), progress=progress)
    progress("")
    ledger = outcome.standings.ledger
    for line in explaining.lines(ledger.layout):
        print(printable(line))
    if ledger.layout.workings.keepers_columns and "Settings" not in ledger.workings:
        print('  Or, for one run: --set "Column: Fin=Finished"')
    for problem in abridged(outcome.problems):
        print(printable(str(problem)))
    print(printable(outcome.tables["Checks"].summary))
    if outcome.has_errors:
        say(f"dipxl: {args.file.name} has errors.")
    return int(outcome.has_errors)
