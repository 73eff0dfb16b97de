"""The screen Take in a copy: merging a copy of the workbook that came back.

Nothing is held between calls: each is given the copy, and in `theirs_in` the numbers of the conflicts that the
keeper has settled in the copy's favour.
"""

from collections.abc import Sequence
from typing import TypedDict

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference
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


class MergePreview(TypedDict):
    """What taking in a copy would do."""

    #: What is new in the copy, in sentences.
    taken: list[str]
    #: What only the keeper's workbook has, in sentences.
    kept: list[str]
    notes: Sequence[str]
    conflicts: list[ShownConflict]
    #: False if the workbook would stay as it is.
    changes: bool
    preview: previewing.Preview


def _merged(desk: Desk, name: str, data: bytes, theirs_in: Sequence[int]) -> tuple[Merging, Merging]:
    """The merge twice over: with every conflict open, and with the chosen ones settled."""
    desk.progress("Comparing the copies")
    book = desk.book
    mine, theirs = Copy(desk.name, book), [Copy(name, source_of(name, data))]
    merging = merge_copies(book, mine, theirs)
    chosen = [merging.conflicts[number] for number in theirs_in]
    return merging, merge_copies(book, mine, theirs, chosen) if chosen else merging


def _sides(each: Difference) -> tuple[str, str]:
    if each.kind == "added":
        return "Leave it out", each.new or "Add it"
    return (each.old or "Keep it", "Take it out") if each.kind == "removed" else (each.old, each.new)


def _conflict(difference: Difference, is_stuck: bool) -> ShownConflict:
    """A conflict `is_stuck` if the keeper chose the copy's side, and that could not be typed."""
    mine, theirs = _sides(difference)
    return {
        "subject": ", ".join(filter(None, (difference.name, difference.header))),
        "where": where(difference.spot),
        "was": difference.base,
        "mine": mine,
        "theirs": theirs,
        "advice": "" if can_be_taken(difference) and not is_stuck else as_conflict(difference),
    }


def compare(desk: Desk, name: str, data: bytes, theirs_in: Sequence[int]) -> MergePreview:
    merging, settled = _merged(desk, name, data, theirs_in)
    still_open = set(map(place_of, settled.conflicts))
    stuck = {number for number in theirs_in if place_of(merging.conflicts[number]) in still_open}
    return {
        "taken": [as_change(each) for each in merging.taken],
        "kept": [as_kept(each) for each in merging.kept],
        "notes": merging.notes,
        "conflicts": [_conflict(each, number in stuck) for number, each in enumerate(merging.conflicts)],
        "changes": settled.book.data != desk.data,
        "preview": previewing.preview(desk, previewing.rated(desk, settled.book.data)),
    }


def accept(desk: Desk, name: str, data: bytes, theirs_in: Sequence[int]) -> str:
    step = f"Took in {name}"
    desk.keep(_merged(desk, name, data, theirs_in)[1].book.data, step)
    return step
