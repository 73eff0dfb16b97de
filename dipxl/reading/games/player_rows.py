"""This module finds the Records on a Games sheet that has one row per player, by settling which rows make up each.

A game's rows are held together by its name, or by its Board. With neither, they are a small table, as in a report.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dipxl.model.game_cells import HEADERS, Record
from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import Cell, filled
from dipxl.model.maps import FEWEST_POWERS
from dipxl.model.names import game_key
from dipxl.model.powers import POWERS
from dipxl.reading.cells.values import number_or_none, text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.labels import is_label
from dipxl.reading.columns.sheet import Sheet, rows_with_dittos, without_dittos
from dipxl.reading.games.game_names import Headings, Title, read_title
from dipxl.reading.games.player_lineups import PlayerRow, PlayerRowsReader, has_left
from dipxl.reading.games.records import Records, check_count, passed_over, status_or_blank
from dipxl.reading.games.row_per_player import RowPerPlayer
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.maps import is_standard, power_key

#: Rows with one of these statuses are a record of their own, beside the game of the same name.
_OWN_RECORD = ("what-if", "reversal", "void")
#: The headers that say where in an event a game was played.
_PLACE = ("Event", "Round", "Board")
#: The most rows that a game may have, its replacements' included.
_LONGEST_GAME = 30
#: A board that has no name may have so many replacements that nothing shows to be such.
_MOST_UNEXPLAINED = 2
_LONGEST_NAME = 60
#: In a CSV file, the commas of a title such as `Round 1, Board 2, 4 May 2024` cut it into cells.
_MOST_CELLS_IN_A_TITLE = 4
#: Two games are beside one another if their rows are no further apart, as with a title and a header between them.
_NEAR = range(-4, 5)
_USUAL_POWERS = frozenset(POWERS)


def read_player_rows(sheet: Sheet, hints: Hints) -> Records:
    """Return the records of a sheet that has one row per player. What is wrong goes into the sheet's problems."""
    has_centres_alone = "Centres" in sheet.columns and "Result" not in sheet.columns
    can_tell_games_apart = not sheet.columns.keys().isdisjoint(("Game", "Board", "Power"))
    needed = ("Player", "Centres" if has_centres_alone else "Result")
    if not sheet.require(*needed if can_tell_games_apart else ("Game", *needed)):
        workings = sheet.workings({})
        return Records(workings, RowPerPlayer(workings, has_ids=False))
    power_at, player_at, result_at = (sheet.columns.get(name, -1) for name in ("Power", "Player", "Result"))
    sign_at, is_sign = (power_at, contents.is_power) if power_at >= 0 else (result_at, contents.is_outcome)
    sheet.refuse_rows_above(lambda row: bool(text(row[player_at]) and text(row[sign_at]) and is_sign(row[sign_at])))
    named, unnamed, remarks, alone = _by_name(sheet)
    printed = _PrintedBoards(sheet, unnamed, remarks)
    groups = [group for rows in named for board in _boards(sheet, rows) for group in _records(sheet, board)]
    groups = sorted((*groups, *printed.boards), key=lambda group: group[0].number)
    _doubt_strayed_rows(sheet, groups)
    reader = PlayerRowsReader(sheet, hints, groups)
    games = [printed.with_title(reader.record(group)) for group in groups]
    if alone:
        games = sorted((*games, *(reader.score_alone(row) for row in alone)), key=lambda record: record.row)
        groups = sorted((*groups, *([row] for row in alone)), key=lambda group: group[0].number)
    workings = sheet.workings({group[0].number: [row.number for row in group] for group in groups})
    keepers = (column for column in sheet.keepers_headers if column not in sheet.stated and result_at < 0)
    has_ids = any(each.player_id for each in reader.player_columns.names_and_ids)
    return Records(
        workings=workings,
        layout=RowPerPlayer(without_dittos(workings, sheet), has_ids),
        games=games,
        keepers_headers=tuple(sheet.keepers_headers.values()),
        remarks=[*passed_over(sheet, remarks), *printed.title_rows],
        date1904=sheet.grid.date1904,
        names_and_ids=reader.player_columns.names_and_ids,
        unread_results=next((at for at in keepers if contents.nearly_all(contents.is_outcome, sheet.sample(at))), None),
    )


