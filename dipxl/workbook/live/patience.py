"""Limits the wait for a busy Excel, which on Windows xlwings would ask again without pause or end."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_ATTEMPTS, _PAUSE = 100, 0.05


class _Limit(int):
    """xlwings' limit on attempts. It has no setting for a pause, but asks `attempt < limit` before each new one."""

    has_given_up = False

    def __gt__(self, attempt: int) -> bool:
        if attempt >= int(self):
            self.has_given_up = True
        if not self.has_given_up:
            time.sleep(_PAUSE)
        return not self.has_given_up


@contextmanager
def patience() -> Iterator[None]:
    """A context in which a rejected call is tried for five seconds. Once one has failed so, later ones do not wait."""
    back_end = getattr(sys.modules.get("xlwings"), "_xlwindows", None)
    if back_end is None:
        yield
        return
    before, back_end.N_COM_ATTEMPTS = back_end.N_COM_ATTEMPTS, _Limit(_ATTEMPTS)
    try:
        yield
    finally:
        back_end.N_COM_ATTEMPTS = before
