"""The words that dipxl puts above the header of Games, so that they are never taken for the keeper's."""

from collections.abc import Sequence

from dipxl.model import look
from dipxl.model.grid import Cell, filled
from dipxl.workbook.stock.forms import HELP_LINES_OF_GAMES

#: What the cell of the out-of-date line holds, whether or not the reports are out of date.
LINE = "A warning shows here when the reports are out of date."
#: The label of each tint in the key.
KEY = {
    look.SLIP: "Needs mending",
    look.NAMED_BY_CHECKS: "Named on Checks",
    look.NEW_NAME: "New name",
    look.EMPHASIS: "What-if",
}
LINE_AND_KEY = (LINE, *KEY.values())


def keepers_words(row: Sequence[Cell]) -> list[Cell]:
    """The filled cells of a row of Games that is no game, less the title, help, line and key that dipxl put there."""
    cells = list(filled(row).values())
    ours = ("Games", *LINE_AND_KEY) if LINE in cells else HELP_LINES_OF_GAMES
    return [cell for cell in cells if cell not in ours]