def _is_score_alone(sheet: Sheet, row: Sequence[Cell]) -> bool:
    """Return True for a row with an Event, a Round, a Player and a Score, and nothing that a seat at a board has."""
    has = {name for name, column in sheet.columns.items() if text(row[column])}
    is_placed = has >= {"Event", "Round", "Player"} and has.isdisjoint(("Game", "Board", "Result", "Centres"))
    return is_placed and number_or_none(row[sheet.columns["Score"]]) is not None and not is_label(row)


def _by_name(sheet: Sheet) -> tuple[list[list[PlayerRow]], list[PlayerRow], dict[int, Sequence[Cell]], list[PlayerRow]]:
    """Sort the rows: those under each game's name, players' before any name, remarks, and scores with no board."""
    has_scores, alone = {"Power", "Score"} <= sheet.columns.keys(), list[PlayerRow]()
    game_at, power_at, player_at, result_at, status_at, board_at = (
        sheet.columns.get(name, -1) for name in ("Game", "Power", "Player", "Result", "Status", "Board")
    )
    by_name: dict[str, list[PlayerRow]] = {}
    remarks: dict[int, Sequence[Cell]] = {}
    unnamed: list[PlayerRow] = []
    rows = unnamed
    last_name, place = "", ["", "", ""]
    for number, row in rows_with_dittos(sheet):
        name, power = text(row[game_at]), power_key(text(row[power_at]))
        status = status_or_blank(row[status_at]) if row[status_at] is not None else ""
        if has_scores and not power and _is_score_alone(sheet, row):
            alone.append(PlayerRow(number, row, status, ""))
            continue
        if row[board_at] is not None:
            before = place
            place = [
                text(row[sheet.columns.get(each, -1)]) or above for each, above in zip(_PLACE, before, strict=True)
            ]
            # Under a game that has a name, a Board that differs from row to row is the keeper's own affair.
            if not name and place != before and (not last_name or power in _powers(rows)):
                rows, last_name = by_name.setdefault(f"{place}", []), ""
        if power not in POWERS and not status:
            is_seat = bool(text(row[player_at]) or (power and text(row[result_at])))
            if is_label(row) or not is_seat:
                # A note or a total. Or, if players follow, a game's name that has a row to itself.
                remarks[number] = row
                if is_seat or power or not name:
                    continue
        if name and name != last_name:
            rows, last_name = by_name.setdefault(game_key(name), []), name
            check_count(sheet.name, len(by_name) - len(remarks))
        if not name and not status and rows is not unnamed and rows and rows[-1].status in _OWN_RECORD:
            status = rows[-1].status
        rows.append(PlayerRow(number, row, status, power if number not in remarks else ""))
    named = [rows for rows in by_name.values() if any(row.number not in remarks for row in rows)]
    for number in remarks.keys() & (row.number for rows in named for row in rows) if remarks else ():
        del remarks[number]
    return named, unnamed, remarks, alone


