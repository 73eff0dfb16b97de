"""Knows a player who was retyped on Games between two Updates, and keeps his link and his Private mark with him.

A lineage holds no name that has left the workbook, so of his earlier names it keeps only checksums.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from dipxl.changes.lineage.lineage import Trace
from dipxl.changes.lineage.tokens import line_of, tokens_in
from dipxl.model.games import UNKNOWN
from dipxl.model.layout import SEAT
from dipxl.model.ledger import Ledger
from dipxl.model.links import fingerprint, slug
from dipxl.model.mentions import NameFinder, checksum_of, forms_of, is_checksum, is_distinctive, letters_of
from dipxl.model.names import name_key
from dipxl.model.problems import PRIVACY, Problem
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.sheets.people import is_unmarked, mark_carried
from dipxl.reading.sheets.renames import renamed_by_seats

Tokens = Mapping[str, str]
#: The key of a cell that says how a game ended ends in one of these.
_ENDINGS = ("Result", " centres", " score")


class Rename(NamedTuple):
    """A player's name as it was typed and as it is, and in how many games it was changed."""

    old: str
    new: str
    games: int


def _players(token: str) -> list[str]:
    with suppress(Unreadable):
        return [stint.player for stint in read_seat(token[1:])] if token[:1] == SEAT else []
    return []


def _table(was: Tokens, now: Tokens) -> tuple[list[str], list[str]]:
    """An edited game's players as they were and as they are, seat by seat. A seat with no power has no lasting key."""
    before: list[str] = []
    after: list[str] = []
    for key in sorted(was.keys() & now.keys()):
        old, new = _players(was[key]), _players(now[key])
        size = max(len(old), len(new))
        before += [*old, *[""] * (size - len(old))]
        after += [*new, *[""] * (size - len(new))]
    gone = [name for key in sorted(was.keys() - now.keys()) for name in _players(was[key])]
    come = [name for key in sorted(now.keys() - was.keys()) for name in _players(now[key])]
    is_plain = len(gone) == len(come) == 1
    return [*before, *gone], [*after, *(come if is_plain else [""] * len(gone))]


def _seated(names: set[str], lines: Iterable[str]) -> set[str]:
    """Those of the names that have a seat in any of the lines. They are many, so they are searched as text."""
    found, text = set(), "\t".join(["", *lines, ""])
    for name in names:
        at = text.find(name)
        while at >= 0 and name not in found:
            end = text.index("\t", at)
            if name in _players(text[text.rindex("\t", 0, at) : end].partition(":")[2]):
                found.add(name)
            at = text.find(name, end)
    return found


def renamed_in(edited: Sequence[tuple[Tokens, Tokens]], unchanged: Iterable[str], added: Iterable[str]) -> list[Rename]:
    """The players who were renamed, given the tokens of each edited game as it was and is, and the others' lines."""
    tables = [_table(was, now) for was, now in edited]
    retyped = {name for table in tables for pair in zip(*table, strict=True) if pair[0] != pair[1] for name in pair}
    if not (retyped := retyped - {"", UNKNOWN}):
        return []
    kept = sorted(_seated(retyped, unchanged))
    seated = {*kept, *_seated(retyped, added), *(name for _, now in tables for name in now)}
    # Before a game has ended, another name in a seat is as likely to be a substitute's, or to come from a new draw.
    ended = [
        table for table, (was, _) in zip(tables, edited, strict=True) if any(key.endswith(_ENDINGS) for key in was)
    ]
    kept += (old for table in tables for old, new in zip(*table, strict=True) if old == new)
    found = renamed_by_seats([*ended, (kept, kept)], lambda name: name not in seated, lambda name: False)
    games = Counter(name for was, now in tables for name in set(was) if found.get(name) in now)
    return [Rename(old, new, games[old]) for old, new in found.items() if old != UNKNOWN]


class Retyping:
    """Some players' new names. It tells the cells that changed only because of them."""

    def __init__(self, renamed: Sequence[Rename]) -> None:
        self._names = NameFinder({letters_of(each.old): each.new for each in renamed})
        self._whole = {each.old: each.new for each in renamed}

    def _retyped(self, token: str) -> str:
        return token[:1] + (self._whole.get(token[1:]) or self._names.replaced(token[1:]))

    def line(self, tokens: Tokens) -> str:
        """A game's line, with the new names in its seats."""
        return line_of({key: self._retyped(token) if token[0] == SEAT else token for key, token in tokens.items()})

    def explains(self, key: str, was: Tokens, now: Tokens) -> bool:
        """True if a cell of a game is as it was, but for the new names."""
        if not self._whole or (key in was and key in now):
            return bool(self._whole) and self._retyped(was[key]) == now[key]
        seats = {token: self._retyped(token) for each, token in was.items() if token[0] == SEAT and each not in now}
        moved = {old: new for old, new in seats.items() if new != old and new in now.values()}
        return was[key] in moved if key in was else now[key] in moved.values()


