"""The links on Start. They are formulas, so that they lead only to sheets that the workbook has, and leave no gaps."""

from collections.abc import Collection
from itertools import zip_longest

from dipxl.model.mark import MARK_CELL

#: None of these is hidden in any new workbook, where a link could not lead to it.
LINKED = (
    "Games",
    "Live",
    "Ratings",
    "Checks",
    "Players",
    "Settings",
    "Player Card",
    "Calculator",
    "Events",
    "Entrants",
)
#: Two hidden columns of Start. From row 1, they have each sheet's name and how many sheets so far are in the workbook.
NAME_COLUMN, COUNT_COLUMN = "K", "L"


def count(row: int) -> str:
    """The whole formula for a row of `COUNT_COLUMN`."""
    is_there = f'IF(ISERROR(INDIRECT("\'"&{NAME_COLUMN}{row}&"\'!{MARK_CELL}")),0,1)'
    return f"{COUNT_COLUMN}{row - 1}+{is_there}" if row > 1 else is_there


def link(place: int) -> str:
    """The whole formula of the link in a place, counted from 1. It is blank if the workbook has fewer of the sheets."""
    names, counts = (f"${column}$1:${column}${len(LINKED)}" for column in (NAME_COLUMN, COUNT_COLUMN))
    sheet = f"INDEX({names},MATCH({place},{counts},0))"
    return f'IF(ISERROR({sheet}),"",HYPERLINK("#\'"&{sheet}&"\'!A1",{sheet}))'


def stored_values(tabs: Collection[str]) -> dict[str, str]:
    """What each link shows in a workbook with these tabs, by the formula's text."""
    present = set(map(str.casefold, tabs))
    links = (link(place) for place in range(1, len(LINKED) + 1))
    return dict(zip_longest(links, (name for name in LINKED if name.casefold() in present), fillvalue=""))
