"""This module knows the players of an issue by their seats, whatever they have been called since.

A published name is one of today's players renamed if he now has most of the seats that it had, and neither of the two
names has a seat that was its own. One seat alone may just as well be a correction, so it takes names that are alike, or
a private player, for whom a rename is the safer reading.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from dipxl.model.entries import entry, new_places
from dipxl.model.games import UNKNOWN, Game
from dipxl.model.ledger import Entry, Line, Player
from dipxl.model.mentions import is_checksum, letters_of
from dipxl.model.names import name_key, without_id
from dipxl.reading.cells.slips import is_one_slip
from dipxl.reading.sheets.roster import Roster


def _are_namesakes(one: str, other: str) -> bool:
    return name_key(without_id(one)) == name_key(without_id(other))


def are_alike(one: str, other: str) -> bool:
    """True if two names differ only in accents, punctuation, the order of their words, or by one slip."""
    ours, theirs = (sorted(map(letters_of, without_id(name).replace(",", " ").split())) for name in (one, other))
    return ours == theirs or is_one_slip(letters_of(one), letters_of(other))


class Renames:
    """Recognises the names on Published, and remembers what it has found."""

    def __init__(self, games: Sequence[Game], players: Mapping[str, Player], roster: Roster) -> None:
        self._games, self._players, self._roster = games, players, roster
        #: The names under which each of today's players was published, where they were not his name of today.
        self.former: dict[str, list[str]] = defaultdict(list)
        #: Who bore each name when it was first published, for the names that were looked into.
        self._first_bearers: dict[str, str] = {}

    @cached_property
    def _entries(self) -> list[Entry]:
        return [entry(game) for game in self._games if game.sharers]

    @cached_property
    def _seated(self) -> set[str]:
        return {player for game in self._games for player in game.players}

    @cached_property
    def _shared_names(self) -> set[str]:
        return {name_key(without_id(name)) for name in self._roster.by_id.values() if without_id(name) != name}

    def is_in_doubt(self, name: str) -> bool:
        """True for a published name that nobody plays under now, or that two do, until it has been looked into."""
        if name in self._first_bearers:
            return False
        is_opened = name in self._players and self._players[name].opening_rating is not None
        is_shared = bool(self._shared_names) and name_key(name) in self._shared_names
        return is_shared or not (name in self._seated or is_opened)

    def _is_private(self, name: str) -> bool:
        listed = self._players.get(name)
        return bool(listed and (listed.private or any(map(is_checksum, listed.aliases))))

    def _by_seats(self, entries: Sequence[Entry]) -> dict[str, str]:
        today = {(each.name, each.rated) for each in self._entries}
        if all((each.name, each.rated) in today or each.result == "reversal" for each in entries):
            return {}
        kept: set[str] = set()
        successors: dict[str, Counter[str]] = defaultdict(Counter)
        for old, new in new_places(entries, self._entries).items():
            was, now = entries[old].rated, self._entries[new].rated
            for before, after in zip(was, now, strict=False):
                if before == after or (before in now and not _are_namesakes(before, after)):
                    kept.add(before)
                elif before and after and after != UNKNOWN:
                    successors[before][after] += 1
        renamed = {}
        for name, votes in successors.items():
            [(successor, seats)] = votes.most_common(1)
            is_gone = name not in self._seated
            is_plain = seats > 1 or are_alike(name, successor) or (is_gone and self._is_private(name))
            is_safer = is_gone and self._is_private(successor)
            if name not in kept and 2 * seats > votes.total() and (is_safer or (is_plain and successor not in kept)):
                renamed[name] = successor
        return renamed

    def _by_opening_ratings(self, lines: Sequence[Line]) -> dict[str, str]:
        """Recognises those who have had no game, each by an opening rating that only one newcomer has."""
        gone = [line for line in lines if not line.games and line.player not in self._roster.first_met]
        published = {line.player for line in lines} if gone else self._players.keys()
        new = [each for name, each in self._players.items() if name not in published]
        alike = {line.player: [each.name for each in new if each.opening_rating == line.rating] for line in gone}
        return {name: found[0] for name, found in alike.items() if len(found) == 1}

    def recognised(self, lines: Sequence[Line], entries: Sequence[Entry]) -> dict[str, str]:
        """Returns today's name for each player of one issue's list who has another now. Call it oldest issue first."""
        renamed = self._by_opening_ratings(lines) | self._by_seats(entries)
        for name in filter(self.is_in_doubt, [line.player for line in lines]):
            self._first_bearers[name] = renamed.get(name, name)
        for old, new in renamed.items():
            if not _are_namesakes(old, new) and old not in self.former[new]:
                self.former[new].append(old)
        return renamed

    def displaced(self) -> list[str]:
        """Returns the id of each player who was published under his plain name, which a namesake has now taken."""
        moved = {new for old, new in self._first_bearers.items() if old != new and old == without_id(new)}
        return [player_id for player_id, name in self._roster.by_id.items() if name in moved]
