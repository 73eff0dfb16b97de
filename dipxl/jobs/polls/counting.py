"""Counts the hobby's polls, as they were run in 1983.

Scored (Runestone): whole scores from 0 to 10, whose mean is AV. A ballot is void as a whole if the voter
rates himself, a zine that he publishes, or a GM he did not play under.
Preference (Freshman): on each ballot, count the other nominees scored lower (P), the same (EQ) and higher (NP).
PR = 10 × (P + EQ/2) / (P + EQ + NP), and Final = (AV + PR) / 2, or AV where there is no PR.
Placed (Marco, Whitestonia): 5, 4, 3, 2 and 1 points for places 1 to 5.
Over the years (John Caruso): the mean of a nominee's AVs in a poll's last three years.

Ours: a ballot is also void with any other score or place, a nominee twice or a place twice, and placed
ballots are held to the same rules as scored ones. Figures are exact until they are shown; halves round up.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from dipxl.jobs.polls.ballots import Poll, Vote
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted

SCORES = range(11)
PLACES = range(1, 6)
YEARS_AVERAGED = 3
#: The warning on a void ballot gives its first fault, and no more than so many others.
_MOST_FURTHER_FAULTS = 3
_VERDICTS = ((8, "very good"), (7, "average"), (6, "below average"), (0, "poor"))


class Count(NamedTuple):
    """A poll with its void ballots set aside. Nothing in `ballots` says who voted."""

    poll: Poll
    #: The score or place that each good ballot gives each of its nominees.
    ballots: list[dict[str, int]]
    #: A warning for each void ballot, for the pollster alone.
    voids: list[Problem]


def _faults(voter: str, votes: Sequence[Vote], poll: Poll) -> Iterator[tuple[Spot, str]]:
    """Yield each cell that makes a ballot void, with the reason."""
    allowed = SCORES if poll.kind == "Score" else PLACES
    nominees: dict[str, Vote] = {}
    places: dict[float | None, Vote] = {}
    key = name_key(voter)
    for vote in votes:
        if name_key(vote.nominee) == key:
            yield vote.nominee_spot, "it votes for the voter"
        elif key in poll.publishers.get(vote.nominee, ()):
            yield vote.nominee_spot, f"the voter publishes {vote.nominee}"
        if vote.ineligible:
            yield vote.ineligible, f"the voter is not eligible to vote on {vote.nominee}"
        if (first := nominees.setdefault(vote.nominee, vote)) is not vote:
            yield vote.nominee_spot, f"{vote.nominee} is on it twice (also in {first.nominee_spot.cell})"
        if vote.mark not in allowed:
            yield vote.mark_spot, f"{quoted(vote.typed)} is not a whole number from {allowed[0]} to {allowed[-1]}"
        elif poll.kind == "Place" and (first := places.setdefault(vote.mark, vote)) is not vote:
            yield vote.mark_spot, f"place {vote.mark} is on it twice (also in {first.mark_spot.cell})"


def count_ballots(poll: Poll) -> Count:
    """Sort a poll's ballots into the good and the void."""
    count = Count(poll, [], [])
    for voter, votes in poll.ballots.items():
        if faults := list(_faults(voter, votes, poll)):
            (spot, why), *others = faults
            more = "".join(f"; and in {where.cell}, {what}" for where, what in others[:_MOST_FURTHER_FAULTS])
            message = f"The ballot of {voter} in {poll.title} is void: {why}{more}."
            count.voids.append(Problem("warning", spot, "void ballots", message))
        else:
            count.ballots.append({vote.nominee: int(vote.mark or 0) for vote in votes})
    return count


class NomineeScore(NamedTuple):
    """A nominee's figures in a scored poll."""

    votes: int
    total: int
    preferred: int
    equal: int
    not_preferred: int

    @property
    def average(self) -> Fraction:
        return Fraction(self.total, self.votes)

    @property
    def preference(self) -> Fraction | None:
        """The figure PR, or None for a nominee who was alone on every ballot."""
        pairs = self.preferred + self.equal + self.not_preferred
        return Fraction(10 * self.preferred + 5 * self.equal, pairs) if pairs else None

    @property
    def final(self) -> Fraction:
        return self.average if self.preference is None else (self.average + self.preference) / 2


def scored(count: Count) -> dict[str, NomineeScore]:
    lines: dict[str, list[NomineeScore]] = defaultdict(list)
    for ballot in count.ballots:
        given = Counter(ballot.values())
        for nominee, score in ballot.items():
            lower = sum(times for other, times in given.items() if other < score)
            lines[nominee].append(NomineeScore(1, score, lower, given[score] - 1, len(ballot) - lower - given[score]))
    return {nominee: NomineeScore(*map(sum, zip(*each, strict=True))) for nominee, each in lines.items()}


def placed(count: Count) -> dict[str, list[int]]:
    """Return how many times each nominee was placed first, second, and so on."""
    times: dict[str, list[int]] = defaultdict(lambda: [0] * len(PLACES))
    for ballot in count.ballots:
        for nominee, place in ballot.items():
            times[nominee][place - 1] += 1
    return dict(times)


def points(times_placed: Sequence[int]) -> int:
    return sum(times * worth for times, worth in zip(times_placed, reversed(PLACES), strict=True))


def over_the_years(counts: Sequence[Count]) -> dict[str, list[Fraction | None]]:
    """Return each nominee's average score in each of the counts, or None for a year without one."""
    years = [scored(count) for count in counts]
    nominees = dict.fromkeys(nominee for year in years for nominee in year)
    return {nominee: [year[nominee].average if nominee in year else None for year in years] for nominee in nominees}


def mean(averages: Sequence[Fraction | None]) -> Fraction:
    known = [average for average in averages if average is not None]
    return sum(known, Fraction()) / len(known)


def two_places(figure: Fraction) -> float:
    return floor(figure * 100 + Fraction(1, 2)) / 100


def verdict(figure: float) -> str:
    return next(words for least, words in _VERDICTS if figure >= least)
