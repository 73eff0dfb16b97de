"""Reads the games of a file that is to be imported, each with the values that would be typed for it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from dipxl.changes.importing.earlier_names import EarlierNames
from dipxl.changes.lineage.keeping import Past
from dipxl.model.columns import GAME_FIELDS
from dipxl.model.game_cells import HEADERS, Record
from dipxl.model.games import Game
from dipxl.model.grid import Cell, Fault, Grid
from dipxl.model.layout import ImportedGame
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import LEVELS, Problem
from dipxl.reading import loading
from dipxl.reading.cells.notation import power_headers, power_values
from dipxl.reading.forgotten import Forgotten
from dipxl.reading.games.layouts import find_records
from dipxl.reading.games.records import Records
from dipxl.reading.importers.exports import NO_GAMES, located
from dipxl.reading.importers.finding import with_games
from dipxl.reading.importers.tidying import tidied
from dipxl.reading.ledger import read_ledger
from dipxl.reading.sheets.hints import read_hints
from dipxl.reading.sheets.roster import NAMESAKE, with_id
from dipxl.workbook.book import Source
from dipxl.workbook.ownership import dipxl_sheets

_OF_THE_POWERS = {header for power in POWERS for header in power_headers(power)}


class Arrivals(NamedTuple):
    """The games of one file, with what reading it brought to light."""

    games: list[ImportedGame]
    #: The file's own Ledger, read with the workbook's Players and Maps.
    ledger: Ledger
    #: The errors among its games.
    errors: list[Problem]
    #: The warnings about its games.
    warnings: list[Problem]
    #: The headers of the columns that are the keeper's own.
    keepers_headers: tuple[str, ...]
    #: The file's other input sheets, read with its own Players. None if it has no others.
    others: Ledger | None


def _ids(game: Game, record: Record) -> Iterator[tuple[str, tuple[str, str]]]:
    for seat, turns in zip(game.seats, record.lineup.seats, strict=False):
        if isinstance(turns, list) and len(turns) == len(seat):
            for stint, turn in zip(seat, turns, strict=True):
                if turn.player_id:
                    yield stint.player, (turn.stint.player, turn.player_id)


def _renamed(game: Game, names: Mapping[str, str]) -> Game:
    seats = tuple(
        tuple(each._replace(player=names.get(each.player, each.player)) for each in seat) for seat in game.seats
    )
    return game._replace(seats=seats, rated=tuple(names.get(player, player) for player in game.rated))


def _arrival(
    game: Game, record: Record, cells: Mapping[str, Cell], known: Container[str], earlier: EarlierNames
) -> ImportedGame:
    ids = dict(_ids(game, record))
    apart = {shown: with_id(*given) for shown, given in ids.items() if name_key(with_id(*given)) in known}
    game = _renamed(game, apart) if apart else game
    present = {name: now for name in game.players if (now := earlier.present(name)) != name}
    game = _renamed(game, present) if present else game
    values = dict(cells)
    if isinstance(gm := values.get("GM"), str):
        values["GM"] = earlier.present(gm)
    is_one_cell = values["Result"] and not record.winner and not record.drawn_with
    if game.players and (record.own_lineup or present or not is_one_cell):
        values = {header: cell for header, cell in values.items() if header not in _OF_THE_POWERS}
        values |= {"Result": ", ".join(game.map.powers[power] for power in game.sharers) or None, **power_values(game)}
    if game.named:
        values["Game"] = game.name
    typed = {header: cell.shown if isinstance(cell, Fault) else cell for header, cell in values.items()}
    ids = {apart.get(shown, shown): given for shown, given in ids.items() if NAMESAKE not in given[1]}
    ids |= {now: (now, ids.pop(name)[1]) for name, now in present.items() if name in ids}
    return ImportedGame(game, {header: cell for header, cell in typed.items() if cell is not None}, ids)


def _namesakes(records: Records) -> Iterator[str]:
    """The keys of the names, each with its id, of players who share a name with one who has a lower id."""
    ids: dict[str, set[str]] = defaultdict(set)
    for each in records.names_and_ids:
        if each.player_id:
            ids[name_key(each.name)].add(each.player_id)
    for key, theirs in ids.items():
        yield from (name_key(with_id(key, each)) for each in sorted(theirs, key=lambda each: (len(each), each))[1:])


def _other_sheets(source: Source, grids: Mapping[str, Grid], has_ids: bool) -> Ledger | None:
    """Reads a file's sheets beside Games. Its games are read again only if it takes them to tell who is who."""
    if grids.keys() <= {"Games", "Published"}:
        return None
    ledger = read_ledger({name: grid for name, grid in grids.items() if name != "Published"} | {"Games": NO_GAMES})
    is_about_people = any(has_ids or each.private for each in ledger.players.values())
    return Past(source, dipxl_sheets(source), read_ledger(grids)).ledger_with_people() if is_about_people else ledger


def arrivals_of(
    source: Source, ours: Mapping[str, Grid], known: set[str], forgotten: Forgotten, earlier: EarlierNames
) -> Arrivals:
    """Reads a file's games. `ours` has the workbook's input sheets, and `known` the keys of its players' names."""
    found = with_games(source, dipxl_sheets(source))
    theirs = forgotten.taken_out_of(loading.input_grids(found))
    grids = {name: grid for name, grid in theirs.items() if name in ("Games", "Settings", "Maps")}
    grids = {name: ours[name] for name in ("Players", "Maps") if name in ours} | grids
    problems: list[Problem] = []
    records = find_records(grids["Games"], problems, read_hints(grids, []))
    ledger = read_ledger(grids, found=(records, problems))
    records = records._replace(games=list(map(records.layout.as_one_row, records.games)))
    own = tuple(f"Old {header}" if header in HEADERS else header for header in records.keepers_headers)
    headers = (*HEADERS, *own)
    cells = tidied(GAME_FIELDS, [record.cells for record in records.games], records.date1904)
    by_row = {record.row: (record, row) for record, row in zip(records.games, cells, strict=True)}
    # A namesake keeps the id in his name, as does one whom the workbook already tells apart so.
    known = known.union(_namesakes(records))
    workings, games = records.workings, []
    read = {workings.keepers_columns.get(column) for column in workings.also_read}
    earlier.tell_apart(ledger.games)
    for game in ledger.games:
        if game.status != "unreadable" and not game.is_score_alone:
            record, row = by_row[game.row]
            values = {header: cell for header, cell in zip(headers, row, strict=True) if header not in read}
            games.append(_arrival(game, record, values, known, earlier))
    about = [
        each for each in ledger.problems if not each.stops and each.spot and each.spot.sheet == grids["Games"].name
    ]
    errors, warnings = ([each for each in located(found, about) if each.level == level] for level in LEVELS[:2])
    unread = tuple(header for header in own if header not in read)
    others = _other_sheets(found, theirs, bool(records.names_and_ids))
    return Arrivals(games, ledger, errors, warnings, unread, others)
