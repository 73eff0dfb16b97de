"""The names that players are sent: initials for a private player, and no id after a namesake's name.

The Ledger is renamed and rated again, so no bulletin is made from anything that holds a private name. No rating, rank
or score depends on a name. Only the order of equals does, and that then follows the initials.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from dipxl.model.games import Game
from dipxl.model.ledger import Issue, Ledger, Person, Player
from dipxl.model.mentions import NameFinder, forms_of, is_distinctive, letters_of
from dipxl.model.names import name_key, surname, without_brackets, without_id
from dipxl.model.powers import POWERS
from dipxl.model.problems import BULLETINS, DataError, Spot, stopping
from dipxl.publishing.omissions import without_faulty_events
from dipxl.rating.order import in_order
from dipxl.rating.standings import Standings

#: These parts of a Ledger say how its sheets were read, and no bulletin is made from them.
_NOT_RENAMED = ("layout", "workings", "setting_spots", "problems")
#: The fields of any record that hold a player's name, and those that hold sentences and so are never numbered.
_PLAYER_FIELDS = ("player", "players")
_PROSE_FIELDS = ("keeper", "contact", "editorial", "reasons", "reason", "subject", "was", "now")


def initials(name: str) -> str:
    """Returns `A. A.` for Ann Able, and for Able, Ann."""
    name = without_brackets(without_id(name)) or name
    before, comma, after = name.partition(",")
    if comma and surname(name) == before:
        name = f"{after} {before}"
    letters = (next(filter(str.isalnum, word), "") for word in name.split())
    return " ".join(f"{letter.upper()}." for letter in letters if letter) or "Anon."


def in_order_of_arrival(ledger: Ledger) -> list[str]:
    """Returns everyone, in an order that later games leave alone: by opening figures, by first game, then the rest."""
    opened = [each for each in ledger.players.values() if each.opening_rating is not None or each.opening_ladder]
    # Players is often in the order of the alphabet, which would hint at a private name.
    opened.sort(key=lambda each: (each.opening_rating or 0, each.opening_peak or 0, each.opening_ladder or 0))
    opening = (each.name for each in opened)
    played = (player for game in in_order(ledger.games, ledger.settings.order) for player in game.players)
    issues = [each for issue in ledger.issues for each in (issue, *issue.lists.values())]
    published = (line.player for issue in issues for line in issue.lines)
    return list(dict.fromkeys((*opening, *played, *ledger.tournaments.placed, *ledger.players, *published)))


def _new_names(wanted: Mapping[str, str], everyone: list[str]) -> dict[str, str]:
    """Returns the name that each player is `wanted` to have. Of two alike, the later is numbered: `A. A. (2)`."""
    taken = {name_key(name) for name in everyone if name not in wanted}
    names: dict[str, str] = {}
    turns: Counter[str] = Counter()
    for name, plain in wanted.items():
        for turn in count(turns[plain] + 1):
            names[name], turns[plain] = f"{plain} ({turn})" if turn > 1 else plain, turn
            if name_key(names[name]) not in taken:
                break
        taken.add(name_key(names[name]))
    return names


def _keys(person: Person, least_words: int = 1) -> list[str]:
    """Returns the keys by which a person's names are looked for in a text."""
    names = (name for name in person.all_names if len(without_id(name).split()) >= least_words)
    return sorted(filter(is_distinctive, {key for name in names for key in forms_of(name)}))


