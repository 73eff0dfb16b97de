"""This module reads all the input sheets into one Ledger."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from dipxl.model.columns import APPLICANT_FIELDS, CORRECTION
from dipxl.model.games import Game, as_set_aside
from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem, Spot
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import word_key
from dipxl.reading.columns.headers import stated_columns
from dipxl.reading.columns.sheet import Sheet, plain_workings
from dipxl.reading.games import overlooked
from dipxl.reading.games.game_reader import GameReader
from dipxl.reading.games.layouts import find_records
from dipxl.reading.games.records import Records
from dipxl.reading.games.stray_games import StrayGames
from dipxl.reading.games.what_ifs import read_what_ifs
from dipxl.reading.sheets.applicants import read_applicants, without_the_samples
from dipxl.reading.sheets.bulletin_texts import own_texts, reasons_on, staying_in
from dipxl.reading.sheets.hints import HINT, Hints, read_hints
from dipxl.reading.sheets.lists import lists_header, with_lists
from dipxl.reading.sheets.name_checks import doubtful_names, lookalikes
from dipxl.reading.sheets.people import with_people
from dipxl.reading.sheets.players import joined_aliases, players_sheet, read_players
from dipxl.reading.sheets.published import read_published, rows_in_use
from dipxl.reading.sheets.renames import Renames
from dipxl.reading.sheets.roster import Roster, lone_surnames
from dipxl.reading.sheets.settings import OPTION_OF, doubts_of_value, overridden, read_settings, settings_workings
from dipxl.reading.sheets.tournaments import read_tournaments


def _workings(sheet: Sheet, spots: Iterable[Spot]) -> Workings:
    """Return the workings of a sheet that has a record in the row of each of these cells."""
    return sheet.workings({spot.row: (spot.row,) for spot in spots})


def _idle_hints(hints: Hints, workings: Mapping[str, Workings]) -> Iterator[Problem]:
    """Yield a note for each row of Settings that is about a column that the sheet lacks."""
    for hint in hints.rows:
        if hint.sheet != "Settings" and (found := workings.get(hint.sheet)):
            rows = found.grid.rows
            headers = filled(rows[found.header_row]) if rows else {}
            if not any(stated_columns(headers, {word_key(hint.name): ""}, max(map(len, rows), default=0)).values()):
                message = f"{found.grid.name} has no column headed {hint.name}, so this row changes nothing."
                yield Problem("note", hint.spot, "unknown settings", message)


def _set_aside(games: list[Game], problems: list[Problem], workings: Workings) -> None:
    """Turn each error in a game's own rows into a warning, and see that the game is not rated."""
    first_of = {row: first for first, rows in workings.records.items() for row in rows}
    names, faulty = {game.row: game.name for game in games}, set()
    for at, each in enumerate(problems):
        is_of_a_game = each.spot and each.spot.sheet == workings.grid.name and each.spot.row in first_of
        if each.spot and is_of_a_game and each.level == "error" and not each.stops and each.kind != "missing columns":
            faulty.add(first_of[each.spot.row])
            problems[at] = as_set_aside(each, names.get(first_of[each.spot.row], ""))
    for at, game in enumerate(games):
        if game.row in faulty and game.status not in ("unreadable", "void", "unrated", "variant"):
            games[at] = Game(
                game.name, "unreadable", game.row, game.origin, event=game.event, round=game.round, board=game.board
            )


def _not_read(
    workings: Workings, games: Sequence[Game], roster: Roster, hints: Hints, others: Iterable[Grid]
) -> Iterator[Problem]:
    """Yield warnings for what looks as if it should have been read, on Games and on the keeper's other sheets."""
    others = (grid for grid in others if word_key(grid.name) not in hints.stated_for(""))
    first = next(others, None)
    rows_read = sum(map(len, workings.records.values())) + len(workings.more_header_rows) + 1
    if first or workings.keepers_columns or sum(map(bool, workings.grid.rows)) > rows_read:
        strays = StrayGames(workings, games, roster)
        yield from strays.beside_the_table()
        for grid in chain([first], others) if first else ():
            yield from strays.on_another_sheet(grid)
    if workings.keepers_columns:
        yield from overlooked.unused_dates(workings, games, hints)
        yield from overlooked.contradicting_columns(workings, games, hints)
    yield from overlooked.swallowed_rows(workings)
    yield from overlooked.struck_out(
        workings, {game.row for game in games if game.status in ("void", "unrated", "variant")}
    )


def _with_optional_parts(
    ledger: Ledger, grids: Mapping[str, Grid], reader: GameReader, hints: Hints, renames: Renames
) -> Ledger:
    """Return the ledger with what a plain list does not have: issues, what-ifs, applicants and events."""
    roster, problems = reader.roster, reader.problems
    for each in lone_surnames(reader.records.names_and_ids):
        if player := roster.find(each.name):
            roster.add_spelling(each.surname, player)
    if published := grids.get("Published"):
        issues = tuple(read_published(published, renames, problems))
        ledger = ledger._replace(issues=issues, published_rows=rows_in_use(published))
    if len(ledger.games) < len(reader.records.games):
        ledger = ledger._replace(what_ifs=tuple(read_what_ifs(reader.records, ledger.games, reader)))
    if "Applicants" in grids:
        applicants = read_applicants(grids["Applicants"], roster, problems, hints.stated_for("Applicants"))
        ledger = ledger._replace(applicants=tuple(applicants))
    return ledger._replace(tournaments=read_tournaments(ledger, grids, roster, problems, hints))


