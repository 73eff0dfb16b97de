"""The folder in which npm and Node work. It is in the user's cache, so that Pyodide is fetched and compiled once."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from dipxl.jobs.pipeline import Progress
from dipxl.model.problems import Refusal
from dipxl.workbook.paths import cache_folder

WEB = Path(__file__).parent.parent / "web"
#: What a cached folder is made from. If one of these changes, so does the folder's name.
_RECIPE = ("package.json", "package-lock.json", "tools/compile.mjs", "tools/bytecode.py")
_NO_NPM = (
    "Building the page needs Node.js 18 or later, with its npm, and this computer has no {}. Install Node.js from "
    "https://nodejs.org, open a new terminal, and try again. Or ask anyone who has dipxl.html for a copy: it is one "
    "file, and holds nobody's records."
)


def _program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise Refusal(_NO_NPM.format(name))
    return found


def _run(folder: Path, failure: str, program: str, *arguments: str) -> None:
    command = [_program(program), *arguments]
    ran = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        last_lines = "\n".join(line[:300] for line in ran.stderr.strip().splitlines()[-12:])
        raise Refusal(f"{failure} {program} said:\n{last_lines}")


def _compile(folder: Path, source: str, target: str) -> None:
    """Turn a zip of sources into one of bytecode. That must come from Pyodide's own Python, so Node runs it."""
    failure = "Pyodide could not compile the page's Python. It needs Node.js 18 or later."
    _run(folder, failure, "node", "tools/compile.mjs", source, target)


class Workshop:
    """One build's own folder, inside the cached one, where Node finds the packages."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.modules = folder.parent / "node_modules"
        self.runtime = (self.modules / "pyodide" / "pyodide.asm.wasm").read_bytes()
        self.library = (folder.parent / "library.zip").read_bytes()

    def scripts(self) -> tuple[str, str]:
        """The page's script and the worker's."""
        _run(self._folder, "The page's script could not be bundled.", "node", "tools/bundle.mjs")
        page, worker = ((self._folder / name).read_text(encoding="utf-8") for name in ("main.js", "worker.js"))
        return page, worker

    def compiled(self, sources: bytes) -> bytes:
        (self._folder / "sources.zip").write_bytes(sources)
        _compile(self._folder, "sources.zip", "engine.zip")
        return (self._folder / "engine.zip").read_bytes()


def _cache() -> Path | None:
    """dipxl's folder in the user's cache, if one can be written to."""
    with suppress(OSError, RuntimeError):
        folder = cache_folder().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return None


def _install_pyodide(folder: Path, progress: Progress) -> None:
    """Fetch Pyodide into the cached folder, and compile its library there.

    The folder gets its name only when it is whole, so a build that is stopped leaves nothing half made.
    """
    with TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as temporary:
        draft = Path(temporary, "draft")
        (draft / "tools").mkdir(parents=True)
        for name in _RECIPE:
            shutil.copyfile(WEB / name, draft / name)
        progress("Fetching Pyodide with npm")
        failure = "Pyodide could not be fetched. The first build needs the network."
        _run(draft, failure, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        progress("Compiling Python's library")
        _compile(draft, "node_modules/pyodide/python_stdlib.zip", "library.zip")
        try:
            draft.rename(folder)
        except OSError:
            if not (folder / "library.zip").exists():  # If it does, another build got there first.
                raise


@contextmanager
def open_workshop(progress: Progress) -> Iterator[Workshop]:
    for name in ("npm", "node"):
        _program(name)
    recipe = sha256(b"".join((WEB / name).read_bytes() for name in _RECIPE)).hexdigest()[:12]
    with ExitStack() as stack:
        folder = Path(_cache() or stack.enter_context(TemporaryDirectory()), f"page-{recipe}")
        try:
            if not folder.exists():
                _install_pyodide(folder, progress)
            own = Path(stack.enter_context(TemporaryDirectory(dir=folder, ignore_cleanup_errors=True)))
            for name in ("src", "tools"):
                shutil.copytree(WEB / name, own / name, copy_function=shutil.copyfile)
            yield Workshop(own)
        except OSError as error:
            raise Refusal(f"The page could not be built: {error}. Delete the folder {folder}, and try again.") from None