class _PrintedBoards:
    """_PrintedBoards parts rows that have no game's name into boards, and reads the title over each.

    A board ends at a title, a repeated header or a blank row, or where its powers come round again. The rows that are
    titles are taken out of `remarks`.
    """

    def __init__(self, sheet: Sheet, rows: list[PlayerRow], remarks: dict[int, Sequence[Cell]]) -> None:
        self._sheet, self._remarks = sheet, remarks
        self.boards: list[list[PlayerRow]] = []
        #: The rows under the first header that were read as titles.
        self.title_rows: list[Sequence[Cell]] = []
        self._titles: dict[int, Title] = {}
        seated = {row.number for row in rows if row.power in POWERS}
        for row in rows:
            if row.power not in POWERS and self._is_title(row, is_under_a_seat=row.number - 1 in seated):
                remarks[row.number] = row.cells
        seats = [row for row in rows if row.number not in remarks]
        tables = [list(_records(sheet, table)) for table in self._tables(seats)]
        boards = [board for table in tables for board in table]
        check_count(sheet.name, len(boards))
        if all(map(self._is_whole, boards)) and all(map(self._is_regular, tables)):
            self.boards = sorted(boards, key=lambda board: board[0].number)
            self._read_titles()
        elif sheet.columns.keys().isdisjoint(("Game", "Board")):
            sheet.require("Game")
        else:
            for row in seats:
                sheet.report("error", row.number, "Game", "games with no name", "Type the name of this row's game.")

    def _cells(self, number: int) -> list[str]:
        return list(dict.fromkeys(filter(None, map(text, filled(self._sheet.grid.rows[number]).values()))))

    def _line(self, number: int) -> Title:
        return read_title(", ".join(self._cells(number)))

    def _is_title(self, row: PlayerRow, is_under_a_seat: bool) -> bool:
        """Return True for a heading, or a lone cell, unless that may be a player of the board above."""
        cells = self._cells(row.number)
        if row.power and text(row.cells[self._sheet.columns["Player"]]) and len(cells) > _MOST_CELLS_IN_A_TITLE:
            return False
        line = self._line(row.number)
        return line.is_heading or (len(cells) == 1 and (bool(line.result) or not is_under_a_seat))

    def _tables(self, seats: list[PlayerRow]) -> list[list[PlayerRow]]:
        """Part the rows wherever others come between them, or their Event or Round changes.

        Two parts that have no power in common are one board, with a stray row in it.
        """
        columns = [self._sheet.columns[name] for name in _PLACE if name in self._sheet.columns]
        runs: list[list[PlayerRow]] = []
        for row in seats:
            is_next = runs and runs[-1][-1].number + 1 == row.number
            if is_next and all(word_key(row.cells[at]) in ("", word_key(runs[-1][0].cells[at])) for at in columns):
                runs[-1].append(row)
            else:
                runs.append([row])
        tables: list[list[PlayerRow]] = []
        for run in runs:
            if (
                tables
                and _powers(tables[-1]).isdisjoint(_powers(run))
                and min(map(len, (tables[-1], run))) < FEWEST_PLAYERS
            ):
                tables[-1] += run
            else:
                tables.append(run)
        return tables

    def _is_whole(self, board: list[PlayerRow]) -> bool:
        """Return True if some rows make a board, and are not what is left of several after a sort."""
        variant = board[0].cells[self._sheet.columns.get("Variant", -1)]
        least = FEWEST_PLAYERS if _powers(board) <= set(POWERS) and is_standard(text(variant)) else FEWEST_POWERS
        return len(_powers(board)) >= least and len(_unexplained(self._sheet, board)) <= _MOST_UNEXPLAINED

    def _is_regular(self, table: list[list[PlayerRow]]) -> bool:
        """Return True unless boards with nothing between them could be parted another way, as sorted rows could."""
        have_same_powers = len({frozenset(_powers(board)) for board in table}) == 1
        return len(table) == 1 or (have_same_powers and not any(_unexplained(self._sheet, board) for board in table))

    def _read_titles(self) -> None:
        """Read the lines between the boards. A name alone counts only if every board has a title."""
        headings, sheet = Headings(), self._sheet
        starts = [board[0].number for board in self.boards]
        others = sorted(at for at in (*range(sheet.top), *self._remarks) if self._cells(at) and not self._is_total(at))
        lines = {at: self._line(at) for at in others}
        over: list[dict[int, Title]] = [{} for _ in range(len(starts) + 1)]
        for at, line in lines.items():
            turn = bisect(starts, at)
            is_under_a_board = turn > 0 and at == self.boards[turn - 1][-1].number + 1
            if is_under_a_board and line.result and not line.is_heading and not line.name:
                over[turn - 1][at] = line
            elif turn == 0 or at > self.boards[turn - 1][-1].number:
                over[turn][at] = line
        names = [next((line.name for line in reversed(some.values()) if line.name), "") for some in over[:-1]]
        are_named = all(names) and len(set(names)) == len(names) and all(len(name) <= _LONGEST_NAME for name in names)
        for start, some in zip(starts, over, strict=False):
            read = {at: line for at, line in some.items() if line.is_heading or not line.name or are_named}
            self._titles[start] = headings.of_next_game(read.values())
            self.title_rows += (sheet.grid.rows[at] for at in read if self._remarks.pop(at, None) is not None)

    def _is_total(self, number: int) -> bool:
        """Return True for a row such as a total or a note, which no title is."""
        return is_label(self._sheet.grid.rows[number]) and not self._line(number).is_heading

    def with_title(self, record: Record) -> Record:
        """Return the record with what its title says, under each header that the sheet has no column for."""
        if record.row not in self._titles:
            return record
        cells = list(record.cells)
        for header, part in self._titles[record.row].by_header().items():
            if header not in self._sheet.columns or (header != "Result" and cells[HEADERS.index(header)] is None):
                cells[HEADERS.index(header)] = part
        return record._replace(cells=cells)


