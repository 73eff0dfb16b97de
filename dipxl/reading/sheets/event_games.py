"""This module reads what Games says about a listed event, beyond the games themselves.

That is which board was seated as the top board, who sat at a board that is now void, and any score that has no board.
It also warns of a game whose Event is nearly the name of a listed one.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches

from dipxl.model.events import TOP_BOARD_NOTE, Rules, ScoreAlone, Tournaments
from dipxl.model.games import Game
from dipxl.model.layout import SEAT, Layout
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.slips import EventNames
from dipxl.reading.cells.values import Unreadable, number_or_none, text, word_key
from dipxl.reading.sheets.roster import Roster, whole_name

#: Comparing names is slow, so only this many unlisted events are compared with the listed ones.
_MOST_COMPARED = 50
#: How alike two events' names must be, from 0 to 1, for one to be taken for a slip.
_LIKENESS = 0.85


def _misspelled(games: Sequence[Game], listed: Mapping[str, Rules]) -> Iterator[Problem]:
    """Warn of games whose Event is nearly the name of a listed one, and which therefore do not count for it."""
    if not listed:
        return
    names = {key: rules.name for key, rules in listed.items()}
    first: dict[str, Game] = {}
    for game in games:
        if game.event and game.players:
            first.setdefault(name_key(game.event), game)
    index = EventNames(names)
    for turn, key in enumerate(sorted(first.keys() - listed.keys())):
        near = [meant] if (meant := index.meant_by(key)) else []
        if not near and first[key].round and turn < _MOST_COMPARED:
            digits = list(filter(str.isdigit, key))
            alike = [other for other in names if list(filter(str.isdigit, other)) == digits]
            near = get_close_matches(key, alike, 1, _LIKENESS)
        for meant in near[:1]:
            message = (
                f"{quoted(first[key].event)} is not on Events, so this game does not count for {names[meant]}. "
                "If it should, mend the name."
            )
            yield Problem("warning", first[key].spot("Event"), "events that look alike", message)


def _is_noted_as_top(game: Game, layout: Layout) -> bool:
    column = layout.workings.columns.get("Notes")
    notes = layout.workings.values(game.row, column) if column is not None else ()
    return any(word_key(note).startswith(word_key(TOP_BOARD_NOTE)) for note in notes)


def _players_typed(game: Game, layout: Layout, roster: Roster) -> Iterator[str]:
    """Yield the players in the rows of a void game, of which the Ledger has only the name and the place."""
    for each in layout.cells(game.row):
        if each.kind == SEAT:
            with suppress(Unreadable):
                yield from (roster.shown(stint.player) for stint in read_seat(text(each.cell)))


def _score_alone(game: Game, layout: Layout, roster: Roster) -> ScoreAlone:
    games = layout.workings
    first, last, score = (
        games.cell(game.row, games.columns[header]) if header in games.columns else None
        for header in ("First name", "Player", "Score")
    )
    spot = Spot(games.grid.name, game.row, games.columns["Player"])
    player = roster.meet(whole_name(text(first), text(last)), spot)
    return ScoreAlone(player, game.row, game.round, number_or_none(score) or 0)


def _with_games(rules: Rules, games: Sequence[Game], layout: Layout, roster: Roster) -> Rules:
    voided: dict[str, frozenset[int]] = {}
    for game in games:
        for player in _players_typed(game, layout, roster) if game.status == "void" else ():
            voided[player] = voided.get(player, frozenset()) | {game.row}
    return rules._replace(
        entrants=tuple(each._replace(void_boards=voided.get(each.player, frozenset())) for each in rules.entrants),
        scores_alone=tuple(
            _score_alone(game, layout, roster) for game in games if game.is_score_alone and game.status != "void"
        ),
        noted_top_boards=frozenset(game.row for game in games if game.round and _is_noted_as_top(game, layout)),
    )


def with_event_games(
    tournaments: Tournaments, games: Sequence[Game], layout: Layout, roster: Roster, problems: list[Problem]
) -> Tournaments:
    """Return the tournaments with what Games says about each."""
    by_event: dict[str, list[Game]] = {key: [] for key in tournaments.events}
    for game in games if by_event or "Score" in layout.workings.columns else ():
        if game.event and name_key(game.event) in by_event:
            by_event[name_key(game.event)].append(game)
        elif game.is_score_alone:
            message = f"This score has no board, and counts for nothing until {game.event} is listed on Events."
            problems.append(Problem("warning", game.spot("Event"), "scores with no board", message))
    problems += _misspelled(games, tournaments.events)
    events = {key: _with_games(rules, by_event[key], layout, roster) for key, rules in tournaments.events.items()}
    return tournaments._replace(events=events)
