"""A stand-in for Excel's object model, with the habits that make Excel hard to drive.

Capitalised names are Excel's own, and each use of one counts as a call. The rest is for the tests.
Rows and columns count from 1. Formulas are not worked out: each keeps the value that it was given.
"""

import re
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import openpyxl
from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.workbook.defined_name import DefinedName

from tests.excel.languages import ENGLISH

ERROR_NUMBERS = {"#DIV/0!": 2007, "#VALUE!": 2015, "#REF!": 2023, "#NAME?": 2029, "#N/A": 2042, "#SPILL!": 2045}
AUTOMATIC, MANUAL = -4105, -4135


class ExcelError(Exception):
    """Shaped like pywin32's com_error."""

    hresult, details = -2147352567, (0, "Excel", "", None, 0, -2146827284)

    def __init__(self, message=""):
        super().__init__(self.hresult, message, self.details, None)

    def __str__(self):
        return self.args[1]


class Rejected(ExcelError):
    """What every call gets while a cell is being edited or a dialog is open."""

    hresult, details = -2147418111, None


def bare(passed):
    """An argument without the wrapper that xlwings puts round it."""
    return getattr(passed, "_inner", passed)


def _no_such_name(*_):
    raise ExcelError("unknown name")


class Error(NamedTuple):
    shown: str


class Com:
    excel = None
    _oleobj_ = SimpleNamespace(GetIDsOfNames=_no_such_name)

    def __getattribute__(self, name):
        if name[0].isupper():
            self.excel.called(name)
        return object.__getattribute__(self, name)

    def __setattr__(self, name, value):
        if name[0].isupper():
            self.excel.called(f"{name}=")
            if not hasattr(type(self), name):
                raise ExcelError(f"{type(self).__name__} has no {name}")
        object.__setattr__(self, name, value)


class Collection(Com):
    def __init__(self, excel, items, parent=None):
        self.excel, self.items, self.parent = excel, items, parent

    Count = property(lambda self: len(self.items))
    Parent = property(lambda self: self.parent)

    def __iter__(self):
        return iter(list(self.items))

    def __call__(self, key):
        self.excel.called("Item")
        if isinstance(key, int):
            return self.items[key - 1]
        for each in self.items:
            if each.name.lower() == key.lower():
                return each
        raise ExcelError(f"there is no {key}")

    def Add(self, Before=None):
        """As many sheets as there are tabs selected."""
        book = self.parent
        if book.is_protected:
            raise ExcelError("the workbook is protected")
        for _ in range(book.selected_tabs):
            book.active = Sheet(book, f"Sheet{len(self.items) + 1}")
            self.items.insert(self.items.index(bare(Before)) if Before else len(self.items), book.active)
        return book.active

    def Open(self, name, *_):
        book = Workbook(self.excel, Path(name))
        book.was_opened_by_dipxl = True
        self.excel.on_open(book)
        return book


class Excel(Com):
    ScreenUpdating = EnableEvents = DisplayAlerts = True
    Calculation, StatusBar, Hwnd, Version = AUTOMATIC, False, 1, "16.0"
    #: Each language's Excel keeps its own word for History.
    reserved_name = "verlauf"
    language = ENGLISH
    #: What a Mac says of a range that is partly merged, and whether it answers for every cell of a range at once.
    partly_merged, answers_for_every_cell = None, True

    def __init__(self):
        self.excel, self.books, self.alerts = self, [], []
        self.calls, self.cells_read, self.calculations = Counter(), 0, 0
        #: Told the name of each call before it is made. It may raise.
        self.on_call = lambda name: None
        self.on_open = lambda book: None

    def called(self, name):
        self.calls[name] += 1
        self.on_call(name)

    def settings(self):
        return self.ScreenUpdating, self.EnableEvents, self.DisplayAlerts, self.Calculation, self.StatusBar

    Workbooks = property(lambda self: Collection(self, self.books))
    ActiveWorkbook = property(lambda self: self.books[0])
    ActiveSheet = property(lambda self: self.books[0].active)

    def Calculate(self):
        self.calculations += 1
        for sheet in (sheet for book in self.books for sheet in book.sheets):
            sheet.values |= sheet.uncalculated
            sheet.uncalculated.clear()

    def Evaluate(self, formula):
        found = re.fullmatch(r"(COUNTA|SUMPRODUCT\(--ISERROR)\('\[(.*)\](.*)'!([$A-Z0-9:]+)\)+", formula)
        book = next(book for book in self.books if book.name == found[2])
        cells = book[found[3].replace("''", "'")].at(found[4])
        held = [value for place, value in cells.sheet.values.items() if cells.covers(place)]
        return float(len(held) if found[1] == "COUNTA" else sum(isinstance(value, Error) for value in held))


