"""A record as one line of `key:token` items, which no sort, moved column or save by another program changes.

A token starts with its kind: `=` for a value, `@` for a seat's players, and `#` for the digest of a private value.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time
from functools import lru_cache
from typing import cast

from dipxl.changes.lineage.lineage import checksum
from dipxl.model.grid import UNCALCULATED, Cell
from dipxl.model.layout import PRIVATE
from dipxl.model.settings import FOR_BULLETINS, OPTIONS
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.reading.cells.values import text

RANKS = "ANTARES ranks"

_FIELDS = [field for sheet in INPUT_SHEETS.values() if sheet.name != "Settings" for field in sheet.fixed_fields]
# Stored lineages have a digest for each header that was once a keeper's own, so those keep it.
_NAMES = (
    *(field.name for field in _FIELDS if not field.is_new),
    *(option.name for option in OPTIONS if option.name not in FOR_BULLETINS),
    RANKS,
)
_HEADERS = {name.casefold(): name for name in _NAMES}


@lru_cache(maxsize=4096)
def key_of(header: str) -> str:
    """One of dipxl's headers is its own key. Any other may be private, so its key is a digest."""
    return _HEADERS.get(header.casefold()) or PRIVATE + checksum(header.casefold())


def token_of(cell: Cell, kind: str) -> str:
    """Blank for a blank cell."""
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    typed = "" if cell == UNCALCULATED else text(cell)
    return kind + (checksum(typed) if kind == PRIVATE else typed) if typed else ""


def tokens_in(line: str) -> dict[str, str]:
    """By key."""
    return {key: token for key, _, token in (item.partition(":") for item in line.split("\t") if item)}


def line_of(tokens: Mapping[str, str]) -> str:
    """The line of a record that has these tokens, by key."""
    return "\t".join(sorted(f"{key}:{token}" for key, token in tokens.items() if token))


def _is_tidy(words: str) -> bool:
    """True for text that `text` would leave as it is."""
    return words.isprintable() and "  " not in f" {words} "


class ColumnItems(dict[Cell, str]):
    """The item for each value in a column. Most values recur."""

    def __init__(self, key: str, kind: str) -> None:
        self._key, self._kind = key, kind

    def __missing__(self, cell: Cell) -> str:
        if self._kind != PRIVATE and (type(cell) is date or (type(cell) is str and _is_tidy(cell))):
            self[cell] = item = f"{self._key}:{self._kind}{cell}"
            return item
        token = token_of(cell, self._kind)
        item = f"{self._key}:{token}" if token else ""
        if cell not in (0, 1):  # As keys, these are the same as FALSE and TRUE.
            self[cell] = item
        return item

    def of(self, cells: Sequence[Cell]) -> Iterable[str]:
        """The items of a whole column."""
        start, types = f"{self._key}:{self._kind}", set(map(type, cells))
        if self._kind != PRIVATE and types == {str} and _is_tidy(" ".join(cast("Sequence[str]", cells))):
            return [f"{start}{cell}" for cell in cells]
        if bool in types:
            return map(self.__getitem__, cells)
        return map({cell: self[cell] for cell in set(cells)}.__getitem__, cells)
