"""The way from the page's script into Python: a job's name and its arguments come in, and a Reply goes out.

Both travel as JSON. Bytes travel beside the JSON, in which `{"$bytes": 0}` stands for the first of them.
"""

import gc
import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import Protocol, TypedDict

from dipxl.jobs.pipeline import Progress, quietly
from dipxl.model.problems import DataError, Refusal
from dipxl.page.desk import Desk
from dipxl.page.registry import JOBS
from dipxl.page.remedies import TO_CHECKS, Remedy, remedies_for
from dipxl.page.replies import NamedBytes, ShownProblem, shown_problems
from dipxl.reports.checks import tally

#: The jobs whose refusals may be about another file than the open workbook, so that no remedy would reach it.
_ABOUT_OTHER_FILES = ("opening.", "importing.", "merging.", "columns.of_file")
_MOST_GAMES_PREVIEWED_UNASKED = 1000


class OpenBook(NamedBytes):
    """The open workbook, with what every screen knows about it."""

    #: Goes up with every change.
    revision: int
    #: The SHA-256 of `data`, by which a version is known again in another visit to the page.
    digest: str
    list_name: str
    is_rated: bool
    is_saved: bool
    #: False if it is saved, or if opening the same file again would give it.
    has_unsaved_work: bool
    errors: int
    warnings: int
    #: The numbers of errors, warnings and notes, in words.
    tally: str
    #: What was done in each step that can be undone, oldest first.
    steps: list[str]
    #: What else the latest step had to say.
    notes: Sequence[str]
    has_events: bool
    has_lists: bool
    has_circuits: bool
    #: True if an Update takes too long to be made at every pause in the typing.
    is_large: bool
    #: The step that Redo would bring back. Blank if there is none.
    undone: str
    #: The bulletins of the latest issue that was published in the page.
    bulletins: list[NamedBytes]
    #: What the keeper should know about how the workbook was made.
    remarks: Sequence[str]
    #: Which of an old file's columns was taken for what.
    columns: Sequence[str]


class WithRemedies(TypedDict, total=False):
    """The buttons of a message that has any."""

    remedies: list[Remedy]


class ShownRefusal(WithRemedies):
    """Why a job was not done, with any cells that must be mended first."""

    message: str
    problems: list[ShownProblem]


class Reply(TypedDict, total=False):
    """The answer to a call. It has either the job's value or a refusal."""

    value: object
    refusal: ShownRefusal
    #: Present if the job changed anything about the open workbook.
    book: OpenBook


class ScriptBytes(Protocol):
    """A Uint8Array of the script's, as Pyodide presents it."""

    def to_bytes(self) -> bytes: ...


def _decoded(text: str, blobs: Sequence[bytes | ScriptBytes]) -> dict[str, object]:
    def with_bytes(found: dict[str, object]) -> object:
        if not isinstance(number := found.get("$bytes"), int):
            return found
        blob = blobs[number]
        return blob if isinstance(blob, bytes) else blob.to_bytes()

    arguments: dict[str, object] = json.loads(text, object_hook=with_bytes)
    return arguments


def _encoded(reply: Reply) -> tuple[str, list[bytes]]:
    blobs: list[bytes] = []

    def as_json(value: object) -> object:
        if isinstance(value, date):
            return value.isoformat()
        if not isinstance(value, bytes):
            raise TypeError(f"{type(value).__name__} is not plain data")
        blobs.append(value)
        return {"$bytes": len(blobs) - 1}

    return json.dumps(reply, default=as_json, separators=(",", ":"), allow_nan=False), blobs


def _open_book(desk: Desk) -> OpenBook:
    levels = Counter(problem.level for problem in desk.outcome.problems)
    return {
        "revision": desk.revision,
        "name": desk.name,
        "data": desk.data,
        "digest": sha256(desk.data).hexdigest(),
        "list_name": desk.ledger.settings.list_name,
        "is_rated": desk.is_rated,
        "is_saved": desk.data == desk.saved,
        "has_unsaved_work": desk.has_unsaved_work,
        "errors": levels["error"],
        "warnings": levels["warning"],
        "tally": tally(desk.outcome.problems),
        "steps": [version.step for version in desk.done[1:]],
        "notes": desk.done[-1].notes,
        "has_events": bool(desk.ledger.tournaments.events),
        "has_circuits": bool(desk.ledger.tournaments.circuits or desk.ledger.tournaments.orders),
        "has_lists": bool(desk.ledger.lists),
        "is_large": len(desk.ledger.games) > _MOST_GAMES_PREVIEWED_UNASKED,
        "undone": desk.undone[-1].step if desk.undone else "",
        "bulletins": [{"name": name, "data": data} for name, data in desk.done[-1].bulletins.items()],
        "remarks": desk.remarks,
        "columns": desk.columns,
    }


def _refusal(job: str, error: Exception) -> ShownRefusal:
    if isinstance(error, Refusal):
        return {"message": error.in_browser, "problems": []}
    if isinstance(error, DataError):
        errors = [problem for problem in error.problems if problem.level == "error"]
        mend = "No workbook was made. Say what any mistaken column is, or mend these in the file and open it again."
        message = mend if job == "opening.file" else "Nothing was changed. Mend what follows first."
        return {"message": message, "problems": shown_problems(errors)}
    if isinstance(error, MemoryError):
        return {"message": "The file is too large for this browser's memory. Nothing was changed.", "problems": []}
    return {"message": f"Something unexpected went wrong ({error!r}). Your file has not been touched.", "problems": []}


def _remedies(desk: Desk, job: str, error: Exception) -> list[Remedy]:
    if not desk.done:
        return []
    if isinstance(error, DataError):
        errors = {each for each in error.problems if each.level == "error"}
        return [] if errors.isdisjoint(desk.outcome.problems) else [TO_CHECKS]
    found = remedies_for(error.in_browser) if isinstance(error, Refusal) else []
    return [each for each in found if each == TO_CHECKS or not job.startswith(_ABOUT_OTHER_FILES)]


class Caller:
    """Runs the script's jobs on one Desk. The worker makes one, and keeps it until the page closes."""

    def __init__(self) -> None:
        self.desk = Desk()

    def answer(
        self, job: str, text: str, blobs: Sequence[bytes | ScriptBytes], progress: Progress = quietly
    ) -> tuple[str, list[bytes]]:
        """Run a job on the arguments in `text` and `blobs`, and return its Reply in the same form."""
        self.desk.progress, before = progress, (self.desk.revision, self.desk.saved)
        # An Update makes a great many small records and no cycles, so collecting meanwhile is wasted time.
        gc.disable()
        try:
            reply: Reply = {"value": JOBS[job](self.desk, **_decoded(text, blobs))}
            if (self.desk.revision, self.desk.saved) != before:
                reply["book"] = _open_book(self.desk)
            return _encoded(reply)
        except Exception as error:
            refusal = _refusal(job, error)
            refusal["remedies"] = _remedies(self.desk, job, error)
            return _encoded({"refusal": refusal})
        finally:
            gc.enable()
