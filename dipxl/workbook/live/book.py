"""The Book protocol for a workbook that is open in Excel. It is never saved: that is left to the keeper."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from dipxl.model import look
from dipxl.model.grid import Cell, Grid
from dipxl.model.mark import FORMAT, MARK_CELL, Mark, read_mark
from dipxl.model.problems import DipxlError, Refusal
from dipxl.model.sheets import SPARE_NAMES
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook import saving
from dipxl.workbook.book import DefinedName, EarlyCheck, Fit, Plan
from dipxl.workbook.keepers_columns import HeldBack, KeepersCell, Place
from dipxl.workbook.live import keepers_cells
from dipxl.workbook.live.grids import read_grid
from dipxl.workbook.live.native import Native, is_mac
from dipxl.workbook.live.patience import patience
from dipxl.workbook.live.report import LiveReport
from dipxl.workbook.live.sheet import LiveSheet, Miswritten, as_cell
from dipxl.workbook.ownership import tab_after
from dipxl.workbook.references import area_down_to

_OTHER_FORMATS = (".csv", ".txt", ".tsv", ".xls", ".ods")
_WHILE_WRITING = {"screen_updating": False, "enable_events": False, "calculation": "manual"}
IS_BUSY = "If a cell is being edited or a dialog is open, finish that"


def local_path(book: Any) -> Path | None:
    """Where a workbook is saved. None if it never was, or is in the cloud with no copy on this computer."""
    with suppress(Exception):  # xlwings looks for the synced copy of a OneDrive address, and raises if it finds none.
        path = Path(book.fullname)
        if path.is_absolute() and path.is_file():
            return path
    return None


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """A context that turns any error from Excel into a Refusal. Each platform has its own, and none suits a keeper."""
    try:
        with patience():
            yield
    except (DipxlError, HeldBack):
        raise
    except Exception as error:
        raise Refusal(f"Excel would not let dipxl read {name} ({error}). {IS_BUSY}, then try again.") from error


def _restore(app: Any, setting: str, value: object) -> None:
    """Put one of Excel's settings back. This waits for a busy Excel afresh, even if an earlier call gave up."""
    with patience():
        setattr(app, setting, value)


