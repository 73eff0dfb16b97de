"""This module is the layout of a Games sheet that has one row per game. `game_rows.py` finds its games."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from dipxl.model.columns import CENTRE_HEADERS, SCORE_HEADERS
from dipxl.model.edits import AddGames, AddRows, Edit, SetRow, Values
from dipxl.model.game_cells import HEADERS, Record
from dipxl.model.games import Game
from dipxl.model.layout import FormCell, ImportedGame, Layout, TypedCell, TypedGame
from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.table import Value
from dipxl.model.workings import Workings
from dipxl.reading.cells.notation import power_headers
from dipxl.reading.cells.results import read_result
from dipxl.reading.cells.values import Unreadable, text
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.maps import power_key

_SHARE_MARK = r"(?i) ?[(\[](?:won|wins?|winner|draw|drew|drawn)\b[^()\[\]]{0,12}[)\]]$"


class RowPerGame(Layout):
    """RowPerGame is the Layout in which each power has a column for its players, and the Result is one cell."""

    row_noun = "game"
    seat_headers = POWERS

    def __init__(self, workings: Workings, hints: Hints) -> None:
        super().__init__(workings)
        self._hints = hints

    def cells_beside(self, other: Layout, first: int, game: Game | None) -> Iterable[TypedCell]:
        """Return a game's own cells, which compare with either layout's as they are."""
        return self.cells(first)

    def result_cell(self, first: int) -> tuple[int, int] | None:
        """Return the row and column of a game's Result, if the sheet has that column."""
        return (first, self.columns["Result"]) if "Result" in self.columns else None

    def as_one_row(self, record: Record) -> Record:
        """Return the record with the cells of the keeper's own columns after its others."""
        keepers = [self.workings.cell(record.row, column) for column in self.workings.keepers_columns]
        return record._replace(cells=(*record.cells, *keepers))

    def header_in_one_row(self, row: int, header: str) -> str:
        """Return the header as it is."""
        return header

    def must_stay(self, records: Sequence[Record], has_errors: bool) -> bool:
        """Return False, since these games are in one row each already."""
        return False

    def with_name(self, values: Values, free_names: Iterable[str]) -> Values:
        """Return the values as they are, since a game in one row needs no name."""
        return values

    def new_rows(self, values: Values, map_: Map = STANDARD) -> Sequence[Values]:
        """Return the one row that holds the values."""
        return [values]

    def change(self, first: int, values: Values, game: Game | None) -> Iterator[Edit]:
        """Yield the edit of a game's row.

        A new Result also clears whatever else said who won or drew: players' marks, and a column like Draw with.
        """
        if "Result" in values:
            columns = self.workings.columns
            seats = {power: text(self.workings.cell(first, at)) for power, at in columns.items() if power in POWERS}
            unmarked = {
                power: re.sub(_SHARE_MARK, "", seat) for power, seat in seats.items() if re.search(_SHARE_MARK, seat)
            }
            values = {**unmarked, **dict.fromkeys(self.result_parts), **values}
        yield SetRow("Games", first, values)

    def _header_for(self, power: str, ending: str, game: Game | None) -> str | None:
        """Return the header under which a power's players or centres are typed, if the sheet has such a column."""
        found = [self.workings.column(f"{name}{ending}") for name in (power, power_key(power))]
        found.insert(0, game.origin.columns.get(f"{power}{ending}") if game else None)
        return next((header for column in found for header, at in self.columns.items() if at == column), None)

    def form_cells(self, first: int | None, map_: Map, game: Game | None) -> Iterator[FormCell]:
        """Yield the players and centres of the map's powers, and then a cell for each other column."""
        rows, seats = () if first is None else (first,), {}
        for place, power in enumerate(map_.powers):
            players = self._header_for(power, "", game) or power
            centres = self._header_for(power, " centres", game)
            if not centres or centres == players:
                centres = f"{players} centres"
            seats[players] = FormCell(players, players, rows, "player", players, place)
            seats[centres] = FormCell(centres, centres, rows, "centres", players)
        yield from seats.values()
        of_powers, results = {*POWERS, *CENTRE_HEADERS, *SCORE_HEADERS}, {"Result", *self.result_parts}
        for header in self.form_headers(each for each in HEADERS if each not in of_powers):
            if header not in seats:
                yield FormCell(header, header, rows, "result" if header in results else "")

    def can_reseat(self, game: Game) -> bool:
        """Return True, since every power has a cell for its players."""
        return True

    def copy(self, theirs: TypedGame) -> Iterator[Edit]:
        """Yield the edit that adds their game.

        No column is added for the powers of a game that has rows for them in their copy.
        """
        values, columns = theirs.values, theirs.layout.columns
        is_read_alike = "Result" in columns and self.columns.keys() >= {"Result", *theirs.layout.result_parts}
        has_columns = all(self.workings.column(power) is not None for power in theirs.map.powers)
        if isinstance(theirs.layout, RowPerGame) or has_columns:
            yield AddGames([values if is_read_alike else theirs.with_plain_result()], theirs.map)

    def copy_cells(self, mine: TypedGame, theirs: TypedGame, values: Values) -> Iterator[Edit]:
        """Yield the edit that types the values in my game's row."""
        yield SetRow("Games", mine.row, values)

    def has_room_for(self, map_: Map) -> bool:
        """Return False only for a game that names no powers, and has more players than the seven columns hold."""
        return map_.has_powers or map_.size <= len(POWERS)

    def can_take_ids(self, games: Iterable[ImportedGame]) -> bool:
        """Return False, since this layout has no place for players' ids."""
        return False

    def import_games(self, games: Sequence[ImportedGame], with_ids: bool) -> list[Edit]:
        """Return the edits that add the games.

        A game's map is told by its Variant, so each that the workbook does not know is listed on Maps.
        """
        maps = self._unknown_maps(each.game for each in games)
        listed: list[Values] = [
            {"Map": name, "Powers": "; ".join(map_.powers), "Centres": map_.centres, "To win": map_.to_win}
            for name, map_ in maps.items()
        ]
        return [AddGames([_imported_row(each, maps) for each in games]), AddRows("Maps", listed)]

    def _unknown_maps(self, games: Iterable[Game]) -> dict[str, Map]:
        """Return the maps of these games, by name, that the workbook does not know with the same powers."""
        maps: dict[str, Map] = {}
        for game in games:
            if name := _other_map(game):
                so_far = maps.get(name, game.map)
                maps[name] = so_far._replace(powers=tuple(dict.fromkeys((*so_far.powers, *game.map.powers))))
        listed = self._hints.maps.values()
        return {
            name: map_
            for name, map_ in maps.items()
            if not (known := self._hints.map_called(name)) or (known not in listed and known.powers != map_.powers)
        }


