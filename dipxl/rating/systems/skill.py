"""Skill: a rating that allows for the power played, and knows how sure it is.

Every player has a strength, and so has every power on each map and under each kind of press. A seat's expected share
of a game is in proportion to e to the power of the two together. After the game each strength moves toward the share
really taken, by more when it is less certain, and becomes more certain. A draw of n weighs √n times a win, and
a replacement's result weighs half. Time away makes a player less certain again. A record of seeing games out raises his
expected share a little, and one of leaving them lowers it.

Each move is a Laplace step: 1/variance grows by weight × p × (1 − p),
and the strength by variance × weight × (share − p).

The constants were chosen on the judges' archive, with `benchmarks/forecasts.py`. Two additions helped, on its earlier
and its later games alike: halving a replacement's result, and the record of seeing games out. Experience alone, a fixed
penalty for each drop, and letting ratings fade with time did not. Learning from games on other maps adds about 0.003
to the log gain.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from dipxl.model.games import Game
from dipxl.model.ledger import Ledger
from dipxl.rating.systems.by_share import ByShare, shares
from dipxl.rating.systems.power_strengths import Belief, PowerStrengths
from dipxl.rating.systems.system import PLACES, exp

#: How many rating points one unit of strength is worth, as in JDPR.
SCALE = 500
FIRST_VARIANCE = 0.4
GROWTH_A_YEAR = 0.05
REPLACEMENT_WEIGHT = 0.5
#: A player's record adds to his strength this much × (games seen out − games left) / (games + 3).
RECORD = 0.2


class Form(Belief):
    """A player's form is the belief about his strength, with his record of seeing games out."""

    __slots__ = ("day", "games", "left")

    def __init__(self) -> None:
        self.mean, self.variance = 0.0, FIRST_VARIANCE
        #: The ordinal of the day of his last rated game, or 0.
        self.day = 0
        #: The games that he sat in, and how many of them he left.
        self.games = self.left = 0

    def variance_on(self, today: int) -> float:
        grown = self.variance + GROWTH_A_YEAR / 365 * (today - self.day) if self.day else self.variance
        return grown if grown < FIRST_VARIANCE else FIRST_VARIANCE


_NEWCOMER = Form()


class Skill(ByShare):
    name = "Skill"
    credit = "dipxl's Skill system, which allows for the power played"
    worth = "to him, by how uncertain his rating is and how much this result weighs"
    decimals = 1
    entry = 1000.0

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.powers = PowerStrengths()
        self._forms: defaultdict[str, Form] = defaultdict(Form)
        #: The ordinal of the latest game's day, or 0.
        self._today = 0

    def margin(self, player: str) -> float:
        """Returns one standard deviation of a player's rating, as it stands on the day of the latest game."""
        return round(SCALE * sqrt(self._forms.get(player, _NEWCOMER).variance_on(self._today)), PLACES)

    def chances(self, game: Game, powers: Sequence[int], players: Sequence[str]) -> list[float]:
        beliefs, strengths = self.powers.of(game), []
        for power, player in zip(powers, players, strict=True):
            form, (on_the_map, under_the_press) = self._forms.get(player, _NEWCOMER), beliefs[power]
            record = RECORD * (form.games - 2 * form.left) / (form.games + 3)
            strengths.append(exp(form.mean + record + on_the_map.mean + under_the_press.mean))
        return shares(strengths)

    def moves(
        self,
        game: Game,
        powers: Sequence[int],
        players: Sequence[str],
        taken: Sequence[float],
        expected: Sequence[float],
    ) -> list[float]:
        self._today = today = max(self._today, game.finished.toordinal() if game.finished else 0)
        beliefs, weight, moves = self.powers.of(game), sqrt(len(game.sharers)), []
        for power, player, share, chance in zip(powers, players, taken, expected, strict=True):
            surprise, information = weight * (share - chance), weight * chance * (1 - chance)
            on_the_map, under_the_press = beliefs[power]
            on_the_map.learn(surprise, information)
            under_the_press.learn(surprise, information)
            form = self._forms[player]
            form.variance, form.day = form.variance_on(today), today
            part = 1 if game.seats[power][0].player == player else REPLACEMENT_WEIGHT
            moves.append(SCALE * form.learn(part * surprise, part * information))
        self._keep_record(game)
        return moves

    def _keep_record(self, game: Game) -> None:
        for seat in game.seats:
            for stint in seat:
                form = self._forms[stint.player]
                form.games += 1
                if stint.fate == "left" or stint is not seat[-1]:
                    form.left += 1

    def rule(self) -> str:
        return (
            "A rating moves by the share of the game taken less the share expected of that player at that power, "
            "and moves most when it is least certain."
        )


class SkillWithoutPowers(Skill):
    """For the study: the same rule, taking all powers to be equal."""

    name = "Skill without powers"

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        self.powers = PowerStrengths(are_known=False)
