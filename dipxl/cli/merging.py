"""The command `dipxl merge`."""

from argparse import Namespace
from pathlib import Path

from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.wording import as_change, as_conflict, as_kept
from dipxl.cli.terminal import consent, print_list, printable, progress, say, say_problems
from dipxl.cli.updating import summarise
from dipxl.jobs.files.merging import Merged, merge_files
from dipxl.model.problems import DataError
from dipxl.model.words import count

#: What only my copy has is no news, and may be most of the list.
_MOST_KEPT = 20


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
    print_list(f"Taken from {theirs}:", [as_change(each) for each in taken] or ["Nothing"])
    lines = [as_kept(each) for each in sorted(kept, key=lambda each: not each.why)[:_MOST_KEPT]]
    if len(kept) > len(lines):
        lines.append(f"And {len(kept) - len(lines):,} more; dipxl diff lists them all")
    print_list(f"Not in {theirs}, and kept:" if is_one_of_several else f"Only in {mine}, and kept:", lines)
    against = f" with {theirs}" if is_one_of_several else ""
    print_list(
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
    print_list("Notes:", merged.notes[len(merged.warnings) :])
    name = (args.output or args.mine).name
    status = summarise(merged.outcome, f"Wrote {name}." if args.output else f"Merged into {name}.", shows_edits=False)
    if merged.conflicts:
        say(f"dipxl: {count(len(merged.conflicts), 'conflict')} to settle in {name}; then Update it.")
    return int(bool(status or merged.conflicts))
