"""Says what an edit moves apart from the main list: the scores and places of events and circuits, and further lists."""

from collections.abc import Iterator

from dipxl.events.circuits import circuit_standings
from dipxl.events.finding import listed_events, other_events
from dipxl.events.finished import circuit_errors, finished_tournaments
from dipxl.events.league import PLACES, league
from dipxl.model.names import name_key
from dipxl.model.problems import stopping
from dipxl.model.words import count, figure, listing
from dipxl.page.moves import by_present_names, present_name_in
from dipxl.rating.standings import Standings

#: So many rankings, and so many players in each, are named. The rest are counted.
_MOST_RANKINGS, _MOST_PLAYERS = 6, 4

#: A player's figure and his place. Either may be lacking.
_Result = tuple[float | None, int | None]
_NO_RESULT: _Result = None, None
#: The results in one event, circuit or list, by player, from the top down.
_Results = dict[str, _Result]


def _rankings(standings: Standings) -> Iterator[tuple[tuple[str, str], _Results | None]]:
    """Yields each ranking beside the main list: what its figures are called and its name, and then its results.

    They are None if an error stops it.
    """
    ledger = standings.ledger
    is_stopped = bool(stopping(ledger.problems, "League"))
    for event in (*listed_events(standings), *other_events(standings)):
        lines = (line for line in league(event, ledger) if line.has_score)
        results: _Results | None = None if is_stopped else {line.player: (line.score, line.rank) for line in lines}
        yield ("score", event.name or "the league"), results
    for order in ledger.tournaments.orders:
        yield ("typed score", order.event), {each.player: (each.points, each.place) for each in order.placings}
    tournaments = finished_tournaments(standings) if ledger.tournaments.circuits else []
    is_stopped = bool(circuit_errors(tournaments, ledger))
    for each in circuit_standings(tournaments, ledger):
        results = None if is_stopped else {line.player: (line.points, line.rank) for line in each.lines}
        yield ("total", each.circuit.name), results
    for name, further in standings.lists.items():
        if stopping(further.problems, name):
            yield ("rating", name), None
        else:
            places = further.rating_decimals
            yield ("rating", name), {line.player: (round(line.rating, places), line.rank) for line in further.lines}


def _place(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def _in_words(result: _Result) -> str:
    number, rank = result
    if number is None:
        return _place(rank) if rank else "nothing"
    return f"{figure(number)} ({_place(rank)})" if rank else figure(number)


def _move(player: str, was: _Result, now: _Result) -> str:
    return f"{player} to {_in_words(now)}" + (f" from {_in_words(was)}" if was != _NO_RESULT else "")


def _rounded(results: _Results) -> _Results:
    return {player: (number and round(number, PLACES), rank) for player, (number, rank) in results.items()}


def _sentence(noun: str, name: str, before: _Results, after: _Results) -> str:
    """Says how one ranking differs, beginning with the players whose own figures do. Blank if it is the same."""
    both = {player: (before.get(player, _NO_RESULT), after.get(player, _NO_RESULT)) for player in after | before}
    figures = [player for player, (was, now) in both.items() if was[0] != now[0]]
    places = [player for player, (was, now) in both.items() if was[1] != now[1]]
    counts = [count(len(some), what) for some, what in ((figures, noun), (places, "place")) if some]
    if not counts:
        return ""
    named = (_move(player, *both[player]) for player in dict.fromkeys((*figures, *places)))
    verb = "moves" if len(figures) + len(places) == 1 else "move"
    return f"In {name}, {listing(counts)} {verb}: {listing(named, most=_MOST_PLAYERS)}."


def other_moves(before: Standings, after: Standings) -> list[str]:
    """Returns a sentence for each event, circuit and further list whose figures or places differ between two states.

    A player or a ranking that has only been renamed has not moved.
    """
    old = {(noun, name_key(name)): (name, results) for (noun, name), results in _rankings(before)}
    new = {(noun, name_key(name)): (name, results) for (noun, name), results in _rankings(after)}
    if not (old or new):
        return []
    present = present_name_in(after)
    pairs = {}
    for key in new | old:
        name = (new.get(key) or old[key])[0]
        was, now = (each[key][1] if key in each else {} for each in (old, new))
        if was is not None and now is not None:
            pairs[key[0], name] = _rounded(by_present_names(was, present)), _rounded(now)
    moved = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
    # A ranking that is renamed goes under one name and comes under another, with the same results.
    gone, come = [was for was, now in moved.values() if not now], [now for was, now in moved.values() if not was]
    sentences = (
        _sentence(noun, name, was, now)
        for (noun, name), (was, now) in moved.items()
        if (was or now not in gone) and (now or was not in come)
    )
    said = list(filter(None, sentences))
    if more := said[_MOST_RANKINGS:]:
        said[_MOST_RANKINGS:] = [f"And there are moves in {len(more):,} more."]
    return said
