"""Brings a Lineage up to date: which of the records that it knows each row is now, and which cells have changed."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from hashlib import blake2s
from itertools import accumulate, chain
from typing import NamedTuple

from dipxl.changes.lineage import renames
from dipxl.changes.lineage.games import evidence_in, first_players, remains_of
from dipxl.changes.lineage.lineage import NO_COLUMN, FoundEdit, Lineage, Receipt, RemovedGame, Trace, is_among
from dipxl.changes.lineage.records import SheetRecords
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.model.layout import PRIVATE, SEAT
from dipxl.model.matching import Evidence, Pairing, match_games, respelled, respellings
from dipxl.model.mentions import NOBODY, NameFinder
from dipxl.model.names import name_key
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import count
from dipxl.rating.issues import out_of_order
from dipxl.reading.games.records import status_or_blank

#: How many deleted games are remembered.
REMOVED_KEPT = 200
#: How many of a cell's values are kept, its present one included.
_VERSIONS_KEPT = 6
#: A renamed record is known by its other cells if it has this many. One, such as a yes, is too little.
_FEWEST_TELLING_CELLS = 2


class Traced(NamedTuple):
    """A lineage that is up to date, and where its records now are."""

    lineage: Lineage
    #: Each record's trace, by its sheet and its first row.
    rows: Mapping[str, Mapping[int, Trace]]
    #: The changes on Games since the lineage was last brought up to date.
    edits: Sequence[FoundEdit] = ()


class _Line:
    """A record's line, as it was or as it is. `place` is the index of an old one's trace, or the row of a new one."""

    def __init__(self, place: int, line: str) -> None:
        self.place, self.line = place, line

    @cached_property
    def tokens(self) -> dict[str, str]:
        return tokens_in(self.line)

    def typed(self, key: str) -> str:
        """The text of a cell, which is its token without the kind."""
        return self.tokens.get(key, "")[1:]


class _Changes(NamedTuple):
    """How a sheet's records differ from its traces."""

    #: For each row whose line is as it was, the index of its trace.
    unchanged: dict[int, int]
    edited: list[tuple[_Line, _Line]]
    removed: list[_Line]
    added: list[_Line]
    #: Each removed game with the added one that may have been typed over it.
    unsure: Sequence[tuple[_Line, _Line]] = ()


def _other_cells(key_headers: Sequence[str], record: _Line) -> Hashable:
    """What a renamed record is known by: its cells apart from those that name it. None if they are too few."""
    rest = frozenset(item for item in record.tokens.items() if item[0] not in key_headers)
    return rest if len(rest) >= _FEWEST_TELLING_CELLS else None


def _renamed(changes: _Changes, lines: Mapping[int, str]) -> list[renames.Rename]:
    edited = [(old.tokens, new.tokens) for old, new in changes.edited]
    unchanged, added = map(lines.__getitem__, changes.unchanged), (each.line for each in changes.added)
    return renames.renamed_in(edited, unchanged, added)


def _with_games_paired(changes: _Changes, lines: Mapping[int, str], evidence: Callable[[_Line], Evidence]) -> _Changes:
    """The changes, with each removed game that is surely an added one as an edit.

    An unsure pair still counts as one game removed and another added, so that a merge can ask about it.
    """
    same, unsure, _, _ = match_games(
        changes.removed,
        changes.added,
        evidence,
        origin="edit",
        already_paired=(_Line(row, lines[row]) for row in changes.unchanged),
    )
    paired = {line for pair in same for line in pair}
    removed, added = ([line for line in side if line not in paired] for side in (changes.removed, changes.added))
    return _Changes(changes.unchanged, [*changes.edited, *same], removed, added, unsure)


def _game_changes(changes: _Changes, lines: Mapping[int, str], forgotten: NameFinder) -> _Changes:
    """The changes on Games. A player's new name says nothing against a game, so any that are left are tried again."""

    def evidence(game: _Line) -> Evidence:
        return evidence_in(tokens_in(forgotten.replaced(game.line)) if forgotten else game.tokens)

    def players(edited: Sequence[_Line]) -> Iterator[str]:
        games = chain(edited, (_Line(row, lines[row]) for row in changes.unchanged))
        return (player for game in games for _, player in evidence(game).seats)

    found = _with_games_paired(changes, lines, evidence)
    if not (found.removed and found.added):
        return found
    pairs = ((evidence(old).seats, evidence(new).seats) for old, new in found.edited)
    names = respellings(pairs, players(changes.removed), players(changes.added))
    return _with_games_paired(found, lines, lambda game: respelled(evidence(game), names)) if names else found


