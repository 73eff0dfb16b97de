"""A lock that lets one Update run inside Excel at a time. Each click starts a process of its own.

The lock belongs to the operating system, which lets go of it however its process ends. The file that it is
taken on means nothing by itself, so none can be stale.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dipxl.model.problems import Refusal
from dipxl.workbook.saving import why

if sys.platform == "win32":
    import msvcrt

    #: On Windows each user has his own folder for temporary files.
    _NAME = "dipxl-update.lock"

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _NAME = f"dipxl-update-{os.getuid()}.lock"

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def only_update() -> Iterator[None]:
    """Holds the lock while an Update runs.

    It is one lock for all workbooks, since two Updates would each restore the other's changes to Excel's settings.
    """
    path = Path(tempfile.gettempdir(), _NAME)
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise Refusal(f"The Update did not start, as {path} could not be made: {why(error)}.") from None
    try:
        try:
            _lock(descriptor)
        except OSError:
            raise Refusal("An Update is already running. Wait for it to finish; one click is enough.") from None
        yield
    finally:
        os.close(descriptor)
