"""Loads a Ledger from any source: finds its input sheets, and has them read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from dipxl.model.grid import Cell, FirstRows, Grid
from dipxl.model.ledger import Ledger
from dipxl.model.mark import SETTLED_NAME, Mark
from dipxl.model.problems import Refusal
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import listing
from dipxl.reading.cells.values import word_key
from dipxl.reading.games.layouts import check_start, layout_of
from dipxl.reading.importers.exports import NO_GAMES, located
from dipxl.reading.importers.places import is_of_places
from dipxl.reading.ledger import read_ledger
from dipxl.workbook.book import HasNames, Source
from dipxl.workbook.ownership import dipxl_sheets


def _is_settled(source: Source, marks: Mapping[str, Mark]) -> bool:
    """True if some Update has found no new name left to ask about, even if an earlier release has updated it since."""
    if any(mark.is_settled for mark in marks.values()):
        return True
    return isinstance(source, HasNames) and source.defined_name(SETTLED_NAME) is not None


def input_grids(source: Source, marks: Mapping[str, Mark] | None = None) -> dict[str, Grid]:
    """The input sheets that the source has, and Published, under their usual names."""
    marks = dipxl_sheets(source) if marks is None else marks
    names = source.sheet_names()
    by_key = {word_key(name): name for name in reversed(names)}
    found = {usual: usual if usual in names else by_key.get(word_key(usual)) for usual in INPUT_SHEETS}
    for usual, name in found.items():
        if name in marks and INPUT_SHEETS[usual].is_new:
            found[usual] = None  # A further list has had the name since before the input sheet did.
    if not found["Games"] and not (found["Places"] and is_of_places(source.read(found["Places"]))):
        raise Refusal(
            f"{source.name} has no sheet called Games (it has {listing(names)}). Rename the sheet that holds "
            "your games to Games.",
            "Or start a workbook with: dipxl new",
        )
    found["Published"] = "Published" if "Published" in marks else None
    grids = {
        usual: source.read(name, check_start if usual == "Games" else None) for usual, name in found.items() if name
    }
    grids.setdefault("Games", NO_GAMES)
    if marks and not _is_settled(source, marks):
        return {usual: grid._replace(is_unsettled=True) for usual, grid in grids.items()}
    return grids


def keepers_grids(source: Source, grids: Mapping[str, Grid], marks: Mapping[str, Mark]) -> Iterator[Grid]:
    """Each sheet that is neither an input nor dipxl's, to be searched for stray games.

    Of a long one with no header of games, only the first rows are read.
    """
    taken = {*marks, *(grid.name for grid in grids.values())}
    for name in source.sheet_names():
        if name not in taken:
            with suppress(Refusal):  # No rating depends on it.
                try:
                    yield source.read(name, FirstRows())
                except FirstRows as first:
                    yield source.read(name) if layout_of(first.grid) else first.grid


def load(
    source: Source, overrides: Mapping[str, Cell] | None = None, marks: Mapping[str, Mark] | None = None
) -> Ledger:
    """The Ledger as the sheets alone give it, which is enough to type on them. The doors use `jobs/loading.py`."""
    marks = dipxl_sheets(source) if marks is None else marks
    grids = input_grids(source, marks)
    ledger = read_ledger(grids, overrides, keepers_grids(source, grids, marks))
    return ledger._replace(problems=tuple(located(source, ledger.problems)))