def _changes(sheet: str, traces: Sequence[Trace], lines: Mapping[int, str], forgotten: NameFinder) -> _Changes:
    waiting: dict[str, list[int]] = {}
    for at in reversed(range(len(traces))):
        waiting.setdefault(traces[at].line, []).append(at)
    unchanged = {row: waiting[line].pop() for row, line in lines.items() if waiting.get(line)}
    old = [_Line(at, traces[at].line) for at in sorted(at for places in waiting.values() for at in places)]
    new = [_Line(row, line) for row, line in lines.items() if row not in unchanged]
    if sheet == "Games":
        return _game_changes(_Changes(unchanged, [], old, new), lines, forgotten)
    pairing, key_headers = Pairing(old, new), INPUT_SHEETS[sheet].key if sheet in INPUT_SHEETS else ()
    pairing.by(lambda record: tuple(map(record.typed, key_headers)))
    pairing.by(partial(_other_cells, key_headers))
    return _Changes(unchanged, pairing.pairs, pairing.old, pairing.new)


def _changed_keys(old: _Line, new: _Line) -> list[str]:
    return sorted({key for key, _ in old.tokens.items() ^ new.tokens.items()})


def _advanced(trace: Trace, old: _Line, new: _Line, step: str, has_column: Callable[[int, str], bool]) -> Trace:
    """The trace of an edited record, with a new version, made at this step, for each cell that changed."""
    past = dict(trace.past)
    for key in _changed_keys(old, new):
        *earlier, (steps, _) = trace.versions(key)
        was = old.tokens.get(key, "")
        is_typed = key in new.tokens or was[0] == SEAT or has_column(new.place, key)
        past[key] = [*earlier, (steps, was), (step if is_typed else NO_COLUMN, "")][-_VERSIONS_KEPT:]
    return Trace(trace.ids, new.line, past)


def _moved(changes: _Changes, lines: Mapping[int, str], rated: Sequence[int]) -> list[_Line]:
    """The fewest games whose moves explain a new order of rating, of those that passed a game with a player in common.

    A game with a new date or Status, or that has only now ended, is bound to have a new place, and is left out.
    """
    places = changes.unchanged | {
        new.place: old.place
        for old, new in changes.edited
        if old.typed("Result") and {"Finished", "Status"}.isdisjoint(_changed_keys(old, new))
    }
    order = [places[row] for row in rated if row in places]
    if order == sorted(order):
        return []
    games = {places[row]: _Line(row, lines[row]) for row in rated if row in places}
    played: dict[str, list[int]] = {}
    for place, game in games.items():
        for _, player in first_players(game.tokens):
            played.setdefault(name_key(player), []).append(place)
    crossed: set[int] = set()
    for some in played.values():
        highest, lowest = accumulate(some, max), reversed(list(accumulate(reversed(some), min)))
        crossed.update(place for place, high, low in zip(some, highest, lowest, strict=True) if high != low)
    moved = out_of_order([place for place in order if place in crossed])
    return [game for place, game in games.items() if place in moved]


def former_names(before: Lineage, games: SheetRecords) -> Mapping[str, Sequence[str]]:
    """What the lineage's `former` would be after an Update."""
    traces, lines = before.traces.get("Games", ()), games.lines
    if set(lines.values()).issuperset(each.line for each in traces):
        return before.former
    return renames.remembered(before.former, _renamed(_changes("Games", traces, lines, NOBODY), lines))


def called(name: str, day: str) -> str:
    """What an edit calls a game that has these cells."""
    return name or f"A game of {day or 'no date'}"


def _edits(
    number: int, changes: _Changes, moved: Sequence[_Line], games: SheetRecords, renamed: Sequence[renames.Rename]
) -> Iterator[FoundEdit]:
    """The edits on Games. Notes and the keeper's columns are left out: they move no rating, and may be formulas."""

    def name(game: _Line) -> str:
        return called(game.typed("Game"), game.typed("Finished"))

    yield from (
        FoundEdit(number, "renamed", count(each.games, "game"), "Player", each.old, each.new) for each in renamed
    )
    retyping = renames.Retyping(renamed)
    for old, new in sorted(changes.edited, key=lambda pair: pair[1].place):
        for key in _changed_keys(old, new):
            is_private = (old.tokens.get(key) or new.tokens[key])[0] == PRIVATE
            if not is_private and not retyping.explains(key, old.tokens, new.tokens):
                is_correction = key in old.tokens or (key == "Status" and old.typed("Result"))
                header, kind = key, "corrected" if is_correction else "filled in"
                if key.startswith(PRIVATE):
                    typed = games.cells(new.place).get(key)
                    # In a game with no powers, a seat goes by its player's name.
                    header = typed.header if typed and typed.header not in new.typed(key) else "Players"
                yield FoundEdit(number, kind, name(new), header, old.typed(key), new.typed(key))
    yield from (FoundEdit(number, "moved", name(game)) for game in moved)
    yield from (FoundEdit(number, "removed", name(game), "Result", game.typed("Result")) for game in changes.removed)
    for game in changes.added:
        header = "Status" if status_or_blank(game.typed("Status")) == "what-if" else "Result"
        yield FoundEdit(number, "added", name(game), header, "", game.typed(header))


