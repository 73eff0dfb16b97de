"""Turns a keeper's old records into the contents of a new workbook, under dipxl's own columns.

Games get one row per game if that can say it all, or else keep one row per player. A cell that cannot be read is
copied as it is, so that Checks points at it in the new workbook. Whatever has no place there goes on Old notes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dipxl.model.columns import APPLICANT_FIELDS, GAME_FIELDS, PLAYER_FIELDS, Field
from dipxl.model.edits import SetRow
from dipxl.model.game_cells import HEADERS, RESULT, Record
from dipxl.model.games import Game
from dipxl.model.grid import LONGEST_TEXT, UNCALCULATED, Cell, Fault, Grid, address, filled
from dipxl.model.layout import Layout
from dipxl.model.ledger import Ledger
from dipxl.model.problems import DataError, Problem
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.table import HEADER_ROW
from dipxl.model.words import listing
from dipxl.reading import loading
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns import explaining
from dipxl.reading.columns.headers import MINE
from dipxl.reading.columns.sheet import Sheet, optional_sheet
from dipxl.reading.games.layouts import find_records
from dipxl.reading.games.records import Records
from dipxl.reading.importers.comments import comments_of
from dipxl.reading.importers.exports import Export, located
from dipxl.reading.importers.finding import with_games
from dipxl.reading.importers.tidying import tidied
from dipxl.reading.ledger import read_ledger
from dipxl.reading.sheets.bulletin_texts import own_texts
from dipxl.reading.sheets.hints import HINT, Hints, hint_name, read_hints
from dipxl.reading.sheets.players import players_sheet
from dipxl.reading.sheets.roster import whole_name
from dipxl.reading.sheets.settings import read_settings, typed_settings
from dipxl.reports.checks import worst_first
from dipxl.workbook.book import Source
from dipxl.workbook.file.markup import coded, uncoded
from dipxl.workbook.ownership import dipxl_sheets
from dipxl.workbook.stock.contents import Contents, PlainSheet, Rows
from dipxl.workbook.stock.games_heading import keepers_words

_OLD_NOTES = "Old notes"
#: So many characters fit a cell, however they have to be spelled in it.
_PIECE = LONGEST_TEXT // 7
#: A row a player has these columns first, and always has Finished, Status and Notes.
_FRONT = ("Game", "Finished", "Event", "Round", "Board", "Power", "First name", "Player", "Player ID")
_ALWAYS = ("Finished", "Status", "Notes")
_ABSENT = Grid("", [])
#: These are put into the template's layout. The cells of any other input sheet stay where they were.
_REARRANGED = ("Games", "Players", "Settings", "Applicants")


class _CellCopier:
    """A _CellCopier copies cells and their comments, and keeps account of those with no place in the new workbook."""

    def __init__(self, comments: Mapping[tuple[str, int, int], str]) -> None:
        self._comments = dict(comments)
        #: The rows of the sheet Old notes.
        self.old_notes: list[Sequence[Cell]] = []
        #: The cells that were too long, by their new addresses.
        self.cut: list[str] = []

    def kept(self, cell: Cell, sheet: str, row: int, column: int) -> Cell:
        """A value as a workbook can hold it. The whole of a text that is too long goes on Old notes."""
        if not isinstance(cell, str):
            return Fault("#N/A") if cell == UNCALCULATED else cell
        if len(cell) <= _PIECE:
            return cell
        spelled = coded(cell)
        if max(len(spelled), len(cell.encode("utf-16-le", "replace")) // 2) <= LONGEST_TEXT:
            return cell
        self.cut.append(f"{sheet}!{address(row, column)}")
        self.old_notes.append([f"The whole of {self.cut[-1]}:"])
        self.old_notes += ([cell[at : at + _PIECE]] for at in range(0, len(cell), _PIECE))
        return uncoded(spelled[:LONGEST_TEXT])

    def comments_at(self, sheet: str, moves: Iterable[tuple[int, int, int, int]]) -> dict[tuple[int, int], str]:
        """The comments of moved cells, by their new places. A move is an old row and column, then the new ones."""
        placed: dict[tuple[int, int], str] = {}
        for row, column, *new in moves if self._comments else ():
            if words := self._comments.pop((sheet, row, column), None):
                spot = new[0], new[1]
                placed[spot] = f"{placed[spot]}\n{words}" if spot in placed else words
        return placed

    def rows(
        self, sheet: str, fields: Sequence[Field], rows: Sequence[Sequence[Cell]], own: Sequence[str], date1904: bool
    ) -> Rows:
        """An input sheet's rows, with each cell given its field's type. `marks` are the keeper's own headers."""
        taken = {word_key(field.name) for field in fields}
        return Rows(
            [
                [cell if cell is None else self.kept(cell, sheet, number, at) for at, cell in enumerate(row)]
                for number, row in enumerate(tidied(fields, rows, date1904), HEADER_ROW)
            ],
            [f"Old {header}" if word_key(header) in taken else header for header in own],
        )

    def plain(self, sheet: str, grid: Grid, header_row: int | None = None) -> PlainSheet:
        """A sheet's cells and comments, left where they are."""
        rows = []
        for number, row in enumerate(grid.rows):
            cells = {at: self.kept(cell, sheet, number, at) for at, cell in filled(row).items()} if row else {}
            rows.append([cells.get(at) for at in range(max(cells, default=-1) + 1)])
        moves = [(row, column, row, column) for name, row, column in self._comments if name == grid.name]
        return PlainSheet(rows, header_row, self.comments_at(grid.name, moves))

    def note(self, rows: Iterable[Sequence[Cell]]) -> None:
        """Put rows on Old notes."""
        for row in rows:
            cells = [self.kept(cell, _OLD_NOTES, len(self.old_notes), at) for at, cell in enumerate(row)]
            self.old_notes.append(cells)

    def note_other_comments(self, sheets: Iterable[str]) -> None:
        """Put on Old notes the comments of these sheets' cells that have no new place, such as a title's."""
        names = set(sheets)
        for (sheet, row, column), words in self._comments.items():
            if sheet in names:
                self.old_notes.append([f"Comment on {sheet}!{address(row, column)}:", words])


