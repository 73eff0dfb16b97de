"""What a workbook that is about to be replaced holds, and its inputs lack."""

from collections.abc import Sequence
from typing import NamedTuple

from dipxl.changes.copies.copy import Copy
from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.wording import noun
from dipxl.model.words import quoted

#: Where something stands in a workbook: its sheet, its row, and its header, which is blank for a whole record.
_Place = tuple[str, int, str]


class Held(NamedTuple):
    """What would be lost if a workbook were replaced."""

    #: How many whole games would be lost.
    games: int
    #: Everything that would be lost, each in a few words.
    things: list[str]


def _games_lacking(comparison: Comparison) -> set[int]:
    """Returns the first rows of the new copy's games that are not surely in the old copy too."""
    pairs = comparison.pairs["Games"]
    matched = {new.row for old, new in pairs if old.row not in comparison.doubtful}
    games = comparison.now["Games"].items()
    return {row for row, game in games if row not in matched and isinstance(game, GameRecord) and game.line_up}


def _in_words(each: Difference) -> str:
    if each.kind == "added" or each.sheet == "Published":
        return f"the {noun(each.sheet)} {each.name}"
    if each.kind == "note":
        return f"{each.new} in {each.name}" if each.header else each.name
    return f"the {each.header} {quoted(each.new)} for {each.name}" if each.header else f"{each.name} {quoted(each.new)}"


def _is_a_loss(each: Difference) -> bool:
    return bool(each.new) if each.kind == "note" else each.kind not in ("removed", "moved", "cleared")


def _place(each: Difference) -> _Place:
    is_whole_record = each.kind == "added" and each.new_row >= 0
    return each.sheet, each.new_row, "" if is_whole_record else each.header or each.name


def _lacked_by_both(one: dict[_Place, str], other: dict[_Place, str]) -> dict[_Place, str]:
    """Returns what two inputs both lack. One that lacks a whole record lacks each of its cells."""
    in_whole_records = {place: words for place, words in other.items() if (*place[:2], "") in one}
    return in_whole_records | {
        place: words for place, words in one.items() if place in other or (*place[:2], "") in other
    }


def held_only_by(there: Copy, inputs: Sequence[Copy]) -> Held:
    """Returns what the workbook `there` holds that none of the inputs does."""
    held: dict[_Place, str] = {}
    lost: set[int] = set()
    for turn, copy in enumerate(inputs):
        comparison = Comparison(copy, there)
        found = {_place(each): _in_words(each) for each in comparison.differences() if _is_a_loss(each)}
        held = _lacked_by_both(held, found) if turn else found
        if not held:
            return Held(0, [])
        lost = lost & _games_lacking(comparison) if turn else _games_lacking(comparison)
    return Held(len(lost), list(held.values()))
