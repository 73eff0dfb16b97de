"""An event's games: their rounds and boards, their scores, and whom each score goes to.

An event that Events lists counts its own games, rated or not. Any other counts the rated games, under the League
scoring, and has no rounds. Games with no Event make one league together.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import count
from typing import NamedTuple

from dipxl.events.position import Lacking
from dipxl.events.scorings import SCORINGS, Scoring
from dipxl.model.events import MOST_ROUNDS, Rules
from dipxl.model.games import UNKNOWN, Game
from dipxl.model.names import name_key
from dipxl.model.words import listing

_NUMBER = r"(?i)(?:r|rd\.?|round|b|board|table|#)? ?0*([1-9][0-9]{0,3})"


class Board(NamedTuple):
    """A game in its event."""

    game: Game
    #: The number of its round. None if Games does not say.
    round: int | None
    #: What it is called in its round: its Board on Games, or else its position there.
    label: str
    #: Each power's score. None while it is being played, if it does not count, or if its record lacks something.
    scores: Sequence[float] | None = None
    lacking: Lacking | None = None

    @property
    def is_out(self) -> bool:
        """True while it is being played."""
        return not self.game.sharers and any(self.game.seats)

    @property
    def title(self) -> str:
        return f"round {self.round} board {self.label}" if self.round else self.game.name


class Outing(NamedTuple):
    """One player's score from one game."""

    player: str
    score: float
    power: int
    board: Board


def number_in(label: str) -> int | None:
    """Returns the 2 of `2`, `R2` or `Round 2`."""
    found = re.fullmatch(_NUMBER, label)
    return int(found[1]) if found else None


def _round_numbers(rounds: Iterable[str]) -> dict[str, int]:
    """Returns the number of each Round, by its `name_key`.

    A round with a name, such as Final, takes the next free number after those above it.
    """
    labels = {name_key(each): number_in(each) for each in rounds if each}
    numbers = {key: number for key, number in labels.items() if number and number <= MOST_ROUNDS}
    highest = 0
    for key in labels:
        if key not in numbers and highest < MOST_ROUNDS:
            numbers[key] = next(number for number in count(highest + 1) if number not in numbers.values())
        highest = max(highest, numbers.get(key, 0))
    return numbers