def _sharers(game: Game) -> str:
    return ", ".join(game.map.powers[power] for power in game.sharers)


def _without_columns(records: Records, games: Mapping[int, Game]) -> dict[str, dict[int, Cell]]:
    """What no column says of each game, by header and row: what its title said, a name, and a result from its centres.

    The titles and blank rows between printed boards are not brought over, so every row must say which game it is of.
    """
    workings, found = records.workings, dict[str, dict[int, Cell]]()
    for record in (each for each in records.games if not each.is_score_alone):
        cells = dict(zip(HEADERS, record.cells, strict=True))
        if "Game" not in workings.columns and not cells["Game"] and not cells["Board"]:
            cells["Game"] = games[record.row].name if record.row in games else None
        for header, cell in cells.items():
            if cell is not None and header not in workings.columns:
                found.setdefault(header, {}).update(dict.fromkeys(workings.records[record.row], cell))
        if "Result" not in workings.columns and (game := games.get(record.row)) and game.sharers:
            edits = records.layout.change(record.row, {"Result": _sharers(game)}, game)
            results = {each.row: each.values.get("Result") for each in edits if isinstance(each, SetRow)}
            found.setdefault("Result", {}).update(results)
    return found


def _games_as_they_are(records: Records, games: Mapping[int, Game], copier: _CellCopier) -> Rows:
    """The rows of Games for records that keep one row per player. `games` is by row."""
    workings, added = records.workings, _without_columns(records, games)
    fields = [field for field in workings.fields if field.name in (*workings.columns, *added, *_ALWAYS)]
    fields.sort(key=lambda field: _FRONT.index(field.name) if field.name in _FRONT else len(_FRONT))
    columns = [*(workings.columns.get(field.name) for field in fields), *workings.keepers_columns]
    if "First name" in workings.columns:
        # Beside a column headed Player, which holds whole names, First name is not read.
        fields = [field._replace(name="Surname") if field.name == "Player" else field for field in fields]
    numbers = sorted({row for rows in workings.records.values() for row in rows})
    cells = [[None if column is None else workings.cell(row, column) for column in columns] for row in numbers]
    for at, field in enumerate(fields):
        for number, row in zip(numbers, cells, strict=True) if field.name in added else ():
            row[at] = added[field.name].get(number)
    rows = copier.rows("Games", fields, cells, list(workings.keepers_columns.values()), workings.grid.date1904)
    moves = (
        (row, column, new_row - 1, at)
        for new_row, row in enumerate((workings.header_row, *numbers))
        for at, column in enumerate(columns)
        if column is not None
    )
    return rows._replace(seat_fields=fields, comments=copier.comments_at(workings.grid.name, moves))