def _is_read(name: str, grid: Grid, ledger: Ledger, hints: Hints) -> bool:
    """Return True if anything was taken from an input sheet whose reader keeps no workings of its own."""
    events = ledger.tournaments.events.values()
    taken = {
        "Players": ledger.players,
        "Applicants": ledger.applicants,
        "Lists": name == "Lists" and lists_header(grid),
        "Maps": hints.maps,
        "Events": events,
        "Entrants": any(each.entrants for each in events),
        "Places": ledger.tournaments.orders,
        "Circuits": ledger.tournaments.circuits,
    }
    return bool(taken.get(name, True))


def read_ledger(
    grids: Mapping[str, Grid],
    overrides: Mapping[str, Cell] | None = None,
    others: Iterable[Grid] = (),
    elders: Collection[str] = (),
    found: tuple[Records, Sequence[Problem]] | None = None,
    checks_names: bool = True,
) -> Ledger:
    """Read a workbook's grids into a Ledger. A mistake in a cell becomes one of its problems.

    `grids` has Games, and any of the other input sheets and Published, under those names. `overrides` are settings that
    replace the workbook's. `others` are the keeper's own sheets, which are only searched for games that Games lacks.
    `elders` are the ids of those who keep their plain names beside any namesake. `found` is what `find_records` gave
    for Games, with its problems, if the caller has that already. Without `checks_names`, the warnings of doubtful and
    look-alike names, which are slow to find, are left out.
    """
    problems: list[Problem] = []
    absent = Grid("", [])
    roster, given = Roster(elders), overrides
    settings, setting_spots = read_settings(grids.get("Settings", absent), problems)
    hints = read_hints(grids, problems, overrides)
    overrides = {name: value for name, value in (overrides or {}).items() if not HINT.fullmatch(name)}
    settings = overridden(settings, overrides)
    for name, value in overrides.items():
        problems += doubts_of_value(OPTION_OF[word_key(name)], value, None)
    records = found[0] if found else find_records(grids["Games"], problems, hints)
    problems += found[1] if found else ()
    own = {each.name for each in own_texts(settings, setting_spots, records.workings, hints, problems)}
    settings = overridden(settings, dict.fromkeys(own - {CORRECTION}) | overrides) if own else settings
    # Whoever is met first sets the spelling, so Players comes before Games, and what-ifs after it.
    is_split = any(each.surname for each in records.names_and_ids)
    listed = players_sheet(grids.get("Players", absent), problems, hints.stated_for("Players"), is_split)
    players = read_players(listed, roster, {each.player_id for each in records.names_and_ids if each.player_id})
    listed_by_id = set(roster.by_id.values())
    reader = GameReader(records, roster, settings, problems)
    games = reader.real_games()
    renames = Renames(games, players, roster)
    ledger = _with_optional_parts(
        Ledger(records.layout, tuple(games), players, settings, setting_spots=setting_spots),
        grids,
        reader,
        hints,
        renames,
    )
    if not elders and (displaced := renames.displaced()):
        return read_ledger(grids, given, others, displaced, checks_names=checks_names)
    identified = set(roster.by_id.values())
    problems += roster.notes
    if checks_names:
        problems += doubtful_names(roster, {*players, *identified})
        problems += lookalikes(roster.first_met, players, games, apart=identified, orders=ledger.tournaments.orders)
    workings = {"Games": records.workings}
    if settings.games_with_errors == "set aside":
        _set_aside(games, problems, records.workings)
    if records.games or not any(each.kind == "missing columns" for each in problems):
        problems += _not_read(records.workings, games, roster, hints, others)
    if listed:
        workings["Players"] = _workings(listed, (each.spot for each in players.values()))
        problems += joined_aliases(players, roster, listed.columns.get("Also known as", 0))
        problems += overlooked.struck_out(workings["Players"])
    if ledger.applicants:
        sheet = Sheet(grids["Applicants"], APPLICANT_FIELDS, [], stated=hints.stated_for("Applicants"))
        workings["Applicants"] = _workings(sheet, (each.spot for each in ledger.applicants))
        ledger = ledger._replace(applicants=tuple(without_the_samples(ledger.applicants, games, problems)))
    if "Settings" in grids:
        spots = (*setting_spots.values(), *(each.spot for each in hints.rows if each.spot))
        workings["Settings"] = settings_workings(grids["Settings"], spots)
    for name, declared in INPUT_SHEETS.items():
        if name in grids and name not in workings:
            plain = plain_workings(grids[name], declared.fixed_fields, hints.stated_for(name))
            workings[name] = plain._replace(is_read=_is_read(name, grids[name], ledger, hints))
    problems += _idle_hints(hints, workings)
    ledger = ledger._replace(games=tuple(games), problems=tuple(problems), workings=workings)
    ledger = ledger._replace(reasons={} if CORRECTION in own else reasons_on(records.workings))
    ledger = ledger._replace(own_texts=staying_in(settings, records.workings, hints))
    ledger = with_people(ledger, roster, renames, listed_by_id)
    if "Lists" in grids:
        ledger = with_lists(ledger, grids["Lists"], roster, overrides)
    # These come last: a game that Lists leaves out, or a column that has a warning already, needs no other.
    ledger = ledger._replace(problems=(*ledger.problems, *overlooked.games_said_not_to_count(ledger, hints)))
    return ledger._replace(problems=(*ledger.problems, *overlooked.near_headers(ledger, hints)))
