"""What a merge does about each difference: take theirs, keep mine, or leave it to the keeper."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal

from dipxl.changes.copies.columns import RenamedColumns, lost_column
from dipxl.changes.copies.dependent_cells import GameCells
from dipxl.changes.copies.diff import Comparison, unique_name
from dipxl.changes.copies.difference import Difference, Judged, Verdict
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.history import History, is_still, values_of, was_void_until_its_column_went
from dipxl.changes.copies.naming import Names, has_spare_name
from dipxl.changes.copies.record import ComparedRecord
from dipxl.changes.copies.replacements import without_replacements
from dipxl.changes.copies.senders import Sureness, receipt_for, step_of_keeping
from dipxl.changes.lineage import edits
from dipxl.changes.lineage.lineage import FORGOTTEN, FORMAT_1, NO_COLUMN, Receipt, Trace, is_among
from dipxl.model.layout import PRIVATE
from dipxl.model.matching import compare

#: Whether two copies have a common past, had one that is lost, or are not known ever to have had one.
Past = Literal["common", "lost", "none"]
#: The keeper's answer to the question whether two games are one.
GameAnswer = Literal["same", "two"]
#: His answers about one copy, by the rows of my game and of theirs.
Answers = Mapping[tuple[int, int], GameAnswer]
_OTHER_WAY: dict[Verdict, Verdict] = {"take": "keep", "keep": "take", "conflict": "conflict"}


def without_a_past(each: Difference) -> Verdict:
    """The verdict where it is not known who changed what.

    What fills a gap is taken. An applicant is not: I may have seated him already.
    """
    if each.kind in ("removed", "cleared", "respelled") or has_spare_name(each):
        return "keep"
    has_no_place = each.kind == "added" if each.sheet == "Applicants" else each.sheet == "Settings" and not each.spot
    return "take" if each.kind in ("added", "filled") and not has_no_place else "conflict"


def _is_cleared(trace: Trace, key: str) -> bool:
    """True if a cell is blank because someone cleared it."""
    *earlier, (steps, token) = values_of(trace, key)
    return bool(earlier) and not token and steps != NO_COLUMN


def _after_second_thoughts(
    history: History, trace: Trace, other: Trace, key: str, is_other_news: bool
) -> tuple[Verdict, Sureness] | None:
    """The verdict on a cell for the side with this history, if the other has a later word from a value's sender."""
    versions, their_token = values_of(trace, key), values_of(other, key)[-1][1]
    for age, (steps, token) in enumerate(reversed(versions)):
        if is_among(steps, history.seen):
            break
        sure = history.superseded(steps)
        if sure and (key == "Status" or not history.is_deleted_by_sender(steps, other)):
            if not age or (token != their_token and is_still(versions[-1][1], token, key)):
                was_theirs = token in (each for _, each in values_of(other, key)[:-1])
                if was_theirs and not is_other_news and history.is_news_only_as_retyped(trace, other, key):
                    return "take", "perhaps"  # He took nothing back: it is a correction that was turned down here.
                # A blank may be all that is left of a column which was deleted before their Update could see it.
                return "take", sure if their_token or key in ("Result", "Finished") else "perhaps"
            is_his_own = key in other.past or not is_among(other.births, history.lineage.steps)
            is_unchanged = token == their_token or (token == FORGOTTEN and is_his_own and not is_other_news)
            return "keep" if is_unchanged else "conflict", sure
    return None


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
        self.mine = History(old_copy, new_copy, {(sheet, old): new for sheet, old, new in pairs}, spellings)
        self.theirs = History(new_copy, old_copy, {(sheet, new): old for sheet, old, new in pairs}, spellings)
        #: The one verdict on all the cells of a doubtful pair, by my row. A conflict is a question for the keeper.
        self.whole_games: dict[int, Verdict] = {}
        #: My rows of the games that only the keeper's answer has paired. Their lineages know them as two games.
        self._answered: set[int] = set()
        #: The games that one copy has, and that the other side may have deleted when they were typed otherwise.
        self._deleted: set[ComparedRecord] = set()
        #: And those that the other copy lacks only by a deletion which its sender may have taken back.
        self._restored: set[ComparedRecord] = set()
        if past != "none":
            self._look_among_the_deleted()
        if past == "common":
            comparison.free_namesakes()
        self._settle_doubts(answers)
        while past == "common" and comparison.pair_again(
            self._is_disputed_deletion,
            lambda game: self._is_new(*self._side(game)),
            lambda game: History.forms(*self._side(game)),
        ):
            self._settle_doubts(answers)
        self._differences = comparison.of_records()
        self._renamed = RenamedColumns(comparison, self._differences if past != "none" else ())
        judged = without_replacements(comparison, list(self._together()))
        names = Names(comparison, judged)
        self.verdicts = names.judged(judged)
        #: The name under which a game of theirs is added if its own is taken, by its row.
        self.spare_names = names.spare()

    def _side(self, game: ComparedRecord) -> tuple[History, Trace]:
        """The history of the copy that a game is in, and the game's trace."""
        history = self.mine if game.copy is self._comparison.old else self.theirs
        return history, history.rows["Games"][game.row]

    @staticmethod
    def _is_new(history: History, trace: Trace) -> bool:
        """True unless the other copy has had a record, or plainly comes from the sender who had it."""
        return history.is_untaken(trace) or (history.is_news(trace) and history.is_dropped(trace) != "plainly")

    def _is_disputed_deletion(self, game: ComparedRecord) -> bool:
        """True for a game that the other copy lacks, where that would be a conflict."""
        history, trace = self._side(game)
        if game in self._deleted:
            return True
        if self._is_new(history, trace):
            return bool(history.is_dropped(trace))
        return history.is_edited(trace)

    def _is_sent_again(self, mine: ComparedRecord, theirs: ComparedRecord) -> bool:
        """True if one of two games that may be one is only its sender's later word on the other."""
        sides = self._side(mine), self._side(theirs)
        evidence = self._comparison.evidence
        is_alike = compare(evidence(mine), evidence(theirs), "edit") == "same"
        return any(
            (is_alike and history.is_dropped(trace) == "plainly" and not is_among(later.births, sender.seen))
            or (sender.is_known_only_by_its_look(later) and history.has_given_up(trace, later))
            for (history, trace), (sender, later) in (sides, sides[::-1])
        )

    def _settle_doubts(self, answers: Answers) -> None:
        """Parts each doubtful pair of games, or takes it for one game, or gives it one verdict."""
        comparison = self._comparison
        for mine, theirs in [pair for pair in comparison.pairs["Games"] if pair[0].row in comparison.doubtful]:
            outcome = answers.get((mine.row, theirs.row)) or self._doubtful_pair(mine, theirs)
            if outcome == "two":
                comparison.part(mine, theirs)
            elif outcome != "same":
                self.whole_games[mine.row] = outcome
            elif (mine.row, theirs.row) in answers:
                self._answered.add(mine.row)

    def _doubtful_pair(self, mine: ComparedRecord, theirs: ComparedRecord) -> Verdict | GameAnswer:
        """What to do with two games that may be one, or that have one name.

        If one side typed its game in place of the other's, which was not changed since, it matters little whether they
        are one game.
        """
        if self._past != "common":
            return "conflict"
        is_unsure = self._comparison.doubtful[mine.row] == "unsure"
        sides = self._side(mine), self._side(theirs)
        dropped = [history.is_dropped(trace) for history, trace in sides]
        if self._is_sent_again(mine, theirs):
            return "same"
        is_new = [self._is_new(history, trace) for history, trace in sides]
        if all(is_new) or mine in self._restored or theirs in self._restored:
            is_one_board = any(game.cell("Board") is not None for game in (mine, theirs))
            return "conflict" if is_unsure or is_one_board or any(dropped) else "two"
        old = [side for side, new in zip(sides, is_new, strict=True) if not new]
        if any(history.is_edited(trace) for history, trace in old):
            return "conflict"
        if is_unsure and not (any(is_new) and History.is_in_place_of(*sides[is_new.index(True)], *old[0])):
            return "conflict"
        has_result = [game.cell("Result") is not None for game in (mine, theirs)]
        if any(is_new) and has_result == [not new for new in is_new] and "Result" in old[0][1].past:
            return "conflict"  # Whoever typed the new game may not have known that the old one had ended.
        if (mine, theirs) in self._comparison.alike_before and unique_name(mine) != unique_name(theirs):
            return "two"  # As they now stand they are two games, so the old one keeps its row.
        return "keep" if is_new[0] else "take" if is_new[1] else "two"

    def _look_among_the_deleted(self) -> None:
        sides = (self.mine, self.theirs), (self.theirs, self.mine)
        for games, (holder, other) in zip(self._comparison.unmatched_games(), sides, strict=True):
            traces = {game.row: holder.rows["Games"][game.row] for game in games}
            new = {row: trace for row, trace in traces.items() if holder.is_news(trace)}
            deleted = other.deleted(new, self._past == "common")
            restored = other.restored({row: trace for row, trace in traces.items() if row not in new})
            replacing = {row for row, trace in new.items() if holder.has_replaced_a_dropped_game(trace)}
            self._deleted.update(game for game in games if game.row in deleted or game.row in replacing)
            self._restored.update(game for game in games if game.row in restored)

    @cached_property
    def receipt(self) -> Receipt:
        """The receipt for their copy."""
        return receipt_for(self.theirs.copy, self.theirs.seen)

    def _is_kept_already(self, game: Trace) -> bool:
        """True if an earlier merge asked about this sender's deletion of a game of mine, and I kept it."""
        step = step_of_keeping(self.receipt, game.ids)
        return game.versions("Status")[-1][0] == step and step not in self.mine.seen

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
        if record in self._restored and not is_void:
            return "conflict", deleted._replace(why="Whoever deleted it seems to have put it back.")
        is_new = holder.is_untaken(trace) or (holder.is_news(trace) and not holder.is_dropped(trace))
        if is_new and record in self._deleted:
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

    def _base(self, key: str, mine: Trace, theirs: Trace) -> str | None:
        """The token of the latest value that both sides have had. None if that is not known, or if they name two."""
        tokens = {
            next((token for steps, token in reversed(trace.versions(key)[:-1]) if is_among(steps, seen)), FORGOTTEN)
            for trace, seen in ((mine, self.mine.seen), (theirs, self.theirs.seen))
        } - {FORGOTTEN}
        return tokens.pop() if len(tokens) == 1 else None

    def _is_deleted_and_kept(self, mine: Trace, theirs: Trace) -> bool:
        """True if one side made a game void for a sender's deletion, which the other side has turned down."""
        sides = (self.mine, mine, theirs), (self.theirs, theirs, mine)
        return any(
            history.is_deleted_by_sender(steps, other) and not history.superseded(steps)
            for history, trace, other in sides
            for steps, token in values_of(trace, "Status")[-1:]
            if token
        )

    def _by_steps(self, each: Difference, mine: Trace, theirs: Trace) -> Judged:
        """The verdict on a cell by the steps that each copy has: it goes to the side that alone changed it."""
        (my_steps, my_token), (their_steps, their_token) = (values_of(trace, each.key)[-1] for trace in (mine, theirs))
        is_mine_new, is_theirs_new = self.mine.is_news(mine, each.key), self.theirs.is_news(theirs, each.key)
        if NO_COLUMN in (my_steps, their_steps):
            return "take" if is_theirs_new else "keep", each
        base = self._base(each.key, mine, theirs)
        if is_mine_new and is_theirs_new:
            if not is_among(mine.ids, theirs.ids.split()) and base is None:
                is_undone = _is_cleared(mine, each.key) or _is_cleared(theirs, each.key)
                return "conflict" if is_undone else without_a_past(each), each
            if each.key == "Status" and self._is_deleted_and_kept(mine, theirs):
                return "conflict", each._replace(why="One copy kept this game when it was deleted in another.")
            is_mine_new, is_theirs_new = (not is_still(token, base, each.key) for token in (my_token, their_token))
            is_mine_new = is_mine_new or (not is_theirs_new and my_token != base)
            is_theirs_new = is_theirs_new or not is_mine_new
        if is_mine_new != is_theirs_new:
            return "take" if is_theirs_new else "keep", each
        if base is not None and not base.startswith(PRIVATE):
            each = each._replace(base=edits.shown(base[1:]))
        return "conflict", each

    def _cell(self, each: Difference) -> Judged:
        """The verdict on a cell of a record that both sides have."""
        mine, theirs, key = (
            self.mine.rows[each.sheet][each.old_row],
            self.theirs.rows[each.sheet][each.new_row],
            each.key,
        )
        (my_steps, my_token), (their_steps, their_token) = (values_of(trace, key)[-1] for trace in (mine, theirs))
        if self._past != "common":
            is_undone = _is_cleared(mine, key) or _is_cleared(theirs, key)
            return "conflict" if is_undone and self._past == "lost" else without_a_past(each), each
        if my_token == their_token:
            return "keep", each  # It follows from other cells, as a result does from a player's mark.
        if each.sheet == "Games" and each.old_row in self._answered:
            is_a_gap = not ((my_token and their_token) or _is_cleared(mine, key) or _is_cleared(theirs, key))
            is_typed_twice = self.mine.is_news(mine) and self.theirs.is_news(theirs)
            is_taken_back = self.mine.superseded(my_steps) or self.theirs.superseded(their_steps)
            return without_a_past(each) if is_a_gap and is_typed_twice and not is_taken_back else "conflict", each
        if self.mine.is_untaken(mine) or self.theirs.is_untaken(theirs):
            return without_a_past(each), each
        if each.sheet == "Settings" and each.name == "Latest issue" and self.theirs.is_news(theirs, key):
            return without_a_past(each), each
        if not (my_token or self.mine.copy.sheets[each.sheet].has_column_for(each.old_row, key)):
            is_new = self.theirs.is_news(theirs, key) or self.theirs.is_only_alike(theirs, key)
            return "take" if is_new and self.theirs.superseded(their_steps) != "plainly" else "keep", each
        verdict, each = self._by_steps(each, mine, theirs)
        if their_steps == NO_COLUMN:
            return verdict, each
        of_mine = _after_second_thoughts(self.mine, mine, theirs, key, self.theirs.is_news(theirs, key))
        of_theirs = _after_second_thoughts(self.theirs, theirs, mine, key, self.mine.is_news(mine, key))
        found = [*filter(None, [of_mine]), *((_OTHER_WAY[way], sure) for way, sure in filter(None, [of_theirs]))]
        ways = {way for way, _ in found} | ({verdict} if all(sure == "perhaps" for _, sure in found) else set())
        if len(ways) == 1 and not self._is_in_doubt(verdict := ways.pop(), mine, theirs, key):
            return verdict, each
        source = self.mine.source(mine, key) if of_mine else ""
        why = f"Yours came from {source}, and this copy may be a later one of that sender's." if source else ""
        return "conflict", each._replace(why=why)

    def _is_in_doubt(self, verdict: Verdict, mine: Trace, theirs: Trace, key: str) -> bool:
        """True if the steps may mislead, since two people have typed one value, or one person's has come by two ways.

        The value that would win may be one that the other side has refused, and the one that would lose may be only
        like one that the winner has had from someone else. Or a game may be void only because its sender seemed to have
        dropped it, and here he has it.
        """
        sides = (self.mine, mine), (self.theirs, theirs)
        (winner, won), (loser, lost) = sides if verdict == "keep" else sides[::-1]
        if key == "Status" and winner.is_void_for_a_deletion(won) and winner.is_dropped(won):
            return True
        if not loser.is_news(lost, key) and winner.has_only_heard_of(won, lost, key):
            return True
        return loser.has_refused(lost, won, key) or loser.is_only_alike(lost, key)

    def _may_be_put_back(self, each: Difference) -> bool:
        """True for the Status of a game that a sender deleted, who then needs no such column to put it back."""
        game = self.mine.rows["Games"][each.old_row] if (each.sheet, each.header) == ("Games", "Status") else None
        return bool(
            game and self.mine.is_void_for_a_deletion(game) and self.mine.superseded(game.past["Status"][-1][0])
        )

    def _is_turned_down(self, each: Difference) -> bool:
        """True for a cell of mine that they were asked about and left out, for which they needed no column."""
        return self.theirs.is_new_decision(self.theirs.rows[each.sheet][each.new_row], each.key)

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
        verdict, each = self._cell(each)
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
