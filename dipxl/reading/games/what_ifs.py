"""This module reads the records marked what-if: an extra game, a stand-in for a real game, or a real game taken out."""

from collections.abc import Sequence

from dipxl.model.game_cells import BOARD, EVENT, GAME, HEADERS, RESULT, ROUND, STATUS, Lineup, Record, Turn
from dipxl.model.games import Game, Origin
from dipxl.model.grid import Cell
from dipxl.model.names import board_name, name_key
from dipxl.reading.cells.notation import has_marks, typed_seat, write_seat
from dipxl.reading.cells.values import Unreadable, label, needed_text, text, word_key
from dipxl.reading.games.game_reader import GameReader
from dipxl.reading.games.records import Records, status_or_blank
from dipxl.reading.sheets.maps import power_key


def read_what_ifs(records: Records, games: Sequence[Game], reader: GameReader) -> list[Game]:
    """Return a Game for each what-if. A stand-in takes the real game's row, and so its place in the order."""
    tried = [record for record in records.games if status_or_blank(record.cells[STATUS]) == "what-if"]
    if not tried:
        return []
    by_row = {record.row: record for record in records.games}
    real = [game for game in games if game.status not in ("void", "reversal")]
    reader.stops = "What If"
    what_ifs: dict[tuple[str, ...], Game] = {}
    for record in tried:
        event, round_, board = (label(record.cells[index]) for index in (EVENT, ROUND, BOARD))
        name = reader.names.shown(reader.value(record, GAME, needed_text) or "")
        if board and not name:
            name = board_name(event, round_, board)
        wanted = Game(name, "what-if", record.row, record.origin, event=event, round=round_, board=board)
        meant = wanted.namesakes(real)
        original, is_void = meant[-1] if meant else None, word_key(record.cells[RESULT]) == "void"
        key = (original or wanted).key
        if not name or (original and not original.named):
            why = "A what-if needs a real name: a new one for an extra game, or one typed in a real game's row."
        elif len({game.key for game in meant}) > 1:
            why = f"Several games are called {name}. Type this one's Event and Round too."
        elif key in what_ifs:
            why = f"There is already a what-if for {name}. Keep one of them."
        elif is_void and not original:
            why = f"There is no game called {name} to take out. Check the name."
        elif original and is_void:
            what_ifs[key] = original._replace(status="void")
            continue
        else:
            try:
                merged = _stand_in(record, by_row[original.row]) if original else record
            except Unreadable as error:
                why = str(error)
            else:
                what_ifs[key] = _read_quietly(reader, merged, bool(original))
                continue
        reader.report("error", record, "Game", "what-ifs with no game", why)
    return list(what_ifs.values())


def _read_quietly(reader: GameReader, record: Record, is_stand_in: bool) -> Game:
    """Read a what-if. A stand-in is bound to be at odds with the real game's centres, so only its errors are kept."""
    before = len(reader.problems)
    game = reader.read(record, "what-if", "")
    if is_stand_in:
        reader.problems[before:] = [each for each in reader.problems[before:] if each.level == "error"]
    return game


def _unmarked(seat: Cell | list[Turn]) -> Cell | list[Turn]:
    """Return a seat without its won or draw mark."""
    if not has_marks(seat):
        return seat
    if isinstance(seat, list):
        return [*seat[:-1], seat[-1]._replace(stint=seat[-1].stint._replace(fate="survived"))]
    *earlier, last = typed_seat(seat)
    return write_seat((*earlier, last._replace(fate="survived")))


def _seat_keys(lineup: Lineup) -> list[str]:
    """Return what each seat is matched by: its power or, in a game with no powers, its player."""
    if lineup.map.has_powers:
        return list(map(power_key, lineup.map.powers))
    return [name_key(seat[0].stint.player) if isinstance(seat, list) else "" for seat in lineup.seats]


def _stand_in(record: Record, real: Record) -> Record:
    """Return the real game's record, with whatever the what-if says in place of its own."""
    under, tried, base = list(real.cells), record.lineup, real.lineup
    seats, centres, keys, sharers = list(base.seats), list(base.centres), _seat_keys(base), base.sharers
    is_new_result = bool(text(record.cells[RESULT]) or tried.sharers or any(map(has_marks, tried.seats)))
    if is_new_result:
        under[RESULT], seats, sharers = None, list(map(_unmarked, seats)), ()
    for power, key in enumerate(_seat_keys(tried)):
        seat = tried.seats[power]
        is_filled = isinstance(seat, list) or bool(text(seat))
        if key not in keys:
            if is_filled or power in tried.sharers:
                who = tried.map.powers[power] if tried.map.has_powers else "A player of this what-if"
                raise Unreadable(f"{who} is not in the real game of this name. Mend it, or rename the what-if.")
            continue
        place = keys.index(key)
        if is_filled:
            seats[place] = seat
        if text(tried.centres[power]):
            centres[place] = tried.centres[power]
        if power in tried.sharers:
            sharers = tuple(sorted((*sharers, place)))
    cells = [over if text(over) else cell for over, cell in zip(record.cells, under, strict=True)]
    headers = (*HEADERS, *base.map.powers, *(f"{power} centres" for power in base.map.powers))
    spots = {header: record.origin.spot(record.row, header)[1:] for header in headers}
    return Record(
        row=real.row,
        origin=Origin(record.origin.sheet, record.origin.columns, spots),
        cells=cells,
        is_faulty=record.is_faulty,
        own_lineup=Lineup(base.map, seats, centres, base.scores, sharers),
        drawn_with=(record if is_new_result else real).drawn_with,
    )
