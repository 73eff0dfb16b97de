"""Whether one copy comes from the sender of another, and was saved after it.

What a deputy typed since his last Update is in no record of his own. If he takes it back and sends his copy again, the
copy alone looks like anyone's who never had the change. So each merge keeps a Receipt, and three signs are weighed: the
file's name, who saved it, and whether it still has most of what the earlier copy brought. The last with either of the
others makes it plainly his. Either alone makes it perhaps his, since he may have started again from my email.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.lineage.lineage import Receipt, Trace, checksum, is_among
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.changes.lineage.tracing import step_name
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.properties import last_saved

Sureness = Literal["plainly", "perhaps"]


def receipt_for(copy: Copy, known: Collection[str]) -> Receipt:
    """The receipt for a copy, in a workbook that knows these steps already."""
    author, saved = last_saved(copy.source.data) if isinstance(copy.source, FileBook) else ("", "")
    steps, file = copy.traced.lineage.steps, PurePath(copy.name).name
    is_unrecorded = copy.stored and steps[-1] not in copy.stored.steps and steps[-1] not in known
    return Receipt(
        step_name("receipt", file, author, saved, *steps),
        file,
        checksum(author) if author else "",
        saved,
        " ".join(step for step in steps if step not in known),
        steps[-1] if is_unrecorded else "",
    )


def own_receipt(copy: Copy) -> Receipt:
    """A receipt for a copy as it stands, which brings the steps that came from no other copy."""
    return receipt_for(copy, {step for each in copy.traced.lineage.receipts for step in each.brought.split()})


def signature(mine: Copy, theirs: Receipt) -> Receipt:
    """The receipt that a merge leaves for the keeper's own copy, beside the one for theirs.

    Whoever goes on from the merged workbook, under his own name, then has that keeper's later word as well.
    """
    own = receipt_for(mine, mine.traced.lineage.steps)
    return own._replace(step=step_name(own.step, theirs.step))


def may_be_one_sender(one: Receipt, other: Receipt) -> bool:
    """False if other people saved the two copies or, where that is not known, if they have other names."""
    return one.author == other.author if one.author and other.author else one.file.casefold() == other.file.casefold()


def step_of_keeping(sender: Receipt, ids: str) -> str:
    """The step at which the game with these ids is kept though a sender has deleted it. It is not asked about again."""
    return step_name("kept", sender.file, sender.author, min(ids.split()))


class _Change(NamedTuple):
    """A new record or, with a key, a changed cell. `other` is the trace that the other copy has of the record."""

    trace: Trace
    key: str
    other: Trace | None

    def is_made_at(self, steps: Collection[str]) -> bool:
        """True if the other copy has the same change, from one of these steps."""
        if not self.other:
            return self.key == "Status"  # A deletion is taken as a Status of void.
        is_alike = tokens_in(self.trace.line).get(self.key) == tokens_in(self.other.line).get(self.key)
        is_changed = not self.key or self.key in self.other.past  # Any copy has the value that an undoing went back to.
        return is_alike and is_changed and is_among(self.other.versions(self.key)[-1][0], steps)


def _changes(
    holder: Copy, partners: Mapping[tuple[str, int], Trace], steps: Collection[str]
) -> Iterator[tuple[str, _Change]]:
    """Each change in a copy that was made at one of some steps, with that step."""
    for sheet, traces in holder.traced.rows.items():
        for row, trace in traces.items():
            for key in ("", *trace.past):
                for step in trace.versions(key)[-1][0].split():
                    if step in steps:
                        yield step, _Change(trace, key, partners.get((sheet, row)))


def _sureness(
    earlier: Receipt, later: Receipt, changes: Sequence[_Change], are_named_alike: bool, are_signed_alike: bool
) -> Sureness | None:
    """How sure it is that two copies are one sender's. The flags are True if every copy may have one name or author."""
    if not may_be_one_sender(earlier, later):
        return None
    is_one_author = bool(earlier.author and later.author)
    is_one_name = earlier.file.casefold() == later.file.casefold() and (is_one_author or not are_named_alike)
    if not (is_one_name or is_one_author):
        return None
    brought = set(later.brought.split())
    shared = sum(change.is_made_at(brought) for change in changes)
    # To be wrong about a game that the later copy lacks would be to lose it, so that counts twice.
    lacking = sum(not (change.key or change.other) for change in changes)
    if shared and 2 * shared >= len(changes) + lacking:
        return "plainly" if earlier.saved and later.saved else "perhaps"
    return "perhaps" if is_one_name or shared or not are_signed_alike else None


def superseded(holder: Copy, other: Copy, partners: Mapping[tuple[str, int], Trace]) -> dict[str, Sureness]:
    """Those of a copy's steps that the other copy lacks, though it has a later word from the sender who made them.

    `partners` has the other copy's trace of each record in both, by the holder's sheet and row.
    """
    stored, theirs = holder.traced.lineage.receipts, other.traced.lineage.receipts
    if not (stored or theirs):
        return {}
    own, their_own = own_receipt(holder), own_receipt(other)
    unknown = set(holder.traced.lineage.steps).difference(other.traced.lineage.steps)
    steps = unknown & {step for each in (*stored, own) for step in (each.step, each.unrecorded)}
    changes = defaultdict(list)
    for step, change in _changes(holder, partners, steps) if steps else ():
        changes[step].append(change)
    found: dict[str, Sureness] = {}
    are_alike = own.file.casefold() == their_own.file.casefold(), own.author == their_own.author
    for earlier in (*stored, own):
        for later in theirs if earlier is own else (*theirs, their_own):
            is_later = later.saved > earlier.saved or (later is their_own and later.saved in ("", earlier.saved))
            if is_later and (sure := _sureness(earlier, later, changes[earlier.unrecorded], *are_alike)):
                for step in steps & {earlier.step, earlier.unrecorded}:
                    found[step] = "plainly" if found.get(step) == "plainly" else sure
    return found
