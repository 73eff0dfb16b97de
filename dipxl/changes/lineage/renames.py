"""Keeps a Private mark with a player who was retyped on Games since an Update, and whose row on Players was not."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from dipxl.changes.lineage.lineage import Trace
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.model.layout import SEAT
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import PRIVACY, Problem
from dipxl.model.words import listing
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.values import Unreadable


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
                with suppress(Unreadable):
                    pairs = zip(read_seat(token[1:]), read_seat(now[key][1:]), strict=False)
                    yield from ((old.player, new.player) for old, new in pairs)


def with_marks_carried(ledger: Ledger, traces: Iterable[Trace]) -> Ledger:
    """The ledger in which whoever has the seats of a private player who was `left_behind` is private too."""
    unlisted = {name_key(each): each for game in ledger.games for each in game.players if each not in ledger.players}
    retyped = [(name_key(old), unlisted[name_key(new)]) for old, new in _retypings(traces) if name_key(new) in unlisted]
    people, problems = dict(ledger.people), []
    for name in left_behind(ledger):
        keys = set(map(name_key, ledger.person(name).all_names))
        if new := sorted({now for was, now in retyped if was in keys and not ledger.person(now).is_private}):
            people |= {each: ledger.person(each)._replace(is_private=True) for each in new}
            message = (
                f"{name} is marked Private, and his games now have {listing(new)}, who is kept private too. Type the "
                "new name here, and the old one under Also known as. If they are two, give each a row."
            )
            problems.append(Problem("warning", ledger.players[name].spot, PRIVACY, message))
    spots = {each.spot for each in problems}
    others = (each for each in ledger.problems if each.kind != PRIVACY or each.spot not in spots)
    return ledger._replace(people=people, problems=(*others, *problems))