class LiveBook:
    def __init__(self, book: Any) -> None:
        if not hasattr(type(book), "sheets"):
            raise TypeError(f"Expected a path or an xlwings.Book, but got a {type(book).__name__}")
        #: The parts of the look that Excel would not set.
        self.failures: list[str] = []
        with _explained("the workbook"):
            self.name: str = book.name
            # On a Mac xlwings may know a workbook only by its place in a list, which another can take.
            self._book = book = book.app.books[self.name] if is_mac(book) else book
            self.app = book.app
            self.path = local_path(book)
            self._native = Native(book)
            self._worksheets: list[str] = book.sheet_names
            self._charts = self._native.chart_sheet_names()
            if book.app.calculation == "manual":
                # A formula on Games may still show what it gave before the last edit.
                book.app.calculate()

    def _sheet(self, name: str) -> LiveSheet:
        return LiveSheet(self._book.sheets[name], self._native)

    def sheet_names(self) -> list[str]:
        return [*self._worksheets, *self._charts]

    def read(self, sheet: str, check: EarlyCheck | None = None) -> Grid:
        if sheet in self._charts:
            return Grid(sheet, [])
        with _explained(self.name):
            return read_grid(self._sheet(sheet))

    def mark_cell(self, sheet: str) -> Cell:
        with _explained(self.name):
            return None if sheet in self._charts else as_cell(self._book.sheets[sheet].range(MARK_CELL).value)

    def is_structure_protected(self) -> bool:
        with _explained(self.name):
            return bool(self._native.get(self._book.api, "ProtectStructure"))

    def is_locked(self, sheet: str) -> bool:
        with _explained(self.name):
            return bool(self._native.get(self._book.sheets[sheet].api, "ProtectContents"))

    def has_excel_table(self, sheet: str) -> bool:
        with _explained(self.name):
            return len(self._book.sheets[sheet].tables) > 0

    def title(self, sheet: str) -> Cell:
        with _explained(self.name):
            return as_cell(self._book.sheets[sheet].range("A1").value)

    def is_hidden(self, sheet: str, column: int) -> bool:
        with _explained(self.name):
            cell = self._sheet(sheet).cells(range(1), range(column, column + 1))
            return bool(self._native.get(cell.api, "EntireColumn.Hidden"))

    def defined_name(self, name: str) -> DefinedName | None:
        with _explained(self.name):
            names = self._book.names
            return DefinedName(names(name).refers_to) if name in names else None

    def keepers_cells(self, sheet: str, mark: Mark) -> dict[Place, KeepersCell]:
        with _explained(self.name):
            return keepers_cells.keepers_cells(self._sheet(sheet), mark)

    def check_fit(self, table: Table, fit: Fit) -> None:
        with _explained(self.name):
            if self.has_excel_table(table.name) and self._is_due(table, fit):
                why = (
                    f"is on a sheet with a Table, which dipxl does not resize inside Excel. {keepers_cells.ON_THE_FILE}"
                )
                raise HeldBack((HEADER_ROW - 1, 0), why)
            if fit.old:
                keepers_cells.check_moves(self._sheet(table.name), table, fit.old.rows, fit.beside)

    def header(self, sheet: str, width: int) -> list[Cell]:
        with _explained(self.name):
            return next(iter(self._sheet(sheet).values(range(HEADER_ROW - 1, HEADER_ROW), range(width))))

    def stray_cell(self, sheet: str, mark: Mark) -> str | None:
        with _explained(self.name):
            return keepers_cells.stray_cell(self._sheet(sheet), mark)

    def _report(self, name: str) -> LiveReport:
        return LiveReport(self._sheet(name), self.failures)

    @patience()
    def write(self, plan: Plan) -> bool:
        with _explained(self.name):
            tables = [table for table in plan.tables if self._is_due(table, plan.fits.get(table.name, Fit()))]
            banners = {name: plan.banners.get(name, look.NOT_UPDATED) for name in plan.stale}
            stale = {name: words for name, words in banners.items() if not self._report(name).shows(words)}
            if tables or stale:
                self._check_writable()
        if tables or stale:
            self._back_up()
            self._write(tables, stale, plan.fits)
            for name, sheet in plan.flags.items():
                with suppress(Exception):  # The reports are written, and the next Update tries again.
                    self._book.sheets[sheet].range(MARK_CELL).name = name
            for sheet, row in plan.printed_rows.items():
                with suppress(Exception):  # With no printer, Excel may refuse anything to do with the page.
                    self._print_down_to(sheet, row)
        self._show(plan.show)
        return bool(tables or stale)

    def _print_down_to(self, sheet: str, row: int) -> None:
        api = self._book.sheets[sheet].api
        old = self._native.get(api, "PageSetup.PrintArea")
        if (area := area_down_to(old, row)) and area != old:
            self._native.set(api, "PageSetup.PrintArea", area)

    def _is_due(self, table: Table, fit: Fit) -> bool:
        """True if a table's sheet is missing or does not hold it yet."""
        if table.name not in self._worksheets:
            return True
        if not table.after_row:
            is_filled = fit.beside.after.keys() == fit.beside.before.keys()
            return not (is_filled and self._report(table.name).holds(table))
        sheet = self._sheet(table.name)
        for (row, _), _ in keepers_cells.typed_in(
            sheet, range(table.after_row, table.last_row), range(len(table.columns))
        ):
            raise Refusal(f"Row {row + 1} of {table.name} has a formula where the next issue must go. Clear it.")
        return True

    def _check_writable(self) -> None:
        if (suffix := Path(self.name).suffix.lower()) in _OTHER_FORMATS:
            raise Refusal(
                f"{self.name} is in the {suffix} format, which would not keep the reports. Use Save As to make an "
                "Excel Workbook (.xlsx), then Update again."
            )
        if self._native.get(self._book.api, "ReadOnly"):
            raise Refusal(
                f"{self.name} is open as read-only, so the reports could not be saved. Use Save As to make a copy "
                "of your own, then Update again."
            )

    def _back_up(self) -> None:
        if not self.path:
            return
        try:
            self.path.open("rb").close()
        except PermissionError:
            # Windows may let nobody else read a file that Excel has open from OneDrive, which keeps versions itself.
            if "://" in self._native.get(self._book.api, "FullName"):
                return
        saving.back_up(self.path)
        saving.tidy(self.path)

    def _write(self, tables: list[Table], stale: Mapping[str, str], fits: Mapping[str, Fit]) -> None:
        fit = {table.name: fits.get(table.name, Fit()) for table in tables}
        old = {name: each.old or self._mark(name) for name, each in fit.items()}
        try:
            with ExitStack() as restoring:
                app = self.app
                restoring.callback(app.calculate)
                for setting, value in _WHILE_WRITING.items():
                    restoring.callback(_restore, app, setting, getattr(app, setting))
                    setattr(app, setting, value)
                for name, words in stale.items():
                    self._report(name).banner(words)
                tabs = {}
                for table in tables:
                    if table.name in self._worksheets:
                        self._report(table.name).begin(table, old[table.name])
                    else:
                        tabs[table.name] = self._add(table)
                # An issue is frozen last, when nothing else can go wrong.
                for table in sorted(tables, key=lambda table: table.after_row):
                    self._report(tabs.get(table.name, table.name)).finish(table, old[table.name], fit[table.name])
        except Exception as error:
            advice = "Save and close the workbook, and run dipxl update" if isinstance(error, Miswritten) else None
            raise DipxlError(
                f"Excel stopped the Update of {self.name} part of the way ({error}). Your own sheets are as they "
                f"were, and a half-written report says NOT UPDATED. {advice or f'{IS_BUSY}, then Update again'}."
            ) from error

    def _mark(self, name: str) -> Mark:
        if name not in self._worksheets:
            return Mark(FORMAT)
        return read_mark(self.mark_cell(name)) or Mark(FORMAT, *self._sheet(name).extent(), is_missing=True)

    def _add(self, table: Table) -> str:
        """Add a table's sheet, and return its name.

        It gets dipxl's mark before its name, so that if Excel stops between the two it does not pass for the keeper's.
        """
        sheets = self._book.sheets
        with suppress(Exception):  # With several tabs selected, Excel adds as many sheets.
            self._native.do(sheets.active.api, "Select")
        # To add after a sheet xlwings may move the very last one, which Excel may not do to a hidden sheet.
        hidden_at_end = list(takewhile(lambda name: not sheets[name].visible, reversed(self._book.sheet_names)))
        if not table.hidden and (following := tab_after(table.name, self)):
            sheet = sheets.add(before=sheets[following])
        else:
            sheet = sheets.add(before=sheets[hidden_at_end[-1]]) if hidden_at_end else sheets.add(after=sheets[-1])
        report = LiveReport(LiveSheet(sheet, self._native), self.failures)
        report.formatter.new_sheet(table)
        report.begin(table, Mark(FORMAT))
        try:
            sheet.name = name = table.name
        except Exception:
            if table.name not in SPARE_NAMES:
                raise
            sheet.name = name = SPARE_NAMES[table.name]
        self._worksheets = self._book.sheet_names
        if table.hidden:
            sheet.visible = False
        return name

    def _show(self, name: str) -> None:
        if name in self._worksheets:
            with suppress(Exception):  # The sheet is hidden, and the workbook's structure is protected.
                sheet = self._book.sheets[name]
                if not sheet.visible:
                    sheet.visible = True
                self._native.bring_forward(sheet)
