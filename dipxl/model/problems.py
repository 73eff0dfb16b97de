"""What can be wrong: Problems in the data, which are values, and the errors that stop a command."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from dipxl.model.grid import address

Level = Literal["error", "warning", "note"]
LEVELS: tuple[Level, ...] = ("error", "warning", "note")
#: The kind of problem that may let a private name out. It is shown wherever the keeper publishes.
PRIVACY = "private names"
#: What an error stops if nothing may go out to players until it is mended.
BULLETINS = "Bulletins"
FROM_BACKUPS = "The folder dipxl-backups may have one."


class Spot(NamedTuple):
    """A cell, with row and column counted from 0."""

    sheet: str
    row: int
    column: int

    @property
    def cell(self) -> str:
        return address(self.row, self.column)


class Problem(NamedTuple):
    """One line of Checks."""

    level: Level
    spot: Spot | None
    #: A few words for the whole kind, as in "and 12 more: repeated games".
    kind: str
    #: What was found, and what to type.
    message: str
    #: The report, or the reports, that an error stops. Blank: it stops the rating.
    stops: str | tuple[str, ...] = ""
    #: For a look-alike, the two names.
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        where = f"{self.spot.sheet}!{self.spot.cell}: " if self.spot else ""
        return f"{self.level}: {where}{self.message}"


def stopping(problems: Iterable[Problem], report: str = "") -> list[Problem]:
    """The errors that stop the rating, with those that stop only the named report."""
    errors = (each for each in problems if each.level == "error")
    return [
        each
        for each in errors
        if each.stops in ("", report) or (isinstance(each.stops, tuple) and report in each.stops)
    ]


class DipxlError(Exception):
    """Anything that dipxl can explain to a keeper in plain words."""


class Refusal(DipxlError):
    """A wrong call, or a file that cannot be read or written. Nothing was changed."""

    def __init__(self, message: str = "", at_terminal: str = "") -> None:
        """`at_terminal` is further advice that is of no use in the browser, such as a command to run."""
        super().__init__(f"{message} {at_terminal}" if at_terminal else message)
        self.in_browser = message


class DataError(DipxlError):
    """Errors in the keeper's data. `problems` holds everything that Checks lists."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = tuple(problems)
        errors = [problem for problem in problems if problem.level == "error"]
        more = f" (and {len(errors) - 1:,} more)" if len(errors) > 1 else ""
        super().__init__(f"{errors[0]}{more}" if errors else "The data has errors.")
