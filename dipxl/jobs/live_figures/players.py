"""This module records the players for Live: their figures before its window, and the spellings that it may trust."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain

from dipxl.jobs.live_figures.window import Window
from dipxl.model import live_record
from dipxl.model.games import UNKNOWN, Game, Stint
from dipxl.model.live_record import BAR
from dipxl.model.names import name_key
from dipxl.model.powers import POWER_OF, POWERS
from dipxl.model.table import Value
from dipxl.rating.standings import Standings
from dipxl.reading.cells.notation import read_seat, typed_seat
from dipxl.reading.cells.result_words import ROLE_OF, SEASONS, SIZE_OF
from dipxl.reading.cells.values import Unreadable, text

#: The keys of what looks like a name in a seat, and is not one.
_NO_NAMES = ("cd", "c.d.", "civildisorder", "sr.", "jr.")
_POWER_KEYS = dict.fromkeys(map(name_key, POWER_OF))
#: A name of these characters alone is cut into words by the formulas as it is by `result_words.tokens_of`.
_PLAIN = r"[\w .,'’-]*[\w.]"


@cache
def _vocabulary() -> str:
    """Return every word that means something in a Result, with a bar on either side."""
    sizes = (f"{size}{word}" for size in SIZE_OF for word in ("way", "ways", "wd", "w", "player", "players", "power"))
    return BAR.join(("", *ROLE_OF, *_POWER_KEYS, *sorted(SEASONS), *sizes, *(f"{size}powers" for size in SIZE_OF), ""))


def _is_like_powers(spelling: str) -> bool:
    """Return True if a Result that names powers could be taken to name a player who is spelled so."""
    words = re.findall(r"\w+", spelling.lower())
    return name_key(spelling) in _POWER_KEYS or all(word in POWER_OF for word in words)


def _is_one_name(spelling: str) -> bool:
    with suppress(Unreadable):
        return bool(spelling.strip(UNKNOWN)) and read_seat(spelling) == (Stint(spelling),)
    return False


class Players:
    """Players holds everyone who is named on Players, or in a game that is rated or being played."""

    def __init__(self, standings: Standings, window: Window) -> None:
        self._standings, self._window, ledger = standings, window, standings.ledger
        #: The ways in which each player is spelled, and the first row that has each. Those on Players have row -1.
        self._spellings: dict[str, dict[str, int]] = defaultdict(dict)
        #: The texts of the window's seats that are more than a name, each with its stints as they are typed.
        self._chains: dict[str, tuple[Stint, ...]] = {}
        #: The rows that settle how a player who is not on Players is shown, where he is spelled in several ways.
        self.pinned: set[int] = set()
        for name, listed in ledger.players.items():
            self._spellings[name] = dict.fromkeys((name, *listed.aliases), -1)
        for game in ledger.games:
            if game.status in ("rated", "playing"):
                self._meet(game)
        self._replayed = standings.history[window.settled :]
        lines = standings.lines
        self._is_whole = len(lines) <= live_record.WHOLE_LIST
        expected = {player for scored in self._replayed for player in scored.players}
        expected.update(line.player for line in lines if self._is_whole)
        self._expected = len(expected)
        self._filed = sorted(self._spellings, key=ledger.filing)
        #: Each player's number, from 1.
        self.numbers = {name: at for at, name in enumerate(sorted(self._filed, key=lambda it: it not in expected), 1)}

    def _meet(self, game: Game) -> None:
        """Note how a game spells its players."""
        sheet, first = self._standings.ledger.layout.workings, self._window.first
        for power, seat in zip(game.map.powers, game.seats, strict=True):
            spot = game.spot(power)
            cell = sheet.cell(spot.row, spot.column)
            typed = seat if len(seat) == 1 and cell == seat[0].player else typed_seat(cell)
            for spelled, stint in zip(typed, seat, strict=True):
                if stint.player != UNKNOWN:
                    ways = self._spellings[stint.player]
                    ways.setdefault(spelled.player, game.row)
                    if spelled.player != stint.player and (met := ways.get(stint.player, -1)) >= first:
                        self.pinned |= {met, game.row}
            if typed and typed is not seat and game.row >= first and power in POWERS:
                self._chains[text(cell)] = typed

    def _token(self, player: str) -> Value:
        number = self.numbers[player]
        return number if number <= self._expected else f"[#{number}]"

    def _entries(self) -> Iterator[tuple[Value, ...]]:
        """Yield a row of the list of spellings for each text whose meaning no change to the window can alter."""
        keys = Counter(key for ways in self._spellings.values() for key in set(map(name_key, ways)))
        owners: dict[str, str] = {}
        for player, ways in self._spellings.items():
            if any(keys[name_key(each)] > 1 or _is_like_powers(each) for each in ways):
                continue
            is_settled, token = ways.get(player, -1) < self._window.first, self._token(player)
            for each in filter(_is_one_name, ways if is_settled else [player]):
                owners[each] = player
                is_plain = re.fullmatch(_PLAIN, each) and name_key(each) == each.lower().replace(" ", "")
                yield BAR + each, token, token, int(is_settled and bool(is_plain)), int(bool(is_plain))
        for typed, stints in self._chains.items():
            if typed not in owners and all(
                each.player in owners and each.fate not in ("won", "drew") for each in stints
            ):
                yield BAR + typed, self._token(owners[stints[0].player]), self._token(owners[stints[-1].player]), 0, 0

    def _rows(self) -> Iterator[tuple[Value, ...]]:
        """Yield each player's row, and last a newcomer's."""
        standings, ledger, least = self._standings, self._standings.ledger, self._standings.settings.minimum_games or 0
        opened = {name for name, listed in ledger.players.items() if listed.opening_rating is not None}
        known = opened.union(*(scored.players for scored in standings.history[: self._window.settled]))
        base = dict(standings.ratings)
        for scored in reversed(self._replayed):
            base.update(zip(scored.players, scored.before, strict=True))
        games = Counter(chain.from_iterable(game.rated for game in standings.games))
        games.subtract(chain.from_iterable(scored.players for scored in self._replayed))
        lines, filing = {line.player: line for line in standings.lines}, {n: at for at, n in enumerate(self._filed)}
        for name, number in self.numbers.items():
            line, outside = lines.get(name), None
            if line and number > self._expected:
                outside = line.rating - (0 if line.rank else live_record.PROVISIONAL)
            yield (
                BAR + name,
                base[name] if name in known else None,
                0 if name in opened else max(least - games[name], 0),
                int(not ledger.is_shown(name)),
                line and line.rating,
                line and line.rank,
                outside,
                filing[name],
                BAR + BAR.join(dict.fromkeys(map(name_key, self._spellings[name]))),
            )
        yield BAR, None, least, 0, None, None, None, len(filing), BAR

    def facts(self) -> dict[str, Value]:
        """Return the facts about the players, and the words that a name must not be mistaken for."""
        return {
            "expected": self._expected,
            "newcomer": len(self.numbers) + 1,
            "is whole": int(self._is_whole),
            "reserved": BAR.join(("", *_NO_NAMES, *_POWER_KEYS, "")),
            "vocabulary": _vocabulary(),
        }

    def columns(self) -> dict[str, list[Value]]:
        """Return the list of players, the list of spellings, and the key of every name."""
        keys = dict.fromkeys(BAR + name_key(each) for ways in self._spellings.values() for each in ways)
        return {
            **dict(zip(live_record.PLAYERS, map(list, zip(*self._rows(), strict=True)), strict=True)),
            **dict(zip(live_record.SPELLINGS, map(list, zip(*self._entries(), strict=True)), strict=False)),
            "player key": [*keys],
        }
