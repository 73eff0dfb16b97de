"""This module reads the Settings sheet, with its ANTARES rank table, and settings given on the command line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from dipxl.model.columns import HELP_HEADER, RANK_FIELDS, SETTING_FIELDS
from dipxl.model.grid import Cell, Grid
from dipxl.model.problems import Problem, Refusal, Spot
from dipxl.model.report_sheets import USUAL_EXTRA_SHEETS
from dipxl.model.settings import BULLETIN_SECTIONS, FOR_BULLETINS, OPTIONS, Option, RankLevel, Settings, sections_in
from dipxl.model.words import quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.slips import did_you_mean, is_near_miss
from dipxl.reading.cells.values import (
    Unreadable,
    choice,
    doubt_of_figure,
    needed_text,
    number,
    text,
    whole,
    word_key,
    yes_or_no,
)
from dipxl.reading.columns.headers import header_row
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.hints import HINT

OPTION_OF = {word_key(option.name): option for option in OPTIONS}
#: The settings that a header of Lists may be. Any other header there is a column of Games.
LIST_OPTION_OF = {key: option for key, option in OPTION_OF.items() if option.name not in FOR_BULLETINS}
_PERIOD = r"(?i)([1-9][0-9]{0,3}) ?(month|year)s?"
_SEASON = r"(?i)spring|summer|autumn|fall|winter"
#: Words that a keeper may have had on Settings for years, and that are no slip for the setting that they resemble.
_NO_SLIPS = frozenset({"form", "systems", "variant"})


def _percent(cell: Cell) -> Fraction:
    has_sign = text(cell).endswith("%")
    value = number(text(cell).removesuffix("%") if has_sign else cell)
    if value is None or not 0 <= value <= 100:
        raise Unreadable(f"Found {quoted(text(cell))}. Type a percentage from 0% to 100%.")
    return Fraction(f"{value:.12f}") / (100 if has_sign or value > 1 else 1)


def _end_of(start: date, typed: str) -> date:
    """Return the last day of a year or a month that was typed with no day."""
    if typed == str(start.year):
        return date(start.year, 12, 31)
    if start.day != 1 or re.search(_SEASON, typed):
        raise Unreadable(f"{quoted(typed)} has no exact last day. Type the day.")
    return date(start.year + start.month // 12, start.month % 12 + 1, 1) - timedelta(days=1)


def read_months(cell: Cell) -> int | None:
    """Read a number of months, such as `18`, `18 months` or `2 years`."""
    period = re.fullmatch(_PERIOD, text(cell))
    return int(period[1]) * (12 if period[2].lower() == "year" else 1) if period else whole(cell, 1)


def read_day(cell: Cell, date1904: bool, is_an_end: bool = False) -> date | None:
    """Read a date that stands alone. A year or a month is its first day, or its last if it `is_an_end`."""
    when, typed = DateColumn((), date1904).read(cell), text(cell)
    if when and when.otherwise:
        raise Unreadable(f"In {quoted(typed)} either number may be the month. Type the month's name.")
    if when and when.is_rough and is_an_end:
        return _end_of(when.day, typed)
    return when.day if when else None


def read_value(option: Option, cell: Cell, date1904: bool = False) -> Any:
    """Return a setting's value from its cell. A blank is the default."""
    typed = text(cell) if option.name in FOR_BULLETINS else needed_text(cell)
    if not typed or (option.attribute in ("extra_sheets", "league_scoring") and typed.lower() in ("none", "-")):
        return Settings._field_defaults[option.attribute]
    match option.holds:
        case "number":
            return number(cell)
        case "whole" | "positive":
            return whole(cell, 1 if option.holds == "positive" else None)
        case "count":
            return whole(cell, 0)
        case "months":
            return read_months(cell)
        case "percent":
            return _percent(cell)
        case "date":
            return read_day(cell, date1904, is_an_end=option.name == "To")
        case "yes/no":
            return yes_or_no(cell)
        case "choice":
            return choice(typed, option.choices)
        case "several":
            words = [word for word in re.findall(r"\w+", typed) if word.lower() != "and"]
            chosen = USUAL_EXTRA_SHEETS if typed.lower() == "all" else [choice(word, option.choices) for word in words]
            return tuple(each for each in option.choices if each in chosen)
    return typed


def doubts_of_value(option: Option, cell: Cell, spot: Spot | None) -> Iterator[Problem]:
    """Yield a warning if a setting's value has two readings, wherever the setting is typed."""
    message = doubt_of_figure(cell) if option.holds in ("number", "whole", "positive", "count", "months") else ""
    if option.holds == "percent" and text(cell) == "1":
        message = "1 is read as 100%. If you meant one per cent, type 1%."
    if message:
        yield Problem("warning", spot, "unclear settings", f"{option.name} {message}")
    for part, section in sections_in(text(cell)).items() if option.name == "Bulletin sections" else ():
        if not section:
            hint = did_you_mean(part, BULLETIN_SECTIONS) or f" {option.help}"
            yield Problem("warning", spot, "unclear settings", f"{quoted(part)} is no section of a bulletin.{hint}")


