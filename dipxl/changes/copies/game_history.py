"""What a lineage still knows of games that were deleted or typed over, by which a merge knows them again."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from operator import itemgetter

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.history import History, values_of
from dipxl.changes.copies.senders import (
    may_be_one_sender,
    step_of_keeping,
)
from dipxl.changes.lineage.games import as_removed, evidence_on_removed, first_form, remains_of
from dipxl.changes.lineage.lineage import (
    NO_COLUMN,
    Receipt,
    RemovedGame,
    Trace,
    births_of,
    checksum,
    is_among,
)
from dipxl.changes.lineage.tracing import called
from dipxl.model.matching import Evidence, evidence, match_games, respelled
from dipxl.reading.games.records import status_or_blank


def _is_void(token: str) -> bool:
    return status_or_blank(token[1:]) == "void"


def was_void_until_its_column_went(game: Trace) -> bool:
    """True for a game that counts again only because the whole of Status was deleted."""
    *earlier, (steps, _) = game.versions("Status")
    return steps == NO_COLUMN and any(_is_void(token) for _, token in earlier[-1:])


def _as_if_removed(game: Trace) -> Evidence:
    """The evidence on a game, in the form that compares with that on deleted ones."""
    return evidence_on_removed(remains_of(game))


class GameHistory(History):
    """A History that can also tell whether a game of one copy is one that has gone from the other.

    `spellings` has the names that either side has changed, as the matcher's `respellings` gives them.
    """

    def __init__(
        self, copy: Copy, other: Copy, partners: Mapping[tuple[str, int], int], spellings: Mapping[str, str]
    ) -> None:
        super().__init__(copy, other, partners)
        self._spellings = {checksum(new): checksum(old) for new, old in spellings.items()}

    def _deletions(self, game: Trace) -> list[RemovedGame]:
        """What is left of one of the other copy's games from each time that it was deleted here, or left out."""
        return [each for each in self.lineage.removed if is_among(each.ids, game.ids.split())]

    def is_in_place_of(self, game: Trace, other: History, former: Trace) -> bool:
        """True if this copy had the other's game just as that is now, and lost it at the step that brought its own."""
        earlier = set(takewhile(lambda step: step not in game.births.split(), self.lineage.steps))
        changes = (former.versions(key)[-1][0] for key in ("", *former.past))
        if not all(each == NO_COLUMN or is_among(each, earlier) or other.superseded(each) for each in changes):
            return False
        deletions = [each for each in self._deletions(former) if not self.superseded(each.step)]
        # The other copy may have had another form of it, and taken that back with no record.
        is_alike = not self._superseded or _as_if_removed(former) in map(evidence_on_removed, deletions)
        return not deletions or (is_alike and is_among(game.births, [each.step for each in deletions]))

    def is_overruled(self, keeper: History, game: Trace) -> bool:
        """True if the other keeper has kept a game when asked about its deletion here, and has had no answer."""
        is_kept = game.versions("Status")[-1][0] == step_of_keeping(self._own_receipt, game.ids)
        is_answered = not (self._decisions - self.seen).isdisjoint(each.step for each in self._deletions(game))
        return is_kept and keeper.is_news(game, "Status") and not is_answered

    def is_deleted_by_sender(self, steps: str, other: Trace, afterwards: bool = False) -> bool:
        """True if whoever made a version at these steps has deleted the game, of which the other copy has a row.

        If he did so `afterwards`, that copy has had a later word from him on the game's Status, but on no other cell.
        """
        theirs, ids = self._other.traced.lineage, other.ids.split()
        # A game that went at the step of one of its births was only typed over.
        deletions = " ".join(
            {each.step for each in theirs.removed if is_among(each.ids, ids)} - {*other.births.split()}
        )
        deleters = [each for each in theirs.receipts if is_among(deletions, each.brought.split())]

        def has_deleted(sender: Receipt) -> bool:
            if times := [each.saved for each in deleters if may_be_one_sender(sender, each)]:
                return max(times) >= sender.saved or not afterwards
            return any(step_of_keeping(sender, name) in self.seen for name in ids)

        receipts = (*self.lineage.receipts, self._own_receipt)
        return any(has_deleted(each) for each in receipts if is_among(steps, (each.step, each.unrecorded)))

    def is_void_for_a_deletion(self, game: Trace) -> bool:
        """True if nobody typed a game's Status, but a merge gave it one since another copy had deleted the game."""
        steps = {each.step for each in self.lineage.removed} | {each.step for each in self.lineage.receipts}
        return "Status" in game.past and is_among(game.past["Status"][-1][0], steps)

    @cached_property
    def _earlier_forms(self) -> dict[str, list[RemovedGame]]:
        """What either lineage keeps of games as they were, by each of their ids."""
        found: dict[str, list[RemovedGame]] = {}
        for lineage in (self.lineage, self._other.traced.lineage):
            for each in (*lineage.forms, *lineage.removed):
                for name in each.ids.split():
                    found.setdefault(name, []).append(each)
        return found

    def _with_earlier(self, forms: Sequence[RemovedGame]) -> list[Evidence]:
        """The evidence on some forms of a game, and on any other that either copy knows it to have had."""
        earlier = (each for name in forms[0].ids.split() for each in self._earlier_forms.get(name, ()))
        return list(dict.fromkeys(respelled(evidence_on_removed(each), self._spellings) for each in (*forms, *earlier)))

    def forms(self, game: Trace) -> list[Evidence]:
        """The evidence on a game in each form that it is known to have had. It compares only with other forms."""
        return self._with_earlier([remains_of(game), first_form(game)])

    def has_given_up(self, game: Trace, other: Trace) -> bool:
        """True if an earlier merge took a game for one just like the other copy's, and gave that form up."""
        own = (each for each in self.lineage.forms if is_among(each.ids, game.ids.split()))
        return " " in game.ids and _as_if_removed(other) in map(evidence_on_removed, own)

    @cached_property
    def _others_games(self) -> set[str]:
        """The ids of the games that the other copy has, but for the void ones."""
        games = self._other.traced.rows.get("Games", {}).values()
        return {name for game in games if not _is_void(values_of(game, "Status")[-1][1]) for name in game.ids.split()}

    @staticmethod
    def _first_look(game: Trace) -> tuple[str, str | None]:
        """What a game was called when it was first seen, and its result then."""
        name, day, result = (values_of(game, key)[0][1][1:] for key in ("Game", "Finished", "Result"))
        return called(name, day), result

    @cached_property
    def _replacements(self) -> set[tuple[str, str | None]]:
        """The name and result of each game that an Update found in place of one which both copies have removed.

        An earlier release kept no more of a removed game than its name and its result.
        """
        edits, others = self.lineage.edits, self._other.traced.lineage.edits
        gone = {each.game for each in others if each.kind == "removed"}
        results = {(each.update, each.old) for each in edits if each.kind == "removed" and each.game in gone}
        return {(each.game, each.new) for each in edits if each.kind == "added" and (each.update, each.new) in results}

    def has_replaced_a_dropped_game(self, game: Trace) -> bool:
        """True if a game may have been typed over one that the other copy, or that one's sender, has taken out too."""
        births = game.births.split()
        dropped = [
            each
            for each in self.lineage.removed
            if each.step in births and each.ids and not is_among(each.ids, self._others_games)
            if all(step in self.seen or self.superseded(step) for step in births_of(each.ids).split())
        ]
        is_recorded = any(each.step in births for each in self.lineage.removed)
        return bool(self._among(dropped, {0: game})) if is_recorded else self._first_look(game) in self._replacements

    def _among(self, removed: Sequence[RemovedGame], games: Mapping[int, Trace]) -> dict[int, str]:
        """For each game, by row, that may be some deleted one in any of its forms: the step of that deletion."""
        if not (removed and games):
            return {}
        steps = {form: each.step for each in reversed(removed) for form in self._with_earlier([each])}
        matches = match_games(
            list(enumerate(steps)),
            [(row, form) for row, trace in games.items() for form in self.forms(trace)],
            itemgetter(1),
            origin="copies",
            already_paired=((row, _as_if_removed(trace)) for row, trace in self.rows.get("Games", {}).items()),
            are_forms=True,
        )
        return {row: steps[form] for (_, form), (row, _) in (*matches.unsure, *matches.same)}

    def deleted(self, games: Mapping[int, Trace], has_common_past: bool) -> Mapping[int, str]:
        """Those of the other copy's games that may have been deleted here, unknown to it: each row, with that step."""
        removed = [each for each in self.lineage.removed if each.step not in self.seen]
        if not (has_common_past or self.lineage.removed):
            # An earlier release kept only the names of deleted games.
            removed = [as_removed(evidence(each.game)) for each in self.lineage.edits if each.kind == "removed"]
        return self._among(removed, games)

    def has_deleted_anew(self, game: Trace) -> bool:
        """True if one of the other copy's games may be one that has gone from here, of which that has never heard."""
        heard = {name for each in self._other.traced.lineage.removed for name in each.ids.split()}
        return bool(self._among([each for each in self.lineage.removed if not is_among(each.ids, heard)], {0: game}))

    def restored(self, games: Mapping[int, Trace]) -> Mapping[int, str]:
        """The same, for those of the other copy's games that are missing here by a deletion which was taken back."""
        return self._among([each for each in self.lineage.removed if self.superseded(each.step)], games)
