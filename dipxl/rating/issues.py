"""Issues: the official list frozen under a name, and what has changed since."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model.games import Game
from dipxl.model.ledger import Entry, Issue, Line
from dipxl.model.matching import Evidence, Pairing, evidence, match_games
from dipxl.model.names import game_key, name_key
from dipxl.model.powers import POWERS
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings

#: The name that a game with none is given. It changes when rows come or go above it.
_MADE_UP_NAME = r"Game [0-9]+"


def entry(game: Game) -> Entry:
    """A game as an issue records it. A reversal, which has no players, is recorded as on the usual powers."""
    if not game.sharers:
        return Entry(game.name, "reversal", ("",) * len(POWERS))
    return Entry(game.name, game.map.short(game.sharers), game.rated, game.map.powers)


def today(standings: Standings) -> Issue:
    """The list as it would be frozen now, under the name in Latest issue."""
    number = max((issue.number for issue in standings.ledger.issues), default=0) + 1
    entries, settings = tuple(map(entry, standings.selection.steps)), standings.settings
    return Issue(settings.latest_issue, number, tuple(standings.lines), entries, settings.system)


def is_due(standings: Standings) -> bool:
    """True if Latest issue holds a name that has not been published."""
    name = name_key(standings.settings.latest_issue)
    return bool(name) and all(name_key(issue.name) != name for issue in standings.ledger.issues)


def _evidence(each: Entry) -> Evidence:
    name = "" if re.fullmatch(_MADE_UP_NAME, each.name) else each.name
    status = "reversal" if each.result == "reversal" else ""
    return evidence(name, seats=zip(each.powers, each.rated, strict=False), result=each.result, status=status)


def _new_places(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """The new position of each old entry that still has one.

    An unsure pair counts as one game removed and another added. Whatever has a published game's name, and is no
    other published game, counts as that game edited.
    """
    entries = [*old, *new]
    unchanged = Pairing(range(len(old)), range(len(old), len(entries)))
    pairs = unchanged.by(lambda at: entries[at][:3])
    others = (at for at, _ in unchanged.pairs)
    matches = match_games(
        unchanged.old, unchanged.new, lambda at: _evidence(entries[at]), origin="edit", already_paired=others
    )
    paired = {at for pair in matches.same for at in pair}
    rest = Pairing(*([at for at in side if at not in paired] for side in (unchanged.old, unchanged.new)))
    namesakes = rest.by(lambda at: (game_key(entries[at].name), entries[at].result == "reversal"))
    return {one: other - len(old) for one, other in (*pairs, *matches.same, *namesakes)}


def out_of_order(places: Sequence[int]) -> set[int]:
    """The fewest of the places that must have moved for the rest to be in order."""
    ends: list[int] = []
    follows: dict[int, int | None] = {}
    for place in places:
        length = bisect_left(ends, place)
        follows[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    moved = set(places)
    kept = ends[-1] if ends else None
    while kept is not None:
        moved.remove(kept)
        kept = follows[kept]
    return moved


class GameChanges(NamedTuple):
    """How the games of two lists differ. Each number is a position in the later list's entries."""

    added: list[int]
    edited: list[tuple[Entry, int]]
    moved: list[int]
    removed: list[Entry]


def game_changes(was: Issue, now: Issue) -> GameChanges:
    matches = _new_places(was.entries, now.entries)
    kept = [(was.entries[old], new) for old, new in sorted(matches.items())]
    return GameChanges(
        added=sorted(set(range(len(now.entries))) - set(matches.values())),
        edited=[(each, place) for each, place in kept if each[1:3] != now.entries[place][1:3]],
        moved=sorted(out_of_order([place for _, place in kept])),
        removed=[each for place, each in enumerate(was.entries) if place not in matches],
    )


def line_changes(was: Issue, now: Issue) -> list[tuple[Line | None, Line | None]]:
    """The old and new lines of each player whose rating, peak or games changed, or who came or went."""
    old = {line.player: line for line in was.lines}
    pairs: list[tuple[Line | None, Line | None]] = []
    for line in now.lines:
        before = old.pop(line.player, None)
        if (
            before is None
            or before.games != line.games
            or max(abs(before.rating - line.rating), abs(before.peak - line.peak)) > NOISE
        ):
            pairs.append((before, line))
    return pairs + [(line, None) for line in old.values()]


class IssuePair(NamedTuple):
    was: Issue
    now: Issue
    #: False if nothing has changed since the latest issue, so that `now` is that issue.
    is_today: bool


def comparison(standings: Standings) -> IssuePair | None:
    """Today against the latest issue or, if nothing has changed since, that issue against the one before.

    An issue that is due counts as published. Ratings under another System are not compared, and with no
    issue at all there is nothing to compare.
    """
    now = today(standings)
    issues = [*standings.ledger.issues, *([now] if is_due(standings) else [])]
    issues = [issue for issue in issues if issue.system == now.system]
    if not issues:
        return None
    latest = issues[-1]
    if len(issues) == 1 or line_changes(latest, now) or any(game_changes(latest, now)):
        return IssuePair(latest, now, True)
    return IssuePair(issues[-2], latest, False)
