"""This module reads and writes a power's cell: a name, a chain such as `First > Second`, or end-of-game notation.

    Scott Marley (res F02), Arn Vagts (out W03)

A bracket is a mark only if all of it reads as marks; any other bracket belongs to the name. A comma
splits players only after a mark.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from dipxl.model.game_cells import Turn
from dipxl.model.games import Fate, Game, Seat, Stint
from dipxl.model.grid import LONGEST_TEXT, Cell
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.table import Value
from dipxl.model.words import quoted
from dipxl.reading.cells.values import Unreadable, needed_text, plain, text

NOBODY = frozenset({"cd", "c.d.", "(cd)", "civil disorder"})

#: The marks for leaving, each with its `Stint.left_as`.
_LEFT_AS = {
    **dict.fromkeys(("res", "resigned", "resign", "resigns"), ""),
    **dict.fromkeys(("dro", "drop", "dropped", "drops"), "dro"),
    "quit": "quit",
    "quits": "quit",
    "rem": "rem",
    "removed": "rem",
    "left": "left",
}
#: The other ways in which a player's own Result may say that he did not resign.
_ALSO_LEFT_AS = {"abandoned": "dro", "cd": "dro", "civil": "dro", "dropout": "dro", "booted": "rem", "kicked": "rem"}
_FATES: dict[str, Fate] = {
    **dict.fromkeys(_LEFT_AS, "left"),
    **dict.fromkeys(("out", "elim", "eliminated"), "eliminated"),
    **dict.fromkeys(("surv", "survived", "survivor", "survives", "survival", "surviving"), "survived"),
    **dict.fromkeys(("won", "win", "wins", "winner"), "won"),
    **dict.fromkeys(("draw", "drew", "drawn"), "drew"),
}
_WRITTEN = {"left": "res", "eliminated": "out", "survived": "surv", "won": "won", "drew": "draw", "": ""}
_YEAR = r"(?:(?:spring|summer|fall|autumn|winter|spr|sum|sp|su|[sfaw])\.? ?)?['’]?((?:19|20)?[0-9]{2})(?![0-9])"
#: A judge ends a phase with a letter for movement, retreats, builds or adjustments, as in F1905B.
_YEAR += r"(?:(?<=[0-9]{4})[mrba]x?)?"
_WORD = "|".join(sorted((*_FATES, "entered", "enters", "in"), key=len, reverse=True))
_MARK = rf"(?ai)({_WORD}|(?:from|since)(?= ?[a-z]* ?[0-9]))\.?(?:(?: in)? ?{_YEAR})?(?:[ ,;/]+|$)"
_GAME_YEAR = f"(?ai){_YEAR}"
_PIECE = r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|[-=]{0,3}>|→|[^()\[\]<>→=-]+|."
_NEARLY_A_MARK = rf"(?i)[(\[](?:(?:{_WORD})\b|[^()\[\]]*\b[SFW](?:19)?[0-9]{{2}}[MRB]?\b)"


def is_nobody(name: str) -> bool:
    """Return True for a blank, a dash or civil disorder, each of which means that nobody played."""
    return name.lower() in NOBODY or not name.strip("-–—")


def _full_year(digits: str) -> int:
    return int(digits) + (1900 if len(digits) < 4 else 0)


def game_year(cell: Cell) -> int | None:
    """Read a game year such as `1903`, `03`, `3` or `F03`. A blank gives None."""
    if type(cell) is int and FIRST_YEAR <= cell < 2000:
        return cell
    typed = plain(cell)
    if typed in ("", "-"):
        return None
    found = re.fullmatch(_GAME_YEAR, typed.zfill(2))
    if not found or _full_year(found[1]) < FIRST_YEAR - 1:
        raise Unreadable(f"{quoted(typed)} is not a game year. Type one such as 1908.")
    return _full_year(found[1])


def _marks(piece: str) -> list[tuple[str, int | None]]:
    """Return the words and years in a bracket, or nothing if it is not wholly marks."""
    inside = piece[1:-1].strip() if piece[0] in "([" else ""
    marks, at = [], 0
    while at < len(inside):
        found = re.compile(_MARK).match(inside, at)
        if not found:
            return []
        marks.append((found[1].lower(), _full_year(found[2]) if found[2] else None))
        at = found.end()
    return marks


def is_mark(words: str) -> bool:
    """Return True for what could stand in a bracket after a name, such as `out 1905`."""
    return bool(_marks(f"({words})"))


def _turns(typed: str) -> Iterator[tuple[str, list[tuple[str, int | None]]]]:
    """Yield the name and marks of each player in a cell."""
    name = brackets = ""
    marks: list[tuple[str, int | None]] = []
    for piece in re.findall(_PIECE, typed):
        if piece.lstrip("-=") in (">", "→"):
            yield name.strip(), marks
            name, brackets, marks = "", "", []
        elif found := _marks(piece):
            marks += found
            brackets += piece
        elif not marks:
            name += piece
        elif piece.lstrip()[:1] in (",", ";"):
            yield name.strip(), marks
            name, brackets, marks = piece.lstrip()[1:], "", []
        elif piece.strip(" ."):
            if any(year for _, year in marks):
                raise Unreadable(f"In {quoted(typed)}, text follows a mark. Put a comma or > between players.")
            name, brackets, marks = name + brackets + piece, "", []  # As in Ron (IN) Brown.
    if name.strip() or marks or not typed.endswith((",", ";")):
        yield name.strip(), marks


def _stint(name: str, marks: list[tuple[str, int | None]]) -> Stint:
    stint = Stint(name)
    for word, year in marks:
        fate = _FATES.get(word)
        if fate is None:
            stint = stint._replace(entered=year)
        elif stint.fate in ("", "survived", fate):
            stint = stint._replace(exited=year or stint.exited, fate=fate, left_as=_LEFT_AS.get(word, ""))
        elif fate != "survived" and {stint.fate, fate} != {"left", "eliminated"}:
            raise Unreadable(f"{quoted(name)} has marks that disagree. Keep the one that is right.")
    return stint


def read_seat(typed: str) -> Seat:
    """Return the players in a cell that is not blank, with their names as typed."""
    if len(typed) > LONGEST_TEXT:
        raise Unreadable(f"{quoted(typed)} is longer than an Excel cell can hold. Type only the name.")
    if is_nobody(typed):
        return ()
    if typed in ("Sr.", "Jr."):
        raise Unreadable(f"{typed} alone is half a name. In a CSV file, put quotes round a name that has a comma.")
    if not ("(" in typed or ">" in typed or "[" in typed or "→" in typed):
        return (Stint(typed),)
    stints: list[Stint] = []
    for name, marks in _turns(typed):
        if not name:
            raise Unreadable(f"A name is missing in {quoted(typed)}. Type it as First Player > Second Player.")
        if not is_nobody(name):
            stints.append(_stint(name, marks))
        elif stints and not stints[-1].fate:
            stints[-1] = stints[-1]._replace(fate="left", left_as="dro")
    for stint in stints[:-1]:
        if stint.fate in ("won", "drew"):
            raise Unreadable(f"{quoted(stint.player)} was replaced, so he cannot share. Move the mark.")
    return tuple(stints)


def left_as(result: Cell) -> str:
    """Return the `Stint.left_as` for a player's own Result, such as `dropped`."""
    word = re.split("[^a-z]", text(result).lower(), maxsplit=1)[0]
    return _LEFT_AS.get(word) or _ALSO_LEFT_AS.get(word, "")


