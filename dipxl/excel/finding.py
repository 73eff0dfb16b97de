"""Finds a workbook among those that are open in Excel. Nothing here ever starts Excel."""

import atexit
import os
import subprocess
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from dipxl.model.problems import Refusal
from dipxl.workbook.live.book import IS_BUSY, local_path
from dipxl.workbook.live.patience import patience
from dipxl.workbook.saving import owner_file


def is_excel_running() -> bool:
    """True if Excel is running. It is asked without xlwings, which takes longer to load than a small Update."""
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.user32.FindWindowW("XLMAIN", None))
    with suppress(OSError):
        return subprocess.run(["pgrep", "-x", "Microsoft Excel"], capture_output=True).returncode != 1
    return True


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _calling_workbook() -> str:
    """The name of the workbook in which the button was pressed. Blank if Python was started in another way."""
    return next((each.removeprefix("--wb=") for each in sys.argv if each.startswith("--wb=")), "")


def load_xlwings() -> Any:
    """xlwings, without its exit hooks.

    On Windows one would end every Excel that has no workbook open. On a Mac one would run any macro called
    CleanUp, which is wanted only under the button, where it is the add-in's own.
    """
    import xlwings

    with suppress(AttributeError):
        atexit.unregister(xlwings._xlwindows.cleanup)
    if not _calling_workbook():
        with suppress(AttributeError):
            atexit.unregister(xlwings._xlmac.cleanup)
    return xlwings


def running_excel() -> Any:
    """The xlwings App of an Excel that is running, or None."""
    if not is_excel_running():
        return None
    xlwings = load_xlwings()
    with patience():
        return next(iter(xlwings.apps), None)


def _is_locked(path: Path) -> bool:
    try:
        with path.open("r+b") as file:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return True
    return False


def _has_owner_file(path: Path) -> bool:
    return any(os.path.lexists(owner_file(each)) for each in (path, path.resolve()))


def _may_be_open(path: Path) -> bool:
    """True unless a file is surely not open in Excel, which then need not be asked.

    A Mac keeps OneDrive under CloudStorage, and Excel may open such a file from the cloud, leaving no sign here.
    """
    return _has_owner_file(path) or _is_locked(path) or "CloudStorage" in path.resolve().parts


def _books_called(name: str) -> list[Any]:
    return [book for app in load_xlwings().apps for book in app.books if _key(book.name) == _key(name)]


def open_in_excel(path: Path) -> Any:
    """The xlwings Book of a file, or None if it is not open."""
    if not path.is_file() or not _may_be_open(path) or not is_excel_running():
        return None
    try:
        load_xlwings()
        with patience():
            names = {path.name, path.resolve().name}
            books = [(book, local_path(book)) for name in names for book in _books_called(name)]
    except Exception as error:
        if _has_owner_file(path):
            raise Refusal(f"{path.name} is open in Excel, which does not answer. {IS_BUSY}, then try again.") from error
        return None  # Something else may be holding the file, and the save will wait for that.
    if same := [book for book, saved in books if saved and saved.samefile(path)]:
        return same[0]
    if any(saved is None for _, saved in books):
        raise Refusal(
            f"A workbook called {path.name} is open in Excel from OneDrive or SharePoint, and may be this very "
            "file. Press Update ratings there, or close it and try again."
        )
    return None


def caller() -> tuple[Any, Any]:
    """The xlwings Book in which the button was pressed, and its App, which can show a message though Excel is busy."""
    name = _calling_workbook()
    try:
        xlwings = load_xlwings()
        with patience():
            # xlwings cuts a workbook's name short at an equals sign.
            (book,) = _books_called(name) if "=" in name else [xlwings.Book.caller()]
            return book, book.app
    except Exception as error:
        raise Refusal(
            f"dipxl could not find the workbook {name} in Excel ({error})."
            if name
            else "dipxl.main() is for Excel's Update ratings button. From Python, call dipxl.update(path)."
        ) from error