def reminders_of(name: str) -> list[str]:
    """What is kept of an earlier name: the fingerprint of its link, and a checksum of each way to write it."""
    return [fingerprint(slug(name)), *map(checksum_of, sorted(filter(is_distinctive, forms_of(name))))]


def remembered(former: Mapping[str, Sequence[str]], renamed: Sequence[Rename]) -> Mapping[str, Sequence[str]]:
    """A lineage's `former`, after some renames."""
    left = {name_key(each.old) for each in renamed}
    found = {key: his for key, his in former.items() if key not in left}
    for old, new, _ in renamed:
        his = (*found.get(name_key(new), ()), *former.get(name_key(old), ()), *reminders_of(old))
        found[name_key(new)] = list(dict.fromkeys(his))
    return found


def successors(former: Mapping[str, Sequence[str]], names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """For each of these names that a lineage's `former` knows, its key and that of the player's present name."""
    bearers = {reminder: key for key, his in former.items() for reminder in his}
    return ((name_key(name), now) for name in names if (now := bearers.get(fingerprint(slug(name)))))


def _with_marks(ledger: Ledger, carried: Mapping[str, Sequence[str]]) -> Ledger:
    """The ledger in which the Private mark beside each name covers its successors too, with a warning."""
    people, problems = dict(ledger.people), []
    for name, successors in carried.items():
        if new := sorted({each for each in successors if not ledger.person(each).is_private}):
            people |= {each: ledger.person(each)._replace(is_private=True) for each in new}
            problems.append(Problem("warning", ledger.players[name].spot, PRIVACY, mark_carried(name, new)))
    spots = {each.spot for each in problems}
    others = (each for each in ledger.problems if each.kind != PRIVACY or each.spot not in spots)
    return ledger._replace(people=people, problems=(*others, *problems))


def with_former_names(ledger: Ledger, former: Mapping[str, Sequence[str]]) -> Ledger:
    """The ledger whose people have what a lineage keeps of their earlier names."""
    if not former:
        return ledger
    seated = set[str]().union(*(game.rated for game in ledger.games), ledger.players)
    known = {name_key(each): name for name, person in ledger.people.items() for each in person.spellings}
    known |= {name_key(name): name for name in seated}
    people, bearers = dict(ledger.people), defaultdict(list)
    for name, his in ((known[key], his) for key, his in former.items() if key in known):
        person = people.get(name) or ledger.person(name)
        people[name] = person._replace(
            former_checksums=(*person.former_checksums, *filter(is_checksum, his)),
            former_links=(*person.former_links, *(each for each in his if not is_checksum(each))),
        )
        for each in his:
            bearers[each].append(name)
    carried = {}
    for name in sorted(filter(None, seated)):
        if (earlier := bearers.get(fingerprint(slug(name)))) and name not in earlier:
            people[name] = (people.get(name) or ledger.person(name))._replace(is_second_bearer=True)
            if name in ledger.players and ledger.players[name].private:
                carried[name] = [each for each in earlier if is_unmarked(each, ledger)]
    return _with_marks(ledger._replace(people=people), carried)


def left_behind(ledger: Ledger) -> list[str]:
    """The players who are marked Private, and whom no game names."""
    marked = [name for name, player in ledger.players.items() if player.private]
    seated = {player for game in ledger.games for player in game.players} if marked else set()
    return [name for name in marked if name not in seated]


def _retypings(traces: Iterable[Trace]) -> Iterator[tuple[str, str]]:
    """Each name that a seat once had, with the name that stands in its place now."""
    for trace in (each for each in traces if each.past):
        now = tokens_in(trace.line)
        for key, token in ((key, token) for key, versions in trace.past.items() for _, token in versions):
            if token[:1] == now.get(key, "")[:1] == SEAT:
                yield from zip(_players(token), _players(now[key]), strict=False)


def with_marks_carried(ledger: Ledger, traces: Iterable[Trace]) -> Ledger:
    """The ledger in which whoever has the seats of a private player who was `left_behind` is private too."""
    unlisted = {name_key(each): each for game in ledger.games for each in game.players if each not in ledger.players}
    retyped = [(name_key(old), unlisted[name_key(new)]) for old, new in _retypings(traces) if name_key(new) in unlisted]
    keys = {name: set(map(name_key, ledger.person(name).all_names)) for name in left_behind(ledger)}
    return _with_marks(ledger, {name: [now for was, now in retyped if was in his] for name, his in keys.items()})
