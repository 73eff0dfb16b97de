"""What a merge should give, from what truly happened. It shares no code with dipxl.

The oracle knows which game each row is, and each copy's every change with all that the copy had seen by then. A cell
goes to the side that changed it last; if neither had seen the other's change, the keeper has to be asked.
"""

import re
from itertools import count
from typing import NamedTuple

from tests.changes.simulation.workbooks import CENTRES, PER_GAME, POWERS

#: The cell that says whether a game is taken out, whether by a Status of void or by deleting its rows.
OUT = "Status"
KEYS = [header for header in PER_GAME if header != "Ref"]
#: The value of a cell whose whole column was deleted.
NO_COLUMN = "(no column)"
#: The value of OUT for a game that has no row, and for one that had a void row before that.
_DELETED, _CLEARED_AWAY = "(deleted)", "(cleared away)"
_events = count()


class Version(NamedTuple):
    """A cell's value, with the events that gave it. There are several if several people typed the same."""

    events: frozenset
    value: object
    #: For a keeper's decision in a conflict, the value that he turned down, in a tuple.
    rejected: tuple = ()


class Truth(NamedTuple):
    """What one copy truly holds: each game's cells with all their versions, and the events that it has seen."""

    games: dict
    seen: frozenset = frozenset()
    #: The events at which its rows were sorted.
    sorts: frozenset = frozenset()


def _plain(value):
    return {NO_COLUMN: None, _DELETED: "void", _CLEARED_AWAY: "void"}.get(value, value)


def observed(truth, games, lost_columns=(), is_sorted=False):
    """The truth about a copy that now has these games, with one new event for whatever was typed."""
    event, rows, found = frozenset([next(_events)]), rows_by_ref(games), {}
    for ref in {**truth.games, **rows}:
        cells = dict(truth.games.get(ref, {}))
        if ref not in rows and _has_row(cells):
            cells[OUT] = (*cells[OUT], Version(event, _CLEARED_AWAY if cells[OUT][-1].value == "void" else _DELETED))
        for key in KEYS if ref in rows else ():
            value, past = rows[ref].get(key), cells.get(key, ())
            is_lost = past and key in lost_columns and value is None
            if not past or _plain(past[-1].value) != value or (is_lost and past[-1].value != NO_COLUMN):
                cells[key] = (*past, Version(event, NO_COLUMN if is_lost else value))
        found[ref] = cells
    return Truth(found, truth.seen | event, truth.sorts | event if is_sorted else truth.sorts)


def _has_row(cells):
    return cells[OUT][-1].value not in (_DELETED, _CLEARED_AWAY)


def _person(name):
    """Who a player is. Replace All changes only the last word of a name."""
    return name and name.split()[0]


def rows_by_ref(games):
    """Each game's row that counts, or else its void one. A number in brackets that parts namesakes is left out."""
    rows = {game["Ref"]: dict(game) for game in sorted(games, key=lambda game: OUT not in game)}
    for row in (row for row in rows.values() if "Game" in row):
        row["Game"] = re.sub(r"( \([0-9]+\))+$", "", row["Game"])
    return rows


class _Side:
    """One copy's versions of one game, beside what the other copy has seen."""

    def __init__(self, cells, others_seen):
        self.cells, self._seen = cells, others_seen
        self.values = {key: _plain(past[-1].value) for key, past in cells.items()}
        self.has_row = _has_row(cells)

    def is_new(self, key):
        return self.cells[key][-1].value != NO_COLUMN and self.cells[key][-1].events.isdisjoint(self._seen)

    def base(self, key):
        """In a list, the latest value that the other copy has seen, or else the first if they each typed the game."""
        known = [each for each in self.cells[key] if not each.events.isdisjoint(self._seen)]
        return [_plain(each.value) for each in known[-1:]]

    def is_typed_afresh(self):
        """True if someone typed the whole game, and the other copy has not seen that."""
        return any(not self.cells[key][0].events <= self._seen for key in KEYS)

    def is_cleared_away(self):
        """True if the game's row was void, and has since been deleted."""
        return self.cells[OUT][-1].value == _CLEARED_AWAY and self.is_new(OUT)

    def has_changed(self, key):
        same = _person if key in POWERS else lambda value: value
        return self.is_new(key) and [same(self.values[key])] != list(map(same, self.base(key)))


def _is_ruled_on(mine, theirs, key):
    """True if a keeper has turned down this very value, which a second person has typed as well."""
    return any(
        b.is_new(key) and b.values[key] in version.rejected
        for a, b in ((mine, theirs), (theirs, mine))
        for version in a.cells[key][-1:]
    )


