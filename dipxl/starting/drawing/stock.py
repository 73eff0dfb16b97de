"""Draws the stock: a workbook of every sheet that can be added or renewed, with nothing typed in.

It is kept as package data, so that an Update needs no openpyxl. To renew it: python -m dipxl.starting.drawing.stock
"""

from pathlib import Path

from dipxl.model.sheets import STOCK_SHEETS
from dipxl.renewing import stock
from dipxl.starting.contents import Contents
from dipxl.starting.drawing.saving import saved
from dipxl.starting.drawing.workbook import draw
from dipxl.starting.purposes import Purpose


def drawn() -> bytes:
    return saved(draw(Contents(), Purpose("Every sheet.", tuple(STOCK_SHEETS)), reports=()))


if __name__ == "__main__":
    Path(stock.__file__).with_name(stock.FILE).write_bytes(drawn())
