"""The commands that make a workbook or add to one. Each takes the parsed arguments, and returns the exit status."""

from argparse import Namespace

from dipxl.cli.terminal import consent, printable, progress, say, say_problems
from dipxl.cli.updating import summarise
from dipxl.jobs import adding, starting
from dipxl.jobs.files.opening import open_book, open_source, read_file
from dipxl.jobs.files.updating import save_updated
from dipxl.jobs.importing import import_files
from dipxl.jobs.seating import seat
from dipxl.model.powers import POWERS
from dipxl.model.problems import DataError
from dipxl.model.words import count
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.stock.contents import Contents


def run_new(args: Namespace) -> int:
    """Starts a workbook."""
    starting.check_new(args.book)
    if args.source:
        try:
            started = starting.from_source(args.book.name, open_source(args.source), progress, purpose=args.purpose)
        except DataError:
            say(f"{args.book.name} was not made. Mend {args.source.name} first:")
            raise
    else:
        started = starting.made(args.book.name, Contents() if args.empty else starting.sample(), progress, args.purpose)
    outcome = starting.save_new(args.book, started)
    progress("")
    if started.columns:
        print("\n".join(map(printable, started.columns)), end="\n\n", flush=True)
    for note in started.notes:
        say(note)
    if "Ratings" not in outcome.tables:
        say(f"Made {args.book.name}, but some of its cells need mending:")
    return summarise(outcome, f"Made {args.book.name}.")


def run_add(args: Namespace) -> int:
    """Puts some of dipxl's sheets into a workbook, and updates it."""
    name, original = args.book.name, read_file(args.book)
    progress("Adding the sheets")
    added = adding.add(name, original, args.sheets)
    outcome = save_updated(book_of(name, added.data), args.book, original, args.output, progress, consent=consent)
    progress("")
    print("\n".join(map(printable, added.notes)), flush=True)
    is_changed = outcome.changed or added.data != original or args.output
    return summarise(outcome, f"Updated {(args.output or args.book).name}." if is_changed else f"{name} is up to date.")


def run_import(args: Namespace) -> int:
    """Adds the games of other files to a workbook, and updates it."""
    name, original = args.book.name, open_book(args.book).data
    progress("Reading the games")
    try:
        imported, ledger = import_files(name, original, list(map(open_source, args.files)), args.end_games, args.add)
    except DataError:
        say(f"Nothing was added to {name}. Mend these first, or set Games with errors to set aside on Settings:")
        raise
    outcome = None
    if imported.data != original:
        outcome = save_updated(book_of(name, imported.data), args.book, original, progress=progress, as_read=ledger)
    progress("")
    print("\n".join(map(printable, imported.lines)), flush=True)
    if imported.endable:
        print(
            f"To end {'it' if len(imported.endable) == 1 else 'them'} as the file does, import again with --end-games."
        )
    for game in imported.asked:
        print(printable(f'To add {game} all the same, import again with --add "{game}".'))
    status = int(bool(imported.refused or imported.asked or imported.rows_refused))
    if not outcome:
        print(printable(f"{name} was not changed."))
        return status
    return max(summarise(outcome, f"Updated {name}."), status)


def run_seat(args: Namespace) -> int:
    """Seats an event's next round, and prints its boards."""
    name, original = args.book.name, read_file(args.book)
    progress("Seating the round")
    data, draw, is_changed, moves = seat(name, original, args.event, args.again, args.mend)
    outcome = save_updated(book_of(name, data), args.book, original, progress=progress)
    progress("")
    lines = [f"Seated round {draw.number} of {draw.event} in {name}: {count(len(draw.boards), 'board')}."]
    if not is_changed and args.mend:
        lines = [f"Round {draw.number} of {draw.event} already fits its entrants."]
    elif not is_changed:
        lines = [f"Round {draw.number} of {draw.event} came out as it was. For another draw, change the Random seed."]
    lines += [*draw.remarks, *moves]
    for number, board in zip(draw.labels, draw.boards, strict=True):
        lines += [
            "",
            f"Board {number}",
            *(f"  {power:<9}{player}" for power, player in zip(POWERS, board, strict=True)),
        ]
    print("\n".join(map(printable, lines)))
    for warning in draw.warnings:
        say(f"warning: {warning}")
    # What Next Round says of the round after this one can wait until then.
    later = outcome.tables["Next Round"].problems if "Next Round" in outcome.tables else ()
    say_problems([each for each in outcome.problems if each.level != "note" and each not in later])
    return int(outcome.has_errors)
