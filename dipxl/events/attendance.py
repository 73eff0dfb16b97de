"""An entrant's rounds, as they are typed under Rounds on Entrants."""

from collections.abc import Collection

from dipxl.model.events import MOST_ROUNDS


def rounds_in_words(rounds: Collection[int], last: int | None) -> str:
    """Returns the text of a Rounds cell, for an event whose last round is `last`.

    It is blank for all. Whoever stays to the end gets a + after a round, so that he is in any round that is added.
    """
    every = range(1, (last or MOST_ROUNDS) + 1)
    missed = [number for number in every if number not in rounds]
    if not missed:
        return ""
    earlier = [str(number) for number in every if number in rounds and number < missed[-1]]
    return "; ".join([*earlier, *([f"{missed[-1] + 1}+"] if missed[-1] < every[-1] else [])]) or "none"
