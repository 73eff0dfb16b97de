"""The lineage of a merged workbook, which descends from both copies."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from dipxl.changes.lineage.lineage import NO_COLUMN, CellVersion, Lineage, RemovedGame, Trace, is_among
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.changes.lineage.tracing import REMOVED_KEPT, Traced, decisions_in

#: How many receipts are kept. A merge leaves two.
_RECEIPTS_KEPT = 120


def _union(one: str, other: str) -> str:
    return " ".join(sorted({*one.split(), *other.split()}))


class _Joiner:
    """Joins the histories that two copies have of one record."""

    def __init__(self, mine: Lineage, theirs: Lineage) -> None:
        self._their_decisions = decisions_in(theirs).difference(mine.steps)
        self._my_steps, self._their_steps = set(mine.steps), set(theirs.steps)

    def _agreed(self, mine: Sequence[CellVersion], theirs: Sequence[CellVersion]) -> Sequence[CellVersion]:
        """The history of a cell on which the copies agree: the later one, or one that has both their steps."""
        if NO_COLUMN in (mine[-1][0], theirs[-1][0]):
            return theirs if is_among(theirs[-1][0], self._their_decisions) else mine
        is_mine_new = not is_among(mine[-1][0], self._their_steps)
        is_theirs_new = not is_among(theirs[-1][0], self._my_steps)
        if is_mine_new != is_theirs_new:
            return mine if is_mine_new else theirs
        return [*mine[:-1], (_union(mine[-1][0], theirs[-1][0]), "")]

    def trace(self, now: Trace, mine: Trace | None, theirs: Trace, differing: Collection[str]) -> Trace:
        """A record's trace after the merge. `now` is mine as typed over, and `mine` is None if theirs is new."""
        if mine is None:
            return theirs._replace(line=now.line)
        if mine == theirs:
            return now
        joined, was, tokens = Trace(_union(mine.ids, theirs.ids), now.line), tokens_in(mine.line), tokens_in(now.line)
        past = {}
        for key in sorted({*was, *tokens, *tokens_in(theirs.line), *mine.past, *theirs.past}):
            versions = now.versions(key) if key in now.past else mine.versions(key)
            if key not in differing:
                is_taken = was.get(key) != tokens.get(key)
                versions = theirs.versions(key) if is_taken else self._agreed(mine.versions(key), theirs.versions(key))
            if [tuple(each) for each in versions] != joined.versions(key):
                past[key] = versions
        return joined._replace(past=past)


def joined_traces(
    merged: Traced,
    mine: Traced,
    theirs: Traced,
    pairs: Iterable[tuple[str, int, int]],
    differing: Mapping[tuple[str, int], Collection[str]],
    replaced: Collection[int],
) -> dict[str, dict[int, Trace]]:
    """The merged workbook's traces, by sheet and row. Each cell has the history of the side whose value it holds.

    `merged` is my lineage, carried on over what was typed in; no row has moved. `pairs` has the sheet, my row and
    their row of each record in both, and `differing` the keys of the cells in which one of my rows still differs from
    theirs. `replaced` has the rows of my games over which another game of theirs was typed.
    """
    joiner, rows = _Joiner(mine.lineage, theirs.lineage), {sheet: dict(some) for sheet, some in merged.rows.items()}
    for sheet, row, their_row in pairs:
        before = None if sheet == "Games" and row in replaced else mine.rows.get(sheet, {}).get(row)
        keys = differing.get((sheet, row), ())
        rows[sheet][row] = joiner.trace(rows[sheet][row], before, theirs.rows[sheet][their_row], keys)
    return rows


def _of_both(mine: Sequence[RemovedGame], theirs: Sequence[RemovedGame]) -> list[RemovedGame]:
    return [*(each for each in theirs if each not in mine), *mine][-REMOVED_KEPT:]


def joined(
    merged: Lineage, mine: Lineage, theirs: Lineage, rows: Mapping[str, Mapping[int, Trace]], untaken: Iterable[str]
) -> Lineage:
    """The lineage that has these traces and all that both copies know. `untaken` has the ids of records not added."""
    traces = {sheet: list(some.values()) for sheet, some in rows.items() if some}
    present = {name for some in traces.values() for trace in some for name in trace.ids.split()}
    # What they could not take from a third copy must not look deleted to me either.
    waiting = {*mine.untaken, *theirs.untaken, *untaken} - present
    receipts = {each.step: each for each in (*theirs.receipts, *mine.receipts)}
    removed = _of_both(mine.removed, theirs.removed)
    known = present.union(*(each.ids.split() for each in removed))
    return merged._replace(
        steps=list(dict.fromkeys([*merged.steps, *theirs.steps])),
        traces=traces,
        untaken=sorted(waiting),
        former={**theirs.former, **merged.former},
        removed=removed,
        forms=[each for each in _of_both(mine.forms, theirs.forms) if is_among(each.ids, known)],
        receipts=sorted(receipts.values(), key=lambda each: each.saved)[-_RECEIPTS_KEPT:],
    )
