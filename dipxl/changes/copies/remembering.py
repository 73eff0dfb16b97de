"""What a merge leaves in the lineage: both copies' pasts, a receipt for theirs, and what was settled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.history import unrecorded_changes, values_of
from dipxl.changes.copies.senders import signature, step_of_keeping
from dipxl.changes.copies.verdicts import Judge
from dipxl.changes.lineage.games import remains_of
from dipxl.changes.lineage.joining import joined, joined_traces
from dipxl.changes.lineage.lineage import NO_COLUMN, CellVersion, Lineage, Receipt, RemovedGame, Trace, is_among
from dipxl.changes.lineage.tracing import step_of_deciding


class _Stamper:
    """Gives a step to the changes that a merge makes, and that are at no step of either copy."""

    def __init__(self, judge: Judge, rows: dict[str, dict[int, Trace]], signed: Receipt) -> None:
        self._judge, self._rows = judge, rows
        #: The step of what the sender took back, and that of what the keeper decided.
        self._theirs, self._mine = judge.receipt.step, step_of_deciding(signed)
        #: The steps that have been used.
        self.steps: list[str] = []
        #: What is left of the games of theirs that count as deleted by this merge.
        self.removed: list[RemovedGame] = []

    def _stamp(self, each: Difference, key: str, step: str, earlier: Sequence[CellVersion], beside: str = "") -> None:
        """Gives a cell's value a step, after some earlier versions. `beside` has any other steps that it keeps."""
        trace, latest = self._rows[each.sheet][each.old_row], (f"{beside} {step}".strip(), "")
        self._rows[each.sheet][each.old_row] = trace._replace(past={**trace.past, key: [*earlier, latest]})
        self.steps += [step] if step != NO_COLUMN else []

    def taken(self, each: Difference) -> None:
        """A void that stands for their deletion is theirs, and so is an old value that they have gone back to."""
        mine, theirs = self._judge.mine, self._judge.theirs
        if each.kind == "removed" and each.sheet == "Games":
            before, now = (values_of(rows["Games"][each.old_row], "Status") for rows in (mine.rows, self._rows))
            found = theirs.deleted({each.old_row: mine.rows["Games"][each.old_row]}, has_common_past=True)
            if before[-1][1] != now[-1][1]:
                self._stamp(each, "Status", found.get(each.old_row, self._theirs), before)
            elif "Status" in self._rows["Games"][each.old_row].past and not mine.superseded(before[-1][0]):
                self._deleted_too(each, found.get(each.old_row, self._theirs))
        elif each.old_row >= 0 and each.new_row >= 0 and each.old_row in self._rows[each.sheet]:
            steps = theirs.rows[each.sheet][each.new_row].versions(each.key)[-1][0]
            if steps == NO_COLUMN or is_among(steps, theirs.seen):
                self._stamp(each, each.key, self._theirs, ())

    def _deleted_too(self, each: Difference, step: str) -> None:
        """A game that was void already is now void by their deletion too, so that it is noticed if they undo that."""
        game = self._rows["Games"][each.old_row]
        *earlier, (steps, _) = game.past["Status"]
        if step not in self._judge.theirs.seen and self._judge.mine.is_news(game, "Status"):
            self._stamp(each, "Status", step, earlier, steps)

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

    def left_out(self, each: Difference, is_asked: bool) -> None:
        """A game that I seem to have deleted counts as deleted in their form too, if I leave it out when I am asked.

        So does one that a sender made void with no Update, so that it is noticed if he undoes that.
        """
        theirs = self._judge.theirs
        game = theirs.rows["Games"][each.new_row]
        voided = game.past["Status"][-1][0] if "Status" in game.past else None
        if is_asked or voided == self._judge.receipt.unrecorded:
            self.steps.append(self._mine if is_asked else self._theirs)
            self.removed.append(remains_of(game, self.steps[-1]))
        elif voided and voided in {each.unrecorded for each in theirs.lineage.receipts} - theirs.seen:
            self.removed.append(remains_of(game, voided))

    def decided(self, each: Difference) -> None:
        """What I keep in a conflict is my decision, and news to them. The value that I refuse is remembered with it."""
        mine, theirs = self._judge.mine, self._judge.theirs
        before = mine.rows[each.sheet][each.old_row]
        if each.sheet == "Games" and self._judge.whole_games.get(each.old_row) == "take":
            # Their game has taken the place of mine, whose past is none of its own.
            self._stamp(each, each.key, self._mine, values_of(theirs.rows["Games"][each.new_row], each.key))
        elif each.kind != "removed":
            versions = values_of(before, each.key)
            last_stale = max((at for at, (steps, _) in enumerate(versions) if mine.superseded(steps)), default=-1)
            refused = values_of(theirs.rows[each.sheet][each.new_row], each.key)[-1]
            self._stamp(each, each.key, self._mine, [*versions[last_stale + 1 :], refused])
        elif mine.is_dropped(before):
            trace = self._rows[each.sheet][each.old_row]
            self._rows[each.sheet][each.old_row] = trace._replace(ids=f"{trace.ids} {self._mine}.{len(self.steps)}")
            self.steps.append(self._mine)
        if each.kind == "removed" and each.sheet == "Games":
            step = step_of_keeping(self._judge.receipt, self._rows["Games"][each.old_row].ids)
            self._stamp(each, "Status", self._mine if step in mine.seen else step, ())


