"""A circuit adds up a player's places in many tournaments. An event is worth, by the circuit's Points:

percentile   The ranked players strictly below him, over all its ranked players, times Weight. This is DipTV's rule.
100; 80; 70  That much for each place, times Weight. Those who tie share their places' points.
typed        The Points on Places.
Pouch        The Diplomatic Pouch's tournament rating. It starts at 40, and each event in date order moves it v% of the
             way to 100(N + 0.5 - place)/N, for N players. v is N/3.5 + 2, or N/7 + 2 for one round, at most 15; it
             is 20 for a world championship. Other events over ten years old do not count.

Ours: months and years are counted back from To, or else from the latest tournament, and never from today. Of two equal
events the earlier counts. Under Pouch, those who tie each have the place that they share.
"""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date
from math import fsum
from typing import NamedTuple

from dipxl.events.finished import Tournament, cell_on_events
from dipxl.events.league import PLACES
from dipxl.model.circuits import PERCENTILE, POUCH, TYPED_POINTS, Circuit, Placing
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import Problem
from dipxl.model.words import count, day, figure, listing

_POUCH_START, _POUCH_MONTHS = 40, 120
#: How far an event moves a Pouch rating, in percent: the least, the most, and for a world championship.
_LEAST_PULL, _MOST_PULL, _WORLD_PULL = 2, 15, 20
#: So many players add one percent to that, in an event of several rounds and in an event of one.
_PLAYERS_A_PERCENT, _PLAYERS_A_PERCENT_IN_ONE_ROUND = 3.5, 7


class Part(NamedTuple):
    """What one tournament gave a player. Under Pouch, it is how far his rating moved."""

    event: str
    points: float
    is_counted: bool = True


class CircuitLine(NamedTuple):
    """A player's line in a circuit."""

    rank: int
    player: str
    points: float
    #: In date order.
    parts: Sequence[Part]


def _months_before(end: date, months: int) -> date:
    year, month = divmod(end.year * 12 + end.month - 1 - months, 12)
    return date(year, month + 1, min(end.day, monthrange(year, month + 1)[1])) if year > 0 else date.min


def _pull(tournament: Tournament) -> float:
    """Returns the share of the way that a tournament moves a Pouch rating."""
    each = _PLAYERS_A_PERCENT_IN_ONE_ROUND if tournament.has_one_round else _PLAYERS_A_PERCENT
    usual = min(tournament.players / each + _LEAST_PULL, _MOST_PULL)
    return (_WORLD_PULL if tournament.is_world_championship else usual) / 100


