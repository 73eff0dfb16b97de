"""dipxl poll"""

from argparse import Namespace

from dipxl.books.book import Source
from dipxl.cli.formats import as_csv, as_table
from dipxl.cli.terminal import consent, printable, progress, say, say_notices, say_problems
from dipxl.disk.opening import open_source
from dipxl.disk.output_guard import check_separate, save_output
from dipxl.model.grid import Grid
from dipxl.model.problems import DataError, Problem, Refusal, stopping
from dipxl.model.words import listing
from dipxl.polls import result_tables
from dipxl.polls.counting import count_ballots
from dipxl.polls.reading import has_ballots, read_polls
from dipxl.reading.cells import called
from dipxl.reports.checks import worst_first

SHEET = "Ballots"


def _ballots(source: Source) -> Grid:
    """The sheet called Ballots, or else the only one that could be it."""
    names = source.sheet_names()
    grids = [source.read(name) for name in (names if len(names) == 1 else called(SHEET, names))]
    grids = grids or list(filter(has_ballots, map(source.read, names)))
    if len(grids) != 1:
        raise Refusal(
            f"{source.name} has no sheet that is plainly the ballots (it has {listing(names)}). "
            f"Put all the votes on one sheet, and call it {SHEET}."
        )
    return grids[0]


def run(args: Namespace) -> int:
    if args.output:
        check_separate(args.output, args.ballots, ".xlsx", ".csv")
    progress("Counting the ballots")
    problems: list[Problem] = []
    read = read_polls(_ballots(open_source(args.ballots, SHEET)), problems)
    if stopping(problems):
        raise DataError(worst_first(problems))
    counts = list(map(count_ballots, read))
    tables = result_tables.build(counts)
    say_problems(worst_first(problems))
    # There is no other list of the void ballots, so this one is never cut short.
    for void in worst_first(void for count in counts for void in count.voids):
        say(str(void))
    progress("")
    if not args.output:
        print("\n".join(map(as_table, tables)), end="")
        return 0
    if args.output.suffix.lower() == ".csv":
        data = as_csv(result_tables.as_one(tables)).encode("utf-8-sig")
    else:
        from dipxl.books.tables_workbook import workbook_of

        data = workbook_of(tables)
    say_notices(save_output(args.output, data, args.ballots, consent))
    print(printable(f"Wrote {args.output}: {listing(table.title for table in tables)}."))
    return 0
