"""The commands that only read a keeper's file. Each takes the parsed arguments, and returns the exit status."""

from argparse import Namespace
from itertools import groupby
from textwrap import fill

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.diff import compare
from dipxl.changes.copies.wording import as_change
from dipxl.cli.tables import FORMATS, as_csv, as_lines, as_table
from dipxl.cli.terminal import consent, printable, progress, say, say_notices, say_problems, say_warnings
from dipxl.jobs import loading, pipeline
from dipxl.jobs.files import bulletins
from dipxl.jobs.files.opening import open_source
from dipxl.jobs.files.output_guard import check_separate, save_output
from dipxl.jobs.pipeline import standings_of
from dipxl.jobs.polls import result_tables
from dipxl.jobs.polls.counting import count_ballots
from dipxl.jobs.polls.reading import has_ballots, read_polls
from dipxl.model.grid import Grid
from dipxl.model.problems import PRIVACY, DataError, Problem, Refusal, stopping
from dipxl.model.words import count, listing
from dipxl.publishing import render
from dipxl.publishing.edition import edition_of
from dipxl.publishing.event import event_bulletin, event_paper
from dipxl.publishing.omissions import omissions
from dipxl.rating.standings import Standings
from dipxl.reading.cells.values import called, word_key
from dipxl.reading.columns import explaining
from dipxl.reports.checks import abridged, worst_first
from dipxl.reports.registry import REPORTS
from dipxl.workbook.book import Source
from dipxl.workbook.tables_workbook import workbook_of

_BALLOTS = "Ballots"


def run_check(args: Namespace) -> int:
    """Prints how the columns were read, and the Checks."""
    progress("Reading the games")
    ledger, past = loading.with_past(open_source(args.file), dict(args.set))
    outcome = pipeline.reckon(ledger, progress=progress)
    if not stopping(outcome.problems):
        outcome = pipeline.with_problems(outcome, past.problems(standings_of(outcome)))
    progress("")
    for line in explaining.lines(ledger):
        print(printable(line))
        if line.strip() == explaining.ADVICE and "Settings" not in ledger.workings:
            print('  Or, for one run: --set "Column: Fin=Finished"')
    for problem in abridged(outcome.problems):
        print(printable(str(problem)))
    print(printable(outcome.tables["Checks"].summary))
    if outcome.has_errors:
        say(f"dipxl: {args.file.name} has errors.")
    return int(outcome.has_errors)


def run_show(args: Namespace) -> int:
    """Prints one report."""
    progress("Reading the games")
    ledger = loading.load(open_source(args.file), dict(args.set))
    names = [*(report.name for report in REPORTS), "Checks"]
    lists = [each.name for each in ledger.lists]
    name = next((name for name in (*names, *lists) if word_key(name) == word_key(args.sheet)), None)
    if name is None:
        raise Refusal(f"There is no report called {args.sheet}. Choose {listing([*names, *lists], 'or', most=40)}.")
    which, name = (args.list, name) if name in names else (name, "Ratings")
    reports = [report for report in REPORTS if report.name == name]
    if reports:
        ledger = pipeline.narrowed(ledger, which)._replace(lists=())
    outcome = pipeline.reckon(ledger, reports or None, progress)
    progress("")
    if reports and stopping(outcome.problems, name):
        raise DataError(stopping(outcome.problems, name))
    say_warnings(outcome.problems if reports else [])
    print(FORMATS[args.format](outcome.tables.get(name) or reports[0].emptied(standings_of(outcome))), end="")
    return int(not reports and outcome.has_errors)


def run_diff(args: Namespace) -> int:
    """Prints what differs between two copies, and the ratings that move."""
    progress("Reading both copies")
    old, new = (Copy(str(path), open_source(path), dict(args.set)) for path in (args.old, args.new))
    progress("Comparing")
    found, moved, errors = compare(old, new)
    progress("")
    print(printable(f"{count(len(found), 'difference') if found else 'No differences'} from {old.name} to {new.name}."))
    for sheet, some in groupby(found, lambda each: each.sheet):
        print(f"\n{printable(sheet)}", *(f"  {printable(as_change(each))}" for each in some), sep="\n")
    if moved is None:
        say_problems(errors)
        say("dipxl: The ratings cannot be compared, and a difference may be missed, until those errors are mended.")
        return 1
    if moved.rows:
        print(f"\nRatings\n{as_lines(moved)}", end="")
    elif found:
        print("\nNo rating moves.")
    return 0