class Event:
    """An event is a set of rules and the games played under them."""

    def __init__(self, rules: Rules, games: Sequence[Game], void_games: Sequence[Game] = ()) -> None:
        self._void_games = void_games
        #: The board that was seated as the top board, if there is one. `top_board.py` settles that.
        self.top_board: Board | None = None
        self.rules = rules
        self.name = rules.name
        self.is_listed = rules.spot is not None
        self.games = games
        self.unranked = {entrant.player for entrant in rules.entrants if not entrant.is_ranked}

    def scoring(self, number: int | None) -> Scoring:
        """Returns the scoring of a round."""
        return SCORINGS[self.rules.scoring_in(number)]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """The number of each Round. One that has only void games or lone scores takes no number from the others."""
        others = (each.round for some in (self._void_games, self.rules.scores_alone) for each in some)
        return _round_numbers([*(game.round for game in self.games), *others])

    def _placed(self, games: Sequence[Game], turns: Counter[int | None]) -> list[Board]:
        boards = []
        for game in games:
            number = self._numbers.get(name_key(game.round))
            turns[number] += 1
            label = str(number_in(game.board) or game.board or turns[number])
            boards.append(Board(game, number, label, *self._scored(game, number)))
        return boards

    @cached_property
    def boards(self) -> list[Board]:
        """The boards, by round and then by number. Those with no round follow, in the order of the games."""
        if not self.is_listed:
            return [Board(game, None, "", *self._scored(game, None)) for game in self.games]
        boards = self._placed(self.games, Counter())
        in_rounds = [board for board in boards if board.round]
        in_rounds.sort(key=lambda board: (board.round, number_in(board.label) or 0))
        return in_rounds + [board for board in boards if not board.round]

    @cached_property
    def void_boards(self) -> list[Board]:
        """The boards that are void. They count for nothing, and can be restored."""
        return self._placed(self._void_games, Counter(board.round for board in self.boards))

    def _scored(self, game: Game, number: int | None) -> tuple[list[float] | None, Lacking | None]:
        if not game.is_scored or game.status == "void":
            return None, None
        if not any(game.seats):
            why = "does not count the Status variant" if game.status == "variant" else "needs a row that can be read"
            return None, Lacking("Game", why, "Mend its row, or give it the Status void.")
        try:
            return self.scoring(number).scores(game) if game.sharers else None, None
        except Lacking as lacking:
            return None, lacking

    def scorer(self, game: Game, power: int) -> str:
        """Returns who gets a power's score, or a blank if nobody does."""
        seat, rule = game.seats[power], self.rules.replaced_seat
        if len(seat) < 2 or rule == "as rated":
            player = game.rated[power]
        else:
            player = {"first": seat[0].player, "last": seat[-1].player, "nobody": ""}[rule]
        return "" if player == UNKNOWN else player

    def shown_at(self, board: Board, power: int) -> str:
        """Returns who scored for a power, or else who has it now."""
        seat = board.game.seats[power]
        return self.scorer(board.game, power) if board.scores else seat[-1].player if seat else ""

    def shared_with(self, board: Board, power: int) -> str:
        """Returns words on the other players of a power that changed hands, such as `replaced Ann Able`."""
        players, shown = [stint.player for stint in board.game.seats[power]], self.shown_at(board, power)
        if len(players) < 2:
            return ""
        if shown not in players:
            return f"played by {', then '.join(players)}"
        before, after = players[: players.index(shown)], players[players.index(shown) + 1 :]
        said = (f"{words} {listing(some)}" for words, some in (("replaced", before), ("replaced by", after)) if some)
        return "; ".join(said)

    @cached_property
    def outings(self) -> list[Outing]:
        return [
            Outing(player, score, power, board)
            for board in self.boards
            for power, score in enumerate(board.scores or ())
            if (player := self.scorer(board.game, power))
        ]

    @cached_property
    def rounds(self) -> dict[int, list[Board]]:
        """The boards of each round that has any."""
        rounds: dict[int, list[Board]] = {}
        for board in self.boards:
            if board.round:
                rounds.setdefault(board.round, []).append(board)
        return rounds

    @property
    def latest_round(self) -> int:
        """The number of the latest round that is seated, or 0."""
        return max(self.rounds, default=0)

    @property
    def has_rounds_left(self) -> bool:
        """True unless every round is seated. A season has rounds left until Events says that it is Finished."""
        return self.latest_round < (self.rules.rounds or (0 if self.rules.finished else MOST_ROUNDS))

    @cached_property
    def out(self) -> list[Board]:
        """The boards that count, and are still being played."""
        return [board for board in self.boards if board.is_out and board.game.is_scored]

    @cached_property
    def skipped(self) -> list[Board]:
        """The boards that should count, and cannot be scored."""
        return [board for board in self.boards if board.lacking]

    @property
    def is_over(self) -> bool:
        """True once it has no round left, and every game has been played and scored."""
        is_bounded = self.rules.rounds is not None or self.rules.finished is not None
        return is_bounded and not (self.has_rounds_left or self.out or self.skipped)

    @property
    def last_day(self) -> date | None:
        """The day on which the last of its dated games ended."""
        return max((game.finished for game in self.games if game.finished), default=None)

    def at_void_boards(self, number: int) -> set[str]:
        """Returns the entrants who sat at a board of a round that is now void."""
        rows = {board.game.row for board in self.void_boards if board.round == number}
        return {each.player for each in self.rules.entrants if rows & each.void_boards}

    def sitting_out(self, number: int) -> list[str]:
        """Returns the entrants who are there for a round that is seated, and are on none of its boards."""
        boards = self.rounds.get(number, ())
        if not boards or not all(board.game.players for board in boards):
            return []
        seated = {player for board in boards for player in board.game.players} | self.at_void_boards(number)
        return [each.player for each in self.rules.entrants if each.is_in(number) and each.player not in seated]

    @cached_property
    def byes(self) -> dict[str, dict[int, float]]:
        """The scores that have no board, by player and round. A typed one takes the place of that for Sitting out."""
        byes: dict[str, dict[int, float]] = {}
        for number in self.rounds:
            if self.rules.sitting_out is not None:
                for player in self.sitting_out(number):
                    byes.setdefault(player, {})[number] = self.rules.sitting_out
        for each in self.rules.scores_alone:
            if its_round := self._numbers.get(name_key(each.round)):
                byes.setdefault(each.player, {})[its_round] = each.score
        return byes

    def before(self, number: int) -> "Event":
        """Returns the event as it stood before a round."""
        alone = (each for each in self.rules.scores_alone if self._numbers.get(name_key(each.round), 0) < number)
        games = [board.game for board in self.boards if (board.round or 0) < number]
        return Event(self.rules._replace(scores_alone=tuple(alone)), games, self._void_games)
