"""The events of a workbook: those that Events lists, the others, the current one, and one by its name."""

from dipxl.events.event import Event
from dipxl.events.top_board import top_board
from dipxl.model.events import Rules
from dipxl.model.games import Game
from dipxl.model.names import name_key
from dipxl.model.problems import Refusal
from dipxl.model.words import listing, quoted
from dipxl.rating.order import in_order
from dipxl.rating.selection import select
from dipxl.rating.standings import Standings


def listed_events(standings: Standings) -> list[Event]:
    """Returns the events on the Events sheet, in its order."""
    listed = standings.ledger.tournaments.events
    games: dict[str, list[Game]] = {key: [] for key in listed}
    void_games: dict[str, list[Game]] = {key: [] for key in listed}
    taken_back: set[int] = set()
    if listed and any(game.status == "reversal" for game in standings.ledger.games):
        taken_back = {game.row for game in select(standings.ledger.games, standings.settings).reversed_by.values()}
    for game in standings.ledger.games if listed else ():
        key = name_key(game.event)
        if key in games and game.status != "reversal" and game.row not in taken_back and not game.is_score_alone:
            (void_games if game.status == "void" else games)[key].append(game)
    usual = standings.settings.league_scoring or "draw size"
    events = [
        Event(rules._replace(scoring=rules.scoring or usual), games[key], void_games[key])
        for key, rules in listed.items()
    ]
    for event in events:
        event.top_board = top_board(event, standings.ledger)
    return events


def other_events(standings: Standings) -> list[Event]:
    """Returns the events that only Games names, in the order of their first games, and then the games with no Event.

    There are none unless League scoring is set.
    """
    settings = standings.settings
    games: dict[str, list[Game]] = {}
    for game in standings.games if settings.league_scoring else ():
        key = name_key(game.event)
        if key not in standings.ledger.tournaments.events and game.is_scored:
            games.setdefault(key, []).append(game)
    events = [
        Event(Rules(its[0].event, settings.league_scoring, best_rounds=settings.league_best_games), its)
        for its in games.values()
    ]
    return sorted(events, key=lambda event: not event.name)


def current_event(standings: Standings) -> Event | None:
    """Returns the listed event with the latest game, unless it is over and more games than its own have followed."""
    by_row = {game.row: event for event in listed_events(standings) for game in event.games}
    if not by_row:
        return None
    games = in_order(list(standings.ledger.games), standings.settings.order)
    since, event = next((at, by_row[game.row]) for at, game in enumerate(reversed(games)) if game.row in by_row)
    return None if event.is_over and since > len(event.games) else event


def event_called(standings: Standings, name: str, must_be_listed: bool = False) -> Event:
    events = listed_events(standings) + ([] if must_be_listed else other_events(standings))
    names = [event.name for event in events if event.name]
    for event in events:
        if event.name and name_key(event.name) == name_key(name):
            return event
    if names:
        raise Refusal(f"{quoted(name)} is not on the Events sheet. Choose {listing(names, 'or')}, or add a row for it.")
    raise Refusal(
        f"No event is listed. Add a row for {name} on a sheet called Events, under the headers Event, Scoring "
        "and Rounds."
    )
