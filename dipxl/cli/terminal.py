"""Messages and progress, which go to standard error, and a guard on both standard streams."""

import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TextIO

from dipxl.model.problems import Problem
from dipxl.reports.checks import abridged, worst_first

_PROGRESS_WIDTH = 60


class GuardedStream:
    """A standard stream that notes a failure and goes quiet, so that printing never stops a command part of the way."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        #: Why some output was lost. None if it was only that its reader, such as head, had seen enough.
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            # A closed pipe is EINVAL on Windows.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                self.failure = error
            # Python would try again as it exits.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


def printable(text: str) -> str:
    """Text whose control characters cannot upset a terminal."""
    return text if text.isprintable() else "".join(c if c >= "\xa0" or c.isprintable() else "\ufffd" for c in text)


def progress(stage: str) -> None:
    """On a terminal, show what is being done, in place of what was shown before. Blank clears it."""
    if sys.stderr.isatty():
        line = f"{stage}..." if stage else ""
        print(f"\r{line:<{_PROGRESS_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def print_list(heading: str, lines: Sequence[str]) -> None:
    """Prints some lines under a heading, or nothing if there are none."""
    if lines:
        print(printable(heading), *(f"  {printable(line)}" for line in lines), "", sep="\n")


def say(message: str) -> None:
    """Prints a message on standard error."""
    progress("")
    print(printable(message), file=sys.stderr)


def say_problems(problems: Sequence[Problem]) -> None:
    """Prints problems, with a long run of one kind cut short."""
    for problem in abridged(problems):
        say(str(problem))


def say_warnings(problems: Sequence[Problem]) -> None:
    """Prints only the warnings among some problems."""
    say_problems(worst_first(problem for problem in problems if problem.level == "warning"))


def say_notices(notices: Sequence[str]) -> None:
    """Prints sentences that are not about the keeper's data."""
    for notice in notices:
        say(f"dipxl: {notice}")


def consent(question: str) -> bool:
    """Asks a yes-or-no question on a terminal. With none the answer is yes, so that no program is kept waiting."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    progress("")
    print(printable(f"{question} [y/N] "), end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