def _rank_table(grid: Grid, problems: list[Problem]) -> tuple[list[RankLevel], set[tuple[int, int]]]:
    """Return the ANTARES rank table, which ends at its first blank row, and the cells that it takes up."""
    if len(header_row(grid, RANK_FIELDS)[1]) < len(RANK_FIELDS):
        return [], set()
    sheet = Sheet(grid, RANK_FIELDS, problems)
    levels: list[RankLevel] = []
    for at, row in sheet.rows():
        name = sheet.value(at, row, "ANTARES rank", needed_text)
        if not name or at != sheet.top + len(levels) + 1:
            break
        points, years = sheet.value(at, row, "Points", number) or 0, sheet.value(at, row, "Years", number) or 0
        sheet.doubt_figures(at, row, "Points")
        if levels and points < levels[-1].points:
            message = f"{name} takes fewer points than the rank above it. List the ranks from the lowest up."
            sheet.report("error", at, "Points", "bad settings", message)
        levels.append(RankLevel(name, points, years))
    level_column = [column for column, header in enumerate(sheet.headers) if word_key(header) == "level"]
    columns = [*sheet.columns.values(), *level_column]
    return levels, {(sheet.top + down, column) for down in range(len(levels) + 1) for column in columns}


def _setting_cells(grid: Grid, skipped: set[tuple[int, int]]) -> Iterator[tuple[str, Cell, Spot, Spot]]:
    """Yield each setting's name and value, and where the two are. Without a header, the value follows the name."""
    sheet = Sheet(grid, SETTING_FIELDS, [])
    if len(sheet.columns) == len(SETTING_FIELDS):
        top, names, values = sheet.top + 1, sheet.columns["Setting"], sheet.columns["Value"]
    else:
        known = (
            (at, column)
            for at, row in enumerate(grid.rows)
            for column, cell in enumerate(row)
            if word_key(cell) in LIST_OPTION_OF
        )
        top, names = 0, next(known, (0, 0))[1]
        named = [row for row in grid.rows if names < len(row) and word_key(row[names]) in OPTION_OF]
        values = min((at for row in named for at in range(names + 1, len(row)) if text(row[at])), default=names + 1)
    for at, row in enumerate(grid.rows):
        name = text(row[names]) if names < len(row) else ""
        if at >= top and name and (at, names) not in skipped and word_key(name) != "setting":
            yield (
                name,
                row[values] if values < len(row) else None,
                Spot(grid.name, at, names),
                Spot(grid.name, at, values),
            )


def typed_settings(grid: Grid) -> dict[str, Cell]:
    """Return each value as it was typed, under its setting's proper name, or the keeper's own if it is no setting."""
    rows = _setting_cells(grid, _rank_table(grid, [])[1])
    return {
        OPTION_OF[word_key(name)].name if word_key(name) in OPTION_OF else name: cell
        for name, cell, *_ in rows
        if word_key(name) in OPTION_OF or text(cell)
    }


def read_settings(grid: Grid, problems: list[Problem]) -> tuple[Settings, dict[str, Spot]]:
    """Return the settings, and where the value is of each that the sheet has."""
    ranks, rank_cells = _rank_table(grid, problems)
    values: dict[str, Any] = {"rank_table": tuple(ranks)} if ranks else {}
    spots: dict[str, Spot] = {}
    rows = list(_setting_cells(grid, rank_cells))
    absent = LIST_OPTION_OF.keys() - {word_key(name) for name, *_ in rows}
    for name, cell, name_spot, spot in rows:
        option = OPTION_OF.get(word_key(name))
        if option is None:
            if HINT.fullmatch(name):
                continue
            meant = next((OPTION_OF[key].name for key in sorted(absent) if is_near_miss(word_key(name), key)), None)
            if meant and word_key(name) not in _NO_SLIPS:
                message = f"{quoted(name)} looks like a slip for the setting {meant}. Type {meant}."
                problems.append(Problem("error", name_spot, "bad settings", message))
            elif text(cell):
                hint = did_you_mean(name, (each.name for each in OPTIONS))
                message = f"{quoted(name)} is not one of dipxl's settings, so it changes nothing.{hint}"
                problems.append(Problem("warning", name_spot, "unknown settings", message))
            continue
        try:
            value = read_value(option, cell, grid.date1904)
            if values.setdefault(option.attribute, value) != value and option.name not in FOR_BULLETINS:
                raise Unreadable(f"It has another value in {spots[option.name].cell}. Keep one of the two rows.")
        except Unreadable as why:
            problems.append(Problem("error", spot, "bad settings", f"{option.name}: {why}"))
        spots.setdefault(option.name, spot)
        problems += doubts_of_value(option, cell, spot)
    return Settings(**values), spots


def settings_workings(grid: Grid, spots: Iterable[Spot]) -> Workings:
    """Return how Settings was read. It has a record in the row of each of these cells."""
    sheet = Sheet(grid, SETTING_FIELDS, [])
    workings = sheet.workings({spot.row: (spot.row,) for spot in spots})
    if len(sheet.columns) < len(SETTING_FIELDS):  # With no header, any column may hold names or values.
        return workings._replace(open_columns=workings.keepers_columns)
    ranks = {column for _, column in _rank_table(grid, [])[1]}
    ours = (
        at
        for at, header in workings.keepers_columns.items()
        if at in ranks or word_key(header) == word_key(HELP_HEADER)
    )
    return workings._replace(open_columns=tuple(ours))


def overridden(settings: Settings, overrides: Mapping[str, Cell]) -> Settings:
    """Return the settings with some changed by name. A bad name or value is a Refusal, not a Problem."""
    for name, cell in overrides.items():
        option = OPTION_OF.get(word_key(name))
        if option is None:
            raise Refusal(f"There is no setting called {name}.{did_you_mean(name, (each.name for each in OPTIONS))}")
        try:
            settings = settings._replace(**{option.attribute: read_value(option, cell)})
        except Unreadable as why:
            raise Refusal(f"{option.name}: {why}") from None
    return settings
