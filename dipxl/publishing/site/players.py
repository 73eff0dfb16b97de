"""What a player's page adds to his games: his record by power, his victory tour, whom he meets, and certificates.

These count every game that some list counts, and go by who is rated for each power.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dipxl.model.games import Game
from dipxl.model.powers import POWERS
from dipxl.publishing.site.certificates import certificates
from dipxl.publishing.site.circuits import tournaments_by_player
from dipxl.publishing.site.index import Index, JsonObject

_MOST_MET = 6
_OTHER_MAPS, _NO_POWER = "Other maps", "Not recorded"

#: The games in which a player is rated, each with his power.
Career = Sequence[tuple[Game, int]]


def _row_for(game: Game, power: int) -> str:
    if game.map.has_usual_powers:
        return POWERS[power]
    return _OTHER_MAPS if game.map.is_variant else _NO_POWER


def _by_power(career: Career) -> list[JsonObject]:
    """Returns a player's games, wins, draws and losses with each power that he has played, and then with all."""
    tallies: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for game, power in career:
        column = 2 if power not in game.sharers else int(len(game.sharers) > 1)
        tallies[_row_for(game, power)][column] += 1
        tallies["All"][column] += 1
    rows = (*POWERS, _OTHER_MAPS, _NO_POWER, "All")
    return [[row, sum(tallies[row]), *tallies[row]] for row in rows if row in tallies]


def _tour(career: Career) -> dict[str, Game]:
    """Returns a player's first win with each of the usual powers, in the order won."""
    tour: dict[str, Game] = {}
    for game, power in career:
        if game.sharers == (power,) and game.map.has_usual_powers:
            tour.setdefault(POWERS[power], game)
    return tour


def _most_met(player: str, career: Career, index: Index) -> list[JsonObject]:
    """Returns a player's most frequent opponents. Of those met equally often, the most recent come first."""
    met = Counter([other for game, _ in reversed(career) for other in game.rated if other and other != player])
    return [[index.number(other), games] for other, games in met.most_common(_MOST_MET)]


def player_pages(index: Index) -> list[JsonObject]:
    """Returns what each player's page adds to his games, in the order of the players' numbers."""
    careers: dict[str, list[tuple[Game, int]]] = {player: [] for player in index.players}
    for game in index.games:
        for power, player in enumerate(game.rated if game.row in index.counted else ()):
            if player:
                careers[player].append((game, power))
    tours = {player: _tour(career) for player, career in careers.items()}
    earned = certificates(index, tours)
    placed = tournaments_by_player(index)
    return [
        {
            "powers": _by_power(career),
            "tour": [
                [power, index.game_at[tours[player][power].row] if power in tours[player] else None] for power in POWERS
            ],
            "met": _most_met(player, career, index),
            "certificates": earned.get(player, []),
            "tournaments": placed.get(player, []),
        }
        for player, career in careers.items()
    ]
