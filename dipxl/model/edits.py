"""The edits that can be typed on input sheets. Rows and columns count from 0, and a value of None clears a cell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.model.maps import STANDARD, Map
from dipxl.model.table import Value

#: Values by header. A column that the sheet lacks is added when there is something to put in it.
Values = Mapping[str, Value]


class TypeCell(NamedTuple):
    """Types in one cell. `sheet` is the tab's name, or an input sheet's usual one."""

    sheet: str
    row: int
    column: int
    value: Value


class SetRow(NamedTuple):
    """Types in a row that is there. A cell that already holds its value is left alone."""

    sheet: str
    row: int
    values: Values


class AddRows(NamedTuple):
    """Types rows under the last. The sheet is added if the workbook lacks it."""

    sheet: str
    rows: Sequence[Values]


class SetGame(NamedTuple):
    """Changes the game that starts in `row`. The headers are those of one row per game, in either layout."""

    row: int
    values: Values


class AddGames(NamedTuple):
    """Adds games on one map. The headers are those of one row per game, in either layout."""

    games: Sequence[Values]
    map: Map = STANDARD


class SetSetting(NamedTuple):
    """Types a setting's value. Its row, and the sheet, are added if need be."""

    name: str
    value: Value


class AddColumn(NamedTuple):
    """Adds an empty column after all the others, unless the sheet has one with that header."""

    sheet: str
    header: str


class RetireColumn(NamedTuple):
    """Takes the header off an empty column, and hides it. It is not deleted, since that would move other cells."""

    sheet: str
    column: int


Edit = TypeCell | SetRow | AddRows | SetGame | AddGames | SetSetting | AddColumn | RetireColumn
