"""Types into a keeper's input sheet as he would: in his own styles, with his Tables, filters and formulas extended.

No cell is ever moved, so every formula, name, chart and comment still points where it did. Rows and columns count from
0.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from datetime import date
from functools import cached_property

from dipxl.model.grid import LAST_COLUMN, LAST_ROW, Grid, address, day_zero, letters
from dipxl.model.look import DATE_FORMAT
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.workbook.file.excel_tables import ExcelTable, tables_on, with_columns_renamed
from dipxl.workbook.file.markup import Element, add, child, coded, descendants, is_true, parse, remove, serialize
from dipxl.workbook.file.package import Package
from dipxl.workbook.file.sheet_xml import Box, EditableRows, SheetXml, box_of, cell_xml, with_rows
from dipxl.workbook.file.styles import Styles, is_date_format, number_formats
from dipxl.workbook.file.workbook import EditableBook

_BUILT_IN_NAMES = ("_xlnm._FilterDatabase", "_xlnm.Print_Area")
_ROW_LOOK = ("ht", "customHeight", "s", "customFormat")
#: The width that a hidden column has once it is shown again, if it had none of its own.
_HIDDEN_WIDTH = 9


class _KeepersStyles(Styles):
    """These are a workbook's styles, with a way to copy one of the keeper's under another number format."""

    def __init__(self, package: Package, part: str) -> None:
        super().__init__(package, part)
        self._add_defaults()
        self._codes = number_formats(self._root)
        self._copies: dict[tuple[int, str], int] = {}

    def suiting(self, style: int, value: Value) -> int:
        """The style given, unless it would show a date as a number or the reverse, or let Excel spoil `007`."""
        style = style if 0 <= style < len(self._codes) else 0
        code = self._codes[style]
        if isinstance(value, date):
            return style if is_date_format(code) else self.with_format(style, DATE_FORMAT)
        if isinstance(value, str):
            is_at_risk = code == "General" and value[:1] in "=+-@0123456789" and value != "-"
            return self.with_format(style, "@") if is_at_risk else style
        return self.with_format(style, "General") if value is not None and is_date_format(code) else style

    def with_format(self, style: int, code: str) -> int:
        """The number of a style that is like the one given, but has this number format."""
        if not 0 <= style < len(self._codes) or self._codes[style] == code:
            return style
        if (style, code) not in self._copies:
            original = self._root.findall("{*}cellXfs/{*}xf")[style]
            changes = [("numFmtId", str(self.format_id(code))), ("applyNumberFormat", "1")]
            self._copies[style, code], copy = self._append("cellXfs", "xf")
            copy.attrib.update([*original.items(), *changes])
            copy.extend(map(deepcopy, original))
            self._codes.append(code)
        return self._copies[style, code]


def _changed(cells: str, change: Callable[[Box], Box]) -> str:
    """A range, spelled as in a formula, after `change` has been applied to it."""
    box = box_of(cells)
    if not box or (new := change(box)) == box:
        return cells
    sign = "$" * cells.startswith("$")
    return f"{sign}{letters(new.left)}{sign}{new.top + 1}:{sign}{letters(new.right)}{sign}{new.bottom + 1}"


class _TableRanges:
    """These are the ranges that cover a sheet's table, which must grow with it: Tables, the filter, the print area."""

    def __init__(self, package: Package, part: str, frame: Element, position: int) -> None:
        """`position` is the sheet's place among the tabs."""
        self._package, self._frame, self._position = package, frame, position
        self._tables = [each.part for each in package.relationships(part) if each.kind == "table"]

    def fixed(self) -> Iterator[Box]:
        """The ranges where nothing can be typed: merged cells, and the totals row of an Excel Table."""
        yield from filter(None, (box_of(each.get("ref", "")) for each in descendants(self._frame, "mergeCell")))
        for table in map(self._package.tree, self._tables):
            if table.get("totalsRowCount", "0") != "0" and (box := box_of(table.get("ref", ""))):
                yield box._replace(top=box.bottom)

    def _stretch(self, change: Callable[[Box], Box]) -> None:
        """Apply a change to the ranges of the filter and the print area."""
        for each in self._frame.findall("{*}autoFilter"):
            box = box_of(each.get("ref", ""))
            tables = (box_of(self._package.tree(part).get("ref", "")) for part in self._tables)
            if box and any(table and table.overlaps(change(box)) for table in tables):
                return  # Excel does not allow a sheet's filter to reach into a Table.
            each.set("ref", _changed(each.get("ref", ""), change))
        workbook = next(each.part for each in self._package.relationships("") if each.kind == "officeDocument")
        for name in descendants(self._package.edit(workbook), "definedName"):
            if name.get("name") in _BUILT_IN_NAMES and name.get("localSheetId") == str(self._position):
                sheet, mark, cells = (name.text or "").rpartition("!")
                name.text = sheet + mark + _changed(cells, change)

    def _stretch_table(self, part: str, change: Callable[[Box], Box]) -> None:
        table = self._package.edit(part)
        for each in (table, *table.findall("{*}autoFilter")):
            each.set("ref", _changed(each.get("ref", ""), change))

    def grow_down(self, last: int, new_last: int) -> None:
        """Extend each range that reached the table's last row to the new one, dropdowns and conditional formats too."""

        def change(box: Box) -> Box:
            return box._replace(bottom=new_last) if box.top <= last <= box.bottom < new_last else box

        def of_the_body(box: Box) -> Box:
            return box if box.top == box.bottom else change(box)

        self._stretch(change)
        for part in self._tables:
            if self._package.tree(part).get("totalsRowCount", "0") == "0":
                self._stretch_table(part, change)
        for rule in descendants(self._frame, "dataValidation", "conditionalFormatting"):
            if areas := rule.get("sqref"):
                rule.set("sqref", " ".join(_changed(cells, of_the_body) for cells in areas.split()))
            for newer in rule.findall("{*}sqref"):
                newer.text = " ".join(_changed(cells, of_the_body) for cells in (newer.text or "").split())

    def grow_right(self, header_row: int, column: int, header: str) -> None:
        """Extend each range that reached the table's last column over a new one."""

        def change(box: Box) -> Box:
            return (
                box._replace(right=column) if box.top <= header_row <= box.bottom and box.right == column - 1 else box
            )

        self._stretch(change)
        for part in self._tables:
            table = self._package.tree(part)
            box, columns = box_of(table.get("ref", "")), table.find("{*}tableColumns")
            if box and columns is not None and box.top == header_row and change(box) != box:
                self._stretch_table(part, change)
                number = max((int(each.get("id", "0")) for each in columns), default=0) + 1
                add(columns, "tableColumn", id=number, name=coded(header))
                columns.set("count", str(len(columns)))


