"""The buttons that go with a message, so that the keeper can do in the page what it tells him to do.

The engine words its advice for someone with the workbook open in Excel, in a few set phrases. This module knows those
phrases, and gives for each the setting that the page can type, or the screen on which the same thing is done.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from dipxl.model.problems import Problem
from dipxl.model.settings import OPTIONS
from dipxl.reading.columns.headers import MINE
from dipxl.reading.sheets.hints import HINT, READ


class Remedy(TypedDict):
    """A button beside a message. It types a setting, or leads to a screen, or else downloads the workbook."""

    label: str
    #: The name and the value of a row of Settings.
    setting: tuple[str, str] | None
    #: The id of a screen in the script's `screens/registry.tsx`.
    screen: str


def to_screen(screen: str, label: str) -> Remedy:
    return {"label": label, "setting": None, "screen": screen}


#: For what the page never does: moving cells, typing over formulas, and changing protection, Tables or reports.
IN_A_SPREADSHEET = to_screen("", "Download it to change in a spreadsheet")
TO_CHECKS = to_screen("checks", "Go to Checks")
TO_COLUMNS = to_screen("columns", "Go to Columns")

#: The kinds of error that saying which column is which can settle.
_HEADER_KINDS = ("mistyped headers", "missing columns", "repeated headers")
_NAMES = "|".join(re.escape(option.name) for option in OPTIONS)
_CHOICES = {option.name: option.choices for option in OPTIONS}
_SETTING = re.compile(rf"\bset ({_NAMES})(?: on Settings)? to (\w+)")
_HINT_ROW = re.compile(r"\btype ((?:\w+ column|Column|Sheet): (?!and that header).+?) on Settings(.*)", re.DOTALL)
_HINT_VALUE = re.compile(r"\bthe value ([\w ]+)")
_ELSEWHERE = (
    (r"\b[Cc]olumn: |\b(?:another header|header of its own|Mend its headers)\b", TO_COLUMNS),
    (r"\bLatest issue on Settings", to_screen("publish", "Go to Publish")),
    (rf"\b(?!Latest issue)(?:{_NAMES}),? on Settings|\bset it on Settings", to_screen("settings", "Go to Settings")),
    (r"\bsheet called Lists\b|\bMend Lists\b|\bcolumn headed Variants\b", to_screen("lists", "Go to Further lists")),
    (r"\bsheet called (?:Events|Entrants)\b|\bon the Events sheet\b", to_screen("event", "Go to Tournament")),
    (r"\bon Games\.|\badd a new row with the same Game\b", to_screen("games", "Go to Games")),
    (r"\b[Ll]ist (?:it|him|them) on Players\b", to_screen("players", "Go to Players")),
    (r"\bOnly Games is rated, so copy them\b", to_screen("import", "Go to Import games")),
    (r"\b(?:see|on) Checks\b", TO_CHECKS),
    (
        r"\bin Excel\b|\b(?:Review|Table Design) > |\bRename (?:it\b|your sheet)|\b[Dd]elete (?:it|that sheet)\b"
        r"|\b[Mm]ove (?:the (?:rows?|header|oldest)|his row|it into the columns)\b|\bSort these rows\b"
        r"|\bThen Update again\b|\bClear its last columns\b",
        IN_A_SPREADSHEET,
    ),
)


def stating(name: str, value: str) -> Remedy:
    """The button for a row of Settings that says what a column or a sheet is."""
    label = {MINE: "Leave it as my own", READ: "Read it"}.get(value, f"Read it as {value}")
    return {"label": label, "setting": (name, value), "screen": ""}


def _settings_named(message: str) -> Iterator[Remedy]:
    if (row := _HINT_ROW.search(message)) and HINT.fullmatch(row[1]):
        yield from (stating(row[1], value) for value in _HINT_VALUE.findall(row[2]))
    for name, value in _SETTING.findall(message):
        if value in _CHOICES[name]:
            yield {"label": f"Set {name} to {value}", "setting": (name, value), "screen": ""}


def remedies_for(message: str) -> list[Remedy]:
    """The buttons for a message about the open workbook."""
    return [*_settings_named(message), *(remedy for phrase, remedy in _ELSEWHERE if re.search(phrase, message))]


def has_header_errors(problems: Sequence[Problem], tab: str) -> bool:
    """True if a sheet cannot be read until the keeper says which of its columns is which."""
    errors = (each for each in problems if each.level == "error" and each.kind in _HEADER_KINDS)
    return any(each.spot and each.spot.sheet == tab for each in errors)
