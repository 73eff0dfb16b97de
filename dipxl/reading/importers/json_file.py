"""Parses JSON within limits on its size and depth, and looks safely into a value whose shape is not known."""

import json
import re
from itertools import accumulate

from dipxl.model.grid import Cell
from dipxl.model.problems import Refusal

MOST_BYTES = 64 << 20
DEEPEST = 50
#: Each object or list costs far more memory than the two characters that make it.
MOST_CONTAINERS = 2_000_000

#: Excel keeps fifteen digits of a number.
_EXACT_BELOW = 1e15
_STRING = r'(?s)"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def parsed(name: str, text: str, size: int) -> object:
    """Return the value that a file's text holds, or refuse the file. `size` is the file's, in bytes."""
    if size > MOST_BYTES:
        raise Refusal(f"{name} is larger than dipxl's limit of {MOST_BYTES >> 20} MB for JSON. Export fewer games.")
    if text.count("[") + text.count("{") > MOST_CONTAINERS:
        raise Refusal(f"{name} has more than dipxl's limit of {MOST_CONTAINERS:,} lists and objects for JSON.")
    brackets = re.sub(r"[^\[\]{}]+", "", re.sub(_STRING, "", text))
    if any(depth > DEEPEST for depth in accumulate(map(_STEP.__getitem__, brackets))):
        raise Refusal(f"{name} is JSON nested more than {DEEPEST} deep, which is past dipxl's limit.")
    try:
        return json.loads(text, parse_constant=str, strict=False)
    except ValueError as error:
        where = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"{name} is JSON, but it is damaged or cut short{where}. Export it again.") from None


def members(value: object) -> dict[str, object]:
    """Return an object's members, or a list's items numbered from 1. Anything else has none."""
    if isinstance(value, list):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else {}


def as_cell(value: object) -> Cell:
    """Return a value as a cell. One that no cell holds becomes its text, for the reader to point at."""
    if value is None or isinstance(value, bool) or (isinstance(value, int | float) and abs(value) < _EXACT_BELOW):
        return value
    text = value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="replace").decode()
