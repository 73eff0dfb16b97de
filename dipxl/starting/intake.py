"""A keeper's old records, put into the template's layout.

A cell that cannot be read is carried over as it is, so that Checks points at it in the new workbook.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dipxl import pipeline
from dipxl.books.book import Source
from dipxl.books.file.markup import coded
from dipxl.books.ownership import dipxl_sheets
from dipxl.formats.comments import comments_of
from dipxl.formats.exports import Export, located
from dipxl.formats.finding import with_games
from dipxl.model.columns import APPLICANT_FIELDS, PLAYER_FIELDS, Field
from dipxl.model.grid import LONGEST_TEXT, Cell, Grid, filled
from dipxl.model.ledger import Ledger
from dipxl.model.problems import DataError, Problem
from dipxl.model.words import listing
from dipxl.reading import explaining
from dipxl.reading.cells import text, word_key
from dipxl.reading.header_row import MINE
from dipxl.reading.headers import Sheet, optional_sheet
from dipxl.reading.hints import HINT, Hints, read_hints
from dipxl.reading.layouts import read_records
from dipxl.reading.ledger import read_ledger
from dipxl.reading.people import whole_name
from dipxl.reading.players import players_sheet
from dipxl.reading.records import Records
from dipxl.reading.settings import read_settings, typed_settings
from dipxl.reports.checks import worst_first
from dipxl.starting import old_games
from dipxl.starting.carrier import OLD_NOTES, Carrier
from dipxl.starting.contents import Contents, Plain, Rows

_ABSENT = Grid("", [])
#: These are put into the template's layout. The cells of any other input sheet stay where they were.
_REDRAWN = ("Games", "Players", "Settings", "Applicants")


class Intake(NamedTuple):
    contents: Contents
    #: The old records as they read where they were.
    ledger: Ledger
    #: Sentences on what was not brought over as it was.
    notes: list[str]
    #: Which column was taken for what, a line for each.
    columns: list[str]
    #: What Checks would say of the old records, at their old cells.
    warnings: list[Problem]


def _people(name: str, sheet: Sheet | None, fields: tuple[Field, ...], carrier: Carrier) -> Rows:
    if not sheet:
        return Rows()
    own = {at: header for header, at in sheet.columns.items() if header == "Player ID"} | sheet.keepers_headers
    columns = [*(sheet.columns.get(field.name, -1) for field in fields), *own]
    found = {}
    for number, row in sheet.rows():
        cells = [row[column] for column in columns]
        if first := text(row[sheet.columns.get("First name", -1)]):
            cells[0] = whole_name(first, text(cells[0]))
        if any(map(text, cells)):
            found[number] = cells
    rows = carrier.rows(name, fields, list(found.values()), list(own.values()), sheet.grid.date1904)
    numbers = enumerate((sheet.top, *found), -1)
    moves = ((row, column, new_row, at) for new_row, row in numbers for at, column in enumerate(columns))
    return rows._replace(comments=carrier.comments_at(sheet.grid.name, moves))


def _further_sheets(grids: Mapping[str, Grid], ledger: Ledger, carrier: Carrier) -> Iterator[tuple[str, Plain]]:
    for name, grid in grids.items():
        if name == "Published":
            yield name, carrier.plain(name, grid)
        elif name not in _REDRAWN:
            workings = ledger.workings[name]
            yield name, carrier.plain(name, grid, workings.header_row if workings.columns else None)


def _settings(grid: Grid, handicap: float, hints: Hints, records: Records, carrier: Carrier) -> dict[str, Cell]:
    """Columns now have dipxl's own headers, so all that need still be said of them is which are the keeper's."""
    typed = {name: cell for name, cell in typed_settings(grid).items() if not HINT.fullmatch(name)}
    own = set(map(word_key, records.keepers_headers))
    for hint in hints.rows:
        if hint.meaning == MINE and (hint.sheet == "Players" or (hint.sheet == "Games" and word_key(hint.name) in own)):
            typed[f"{'Players column' if hint.sheet == 'Players' else 'Column'}: {hint.name}"] = "mine"
    if text(typed.get("Handicap")):
        typed["Handicap"] = handicap  # Its cell is formatted as a percentage.
    return {coded(name): carrier.kept(cell, "Settings", 0, 1) for name, cell in typed.items()}


def _games(records: Records, ledger: Ledger, carrier: Carrier, problems: list[Problem]) -> Rows:
    """With a row a player, faulty games among sound ones keep their rows, and their errors are left for Checks."""
    workings = records.workings
    rows = {row for numbers in workings.records.values() for row in numbers}
    in_games = [each for each in problems if each.level == "error" and each.spot and each.spot.row in rows]
    has_sound_game = any(game.status != "unreadable" for game in ledger.games)
    if has_sound_game and records.layout.must_stay(records.games, bool(in_games)):
        problems[:] = [each for each in problems if each.level != "error" or not each.spot or each.spot.row not in rows]
        return old_games.as_they_are(workings, carrier)
    return old_games.in_one_row_each(records, {game.row: game for game in ledger.games}, carrier)


def intake_of(source: Source, overrides: Mapping[str, Cell] | None = None) -> Intake:
    """Raises DataError for what could not be carried over faithfully, such as a missing column.

    `overrides` may say what a column is, as `{"Column: Fin": "Finished"}` does.
    """
    own, comments = dipxl_sheets(source, pipeline.DIPXL_SHEETS), comments_of(source)
    found = with_games(source, own)
    grids = pipeline.input_grids(found, {} if found is not source else own)
    if "Published" in own:
        grids["Published"] = source.read("Published")
    ledger, carrier, hints = read_ledger(grids, overrides), Carrier(comments or {}), read_hints(grids, [], overrides)
    problems: list[Problem] = []
    records = read_records(grids["Games"], problems, hints)
    games = _games(records, ledger, carrier, problems)
    settings_grid = grids.get("Settings", _ABSENT)
    settings, _ = read_settings(settings_grid, problems)
    players = players_sheet(grids.get("Players", _ABSENT), problems, hints.told("Players"))
    applicants = optional_sheet(grids.get("Applicants", _ABSENT), APPLICANT_FIELDS, problems)
    contents = Contents(
        games=games,
        players=_people("Players", players, PLAYER_FIELDS, carrier),
        applicants=_people("Applicants", applicants, APPLICANT_FIELDS, carrier),
        settings=_settings(settings_grid, float(settings.handicap), hints, records, carrier),
        rank_table=settings.rank_table,
    )
    if records.unread_results is not None:
        problems += [each for each in ledger.problems if each.kind == "missing columns" and each not in problems]
    if any(problem.level == "error" for problem in problems):
        raise DataError(located(found, worst_first(problems)))
    others = dict(_further_sheets(grids, ledger, carrier))
    unread = {problem.spot.sheet for problem in problems if problem.spot and problem.kind == "sheets not read"}
    taken = {grid.name for grid in grids.values()} - unread
    carrier.note(list(filled(row).values()) for row in records.remarks)
    carrier.note_other_comments(taken if not isinstance(found, Export) else source.sheet_names())
    if carrier.old_notes:
        others[OLD_NOTES] = Plain(carrier.old_notes)
    notes = []
    left = [name for name in source.sheet_names() if name not in {*taken, "Games", *own}]
    if left and not isinstance(found, Export):
        sheets = f"them: the sheets {listing(left)}" if len(left) > 1 else f"it: the sheet {left[0]}"
        notes.append(f"Not brought over, so keep {source.name} for {sheets}.")
    if comments is None:
        notes.append(f"The comments in {source.name} could not be read, so they were not brought over.")
    if carrier.cut:
        notes.append(
            f"Cut to the {LONGEST_TEXT:,} characters that a cell can hold: {listing(carrier.cut)}. "
            f"The whole text is on the sheet {OLD_NOTES}."
        )
    if isinstance(found, Export):
        columns = [f"{source.name} was read as {found.kind}."]
    else:
        columns = explaining.lines(records.layout) if records.games else []
    warnings = [each for each in ledger.problems if each.level == "warning" and each.kind != "sheets not read"]
    warnings = located(found, warnings)
    return Intake(contents._replace(others=others), ledger, notes, columns, warnings)
