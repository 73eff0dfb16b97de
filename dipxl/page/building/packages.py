"""The Python that goes into the page: dipxl itself, and the pure-Python packages that its jobs import."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

import dipxl
from dipxl.model.problems import Refusal

#: An Update needs none of these. They draw a new workbook, read .xls, and tell a text's encoding.
DEPENDENCIES = ("openpyxl", "et_xmlfile", "xlrd", "charset-normalizer")
#: What cannot run in a browser, or only builds the page.
_LEFT_OUT = (
    "cli/",
    "excel/",
    "jobs/study/",
    "workbook/live/",
    "workbook/stock/drawing/",
    "page/web/",
    "page/building/",
)


def dependencies() -> list[Distribution]:
    try:
        return [distribution(name) for name in DEPENDENCIES]
    except PackageNotFoundError as missing:
        raise Refusal(f"The page needs the package {missing.name}, which is missing. Install dipxl again.") from None


def _own_files() -> Iterator[tuple[str, Path]]:
    root = Path(dipxl.__file__).parent
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if not name.startswith(_LEFT_OUT) and "__pycache__" not in name and path.is_file():
            yield f"dipxl/{name}", path


def _files_of(package: Distribution) -> Iterator[tuple[str, Path]]:
    """Yield a package's Python sources. A compiled module cannot run in the page, so its source runs instead."""
    for file in package.files or ():
        if file.suffix == ".py" and file.parts[0] != "..":
            yield file.as_posix(), Path(file.locate())


def sources(bundled: Sequence[Distribution]) -> bytes:
    """Returns a zip of dipxl's sources and those of the bundled packages.

    The page imports them from the zip, so their data files must be read with importlib.resources.
    """
    found = [*_own_files(), *(each for package in bundled for each in _files_of(package))]
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, path in sorted(found):
            archive.writestr(name, path.read_bytes())
    return zipped.getvalue()
