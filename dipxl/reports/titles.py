"""This module writes the title and the summary that every report carries."""

from collections.abc import Sequence

from dipxl.events.event import Event
from dipxl.events.wording import progress_in_words, rules_in_words
from dipxl.model.games import Game
from dipxl.model.problems import Problem
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, day, game_called
from dipxl.rating.standings import Standings


def coverage(standings: Standings) -> str:
    """Return a sentence that says how many games the list covers, and which was last."""
    aside = _set_aside(standings)
    aside = f" {aside[0].upper()}{aside[1:]}: see Checks." if aside else ""
    if not standings.games:
        return f"0 games rated.{aside}"
    last = standings.games[-1]
    when = f" ({day(last.finished)})" if last.finished else ""
    return f"{count(len(standings.games), 'game')} rated; the last was {game_called(last.name)}{when}.{aside}"


def _set_aside(standings: Standings) -> str:
    games = standings.selection.set_aside
    return f"{count(games, 'game')} set aside" if games else ""


def title_of(name: str, standings: Standings) -> str:
    """Return a report's title: the list's name and its own, and how many games are set aside, if any are."""
    aside = _set_aside(standings)
    return f"{standings.settings.list_name}: {name}" + (f" ({aside})" if aside else "")


def power_shown(game: Game, power: int) -> str | None:
    """Return a power's name for a report, or None in a game whose record names no powers."""
    return game.map.powers[power] if game.map.has_powers else None


def aliases(standings: Standings) -> dict[str, str]:
    """Return the name that each alias on Players, and each name that a player has given up, stands for."""
    ledger = standings.ledger
    former = {name: each.name for each in ledger.people.values() for name in each.former_names}
    given_up = {name: now for name, now in former.items() if name not in standings.ratings}
    return given_up | {alias: player.name for player in ledger.players.values() for alias in player.aliases}


def titled(
    name: str,
    standings: Standings,
    columns: Sequence[Column],
    rows: Sequence[Sequence[Value]],
    remark: str = "",
    highlight: int = 0,
    problems: Sequence[Problem] = (),
) -> Table:
    """Return a report's Table with its title, and with a summary made of the `coverage` and the remark."""
    summary = f"{coverage(standings)} {remark}".strip()
    return Table(name, title_of(name, standings), summary, tuple(columns), rows, highlight, problems)


def summary_of(events: Sequence[Event], with_rules: bool = False) -> str:
    """Return the summary of a report on events: the progress of the only one, or of each that has boards out."""
    if len(events) == 1:
        said = f"{events[0].name}: {progress_in_words(events[0])}"
        return f"{said} {rules_in_words(events[0])}" if with_rules else said
    going = [f"{event.name}: {progress_in_words(event)}" for event in events if event.out]
    return " ".join([f"{count(len(events), 'event')}, each under its own rules.", *going])
