"""Diplomacy rating lists that keep themselves, in an Excel workbook."""

from dipxl.api import Updated, add, diff, import_games, main, merge, new, seat, tables, update, update_bytes
from dipxl.changes.copies.diff import Compared
from dipxl.changes.copies.difference import Difference
from dipxl.changes.importing import Imported
from dipxl.events.draw.next_round import Draw
from dipxl.jobs.adding import Added
from dipxl.jobs.files.merging import Merged
from dipxl.jobs.pipeline import Outcome, RatingList
from dipxl.jobs.starting import Started
from dipxl.model.ledger import Line
from dipxl.model.problems import DataError, DipxlError, Problem, Refusal, Spot
from dipxl.model.table import Column, Table

__version__ = "2.0.0"
__all__ = [
    "Added",
    "Column",
    "Compared",
    "DataError",
    "Difference",
    "DipxlError",
    "Draw",
    "Imported",
    "Line",
    "Merged",
    "Outcome",
    "Problem",
    "RatingList",
    "Refusal",
    "Spot",
    "Started",
    "Table",
    "Updated",
    "__version__",
    "add",
    "diff",
    "import_games",
    "main",
    "merge",
    "new",
    "seat",
    "tables",
    "update",
    "update_bytes",
]
