"""This module reads one game's rows, in one row per player, into a Record with its Lineup.

`player_rows.py` has already settled which rows make up the game.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from dipxl.model.game_cells import HEADERS, NOTES, RESULT, STATUS, VARIANT, Lineup, Record, Turn
from dipxl.model.games import Fate, Origin, Seat, Stint
from dipxl.model.grid import Cell, address, filled
from dipxl.model.maps import MOST_POWERS, Map
from dipxl.model.names import name_key
from dipxl.model.problems import Spot
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.notation import game_year, left_as, read_seat
from dipxl.reading.cells.results import outcome_or_none, read_outcome
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import Unreadable, needed_text, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.games.records import NO_NAME, status_or_blank
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.maps import map_of, map_without_powers, mistaken_powers, power_key
from dipxl.reading.sheets.roster import ZERO, NameAndId, namesake_id, read_id, whole_name

# What the rows say of the whole game, on which they must agree.

#: These need not agree from row to row, since the column may be the keeper's own.
_LABELS = ("Round", "Board", "Variant", "Press")
#: The headers that are about the whole game. Status is one too, but is read first.
GAME_WIDE = ("Game", "Finished", "Last year", "Event", "Medium", "GM", *_LABELS)
#: The row and column of a game's cells, by the headers of one row per game.
_Places = dict[str, tuple[int, int]]


class PlayerRow(NamedTuple):
    """A PlayerRow is one row of the sheet, with the two cells that decide its game and seat already read."""

    number: int
    cells: Sequence[Cell]
    #: Blank if the row has none that can be read.
    status: str
    #: From `power_key`; blank if the row names none.
    power: str


def one_cell_for_game(cells: Sequence[tuple[str, Cell]], is_game_wide: bool = False) -> Cell:
    """Return a column's one value for a game or, if its rows differ, text that gives each value with its power.

    `cells` has the power and the cell of each row.
    """
    typed = [(power, cell) for power, cell in cells if cell is not None and text(cell)]
    values = {word_key(cell) if is_game_wide else cell for _, cell in typed}
    if len(values) > 1 or (len(typed) == 1 and not text(cells[0][1]) and not is_game_wide):
        return "; ".join(f"{power}: {text(cell)}" for power, cell in typed)
    return typed[0][1] if typed else None


def _meaning(header: str, cell: Cell) -> object:
    """Return what a cell means, so that two cells of one game agree if this is the same for both."""
    with suppress(Unreadable):
        if header == "Finished":
            when = DateColumn().read(cell)
            return when and (when.day, when.otherwise)
        if header == "Last year":
            return game_year(cell)
    return (header == "Status" and status_or_blank(cell)) or word_key(cell)


def _game_wide_cell(sheet: Sheet, rows: Sequence[PlayerRow], header: str, spots: _Places) -> Cell:
    """Return the game's one value under a header, and report rows that disagree. Its place goes into `spots`."""
    column = sheet.columns[header]
    first = rows[0].cells[column]
    if first is not None and len({row.cells[column] for row in rows}) == 1:
        return first
    typed = [row for row in rows if row.cells[column] is not None and text(row.cells[column])]
    if not typed:
        return None
    first = typed[0].cells[column]
    spots[header] = typed[0].number, column
    if header in _LABELS:
        return one_cell_for_game(
            [(text(row.cells[sheet.columns.get("Power", -1)]), row.cells[column]) for row in typed], is_game_wide=True
        )
    unlike = (row for row in typed if row.cells[column] != first and header != "Game")
    other = next((row for row in unlike if _meaning(header, row.cells[column]) != _meaning(header, first)), None)
    if other:
        message = (
            f"This game's {header} is {quoted(text(other.cells[column]))} here but {quoted(text(first))} in "
            f"{address(typed[0].number, column)}. Make them the same, or if these are two games, rename one."
        )
        sheet.report("error", other.number, column, "rows that disagree", message)
    return first


# Who each row is about.

#: Fewer cases than this are exceptions, however small the sheet.
_FEW = 3


def _are_exceptions(cases: int, total: int) -> bool:
    """Return True if the cases are few, or fewer than half of the total."""
    return cases < _FEW or cases < total / 2


