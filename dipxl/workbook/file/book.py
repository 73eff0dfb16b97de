"""The Book protocol for a closed workbook file."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain

from dipxl.model import look
from dipxl.model.grid import Cell, Grid, address, day_zero
from dipxl.model.mark import MARK_CELL, Mark, mark_text
from dipxl.model.problems import FROM_BACKUPS, Refusal
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.book import EarlyCheck, Plan
from dipxl.workbook.file import old_report, report_sheet, seal, stored_values
from dipxl.workbook.file.cells import CellReader
from dipxl.workbook.file.markup import Damaged, Element
from dipxl.workbook.file.package import Package, TooBig
from dipxl.workbook.file.sheet_xml import SheetXml, has_excel_table, is_protected, with_rows
from dipxl.workbook.file.styles import Styles
from dipxl.workbook.file.workbook import Workbook
from dipxl.workbook.ownership import tab_after


class FileBook:
    """A FileBook holds a workbook's bytes. It can be written once, which leaves the new workbook in `data`."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._is_replaced = name, False
        self._open(data)

    def replace(self, data: bytes) -> None:
        """Go on from other bytes, such as the same workbook with a sheet renewed. Call it only before `write`."""
        self._open(data)
        self._is_replaced = True

    def _open(self, data: bytes) -> None:
        self.data = data
        self._frames: dict[str, Element] = {}
        self._headings: dict[str, dict[str, Cell]] = {}
        self._added: set[str] = set()
        self._of_format_1: set[str] = set()
        with self.explained():
            self._package = Package(data)
            self._workbook = Workbook(self._package)
        self._reader = CellReader(self._package, self._workbook)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """A context in which a damaged or oversized file raises a Refusal that a keeper can follow."""
        try:
            yield
        except TooBig as why:
            raise Refusal(f"{self.name} is past dipxl's limits: {why}. Move some of it to another workbook.") from None
        except (Damaged, ValueError, OverflowError) as error:
            # A ValueError is text where the format calls for a number, or bytes that are not UTF-8.
            why_not = error if isinstance(error, Damaged) else "it holds a value that the format does not allow"
            raise Refusal(
                f"{self.name} is damaged: {why_not}. Take an earlier copy, as from your email, or let Excel repair it "
                "and save it again.",
                FROM_BACKUPS,
            ) from None

    def _xml(self, sheet: str) -> SheetXml:
        return SheetXml(self._package.stream(self._workbook.sheets[sheet]))

    def _frame(self, sheet: str) -> Element:
        if sheet not in self._frames:
            with self.explained():
                self._frames[sheet] = self._xml(sheet).frame
        return self._frames[sheet]

    def sheet_names(self) -> list[str]:
        return list(self._workbook.sheets)

    def read(self, sheet: str, check: EarlyCheck | None = None) -> Grid:
        with self.explained():
            return self._reader.grid(sheet, check) if self._workbook.sheets[sheet] else Grid(sheet, [])

    def _heading(self, sheet: str) -> dict[str, Cell]:
        if sheet in self._added:
            return {MARK_CELL: mark_text("")}
        if sheet not in self._headings and self._workbook.sheets[sheet]:
            with self.explained():
                self._headings[sheet] = old_report.heading(self._xml(sheet), self._reader)
        return self._headings.get(sheet, {})

    def mark_cell(self, sheet: str) -> Cell:
        return self._heading(sheet).get(MARK_CELL)

    def header(self, sheet: str, width: int) -> list[Cell]:
        cells = self._heading(sheet)
        return [cells.get(address(HEADER_ROW - 1, column)) for column in range(width)]

    def is_structure_protected(self) -> bool:
        return self._workbook.is_structure_protected

    def is_protected(self, sheet: str) -> bool:
        return is_protected(self._frame(sheet))

    def has_excel_table(self, sheet: str) -> bool:
        return has_excel_table(self._frame(sheet))

    def stray_cell(self, sheet: str, mark: Mark) -> str | None:
        with self.explained():
            xml = self._xml(sheet) if mark.rows >= seal.FEWEST_ROWS else None
            if xml and xml.is_sealed(self._package.crc(self._workbook.sheets[sheet])):
                self._frames[sheet] = xml.frame
                return None
            xml = self._xml(sheet)
            cell = old_report.stray_cell(xml, mark, self._reader)
            self._frames[sheet] = xml.frame
        if mark.version == 1:
            self._of_format_1.add(sheet)
        return cell

    @cached_property
    def _styles(self) -> Styles:
        return Styles(self._package, self._workbook.styles_part())

    def _put(self, sheet: str, row_xml: Iterator[bytes], is_sealed: bool = False) -> None:
        xml = with_rows(self._frame(sheet), row_xml)
        self._package.put(self._workbook.sheets[sheet], seal.sealed(xml) if is_sealed else xml)

    def _write_table(self, table: Table) -> None:
        name, workbook, zero = table.name, self._workbook, day_zero(self._workbook.date1904)
        is_new = name not in workbook.sheets
        if is_new:
            workbook.add_sheet(name, table.hidden, None if table.hidden else tab_after(name, self))
            self._added.add(name)
            workbook.define(name, "_xlnm.Print_Titles", f"${HEADER_ROW}:${HEADER_ROW}")
            self._frames[name] = self._package.tree(workbook.sheets[name])
        values = table.column_values()
        if table.after_row and not is_new:
            report_sheet.extend_filter(self._frame(name), table)
            above = report_sheet.down_to(self._xml(name), name, table.after_row)
        else:
            widths = look.column_widths(table, values)
            report_sheet.fit_frame(self._frame(name), table, widths)
            if name in self._of_format_1:
                report_sheet.turn_upright(self._frame(name), table, widths)
            above = report_sheet.heading_xml(table, self._styles, zero)
        is_sealed = not table.after_row and table.last_row >= seal.FEWEST_ROWS
        self._put(name, chain(above, report_sheet.body_xml(table, values, self._styles, zero)), is_sealed)
        workbook.define(name, "_xlnm._FilterDatabase", report_sheet.filter_range(self._frame(name)), hidden=True)

    def write(self, plan: Plan) -> bool:
        with self.explained():
            for table in plan.tables:
                self._write_table(table)
            for sheet in plan.stale:
                self._put(sheet, report_sheet.with_banner(self._xml(sheet), self._styles.number(look.ALARM)))
            for part in (self._workbook.sheets[sheet] for sheet in plan.formula_sheets):
                stored_values.refresh_sheet(self._package, part, plan.stored)
                stored_values.clear_charts(self._package, part, plan.formula_sheets)
            is_changed = self._package.is_changed
            if is_changed:
                self._workbook.ask_for_recalculation()
                self.data = self._package.zipped()
        return is_changed or self._is_replaced