def _unexplained(sheet: Sheet, rows: Sequence[PlayerRow]) -> list[tuple[PlayerRow, PlayerRow]]:
    """Return each pair of a game's rows that have one power, with nothing to show that the second took over."""
    latest: dict[str, PlayerRow] = {}
    pairs = []
    for row in rows:
        if row.power in latest and not has_left(sheet, latest[row.power], row):
            pairs.append((latest[row.power], row))
        if row.power:
            latest[row.power] = row
    return pairs


def _distance(row: PlayerRow, game: Sequence[PlayerRow]) -> int:
    """Return how far a row is from the nearest row of a game that has another power."""
    return min((abs(each.number - row.number) for each in game if each.power != row.power), default=0)


def _doubt_strayed_rows(sheet: Sheet, games: Sequence[list[PlayerRow]]) -> None:
    """Warn of a power that is twice in one game, where a game that lacks that power is beside it or in its round.

    One of the rows has probably been given the wrong board, and would pass for a replacement.
    """
    games = [rows for rows in games if rows[0].status in ("", "rated", "unscored", "playing", "disputed")]
    columns = [sheet.columns[name] for name in ("Event", "Round") if {name, "Round"} <= sheet.columns.keys()]

    def round_of(rows: list[PlayerRow]) -> tuple[str, ...]:
        return tuple(word_key(rows[0].cells[at]) for at in columns)

    #: The game that lacks a power, by that power and each place near it: a row's number, or a round.
    gaps: dict[tuple[str, object], list[PlayerRow]] = {}
    for rows in games:
        if len(powers := _powers(rows)) >= FEWEST_PLAYERS and powers < _USUAL_POWERS:
            places = [*(row.number + step for row in rows for step in _NEAR), *filter(any, [round_of(rows)])]
            gaps |= {(power, place): rows for power in _USUAL_POWERS - powers for place in places}
    for rows in games if gaps else ():
        for first, second in _unexplained(sheet, rows):
            places = [second.number, first.number, round_of(rows), rows[0].number, rows[-1].number]
            if other := next((gaps[first.power, place] for place in places if (first.power, place) in gaps), None):
                is_first_astray = _distance(first, other) - _distance(first, rows) < _distance(
                    second, other
                ) - _distance(second, rows)
                strayed, kept = (first, second) if is_first_astray else (second, first)
                message = (
                    f"{first.power} is in this game twice, here and in row {kept.number + 1}, and the game in row "
                    f"{other[0].number + 1} has no {first.power}. If one of the two belongs there, mend its row; if "
                    f"one replaced the other, type replaced as the Result in row {first.number + 1}."
                )
                header = "Game" if text(strayed.cells[sheet.columns.get("Game", -1)]) else "Board"
                sheet.report("warning", strayed.number, header, "rows in the wrong game", message)


