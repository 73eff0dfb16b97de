"""What the matcher can be told of a game that is known only from a lineage: by its line, or after it was deleted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from dipxl.changes.lineage.lineage import RemovedGame, Trace, checksum
from dipxl.changes.lineage.tokens import key_of, tokens_in
from dipxl.model.layout import SEAT
from dipxl.model.matching import Evidence, evidence
from dipxl.reading.cells.notation import read_seat
from dipxl.reading.cells.values import Unreadable
from dipxl.reading.games.records import status_or_blank


def first_players(tokens: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The key of each power, with its first player. In a game with no powers, a seat's key is its player's."""
    for key, token in tokens.items():
        with suppress(Unreadable):
            if token[0] == SEAT and (seat := read_seat(token[1:])):
                yield "" if key == key_of(seat[0].player) else key, seat[0].player


def evidence_in(tokens: Mapping[str, str]) -> Evidence:
    """The evidence on a game, from the tokens of its line."""
    name, day, result, status, *place = (
        tokens.get(header, "")[1:] for header in ("Game", "Finished", "Result", "Status", "Event", "Round", "Board")
    )
    return evidence(name, place, day, first_players(tokens), result, status_or_blank(status))


def _hidden(fact: object) -> str:
    return checksum(str(fact)) if fact else ""


def as_removed(game: Evidence, step: str = "") -> RemovedGame:
    """A game as it would be remembered if it were deleted."""
    facts = game.name, game.event, game.round, game.board, game.day, game.result
    seats = sorted([_hidden(power), _hidden(player)] for power, player in game.seats)
    return RemovedGame(step, list(map(_hidden, facts)), seats, game.role)


def remains_of(game: Trace, step: str = "") -> RemovedGame:
    """The same, for a game that a lineage knows."""
    return as_removed(evidence_in(tokens_in(game.line)), step)._replace(ids=game.ids)


def first_form(game: Trace) -> RemovedGame:
    """The same, with the oldest value that is kept of each of the game's cells."""
    firsts = {key: versions[0][1] for key, versions in game.past.items() if len(versions) > 1}
    tokens = {key: token for key, token in (tokens_in(game.line) | firsts).items() if token[1:]}
    return as_removed(evidence_in(tokens))._replace(ids=game.ids)


def evidence_on_removed(game: RemovedGame) -> Evidence:
    """The evidence on a deleted game. It compares only with that on other games that `as_removed` has been given."""
    name, event, round_, board, day, result = game.facts
    seats = frozenset((power, player) for power, player in game.seats)
    return Evidence(name, event, round_, board, day or None, seats, result or None, game.role, False)
