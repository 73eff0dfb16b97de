"""A board's result from its slip: a check that the centres add up, and what to type on Games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.model.edits import SetGame
from dipxl.model.games import Game, Seat
from dipxl.model.maps import STANDARD, Map
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.model.words import count, listing
from dipxl.reading.cells.notation import power_values

_LATEST_YEAR = 2099


class CentreCount(NamedTuple):
    """What the centres on a slip add up to, and what to tell the director."""

    total: int
    #: The centres that nobody holds: 0 when they add up.
    neutral: int
    #: False if the figures cannot be a board's. Neutral centres can be, but are worth a second look.
    is_possible: bool
    message: str


def count_centres(centres: Sequence[float | None], map_: Map = STANDARD) -> CentreCount:
    """Adds up a slip's centres. They are in power order, with None for one that is not typed yet."""
    total = int(sum(filter(None, centres)))
    left = (map_.centres or total) - total
    given = dict(zip(map_.powers, centres, strict=True))
    if wrong := [power for power, each in given.items() if each is not None and (each < 0 or each % 1)]:
        return CentreCount(total, 0, False, f"Type a whole number, 0 or more, for {listing(wrong)}.")
    if left < 0:
        return CentreCount(total, 0, False, f"These add up to {total}, but the board has {map_.centres}.")
    if blank := [power for power, each in given.items() if each is None]:
        return CentreCount(
            total, left, False, f"{total} so far. Type the centres of {listing(blank)}, with 0 for none."
        )
    if not total:
        return CentreCount(0, left, False, "Nobody has a centre. Type each power's centres.")
    if left:
        return CentreCount(total, left, True, f"These add up to {total}, which leaves {count(left, 'neutral centre')}.")
    return CentreCount(total, 0, True, f"These add up to {total}.")


def sharers_by(centres: Sequence[int | None], map_: Map, named: Sequence[int] = ()) -> tuple[int, ...]:
    """The powers that share a game: whoever has the centres to win; or else those named; or else the survivors."""
    winners = [power for power, each in enumerate(centres) if map_.to_win and (each or 0) >= map_.to_win]
    if winners and named and list(named) != winners:
        raise Refusal(f"{map_.powers[winners[0]]} has {centres[winners[0]]} centres, and so has won alone.")
    if out := [map_.powers[power] for power in named if centres[power] == 0]:
        raise Refusal(f"{listing(out)} cannot share in the result with no centres.")
    return tuple(winners or sorted(named) or [power for power, each in enumerate(centres) if each])


def _seat_at_the_end(seat: Seat, centres: int | None, year: int | None, is_sharer: bool) -> Seat:
    """A seat with its last player's mark as the slip has it. A correction takes off a mark that is no longer true."""
    if not seat:
        return seat
    last = seat[-1]
    if year and not centres and not is_sharer:
        return *seat[:-1], last._replace(exited=year, fate="eliminated")
    if last.fate in ("eliminated", "won", "drew") or (last.fate == "survived" and centres == 0):
        return *seat[:-1], last._replace(exited=None, fate="")
    return seat


def ended(
    game: Game,
    centres: Sequence[int | None],
    out_in: Mapping[int, int] | None = None,
    last_year: int | None = None,
    sharers: Sequence[int] = (),
) -> Game:
    """The game as a slip says that it ended. Raises Refusal for a result that cannot be right.

    `out_in` has the year of each elimination, by power. With no `sharers`, the survivors draw unless one has won.
    The centres may all be None if the `sharers` are given.
    """
    counted, years = count_centres(centres, game.map), out_in or {}
    if not counted.is_possible and not (sharers and set(centres) == {None}):
        raise Refusal(counted.message)
    for year in (last_year, *years.values()):
        if year is not None and not FIRST_YEAR <= year <= min(last_year or _LATEST_YEAR, _LATEST_YEAR):
            raise Refusal(f"{year} is not a year of this game. Type one from {FIRST_YEAR} to its last.")
    sharers = sharers_by(centres, game.map, sharers)
    seats = (_seat_at_the_end(seat, centres[at], years.get(at), at in sharers) for at, seat in enumerate(game.seats))
    return game._replace(seats=tuple(seats), sharers=sharers, centres=tuple(centres), last_year=last_year)


def still_out(game: Game) -> Game:
    """The game with its result taken off."""
    seats = tuple(_seat_at_the_end(seat, None, None, False) for seat in game.seats)
    return game._replace(seats=seats, sharers=(), centres=(None,) * game.map.size, scores=(), last_year=None)


def _cells(game: Game) -> dict[str, Value]:
    return power_values(game) | {"Last year": game.last_year, "Finished": game.finished}


def edit_between(old: Game, new: Game) -> SetGame:
    """The edit that turns one state of a game into another.

    Only what differs is typed, and the Result, whose old words may depend on the centres.
    """
    before = _cells(old)
    changed = {header: value for header, value in _cells(new).items() if value != before[header]}
    if old.sharers or new.sharers:
        changed["Result"] = new.map.short(new.sharers) or None
    return SetGame(old.row, changed)