def _allowed(mine, theirs, key):
    """The values that a merged cell may have with no conflict. There are none if the keeper must be asked."""
    one, other = mine.values[key], theirs.values[key]
    if key != OUT and mine.has_row != theirs.has_row:
        return {one if mine.has_row else other}
    if one == other:
        return {one, other}
    if [each.value for each in theirs.cells[key][-2:]] == [None, NO_COLUMN] and theirs.cells[key][2:]:
        return {one, None}  # They cleared the cell, and then deleted its column.
    if NO_COLUMN in (mine.cells[key][-1].value, theirs.cells[key][-1].value):
        return {other} if theirs.has_changed(key) else {one, other} if one is None else {one}
    if _is_ruled_on(mine, theirs, key):
        return {one, other}
    if mine.is_new(key) != theirs.is_new(key):
        return {other if theirs.is_new(key) else one}
    if not mine.is_new(key):
        # Each has heard of the other's change, through a copy that had deleted the game. The later value stands.
        return {a.values[key] for a, b in ((mine, theirs), (theirs, mine)) if b.cells[key][-1] in a.cells[key]}
    bases = [*mine.base(key), *theirs.base(key)]
    if not bases:
        firsts = {side.cells[key][0].value for side in (mine, theirs)}
        bases = list(firsts) if len(firsts) == 1 else [None] * (None in (one, other))
    same = _person if key in POWERS and _person(one) != _person(other) else lambda value: value
    return {value for value, rival in ((one, other), (other, one)) if same(rival) in map(same, bases)}


def _do_not_fit(mine, theirs, merged):
    """True if the two sides' cells would make a game that neither of them meant."""
    for side in (mine, theirs):
        meant = side.values["Result"].split(", ") if side.values["Result"] and side.has_changed("Result") else []
        meant = (
            meant
            if merged["Result"] == side.values["Result"] != (theirs if side is mine else mine).values["Result"]
            else []
        )
        if merged[CENTRES] is not None and merged[CENTRES] != (theirs if side is mine else mine).values[CENTRES]:
            meant += ["Austria"] * side.has_changed(CENTRES)
        if any(_person(merged[power]) != _person(side.values[power]) for power in meant):
            return True
    return len({merged[power] for power in POWERS}) < len(POWERS) or bool(merged["Finished"] and not merged["Result"])


def _is_taken_out_and_corrected(mine, theirs, keys, counts_undoing=True):
    """True if one side took the game out while the other changed a cell. To undo is to go back to a value both had."""

    def is_corrected(one, other, key):
        versions = one.cells[key][-1 if counts_undoing else 0 :]
        seen = [_plain(each.value) for each in versions]
        seen += [value for each in versions if not counts_undoing for value in each.rejected]
        return key != OUT and other.has_changed(key) and other.values[key] not in seen

    return any(
        one.values[OUT] and one.has_changed(OUT) and not other.values[OUT] and is_corrected(one, other, key)
        for one, other in ((mine, theirs), (theirs, mine))
        for key in keys
    )


class Verdict(NamedTuple):
    """What was wrong with a merge, as pairs of a kind and a description, and whether it had any cause to ask."""

    faults: list
    has_cause_to_ask: bool


def _judged_game(ref, mine, theirs, row, asked):
    """The verdict on a game that both copies know. `asked` has the keys in conflict, and a blank for the whole game."""
    allowed = {key: _allowed(mine, theirs, key) for key in KEYS}
    out = "void" if not row or row.get(OUT) else None
    if mine.values[OUT] and theirs.values[OUT]:
        return Verdict([] if out else [("wrong cells", f"{ref} came back")], False)
    for one, other in ((mine, theirs), (theirs, mine)):
        # Two people typed it, and one has withdrawn what he typed. Or one cleared away a void row as it was restored.
        if one.values[OUT] and (other.is_typed_afresh() or one.is_cleared_away()):
            return Verdict([], bool(asked))
    must_ask = not allowed[OUT] or _is_taken_out_and_corrected(
        mine, theirs, set(KEYS) - {"Notes"}, counts_undoing=False
    )
    must_ask = must_ask and not _is_ruled_on(mine, theirs, OUT)
    may_ask = must_ask or _is_taken_out_and_corrected(mine, theirs, KEYS)
    faults = []
    if (must_ask or out not in allowed[OUT]) and not asked & {OUT, ""}:
        faults.append(("games lost" if out and None in allowed[OUT] else "wrong cells", f"{ref} is {out or 'in'}"))
    if out or "" in asked:
        return Verdict(faults, may_ask or not all(allowed.values()))
    for key in set(KEYS) - {OUT} - asked:
        if row.get(key) not in allowed[key]:
            faults.append(("wrong cells", f"{ref} has {row.get(key)} under {key}, not {allowed[key] or 'a conflict'}"))
    if not asked and _do_not_fit(mine, theirs, {key: row.get(key) for key in KEYS}):
        faults.append(("wrong cells", f"{ref} has cells that do not fit together"))
    is_respelled_and_reseated = any(
        mine.is_new(p) and theirs.is_new(p) and mine.values[p] != theirs.values[p] for p in POWERS
    )
    right = {key: min(allowed[key], key=str, default=mine.values[key]) for key in KEYS}
    return Verdict(
        faults, may_ask or is_respelled_and_reseated or not all(allowed.values()) or _do_not_fit(mine, theirs, right)
    )


