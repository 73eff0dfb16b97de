"""What one copy's lineage says of its records and cells, given what another copy is known to have seen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.game import seat_of
from dipxl.changes.copies.senders import Sureness, may_be_one_sender, own_receipt, superseded
from dipxl.changes.lineage.lineage import FORGOTTEN, NO_COLUMN, Receipt, Trace, is_among
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.changes.lineage.tracing import decisions_in, step_name
from dipxl.model.layout import SEAT
from dipxl.model.names import is_spare_for, name_key

#: A name that took the place of one which is now nowhere is a new spelling, if it did so in this many seats at once.
_FEWEST_RENAMED_SEATS = 2


def _change_name(steps: Sequence[str], trace: Trace, key: str = "") -> str:
    """A digest of a cell's last change or, if it has had none, of the whole record as it was first typed."""
    if key in trace.past:
        return step_name(
            trace.ids, key, *(step for step, _ in trace.past[key][-2:-1]), tokens_in(trace.line).get(key, "")
        )
    born = steps.index(trace.births) if trace.births in steps else 0
    return step_name(*steps[born - 1 : born], trace.line)


def unrecorded_changes(theirs: Copy, records: Iterable[tuple[str, int]]) -> Iterator[str]:
    """A name for each change that was typed in their copy after its last Update.

    The step of such changes is a digest of the whole copy, so it is another each time that the copy comes back with
    more in it. A merge adds these names to my steps, and so does not take a change again after I have undone it.
    `records` has the sheet and row of each record of theirs that the merge has dealt with.
    """
    steps = theirs.traced.lineage.steps
    if theirs.stored and steps[-1] not in theirs.stored.steps:
        for trace in (theirs.traced.rows[sheet][row] for sheet, row in records):
            if trace.births == steps[-1]:
                yield _change_name(steps, trace)
            changed = (key for key, past in trace.past.items() if past[-1][0] == steps[-1])
            yield from (_change_name(steps, trace, key) for key in changed)


def values_of(trace: Trace, key: str) -> list[tuple[str, str]]:
    """The steps and the token of each version of a cell, from the oldest to the one that it has now."""
    *earlier, (steps, _) = trace.versions(key)
    return [*earlier, (steps, tokens_in(trace.line).get(key, ""))]


def _players(token: str) -> set[str]:
    return {name_key(stint.player) for stint in seat_of(token[1:])} if token[:1] == SEAT else set()


def is_still(token: str, was: str | None, key: str) -> bool:
    """True if a cell holds what it did. A game that was given a spare name has not been renamed by anyone."""
    return token == was or (key == "Game" and is_spare_for(name_key(token), name_key(was or "?")))


def _is_only_a_spare_name(trace: Trace, key: str) -> bool:
    """True if all that has happened to a cell is that a merge gave its game a spare name."""
    versions = values_of(trace, key) if key == "Game" else []
    return len(versions) == 2 and is_still(versions[1][1], versions[0][1], key)


