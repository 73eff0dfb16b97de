"""This module finds games where dipxl does not read them: beside the table on Games, or on another sheet."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from dipxl.model.columns import GAME_FIELDS, SEAT_FIELDS
from dipxl.model.games import FEWEST_PLAYERS, UNKNOWN, Game
from dipxl.model.grid import Cell, FirstRows, Grid, filled
from dipxl.model.matching import GameIndex, evidence, evidence_of
from dipxl.model.names import game_key, name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import count
from dipxl.model.workings import Workings
from dipxl.reading.cells.notation import typed_seat
from dipxl.reading.cells.results import outcome_or_none
from dipxl.reading.cells.values import Unreadable, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.headers import spellings_of
from dipxl.reading.games.layouts import layout_of
from dipxl.reading.sheets.roster import Roster

# What parts of a game look like where no table is known: a header, a player's row, a game down a column.

#: The most rows of a game that is typed down a column.
_DEEPEST_GAME = 40
#: The narrowest table of games has a power, a player and a result.
_FEWEST_COLUMNS = 3
#: A row's number, and its filled cells by column.
_NumberedCells = tuple[int, Mapping[int, Cell]]


def _is_a_player(cell: Cell) -> bool:
    return contents.is_name(cell) and not contents.is_power(cell)


def _header_in(cells: Mapping[int, Cell]) -> dict[str, int]:
    """Return the column of each field, if this row is the header of a table of games in either layout."""
    keys = {column: word_key(cell) for column, cell in reversed(list(cells.items())) if isinstance(cell, str)}
    by_game, by_player = (
        {spellings[key][0]: column for column, key in keys.items() if key in spellings}
        for spellings in map(spellings_of, (GAME_FIELDS, SEAT_FIELDS))
    )
    if len(by_game.keys() & set(POWERS)) >= FEWEST_PLAYERS:
        return by_game
    return by_player if any(by_player.keys() >= {"Player", *needed} for needed in _BESIDE_A_PLAYER) else {}


_BESIDE_A_PLAYER = (("Power", "Result"), ("Power", "Game"), ("Power", "Board", "Centres"), ("Game", "Result"))


def _seat_in(
    cells: Mapping[int, Cell], header: Mapping[str, int], headed: Container[int] | None
) -> tuple[int, str, str] | None:
    """Return the player's column, the power and the player, if this looks like a player's row.

    With no header to go by, it must be on Games, outside the `headed` columns, and have a result as well.
    """
    if "Player" in header and "Power" not in header:
        player = cells.get(header["Player"])
        is_seat = _is_a_player(player) and outcome_or_none(cells.get(header["Result"]))
        return (header["Player"], "", text(player)) if is_seat else None
    if "Player" in header:
        column, power = header["Player"], text(cells.get(header["Power"]))
    elif headed is not None and not header and len(cells) >= _FEWEST_COLUMNS:
        loose = {column: cell for column, cell in cells.items() if column not in headed}
        at = next((column for column, cell in loose.items() if text(cell) in POWERS), -2)
        if at < 0 or not any(outcome_or_none(cell) for column, cell in loose.items() if column != at):
            return None
        column, power = (
            at + 1 if _is_a_player(loose.get(at + 1)) and not outcome_or_none(loose[at + 1]) else at - 1,
            text(loose[at]),
        )
    else:
        return None
    if power.lower() in POWER_OF and _is_a_player(cells.get(column)):
        return column, POWERS[POWER_OF[power.lower()]], text(cells[column])
    return None


def _columns_as_rows(grid: Grid) -> list[_NumberedCells]:
    """Return the top of a sheet turned on its side, if it has the powers down its edge and so a game in each column."""
    rows = [filled(row) for row in grid.rows[:_DEEPEST_GAME]]
    side = {word_key(cells[min(cells)]) for cells in rows if cells}
    columns: dict[int, dict[int, Cell]] = {}
    for number, cells in enumerate(rows) if side >= set(map(word_key, POWERS)) and side & {"result", "winner"} else ():
        for column, cell in cells.items():
            columns.setdefault(column, {})[number] = cell
    return sorted(columns.items())


# The search.


class _PossibleGame(NamedTuple):
    """A _PossibleGame is some cells that look like a game."""

    row: int
    column: int
    name: str
    #: Each power and its player. The power is blank where no header gives it.
    seats: list[tuple[str, str]]


class StrayGames:
    """StrayGames searches a workbook's unread cells for games that Games lacks."""

    def __init__(self, workings: Workings, games: Sequence[Game], roster: Roster) -> None:
        self._workings, self._games, self._roster = workings, games, roster
        self._records = {row for rows in workings.records.values() for row in rows}
        self._name_at = {game.row: game.name for game in games}
        self._headed = filled(workings.grid.rows[workings.header_row]).keys()

    def _possible_games(self, rows: Iterable[_NumberedCells], is_on_games: bool) -> Iterator[_PossibleGame]:
        header: dict[str, int] = {}
        board, table = _PossibleGame(0, 0, "", []), ""
        for number, cells in rows:
            name = text(cells.get(header.get("Game", -1)))
            if seat := _seat_in(cells, header, self._headed if is_on_games else None):
                column, power, player = seat
                is_next = name not in ("", board.name) if "Game" in header else power in dict(board.seats)
                table, before = text(cells.get(header.get("Board", -1))) or table, table
                if is_next or table != before or not board.seats:
                    yield board
                    board = _PossibleGame(number, column, name, [])
                board.seats.append((power, player))
                continue
            if found := _header_in(cells) if len(cells) >= _FEWEST_COLUMNS else {}:
                header = found
                continue
            seats = [(power, text(cell)) for power in POWERS if _is_a_player(cell := cells.get(header.get(power, -1)))]
            # A table of each power's best player has no results, and no names of games.
            if len(set(map(name_key, dict(seats).values()))) >= FEWEST_PLAYERS and header.keys() & {"Game", "Result"}:
                yield _PossibleGame(number, header[seats[0][0]], name, seats)
            elif len(cells) > FEWEST_PLAYERS:
                yield from self._without_header(number, cells, is_on_games)
        yield board

    def _without_header(self, number: int, cells: Mapping[int, Cell], is_on_games: bool) -> Iterator[_PossibleGame]:
        """Yield the game in a row under no header, if it has names side by side and something like a result."""
        if is_on_games and number in self._records:
            cells = {column: cell for column, cell in cells.items() if column not in self._headed}
        names = {column: text(cell) for column, cell in cells.items() if _is_a_player(cell)}
        known = {column: name for column, name in names.items() if self._roster.find(name)}
        # On another sheet, strangers must have whole names, since any list has words side by side.
        likely = names if is_on_games else {at: name for at, name in names.items() if name.istitle() and " " in name}
        is_run = any(all(column + step in likely for step in range(len(POWERS))) for column in likely)
        players = known if len(known) >= FEWEST_PLAYERS or not is_run else likely
        if len(set(players.values())) < FEWEST_PLAYERS:
            return
        is_winner_named = len(set(players.values())) == len(players) - 1
        if is_winner_named or any(contents.is_result(cell) for at, cell in cells.items() if at not in known):
            names_of_games = (text(cell) for cell in cells.values() if game_key(text(cell)) in self._names)
            own_game = self._name_at.get(number) if is_on_games else None
            # With no name that Games knows, it can only be one of the games that have none.
            name = own_game or next(names_of_games, UNKNOWN)
            yield _PossibleGame(number, min(players), name, [("", name) for name in dict.fromkeys(players.values())])

    @cached_property
    def _names(self) -> set[str]:
        return {game_key(game.name) for game in self._games}

    @cached_property
    def _index(self) -> GameIndex:
        return GameIndex(list(map(evidence_of, self._games)))

    @cached_property
    def _index_without_powers(self) -> GameIndex:
        """Return an index of the games by all their players, since a bare list of names may have replacements too."""
        people = (evidence(seats=(("", player) for player in game.players)).seats for game in self._games)
        return GameIndex(
            [evidence_of(game)._replace(seats=seats) for game, seats in zip(self._games, people, strict=True)]
        )

    def _player(self, typed: str) -> str:
        try:
            return self._roster.shown(next((stint.player for stint in typed_seat(typed)), typed))
        except Unreadable:
            return typed

    def _is_on_games(self, possible: _PossibleGame) -> bool:
        """Return True unless the matcher tells it from every game on Games. An unsure match is taken for a copy."""
        has_powers = bool(possible.seats[0][0])
        firsts = dict(reversed(possible.seats)).items() if has_powers else possible.seats
        found = evidence(possible.name, seats=((power, self._player(typed)) for power, typed in firsts))
        index = self._index if has_powers else self._index_without_powers
        return next(index.matches(found), None) is not None

    def _lacking(self, rows: Iterable[_NumberedCells], is_on_games: bool) -> list[_PossibleGame]:
        found = self._possible_games(rows, is_on_games)
        return [each for each in found if len(each.seats) >= FEWEST_PLAYERS and not self._is_on_games(each)]

    def beside_the_table(self) -> Iterator[Problem]:
        """Yield a warning for each game among the cells of Games that were not read."""
        workings, records = self._workings, self._records
        read = {*workings.columns.values(), *workings.also_read}
        has_room = len(workings.keepers_columns) >= _FEWEST_COLUMNS
        rows = (
            (number, {at: cell for at, cell in filled(row).items() if at not in read or number not in records})
            for number, row in enumerate(workings.grid.rows)
            if row and (has_room or number not in records)
        )
        headers = {workings.header_row, *workings.more_header_rows}
        unread = (
            (number, {at: cell for at, cell in cells.items() if at not in read} if number in headers else cells)
            for number, cells in rows
        )
        for possible in self._lacking(unread, True):
            message = (
                "This looks like a game, but it is outside the table that dipxl reads, so it is not rated. "
                f"Move it into the columns under the header in row {workings.header_row + 1}."
            )
            yield Problem(
                "warning", Spot(workings.grid.name, possible.row, possible.column), "games outside the table", message
            )

    def on_another_sheet(self, grid: Grid) -> Iterator[Problem]:
        """Yield one warning if another sheet has games that Games lacks.

        With no header of games, only its first rows are searched, so that a long sheet costs little.
        """
        rows = grid.rows if len(grid.rows) <= FirstRows.COUNT or layout_of(grid) else grid.rows[: FirstRows.COUNT]
        strays = self._lacking(((number, filled(row)) for number, row in enumerate(rows) if row), False)
        turned = self._lacking(_columns_as_rows(grid), False) if not strays else ()
        strays += (possible._replace(row=possible.column, column=possible.row) for possible in turned)
        if strays:
            message = (
                f"{grid.name} seems to hold at least {count(len(strays), 'game')} that Games lacks, starting here. "
                "Only Games is rated, so copy them there; or to leave them out, type "
                f"Sheet: {grid.name} on Settings, with the value mine."
            )
            yield Problem("warning", Spot(grid.name, strays[0].row, strays[0].column), "games on other sheets", message)
