"""What a merge does about each difference: take theirs, keep mine, or leave it to the keeper."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.diff import Comparison, game_evidence, unique_name
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.record import ComparedRecord
from dipxl.changes.lineage import edits
from dipxl.changes.lineage.lineage import FORGOTTEN, FORMAT_1, Trace, is_among
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.changes.lineage.tracing import Traced, step_name
from dipxl.model.layout import PRIVATE
from dipxl.model.matching import compare

Verdict = Literal["take", "keep", "conflict"]
Judged = tuple[Verdict, Difference]
#: Besides its seats, these are the cells that say which game a record is.
_IDENTIFYING = ("Game", "Event", "Round", "Board", "Finished", "Result")


def identifying_keys(mine: ComparedRecord, theirs: ComparedRecord) -> set[str]:
    """The keys of the cells in which two games would differ if they were not one game."""
    assert isinstance(mine, GameRecord) and isinstance(theirs, GameRecord)
    return {*_IDENTIFYING, *mine.seats, *theirs.seats}


def _change_name(steps: Sequence[str], trace: Trace, key: str = "") -> str:
    """A digest of a cell's last change or, if it has had none, of the whole record as it was first typed."""
    if key in trace.past:
        return step_name(
            trace.ids, key, *(step for step, _ in trace.past[key][-2:-1]), tokens_in(trace.line).get(key, "")
        )
    born = steps.index(trace.births) if trace.births in steps else 0
    return step_name(*steps[born - 1 : born], trace.line)


def unrecorded_changes(theirs: Copy, pairs: Iterable[tuple[str, int, int]]) -> Iterator[str]:
    """A name for each change that was typed in their copy after its last Update.

    The step of such changes is a digest of the whole copy, so it is another each time that the copy comes back with
    more in it. A merge adds these names to my steps, and so does not take a change again after I have undone it.
    `pairs` has the sheet, my row and their row of each record that the merged copy shares with theirs.
    """
    steps = theirs.traced.lineage.steps
    if theirs.stored and steps[-1] not in theirs.stored.steps:
        for trace in (theirs.traced.rows[sheet][row] for sheet, _, row in pairs):
            if trace.births == steps[-1]:
                yield _change_name(steps, trace)
            changed = (key for key, past in trace.past.items() if past[-1][0] == steps[-1])
            yield from (_change_name(steps, trace, key) for key in changed)


def without_a_past(each: Difference) -> Verdict:
    """The verdict where it is not known who changed what.

    What fills a gap is taken. An applicant is not: I may have seated him already.
    """
    if each.kind in ("removed", "cleared", "respelled"):
        return "keep"
    has_no_place = each.kind == "added" if each.sheet == "Applicants" else each.sheet == "Settings" and not each.spot
    return "take" if each.kind in ("added", "filled") and not has_no_place else "conflict"


def _is_edited(trace: Trace, known: set[str]) -> bool:
    """True if some cell of a record was changed at a step that is not among the known ones."""
    return any(not is_among(versions[-1][0], known) for versions in trace.past.values())


def _is_news(holder: Traced, trace: Trace, known: set[str], key: str = "") -> bool:
    """True if the other side has not seen a cell's value or, with no key, the record."""
    if is_among(trace.versions(key)[-1][0], known):
        return False
    return _change_name(holder.lineage.steps, trace, key) not in known