class _PlayerColumns:
    """_PlayerColumns reads who each row is about: his name, from one column or two, and his id."""

    def __init__(self, sheet: Sheet, games: Sequence[Sequence[PlayerRow]]) -> None:
        self._sheet, rows = sheet, [row.cells for rows in games for row in rows]
        self._first, self._player, self._id, self._namesake = (
            sheet.columns.get(name, -1) for name in ("First name", "Player", "Player ID", "HOMONYME")
        )
        if self._id >= 0 and self._id not in sheet.stated and not self._are_ids(rows, self._id):
            self._leave("Player ID")
            self._id = -1
        if self._namesake >= 0 and self._namesake not in sheet.stated and not self._are_ids(rows, self._namesake):
            self._leave("HOMONYME")
            self._namesake = -1
        self._is_zero_an_id = self._id >= 0 and self._is_zero_one_player(games)
        self._read: dict[tuple[Cell, ...], tuple[Seat | None, str]] = {}
        #: The first row of each pair of name and id.
        self.names_and_ids: list[NameAndId] = []

    def _are_ids(self, rows: Iterable[Sequence[Cell]], column: int) -> bool:
        """Return True if a column holds players' ids.

        Numbers that are given out afresh, as seats or entries are, would make most names several people.
        """
        named = Counter[str]()
        pairs = set()
        for row in rows:
            if (player_id := read_id(row[column])) not in ("", ZERO):
                name = self._name_key(row)
                named[name] += 1
                pairs.add((name, player_id))
        ids_of, names_of = Counter(name for name, _ in pairs), Counter(player_id for _, player_id in pairs)
        regulars = [name for name, games in named.items() if games > 1]
        split, shared = sum(ids_of[name] > 1 for name in regulars), sum(names > 1 for names in names_of.values())
        has_one_name_each = column == self._namesake or _are_exceptions(shared, len(names_of))
        return _are_exceptions(split, len(regulars)) and has_one_name_each

    def _is_zero_one_player(self, games: Sequence[Sequence[PlayerRow]]) -> bool:
        """Return True unless the id 0 must stand for no id, since two in one game have it, or several people do."""
        zeros = {cell for cell in {row.cells[self._id] for rows in games for row in rows} if read_id(cell) == ZERO}
        names = [{self._name_key(row.cells) for row in rows if row.cells[self._id] in zeros} for rows in games if zeros]
        return all(len(some) < 2 for some in names) and len(set().union(*names)) < _FEW

    def _name_key(self, row: Sequence[Cell]) -> str:
        return name_key(text(row[self._first]) + text(row[self._player]))

    def _leave(self, field: str) -> None:
        """Leave a field's column to the keeper, and say so on Checks."""
        sheet = self._sheet
        column = sheet.columns.pop(field)
        message = (
            "These ids do not keep to one name each, so players are known by their names. If the ids are right, "
            f"type Column: {text(sheet.headers[column])} on Settings, with the value {field}."
        )
        sheet.report("note", sheet.top, column, "columns not read", message)
        sheet.reasons[column] = "its ids do not keep to one name each"

    def has_name(self, row: Sequence[Cell]) -> bool:
        """Return True if anything is typed for the row's player."""
        return bool(text(row[self._player]) or text(row[self._first]))

    def _read_id(self, cell: Cell) -> str:
        player_id = read_id(cell)
        return "" if player_id == ZERO and not self._is_zero_an_id else player_id

    def read(self, number: int, row: Sequence[Cell]) -> tuple[Seat | None, str]:
        """Return the row's player, or its chain of players, and the id.

        The chain is empty for `-`, and None for a blank or an error.
        """
        cells = row[self._player], row[self._first], row[self._id], row[self._namesake]
        if cells not in self._read:
            first = "" if cells[1] is None else self._sheet.value(number, row, "First name", needed_text)
            last = self._sheet.value(number, row, "Player", needed_text)
            if first is None or last is None or not (name := whole_name(first, last)):
                return None, ""
            seat = self._sheet.value(number, row, "Player", lambda _: read_seat(name))
            if seat is None:
                return None, ""
            player_id = self._read_id(cells[2]) if seat and seat[-1].player.strip("?") else ""
            if not player_id and self._namesake >= 0 and seat and seat[-1].player.strip("?"):
                player_id = namesake_id(name, cells[3])
            if seat and (player_id or first):
                spot = Spot(self._sheet.name, number, self._player)
                self.names_and_ids.append(NameAndId(seat[-1].player, player_id, spot, last if first else ""))
            self._read[cells] = seat, player_id
        return self._read[cells]


# Which map the game is on, and which rows are each power's.

#: Some rows of a game, each with what `read_outcome` made of its Result.
_Outcomes = list[tuple[PlayerRow, str]]


