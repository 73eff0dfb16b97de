"""One copy of a list: its records as they were typed, what they were read as, and its lineage."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property

from dipxl.changes.lineage import keeping
from dipxl.changes.lineage.lineage import Lineage
from dipxl.changes.lineage.records import records_of
from dipxl.changes.lineage.tracing import Traced, trace
from dipxl.model.grid import Cell
from dipxl.model.ledger import Applicant, Player
from dipxl.model.problems import Problem, stopping
from dipxl.rating.standings import Standings
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.forgotten import Forgotten
from dipxl.reading.ledger import read_ledger
from dipxl.reading.loading import input_grids, keepers_grids
from dipxl.reports.checks import worst_first
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.ownership import dipxl_sheets


class Copy:
    """One copy of a list, read and rated. `name` is what messages call it."""

    def __init__(
        self,
        name: str,
        source: Source,
        overrides: Mapping[str, Cell] | None = None,
        forgotten: Forgotten | None = None,
        checks_names: bool = True,
    ) -> None:
        """`forgotten` are the players whom another copy has forgotten, to be read here under their new names.

        `checks_names` is for `read_ledger`. It may be False if no Update is to be made from this copy's ledger.
        """
        self.name, self.source = name, source
        self.is_workbook = isinstance(source, FileBook)
        self.marks = dipxl_sheets(source)
        self.grids = input_grids(source, self.marks)
        if forgotten:
            self.grids = forgotten.taken_out_of(self.grids)
        others = keepers_grids(source, self.grids, self.marks)
        self.ledger = read_ledger(self.grids, overrides, others, checks_names=checks_names)
        self._forgotten = forgotten or Forgotten(self.ledger)
        self.standings = Standings(self.ledger)
        self.sheets = records_of(self.ledger)
        self.games = {game.row: game for game in self.ledger.games}
        #: The players and applicants as they were read, by sheet and row.
        self.people: dict[str, Mapping[int, Player | Applicant]] = {
            "Players": {each.spot.row: each for each in self.ledger.players.values()},
            "Applicants": {each.spot.row: each for each in self.ledger.applicants},
        }

    @cached_property
    def errors(self) -> list[Problem]:
        """The errors that stop the rating. Each cell is given with its file, as Excel gives it."""
        errors = worst_first(stopping(self.standings.problems))
        return [
            each._replace(spot=each.spot._replace(sheet=f"[{self.name}]{each.spot.sheet}")) if each.spot else each
            for each in errors
        ]

    @cached_property
    def order(self) -> list[int]:
        """The games' first rows, in the order in which the games are rated."""
        return [game.row for game in self.standings.selection.steps]

    @cached_property
    def stored(self) -> Lineage | None:
        """The lineage as the last Update left it. None if it is damaged."""
        return keeping.stored(self.source, self.marks)

    @cached_property
    def traced(self) -> Traced:
        """The lineage as an Update would leave it now."""
        return trace(self.stored or Lineage(), self.sheets, self.order, self._forgotten.names)

    def with_lineage(self, lineage: Lineage) -> "Copy":
        """The same copy, as if its last Update had left another lineage."""
        other = copy(self)
        other.stored = lineage
        vars(other).pop("traced", None)
        return other

    @cached_property
    def dates(self) -> dict[str, DateColumn]:
        """A reader for each column of dates, by its header. It knows whether that column puts the day first."""
        found = {}
        for sheet, header in (("Games", "Finished"), ("Players", "Started")):
            if (workings := self.ledger.workings.get(sheet)) and header in workings.columns:
                cells = (
                    cell for row in workings.records for cell in workings.values(row, workings.columns[header])[:1]
                )
                found[header] = DateColumn(cells, workings.grid.date1904)
        return found
