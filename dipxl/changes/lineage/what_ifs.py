"""Warns of a game that was rated until it was given the Status what-if, which takes it off the official list."""

from collections.abc import Iterator, Mapping

from dipxl.changes.lineage.lineage import Trace
from dipxl.changes.lineage.tokens import tokens_in
from dipxl.model.ledger import Ledger
from dipxl.model.problems import Problem
from dipxl.reading.games.records import status_or_blank


def _was_rated(trace: Trace) -> bool:
    """True if a game's last Status was one that is rated, and it had a result by the time that was changed."""
    *earlier, (changed_at, _) = trace.versions("Status")
    if not earlier or (earlier[-1][1] and status_or_blank(earlier[-1][1][1:]) not in ("rated", "unscored")):
        return False
    *old_results, (typed_at, _) = trace.versions("Result")
    if typed_at == changed_at or old_results:
        return any(token for _, token in old_results)
    # With no Result, the players' own cells may say who won.
    return any(key == "Result" or "(" in token for key, token in tokens_in(trace.line).items())


def taken_off(ledger: Ledger, traces: Mapping[int, Trace]) -> Iterator[Problem]:
    """A warning for each what-if that was a rated game. `traces` are those of Games, by each game's first row."""
    real = {game.row for game in ledger.games}
    for game in ledger.what_ifs:
        if game.row not in real and game.row in traces and _was_rated(traces[game.row]):
            message = (
                f"{game.name} was rated, and the Status what-if has taken it off the official list. To try another "
                "result, clear this cell and put the game back as it was. Then add a new row with the same Game, the "
                "other Result and the Status what-if. To take the game off for good, type void here."
            )
            yield Problem("warning", game.spot("Status"), "rated games made what-ifs", message)