def has_stray_mark(name: str) -> bool:
    """Return True if a name holds a bracket that was probably meant as a mark."""
    return bool(re.search(_NEARLY_A_MARK, name))


def write_stint(stint: Stint) -> str:
    """Return the text that `read_seat` reads back as this stint."""
    marks = [f"in {stint.entered}"] if stint.entered else []
    if stint.fate:
        word = (stint.fate == "left" and stint.left_as) or _WRITTEN[stint.fate]
        marks.append(f"{word} {stint.exited or ''}".strip())
    return f"{stint.player} ({', '.join(marks)})" if marks else stint.player


def write_seat(seat: Iterable[Stint]) -> str:
    """Return the text that `read_seat` reads back as this seat: `First > Second`, or a blank if nobody played."""
    return " > ".join(map(write_stint, seat))


def power_headers(power: str) -> tuple[str, str, str]:
    """Return the headers of a power's players, centres and score, in one row per game."""
    return power, f"{power} centres", f"{power} score"


def power_values(game: Game) -> dict[str, Value]:
    """Return what is typed for each power of a game, under its `power_headers`."""
    values: dict[str, Value] = {}
    for at, power in enumerate(game.map.powers):
        typed = write_seat(game.seats[at]) or "-", game.centres[at], game.scores[at] if game.scores else None
        values.update(zip(power_headers(power), typed, strict=True))
    return values


def typed_seat(seat: Cell | list[Turn]) -> Seat:
    """Return the stints in a seat of a Lineup, from either layout, with the names as typed."""
    if isinstance(seat, list):
        return tuple(turn.stint for turn in seat)
    return read_seat(needed_text(seat)) if text(seat) else ()


def has_marks(seat: Cell | list[Turn]) -> bool:
    """Return True if a player of this seat is marked as having won or drawn."""
    with suppress(Unreadable):
        return any(stint.fate in ("won", "drew") for stint in typed_seat(seat))
    return False
