"""What Updates found changed on Games, in words and as the sheet Edits."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby

from dipxl.changes.lineage.lineage import FoundEdit
from dipxl.model.table import Column, Table
from dipxl.model.words import count, day, game_called, listing, quoted

#: The kinds of edit that may be a slip of the keyboard.
DOUBTFUL = ("corrected", "moved", "removed", "renamed")
_COLUMNS = (Column("Update", "number"), Column("Game", "name"), *map(Column, ("Change", "Column", "Was", "Now")))


def shown(typed: str | None) -> str:
    """A value that the lineage kept, as it is shown to the keeper."""
    if typed is None:
        return "(a name no longer in the workbook)"
    with suppress(ValueError):
        if len(typed) == 10 and typed[4::3] == "--":
            return day(date.fromisoformat(typed))
    return typed


def tally(edits: Sequence[FoundEdit]) -> str:
    """A count of the edits in words, as in `2 games added and 1 corrected`."""
    parts: list[str] = []
    for kind in ("added", "filled in", *DOUBTFUL):
        games = [each.game for each in edits if each.kind == kind]
        if games and kind == "renamed":
            parts.append(f"{count(len(games), 'player')} renamed")
        elif number := len(games if kind in ("added", "moved", "removed") else set(games)):
            parts.append(f"{number:,} {kind}" if parts else f"{count(number, 'game')} {kind}")
    return listing(parts)


def _in_words(edit: FoundEdit) -> str:
    if edit.kind == "renamed":
        return f"Renamed {shown(edit.old)} to {shown(edit.new)}, in {edit.game}"
    if edit.kind == "moved":
        return f"Moved {game_called(edit.game)}: it is rated at another place in the order, which may change ratings"
    if edit.kind in ("added", "removed"):
        result = edit.old or edit.new
        return f"{edit.kind.capitalize()} {game_called(edit.game)}" + (f": {result}" if result else "")
    old, new = (quoted(shown(each)) if each != "" else "blank" for each in (edit.old, edit.new))
    return f"{game_called(edit.game, capital=True)}, {edit.header}: {old} -> {new}"


def in_words(edits: Sequence[FoundEdit]) -> list[str]:
    """A line for each edit, with the possible slips first. The cells filled in for one game share a line."""
    lines = [_in_words(each) for each in edits if each.kind in DOUBTFUL]
    for (kind, game), some in groupby(edits, lambda each: (each.kind, each.game)):
        found = list(some)
        if kind == "filled in" and len(found) > 1:
            cells = [f"Result {quoted(shown(each.new))}" for each in found if each.header == "Result"]
            cells += [each.header for each in found if each.header != "Result"]
            lines.append(f"{game_called(game, capital=True)}: filled in {listing(cells, most=3)}")
        elif kind not in DOUBTFUL:
            lines += map(_in_words, found)
    return lines


def as_table(edits: Sequence[FoundEdit], name: str, title: str) -> Table:
    """The sheet Edits, from edits that run from the latest Update back."""
    latest = [each for each in edits if each.update == edits[0].update]
    rows = [
        (e.update, e.game, e.kind or None, e.header or None, shown(e.old) or None, shown(e.new) or None) for e in edits
    ]
    summary = "What each Update found changed on Games, the latest first."
    return Table(name, title, summary, _COLUMNS, rows, highlight=len(latest))