class Workbook(Com):
    def __init__(self, excel, path):
        self.excel, self.path, self.name, self.full_name = excel, path, path.name, str(path)
        self.is_read_only, self.selected_tabs, self.was_opened_by_dipxl = False, 1, False
        typed, stored = openpyxl.load_workbook(path), openpyxl.load_workbook(path, data_only=True)
        self.zero = typed.epoch
        self.is_protected = bool(typed.security and typed.security.lockStructure)
        #: Each is taken to stand before all the worksheets.
        self.charts = [SimpleNamespace(Name=sheet.title) for sheet in typed.chartsheets]
        self.sheets = [Sheet(self, sheet.title).load(sheet, stored[sheet.title]) for sheet in typed.worksheets]
        self.names = {name: f"={each.attr_text}" for name, each in typed.defined_names.items()}
        self.active = self.sheets[0]
        self.owner_file = path.with_name(f"~${path.name}")
        excel.books.append(self)

    def __getitem__(self, name):
        return next(sheet for sheet in self.sheets if sheet.name == name)

    def save(self):
        """As the keeper would."""
        saved = openpyxl.Workbook()
        saved.epoch = self.zero
        saved.remove(saved.active)
        for sheet in self.sheets:
            sheet.save(saved.create_sheet(sheet.name))
        for name, formula in self.names.items():
            saved.defined_names[name] = DefinedName(name, attr_text=formula[1:])
        saved.save(self.path)

    def Save(self):
        assert self.was_opened_by_dipxl, "a keeper's workbook must never be saved for him"
        self.save()

    def Close(self, SaveChanges):
        assert self.was_opened_by_dipxl, "a keeper's workbook must never be closed for him"
        self.excel.books.remove(self)
        self.owner_file.unlink(missing_ok=True)

    Name = property(lambda self: self.name)
    FullName = property(lambda self: self.full_name)
    Path, FileFormat = property(lambda self: str(self.path.parent)), 51
    ReadOnly = property(lambda self: self.is_read_only)
    ProtectStructure = property(lambda self: self.is_protected)
    Date1904 = property(lambda self: self.zero.year == 1904)
    Application = property(lambda self: self.excel)
    Worksheets = property(lambda self: Collection(self.excel, self.sheets, self))
    Charts = property(lambda self: Collection(self.excel, self.charts))
    ActiveSheet = property(lambda self: self.active)

    @property
    def Names(self):
        return Collection(self.excel, [SimpleNamespace(name=name, RefersTo=text) for name, text in self.names.items()])

    def Windows(self, index):
        """A window's settings are those of whichever sheet is in front."""
        return Settings(self.excel, lambda name, value: self.active.window.__setitem__(name, value))

    def Activate(self):
        self.excel.books.sort(key=lambda book: book is not self)


class Settings(Com):
    """Something of which the door only sets properties, such as a Font."""

    def __init__(self, excel, keep):
        self.excel, self.keep = excel, keep

    def __setattr__(self, name, value):
        if name[0].isupper():
            self.excel.called(f"{name}=")
            self.keep(name, value)
        else:
            object.__setattr__(self, name, value)


class PageSetup(Settings):
    def __init__(self, excel, page):
        super().__init__(excel, page.__setitem__)
        self.page = page

    PrintArea = property(lambda self: self.page.get("PrintArea", ""))


class Sorter(Com):
    """A sheet's Sort, which stands for its SortFields too. It sorts upwards by one column, with no header."""

    Header = Orientation = MatchCase = None
    SortFields = property(lambda self: self)

    def __init__(self, excel):
        self.excel, self.keys, self.cells = excel, [], None

    def Clear(self):
        self.keys = []

    def Add(self, Key, SortOn, Order):
        assert (SortOn, Order) == (0, 1)
        self.keys.append(bare(Key).left)

    def SetRange(self, cells):
        self.cells = bare(cells)

    def Apply(self):
        assert (self.Header, self.Orientation) == (2, 1)
        self.cells.sort_by(*self.keys)


