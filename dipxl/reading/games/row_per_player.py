"""This module is the layout of a Games sheet that has one row per player. `player_rows.py` finds its games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from itertools import count, zip_longest

from dipxl.model.edits import AddGames, AddRows, Edit, SetRow, Values
from dipxl.model.game_cells import CENTRES, HEADERS, NOTES, RESULT, SCORES, SEATS, Lineup, Record
from dipxl.model.games import Fate, Game, Seat, Stint
from dipxl.model.grid import UNCALCULATED, Cell
from dipxl.model.layout import PRIVATE, SEAT, VALUE, FormCell, ImportedGame, Layout, TypedCell, TypedGame
from dipxl.model.maps import STANDARD, Map
from dipxl.model.names import name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.model.workings import Workings
from dipxl.reading.cells.notation import game_year, left_as, power_headers, read_seat, write_seat
from dipxl.reading.cells.results import outcome_or_none, read_sharers
from dipxl.reading.cells.values import Unreadable, number, text, word_key
from dipxl.reading.games.player_lineups import FATES, GAME_WIDE, SHARING, fate_of, one_cell_for_game
from dipxl.reading.sheets.maps import power_key
from dipxl.reading.sheets.roster import read_id, whole_name

#: The values of one row of the sheet, by header.
_RowValues = dict[str, Value]

#: What holds a game's rows together, and so is typed on every one.
_ON_EVERY_ROW = ("Game", "Event", "Round", "Board", "Variant", "Status")
#: The columns that say who sat at a power, and when.
_OF_A_PLAYER = ("First name", "Player", "In", "Out")
#: The columns of a power's figures, each with the word that follows the power's name in one row per game.
_FIGURES = {"Centres": "centres", "Score": "score"}
_ID_HEADERS = ("Player ID", "HOMONYME")
#: The Result that is typed for a player who did not share, by his fate.
_RESULT_OF = {"left": "resigned", "eliminated": "eliminated", "survived": "survived"}
#: The same for one who left without resigning, by his mark.
_RESULT_ON_LEAVING = {"dro": "dropped", "quit": "quit", "rem": "removed", "left": "left"}
#: The Results that are true of a player however the game ends.
_ENDED_EARLY = frozenset({"resigned", "res", "dropped", "left", "quit", "removed", "replaced", "eliminated", "out"})
#: A player's name that is longer than this, and is found in a Result, could be what the Result means.
_SHORT_NAME = 4
#: The columns in which each player has a cell of his own, whatever the sheet's habits.
_OF_A_ROW = ("Power", *_OF_A_PLAYER, *_ID_HEADERS, "Result", *_FIGURES)
#: So many of the last games show how the keeper fills a column of his own.
_GAMES_THAT_SHOW_A_HABIT = 30

_outcome = lru_cache(maxsize=256)(outcome_or_none)


class RowPerPlayer(Layout):
    """RowPerPlayer is the Layout in which each player of a game has a row, with his Power and his own Result.

    A replacement's row follows that of the player whom he replaced.
    """

    row_noun = "player"
    seat_headers = ("Power", "Player")

    def __init__(self, workings: Workings, has_ids: bool) -> None:
        super().__init__(workings)
        self._has_ids = has_ids
        self._of_the_game = {name: at for name, at in workings.columns.items() if name in (*GAME_WIDE, "Status")}
        read = {*self._of_the_game, *_OF_A_PLAYER, "Power", "Result"} & workings.columns.keys()
        #: The other columns, such as Centres and Notes, of which each seat has a cell.
        self._of_a_seat = {name: at for name, at in self.columns.items() if name not in read}

    # Reading a game's rows.

    def _cell(self, row: int, header: str) -> Cell:
        """Return the cell under one of the headers that dipxl reads."""
        column = self.workings.columns.get(header)
        return None if column is None else self.workings.cell(row, column)

    def _name(self, row: int) -> str:
        name = text(self._cell(row, "Player"))
        return (
            f"{text(self._cell(row, 'First name'))} {name}".strip() if "First name" in self.workings.columns else name
        )

    def _seats(self, first: int) -> dict[str, list[int]]:
        """Return a game's rows by their power or, where a row names none, by its player."""
        seats: dict[str, list[int]] = {}
        for row in self.workings.records[first]:
            seats.setdefault(_power_name(self._cell(row, "Power")) or self._name(row), []).append(row)
        return seats

    def _players(self, rows: Sequence[int], says_how: bool = False) -> str:
        """Return one power's rows, as its cell would be typed in one row per game.

        Stored lineages have one mark for every way of leaving, so the ways are told apart only if `says_how`.
        """
        stints = []
        for row in rows:
            result, came, went = self._cell(row, "Result"), self._cell(row, "In"), self._cell(row, "Out")
            name, outcome = self._name(row), _outcome(result)
            if outcome is None:
                stints.append(Stint(f"{name} ({text(result)})"))
            elif name and (came or went or outcome in FATES):
                fate = fate_of(outcome, bool(went), row != rows[-1], outcome in SHARING, self._cell(row, "Centres"))
                stints.append(Stint(name, _year(came), _year(went), fate, left_as(result) if says_how else ""))
            elif name:
                stints.append(Stint(name))
        return write_seat(stints)

    def _result(self, seats: Mapping[str, list[int]]) -> TypedCell:
        """Return the game's Result, from the last row of each power."""
        ends = {power: self._cell(rows[-1], "Result") for power, rows in seats.items()}
        sharers = sorted(power for power, cell in ends.items() if _outcome(cell) in SHARING)
        result, row = ", ".join(sharers), max(seats[power][-1] for power in sharers or list(seats)[:1])
        if "void" in map(_outcome, ends.values()):
            result = "void"
        elif all(word_key(cell) == "dias" for cell in ends.values()):
            result = "DIAS"
        return TypedCell("Result", result, VALUE, row, self.columns.get("Result", 0))

    def whole_columns(self) -> list[tuple[str, str, int]] | None:
        """Return None, since a game's cells are not simply those of one row."""
        return None

    def cells(self, first: int) -> Iterator[TypedCell]:
        """Yield a game's cells. Each power has one for each further column, under a header such as `Austria Notes`."""
        cell, its_rows, seats = self.workings.cell, self.workings.records[first], self._seats(first)
        has_powers = any(self._cell(row, "Power") for row in its_rows)
        for header, column in self._of_the_game.items():
            row = next((row for row in its_rows if (typed := cell(row, column)) is not None and text(typed)), first)
            yield TypedCell(header, cell(row, column), VALUE, row, column)
        yield self._result(seats)
        for power, rows in seats.items():
            yield TypedCell(power, self._players(rows), SEAT, rows[0], self.columns.get("Player", 0))
            for header, column in self._of_a_seat.items():
                if filled := [row for row in rows if cell(row, column) not in (None, UNCALCULATED)]:
                    value = cell(filled[-1], column)
                    if len(filled) > 1 and header not in _FIGURES:
                        value = "; ".join(text(cell(row, column)) for row in filled)
                    kind = VALUE if header in _FIGURES and has_powers else PRIVATE
                    yield TypedCell(f"{power} {_FIGURES.get(header, header)}".strip(), value, kind, filled[-1], column)

    def cell_headers(self, first: int) -> Iterator[str]:
        """Yield the sheet's headers, and then each of them as it is for every power that the game may have."""
        headers = self.headers()
        yield from headers
        for power in {*POWERS, *self._seats(first)}:
            yield power
            yield from (f"{power} {_FIGURES.get(header, header)}".strip() for header in headers)

    def cells_beside(self, other: Layout, first: int, game: Game | None) -> Iterator[TypedCell]:
        """Yield a game's cells for comparing with another layout's.

        Beside one row per game, each further column is one cell for the whole game, and there are no ids.
        """
        if isinstance(other, RowPerPlayer):
            yield from self.cells(first)
            return
        further = {header: column for header, column in self._of_a_seat.items() if header not in _FIGURES}
        # With no ids to go by, namesakes need the names that the list shows.
        shown = dict(zip(map(str.casefold, game.map.powers), game.seats, strict=True)) if game and self._has_ids else {}
        seats = self._seats(first)
        for each in self.cells(first):
            if each.kind == SEAT and each.cell:
                seat = shown.get(each.header.casefold())
                yield each._replace(cell=write_seat(seat) if seat else self._players(seats[each.header], says_how=True))
            elif each.column not in further.values():
                yield each
        rows = [(power, row) for power, some in seats.items() for row in some]
        for header, column in further.items():
            if header not in _ID_HEADERS:
                cell = one_cell_for_game([(power, self.workings.cell(row, column)) for power, row in rows])
                yield TypedCell(header, cell, PRIVATE, first, column)

    def result_cell(self, first: int) -> tuple[int, int] | None:
        """Return None, since no one cell holds a game's Result."""
        return None

    # Putting a game into a new workbook.

    def as_one_row(self, record: Record) -> Record:
        """Return the record with the cells of one row per game.

        What has no cell of its own goes into Notes: other powers, unreadable rows, a replaced player's score.
        """
        rows, cells, lineup = self.workings.records[record.row], list(record.cells), record.lineup
        _put_lineup(lineup, cells)
        seated = {turn.row for seat in lineup.seats if isinstance(seat, list) for turn in seat}
        notes = [text(cells[NOTES])]
        for row in rows:
            player, power = text(self._cell(row, "Player")), text(self._cell(row, "Power"))
            is_seated = row in seated or not record.is_faulty or not player
            has_cell = power_key(power) in POWERS or not (player or power)
            is_score_kept = self._cell(row, "Score") in (None, *lineup.scores)
            if not (is_seated and has_cell and is_score_kept) or _outcome(self._cell(row, "Result")) is None:
                headers = ("Power", "First name", "Player", "Result", "Centres", "In", "Out", "Score")
                notes.append(" ".join(filter(None, (text(self._cell(row, header)) for header in headers))))
        cells[NOTES] = "; ".join(filter(None, notes)) or None
        labels = [text(self._cell(row, "Power") or self._cell(row, "Player")) for row in rows]
        for column in self.workings.keepers_columns:
            typed = (self.workings.cell(row, column) for row in rows)
            cells.append(one_cell_for_game(list(zip(labels, typed, strict=True))))
        return record._replace(cells=cells)

    def header_in_one_row(self, row: int, header: str) -> str:
        """Return the header under which this row's cell would go in one row per game."""
        power = power_key(text(self._cell(row, "Power")))
        if power in POWERS and header in ("Power", *_OF_A_PLAYER, *_FIGURES):
            return f"{power} {_FIGURES.get(header, '')}".strip()
        return header if header in HEADERS else "Notes"

    def must_stay(self, records: Sequence[Record], has_errors: bool) -> bool:
        """Return True if the games have what one row cannot hold: ids, other maps, no powers or board, or errors."""
        fit = all(each.lineup.map.has_usual_powers and not each.is_score_alone for each in records)
        return has_errors or self._has_ids or not fit

    # Typing a new game, and changing one.

    def with_name(self, values: Values, free_names: Iterable[str]) -> Values:
        """Give a new game a free name if it has no name or Board, since one of those holds its rows together."""
        if text(values.get("Game")) or text(values.get("Board")):
            return values
        return {**values, "Game": next(iter(free_names))}

    def new_rows(self, values: Values, map_: Map = STANDARD) -> list[_RowValues]:
        """Return a row for each player of a new game, from its values under the headers of one row per game."""
        seats = [_typed_seat(values, power) for power in map_.powers]
        is_taken_out = word_key(values.get("Result")) == "void"
        sharers = () if is_taken_out else _sharers(values, seats, [None] * map_.size, map_)
        rows: list[_RowValues] = []
        for place, (power, seat) in enumerate(zip(map_.powers, seats, strict=True)):
            if not seat and (text(values.get(power)) or place in sharers):
                seat = (Stint(text(values.get(power))),)
            rows += [_stint_row(power, stint, _result_by_fate(stint) or "replaced") for stint in seat[:-1]]
            for last in seat[-1:]:
                by_fate = None if place in sharers else _result_by_fate(last)
                rows.append(_stint_row(power, last, by_fate or _result_for(place, sharers)) | _figures(values, power))
        whole = _of_the_game(values, map_)
        everywhere = {header: value for header, value in whole.items() if header in (*_ON_EVERY_ROW, "Finished")}
        rows = rows or [{"Result": "void" if is_taken_out else None}]
        return [(everywhere if turn else whole) | row for turn, row in enumerate(rows)]

    def _rows_of_powers(self, game: Game) -> dict[int, list[int]]:
        """Return the rows of each of a game's powers, by the power's place on its map."""
        if not game.map.has_powers:
            seated = (row for row in self.workings.records[game.row] if text(self._cell(row, "Player")))
            return {place: [row] for place, row in enumerate(seated)}
        places = {power_key(power): place for place, power in enumerate(game.map.powers)}
        found: dict[int, list[int]] = {}
        for row in self.workings.records[game.row]:
            if (place := places.get(power_key(text(self._cell(row, "Power"))))) is not None:
                found.setdefault(place, []).append(row)
        return found

    def _rows_that_say(self, first: int, header: str) -> Sequence[int]:
        """Return the rows in which something about the whole game is typed or, if it is in none, the first."""
        rows, column = self.workings.records[first], self.columns.get(header)
        return [row for row in rows if column is not None and text(self.workings.cell(row, column))] or rows[:1]

    def change(self, first: int, values: Values, game: Game | None) -> Iterator[Edit]:
        """Yield the edits of a game's rows.

        None is added or emptied, so whatever the keeper has beside a player stays.
        """
        if game is None:
            raise Refusal(f"No game starts in row {first + 1} of Games.")
        changes: dict[int, _RowValues] = {row: {} for row in self.workings.records[first]}
        for header, value in _of_the_game(values, game.map).items():
            for row in changes if header in _ON_EVERY_ROW else self._rows_that_say(first, header):
                changes[row][header] = value
        sharers = _sharers(values, game.seats, game.centres, game.map) if "Result" in values else None
        for place, rows in self._rows_of_powers(game).items():
            power, last = game.map.powers[place], changes[rows[-1]]
            last |= _figures(values, power)
            if power in values:
                for row, cells in _reseated(game.seats[place], _typed_seat(values, power), rows).items():
                    changes[row] |= cells
            if sharers is not None:
                was = word_key(last.get("Result", self._cell(rows[-1], "Result")))
                if place not in sharers and was == "survived":
                    last["Result"] = "survived"
                elif place in sharers or was not in _ENDED_EARLY:
                    last["Result"] = _result_for(place, sharers)
        yield from (SetRow("Games", row, cells) for row, cells in changes.items())

    def _fillings(self, column: int, firsts: Iterable[int]) -> set[str]:
        """Return the ways in which some games fill a column: `once` on top, `alike` on every row, or `apart`."""
        ways = set()
        for first in firsts:
            top, *rest = (text(self.workings.cell(row, column)) for row in self.workings.records[first])
            if top or any(rest):
                ways.add("once" if not any(rest) else "alike" if set(rest) == {top} else "apart")
        return ways

    @cached_property
    def _habits(self) -> dict[str, set[str]]:
        """Return how the last games fill each column that may be about a player or about the whole game."""
        firsts = list(self.workings.records)[-_GAMES_THAT_SHOW_A_HABIT:]
        return {name: self._fillings(at, firsts) for name, at in self._of_a_seat.items() if name not in _OF_A_ROW}

    def _is_of_a_row(self, header: str, first: int | None) -> bool:
        """Return True if each player of a game has his own cell under a header."""
        if header not in self._habits:
            return header in _OF_A_ROW
        return "apart" in self._habits[header] | self._fillings(self.columns[header], () if first is None else [first])

    def _form_seats(self, first: int, game: Game | None) -> Iterator[tuple[str, Sequence[int], int | None]]:
        """Yield a name for each of a game's rows, with that row and the power that its player ended the game at."""
        ends = {rows[-1]: place for place, rows in self._rows_of_powers(game).items()} if game else {}
        for place, (power, rows) in enumerate(self._seats(first).items(), 1):
            seat = power if text(self._cell(rows[0], "Power")) else f"Seat {place}"
            for turn, row in enumerate(rows, 1):
                yield seat if row == rows[-1] else f"{seat} ({turn})", [row], ends.get(row)

    def _form_rows(self, first: int, header: str) -> Sequence[int]:
        """Return the rows in which a form types something about the whole game."""
        rows, saying = self.workings.records[first], self._rows_that_say(first, header)
        is_typed = header in self.columns and text(self.workings.cell(saying[0], self.columns[header]))
        is_repeated = header in _ON_EVERY_ROW or "alike" in self._habits.get(header, ())
        return rows if header == "Status" or (is_repeated and not is_typed) else saying

    def form_cells(self, first: int | None, map_: Map, game: Game | None) -> Iterator[FormCell]:
        """Yield the cells of each player's row, under names such as `Austria: Out`, and then those of the whole game.

        A new game has a seat for each power and one Result, from which `new_rows` makes its rows.
        """
        headers = self.form_headers(("Player", "Centres", *GAME_WIDE, "Status", "Notes"))
        of_a_row = [header for header in headers if self._is_of_a_row(header, first)]
        new_seats = ((power, (), place) for place, power in enumerate(map_.powers))
        for seat, rows, power in new_seats if first is None else self._form_seats(first, game):
            yield FormCell(seat, "Player", rows, "player", seat, power)
            yield FormCell(f"{seat} centres", "Centres", rows, "centres", seat)
            for header in of_a_row:
                if header not in ("Player", "Centres") and (rows or header not in ("Power", "Result")):
                    yield FormCell(f"{seat}: {header}", header, rows, "result" if header == "Result" else "", seat)
        if first is None:
            yield FormCell("Result", "Result", (), "result")
        for header in headers:
            if header not in of_a_row:
                yield FormCell(header, header, () if first is None else self._form_rows(first, header))

    def entered(self, values: Values, map_: Map) -> Edit:
        """Return the edit that adds a game. What the keeper repeats on every row of a game is repeated here too."""
        repeated = [header for header in values if "alike" in self._habits.get(header, ())]
        copies = {f"{power}: {header}": values[header] for header in repeated for power in map_.powers}
        return AddGames([{**values, **copies}], map_)

    def can_reseat(self, game: Game) -> bool:
        """Return True if every power of the game has a row in which to type a player."""
        return all(game.seats)

    # Taking games and cells from another copy of the list.

    def _copied_row(self, game: TypedGame, row: int) -> _RowValues:
        """Return a row of a sheet in this layout.

        A name in two columns is put into one, unless this sheet has two as well.
        """
        theirs = game.layout
        values = {header: game.portable(header, theirs.workings.cell(row, at)) for header, at in theirs.columns.items()}
        if isinstance(theirs, RowPerPlayer) and "First name" in theirs.workings.columns.keys() - self.workings.columns:
            values |= {"Player": theirs._name(row) or None, "First name": None}
        return values

    def _copied_seats(self, game: TypedGame) -> dict[str, list[_RowValues]]:
        """Return the rows of each power of a game that is on a sheet in either layout."""
        if isinstance(game.layout, RowPerPlayer):
            seats = game.layout._seats(game.row)
            return {power: [self._copied_row(game, row) for row in rows] for power, rows in seats.items()}
        rows = self.new_rows(game.with_plain_result(), game.map)
        return {power: [row for row in rows if row.get("Power") == power] for power in game.map.powers}

    def copy(self, theirs: TypedGame) -> Iterator[Edit]:
        """Yield the edit that adds their game, row for row if their copy is in this layout too."""
        if not isinstance(theirs.layout, RowPerPlayer):
            yield AddGames([theirs.with_plain_result()], theirs.map)
            return
        rows = [self._copied_row(theirs, row) for row in theirs.layout.workings.records[theirs.row]]
        shared = _on_every_row(theirs.values)
        yield AddRows("Games", [row | {key: shared[key] for key in shared if row.get(key) is None} for row in rows])

    def copy_cells(self, mine: TypedGame, theirs: TypedGame, values: Values) -> Iterator[Edit]:
        """Yield the edits that take some of their cells.

        A seat that is taken gets as many rows as it has in their copy.
        """
        my_seats, their_seats = self._seats(mine.row), self._copied_seats(theirs)
        #: For each power, the columns to take from their rows.
        taken = {power: ["Result"] if "Result" in values else [] for power in {**my_seats, **their_seats} if power}
        shared = _on_every_row(mine.values)
        for header, value in values.items():
            power = max((each for each in taken if f"{header} ".startswith(f"{each} ")), key=len, default="")
            if power and header not in self.columns:
                rest = header[len(power) + 1 :]
                column = next((name for name, word in _FIGURES.items() if word == rest), rest)
                taken[power] += [column] if rest else _OF_A_PLAYER
            elif header != "Result":
                shared |= _on_every_row({header: value})
                rows = self.workings.records[mine.row] if header == "Status" else self._rows_that_say(mine.row, header)
                yield from (SetRow("Games", row, {header: value}) for row in rows)
        for power, columns in taken.items():
            if columns:
                yield from self._copy_seat(mine, my_seats.get(power, []), their_seats.get(power, []), columns, shared)

    def _copy_seat(
        self, mine: TypedGame, rows: Sequence[int], theirs: Sequence[_RowValues], columns: list[str], shared: _RowValues
    ) -> Iterator[Edit]:
        """Yield the edits that take some columns of one power's rows. `shared` is what each new row must say."""
        takes_seat = "Player" in columns
        wanted = [{header: row.get(header) for header in columns} for row in theirs]
        if not takes_seat and len(rows) != len(theirs):
            rows, wanted = rows[-1:], wanted[-1:] if rows else []
        if wanted and (takes_seat or "Result" in columns):
            for cells, row in zip(wanted, theirs, strict=False):
                cells.pop("Result", None)
                cells |= {"Result": row.get("Result")} if takes_seat else {}
            was = self._copied_row(mine, rows[-1]).get("Result") if rows else None
            wanted[-1]["Result"] = _merged_result(
                was, theirs[-1].get("Result"), "Result" in columns or not rows, takes_seat
            )
        for turn, (row_number, new) in enumerate(zip_longest(rows, wanted)):
            if row_number is None:
                yield AddRows("Games", [{"Power": theirs[turn].get("Power"), **shared, **new}])
            elif new is not None:
                yield SetRow("Games", row_number, new)
            elif takes_seat and row_number != mine.row:
                yield SetRow("Games", row_number, dict.fromkeys(self.columns))
            else:  # The game's first row may also say something of the whole game.
                yield SetRow(
                    "Games", row_number, dict.fromkeys([*columns, "Power", "Result"] if takes_seat else columns)
                )

    # Importing the games of another file.

    def has_room_for(self, map_: Map) -> bool:
        """Return True, since a game on any map only needs more rows."""
        return True

    def can_take_ids(self, games: Iterable[ImportedGame]) -> bool:
        """Return True if most of the ids and names that both files have agree.

        Each program numbers its players from 1, so the same id may be someone else.
        """
        columns = self.workings.columns
        if "Player ID" not in columns:
            return self.workings.column("Player ID") is None and "HOMONYME" not in columns
        names_of: dict[str, set[str]] = defaultdict(set)
        for row in (row for rows in self.workings.records.values() for row in rows):
            if player_id := read_id(self._cell(row, "Player ID")):
                name = whole_name(text(self._cell(row, "First name")), text(self._cell(row, "Player")))
                names_of[player_id].add(name_key(name))
        names = {name for each in names_of.values() for name in each}
        coming = {(name_key(name), player_id) for game in games for name, player_id in game.ids.values()}
        agree = [name in names_of.get(each, ()) for name, each in coming if each in names_of or name in names]
        return not agree or sum(agree) > len(agree) / 2

    def import_games(self, games: Sequence[ImportedGame], with_ids: bool) -> list[Edit]:
        """Return the edit that adds the games' rows, with the players' ids if `with_ids`."""
        taken = {word_key(self._cell(first, "Game")) for first in self.workings.records}
        taken.update(word_key(each.values.get("Game")) for each in games)
        names = (f"Game {number}" for number in count(len(self.workings.records) + 1))
        free_names = (name for name in names if word_key(name) not in taken)
        rows = []
        for imported in games:
            for row in self.new_rows(self.with_name(imported.values, free_names), imported.game.map):
                if with_ids and row.get("Player") in imported.ids:
                    row["Player"], row["Player ID"] = imported.ids[text(row["Player"])]
                rows.append(row if imported.game.map.has_powers else row | {"Power": None})
        return [AddRows("Games", rows)]


