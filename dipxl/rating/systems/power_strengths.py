"""What Skill believes of each power, on each map and under each kind of press.

A power's strength is in two parts: one for its map, and one for what a kind of press adds there. So a kind of
press with few games borrows from the others.
"""

from collections.abc import Sequence
from math import sqrt

from dipxl.model.games import Game
from dipxl.model.names import name_key

#: The usual seven powers' starting strengths, in power order. They are what Skill learned, from nothing, on the
#: standard games of 1989 to 1999 in the Diplomatic Pouch's JDPR archive.
STARTING = {
    "full": (-0.14, 0.01, 0.23, 0.03, -0.18, -0.02, 0.06),
    "none": (-0.14, -0.07, 0.33, 0.12, -0.15, -0.22, 0.12),
    "public": (-0.10, -0.01, 0.28, 0.06, -0.19, -0.11, 0.07),
}
_PRESS_OF = {
    **dict.fromkeys(("none", "no", "nopress", "no-press", "gunboat", "nomessaging"), "none"),
    **dict.fromkeys(("public", "publicpress", "publicpressonly", "publiconly", "broadcast", "wilson"), "public"),
}
_USUAL_VARIANCE, _UNKNOWN_VARIANCE, _PRESS_VARIANCE = 0.02, 0.2, 0.01


class Belief:
    """A belief about a strength is a normal distribution, with a mean and a variance."""

    __slots__ = ("mean", "variance")

    def __init__(self, mean: float, variance: float) -> None:
        self.mean, self.variance = mean, variance

    def learn(self, surprise: float, information: float) -> float:
        """Takes in one result, and returns how far the mean moved."""
        self.variance /= 1 + self.variance * information
        move = self.variance * surprise
        self.mean += move
        return move


#: A power's part for its map, and its part for the press.
Parts = tuple[Belief, Belief]


def setting_of(game: Game) -> tuple[str, tuple[str, ...], str]:
    """Returns a key that is the same for all games on one map under one kind of press."""
    return name_key(game.variant or game.map.name), game.map.powers, name_key(game.press)


def advantage(parts: Parts) -> tuple[float, float]:
    """Returns a power's strength, and its standard deviation."""
    return parts[0].mean + parts[1].mean, sqrt(parts[0].variance + parts[1].variance)


class PowerStrengths:
    def __init__(self, are_known: bool = True) -> None:
        self._are_known = are_known
        self._by_map: dict[object, list[Belief]] = {}
        self._by_setting: dict[object, list[Parts]] = {}
        self._as_typed: dict[object, list[Parts]] = {}

    def of(self, game: Game) -> Sequence[Parts]:
        """Returns the parts of each power's strength in a game. With no powers, they are zero and learn nothing."""
        if not (game.map.has_powers and self._are_known):
            return [(Belief(0, 0), Belief(0, 0))] * game.map.size
        typed = game.variant, game.map, game.press
        if typed not in self._as_typed:
            self._as_typed[typed] = self._of_setting(game)
        return self._as_typed[typed]

    def _of_setting(self, game: Game) -> list[Parts]:
        key = setting_of(game)
        if key not in self._by_setting:
            is_usual, size = game.map.has_usual_powers, game.map.size
            variance = _USUAL_VARIANCE if is_usual else _UNKNOWN_VARIANCE
            on_the_map = self._by_map.setdefault(key[:2], [Belief(0, variance) for _ in range(size)])
            starting = STARTING[_PRESS_OF.get(key[2], "full")] if is_usual else (0,) * size
            self._by_setting[key] = list(
                zip(on_the_map, (Belief(mean, _PRESS_VARIANCE) for mean in starting), strict=True)
            )
        return self._by_setting[key]
