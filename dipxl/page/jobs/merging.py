"""The screen Take in a copy: merging a copy of the workbook that came back.

Nothing is held between calls: each is given the copy, the keeper's `answers` on games that may be one, and in
`theirs_in` the numbers of the conflicts that he has settled in the copy's favour. Those numbers depend on the answers.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.doubts import GameAnswer
from dipxl.changes.copies.merge import Merging, can_be_taken, merge_copies, place_of
from dipxl.changes.copies.wording import as_change, as_conflict, as_kept
from dipxl.page import preview as previewing
from dipxl.page.desk import Desk
from dipxl.page.replies import where
from dipxl.reading.importers.opening import source_of


class ShownConflict(TypedDict):
    """A cell or a record on which the two copies disagree."""

    subject: str
    where: str
    #: What the cell held before either copy changed it, if that is known.
    was: str | None
    mine: str
    theirs: str
    #: What to do, if a click cannot settle it.
    advice: str
    #: Why it is a conflict, where the two values do not say.
    why: str


class GameQuestion(TypedDict):
    """A game of the copy that may be one of the keeper's."""

    #: The rows of the keeper's game and of the copy's, counted from 0.
    mine: int
    theirs: int
    subject: str
    where: str
    #: The cells in which the two differ, as a sentence.
    differences: str


class GivenAnswer(TypedDict):
    """The keeper's answer to the GameQuestion about two rows."""

    mine: int
    theirs: int
    answer: GameAnswer


class MergePreview(TypedDict):
    """What taking in a copy would do."""

    #: What is new in the copy, in sentences.
    taken: list[str]
    #: What only the keeper's workbook has, in sentences.
    kept: list[str]
    notes: Sequence[str]
    #: What the keeper must know before he reads the rest.
    warnings: Sequence[str]
    questions: list[GameQuestion]
    conflicts: list[ShownConflict]
    #: False if the workbook would stay as it is.
    changes: bool
    preview: previewing.Preview


class _Tries(NamedTuple):
    """The merge with nothing settled, with the answers given, and with the chosen conflicts settled too."""

    first: Merging
    answered: Merging
    settled: Merging


def _of_cells(merging: Merging) -> list[Difference]:
    """The conflicts that are not questions about whole games."""
    return [each for each in merging.conflicts if each.kind != "unsure"]


def _merged(desk: Desk, name: str, data: bytes, theirs_in: Sequence[int], answers: Sequence[GivenAnswer]) -> _Tries:
    desk.progress("Comparing the copies")
    book, given = desk.book, {name: {(each["mine"], each["theirs"]): each["answer"] for each in answers}}
    mine, theirs = Copy(desk.name, book), [Copy(name, source_of(name, data))]
    first = merge_copies(book, mine, theirs)
    answered = merge_copies(book, mine, theirs, answers=given) if answers else first
    chosen = [_of_cells(answered)[number] for number in theirs_in]
    return _Tries(first, answered, merge_copies(book, mine, theirs, chosen, given) if chosen else answered)


def _question(each: Difference) -> GameQuestion:
    return {
        "mine": each.old_row,
        "theirs": each.new_row,
        "subject": each.name,
        "where": where(each.spot),
        "differences": each.why,
    }


def _sides(each: Difference) -> tuple[str, str]:
    if each.kind == "added":
        return "Leave it out", each.new or "Add it"
    return (each.old or "Keep it", "Take it out") if each.kind == "removed" else (each.old, each.new)


def _conflict(difference: Difference, is_stuck: bool) -> ShownConflict:
    """Returns a conflict as the screen shows it. `is_stuck` says that the copy's side was chosen, and not typed."""
    mine, theirs = _sides(difference)
    return {
        "subject": ", ".join(filter(None, (difference.name, difference.header))),
        "where": where(difference.spot),
        "was": difference.base,
        "mine": mine,
        "theirs": theirs,
        "advice": "" if can_be_taken(difference) and not is_stuck else as_conflict(difference),
        "why": difference.why,
    }


def compare(
    desk: Desk, name: str, data: bytes, theirs_in: Sequence[int], answers: Sequence[GivenAnswer] = ()
) -> MergePreview:
    first, merging, settled = _merged(desk, name, data, theirs_in, answers)
    conflicts, still_open = _of_cells(merging), set(map(place_of, settled.conflicts))
    stuck = {number for number in theirs_in if place_of(conflicts[number]) in still_open}
    questions = {place_of(each): each for each in (*first.conflicts, *merging.conflicts) if each.kind == "unsure"}
    return {
        "taken": [as_change(each) for each in merging.taken],
        "kept": [as_kept(each) for each in merging.kept],
        "notes": merging.notes,
        "warnings": merging.warnings,
        "questions": list(map(_question, questions.values())),
        "conflicts": [_conflict(each, number in stuck) for number, each in enumerate(conflicts)],
        "changes": settled.book.data != desk.data,
        "preview": previewing.preview(desk, previewing.rated(desk, settled.book.data)),
    }


def accept(desk: Desk, name: str, data: bytes, theirs_in: Sequence[int], answers: Sequence[GivenAnswer] = ()) -> str:
    step = f"Took in {name}"
    desk.keep(_merged(desk, name, data, theirs_in, answers).settled.book.data, step)
    return step
