"""The commands about dipxl's own installation. Each takes the parsed arguments, and returns the exit status."""

import os
import platform
import struct
import sys
from argparse import Namespace
from importlib import metadata
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import dipxl
from dipxl import excel
from dipxl.cli.terminal import consent, printable, progress, say, say_notices
from dipxl.excel import checklist, finding, installing
from dipxl.excel.addin import FILE_NAME
from dipxl.jobs import starting
from dipxl.jobs.files.output_guard import save_output
from dipxl.model.problems import Refusal
from dipxl.page.building import build
from dipxl.workbook.live.patience import patience

_PACKAGES = ("xlwings", "pywin32", "appscript", "openpyxl", "pandas", "isal", "openskill")
_BY_HAND = (
    "Left for you to look at: the dipxl tab on the ribbon, pressing its button twice quickly, Print Preview, "
    "and the worksheet functions."
)


def run_page(args: Namespace) -> int:
    """Builds the page that works in a browser."""
    if args.output.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"{args.output.name} would hold a web page. End its name in .html, as in dipxl.html.")
    page = build(progress)
    say_notices(save_output(args.output, page, None, consent))
    progress("")
    print(printable(f"Wrote {args.output} ({len(page) / 1e6:.1f} MB). Open it by double-click; it needs no network."))
    return 0


def run_addin(args: Namespace) -> int:
    """Puts the Update button on Excel's ribbon, or takes it off."""
    if args.action == "remove":
        if args.output:
            raise Refusal("--output is only for dipxl addin install.")
        place = installing.remove()
        done = f"Removed {place}. The button goes when Excel next starts." if place else "The add-in is not installed."
    elif args.output:
        installing.write(args.output)
        done = f"Wrote {args.output}"
        if args.output.stem != FILE_NAME.removesuffix(".xlam"):
            say(f"The button runs the program with the add-in's name, so rename it {FILE_NAME} before you use it.")
    else:
        done = f"Installed {installing.install()}. Quit Excel and start it again: Update ratings is on the dipxl tab."
    print(printable(done))
    return 0


def _line(label: str, text: str) -> None:
    progress("")
    print(printable(f"{label:<10}{text}"), flush=True)


def _packages() -> str:
    found = []
    for name in _PACKAGES:
        try:
            found.append(f"{name} {metadata.version(name)}")
        except metadata.PackageNotFoundError:
            continue
    return ", ".join(found)


def _bytecode() -> str:
    spec = find_spec("xlwings")
    if spec and spec.origin and Path(cache_from_source(spec.origin)).exists():
        return "compiled"
    return "not compiled, so the button is slow to start. Run the installer again"


def _try_in_excel(app: Any) -> bool:
    """True if every step went as it should."""
    with patience():
        _line("Excel", f"version {app.version}")
    progress("Making a scratch workbook")
    is_sound = True
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Excel will not open two workbooks of one name.
        path = Path(folder, f"dipxl-trial-{os.urandom(3).hex()}.xlsx").resolve()
        starting.start(path, starting.sample())
        for step in checklist.go_through(app, path):
            if step.failure:
                is_sound = False
                _line("FAILED", f"{step.name}: {step.failure}")
            else:
                _line("ok", step.name)
    return is_sound


def run_doctor(args: Namespace) -> int:
    """Says what is installed and, with Excel running, goes through the checklist there."""
    _line("dipxl", f"{dipxl.__version__}, in {Path(dipxl.__file__).parent}")
    _line("Python", f"{platform.python_version()}, {struct.calcsize('P') * 8}-bit, at {sys.executable}")
    _line("System", platform.platform())
    _line("Packages", _packages())
    if sys.platform not in excel.EXCEL_PLATFORMS:
        _line("Excel", "not for this system, so there is no add-in. dipxl update works on closed workbooks.")
        return 0
    _line("Bytecode", _bytecode())
    _line("Add-in", installing.condition())
    try:
        app = finding.running_excel()
        if app is None:
            _line("Excel", "not running. To try dipxl in it, open a blank workbook there and run dipxl doctor again.")
            return 0
        is_sound = _try_in_excel(app)
    except Exception as error:  # Each platform has its own kind, and it belongs in the report.
        is_sound = False
        _line("FAILED", f"Excel did not go through the checklist ({error!r}). Close any dialog there, and try again.")
    print(f"\n{_BY_HAND}\nPlease send this whole report to whoever gave you dipxl, or to the project's issue tracker.")
    return 0 if is_sound else 1
