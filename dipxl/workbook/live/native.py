"""Calls to Excel that xlwings does not offer, made through COM on Windows and AppleScript on a Mac."""

from operator import attrgetter
from typing import Any

#: Each COM name that dipxl uses, with its AppleScript term.
TERMS = {
    "Activate": "activate_object",
    "AutoFilter": "autofilter_range",
    "AutoFilterMode": "autofilter_mode",
    "ClearHyperlinks": "clear_hyperlinks",
    "Date1904": "date_1904",
    "EntireColumn.Hidden": "entire_column.hidden",
    "EntireColumn.OutlineLevel": "entire_column.outline_level",
    "FilterMode": "filter_mode",
    "Font.Underline": "font_object.underline",
    "FreezePanes": "freeze_panes",
    "FullName": "full_name",
    "HasArray": "has_array",
    "IndentLevel": "indent_level",
    "PageSetup.BottomMargin": "page_setup_object.bottom_margin",
    "PageSetup.FitToPagesTall": "page_setup_object.fit_to_pages_tall",
    "PageSetup.FitToPagesWide": "page_setup_object.fit_to_pages_wide",
    "PageSetup.LeftFooter": "page_setup_object.left_footer",
    "PageSetup.LeftMargin": "page_setup_object.left_margin",
    "PageSetup.Orientation": "page_setup_object.page_orientation",
    "PageSetup.PrintArea": "page_setup_object.print_area",
    "PageSetup.PrintTitleRows": "page_setup_object.print_title_rows",
    "PageSetup.RightFooter": "page_setup_object.right_footer",
    "PageSetup.RightMargin": "page_setup_object.right_margin",
    "PageSetup.TopMargin": "page_setup_object.top_margin",
    "PageSetup.Zoom": "page_setup_object.zoom",
    "Protect": "protect_worksheet",
    "ProtectContents": "protect_contents",
    "ProtectStructure": "protect_structure",
    "ReadOnly": "read_only",
    "Select": "select",
    "ShowAllData": "show_all_data",
    "SplitRow": "split_row",
    "Tab.Color": "sheet_tab.color",
    "Text": "string_value",
    "Unprotect": "unprotect",
    "Value2": "value2",
}
#: The number that COM has for each AppleScript keyword.
CONSTANTS = {"portrait": 1, "landscape": 2, "underline_style_single": 2, "underline_style_none": -4142}


def is_mac(book: Any) -> bool:
    return book.app.hwnd is None


class Native:
    """A Native makes such calls on one workbook. An `api` is that attribute of an xlwings object.

    Each `name` is a key of `TERMS`.
    """

    def __init__(self, book: Any) -> None:
        self._book = book
        self.is_mac = is_mac(book)
        self.date1904 = bool(self.get(book.api, "Date1904"))
        #: Excel's word for each English one in a number format, once `formatting.py` has learnt them.
        self.format_words: dict[str, str] = {}

    def get(self, api: Any, name: str) -> Any:
        return attrgetter(TERMS[name])(api).get() if self.is_mac else attrgetter(name)(api)

    def set(self, api: Any, name: str, value: object) -> None:
        if self.is_mac:
            attrgetter(TERMS[name])(api).set(value)
        else:
            owner, _, last = name.rpartition(".")
            setattr(getattr(api, owner) if owner else api, last, value)

    def do(self, api: Any, name: str, **arguments: object) -> None:
        if self.is_mac:
            getattr(api, TERMS[name])(**{key.lower(): value for key, value in arguments.items()})
        else:
            getattr(api, name)(**arguments)

    def constant(self, keyword: str) -> object:
        if not self.is_mac:
            return CONSTANTS[keyword]
        from appscript import k  # type: ignore[import-not-found, unused-ignore]

        return getattr(k, keyword)

    def colour(self, rrggbb: str) -> object:
        parts = bytes.fromhex(rrggbb)
        return tuple(parts) if self.is_mac else int.from_bytes(parts, "little")

    def window(self) -> Any:
        return self._book.api.windows[1] if self.is_mac else self._book.api.Windows(1)

    def bring_forward(self, sheet: Any) -> None:
        """Show a sheet. xlwings' own `activate` would ask a Mac's owner for leave to control other programs."""
        self.do(self._book.api, "Activate")
        self.do(sheet.api, "Activate")

    def chart_sheet_names(self) -> list[str]:
        """The names of the chart sheets, which xlwings does not list."""
        if not self.is_mac:
            return [chart.Name for chart in self._book.api.Charts]
        names = self._book.api.chart_sheets.name.get()
        return names if isinstance(names, list) else []

    def merged_on_a_mac(self, cells: Any, count: int) -> list[bool] | None:
        """Whether each of so many cells is merged. None if Excel will not answer for them all at once."""
        try:
            answer = cells.api.cells.merge_cells.get()
        except Exception:  # appscript has several kinds, and the caller has a slower way.
            return None
        is_each = isinstance(answer, list) and len(answer) == count and all(type(each) is bool for each in answer)
        return answer if is_each else None

    def evaluate(self, formula: str, cells: Any) -> float | None:
        """A formula's number, with the cells in place of its {}. None if Excel gives anything else."""
        formula, api = formula.format(cells.get_address(external=True)), self._book.app.api
        try:
            answer = api.evaluate(name=formula) if self.is_mac else api.Evaluate(formula)
        except Exception:  # Each platform has its own kind, and every caller has a slower way.
            return None
        return answer if isinstance(answer, float) else None
