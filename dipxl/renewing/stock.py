"""The stock: a workbook of every sheet that can be added or renewed. `starting/drawing/stock.py` draws it."""

from importlib.resources import files

from dipxl.books.file.workbook import EditableBook

FILE = "stock.xlsx"


def opened() -> EditableBook:
    return EditableBook((files(__package__) / FILE).read_bytes())
