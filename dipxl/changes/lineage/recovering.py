"""Finds again what two lineages have lost of their common past.

A step's name is a digest of all the records as they then stood. So a guess at how they stood can be put to the test,
and only a guess that gives the step's name is used. Where none does, the lineages stay as they are, and a merge asks.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice, product
from operator import itemgetter

from dipxl.changes.lineage.games import evidence_in
from dipxl.changes.lineage.lineage import FORGOTTEN, Lineage, Trace, checksum, is_among
from dipxl.changes.lineage.tokens import line_of, tokens_in
from dipxl.changes.lineage.tracing import name_of_step
from dipxl.model.layout import PRIVATE, SEAT
from dipxl.model.matching import Pairing, match_games

#: Each guess takes a pass over every record, so only this many are made, and only this many steps are looked at.
_MOST_GUESSES, _MOST_STEPS = 256, 20

#: The players in a line.
_SEATS = re.compile(rf":{SEAT}[^\t]*")

_Tokens = dict[str, str]


def _is_named(steps: Sequence[str], lines: Mapping[str, Sequence[str]]) -> bool:
    """True if the last of these steps found these lines."""
    return any(name_of_step(steps[:-1], lines, is_plain) == steps[-1] for is_plain in (False, True))


def _as_it_stood(trace: Trace, steps: Collection[str]) -> _Tokens:
    """A record's tokens after some steps. An old value that is not kept is FORGOTTEN."""
    tokens = tokens_in(trace.line)
    for key, versions in trace.past.items():
        if not is_among(versions[-1][0], steps):
            tokens[key] = next((token for made, token in reversed(versions[:-1]) if is_among(made, steps)), FORGOTTEN)
    return tokens


def _descended(trace: Trace, name: str, step: str, was: _Tokens) -> Trace:
    """A record's trace with a further id, and with the cells that it had at an earlier step than its own first."""
    first, past = _as_it_stood(trace, trace.births.split()), dict(trace.past)
    for key in sorted(key for key in was | first if was.get(key, "") != first.get(key, "")):
        past[key] = [(step, was.get(key, "")), *trace.versions(key)]
    return Trace(f"{name} {trace.ids}", trace.line, past)


def _alike(one: Sequence[Trace], other: Sequence[Trace]) -> list[tuple[Trace, Trace]]:
    """The pairs of games that are, or may be, one."""
    same, unsure, _, _ = match_games(one, other, lambda game: evidence_in(tokens_in(game.line)), origin="edit")
    return [*same, *unsure]


def _with_traces(lineage: Lineage, changed: Callable[[Trace], Trace]) -> Lineage:
    return lineage._replace(traces={sheet: list(map(changed, some)) for sheet, some in lineage.traces.items()})


def _mixtures(pair: Sequence[Trace]) -> Iterator[_Tokens]:
    """Each way in which a game may have stood, if no cell of it was changed on both sides."""
    one, other = (_as_it_stood(game, game.births.split()) for game in pair)
    keys = sorted(one | other)
    for tokens in product(*(dict.fromkeys((one.get(key, ""), other.get(key, ""))) for key in keys)):
        yield dict(zip(keys, tokens, strict=True))


def _lines_at(lineage: Lineage, other: Lineage, steps: Collection[str]) -> dict[str, str]:
    """The line that each record had after some steps, by its ids. The other lineage may have a value that this lost."""
    others, lines = {each.ids: each for some in other.traces.values() for each in some}, {}
    for trace in (each for some in lineage.traces.values() for each in some if is_among(each.births, steps)):
        tokens = _as_it_stood(trace, steps)
        if FORGOTTEN in tokens.values() and trace.ids in others:
            tokens |= {key: was for key, was in _as_it_stood(others[trace.ids], steps).items() if was != FORGOTTEN}
        lines[trace.ids] = line_of(tokens)
    return lines


