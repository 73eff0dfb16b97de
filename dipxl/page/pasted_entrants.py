"""Reads the entrants out of pasted text: a list of names, or rows with a name and a team, or a table under headers."""

import csv
import re
from collections.abc import Sequence

from dipxl.model.columns import Field
from dipxl.model.grid import Grid
from dipxl.model.problems import Refusal
from dipxl.model.words import listing
from dipxl.page.rows import row_texts
from dipxl.reading.columns.labels import is_only_a_label
from dipxl.reading.columns.sheet import plain_workings

_BULLET = re.compile(r"^\s*(?:[0-9]{1,3}[.)]|[-*•])\s+")
_PLAYER_HEADERS = ("name", "names", "players", "entrants", "participant", "participants", "full name")
#: What may follow a comma in one name, as in `Ann Able, Jr`.
_SUFFIX = re.compile(r"(?i)jr\.?|sr\.?|ii|iii|iv")
_LONGEST_LINE = 100_000


def _cells(line: str, between: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line[:_LONGEST_LINE]], delimiter=between, skipinitialspace=True), [])
    ]


def _under_headers(lines: Sequence[str], fields: Sequence[Field]) -> list[dict[str, str]] | None:
    """The rows of a table whose first line has the header Player, or None if it has not."""
    between = next((each for each in "\t;," if each in lines[0]), "\t")
    header, *rows = (_cells(line, between) for line in lines)
    header = ["Player" if cell.casefold().rstrip(":") in _PLAYER_HEADERS else cell for cell in header]
    table = plain_workings(Grid("The pasted text", [header, *rows]), tuple(fields))
    if "Player" not in table.columns:
        return None
    if between != "\t" and (long := [row for row in rows if any(row[len(header) :])]):
        raise Refusal(f"The line of {long[0][0]} has more parts than there are headers. Put quotes round his name.")
    return [texts for row in table.records if (texts := row_texts(table, row, table.columns))["Player"]]


def _names_in(line: str) -> list[str]:
    """The names on a line. One comma is part of the name in `Able, Ann`, and in `Ann Able, Jr`."""
    names = []
    for part in filter(None, _cells(line, ";") if ";" in line else [line]):
        pieces = list(filter(None, _cells(part, ",")))
        is_one = len(pieces) == 2 and (not all(" " in piece for piece in pieces) or _SUFFIX.fullmatch(pieces[1]))
        names += [", ".join(pieces)] if is_one else pieces
    return names


def pasted_entrants(text: str, fields: Sequence[Field]) -> list[dict[str, str]]:
    """The entrants in pasted text, each as his cells by header. Raises Refusal where it could be read in two ways."""
    lines = [_BULLET.sub("", line).rstrip() for line in text.replace("\0", "").splitlines() if line.strip(" \t,;")]
    lines = [line for line in lines if not is_only_a_label(re.split(r"[\t,;]", line))]
    if not lines:
        return []
    if (table := _under_headers(lines, fields)) is not None:
        return table
    if len(lines) == 1:
        return [{"Player": name} for part in lines[0].split("\t") for name in _names_in(part.strip())]
    has_tabs = any("\t" in line.strip() for line in lines)
    rows = [list(filter(None, _cells(line, "\t" if has_tabs else ","))) for line in lines]
    are_pairs = all(len(row) == 2 and " " in row[0] for row in rows)
    if are_pairs and len({row[1].casefold() for row in rows}) < len(rows):
        return [{"Player": player, "Team": team} for player, team in rows]  # Only a team comes twice.
    names = [_names_in(line.strip()) for line in lines]
    if has_tabs or are_pairs or any(" " not in name for some in names if some[1:] for name in some):
        headers = listing(field.name for field in fields)
        raise Refusal(f"Paste the names alone, or put a row of headers above the columns, from these: {headers}.")
    return [{"Player": name} for some in names for name in some]
