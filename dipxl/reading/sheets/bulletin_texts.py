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


def own_texts(
    settings: Settings, spots: Mapping[str, Spot], games: Workings, hints: Hints, problems: list[Problem]
) -> Iterator[Hint]:
    """Yield a hint for each text that stays in the workbook, and add a note that asks about any that is in doubt."""
    found = {("Settings", name): spots[name] for name in _SECTIONS if name in spots and getattr(settings, name.lower())}
    if (column := games.column(CORRECTION)) is not None and reasons_on(games):
        found["Games", CORRECTION] = Spot(games.grid.name, games.header_row, column)
    for (sheet, name), spot in found.items():
        is_said = hints.stated_for(sheet).get(word_key(name)) == MINE
        if _SECTIONS[name] in settings.sections or not (is_said or games.grid.is_unsettled):
            continue
        if not is_said:
            message = (
                f"dipxl can now put {name} in bulletins. This one is left as your own, and does not go out. To send "
                f"it, type Bulletin sections on Settings, with {_SECTIONS[name]} in its value. To keep it, type "
                f"{hint_name(sheet, name)} there, with the value mine."
            )
            problems.append(Problem("note", spot, ASKING, message))
        yield Hint(sheet, name, MINE, None)
