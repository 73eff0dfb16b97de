"""What a merge leaves in the lineage: both copies' pasts, a receipt for theirs, and what was settled."""

from collections.abc import Sequence

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.history import unrecorded_changes, values_of
from dipxl.changes.copies.senders import receipt_for, step_of_keeping
from dipxl.changes.copies.verdicts import Judge
from dipxl.changes.lineage.joining import joined, joined_traces
from dipxl.changes.lineage.lineage import NO_COLUMN, Lineage, Trace, is_among
from dipxl.changes.lineage.tracing import step_name


class _Stamper:
    """Gives a step to the changes that a merge makes, and that are at no step of either copy."""

    def __init__(self, judge: Judge, rows: dict[str, dict[int, Trace]], receipts_step: str) -> None:
        self._judge, self._rows = judge, rows
        #: The step of what the sender took back, and that of what the keeper decided.
        self._theirs, self._mine = receipts_step, step_name("decided", receipts_step)
        #: The steps that have been used.
        self.steps: list[str] = []

    def _stamp(self, each: Difference, key: str, step: str, earlier: Sequence[tuple[str, str]]) -> None:
        trace = self._rows[each.sheet][each.old_row]
        self._rows[each.sheet][each.old_row] = trace._replace(past={**trace.past, key: [*earlier, (step, "")]})
        self.steps += [step] if step != NO_COLUMN else []

    def taken(self, each: Difference) -> None:
        """A void that stands for their deletion is theirs, and so is an old value that they have gone back to."""
        mine, theirs = self._judge.mine, self._judge.theirs
        if each.kind == "removed" and each.sheet == "Games":
            before, now = (values_of(rows["Games"][each.old_row], "Status") for rows in (mine.rows, self._rows))
            found = theirs.deleted({each.old_row: mine.rows["Games"][each.old_row]}, has_common_past=True)
            if before[-1][1] != now[-1][1]:
                self._stamp(each, "Status", found.get(each.old_row, self._theirs), before)
        elif each.old_row >= 0 and each.new_row >= 0 and each.old_row in self._rows[each.sheet]:
            steps = theirs.rows[each.sheet][each.new_row].versions(each.key)[-1][0]
            if steps == NO_COLUMN or is_among(steps, theirs.seen):
                self._stamp(each, each.key, self._theirs, ())

    def renamed(self, each: Difference) -> None:
        """A spare name is my own doing, and comes after the name that the game has in their copy."""
        self._stamp(each, "Game", self._mine, values_of(self._judge.theirs.rows["Games"][each.new_row], "Game"))

    def kept(self, each: Difference) -> None:
        """Where they have a value that I sent and then took back, mine must be news to them."""
        mine, theirs = self._judge.mine, self._judge.theirs
        before = mine.rows[each.sheet][each.old_row]
        if any(theirs.superseded(steps) for steps, _ in theirs.rows[each.sheet][each.new_row].versions(each.key)):
            if not mine.copy.sheets[each.sheet].has_column_for(each.old_row, each.key) and not each.old:
                self._stamp(each, each.key, NO_COLUMN, ())
            elif not mine.is_news(before, each.key) and before.versions(each.key)[-1][0] != NO_COLUMN:
                self._stamp(each, each.key, self._mine, ())

    def decided(self, each: Difference) -> None:
        """What I keep in a conflict is my decision. It needs a step if it would not otherwise be news to them."""
        mine = self._judge.mine
        before = mine.rows[each.sheet][each.old_row]
        if each.kind != "removed":
            if any(mine.superseded(steps) for steps, _ in before.versions(each.key)):
                self._stamp(each, each.key, self._mine, ())
            elif not mine.is_news(before, each.key):
                self._stamp(each, each.key, self._mine, values_of(before, each.key))
        elif mine.is_dropped(before):
            trace = self._rows[each.sheet][each.old_row]
            self._rows[each.sheet][each.old_row] = trace._replace(ids=f"{trace.ids} {self._mine}.{len(self.steps)}")
            self.steps.append(self._mine)
        elif each.sheet == "Games":
            step = step_of_keeping(self._judge.receipt, self._rows["Games"][each.old_row])
            self._stamp(each, "Status", self._mine if step in mine.seen else step, ())


def merged_lineage(judge: Judge, after: Comparison, taken: Sequence[Difference], left: Sequence[Judged]) -> Lineage:
    """The merged workbook's lineage.

    `after` compares it with their copy. `taken` are the differences that were typed in, and `left` those that remain.
    """
    mine, theirs = judge.mine, judge.theirs
    differing: dict[tuple[str, int], set[str]] = {}
    untaken: list[str] = []
    for _, each in left:
        differing.setdefault((each.sheet, each.old_row), set()).add(each.key)
        if each.kind in ("added", "unsure") and each.new_row >= 0 and not each.is_deleted:
            untaken += theirs.rows[each.sheet][each.new_row].ids.split()
    # Games that may be two stay two, or mine would pass for a correction of theirs.
    pairs = [each for each in after.rows if each[0] != "Games" or judge.whole_games.get(each[1], "take") == "take"]
    rows = joined_traces(after.old.traced, mine.copy.traced, after.new.traced, pairs, differing, judge.whole_games)
    receipt = judge.receipt
    stamper = _Stamper(judge, rows, receipt.step)
    for each in taken:
        if each.sheet != "Games" or each.old_row not in judge.whole_games:
            stamper.taken(each)
    disputed = {(each.sheet, each.old_row, each.key) for verdict, each in judge.verdicts if verdict == "conflict"}
    for verdict, each in left:
        if each.header == "Game" and each.sheet == "Games" and each.new_row in judge.spare_names:
            stamper.renamed(each)
        elif (each.sheet, each.old_row, each.key) in disputed and each.kind not in ("added", "moved", "unsure"):
            stamper.decided(each)
        elif (
            verdict == "keep"
            and each.new_row >= 0
            and each.kind != "moved"
            and each.old_row in mine.rows.get(each.sheet, ())
        ):
            stamper.kept(each)
    before, own = mine.lineage, receipt_for(mine.copy, ())
    is_as_i_sent_it = not (receipt.brought or stamper.steps) and (receipt.author, receipt.saved) == (
        own.author,
        own.saved,
    )
    if not is_as_i_sent_it and all(each.step != receipt.step for each in before.receipts):
        before = before._replace(receipts=[*before.receipts, receipt])
    lineage = joined(after.old.traced.lineage, before, theirs.lineage, rows, untaken)
    seen = [(sheet, row) for sheet, _, row in pairs]
    seen += [(each.sheet, each.new_row) for _, each in left if each.kind == "added" and each.is_deleted]
    steps = [*lineage.steps, *unrecorded_changes(after.new, seen), *stamper.steps]
    return lineage._replace(steps=list(dict.fromkeys(steps)))
