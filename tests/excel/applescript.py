"""The stand-in for Excel as a Mac reaches it: through references like those of the appscript package.

A term that is not in xlwings' copy of Excel's AppleScript dictionary is an AttributeError, as it is there.
"""

from dataclasses import dataclass
from decimal import Decimal
from types import SimpleNamespace

from xlwings import mac_dict

from tests.excel import excel

COMMANDS = {name: {each for each, _ in parameters} for name, _, parameters in mac_dict.commands}
NOUNS = {name for name, _ in (*mac_dict.properties, *mac_dict.elements)}
KEYWORDS = {name for name, _ in (*mac_dict.classes, *mac_dict.enums, *mac_dict.properties)} | {"missing_value"}

#: Where COM's name is not just the term in capitals.
_COM = {
    "activate_object": "Activate",
    "autofilter_range": "AutoFilter",
    "autofilter_mode": "AutoFilterMode",
    "font_object": "Font",
    "font_size": "Size",
    "interior_object": "Interior",
    "page_setup_object": "PageSetup",
    "sheet_tab": "Tab",
    "page_orientation": "Orientation",
    "string_value": "Text",
    "unmerge": "UnMerge",
    "first_row_index": "Row",
    "first_column_index": "Column",
    "chart_sheets": "Charts",
    "autofit": "AutoFit",
    "protect_worksheet": "Protect",
    "named_items": "Names",
    "copy_range": "Copy",
    "clear_range": "Clear",
    "sort_object": "Sort",
    "sortfieldset": "SortFields",
    "clear_sortfieldset": "Clear",
    "add_sortfield": "Add",
    "set_sort_range": "SetRange",
    "sort_header": "Header",
    "sort_orientation": "Orientation",
    "apply_sort": "Apply",
}
_NUMBERS = {
    "calculation_automatic": excel.AUTOMATIC,
    "calculation_manual": excel.MANUAL,
    "horizontal_align_left": -4131,
    "horizontal_align_right": -4152,
    "vertical_alignment_center": -4108,
    "underline_style_single": 2,
    "underline_style_none": -4142,
    "portrait": 1,
    "landscape": 2,
    "continuous": 1,
    "border_weight_thin": 2,
    "edge_bottom": 9,
    "inside_horizontal": 12,
    "sort_on_cell_value": 0,
    "sort_ascending": 1,
    "header_no": 2,
    "sort_columns": 1,
}


@dataclass(frozen=True)
class Keyword:
    name: str


class Keywords:
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return Keyword(name)


MISSING = Keyword("missing_value")


def _com_name(term):
    return _COM.get(term) or term.title().replace("_", "")


def _sent(value):
    if isinstance(value, Keyword):
        assert value.name in KEYWORDS
        return _NUMBERS[value.name]
    return int.from_bytes(bytes(value), "little") if isinstance(value, tuple) else value


def _cells_received(value):
    """A blank is empty text, an error has no value, and one row is a flat list."""
    if isinstance(value, tuple):
        items = list(map(_cells_received, value))
        return items[0] if len(items) == 1 and isinstance(items[0], list) else items
    if type(value) is int:
        return MISSING
    return "" if value is None else float(value) if isinstance(value, Decimal) else value


class Reference:
    """Like a real one, it is looked up afresh at each use, so one by position may come to mean something else."""

    def __init__(self, find, owner=None, term=""):
        self._find, self._owner, self._term = find, owner, term

    def __getattr__(self, term):
        if term in COMMANDS and term not in NOUNS:
            return lambda **arguments: self._command(term, arguments)
        if term not in NOUNS:
            raise AttributeError(f"Unknown property, element or command: {term}")
        return Reference(lambda: getattr(self._find(), _com_name(term)), self, term)

    def __getitem__(self, key):
        def find():
            owner = self._owner._find()
            if self._term == "columns":
                return owner(1, key)
            if self._term in ("rows", "cells"):
                return owner.at(key if isinstance(key, str) else f"A{key}")
            return getattr(owner, _com_name(self._term))(key)

        return Reference(find)

    @property
    def after(self):
        return self, 1

    @property
    def before(self):
        return self, 0

    def get(self):
        if self._owner is None:
            return self._find()
        if self._owner._term == "chart_sheets":
            return [chart.Name for chart in self._owner._find()] or MISSING
        if self._term == "merge_cells":
            return self._merge_cells()
        value = self._find()
        if self._term in ("value", "value2", "formula", "string_value"):
            return _cells_received(value)
        if self._term == "calculation":
            return Keyword("calculation_manual" if value == excel.MANUAL else "calculation_automatic")
        if self._term == "visible":
            return Keyword("sheet_visible" if value else "sheet_hidden")
        return MISSING if value is None else value

    def _merge_cells(self):
        is_of_every_cell = self._owner._term == "cells"
        cells = (self._owner._owner if is_of_every_cell else self._owner)._find()
        answer = cells.MergeCells
        if is_of_every_cell and cells.excel.answers_for_every_cell:
            return [any(merge.covers(place) for merge in cells.sheet.merges) for place in cells.places()]
        answer = cells.excel.partly_merged if answer is None else answer
        return MISSING if answer is None else answer

    def set(self, value):
        setattr(self._owner._find(), _com_name(self._term), _sent(value))

    def exists(self):
        try:
            return bool(self._find())
        except excel.ExcelError:
            return False

    def count(self, each):
        return getattr(self._find(), f"{_com_name(each.name)}s").Count

    def properties(self):
        if hasattr(self._find(), "RefersTo"):
            return {Keyword("references"): self._find().RefersTo}
        return {Keyword("full_name"): self._find().FullName, Keyword("path"): self._find().Path}

    def _command(self, term, arguments):
        arguments.pop("timeout", None)
        assert arguments.keys() <= COMMANDS[term], f"{term} does not take {arguments}"
        target = self._find()
        if term == "make":
            neighbour, offset = arguments["at"]
            later = target.sheets[target.sheets.index(neighbour._find()) + offset :]
            made = target.Worksheets.Add(*later[:1])
            return Reference(lambda: made)
        if term == "open_workbook":
            return target.Workbooks.Open(arguments["workbook_file_name"])
        if term == "close":
            return target.Close(False)
        if term == "get_border":
            border = target.Borders(_sent(arguments["which_border"]))
            return Reference(lambda: border)
        if term == "get_address":
            return target.GetAddress(**arguments)
        given = (each._find() if isinstance(each, Reference) else _sent(each) for each in arguments.values())
        return getattr(target, _com_name(term))(*given)


def modules(running):
    """What xlwings' Mac back end imports. `running` holds the stand-in for Excel, if one has been started."""

    def display_alert(title, message, **_):
        running[0].alerts.append(message)
        return {Keyword("button_returned"): "OK"}

    reference = SimpleNamespace(CommandError=excel.ExcelError, Reference=Reference)
    return {
        "appscript": SimpleNamespace(
            k=Keywords(),
            its=None,
            mactypes=None,
            reference=reference,
            app=lambda pid, terms: Reference(lambda: running[0]),
        ),
        "appscript.reference": reference,
        "osax": SimpleNamespace(OSAX=lambda pid: SimpleNamespace(activate=lambda: None, display_alert=display_alert)),
    }
