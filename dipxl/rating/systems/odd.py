"""ODD (John McCallum, 1972): a zero-sum list in which only wins and draws count.

    edge(me, other) = handicap × (other − me), rounded, and held between −stake and +stake

With n sharers, each loser pays each sharer (stake + edge(sharer, loser)) / n. In a draw each sharer also
gets his edges over the other sharers, divided by n − 1. Every figure uses the ratings from before the game.

Ours: an edge's half rounds away from zero. Totals are rounded down, and the missing points go one each to
the largest remainders; on a tie to the lower rating, then by power order.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import fsum

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.model.settings import Settings
from dipxl.model.words import figure, listing
from dipxl.rating.systems.system import RatingSystem, Scored, played

#: On a large map, a list of more payments than this is given as its total.
_MOST_NAMED = 6
#: Every Update words every seat, and the same few figures recur, so this many of them are remembered.
_REMEMBERED = 8192
#: Why a score was not rounded to the nearest point.
_SPARE_POINTS = " so that the table adds up to zero: the spare points go to the largest fractions"
_HALF_A_POINT = 0.500001
_figure = lru_cache(maxsize=_REMEMBERED)(figure)


class Edges(dict[float, float]):
    """The edge for each gap (other − me), worked out when it is first asked for."""

    def __init__(self, settings: Settings) -> None:
        self.stake = settings.stake
        self.exact = settings.rounding == "exact"
        self.handicap = settings.handicap
        self._rate = float(settings.handicap)
        self._ratio = settings.handicap.as_integer_ratio()

    def __missing__(self, gap: float) -> float:
        if self.exact:
            return max(-self.stake, min(self.stake, self._rate * gap))
        top, bottom = self._ratio
        size = abs(gap) if isinstance(gap, int) else Fraction(f"{abs(gap):.9f}")
        rounded = min(self.stake, (2 * top * size + bottom) // (2 * bottom))
        self[gap] = edge = rounded if gap > 0 else -rounded
        return edge


def scores(ratings: Sequence[float], sharers: Sequence[int], edges: Edges) -> list[float]:
    """Returns each player's score, given the ratings in power order and the sharers' positions among them."""
    stake, size = edges.stake, len(sharers)
    if size == 1:
        winner = sharers[0]
        mine = ratings[winner]
        totals = [-stake - edges[rating - mine] for rating in ratings]
        totals[winner] = 0
        totals[winner] = -(fsum(totals) if edges.exact else sum(totals))
        return totals
    # Counting in parts of 1 / (n × (n − 1)) keeps the arithmetic whole.
    parts = size * (size - 1)
    totals = [0] * len(ratings)
    for sharer in sharers:
        mine = ratings[sharer]
        for other, rating in enumerate(ratings):
            if other in sharers:
                totals[sharer] += edges[rating - mine] * size
            else:
                paid = (stake + edges[rating - mine]) * (size - 1)
                totals[sharer] += paid
                totals[other] -= paid
    if edges.exact:
        return [total / parts for total in totals]
    whole = [total // parts for total in totals]
    if missing := -int(sum(whole)):
        claims = sorted([(-(total % parts), ratings[seat], seat) for seat, total in enumerate(totals)])
        for _, _, seat in claims[:missing]:
            whole[seat] += 1
    return whole


def _payments(payments: list[str], way: str, total: float) -> str:
    """Returns words such as `5 to Ann, 4 to Bob and 3 to Cy`, from each of those parts. `way` is `to` or `from`."""
    return listing(payments) if len(payments) <= _MOST_NAMED else f"{_figure(total)} {way} {len(payments)} players"


@lru_cache(maxsize=_REMEMBERED)
def _paid_to_the_winner(change: float, stake: int) -> str:
    paid = -change
    edge = paid - stake
    if not edge:
        return f"the stake of {stake}."
    how, why = ("less", "lower") if edge < 0 else ("plus", "higher")
    return f"{_figure(paid)}: the stake of {stake}, {how} {_figure(abs(edge))} for being rated {why}."


def _win_in_words(scored: Scored, stake: int) -> list[str]:
    winner, players, changes = scored.sharers[0], scored.players, scored.changes
    opening, words, takings = f"Lost to {players[winner]}, and pays ", [], []
    for seat, change in enumerate(changes):
        if seat != winner:
            words.append(opening + _paid_to_the_winner(change, stake))
            takings.append(f"{_figure(-change)} from {players[seat]}")
    won = changes[winner]
    words.insert(winner, f"Won, and takes {_payments(takings, 'from', won)}: {_figure(won)} in all.")
    return words


@lru_cache(maxsize=_REMEMBERED)
def _in_all(exact: float, rounded: float, plus: str = "") -> str:
    """Returns the last words of a draw's working. `plus` goes before a figure that is above zero."""
    before = plus + _figure(exact) if exact > 0 else _figure(exact)
    after = plus + _figure(rounded) if rounded > 0 else _figure(rounded)
    if before == after:
        return f"{before} in all."
    why = _SPARE_POINTS if abs(exact - rounded) > _HALF_A_POINT else ""
    return f"{before} in all, rounded to {after}{why}."


