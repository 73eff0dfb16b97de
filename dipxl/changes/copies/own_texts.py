"""Texts that another copy keeps out of its bulletins, and that would go out in mine. They are never typed in."""

from collections.abc import Iterable, Iterator

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.game import GameRecord
from dipxl.model.columns import CORRECTION
from dipxl.model.layout import TypedGame
from dipxl.model.ledger import Ledger
from dipxl.model.words import listing


def as_held_back(their_name: str, text: str, games: Iterable[str] = ()) -> str:
    """A note on such a text, with the games that have one."""
    where = f" of {names}" if (names := listing(dict.fromkeys(games), most=5)) else ""
    return (
        f"Not brought over, since it is private in {their_name} and would go out in your bulletins: the {text}{where}. "
        "Copy over what may go out."
    )


class OwnTexts:
    """Those of Keeper, Contact, Editorial and Correction that are the keeper's own in their copy, but not in mine."""

    def __init__(self, mine: Ledger, theirs: Ledger) -> None:
        self._names = theirs.own_texts - mine.own_texts
        self._column = theirs.layout.workings.column(CORRECTION) if CORRECTION in self._names else None
        #: The header of their Correction column as it is typed, if that is held back.
        self.headers = [header for header, at in theirs.layout.columns.items() if at == self._column]

    def held(self, comparison: Comparison, each: Difference) -> str:
        """The name of the text, if a difference is in a cell of theirs that holds one. Or else a blank."""
        theirs = comparison.now[each.sheet].get(each.new_row) if self._names and each.sheet in comparison.now else None
        if not theirs or each.old_row < 0 or each.key not in theirs.cells:
            return ""
        if each.sheet == "Settings":
            return each.name if each.name in self._names - {CORRECTION} else ""
        return CORRECTION if each.sheet == "Games" and theirs.cells[each.key].column == self._column else ""

    def as_typed(self, game: GameRecord) -> TypedGame:
        """A game of theirs as it is to be typed into my copy."""
        typed, held = game.as_typed(), {each.header for each in game.cells.values() if each.column == self._column}
        return typed._replace(
            values={header: value for header, value in typed.values.items() if header not in held},
            portable=lambda header, cell: None if header in self.headers else typed.portable(header, cell),
        )

    def notes(self, comparison: Comparison, differences: Iterable[Difference]) -> Iterator[str]:
        """A note for each text in which the merged copy still differs from theirs."""
        games: dict[str, list[str]] = {}
        for each in differences:
            if text := self.held(comparison, each):
                games.setdefault(text, []).extend([each.name] * (text == CORRECTION))
        return (as_held_back(comparison.new.name, text, names) for text, names in games.items())
