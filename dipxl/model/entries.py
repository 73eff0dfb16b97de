"""Games as an issue records them, and which of two such lists are the same games."""

import re
from collections.abc import Sequence

from dipxl.model.games import Game
from dipxl.model.ledger import Entry
from dipxl.model.matching import Evidence, Pairing, evidence, match_games
from dipxl.model.names import game_key
from dipxl.model.powers import POWERS

#: The name that a game with none is given. It changes when rows come or go above it.
_MADE_UP_NAME = r"Game [0-9]+"


def entry(game: Game) -> Entry:
    """A game as an issue records it. A reversal, which has no players, is recorded as on the usual powers."""
    if not game.sharers:
        return Entry(game.name, "reversal", ("",) * len(POWERS))
    return Entry(game.name, game.map.short(game.sharers), game.rated, game.map.powers)


def _evidence(each: Entry) -> Evidence:
    name = "" if re.fullmatch(_MADE_UP_NAME, each.name) else each.name
    status = "reversal" if each.result == "reversal" else ""
    return evidence(name, seats=zip(each.powers, each.rated, strict=False), result=each.result, status=status)


def new_places(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """The new position of each old entry that still has one.

    An unsure pair counts as one game removed and another added. Whatever has a published game's name, and is no
    other published game, counts as that game edited.
    """
    entries = [*old, *new]
    unchanged = Pairing(range(len(old)), range(len(old), len(entries)))
    pairs = unchanged.by(lambda at: entries[at][:3])
    others = (at for at, _ in unchanged.pairs)
    matches = match_games(
        unchanged.old, unchanged.new, lambda at: _evidence(entries[at]), origin="edit", already_paired=others
    )
    paired = {at for pair in matches.same for at in pair}
    rest = Pairing(*([at for at in side if at not in paired] for side in (unchanged.old, unchanged.new)))
    namesakes = rest.by(lambda at: (game_key(entries[at].name), entries[at].result == "reversal"))
    return {one: other - len(old) for one, other in (*pairs, *matches.same, *namesakes)}