def _cell_moves(records: Sequence[Record], layout: Layout) -> Iterator[tuple[int, int, int, int]]:
    """Each cell's old row and column, and then its new ones in one row per game. The header is row -1."""
    workings = layout.workings
    own = {column: at for at, column in enumerate(workings.keepers_columns, len(HEADERS))}
    for header, column in workings.columns.items():
        if header in HEADERS:
            yield workings.header_row, column, -1, HEADERS.index(header)
    yield from ((workings.header_row, column, -1, at) for column, at in own.items())
    for new_row, record in enumerate(records):
        for row in workings.records.get(record.row, (record.row,)):
            for header, column in workings.columns.items():
                yield row, column, new_row, HEADERS.index(layout.header_in_one_row(row, header))
            yield from ((row, column, new_row, at) for column, at in own.items())


def _games_in_one_row_each(records: Records, games: Mapping[int, Game], copier: _CellCopier) -> Rows:
    """The rows of Games, one row per game. `games` is by row. A result that only the centres gave is typed out."""
    workings = records.workings
    cells: list[list[Cell]] = [list(records.layout.as_one_row(record).cells) for record in records.games]
    for record, row in zip(records.games, cells, strict=True):
        if "Result" not in workings.columns and row[RESULT] is None and (game := games.get(record.row)):
            row[RESULT] = _sharers(game) or None
    rows = copier.rows("Games", GAME_FIELDS, cells, records.keepers_headers, records.date1904)
    return rows._replace(comments=copier.comments_at(workings.grid.name, _cell_moves(records.games, records.layout)))


class Intake(NamedTuple):
    """An Intake is what was made of a keeper's old records."""

    contents: Contents
    #: The old records as they read where they were.
    ledger: Ledger
    #: Sentences on what was not brought over as it was.
    notes: list[str]
    #: Which column was taken for what, a line for each.
    columns: list[str]
    #: What Checks would say of the old records, at their old cells.
    warnings: list[Problem]


def _people(name: str, sheet: Sheet | None, fields: tuple[Field, ...], copier: _CellCopier) -> Rows:
    """The rows of Players or Applicants."""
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
    rows = copier.rows(name, fields, list(found.values()), list(own.values()), sheet.grid.date1904)
    numbers = enumerate((sheet.top, *found), -1)
    moves = ((row, column, new_row, at) for new_row, row in numbers for at, column in enumerate(columns))
    return rows._replace(comments=copier.comments_at(sheet.grid.name, moves))


def _further_sheets(grids: Mapping[str, Grid], ledger: Ledger, copier: _CellCopier) -> Iterator[tuple[str, PlainSheet]]:
    """Each sheet whose cells stay where they were, with its name."""
    for name, grid in grids.items():
        if name == "Published":
            yield name, copier.plain(name, grid)
        elif name not in _REARRANGED:
            workings = ledger.workings[name]
            plain = copier.plain(name, grid, workings.header_row if workings.columns else None)
            fields = {at: each for each in workings.fields if (at := workings.columns.get(each.name)) is not None}
            is_his = workings.records and not workings.is_read
            yield name, plain if is_his else plain._replace(fields=fields)


def _settings(grid: Grid, handicap: float, hints: Hints, records: Records, copier: _CellCopier) -> dict[str, Cell]:
    """The keeper's settings by name.

    Of his rows about the columns of a sheet that gets dipxl's headers, only those that say `mine` are still needed.
    """
    typed = {name: cell for name, cell in typed_settings(grid).items() if not HINT.fullmatch(name)}
    own = set(map(word_key, records.keepers_headers))
    for hint in hints.rows:
        is_his = hint.meaning == MINE and (hint.sheet != "Games" or word_key(hint.name) in own)
        if hint.sheet and (is_his or hint.sheet not in _REARRANGED):
            typed[hint_name(hint.sheet, hint.name)] = hint.meaning
        elif not hint.sheet and hint.meaning == MINE and hint.name.title() in INPUT_SHEETS:
            typed[f"Sheet: {hint.name}"] = MINE
    if text(typed.get("Handicap")):
        typed["Handicap"] = handicap  # Its cell is formatted as a percentage.
    return {name: copier.kept(cell, "Settings", 0, 1) for name, cell in typed.items()}