class Judge:
    """Gives the verdict on each difference of a comparison from my copy to theirs."""

    def __init__(self, comparison: Comparison, has_common_past: bool) -> None:
        self._comparison, self._has_common_past = comparison, has_common_past
        self._mine, self._theirs = comparison.old.traced, comparison.new.traced
        self._my_steps, self._their_steps = set(self._mine.lineage.steps), set(self._theirs.lineage.steps)

    def _whole_record(self, each: Difference) -> Judged:
        """The verdict on a record that one side lacks: it is new on the other, or else that side deleted it."""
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
        """The verdict on a cell of a record that both sides have: it goes to the side that alone changed it."""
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

    def _alone(self, each: Difference) -> Judged:
        """The verdict on a difference, without regard to the others."""
        if not self._has_common_past or self._is_stripped(each):
            return without_a_past(each), each
        if each.kind == "moved":
            # A lineage does not notice the move of a game that was changed as well.
            step, game = self._theirs.lineage.reordered, self._theirs.rows["Games"][each.new_row]
            is_their_doing = (step and step not in self._my_steps) or _is_edited(game, self._my_steps)
            return "conflict" if is_their_doing else "keep", each
        return self._whole_record(each) if each.kind in ("added", "removed") else self._cell(each)

    def _are_both_new(self, mine: ComparedRecord, theirs: ComparedRecord) -> bool:
        """True if neither side is known to have seen the other's game, so that one cannot have replaced the other."""
        return not self._has_common_past or (
            _is_news(self._mine, self._mine.rows["Games"][mine.row], self._their_steps)
            and _is_news(self._theirs, self._theirs.rows["Games"][theirs.row], self._my_steps)
        )

    def _game(self, cells: Sequence[Judged]) -> Iterator[Judged]:
        """The verdicts on one game's cells, of which some are not taken without the others.

        Where the two may be different games, theirs is taken whole or not at all, and only if they typed it over mine.
        """
        first = cells[0][1]
        mine, theirs = self._comparison.was["Games"][first.old_row], self._comparison.now["Games"][first.new_row]
        assert isinstance(mine, GameRecord) and isinstance(theirs, GameRecord)
        seats, identifying = mine.seats.keys() | theirs.seats.keys(), identifying_keys(mine, theirs)
        disputed = {each.key for verdict, each in cells if verdict == "conflict"}
        kept = {each.key for verdict, each in cells if verdict != "take" and each.kind != "respelled"}
        is_doubtful = mine.row in self._comparison.doubtful or bool(
            disputed & seats and compare(game_evidence(mine), game_evidence(theirs)) != "same"
        )
        is_open_question = mine.row in self._comparison.doubtful and self._are_both_new(mine, theirs)
        takes_nothing = is_open_question or (is_doubtful and kept & identifying)
        for verdict, each in cells:
            # A player's marks may say that he won, which must not come in by the back door.
            is_mark = "Result" in disputed and each.key in seats and each.old and each.kind != "changed"
            is_mark = is_mark or ("Result" in disputed and each.header in theirs.result_parts)
            # With no powers, a seat cannot be told from another, so the players and the Result go together.
            is_half_a_line_up = not mine.map.has_powers and kept & seats and each.key in (*seats, "Result")
            is_early = each.key == "Finished" and theirs.status == "playing" and not mine.result
            is_held = takes_nothing or is_mark or is_half_a_line_up or (is_early and not self._has_common_past)
            if (verdict == "take" and is_held) or (is_open_question and each.key in identifying):
                verdict = "keep" if each.kind == "respelled" else "conflict"
            yield verdict, each

    def _together(self) -> Iterator[Judged]:
        """The verdicts, with each game's cells judged together."""
        judged = map(self._alone, self._comparison.of_records())
        for (sheet, row), some in groupby(judged, lambda pair: (pair[1].sheet, pair[1].header and pair[1].old_row + 1)):
            cells = list(some)
            yield from self._game(cells) if sheet == "Games" and row else cells

    def verdicts(self) -> Iterator[Judged]:
        """The verdict on every difference. A new game is not taken under a name that I keep for another game."""
        judged, mine, theirs = list(self._together()), self._comparison.was["Games"], self._comparison.now["Games"]
        names_kept = {
            unique_name(mine[each.old_row])
            for verdict, each in judged
            if verdict != "take" and (each.sheet, each.header, each.kind) == ("Games", "Game", "changed")
        }
        for verdict, each in judged:
            is_new_game = verdict == "take" and (each.sheet, each.kind) == ("Games", "added")
            yield "conflict" if is_new_game and unique_name(theirs[each.new_row]) in names_kept else verdict, each