class _MapFinder:
    """A _MapFinder tells the map of each game on one sheet. `games` has the rows of them all."""

    def __init__(self, sheet: Sheet, hints: Hints, games: Sequence[Sequence[PlayerRow]]) -> None:
        self._sheet, self._hints = sheet, hints
        self._power, self._player, self._result = (
            sheet.columns.get(name, -1) for name in ("Power", "Player", "Result")
        )
        #: In how many games each power is.
        self._games_of = Counter(power for rows in games for power in {row.power for row in rows})
        self._maps: dict[tuple[str, frozenset[str]], tuple[Map, dict[str, int]]] = {}

    def seated(self, outcomes: _Outcomes, variant: str) -> tuple[Map, dict[int, _Outcomes]]:
        """Return the game's map, and the rows of each of its powers."""
        seated = [(row, outcome) for row, outcome in outcomes if row.power or text(row.cells[self._player])]
        powers = frozenset(row.power for row, _ in seated)
        if powers == {""}:
            self._doubt_lone_names([row for row, _ in seated])
            left = sum(outcome == "left" for _, outcome in seated)
            map = map_without_powers(variant, len(seated), left, self._hints.map_called(variant))
            return map, {at: [turn] for at, turn in enumerate(seated)}
        if (variant, powers) not in self._maps:
            typed = {row.power: text(row.cells[self._power]) for row, _ in reversed(seated) if row.power}
            known = self._hints.map_called(variant)
            is_listed = known in self._hints.maps.values()
            strangers = mistaken_powers(set(typed), variant, known, is_listed, self._games_of)
            map = map_of(variant, [name for power, name in typed.items() if power not in strangers], known, is_listed)
            self._maps[variant, powers] = map, {power_key(name): at for at, name in enumerate(map.powers)}
        map, places = self._maps[variant, powers]
        by_power: dict[int, _Outcomes] = {}
        for row, outcome in seated:
            if row.power in places:
                by_power.setdefault(places[row.power], []).append((row, outcome))
            else:
                self._refuse_power(row, map)
        if map.size > MOST_POWERS:
            message = f"This game has {map.size} powers, and dipxl allows {MOST_POWERS}. Are these several games?"
            self._sheet.report("error", outcomes[0][0].number, "Power", "unreadable Power cells", message)
        return map, by_power

    def _doubt_lone_names(self, rows: Sequence[PlayerRow]) -> None:
        """Warn of rows that have only a name.

        With no powers to go by, a note among the names would pass for a player.
        """
        lone = [row for row in rows if not text(row.cells[self._result]) and len(filled(row.cells)) == 1]
        for row in lone if len(lone) < len(rows) / 2 else ():
            message = "This row has only a name, and is read as a player in the game above. Fill it in, or clear it."
            self._sheet.report("warning", row.number, "Player", "rows with only a name", message)

    def _refuse_power(self, row: PlayerRow, map: Map) -> None:
        typed = self._sheet.value(row.number, row.cells, "Power", needed_text)
        if typed:
            advice = "Type one of the seven, or name the game's map under Variant."
            if not map.has_usual_powers:
                advice = f"Type one of those of {map.name}, or list the map's powers on Maps."
            message = f"{quoted(typed)} is not a power.{did_you_mean(typed, map.powers)} {advice}"
            self._sheet.report("error", row.number, "Power", "unreadable Power cells", message)
        elif typed == "":
            self._sheet.report("error", row.number, "Power", "unreadable Power cells", "Type this player's Power.")


# The whole record.

#: The outcomes of a player who shares in the game, and those that tell his fate.
SHARING = ("win", "draw", "share")
FATES: dict[str | None, Fate] = {"survived": "survived", "eliminated": "eliminated", "left": "left"}


def fate_of(outcome: str, has_year_out: bool, is_replaced: bool, is_sharer: bool, centres: Cell) -> Fate:
    """Return what became of a player: what his Result says or, failing that, what a year under Out must mean."""
    if outcome in FATES or not has_year_out:
        return FATES.get(outcome, "")
    if is_replaced:
        return "left"
    return "eliminated" if not is_sharer and text(centres) in ("", "0") else ""


def has_left(sheet: Sheet, row: PlayerRow, successor: PlayerRow) -> bool:
    """Return True if something shows that the player in `row` was replaced by the one in `successor`."""
    result, out, entered = (
        each.cells[sheet.columns.get(header, -1)] for each, header in ((row, "Result"), (row, "Out"), (successor, "In"))
    )
    outcome = outcome_or_none(result)
    return outcome == "left" or (outcome != "eliminated" and bool(text(out))) or text(entered)[-2:] not in ("", "01")


