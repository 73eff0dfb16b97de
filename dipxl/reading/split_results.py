"""A Result that is spread over several cells of a game's row."""

import re
from collections.abc import Sequence
from functools import cached_property

from dipxl.model.game_cells import RESULT, SEATS, Record
from dipxl.model.grid import Cell, filled
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Level
from dipxl.model.words import quoted
from dipxl.reading import fits
from dipxl.reading.cells import text, word_key
from dipxl.reading.headers import Sheet
from dipxl.reading.notation import is_nobody
from dipxl.reading.results import is_only_a_kind

_NUMBERED = r"(?:(?:winner|result|sharer|draw)[0-9]+)?"
_DRAWN_WITH = r"(?:draw|drawn|drew|tied?|shared?|sharing|together)with|(?:others)?in(?:the)?draw|cowinners?"
#: These may as well be about the draw for powers.
_DRAW = ("draw", "draws", "drawnby", "drawers", "drawbetween")
_LIKE_A_DRAW = r"draw|drew|shar|tie|partner|with|also|winner|joint"
_FREE_TEXT = ("Notes", "Event", "Medium")
#: These may be lettered, as in Board A.
_LABELS = ("Variant", "Press", "Round", "Board")
_JOINING = frozenset({"and", "with", "draw", "drew", "drawn", "tie", "tied", "shared"})


def _with_winner(record: Record, winner: str) -> Record:
    """With Result "draw" and Winner "E/F/T", neither column alone is the result."""
    cells, result = record.cells, text(record.cells[RESULT])
    if is_nobody(winner) or winner.casefold() in result.casefold().split(" / "):
        return record
    if not is_only_a_kind(result) and not is_only_a_kind(winner):
        return record._replace(winner=winner)
    return record._replace(cells=(*cells[:RESULT], " / ".join(filter(None, (result, winner))), *cells[RESULT + 1 :]))


def _names_somebody(cell: Cell, record: Record) -> bool:
    """True for a power or a player; and beside what looks like a win, for a list of them or `drew with France`."""
    typed, players = text(cell), list(map(text, record.cells[SEATS]))
    if not typed or typed.lower() in POWER_OF or typed in players:
        return bool(typed)
    result, words = text(record.cells[RESULT]), set(re.findall(r"\w+", typed.lower())) - _JOINING
    names = {word for player in players for word in player.lower().split()}
    is_one = result.lower() in POWER_OF or result in players or result.lower() in names
    return is_one and bool(words) and result.lower() not in words and words <= {*POWER_OF, *names}


class SplitResults:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._winners = [column for column, name in sheet.seconds.items() if name == "Result"]
        own = [column for column in sheet.keepers_headers if column not in sheet.told and "Result" in sheet.columns]
        self._partners = [at for at in own if self._is_for_partners(at) and self._is_naming(at)]
        #: The keeper's columns that are read with the Result.
        self.columns = [*self._winners, *self._partners]
        for column in own:
            key = word_key(sheet.headers[column])
            is_unread = column not in self.columns and not (
                re.fullmatch(_NUMBERED, key) and column == sheet.columns["Result"] + 1
            )
            if is_unread and re.search(_LIKE_A_DRAW, key) and self._is_naming(column):
                self._doubt(column)
        self._last_header = max(filled(sheet.headers), default=0)
        beside = sheet.columns.get("Result", -2) + 1
        is_own = beside in own and beside not in self.columns
        #: True if the column beside the Result is not one for powers or players, as one headed Second would be.
        self._is_in_free_text = any(sheet.columns.get(name) == beside for name in _FREE_TEXT) or (
            is_own and self._has_a_power(beside) and fits.share(self._names_sharers, sheet.sample(beside)) <= fits.POOR
        )
        is_label = any(sheet.columns.get(name) == beside for name in _LABELS)
        self._beside = beside if is_own or is_label or self._is_in_free_text else -1

    def _is_for_partners(self, column: int) -> bool:
        """A column headed only Draw must be filled just where the Result names nobody."""
        key, result = word_key(self._sheet.headers[column]), self._sheet.columns["Result"]
        if key not in _DRAW:
            return bool(re.fullmatch(_DRAWN_WITH, key))
        rows = (row for _, row in self._sheet.rows() if not is_nobody(text(row[column])))
        return all(is_only_a_kind(text(row[result])) for row in rows)

    @cached_property
    def _players(self) -> set[str]:
        sheet = self._sheet
        return {text(cell) for power in POWERS for cell in sheet.sample(sheet.columns.get(power, -1))}

    def _names_sharers(self, cell: Cell) -> bool:
        typed = text(cell)
        return not fits.is_outcome(cell) and (fits.is_result(cell) or any(name in typed for name in self._players))

    def _is_naming(self, column: int) -> bool:
        """True if it holds powers or players, and not counts, or yes and no."""
        return fits.share(self._names_sharers, self._sheet.sample(column)) >= fits.GOOD

    def _has_a_power(self, column: int) -> bool:
        """True if some cell is a power in full. The A of a grade, or a host's first name, is no sharer."""
        return any(text(cell).title() in POWERS for cell in self._sheet.sample(column))

    def _doubt(self, column: int) -> None:
        result = self._sheet.columns["Result"]
        if all(text(row[column]) in text(row[result]).split(" / ") for _, row in self._sheet.rows() if row[column]):
            return  # It says nothing that the Result does not.
        header = text(self._sheet.headers[column])
        message = (
            f"{quoted(header)} names powers or players, but is not read as part of the Result. If they shared in a "
            f"draw, head it Draw with; if not, type Column: {header} on Settings, with the value mine."
        )
        self._sheet.report("warning", self._sheet.top, column, "results in several cells", message)

    def joined(self, record: Record, row: Sequence[Cell]) -> Record:
        """The record with all that its row says of the result."""
        for column in self._winners:
            record = _with_winner(record, text(row[column]))
        if self._partners:
            partners = ", ".join(typed for at in self._partners if not is_nobody(typed := text(row[at])))
            is_whole = is_only_a_kind(text(record.cells[RESULT]))
            record = _with_winner(record, partners) if is_whole else record._replace(drawn_with=partners)
        if row[self._beside] is not None and _names_somebody(row[self._beside], record):
            self._check_spill(record, row)
        return record

    def _check_spill(self, record: Record, row: Sequence[Cell]) -> None:
        """`England, France` in a CSV file with no quotes, or under Winner and Winner 2, would read as a win."""
        overflow = [cell for column, cell in filled(row).items() if column > self._last_header]
        is_sure = re.fullmatch(_NUMBERED, word_key(self._sheet.headers[self._beside])) or (
            bool(overflow) and _names_somebody(row[self._beside + 1], record)
        )
        if is_sure or overflow or self._is_in_free_text:
            typed = text(row[self._beside])
            message = (
                f"{quoted(typed)} is beside the Result, as if it were part of it. Put all those in a "
                "draw in the one cell, such as E/F/T; or if this column is your own, give it a header of its own."
            )
            is_exact = typed.lower() in POWER_OF or typed in map(text, record.cells[SEATS])
            level: Level = "error" if is_sure and is_exact else "warning"
            self._sheet.report(level, record.row, self._beside, "results in several cells", message)