def _games(records: Records, ledger: Ledger, copier: _CellCopier, problems: list[Problem]) -> Rows:
    """The rows of Games. With one row per player, faulty games among sound ones keep their rows.

    Their errors are then taken out of `problems`, and left for Checks in the new workbook.
    """
    workings = records.workings
    rows = {row for numbers in workings.records.values() for row in numbers}
    in_games = [each for each in problems if each.level == "error" and each.spot and each.spot.row in rows]
    has_sound_game = any(game.status != "unreadable" for game in ledger.games)
    games = {game.row: game for game in ledger.games}
    if has_sound_game and records.layout.must_stay(records.games, bool(in_games)):
        problems[:] = [each for each in problems if each.level != "error" or not each.spot or each.spot.row not in rows]
        return _games_as_they_are(records, games, copier)
    return _games_in_one_row_each(records, games, copier)


def intake_of(source: Source, overrides: Mapping[str, Cell] | None = None, games_sheet: str = "") -> Intake:
    """Read old records. Raises DataError for what could not be copied faithfully, such as a missing column.

    `overrides` may say what a column is, as `{"Column: Fin": "Finished"}` does. `games_sheet` names the sheet
    that holds the games, where that cannot be told.
    """
    marks, comments = dipxl_sheets(source), comments_of(source)
    found = with_games(source, marks, games_sheet)
    grids = loading.input_grids(found, {} if found is not source else marks)
    if "Published" in marks:
        grids["Published"] = source.read("Published")
    copier, hints = _CellCopier(comments or {}), read_hints(grids, [], overrides)
    problems: list[Problem] = []
    records = find_records(grids["Games"], problems, hints)
    ledger = read_ledger(grids, overrides, found=(records, problems))
    games = _games(records, ledger, copier, problems)
    settings_grid = grids.get("Settings", _ABSENT)
    settings, spots = read_settings(settings_grid, problems)
    hints = hints._replace(rows=(*hints.rows, *own_texts(settings, spots, records.workings, hints, [])))
    players = players_sheet(grids.get("Players", _ABSENT), problems, hints.stated_for("Players"))
    applicants = optional_sheet(
        grids.get("Applicants", _ABSENT), APPLICANT_FIELDS, problems, stated=hints.stated_for("Applicants")
    )
    contents = Contents(
        rows={
            "Games": games,
            "Players": _people("Players", players, PLAYER_FIELDS, copier),
            "Applicants": _people("Applicants", applicants, APPLICANT_FIELDS, copier),
        },
        settings=_settings(settings_grid, float(settings.handicap), hints, records, copier),
        rank_table=settings.rank_table,
    )
    if records.unread_results is not None:
        problems += [each for each in ledger.problems if each.kind == "missing columns" and each not in problems]
    if any(problem.level == "error" for problem in problems):
        raise DataError(located(found, worst_first(problems)))
    others = dict(_further_sheets(grids, ledger, copier))
    unread = {problem.spot.sheet for problem in problems if problem.spot and problem.kind == "sheets not read"}
    taken = {grid.name for grid in grids.values()} - unread
    copier.note(filter(None, map(keepers_words, records.remarks)))
    copier.note_other_comments(taken if not isinstance(found, Export) else source.sheet_names())
    if copier.old_notes:
        others[_OLD_NOTES] = PlainSheet(copier.old_notes)
    notes = []
    left = [name for name in source.sheet_names() if name not in {*taken, "Games", *marks}]
    if left and not isinstance(found, Export):
        sheets = f"them: the sheets {listing(left)}" if len(left) > 1 else f"it: the sheet {left[0]}"
        notes.append(f"Not brought over, so keep {source.name} for {sheets}.")
    if comments is None:
        notes.append(f"The comments in {source.name} could not be read, so they were not brought over.")
    if copier.cut:
        notes.append(
            f"Cut to the {LONGEST_TEXT:,} characters that a cell can hold: {listing(copier.cut)}. "
            f"The whole text is on the sheet {_OLD_NOTES}."
        )
    if isinstance(found, Export):
        columns = [f"{source.name} was read as {found.kind}."]
    else:
        columns = explaining.lines(ledger) if records.games or ledger.players else []
    warnings = [each for each in ledger.problems if each.level == "warning" and each.kind != "sheets not read"]
    warnings = located(found, warnings)
    return Intake(contents._replace(others=others), ledger, notes, columns, warnings)