@lru_cache(maxsize=1024)
def _power_name(cell: Cell) -> str:
    """Return one of the usual seven by its usual name, or any other power as it is typed."""
    typed = text(cell)
    return POWERS[POWER_OF[typed.lower()]] if typed.lower() in POWER_OF else typed


def _year(cell: Cell) -> int | None:
    with suppress(Unreadable):
        return game_year(cell)
    return None


def _put_lineup(lineup: Lineup, cells: list[Cell]) -> None:
    """Write the seats and the Result into the cells of one row, which has room only for the usual seven powers."""
    result = ", ".join(lineup.map.powers[power] for power in lineup.sharers)
    # A player named after a power would give the Result two readings; marks have only one.
    names = [name_key(turn.stint.player) for seat in lineup.seats if isinstance(seat, list) for turn in seat]
    by_mark = any(len(name) > _SHORT_NAME and name in name_key(result) for name in names)
    if result and not by_mark:
        cells[RESULT] = result
    for power, seat in enumerate(lineup.seats):
        if isinstance(seat, list):
            stints = [turn.stint for turn in seat]
            if by_mark and power in lineup.sharers:
                mark: Fate = "won" if len(lineup.sharers) == 1 else "drew"
                stints[-1] = stints[-1]._replace(fate=mark)
            seat = write_seat(stints)
        if (key := power_key(lineup.map.powers[power])) in POWERS:
            place = POWERS.index(key)
            cells[SEATS.start + place] = seat
            cells[CENTRES.start + place] = lineup.centres[power]
            cells[SCORES.start + place] = lineup.scores[power]