class InputBook(EditableBook):
    """An InputBook is a workbook opened for typing in. FileBook must already have read it without complaint."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        #: Each Excel Table whose headers were typed over, with their new names by the old ones in lower case.
        self.renamed: list[tuple[ExcelTable, dict[str, str]]] = []

    @cached_property
    def styles(self) -> _KeepersStyles:
        return _KeepersStyles(self.package, self.workbook.styles_part())

    def saved(self) -> bytes:
        """The bytes of the workbook with its edits, and with every formula following a Table's renamed columns."""
        data = super().saved()
        for table, names in self.renamed:
            book = EditableBook(data)
            for part, xml in with_columns_renamed(book.package, book.workbook, table, names):
                book.package.put(part, [xml])
            data = book.package.zipped()
        return data


class TypedSheet:
    """A TypedSheet is a sheet to type in, with a table from `header_row` to `last_row`. It is added if missing."""

    def __init__(self, book: InputBook, grid: Grid, header_row: int, last_row: int) -> None:
        self._book, self._grid, self._header_row, self._last_row = book, grid, header_row, last_row
        package, workbook = book.package, book.workbook
        is_new = grid.name not in workbook.sheets
        if is_new:
            workbook.add_sheet(grid.name, hidden=False)
        self._part = workbook.sheets[grid.name]
        xml = SheetXml(iter([serialize(package.tree(self._part))]) if is_new else package.stream(self._part))
        self._rows, self._frame = EditableRows(xml), xml.frame
        self._ranges = _TableRanges(package, self._part, self._frame, list(workbook.sheets).index(grid.name))
        self._width = max(map(len, grid.rows), default=0)
        #: For each column that was added, the one whose look it takes.
        self._added: dict[int, int] = {}
        self._is_changed = False
        #: The columns in which a value was typed under the header.
        self._filled: set[int] = set()
        self._tables = {table: table.headers for table in tables_on(package, self._part)}

    @cached_property
    def _fixed(self) -> dict[int, list[Box]]:
        """By row, the ranges where nothing can be typed, array formulas included."""
        arrays = (
            box_of(each.get("ref", "")) for each in self._rows.spread_formulas.values() if each.get("t") != "shared"
        )
        by_row = defaultdict(list)
        for box in (*self._ranges.fixed(), *filter(None, arrays)):
            for row in range(box.top, min(box.bottom + 1, LAST_ROW)):
                by_row[row].append(box)
        return dict(by_row)

    def is_fixed(self, row: int, column: int) -> bool:
        """True for a formula, or a cell that is merged with others."""
        cell = self._rows.cells(row).get(column)
        is_formula = cell is not None and cell.find("{*}f") is not None
        return is_formula or any(box.left <= column <= box.right for box in self._fixed.get(row, ()))

    @cached_property
    def formula_columns(self) -> set[int]:
        """The columns with one formula filled down to the table's last row."""
        last = self._last_row
        above = self._rows.formulas(last - 1, last) if last > self._header_row + 1 else {}
        return {
            column for column, text in self._rows.formulas(last, last).items() if text and above.get(column) == text
        }

    def _column_element(self, column: int) -> Element | None:
        columns = self._frame.iterfind("{*}cols/{*}col")
        return next(
            (each for each in columns if int(each.get("min", "0")) <= column + 1 <= int(each.get("max", "0"))), None
        )

    def _style(self, row: int, column: int) -> int:
        """The number of the style that a value typed in this cell would get."""
        cells, whole_row = self._rows.cells(row), self._rows.find(row)
        if column in cells:
            return int(cells[column].get("s", "0"))
        if column in self._added:
            return self._book.styles.with_format(self._style(row, self._added[column]), "General")
        if whole_row is not None and whole_row.get("s"):
            return int(whole_row.get("s", "0"))
        whole_column = self._column_element(column)
        return 0 if whole_column is None else int(whole_column.get("style", "0"))

    def _check_not_in_query(self, row: int, column: int) -> None:
        """Refuse a cell of a Table that a query fills. Such a Table cannot grow, and a refresh would erase the cell."""
        for table in self._tables:
            if table.is_query and table.box.holds(row, column):
                raise Refusal(
                    f"The Table {table.name} on {self._grid.name} is filled by a query, and its next refresh would "
                    "erase whatever dipxl typed there. Make the change in the query's source, or choose Table Design > "
                    "Unlink."
                )

    def _in_tables(self, row: int, column: int, value: Value) -> Value:
        """Keep any Table right that has this cell, and return what to type. A header is text, and names its column."""
        self._check_not_in_query(row, column)
        for table in (table for table in self._tables if table.box.holds(row, column)):
            if table.has_header and row == table.box.top:
                value = "" if value is None else str(value)
                table.rename(column, value)
            elif value is not None:
                table.note_data()
        return value

    def _check_headers(self) -> None:
        """Refuse headers that Excel does not allow in a Table, and have formulas follow those that have changed."""
        for table, old in self._tables.items():
            new = table.headers
            if new != old and ("" in new or len(set(map(str.casefold, new))) < len(new)):
                raise Refusal(
                    f"{self._grid.name} is the Excel Table {table.name}, so each of its columns needs a header, and no "
                    "two may be alike. Choose another."
                )
            if names := {was.casefold(): now for was, now in zip(old, new, strict=False) if was != now}:
                self._book.renamed.append((table, names))

    def _put(self, row: int, values: Mapping[int, Value], styles: Mapping[int, int]) -> list[Element]:
        """Put values in a row, and return their cells. Values and styles go by column, from the left."""
        suiting, zero, xml = self._book.styles.suiting, day_zero(self._book.workbook.date1904), []
        for column, value in values.items():
            value = self._in_tables(row, column, value)
            xml.append(f'<c r="{address(row, column)}{cell_xml(value, suiting(styles[column], value), zero)}')
            if value is not None and row > self._header_row:
                self._filled.add(column)
        cells = list(parse(f"<row>{''.join(xml)}</row>"))
        if cells:
            self._rows.put(row, *cells)
            self._is_changed = True
        return cells

    def type(self, row: int, column: int, value: Value) -> None:
        """Type a value in a cell, unless the cell `is_fixed`."""
        if not self.is_fixed(row, column):
            self._put(row, {column: value}, {column: self._style(row, column)})

    def add_column(self, header: str, width: int, style: int | None = None) -> int:
        """Add a column right of all others, and return it. Without a style, its header looks like the last one."""
        row, column = self._header_row, self._width
        self._check_not_in_query(row, column - 1)
        while self.is_fixed(row, column):
            column += 1
        if column >= LAST_COLUMN:
            raise Refusal(f"{self._grid.name} has no room for a {header} column. Clear its last columns.")
        headers = self._grid.rows[row] if row < len(self._grid.rows) else ()
        if filled := [at for at, cell in enumerate(headers) if cell is not None]:
            self._added[column] = filled[-1]
        self._width = column + 1
        style = self._style(row, self._added.get(column, column)) if style is None else style
        self._put(row, {column: header}, {column: style})
        self._ranges.grow_right(row, column, header)
        if self._column_element(column) is None:
            self._set_width(column, max(width, len(header) + 4))
        return column

    def _set_width(self, column: int, width: int) -> None:
        columns = child(self._frame, "cols", ("cols", "sheetData"))
        add(columns, "col", min=column + 1, max=column + 1, width=width, customWidth=1)
        columns[:] = sorted(columns, key=lambda each: int(each.get("min", "0")))

    def retire_column(self, column: int) -> None:
        """Clear an empty column's header, and hide it unless a title or a note stands in it.

        Every column of an Excel Table must have a header, so there it gets one that means nothing.
        """
        is_in_a_table = any(table.box.holds(self._header_row, column) for table in self._tables)
        self.type(self._header_row, column, f"Unused {letters(column)}" if is_in_a_table else None)
        others = (row for number, row in enumerate(self._grid.rows) if number != self._header_row)
        if not any(column < len(row) and row[column] is not None for row in others):
            self._hide(column)

    def _hide(self, column: int) -> None:
        if self._column_element(column) is None:
            self._set_width(column, _HIDDEN_WIDTH)
        self._own_element(column).set("hidden", "1")

    def _unfold(self, column: int) -> None:
        """Open a folded column that gets its first value, which the keeper would not otherwise know to look for."""
        found = self._column_element(column)
        if found is not None and is_true(found.get("hidden")) and found.get("outlineLevel", "0") != "0":
            body = self._grid.rows[self._header_row + 1 :]
            if not any(column < len(row) and row[column] is not None for row in body):
                del self._own_element(column).attrib["hidden"]

    def _own_element(self, column: int) -> Element:
        """The element that describes a column, once any others that shared it have been given their own."""
        columns = child(self._frame, "cols", ("cols", "sheetData"))
        shared = self._column_element(column)
        assert shared is not None
        for first, last in ((int(shared.get("min", "0")), column), (column + 2, int(shared.get("max", "0")))):
            if first <= last:
                add(columns, "col").attrib.update({**shared.attrib, "min": str(first), "max": str(last)})
        shared.attrib.update({"min": str(column + 1), "max": str(column + 1)})
        columns[:] = sorted(columns, key=lambda each: int(each.get("min", "0")))
        return shared

    def _is_free(self, row: int, needed: Collection[int]) -> bool:
        """True if the row is empty, but for the table's own formulas filled down in advance."""
        formulas = self._rows.formulas(row, row)
        expected = self._rows.formulas(self._last_row, row) if formulas else {}
        values = self._grid.rows[row] if row < len(self._grid.rows) else ()
        return (
            row not in self._fixed
            and all(text and expected.get(column) == text and column not in needed for column, text in formulas.items())
            and all(value is None or column in formulas for column, value in enumerate(values))
        )

    def add_rows(self, rows: Sequence[Mapping[int, Value]], needed: Collection[int]) -> int:
        """Type rows straight under the table or, if notes or totals are in the way, under those.

        `needed` are the columns that must hold values; in the others, formulas are filled down.
        Returns the first new row.
        """
        last = self._last_row
        for column in needed:
            self._check_not_in_query(last, column)
        first = end = last + 1
        while end - first < len(rows):
            if end >= LAST_ROW:
                raise Refusal(f"{self._grid.name} has no room for more rows: a sheet ends at row {LAST_ROW:,}.")
            first, end = first if self._is_free(end, needed) else end + 1, end + 1
        filled_down = self.formula_columns - set(needed)
        has_body = last > self._header_row
        columns = {column for row in rows for column in row} | set(self._rows.cells(last) if has_body else ())
        styles = {column: self._style(last if has_body else first, column) for column in columns}
        look = [(key, value) for key, value in self._rows.row(last).items() if has_body and key in _ROW_LOOK]
        for number, row in enumerate(rows, first):
            self._rows.row(number).attrib.update(look)
            self._rows.row(number).attrib.pop("hidden", "")
            there = self._rows.formulas(number, number)
            formulas = self._rows.formulas(last, number) if filled_down else {}
            values = {
                column: None if column in filled_down else row.get(column)
                for column in sorted(columns - there.keys())
                if column in filled_down or styles[column] or row.get(column) is not None
            }
            for column, cell in zip(values, self._put(number, values, styles), strict=True):
                if column in filled_down:
                    add(cell, "f").text = formulas[column]
        if first == last + 1:
            self._ranges.grow_down(last, end - 1)
        return first

    def save(self) -> None:
        if self._is_changed:
            self._check_headers()
            for column in sorted(self._filled):
                self._unfold(column)
            remove(self._frame, "dimension")
            self._book.package.put(self._part, with_rows(self._frame, self._rows.xml()))
