"""Brings a Lineage up to date: which of the records that it knows each row is now, and which cells have changed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from dipxl.lineage.lineage import Edit, Lineage, Trace
from dipxl.lineage.pairing import Pairing
from dipxl.lineage.records import NAMED_BY, Records
from dipxl.lineage.tokens import tokens_in
from dipxl.model.layout import PRIVATE, SEAT
from dipxl.model.names import game_key
from dipxl.reading.records import status_or_blank

try:
    # hashlib hands on this very function, but first loads OpenSSL, which is slow.
    from _blake2 import blake2s
except ImportError:
    from hashlib import blake2s

_VERSIONS_KEPT = 6


class Traced(NamedTuple):
    lineage: Lineage
    #: By sheet and first row.
    rows: Mapping[str, Mapping[int, Trace]]
    #: What is new on Games.
    edits: Sequence[Edit] = ()


class _Line:
    """A record's line, then or now. `place` is its trace's index, or its row."""

    def __init__(self, place: int, line: str) -> None:
        self.place, self.line = place, line

    @cached_property
    def tokens(self) -> dict[str, str]:
        return tokens_in(self.line)

    @cached_property
    def seats(self) -> frozenset[tuple[str, str]]:
        return frozenset(item for item in self.tokens.items() if item[1][0] == SEAT)

    @cached_property
    def facts(self) -> frozenset[tuple[str, str]]:
        """What a game is known by, apart from its name."""
        return self.seats | {(key, self.typed(key)) for key in ("Finished", "Result")}

    def typed(self, key: str) -> str:
        return self.tokens.get(key, "")[1:]

    @property
    def name(self) -> Hashable:
        return game_key(self.typed("Game")) or None


def _resembles(old: _Line, new: _Line) -> bool:
    """With most of its seats changed, a row was typed over with another game."""
    return len(old.seats - new.seats) * 2 <= len(old.seats)


def _is_mended(old: _Line, new: _Line) -> bool:
    """For two games of one date: all their seats are the same, or the result and all but one seat."""
    return old.seats == new.seats or (len(old.facts - new.facts) < 2 < len(old.seats & new.seats))


def _is_continued(old: _Line, new: _Line) -> bool:
    """For games that no name pairs: it has since ended, or one fact has changed."""
    lost = {fact for fact in old.facts - new.facts if fact[1]}
    return len(lost) < 2 < len(old.seats & new.seats)


def _pair_renamed(pairing: Pairing[_Line], *states: Iterable[str]) -> None:
    """Games with a new name and one more change. Their seats tell them only if no other game has the same."""
    if {game.seats for game in pairing.old} & {game.seats for game in pairing.new}:
        counts = [Counter(_Line(0, line).seats for line in lines) for lines in states]
        pairing.by(lambda game: game.seats if all(each[game.seats] == 1 for each in counts) else None, _is_continued)


def _pair_games(pairing: Pairing[_Line]) -> None:
    def role(game: _Line) -> Hashable:
        status = status_or_blank(game.typed("Status"))
        return status if status in ("what-if", "reversal", "void") else ""

    pairing.by(lambda game: (game.name, game.facts, role(game)))
    pairing.by(lambda game: (game.name, game.facts))
    pairing.by(lambda game: game.facts if game.seats and game.typed("Finished") else None)
    pairing.by(lambda game: game.name and (game.name, role(game)), _resembles)
    pairing.by(lambda game: game.name, lambda old, new: bool(old.seats) and _resembles(old, new))
    pairing.by(lambda game: game.facts if game.seats else None)
    pairing.by(lambda game: game.typed("Finished") or None, lambda old, new: bool(old.seats) and _is_mended(old, new))
    pairing.by(lambda game: None if game.name else game.seats, _is_continued)
    pairing.by(lambda game: None if game.name else (game.typed("Result"), game.typed("Finished")), _is_continued)


def _apart_from(headers: Sequence[str], record: _Line) -> Hashable:
    """What a renamed record is known by. One cell, such as a yes, is too little."""
    rest = frozenset(item for item in record.tokens.items() if item[0] not in headers)
    return rest if len(rest) > 1 else None


def _paired(sheet: str, traces: Sequence[Trace], lines: Mapping[int, str]) -> tuple[dict[int, int], Pairing[_Line]]:
    """The trace of each row that is as it was, and the pairing of the rest."""
    waiting: dict[str, list[int]] = {}
    for at in reversed(range(len(traces))):
        waiting.setdefault(traces[at].line, []).append(at)
    same = {row: waiting[line].pop() for row, line in lines.items() if waiting.get(line)}
    pairing = Pairing(
        (_Line(at, traces[at].line) for at in sorted(at for places in waiting.values() for at in places)),
        (_Line(row, line) for row, line in lines.items() if row not in same),
    )
    if sheet == "Games":
        _pair_games(pairing)
        _pair_renamed(pairing, (each.line for each in traces), lines.values())
    else:
        headers = NAMED_BY.get(sheet, ())
        pairing.by(lambda record: tuple(map(record.typed, headers)))
        pairing.by(partial(_apart_from, headers))
    return same, pairing


def _changed_keys(old: _Line, new: _Line) -> list[str]:
    return sorted({key for key, _ in old.tokens.items() ^ new.tokens.items()})


def _advanced(trace: Trace, old: _Line, new: _Line, step: str) -> Trace:
    past = dict(trace.past)
    for key in _changed_keys(old, new):
        *earlier, (steps, _) = trace.versions(key)
        past[key] = [*earlier, (steps, old.tokens.get(key, "")), (step, "")][-_VERSIONS_KEPT:]
    return Trace(trace.ids, new.line, past)


def _edits(number: int, pairing: Pairing[_Line], games: Records) -> Iterator[Edit]:
    """The keeper's notes and own columns are left out: they move no rating, and may be formulas."""

    def called(game: _Line) -> str:
        return game.typed("Game") or f"A game of {game.typed('Finished') or 'no date'}"

    for old, new in sorted(pairing.pairs, key=lambda pair: pair[1].place):
        for key in _changed_keys(old, new):
            if (old.tokens.get(key) or new.tokens[key])[0] != PRIVATE:
                is_correction = key in old.tokens or (key == "Status" and old.typed("Result"))
                header, kind = key, "corrected" if is_correction else "filled in"
                if key.startswith(PRIVATE):
                    typed = games.cells(new.place).get(key)
                    # In a game with no powers, a seat goes by its player's name.
                    header = typed.header if typed and typed.header not in new.typed(key) else "Players"
                yield Edit(number, kind, called(new), header, old.typed(key), new.typed(key))
    yield from (Edit(number, "removed", called(game), "Result", game.typed("Result")) for game in pairing.old)
    yield from (Edit(number, "added", called(game), "Result", "", game.typed("Result")) for game in pairing.new)


