"""Issues: the official list frozen under a name, and what has changed since."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model.entries import entry, new_places
from dipxl.model.ledger import Entry, Issue, Line
from dipxl.model.names import name_key
from dipxl.model.settings import Settings, rules_of
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings


def today(standings: Standings) -> Issue:
    """The list as it would be frozen now, under the name in Latest issue."""
    number = max((issue.number for issue in standings.ledger.issues), default=0) + 1
    entries, settings = tuple(map(entry, standings.selection.steps)), standings.settings
    # Stake is always there, to tell an issue with the usual rules from one that has no record of its rules.
    usual = rules_of(Settings())
    rules = tuple(each for each in rules_of(settings).items() if each[0] == "Stake" or each not in usual.items())
    return Issue(settings.latest_issue, number, tuple(standings.lines), entries, settings.system, rules=rules)


def is_due(standings: Standings) -> bool:
    """True if Latest issue holds a name that has not been published."""
    name = name_key(standings.settings.latest_issue)
    return bool(name) and all(name_key(issue.name) != name for issue in standings.ledger.issues)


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
    matches = new_places(was.entries, now.entries)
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
