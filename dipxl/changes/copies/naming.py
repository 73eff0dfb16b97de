"""Keeps two games of a merged workbook from having one name."""

from collections.abc import Hashable, Sequence

from dipxl.changes.copies.diff import Comparison, unique_name
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.names import game_key, is_spare_for, name_key, spare_names

#: The cells that `unique_name` is made of.
_NAMING = ("Game", "Event", "Round", "Board")


def has_spare_name(each: Difference) -> bool:
    """True if two games' names differ only in that mine was given a spare one."""
    return (each.sheet, each.header) == ("Games", "Game") and is_spare_for(name_key(each.old), name_key(each.new))


class Names:
    """The names that the games will have, once the verdicts are carried out.

    A game is not renamed to a name that another keeps, and a new game whose name is taken gets a spare one.
    """

    def __init__(self, comparison: Comparison, judged: Sequence[Judged]) -> None:
        self._mine, self._theirs = comparison.was["Games"], comparison.now["Games"]
        self._partners = {mine.row: theirs for mine, theirs in comparison.pairs["Games"]}
        taken = [each for verdict, each in judged if verdict == "take" and each.sheet == "Games"]
        self._added = [self._theirs[each.new_row] for each in taken if each.kind == "added"]
        #: My rows that will bear the name that they have in their copy, or else none.
        self._yielding = {
            each.old_row for each in taken if each.header in (*_NAMING, "Status") or each.kind == "removed"
        }
        self._yielding -= {
            each.old_row
            for verdict, each in judged
            if verdict != "take" and each.sheet == "Games" and each.header in _NAMING
        }
        self._held: set[Hashable] = set()
        #: My rows that must stay as they are called.
        self._staying: set[int] = set()
        while self._added or self._yielding:
            self._held = {unique_name(game) for game in self._mine.values() if self._keeps_its_own_name(game)} - {None}
            blocked = {row for row in self._yielding & self._partners.keys() if self._is_taken(self._partners[row])}
            if not blocked:
                break
            self._staying |= blocked
            self._yielding -= blocked

    def _keeps_its_own_name(self, game: ComparedRecord) -> bool:
        """False for a game that has the same name in their copy, where any namesake is meant, as after a reversal."""
        partner = self._partners.get(game.row)
        return game.row not in self._yielding and not (partner and unique_name(partner) == unique_name(game))

    def _is_taken(self, game: ComparedRecord) -> bool:
        return unique_name(game) in self._held

    def judged(self, judged: Sequence[Judged]) -> list[Judged]:
        """The verdicts, without any that would give a game the name of another."""
        found: list[Judged] = []
        for verdict, each in judged:
            is_naming = each.sheet == "Games" and each.header in (*_NAMING, "Status") and each.kind != "respelled"
            if verdict == "take" and is_naming and each.old_row in self._staying:
                is_theirs_spare = has_spare_name(each._replace(old=each.new, new=each.old))
                why = "Another of your games has that name."
                found.append(("keep", each) if is_theirs_spare else ("conflict", each._replace(why=why)))
            else:
                found.append(("keep" if verdict == "conflict" and has_spare_name(each) else verdict, each))
        return found

    def spare(self) -> dict[int, str]:
        """The name for each of their new games whose own is taken, by its row. Its what-ifs and reversal follow it."""
        games = [game for game in self._added if isinstance(game, GameRecord)]
        clashing = [game for game in games if not game.role and self._is_taken(game)]
        if not clashing:
            return {}
        used = {game_key(game.label) for game in (*self._mine.values(), *self._theirs.values())}
        names = {}
        for game in clashing:
            name = next(name for name in spare_names(game.label) if game_key(name) not in used)
            used.add(game_key(name))
            names |= {each.row: name for each in games if each is game or (each.role and each.name == game.label)}
        return names