class Sheet(Com):
    def __init__(self, book, name):
        self.excel, self.book, self.name = book.excel, book, name
        self.values, self.formulas, self.uncalculated, self.looks = {}, {}, {}, defaultdict(dict)
        self.merges, self.tables, self.links, self.hidden_columns = [], [], set(), set()
        self.filter, self.filtered_rows, self.arrays, self.outline = None, set(), set(), {}
        self.widths, self.heights, self.window, self.page, self.tab = {}, {}, {}, {}, {}
        self.is_visible, self.is_protected, self.sorter = True, False, Sorter(self.excel)
        #: Called before several of its cells are read at once, so that a test can have its formulas worked out.
        self.on_read = lambda: None

    def load(self, typed, stored):
        for place, cell in typed._cells.items():
            value = stored.cell(*place).value
            if cell.data_type == "f":
                self.formulas[place] = getattr(cell.value, "text", cell.value)
                if hasattr(cell.value, "ref"):
                    self.arrays.update(self.at(cell.value.ref).places())
            if isinstance(value, date):
                value = (value - self.book.zero) / timedelta(1)
            if value is not None:
                is_error = stored.cell(*place).data_type == "e"
                self.values[place] = Error(value) if is_error else float(value) if type(value) is int else value
            if cell.number_format != "General":
                self.looks[place]["NumberFormat"] = cell.number_format
            if cell.hyperlink:
                self.links.add(place)
        self.merges = [self.at(str(merge)) for merge in typed.merged_cells.ranges]
        hidden = (each for each in typed.column_dimensions.values() if each.hidden)
        self.hidden_columns = {column for each in hidden for column in range(each.min, each.max + 1)}
        if typed.print_area:
            self.page["PrintArea"] = typed.print_area.rpartition("!")[2]
        self.filter, self.tables = typed.auto_filter.ref, list(typed.tables)
        self.is_visible, self.is_protected = typed.sheet_state == "visible", typed.protection.sheet
        return self

    def save(self, sheet):
        for place in self.values.keys() | self.formulas.keys():
            value = self.values.get(place, self.formulas.get(place))
            cell = sheet.cell(*place, value.shown if isinstance(value, Error) else value)
            if place in self.values and isinstance(value, str):
                cell.data_type = "s"
            cell.number_format = self.format_of(place)
        for merge in self.merges:
            sheet.merge_cells(merge.address)
        for column in self.hidden_columns:
            sheet.column_dimensions[get_column_letter(column)].hidden = True
        sheet.sheet_state = "visible" if self.is_visible else "hidden"

    def at(self, address):
        left, top, right, bottom = range_boundaries(address)
        return Range(self, top or 1, left, bottom or 1_048_576, right)

    def __getitem__(self, address):
        return self.values.get(self.at(address).corner)

    def __setitem__(self, address, value):
        """Puts a value there exactly as it is."""
        self.values[self.at(address).corner] = value

    def put_formula(self, address, formula, value):
        self.formulas[self.at(address).corner], self[address] = formula, value

    def format_of(self, place):
        return self.looks.get(place, {}).get("NumberFormat", "General")

    def _rename(self, name):
        if name.lower() in [each.name.lower() for each in self.book.sheets] + [c.Name for c in self.book.charts]:
            raise ExcelError("that name is taken")
        if name.lower() == self.excel.reserved_name:
            raise ExcelError(f"{name} is a reserved name")
        self.name = name

    def _set_visible(self, is_visible):
        if self.book.is_protected:
            raise ExcelError("the workbook is protected")
        self.is_visible = bool(is_visible)
        if not is_visible and self.book.active is self:
            self.book.active = self.book.sheets[0]

    def _remove_filter(self, is_on):
        assert not is_on, "Excel only lets it be turned off"
        if self.filter:
            self.filter, self.filtered_rows = None, set()

    Name = property(lambda self: self.name, _rename)
    Visible = property(lambda self: -self.is_visible, _set_visible)
    AutoFilterMode = property(lambda self: bool(self.filter), _remove_filter)
    FilterMode = property(lambda self: bool(self.filtered_rows))
    Sort = property(lambda self: self.sorter)
    ProtectContents = property(lambda self: self.is_protected)
    Parent = property(lambda self: self.book)
    Index = property(lambda self: len(self.book.charts) + self.book.sheets.index(self) + 1)
    ListObjects = property(lambda self: Collection(self.excel, self.tables))
    PageSetup = property(lambda self: PageSetup(self.excel, self.page))
    Tab = property(lambda self: Settings(self.excel, self.tab.__setitem__))

    @property
    def UsedRange(self):
        """It need not start at A1, and it takes in cells that are only formatted."""
        rows, columns = zip(*([*self.values, *self.formulas, *self.looks] or [(1, 1)]), strict=True)
        return Range(self, min(rows), min(columns), max(rows), max(columns))

    def Cells(self, row, column):
        return Range(self, row, column, row, column)

    def Range(self, first, last=None):
        return self.at(first) if last is None else Range(self, first.top, first.left, last.bottom, last.right)

    def ShowAllData(self):
        if not self.filtered_rows:
            raise ExcelError("nothing is filtered")
        self.filtered_rows = set()

    def Move(self, Before):
        if not self.is_visible:
            raise ExcelError("a hidden sheet cannot be moved")
        self.book.sheets.remove(self)
        self.book.sheets.insert(self.book.sheets.index(bare(Before)), self)

    def Delete(self):
        assert self.book.was_opened_by_dipxl, "a keeper's sheet must never be deleted"
        self.book.sheets.remove(self)
        self.book.active = self.book.sheets[0]

    def Protect(self):
        self.is_protected = True

    def Unprotect(self):
        self.is_protected = False

    def Activate(self):
        if not self.is_visible:
            raise ExcelError("the sheet is hidden")
        self.book.active = self

    def Select(self):
        self.book.active, self.book.selected_tabs = self, 1