def _other_map(game: Game) -> str:
    """Return the name of a game's map, or a blank if the game needs no columns but the usual seven."""
    is_other = game.players and game.map.has_powers and not game.map.has_usual_powers
    return game.variant or game.map.name if is_other else ""


def _imported_row(imported: ImportedGame, new_maps: Mapping[str, Map]) -> Values:
    if not imported.game.map.has_powers:
        return _in_the_seven_columns(imported)
    if not (name := _other_map(imported.game)):
        return imported.values
    values = imported.values | {"Variant": name}
    return values | {power: "-" for power in new_maps.get(name, imported.game.map).powers if power not in values}


def _in_the_seven_columns(imported: ImportedGame) -> Values:
    """Return the row of a game that names no powers. With `unknown` under Powers, the seven columns are mere seats."""
    values: dict[str, Value] = dict(imported.values)
    game = imported.game
    for seat, power in zip(game.map.powers, POWERS, strict=False):
        values |= {
            new: values.pop(old, None) for old, new in zip(power_headers(seat), power_headers(power), strict=True)
        }
    values |= dict.fromkeys(POWERS[game.map.size :], "-")
    result = " / ".join(game.rated[power] for power in game.sharers)
    values |= {"Powers": "unknown", "Result": None}
    with suppress(Unreadable):
        names = {name_key(seat[-1].player): at for at, seat in enumerate(game.seats) if seat}
        if not result or read_result(result, names, game.map).sharers == game.sharers:
            return values | {"Result": result or None}
    # A handle such as `draw` gives the Result two readings, and a mark has only one.
    mark = "won" if len(game.sharers) == 1 else "draw"
    return values | {POWERS[at]: f"{values[POWERS[at]]} ({mark})" for at in game.sharers}
