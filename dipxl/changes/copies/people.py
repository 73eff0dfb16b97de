"""Who is who in two copies, and how two rows of Players or Applicants differ."""

from dipxl.changes.copies.difference import Kind, kind_of, shown
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.columns import ALIASES
from dipxl.model.ledger import Ledger, Player
from dipxl.model.names import name_key


def spellings(player: Player) -> dict[str, str]:
    """A player's name and aliases, by their keys."""
    return {name_key(spelling): spelling for spelling in (player.name, *player.aliases)}


class People:
    """Reads names through the aliases of both copies. Where those disagree, the old copy's count."""

    def __init__(self, old: Ledger, new: Ledger) -> None:
        self._person: dict[str, str] = {}
        for player in (*old.players.values(), *new.players.values()):
            keys = list(spellings(player))
            person = next((self._person[key] for key in keys if key in self._person), keys[0])
            for key in keys:
                self._person.setdefault(key, person)

    def key(self, name: str) -> str:
        """A key that is the same for every spelling of one person."""
        key = name_key(name)
        return self._person.get(key, key)


class Person(ComparedRecord):
    """A row of Players or Applicants, compared by what it was read as."""

    def kind(self, header: str, new: ComparedRecord) -> Kind | None:
        one, other = (each.copy.people[self.sheet].get(each.row) for each in (self, new))
        if header in ("Player", ALIASES) and isinstance(one, Player) and isinstance(other, Player):
            was, now = spellings(one).keys(), spellings(other).keys()
            is_same = name_key(one.name) == name_key(other.name) if header == "Player" else was == now
            return None if is_same else "cleared" if now < was else "changed" if header == "Player" else "filled"
        attribute = header.lower().replace(" ", "_")
        is_read = header in self.records.workings.columns or header in new.records.workings.columns
        if not (one and other and is_read and hasattr(one, attribute)):
            return super().kind(header, new)
        if header == "Player" and isinstance(one[0], str) and name_key(one[0]) == name_key(other[0]):
            return None
        is_same = getattr(one, attribute) == getattr(other, attribute)
        return None if is_same else kind_of(shown(self.cell(header)), shown(new.cell(header)))
