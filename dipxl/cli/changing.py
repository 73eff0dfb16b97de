"""The other commands that make or change a workbook. Each takes the parsed arguments, and returns the exit status."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.wording import as_change, as_conflict, as_kept
from dipxl.cli.terminal import consent, printable, progress, say, say_problems
from dipxl.cli.updating import summarise
from dipxl.jobs import adding, starting
from dipxl.jobs.files.merging import Merged, merge_files
from dipxl.jobs.files.opening import open_book, open_source, read_file
from dipxl.jobs.files.updating import save_updated
from dipxl.jobs.forgetting import WHAT_IS_KEPT, forget_in_file
from dipxl.jobs.importing import import_files
from dipxl.jobs.seating import seat
from dipxl.model.powers import POWERS
from dipxl.model.problems import DataError
from dipxl.model.words import count
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.stock.contents import Contents

#: What only my copy has is no news, and may be most of the list.
_MOST_KEPT = 20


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


def _print_list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        print(printable(heading), *(f"  {printable(line)}" for line in lines), "", sep="\n")


def run_forget(args: Namespace) -> int:
    """Forgets a player, and prints where his name still is."""
    forgot = forget_in_file(args.book, args.name, progress)
    progress("")
    print(printable(f"{args.name} is now {forgot.name}. {WHAT_IS_KEPT}"), end="\n\n")
    _print_list("These are your own, and still name him:", forgot.places)
    _print_list("These files still name him. Delete those that you do not need:", list(map(str, forgot.files)))
    return summarise(forgot.outcome, f"Updated {args.book.name}.")


def _conflict(each: Difference, is_one_of_several: bool) -> str:
    """A conflict and, if it is whether two games are one, what to type for each answer."""
    if each.kind != "unsure":
        return as_conflict(each)
    rows = f"{each.old_row + 1}={each.new_row + 1}"
    rows = f'"{each.source}:{rows}"' if is_one_of_several else rows
    return f"{as_conflict(each)} Merge again with --same-game {rows} if they are one, or else --two-games {rows}."


def _print_copy(merged: Merged, mine: Path, theirs: str, is_one_of_several: bool) -> None:
    parts = merged.taken, merged.kept, merged.conflicts
    taken, kept, conflicts = ([each for each in some if each.source == theirs] for some in parts)
    _print_list(f"Taken from {theirs}:", [as_change(each) for each in taken] or ["Nothing"])
    lines = [as_kept(each) for each in sorted(kept, key=lambda each: not each.why)[:_MOST_KEPT]]
    if len(kept) > len(lines):
        lines.append(f"And {len(kept) - len(lines):,} more; dipxl diff lists them all")
    _print_list(f"Not in {theirs}, and kept:" if is_one_of_several else f"Only in {mine}, and kept:", lines)
    against = f" with {theirs}" if is_one_of_several else ""
    _print_list(
        f"Conflicts{against}, in which yours was kept:", [_conflict(each, is_one_of_several) for each in conflicts]
    )


def run_merge(args: Namespace) -> int:
    """Merges other copies into a workbook, and prints what was taken, kept and in conflict."""
    try:
        merged = merge_files(args.mine, args.theirs, args.output, progress, consent, args.same_game, args.two_games)
    except DataError as error:
        say_problems(error.problems)
        say("dipxl: Nothing was merged. Mend those cells, then try again.")
        return 1
    progress("")
    for warning in merged.warnings:
        print(printable(warning), end="\n\n")
    for theirs in merged.sources:
        _print_copy(merged, args.mine, theirs, len(args.theirs) > 1)
    _print_list("Notes:", merged.notes[len(merged.warnings) :])
    name = (args.output or args.mine).name
    status = summarise(merged.outcome, f"Wrote {name}." if args.output else f"Merged into {name}.", shows_edits=False)
    if merged.conflicts:
        say(f"dipxl: {count(len(merged.conflicts), 'conflict')} to settle in {name}; then Update it.")
    return int(bool(status or merged.conflicts))
