"""The Settings screen: showing each setting, and typing a new value for one."""

from collections.abc import Sequence
from typing import TypedDict

from dipxl.model.edits import SetSetting
from dipxl.model.settings import OPTIONS, Settings, worded
from dipxl.page.cell_text import value_of
from dipxl.page.desk import Desk
from dipxl.page.jobs import columns
from dipxl.reading.columns.headers import MINE
from dipxl.reading.sheets.hints import HINT
from dipxl.reading.sheets.settings import overridden

#: Latest issue is typed by Publish, which says what it does.
_OPTIONS = {option.name: option for option in OPTIONS if option.name != "Latest issue"}


class ShownSetting(TypedDict):
    """A setting, with its value."""

    name: str
    help: str
    #: The only values, if it has any.
    choices: Sequence[str]
    #: Its value as it would be typed. Blank for the default.
    text: str
    default: str


def show(desk: Desk) -> list[ShownSetting]:
    shown: list[ShownSetting] = []
    for option in _OPTIONS.values():
        text, default = (
            worded(getattr(desk.ledger.settings, option.attribute)),
            worded(getattr(Settings(), option.attribute)),
        )
        choices = () if option.holds == "several" else option.choices
        shown.append(
            {
                "name": option.name,
                "help": option.help,
                "choices": choices,
                "text": "" if text == default else text,
                "default": default,
            }
        )
    return shown


def typing_of(name: str, typed: str) -> SetSetting:
    """The edit that gives a setting a value. Raises Refusal if the setting cannot have it."""
    holds = _OPTIONS[name].holds
    value = value_of(typed, "number" if holds in ("number", "whole", "positive") else holds)
    if value is not None:
        overridden(Settings(), {name: value})
    return SetSetting(name, value)


def set_one(desk: Desk, name: str, typed: str) -> str:
    """Type a setting, or a row such as `Column: Fin` or `Sheet: Places` that says how something is to be read."""
    hint = HINT.fullmatch(name)
    if hint and not hint[2]:
        return columns.say(desk, hint[3], "" if typed == MINE else typed, hint[1] or "Games")
    step = f"Set {name} to {typed.strip() or 'its default'}"
    desk.edit([SetSetting(name, typed) if hint else typing_of(name, typed)], step)
    return step
