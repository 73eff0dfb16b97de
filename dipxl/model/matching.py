"""Whether two records are of the same game. Everything that has to know asks here.

The rule: each thing that both records say is evidence, for them if they agree and against them if they do not. What
either leaves blank counts for nothing. The weights below are added up. From `SURE` upwards they are the same game,
under `POSSIBLE` they are different games, and in between the answer is unsure. There are five provisos.

- Records that say exactly the same are the same game, however little they say.
- A game, its what-if and its reversal share a name, but are three different records.
- Something must link the two: a name, a board, or the players. A date and a result do not.
- If most of the seats have other players, the answer is at best unsure. Between copies, where two people often
  take the same number, three seats are enough for that.
- Powers are drawn by lot, so people seldom sit the same way twice. Unless they are regulars, or the round or board
  differs, games with much the same seats are at least unsure: see `_least_answer`.

Two collections are paired one to one, the heaviest pair first. Ties go to the more alike, and then in order.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import eq
from typing import Generic, Literal, NamedTuple, TypeVar

from dipxl.model.games import FEWEST_PLAYERS, UNKNOWN, Game
from dipxl.model.names import board_name, boardman, game_key, is_spare_for, name_key

T = TypeVar("T")
Answer = Literal["same", "unsure", "different"]
#: Where two records come from: any two files, two copies of one workbook, or one sheet before and after some editing.
#: `replaced` is for a game that is missing from a copy, beside a new one there that may have been typed over it.
Origin = Literal["files", "copies", "edit", "replaced"]

SURE, POSSIBLE = 6, 3

#: The name. For games that have none, the same board is as good as one, on the same day or in one event's round.
SAME_NAME, OTHER_NAME = 10, -5
#: A name such as Board 1 comes round again, so it says little in another event, round or board.
#: So does `42` beside `42 (2)`, the name that a game is given when its own is taken.
SAME_NAME_ELSEWHERE = 2
OTHER_EVENT, OTHER_ROUND_OR_BOARD = -2, -9
SAME_DAY, OTHER_DAY = 5, -4
SAME_RESULT, OTHER_RESULT = 1, -1
#: The seats, by how many of them have another player: none, one or two.
SAME_SEATS = (7, 5, 1)
#: Half of the seats or more agree, but they are too few for the weights above. Or else most of them differ.
SOME_SEATS, OTHER_SEATS = -2, -12
#: The same where it is not known who played which power. Any two games of one club have people in common.
SAME_PEOPLE = (5, -2, -8)
#: The most that the seats weigh for people who often sit so: on a small map, or in several games of one collection.
REGULAR_SEATS = 3
#: Both are rows of one sheet, where one may be the other retyped, as when a row went and a like one came.
RETYPED = 8
#: The seats of a retyped row are the same, but it has become a what-if or a reversal, or has ceased to be one.
OTHER_ROLE = -3
#: Players link two games only if they are all the same, or if this many are.
FEWEST_LINKING_SEATS = 4
#: A correction seldom changes more seats than this.
MOST_MENDED_SEATS = 2

#: Where more games than this share a name or a line-up, a game is weighed against only so many, the nearest in order.
_MOST_CANDIDATES = 16
#: A player's seat is no help in finding a game if he has had it more often than this.
_MOST_GAMES_IN_A_SEAT = 50
#: A game that is found only through single seats is weighed if this many of those lead to it.
_FEWEST_LEADS = 3

#: Each power that somebody played, with its first player. The power is blank where it is not known.
LineUp = frozenset[tuple[str, str]]


class Evidence(NamedTuple):
    """What is known of one game, in a form that compares with `==`. Anything unknown is blank. See `evidence`."""

    name: str
    event: str
    round: str
    board: str
    day: Hashable
    seats: LineUp
    result: Hashable
    #: `what-if`, `reversal`, or blank for a game.
    role: str
    #: A game that was made void is still that game, so this only breaks ties.
    is_void: bool


def evidence(
    name: str = "",
    place: Sequence[str] = ("", "", ""),
    day: Hashable = None,
    seats: Iterable[tuple[str, str]] = (),
    result: Hashable = None,
    status: str = "",
) -> Evidence:
    """The evidence on a game, from its names as they were typed.

    `place` has its event, round and board. `day` and `result` may take any form that is the same for all the games.
    """
    event, round_, board = map(name_key, place)
    key = game_key(name)
    if board and key == name_key(board_name(*place)):
        key = ""  # It only repeats the place.
    line_up = frozenset((power, name_key(player)) for power, player in seats if player not in ("", UNKNOWN))
    role = status if status in ("what-if", "reversal") else ""
    return Evidence(key, event, round_, board, day or None, line_up, result or None, role, status == "void")


def evidence_of(game: Game) -> Evidence:
    """The evidence on a game that has been read."""
    powers = game.map.powers if game.map.has_powers else ("",) * game.map.size
    seats = ((power, seat[0].player) for power, seat in zip(powers, game.seats, strict=True) if seat)
    result = frozenset(powers[at] or name_key(game.rated[at]) for at in game.sharers)
    place = game.event, game.round, game.board
    return evidence(game.name if game.named else "", place, game.finished, seats, result, game.status)


def _without_powers(seats: LineUp) -> LineUp:
    """The same players, as if it were not known who played which power."""
    return frozenset(("", player) for _, player in seats)


def _have_like_powers(one: LineUp, other: LineUp) -> bool:
    """False if either does not give its powers, or if they go by quite other names, as `Power 1` and `Austria` do."""
    return not {power for power, _ in one if power}.isdisjoint(power for power, _ in other)


def _differ(one: Hashable, other: Hashable) -> bool:
    return bool(one and other and one != other)


def _agree(one: Hashable, other: Hashable) -> bool:
    return bool(one) and one == other


def _weight(one: Hashable, other: Hashable, if_same: int, if_not: int) -> int:
    return 0 if not (one and other) else if_same if one == other else if_not


def _is_one_board_of_an_event(one: Evidence, other: Evidence) -> bool:
    place = one.event, one.round, one.board
    return all(place) and place == (other.event, other.round, other.board)


def _name_weight(one: Evidence, other: Evidence) -> int:
    is_elsewhere = _differ(one.event, other.event) or _differ(one.round, other.round) or _differ(one.board, other.board)
    if one.name and other.name:
        if one.name != other.name:
            is_spare = is_spare_for(one.name, other.name) or is_spare_for(other.name, one.name)
            return SAME_NAME_ELSEWHERE if is_spare else OTHER_NAME
        return SAME_NAME_ELSEWHERE if is_elsewhere and not boardman(one.name) else SAME_NAME
    is_one_board = one.board and (one.round, one.board) == (other.round, other.board) and not is_elsewhere
    is_one_board_of_a_day = is_one_board and not _differ(one.day, other.day)
    return SAME_NAME if is_one_board_of_a_day or _is_one_board_of_an_event(one, other) else 0


def _seat_weight(one: LineUp, other: LineUp) -> tuple[int, bool]:
    """What the seats weigh, and whether they link the two games."""
    if not (one and other):
        return 0, False
    has_powers = _have_like_powers(one, other)
    if not has_powers:
        one, other = _without_powers(one), _without_powers(other)
    agreeing = len(one & other)
    differing = min(len(one), len(other)) - agreeing
    if differing > agreeing:
        return OTHER_SEATS, False
    if agreeing < FEWEST_PLAYERS and one == other:
        return REGULAR_SEATS, True
    if agreeing < FEWEST_LINKING_SEATS:
        return SOME_SEATS if differing else 0, False
    if has_powers:
        return SAME_SEATS[differing] if differing < len(SAME_SEATS) else SOME_SEATS, True
    return SAME_PEOPLE[min(differing, len(SAME_PEOPLE) - 1)], True


def _people_in_both(one: Evidence, other: Evidence) -> int:
    return len(_without_powers(one.seats) & _without_powers(other.seats))


def _has_most_labels_of(one: Evidence, other: Evidence) -> bool:
    """True if two games agree in at least two of their name, their day and their result."""
    labels = (one.name, other.name), (one.day, other.day), (one.result, other.result)
    return 2 * sum(_agree(*each) for each in labels) > len(labels)


def _is_plainly_edited(one: Evidence, other: Evidence, new_seats: int, others: int) -> bool:
    """True if a row is still the same game, with some new seats and some `others` of its name, day and result.

    One new seat needs nothing more. In a small club two games do now and then share all the seats but two, so then
    something else must agree, or at most one thing be new. With more, there must be something else and all of it
    as it was, or else the name or the day must be, with at most one other.
    """
    is_known = _agree(one.name, other.name) or _agree(one.day, other.day)
    if new_seats == MOST_MENDED_SEATS:
        news = others + (bool(one.name) != bool(other.name)) + (bool(one.board) != bool(other.board))
        return is_known or _agree(one.result, other.result) or _agree(one.board, other.board) or news <= 1
    has_labels = any((one.name, one.day, one.result, one.board))
    is_as_it_was = has_labels and one._replace(seats=other.seats, is_void=other.is_void) == other
    return new_seats < MOST_MENDED_SEATS or is_as_it_was or (is_known and others <= 1)


def _least_answer(one: Evidence, other: Evidence, origin: Origin) -> Answer:
    """The least that two games' seats make of them, if their players are not regulars.

    The closer the two records' origins, the more may differ. Between any two files that is two seats, with name and
    result too if the day agrees; or, if both have a result, one seat and one other thing. Between copies it is three
    seats and all else, or four if the people, or two of name, day and result, agree. A row that was edited so may be
    the same game, and is if it `_is_plainly_edited`. A game may have been replaced by any that has nearly the same
    people, and a board of an event may have been drawn again.
    """
    size, agreeing = min(len(one.seats), len(other.seats)), len(one.seats & other.seats)
    if one.role != other.role or _differ(one.round, other.round) or _differ(one.board, other.board):
        return "different"
    if _is_one_board_of_an_event(one, other) and not _differ(one.day, other.day):
        return "same" if origin == "edit" and 2 * agreeing > size else "unsure"
    if origin == "replaced":
        is_near = 2 * (agreeing + 1) > size or size - _people_in_both(one, other) <= 1
        return "unsure" if is_near and size >= FEWEST_PLAYERS else "different"
    is_backed = origin == "copies" and (_has_most_labels_of(one, other) or _people_in_both(one, other) == size)
    linking = agreeing + is_backed
    if linking < FEWEST_LINKING_SEATS or 2 * linking <= size or not _have_like_powers(one.seats, other.seats):
        return "different"
    others = _differ(one.name, other.name) + _differ(one.day, other.day) + _differ(one.result, other.result)
    if origin == "edit":
        return "same" if _is_plainly_edited(one, other, size - agreeing, others) else "unsure"
    if origin == "copies":
        return "unsure"
    if _agree(one.day, other.day) and size - agreeing <= MOST_MENDED_SEATS:
        return "unsure"
    most_others = 1 if one.result and other.result else 0
    return "unsure" if size - agreeing + others <= MOST_MENDED_SEATS and others <= most_others else "different"


def _weighed(
    one: Evidence, other: Evidence, origin: Origin, is_regular: Callable[[LineUp], bool]
) -> tuple[Answer, int]:
    """The answer for two games, with the weight of their evidence."""
    is_edit = origin == "edit"
    if one.role != other.role and not (is_edit and one.seats == other.seats):
        return "different", 0
    name, (seats, are_seats_linked) = _name_weight(one, other), _seat_weight(one.seats, other.seats)
    least = _least_answer(one, other, origin)
    if not (name > 0 or are_seats_linked or one == other or least != "different"):
        return "different", 0
    day = _weight(one.day, other.day, SAME_DAY, OTHER_DAY)
    # Finding the regulars takes a pass over every game, and a name or a day tells their games apart without it.
    if (
        seats > REGULAR_SEATS
        and name != SAME_NAME
        and day != SAME_DAY
        and any(map(is_regular, (one.seats, other.seats)))
    ):
        seats = REGULAR_SEATS
    weight = (
        name
        + seats
        + day
        + _weight(one.result, other.result, SAME_RESULT, OTHER_RESULT)
        + OTHER_EVENT * _differ(one.event, other.event)
        + OTHER_ROUND_OR_BOARD * (_differ(one.round, other.round) or _differ(one.board, other.board))
        + OTHER_ROLE * (one.role != other.role)
        + RETYPED * is_edit
    )
    is_reseated = (
        seats == OTHER_SEATS or (seats == SOME_SEATS and origin == "copies") or (is_edit and least == "unsure")
    )
    if one == other or (weight >= SURE and not is_reseated):
        return "same", weight
    if origin == "replaced" and least != "different":
        return least, day + 2 * len(one.seats & other.seats) + _people_in_both(one, other)
    if least != "different" and not any(map(is_regular, (one.seats, other.seats))):
        return least, weight
    return "unsure" if weight >= POSSIBLE else "different", weight


def compare(one: Evidence, other: Evidence, origin: Origin = "files") -> Answer:
    """Whether two records, taken by themselves, are of the same game."""
    return _weighed(one, other, origin, lambda seats: False)[0]


def respellings(pairs: Iterable[tuple[LineUp, LineUp]], old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """For each player of a new collection who seems only to have been renamed, his name in the old one.

    `pairs` has the line-ups of games that are known to be in both, and `old` and `new` have everyone who plays in each.
    Any two of three signs will do: the old name has gone, the new one was not there, and one took the other's seat in
    two games. That is enough to weigh other games by, though not to rate the two names as one player.
    """
    swaps: Counter[tuple[str, str]] = Counter()
    for one, other in pairs:
        was, now = dict(one - other), dict(other - one)
        swaps.update((was[power], now[power]) for power in sorted(was.keys() & now.keys()) if power)
    before, after = (set(people if swaps else ()) for people in (old, new))
    signs = {(was, now): (was not in after) + (now not in before) + (times > 1) for (was, now), times in swaps.items()}
    return {now: was for (was, now), _ in reversed(swaps.most_common()) if signs[was, now] > 1}


def respelled(game: Evidence, names: Mapping[str, str]) -> Evidence:
    """The evidence on a game, with other names for some of its players."""
    return game._replace(seats=frozenset((power, names.get(player, player)) for power, player in game.seats))


class GameIndex:
    """Some games, filed so that those which another game may be are found without weighing them all."""

    def __init__(self, games: Sequence[Evidence]) -> None:
        self._games = games
        self._places: dict[int, list[int]] = defaultdict(list)
        self._times_asked: Counter[int] = Counter()
        for place, game in enumerate(games):
            for key in (*self._whole_keys(game), *self._seat_keys(game)):
                self._places[key].append(place)

    @staticmethod
    def _whole_keys(game: Evidence) -> Iterator[int]:
        """Hashes of its name, its board, its line-up, and its line-up less any one seat.

        Two things with one hash only cost a needless weighing.
        """
        place = game.event, game.round, game.board
        if game.name:
            yield from map(hash, (game.name, (game.name, place)))
        if game.board:
            yield from map(hash, (place, place[1:]))
        if game.seats:
            line_up = sum(map(hash, game.seats))
            yield from map(hash, ((line_up, game.day, game.result), (line_up, game.day), (line_up, game.result)))
            yield from (line_up, sum(hash(player) for _, player in game.seats))
            if len(game.seats) > FEWEST_LINKING_SEATS:
                yield from (line_up - hash(seat) for seat in game.seats)

    @staticmethod
    def _seat_keys(game: Evidence) -> list[int]:
        """Hashes of each of its seats, on any day and on its own."""
        return [hash((day, seat)) for seat in game.seats for day in {None, game.day}]

    def candidates(self, game: Evidence) -> Iterable[int]:
        """The places of the games that are worth weighing against this one. Ask for games in their order."""
        if len(self._games) <= _MOST_CANDIDATES:
            return range(len(self._games))
        found: set[int] = set()
        for key in self._places.keys() & self._whole_keys(game):
            places = self._places[key]
            start = max(0, min(self._times_asked[key] - _MOST_CANDIDATES // 2, len(places) - _MOST_CANDIDATES))
            found.update(places[start : start + _MOST_CANDIDATES])
            self._times_asked[key] += 1
        by_seat = (self._places.get(key, ()) for key in self._seat_keys(game))
        leads = Counter(chain.from_iterable(places for places in by_seat if len(places) <= _MOST_GAMES_IN_A_SEAT))
        return found.union(place for place, times in leads.items() if times >= _FEWEST_LEADS)

    def matches(self, game: Evidence, origin: Origin = "files") -> Iterator[int]:
        """The places, in order, of the games that this one is or may be."""
        places = sorted(self.candidates(game))
        return (at for at in places if compare(self._games[at], game, origin) != "different")


class Pairing(Generic[T]):
    """Pairs the items of two collections by equal keys. `old` and `new` hold those that are still unpaired."""

    def __init__(self, old: Iterable[T], new: Iterable[T]) -> None:
        self.old, self.new = list(old), list(new)
        self.pairs: list[tuple[T, T]] = []

    def by(self, key: Callable[[T], Hashable]) -> list[tuple[T, T]]:
        """Pairs items with the same key in order, and returns the new pairs. A key of None pairs with nothing."""
        if not (self.old and self.new):
            return []
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, item in enumerate(self.old):
            waiting[key(item)].append(place)
        waiting.pop(None, None)
        found = ((waiting.get(key(item)), place) for place, item in enumerate(self.new))
        return self.pair([(places.popleft(), place) for places, place in found if places])

    def pair(self, places: Sequence[tuple[int, int]]) -> list[tuple[T, T]]:
        """Pairs the items at these places in `old` and `new`, and returns the new pairs."""
        pairs = [(self.old[one], self.new[other]) for one, other in places]
        old_places, new_places = {one for one, _ in places}, {other for _, other in places}
        self.old = [item for place, item in enumerate(self.old) if place not in old_places]
        self.new = [item for place, item in enumerate(self.new) if place not in new_places]
        self.pairs += pairs
        return pairs


class Matches(NamedTuple, Generic[T]):
    """Two collections of games, paired one to one."""

    same: list[tuple[T, T]]
    unsure: list[tuple[T, T]]
    #: The games of each collection that are in no pair, in their order.
    only_old: list[T]
    only_new: list[T]


def _linkable(games: Sequence[Evidence], others: Sequence[Evidence], origin: Origin) -> list[int]:
    """The places of the games that a name, a board or the players could link to any of the others.

    Filing a long list is slow, and a few new games concern little of it.
    """
    names, boards = {each.name for each in others if each.name}, {each.board for each in others if each.board}
    people = {player for each in others for _, player in each.seats}
    fewest = FEWEST_LINKING_SEATS - (origin == "copies")
    return [
        place
        for place, game in enumerate(games)
        if game.name in names
        or game.board in boards
        or sum(player in people for _, player in game.seats) >= min(len(game.seats), fewest)
    ]


def _heaviest_pairs(
    old: Sequence[Evidence],
    new: Sequence[Evidence],
    origin: Origin,
    is_regular: Callable[[LineUp], bool],
    are_apart: Callable[[int, int], bool],
) -> Iterator[tuple[Answer, int, int]]:
    """The answer and the two places of each pair that is, or may be, one game. No game is in two pairs."""
    places, ranked = _linkable(old, new, origin), []
    index = GameIndex([old[place] for place in places])
    for new_place, game in enumerate(new):
        for old_place in (places[at] for at in index.candidates(game)):
            answer, weight = _weighed(old[old_place], game, origin, is_regular)
            if answer != "different" and not are_apart(old_place, new_place):
                likeness = sum(map(eq, old[old_place], game))
                ranked.append((answer != "same", -weight, -likeness, new_place, old_place, answer))
    paired_old, paired_new = set(), set()
    for *_, new_place, old_place, answer in sorted(ranked):
        if old_place not in paired_old and new_place not in paired_new:
            paired_old.add(old_place)
            paired_new.add(new_place)
            yield answer, old_place, new_place


def match_games(
    old: Sequence[T],
    new: Sequence[T],
    evidence_on: Callable[[T], Evidence],
    *,
    origin: Origin = "files",
    already_paired: Iterable[T] = (),
    apart: Collection[tuple[T, T]] = (),
    are_forms: bool = False,
) -> Matches[T]:
    """Pairs the games of two collections.

    `already_paired` has the further games that both collections are known to hold. They only show who plays regularly,
    and are seldom looked at. `apart` has the pairs that are known to be two games, though the evidence is unsure.
    With `are_forms`, one game may stand several times in a collection, so only `already_paired` shows the regulars.
    """
    if not (old and new):
        return Matches([], [], list(old), list(new))
    pairing = Pairing(*([(evidence_on(game), game) for game in side] for side in (old, new)))
    sides = ([],) if are_forms else (pairing.old, pairing.new)

    @cache
    def regulars() -> set[LineUp]:
        shared = Counter(evidence_on(game).seats for game in already_paired)
        counts = (shared + Counter(each.seats for each, _ in side if not each.role) for side in sides)
        return {seats for count in counts for seats, times in count.items() if times > 1}

    def are_apart(old_place: int, new_place: int) -> bool:
        return (pairing.old[old_place][1], pairing.new[new_place][1]) in apart

    known_apart = {game for pair in apart for game in pair}
    answers: list[Answer] = ["same"] * len(
        pairing.by(lambda item: None if apart and item[1] in known_apart else item[0])
    )
    if pairing.old and pairing.new:
        was, now = ([each for each, _ in side] for side in (pairing.old, pairing.new))
        found = list(_heaviest_pairs(was, now, origin, lambda seats: seats in regulars(), are_apart))
        pairing.pair([(old_place, new_place) for _, old_place, new_place in found])
        answers += (answer for answer, _, _ in found)
    pairs: dict[Answer, list[tuple[T, T]]] = {"same": [], "unsure": []}
    for answer, ((_, one), (_, other)) in zip(answers, pairing.pairs, strict=True):
        pairs[answer].append((one, other))
    only_old, only_new = ([game for _, game in side] for side in (pairing.old, pairing.new))
    return Matches(pairs["same"], pairs["unsure"], only_old, only_new)
