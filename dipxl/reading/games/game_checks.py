"""This module checks that a game makes sense as a game of Diplomacy, that it was not typed twice, and that
the rounds of an event stand in their order.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import time

from dipxl.model.games import FEWEST_PLAYERS, UNKNOWN, Game, Status
from dipxl.model.maps import FEWEST_POWERS
from dipxl.model.matching import GameIndex, Origin, evidence_of
from dipxl.model.names import name_key
from dipxl.model.problems import Level, Problem
from dipxl.model.words import count
from dipxl.reading.sheets.maps import is_standard

#: A problem's level, the header of its cell, its kind and its message.
Doubt = tuple[Level, str, str, str]
#: The parts of a game's seats by which games that may be typed twice are found.
_HALVES = slice(3), slice(3, None)
_THIRDS = slice(2), slice(2, 4), slice(4, None)


def _who(game: Game, power: int) -> str:
    return game.map.powers[power] if game.map.has_powers else game.rated[power]


def doubts(game: Game, is_conceded: bool) -> Iterator[Doubt]:
    """Yield the problems in a finished game's seats and centres."""
    powers = game.map.powers
    if len(set(game.rated)) < max(len(powers), FEWEST_PLAYERS) or "" in game.rated:
        yield from _seating(game)
    for power in game.sharers:
        if game.seats[power] and (game.centres[power] == 0 or game.seats[power][-1].fate == "eliminated"):
            header = f"{powers[power]} centres" if game.centres[power] == 0 else powers[power]
            message = f"{_who(game, power)} shares in the Result but was eliminated. Check the Result and this cell."
            yield "warning", header, "centres at odds with the Result", message
    if any(game.centres):
        yield from _centres(game, is_conceded)


def unfinished(status: Status, has_result: bool, is_dated: bool) -> Iterator[Doubt]:
    """Yield the problems of a game that nobody has won or drawn."""
    if status == "playing" and has_result:
        message = "This game has a Result, but its Status is playing, so it is not rated. Clear one of them."
        yield "warning", "Status", "results of games still playing", message
    elif status == "what-if":
        message = "This what-if has no Result. Type the result to try, or void to take a real game out."
        yield "error", "Result", "missing results", message
    elif status == "rated" and is_dated:
        message = "This game has a Finished date but no Result. Type who won or drew, or clear the date."
        yield "error", "Result", "missing results", message


def _seating(game: Game) -> Iterator[Doubt]:
    powers = game.map.powers
    for power in game.sharers:
        if not game.rated[power]:
            message = f"The Result names {powers[power]}, which nobody played. Type its player, or mend the Result."
            yield "error", "Result", "results for empty seats", message
    players = sum(map(bool, game.rated))
    if players < (FEWEST_POWERS if game.map.is_variant else FEWEST_PLAYERS):
        least = "two" if game.map.is_variant else "five"
        message = (
            f"{game.name} has {count(players, 'player')}, and a rated game needs at least {least}. "
            "Type the others (? for one who is unknown), or set its Status to unrated."
        )
        yield (
            "error",
            powers[game.rated.index("")] if "" in game.rated else "Game",
            "games with too few players",
            message,
        )
    for power, player in enumerate(game.rated):
        first = game.rated.index(player)
        if player not in ("", UNKNOWN) and first < power:
            seats = f"for both {powers[first]} and {powers[power]}" if game.map.has_powers else "twice in this game"
            message = (
                f"{player} would be rated {seats}. Mend one of them; "
                "if they are two people, tell them apart, as in Ron (Canada) Brown."
            )
            yield "error", powers[power], "players entered twice", message


