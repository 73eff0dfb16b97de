"""Equal figures share a rank (1, 2, 2, 4) and are listed by surname, then full name."""

from collections.abc import Mapping

from dipxl.model.ledger import Ledger

#: Figures closer than this differ only by floating-point noise.
NOISE = 1e-7


def ranked(figures: Mapping[str, float], ledger: Ledger) -> list[tuple[int, str]]:
    """Returns each rank and player, highest figure first. Hidden inactive players are left out before ranking."""
    ranks: list[tuple[int, str]] = []
    rank, above = 0, float("inf")
    shown = sorted(filter(ledger.is_shown, figures), key=figures.__getitem__, reverse=True)
    for place, player in enumerate(shown, 1):
        if above - figures[player] > NOISE:
            rank = place
        above = figures[player]
        ranks.append((rank, player))
    return sorted(ranks, key=lambda pair: (pair[0], ledger.filing(pair[1])))
