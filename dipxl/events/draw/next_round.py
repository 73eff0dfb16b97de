"""The next round of an event, from its Entrants and the boards that Games has so far."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from dipxl.events.draw import plan
from dipxl.events.draw.costs import BOARD, HIMSELF, KEPT_APART, TEAM_MATES, Past, meeting_cost
from dipxl.events.draw.dice import Dice
from dipxl.events.draw.field import RoundField, field_of
from dipxl.events.draw.mending import Mending, Seats
from dipxl.events.draw.neighbours import Pairs, neighbours_on
from dipxl.events.draw.powers import wishes
from dipxl.events.draw.search import parted
from dipxl.events.event import Event
from dipxl.events.league import league
from dipxl.events.wording import boards_in_words
from dipxl.model.events import TOP_BOARD_NOTE
from dipxl.model.names import board_name, name_key
from dipxl.model.powers import POWERS
from dipxl.model.problems import Refusal
from dipxl.model.released import released_up_to
from dipxl.model.table import Value
from dipxl.model.words import count, listing
from dipxl.rating.standings import Standings

#: How many rounds are planned for an event that does not say.
_USUAL_ROUNDS = 4
#: On a top board, each player's preferences weigh this many times those of the player placed next.
_SAY_OVER_THE_NEXT = 20
#: In mending a round, seating team-mates together costs this many times the dearest repeat.
_BEYOND_ANY_REPEAT = 1000


@released_up_to("warnings")
class Draw(NamedTuple):
    """A round as it is to be seated."""

    event: str
    number: int
    #: The players of each board, in power order.
    boards: Sequence[Sequence[str]]
    #: Who doubles or sits out, and what is repeated, in sentences.
    remarks: Sequence[str] = ()
    #: Those who should have been kept apart, and could not be.
    warnings: Sequence[str] = ()
    #: True if board 1 is seated as the top board.
    has_top_board: bool = False
    #: What each board is called, once it is typed on Games.
    labels: Sequence[str] = ()

    def game(self, at: int, label: int | str) -> dict[str, Value]:
        """Returns a board, by its place among the boards, as a row of Games."""
        return {
            "Game": board_name(self.event, str(self.number), str(label)),
            **dict(zip(POWERS, self.boards[at], strict=True)),
            "Event": self.event,
            "Round": self.number,
            "Board": label,
            **({"Notes": TOP_BOARD_NOTE} if self.has_top_board and at == 0 else {}),
        }

    def games(self) -> list[dict[str, Value]]:
        """Returns the boards as rows of Games, by header."""
        return [self.game(at, at + 1) for at in range(len(self.boards))]


class _Seating:
    def __init__(self, event: Event, standings: Standings, number: int) -> None:
        self.event, self.rules, self.standings, self.number = event, event.rules, standings, number
        self.seed = f"{standings.settings.random_seed} {name_key(event.name)}"
        #: The entrants in the order of the lot, which an entrant's coming or going does not disturb.
        self.entrants = sorted(self.rules.entrants, key=lambda each: (self._lot(each.player), each.player))
        self.index = {each.player: at for at, each in enumerate(self.entrants)}
        self.apart = self._apart()
        self.played = [[0] * BOARD for _ in self.entrants]
        self.boards: list[list[int]] = []
        self.sittings: dict[int, dict[int, list[tuple[int, int]]]] = {}
        self.turns: Counter[str] = Counter()
        self.neighbours: Pairs = set()
        self._read_past()

    def _lot(self, player: str) -> int:
        return Dice(self.seed, name_key(player)).below(1 << 40)

    def _apart(self) -> list[dict[int, int]]:
        groups: dict[tuple[int, str], list[int]] = {}
        for at, each in enumerate(self.entrants):
            teams = [(TEAM_MATES, name_key(each.team))] if each.team else []
            for group in (*teams, *((KEPT_APART, tag) for tag in each.keep_apart)):
                groups.setdefault(group, []).append(at)
        apart: list[dict[int, int]] = [{} for _ in self.entrants]
        for (much, _), members in sorted(groups.items()):
            for one, other in permutations(members, 2):
                apart[one][other] = much
        return apart

    def _read_past(self) -> None:
        for board in self.event.boards:
            game = board.game
            seated = [
                (power, self.index[stint.player])
                for power, seat in enumerate(game.seats)
                for stint in seat
                if stint.player in self.index
            ]
            self.boards.append([player for _, player in seated])
            for power, player in seated if game.map.has_usual_powers else ():
                self.played[player][power] += 1
            if game.map.has_usual_powers:
                self.neighbours |= neighbours_on(seated)
            if board.round:
                sitting = self.sittings.setdefault(board.round - 1, {})
                at = next(at for at, each in enumerate(self.event.rounds[board.round]) if each is board)
                for power, player in seated:
                    sitting.setdefault(player, []).append((at, power))
        for number, sitting in self.sittings.items():
            voided = self.event.at_void_boards(number + 1)
            for at, each in enumerate(self.entrants):
                boards = len(sitting.get(at, ())) or int(each.player in voided)
                self.turns[each.player] += each.is_in(number + 1) and boards != 1

    def _by_standing(self) -> list[str]:
        """Returns the ranked players from the top down. Those who are level go by the lot."""
        waiting = [*self.event.out, *self.event.skipped]
        if waiting:
            raise Refusal(
                f"Round {self.number} is seated by the standings, which still lack {boards_in_words(waiting)}. "
                "Type the results first."
            )
        ranks = {line.player: line.rank for line in league(self.event, self.standings.ledger) if line.rank}
        return sorted((each for each in self.index if each in ranks), key=ranks.__getitem__)

    def _in_order(self, seats: Sequence[str]) -> list[str]:
        if self.rules.seeding(self.number) == "rating":
            return sorted(seats, key=lambda player: -round(self.standings.rating(player), 7))
        places = {player: at for at, player in enumerate(self._by_standing())}
        return sorted(seats, key=lambda player: places.get(player, len(places)))

    def _later_fields(self, field: RoundField, last: int) -> Iterator[list[str]]:
        """Yields the players of each of the next few rounds, as far as they can be foreseen."""
        turns = self.turns.copy()
        for number in range(self.number + 1, min(last, self.number + plan.LOOK_AHEAD) + 1):
            if self.rules.seeding(number) != "mixed" or self.rules.has_top_board(number):
                return
            turns.update(field.doubling + field.sitting_out)
            try:
                field = field_of(self.entrants, number, turns)
            except Refusal:
                return
            yield field.seats

    def _task(self, fields: Sequence[Sequence[str]], last: int, top: Sequence[str]) -> plan.Task:
        """Returns the task of seating this round. On a top board, the higher placed has the first choice of power."""
        says = {player: _SAY_OVER_THE_NEXT ** (BOARD - 1 - at) for at, player in enumerate(top)}
        is_by_lot = self.rules.powers_by == "lot"
        return plan.Task(
            number=self.number - 1,
            rounds=last,
            fields=[[self.index[player] for player in seats] for seats in fields],
            boards=self.boards,
            sittings=self.sittings,
            played=self.played,
            likes=[wishes(() if is_by_lot else each.preferences, says.get(each.player, 1)) for each in self.entrants],
            apart=self.apart,
            seed=self.seed,
            neighbours=self.neighbours,
        )

    def _clash(self, one: int, other: int) -> int:
        return HIMSELF if one == other else self.apart[one].get(other, 0)

    def draw(self) -> Draw:
        last = self.rules.rounds or max(_USUAL_ROUNDS, self.number)
        contenders = self._by_standing() if self.rules.has_top_board(self.number) else []
        contenders = [player for player in contenders if self.entrants[self.index[player]].is_in(self.number)]
        field = field_of(self.entrants, self.number, self.turns, contenders[:BOARD])
        seats, top = list(field.seats), []
        if contenders:
            top = [player for player in dict.fromkeys([*contenders, *seats]) if player in seats][:BOARD]
            for player in top:
                seats.remove(player)
        head = [[self.index[player] for player in top]] if top else []
        if self.rules.seeding(self.number) != "mixed":
            task = self._task([seats], last, top)
            rest = parted([self.index[player] for player in self._in_order(seats)], self._clash)
            boards = plan.with_powers(task, head + rest)
        elif top:
            task = self._task([seats], last, top)
            boards = plan.with_powers(task, head + plan.searched(task))
        else:
            boards = plan.mixed(self._task([seats, *self._later_fields(field, last)], last, top))
        names = [[self.entrants[player].player for player in board] for board in boards]
        remarks = [*self._about_the_field(field, top, contenders), self._repeats(boards)]
        return Draw(self.event.name, self.number, names, remarks, list(self._not_parted(boards, bool(top))), bool(top))

    def mended(self, whole: Event) -> Draw:
        """Returns the round as `whole` has it, with as few seats changed as will fit the entrants."""
        old = whole.rounds[self.number]
        top = next((at for at, board in enumerate(old) if board is whole.top_board), None)
        seated = Counter(player for board in old for player in board.game.players)
        voided = whole.at_void_boards(self.number) - seated.keys()
        entrants = [each for each in self.entrants if each.player not in voided]
        there = {each.player for each in entrants if each.is_in(self.number)}
        # Whoever has two boards or none stays so, and a new double is best taken from a board with no empty seat.
        beside_a_gap = {
            each for board in old if not there.issuperset(board.game.players) for each in board.game.players
        }
        queue = sorted(
            there, key=lambda each: (seated[each] == 1, each in beside_a_gap, self.turns[each], self.index[each])
        )
        turns = Counter({player: at for at, player in enumerate(queue)})
        spared = old[top].game.players if top is not None else []
        field = field_of(entrants, self.number, turns, spared, BOARD * len(old))
        contenders = [self.index[each] for each in self._by_standing()] if top is not None else []
        past = Past(len(self.entrants), self.boards)
        repeat = past.power_cost([self.index[each] for each in field.seats])
        per_clash = _BEYOND_ANY_REPEAT * (repeat + meeting_cost(self.number))

        def cost(board: Seats) -> int:
            taken = [(power, player) for power, player in enumerate(board) if player is not None]
            pairs = [(one, other) for (_, one), (_, other) in combinations(taken, 2)]
            return (
                per_clash * sum(self._clash(one, other) for one, other in pairs)
                + sum(meeting_cost(past.met[one].get(other, 0)) for one, other in pairs)
                + repeat * sum(self.played[player][power] for power, player in taken)
            )

        start: list[Seats] = [
            [self.index.get(seat[0].player) if seat else None for seat in each.game.seats] for each in old
        ]
        mended = Mending(start, cost, per_clash * KEPT_APART, top).mend(
            [self.index[each] for each in field.seats], contenders
        )
        boards = [[player for player in board if player is not None] for board in mended]
        names = [[self.entrants[player].player for player in board] for board in boards]
        remarks = [*self._about_the_field(field, (), ()), self._repeats(boards)]
        return Draw(self.event.name, self.number, names, remarks, list(self._not_parted(boards, top == 0)), top == 0)

    def _about_the_field(self, field: RoundField, top: Sequence[str], contenders: Sequence[str]) -> Iterator[str]:
        if self.event.out:
            yield f"Still out: {boards_in_words(self.event.out)}."
        if top:
            yield "Board 1 is the top board."
            ranks = {line.player: line.rank for line in league(self.event, self.standings.ledger)}
            if level := [each for each in contenders if each not in top and ranks[each] == ranks.get(top[-1])]:
                yield f"{top[-1]} took its last place by lot from {listing(level)}."
        if field.doubling:
            yield f"Playing two boards: {listing(field.doubling)}."
        if field.sitting_out:
            yield f"Sitting out: {listing(field.sitting_out)}."

    def _repeats(self, boards: Sequence[Sequence[int]]) -> str:
        met = {pair for board in self.boards for pair in combinations(sorted(board), 2)}
        again = len(met & {pair for board in boards for pair in combinations(sorted(board), 2)})
        powers = sum(bool(self.played[player][power]) for board in boards for power, player in enumerate(board))
        if not again and not powers:
            return "Nobody meets again, or has a power again."
        pairs = count(again, "pair") if again else "nobody"
        return f"Meeting again: {pairs}. With a power again: {count(powers, 'player') if powers else 'nobody'}."

    def _not_parted(self, boards: Sequence[Sequence[int]], has_top_board: bool) -> Iterator[str]:
        for number, board in enumerate(boards, 1):
            for one, other in combinations(board, 2):
                if much := self.apart[one].get(other):
                    pair = f"{self.entrants[one].player} and {self.entrants[other].player}"
                    are = "are team-mates" if much == TEAM_MATES else "are to be kept apart"
                    is_top = number == 1 and has_top_board
                    why = (
                        "both have earned the top board"
                        if is_top
                        else f"no way was found to part them on board {number}"
                    )
                    yield f"{pair} {are}, but {why}."


def next_round(event: Event, standings: Standings, number: int | None = None) -> Draw:
    """Seats the round after the latest, or round `number`. Raises Refusal, with what to do, if it cannot."""
    if not event.has_rounds_left and not event.rules.rounds and event.rules.finished:
        raise Refusal(f"{event.name} is closed. For another round, clear its Finished on Events.")
    if not event.has_rounds_left:
        raise Refusal(f"{event.name} has no round left to seat. For another, raise its Rounds on Events.")
    if not event.rules.entrants:
        raise Refusal(
            f"Nobody has entered {event.name}. List its players on a sheet called Entrants, under the headers "
            "Event and Player."
        )
    if unread := [board for board in event.boards if board.game.status != "variant" and not board.game.players]:
        raise Refusal(f"{unread[0].game.name} cannot be read, so who has met is not known. Mend it first: see Checks.")
    return _Seating(event, standings, number or event.latest_round + 1).draw()


def mended_round(event: Event, standings: Standings) -> Draw:
    """Fits the latest round to the entrants as they are now. A board that is no longer needed has no players."""
    return _Seating(event.before(event.latest_round), standings, event.latest_round).mended(event)
