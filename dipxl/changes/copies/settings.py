"""How the settings and the published issues of two copies differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.difference import Difference, Kind, kind_of, shown
from dipxl.changes.copies.people import People
from dipxl.changes.copies.record import ComparedRecord
from dipxl.changes.lineage.tokens import RANKS
from dipxl.model.columns import PUBLISHED_HEADERS
from dipxl.model.names import name_key
from dipxl.model.settings import OPTIONS, worded
from dipxl.reading.cells.values import text

OPTION_CALLED = {option.name: option for option in OPTIONS}


def _latest_issue(old: Copy, new: Copy) -> Kind:
    """How Latest issue differs. It is never `filled`, as taking their name would publish my list under it."""
    name = name_key(new.ledger.settings.latest_issue)
    is_older = not name or any(name_key(issue.name) == name for issue in old.ledger.issues)
    return "cleared" if is_older else "changed"


class SettingsRecord(ComparedRecord):
    """All the settings of a copy, as one record with a cell for each."""

    def setting(self, name: str) -> object:
        return getattr(self.copy.ledger.settings, OPTION_CALLED[name].attribute)

    def may_differ(self, new: ComparedRecord) -> bool:
        return True

    def headers(self, new: ComparedRecord) -> list[str]:
        return list(dict.fromkeys([*OPTION_CALLED, *super().headers(new)]))

    def kind(self, header: str, new: ComparedRecord) -> Kind | None:
        assert isinstance(new, SettingsRecord)
        if header not in OPTION_CALLED:
            kind = super().kind(header, new)
            return "cleared" if kind and "Settings" not in new.copy.grids else kind
        if self.setting(header) == new.setting(header):
            return None
        if header == "Latest issue":
            return _latest_issue(self.copy, new.copy)
        return kind_of(text(self.cell(header)), text(new.cell(header)))

    def difference(self, header: str, kind: Kind, new: ComparedRecord) -> Difference:
        assert isinstance(new, SettingsRecord)
        was, now = shown(self.cell(header)), shown(new.cell(header))
        if header in OPTION_CALLED and kind != "respelled":
            was, now = worded(self.setting(header)), worded(new.setting(header))
        elif header == RANKS:
            one, other = self.copy.ledger.settings.rank_table, new.copy.ledger.settings.rank_table
            was, now = (worded(tuple(each for each in a if each not in b)) for a, b in ((one, other), (other, one)))
        return Difference("Settings", header, kind, "", was, now, 0, 0, self.copy.ledger.setting_spots.get(header))


def _published(copy: Copy, people: People) -> dict[str, Counter[tuple[object, ...]]]:
    """The rows of each issue, in no order. The Ledger has only the latest issues whole."""
    key = cache(lambda cell: round(cell, 6) if isinstance(cell, int | float) else people.key(text(cell)))
    issues: dict[str, Counter[tuple[object, ...]]] = defaultdict(Counter)
    size = len(PUBLISHED_HEADERS)
    for row in copy.grids["Published"].rows if "Published" in copy.grids else ():
        if len(row) > 2 and text(row[2]).lower() in ("player", "game"):
            issues[name_key(text(row[0]))][tuple(map(key, [*row, *[None] * size][2:size]))] += 1
    return issues


def _figures(rows: Counter[tuple[object, ...]], others: Counter[tuple[object, ...]]) -> Counter[tuple[object, ...]]:
    """An issue's rows without the names that the other copy's lack, as when Replace All has respelled one."""
    shared = {cell for row in others for cell in row}
    return Counter(tuple(None if isinstance(e, str) and e not in shared else e for e in row) for row in rows.elements())


def compare_issues(old: Copy, new: Copy, people: People) -> Iterator[Difference]:
    """The issues that only one copy has published, and those that the two have with other figures."""
    was, now = ({name_key(issue.name): issue.name for issue in copy.ledger.issues} for copy in (old, new))
    rows = [_published(copy, people) for copy in (old, new)] if was.keys() & now.keys() else []
    for key, name in (now | was).items():
        if key not in was or key not in now:
            yield Difference("Published", name, "added" if key in now else "removed")
        elif (one := rows[0][key]) != (other := rows[1][key]) and _figures(one, other) != _figures(other, one):
            yield Difference("Published", name, "changed")
