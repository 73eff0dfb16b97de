"""This module names each game: it settles whether `10A` is a Boardman number, and names a board that has no name."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from dipxl.model.game_cells import BOARD, EVENT, FINISHED, GAME, ROUND, STATUS, Record
from dipxl.model.names import board_name, boardman, game_name, name_key
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.values import Unreadable, label, text
from dipxl.reading.games.records import status_or_blank

_SHORT = r"#? ?[0-9]{2}(?![0-9])"
_ONE_DIGIT = r"[1-9] ?-?[A-Za-z]"
#: The most years from a game's number to its end.
_LONGEST_GAME, _LONGEST_OLD_GAME = 10, 25


def _board_name(record: Record) -> str:
    event, round_, board = text(record.cells[EVENT]), label(record.cells[ROUND]), label(record.cells[BOARD])
    return board_name(event, round_, board) if board else ""


class GameNames:
    """GameNames gives the games of one sheet the names by which they are shown.

    A name such as `10A` may be a Boardman number or a board. Boards are numbered in series, so if one name of this
    century cannot be a Boardman number, none of them is.
    """

    def __init__(self, records: Sequence[Record], dates: DateColumn) -> None:
        self._not_boardman: set[tuple[int, str]] = set()
        self._records = records
        recent, is_series = set(), False
        for record in records:
            typed = record.cells[GAME]
            if not isinstance(typed, str) or typed[:1].isalpha():
                continue
            name = text(typed)
            is_series = is_series or (len(name) < 5 and bool(re.fullmatch(_ONE_DIGIT, name)))
            number = boardman(name) if re.match(_SHORT, name) else None
            if not number or status_or_blank(record.cells[STATUS]) == "reversal":
                continue
            years = 0
            with suppress(Unreadable):
                when = dates.read(record.cells[FINISHED])
                years = when.day.year - number[0] if when else 0
            if number[0] >= 2000:
                recent.add(number)
                is_series = is_series or not 0 <= years <= _LONGEST_GAME
            elif years > _LONGEST_OLD_GAME:
                self._not_boardman.add(number)
        if is_series:
            self._not_boardman |= recent

    def shown(self, typed: str) -> str:
        """Return a typed name as it is shown, with a Boardman number in full."""
        return (
            typed
            if self._not_boardman and re.match(_SHORT, typed) and boardman(typed) in self._not_boardman
            else game_name(typed)
        )

    @cached_property
    def _uses(self) -> Counter[str]:
        """Count the games that have each name, leaving out void games and reversals."""
        standing = (each for each in self._records if status_or_blank(each.cells[STATUS]) not in ("void", "reversal"))
        return Counter(name_key(text(each.cells[GAME]) or _board_name(each)) for each in standing)

    def of_board(self, record: Record) -> str:
        """Return a name for a record that has none, from its Event, Round and Board.

        It is blank if there is no Board, or if that would name several games, as in a weekly club.
        """
        name = _board_name(record)
        return name if name and self._uses[name_key(name)] <= 1 else ""