def _boards(sheet: Sheet, rows: list[PlayerRow]) -> list[list[PlayerRow]]:
    """Part one name's rows by Event, Round and Board, if that makes whole games of them."""
    columns = [sheet.columns[name] for name in _PLACE if name in sheet.columns]
    if not columns or len(_powers(rows)) == len(rows):
        return [rows]
    boards: dict[tuple[str, ...], list[PlayerRow]] = {}
    place = ("",) * len(columns)
    for row in rows:
        place = tuple(word_key(row.cells[at]) or above for at, above in zip(columns, place, strict=True))
        boards.setdefault(place, []).append(row)
    least = min(FEWEST_PLAYERS, len(_powers(rows)))
    are_whole = all(len(_powers(board)) >= least and len(board) >= FEWEST_POWERS for board in boards.values())
    return list(boards.values()) if are_whole else [rows]


def _powers(rows: Sequence[PlayerRow]) -> set[str]:
    return {row.power for row in rows if row.power}


def _records(sheet: Sheet, rows: list[PlayerRow]) -> Iterator[list[PlayerRow]]:
    """Part one name's rows into its records: the game, and any what-if, reversal or corrected game."""
    if not any(row.status for row in rows) and len(_powers(rows)) == len(rows):
        yield rows
        return
    if tried := [row for row in rows if row.status == "what-if"]:
        _check_marking(sheet, rows, tried)
        yield tried
    rest = [row for row in rows if row.status != "what-if"]
    voided = [row for row in rest if row.status == "void"]
    if len(_powers(voided)) >= FEWEST_PLAYERS:
        yield voided
        rest = [row for row in rest if row.status != "void"]
    # Reversal rows are one record unless another game's rows come between them.
    reversals: list[list[PlayerRow]] = []
    for before, row in pairwise([None, *rest]):
        if row and row.status == "reversal":
            if not before or before.status != "reversal":
                reversals.append([])
            reversals[-1].append(row)
    yield from reversals
    yield from _rounds(sheet, [row for row in rest if row.status != "reversal"], [each[0].number for each in reversals])


def _check_marking(sheet: Sheet, rows: list[PlayerRow], tried: list[PlayerRow]) -> None:
    """Report a what-if with unmarked rows, which would be taken into the real game and move the official list."""
    real = [row for row in rows if row.status != "what-if"]
    seated = _powers([row for row in real if row.number < tried[0].number])
    is_followed = any(
        row.status == "what-if" and not after.status and after.power in seated and after.number == row.number + 1
        for row, after in pairwise(rows)
    )
    # A lone unusual power is more likely mistyped, which has an error of its own.
    powers = _powers(tried) if len(_powers(tried)) > 1 else _powers(tried) & set(POWERS)
    if is_followed or (powers and _powers(real) and powers.isdisjoint(_powers(real))):
        message = "Only some of this game's rows have the Status what-if. Put it on all of them, or on none."
        sheet.report("error", tried[0].number, "Status", "partly marked games", message)


def _rounds(sheet: Sheet, rows: list[PlayerRow], reversal_rows: list[int]) -> Iterator[list[PlayerRow]]:
    """Part rows into games of the same name.

    Another begins where the powers come round again, and not as replacements.
    """
    start, latest = 0, dict[str, PlayerRow]()
    for at, row in enumerate(rows):
        if not row.power:
            continue
        earlier = latest.get(row.power)
        if earlier and len(latest) >= FEWEST_PLAYERS and not has_left(sheet, earlier, row):
            end = next((number for number in reversal_rows if number > row.number), rows[-1].number)
            coming = [each for each in rows[at + 1 : at + _LONGEST_GAME] if each.number <= end]
            # Straight after a row of its own power, this may end the one game or begin the other.
            again = next((each for each in coming if each.power == row.power), None)
            is_next_in_seat = earlier is rows[at - 1] and again and not has_left(sheet, row, again)
            if len(_powers([row, *coming])) >= FEWEST_PLAYERS and (row.status == "void" or not is_next_in_seat):
                yield rows[start:at]
                start, latest = at, {}
        latest[row.power] = row
    if rows:
        yield rows[start:]
