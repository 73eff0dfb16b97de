"""What a merge does about two games that may be one, and about a game that may be a deleted one."""

from collections.abc import Mapping
from typing import Literal

from dipxl.changes.copies.diff import Comparison, unique_name
from dipxl.changes.copies.difference import Verdict
from dipxl.changes.copies.game_history import GameHistory
from dipxl.changes.copies.past import Past
from dipxl.changes.copies.record import ComparedRecord
from dipxl.changes.lineage.lineage import Trace, is_among
from dipxl.model.matching import compare

#: The keeper's answer to the question whether two games are one.
GameAnswer = Literal["same", "two"]
#: His answers about one copy, by the rows of my game and of theirs.
Answers = Mapping[tuple[int, int], GameAnswer]


class Doubts:
    """Settles a comparison's doubtful pairs of games, and changes its pairs to suit."""

    def __init__(
        self, comparison: Comparison, mine: GameHistory, theirs: GameHistory, past: Past, answers: Answers
    ) -> None:
        self._comparison, self.mine, self.theirs, self._past = comparison, mine, theirs, past
        #: The one verdict on all the cells of a doubtful pair, by my row. A conflict is a question for the keeper.
        self.whole_games: dict[int, Verdict] = {}
        #: My rows of the games that only the keeper's answer has paired. Their lineages know them as two games.
        self.answered: set[int] = set()
        #: The games that one copy has, and that the other side may have deleted when they were typed otherwise.
        self.deleted: set[ComparedRecord] = set()
        #: And those that the other copy lacks only by a deletion which its sender may have taken back.
        self.restored: set[ComparedRecord] = set()
        if past != "none":
            self._look_among_the_deleted()
        if past == "common":
            comparison.free_namesakes()
        self._settle_doubts(answers)
        while past == "common" and comparison.pair_again(
            self._is_disputed_deletion,
            lambda game: self._is_new(*self._side(game)),
            lambda game: GameHistory.forms(*self._side(game)),
        ):
            self._settle_doubts(answers)

    def _side(self, game: ComparedRecord) -> tuple[GameHistory, Trace]:
        """The history of the copy that a game is in, and the game's trace."""
        history = self.mine if game.copy is self._comparison.old else self.theirs
        return history, history.rows["Games"][game.row]

    @staticmethod
    def _is_new(history: GameHistory, trace: Trace) -> bool:
        """True unless the other copy has had a record, or plainly comes from the sender who had it."""
        return history.is_untaken(trace) or (history.is_news(trace) and history.is_dropped(trace) != "plainly")

    def _is_disputed_deletion(self, game: ComparedRecord) -> bool:
        """True for a game that the other copy lacks, where that would be a conflict."""
        history, trace = self._side(game)
        if game in self.deleted:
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
                self.answered.add(mine.row)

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
        if all(is_new) or mine in self.restored or theirs in self.restored:
            is_one_board = any(game.cell("Board") is not None for game in (mine, theirs))
            return "conflict" if is_unsure or is_one_board or any(dropped) else "two"
        old = [side for side, new in zip(sides, is_new, strict=True) if not new]
        if any(history.is_edited(trace) for history, trace in old):
            return "conflict"
        if is_unsure and not (any(is_new) and GameHistory.is_in_place_of(*sides[is_new.index(True)], *old[0])):
            return "conflict"
        has_result = [game.cell("Result") is not None for game in (mine, theirs)]
        if any(is_new) and has_result == [not new for new in is_new] and "Result" in old[0][1].past:
            return "conflict"  # Whoever typed the new game may not have known that the old one had ended.
        if not is_unsure and theirs in self.deleted and is_new[1]:
            return "two"  # I seem to have deleted their game, so it must not come in under the name of mine.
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
            self.deleted.update(game for game in games if game.row in deleted or game.row in replacing)
            self.restored.update(game for game in games if game.row in restored)
