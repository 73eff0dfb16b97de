"""The Book protocol for a closed workbook file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain

from dipxl.model import look
from dipxl.model.grid import Cell, Grid, address, day_zero
from dipxl.model.mark import MARK_CELL, Mark, mark_text
from dipxl.model.problems import FROM_BACKUPS, Refusal
from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.book import DefinedName, EarlyCheck, Fit, Plan
from dipxl.workbook.file import excel_tables, keepers_cells, old_report, report_sheet, seal, stored_values
from dipxl.workbook.file.cells import CellReader
from dipxl.workbook.file.markup import Damaged, Element, is_true, remove
from dipxl.workbook.file.package import Package, TooBig
from dipxl.workbook.file.sheet_xml import Box, SheetXml, has_excel_table, is_protected, with_rows
from dipxl.workbook.file.styles import Styles
from dipxl.workbook.file.workbook import EditableBook, Workbook, quoted_sheet
from dipxl.workbook.keepers_columns import HeldBack, KeepersCell, Place
from dipxl.workbook.ownership import tab_after
from dipxl.workbook.references import area_down_to

#: The comment on each report's defined name, which tells it from one of the keeper's.
_SIGNATURE = "Kept by dipxl: each Update fits this name to its report."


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
        self._strays: dict[tuple[str, Mark], str | None] = {}
        self._added: set[str] = set()
        self._his: dict[str, keepers_cells.KeepersCells] = {}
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

    def opened(self) -> EditableBook:
        """The workbook, for edits that `write` will save. Reading goes on giving the sheets as they were."""
        return EditableBook(self._workbook)

    def forget_stored_values(self, sheet: str) -> None:
        """Have `write` save a sheet with no stored value for any of its formulas."""
        with self.explained():
            stored_values.forget(self._package, self._workbook.sheets[sheet])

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

    def title(self, sheet: str) -> Cell:
        return self._heading(sheet).get("A1")

    def header(self, sheet: str, width: int) -> list[Cell]:
        cells = self._heading(sheet)
        return [cells.get(address(HEADER_ROW - 1, column)) for column in range(width)]

    def is_structure_protected(self) -> bool:
        return self._workbook.is_structure_protected

    def is_protected(self, sheet: str) -> bool:
        return is_protected(self._frame(sheet))

    def is_locked(self, sheet: str) -> bool:
        return False

    def is_hidden(self, sheet: str, column: int) -> bool:
        with self.explained():
            return any(
                is_true(each.get("hidden")) and int(each.get("min", "0")) <= column + 1 <= int(each.get("max", "0"))
                for each in self._frame(sheet).iterfind("{*}cols/{*}col")
            )

    def _excel_tables(self, sheet: str) -> list[excel_tables.ExcelTable]:
        return excel_tables.tables_on(self._package, self._workbook.sheets.get(sheet, ""))

    @cached_property
    def _table_names(self) -> set[str]:
        names = set()
        for sheet in self._workbook.sheets:
            with suppress(Damaged, TooBig):  # No rating depends on the keeper's own sheets.
                names |= {table.name.casefold() for table in self._excel_tables(sheet)}
        return names

    def defined_name(self, name: str) -> DefinedName | None:
        found = self._workbook.name_element(name)
        if name.casefold() in self._table_names or (found is not None and "localSheetId" in found.attrib):
            return DefinedName("")
        return None if found is None else DefinedName(found.text or "", found.get("comment") == _SIGNATURE)

    def keepers_cells(self, sheet: str, mark: Mark) -> dict[Place, KeepersCell]:
        if not self.stray_cell(sheet, mark):
            return {}
        with self.explained():
            self._his[sheet] = keepers_cells.KeepersCells(self._xml(sheet), mark)
            return self._his[sheet].typed()

    def _table_headers(self, table: Table, fit: Fit) -> list[str]:
        """The headers of the Excel Table that the keeper has made of a report. Empty if he has made none."""
        found = self._excel_tables(table.name)
        if not (found and fit.old):
            return []
        for other in found[1:]:
            why = f"is in a second Table on the sheet, {other.name}. Move that to a sheet of your own"
            raise HeldBack((other.box.top, other.box.left), why)
        row = self.header(table.name, found[0].box.right + 1)
        return excel_tables.report_headers(found[0], table.headers, fit.old.columns, row)

    def check_fit(self, table: Table, fit: Fit) -> None:
        with self.explained():
            if headers := self._table_headers(table, fit):
                excel_tables.check_dropped(self._package, self._workbook, self._excel_tables(table.name)[0], headers)
            if fit.beside.before:
                part = self._workbook.sheets[table.name]
                keepers_cells.check_moves(self._package, part, self._frame(table.name), fit.beside)

    def has_excel_table(self, sheet: str) -> bool:
        return has_excel_table(self._frame(sheet))

    def stray_cell(self, sheet: str, mark: Mark) -> str | None:
        if (sheet, mark) not in self._strays:
            self._strays[sheet, mark] = self._search(sheet, mark)
        return self._strays[sheet, mark]

    def _search(self, sheet: str, mark: Mark) -> str | None:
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

    def _write_table(self, table: Table, fit: Fit) -> None:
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
            self._fit_frame(table, fit, look.column_widths(table, values))
            above = report_sheet.heading_xml(table, self._styles, zero)
        rows: Iterator[bytes] = chain(above, report_sheet.body_xml(table, values, self._styles, zero))
        if fit.beside.before:
            rows = keepers_cells.joined(rows, self._his[name].xml(fit.beside, table.last_row))
        is_sealed = not table.after_row and table.last_row >= seal.FEWEST_ROWS and not fit.beside.before
        self._put(name, rows, is_sealed)
        if has_excel_table(self._frame(name)):
            workbook.undefine(name, "_xlnm._FilterDatabase")
        else:
            workbook.define(name, "_xlnm._FilterDatabase", report_sheet.filter_range(self._frame(name)), hidden=True)

    def _fit_frame(self, table: Table, fit: Fit, widths: list[float]) -> None:
        """Fit all but the cells of a sheet to the report that replaces its old one: Table, filter and names too."""
        name, frame, headers = table.name, self._frame(table.name), self._table_headers(table, fit)
        box = Box(HEADER_ROW - 1, 0, max(table.last_row - 1, HEADER_ROW), fit.width(table) - 1)
        if headers:
            self._excel_tables(name)[0].resize(box._replace(right=len(headers) - 1), headers)
        report_sheet.fit_frame(frame, table, widths, fit.old.columns if fit.old else 0, 0 if headers else box.right + 1)
        report_sheet.set_rules(frame, table, self._styles)
        if name in self._of_format_1:
            report_sheet.turn_upright(frame, table, widths)
        if fit.old and fit.beside.before:
            remove(frame, "dimension")
            keepers_cells.follow(frame, fit.beside, fit.old.rows, table.last_row)
        if fit.old and fit.old.is_missing:
            self._workbook.define(name, "_xlnm.Print_Titles", f"${HEADER_ROW}:${HEADER_ROW}")
        if table.range_name:
            cells = box._replace(right=fit.named_width(table) - 1).absolute
            self._workbook.define_for_all(table.range_name, f"{quoted_sheet(name)}!{cells}", _SIGNATURE)

    def _write_banner(self, sheet: str, words: str) -> None:
        for table in self._excel_tables(sheet):
            if table.box.holds(0, 0):
                raise Refusal(
                    f"The Table {table.name} takes in the title of {sheet}. Choose Table Design > Convert to Range, "
                    f"and make it from row {HEADER_ROW} down. Then Update again. {self.name} was not changed."
                )
        self._put(sheet, report_sheet.with_banner(self._xml(sheet), words, self._styles.number(look.ALARM)))

    def write(self, plan: Plan) -> bool:
        with self.explained():
            for table in plan.tables:
                self._write_table(table, plan.fits.get(table.name, Fit()))
            for sheet in plan.stale:
                self._write_banner(sheet, plan.banners.get(sheet, look.NOT_UPDATED))
            for name, sheet in plan.flags.items():
                self._workbook.define_for_all(name, f"{quoted_sheet(sheet)}!$A${HEADER_ROW - 1}", _SIGNATURE)
            for sheet, row in plan.printed_rows.items():
                if area := area_down_to(self._workbook.defined_names(sheet).get("_xlnm.Print_Area", ""), row):
                    self._workbook.define(sheet, "_xlnm.Print_Area", area)
            for part in (self._workbook.sheets[sheet] for sheet in plan.formula_sheets):
                stored_values.refresh_sheet(self._package, part, plan.stored)
                stored_values.clear_charts(self._package, part, plan.formula_sheets)
            is_changed = self._package.is_changed
            if is_changed:
                self._workbook.ask_for_recalculation()
                self.data = self._package.zipped()
        return is_changed or self._is_replaced
