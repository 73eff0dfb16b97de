"""The table Who moves: how each player's rating and rank differ between two states of the list."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple, TypeVar

from dipxl.model.mentions import checksum_of, letters_of
from dipxl.model.names import name_key
from dipxl.model.table import HEADER_ROW, Column, Sum, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings
from dipxl.reports.ratings import system_named_in
from dipxl.workbook.book import Source
from dipxl.workbook.ownership import dipxl_sheets


class Standing(NamedTuple):
    """Where one player stands on a list."""

    rank: int | None
    rating: float
    #: The rating system, on whose scale the rating is.
    system: str


#: Each player's standing, by his name.
StandingOf = dict[str, Standing]
_Figures = TypeVar("_Figures")


def places_of(standings: Standings) -> StandingOf:
    system = standings.settings.system
    return {line.player: Standing(line.rank, line.rating, system) for line in standings.lines}


def stored_places(book: Source) -> StandingOf | None:
    """The list as the last Update left it on Ratings. None if there has been none."""
    if "Ratings" not in dipxl_sheets(book):
        return None
    sheet = book.read("Ratings").rows
    header, *rows = sheet[HEADER_ROW - 1 :] or [()]
    summary = next((row[0] for row in sheet[1:2] if row), None)
    if not isinstance(summary, str):
        return None  # Only the summary says which system's scale the figures are on.
    system = system_named_in(summary)
    header = header[:3]  # The keeper's own columns may have the same headers.
    places: StandingOf = {}
    for cells in (dict(zip(header, row, strict=False)) for row in rows):
        rank, player, rating = (cells.get(name) for name in ("Rank", "Player", "Rating"))
        if isinstance(player, str) and isinstance(rating, int | float):
            places[player] = Standing(int(rank) if isinstance(rank, int | float) else None, rating, system)
    return places if "Rating" in header else None


def present_name_in(after: Standings) -> Callable[[str], str]:
    """Returns a function that gives a player's present name for one that he had before he was renamed or forgotten."""
    present = {name_key(name): each.name for each in after.ledger.people.values() for name in each.all_names}
    present |= {name_key(line.player): line.player for line in after.lines}
    forgotten = after.ledger.forgotten
    return lambda name: present.get(name_key(name)) or forgotten.get(checksum_of(letters_of(name)), name)


def by_present_names(before: Mapping[str, _Figures], present_name: Callable[[str], str]) -> dict[str, _Figures]:
    """Returns an earlier ranking with each player under his present name.

    Of two who have been joined, only one can be, and the other is left to go from the ranking.
    """
    places: dict[str, _Figures] = {}
    for name, place in before.items():
        now = present_name(name)
        places[name if now in before or now in places else now] = place
    return places


def moves(before: StandingOf, after: Standings, also: Container[str] = ()) -> Table:
    """A table of the players whose ratings move, who come or go, or who are in `also`.

    A newcomer's change is counted from the rating that he began with. Nothing is compared across two systems.
    """
    system = after.settings.system
    if other := next((was.system for was in before.values() if was.system != system), None):
        summary = f"That list was rated by {other} and this one by {system}, so their ratings cannot be compared."
        return Table("Who moves", "Who moves", summary, (Column("Player", "name"),), [])
    before = by_present_names(before, present_name_in(after))
    rows: list[tuple[Value, ...]] = []
    left, moved = dict(before), 0
    for line in after.lines:
        was = left.pop(line.player, None)
        change = line.rating - (was.rating if was else after.first_rating(line.player))
        has_moved = not was or abs(change) > NOISE
        moved += has_moved
        if has_moved or line.player in also:
            places = was.rank - line.rank if was and was.rank and line.rank else None
            rows.append(
                (line.rank, line.player, was and was.rating, line.rating, change if has_moved else 0, places or None)
            )
    rows += [(None, player, was.rating, None, None, None) for player, was in left.items()]
    moved += len(left)
    decimals = after.rating_decimals
    columns = (
        Column("Rank", "number"),
        Column("Player", "name"),
        *(Column(header, "number", decimals) for header in ("Was", "Now")),
        Column("Change", "change", decimals),
        Column("Places", "change"),
    )
    still = "No rating moves on the main list." if after.ledger.lists else "No rating moves."
    summary = f"{count(moved, 'rating')} {'moves' if moved == 1 else 'move'}." if moved else still
    if newcomers := [line.player for line in after.lines if line.player not in before]:
        summary += f" New to the list: {listing(newcomers, most=7)}."
    return Table("Who moves", "Who moves", summary, columns, rows, adds_up=Sum("Was", "Change", "Now"))
