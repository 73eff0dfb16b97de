"""Diplomacy rating lists that keep themselves, in an Excel workbook."""

from dipxl.adding import Added
from dipxl.api import Updated, add, diff, import_games, main, merge, new, seat, tables, update, update_bytes
from dipxl.copies.diff import Compared
from dipxl.copies.difference import Difference
from dipxl.disk.merging import Merged
from dipxl.events.draw.next_round import Draw
from dipxl.importing import Imported
from dipxl.model.problems import DataError, DipxlError, Problem, Refusal, Spot
from dipxl.model.table import Column, Table
from dipxl.pipeline import Outcome
from dipxl.starting import Started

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
    "Merged",
    "Outcome",
    "Problem",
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
