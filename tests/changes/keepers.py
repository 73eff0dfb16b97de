"""Copies of one workbook, edited through openpyxl as their keepers would."""

import shutil
import zipfile

from tests.support import editing, read_sheet, run


class Kept:
    """A workbook whose tables have their header in the first row that starts with Game, Player or the like."""

    def __init__(self, path):
        self.path = path

    def copy(self, name):
        return Kept(shutil.copy(self.path, self.path.with_name(f"{name}.xlsx")))

    def update(self):
        self.ran = run("update", self.path)
        assert self.ran.status == 0, self.ran
        return self

    def merge(self, *theirs, answer=()):
        self.ran = run("merge", self.path, *(each.path for each in theirs), *answer)
        return self.ran.status

    @property
    def conflicts(self):
        return [line.strip() for line in self.ran.out.partition("Conflicts")[2].partition("\n\n")[0].splitlines()[1:]]

    def rows(self, sheet="Games"):
        rows = read_sheet(self.path, sheet)
        top = next(at for at, row in enumerate(rows) if sum(cell is not None for cell in row) > 1 or len(row) == 1)
        return [dict(zip(rows[top], row, strict=True)) for row in rows[top + 1 :] if any(row)]

    def column(self, header, sheet="Games"):
        return [row.get(header) for row in self.rows(sheet)]

    def change(self, edit, sheet="Games"):
        """`edit` is given the sheet's rows, by header, and returns the new ones. The header is in row 1."""
        with editing(self.path) as book:
            cells = book[sheet] if sheet in book else book.create_sheet(sheet)
            headers, *rows = list(cells.values) or [()]
            rows = edit([dict(zip(headers, row, strict=True)) for row in rows if any(row)])
            headers = list(dict.fromkeys(header for row in rows for header in row)) or headers
            cells.delete_rows(1, cells.max_row)
            for number, row in enumerate([headers, *([row.get(header) for header in headers] for row in rows)], 1):
                for column, value in enumerate(row, 1):
                    cells.cell(number, column, value)
        return self

    def set(self, name, sheet="Games", **values):
        """In every row that starts with the name."""
        values = {header.replace("_", " "): value for header, value in values.items()}
        return self.change(lambda rows: [row | values if name in [*row.values()][:1] else row for row in rows], sheet)

    def add(self, *new, sheet="Games"):
        return self.change(lambda rows: [*rows, *new], sheet)

    def delete(self, name, sheet="Games"):
        return self.change(lambda rows: [row for row in rows if name not in [*row.values()][:1]], sheet)

    def text(self):
        with zipfile.ZipFile(self.path) as package:
            return "".join(package.read(name).decode(errors="replace") for name in package.namelist())
