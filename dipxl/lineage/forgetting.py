"""Takes out of a Lineage whatever is private and no longer on the sheets, before it is written."""

from contextlib import suppress
from functools import cached_property

from dipxl.lineage.lineage import FORGOTTEN, Edit, Lineage, Trace
from dipxl.model.game_cells import HEADERS
from dipxl.model.games import Seat
from dipxl.model.layout import PRIVATE, SEAT, VALUE
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.reading.cells import Unreadable
from dipxl.reading.notation import read_seat
from dipxl.reading.results import read_result

#: Edits shows so many Updates, and so many lines of each.
UPDATES_SHOWN, EDITS_SHOWN = 12, 100


class _Forgetter:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    @cached_property
    def _people(self) -> set[str]:
        seats = set[Seat]().union(*(game.seats for game in self._ledger.games))
        names = {*(stint.player for seat in seats for stint in seat), *self._ledger.players, "?"}
        return set(map(name_key, names))

    def may_keep(self, key: str, token: str) -> bool:
        """False for the digest of a private value, and for the name of anyone who has left the workbook."""
        kind, typed = token[:1], token[1:]
        if not typed or (kind == VALUE and key not in ("Result", "GM") and not key.startswith(PRIVATE)):
            return True
        if kind == PRIVATE:
            return False
        with suppress(Unreadable):
            if typed.isdecimal() or (key == "Result" and read_result(typed, {})):
                return True
        with suppress(Unreadable):
            return all(name_key(stint.player) in self._people for stint in read_seat(typed))
        return False

    def trace(self, trace: Trace) -> Trace:
        past = {
            key: [(steps, token if self.may_keep(key, token) else FORGOTTEN) for steps, token in versions]
            for key, versions in trace.past.items()
        }
        return trace._replace(past=past)

    def edit(self, edit: Edit) -> Edit:
        kind = SEAT if edit.header in POWERS else VALUE
        key = edit.header if edit.header in HEADERS else PRIVATE
        old, new = (each if each is not None and self.may_keep(key, kind + each) else None for each in edit[4:])
        return edit._replace(old=old, new=new)


def without_secrets(lineage: Lineage, ledger: Ledger) -> Lineage:
    forgetter = _Forgetter(ledger)
    traces = {
        sheet: [forgetter.trace(each) if each.past else each for each in some] for sheet, some in lineage.traces.items()
    }
    edits: list[Edit] = []
    for number in list(dict.fromkeys(each.update for each in lineage.edits))[:UPDATES_SHOWN]:
        found = [each for each in lineage.edits if each.update == number]
        edits += map(forgetter.edit, found[:EDITS_SHOWN])
        if more := found[EDITS_SHOWN:]:
            edits.append(more[0] if not more[0].kind else Edit(number, "", f"And {len(more):,} more"))
    return lineage._replace(traces=traces, edits=edits)
