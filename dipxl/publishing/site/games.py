"""A game as the site has it: who played what, and how it ended. What it did to ratings is in each list's history."""

from dipxl.model.games import Game, final_centres
from dipxl.model.words import count
from dipxl.publishing.edition import result_in_words
from dipxl.publishing.site.index import NONE, Index, JsonObject
from dipxl.publishing.site.lists import SEAT_MARKS, heading


def _about(game: Game) -> str:
    facts = [
        game.variant or (game.map.name if game.map.is_variant else ""),
        game.press if "press" in game.press.lower() or not game.press else f"Press: {game.press}",
        f"Round {game.round}" if game.round.isdecimal() else game.round,
        f"Board {game.board}" if game.board.isdecimal() else game.board,
        f"Ended in {game.last_year}" if game.last_year and game.sharers else "",
    ]
    return " · ".join(filter(None, facts))


def _outcome(game: Game, power: int) -> str:
    if not game.sharers:
        return "Playing"
    if power not in game.sharers:
        return "Lost"
    return "Won" if len(game.sharers) == 1 else "Drew"


def _seat(game: Game, power: int, centres: int | None, index: Index) -> list[JsonObject]:
    seat = game.seats[power]
    player = (game.rated[power] if game.sharers else "") or seat[-1].player
    fate = ""
    if seat[-1].fate == "eliminated":
        fate = f"out in {seat[-1].exited}" if seat[-1].exited else "eliminated"
    elif centres is not None and game.sharers:
        fate = count(centres, "centre")
    return [
        index.number(player),
        game.map.powers[power] if game.map.has_powers else "",
        _outcome(game, power),
        fate,
        [index.number(stint.player) for stint in seat] if len(seat) > 1 else [],
    ]


def game_data(at: int, index: Index) -> JsonObject:
    """Returns the game with this number. A reversal has the seats of the game that it takes back."""
    record = index.games[at]
    game = index.reversed_by.get(record.row, record)
    powers = [power for power, taken in enumerate(game.rated if game.sharers else game.seats) if taken]
    centres = final_centres(game)
    seats = [_seat(game, power, centres[power], index) for power in powers]
    marks = dict(zip(powers, SEAT_MARKS, strict=False))
    marked = game._replace(rated=tuple(marks.get(power, "") for power in range(len(game.seats))))
    result = (
        result_in_words(marked)
        if game.sharers
        else "The result is disputed"
        if game.is_disputed
        else "Still being played"
    )
    if game is not record:
        result, seats = f"The result of {game.name} was taken back", [[*seat[:2], "Reversal", "", []] for seat in seats]
    elif game.sharers and game.row not in index.counted:
        is_reversed = any(each.row == game.row for each in index.reversed_by.values())
        result += ", but the result was taken back" if is_reversed else ". The game is not rated"
    return {
        **heading(record),
        "link": index.game_links[at],
        "about": _about(game),
        "event": index.event_at.get(game.row, NONE),
        "eventName": game.event,
        "counts": record.row in index.counted,
        "result": result,
        "seats": seats,
    }
