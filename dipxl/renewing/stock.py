"""The stock: a workbook of every sheet that can be added or renewed. `starting/drawing/stock.py` draws it."""

from importlib.resources import files

from dipxl.books.file.graft import Opened

FILE = "stock.xlsx"


def opened() -> Opened:
    return Opened((files(__package__) / FILE).read_bytes())
