"""The command `dipxl forget`."""

from argparse import Namespace

from dipxl.cli.terminal import print_list, printable, progress
from dipxl.cli.updating import summarise
from dipxl.jobs.forgetting import WHAT_IS_KEPT, forget_in_file


def run_forget(args: Namespace) -> int:
    """Forgets a player, and prints where his name still is."""
    forgot = forget_in_file(args.book, args.name, progress)
    progress("")
    print(printable(f"{args.name} is now {forgot.name}. {WHAT_IS_KEPT}"), end="\n\n")
    print_list("These are your own, and still name him:", forgot.places)
    print_list("These files still name him. Delete those that you do not need:", list(map(str, forgot.files)))
    return summarise(forgot.outcome, f"Updated {args.book.name}.")
