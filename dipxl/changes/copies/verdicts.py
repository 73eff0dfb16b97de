"""What a merge does about each difference: take theirs, keep mine, or leave it to the keeper."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from dipxl.changes.copies.cell_verdicts import CellJudge
from dipxl.changes.copies.columns import RenamedColumns, lost_column
from dipxl.changes.copies.dependent_cells import GameCells
from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference, Judged, Verdict
from dipxl.changes.copies.doubts import Answers, Doubts
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.game_history import GameHistory, was_void_until_its_column_went
from dipxl.changes.copies.naming import Names
from dipxl.changes.copies.past import Past, without_a_past
from dipxl.changes.copies.replacements import without_replacements
from dipxl.changes.copies.senders import receipt_for, step_of_keeping
from dipxl.changes.lineage.lineage import FORMAT_1, NO_COLUMN, Receipt, Trace, is_among


class Judge:
    """Gives the verdict on each difference of a comparison from my copy to theirs.

    It first settles the comparison's doubtful pairs of games.
    """

    def __init__(self, comparison: Comparison, past: Past, answers: Answers) -> None:
        self._comparison, self._past = comparison, past
        pairs = [
            each for each in comparison.rows if each[0] != "Games" or comparison.doubtful.get(each[1]) != "different"
        ]
        old_copy, new_copy, spellings = comparison.old, comparison.new, comparison.spellings
        self.mine = GameHistory(old_copy, new_copy, {(sheet, old): new for sheet, old, new in pairs}, spellings)
        self.theirs = GameHistory(new_copy, old_copy, {(sheet, new): old for sheet, old, new in pairs}, spellings)
        self._doubts = Doubts(comparison, self.mine, self.theirs, past, answers)
        self.whole_games = self._doubts.whole_games
        self._cells = CellJudge(self.mine, self.theirs, past, self._doubts.answered)
        self._differences = comparison.of_records()
        self._renamed = RenamedColumns(comparison, self._differences if past != "none" else ())
        judged = without_replacements(comparison, list(self._together()))
        names = Names(comparison, judged)
        self.verdicts = names.judged(judged)
        #: The name under which a game of theirs is added if its own is taken, by its row.
        self.spare_names = names.spare()

    @cached_property
    def receipt(self) -> Receipt:
        """The receipt for their copy."""
        return receipt_for(self.theirs.copy, self.theirs.seen)

    def _is_kept_already(self, game: Trace) -> bool:
        """True if an earlier merge asked about this sender's deletion of a game of mine, and I kept it."""
        step = step_of_keeping(self.receipt, game.ids)
        is_kept = game.versions("Status")[-1][0] == step and step not in self.mine.seen
        return is_kept and not self.theirs.has_deleted_anew(game)

    @cached_property
    def on_order(self) -> Verdict:
        """The verdict on games that are rated in another order.

        It is a conflict if they moved a game, or typed a new one above older ones. Otherwise the copies have only added
        the same games at different times.
        """
        step, steps = self.theirs.lineage.reordered, self.theirs.lineage.steps
        if self._past != "common" or (step and step not in self.theirs.seen):
            return "conflict"
        ages, oldest_below = {step: age for age, step in enumerate(steps)}, len(steps)
        for _, trace in sorted(self.theirs.rows.get("Games", {}).items(), reverse=True):
            born = min(ages.get(step, 0) for step in trace.births.split())
            if born > oldest_below and self.theirs.is_news(trace) and not self.theirs.source(trace):
                return "conflict"
            oldest_below = min(oldest_below, born)
        return "keep"

    def _whole_record(self, each: Difference) -> Judged:
        """The verdict on a record that one side lacks: it is new on the other, or else that side deleted it."""
        is_mine = each.kind == "removed"
        holder, row = (self.mine, each.old_row) if is_mine else (self.theirs, each.new_row)
        trace, steps = holder.rows[each.sheet][row], holder.lineage.steps
        record = (self._comparison.was if is_mine else self._comparison.now)[each.sheet][row]
        is_void, deleted = isinstance(record, GameRecord) and record.status == "void", each._replace(is_deleted=True)
        if (
            each.sheet == "Applicants"
            and steps[0] == FORMAT_1
            and is_among(trace.births, set(steps[2:3]) - holder.seen)
        ):
            return without_a_past(each), each
        if is_mine and self._is_kept_already(trace):
            return "keep", each
        if record in self._doubts.restored and not is_void:
            return "conflict", deleted._replace(why="Whoever deleted it seems to have put it back.")
        is_new = holder.is_untaken(trace) or (holder.is_news(trace) and not holder.is_dropped(trace))
        if is_new and record in self._doubts.deleted:
            why = f"{'They' if is_mine else 'You'} deleted that game, or one much like it."
            return "keep" if is_void else "conflict", deleted._replace(why=why)
        if self._past != "common":
            return without_a_past(each), each
        if is_new and not is_mine and was_void_until_its_column_went(trace):
            return "conflict", deleted._replace(why="It was void until their column Status was deleted.")
        if is_new:
            return "keep" if is_mine else "take", each
        if not is_void and holder.is_news(trace) and holder.is_dropped(trace) == "perhaps":
            source = self.mine.source(trace) if is_mine else ""
            why = f"It came from {source}, and this copy may be a later one of that sender's." if source else ""
            return "conflict", deleted._replace(why=why or "Its sender may have deleted it since.")
        if not is_mine and not is_void and each.sheet == "Games" and self.mine.is_overruled(self.theirs, trace):
            return "take", each
        if holder.is_edited(trace) and not is_void:
            return "conflict", deleted
        return "take" if is_mine else "keep", deleted

    def _may_be_put_back(self, each: Difference) -> bool:
        """True for the Status of a game that a sender deleted, who then needs no such column to put it back."""
        game = self.mine.rows["Games"][each.old_row] if (each.sheet, each.header) == ("Games", "Status") else None
        return bool(
            game and self.mine.is_void_for_a_deletion(game) and self.mine.superseded(game.past["Status"][-1][0])
        )

    def _is_turned_down(self, each: Difference) -> bool:
        """True for a cell of mine that they were asked about and left out, for which they needed no column."""
        trace = self.theirs.rows[each.sheet][each.new_row]
        # Only a merge leaves a cell with one version. For a Status, it then kept a game that a sender had deleted.
        is_kept = each.key == "Status" and len(trace.past.get("Status", ())) == 1
        return self.theirs.is_news(trace, each.key) if is_kept else self.theirs.is_new_decision(trace, each.key)

    def _alone(self, each: Difference) -> Judged:
        """The verdict on a difference, without regard to the others."""
        if self._past == "none" or each.sheet not in self._comparison.new.grids:
            return without_a_past(each), each
        if each.kind == "moved":
            return self.on_order, each
        if each.kind in ("added", "removed"):
            return self._whole_record(each)
        if lost_column(self._comparison, each) and not (self._may_be_put_back(each) or self._is_turned_down(each)):
            return "keep", each
        verdict, each = self._cells.verdict(each)
        return "keep" if verdict == "conflict" and each.kind == "respelled" else verdict, each

    def _is_no_correction(self, judged: Judged) -> bool:
        """True if the side that wins a cell has only respelled a name in every game, or has the only column for it."""
        verdict, each = judged
        history, row = (self.theirs, each.new_row) if verdict == "take" else (self.mine, each.old_row)
        if self._past != "common":
            return verdict == "keep"
        if verdict == "conflict":
            return False
        loser, its_row = (self.mine, each.old_row) if verdict == "take" else (self.theirs, each.new_row)
        is_respelling = history.is_respelling(history.rows["Games"][row], each.key)
        if is_respelling and not loser.is_news(loser.rows["Games"][its_row], each.key):
            return True
        return verdict == "keep" and not self._is_my_change(each)

    def _is_my_change(self, each: Difference) -> bool:
        """False for a cell of mine that is kept only because they deleted its column."""
        theirs = self.theirs.rows["Games"][each.new_row]
        is_lost = lost_column(self._comparison, each) or theirs.versions(each.key)[-1][0] == NO_COLUMN
        return not is_lost or self.mine.is_news(self.mine.rows["Games"][each.old_row], each.key)

    def _in_a_whole_game(self, verdict: Verdict, each: Difference) -> Judged:
        """The verdict on a cell of a game that has one verdict. A cell for which they have no column is not cleared."""
        if not lost_column(self._comparison, each):
            return verdict, each
        why = "Their game has taken the place of yours, and has no such column. Clear this if it was of the old game."
        return ("conflict", each._replace(why=why)) if verdict == "take" else ("keep", each)

    def _game(self, cells: Sequence[Judged]) -> Sequence[Judged]:
        """The verdicts on one game's cells, of which some are not taken without the others."""
        mine, theirs = self._comparison.game(cells[0][1])
        if verdict := self.whole_games.get(mine.row):
            return [self._in_a_whole_game(verdict, each) for _, each in cells]
        judged = GameCells(mine, theirs, cells, self._is_no_correction).verdicts(self._past == "common")
        if self._past != "common" or all(verdict != "conflict" or each.key == "Game" for verdict, each in judged):
            return judged
        real = [each for _, each in judged if each.kind != "respelled" and not lost_column(self._comparison, each)]
        if not any(map(self._is_a_guess, real)):
            return judged
        return [("conflict" if each in real else verdict, each) for verdict, each in judged]

    def _is_a_guess(self, each: Difference) -> bool:
        """True for a cell whose verdict is only likely. If its game has a conflict, all of the game is asked about.

        That is any cell of a game that was typed twice: a blank may be a gap or a second thought, and a value may be
        newer or only retyped. So is one that a keeper has decided on, or that I have had and changed: it may be stale
        in their copy, or they may have come to it by themselves.
        """
        mine, theirs = self.mine.rows["Games"][each.old_row], self.theirs.rows["Games"][each.new_row]
        return (
            mine.ids != theirs.ids
            or " " in mine.ids
            or self.mine.is_new_decision(mine, each.key)
            or any(self.mine.superseded(steps) for steps, _ in mine.versions(each.key))
            or self.mine.has_had_from_another(mine, theirs, each.key)
        )

    def _with_source(self, each: Difference) -> Difference:
        """A difference in which mine is kept, with the copy that mine came from if I did not type it."""
        if self._past != "common" or each.why or each.kind in ("added", "moved"):
            return each
        trace, key = self.mine.rows[each.sheet][each.old_row], "" if each.kind == "removed" else each.key
        source = self.mine.source(trace, key) if self.mine.is_news(trace, key) else ""
        return each._replace(why=f"Yours came from {source}.") if source else each

    def _together(self) -> Iterator[Judged]:
        """The verdicts, with each game's cells judged together."""
        judged = self._renamed.judged(list(map(self._alone, self._differences)))
        for (sheet, row), some in groupby(judged, lambda pair: (pair[1].sheet, pair[1].header and pair[1].old_row + 1)):
            cells = list(some)
            for verdict, each in self._game(cells) if sheet == "Games" and row else cells:
                yield verdict, each if verdict == "take" else self._with_source(each)

    @cached_property
    def lost_columns(self) -> dict[tuple[str, str], str]:
        """Each of my columns that they have deleted or renamed, by sheet and header, with its header in their copy."""
        lost = {
            (each.sheet, header): ""
            for each in (self._differences if self._past != "none" else ())
            if (header := lost_column(self._comparison, each))
            and not self._is_turned_down(each)
            and (self._past == "lost" or not self.mine.is_news(self.mine.rows[each.sheet][each.old_row], each.key))
        }
        return lost | {(sheet, mine): theirs for (sheet, theirs), mine in self._renamed.headers.items()}
