"""Differences in words, a line each."""

from dipxl.changes.copies.difference import UNNAMED, Difference
from dipxl.model.problems import Spot
from dipxl.model.sheets import INPUT_SHEETS

_ADVICE = {
    "Published": " To take it, copy its rows from their Published sheet, and its name to Latest issue.",
    "Applicants": " Add him to Applicants if he is still waiting.",
}


def noun(sheet: str) -> str:
    """What one record of an input sheet, or of Published, is called."""
    return "issue" if sheet == "Published" else INPUT_SHEETS[sheet].noun


def _value(typed: str) -> str:
    return f'"{typed}"' if typed else "blank"


def _subject(each: Difference) -> str:
    return f"{each.name}, {each.header}" if each.header else each.name


def _record(each: Difference) -> str:
    """A record with its noun, as in `game 1971A`. The label of a game with no name has the noun already."""
    return f"{noun(each.sheet)} {each.name.removeprefix('The game ') if each.name.startswith(UNNAMED) else each.name}"


def _outline(text: str) -> str:
    return f": {text}" if text else ""


def _note(each: Difference, old: str, new: str) -> str:
    if not each.header:
        return f"Only {new if each.new else old} has {each.name} ({each.new or each.old})"
    sides = [f"only {name} has {rows}" for name, rows in ((new, each.new), (old, each.old)) if rows]
    return f"In {each.name}, {'; '.join(sides)}"


def as_left_behind(each: Difference, their_name: str) -> str:
    """A merge's note on a difference outside dipxl's tables."""
    advice = " That is not merged, so copy over what you want." if each.new else " It is kept."
    return f"{_note(each, 'yours', their_name)}.{advice}"


def as_unsure(my_game: str, spot: Spot, their_row: int, their_name: str) -> str:
    """A merge's note on a game of theirs that may be one of mine."""
    mine = "your game in this row" if my_game.startswith(UNNAMED) else f"your {my_game}"
    return (
        f"{spot.sheet}!{spot.cell}: the game in row {their_row + 1} of {their_name} may be {mine}, so it was not "
        "added. If they are one game, retype the cells in which theirs is right. If they are two, type theirs in a "
        "new row."
    )


def as_change(each: Difference) -> str:
    """A difference as a change from an old copy to a new one."""
    if each.kind == "note":
        return _note(each, "the old copy", "the new copy")
    if each.kind in ("added", "removed"):
        return f"{each.kind.capitalize()} {_record(each)}{_outline(each.old or each.new)}"
    if each.kind == "moved":
        return f"{each.name} is rated at another place in the order"
    if each.sheet == "Published":
        return f"The issue {each.name} has other figures"
    return f"{_subject(each)}: {_value(each.old)} -> {_value(each.new)}"


def as_kept(each: Difference) -> str:
    """A difference in which a merge kept mine, with nothing to settle."""
    if each.kind == "added":
        return f"The {_record(each)} stays deleted"
    if each.kind == "moved":
        return f"The place of {each.name} in the order"
    if each.kind == "removed":
        return f"The {_record(each)}{_outline(each.old)}"
    return f"{_subject(each)}: {_value(each.old)}, where theirs is {_value(each.new)}"


def as_conflict(each: Difference) -> str:
    """A difference that the keeper must settle, with the cell to mend in the merged workbook."""
    where = f"{each.spot.sheet}!{each.spot.cell}" if each.spot else each.sheet
    if each.is_deleted:
        record = f"the {_record(each)}{f' ({each.old or each.new})' if each.old or each.new else ''}"
        if each.kind == "added":
            return f"{where}: you deleted {record}, but they have changed it. Type it in again if you want it."
        return f"{where}: they deleted {record}, but you have changed it. Take it out if they are right."
    if each.kind == "added":
        advice = _ADVICE.get(each.sheet, " It could not be added; type it in by hand.")
        return f"{where}: only theirs has the {_record(each)}.{advice}"
    if each.kind == "moved":
        return f"{where}: theirs rates {each.name} at another place in the order. If it is right, move or date the row."
    if each.sheet == "Published":
        return f"{where}: the issue {each.name} has other figures in theirs."
    was = "" if each.base is None else f"it was {_value(each.base)}; "
    return f"{where}: {_subject(each)}: {was}yours is {_value(each.old)}, theirs is {_value(each.new)}."