def _forms_given_up(
    judge: Judge, rows: Mapping[str, Mapping[int, Trace]], pairs: Iterable[tuple[str, int, int]]
) -> Iterator[RemovedGame]:
    """The forms that are given up of games that have another id in each copy, and so no history in common."""
    for sheet, row, their_row in pairs:
        if sheet == "Games" and (mine := judge.mine.rows.get(sheet, {}).get(row)):
            theirs = judge.theirs.rows[sheet][their_row]
            if mine.ids != theirs.ids and not is_among(mine.ids, theirs.ids.split()):
                yield from (remains_of(game) for game in (mine, theirs) if game.line != rows[sheet][row].line)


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
    receipt, signed = judge.receipt, signature(mine.copy, judge.receipt)
    stamper = _Stamper(judge, rows, signed)
    for each in taken:
        if each.sheet != "Games" or each.old_row not in judge.whole_games:
            stamper.taken(each)
    disputed = {(each.sheet, each.old_row, each.key) for verdict, each in judge.verdicts if verdict == "conflict"}
    for verdict, each in left:
        if each.header == "Game" and each.sheet == "Games" and each.new_row in judge.spare_names:
            stamper.renamed(each)
        elif (each.sheet, each.old_row, each.key) in disputed and each.kind not in ("added", "moved", "unsure"):
            stamper.decided(each)
        elif (each.sheet, each.kind) == ("Games", "added") and each.is_deleted:
            stamper.left_out(each, verdict == "conflict")
        elif (
            verdict == "keep"
            and each.new_row >= 0
            and each.kind != "moved"
            and each.old_row in mine.rows.get(each.sheet, ())
        ):
            stamper.kept(each)
    seen = [(sheet, row) for sheet, _, row in pairs]
    seen += [(each.sheet, each.new_row) for _, each in left if each.kind == "added" and each.is_deleted]
    before, looks = mine.lineage, list(unrecorded_changes(after.new, seen))
    is_as_i_sent_it = not receipt.brought and (receipt.author, receipt.saved) == (signed.author, signed.saved)
    is_first_time = all(each.step != receipt.step for each in before.receipts)
    if is_first_time and (stamper.steps or not is_as_i_sent_it):
        receipt = receipt._replace(brought=" ".join([*receipt.brought.split(), *looks]))
        before = before._replace(receipts=[*before.receipts, signed, receipt])
    elif step_of_deciding(signed) in stamper.steps:
        before = before._replace(receipts=[*before.receipts, signed])
    forms = [each for each in _forms_given_up(judge, rows, pairs) if each not in before.forms]
    before = before._replace(forms=[*before.forms, *forms], removed=[*before.removed, *stamper.removed])
    lineage = joined(after.old.traced.lineage, before, theirs.lineage, rows, untaken)
    steps = [*lineage.steps, *looks, *stamper.steps]
    return lineage._replace(steps=list(dict.fromkeys(steps)))