def _look(name):
    return property(fset=lambda self, value: self.set_look(name, value))


class Range(Com):
    def __init__(self, sheet, top, left, bottom, right):
        self.excel, self.sheet, self.corner = sheet.excel, sheet, (top, left)
        self.top, self.left, self.bottom, self.right = top, left, bottom, right
        self.rows, self.columns = range(top, bottom + 1), range(left, right + 1)
        self.address = f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}"

    def covers(self, place):
        return place[0] in self.rows and place[1] in self.columns

    def overlaps(self, other):
        return max(self.top, other.top) <= min(self.bottom, other.bottom) and max(self.left, other.left) <= min(
            self.right, other.right
        )

    def places(self):
        return [(row, column) for row in self.rows for column in self.columns]

    def changing(self):
        """The cells that a change reaches, which under a filter are only those that show."""
        if self.sheet.is_protected:
            raise ExcelError("the sheet is protected")
        return [place for place in self.places() if place[0] not in self.sheet.filtered_rows]

    def set_look(self, name, value):
        for place in self.changing():
            self.sheet.looks[place][name] = value

    def read(self, reader):
        self.excel.cells_read += len(self.rows) * len(self.columns)
        if len(self.rows) * len(self.columns) > 2_000_000:
            raise ExcelError("out of memory")
        if len(self.rows) > 1:
            self.sheet.on_read()
        found = tuple(tuple(reader((row, column)) for column in self.columns) for row in self.rows)
        return found[0][0] if len(self.rows) == len(self.columns) == 1 else found

    def value2(self, place):
        value = self.sheet.values.get(place)
        return -2146828288 + ERROR_NUMBERS[value.shown] if isinstance(value, Error) else value

    def value(self, place):
        value, code = self.value2(place), self.sheet.format_of(place)
        if type(value) is float and re.search(r"(?<!\\)yy", code):
            return self.sheet.book.zero + timedelta(value)  # Overflows, as COM does.
        return Decimal(f"{value:.4f}") if type(value) is float and "$" in code else value

    def text(self, place):
        value = self.sheet.values.get(place, "")
        if place[1] in self.sheet.hidden_columns:
            return ""
        if type(value) is float and (code := self.sheet.format_of(place)) not in ("General", "@") and value < 1e6:
            return self.excel.language.shown(value, code, self.sheet.book.zero)
        return value.shown if isinstance(value, Error) else str(value)

    def formula(self, place):
        value = self.sheet.values.get(place, "")
        return self.sheet.formulas.get(place) or (value.shown if isinstance(value, Error) else str(value))

    def enter(self, data):
        """Under a filter, each run of rows that show is filled from the top of the data again."""
        data = data if isinstance(data, list) else [[data]]
        assert (len(data), len(data[0])) == (len(self.rows), len(self.columns))
        for row, column in self.changing():
            start = max((each + 1 for each in self.sheet.filtered_rows if self.top <= each < row), default=self.top)
            self.type_in((row, column), data[row - start][column - self.left])

    def type_in(self, place, value):
        sheet = self.sheet
        sheet.values.pop(place, None)
        sheet.formulas.pop(place, None)
        if any(merge.covers(place) and merge.corner != place for merge in sheet.merges):
            return
        if isinstance(value, str):
            if len(value) > 32_767:
                raise ExcelError("the text is too long")
            value = self.parsed(place, value.partition("\0")[0])
        elif type(value) in (int, float) and sheet.format_of(place) == "@":
            value = f"{value:.15g}"
        if isinstance(value, datetime):
            value = (value.replace(tzinfo=None) - sheet.book.zero) / timedelta(1)
            if sheet.format_of(place) == "General":
                sheet.looks[place]["NumberFormat"] = "m/d/yyyy"
        if value != "":
            sheet.values[place] = float(value) if type(value) is int else value

    def parsed(self, place, text):
        if text.startswith("'") or self.sheet.format_of(place) == "@":
            return text.removeprefix("'")
        if re.fullmatch(r"[+-]?[0-9.]+(E[0-9]+)?", text):
            return float(text)
        if found := re.fullmatch(r"(1[0-2]|[1-9])/([12]?[0-9])", text):
            return datetime(2001, int(found[1]), int(found[2]))
        if re.match(r"[=+-].", text):
            self.sheet.formulas[place] = text
            if summary := re.fullmatch(r'=TRIM\(.*&" "((?:&"(?:[^"]|"")*")+)\)', text):
                # A report's second line, as it reads when all is up to date.
                return "".join(re.findall(r'&"((?:[^"]|"")*)"', summary[1])).replace('""', '"')
            link = re.fullmatch(r'=HYPERLINK\("#.+","(.+)"\)', text)
            return link[1] if link else Error("#N/A" if text == "=NA()" else "#NAME?")
        return Error(text) if text in ERROR_NUMBERS else {"TRUE": True, "FALSE": False}.get(text.upper(), text)

    def shared_format(self):
        codes = set(map(self.sheet.format_of, self.places()))
        return codes.pop() if len(codes) == 1 else None

    def set_format(self, code):
        try:
            self.set_look("NumberFormat", self.excel.language.understood(code))
        except KeyError:
            raise ExcelError("unable to set the NumberFormat property") from None

    def set_width(self, width):
        """A column that is given a width shows again."""
        self.sheet.widths.update(dict.fromkeys(self.columns, width))
        self.sheet.hidden_columns.difference_update(self.columns)

    def hide(self, is_hidden):
        assert is_hidden and self.bottom == 1_048_576
        self.sheet.hidden_columns.update(self.columns)

    def set_name(self, name):
        if any(name in sheet.tables for sheet in self.sheet.book.sheets):
            raise ExcelError("a Table has that name")
        cells = re.sub(r"([A-Z]+)([0-9]+)", r"$\1$\2", self.GetAddress())
        self.sheet.book.names[name] = "='{}'!{}".format(self.sheet.name.replace("'", "''"), cells)

    Value = property(lambda self: self.read(self.value), enter)
    Formula = property(lambda self: self.read(self.formula), enter)
    Value2 = property(lambda self: self.read(self.value2))
    Text = property(lambda self: self.read(self.text))
    NumberFormat = property(shared_format, set_format)
    HorizontalAlignment, VerticalAlignment = _look("HorizontalAlignment"), _look("VerticalAlignment")
    IndentLevel, WrapText = _look("IndentLevel"), _look("WrapText")
    ColumnWidth = property(fset=set_width)
    Hidden = property(lambda self: self.left in self.sheet.hidden_columns, hide)
    OutlineLevel = property(fset=lambda self, level: self.sheet.outline.update(dict.fromkeys(self.columns, level)))
    EntireColumn = property(lambda self: Range(self.sheet, 1, self.left, 1_048_576, self.right))
    Name = property(fset=set_name)
    RowHeight = property(fset=lambda self, height: self.sheet.heights.update(dict.fromkeys(self.rows, height)))
    Font = property(lambda self: Settings(self.excel, lambda name, value: self.set_look(f"Font{name}", value)))
    Worksheet = property(lambda self: self.sheet)
    Row, Column = property(lambda self: self.top), property(lambda self: self.left)
    Rows = property(lambda self: SimpleNamespace(Count=len(self.rows), AutoFit=self.AutoFit))
    Columns = property(lambda self: SimpleNamespace(Count=len(self.columns)))
    Count = property(lambda self: len(self.rows) * len(self.columns))
    Address = property(lambda self: self.GetAddress())

    @property
    def Interior(self):
        return Settings(self.excel, lambda name, value: self.set_look("Fill", value if name == "Color" else None))

    def Borders(self, side):
        if side == 12 and len(self.rows) == 1:
            raise ExcelError("one row has no line inside it")
        top, bottom = {9: (self.bottom, self.bottom), 12: (self.top, self.bottom - 1)}[side]
        lined = Range(self.sheet, top, self.left, bottom, self.right)
        return Settings(self.excel, lambda name, value: lined.set_look(f"Rule{name}", value))

    def __call__(self, row, column):
        return self.sheet.Cells(self.top + row - 1, self.left + column - 1)

    def GetAddress(self, row_absolute=True, column_absolute=True, style=1, external=False):
        cells = self.address.partition(":")[0] if self.corner == (self.bottom, self.right) else self.address
        place = f"[{self.sheet.book.name}]{self.sheet.name}".replace("'", "''")
        return f"'{place}'!{cells}" if external else cells

    @property
    def MergeCells(self):
        """True, False, or None for a mixture."""
        merges = [merge for merge in self.sheet.merges if self.overlaps(merge)]
        merged = sum(self.covers(place) for merge in merges for place in merge.places())
        return merged == len(self.rows) * len(self.columns) or (None if merged else False)

    MergeArea = property(lambda self: next((each for each in self.sheet.merges if self.overlaps(each)), self))

    def Merge(self, across):
        for place in self.places()[1:]:
            self.type_in(place, "")
        self.sheet.merges.append(self)

    def UnMerge(self):
        self.sheet.merges = [merge for merge in self.sheet.merges if not self.overlaps(merge)]

    def ClearContents(self):
        for place in self.changing():
            self.type_in(place, "")

    def ClearFormats(self):
        for place in self.changing():
            self.sheet.looks.pop(place, None)

    def Clear(self):
        self.ClearContents()
        self.ClearFormats()

    @property
    def HasArray(self):
        """True, False, or None for a mixture."""
        inside = sum(map(self.covers, self.sheet.arrays))
        return inside == len(self.rows) * len(self.columns) or (None if inside else False)

    def taken(self, place):
        sheet = self.sheet
        return place, sheet.values.get(place), sheet.formulas.get(place), sheet.looks.get(place), place in sheet.links

    def paste(self, taken, place):
        """A formula is adjusted to its new place, and is not worked out."""
        sheet, (source, value, formula, looks, is_link) = self.sheet, taken
        for held in (sheet.values, sheet.formulas, sheet.looks):
            held.pop(place, None)
        (sheet.links.add if is_link else sheet.links.discard)(place)
        if formula:
            cells = [f"{get_column_letter(column)}{row}" for row, column in (source, place)]
            sheet.formulas[place] = Translator(formula, cells[0]).translate_formula(cells[1])
        elif value is not None:
            sheet.values[place] = value
        if looks:
            sheet.looks[place] = dict(looks)

    def Copy(self, Destination):
        for place in bare(Destination).changing():
            self.paste(self.taken(self.corner), place)

    def Cells(self, row, column):
        return self(row, column)

    def sort_by(self, column):
        assert not self.sheet.filtered_rows
        if self.MergeCells is not False or self.HasArray is not False:
            raise ExcelError("these cells cannot be sorted")
        order = sorted(self.rows, key=lambda row: self.sheet.values[row, column])
        taken = [self.taken((row, column)) for row in order for column in self.columns]
        for each, place in zip(taken, self.changing(), strict=True):
            self.paste(each, place)

    def ClearHyperlinks(self):
        self.sheet.links.difference_update(self.changing())

    def AutoFit(self):
        self.sheet.heights.update(dict.fromkeys(self.rows, "fitted"))

    def AutoFilter(self, Field, Criteria1=None):
        self.sheet.filter = self.sheet.filter or self.address
        if Criteria1:
            kept = [row for row in self.rows if self.text((row, self.left + Field - 1)) == Criteria1]
            self.sheet.filtered_rows = set(self.rows[1:]).difference(kept)
