"""The verdict on one cell of a record that both copies have, by who changed it and what each had seen."""

from collections.abc import Container

from dipxl.changes.copies.difference import Difference, Judged, Verdict
from dipxl.changes.copies.game_history import GameHistory
from dipxl.changes.copies.history import is_still, values_of
from dipxl.changes.copies.past import Past, without_a_past
from dipxl.changes.copies.senders import Sureness
from dipxl.changes.lineage import edits
from dipxl.changes.lineage.lineage import FORGOTTEN, NO_COLUMN, Trace, is_among
from dipxl.model.layout import PRIVATE

_OTHER_WAY: dict[Verdict, Verdict] = {"take": "keep", "keep": "take", "conflict": "conflict"}


def _is_cleared(trace: Trace, key: str) -> bool:
    """True if a cell is blank because someone cleared it."""
    *earlier, (steps, token) = values_of(trace, key)
    return bool(earlier) and not token and steps != NO_COLUMN


def _after_second_thoughts(
    history: GameHistory, trace: Trace, other: Trace, key: str, is_other_news: bool
) -> tuple[Verdict, Sureness] | None:
    """The verdict on a cell for the side with this history, if the other has a later word from a value's sender."""
    versions, their_token = values_of(trace, key), values_of(other, key)[-1][1]
    for age, (steps, token) in enumerate(reversed(versions)):
        # The version before a decision is the value that was refused, which the cell need never have had.
        if is_among(steps, history.seen) and not (age == 1 and history.is_new_decision(trace, key)):
            break
        sure = history.superseded(steps)
        if sure and (key == "Status" or not history.is_deleted_by_sender(steps, other, afterwards=True)):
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


class CellJudge:
    """Judges cells one at a time. `answered` has my rows of the games that only the keeper's answer has paired."""

    def __init__(self, mine: GameHistory, theirs: GameHistory, past: Past, answered: Container[int]) -> None:
        self.mine, self.theirs, self._past, self._answered = mine, theirs, past, answered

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

    def verdict(self, each: Difference) -> Judged:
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
