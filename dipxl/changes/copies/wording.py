"""Differences in words, a line each."""

from collections.abc import Sequence

from dipxl.changes.copies.difference import UNNAMED, Difference
from dipxl.model.sheets import INPUT_SHEETS
from dipxl.model.words import listing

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


def as_lost_column(their_name: str, sheet: str, header: str, their_header: str) -> str:
    """A merge's note on a column of mine that they deleted or, if it has a header there, renamed."""
    now = f", and seems to call it {their_header}" if their_header else ""
    return f"{their_name} has no column {header} on {sheet}{now}. Yours is kept as it is."


def as_renamed(their_name: str, name: str, spare: str) -> str:
    """A note on a game that was added under a spare name."""
    return f"The game {name} in {their_name} is not your {name}, so it was added as {spare}. Rename it if you like."


def as_lost_past(their_name: str, damaged: Sequence[str]) -> str:
    """A merge's warning that two copies of one workbook cannot tell who changed what."""
    why = (
        f"The hidden sheet Lineage of {listing(damaged)} is damaged"
        if damaged
        else "The hidden sheet Lineage of one of them was deleted or started again, or they never were one workbook"
    )
    return (
        f"Your workbook and {their_name} have no common past. {why}. So it is not known who changed what: their copy "
        "can only fill your gaps, and what they deleted is kept. Check both lists, then send them the merged workbook."
    )


def as_found_past(their_name: str) -> str:
    """A merge's warning that one of two copies had lost their common past, which was found again."""
    return (
        f"Your workbook and {their_name} had lost their common past, as the hidden sheet Lineage of one of them was "
        "damaged or started again. It was found again from the games. Send them the merged workbook."
    )


def as_question(each: Difference) -> str:
    """The question whether two games are one."""
    mine = "your game in this row" if each.name.startswith(UNNAMED) else f"your {each.name}"
    return f"the game in row {each.new_row + 1} of {each.source} may be {mine}, so it was not added. {each.why}".strip()


def as_cells(cells: Sequence[Difference]) -> str:
    """The cells in which two games differ, as a sentence."""
    found = (f"{each.header} ({_value(each.old)} here, {_value(each.new)} there)" for each in cells)
    return f"They differ in {listing(found, most=6)}." if cells else ""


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
    why = f". {each.why}" if each.why else ""
    if each.kind == "removed":
        return f"The {_record(each)}{_outline(each.old)}{why}"
    return f"{_subject(each)}: {_value(each.old)}, where theirs is {_value(each.new)}{why}"


def as_conflict(each: Difference) -> str:
    """A difference that the keeper must settle, with the cell to mend in the merged workbook."""
    where = f"{each.spot.sheet}!{each.spot.cell}" if each.spot else each.sheet
    if each.kind == "unsure":
        return f"{where}: {as_question(each)}"
    if each.is_deleted:
        record = f"the {_record(each)}{f' ({each.old or each.new})' if each.old or each.new else ''}"
        if each.why and each.kind == "added":
            return f"{where}: only theirs has {record}. {each.why} Type it in if you want it."
        if each.why:
            return f"{where}: theirs lacks {record}. {each.why} Take it out if it should go."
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
    return (
        f"{where}: {_subject(each)}: {was}yours is {_value(each.old)}, theirs is {_value(each.new)}. {each.why}".strip()
    )