def _centres(game: Game, is_conceded: bool) -> Iterator[Doubt]:
    centres = [each or 0 for each in game.centres]
    most, on_the_board, to_win = max(centres), game.map.centres, game.map.to_win
    top = centres.index(most)
    winner = game.centres[game.sharers[0]] if len(game.sharers) == 1 else None
    if on_the_board and sum(centres) > on_the_board:
        message = f"The centres in {game.name} add up to {sum(centres)}, but the board has {on_the_board}. Check them."
        yield "warning", f"{game.map.powers[top]} centres", "too many centres", message
    elif (to_win and most >= to_win and game.sharers not in ((), (top,))) or (winner and winner < most):
        message = (
            f"{_who(game, top)} has the most centres, {most}, but did not win {game.name}. Check them and the Result."
        )
        yield "warning", f"{game.map.powers[top]} centres", "centres at odds with the Result", message
    # A variant on the usual powers may be won with fewer.
    elif (
        winner and to_win and winner < to_win and not is_conceded and (game.map.is_variant or is_standard(game.variant))
    ):
        who = _who(game, game.sharers[0])
        message = (
            f"{who} is rated as the sole winner of this game with {count(winner, 'centre')}, short of {to_win}. "
            f"If {who} only topped the board, make the Result a draw. If the others conceded, type conceded to "
            f"{who} as the Result, or conceded under Notes."
        )
        yield "warning", "Result", "wins on too few centres", message


def _alike(games: Sequence[Game]) -> Iterator[tuple[list[Game], Origin]]:
    """Yield the groups of games that are worth putting to the matcher, each with how it should weigh them.

    A row that was typed again with the same players and result may have any name and date, so it is weighed as an edit.
    If one seat differs, half of the seats are still the same, and if two do, a third. Two rows that the keeper has
    given other names must then have the same day and result; rows with no names, the same day, or else the same result
    and only one other seat.
    """
    exact: dict[Hashable, list[Game]] = {}
    near: dict[Hashable, list[Game]] = {}
    days = Counter([game.finished for game in games])
    for game in games:
        exact.setdefault((game.rated, game.sharers), []).append(game)
        if days[game.finished] > 1:
            when = game.finished, game.finished_at
            rest = when if game.finished and not game.named else (when, game.sharers)
            for part in _THIRDS if game.finished else () if game.named else _HALVES:
                near.setdefault((game.rated[part], rest), []).append(game)
    yield from ((some, "edit") for some in exact.values() if len(some) > 1)
    yield from ((some, "files") for some in near.values() if len(some) > 1)


def typed_twice(games: Iterable[Game]) -> list[Problem]:
    """Warn of each game that the matcher takes, or may take, for an earlier one.

    Small maps are passed over, since there the same people often reach the same result.
    """
    found: dict[int, Problem] = {}
    for some, origin in _alike([each for each in games if each.status == "rated" and each.map.size >= FEWEST_PLAYERS]):
        evidence = list(map(evidence_of, some))
        index = GameIndex(evidence)
        for place, game in enumerate(some):
            # Two games of one name are an error of their own, unless one is the correction after a reversal.
            earlier = (some[at] for at in index.matches(evidence[place], origin) if at < place)
            if game.row not in found and (first := next((each for each in earlier if each.key != game.key), None)):
                players = "the same players" if game.rated == first.rated else "nearly the same players"
                message = (
                    f"{game.name} has {players} and {'result' if game.sharers == first.sharers else 'date'} as "
                    f"{first.name} ({first.spot().cell}). If it is one game typed twice, set the Status of one to void."
                )
                found[game.row] = Problem("warning", game.spot(), "games that may be typed twice", message)
    return list(found.values())


def rounds_out_of_order(games: Iterable[Game], order: str) -> Iterator[Problem]:
    """Warn, once for each day of an event, if a game would be rated after one of a later round with a player of its."""
    days: dict[Hashable, list[Game]] = {}
    for game in games:
        is_by_row = order != "boardman" or not game.boardman
        if game.round.isdecimal() and game.finished and game.status == "rated" and is_by_row:
            days.setdefault((name_key(game.event), game.finished), []).append(game)
    for some in days.values():
        is_timed = order == "date" and all(game.finished_at for game in some)
        latest: dict[str, Game] = {}
        for game in sorted(some, key=lambda game: game.finished_at or time.min) if is_timed else some:
            before = (latest[player] for player in game.rated if player in latest)
            if later := next((each for each in before if float(each.round) > float(game.round)), None):
                message = (
                    f"{game.name} is of round {game.round}, but is rated after {later.name} ({later.spot().cell}), of "
                    f"round {later.round} on the same day. "
                    + ("Check their times." if is_timed else "Sort these rows by Round, from the first.")
                )
                yield Problem("warning", game.spot("Round"), "rounds out of order", message)
                break
            latest |= {player: game for player in game.rated if player not in ("", UNKNOWN)}