class CircuitStandings:
    """One circuit, added up."""

    def __init__(self, circuit: Circuit, tournaments: Sequence[Tournament], ledger: Ledger) -> None:
        """`tournaments` are all that are finished, in date order."""
        self.circuit, self._ledger = circuit, ledger
        self._end = circuit.to or max((each.finished for each in tournaments if each.finished), default=None)
        wanted = set(map(name_key, circuit.events))
        let_in = [each for each in tournaments if name_key(each.name) in wanted]
        self._has_dates = bool(circuit.from_ or circuit.to or circuit.months)
        self._undated = [each for each in let_in if not each.finished]
        #: The tournaments that are in the circuit, in date order.
        self.tournaments = list(filter(self._is_in_time, let_in))
        self.lines = self._ranked()

    def _is_in_time(self, tournament: Tournament) -> bool:
        circuit, when = self.circuit, tournament.finished
        if not when or not self._end:
            return not self._has_dates
        is_recent = not circuit.months or when > _months_before(self._end, circuit.months)
        return is_recent and (circuit.from_ or when) <= when <= self._end

    def _worth(self, tournament: Tournament, placing: Placing) -> float | None:
        """Returns what a place is worth, or None if it gives the player no part."""
        rule, place = self.circuit.points, placing.place
        if rule == TYPED_POINTS:
            return placing.points
        if not place:
            return None
        sharers = tournament.sharing[place]
        if isinstance(rule, tuple):
            return tournament.weight * fsum(rule[place - 1 : place - 1 + sharers]) / sharers
        if rule == PERCENTILE:
            return tournament.weight * (tournament.players - (place + sharers - 1)) / tournament.players
        return 100 * (tournament.players + 0.5 - place) / tournament.players

    def _best(self, results: Sequence[tuple[Tournament, float]]) -> tuple[float, list[Part]]:
        by_worth = sorted(range(len(results)), key=lambda at: -round(results[at][1], PLACES))
        kept = set(by_worth[: self.circuit.best_events])
        parts = [Part(each.name, worth, at in kept) for at, (each, worth) in enumerate(results)]
        return fsum(part.points for part in parts if part.is_counted), parts

    def _rated(self, results: Sequence[tuple[Tournament, float]]) -> tuple[float, list[Part]]:
        rating, parts = float(_POUCH_START), []
        oldest = _months_before(self._end, _POUCH_MONTHS) if self._end else date.min
        for each, worth in results:
            is_counted = each.is_world_championship or (each.finished or oldest) >= oldest
            parts.append(Part(each.name, _pull(each) * (worth - rating) if is_counted else 0, is_counted))
            rating += parts[-1].points
        return rating, parts

    def _ranked(self) -> list[CircuitLine]:
        results: dict[str, list[tuple[Tournament, float]]] = {}
        for tournament in self.tournaments:
            for placing in tournament.placings:
                if (worth := self._worth(tournament, placing)) is not None:
                    results.setdefault(placing.player, []).append((tournament, worth))
        add_up = self._rated if self.circuit.points == POUCH else self._best
        found = [CircuitLine(0, player, *add_up(his)) for player, his in results.items()]
        found = [line for line in found if any(part.is_counted for part in line.parts)]
        found.sort(key=lambda line: (-round(line.points, PLACES), self._ledger.filing(line.player)))
        ranks: dict[float, int] = {}
        return [
            line._replace(rank=ranks.setdefault(round(line.points, PLACES), at)) for at, line in enumerate(found, 1)
        ]

    @property
    def summary(self) -> str:
        """A sentence such as `8 events. Points: percentile; a player's best 3 events count.`"""
        circuit, rule = self.circuit, self.circuit.points
        said = [rule if isinstance(rule, str) else f"{listing(map(figure, rule), most=5)} by place"]
        if rule == POUCH:
            said.append(f"each event moves a rating that starts at {_POUCH_START}")
        if circuit.best_events:
            said.append(f"the best {count(circuit.best_events, 'event')} of each player")
        span = f" from {day(circuit.from_)}" if circuit.from_ else ""
        span += f" in the {count(circuit.months, 'month')}" if circuit.months and self._end else ""
        span += f" to {day(self._end)}" if self._end and (circuit.to or circuit.months) else ""
        return f"{count(len(self.tournaments), 'event')}{span}. Points: {'; '.join(said)}."

    def doubts(self) -> Iterator[Problem]:
        """Yields a warning for each date, and each typed figure, that the circuit needs and lacks."""
        circuit, name = self.circuit, self.circuit.name
        for each in self._undated if self._has_dates or circuit.points == POUCH else ():
            fate = f"is left out of {name}" if self._has_dates else f"is rated after the dated events in {name}"
            message = f"{each.name} has no date, so it {fate}. On Events, type its name and the day that it Finished."
            yield Problem("warning", cell_on_events(each, "Finished", self._ledger), "events with no date", message)
        for each in self.tournaments if circuit.points == TYPED_POINTS else ():
            if lacking := [placing for placing in each.placings if placing.place and placing.points is None]:
                who = listing((placing.player for placing in lacking), most=3)
                message = f"{each.name} gives nothing in {name} to {who}. Type their Points on Places, with 0 for none."
                yield Problem("warning", lacking[0].spot or each.spot, "places with no points", message)
        if not self.tournaments:
            message = f"No event counts for {name} yet. One does once it has rows on Places, or is over."
            yield Problem("note", circuit.spot, "circuits with no events", message)


def circuit_standings(tournaments: Sequence[Tournament], ledger: Ledger) -> list[CircuitStandings]:
    """Returns every circuit's standings, in the order of Circuits."""
    return [CircuitStandings(circuit, tournaments, ledger) for circuit in ledger.tournaments.circuits]


def parts_in_words(line: CircuitLine, most: int) -> str:
    """Returns a player's parts, latest first, as `Cup 0.86; (Open 0.5)`. Those in brackets did not count."""
    latest_first = line.parts[::-1]
    counted_first = sorted(latest_first, key=lambda part: not part.is_counted)
    said = [
        f"{part.event} {figure(part.points)}" if part.is_counted else f"({part.event} {figure(part.points)})"
        for part in counted_first[:most]
    ]
    more = [f"and {len(line.parts) - most:,} more"] if len(line.parts) > most else []
    return "; ".join([*said, *more])
