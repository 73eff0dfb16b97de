"""How records stand on an input sheet, and above all how games stand on Games.

Games has one row per game or one row per player. The rest of dipxl speaks of a game only as the cells that one row
would have: Game, Austria, Austria centres, Result and so on. A Layout turns those into the sheet's rows and back, so
nothing else needs to know which it has. The two layouts are in `reading/`, and the Ledger holds the one in use.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from dipxl.model.edits import AddGames, Edit, Values
from dipxl.model.game_cells import Record
from dipxl.model.games import Game
from dipxl.model.grid import Cell, filled
from dipxl.model.maps import STANDARD, Map
from dipxl.model.powers import POWERS
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import Value
from dipxl.model.workings import Workings

#: The kinds of cell: a plain value, a power's players, and one that is private. Lineage stores these characters.
VALUE, SEAT, PRIVATE = "=", "@", "#"


class TypedCell(NamedTuple):
    """A cell of a record. With one row per player, it is what one row per game would have in place of several."""

    header: str
    cell: Cell
    #: VALUE, SEAT or PRIVATE.
    kind: str
    row: int
    column: int


class FormCell(NamedTuple):
    """A cell of a record as a form has it: one box, and where on the sheet its text is typed."""

    #: What the form calls it. No two cells of a record have one name.
    name: str
    #: The header of its column, which the sheet may lack as yet.
    header: str
    #: The rows that hold it. A record that is not on the sheet yet has none.
    rows: Sequence[int] = ()
    part: Literal["", "player", "centres", "result"] = ""
    #: The seat that it is about. Blank if it is about the whole record.
    seat: str = ""
    #: For the player who ended the game at a power, that power's place on the map.
    power: int | None = None


class RecordRows:
    """The records of an input sheet that has one row for each. A record goes by its first row."""

    def __init__(self, sheet: str, workings: Workings) -> None:
        """`sheet` is the usual name of the sheet that `workings` describes."""
        self.workings, self._private = workings, INPUT_SHEETS[sheet].private
        self.columns = workings.all_columns()

    def _kind(self, header: str, column: int) -> str:
        if header in self.workings.columns:
            return PRIVATE if header in self._private else SEAT if header in POWERS else VALUE
        use = self.workings.also_read.get(column)
        if not use:
            return PRIVATE
        # Besides these, a keeper's column is read only as the players of another map's power.
        return VALUE if use in ("Result", "Powers") or use.endswith((" centres", " score")) else SEAT

    @cached_property
    def _kinds(self) -> list[tuple[str, str, int]]:
        return [(header, self._kind(header, at), at) for header, at in self.columns.items()]

    def whole_columns(self) -> list[tuple[str, str, int]] | None:
        """The header, kind and number of each column, so that all records can be taken a column at a time.

        None if a record's cells have to be gathered from several rows.
        """
        return self._kinds

    def headers(self) -> list[str]:
        """The header of every column, even of one that is empty."""
        rows, top = self.workings.grid.rows, self.workings.header_row
        typed = filled(rows[top]) if top < len(rows) else {}
        return [*self.columns, *(str(cell).strip() for at, cell in typed.items() if at not in self.columns.values())]

    def form_headers(self, wanted: Iterable[str]) -> list[str]:
        """The header of each column from the left, and then those of the `wanted` that the sheet lacks."""
        taken = set(map(str.casefold, self.columns))
        lacking = (header for header in wanted if header.casefold() not in taken)
        return [*sorted(self.columns, key=self.columns.__getitem__), *lacking]

    def cell_headers(self, first: int) -> Iterable[str]:
        """The header of each cell that the sheet has a column for, in the record that starts in a row."""
        return self.headers()

    def cells(self, first: int) -> Iterable[TypedCell]:
        """The cells of the record that starts in a row. Some may be blank."""
        for header, kind, at in self._kinds:
            yield TypedCell(header, self.workings.cell(first, at), kind, first, at)


class TypedGame(NamedTuple):
    """A game as it is typed on some sheet, with all that it takes to type it on another."""

    layout: "Layout"
    #: Its first row there.
    row: int
    map: Map
    #: Its filled cells, as one row would have them.
    values: Values
    #: The names of the powers that share it.
    sharers: tuple[str, ...]
    #: Turns a cell of that sheet, under a header, into a value that means the same in any workbook.
    portable: Callable[[str, Cell], Value]

    def with_plain_result(self) -> Values:
        """Its values with the sharers named in the Result, for a sheet that cannot read the Result as typed."""
        if not self.sharers:
            return self.values
        parts = self.layout.result_parts
        others = {header: value for header, value in self.values.items() if header not in parts}
        return others | {"Result": ", ".join(self.sharers)}


class ImportedGame(NamedTuple):
    """A game that was read from another file, and is to be added."""

    game: Game
    #: Its filled cells, as one row would have them.
    values: dict[str, Value]
    #: For each player who has an id, by the name in `values`: his name as the file has it, and the id.
    ids: Mapping[str, tuple[str, str]]


class Layout(RecordRows, ABC):
    """Reads, writes and changes the rows of a game on one Games sheet. It returns edits, and types nothing itself."""

    #: What the sheet has a row for, as a message puts it: `game` or `player`.
    row_noun: ClassVar[str]
    #: The headers under which a game's players are typed.
    seat_headers: ClassVar[tuple[str, ...]]

    def __init__(self, workings: Workings) -> None:
        super().__init__("Games", workings)

    @property
    def result_parts(self) -> list[str]:
        """The headers of the keeper's columns that add to the Result, such as Draw with."""
        return [header for header, at in self.columns.items() if self.workings.also_read.get(at) == "Result"]

    @abstractmethod
    def cells_beside(self, other: "Layout", first: int, game: Game | None) -> Iterable[TypedCell]:
        """A game's `cells`, in the form in which they can be compared with those of another sheet."""

    @abstractmethod
    def result_cell(self, first: int) -> tuple[int, int] | None:
        """The row and column of the one cell that holds a game's Result, if there is such a cell."""

    @abstractmethod
    def as_one_row(self, record: Record) -> Record:
        """The record with every cell that a new workbook's one row per game has, and then the keeper's columns."""

    @abstractmethod
    def header_in_one_row(self, row: int, header: str) -> str:
        """The header under which `as_one_row` puts the cell that is in this row and under this header."""

    @abstractmethod
    def must_stay(self, records: Sequence[Record], has_errors: bool) -> bool:
        """True if a new workbook has to keep these games' rows as they are, since `as_one_row` would lose something."""

    @abstractmethod
    def with_name(self, values: Values, free_names: Iterable[str]) -> Values:
        """A new game's values, with the first of the free names if it has none and its rows need one."""

    @abstractmethod
    def new_rows(self, values: Values, map_: Map = STANDARD) -> Sequence[Values]:
        """The rows of a game that is not on the sheet yet. Raises Refusal for what the layout has no cell for."""

    @abstractmethod
    def change(self, first: int, values: Values, game: Game | None) -> Iterable[Edit]:
        """The edits that give a game some new values. `game` is what its rows are read as now."""

    @abstractmethod
    def form_cells(self, first: int | None, map_: Map, game: Game | None) -> Iterable[FormCell]:
        """Every cell of the game that starts in a row, or of a new one, with those that the sheet has no column for.

        `game` is what its rows are read as, if they are read whole.
        """

    def entered(self, values: Values, map_: Map) -> Edit:
        """The edit that adds a game, from its values by the names of its `form_cells`."""
        return AddGames([values], map_)

    @abstractmethod
    def can_reseat(self, game: Game) -> bool:
        """True if `change` has a cell for the player of every power of this game."""

    @abstractmethod
    def copy(self, theirs: TypedGame) -> Iterable[Edit]:
        """The edits that add a game of another copy of the list, as nearly as can be as it is typed there."""

    @abstractmethod
    def copy_cells(self, mine: TypedGame, theirs: TypedGame, values: Values) -> Iterable[Edit]:
        """The edits that take some `values` of their game into mine, as nearly as can be as they are typed there."""

    @abstractmethod
    def has_room_for(self, map_: Map) -> bool:
        """False if a game on this map cannot be imported into the sheet."""

    @abstractmethod
    def can_take_ids(self, games: Iterable[ImportedGame]) -> bool:
        """True if the players' ids can be typed too: there is a place for them, and they agree with those there."""

    @abstractmethod
    def import_games(self, games: Sequence[ImportedGame], with_ids: bool) -> list[Edit]:
        """The edits that add the games of another file."""
