"""The Desk: the workbook that is open in the page, with every earlier version of it, for Undo."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.changes import editing
from dipxl.changes.lineage.lineage import FoundEdit
from dipxl.jobs import pipeline
from dipxl.jobs.pipeline import standings_of
from dipxl.model.edits import Edit
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Refusal, stopping
from dipxl.page.moves import StandingOf, places_of, stored_places
from dipxl.rating.standings import Standings
from dipxl.reading.importers.opening import book_of
from dipxl.workbook.file.book import FileBook

_FIRST_UPDATE = "its first Update, just now"


class Version(NamedTuple):
    """A version of the workbook: how it stood, updated, after one step of the keeper's."""

    data: bytes
    #: What was done, as in `Added 2025E`.
    step: str
    #: The bulletins of the latest issue that was published in the page, by file name.
    bulletins: Mapping[str, bytes]
    #: What else the step had to say, in sentences.
    notes: Sequence[str] = ()


class Rehearsal(NamedTuple):
    """An edit that was previewed with a whole Update, so that accepting it takes no second one."""

    #: The workbook that it was made on, and what was asked.
    before: bytes
    asked: object
    outcome: pipeline.Outcome
    updated: bytes


def _private_in(outcome: pipeline.Outcome) -> set[str]:
    return {name for name, person in standings_of(outcome).ledger.people.items() if person.is_private}


class Desk:
    """The open workbook and its versions. A change that is refused leaves the desk as it was."""

    #: What the Update of the current version came to.
    outcome: pipeline.Outcome
    #: The edit that was last previewed.
    rehearsal: Rehearsal | None = None

    def __init__(self) -> None:
        self.progress: pipeline.Progress = pipeline.quietly
        #: Goes up with every change to the workbook, so that the script knows when to ask again.
        self.revision = 0
        self.name = ""
        self.done: list[Version] = []
        self.undone: list[Version] = []
        #: What the keeper has outside the page. None for a workbook that was made here and never saved.
        self.saved: bytes | None = None
        #: What opening the same file again would give, so that nothing is lost with it. None if that is not known.
        self.repeatable: bytes | None = None
        #: The list as Ratings had it when the workbook was opened, or failing that as it was first rated here.
        self.places_before: StandingOf | None = None
        #: What that list is, in words.
        self.compared_with = _FIRST_UPDATE
        #: What the keeper should know about how the workbook was made.
        self.remarks: Sequence[str] = ()
        #: Which of the old file's columns was taken for what.
        self.columns: Sequence[str] = ()
        #: What the Update at opening found changed on Games since the one before.
        self.found: Sequence[FoundEdit] = ()

    @property
    def data(self) -> bytes:
        return self.done[-1].data

    @property
    def has_unsaved_work(self) -> bool:
        """True if the keeper has done something here that he does not have outside the page."""
        return self.data not in (self.saved, self.repeatable)

    @property
    def is_converted(self) -> bool:
        """True for a workbook that was made here from an old file, and so has no formula of the keeper's."""
        return bool(self.columns)

    @property
    def book(self) -> FileBook:
        return book_of(self.name, self.data)

    @property
    def ledger(self) -> Ledger:
        return standings_of(self.outcome).ledger

    @property
    def is_rated(self) -> bool:
        return not stopping(self.outcome.problems)

    @property
    def standings(self) -> Standings:
        if not self.is_rated:
            raise Refusal("No games are rated until the errors on Checks are mended.")
        return standings_of(self.outcome)

    def _return_to(self, version: Version) -> None:
        self.outcome, _ = self.tried(version.data)
        self.revision += 1

    def open(self, book: FileBook) -> None:
        """Update the keeper's own workbook, and put it on the desk."""
        original, before = book.data, stored_places(book)
        outcome = pipeline.update(book, self.progress)
        self.start(book.name, book.data, outcome)
        self.saved, self.found = original, outcome.edits
        if before is not None:
            self.places_before, self.compared_with = before, "the list that was in the file"

    def start(self, name: str, data: bytes, outcome: pipeline.Outcome, remarks: Sequence[str] = ()) -> None:
        """Clear the desk for a workbook that has just been updated."""
        self.name, self.outcome, self.remarks = name, outcome, [*remarks, *outcome.notices]
        self.columns, self.found = (), ()
        self.done, self.undone = [Version(data, "", outcome.bulletin_files)], []
        self.saved, self.places_before, self.compared_with = None, None, _FIRST_UPDATE
        self.repeatable = None if outcome.bulletin_files else data
        self.revision += 1
        self._note_first_rating()

    def _note_first_rating(self) -> None:
        if self.places_before is None and self.is_rated:
            self.places_before = places_of(self.standings)

    def typed(self, edits: Sequence[Edit]) -> bytes:
        """The workbook as it would be with these edits. Nothing is kept."""
        return editing.apply(self.name, self.data, edits, self.ledger)

    def tried(self, data: bytes, as_read: Ledger | None = None) -> tuple[pipeline.Outcome, bytes]:
        """Update an edited workbook, and return the outcome and the updated bytes. Nothing is kept.

        `as_read` is as for `pipeline.update`.
        """
        book = book_of(self.name, data)
        return pipeline.update(book, self.progress, self.name, as_read), book.data

    def take(self, outcome: pipeline.Outcome, updated: bytes, step: str, notes: Sequence[str] = ()) -> None:
        """Make what `tried` gave the current workbook."""
        # Bulletins that were made before someone became private have his name, so they are no longer offered.
        earlier = self.done[-1].bulletins if _private_in(outcome) <= _private_in(self.outcome) else {}
        self.outcome, self.undone = outcome, []
        self.done.append(Version(updated, step, outcome.bulletin_files or earlier, notes))
        self.revision += 1
        self._note_first_rating()

    def keep(self, data: bytes, step: str, notes: Sequence[str] = ()) -> None:
        """Update an edited workbook, and make it the current one."""
        self.take(*self.tried(data), step, notes)

    def edit(self, edits: Sequence[Edit], step: str) -> None:
        self.progress("Typing it in")
        self.keep(self.typed(edits), step)

    def undo(self) -> None:
        self._return_to(self.done[-2])
        self.undone.append(self.done.pop())

    def redo(self) -> None:
        self._return_to(self.undone[-1])
        self.done.append(self.undone.pop())

    def mark_saved(self, data: bytes) -> None:
        self.saved, self.repeatable = data, None
