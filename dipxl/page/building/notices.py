"""The licence notices that the page carries, for everything in it that is not dipxl's."""

import json
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution
from pathlib import Path

from dipxl import __version__

_LICENCES = Path(__file__).with_name("licences")
#: Pyodide's package has no licence file. This is what its runtime is made of: name, holder, and a file of _LICENCES.
_IN_THE_RUNTIME = (
    ("Pyodide and hiwire", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("CPython and its library", "the Python Software Foundation, BeOpen.com, CNRI and CWI", "Python-2.0"),
    ("Emscripten", "the Emscripten authors; Joyent, Inc. and other Node contributors", "MIT"),
    ("MiniLZ4", "Pierre Curto", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("libc++, libc++abi and compiler-rt (with the LLVM exception)", "the LLVM contributors", "Apache-2.0"),
    ("error-stack-parser and stackframe", "Eric Wendelin and other contributors", "MIT"),
    ("Expat", "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers", "MIT"),
    ("libffi", "Anthony Green, Red Hat, Inc. and others", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT"),
    ("mimalloc", "Microsoft Corporation and Daan Leijen", "MIT"),
    ("mpdecimal (without the third clause)", "Stefan Krah", "BSD-3-Clause"),
    ("Zstandard", "Meta Platforms, Inc. and affiliates", "BSD-3-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian R Seward", "bzip2"),
)


def _runtime(modules: Path) -> str:
    version = json.loads((modules / "pyodide" / "package.json").read_bytes())["version"]
    holders = "\n".join(f"{name}: copyright {holder}. Licence: {licence}." for name, holder, licence in _IN_THE_RUNTIME)
    return (
        f"The page runs Python with Pyodide {version}, whose source is at https://github.com/pyodide/pyodide and "
        "https://github.com/pyodide/hiwire. Its scripts are joined into one here. Python's library is compiled to "
        "bytecode, with some modules left out.\n\n"
        f"{holders}\nSQLite and liblzma are in the public domain.\n\n"
        "The notices of other code within CPython are at https://docs.python.org/3/license.html."
    )


def _sections(modules: Path, bundled: Sequence[Distribution]) -> Iterator[tuple[str, str]]:
    yield f"dipxl {__version__}", "dipxl is under the MIT licence, whose text is below."
    yield "The runtime", _runtime(modules)
    yield "Preact", (modules / "preact" / "LICENSE").read_text(encoding="utf-8")
    for package in bundled:
        found = [file for file in package.files or () if file.name.upper().startswith(("LICEN", "COPYING"))]
        texts = [file.read_text(encoding="utf-8") for file in found]
        yield f"{package.name} {package.version}", "\n".join(texts) or f"Licence: {package.metadata['License']}"
    for path in sorted(_LICENCES.glob("*.txt")):
        yield f"The licence {path.stem}", path.read_text(encoding="utf-8")


def text(modules: Path, bundled: Sequence[Distribution]) -> str:
    """Returns every notice under its title. `modules` is the folder node_modules."""
    return "\n\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n{body.strip()}" for title, body in _sections(modules, bundled)
    )