class PlayerRowsReader:
    """A PlayerRowsReader turns each game's rows on one sheet into a Record. `games` has the rows of them all."""

    def __init__(self, sheet: Sheet, hints: Hints, games: Sequence[Sequence[PlayerRow]]) -> None:
        self._sheet, self._maps = sheet, _MapFinder(sheet, hints, games)
        self.player_columns = _PlayerColumns(sheet, games)
        self._power, self._player, self._result, self._centres, self._score, self._in, self._out = (
            sheet.columns.get(name, -1) for name in ("Power", "Player", "Result", "Centres", "Score", "In", "Out")
        )
        self._outcomes: dict[Cell, str] = {}
        #: Where the cells of the game being read are.
        self._spots: _Places = {}

    def record(self, rows: Sequence[PlayerRow]) -> Record:
        """Return the record that one game's rows make. What is wrong goes into the sheet's problems."""
        sheet, self._spots = self._sheet, {}
        cells: list[Cell] = [None] * len(HEADERS)
        status = next((row.status for row in rows if row.status), "")
        if "Status" in sheet.columns:
            cells[STATUS] = _game_wide_cell(sheet, rows, "Status", self._spots) or status or None
        before = len(sheet.problems)
        for header in GAME_WIDE:
            if header in sheet.columns:
                cells[HEADERS.index(header)] = _game_wide_cell(sheet, rows, header, self._spots)
        if "Notes" in sheet.columns:
            cells[NOTES] = one_cell_for_game(
                [(text(row.cells[self._power]), row.cells[sheet.columns["Notes"]]) for row in rows]
            )
        sharers: tuple[int, ...] = ()
        cells[RESULT] = self._result_of_the_game(rows)
        outcomes = [(row, "" if cells[RESULT] else self._outcome(row)) for row in rows]
        map, by_power = self._maps.seated(outcomes, text(cells[VARIANT]))
        self._doubt_nameless(outcomes, by_power)
        if not cells[RESULT]:
            cells[RESULT], sharers = self._ending(rows, map, by_power, status == "what-if")
        seats = [self._seat(name, by_power.get(at, []), at in sharers) for at, name in enumerate(map.powers)]
        players, centres, scores = zip(*seats, strict=True)
        lineup = Lineup(map, players, centres, scores, sharers)
        found = sheet.problems[before:]
        # Only a game that counts is checked, and what is wrong with a what-if stops only its own report.
        if status in ("void", "unrated", "variant", "reversal"):
            del sheet.problems[before:]
        elif status == "what-if":
            sheet.problems[before:] = [each._replace(stops="What If") for each in found]
        is_faulty = any(each.level == "error" for each in found)
        return Record(rows[0].number, Origin(sheet.name, sheet.columns, self._spots), cells, "", is_faulty, lineup)

    def score_alone(self, row: PlayerRow) -> Record:
        """Return the record of a row that gives a player a score with no board. It is named after its round and him."""
        sheet, before = self._sheet, len(self._sheet.problems)
        record = self.record([row])
        del sheet.problems[before:]
        event, round_, player = (text(row.cells[sheet.columns[header]]) for header in ("Event", "Round", "Player"))
        cells = list(record.cells)
        cells[HEADERS.index("Game")] = f"{event} R{round_} {player}"
        return record._replace(cells=cells, is_faulty=False, is_score_alone=True)

    def _doubt_nameless(self, outcomes: _Outcomes, by_power: dict[int, _Outcomes]) -> None:
        """Warn of each row with a result but no name. A power that has no name at all gets a warning of its own."""
        has_name = self.player_columns.has_name
        nameless = [row for row, outcome in outcomes if outcome not in ("", "void") and not has_name(row.cells)]
        for row in nameless:
            seat = next((rows for rows in by_power.values() if any(each is row for each, _ in rows)), None)
            if seat is None or any(has_name(each.cells) for each, _ in seat):
                self._sheet.report("warning", row.number, "Player", "results with no player", NO_NAME)

    def _result_of_the_game(self, rows: Sequence[PlayerRow]) -> Cell:
        """Return a Result such as `E/F`, or the winner's name, that is the same on every row; or else None."""
        cell = rows[0].cells[self._result]
        if not isinstance(cell, str) or cell in self._outcomes or outcome_or_none(cell) is not None:
            return None
        is_for_all = len(rows) > 1 and all(row.cells[self._result] == cell for row in rows)
        if is_for_all and (
            contents.is_result(cell) or any(text(row.cells[self._player]) == text(cell) for row in rows)
        ):
            self._spots["Result"] = rows[0].number, self._result
            return cell
        return None

    def _outcome(self, row: PlayerRow) -> str:
        cell = row.cells[self._result]
        if cell not in self._outcomes:
            outcome = self._sheet.value(row.number, row.cells, "Result", read_outcome)
            if outcome is None:
                return ""
            self._outcomes[cell] = outcome
        return self._outcomes[cell]

    def _ending(
        self, rows: Sequence[PlayerRow], map: Map, by_power: dict[int, _Outcomes], is_what_if: bool
    ) -> tuple[str | None, tuple[int, ...]]:
        """Return the record's Result cell (void, DIAS or None) and the powers that share. Report impossible results."""
        sharing = [
            (at, row, outcome) for at, outcomes in by_power.items() for row, outcome in outcomes if outcome in SHARING
        ]
        shares = {power: outcome for power, _, outcome in sharing}
        row = sharing[-1][1] if sharing else rows[0]
        if self._result >= 0:
            self._spots["Result"] = row.number, self._result
        is_void = any(self._outcomes.get(each.cells[self._result]) == "void" for each in rows)
        replaced = [each for power, each, _ in sharing if by_power[power][-1][1] not in SHARING]
        endings = [outcomes[-1][1] for outcomes in by_power.values()]
        names = (
            map.powers[at] if map.has_powers else text(by_power[at][0][0].cells[self._player]) for at in sorted(shares)
        )
        message = ""
        if replaced:
            row = replaced[0]
            message = (
                "This player shares, but a later row gives his power to someone who does not. List a power's "
                "players in order, or if these are two games, rename one."
            )
        elif not shares and is_what_if and any(endings) and not is_void:
            message = "A what-if's results replace all the real ones, so give the winner, or each in the draw, a row."
        elif len(shares) > 1 and "win" in shares.values():
            message = (
                f"{listing(names)} all share this game, but only one can win. Make one the win, or make each a draw."
            )
        elif list(shares.values()) == ["draw"]:
            message = f"{listing(names)} is alone in this draw. Mark the others in the draw, or make it a win."
        elif not shares and len(by_power) > 1 and all(endings) and not is_void and not self._has_share(rows):
            message = "Everyone lost this game. Mark the win or those in the draw, or clear the results until it ends."
        if message:
            self._sheet.report("error", row.number, "Result", "impossible results", message)
        if is_void:
            return "void", ()
        if by_power and all(word_key(outcomes[-1][0].cells[self._result]) == "dias" for outcomes in by_power.values()):
            return "DIAS", ()
        return None, tuple(sorted(shares))

    def _has_share(self, rows: Iterable[PlayerRow]) -> bool:
        """Return True if any row shares, even one whose power could not be read."""
        return any(self._outcomes.get(row.cells[self._result]) in SHARING for row in rows)

    def _last_filled(self, outcomes: _Outcomes, column: int, header: str) -> Cell:
        for row, _ in reversed(outcomes) if column >= 0 else ():
            if text(row.cells[column]):
                self._spots[header] = row.number, column
                return row.cells[column]
        return None

    def _seat(self, power: str, outcomes: _Outcomes, is_sharer: bool) -> tuple[Cell | list[Turn], Cell, Cell]:
        """Return a power's players, centres and score."""
        if not outcomes:
            return None, None, None
        self._spots[power] = outcomes[0][0].number, self._player
        centres = self._last_filled(outcomes, self._centres, f"{power} centres")
        seat: list[Turn] = []
        years, is_empty = [], False
        for row, outcome in outcomes:
            entered = exited = None
            if row.cells[self._in] is not None or row.cells[self._out] is not None:
                entered, exited = (self._sheet.value(row.number, row.cells, each, game_year) for each in ("In", "Out"))
                years += [(year, row) for year in (entered, exited) if year]
            fate = fate_of(outcome, bool(exited), row is not outcomes[-1][0], is_sharer, centres)
            stints, player_id = self.player_columns.read(row.number, row.cells)
            if stints is None:
                continue
            is_empty = not stints
            if is_empty and seat and not seat[-1].stint.fate:
                seat[-1] = seat[-1]._replace(stint=seat[-1].stint._replace(fate="left", left_as="dro"))
            elif stints:
                *earlier, last = stints
                if entered or fate:
                    way = (outcome == "left" and left_as(row.cells[self._result])) or last.left_as
                    last = Stint(
                        last.player, entered or last.entered, (fate and exited) or last.exited, fate or last.fate, way
                    )
                seat += [*(Turn(each, "", row.number) for each in earlier), Turn(last, player_id, row.number)]
        for (year, row), (later_year, later_row) in pairwise(years):
            if later_year < year and later_row is not row:
                message = f"By the years, this player came before the one in row {row.number + 1}. List them in order."
                self._sheet.report("error", later_row.number, "Player", "players out of order", message)
        return seat or ("-" if is_empty else None), centres, self._last_filled(outcomes, self._score, f"{power} score")