@lru_cache(maxsize=_REMEMBERED)
def _for_the_company(edge: float) -> str:
    """Returns what a sharer gains or gives up for the ratings of those he drew with, if anything."""
    if edge > 0:
        return f". Gains {_figure(edge)} for drawing with higher ratings"
    return f". Gives up {_figure(-edge)} for drawing with lower ratings" if edge else ""


@lru_cache(maxsize=_REMEMBERED)
def _paid_to_the_draw(total: float, change: float, stake: int) -> str:
    if round(total, 2) == stake:
        return _in_all(total, -change)
    how, why = ("under", "lower") if total < stake else ("over", "higher")
    return f"{_in_all(total, -change)} That is {how} the stake, for being rated {why}."


def _draw_in_words(scored: Scored, edges: Edges) -> list[str]:
    players, ratings, changes, stake = scored.players, scored.before, scored.changes, edges.stake
    sharers, size, words = scored.sharers, len(scored.sharers), [""] * len(scored.players)
    #: Each loser's seat, and what he pays each sharer, in figures and in words.
    losers: list[tuple[int, list[float], list[str]]]
    losers = [(seat, [], []) for seat in range(len(players)) if seat not in sharers]
    for sharer in sharers:
        name, mine = players[sharer], ratings[sharer]
        taken, takings, partners, over_partners = [], [], [], []
        for loser, paid, payments in losers:
            amount = (stake + edges[ratings[loser] - mine]) / size
            shown = _figure(amount)
            taken.append(amount)
            takings.append(f"{shown} from {players[loser]}")
            paid.append(amount)
            payments.append(f"{shown} to {name}")
        for other in sharers:
            if other != sharer:
                partners.append(players[other])
                over_partners.append(edges[ratings[other] - mine])
        total, edge = fsum(taken), fsum(over_partners) / (size - 1)
        takes = f", and takes {_payments(takings, 'from', total)}" if losers else ""
        in_all = _in_all(total + edge, changes[sharer], "+")
        words[sharer] = f"Drew with {listing(partners, most=_MOST_NAMED)}{takes}{_for_the_company(edge)}: {in_all}"
    for loser, paid, payments in losers:
        total = fsum(paid)
        in_all = _paid_to_the_draw(total, changes[loser], stake)
        words[loser] = f"Lost to a draw, and pays {_payments(payments, 'to', total)}: {in_all}"
    return words


class Odd(RatingSystem):
    name = "ODD"
    credit = "John McCallum's ODD system"

    def __init__(self, ledger: Ledger) -> None:
        self.entry = self.newcomer = ledger.settings.entry_rating
        self.edges = Edges(ledger.settings)
        listed = ledger.players.values()
        self.ratings = {each.name: each.opening_rating for each in listed if each.opening_rating is not None}
        self.peaks = {
            each.name: max(top for top in (self.entry, each.opening_rating, each.opening_peak) if top is not None)
            for each in listed
        }

    def add(self, game: Game) -> Scored:
        powers, players, sharers = played(game)
        rating, entry = self.ratings.get, self.entry
        before = [rating(player, entry) for player in players]
        return self._apply(Scored(game, powers, players, sharers, before, scores(before, sharers, self.edges)))

    def reverse(self, reversal: Game, scored: Scored) -> Scored:
        """Give each player the exact opposite of his score from an earlier game."""
        before = [self.ratings[player] for player in scored.players]
        changes = [0 - change for change in scored.changes]
        return self._apply(Scored(reversal, scored.powers, scored.players, (), before, changes))

    def _apply(self, scored: Scored) -> Scored:
        ratings, peaks, before, changes = self.ratings, self.peaks, scored.before, scored.changes
        for seat, player in enumerate(scored.players):
            ratings[player] = after = before[seat] + changes[seat]
            if changes[seat] > 0 and after > peaks.get(player, self.entry):
                peaks[player] = after
        return scored

    def rule(self) -> str:
        stake = self.edges.stake
        exactly = " Ratings are kept unrounded, so a change as shown may differ from its working by 0.01."
        return (
            f"A loser pays the stake, {stake}, plus an edge: {float(self.edges.handicap * 100):g}% of his "
            f"rating's lead over the sharer's, at most {stake} either way.{exactly if self.edges.exact else ''}"
        )

    def workings(self, scored: Scored) -> list[str]:
        if not scored.sharers:
            return [f"Takes back the score of {_figure(-change)} from {scored.game.name}." for change in scored.changes]
        if len(scored.sharers) == 1:
            return _win_in_words(scored, self.edges.stake)
        return _draw_in_words(scored, self.edges)
