"""Who shares in a record's game, by everything that says so: its rows, its result columns, or only its centres."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from dipxl.model.game_cells import RESULT, Lineup, Record
from dipxl.model.maps import STANDARD
from dipxl.model.names import name_key
from dipxl.model.words import quoted
from dipxl.reading.cells import Unreadable, needed_text, text
from dipxl.reading.records import Records
from dipxl.reading.results import Reading, read_result
from dipxl.reading.sharers import read_sharers
from dipxl.reading.sittings import Sitting, has_marks


def goes_by_centres(records: Records) -> bool:
    """True if nothing on the sheet but the centres could say how a game ended."""
    if not records.workings or "Result" in records.workings.columns or records.unread_results is not None:
        return False
    return not any(has_marks(seat) for record in records.games for seat in record.lineup.seats)


def _refuse_namesakes(typed: str, sittings: Sequence[Sitting]) -> None:
    """Two in one game may have the same name but for a space or an id."""
    for one, other in combinations(sittings, 2):
        if one.last != other.last and any(key in other.keys and key in name_key(typed) for key in one.keys):
            raise Unreadable(f"{quoted(typed)} could mean {one.last} or {other.last}. Name the powers instead.")


@lru_cache(maxsize=2048)
def _by_powers_alone(typed: str) -> tuple[str, Reading | None]:
    """The key of a standard game's Result, and its reading if that names the sharers and leaves nothing to say."""
    with suppress(Unreadable):
        reading = read_result(text(typed), {})
        return name_key(text(typed)), reading if reading.sharers and not reading.warning else None
    return "", None


def plain_ending(record: Record, lineup: Lineup, keys: Iterable[Sequence[str]]) -> Reading | None:
    """The usual case, read once for each wording: one Result cell, in which no player's name could be.

    `keys` are those of each power's last player, none of whom may be marked as sharing.
    """
    cell = record.cells[RESULT]
    if not isinstance(cell, str) or lineup.map is not STANDARD or lineup.sharers or record.winner or record.drawn_with:
        return None
    typed, reading = _by_powers_alone(cell)
    for spellings in keys:
        for key in spellings:
            if key in typed:
                return None
    return reading


def read_ending(
    record: Record, lineup: Lineup, sittings: Sequence[Sitting], centres: Sequence[int | None], by_centres: bool
) -> Reading:
    """Raises Unreadable with what to say of the Result cell."""
    seats = [sitting.seat for sitting in sittings]
    if lineup.sharers and not any(sitting.is_marked for sitting in sittings):
        return Reading(lineup.sharers)
    typed = needed_text(record.cells[RESULT]) or lineup.map.short(lineup.sharers)
    if by_centres and not typed and any(centres):
        most = max(each or 0 for each in centres)
        if most >= (lineup.map.to_win or sum(filter(None, centres))):
            return Reading((centres.index(most),))
        typed = "DIAS"
    names = {key: power for power, sitting in enumerate(sittings) for key in sitting.keys}
    if len(names) < sum([len(sitting.keys) for sitting in sittings]):
        _refuse_namesakes(typed, sittings)
    reading = read_sharers(typed, names, seats, centres, lineup.map)
    if record.winner and read_sharers(record.winner, names, seats, centres, lineup.map).sharers != reading.sharers:
        raise Unreadable(f"This disagrees with {quoted(record.winner)} in the same row. Mend one of them.")
    if record.drawn_with:
        partners = read_sharers(record.drawn_with, names, seats, centres, lineup.map).sharers
        return reading._replace(sharers=tuple(sorted({*reading.sharers, *partners})))
    return reading
