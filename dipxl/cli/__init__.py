"""The command line: runs one command, and turns whatever goes wrong into a message and an exit status."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import NoReturn

from dipxl.cli.parser import make_parser
from dipxl.cli.terminal import GuardedStream, progress, say, say_problems
from dipxl.model.problems import DataError, DipxlError
from dipxl.workbook.saving import why

DONE, DATA_ERRORS, REFUSED = 0, 1, 2
#: The commands that are run for what they print, unless they are given a file to write.
_PRINTING = ("check", "show", "diff", "bulletin", "poll", "doctor")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    output = GuardedStream(sys.stdout)
    with redirect_stdout(output), redirect_stderr(GuardedStream(sys.stderr)):
        try:
            args = make_parser().parse_args(argv)
        except SystemExit as stop:
            status, is_printing = int(stop.code or 0), True
        else:
            status, is_printing = _run_command(args), args.command in _PRINTING and not getattr(args, "output", None)
        output.flush()
        if output.failure and (is_printing or status == REFUSED):
            say(f"dipxl: The output is cut short: {why(output.failure)}.")
            return REFUSED
        if output.failure:
            say(f"dipxl: The summary is cut short, though the work itself was done: {why(output.failure)}.")
    return status


def _command(name: str) -> Callable[[Namespace], int]:
    """The function that carries out a command. Only the module that holds it is loaded."""
    if name == "update":
        from dipxl.cli.updating import run_update

        return run_update
    if name == "merge":
        from dipxl.cli.merging import run_merge

        return run_merge
    if name == "forget":
        from dipxl.cli.forgetting import run_forget

        return run_forget
    if name in ("page", "doctor", "addin"):
        from dipxl.cli import setting_up

        return {"page": setting_up.run_page, "doctor": setting_up.run_doctor, "addin": setting_up.run_addin}[name]
    if name in ("check", "show", "bulletin", "diff", "study", "poll"):
        from dipxl.cli import reporting

        return {
            "check": reporting.run_check,
            "show": reporting.run_show,
            "bulletin": reporting.run_bulletin,
            "diff": reporting.run_diff,
            "study": reporting.run_study,
            "poll": reporting.run_poll,
        }[name]
    from dipxl.cli import changing

    return {
        "new": changing.run_new,
        "add": changing.run_add,
        "import": changing.run_import,
        "seat": changing.run_seat,
    }[name]


def _run_command(args: Namespace) -> int:
    try:
        status: int = _command(args.command)(args)
    except DataError as error:
        say_problems([problem for problem in error.problems if problem.level == "error"])
        return DATA_ERRORS
    except DipxlError as error:
        say(f"dipxl: {error}")
        return REFUSED
    except MemoryError:
        say("dipxl: The file is too large for this computer's memory. A workbook is never left half written.")
        return REFUSED
    except KeyboardInterrupt:
        say("dipxl: Stopped. A workbook is never left half written.")
        return REFUSED
    except Exception as error:
        if os.environ.get("DIPXL_DEBUG"):
            raise
        say(f"dipxl: Something unexpected went wrong ({error!r}). Set DIPXL_DEBUG=1 to see where, and report it.")
        return REFUSED
    finally:
        progress("")
    return status


def run() -> NoReturn:
    """The `dipxl` program."""
    # An update makes millions of small records and no cycles, so collecting is wasted time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status = main()
    gc.freeze()
    sys.exit(status)