def _bulletin_format(args: Namespace) -> str:
    if (args.paper and args.event is None) or (args.round is not None and not args.paper):
        raise Refusal("--paper needs --event NAME, and --round needs --paper.")
    form = bulletins.form_for(args.output, args.format)
    if args.paper and form != "html" and (args.output or args.format):
        raise Refusal("The papers are a web page to print. Add, for example: -o papers.html")
    if form == "site" and (args.event is not None or args.revision):
        raise Refusal("The site holds every list and event in full. Leave out --event and --revision.")
    return form


def _bulletin_file(args: Namespace, standings: Standings, form: str) -> bytes:
    if args.paper:
        return event_paper(standings, args.event, args.round)
    if args.event is not None:
        return event_bulletin(standings, args.event, form)
    return render(edition_of(standings, args.revision), form)


def run_bulletin(args: Namespace) -> int:
    """Prints or saves a bulletin, an event's papers or the players' site."""
    form = _bulletin_format(args)
    progress("Reading the games")
    standings = pipeline.rate(loading.load(open_source(args.file), dict(args.set)), args.list)
    progress("Writing the bulletin")
    data = _bulletin_file(args, standings, form)
    if args.output:
        say_notices(save_output(args.output, data, args.file, consent))
    progress("")
    print(printable(f"Wrote {args.output}") if args.output else data.decode().rstrip("\n"))
    left_out = omissions(standings) if args.event is None else {}
    for what, errors in left_out.items():
        say_problems(errors)
        say(f"dipxl: This leaves out {what}.")
    say_problems([each for each in standings.problems if each.kind == PRIVACY])
    say_warnings([each for each in standings.problems if each.kind != PRIVACY])
    return int(bool(left_out))


def run_study(args: Namespace) -> int:
    """Saves the parameter study, and prints its findings."""
    from dipxl.jobs.study import as_workbook, study

    check_separate(args.output, args.file, ".xlsx")
    progress("Reading the games")
    standings = pipeline.rate(loading.load(open_source(args.file), dict(args.set)), args.list)
    say_warnings(standings.problems)
    tables = study(standings, progress)
    progress("Writing the study")
    say_notices(save_output(args.output, as_workbook(tables), args.file, consent))
    progress("")
    print(printable(f"Wrote {args.output}. {tables[0].summary}"))
    for topic, finding in tables[0].rows:
        print(f"\n{fill(f'{topic}: {finding}', 79)}")
    return 0


def _ballots(source: Source) -> Grid:
    """The sheet called Ballots, or else the only one that could be it."""
    names = source.sheet_names()
    grids = [source.read(name) for name in (names if len(names) == 1 else called(_BALLOTS, names))]
    grids = grids or list(filter(has_ballots, map(source.read, names)))
    if len(grids) != 1:
        raise Refusal(
            f"{source.name} has no sheet that is plainly the ballots (it has {listing(names)}). "
            f"Put all the votes on one sheet, and call it {_BALLOTS}."
        )
    return grids[0]


def run_poll(args: Namespace) -> int:
    """Counts a poll's ballots, and prints or saves the results."""
    if args.output:
        check_separate(args.output, args.ballots, ".xlsx", ".csv")
    progress("Counting the ballots")
    problems: list[Problem] = []
    read = read_polls(_ballots(open_source(args.ballots, _BALLOTS)), problems)
    if stopping(problems):
        raise DataError(worst_first(problems))
    counts = list(map(count_ballots, read))
    tables = result_tables.build(counts)
    say_problems(worst_first(problems))
    # There is no other list of the void ballots, so this one is never cut short.
    for void in worst_first(void for poll in counts for void in poll.voids):
        say(str(void))
    progress("")
    if not args.output:
        print("\n".join(map(as_table, tables)), end="")
        return 0
    if args.output.suffix.lower() == ".csv":
        data = as_csv(result_tables.as_one(tables)).encode("utf-8-sig")
    else:
        data = workbook_of(tables)
    say_notices(save_output(args.output, data, args.ballots, consent))
    print(printable(f"Wrote {args.output}: {listing(table.title for table in tables)}."))
    return 0
