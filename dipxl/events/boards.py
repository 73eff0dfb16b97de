"""Making up games (John McCallum). Applicants are taken in the order they applied.

by rating  As many as fill whole boards play, the seven highest on board 1, and so on.
random     The same applicants, shuffled by the seed.
gather     One board: those Seated, then those closest to the Gather point. Anyone who shares a Keep apart tag
           with someone already in is passed over.
highest    The same, but with the highest rated.

Lowest and Highest rating first narrow those who are not Seated. Powers go by preference, lowest rated first.
A board's spread is the largest gap between a player and the mean of the other six.

Ours: ties go to the earlier applicant; with under seven, all wait; the verdict `wide`; the swaps between boards that
part those who share a tag; and the random draw, in which the powers that nobody asked for go by lot.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from dipxl.events.draw.dice import Dice
from dipxl.events.draw.search import parted
from dipxl.model.ledger import Applicant
from dipxl.model.maps import STANDARD
from dipxl.model.settings import Settings

#: The methods that make one board, and that honour Seated.
ONE_BOARD = ("gather", "highest")
#: Ratings are compared to this many places, so that floating-point noise never splits a tie.
_PLACES = 7
#: The widest spreads that are good and acceptable, and the least that is too wide.
_GOOD, _ACCEPTABLE, _TOO_WIDE = 150, 300, 500


class Place(NamedTuple):
    """An applicant at a power, which was his first, second... choice."""

    applicant: Applicant
    power: int
    choice: int


def spread(ratings: Sequence[float]) -> float:
    total, others = sum(ratings), len(ratings) - 1
    return round(max(abs(rating - (total - rating) / others) for rating in ratings), _PLACES)


def verdict(spread: float) -> str:
    if spread <= _ACCEPTABLE:
        return "good" if spread <= _GOOD else "acceptable"
    return "wide" if spread < _TOO_WIDE else "too wide"


def clash(applicant: Applicant, others: Sequence[Applicant]) -> Applicant | None:
    """Returns the first of the others who shares a Keep apart tag with an applicant."""
    return next((other for other in others if other.keep_apart & applicant.keep_apart), None)


class MakeUp:
    """The boards that the settings make of the applicants."""

    def __init__(self, applicants: Sequence[Applicant], rating: Callable[[str], float], settings: Settings) -> None:
        self._settings = settings
        self.ratings = {each.player: round(rating(each.player), _PLACES) for each in applicants}
        self._turn = {each.player: turn for turn, each in enumerate(applicants)}
        self.seated = [each for each in applicants if each.seated]
        self.eligible = [each for each in applicants if each.seated or not self.limit_missed(each)]
        #: Each player who was passed over, and the one he had to be kept from.
        self.passed_over: dict[str, Applicant] = {}
        groups = self._one_board() if settings.make_up in ONE_BOARD else self._whole_boards()
        #: The boards, each in power order.
        self.boards = [self._give_powers(group) for group in groups]
        playing = {each.player for group in groups for each in group}
        self.waiting = [each for each in applicants if each.player not in playing]

    def limit_missed(self, applicant: Applicant) -> str:
        """Returns the name of the setting that an applicant's rating falls outside, if any."""
        rating = self.ratings[applicant.player]
        lowest, highest = self._settings.lowest_rating, self._settings.highest_rating
        if lowest is not None and rating < lowest:
            return "Lowest rating"
        return "Highest rating" if highest is not None and rating > highest else ""

    @property
    def gather_point(self) -> float:
        if self._settings.gather_point is not None:
            return self._settings.gather_point
        seated = [self.ratings[each.player] for each in self.seated]
        return sum(seated) / len(seated) if seated else self._settings.entry_rating

    def _highest_first(self, applicant: Applicant) -> float:
        return -self.ratings[applicant.player]

    def _whole_boards(self) -> list[list[Applicant]]:
        playing = self.eligible[: len(self.eligible) // STANDARD.size * STANDARD.size]
        if self._settings.make_up == "random":
            Random(self._settings.random_seed).shuffle(playing)
        else:
            playing.sort(key=self._highest_first)
        if any(each.keep_apart for each in playing):
            return parted(playing, lambda one, other: int(bool(one.keep_apart & other.keep_apart)))
        return [playing[start : start + STANDARD.size] for start in range(0, len(playing), STANDARD.size)]

    def _one_board(self) -> list[list[Applicant]]:
        board, point = list(self.seated), self.gather_point
        queue = [each for each in self.eligible if not each.seated]
        if self._settings.make_up == "gather":
            queue.sort(key=lambda each: round(abs(self.ratings[each.player] - point), _PLACES))
        else:
            queue.sort(key=self._highest_first)
        for applicant in queue:
            if len(board) >= STANDARD.size:
                break
            if other := clash(applicant, board):
                self.passed_over[applicant.player] = other
            else:
                board.append(applicant)
        return [board] if len(board) == STANDARD.size else []

    def _give_powers(self, group: Sequence[Applicant]) -> list[Place]:
        places: dict[int, Place] = {}
        queue = sorted(group, key=lambda each: (self.ratings[each.player], self._turn[each.player]))
        unnamed = list(range(STANDARD.size))
        if self._settings.make_up == "random":
            dice = Dice(self._settings.random_seed, *(self._turn[each.player] for each in group))
            queue = [each for each in queue if each.preferences] + [each for each in group if not each.preferences]
            unnamed = dice.shuffled(unnamed)
        for applicant in queue:
            wishes = list(dict.fromkeys([*applicant.preferences, *unnamed]))
            power = next(power for power in wishes if power not in places)
            places[power] = Place(applicant, power, wishes.index(power) + 1)
        return [places[power] for power in sorted(places)]