class Renaming:
    """A renaming makes the Ledger that players may see from the keeper's."""

    def __init__(self, ledger: Ledger) -> None:
        private = [each for each in ledger.people.values() if each.is_private and not each.checksums]
        everyone = list(dict.fromkeys((*in_order_of_arrival(ledger), *(each.name for each in private))))
        whole_names = NameFinder({key: initials(each.name) for each in private for key in _keys(each, 2)})
        # Whoever was a private player's namesake is known to be someone else, even after she has taken another name.
        aliases = (alias for each in ledger.players.values() if each.private for alias in each.aliases)
        namesakes = {name_key(without_id(name)) for name in aliases if without_id(name) != name}
        wanted = {}
        for name in everyone:
            if ledger.person(name).is_private and not ledger.person(name).checksums:
                wanted[name] = initials(name)
            elif name in ledger.players or ledger.person(name).ids or name_key(name) in namesakes:
                wanted[name] = without_id(name)
            else:  # A private name may be part of another, such as a team's.
                wanted[name] = whole_names.replaced(without_id(name))
        #: The public name of each player who needs one.
        self.names = _new_names({name: new for name, new in wanted.items() if new != name}, everyone)
        sought = {key: self.names.get(each.name, each.name) for each in private for key in _keys(each)}
        sought |= {key: self.names.get(each.name, each.name) for each in private for key in each.former_checksums}
        sought |= ledger.forgotten
        # What is shown of a forgotten player must not lead back to him, so his former names are private too.
        sought |= {
            key: each.name
            for each in ledger.people.values()
            if each.checksums
            for key in _keys(each._replace(name="", spellings=()))
        }
        public = [self._name(name) for name in everyone]
        #: Finds the names that no file for players may hold. One that a public player also bears cannot be among them.
        self.private_names = NameFinder(sought, public)
        with_ids = {letters_of(name): new for name, new in self.names.items() if without_id(name) != name}
        self._in_titles = NameFinder(sought | with_ids, (name for name in public if letters_of(name) not in sought))
        self._titles: dict[str, str] = {}
        self._turns: Counter[str] = Counter()

    def text(self, text: str) -> str:
        """Returns any text with initials for each private name in it."""
        return self._in_titles.replaced(text)

    def title(self, text: str) -> str:
        """Returns a game's, event's, team's or list's name, with initials for any private name in it.

        Two titles that would become the same are numbered, so that they stay apart.
        """
        new = self.text(text)
        if new == text:
            return text
        key = name_key(text)
        if key not in self._titles:
            self._turns[name_key(new)] += 1
            turn = self._turns[name_key(new)]
            self._titles[key] = f"{new} ({turn})" if turn > 1 else new
        return self._titles[key]

    def _name(self, name: str) -> str:
        return self.names.get(name, name)

    def _renamed(self, value: Any, field: str = "") -> Any:
        """Returns any part of a Ledger with all its text renamed, so that a new kind of record needs no code here."""
        match value:
            case str() if field in _PLAYER_FIELDS:
                return self.names.get(value) or self.private_names.replaced(value)
            case str():
                return self.text(value) if field in _PROSE_FIELDS else self.title(value)
            case Spot():
                return value
            case tuple() if hasattr(value, "_fields"):
                return type(value)(*map(self._renamed, value, value._fields))
            case tuple() | list() | set() | frozenset():
                return type(value)(self._renamed(each, field) for each in value)
            case Mapping():
                return dict(self._item(key, each, field) for key, each in value.items())
        return value

    def _item(self, key: object, value: object, field: str) -> tuple[object, object]:
        """Returns an item of a mapping renamed. A record that is filed under its name's key stays so."""
        new = self._renamed(value, field)
        if hasattr(value, "name") and key == name_key(value.name):
            return name_key(new.name), new
        return self._name(key) if isinstance(key, str) else key, new

    def _game(self, game: Game) -> Game:
        if not self.names.keys().isdisjoint(game.players):
            seats = (tuple(each._replace(player=self._name(each.player)) for each in seat) for seat in game.seats)
            game = game._replace(seats=tuple(seats), rated=tuple(map(self._name, game.rated)))
        titles: dict[str, Any] = {
            field: self.title(value)
            for field, value in zip(game._fields, game, strict=True)
            if value and isinstance(value, str) and field != "status"
        }
        return game._replace(**titles, map=self._renamed(game.map) if game.map.is_variant else game.map)

    def _player(self, player: Player, person: Person) -> Player:
        """Returns a row of Players. No guess at a private name can be confirmed from any alias that it keeps."""
        if person.is_private or person.checksums:
            player = player._replace(aliases=(), sort_as="")
        aliases = tuple(each for each in player.aliases if not self._in_titles.first_in(each))
        return player._replace(name=self._name(player.name), aliases=aliases)

    def _person(self, person: Person) -> Person:
        former = () if person.checksums else person.former_names
        former = tuple(map(initials if person.is_private else self.text, former))
        links = () if person.is_private or person.checksums else person.former_links
        person = person._replace(spellings=(), checksums=(), former_checksums=())
        return person._replace(name=self._name(person.name), former_names=former, former_links=links)

    def _issue(self, issue: Issue, list_keys: dict[str, str]) -> Issue:
        entries = (
            each._replace(
                name=self.title(each.name),
                rated=tuple(map(self._name, each.rated)),
                powers=each.powers if each.powers == POWERS else self._renamed(each.powers),
                result=each.result if each.powers == POWERS else self.text(each.result),
            )
            for each in issue.entries
        )
        rest: Issue = self._renamed(issue._replace(lines=(), entries=(), lists={}))
        return rest._replace(
            lines=tuple(line._replace(player=self._name(line.player)) for line in issue.lines),
            entries=tuple(entries),
            system=issue.system,
            rules=issue.rules,
            lists={list_keys.get(key, key): self._issue(each, {}) for key, each in issue.lists.items()},
        )

    def ledger(self, ledger: Ledger) -> Ledger:
        list_keys = {name_key(each.name): name_key(self.title(each.name)) for each in ledger.lists}
        list_names = {each.name: self.title(each.name) for each in ledger.lists}
        players = (self._player(each, ledger.person(each.name)) for each in ledger.players.values())
        parts: dict[str, Any] = {
            "games": tuple(map(self._game, ledger.games)),
            "players": {player.name: player for player in players},
            "people": {person.name: person for person in map(self._person, ledger.people.values())},
            "issues": tuple(self._issue(issue, list_keys) for issue in ledger.issues),
            "what_ifs": (),
            "applicants": (),
            "lapsed": frozenset(map(self._name, ledger.lapsed)),
        }
        others = (field for field in ledger._fields if field not in parts and field not in _NOT_RENAMED)
        parts |= {field: self._renamed(getattr(ledger, field), field) for field in others}
        problems = (
            each._replace(stops=list_names[each.stops]) if each.stops in list_names else each
            for each in ledger.problems
        )
        return ledger._replace(**parts, problems=tuple(problems))


class Public(NamedTuple):
    """A list as players may see it, with the renaming that made it."""

    standings: Standings
    renaming: Renaming


def for_players(standings: Standings) -> Public:
    """Returns the same list under the names that players may see, and without any event that has an error.

    Raises DataError while it is in doubt who is private.
    """
    if errors := stopping(standings.ledger.problems, BULLETINS):
        raise DataError(errors)
    ledger = without_faulty_events(standings.ledger)
    renaming = Renaming(ledger)
    if renaming.names or renaming.private_names:
        ledger = renaming.ledger(ledger)
    return Public(standings if ledger is standings.ledger else Standings(ledger), renaming)
