"""A game of a copy, compared by what its cells say and not by how they were typed."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property, lru_cache, partial

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import UNNAMED, Difference, Kind, kind_of, shown
from dipxl.changes.copies.people import People
from dipxl.changes.copies.record import ComparedRecord, value_of
from dipxl.changes.lineage.records import by_key
from dipxl.changes.lineage.tokens import key_of
from dipxl.model.games import Seat, Stint
from dipxl.model.layout import SEAT, Layout, TypedCell, TypedGame
from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import game_name, name_key
from dipxl.model.problems import Spot
from dipxl.reading.cells.notation import game_year, read_seat
from dipxl.reading.cells.results import read_sharers
from dipxl.reading.cells.values import Unreadable, text, word_key
from dipxl.reading.games.records import status_or_blank


@lru_cache(maxsize=1 << 16)
def seat_of(typed: str) -> Seat:
    """The players in a cell. One that cannot be read is taken as a single name."""
    try:
        return read_seat(typed) if typed else ()
    except Unreadable:
        return (Stint(typed),)


class GameRecord(ComparedRecord):
    """A game of one copy. `beside` is the layout of the other copy, with whose games it is to be compared."""

    def __init__(self, copy: Copy, row: int, line: str, people: People, beside: Layout) -> None:
        super().__init__(copy, "Games", row, line)
        self._people, self._beside, self.game = people, beside, copy.games.get(row)
        self.layout = copy.ledger.layout
        self.map: Map = self.game.map if self.game else STANDARD

    @cached_property
    def cells(self) -> dict[str, TypedCell]:
        return by_key(self.layout.cells_beside(self._beside, self.row, self.game))

    def as_typed(self) -> TypedGame:
        """The game with all that it takes to type it into the other copy."""
        return TypedGame(self.layout, self.row, self.map, self.values(), self.sharers, partial(value_of, self.copy))

    @cached_property
    def name(self) -> str:
        return game_name(text(self.cell("Game")))

    @cached_property
    def status(self) -> str:
        return status_or_blank(self.cell("Status"))

    @property
    def role(self) -> str:
        """`what-if`, `reversal`, or a blank for a game. The three may be records of one name."""
        return self.status if self.status in ("what-if", "reversal") else ""

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """The players of each power, by the key of its header. Each name is the key that `People` gives it."""
        seats = {key: seat_of(text(each.cell)) for key, each in self.cells.items() if each.kind == SEAT}
        return {key: tuple(s._replace(player=self._people.key(s.player)) for s in seat) for key, seat in seats.items()}

    @cached_property
    def line_up(self) -> frozenset[tuple[str, str]]:
        """Each power that was played, with its first player. The power is blank in a game that names none."""
        return frozenset((key if self.map.has_powers else "", s[0].player) for key, s in self.seats.items() if s)

    def _centres(self, header: str) -> int | str | None:
        typed = text(self.cell(header)).lower()
        if typed in ("", "-", "?", "n/a"):
            return None
        return int(typed) if typed.isdecimal() and len(typed) < 9 else 0 if typed.startswith(("out", "elim")) else typed

    def shared_by(self, seats: list[Seat]) -> tuple[str, ...]:
        """The sharers that the Result gives, with the help of no other players than these."""
        names = {name_key(seat[-1].player): power for power, seat in enumerate(seats) if seat}
        with suppress(Unreadable):
            reading = read_sharers(text(self.cell("Result")), names, seats, [None] * len(seats), self.map)
            return tuple(self.map.powers[power] for power in reading.sharers)
        return ()

    @cached_property
    def sharers(self) -> tuple[str, ...]:
        """The powers that share, even in a record that is not read as a game, such as a void one or a what-if."""
        if not self.map.has_powers:
            return ()
        if self.game and self.game.sharers:
            return tuple(self.map.powers[power] for power in self.game.sharers)
        return self.shared_by([seat_of(text(self.cell(power))) for power in self.map.powers])

    @property
    def result_parts(self) -> list[str]:
        """The headers of the columns that add to the Result, such as Draw with."""
        return self.layout.result_parts

    @property
    def result(self) -> Hashable:
        """The sharers or, failing those, the Result's words. None while the game is being played."""
        return self.sharers or word_key(self.cell("Result")) or None

    def _seat(self, power: str) -> Seat:
        """A power's players, without the marks that only repeat the Result, the centres or a replacement."""
        seat, centres, stints = self.seats.get(key_of(power), ()), self._centres(f"{power} centres"), []
        for turn, stint in enumerate(seat, 1):
            stint = stint._replace(left_as="")
            plain_fate = "left" if turn < len(seat) else "eliminated" if centres == 0 else ""
            if stint.fate in ("won", "drew") or (stint.fate == "survived" and (centres or power in self.sharers)):
                stint = stint._replace(exited=None, fate="")
            elif not stint.exited and stint.fate == plain_fate:
                stint = stint._replace(fate="")
            stints.append(stint)
        return tuple(stints)

    def says(self, header: str) -> Hashable:
        """What the cell under one of dipxl's headers says, the same however it was typed. None if nothing."""
        cell = self.cell(header)
        if header == "Result" or cell is None:
            return self.result if header == "Result" else None
        with suppress(Unreadable):
            match header:
                case "Game":
                    return name_key(self.name)
                case "Finished" if header in self.copy.dates:
                    when = self.copy.dates[header].read(cell)
                    return when and when.day
                case "Status" if self.status:
                    return None if self.status == ("rated" if self.result else "playing") else self.status
                case "Last year":
                    return game_year(cell)
                case "GM":
                    return self._people.key(text(cell))
                case "Event" | "Medium":
                    return word_key(cell)
        return self._centres(header) if header.endswith(" centres") else shown(cell)

    def _continues(self, later: "GameRecord", key: str) -> bool:
        """True if the later seat only adds marks to this one or, while the game is being played, replacements."""
        one, other = self.seats.get(key, ()), later.seats.get(key, ())
        if not one or len(one) > len(other) or (len(one) < len(other) and self.result):
            return False
        return all(
            not was or was == now for two in zip(one, other, strict=False) for was, now in zip(*two, strict=True)
        )

    def kind(self, header: str, new: ComparedRecord) -> Kind | None:
        assert isinstance(new, GameRecord)
        key, plain = key_of(header), super().kind(header, new)
        if header in (*self.result_parts, *new.result_parts):
            return None  # The Result speaks for them.
        if key in self.seats or key in new.seats:
            if self.seats.get(key, ()) == new.seats.get(key, ()) or self._seat(header) == new._seat(header):
                return None
            if self._continues(new, key) or new._continues(self, key):
                return "filled" if self._continues(new, key) else "cleared"
            return plain if self.map.has_powers else "changed"
        one, other = self.says(header), new.says(header)
        if one == other or (not plain and header not in ("Finished", "Result", "Status")):
            return None
        if header == "Status" and "playing" in (one, other) and self.result and new.result:
            return "changed"
        if header == "Result" or (header == "Status" and "playing" in (self.status, new.status)):
            return kind_of(one, other)
        return plain or "changed"

    def may_differ(self, new: ComparedRecord) -> bool:
        """True also for games typed alike whose dates differ, as a date in text is read by the rest of its column."""
        other = new.copy.games.get(new.row)
        is_redated = self.game and other and self.game.finished != other.finished
        return self.line != new.line or bool(is_redated)

    def headers(self, new: ComparedRecord) -> list[str]:
        headers = super().headers(new)
        return headers if "Result" in headers else [*headers, "Result"]

    def spot(self, header: str = "") -> Spot:
        is_of_a_seat = self.game and header in self.game.origin.elsewhere and key_of(header) not in self.cells
        if self.game and is_of_a_seat:
            return self.game.spot(header)
        power, _, rest = header.partition(" ")
        seat, workings = self.cells.get(key_of(power)), self.records.workings
        if seat and seat.kind == SEAT and rest and key_of(header) not in self.cells and workings.column(header) is None:
            # A blank such as `Austria Notes` is under Notes, in that power's own row.
            return super().spot(rest)._replace(row=seat.row)
        return super().spot(header or "Game")

    @property
    def label(self) -> str:
        is_board = self.game and self.game.named and not self.name
        name = self.game.name if self.game and is_board else self.name or f"{UNNAMED} {self.row + 1}"
        return f"{name} ({self.role})" if self.role else name

    @property
    def typed_result(self) -> str:
        """The Result as it is typed or, where only marks or centres give it, in short."""
        return shown(self.cell("Result")) or self.map.short(map(self.map.powers.index, self.sharers))

    @property
    def outline(self) -> str:
        status = self.status if self.status in ("void", "unrated", "variant") else ""
        state = status or self.typed_result or ("" if self.role else "being played")
        return ", ".join(filter(None, (state, shown(self.cell("Finished")))))

    def difference(self, header: str, kind: Kind, new: ComparedRecord) -> Difference:
        assert isinstance(new, GameRecord)
        found = super().difference(header, kind, new)
        if header == "Result" and kind != "respelled":
            return found._replace(old=self.typed_result, new=new.typed_result)
        if header == "Finished" and found.old == found.new:
            return found._replace(old=f"{found.old} ({self.says(header)})", new=f"{found.new} ({new.says(header)})")
        return found
