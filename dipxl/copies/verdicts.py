"""What a merge does about each difference: take theirs, keep mine, or leave it to the keeper."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from dipxl.copies.diff import Comparison
from dipxl.copies.difference import Difference
from dipxl.copies.game import GameRecord
from dipxl.copies.receipts import receipt
from dipxl.lineage import edits
from dipxl.lineage.lineage import FORGOTTEN, FORMAT_1, Trace, is_among
from dipxl.lineage.tokens import tokens_in
from dipxl.lineage.tracing import Traced
from dipxl.model.layout import PRIVATE

Verdict = Literal["take", "keep", "conflict"]
Judged = tuple[Verdict, Difference]
#: With other players at this many powers, two games only share a name.
ANOTHER_GAME = 4


def without_a_past(each: Difference) -> Verdict:
    """What fills a gap is taken. An applicant is not: I may have seated him already."""
    if each.kind in ("removed", "cleared", "respelled"):
        return "keep"
    has_no_place = each.kind == "added" if each.sheet == "Applicants" else each.sheet == "Settings" and not each.spot
    return "take" if each.kind in ("added", "filled") and not has_no_place else "conflict"


def _is_edited(trace: Trace, known: set[str]) -> bool:
    return any(not is_among(versions[-1][0], known) for versions in trace.past.values())


def _is_news(holder: Traced, trace: Trace, known: set[str], key: str = "") -> bool:
    """True if the other side has not seen a cell's value or, with no key, the record."""
    return not is_among(trace.versions(key)[-1][0], known) and receipt(holder.lineage.steps, trace, key) not in known


class Judge:
    """The comparison is from my copy to theirs."""

    def __init__(self, comparison: Comparison, are_kin: bool) -> None:
        self._comparison, self._are_kin = comparison, are_kin
        self._mine, self._theirs = comparison.old.traced, comparison.new.traced
        self._my_steps, self._their_steps = set(self._mine.lineage.steps), set(self._theirs.lineage.steps)

    def _lone(self, each: Difference) -> Judged:
        """A record that one side lacks: it is new on the other, or else that side deleted it."""
        is_mine = each.kind == "removed"
        holder, other = (self._mine, self._theirs) if is_mine else (self._theirs, self._mine)
        known, row = self._their_steps if is_mine else self._my_steps, each.old_row if is_mine else each.new_row
        trace = holder.rows[each.sheet][row]
        steps = holder.lineage.steps
        if each.sheet == "Applicants" and steps[0] == FORMAT_1 and is_among(trace.births, set(steps[2:3]) - known):
            return without_a_past(each), each
        if _is_news(holder, trace, known) or is_among(trace.ids, other.lineage.untaken):
            return "keep" if is_mine else "take", each
        each = each._replace(is_deleted=True)
        record = (self._comparison.was if is_mine else self._comparison.now)[each.sheet][row]
        if _is_edited(trace, known) and not (isinstance(record, GameRecord) and record.status == "void"):
            return "conflict", each
        return "take" if is_mine else "keep", each

    def _base(self, key: str, mine: Trace, theirs: Trace) -> str | None:
        """The token of the latest value that both sides have had."""
        tokens = (
            next((token for steps, token in reversed(trace.versions(key)[:-1]) if is_among(steps, known)), FORGOTTEN)
            for trace, known in ((mine, self._their_steps), (theirs, self._my_steps))
        )
        return next((token for token in tokens if token != FORGOTTEN), None)

    def _cell(self, each: Difference) -> Judged:
        mine, theirs = self._mine.rows[each.sheet][each.old_row], self._theirs.rows[each.sheet][each.new_row]
        is_mine_new = _is_news(self._mine, mine, self._their_steps, each.key)
        is_theirs_new = _is_news(self._theirs, theirs, self._my_steps, each.key)
        my_token, their_token = (tokens_in(trace.line).get(each.key, "") for trace in (mine, theirs))
        if my_token == their_token:
            return "keep", each  # It follows from other cells, as a result does from a player's mark.
        if is_among(mine.ids, self._theirs.lineage.untaken) or is_among(theirs.ids, self._mine.lineage.untaken):
            return without_a_past(each), each
        base = self._base(each.key, mine, theirs)
        if is_mine_new and is_theirs_new:
            if not is_among(mine.ids, theirs.ids.split()) and base is None:
                return without_a_past(each), each
            is_mine_new, is_theirs_new = base != my_token, base != their_token
        if each.sheet == "Settings" and each.name == "Latest issue" and is_theirs_new:
            return without_a_past(each), each
        if is_mine_new != is_theirs_new:
            return "take" if is_theirs_new else "keep", each
        if base is not None and not base.startswith(PRIVATE):
            each = each._replace(base=edits.shown(base[1:]))
        return "keep" if each.kind == "respelled" else "conflict", each

    def _is_stripped(self, each: Difference) -> bool:
        """True if they lack the whole sheet, or a column of notes or my own, as a copy made fit to send may."""
        old, new = self._comparison.old, self._comparison.new
        if each.sheet not in new.grids:
            return True
        if each.kind != "cleared" or each.sheet == "Settings":
            return False
        typed = self._comparison.was[each.sheet][each.old_row].cells.get(each.key)
        if not typed or typed.kind != PRIVATE:
            return False
        header = next(header for header, at in old.sheets[each.sheet].columns.items() if at == typed.column)
        return new.sheets[each.sheet].workings.column(header) is None

    def _one(self, each: Difference) -> Judged:
        if not self._are_kin or self._is_stripped(each):
            return without_a_past(each), each
        if each.kind == "moved":
            # A lineage does not notice the move of a game that was changed as well.
            step, game = self._theirs.lineage.reordered, self._theirs.rows["Games"][each.new_row]
            is_their_doing = (step and step not in self._my_steps) or _is_edited(game, self._my_steps)
            return "conflict" if is_their_doing else "keep", each
        return self._lone(each) if each.kind in ("added", "removed") else self._cell(each)

    def _game(self, cells: Sequence[Judged]) -> Iterator[Judged]:
        """One game's cells. Some are not taken without the others."""
        mine, theirs = self._comparison.was["Games"][cells[0][1].old_row], self._comparison.now["Games"]
        new = theirs[cells[0][1].new_row]
        assert isinstance(mine, GameRecord) and isinstance(new, GameRecord)
        seats = mine.seats.keys() | new.seats.keys()
        disputed = {each.key for verdict, each in cells if verdict == "conflict"}
        kept = {each.key for verdict, each in cells if verdict != "take" and each.kind != "respelled"}
        for verdict, each in cells:
            # A player's marks may say that he won, which must not come in by the back door.
            is_mark = "Result" in disputed and each.key in seats and each.old and each.kind != "changed"
            is_mark = is_mark or ("Result" in disputed and each.header in new.result_parts)
            is_unsure = not mine.map.has_powers and kept & seats and each.key in (*seats, "Result")
            is_early = each.key == "Finished" and new.status == "playing" and not mine.result and not self._are_kin
            if verdict == "take" and (len(disputed & seats) >= ANOTHER_GAME or is_mark or is_unsure or is_early):
                verdict = "keep" if each.kind == "respelled" else "conflict"
            yield verdict, each

    def verdicts(self) -> Iterator[Judged]:
        judged = map(self._one, self._comparison.of_records())
        for (sheet, row), some in groupby(judged, lambda pair: (pair[1].sheet, pair[1].header and pair[1].old_row + 1)):
            cells = list(some)
            yield from self._game(cells) if sheet == "Games" and row else cells