class History:
    """One copy's lineage, beside the other copy of a merge.

    `partners` has the other copy's row for each record that both have, by this one's sheet and row.
    """

    def __init__(self, copy: Copy, other: Copy, partners: Mapping[tuple[str, int], int]) -> None:
        self.copy, self.rows, self.lineage = copy, copy.traced.rows, copy.traced.lineage
        #: The steps that the other copy has.
        self.seen = set(other.traced.lineage.steps)
        self._other = other
        self._untaken = set(other.traced.lineage.untaken)
        self._partners = {place: other.traced.rows[place[0]][row] for place, row in partners.items()}
        self._superseded = superseded(copy, other, self._partners)

    def is_news(self, trace: Trace, key: str = "") -> bool:
        """True if the other copy has not seen a cell's value or, with no key, the record."""
        steps = trace.versions(key)[-1][0]
        if steps == NO_COLUMN or is_among(steps, self.seen):
            return False
        return _change_name(self.lineage.steps, trace, key) not in self.seen

    def is_known_only_by_its_look(self, trace: Trace, key: str = "") -> bool:
        """True if the other copy lacks the step of a change, but has merged just such a change from some copy."""
        steps = trace.versions(key)[-1][0]
        return not (steps == NO_COLUMN or is_among(steps, self.seen) or self.is_news(trace, key))

    def is_only_alike(self, trace: Trace, key: str) -> bool:
        """True if it `is_known_only_by_its_look`, but the other copy had that from someone else, or saw it undone."""
        if not self.is_known_only_by_its_look(trace, key):
            return False
        name, steps = _change_name(self.lineage.steps, trace, key), trace.versions(key)[-1][0]
        own = [each for each in (*self.lineage.receipts, self._own_receipt) if is_among(steps, each.brought.split())]
        receipts = self._other.traced.lineage.receipts
        his = [each for each in receipts if each.brought and any(may_be_one_sender(each, one) for one in own)]
        earlier = sum(any(each.saved < one.saved for one in own) for each in his)
        had = {each for each in receipts if name in each.brought.split()}
        return bool(had) and had.isdisjoint(his[max(earlier - 1, 0) :])

    def has_only_heard_of(self, trace: Trace, other: Trace, key: str) -> bool:
        """True if a cell never had the other copy's value, though this copy knows of the step that gave it.

        The step came through a copy that had deleted the record, or that had it under another id.
        """
        versions, (steps, token) = values_of(trace, key), values_of(other, key)[-1]
        is_whole = is_among(versions[0][0], trace.births.split())
        was_here = any(was in (token, FORGOTTEN) or is_among(made, steps.split()) for made, was in versions)
        return key in other.past and steps != NO_COLUMN and is_whole and not was_here

    def is_new_decision(self, trace: Trace, key: str) -> bool:
        """True if a cell was left as it is in a conflict, and the other copy has not heard of that."""
        return is_among(trace.versions(key)[-1][0], self._decisions - self.seen)

    @cached_property
    def _decisions(self) -> set[str]:
        return decisions_in(self.lineage)

    def has_had_from_another(self, trace: Trace, other: Trace, key: str) -> bool:
        """True if a cell once had the value that the other copy has since changed it to, but from someone else."""
        their_steps, their_token = values_of(other, key)[-1]
        return not is_among(their_steps, self.lineage.steps) and any(
            token == their_token and not is_among(steps, self.seen) and not self.superseded(steps)
            for steps, token in values_of(trace, key)[1:-1]
        )

    def has_refused(self, trace: Trace, other: Trace, key: str) -> bool:
        """True if a cell's value was kept in a conflict with what may be the very value that the other copy has."""
        theirs = values_of(other, key)[-1][1]
        is_refused = any(token in (theirs, FORGOTTEN) for _, token in trace.versions(key)[-2:-1])
        return is_refused and self.is_new_decision(trace, key)

    def is_news_only_as_retyped(self, trace: Trace, other: Trace, key: str) -> bool:
        """True if a cell is news only because its whole game was typed afresh, and the other copy has changed it."""
        is_as_typed = is_among(trace.versions(key)[-1][0], trace.births.split()) and " " in trace.ids
        is_changed = not is_among(other.versions(key)[-1][0], [NO_COLUMN, *other.births.split()])
        return is_as_typed and is_changed and self.is_news(trace, key)

    def is_untaken(self, trace: Trace) -> bool:
        """True if the other copy has seen a record, but was unable to add it."""
        return is_among(trace.ids, self._untaken)

    def superseded(self, steps: str) -> Sureness | None:
        """How sure it is that the other copy has a later word from whoever made a version at these steps."""
        found = {self._superseded.get(step) for step in steps.split()}
        if found <= {None} or is_among(steps, self.seen):
            return None
        return "plainly" if found == {"plainly"} else "perhaps"

    def is_dropped(self, trace: Trace) -> Sureness | None:
        """How sure it is that the sender of a record has deleted it since, if the other copy lacks it."""
        return self.superseded(trace.births) if all(map(self.superseded, trace.births.split())) else None

    def is_edited(self, trace: Trace) -> bool:
        """True if a record has a change that the other copy has not seen, other than a new spelling of a name."""
        return any(
            (self.is_news(trace, key) or self.is_only_alike(trace, key))
            and self.superseded(versions[-1][0]) != "plainly"
            and not self.is_respelling(trace, key)
            and not _is_only_a_spare_name(trace, key)
            for key, versions in trace.past.items()
        )

    @cached_property
    def _own_receipt(self) -> Receipt:
        return own_receipt(self.copy)

    @cached_property
    def _people(self) -> set[str]:
        return {name_key(player) for game in self.copy.ledger.games for player in game.players}

    def _newcomer(self, trace: Trace, key: str) -> tuple[str, str] | None:
        """The step and the player, if a seat's last change put one player in place of one who is now in no game."""
        if key not in trace.past or len(trace.past[key]) < 2:
            return None
        *_, (_, old), (step, new) = values_of(trace, key)
        come, gone = _players(new) - _players(old), _players(old) - _players(new)
        is_gone = old == FORGOTTEN or (len(gone) == 1 and gone.isdisjoint(self._people))
        return (step, min(come)) if len(come) == 1 and is_gone else None

    @cached_property
    def _newcomers(self) -> Counter[tuple[str, str] | None]:
        """For each step and newcomer, the seats that he took. None of them counts if they were of several players."""
        seats: Counter[tuple[str, str] | None] = Counter()
        former: dict[tuple[str, str] | None, set[str]] = defaultdict(set)
        for row, game in self.rows.get("Games", {}).items():
            for key in game.past:
                seats[newcomer := self._newcomer(game, key)] += 1
                if newcomer and (other := self._partners.get(("Games", row))) and key not in other.past:
                    former[newcomer] |= _players(values_of(other, key)[-1][1]) - _players(values_of(game, key)[-1][1])
        return Counter({each: times for each, times in seats.items() if len(former[each]) <= 1})

    def is_respelling(self, trace: Trace, key: str) -> bool:
        """True if the one change to a seat that the other copy lacks gave its player another name in every game."""
        newcomer = self._newcomer(trace, key)
        is_the_one_change = newcomer and is_among(trace.past[key][-2][0], self.seen)
        return bool(is_the_one_change) and self._newcomers[newcomer] >= _FEWEST_RENAMED_SEATS

    def source(self, trace: Trace, key: str = "") -> str:
        """In a few words, the copy from which a cell's value or a record was taken. Blank if it was typed here."""
        steps = trace.versions(key)[-1][0].split()
        for receipt in self.lineage.receipts:
            if is_among(f"{receipt.step} {receipt.brought}", steps):
                return receipt.file
        # An earlier release kept the names of the changes that it took, but no receipt.
        is_taken = _change_name(self.lineage.steps, trace, key) in self.lineage.steps
        return "another copy, in an earlier merge" if is_taken else ""