def _earlier_forms(
    changes: _Changes, before: Lineage, found: Mapping[int, Trace], renamed: Sequence[renames.Rename]
) -> Iterator[RemovedGame]:
    """The form that each game had before it got other players, and those of one that it may have been typed over."""
    traces, retyping = before.traces.get("Games", ()), renames.Retyping(renamed)
    for old, new in changes.edited[-REMOVED_KEPT:]:
        if set(first_players(tokens_in(retyping.line(old.tokens)))) - set(first_players(new.tokens)):
            yield remains_of(traces[old.place])
    for old, new in changes.unsure[-REMOVED_KEPT:]:
        game = traces[old.place]
        earlier = (each for each in before.forms if is_among(each.ids, game.ids.split()))
        yield from (each._replace(ids=found[new.place].ids) for each in (*earlier, remains_of(game)))


def step_name(*parts: str) -> str:
    """A short digest. These are stored in keepers' files, so the way that they are made must not change."""
    return blake2s("\n".join(parts).encode(errors="replace"), digest_size=6).hexdigest()


def step_of_deciding(signed: Receipt) -> str:
    """The step of what the keeper decided in the merge that left this receipt for his own copy."""
    return step_name("decided", signed.step)


def decisions_in(lineage: Lineage) -> set[str]:
    """The steps that a lineage's keepers may have made by leaving a conflict as it was."""
    return set(map(step_of_deciding, lineage.receipts))


def name_of_step(earlier: Sequence[str], lines: Mapping[str, Iterable[str]], is_plain: bool) -> str:
    """The name of the step that finds these lines on each sheet, after some earlier steps.

    `is_plain` is True if an earlier release made the last of those. It may pair the same rows otherwise, so its own
    next step must not pass for this one.
    """
    return step_name(*earlier, *["today"] * is_plain, *(e for sheet in sorted(lines) for e in (sheet, *lines[sheet])))


def trace(
    before: Lineage, sheets: Mapping[str, SheetRecords], rated: Sequence[int], forgotten: NameFinder = NOBODY
) -> Traced:
    """Brings a lineage up to date with the sheets. The result holds `before` itself if nothing is new.

    `rated` has the games' first rows in the order of rating. A game stays the same game though a name that is
    `forgotten` has been retyped all through it.
    """
    lines = {sheet: records.lines for sheet, records in sheets.items()}
    if games := lines.get("Games"):
        lines["Games"] = {row: games[row] for row in rated if row in games} | games
    lines |= {sheet: {} for sheet in before.traces if sheet not in lines}
    if before.steps and all(
        list(now.values()) == [each.line for each in before.traces.get(sheet, ())] for sheet, now in lines.items()
    ):
        return Traced(
            before, {sheet: dict(zip(now, before.traces.get(sheet, ()), strict=True)) for sheet, now in lines.items()}
        )
    step = name_of_step(before.steps, {sheet: now.values() for sheet, now in lines.items()}, before.is_plain)
    rows: dict[str, dict[int, Trace]] = {}
    edits: list[FoundEdit] = []
    renamed: list[renames.Rename] = []
    removed, forms = before.removed, before.forms
    is_new, reordered, born = not before.steps, before.reordered, 0
    for sheet, now in lines.items():
        traces = before.traces.get(sheet, ())
        changes = _changes(sheet, traces, now, forgotten)
        found = {row: traces[at] for row, at in changes.unchanged.items()}
        for old, new in changes.edited:
            found[new.place] = _advanced(traces[old.place], old, new, step, sheets[sheet].has_column_for)
        found |= {new.place: Trace(f"{step}.{at}", new.line) for at, new in enumerate(changes.added, born)}
        born += len(changes.added)
        rows[sheet] = {row: found[row] for row in now}
        is_new = is_new or bool(changes.edited or changes.removed or changes.added)
        if sheet == "Games" and before.steps and sheet in sheets:
            number = before.edits[0].update + 1 if before.edits else 1
            moved, renamed = _moved(changes, now, rated), _renamed(changes, now)
            edits = list(_edits(number, changes, moved, sheets[sheet], renamed))
            gone = (remains_of(traces[game.place], step) for game in changes.removed[-REMOVED_KEPT:])
            removed = [*removed, *gone][-REMOVED_KEPT:]
            forms = [*forms, *_earlier_forms(changes, before, found, renamed)][-REMOVED_KEPT:]
            if moved:
                is_new, reordered = True, step
    if not is_new:
        return Traced(before, rows)
    after = before._replace(
        steps=[*before.steps, step],
        traces={sheet: list(some.values()) for sheet, some in rows.items() if some},
        reordered=reordered,
        edits=[*edits, *before.edits],
        removed=removed,
        forms=forms,
        former=renames.remembered(before.former, renamed),
        is_plain=False,
    )
    return Traced(after, rows, edits)
