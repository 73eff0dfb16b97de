"""The protocols that the pipeline uses to read and write a workbook, whether it is a closed file or open in Excel."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from dipxl.model.games import MOST_GAMES
from dipxl.model.grid import Cell, Grid
from dipxl.model.mark import Mark
from dipxl.model.table import HEADER_ROW, Table, Value
from dipxl.workbook.keepers_columns import Beside, KeepersCell, Place

#: A function that is shown about the first `EARLY_ROWS` rows of a long sheet, and may raise to stop the reading.
EarlyCheck = Callable[[Grid], object]
EARLY_ROWS = MOST_GAMES + 5000


class Source(Protocol):
    """A source is anything whose sheets can be read, such as a workbook or a CSV file."""

    #: What messages call it, such as the file's name.
    name: str

    def sheet_names(self) -> list[str]:
        """The names of all the sheets, chart sheets and hidden ones included."""

    def read(self, sheet: str, check: EarlyCheck | None = None) -> Grid: ...

    def mark_cell(self, sheet: str) -> Cell:
        """The value in a sheet's `mark.MARK_CELL`, found without reading the whole sheet."""


class Fit(NamedTuple):
    """How a report takes the place of the old one on its sheet."""

    #: The range that the old one covers. None for a new sheet.
    old: Mark | None = None
    beside: Beside = Beside()

    def width(self, table: Table) -> int:
        """How many columns the filter covers: the keeper's too, so that a sort keeps them beside their rows."""
        is_whole = table.filtered_width == len(table.columns)
        return max(table.filtered_width, self.beside.width if is_whole else 0)

    def named_width(self, table: Table) -> int:
        """How many columns the defined name covers. A pivot table needs a header on each, so it ends at a gap."""
        columns = range(table.filtered_width, self.width(table))
        return next((at for at in columns if (HEADER_ROW - 1, at) not in self.beside.before), self.width(table))


class DefinedName(NamedTuple):
    """What a name in a workbook stands for."""

    formula: str
    #: True if it bears dipxl's comment, where the door can tell.
    is_signed: bool = False


class Plan(NamedTuple):
    """A plan is all that one Update writes. Every sheet that it names is either absent or known to be dipxl's own."""

    #: Each table replaces the cells of its sheet, which is added if there is none.
    tables: Sequence[Table]
    #: Reports that keep their figures, with `look.NOT_UPDATED` in place of their title.
    stale: Sequence[str] = ()
    #: Marked sheets of formulas, whose stored values must not be left out of date.
    formula_sheets: Sequence[str] = ()
    #: The sheet to show at the end, in a workbook that is open in Excel.
    show: str = "Ratings"
    #: For a closed file, which cannot be recalculated: what some formulas on those sheets now come to, by their text.
    stored: Mapping[str, Value] = {}
    #: By sheet, from `fitting.py`. A sheet that has none holds nothing of the keeper's.
    fits: Mapping[str, Fit] = {}
    #: For a stale report, the words to use instead of `look.NOT_UPDATED`.
    banners: Mapping[str, str] = {}
    #: Defined names that say something by being there, each with the sheet whose mark it points to.
    flags: Mapping[str, str] = {}
    #: By sheet, the row at which its print area is to end. See `references.area_down_to`.
    printed_rows: Mapping[str, int] = {}


@runtime_checkable
class HasNames(Protocol):
    """A source that has defined names, as a CSV file has not."""

    def defined_name(self, name: str) -> DefinedName | None:
        """What a name stands for, or None if nothing in the workbook bears it."""


class Book(Source, HasNames, Protocol):
    """A book is a workbook that can be written to as well as read."""

    def is_structure_protected(self) -> bool:
        """True if sheets may not be added."""

    def is_locked(self, sheet: str) -> bool:
        """True if a sheet's protection keeps this door from writing on it."""

    def has_excel_table(self, sheet: str) -> bool: ...

    def title(self, sheet: str) -> Cell:
        """The value in a sheet's first cell."""

    def is_hidden(self, sheet: str, column: int) -> bool: ...

    def keepers_cells(self, sheet: str, mark: Mark) -> Mapping[Place, KeepersCell]:
        """Every value and formula that `ownership.is_outside` the report."""

    def check_fit(self, table: Table, fit: Fit) -> None:
        """Raise HeldBack if this door cannot write a report so. It follows `keepers_cells` for the same sheet."""

    def header(self, sheet: str, width: int) -> Sequence[Cell]:
        """The first so many cells of a report's header row."""

    def stray_cell(self, sheet: str, mark: Mark) -> str | None:
        """The address of a value or formula that `ownership.is_outside` the report, if there is one."""

    def write(self, plan: Plan) -> bool:
        """Carry out a plan. Returns False if there was nothing to change."""
