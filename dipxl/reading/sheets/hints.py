"""This module reads what a workbook says about how to read its input sheets.

Those hints are the Maps sheet, and rows of Settings such as `Column: Fin`, `Events column: Best`, `Sheet: Old games`
or `Row: Contact`.
"""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from dipxl.model.columns import FIRST_NAME, GAME_FIELDS, PLAYER_FIELDS, PLAYER_ID, SEAT_FIELDS
from dipxl.model.grid import Cell, Grid, filled
from dipxl.model.maps import Map
from dipxl.model.problems import Problem, Refusal, Spot
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import quoted
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns.headers import MINE, StatedMeanings, spellings_of
from dipxl.reading.sheets.maps import Maps, common_maps, read_maps
from dipxl.reading.sheets.new_names import ASKING, new_names_on, unsettled_sheets

#: The fields that a row of Settings may give to a column of each sheet. A whole sheet, under a blank, has none.
_FIELDS = {name: sheet.fields for name, sheet in INPUT_SHEETS.items() if sheet.key and not sheet.has_open_headers}
_FIELDS |= {"Games": (*SEAT_FIELDS, *GAME_FIELDS), "Players": (*PLAYER_FIELDS, FIRST_NAME, PLAYER_ID), "": ()}
_OF_A_ROW = "row(?= ?: ?(?:keeper|contact|editorial)$)"
HINT = re.compile(rf"(?ai)(?:({'|'.join(filter(None, _FIELDS))}) column|column|(sheet|{_OF_A_ROW})) ?: ?(.+)")
_MINE = frozenset({"mine", "myown", "own", "ignore", "ignored", "none", "skip"})
#: The value of a row such as `Sheet: Places` that has the sheet read.
READ = "read"


def can_state_columns(sheet: str) -> bool:
    """Return True if a row of Settings can say what a column of this input sheet is."""
    return sheet in _FIELDS


def hint_name(sheet: str, column: str) -> str:
    """Return the name of the row of Settings that is about a column, by its header or letter, or about a row."""
    if sheet == "Settings":
        return f"Row: {column}"
    return f"{'Column' if sheet == 'Games' else f'{sheet} column'}: {column}"


class Hint(NamedTuple):
    """A Hint is a row of Settings that says what a column is, or that a sheet is the keeper's own."""

    #: The input sheet that the column is on, or Settings for one of its rows. Blank for a whole sheet.
    sheet: str
    #: The column's header or letter, or the sheet's name.
    name: str
    #: A field's name, or MINE.
    meaning: str
    spot: Spot | None


class Hints(NamedTuple):
    """Hints holds all of a workbook's hints: its rows of Settings, and its maps."""

    rows: tuple[Hint, ...] = ()
    #: From the Maps sheet.
    maps: Maps = MappingProxyType({})

    def stated_for(self, sheet: str) -> StatedMeanings:
        """Return the meanings that are stated for one sheet's columns or, if `sheet` is blank, for whole sheets."""
        if sheet and INPUT_SHEETS[sheet].is_new and self.stated_for("").get(word_key(sheet)) == MINE:
            return dict.fromkeys(spellings_of(_FIELDS[sheet]), MINE)
        return {word_key(each.name): each.meaning for each in self.rows if each.sheet == sheet}

    def map_called(self, variant: str) -> Map | None:
        """Return the map that a Variant names, from the Maps sheet or else from dipxl's own list."""
        key = word_key(variant)
        return self.maps.get(key) or common_maps().get(key) if key else None


NO_HINTS = Hints()


def _typed(settings: Grid) -> Iterator[tuple[str, str, Spot | None]]:
    """Yield each cell of Settings that has a colon in it, with the value beside it and its place."""
    for number, row in enumerate(settings.rows):
        cells = filled(row) if row else {}
        for column, cell in cells.items():
            if isinstance(cell, str) and ":" in cell:
                value = text(cells.get(column + 1, cells.get(column + 2)))
                yield text(cell), value, Spot(settings.name, number, column)


def _until_he_says(grids: Mapping[str, Grid], hints: Hints, problems: list[Problem]) -> Iterator[Hint]:
    """Yield a hint that leaves each new name to the keeper, unless Settings has one, and add a note that asks him."""
    for sheet in unsettled_sheets(grids):
        if INPUT_SHEETS[sheet].is_new and word_key(sheet) in hints.stated_for(""):
            continue
        for header, field, spot in new_names_on(sheet, grids[sheet], hints.stated_for(sheet)):
            row = hint_name(sheet, header) if header else f"Sheet: {sheet}"
            message = (
                f"dipxl can now read a {'column' if header else 'sheet'} called {field or sheet}. This one is left as "
                f"your own, and changes nothing. To have it read, type {row} on Settings, with the value "
                f"{field or READ}. To keep it, give that row the value mine."
            )
            problems.append(Problem("note", spot, ASKING, message))
            yield Hint(sheet if header else "", header or sheet, MINE, None)


def read_hints(
    grids: Mapping[str, Grid], problems: list[Problem], overrides: Mapping[str, Cell] | None = None
) -> Hints:
    """Read a workbook's hints.

    `overrides` are settings given on the command line; those that are not hints are passed over.
    """
    rows = []
    given = [(name, text(value), None) for name, value in (overrides or {}).items()]
    for name, value, spot in (*_typed(grids.get("Settings", Grid("", []))), *given):
        found = HINT.fullmatch(name)
        if not found or not value:
            continue
        sheet = "" if found[2] else (found[1] or "Games").title()
        fields = _FIELDS[sheet]
        meaning = MINE if word_key(value) in _MINE else spellings_of(fields).get(word_key(value), ("",))[0]
        if not sheet and word_key(value) == READ and found[3].title() in INPUT_SHEETS:
            meaning = READ
        if meaning:
            rows.append(Hint("Settings" if word_key(found[2]) == "row" else sheet, found[3], meaning, spot))
            continue
        hint = did_you_mean(value, (field.name for field in fields))
        advice = f"Type a header of {sheet}, such as {fields[0].name}, or mine." if sheet else "Type mine."
        message = f"{name}: {quoted(value)} is not something that dipxl reads.{hint} {advice}"
        if spot is None:
            raise Refusal(message)
        problems.append(Problem("warning", spot, "unknown settings", message))
    hints = Hints((*rows, *_until_he_says(grids, Hints(tuple(rows)), problems)))
    return (
        hints._replace(maps=read_maps(grids["Maps"], problems, hints.stated_for("Maps"))) if "Maps" in grids else hints
    )


def known_maps(hints: Hints) -> list[Map]:
    """Return every known map that has other powers than the usual seven."""
    return [
        each for each in dict.fromkeys((*hints.maps.values(), *common_maps().values())) if not each.has_usual_powers
    ]
