"""The end position of a game, as a scoring sees it. Asking for what the record lacks raises `Lacking`."""

from functools import cached_property

from dipxl.model.games import Game, final_centres
from dipxl.model.powers import FIRST_YEAR
from dipxl.model.words import listing


class Lacking(Exception):
    """What a game needs before it can be scored."""

    def __init__(self, header: str, reason: str, mend: str) -> None:
        """`header` is the cell to type in, and `reason` follows the scoring's name in a sentence."""
        super().__init__(f"{reason}. {mend}")
        self.header = header


class Position:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.powers = range(game.map.size)
        self.winner = game.sharers[0] if len(game.sharers) == 1 else None

    @cached_property
    def centres(self) -> list[int]:
        centres = final_centres(self.game)
        known = [each for each in centres if each is not None]
        if len(known) == len(self.powers) and any(known):
            return known
        names = self.game.map.powers
        missing = [names[power] for power in self.powers if not any(known) or centres[power] is None]
        whose = "every power" if len(missing) == len(names) else listing(missing)
        raise Lacking(
            f"{missing[0]} centres",
            f"scores a {'draw' if self.winner is None else 'win'} by its centres",
            f"Type the centres of {whose}, with 0 for one that has none.",
        )

    @cached_property
    def top(self) -> int:
        return max(self.centres)

    @cached_property
    def toppers(self) -> int:
        """How many powers share the top."""
        return self.centres.count(self.top)

    @cached_property
    def lead(self) -> int:
        """How far the top is ahead of the next power: 0 if the top is shared."""
        return self.top - sorted(self.centres)[-2]

    @cached_property
    def survivors(self) -> int:
        return len(self.centres) - self.centres.count(0)

    def years_survived(self, power: int) -> int:
        """Returns how many years came before the one in which a power was eliminated, or else before the last.

        Ours: a power that nobody played, and that has no centres, survived none.
        """
        seat, name = self.game.seats[power], self.game.map.powers[power]
        if self.centres[power]:
            if self.game.last_year is None:
                raise Lacking("Last year", "scores a win by the years played", "Type the Last year, such as 1909.")
            return self.game.last_year - FIRST_YEAR
        if not seat:
            return 0
        if seat[-1].exited is None:
            mend = f"Type the year in which {name} went out, as in {seat[-1].player} (out 1905)."
            raise Lacking(name, "needs the year of each elimination", mend)
        return seat[-1].exited - FIRST_YEAR

    def order(self, by_elimination: bool) -> list[tuple[int, int]]:
        """Returns a key for each power that is higher for a better place. A winner is first, even by concession."""
        needs_years = by_elimination and self.centres.count(0) > 1
        return [
            (
                self.top + 1 if power == self.winner else mine,
                self.years_survived(power) if needs_years and not mine else 0,
            )
            for power, mine in enumerate(self.centres)
        ]