def rated_twice(games):
    """A fault for each game that has more than one row which counts."""
    refs = [game["Ref"] for game in games if OUT not in game]
    return [("games rated twice", ref) for ref in set(refs) if refs.count(ref) > 1]


def judged(mine, theirs, games, asked):
    """The verdict on a merge that gave these games. `asked` has the keys in conflict for each Ref."""
    rows, faults = rows_by_ref(games), rated_twice(games)
    has_cause = bool(theirs.sorts - mine.seen) and any("order" in keys for keys in asked.values())
    for ref in {**mine.games, **theirs.games}:
        sides = [
            _Side(one.games[ref], other.seen) for one, other in ((mine, theirs), (theirs, mine)) if ref in one.games
        ]
        keys = asked.get(ref, set()) - {"order"}
        verdict = (
            _judged_game(ref, sides[0], sides[-1], rows.get(ref), keys)
            if sides[1:]
            else _of_one(ref, sides[0], rows.get(ref), keys)
        )
        faults, has_cause = faults + verdict.faults, has_cause or (verdict.has_cause_to_ask and bool(keys))
    return Verdict(faults, has_cause)


def _of_one(ref, side, row, asked):
    """The verdict on a game that only one copy has ever had. It must come through as it is."""
    if asked or (side.values[OUT] and (not row or OUT in row)):
        return Verdict([], False)
    if not row or (OUT in row and not side.values[OUT]):
        return Verdict([("games lost", ref)], False)
    wrong = [key for key in KEYS if row.get(key) != side.values[key]]
    return Verdict([("wrong cells", f"{ref} has {row.get(key)} under {key}") for key in wrong], False)


def _with_decision(mine, theirs, seen):
    """The versions of a cell that is blank in both copies, of which one has no column for it.

    They are mine, unless the other keeper has decided for that blank. Deleting a column takes back no decision.
    """
    typed = theirs[:-1] if theirs[-1].value == NO_COLUMN else theirs
    is_decided = typed[-1].rejected and typed[-1].value is None and typed[-1].events.isdisjoint(seen)
    return typed if is_decided else mine


def after_merge(mine, theirs, games, asked):
    """The truth about the merged copy. The keeper leaves each conflict as it is, which is a decision of his."""
    decision, rows, found = frozenset([next(_events)]), rows_by_ref(games), {}
    for ref in {**mine.games, **theirs.games}:
        found[ref] = cells = {}
        for key in KEYS:
            known = [truth.games[ref] for truth in (mine, theirs) if ref in truth.games]
            pasts = [each[key] for each in known if key == OUT or _has_row(each) or not any(map(_has_row, known))]
            value = rows[ref].get(key) if ref in rows else "void" if key == OUT else _plain(pasts[0][-1].value)
            alike = [past for past in pasts if _plain(past[-1].value) == value]
            if alike[1:] and NO_COLUMN in (alike[0][-1].value, alike[1][-1].value):
                alike = [_with_decision(*alike, mine.seen)]
            is_decided = asked.get(ref, set()) & {key, "" if key == OUT else key}
            if not alike or is_decided:
                cells[key] = (*pasts[0], Version(decision, value, (_plain(pasts[-1][-1].value),)))
            elif (
                alike[1:]
                and (
                    is_old := [
                        bool(past[-1].events & other.seen) for past, other in zip(alike, (theirs, mine), strict=True)
                    ]
                )[0]
                != is_old[1]
            ):
                cells[key] = alike[is_old[0]]
            elif decided := [past for past in alike if past[-1].rejected]:
                cells[key] = decided[0]  # Whoever has heard that another typed the same has not heard of the decision.
            else:
                events = frozenset().union(*(past[-1].events for past in alike))
                cells[key] = (*alike[0][:-1], alike[0][-1]._replace(events=events))
        if cells[OUT][-1].value in ("void", _DELETED, _CLEARED_AWAY) and (ref in rows) != (
            cells[OUT][-1].value == "void"
        ):
            cells[OUT] = (*cells[OUT][:-1], cells[OUT][-1]._replace(value="void" if ref in rows else _DELETED))
    return Truth(found, mine.seen | theirs.seen | decision, mine.sorts | theirs.sorts)
