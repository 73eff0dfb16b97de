"""Reads a player who was renamed in the workbook under his present name, in a file that still has an earlier one.

A name that is under Also known as needs none of this. Any other is known from an issue, or from what the lineage keeps.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from dipxl.changes.lineage.keeping import Past
from dipxl.model.games import Game
from dipxl.model.ledger import Ledger, Person
from dipxl.model.links import fingerprint, slug
from dipxl.model.mentions import NOBODY, NameFinder, forms_of, is_distinctive
from dipxl.model.names import name_key
from dipxl.model.words import listing

#: What a message has in place of a private player's earlier name.
_UNSAID = "(an earlier name)"


class EarlierNames:
    """The earlier names of a workbook's players, for one file. The lineage is read only if it can matter."""

    def __init__(self, mine: Ledger, past: Past) -> None:
        self._mine, self._past = mine, past
        seated = {player for game in mine.games for player in game.players}
        #: The names that games have today. One that was given up and then taken by another player is his.
        self._in_use = {each for name in seated for each in (name, *mine.person(name).spellings)}
        self._taken = set(map(name_key, self._in_use))
        #: The present name for each earlier one that the file has, by its key.
        self._met: dict[str, str] = {}

    @cached_property
    def _renamed(self) -> list[Person]:
        people = self._past.ledger_with_people().people.values()
        return [each for each in people if (each.former_names or each.former_links) and not each.checksums]

    @cached_property
    def _bearers(self) -> dict[str, set[str]]:
        """The present names of those who once had a name, by the fingerprint that the lineage keeps of it."""
        bearers = defaultdict(set)
        for each in self._renamed:
            for link in (*each.former_links, *map(fingerprint, map(slug, each.former_names))):
                bearers[link].add(each.name)
        return bearers

    def present(self, name: str) -> str:
        """Returns the present name of the one player who had this name. Any other name is returned as it is."""
        if not name or name in self._in_use or not self._bearers or name_key(name) in self._taken:
            return name
        bearers = self._bearers.get(fingerprint(slug(name)), ())
        return self._met.setdefault(name_key(name), min(bearers)) if len(bearers) == 1 else name

    def tell_apart(self, games: Iterable[Game]) -> None:
        """Takes note of a file's games. A name that sits at one board with its supposed successor is someone else's."""
        for game in games:
            for name in game.players:
                if (now := self.present(name)) != name and name_key(now) in map(name_key, game.players):
                    self._taken.add(name_key(name))
                    del self._met[name_key(name)]

    def lines(self) -> Iterator[str]:
        """Yields a sentence on whom the file's names were taken for, without those names."""
        if names := sorted(set(self._met.values()), key=self._mine.filing):
            yield (
                f"The file has an earlier name for {listing(names)}, and was read with the present one. "
                "If that is someone else, give him another name in the file."
            )

    @cached_property
    def _private(self) -> NameFinder:
        if not any(each.private for each in self._mine.players.values()):
            return NOBODY
        private = [each for each in self._renamed if each.is_private]
        keys = (key for each in private for name in each.former_names for key in forms_of(name))
        checksums = (checksum for each in private for checksum in each.former_checksums)
        return NameFinder(dict.fromkeys((*filter(is_distinctive, keys), *checksums), _UNSAID), self._in_use)

    def unsaid(self, message: str) -> str:
        """Returns a message without any earlier name of a private player."""
        return self._private.replaced(message)