def _of_the_game(values: Values, map_: Map) -> _RowValues:
    """Return those of a game's values that are about the whole game, and not about one power."""
    of_seats = {"Result", *(header for power in map_.powers for header in power_headers(power))}
    starts = tuple(f"{power}: " for power in map_.powers)
    return {name: value for name, value in values.items() if name not in of_seats and not name.startswith(starts)}


def _on_every_row(values: Values) -> _RowValues:
    return {header: value for header, value in values.items() if header in _ON_EVERY_ROW}


def _figures(values: Values, power: str) -> _RowValues:
    """Return what a game's values have for a power's last row: its centres, its score, and any such as `Italy: Out`."""
    figures = {header: values[f"{power} {word}"] for header, word in _FIGURES.items() if f"{power} {word}" in values}
    start = f"{power}: "
    return figures | {name.removeprefix(start): value for name, value in values.items() if name.startswith(start)}


@contextmanager
def _refusing(header: str) -> Iterator[None]:
    """Turn a value that cannot be read into a Refusal that names its header."""
    try:
        yield
    except Unreadable as why:
        raise Refusal(f"{header}: {why}") from None


def _typed_seat(values: Values, power: str) -> Seat:
    with _refusing(power):
        return read_seat(text(values[power])) if text(values.get(power)) else ()


