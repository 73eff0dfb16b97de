"""This module keeps the roster: everyone who is named anywhere, and the one spelling by which each is shown.

Where Games has ids, one id is one person under any name. Of namesakes, the one who was first published under the plain
name keeps it, or else the one with the lowest id, so that a newcomer changes nobody's. The others are shown with ids.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from dipxl.model.grid import Cell
from dipxl.model.mentions import is_checksum
from dipxl.model.names import name_key, spaced_key
from dipxl.model.problems import Level, Problem, Spot
from dipxl.model.words import listing, quoted
from dipxl.reading.cells.values import Unreadable, plain


class Roster:
    """A Roster knows every player met so far, under all his spellings. The first spelling met is the one shown."""

    def __init__(self, elders: Collection[str] = ()) -> None:
        #: The ids of those who keep their plain names, whatever ids their namesakes have.
        self.elders = elders
        self._shown: dict[str, str] = {}
        #: The owner of each spelling with its spaces, which can part two whose names differ only by a space.
        self._spaced: dict[str, str] = {}
        #: The keys of all a player's spellings.
        self.keys: dict[str, list[str]] = {}
        #: Where each player was first met, in the order met.
        self.first_met: dict[str, Spot] = {}
        #: The player whom each id stands for.
        self.by_id: dict[str, str] = {}
        #: A note for each spelling that was taken for another with other spaces.
        self.notes: list[Problem] = []

    def find(self, name: str) -> str | None:
        """Return the shown spelling of someone already met, or None for a stranger."""
        if name in self.first_met:
            return name
        known = self._shown.get(name_key(name))
        return known and self._spaced.get(spaced_key(name), known)

    def find_exactly(self, name: str) -> str | None:
        """Return what `find` does, but only for a spelling that has its spaces in the same places."""
        return self._spaced.get(spaced_key(name))

    def shown(self, name: str) -> str:
        """Return the shown spelling, or a stranger's name as it is, without putting him on the roster."""
        return self.find(name) or name

    def spellings(self) -> dict[str, list[str]]:
        """Return the spellings that are read as each player, in lower case."""
        found = defaultdict(list)
        for spelling, player in self._spaced.items():
            found[player].append(spelling)
        return found

    def meet(self, name: str, spot: Spot) -> str:
        """Return the shown spelling. A stranger is put on the roster, under this one."""
        known = self.find(name)
        if not known:
            return self.add(name, spot)
        if known != name and not self.find_exactly(name):
            self.add_spelling(name, known)
            message = (
                f"{quoted(name)} and {quoted(known)} differ only by a space, so they are read as one player. "
                "If they are two, list both on Players."
            )
            self.notes.append(Problem("note", spot, "names that differ by a space", message))
        return known

    def add(self, name: str, spot: Spot) -> str:
        """Put a new player on the roster, even if another's name differs from his only by a space."""
        self.first_met[name] = spot
        self.add_spelling(name, name)
        return name

    def add_spelling(self, spelling: str, player: str) -> None:
        """Give a player another spelling.

        One that is somebody's already stays his, but a Result may still name this player by it.
        """
        key = name_key(spelling)
        self._shown.setdefault(key, player)
        self._spaced.setdefault(spaced_key(spelling), player)
        if key not in self.keys.setdefault(player, []):
            self.keys[player].append(key)


# Players who have ids, or names in two columns.

#: Parts a name's key from its HOMONYME number, in an id made of the two.
NAMESAKE = "\t"
#: Some programs number their players from this id, and others give it to anyone who has none.
ZERO = "0"
_NO_ID = frozenset({"", "-", "?", "n/a", "na", "none", "null", "tbd", "tba", "new", "guest", "unknown"})


def whole_name(first: str, last: str) -> str:
    """Join a first name and a surname, either of which may hold the whole name already."""
    if f" {last} ".casefold() in f" {first} ".casefold() and " " in first:
        return first
    return last if last.casefold().startswith(f"{first} ".casefold()) or not first else f"{first} {last}".strip()


def read_id(cell: Cell) -> str:
    """Return a player's id without leading zeros, or a blank for a cell such as `guest` that gives none."""
    with suppress(Unreadable):
        typed = plain(cell)
        return "" if typed.lower() in _NO_ID else typed.lstrip("0") or ZERO if typed.isdecimal() else typed
    return ""


