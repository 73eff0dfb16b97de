"""This module chooses the rows of Games that Live replays, and records how the Update read each of them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time

from dipxl.jobs.live_figures.limits import cannot_follow
from dipxl.model import live_record
from dipxl.model.games import Game
from dipxl.model.grid import LONGEST_TEXT, Cell, day_zero, filled, letters
from dipxl.model.live_record import BAR, DAY, NO_NUMBER, REVERSAL, UNSURE
from dipxl.model.names import boardman, name_key
from dipxl.model.powers import POWERS
from dipxl.model.table import Value
from dipxl.rating.standings import Standings
from dipxl.reading.cells.dates import YEARS, DateColumn
from dipxl.reading.cells.values import Unreadable, text
from dipxl.reading.games.game_rows import is_numbered_result

_NOT_IN_A_KEY = str.maketrans("", "", "#-–—‑")
_WILDCARD = f"[{live_record.WILDCARDS}]"


def serial(day: date, zero: date) -> int:
    """Return the number by which a workbook knows a day."""
    return day.toordinal() - zero.toordinal()


def _seconds(clock: time | None) -> int:
    return clock.hour * 3600 + clock.minute * 60 + clock.second if clock else 0


def _coarse(words: str) -> str:
    return words and name_key(words).translate(_NOT_IN_A_KEY)


def game_key(name: str, *place: str) -> str:
    """Return a key that two games share whenever their names clash, and seldom otherwise. The formulas make the same.

    `place` is the game's Event, Round and Board, which do not tell apart names that may be Boardman numbers.
    """
    key = _coarse(name)
    if re.fullmatch(r"[0-9].{0,4}[a-z]", key):
        key, place = key[2:] if len(key) > 4 and key[:2] in ("19", "20") else key, ("",) * len(place)
    return BAR + BAR.join(part.lstrip("0") for part in (key, *map(_coarse, place)))


class Window:
    """A Window is the run of rows at the foot of Games in which Live follows changes.

    The games in it are replayed, but for any that are rated before a game that cannot be: one above the window, a
    reversal, or one on another map. Those are frozen, which is to say that the stored ratings include them.
    """

    def __init__(self, standings: Standings) -> None:
        self._ledger, self._order = standings.ledger, standings.settings.order
        self.sheet = sheet = standings.ledger.workings["Games"]
        self.zero = day_zero(sheet.grid.date1904)
        top = sheet.header_row + 1 + (sheet.header_row + 1 in sheet.more_header_rows)
        #: The window's first row, counted from 0.
        self.first = max(top, sheet.last_row + 1 - live_record.STORED_ROWS)
        self.rows = range(self.first, min(len(sheet.grid.rows), self.first + live_record.WINDOW_ROWS))
        self._columns = {**sheet.columns, **self._beside()}
        self._signed = [self._columns.get(header, -1) for header in live_record.SIGNED]
        self._steps = steps = standings.selection.steps
        self._keys, self._carried = self._order_keys()
        fixed = [
            at
            for at, game in enumerate(steps)
            if game.row < self.first or game.status == "reversal" or game.map.powers != POWERS
        ]
        #: How many of the steps, in the order rated, are in the stored ratings.
        self.settled = fixed[-1] + 1 if fixed else 0
        older = [self._keys[game.row] for game in steps if game.row < self.first]
        self._floor = max(older, default=0)
        if self.settled and self._order == "date":
            # A game with no time would reorder the whole of a day that has times, so such a day is settled whole.
            day = self._keys[steps[self.settled - 1].row] // DAY
            if any(game.finished_at and self._moment(game) // DAY == day for game in steps):
                self.settled = sum(self._keys[game.row] // DAY <= day for game in steps)
                self._floor = (day + 1) * DAY - 1

    def _beside(self) -> dict[str, int]:
        """Return the column, if any, in which a power's name would be taken for a part of the Result."""
        sheet, beside = self.sheet, self.sheet.columns["Result"] + 1
        headers = filled(sheet.grid.rows[sheet.header_row])
        if beside not in sheet.columns.values() and is_numbered_result(headers.get(beside)):
            return {"Beside": beside}
        return {"Beside": beside + 1} if beside == max(headers) else {}

    def cell(self, row: int, header: str) -> Cell:
        """Return a row's cell under a header, which is blank if the sheet has no such column."""
        return self.sheet.cell(row, self._columns[header]) if header in self._columns else None

    def has_dittos(self, row: int) -> bool:
        """Return True if some cell of a row stands for the one above it."""
        return self._ledger.layout.workings.grid.rows[row] != self.sheet.grid.rows[row]

    # The order of rating, as numbers that a formula can sort.

    def _moment(self, game: Game) -> int:
        return serial(game.finished, self.zero) * DAY + _seconds(game.finished_at) if game.finished else 0

    def _is_short(self, game: Game) -> bool:
        """Return True for a name such as 10A, which the other games' names make a Boardman number or not."""
        typed = text(self.cell(game.row, "Game"))
        number = boardman(typed)
        return bool(number and number[0] >= 2000 and str(number[0]) not in typed)

    def _place(self, game: Game) -> int:
        if game.status == "reversal":
            return REVERSAL
        if not game.boardman:
            return NO_NUMBER
        year, code = game.boardman
        return year * 1000 + sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(code)))

    def _order_keys(self) -> tuple[dict[int, int], int]:
        """Return, by row, a number by which `order.in_order` sorts each step; and the last date above the window."""
        untimed = {game.finished for game in self._steps if game.finished_at is None}
        keys, latest, carried = {}, 0, 0
        for game in sorted(self._steps, key=lambda game: game.row):
            if game.finished:
                latest = self._moment(game._replace(finished_at=None) if game.finished in untimed else game)
            is_dated = latest and self._order == "date"
            keys[game.row] = 0 if self._order == "rows" else latest if is_dated else self._place(game)
            carried = latest if game.row < self.first else carried
        return keys, carried

    def _obstacles(self) -> Iterator[str]:
        read = set(self._columns.values())
        for row, column in self.sheet.grid.repeated:
            if row >= self.first and column in read:
                yield f"the merged cells in row {row + 1} of Games"
        for game in self._steps:
            if game.finished_at == time.min or (game.finished_at and game.finished_at.microsecond):
                yield f"the time of day in row {game.row + 1} of Games"
        short = [game for game in self._ledger.games if self._is_short(game)]
        uses = Counter(game_key(game.name) for game in self._ledger.games) if short else {}
        for game in short:
            is_by_name = 0 < self._keys.get(game.row, 0) <= REVERSAL
            if is_by_name or uses[game_key(game.name)] > 1 or self._ledger.settings.eligibility == "postal":
                yield f"the name in row {game.row + 1} of Games, which may or may not be a Boardman number"
        if sorted(self._steps, key=lambda game: (self._keys[game.row], game.row)) != self._steps:
            yield "the order of these games"

    def obstacle(self) -> str:
        """Return Live's line if something on Games is beyond the formulas, or else a blank."""
        return next(map(cannot_follow, self._obstacles()), "")

    # A row's signature, which is its cells as a formula joins them.

    def _as_text(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return cell
        return str(serial(cell, self.zero)) if isinstance(cell, date) else text(cell)

    def _date_text(self, row: int) -> str:
        cell = self.cell(row, "Finished")
        if isinstance(cell, date):
            return f"#{serial(cell, self.zero)}:{_seconds(cell.time() if isinstance(cell, datetime) else None)}"
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            return f"#{int(cell // 1)}:{round(cell % 1 * DAY)}"
        return self._as_text(cell)

    def _signature(self, row: int) -> str:
        """Return a row's signature, or a blank if it has nothing in any of the columns."""
        typed = map(filled(self.sheet.grid.rows[row]).get, self._signed)
        cells = [self._date_text(row), *("" if cell is None else self._as_text(cell) for cell in typed)]
        return f"{BAR}{BAR.join(cells)}{BAR}"[: LONGEST_TEXT // 2] if any(cells) else ""

    # What the reading of one row owes to the others.

    def _date_witness(self) -> set[int]:
        """Return a row whose date settles the order of day and month for the others, if any of them needs that."""
        typed: dict[Cell, int] = {}
        for game in self._ledger.games:
            cell = self.cell(game.row, "Finished")
            if isinstance(cell, str) and re.search(r"[0-9][-/. ]+[0-9]{1,2}[-/. ]+[0-9]", cell):
                typed.setdefault(cell, game.row)
        whole, alone = DateColumn(typed), DateColumn()
        for cell in typed:
            with suppress(Unreadable):
                if (settled := whole.read(cell)) != alone.read(cell):
                    return {next((row for each, row in typed.items() if DateColumn([each]).read(cell) == settled), -1)}
        return set()

    def _game_key(self, game: Game) -> str | None:
        if game.status == "void" or not text(self.cell(game.row, "Game")):
            return None
        typed = self.cell(game.row, "Game")
        return game_key(
            self._as_text(typed) if isinstance(typed, date) else game.name, game.event, game.round, game.board
        )

    def _naming(self, game: Game) -> int:
        """Return whether a game has no name of its own, or one that could be confused with a name that is made up."""
        if game.status == "void":
            return 0
        if not text(self.cell(game.row, "Game")):
            return live_record.UNNAMED
        return live_record.NUMBERED if game.status == "reversal" or re.match("game[0-9]", _coarse(game.name)) else 0

    def _game_figures(self, game: Game, numbers: Mapping[str, int], is_frozen: bool) -> dict[str, Value]:
        figures: dict[str, Value] = {"name key": self._game_key(game), "naming": self._naming(game)}
        if game.row in self._keys:
            figures |= {"counts": 1, "frozen": int(is_frozen), "moment": self._moment(game)}
            figures |= {"place": UNSURE if self._is_short(game) else self._place(game), "order": self._keys[game.row]}
        if game.row in self._keys and not is_frozen:
            figures["sharers"] = BAR + "".join("01"[seat in game.sharers] for seat in range(len(POWERS)))
            figures |= {f"player {seat}": numbers.get(player, 0) for seat, player in enumerate(game.rated, 1)}
        return figures

    def figures(
        self, numbers: Mapping[str, int], pinned: Collection[int]
    ) -> tuple[dict[str, Value], dict[str, list[Value]]]:
        """Return the facts and the columns about Games. `pinned` are the rows that settle how a name is spelled."""
        games = {game.row: game for game in self._ledger.games}
        frozen = {game.row for game in self._steps[: self.settled]}
        reversed_names = {game_key(game.name) for game in games.values() if game.status == "reversal"}
        namesakes = {row for row, game in games.items() if reversed_names and game_key(game.name) in reversed_names}
        pinned = {*pinned, *frozen, *namesakes, *self._date_witness()}
        rows: list[dict[str, Value]] = []
        pins, dates = 0, {}
        for row in self.rows:
            if signature := self._signature(row):
                pins += row in pinned
                figures: dict[str, Value] = {
                    "lookup": re.sub(_WILDCARD, "_", signature[: live_record.LOOKED_UP]),
                    "signature": signature,
                    "row": row + 1,
                    "pin": pins if row in pinned else 0,
                    "follows": int(self.has_dittos(row)),
                }
                if game := games.get(row):
                    figures |= self._game_figures(game, numbers, row in frozen)
                    is_bare = type(self.cell(row, "Finished")) is date and not game.finished_at
                    if game.finished and not is_bare and not figures["follows"] and game.finished_at != time.min:
                        dates[BAR + self._date_text(row)] = self._moment(game)
                rows.append(figures)
        older = [game for game in games.values() if game.row < self.first]
        columns = {name: [each.get(name) for each in rows] for name in dict.fromkeys(k for row in rows for k in row)}
        columns |= {"date": [*dates], "its moment": [*dates.values()]}
        columns["older key"] = [*filter(None, map(self._game_key, older)), *sorted(reversed_names)]
        namings = {self._naming(game): game.row + 1 for game in older}
        facts: dict[str, Value] = {
            **{header: letters(column) for header, column in self._columns.items()},
            "headers": len(filled(self.sheet.grid.rows[self.sheet.header_row])),
            "first row": self.first + 1,
            "earliest": serial(date(YEARS[0], 1, 1), self.zero),
            "latest": serial(date(YEARS[-1], 12, 31), self.zero),
            "carried": self._carried,
            "floor": self._floor,
            "pins": pins,
            "unnamed row": namings.get(live_record.UNNAMED, 0),
            "has numbered": int(live_record.NUMBERED in namings),
        }
        return facts, columns