def _sharers(values: Values, seats: Sequence[Seat], centres: Sequence[int | None], map_: Map) -> tuple[int, ...]:
    """Return the powers that the Result in `values` names. This layout has no cell for a Result that cannot be read."""
    names = {name_key(seat[-1].player): power for power, seat in enumerate(seats) if seat}
    counts = []
    for power, old in zip(map_.powers, centres, strict=True):
        with _refusing(f"{power} centres"):
            counts.append(None if (held := number(values.get(f"{power} centres", old))) is None else int(held))
    with _refusing("Result"):
        return read_sharers(text(values.get("Result")), names, seats, counts, map_).sharers


def _result_for(power: int, sharers: Sequence[int]) -> str | None:
    """Return the Result in a power's last row. It is blank while the game is being played."""
    if power in sharers:
        return "win" if len(sharers) == 1 else "draw"
    return "loss" if sharers else None


def _result_by_fate(stint: Stint) -> str | None:
    """Return the Result of a player who did not share, if his marks say what became of him."""
    return (stint.fate == "left" and _RESULT_ON_LEAVING.get(stint.left_as)) or _RESULT_OF.get(stint.fate)


def _stint_row(power: str, stint: Stint, result: str | None) -> _RowValues:
    exited = stint.exited if stint.fate in ("left", "eliminated") else None
    return {"Power": power, "Player": stint.player, "Result": result, "In": stint.entered, "Out": exited}


