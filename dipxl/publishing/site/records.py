"""A list's records. They are for all time, so they take in players who have since become inactive.

The leader after a game is the highest rated of those who are past Minimum games. Whoever is level with him shares
the lead, though the chart of the leaders stays with him until he is passed.
An upset is a win by a player rated below the mean of his opponents, and the wider that gap, the bigger.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush, nlargest
from math import fsum
from typing import NamedTuple

from dipxl.model.words import count
from dipxl.publishing.edition import Edition
from dipxl.publishing.site.index import NONE, Index, JsonObject
from dipxl.publishing.site.lists import days_of
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings

#: How many rows each table of records has.
_MOST_ROWS = 10


class Lead(NamedTuple):
    """Who leads after one game. The name is blank while everyone is provisional."""

    player: str
    rating: float
    #: The leader and everyone who is level with him.
    shared_by: tuple[str, ...]


def _level_with_the_top(heap: list[tuple[float, int, str]], ratings: Mapping[str, float]) -> tuple[str, ...]:
    """Returns those at the top of a heap whose entries may be out of date. Only its highest entries are looked at."""
    found, waiting = {}, [0]
    while waiting:
        at = waiting.pop()
        if at < len(heap) and heap[at][0] - heap[0][0] <= NOISE:
            waiting += [2 * at + 1, 2 * at + 2]
            if ratings.get(heap[at][2]) == -heap[at][0]:
                found[heap[at][2]] = True
    return tuple(found)


def leaders(standings: Standings) -> list[Lead]:
    """Returns the lead after each game."""
    least, listed = standings.settings.minimum_games or 0, standings.ledger.players
    opened = (name for name in standings.ratings if name in listed and listed[name].opening_rating is not None)
    ratings = {name: standings.first_rating(name) for name in opened if standings.settings.system == "ODD"}
    settled = set(ratings)
    heap = [(-rating, turn, name) for turn, (name, rating) in enumerate(ratings.items())]
    heapify(heap)
    games: Counter[str] = Counter()
    found, leader = [], heap[0][2] if heap else ""
    for step, scored in enumerate(standings.history, len(heap)):
        for player, was, change in zip(scored.players, scored.before, scored.changes, strict=True):
            games[player] += 1 if scored.sharers else -1
            ratings.pop(player, None)
            if games[player] >= least or player in settled:
                ratings[player] = was + change
                heappush(heap, (-ratings[player], step, player))
        while heap and ratings.get(heap[0][2]) != -heap[0][0]:
            heappop(heap)
        if leader not in ratings or -heap[0][0] - ratings[leader] > NOISE:
            leader = heap[0][2] if heap else ""
        found.append(Lead(leader, ratings.get(leader, 0), _level_with_the_top(heap, ratings)))
    return found


def _placed(rows: Sequence[tuple[float, list[JsonObject]]]) -> list[JsonObject]:
    """Returns the best rows, each after its place. Equal figures share one."""
    best = nlargest(_MOST_ROWS, rows, key=lambda row: row[0])
    return [[1 + sum(other - figure > NOISE for other, _ in best), *row] for figure, row in best]


def _peaks(edition: Edition, index: Index) -> list[JsonObject]:
    standings = edition.standings
    system, reached = standings.system, dict[str, int]()
    for scored in standings.history:
        for player, was, change in zip(scored.players, scored.before, scored.changes, strict=True):
            if change > 0 and player not in reached and abs(was + change - system.peak(player)) < NOISE:
                reached[player] = index.game_at[scored.game.row]
    peaks = {player: system.peak(player) for player in standings.ratings if system.peak(player) > system.entry}
    figure = edition.printed.figure
    return _placed(
        [(peak, [index.number(each), figure(peak), "", reached.get(each, NONE)]) for each, peak in peaks.items()]
    )


def _longest(standings: Standings, led: Sequence[Lead], index: Index) -> list[JsonObject]:
    """Returns who has led for longest: in days up to the latest game if the games are dated, or else in games."""
    dates, games = days_of(standings.history), Counter(player for lead in led for player in lead.shared_by)
    days: Counter[str] = Counter()
    for lead, start, end in zip(led, dates, dates[1:], strict=False):
        days.update(dict.fromkeys(lead.shared_by, (end - start).days))
    rows: list[tuple[float, list[JsonObject]]] = []
    for player, number in games.items():
        if dates:
            rows.append((days[player], [index.number(player), count(days[player], "day"), count(number, "game"), NONE]))
        else:
            rows.append((number, [index.number(player), count(number, "game"), "", NONE]))
    return _placed(rows)


def _upsets(edition: Edition, index: Index) -> list[JsonObject]:
    figure, counted = edition.printed.figure, {game.row for game in edition.standings.games}
    rows = []
    for scored in edition.standings.history:
        if len(scored.sharers) == 1 and scored.game.row in counted:
            winner, his = scored.players[scored.sharers[0]], scored.before[scored.sharers[0]]
            theirs = (fsum(scored.before) - his) / (len(scored.before) - 1)
            if theirs - his > NOISE:
                remark = f"Rated {figure(his)} against a mean of {figure(theirs)}"
                row = [index.number(winner), figure(theirs - his), remark, index.game_at[scored.game.row]]
                rows.append((theirs - his, row))
    return _placed(rows)


def records(edition: Edition, index: Index) -> JsonObject:
    led = leaders(edition.standings)
    changes = [
        (step, *each[:2]) for step, each in enumerate(led) if each[0] and (not step or each[:2] != led[step - 1][:2])
    ]
    return {
        "peaks": _peaks(edition, index),
        "longest": _longest(edition.standings, led, index),
        "upsets": _upsets(edition, index),
        "leaders": [[step, index.number(player), edition.printed.figure(rating)] for step, player, rating in changes],
    }
