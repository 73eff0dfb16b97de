"""Keeps two games of a merged workbook from having one name."""

from collections.abc import Iterator, Sequence

from dipxl.changes.copies.diff import Comparison, standing_name, unique_name
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.names import game_key, is_spare_for, name_key, spare_names


def _is_naming(each: Difference) -> bool:
    """True for a difference in one of the cells that a game's `unique_name` is made of."""
    return each.sheet == "Games" and each.header in ("Game", "Event", "Round", "Board") and each.kind != "respelled"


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
        left = {each.old_row for way, each in judged if way != "take" and _is_naming(each)}
        #: My rows that take their name from their copy, and those that were to but cannot.
        self._renamed, self._staying = {each.old_row for each in taken if _is_naming(each)} - left, set[int]()
        voided = {each.old_row for each in taken if each.kind == "removed"}
        while self._renamed:
            held = {standing_name(game) for game in self._named_by_me() if game.row not in voided} - {None}
            if not (blocked := {row for row in self._renamed if standing_name(self._partners[row]) in held}):
                break
            self._staying |= blocked
            self._renamed -= blocked

    def _named_by_me(self) -> Iterator[ComparedRecord]:
        """My games that will not have that name in their copy. If they had, any namesake there would be meant."""
        for game in self._mine.values():
            partner = self._partners.get(game.row)
            if game.row not in self._renamed and not (partner and unique_name(partner) == unique_name(game)):
                yield game

    def judged(self, judged: Sequence[Judged]) -> list[Judged]:
        """The verdicts, without any that would give a game the name of another."""
        found: list[Judged] = []
        for verdict, each in judged:
            if verdict == "take" and _is_naming(each) and each.old_row in self._staying:
                is_theirs_spare = has_spare_name(each._replace(old=each.new, new=each.old))
                why = "Another of your games has that name."
                found.append(("keep", each) if is_theirs_spare else ("conflict", each._replace(why=why)))
            else:
                found.append(("keep" if verdict == "conflict" and has_spare_name(each) else verdict, each))
        return found

    def spare(self) -> dict[int, str]:
        """The name for each of their new games whose own is taken, by its row. Its what-ifs and reversal follow it."""
        games = [game for game in self._added if isinstance(game, GameRecord)]
        held = set(map(unique_name, self._named_by_me())) - {None} if games else set()
        clashing = [game for game in games if not game.role and unique_name(game) in held]
        if not clashing:
            return {}
        used = {game_key(game.label) for game in (*self._mine.values(), *self._theirs.values())}
        names: dict[int, str] = {}
        for game in clashing:
            name = next(name for name in spare_names(game.label) if game_key(name) not in used)
            used.add(game_key(name))
            names |= {each.row: name for each in games if each is game or (each.role and each.name == game.label)}
        return names