def _reseated(old: Seat, new: Seat, rows: Sequence[int]) -> dict[int, _RowValues]:
    """Return what to type to give each of a power's rows a player.

    Any more go in the last row's cell, as `First > Second`.
    """
    if len(rows) > max(len(new), 1):
        raise Refusal(f"Row {rows[-1] + 1} of Games would be left with no player. Delete that row in Excel.")
    if not new:
        return {rows[0]: {"Player": "-"}}
    earlier, rest = new[: len(rows) - 1], new[len(rows) - 1 :]
    changes: dict[int, _RowValues] = {
        row: {"Player": now.player}
        for row, was, now in zip(rows, old, earlier, strict=False)
        if was.player != now.player
    }
    last = rest[-1]
    if len(rest) == 1 and last.fate in ("", "eliminated") and not last.entered:
        changes[rows[-1]] = {"Player": last.player, "Out": last.exited}
    else:
        changes[rows[-1]] = {"Player": write_seat(rest), "Out": None}
    if last.fate == "eliminated":
        changes[rows[-1]]["Result"] = last.fate
    elif old and old[-1].fate == "eliminated":
        changes[rows[-1]]["Result"] = None
    return changes


def _merged_result(mine: Value, theirs: Value, takes_result: bool, takes_seat: bool) -> Value:
    """Return a power's last Result cell after a merge. It says both whether the power shares, and its player's fate."""
    sharing = theirs if takes_result else mine
    fate = theirs if takes_seat else mine
    if _outcome(sharing) in SHARING:
        return sharing
    if _outcome(fate) in FATES:
        return fate
    return "loss" if _outcome(sharing) in FATES else sharing
