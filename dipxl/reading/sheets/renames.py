"""This module knows the players of an issue by their seats, whatever they have been called since.

An earlier name is one of today's players renamed if he now has most of the seats that it had, and neither of the two
names has a seat that was its own. A seat that went to someone who was there already is a correction, and does not
count. One seat alone may just as well be a correction, so it takes names that are alike, a name that has passed to a
namesake, or a private player, for whom a rename is the safer reading. The lineage goes by the same rule.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import eq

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


def renamed_by_seats(
    tables: Iterable[tuple[Sequence[str], Sequence[str]]],
    is_gone: Callable[[str], bool],
    is_private: Callable[[str], bool],
) -> dict[str, str]:
    """Returns today's name for each name that was changed. `tables` has each game's seats as they were and are."""
    kept: set[str] = set()
    reseated: set[str] = set()
    successors: dict[str, Counter[str]] = defaultdict(Counter)
    for was, now in tables:
        if was == now:
            kept.update(was)
            continue
        arrived = [each for each in now if each not in was]
        is_one_for_one = len(arrived) == 1 and sum(each not in now for each in was) == 1
        for before, after in zip(was, now, strict=False):
            successor = arrived[0] if is_one_for_one and before not in now else after
            if before == after:
                kept.add(before)
            elif before and successor and successor != UNKNOWN:
                successors[before][successor] += 1
            if before in now and not _are_namesakes(before, after):
                reseated.add(before)
    # Someone who is still at the table has only changed his power, unless all his seats have gone to one other name.
    kept.update(name for name in reseated if len(votes := successors.get(name, Counter())) != 1 or votes.total() < 2)
    # A plain name that a namesake has taken over is no longer its first bearer's.
    vacated = {without_id(name) for name, votes in successors.items() if without_id(name) in votes}
    renamed = {}
    for name, votes in successors.items():
        [(likeliest, seats)] = votes.most_common(1)
        free = Counter({each: number for each, number in votes.items() if each not in kept})
        if name in kept:
            continue
        if is_gone(name) and is_private(likeliest) and 2 * seats > votes.total():
            renamed[name] = likeliest
        elif free and 2 * max(free.values()) > free.total() and 2 * free.total() >= votes.total():
            [(successor, _)] = free.most_common(1)
            is_likely = name in vacated or are_alike(name, successor) or (is_gone(name) and is_private(name))
            if votes.total() > 1 or is_likely:
                renamed[name] = successor
    return renamed


class Renames:
    """Recognises the names on Published, and remembers what it has found."""

    def __init__(self, games: Sequence[Game], players: Mapping[str, Player], roster: Roster) -> None:
        self._games, self._players, self._roster = games, players, roster
        #: The names under which each of today's players was published, where they were not his name of today.
        self.former: dict[str, list[str]] = defaultdict(list)
        #: Who bore each name when it was first published.
        self._first_bearers: dict[str, str] = {}
        self._looked_into: set[tuple[str, bool]] = set()

    @cached_property
    def _entries(self) -> list[Entry]:
        return [entry(game) for game in self._games if game.sharers]

    @cached_property
    def _seated(self) -> set[str]:
        return {player for game in self._games for player in game.players}

    @cached_property
    def _tables(self) -> dict[str, list[tuple[str, ...]]]:
        """Who is rated at each power, in the games of each name."""
        tables = defaultdict(list)
        for game in self._games:
            tables[game.name].append(game.rated)
        return tables

    def _note(self, old: str, new: str) -> None:
        if not _are_namesakes(old, new) and old not in self.former[new]:
            self.former[new].append(old)

    def shown(self, published: str) -> str:
        """Returns today's spelling of a published name. One that has since become an alias is a former name too."""
        if (name := self._roster.shown(published)) != published:
            self._note(published, name)
        return name

    def is_in_doubt(self, games: Mapping[str, float], tables: Iterable[tuple[str, Sequence[str]]]) -> bool:
        """True if an issue has a name that may not be its bearer's of today, so that it must be `recognised`.

        `games` has how many each name had played. A name is looked into when it is new, and again when it has more
        than one. `tables` has each game's name and seats, the latest first, and is read only as far as is needed.
        """
        new = {(name, played > 1) for name, played in games.items()} - self._looked_into
        self._looked_into |= new
        doubted = {name for name, _ in new}
        for game, seats in tables if new else ():
            for today in self._tables.get(game, ()):
                doubted.difference_update(compress(seats, map(eq, seats, today)))
            if not doubted:
                self._first_bearers = {name: name for name, _ in new} | self._first_bearers
                break
        return bool(doubted)

    def _is_private(self, name: str) -> bool:
        listed = self._players.get(name)
        return bool(listed and (listed.private or any(map(is_checksum, listed.aliases))))

    def _by_seats(self, entries: Sequence[Entry]) -> dict[str, str]:
        today = {(each.name, each.rated) for each in self._entries}
        if all((each.name, each.rated) in today or each.result == "reversal" for each in entries):
            return {}
        places = new_places(entries, self._entries).items()
        tables = ((entries[old].rated, self._entries[new].rated) for old, new in places)
        return renamed_by_seats(tables, lambda name: name not in self._seated, self._is_private)

    def _by_opening_ratings(self, lines: Sequence[Line]) -> dict[str, str]:
        """Recognises those who had had no game, each by opening figures that only one other name has now.

        A name that is still in use counts only if it was exchanged with another, since its figure may have been mended.
        """
        players, met = self._players, self._roster.first_met
        lost = {
            line.player: line
            for line in lines
            if not line.games and (line.player not in players or players[line.player].opening_rating != line.rating)
        }
        if not lost:
            return {}
        settled = {line.player for line in lines} - lost.keys()
        free = [each for each in players.values() if each.name not in settled]
        renamed = {}
        for name, line in lost.items():
            alike = [each for each in free if each.opening_rating == line.rating]
            if len(alike) > 1:
                alike = [each for each in alike if are_alike(name, each.name) or each.opening_peak == line.peak]
            if len(alike) == 1 and (name not in met or alike[0].name in lost):
                renamed[name] = alike[0].name
        return renamed

    def recognised(self, lines: Sequence[Line], entries: Sequence[Entry]) -> dict[str, str]:
        """Returns today's name for each player of one issue's list who has another now. Call it oldest issue first."""
        renamed = self._by_opening_ratings(lines) | self._by_seats(entries)
        for line in lines:
            if line.player in renamed or line.player in self._roster.first_met:
                self._first_bearers.setdefault(line.player, renamed.get(line.player, line.player))
        for old, new in renamed.items():
            self._note(old, new)
        return renamed

    def second_bearers(self) -> list[str]:
        """Returns the players whose names were first published as others'."""
        met = self._roster.first_met
        return [
            old
            for old, new in self._first_bearers.items()
            if old != new and old in met and old in self.former.get(new, ())
        ]

    def displaced(self) -> list[str]:
        """Returns the id of each player who was published under his plain name, which a namesake has now taken."""
        moved = {new for old, new in self._first_bearers.items() if old != new and old == without_id(new)}
        return [player_id for player_id, name in self._roster.by_id.items() if name in moved]
