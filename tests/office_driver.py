"""Starts LibreOffice and does what each line of JSON on standard input says. Run by LibreOffice's own Python."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno


def struct(kind, **fields):
    made = uno.createUnoStruct(f"com.sun.star.{kind}")
    for name, value in fields.items():
        setattr(made, name, value)
    return made


def options(**values):
    return tuple(struct("beans.PropertyValue", Name=name, Value=value) for name, value in values.items())


class Driver:
    def __init__(self, desktop):
        self.desktop, self.book = desktop, None

    def cells(self, sheet, address):
        return self.book.Sheets.getByName(sheet).getCellRangeByName(address)

    def open(self, path):
        self.close()
        self.book = self.desktop.loadComponentFromURL(Path(path).as_uri(), "_blank", 0, options(Hidden=True))

    def recalculate(self):
        self.book.calculateAll()

    def save(self):
        self.book.storeAsURL(self.book.URL, options(FilterName="Calc MS Excel 2007 XML"))

    def export_html(self, path):
        self.book.storeToURL(Path(path).as_uri(), options(FilterName="HTML (StarCalc)"))

    def close(self):
        if self.book:
            self.book.close(True)
        self.book = None

    def type(self, sheet, address, rows):
        self.cells(sheet, address).setDataArray([["" if value is None else value for value in row] for row in rows])

    def values(self, sheet, address):
        return self.cells(sheet, address).getDataArray()

    def shown(self, sheet, address):
        return self.cells(sheet, address).String

    def insert_rows(self, sheet, row, count):
        self.book.Sheets.getByName(sheet).Rows.insertByIndex(row - 1, count)

    def insert_columns(self, sheet, column, count):
        self.book.Sheets.getByName(sheet).Columns.insertByIndex(column - 1, count)

    def delete_rows(self, sheet, row, count):
        self.book.Sheets.getByName(sheet).Rows.removeByIndex(row - 1, count)

    def delete_columns(self, sheet, column, count):
        self.book.Sheets.getByName(sheet).Columns.removeByIndex(column - 1, count)

    def sort(self, sheet, address, column):
        field = struct("table.TableSortField", Field=column, IsAscending=True)
        fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
        self.cells(sheet, address).sort(options(SortFields=fields, ContainsHeader=False))

    def rename_sheet(self, sheet, name):
        self.book.Sheets.getByName(sheet).Name = name

    def delete_sheet(self, sheet):
        self.book.Sheets.removeByName(sheet)


def connect(address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        with contextlib.suppress(Exception):
            context = resolver.resolve(f"uno:{address};StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        time.sleep(0.2)
    raise SystemExit("LibreOffice did not start")


def main(program, profile):
    address = f"pipe,name=dipxl{os.getpid()};urp"
    command = [program, f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", f"--accept={address};"]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    driver = Driver(connect(address))
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            print(json.dumps({"value": getattr(driver, name)(*arguments)}), flush=True)
        except Exception as error:
            print(json.dumps({"error": repr(error)}), flush=True)
    with contextlib.suppress(Exception):
        driver.close()
        driver.desktop.terminate()
    process.wait(60)


if __name__ == "__main__":
    main(*sys.argv[1:])