def step_name(*parts: str) -> str:
    return blake2s("\n".join(parts).encode(errors="replace"), digest_size=6).hexdigest()


def trace(before: Lineage, sheets: Mapping[str, Records], rated: Sequence[int]) -> Traced:
    """`rated` has the games' first rows in the order of rating. The lineage is `before` itself if nothing is new."""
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
    step = step_name(*before.steps, *(line for sheet in sorted(lines) for line in (sheet, *lines[sheet].values())))
    rows: dict[str, dict[int, Trace]] = {}
    edits: list[Edit] = []
    is_new, reordered, born = not before.steps, before.reordered, 0
    for sheet, now in lines.items():
        traces = before.traces.get(sheet, ())
        same, pairing = _paired(sheet, traces, now)
        found = {row: traces[at] for row, at in same.items()}
        found |= {new.place: _advanced(traces[old.place], old, new, step) for old, new in pairing.pairs}
        found |= {new.place: Trace(f"{step}.{at}", new.line) for at, new in enumerate(pairing.new, born)}
        born += len(pairing.new)
        rows[sheet] = {row: found[row] for row in now}
        is_new = is_new or bool(pairing.pairs or pairing.old or pairing.new)
        if sheet == "Games" and before.steps and sheet in sheets:
            number = before.edits[0].update + 1 if before.edits else 1
            edits = list(_edits(number, pairing, sheets[sheet]))
            order = [same[row] for row in rated if row in same]
            if order != sorted(order):
                is_new, reordered = True, step
    if not is_new:
        return Traced(before, rows)
    traces_now = {sheet: list(some.values()) for sheet, some in rows.items() if some}
    return Traced(
        Lineage([*before.steps, step], traces_now, reordered, before.untaken, [*edits, *before.edits]), rows, edits
    )
