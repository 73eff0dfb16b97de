"""The protocols that the pipeline uses to read and write a workbook, whether it is a closed file or open in Excel."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from dipxl.model.games import MOST_GAMES
from dipxl.model.grid import Cell, Grid
from dipxl.model.mark import Mark
from dipxl.model.table import Table, Value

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


class Book(Source, Protocol):
    """A book is a workbook that can be written to as well as read."""

    def is_structure_protected(self) -> bool:
        """True if sheets may not be added."""

    def is_protected(self, sheet: str) -> bool: ...

    def has_excel_table(self, sheet: str) -> bool: ...

    def header(self, sheet: str, width: int) -> Sequence[Cell]:
        """The first so many cells of a report's header row."""

    def stray_cell(self, sheet: str, mark: Mark) -> str | None:
        """The address of a value or formula that `ownership.is_outside` the report, if there is one."""

    def write(self, plan: Plan) -> bool:
        """Carry out a plan. Returns False if there was nothing to change."""
