"""Puts the add-in in the folder that Excel opens at each start, and takes it out. Excel is never started."""

import os
import shlex
import sys
from pathlib import Path

from dipxl.excel import addin
from dipxl.excel.finding import load_xlwings
from dipxl.model.problems import Refusal
from dipxl.workbook import saving

_MAC_STARTUP = "Library/Group Containers/UBF8T346G9.Office/User Content.localized/Startup.localized/Excel"
_MAC_LAUNCHER = ".dipxl/python"
_MAC_REFUSES = (
    "macOS refused access to that folder. If it asks whether Terminal may access data from other apps, choose Allow. "
    "If not, turn on Terminal under System Settings > Privacy & Security > Full Disk Access, and open Terminal again"
)


def _is_mac() -> bool:
    return sys.platform == "darwin"


def _place() -> Path:
    if _is_mac():
        return Path.home() / _MAC_STARTUP / addin.FILE_NAME
    if sys.platform.startswith("win"):
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData/Roaming"
        return Path(roaming, "Microsoft/Excel/XLSTART", addin.FILE_NAME)
    raise Refusal(
        "The Update button is for Excel on Windows or a Mac. Here, save and close the workbook, then run: "
        "dipxl update BOOK.xlsx"
    )


def _needs_quotes(path: str) -> bool:
    """True if a shell would misread a path. That matters on a Mac, where xlwings hands it over unquoted."""
    return _is_mac() and not all(letter.isalnum() or letter in "/._-+@" for letter in path)


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _interpreter() -> str:
    """This Python, by way of a two-line script if its path has spaces. A link would leave its environment."""
    if not _needs_quotes(sys.executable):
        return sys.executable
    launcher = Path.home() / _MAC_LAUNCHER
    if _needs_quotes(str(launcher)):
        raise Refusal(
            f"Excel on a Mac cannot run {sys.executable}, as its path has a space or a sign in it. Install dipxl "
            "in a plainer folder: set UV_TOOL_DIR=/Users/Shared/dipxl, install it again, and repeat this."
        )
    _put(launcher, os.fsencode(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'))
    launcher.chmod(0o755)
    return str(launcher)


def _refusal(error: OSError, verb: str) -> Refusal:
    why = saving.why(error)
    if isinstance(error, PermissionError):
        # Only Windows locks a file that Excel has open.
        why = _MAC_REFUSES if _is_mac() else "Excel may have it open. Quit Excel"
    return Refusal(f"{error.filename or 'The add-in'} could not be {verb}: {why}, then try again.")


def install() -> Path:
    """Puts the add-in where Excel loads it from, and returns its path."""
    place = _place()
    try:
        _put(place, addin.build(_interpreter()))
        if _is_mac():
            # A Mac's Excel starts Python only through a script of xlwings', in a folder that it trusts.
            load_xlwings()
            from xlwings.cli import runpython_install

            runpython_install(None)
    except OSError as error:
        raise _refusal(error, "written") from None
    return place


def condition() -> str:
    """Whether the add-in is installed, and where, in words."""
    place = _place()
    try:
        place.open("rb").close()
    except PermissionError:
        if _is_mac():
            return f"cannot be seen in {place.parent}: {_MAC_REFUSES}."
    except OSError:
        return f"not in {place.parent}. For the button, run: dipxl addin install"
    interpreter = str(Path.home() / _MAC_LAUNCHER) if _needs_quotes(sys.executable) else sys.executable
    if not addin.is_current(place, interpreter):
        return f"{place}, but made by another copy or version of dipxl. Run: dipxl addin install"
    return str(place)


def remove() -> Path | None:
    """Deletes the add-in, and returns where it was. xlwings' script stays, as other add-ins may use it."""
    place = _place()
    try:
        was_there = place.exists()
        place.unlink(missing_ok=True)
        (Path.home() / _MAC_LAUNCHER).unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(error, "removed") from None
    return place if was_there else None


def write(path: Path) -> None:
    """Writes the add-in to any path, without installing it."""
    if path.suffix.lower() != ".xlam":
        raise Refusal(f"{path.name} must end in .xlam. Call it {addin.FILE_NAME}.")
    if _needs_quotes(sys.executable):
        raise Refusal(
            f"Excel on a Mac cannot run {sys.executable} directly, as its path has a space or a sign in it. "
            "Leave out --output, and dipxl will see to that."
        )
    saving.save(path, [addin.build(sys.executable)])
