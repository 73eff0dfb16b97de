"""This module settles which of the keeper's texts go out: Keeper, Contact, Editorial, and each game's Correction.

They do, unless a row of Settings says that one is his own. In a workbook that an earlier release saved, each is taken
to be his own until Bulletin sections lists it, as `new_names.py` has it for other names.
"""

from collections.abc import Iterator, Mapping

from dipxl.model.columns import CORRECTION
from dipxl.model.problems import Problem, Spot
from dipxl.model.settings import Settings
from dipxl.model.workings import Workings
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns.headers import MINE
from dipxl.reading.sheets.hints import Hint, Hints, hint_name
from dipxl.reading.sheets.new_names import ASKING

#: The word of Bulletin sections that asks for each text.
_SECTIONS = {"Keeper": "contact", "Contact": "contact", "Editorial": "editorial", CORRECTION: "reasons"}


def reasons_on(games: Workings) -> dict[int, str]:
    """Return what each game has under Correction, by its first row."""
    if (column := games.column(CORRECTION)) is None:
        return {}
    typed = {first: dict.fromkeys(map(text, games.values(first, column))) for first in games.records}
    return {first: " ".join(cells).strip() for first, cells in typed.items() if any(cells)}


def _is_said_to_be_his(name: str, hints: Hints) -> bool:
    return hints.stated_for("Games" if name == CORRECTION else "Settings").get(word_key(name)) == MINE


def staying_in(settings: Settings, games: Workings, hints: Hints) -> frozenset[str]:
    """Return the names of the texts that stay in the workbook, whether or not it has them as yet."""
    unasked = (name for name, section in _SECTIONS.items() if section not in settings.sections)
    return frozenset(name for name in unasked if games.grid.is_unsettled or _is_said_to_be_his(name, hints))


def own_texts(
    settings: Settings, spots: Mapping[str, Spot], games: Workings, hints: Hints, problems: list[Problem]
) -> Iterator[Hint]:
    """Yield a hint for each text that stays in the workbook, and add a note that asks about any that is in doubt."""
    found = {("Settings", name): spots[name] for name in _SECTIONS if name in spots and getattr(settings, name.lower())}
    if (column := games.column(CORRECTION)) is not None and reasons_on(games):
        found["Games", CORRECTION] = Spot(games.grid.name, games.header_row, column)
    staying = staying_in(settings, games, hints)
    for (sheet, name), spot in found.items():
        if name not in staying:
            continue
        if not _is_said_to_be_his(name, hints):
            message = (
                f"dipxl can now put {name} in bulletins. This one is left as your own, and does not go out. To send "
                f"it, type Bulletin sections on Settings, with {_SECTIONS[name]} in its value. To keep it, type "
                f"{hint_name(sheet, name)} there, with the value mine."
            )
            problems.append(Problem("note", spot, ASKING, message))
        yield Hint(sheet, name, MINE, None)