def with_split_games_joined(sides: Sequence[Lineage], sheets: Collection[str]) -> Sequence[Lineage] | None:
    """Two lineages in which a game that both sides corrected is one record again. None if there is no such game.

    An earlier release took a row with two corrections for one game removed and another added, and kept no cell of the
    first. `sheets` has the names of the input sheets.
    """
    if not all(not each.removed and any(edit.kind == "removed" for edit in each.edits) for each in sides):
        return None
    parting = next((at for at, two in enumerate(zip(*(e.steps for e in sides), strict=False)) if two[0] != two[1]), 0)
    steps = sides[0].steps[:parting]
    newer = ([game for game in each.traces.get("Games", ()) if not is_among(game.births, steps)] for each in sides)
    pairs = [pair for pair in _alike(*newer) if pair[0].line != pair[1].line] if steps else []
    for at, side in enumerate(sides if pairs else ()):
        known = _lines_at(side, sides[1 - at], set(steps))
        for guess in islice(product(*(islice(_mixtures(pair), _MOST_GUESSES) for pair in pairs)), _MOST_GUESSES):
            known |= {pair[at].ids: line_of(was) for pair, was in zip(pairs, guess, strict=True)}
            lines = {sheet: [known[e.ids] for e in side.traces.get(sheet, ()) if e.ids in known] for sheet in sheets}
            if _is_named(steps, lines):
                games = {game.ids: was for pair, was in zip(pairs, guess, strict=True) for game in pair}
                return _joined(sides, steps[-1], games)
    return None


def _joined(sides: Sequence[Lineage], step: str, games: Mapping[str, _Tokens]) -> list[Lineage]:
    """Some lineages in which games, given by their ids, have the cells that they had at a step."""

    def joined(trace: Trace) -> Trace:
        was = games.get(trace.ids)
        return _descended(trace, f"{step}.{checksum(line_of(was))}", step, was) if was else trace

    return [_with_traces(side, joined) for side in sides]


def _respellings(pairs: Sequence[tuple[Trace, Trace]]) -> _Tokens:
    """For each name that only the second games of these pairs have, the name that the first have in its place."""
    tokens = [(tokens_in(one.line), tokens_in(other.line)) for one, other in pairs]
    used, found = {token for one, _ in tokens for token in one.values()}, {}
    for one, other in tokens:
        for key, now in other.items():
            if now[0] == SEAT and key in one and now not in used:
                found[now[1:]] = one[key][1:]
    return found


def _spelled_back(tokens: _Tokens, names: _Tokens) -> _Tokens:
    """A record's tokens with other names. On Players a name is only a checksum."""
    hidden = {PRIVATE + checksum(now): PRIVATE + checksum(was) for now, was in names.items()}
    return {key: hidden.get(token) or token[:1] + names.get(token[1:], token[1:]) for key, token in tokens.items()}


def with_lost_past_found(lost: Lineage, whole: Lineage, sheets: Collection[str]) -> Lineage | None:
    """A lineage that was started again, with the steps of another that came before. None if they cannot be found.

    They are found if it started from the records of one of those steps, but for names that Replace All had changed.
    A name counts as changed in the lost copy only if the other had it before that step. Otherwise either of them may be
    the one that was started again, and a merge asks.
    """
    games = Pairing(whole.traces.get("Games", ()), lost.traces.get("Games", ()))
    games.by(lambda game: game.line)
    games.by(lambda game: _SEATS.sub("", game.line))
    if not (pairs := games.pairs):
        return None
    first = {sheet: [each for each in lost.traces.get(sheet, ()) if each.births == lost.steps[0]] for sheet in sheets}
    tokens = {each.ids: _as_it_stood(each, lost.steps[:1]) for some in first.values() for each in some}
    for names in ({}, _respellings(pairs)):
        lines = {ids: line_of(_spelled_back(each, names)) for ids, each in tokens.items()}
        in_order = {sheet: [lines[each.ids] for each in some] for sheet, some in first.items()}
        latest = (whole.steps[:size] for size in range(len(whole.steps), 0, -1)[:_MOST_STEPS])
        if steps := next((steps for steps in latest if _is_named(steps, in_order)), None):
            older = (_as_it_stood(game, steps[:-1]) for game, _ in pairs if is_among(game.births, steps[:-1]))
            had = {token[1:] for game in older for token in game.values()}
            respelled = {now: was for now, was in names.items() if was in had}
            return _continued(lost, whole, steps, lines, respelled)
    return None


def _continued(lost: Lineage, whole: Lineage, steps: Sequence[str], lines: _Tokens, respelled: _Tokens) -> Lineage:
    """The lost lineage, carried on from some steps of the whole one. `lines` has its records as they then stood."""
    at_parting = _lines_at(whole, whole, set(steps))
    paired = Pairing(lines.items(), at_parting.items()).by(itemgetter(1))
    names = {own: theirs for (own, _), (theirs, _) in paired}

    def continued(trace: Trace) -> Trace:
        if trace.ids not in lines:
            return trace
        was = _spelled_back(_as_it_stood(trace, lost.steps[:1]), respelled)
        return _descended(trace, names.get(trace.ids, f"{steps[-1]}.{checksum(trace.ids)}"), steps[-1], was)

    return _with_traces(lost, continued)._replace(steps=[*steps, *lost.steps])