def namesake_id(name: str, number: Cell) -> str:
    """Return the id that a name and its HOMONYME make together. A blank number is 1."""
    return f"{name_key(name)}{NAMESAKE}{read_id(number).lstrip(ZERO) or 1}"


def with_id(name: str, player_id: str) -> str:
    """Return the name by which a namesake is shown, such as `Ann Able (ID 12)`."""
    _, is_numbered, number = player_id.partition(NAMESAKE)
    return f"{name} (no. {number})" if is_numbered else f"{name} (ID {player_id})"


class NameAndId(NamedTuple):
    """A NameAndId is a player as some row of Games gives him, where it has ids or names in two columns."""

    name: str
    player_id: str
    spot: Spot
    #: The name's second part, if it was typed in two columns.
    surname: str = ""


def lone_surnames(names_and_ids: Sequence[NameAndId]) -> list[NameAndId]:
    """Return those whose surname nobody else has. Players, or an issue, may know such a player by that alone."""
    names = {name_key(each.name): each for each in names_and_ids if each.surname}
    bearers = Counter(name_key(each.surname) for each in names.values())
    return [each for each in names.values() if bearers[name_key(each.surname)] == 1]


def identify(names_and_ids: Sequence[NameAndId], roster: Roster) -> Iterator[Problem]:
    """Put the players who have ids on the roster, and yield what Checks should say.

    Call it when only Players has been read.
    """
    for each in lone_surnames(names_and_ids):
        if (listed := roster.find(each.surname)) and not roster.find(each.name):
            roster.add_spelling(each.name, listed)
    by_id: dict[str, list[NameAndId]] = defaultdict(list)
    for each in names_and_ids:
        if each.player_id:
            by_id[each.player_id].append(each)
    ids = sorted(by_id.keys() - roster.by_id.keys(), key=lambda each: (each not in roster.elders, len(each), each))
    # Players may join two ids by an alias, but each of its spellings stands for one id.
    taken = {name_key(each.name) for player_id in roster.by_id for each in by_id.get(player_id, ())}
    taken.update(map(name_key, roster.by_id.values()))
    # Someone who was forgotten has no namesake, so every id under his new name is his.
    withdrawn = {player for player, his in roster.spellings().items() if any(map(is_checksum, his))}
    for find in (roster.find_exactly, roster.find):
        for player_id in ids:
            for name, _, spot, _ in by_id[player_id]:
                listed = name if name in withdrawn else roster.find(with_id(name, player_id))
                is_free = name_key(name) not in taken or (
                    find == roster.find_exactly and find(name) not in roster.by_id.values()
                )
                if not listed and is_free and (listed := find(name)):
                    taken.add(name_key(name))
                if listed and (holder := roster.by_id.setdefault(player_id, listed)) != listed:
                    message = (
                        f"{listed} has the same id as {holder}, so this row is read as {holder}'s. "
                        "Mend the id, or on Players make one name the other's Also known as."
                    )
                    yield Problem("warning", spot, "ids of two players", message)
        ids = [player_id for player_id in ids if player_id not in roster.by_id]
    # Where the ids do not run on from 0, it may stand for no id, so whatever rests on it is in doubt.
    doubted = ZERO if "1" not in by_id else None
    for player_id in ids:
        name, _, spot, _ = by_id[player_id][0]
        if namesake := roster.find_exactly(name):
            name = with_id(name, player_id)
            message = f"By the id, this is another player than {namesake}, and is shown as {name}. If not, mend the id."
            level: Level = "warning" if doubted and roster.by_id.get(doubted) == namesake else "note"
            yield Problem(level, spot, "namesakes", message)
        roster.by_id[player_id] = roster.add(name, spot)
    for player_id, seen in by_id.items():
        player = roster.by_id[player_id]
        strangers = {spaced_key(each.name): each for each in seen if not roster.find(each.name)}
        for each in seen:
            roster.add_spelling(each.name, player)
        if strangers:
            names = listing(each.name for each in strangers.values())
            message = f"By the id, {player} also played as {names}. They are read as one player."
            level = "note"
            if player_id == doubted:
                level, message = "warning", f"{message} If 0 stands for no id, clear those cells."
            yield Problem(level, next(iter(strangers.values())).spot, "players with several names", message)
