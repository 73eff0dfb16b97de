"""Reads the dump that webDiplomacy and vDiplomacy make for the Ghost Ratings.

It has a table of seats, then one of users, and names no powers.
"""

import csv
import re
from contextlib import suppress

from dipxl.model.games import UNKNOWN, Stint
from dipxl.model.grid import LAST_ROW, Cell
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.problems import Refusal
from dipxl.reading.cells.dates import from_unix
from dipxl.reading.cells.notation import is_nobody, read_seat
from dipxl.reading.cells.values import Unreadable, word_key
from dipxl.reading.importers.exports import Export, ExportRow, as_number, word_for
from dipxl.reading.importers.importer import Confidence, File, Importer

_NEEDED = {"variantid", "gameid", "userid", "gameover", "status"}
_RESULTS = {"won": "win", "drawn": "draw", "survived": "survived", "playing": "survived", "defeated": "loss"}
_RESULTS |= {"resigned": "resigned", "left": "dropped"}
_PRESS = {"regular": "full", "rulebookpress": "full", "publicpressonly": "public", "nopress": "none"}
#: What some old games have for a time.
_NO_TIME = ("2000000000", "0", "")
_MOST_TIME_DIGITS = 13
#: There are two turns a year, so this many reach the end of 2098.
_MOST_TURNS = 396


class WebDiplomacyDump(Importer):
    """The file ghostRatingData.txt."""

    program = "webDiplomacy"

    def identify(self, file: File) -> Confidence:
        first_line = re.split("[\r\n]", file.start.lstrip(), maxsplit=1)[0]
        keys = {word_key(header) for header in first_line.split(",")}
        return Confidence.FIELDS if keys >= _NEEDED and keys.isdisjoint({"username", "result"}) else Confidence.NO

    def extract(self, file: File) -> Export:
        return _read_dump(file.name, file.text)


def _as_a_name(handle: str) -> str:
    """Return a user's handle, changed if Games would take it for a chain of players, a mark or a word for nobody."""
    handle = handle.strip()
    if is_nobody(handle) or not handle.strip(UNKNOWN):
        return f"User {handle}" if handle else ""
    with suppress(Unreadable):
        if read_seat(handle) == (Stint(handle),):
            return handle
    return handle.translate(str.maketrans(">→()[]", "››{}{}"))


def _fields(line: str, headers: list[str]) -> list[str]:
    """Return a line's values. Each is quoted, and a quote in one has a backslash, but a backslash is not escaped.

    So no CSV reader can tell where a name ends, and it is taken to be whatever the other values leave.
    """
    line = line.strip()
    if quoted := re.fullmatch(r'"(.*)",?', line):
        before = headers.index("username") if "username" in headers else 0
        *first, rest = quoted[1].split('","', before)
        fields = [*first, *rest.rsplit('","', len(headers) - before - 1 if before else -1)]
        if len(fields) > 1:
            return [field.replace('\\"', '"') for field in fields]
    # The file has been through a spreadsheet, which quotes only where it must.
    return next(csv.reader([line]), [])


def _read_dump(name: str, text: str) -> Export:
    seats: list[tuple[int, dict[str, str]]] = []
    users: dict[str, str] = {}
    headers: list[str] = []
    number = 0
    try:
        for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
            fields = _fields(line, headers if line.lstrip(' "')[:1].isdigit() else [])
            if not "".join(fields).strip():
                continue
            if fields[0].lower() == "id" or (not fields[0].isdigit() and set(map(word_key, fields)) >= _NEEDED):
                headers = [word_key(field) for field in fields if field]
            elif len(fields) < len(headers) or any(fields[len(headers) :]) or number > LAST_ROW * 2:
                raise csv.Error
            elif set(headers) >= _NEEDED:
                seats.append((number, dict(zip(headers, fields, strict=False))))
            else:
                users[fields[0]] = _as_a_name(dict(zip(headers, fields, strict=False)).get("username", ""))
    except csv.Error:
        raise Refusal(f"{name} is a webDiplomacy dump, but line {number:,} is damaged or cut short.") from None
    return Export(
        name, "a webDiplomacy dump", [ExportRow(f"Line {line}", _values(seat, users)) for line, seat in seats]
    )


def _values(seat: dict[str, str], users: dict[str, str]) -> dict[str, Cell]:
    is_standard, user = seat["variantid"] == "1", seat["userid"]
    values: dict[str, Cell] = {"Game": seat["gameid"], "Player": users.get(user) or f"User {user}", "Player ID": user}
    values["Variant"] = "Standard" if is_standard else f"Variant {seat['variantid']}"
    values["Press"] = word_for(seat.get("presstype"), _PRESS)
    if seat["gameover"].lower() != "no":
        values |= {"Result": word_for(seat["status"], _RESULTS), "Centres": as_number(seat.get("supplycenterno"))}
        if (ended := seat.get("processtime", "")) not in _NO_TIME:
            is_time = ended.isdecimal() and len(ended) <= _MOST_TIME_DIGITS
            values["Finished"] = (from_unix(int(ended)) if is_time else None) or ended
        if is_standard and isinstance(turn := as_number(seat.get("turn")), int) and 0 <= turn < _MOST_TURNS:
            values["Last year"] = FIRST_YEAR + turn // 2
    return values
