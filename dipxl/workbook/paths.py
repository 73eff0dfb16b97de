"""Telling whether two paths lead to one file, and where dipxl keeps its cache."""

import os
from pathlib import Path


def is_same_file(one: Path, other: Path) -> bool:
    """True if two paths lead to one file, even through a link or in another case on a disk that ignores case."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def cache_folder() -> Path:
    """The folder of dipxl's cache, which may not exist yet. Raises RuntimeError for a user with no home."""
    return Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache", "dipxl")
