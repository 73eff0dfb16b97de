"""This module finds the Records on a Games sheet that has one row per player, by settling which rows make up each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dipxl.model.games import FEWEST_PLAYERS
from dipxl.model.grid import Cell
from dipxl.model.maps import FEWEST_POWERS
from dipxl.model.names import game_key
from dipxl.model.powers import POWERS
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns import contents
from dipxl.reading.columns.sheet import Sheet, rows_with_dittos, without_dittos
from dipxl.reading.games.player_lineups import PlayerRow, PlayerRowsReader, has_left
from dipxl.reading.games.records import Records, check_count, is_label, passed_over, status_or_blank
from dipxl.reading.games.row_per_player import RowPerPlayer
from dipxl.reading.sheets.hints import Hints
from dipxl.reading.sheets.maps import power_key

#: Rows with one of these statuses are a record of their own, beside the game of the same name.
_OWN_RECORD = ("what-if", "reversal", "void")
#: The headers that say where in an event a game was played.
_PLACE = ("Event", "Round", "Board")
#: The most rows that a game may have, its replacements' included.
_LONGEST_GAME = 30


def read_player_rows(sheet: Sheet, hints: Hints) -> Records:
    """Return the records of a sheet that has one row per player. What is wrong goes into the sheet's problems."""
    has_centres_alone = "Centres" in sheet.columns and "Result" not in sheet.columns
    needed = ("Board" if "Board" in sheet.columns else "Game", "Player", "Centres" if has_centres_alone else "Result")
    if not sheet.require(*needed):
        workings = sheet.workings({})
        return Records(workings, RowPerPlayer(workings, has_ids=False))
    power_at, player_at, result_at = (sheet.columns.get(name, -1) for name in ("Power", "Player", "Result"))
    sign_at, is_sign = (power_at, contents.is_power) if power_at >= 0 else (result_at, contents.is_outcome)
    sheet.refuse_rows_above(lambda row: bool(text(row[player_at]) and text(row[sign_at]) and is_sign(row[sign_at])))
    named, remarks = _by_name(sheet)
    groups = [group for rows in named for board in _boards(sheet, rows) for group in _records(sheet, board)]
    groups.sort(key=lambda group: group[0].number)
    reader = PlayerRowsReader(sheet, hints, groups)
    games = [reader.record(group) for group in groups]
    workings = sheet.workings({group[0].number: [row.number for row in group] for group in groups})
    keepers = (column for column in sheet.keepers_headers if column not in sheet.stated and result_at < 0)
    has_ids = any(each.player_id for each in reader.player_columns.names_and_ids)
    return Records(
        workings=workings,
        layout=RowPerPlayer(without_dittos(workings, sheet), has_ids),
        games=games,
        keepers_headers=tuple(sheet.keepers_headers.values()),
        remarks=passed_over(sheet, remarks),
        date1904=sheet.grid.date1904,
        names_and_ids=reader.player_columns.names_and_ids,
        unread_results=next(
            (at for at in keepers if contents.fraction(contents.is_outcome, sheet.sample(at)) >= contents.MOST), None
        ),
    )


def _by_name(sheet: Sheet) -> tuple[list[list[PlayerRow]], dict[int, Sequence[Cell]]]:
    """Return the rows under each game's name, and the rows that belong to no game."""
    game_at, power_at, player_at, result_at, status_at, board_at = (
        sheet.columns.get(name, -1) for name in ("Game", "Power", "Player", "Result", "Status", "Board")
    )
    by_name: dict[str, list[PlayerRow]] = {}
    remarks: dict[int, Sequence[Cell]] = {}
    rows: list[PlayerRow] | None = None
    last_name, place = "", ["", "", ""]
    for number, row in rows_with_dittos(sheet):
        name, power = text(row[game_at]), power_key(text(row[power_at]))
        status = status_or_blank(row[status_at]) if row[status_at] is not None else ""
        if row[board_at] is not None:
            before = place
            place = [
                text(row[sheet.columns.get(each, -1)]) or above for each, above in zip(_PLACE, before, strict=True)
            ]
            # Under a game that has a name, a Board that differs from row to row is the keeper's own affair.
            if not name and place != before and (not last_name or power in _powers(rows or ())):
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
        if rows is None:
            sheet.report("error", number, "Game", "games with no name", "Type the name of this row's game.")
            continue
        if not name and not status and rows and rows[-1].status in _OWN_RECORD:
            status = rows[-1].status
        rows.append(PlayerRow(number, row, status, power if number not in remarks else ""))
    named = [rows for rows in by_name.values() if any(row.number not in remarks for row in rows)]
    for number in remarks.keys() & (row.number for rows in named for row in rows) if remarks else ():
        del remarks[number]
    return named, remarks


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
