"""Which lists, events, games and players the site has, with a number and a link for each."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from dipxl.events.event import Event
from dipxl.events.finding import listed_events, other_events
from dipxl.model.games import UNKNOWN, Game
from dipxl.model.links import fingerprint, slug
from dipxl.model.problems import stopping
from dipxl.publishing.circuit_sections import sound_tournaments
from dipxl.publishing.edition import Edition
from dipxl.publishing.privacy import in_order_of_arrival
from dipxl.rating.order import in_order
from dipxl.rating.standings import Standings

#: Anything that JSON can hold.
JsonObject = Any
#: The number of a player who has no page, or of a game or an event that the site does not have.
NONE = -1

_NUMBERED = re.compile(r" \([0-9]+\)$")


def told_apart(links: Iterable[str]) -> list[str]:
    """Makes links unique. The first of several alike stays as it is, and the next gets `~2`, which no slug has."""
    seen: Counter[str] = Counter()
    apart = []
    for link in links:
        seen[link] += 1
        apart.append(f"{link}~{seen[link]}" if seen[link] > 1 else link)
    return apart


def _events(standings: Standings) -> list[Event]:
    if stopping(standings.ledger.problems, "League"):
        return []
    events = [*listed_events(standings), *other_events(standings)]
    return [event for event in events if any(game.players for game in event.games)]


def event_name(event: Event) -> str:
    """Returns what the site calls an event. The games with no Event make one league together."""
    return event.name or "League"


def _game_link(game: Game) -> str:
    """Returns a game's link, which includes its event and round if another game may have the same name."""
    link = slug(game.name)
    if game.event and not game.boardman and not link.startswith(slug(game.event)):
        link = slug(f"{game.event} {game.round} {game.name}")
    return f"{link}-reversal" if game.status == "reversal" else link


class Index:
    """The index numbers the site's games, players and events, and gives each a link.

    It has each game that a list rates or an event has, and each player who is in such a game or has a rating.
    """

    def __init__(self, edition: Edition) -> None:
        self.editions = [edition, *edition.further.values()]
        self.standings = edition.standings
        self.ledger = ledger = edition.standings.ledger
        self.events = _events(edition.standings)
        self.event_links = told_apart(slug(event_name(event)) for event in self.events)
        self.tournaments = sound_tournaments(edition.standings)
        self.event_at = {game.row: at for at, event in enumerate(self.events) for game in event.games}

        selections = [each.standings.selection for each in self.editions]
        #: The game that each reversal takes back, by the reversal's row.
        self.reversed_by = {row: game for each in selections for row, game in each.reversed_by.items()}
        #: The rows of the games that some list counts.
        self.counted = {game.row for each in selections for game in each.games}
        rows = {game.row for each in selections for game in each.steps}
        rows.update(game.row for event in self.events for game in event.games if game.players)
        self.games = in_order([game for game in ledger.games if game.row in rows], ledger.settings.order)
        self.game_at = {game.row: at for at, game in enumerate(self.games)}
        self.game_links = told_apart(map(_game_link, self.games))

        known = {player for game in self.games for player in game.players} - {UNKNOWN}
        known.update(edition.standings.ladder.players(), *(each.standings.ratings for each in self.editions))
        known.update(each.player for tournament in self.tournaments for each in tournament.placings)
        known.update(player for event in self.events for player in event.byes)
        self.players = [player for player in in_order_of_arrival(ledger) if player in known]
        self.player_at = {player: at for at, player in enumerate(self.players)}
        seat_links = self._seat_links()
        self.player_links = told_apart(
            seat_links.get(player, [slug(player)])[0] if self._is_linked_by_seat(player) else slug(player)
            for player in self.players
        )
        #: The player whom an earlier issue may have had under another link, by that link's fingerprint.
        self.other_links = {
            link: at
            for at, player in reversed(list(enumerate(self.players)))
            for link in self._earlier_links(player, seat_links.get(player, []))
        }

    def number(self, player: str) -> int:
        return self.player_at.get(player, NONE)

    def _is_linked_by_seat(self, player: str) -> bool:
        """True for a player who is shown by initials, with a namesake's number, or by a name that was another's.

        Those may pass from one player to another, but a seat in a game stays his.
        """
        person = self.ledger.person(player)
        return person.is_private or person.is_second_bearer or bool(_NUMBERED.search(player))

    def _seat_links(self) -> dict[str, list[str]]:
        """Returns a link for each seat of each player who is linked by one, or may once have been."""
        links: dict[str, list[str]] = {}
        stems = {
            player: [slug(_NUMBERED.sub("", name)) for name in (player, *self.ledger.person(player).former_names)]
            for player in self.players
            if self._is_linked_by_seat(player) or self.ledger.person(player).ids
        }
        for game, link in zip(self.games, self.game_links, strict=True):
            for power, seat in enumerate(game.seats if stems else ()):
                for player in (stint.player for stint in seat if stint.player in stems):
                    links.setdefault(player, []).extend(f"{stem}.{link}.{power + 1}" for stem in stems[player])
        for player in (player for player in stems if self.ledger.person(player).is_second_bearer):
            links.setdefault(player, []).append(f"{stems[player][0]}.2")  # He may have had no game.
        return links

    def _earlier_links(self, player: str, seat_links: list[str]) -> list[str]:
        """Returns the fingerprint of each link that an earlier site may have had for a player.

        A private player has no aliases here, and only initials for former names, so no guess at his name is confirmed.
        """
        listed, person = self.ledger.players.get(player), self.ledger.person(player)
        own = [player] if seat_links and not person.is_second_bearer else []
        links = map(slug, (*(listed.aliases if listed else ()), *person.former_names, *own))
        return [*map(fingerprint, (*links, *seat_links)), *person.former_links]
