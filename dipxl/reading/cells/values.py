"""This module reads one cell as text, a number, a yes or no, or a choice, however it was typed."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from dipxl.model.grid import UNCALCULATED, Cell, Fault
from dipxl.model.names import name_key
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.slips import did_you_mean

#: Control characters could command a terminal, and direction marks could turn round the rest of a line.
_INVISIBLE = dict.fromkeys(
    code
    for code in (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x2070))
    if not chr(code).isspace()
) | dict.fromkeys(map(ord, "\u061c\u200b\u200e\u200f\u2060\ufeff\xad"))
_NUMBER = r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?"
_THOUSANDS = r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?"
_DOTTED_THOUSANDS = r"[+-]?[1-9][0-9]?\.[0-9]{3}"
_COLOUR = r"\x1b\[[0-9;]*m"
_LARGEST = 1e12
_YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔", "on"), True),
    **dict.fromkeys(("no", "n", "false", "0", "off"), False),
}


class Unreadable(Exception):
    """Unreadable is raised for a cell that does not hold what its column needs.

    Its text tells the keeper what was found and what to type.
    """


def text(cell: Cell) -> str:
    """Return what the cell shows, without stray spaces, invisible characters and control characters."""
    if cell is None:
        return ""
    if isinstance(cell, str):
        if cell.isalnum():
            return cell
        if not cell.isprintable():
            cell = re.sub(_COLOUR, "", cell).translate(_INVISIBLE)
        return " ".join(cell.split())
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, Fault):
        return cell.shown
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def needed_text(cell: Cell) -> str:
    """Return the cell's `text`, but raise Unreadable for an error value or a formula with no stored value."""
    if isinstance(cell, str):
        return text(cell)
    if cell == UNCALCULATED:
        raise Unreadable(
            "This is a formula with no stored value. Open the workbook in Excel and save it, or type the value."
        )
    if isinstance(cell, Fault):
        raise Unreadable(f"This cell shows the error {cell.shown}. Mend its formula, or type the value.")
    return text(cell)


def number(cell: Cell) -> float | None:
    """Return the cell's number, as an int if it is whole, or None for a blank. Anything else is Unreadable."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        value: float = cell
    elif typed := unicodedata.normalize("NFKC", needed_text(cell)).replace(" ", "").replace("−", "-").lstrip("'"):
        if re.fullmatch(_THOUSANDS, typed):
            typed = typed.replace(",", "")
        value = float(typed.replace(",", ".")) if re.fullmatch(_NUMBER, typed) else math.nan
    else:
        return None
    if not abs(value) < _LARGEST:
        raise Unreadable(f"{quoted(text(cell))} is not a number that can go here. Type it in figures.")
    return int(value) if value == int(value) else value


def number_or_none(cell: Cell) -> float | None:
    """Return the cell's number, or None if it is blank or holds anything else."""
    with suppress(Unreadable):
        return number(cell)
    return None


def doubt_of_figure(cell: Cell) -> str:
    """Return a message for a figure such as `1.000`, whose dot may mark the thousands; or else a blank."""
    typed = text(cell)
    if not re.fullmatch(_DOTTED_THOUSANDS, typed):
        return ""
    return f"{typed} is read as {float(typed):g}. If you meant {typed.replace('.', '')}, type it with no dot."


def plain(cell: Cell) -> str:
    """Return the cell's `needed_text`, with a whole number as its digits however it was exported: 1909.0 is 1909."""
    typed = needed_text(cell)
    if "." in typed or "+" in typed or not typed.isascii():
        with suppress(Unreadable):
            return str(number(typed)) if isinstance(number(typed), int) else typed
    return typed


def label(cell: Cell) -> str:
    """Return the `plain` text of a cell that must raise no error, such as a Round. An error value is a blank."""
    return "" if cell is None or isinstance(cell, Fault) else plain(cell)


def whole(cell: Cell, least: int | None = None) -> int | None:
    """Return the cell's whole number, which must be at least `least`, or None for a blank."""
    value = number(cell)
    if value is None or (isinstance(value, int) and (least is None or value >= least)):
        return value
    raise Unreadable(f"Found {text(cell)}. Type a whole number{'' if least is None else f', {least} or more'}.")


def yes_or_no(cell: Cell) -> bool | None:
    """Return True for a yes or a tick, False for a no, and None for a blank."""
    typed = needed_text(cell)
    if typed and typed.lower() not in _YES_NO:
        raise Unreadable(f"Found {quoted(typed)}. Type yes or no.")
    return _YES_NO.get(typed.lower())


@lru_cache(maxsize=8192, typed=True)
def word_key(cell: Cell) -> str:
    """Return the key by which a header, setting or choice is compared: its letters and digits, in lower case."""
    if isinstance(cell, str) and cell.isascii() and (key := cell.replace(" ", "")).isalnum():
        return key.lower()
    return "".join(filter(str.isalnum, name_key(text(cell))))


def choice(typed: str, choices: Sequence[str], other_words: Mapping[str, str] | None = None, advice: str = "") -> str:
    """Return the one of the choices that was typed, whatever its case and spacing.

    `other_words` has further ways to type a choice, with commas between them. `advice` says what to type, in place of
    a list of all the choices.
    """
    spellings = {word_key(each): each for each in choices}
    for each, words in (other_words or {}).items():
        if each in choices:
            spellings |= dict.fromkeys(map(word_key, words.split(", ")), each)
    if word_key(typed) not in spellings:
        advice = advice or f"Type {listing(choices, 'or')}."
        raise Unreadable(f"{quoted(typed)} is not a choice.{did_you_mean(typed, choices)} {advice}")
    return spellings[word_key(typed)]


def called(word: str, names: Iterable[str]) -> list[str]:
    """Return those of the names, such as a workbook's tabs, that are this word however it was typed."""
    return [name for name in names if word_key(name) == word_key(word)]


def split(cell: Cell) -> list[str]:
    """Return the items of a list that has ; between them."""
    return [item for part in needed_text(cell).split(";") if (item := part.strip())]
