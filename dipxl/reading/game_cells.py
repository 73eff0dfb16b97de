"""The cells of a record, each read by its kind. One that cannot be read is reported, and counted."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from dipxl.model import game_cells as at
from dipxl.model.game_cells import Lineup, Record
from dipxl.model.grid import Cell
from dipxl.model.problems import Level, Problem
from dipxl.model.settings import Settings
from dipxl.reading.cells import Unreadable, needed_text, text, whole, word_key
from dipxl.reading.dates import DateColumn, When
from dipxl.reading.notation import game_year
from dipxl.reading.records import Records, status_or_blank
from dipxl.reading.roster import Roster
from dipxl.reading.sittings import Sitting, Sittings

T = TypeVar("T")

_FACE_TO_FACE = frozenset({"facetoface", "ftf", "f2f", "inperson", "overtheboard", "otb"})


def _read_centres(cell: Cell) -> int | None:
    typed = text(cell).lower()
    return None if typed in ("-", "?", "n/a") else 0 if typed in ("out", "elim", "eliminated") else whole(cell, 0)


class CellReader:
    """Reads the cells of one sheet's records."""

    def __init__(self, records: Records, roster: Roster, settings: Settings, problems: list[Problem]) -> None:
        self.records, self.roster, self.settings, self.problems = records, roster, settings, problems
        #: While what-ifs are read, an error stops only their report.
        self.stops = ""
        self._errors = 0
        #: Those dated only by a year or a month.
        self._rough: list[Record] = []
        self._sittings = Sittings(records.sightings, roster, problems)
        self._centres: dict[Cell, int | None] = {None: None}
        self._years: dict[Cell, int | None] = {None: None}
        self._real = [
            each
            for each in records.games
            if each.cells[at.STATUS] is None or status_or_blank(each.cells[at.STATUS]) != "what-if"
        ]
        self._dates = DateColumn((record.cells[at.FINISHED] for record in self._real), records.date1904)

    def report(self, level: Level, record: Record, header: str, kind: str, message: str) -> None:
        self._errors += level == "error"
        self.problems.append(Problem(level, record.origin.spot(record.row, header), kind, message, self.stops))

    def value(self, record: Record, index: int, read: Callable[[Cell], T]) -> T | None:
        """A cell through one of the cell readers. None, with an error, if it is unreadable."""
        try:
            return read(record.cells[index])
        except Unreadable as why:
            self.report("error", record, at.HEADERS[index], f"unreadable {at.HEADERS[index]} cells", str(why))
            return None

    def _finished(self, record: Record) -> When | None:
        try:
            when = self._dates.read(record.cells[at.FINISHED])
        except Unreadable as why:
            level: Level = "error" if self.settings.order == "date" else "warning"
            self.report(level, record, "Finished", "unreadable dates", str(why))
            return None
        if when and when.is_rough:
            self._rough.append(record)
        return when

    def _circumstances(self, record: Record) -> tuple[bool, str]:
        """Whether it was face-to-face, and its GM. An error value matters only where a setting needs the cell."""
        event, medium, gm = record.cells[at.EVENT : at.GM + 1]
        if event is None and medium is None and gm is None:
            return False, ""
        needed = [at.EVENT] if self.settings.league_scoring else []
        for index in needed + ([at.MEDIUM, at.GM] if self.settings.eligibility == "postal" else []):
            self.value(record, index, needed_text)
        return word_key(medium) in _FACE_TO_FACE, self.roster.shown(text(gm))

    def _remembered(
        self, record: Record, header: str, cell: Cell, read: Callable[[Cell], int | None], known: dict[Cell, int | None]
    ) -> int | None:
        if cell not in known:
            try:
                known[cell] = read(cell)
            except Unreadable as why:
                kind = "centres" if header.endswith(" centres") else header
                self.report("error", record, header, f"unreadable {kind} cells", str(why))
        return known.get(cell)

    def _read_all_centres(self, record: Record, lineup: Lineup) -> tuple[int | None, ...]:
        try:
            return tuple(map(self._centres.__getitem__, lineup.centres))
        except KeyError:
            return tuple(
                self._remembered(record, f"{power} centres", cell, _read_centres, self._centres)
                for power, cell in zip(lineup.map.powers, lineup.centres, strict=True)
            )

    def _last_year(self, record: Record) -> int | None:
        cell = record.cells[at.LAST_YEAR]
        return self._years.get(cell) or self._remembered(record, "Last year", cell, game_year, self._years)

    def _read_seats(self, record: Record, lineup: Lineup) -> Sequence[Sitting]:
        if known := self._sittings.all_known(lineup.seats):
            return known
        sittings = []
        for power, seat in zip(lineup.map.powers, lineup.seats, strict=True):
            try:
                sittings.append(self._sittings.read(seat, record, power))
            except Unreadable as why:
                self.report("error", record, power, "unreadable player cells", str(why))
                sittings.append(Sitting())
        return sittings
