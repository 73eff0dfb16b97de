"""Runs xlwings' own Windows and Mac back ends, as installed, over the stand-in for Excel.

Only what lies under them is replaced: pywin32 and appscript, and the search for Excel's windows or processes.
"""

import atexit
import ctypes
import sys
from datetime import UTC, datetime
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import xlwings

from tests.excel import applescript, excel

#: The Excel that is running, if one is.
RUNNING = []


def _message_box(window, message, title, style):
    RUNNING[0].alerts.append(message)
    return 1


_UNDER_WINDOWS = {
    **{name: MagicMock() for name in ("win32con", "win32com", "win32com.client", "win32gui", "xlwings._win32patch")},
    "pythoncom": MagicMock(__file__="", ole_error=excel.ExcelError),
    "pywintypes": SimpleNamespace(TimeType=datetime, com_error=excel.ExcelError),
    "win32api": SimpleNamespace(MessageBox=_message_box),
    "win32process": SimpleNamespace(GetWindowThreadProcessId=lambda window: (0, 1)),
    "win32timezone": SimpleNamespace(TimeZoneInfo=SimpleNamespace(utc=lambda: UTC)),
}
_UNDER_MAC = {"aem": MagicMock(), "psutil": MagicMock(), **applescript.modules(RUNNING)}


@cache
def load(name):
    """A copy of one of xlwings' modules. Its exit hook, which would end stray Excel processes, is left out."""
    spec = spec_from_file_location(f"xlwings.{name}_copy", Path(xlwings.__file__).with_name(f"{name}.py"))
    module = module_from_spec(spec)
    with (
        patch.dict(sys.modules, _UNDER_WINDOWS | _UNDER_MAC),
        patch.multiple(ctypes, create=True, windll=MagicMock(), oledll=MagicMock(), PyDLL=MagicMock()),
        patch.object(atexit, "register", lambda hook: hook),
    ):
        spec.loader.exec_module(module)
    return module


class Desktop:
    """A computer with Excel running on it."""

    def __init__(self, platform, monkeypatch):
        self.platform, self.excel = platform, excel.Excel()
        RUNNING[:] = [self.excel]
        if platform == "darwin":
            back_end = load("_xlmac")
            back_end.App.pid = property(lambda _: 1)
            back_end.Apps._iter_excel_instances = lambda _: [1] * len(RUNNING)
            back_end.App.visible = property(lambda _: False)
            monkeypatch.setattr(xlwings, "_xlmac", back_end, raising=False)
            monkeypatch.delattr(xlwings, "_xlwindows", raising=False)
            monkeypatch.setitem(sys.modules, "appscript", _UNDER_MAC["appscript"])
        else:
            back_end = load("_xlwindows")
            back_end.get_excel_hwnds = lambda: [1] * len(RUNNING)
            back_end.get_xl_app_from_hwnd = lambda window: back_end.COMRetryObjectWrapper(RUNNING[0])
            back_end.CDispatch = back_end.CoClassBaseClass = back_end.DispatchBaseClass = excel.Com
            back_end.is_range_instance = lambda argument: isinstance(excel.bare(argument), excel.Range)
            monkeypatch.setattr(xlwings, "_xlwindows", back_end, raising=False)
        self.back_end = back_end
        back_end.Apps.add = self._start_another
        engine = xlwings.Engine(impl=back_end.engine)
        monkeypatch.setattr(xlwings.engines, "active", engine)
        monkeypatch.setitem(xlwings.engines.engines_by_name, "excel", engine)

    def _start_another(self, **_):
        raise AssertionError("Excel must never be started")

    def quit(self):
        RUNNING.clear()

    def open(self, path):
        """The stand-in's workbook, with its `xlwings.Book` as `xl`."""
        self.excel.books[:] = [book for book in self.excel.books if book.name != path.name]
        workbook = excel.Workbook(self.excel, path)
        workbook.xl = xlwings.apps.active.books[path.name]
        return workbook
