"""x"""

from functools import cached_property

from dipxl.books.file.markup import add, child, descendants, parse, remove
from dipxl.books.file.sheet_xml import SHEET_ORDER, Box, EditableRows, SheetXml, box_of, cell_xml, with_rows
from dipxl.books.file.workbook import EditableBook
from dipxl.model.grid import LAST_COLUMN, LAST_ROW, address, day_zero
from dipxl.model.look import Style
from dipxl.model.table import Value


def _box(cells: str) -> Box:
    """A range that cannot be read is taken for the whole sheet, so that nothing is put over it."""
    left, _, right = cells.replace("$", "").partition(":")
    if left.isalpha() and right.isalpha():
        cells = f"{left}1:{right}{LAST_ROW}"
    return box_of(cells) or Box(0, 0, LAST_ROW - 1, LAST_COLUMN - 1)


def _overlap(one: Box, other: Box) -> bool:
    return one.top <= other.bottom and other.top <= one.bottom and one.left <= other.right and other.left <= one.right


class SheetEditor:
    def __init__(self, book: EditableBook, sheet: str) -> None:
        self._book, self._part = book, book.workbook.sheets[sheet]
        xml = SheetXml(book.package.stream(self._part))
        self._rows, self._frame = EditableRows(xml), xml.frame
        #: How many dropdowns and hints were added or lengthened.
        self.rules_added = 0
        self._has_new_cells = False

    @cached_property
    def _ruled(self) -> list[Box]:
        """The cells with a validation, of the usual kind or of Excel 2010's."""
        rules = descendants(self._frame, "dataValidation")
        return [_box(each) for rule in rules for each in (rule.get("sqref") or rule.findtext("{*}sqref") or "").split()]

    def add_rule(self, box: Box, source: str = "", hint: tuple[str, str] | None = None) -> None:
        """A dropdown, a hint or both, unless any of the cells has a rule already. It blocks nothing that is typed."""
        if not (source or hint) or any(_overlap(box, each) for each in self._ruled):
            return
        rules = child(self._frame, "dataValidations", SHEET_ORDER)
        ends = dict.fromkeys((address(box.top, box.left), address(box.bottom, box.right)))
        rule = add(rules, "dataValidation", sqref=":".join(ends), allowBlank=1)
        if hint:
            rule.attrib.update(showInputMessage="1", promptTitle=hint[0], prompt=hint[1])
        if source:
            rule.set("type", "list")
            add(rule, "formula1").text = source
        rules.set("count", str(len(rules)))
        self.rules_added += 1

    def lengthen_dropdown(self, old: str, new: str) -> None:
        """Give a new source to any dropdown that has just the old one."""
        for source in self._frame.iterfind("{*}dataValidations/{*}dataValidation/{*}formula1"):
            if source.text == old:
                source.text = new
                self.rules_added += 1

    def is_free(self, box: Box) -> bool:
        """True if no cell there has a value or a formula, or is merged."""
        if any(_overlap(box, _box(each.get("ref", ""))) for each in descendants(self._frame, "mergeCell")):
            return False
        cells = (each for row in range(box.top, box.bottom + 1) for each in self._rows.cells(row).items())
        return not any(len(cell) for column, cell in cells if box.left <= column <= box.right)

    def put(self, row: int, column: int, value: Value, style: Style) -> None:
        """Only where it `is_free`."""
        content = cell_xml(value, self._book.styles.number(style), day_zero(self._book.workbook.date1904))
        self._rows.put(row, parse(f'<c r="{address(row, column)}{content}'))
        self._has_new_cells = True

    def set_width(self, column: int, width: float) -> None:
        """Unless the keeper has set one."""
        columns = child(self._frame, "cols", SHEET_ORDER)
        if not any(int(each.get("min", "0")) <= column + 1 <= int(each.get("max", "0")) for each in columns):
            add(columns, "col", min=column + 1, max=column + 1, width=width, customWidth=1)
            columns[:] = sorted(columns, key=lambda each: int(each.get("min", "0")))

    def save(self) -> bool:
        """Returns False if nothing was added, and then the sheet stays byte for byte."""
        if self._has_new_cells:
            remove(self._frame, "dimension")
        elif not self.rules_added:
            return False
        self._book.package.put(self._part, with_rows(self._frame, self._rows.xml()))
        return True
