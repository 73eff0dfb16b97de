"""The columns of other maps' powers, where Games has a row a game."""

from collections.abc import Sequence
from typing import NamedTuple

from dipxl.model.columns import CENTRE_WORDS
from dipxl.model.game_cells import VARIANT, Lineup, Record
from dipxl.model.games import FEWEST_PLAYERS, Origin
from dipxl.model.grid import Cell, filled
from dipxl.model.maps import Map
from dipxl.model.powers import POWERS
from dipxl.model.words import listing
from dipxl.reading.cells import text, word_key
from dipxl.reading.header_row import MINE
from dipxl.reading.headers import Sheet
from dipxl.reading.hints import Hints
from dipxl.reading.maps import common_maps, is_standard, map_without_powers, power_key
from dipxl.reading.notation import is_nobody

#: For each of a power's columns: how its usual header ends, and the words that may stand by the power's name.
_PARTS = (("", ("", "player")), (" centres", CENTRE_WORDS), (" score", ("score",)))


class _Placed(NamedTuple):
    """A map, and the columns of its players, centres and scores. A column that the sheet lacks is -1."""

    map: Map
    seats: list[int]
    centres: list[int]
    scores: list[int]
    origin: Origin


def known_maps(hints: Hints) -> list[Map]:
    return [
        each for each in dict.fromkeys((*hints.maps.values(), *common_maps().values())) if not each.has_usual_powers
    ]


class MapColumns:
    def __init__(self, sheet: Sheet, hints: Hints) -> None:
        self._sheet, self._hints = sheet, hints
        headers = filled(sheet.headers).items()
        self._by_key = {word_key(cell): at for at, cell in reversed(headers) if sheet.told.get(at) != MINE}
        self._placed = {each: self._place(each) for each in known_maps(hints)}
        #: The maps that have a column for every power, the smallest first.
        self._whole = sorted(
            (each for each in self._placed.values() if -1 not in each.seats), key=lambda it: it.map.size
        )
        self._usual = {sheet.columns[power] for power in POWERS if power in sheet.columns}
        self._others = {at for each in self._whole for at in each.seats} - self._usual
        self._powers_at = self._by_key.get("powers", -1)
        #: The keeper's columns that were read for some game, and for what.
        self.read: dict[int, str] = {}

    def _column(self, power: str, ending: str, words: Sequence[str]) -> int:
        keys = (word_key(header) for word in words for header in (f"{power} {word}", f"{word} {power}"))
        usual = self._sheet.columns.get(f"{power_key(power)}{ending}", -1) if power_key(power) in POWERS else -1
        return next((self._by_key[key] for key in keys if key in self._by_key), usual)

    def _place(self, map: Map) -> _Placed:
        seats = [self._column(power, *_PARTS[0]) for power in map.powers]
        others = [
            [self._column(power, *part) for power in map.powers] if -1 not in seats else [] for part in _PARTS[1:]
        ]
        columns = dict(self._sheet.columns)
        for (ending, _), found in zip(_PARTS, (seats, *others), strict=True):
            columns |= {f"{power}{ending}": at for power, at in zip(map.powers, found, strict=False) if at >= 0}
        return _Placed(map, seats, others[0], others[1], Origin(self._sheet.name, columns, {}))

    @property
    def replaces_the_usual_powers(self) -> bool:
        """True if the sheet is for other maps alone, and so lacks no column by lacking one of the usual seven."""
        return bool(self._whole) and self._usual <= {at for each in self._whole for at in each.seats}

    def _without_powers(self, record: Record, row: Sequence[Cell]) -> Record:
        """With `unknown` under Powers, the seven columns are mere seats."""
        seated = [power for power in POWERS if not is_nobody(text(row[self._sheet.columns.get(power, -1)]))]
        variant = text(record.cells[VARIANT])
        if not seated:
            return record
        map = map_without_powers(variant, len(seated), 0, self._hints.map_called(variant))
        columns = dict(self._sheet.columns)
        for seat, power in zip(map.powers, seated, strict=True):
            columns |= {f"{seat}{ending}": columns.get(f"{power}{ending}", columns[power]) for ending, _ in _PARTS}
        seats, centres, scores = (
            [row[self._sheet.columns.get(f"{power}{ending}", -1)] for power in seated] for ending, _ in _PARTS
        )
        self.read[self._powers_at] = "Powers"
        return record._replace(
            origin=record.origin._replace(columns=columns), own_lineup=Lineup(map, seats, centres, scores)
        )

    def on_its_map(self, record: Record, row: Sequence[Cell]) -> Record:
        """A game is on the map that its Variant names or, failing that, the smallest that has all its players."""
        variant = record.cells[VARIANT]
        if self._powers_at >= 0 and word_key(row[self._powers_at]) == "unknown":
            return self._without_powers(record, row)
        if variant is None and not self._others and len(self._usual) == len(POWERS):
            return record
        taken = {at for at in (*self._usual, *self._others) if not is_nobody(text(row[at]))}
        named = self._hints.map_called(text(variant))
        is_usual = taken <= self._usual and len(taken) >= FEWEST_PLAYERS and len(self._usual) == len(POWERS)
        if is_usual and named not in self._hints.maps.values():
            return record
        placed = self._placed.get(named) if named else None
        if placed and -1 in placed.seats and named in self._hints.maps.values():
            missing = listing(power for power, at in zip(placed.map.powers, placed.seats, strict=True) if at < 0)
            message = f"{placed.map.name} has {missing}, by Maps. Give Games a column for each of its powers."
            self._sheet.report("error", record.row, "Variant", "maps with no columns", message)
            return record._replace(is_faulty=True)
        if not placed or -1 in placed.seats or not taken <= set(placed.seats):
            if taken <= self._usual and len(self._usual) == len(POWERS):
                return record
            placed = next((each for each in self._whole if taken <= set(each.seats)), None)
        if not placed:
            if len(self._usual) < len(POWERS) or not is_standard(text(variant)):
                message = "No one map has all of this game's powers. List its map on Maps, or mend the row."
                self._sheet.report("error", record.row, min(taken), "games on no map", message)
                return record._replace(is_faulty=True)
            return record
        self.read |= {at: name for name, at in placed.origin.columns.items() if at in self._sheet.keepers_headers}
        parts = ([row[at] for at in columns] for columns in (placed.seats, placed.centres, placed.scores))
        seats, centres, scores = parts
        return record._replace(origin=placed.origin, own_lineup=Lineup(placed.map, seats, centres, scores))
