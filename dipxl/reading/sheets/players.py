"""This module reads the Players sheet: spellings, aliases and opening figures."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date

from dipxl.model.columns import FIRST_NAME, PLAYER, PLAYER_FIELDS, PLAYER_ID
from dipxl.model.grid import Cell, Grid
from dipxl.model.ledger import Player
from dipxl.model.names import name_key, surname
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import day, quoted
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.values import Unreadable, needed_text, number, split, text, whole, word_key, yes_or_no
from dipxl.reading.columns.headers import SURNAMES, StatedMeanings, header_row
from dipxl.reading.columns.sheet import Sheet, optional_sheet
from dipxl.reading.sheets.roster import Roster, read_id, whole_name, with_id

_MOST_TITLE_ROWS = 5
#: Beside the template's columns, Players may have ids, and names in two columns.
_FIELDS = (PLAYER._replace(others=(*PLAYER.others, *sorted(SURNAMES))), *PLAYER_FIELDS[1:], FIRST_NAME, PLAYER_ID)
_AFTER_A_NAME = r"(?i)(?:jr|sr|ii|iii|iv|esq)\.?"


def players_sheet(
    grid: Grid, problems: list[Problem], stated: StatedMeanings | None = None, is_split: bool = False
) -> Sheet | None:
    """Return the Players sheet with its columns found, or None if it has no Player column.

    Names are read from two columns if Games has them so, which `is_split` says, or if no column has whole ones.
    """
    whole_names = (*PLAYER_FIELDS, PLAYER_ID)
    has_whole_names = (
        "Player" in header_row(grid, whole_names, stated)[1] and "First name" not in (stated or {}).values()
    )
    return optional_sheet(grid, whole_names if has_whole_names and not is_split else _FIELDS, problems, stated=stated)


def read_players(sheet: Sheet | None, roster: Roster, ids: Container[str] = ()) -> dict[str, Player]:
    """Return the listed players by name, and put them and their aliases on the roster.

    `ids` are those on Games. Any other id on Players is the keeper's own affair.
    """
    if not sheet:
        return {}
    grid = sheet.grid
    name, opening = sheet.columns["Player"], sheet.columns.get("Opening rating", -1)
    is_long_title = sum(name < len(row) and bool(text(row[name])) for row in grid.rows[: sheet.top]) > _MOST_TITLE_ROWS
    sheet.refuse_rows_above(lambda row: bool(text(row[name])) and (is_long_title or text(row[opening]).isdigit()))
    rows = list(sheet.rows())
    dates = DateColumn((row[sheet.columns.get("Started", -1)] for _, row in rows), grid.date1904)
    players: dict[str, Player] = {}
    for at, row in rows:
        player = _read_player(sheet, at, row, dates)
        if not player:
            continue
        player_id = read_id(row[sheet.columns.get("Player ID", -1)])
        has_own_id = player_id in ids and player_id not in roster.by_id
        if has_own_id and roster.find_exactly(player.name):
            player = player._replace(name=with_id(player.name, player_id))
        if twin := roster.find_exactly(player.name):
            message = f"{player.name} is already listed in {players[twin].spot.cell}. Keep one row for each player."
            sheet.report("error", at, "Player", "players listed twice", message)
            continue
        players[roster.add(player.name, player.spot)] = player
        if has_own_id:
            roster.by_id[player_id] = player.name
        sheet.doubt_figures(at, row, "Opening rating", "Opening peak", "Opening ladder")
    _claim_aliases(sheet, players, roster)
    places: dict[int, Player] = {}
    for player in players.values():
        if player.opening_ladder and (holder := places.setdefault(player.opening_ladder, player)) is not player:
            message = f"{holder.name} already has place {player.opening_ladder} on the ladder. Give each his own."
            sheet.report("error", player.spot.row, "Opening ladder", "ladder places claimed twice", message)
    return players


def _read_active(cell: Cell) -> bool | None:
    return word_key(cell) == "active" if word_key(cell) in ("active", "inactive") else yes_or_no(cell)


def _is_private(cell: Cell) -> bool:
    """Read a Private cell. Whatever is not plainly a no counts as a yes, which is the safer mistake."""
    try:
        return bool(yes_or_no(cell))
    except Unreadable:
        return True


def _started(sheet: Sheet, at: int, cell: Cell, dates: DateColumn) -> date | None:
    """Read a Started cell. No rating depends on this date, so a bad one is only a warning, and counts as unknown."""
    try:
        when = dates.read(cell)
    except Unreadable as why:
        sheet.report("warning", at, "Started", "unreadable dates", str(why))
        return None
    if when and when.otherwise:
        message = (
            f"This date may be {day(when.day)} or {day(when.otherwise)}; dipxl took the first. "
            "Retype it with the month's name."
        )
        sheet.report("warning", at, "Started", "unclear dates", message)
    return when.day if when else None


def _read_player(sheet: Sheet, at: int, row: Sequence[Cell], dates: DateColumn) -> Player | None:
    name = sheet.value(at, row, "Player", needed_text)
    if not name or word_key(name) in ("total", "totals", "grandtotal", "average"):
        if name == "" and any(text(row[column]) for column in sheet.columns.values()):
            sheet.report("warning", at, "Player", "rows with no player", "This row has no Player, so it is not read.")
        return None
    mark = row[sheet.columns.get("Private", -1)]
    return Player(
        whole_name(text(row[sheet.columns.get("First name", -1)]), name),
        Spot(sheet.name, at, sheet.columns["Player"]),
        tuple(sheet.value(at, row, "Also known as", split) or ()),
        sheet.value(at, row, "Sort as", needed_text) or "",
        sheet.value(at, row, "Opening rating", number),
        sheet.value(at, row, "Opening peak", number),
        sheet.value(at, row, "Opening ladder", lambda cell: whole(cell, 1)),
        _started(sheet, at, row[sheet.columns.get("Started", -1)], dates),
        sheet.value(at, row, "Active", _read_active),
        private=_is_private(mark),
        is_said_public=bool(text(mark)) and not _is_private(mark),
    )


def _claim_aliases(sheet: Sheet, players: dict[str, Player], roster: Roster) -> None:
    for player in players.values():
        for alias in player.aliases:
            owner = roster.find_exactly(alias)
            if owner is None:
                roster.add_spelling(alias, player.name)
            elif owner != player.name:
                message = (
                    f"The name {alias} already belongs to {owner} ({players[owner].spot.cell}). If they are one "
                    "person, keep one row and put his other names here; if not, take this alias out."
                )
                sheet.report("error", player.spot.row, "Also known as", "aliases claimed twice", message)


def joined_aliases(players: Mapping[str, Player], roster: Roster, column: int) -> Iterator[Problem]:
    """Warn of aliases that are likely to be several names. Call it once every sheet's names are on the roster."""
    for player in players.values():
        for alias in player.aliases:
            parts = [part for each in re.split(r"[,|/]| or ", alias) if (part := each.strip())]
            parts = [part for part in parts if not re.fullmatch(_AFTER_A_NAME, part)]
            # Able, Ann is one spelling of Ann Able.
            is_turned = len(parts) == 2 and "," in alias and name_key(parts[0]) == name_key(surname(player.name))
            is_split = any(roster.find(part) not in (None, player.name) for part in parts)
            if len(parts) > 1 and not is_turned and ("," in alias or is_split):
                message = f"{quoted(alias)} is read as one name. If it is several, put ; between them."
                yield Problem("warning", player.spot._replace(column=column), "aliases run together", message)
