"""Keeps two games of a merged workbook from having one name."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from dipxl.changes.copies.diff import Comparison, standing_name, unique_name
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.names import game_key, is_spare_for, name_key, spare_names

#: A game's `unique_name`, and whether it is void. A void game may stand beside its correction.
_Standing = tuple[Hashable, bool]


def _standing(game: ComparedRecord) -> _Standing:
    return unique_name(game), standing_name(game) is None


def _is_naming(each: Difference) -> bool:
    """True for a difference in one of the cells that a game's `unique_name` is made of."""
    return each.header in ("Game", "Event", "Round", "Board") and each.kind != "respelled"


def has_spare_name(each: Difference) -> bool:
    """True if two games' names differ only in that mine was given a spare one."""
    return (each.sheet, each.header) == ("Games", "Game") and is_spare_for(name_key(each.old), name_key(each.new))


class Names:
    """The names that the games will have, once the verdicts are carried out.

    A game is not renamed or restored to a name that another keeps, and a new game whose name is taken gets a spare one.
    Namesakes that stand side by side in their copy, as after a reversal, are meant to.
    """

    def __init__(self, comparison: Comparison, judged: Sequence[Judged]) -> None:
        self._mine, self._theirs = comparison.was["Games"], comparison.now["Games"]
        self._partners = {mine.row: theirs for mine, theirs in comparison.pairs["Games"]}
        taken = [each for verdict, each in judged if verdict == "take" and each.sheet == "Games"]
        self._added = [self._theirs[each.new_row] for each in taken if each.kind == "added"]
        #: My rows that take their name from their copy, those that take their Status, and those that they deleted.
        self._renamed = {each.old_row for each in taken if _is_naming(each)}
        self._restated = {each.old_row for each in taken if each.header == "Status"}
        self._voided = {each.old_row for each in taken if each.kind == "removed"}
        #: My rows that were to change in the first two ways, but cannot.
        self._staying: set[int] = set()
        while blocked := self._blocked():
            self._staying |= blocked

    def _will_stand(self, row: int) -> _Standing:
        (name, is_void), is_free = _standing(self._mine[row]), row not in self._staying
        if is_free and row in self._renamed:
            name = unique_name(self._partners[row])
        if is_free and row in self._restated:
            is_void = _standing(self._partners[row])[1]
        return name, is_void or row in self._voided

    def _is_as_in_theirs(self, row: int) -> bool:
        return row in self._partners and self._will_stand(row) == _standing(self._partners[row])

    def _blocked(self) -> set[int]:
        """My rows that would come to stand beside a namesake."""
        changing = {
            row for row in self._renamed | self._restated if self._will_stand(row) != _standing(self._mine[row])
        }
        namesakes = defaultdict(list)
        for row in self._mine if changing else ():
            namesakes[self._will_stand(row)].append(row)
        clashes = (rows for (name, _), rows in namesakes.items() if name and len(rows) > 1)
        return changing.intersection(
            row for rows in clashes if not all(map(self._is_as_in_theirs, rows)) for row in rows
        )

    def judged(self, judged: Sequence[Judged]) -> list[Judged]:
        """The verdicts, without any that would give a game the name of another."""
        found: list[Judged] = []
        for verdict, each in judged:
            is_stuck = (
                each.sheet == "Games"
                and each.old_row in self._staying
                and (_is_naming(each) or each.header == "Status")
            )
            if verdict == "take" and is_stuck:
                verdict, each = "conflict", each._replace(why="Another of your games would have the same name.")
            is_spare = has_spare_name(each) or has_spare_name(each._replace(old=each.new, new=each.old))
            found.append(("keep" if verdict == "conflict" and is_spare else verdict, each))
        return found

    def spare(self) -> dict[int, str]:
        """The name for each of their new games whose own is taken, by its row. Its what-ifs and reversal follow it."""
        games = [game for game in self._added if isinstance(game, GameRecord)]
        wanted = {game.game.key for game in games if game.game}
        # Of my games that are read whole and keep their names, only those with a wanted name need be looked into.
        rivals = (
            row
            for row, mine in self._mine.items()
            if row in self._renamed or not (isinstance(mine, GameRecord) and mine.game) or mine.game.key in wanted
        )
        held = {self._will_stand(row)[0] for row in rivals if games and not self._is_as_in_theirs(row)} - {None}
        clashing = [game for game in games if not game.role and unique_name(game) in held]
        used = {game_key(game.label) for game in (*self._mine.values(), *self._theirs.values()) if clashing}
        names: dict[int, str] = {}
        for game in clashing:
            name = next(name for name in spare_names(game.label) if game_key(name) not in used)
            used.add(game_key(name))
            names |= {each.row: name for each in games if each is game or (each.role and each.name == game.label)}
        return names
