"""An event's standings. A player's Score is the sum of his best rounds, each multiplied by its weight.

A player on two boards in a round counts the better. A game with no round is a round of its own. Best games counts
games instead, whichever round they were in. A round that must count takes one of those places, even if he missed it.
A score with no board is a round like any other, and a handicap is added last. Equal scores go to the tie-breaks in
turn, and stay equal if none parts them. Unranked players follow the rest, with no place.

Ours: of two equal games the earlier is the better; and those who tie on the top board are placed as they stood
before it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from math import fsum
from typing import NamedTuple

from dipxl.events.event import Event, Outing
from dipxl.model.games import UNKNOWN, final_centres
from dipxl.model.ledger import Ledger
from dipxl.model.words import figure

#: Scores are compared to this many places, so that floating-point noise never splits a tie.
PLACES = 7
_FINENESS = 10.0**PLACES


class Standing(NamedTuple):
    """A player's line in an event."""

    player: str
    score: float
    #: All his games, best first.
    outings: Sequence[Outing]
    #: The games that make his Score, and those of the rounds that he drops.
    counted: Sequence[Outing]
    dropped: Sequence[Outing]
    #: What each of his rounds is worth, with its weight.
    rounds: Mapping[int, float]
    #: None if he is unranked, or has no result yet.
    rank: int | None = None
    #: What decided his place, if his Score alone did not.
    tie_break: str = ""
    #: The rounds of which nothing counts.
    dropped_rounds: frozenset[int] = frozenset()

    @property
    def has_score(self) -> bool:
        """True once he has a result, with or without a board."""
        return bool(self.outings or self.rounds)


class _Part(NamedTuple):
    """A game, or a score with no board, that may count towards a player's Score."""

    worth: float
    round: int | None
    outing: Outing | None


def _best_first(scored: Outing | Standing) -> int:
    return -round(scored.score * _FINENESS)


def _parts(event: Event, player: str, outings: Sequence[Outing]) -> list[_Part]:
    """Returns what may count for a player, with its weight, best first."""
    rules = event.rules
    scored: list[tuple[float, int | None, Outing | None]] = [(each.score, each.board.round, each) for each in outings]
    scored += [(score, number, None) for number, score in event.byes.get(player, {}).items()]
    better: dict[int, _Part] = {}
    for turn, (score, number, outing) in enumerate(sorted(scored, key=lambda each: -round(each[0] * _FINENESS))):
        key = number if number and not rules.best_games else -turn
        better.setdefault(key, _Part(score * rules.weight(number), number, outing))
    return sorted(better.values(), key=lambda part: -round(part.worth * _FINENESS))


def _kept(event: Event, player: str, parts: Sequence[_Part]) -> set[int]:
    """Returns the positions of the parts that count."""
    best, kept, missed = event.rules.best_games or event.rules.best_rounds or len(parts), set(), 0
    for number in event.rules.must_count:
        if (at := next((at for at, part in enumerate(parts) if part.round == number), None)) is not None:
            kept.add(at)
        elif number in event.rounds and (event.rules.best_games or event.rules.best_rounds):
            missed += not any(board.round == number and player in board.game.players for board in event.out)
    others = [at for at in range(len(parts)) if at not in kept]
    return kept.union(others[: max(0, best - len(kept) - missed)])


def _standing(event: Event, player: str, outings: list[Outing], handicap: float) -> Standing:
    if len(outings) > 1:
        outings.sort(key=_best_first)
    if not event.is_listed:
        counted = outings[: event.rules.best_rounds]
        return Standing(player, fsum([each.score for each in counted]), outings, counted, outings[len(counted) :], {})
    parts = _parts(event, player, outings)
    kept = _kept(event, player, parts)
    rounds: dict[int, float] = {}
    for at, part in enumerate(parts):
        if part.round and (at in kept or part.round not in rounds):
            rounds[part.round] = rounds.get(part.round, 0) + part.worth
    return Standing(
        player=player,
        score=fsum([*(parts[at].worth for at in kept), handicap]),
        outings=outings,
        counted=[part.outing for at, part in enumerate(parts) if part.outing and at in kept],
        dropped=[part.outing for at, part in enumerate(parts) if part.outing and at not in kept],
        rounds=dict(sorted(rounds.items())),
        dropped_rounds=frozenset(rounds.keys() - {parts[at].round for at in kept}),
    )


def centres_of(outing: Outing) -> int | None:
    return final_centres(outing.board.game)[outing.power]


def _is_top(outing: Outing) -> bool:
    game = outing.board.game
    if len(game.sharers) == 1:
        return outing.power in game.sharers
    return centres_of(outing) == max(filter(None, game.centres), default=-1)


