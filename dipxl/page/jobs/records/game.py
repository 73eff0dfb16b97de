"""A game as a form, in either layout: its seats, who won or drew, and which of its columns are worth asking for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from dipxl.model.columns import RESULT, STATUS, Field
from dipxl.model.edits import Edit, SetGame
from dipxl.model.games import Game
from dipxl.model.grid import Cell
from dipxl.model.layout import FormCell, RecordRows
from dipxl.model.ledger import Ledger
from dipxl.model.maps import STANDARD, Map
from dipxl.model.problems import Refusal, Spot, stopping
from dipxl.model.words import game_called, listing
from dipxl.page.cell_text import result_of, text_of
from dipxl.page.desk import Desk
from dipxl.page.jobs.records.record import Answers, Record, RecordKey
from dipxl.page.rows import Question, Texts
from dipxl.rating.standings import Standings
from dipxl.reading.cells.values import called
from dipxl.reading.games.records import status_or_blank
from dipxl.reading.sheets.lists import texts_let_in
from dipxl.reading.sheets.maps import read_maps

#: A column is asked for unfolded if most of so many of the last games have something in it.
_GAMES_THAT_SHOW_A_HABIT = 10
#: These come before the seats.
_ON_TOP = ("Game", "Finished")
#: Where the sheet has these, they say who a player is, and so must be seen beside his name.
_OF_A_NAME = ("First name", "Player ID", "HOMONYME")


def maps_of(ledger: Ledger) -> dict[str, Map]:
    """The maps that a new game may be on, by name: the standard one, those on Maps, and those that have games."""
    listed = read_maps(ledger.workings["Maps"].grid, [], {}).values() if "Maps" in ledger.workings else ()
    known = (*(game.map for game in ledger.games), *listed)
    others = {each.name: each for each in known if each.has_powers and not each.has_usual_powers}
    return {STANDARD.name: STANDARD} | {name: others[name] for name in sorted(others) if name != STANDARD.name}


def _filters_of(ledger: Ledger) -> list[tuple[str, Cell]]:
    """Each filled cell of Lists that may be a filter, with its header."""
    if not (lists := ledger.workings.get("Lists")):
        return []
    places = ((row, at) for at in lists.open_columns for row in lists.records)
    return [(lists.keepers_columns[at], cell) for row, at in places for cell in lists.values(row, at)]


def _game_at(ledger: Ledger, rows: Sequence[int]) -> Game | None:
    return next((game for game in ledger.games if game.row in rows), None)


class GameRecord(Record):
    """A game on Games, or a new one."""

    def __init__(self, desk: Desk, key: RecordKey) -> None:
        super().__init__(desk, key)
        self._layout, self._found = desk.ledger.layout, _game_at(desk.ledger, self.rows)
        #: What its rows are read as, if they are read whole. A void game's are not.
        self.game = self._found if self._found and any(self._found.seats) else None
        self.map = self.game.map if self.game else STANDARD
        if not self.rows and key["name"]:
            if key["name"] not in (maps := maps_of(desk.ledger)):
                raise self.changed_since()
            self.map = maps[key["name"]]

    def table_of(self, ledger: Ledger) -> RecordRows:
        return ledger.layout

    def rows_of(self, first: int) -> Sequence[int]:
        return self.workings.records.get(first, ())

    # What the form asks.

    def form_cells(self) -> Iterable[FormCell]:
        cells = self._layout.form_cells(self.row, self.map, self.game)
        return sorted(cells, key=lambda cell: _ON_TOP.index(cell.name) if cell.name in _ON_TOP else len(_ON_TOP))

    @property
    def can_tick(self) -> bool:
        """False for a game that is not read whole. Its Result is changed as it is typed."""
        return bool(self.game) or not self.rows

    @cached_property
    def _filters(self) -> list[tuple[str, Cell]]:
        return _filters_of(self.desk.ledger)

    def _is_habit(self, header: str) -> bool:
        column, firsts = self.table.columns.get(header), list(self.workings.records)[-_GAMES_THAT_SHOW_A_HABIT:]
        return column is not None and 2 * sum(bool(self.workings.values(row, column)) for row in firsts) > len(firsts)

    def is_usual(self, cell: FormCell) -> bool:
        if cell.part == "result":
            is_ticked = self.game and self.game.sharers
            return not self.can_tick or (bool(self.start(cell)) and not is_ticked)
        if cell.part:
            return True
        if cell.seat:
            return cell.header in _OF_A_NAME or bool(self._filters_on(cell))
        is_dated = cell.header == "Finished" and cell.header in self.table.columns
        is_habit = cell.header != "Status" and self._is_habit(cell.header)
        return cell.header == "Game" or is_dated or is_habit or bool(self.start(cell)) or bool(self._filters_on(cell))

    def _filters_on(self, cell: FormCell) -> list[Cell]:
        """The filters by which lists choose their games in this cell's column, under any of its headers."""
        column = self.table.columns.get(cell.header)
        typed = text_of(self.workings.cell(self.workings.header_row, column)) if column is not None else ""
        headers = (cell.header, typed, *self.field(cell).others)
        return [each for header, each in self._filters if called(header, headers)]

    def hints(self, cell: FormCell) -> list[str]:
        events = (each.name for each in self.desk.ledger.tournaments.events.values() if cell.header == "Event")
        sought = (text for each in self._filters_on(cell) for text in texts_let_in(each))
        return list(dict.fromkeys((*events, *sought, *super().hints(cell))))

    def question(self, cell: FormCell) -> Question:
        asked = super().question(cell)
        if cell.name == "Game" and not self.rows:
            asked["help"] = next((f"The last was {text_of(each)}." for each in self.latest("Game")[-1:]), asked["help"])
        elif cell.name == "Result":
            asked["help"], asked["hints"] = RESULT.help, RESULT.choices
        return asked

    def start(self, cell: FormCell) -> str:
        is_on_another_map = not self.rows and cell.name == "Variant" and self.map != STANDARD
        return self.map.name if is_on_another_map else super().start(cell)

    @property
    def title(self) -> str:
        if self._found or not self.rows:
            return self._found.name if self._found else ""
        return self.start(self.cells["Game"]) or f"Row {self.rows[0] + 1}"

    def _status(self) -> str | None:
        """The Status that is typed. None if the column under that header is the keeper's own."""
        cell = self.cells.get("Status")
        return status_or_blank(self.held(cell)) if cell and self.field(cell) == STATUS else None

    def way_out(self) -> tuple[str, Texts] | None:
        return ("Void this game", {"Status": "void"}) if self.rows and self._status() not in (None, "void") else None

    # What its answers come to.

    def _result(self, answers: Answers) -> dict[str, str | None]:
        """The Result that the ticks come to, if they have been changed."""
        sharers = answers["sharers"]
        if sharers is None or not self.can_tick or tuple(sharers) == (self.game.sharers if self.game else ()):
            return {}
        return {"Result": result_of(self.map, sharers) or None}

    def touched(self, answers: Answers) -> dict[str, str]:
        """Returns the new text of each box that has one, with what follows from the game's result.

        A game that is given a result loses the Status `playing`, and a new game with no result gets no date.
        """
        texts = super().touched(answers)
        has_result = any(self._result(answers).values()) or any(
            text and self.cells[name].part == "result" for name, text in texts.items()
        )
        if has_result and self._status() == "playing" and "Status" not in answers["texts"]:
            texts["Status"] = ""
        if not self.rows and not has_result and "Result" in self.workings.columns and not texts.get("Status"):
            texts.pop("Finished", None)
        return texts

    def headers_typed(self, answers: Answers) -> dict[str, Field]:
        return super().headers_typed(answers) | ({"Result": RESULT} if any(self._result(answers).values()) else {})

    def typed(self, answers: Answers) -> bytes:
        texts, result = self.touched(answers), self._result(answers)
        if self.row is None:
            starts = {name: text for name, cell in self.cells.items() if (text := self.start(cell))}
            values = {name: value for name, value in self.values(starts | texts).items() if value is not None}
            if not any(self.cells[name].part == "player" for name in values) and "Status" not in values:
                raise Refusal("Name the players of the game.")
            return self.desk.typed([self._layout.entered(values | result, self.map)])
        edits: list[Edit] = [SetGame(self.row, result)] if result else []
        return self.desk.typed([*edits, *self.retyped(texts)])

    def step(self, answers: Answers) -> str:
        texts = self.touched(answers)
        if not self.rows:
            return f"Added {game_called(texts.get('Game') or 'a game')}"
        if status_or_blank(texts.get("Status")) == "void":
            return f"Made {game_called(self.title)} void"
        is_ended = self.game and not self.game.sharers and self._result(answers)
        return f"{'Ended' if is_ended else 'Corrected'} {game_called(texts.get('Game') or self.title)}"

    def remarks(self, answers: Answers) -> list[str]:
        if status_or_blank(self.touched(answers).get("Status")) == "void":
            return ["A void game counts for nothing. Its cells stay, and clearing its Status brings it back."]
        has_result = any(self._result(answers).values()) or answers["texts"].get("Result", "").strip()
        is_open = not self.rows and not has_result and not answers["texts"].get("Status")
        return ["Nobody is ticked, so this will be a game that is being played."] if is_open else []

    # The game in the workbook that the answers give.

    def spots_after(self, after: Ledger) -> dict[Spot, str]:
        """Returns the name of the box from which each of the game's cells was typed.

        Raises Refusal if its rows would not be read as a game of their own.
        """
        spots, rows, layout = super().spots_after(after), self.rows_after(after), after.layout
        if rows and rows[0] not in layout.workings.records:
            if any(rows[0] in its for its in layout.workings.records.values()):
                raise Refusal("These rows would be read as part of another game. Give this one a name of its own.")
            raise Refusal("That is too little to be read as a game. Name it and its players.")
        game = _game_at(after, rows)
        for cell in layout.form_cells(rows[0], self.map, game if game and any(game.seats) else None) if rows else ():
            if (column := layout.columns.get(cell.header)) is not None:
                name = cell.name if cell.name in self.cells or cell.part != "result" else "Result"
                spots |= {Spot(layout.workings.grid.name, row, column): name for row in cell.rows}
        return spots

    def remarks_after(self, after: Standings) -> list[str]:
        """Which further lists it would count on, since a slip in a filtered column moves nobody on the main one."""
        if not after.ledger.lists or stopping(after.problems):
            return []
        game = _game_at(after.ledger, self.rows_after(after.ledger))
        if not game or not game.sharers or game.status == "void":
            return []
        names = [name for name, each in after.lists.items() if any(one.row == game.row for one in each.games)]
        return [f"It counts on {listing(names) or 'no further list'}."]

    def players_after(self, after: Ledger) -> Sequence[str]:
        game = _game_at(after, self.rows_after(after))
        return game.rated if game and not self.rows else ()
