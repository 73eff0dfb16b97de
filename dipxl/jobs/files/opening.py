"""Reads a file by its path."""

from contextlib import suppress
from pathlib import Path

from dipxl.model.problems import Refusal
from dipxl.reading.importers.opening import book_of, check_size, source_of
from dipxl.workbook.book import Source
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.saving import patiently, why


def read_file(path: Path) -> bytes:
    """A file's bytes. Raises Refusal, in a keeper's words, if it cannot be read."""
    try:
        if not path.is_file():
            with suppress(FileNotFoundError, NotADirectoryError, ValueError):
                path.stat()  # This tells a loop of links from a missing file.
            raise Refusal(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file called {path}.")
        check_size(path.name, path.stat().st_size)
        return patiently(path.read_bytes)
    except OSError as error:
        raise Refusal(f"{path.name} could not be read: {why(error)}.") from None


def open_source(path: Path, csv_sheet: str = "Games") -> Source:
    """Opens any file of games, for reading. A CSV has one sheet, with the given name."""
    return source_of(path.name, read_file(path), csv_sheet)


def open_book(path: Path) -> FileBook:
    """Opens a workbook that reports can be written into."""
    return book_of(path.name, read_file(path))