def _head_to_head(line: Standing, tied: Sequence[Standing]) -> list[float]:
    """Returns how often a player outscored the others on one board, less how often they outscored him."""
    his = {outing.board.game.row: outing.score for outing in line.outings}
    theirs = [outing for other in tied for outing in other.outings if outing.board.game.row in his]
    gaps = [round(his[outing.board.game.row] - outing.score, PLACES) for outing in theirs]
    return [sum(gap > 0 for gap in gaps) - sum(gap < 0 for gap in gaps)]


def _latest_first(line: Standing, tied: Sequence[Standing]) -> list[float]:
    return [line.rounds.get(number, 0) for number in sorted({n for each in tied for n in each.rounds}, reverse=True)]


#: Each tie-break gives a player's figures among those he ties with. The first that differs decides; higher is better.
_TIE_BREAKS: Mapping[str, Callable[[Standing, Sequence[Standing]], list[float]]] = {
    "best game": lambda line, _: sorted((each.score for each in (*line.counted, *line.dropped)), reverse=True),
    "dropped round": lambda line, _: [each.score for each in line.dropped],
    "last round": _latest_first,
    "wins": lambda line, _: [sum(each.board.game.sharers == (each.power,) for each in line.counted)],
    "tops": lambda line, _: [sum(map(_is_top, line.counted))],
    "centres": lambda line, _: [sum(centres_of(each) or 0 for each in line.counted)],
    "best centres": lambda line, _: sorted((centres_of(each) or 0 for each in line.counted), reverse=True),
    "head to head": _head_to_head,
}


def _break_ties(tied: list[Standing], tie_breaks: Sequence[str]) -> Iterator[list[Standing]]:
    """Yields the groups that are still level after the tie-breaks, best first."""
    if len(tied) == 1 or not tie_breaks:
        yield tied
        return
    name, *later = tie_breaks
    found = [[round(each, PLACES) for each in _TIE_BREAKS[name](line, tied)] for line in tied]
    width = max(map(len, found))
    figures = {line.player: his + [0] * (width - len(his)) for line, his in zip(tied, found, strict=True)}
    in_order = sorted(tied, key=lambda line: figures[line.player], reverse=True)
    for his, group in groupby(in_order, key=lambda line: figures[line.player]):
        others = [each for each in figures.values() if each != his]
        lines = list(group)
        if others:
            needed = max(next(at for at in range(width) if his[at] != each[at]) for each in others) + 1
            said = f"{name} {', '.join(map(figure, his[:needed]))}"
            lines = [line._replace(tie_break="; ".join(filter(None, (line.tie_break, said)))) for line in lines]
        yield from _break_ties(lines, later)


def _by_score(lines: Sequence[Standing], tie_breaks: Sequence[str]) -> list[list[Standing]]:
    groups = [list(tied) for _, tied in groupby(sorted(lines, key=_best_first), key=_best_first)]
    return [level for tied in groups for level in _break_ties(tied, tie_breaks)] if tie_breaks else groups


def top_board_places(event: Event, ledger: Ledger) -> list[list[Outing]]:
    """Returns the top board's ranked players, best first, in groups that are tied. Empty until it is scored."""
    board = event.top_board
    if not board or not board.round:
        return []
    ranks = {line.player: line.rank for line in league(event.before(board.round), ledger)}

    def key(outing: Outing) -> tuple[float, float]:
        return -round(outing.score, PLACES), ranks.get(outing.player) or float("inf")

    outings = [each for each in event.outings if each.board is board and each.player not in event.unranked]
    return [list(group) for _, group in groupby(sorted(outings, key=key), key=key)]


def league(event: Event, ledger: Ledger) -> list[Standing]:
    """Returns an event's standings, from the top down.

    A listed event shows even hidden players, so that its champion stays its champion.
    """
    outings: dict[str, list[Outing]] = {}
    for outing in event.outings:
        outings.setdefault(outing.player, []).append(outing)
    for board in event.out:
        for seat in filter(None, board.game.seats):
            outings.setdefault(seat[-1].player, [])
    for player in event.byes:
        outings.setdefault(player, [])
    outings.pop(UNKNOWN, None)
    players = sorted(outings if event.is_listed else filter(ledger.is_shown, outings), key=ledger.filing)
    handicaps = {each.player: each.handicap for each in event.rules.entrants}
    lines = {player: _standing(event, player, outings[player], handicaps.get(player, 0)) for player in players}
    groups: list[list[Standing]] = []
    if event.rules.top_board in ("winner first", "all first"):
        for group in top_board_places(event, ledger)[: 1 if event.rules.top_board == "winner first" else None]:
            groups.append(
                [lines.pop(each.player)._replace(tie_break="top board") for each in group if each.player in lines]
            )
    placed = [line for line in lines.values() if line.has_score and line.player not in event.unranked]
    groups += _by_score(placed, event.rules.tie_breaks)
    ranked: list[Standing] = []
    for level in groups:
        rank = len(ranked) + 1
        ranked += [line._replace(rank=rank) for line in level]
    rest = [line for line in lines.values() if not line.has_score or line.player in event.unranked]
    return ranked + sorted(rest, key=_best_first)
