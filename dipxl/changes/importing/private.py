"""Keeps a player private in the workbook if he is private in a file that is imported.

This is the one thing that an import types into a row which is there already, and only where that has a blank.
"""

from collections.abc import Collection, Iterator, Sequence

from dipxl.changes.importing.earlier_names import EarlierNames
from dipxl.changes.importing.rows import Row
from dipxl.model.columns import ALIASES
from dipxl.model.edits import AddRows, Edit, SetRow
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Refusal
from dipxl.model.words import listing
from dipxl.reading.cells.values import split, text


class PrivateMarks:
    """The Private marks of one file. `arriving` has the players of the games that are added from it."""

    def __init__(self, theirs: Ledger, mine: Ledger, arriving: Collection[str], earlier: EarlierNames) -> None:
        self._mine, self._arriving = mine, arriving
        names = [name for each in theirs.people.values() if each.is_private for name in each.all_names]
        self._keys = set(map(name_key, (*names, *map(earlier.present, names))))

    def _is_meant(self, name: str, ledger: Ledger) -> bool:
        return not self._keys.isdisjoint(map(name_key, ledger.person(name).all_names))

    def unmarked(self, new_rows: Sequence[Row]) -> list[str]:
        """The names that the workbook has or gets of those players, and that neither it nor a new row makes private."""
        if not self._keys:
            return []
        marked = (row.values for row in new_rows if "Private" in row.values)
        covered = {name_key(name) for row in marked for name in (text(row["Player"]), *split(row.get(ALIASES)))}
        seated = (player for game in self._mine.games for player in game.players)
        return [
            name
            for name in dict.fromkeys((*self._mine.players, *seated, *self._arriving))
            if self._is_meant(name, self._mine)
            and not self._mine.person(name).is_private
            and name_key(name) not in covered
            and not self._says_no(name)
        ]

    def _says_no(self, name: str) -> bool:
        player, workings = self._mine.players.get(name), self._mine.workings.get("Players")
        column = workings.columns.get("Private") if workings else None
        return bool(player and workings and column is not None and text(workings.cell(player.spot.row, column)))

    def edits(self, names: Sequence[str]) -> Iterator[Edit]:
        """The edits that make some `unmarked` names private."""
        for name in names:
            if player := self._mine.players.get(name):
                yield SetRow("Players", player.spot.row, {"Private": "yes"})
            else:
                yield AddRows("Players", [{"Player": name, "Private": "yes"}])

    def check(self, after: Ledger, file: str) -> None:
        """Raises Refusal if games would come in of a player who is private in the file, and not in the workbook."""
        arriving = set(map(name_key, self._arriving)) if self._keys else ()
        seated = dict.fromkeys(player for game in after.games for player in game.players) if arriving else ()
        names = (name for name in seated if name_key(name) in arriving and self._is_meant(name, after))
        if shown := [name for name in names if not after.person(name).is_private]:
            raise Refusal(
                f"{file} marks {listing(shown)} as Private, and your Players does not, so nothing was imported. Type "
                "yes under Private in your workbook or, if that is out of date, clear the mark in the file."
            )
