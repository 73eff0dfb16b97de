"""Diplomacy rating lists that keep themselves, in an Excel workbook."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dipxl.api import (
        Added,
        Column,
        Compared,
        DataError,
        Difference,
        DipxlError,
        Draw,
        Forgot,
        Imported,
        Line,
        Merged,
        Outcome,
        Problem,
        RatingList,
        Refusal,
        Spot,
        Started,
        Table,
        Updated,
        add,
        diff,
        forget,
        import_games,
        main,
        merge,
        new,
        seat,
        tables,
        update,
        update_bytes,
    )

__version__ = "3.0.0"
__all__ = [
    "Added",
    "Column",
    "Compared",
    "DataError",
    "Difference",
    "DipxlError",
    "Draw",
    "Forgot",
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
    "forget",
    "import_games",
    "main",
    "merge",
    "new",
    "seat",
    "tables",
    "update",
    "update_bytes",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads the Python interface when it is first used. It takes in every job, of which a command needs one."""
        if name not in __all__:
            raise AttributeError(f"module 'dipxl' has no attribute {name!r}")
        from dipxl import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
