"""Finds games where dipxl does not read them: beside the table on Games, or on another sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from dipxl.model.games import FEWEST_PLAYERS, UNKNOWN, Game
from dipxl.model.grid import Cell, FirstRows, Grid, filled
from dipxl.model.matching import GameIndex, evidence, evidence_of
from dipxl.model.names import game_key, name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import count
from dipxl.model.workings import Workings
from dipxl.reading import fits
from dipxl.reading.cells import Unreadable, text
from dipxl.reading.game_shapes import Row, columns_as_rows, header_in, is_a_player, seat_in
from dipxl.reading.layouts import layout_of
from dipxl.reading.roster import Roster
from dipxl.reading.sittings import typed_seat


class _Find(NamedTuple):
    """Some cells that look like a game."""

    row: int
    column: int
    name: str
    #: Each power and its player. The power is blank where no header gives it.
    seats: list[tuple[str, str]]


class StrayGames:
    """Searches a workbook's unread cells for games that Games lacks."""

    def __init__(self, workings: Workings, games: Sequence[Game], roster: Roster) -> None:
        self._workings, self._games, self._roster = workings, games, roster
        self._records = {row for rows in workings.records.values() for row in rows}
        self._name_at = {game.row: game.name for game in games}
        self._headed = filled(workings.grid.rows[workings.header_row]).keys()

    def _finds(self, rows: Iterable[Row], is_on_games: bool) -> Iterator[_Find]:
        header: dict[str, int] = {}
        board, table = _Find(0, 0, "", []), ""
        for number, cells in rows:
            name = text(cells.get(header.get("Game", -1)))
            if seat := seat_in(cells, header, self._headed if is_on_games else None):
                column, power, player = seat
                is_next = name not in ("", board.name) if "Game" in header else power in dict(board.seats)
                table, before = text(cells.get(header.get("Board", -1))) or table, table
                if is_next or table != before or not board.seats:
                    yield board
                    board = _Find(number, column, name, [])
                board.seats.append((power, player))
                continue
            if found := header_in(cells) if len(cells) > 2 else {}:
                header = found
                continue
            seats = [(power, text(cell)) for power in POWERS if is_a_player(cell := cells.get(header.get(power, -1)))]
            # A table of each power's best player has no results, and no names of games.
            if len(set(map(name_key, dict(seats).values()))) >= FEWEST_PLAYERS and header.keys() & {"Game", "Result"}:
                yield _Find(number, header[seats[0][0]], name, seats)
            elif len(cells) > FEWEST_PLAYERS:
                yield from self._without_header(number, cells, is_on_games)
        yield board

    def _without_header(self, number: int, cells: Mapping[int, Cell], is_on_games: bool) -> Iterator[_Find]:
        """The game in a row under no header, if it has names side by side and something like a result."""
        if is_on_games and number in self._records:
            cells = {column: cell for column, cell in cells.items() if column not in self._headed}
        names = {column: text(cell) for column, cell in cells.items() if is_a_player(cell)}
        known = {column: name for column, name in names.items() if self._roster.find(name)}
        # On another sheet, strangers must have whole names, since any list has words side by side.
        likely = names if is_on_games else {at: name for at, name in names.items() if name.istitle() and " " in name}
        is_run = any(all(column + step in likely for step in range(len(POWERS))) for column in likely)
        players = known if len(known) >= FEWEST_PLAYERS or not is_run else likely
        if len(set(players.values())) < FEWEST_PLAYERS:
            return
        is_winner_named = len(set(players.values())) == len(players) - 1
        if is_winner_named or any(fits.is_result(cell) for at, cell in cells.items() if at not in known):
            names_of_games = (text(cell) for cell in cells.values() if game_key(text(cell)) in self._names)
            own_game = self._name_at.get(number) if is_on_games else None
            # With no name that Games knows, it can only be one of the games that have none.
            name = own_game or next(names_of_games, UNKNOWN)
            yield _Find(number, min(players), name, [("", name) for name in dict.fromkeys(players.values())])

    @cached_property
    def _names(self) -> set[str]:
        return {game_key(game.name) for game in self._games}

    @cached_property
    def _index(self) -> GameIndex:
        return GameIndex(list(map(evidence_of, self._games)))

    @cached_property
    def _index_without_powers(self) -> GameIndex:
        """The games with all their players, since a bare list of names may have the replacements too."""
        people = (evidence(seats=(("", player) for player in game.players)).seats for game in self._games)
        return GameIndex(
            [evidence_of(game)._replace(seats=seats) for game, seats in zip(self._games, people, strict=True)]
        )

    def _player(self, typed: str) -> str:
        try:
            return self._roster.shown(next((stint.player for stint in typed_seat(typed)), typed))
        except Unreadable:
            return typed

    def _is_on_games(self, find: _Find) -> bool:
        """True unless the matcher tells it from every game on Games. One that is unsure is taken for a rough copy."""
        has_powers = bool(find.seats[0][0])
        firsts = dict(reversed(find.seats)).items() if has_powers else find.seats
        found = evidence(find.name, seats=((power, self._player(typed)) for power, typed in firsts))
        index = self._index if has_powers else self._index_without_powers
        return next(index.matches(found), None) is not None

    def _lacking(self, rows: Iterable[Row], is_on_games: bool) -> list[_Find]:
        finds = self._finds(rows, is_on_games)
        return [find for find in finds if len(find.seats) >= FEWEST_PLAYERS and not self._is_on_games(find)]

    def beside_the_table(self) -> Iterator[Problem]:
        """A warning for each game among the cells of Games that were not read."""
        workings, records = self._workings, self._records
        read = {*workings.columns.values(), *workings.also_read}
        has_room = len(workings.keepers_columns) >= 3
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
        for find in self._lacking(unread, True):
            message = (
                "This looks like a game, but it is outside the table that dipxl reads, so it is not rated. "
                f"Move it into the columns under the header in row {workings.header_row + 1}."
            )
            yield Problem(
                "warning", Spot(workings.grid.name, find.row, find.column), "games outside the table", message
            )

    def on_another_sheet(self, grid: Grid) -> Iterator[Problem]:
        """A warning if a sheet holds games that Games lacks.

        If it has no header of games, only its first rows are searched, so that a long sheet costs little.
        """
        rows = grid.rows if len(grid.rows) <= FirstRows.COUNT or layout_of(grid) else grid.rows[: FirstRows.COUNT]
        finds = self._lacking(((number, filled(row)) for number, row in enumerate(rows) if row), False)
        turned = self._lacking(columns_as_rows(grid), False) if not finds else ()
        finds += (find._replace(row=find.column, column=find.row) for find in turned)
        if finds:
            message = (
                f"{grid.name} seems to hold at least {count(len(finds), 'game')} that Games lacks, starting here. "
                "Only Games is rated, so copy them there; or to leave them out, type "
                f"Sheet: {grid.name} on Settings, with the value mine."
            )
            yield Problem("warning", Spot(grid.name, finds[0].row, finds[0].column), "games on other sheets", message)
