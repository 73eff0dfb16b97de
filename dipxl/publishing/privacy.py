"""The names that players are sent: initials for a private player, and no id after a namesake's name.

The Ledger is renamed and rated again, so no bulletin is made from anything that holds a private name. No rating, rank
or score depends on a name. Only the order of equals does, and that then follows the initials.
"""

import re
from collections import Counter
from itertools import count

from dipxl.model.events import Rules, Tournaments
from dipxl.model.games import Game
from dipxl.model.ledger import Issue, Ledger, Player
from dipxl.model.names import name_key, surname
from dipxl.rating.order import in_order
from dipxl.rating.standings import Standings

_ID = re.compile(r" \((?:ID|no\.) .+\)$")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
#: A spelling of a private name is looked for in titles only if it is this long. A shorter one would match by chance.
_SHORTEST_SOUGHT = 3


def initials(name: str) -> str:
    """Returns `A. A.` for Ann Able, and for Able, Ann."""
    name = _BRACKETS.sub(" ", _ID.sub("", name)).strip() or name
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


def _new_names(ledger: Ledger) -> dict[str, str]:
    """Returns the public name of each player who needs one. Of two alike, the later is numbered: `A. A. (2)`."""
    everyone, wanted = in_order_of_arrival(ledger), {}
    for name in everyone:
        if name in ledger.players and ledger.players[name].private:
            wanted[name] = initials(name)
        elif _ID.search(name):
            wanted[name] = _ID.sub("", name)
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


class Renaming:
    """A renaming makes the Ledger that players may see from the keeper's. `names` has each name that it changes."""

    def __init__(self, ledger: Ledger) -> None:
        self.names = _new_names(ledger)
        spellings = {
            spelling: self.names[player.name]
            for player in ledger.players.values()
            if player.private
            for spelling in (_ID.sub("", player.name), *player.aliases)
            if len(spelling) >= _SHORTEST_SOUGHT
        }
        sought = sorted(spellings, key=len, reverse=True)
        groups = "|".join("(" + r"[\W_]*".join(map(re.escape, each.split())) + ")" for each in sought)
        self._private = re.compile(rf"(?<![^\W_])(?:{groups})(?![^\W\d_])", re.IGNORECASE) if sought else None
        self._instead = [spellings[each] for each in sought]
        self._titles: dict[str, str] = {}
        self._turns: Counter[str] = Counter()

    def title(self, text: str) -> str:
        """Returns a game's, event's, team's or list's name, with initials for any private name in it.

        Two titles that would become the same are numbered, so that they stay apart.
        """
        if not self._private or not self._private.search(text):
            return text
        key = name_key(text)
        if key not in self._titles:
            new = self._private.sub(lambda found: self._instead[(found.lastindex or 1) - 1], text)
            self._turns[name_key(new)] += 1
            turn = self._turns[name_key(new)]
            self._titles[key] = f"{new} ({turn})" if turn > 1 else new
        return self._titles[key]

    def _name(self, name: str) -> str:
        return self.names.get(name, name)

    def _game(self, game: Game) -> Game:
        if not self.names.keys().isdisjoint(game.players):
            seats = (tuple(each._replace(player=self._name(each.player)) for each in seat) for seat in game.seats)
            game = game._replace(seats=tuple(seats), rated=tuple(map(self._name, game.rated)))
        return game._replace(
            name=self.title(game.name),
            event=self.title(game.event),
            round=self.title(game.round),
            board=self.title(game.board),
            variant=self.title(game.variant),
            map=game.map._replace(name=self.title(game.map.name)) if game.map.is_variant else game.map,
            gm=self._name(game.gm),
        )

    def _player(self, player: Player) -> Player:
        if player.private:
            player = player._replace(aliases=(), sort_as="")
        return player._replace(name=self._name(player.name))

    def _issue(self, issue: Issue, list_keys: dict[str, str]) -> Issue:
        return issue._replace(
            name=self.title(issue.name),
            lines=tuple(line._replace(player=self._name(line.player)) for line in issue.lines),
            entries=tuple(
                each._replace(name=self.title(each.name), rated=tuple(map(self._name, each.rated)))
                for each in issue.entries
            ),
            lists={list_keys.get(key, key): self._issue(each, {}) for key, each in issue.lists.items()},
        )

    def _event(self, rules: Rules) -> Rules:
        entrants = (
            each._replace(player=self._name(each.player), team=self.title(each.team)) for each in rules.entrants
        )
        alone = (
            each._replace(player=self._name(each.player), round=self.title(each.round)) for each in rules.scores_alone
        )
        return rules._replace(name=self.title(rules.name), entrants=tuple(entrants), scores_alone=tuple(alone))

    def ledger(self, ledger: Ledger) -> Ledger:
        title, settings = self.title, ledger.settings
        events = map(self._event, ledger.tournaments.events.values())
        list_keys = {name_key(each.name): name_key(title(each.name)) for each in ledger.lists}
        list_names = {each.name: title(each.name) for each in ledger.lists}
        return ledger._replace(
            games=tuple(map(self._game, ledger.games)),
            players={player.name: player for player in map(self._player, ledger.players.values())},
            settings=settings._replace(list_name=title(settings.list_name), latest_issue=title(settings.latest_issue)),
            what_ifs=(),
            applicants=(),
            issues=tuple(self._issue(issue, list_keys) for issue in ledger.issues),
            problems=tuple(
                each._replace(stops=list_names[each.stops]) if each.stops in list_names else each
                for each in ledger.problems
            ),
            tournaments=Tournaments(
                {name_key(rules.name): rules for rules in events},
                tuple(each.renamed(self._name, title) for each in ledger.tournaments.orders),
                tuple(each.renamed(title) for each in ledger.tournaments.circuits),
            ),
            lists=tuple(
                each._replace(
                    name=title(each.name), settings=each.settings._replace(list_name=title(each.settings.list_name))
                )
                for each in ledger.lists
            ),
            further=title(ledger.further),
        )


def for_players(standings: Standings) -> Standings:
    """Returns the same list, under the names that players may see."""
    renaming = Renaming(standings.ledger)
    return Standings(renaming.ledger(standings.ledger)) if renaming.names else standings
