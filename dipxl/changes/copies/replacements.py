"""A game that they typed in place of one which they took out. It must not be rated beside mine, if mine stays."""

from collections.abc import Sequence

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Judged
from dipxl.model.matching import match_games

_WHY = "It may stand in place of the void game in their row {}, which still counts in yours."


def without_replacements(comparison: Comparison, judged: list[Judged]) -> Sequence[Judged]:
    """The verdicts, with a conflict for each new game of theirs that is much like one whose voiding is in dispute."""
    games = [(verdict, each) for verdict, each in judged if each.sheet == "Games"]
    disputed = [comparison.game(each) for verdict, each in games if (verdict, each.header) == ("conflict", "Status")]
    voided = [theirs for mine, theirs in disputed if theirs.status == "void" != mine.status]
    if not voided:
        return judged
    new = [
        comparison.now["Games"][each.new_row] for verdict, each in games if (verdict, each.kind) == ("take", "added")
    ]
    same, unsure, _, _ = match_games(voided, new, comparison.evidence, origin="replaced")
    reasons = {("Games", "added", game.row): _WHY.format(old.row + 1) for old, game in (*same, *unsure)}
    return [
        ("conflict", each._replace(is_deleted=True, why=why))
        if (why := reasons.get((each.sheet, each.kind, each.new_row)))
        else (verdict, each)
        for verdict, each in judged
    ]
