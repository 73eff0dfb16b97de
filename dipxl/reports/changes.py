"""This module builds the Changes sheet: how the list has moved since an issue.

It also warns of published games that were altered.
"""

from collections.abc import Iterator

from dipxl.model.ledger import Entry, Issue, Line
from dipxl.model.problems import Problem
from dipxl.model.rounding import shown_change
from dipxl.model.table import NOTHING_TO_SHOW, Column, Sum, Table, Value
from dipxl.model.words import listing
from dipxl.rating import issues
from dipxl.rating.corrections import Corrections
from dipxl.rating.standings import Standings
from dipxl.rating.systems.system import PLACES
from dipxl.reports.titles import titled

#: The two parts of Change.
_CAUSES = ("From new games", "From corrections")


def rating_change(was: Line | None, now: Line, standings: Standings, is_exact: bool = False) -> float:
    """Return how far a player's rating has moved since an issue. A newcomer's is counted from where he began."""
    before = was.rating if was else standings.first_rating(now.player)
    if standings.rating_decimals and not is_exact:
        return shown_change(before, now.rating, standings.rating_decimals)
    return _tidy(now.rating - before)


def _tidy(change: float) -> float:
    return change if isinstance(change, int) else round(change, PLACES + 3) + 0.0  # No zero has a sign.


def build(standings: Standings) -> Table:
    """Return the Changes table, which is empty until an issue has been published under the list's system."""
    compared = issues.comparison(standings)
    if not compared:
        why = f"no issue of this list has been published under {standings.settings.system}"
        return titled("Changes", standings, [Column(NOTHING_TO_SHOW)], [])._replace(summary=f"Empty: {why}.")
    rows: list[tuple[Value, ...]] = []
    moved = issues.line_changes(compared.was, compared.now)
    corrected = Corrections(standings, compared.was).totals if moved else {}
    for was, now in moved:
        if now:
            change = rating_change(was, now, standings, is_exact=standings.settings.system == "ODD")
            games = now.games - (was.games if was else 0)
            causes = _tidy(change - corrected.get(now.player, 0)), _tidy(corrected.get(now.player, 0))
            rows.append(
                (now.player, was and was.rating, now.rating, change, was and was.rank, now.rank, games, *causes)
            )
        elif was and standings.ledger.is_shown(was.player):
            rows.append((was.player, was.rating, None, None, was.rank, *[None] * 4))
    decimals = standings.rating_decimals
    columns = (
        Column("Player", "name"),
        Column("Was", "number", decimals),
        Column("Now", "number", decimals),
        Column("Change", "change", decimals),
        *(Column(header, "number") for header in ("Rank was", "Rank now", "Games")),
        *(Column(header, "change", decimals) for header in _CAUSES),
    )
    span = f"{compared.was.name} to {'today' if compared.is_today else compared.now.name}"
    remark = "Games counts those added in between." if rows else "Nothing has changed."
    problems = list(_since(compared.was, compared.now, standings)) if compared.is_today else []
    table = titled("Changes", standings, columns, rows, remark, problems=problems)
    adds_up = Sum("Was", "Change", "Now", _CAUSES)
    return table._replace(title=f"{table.title} from {span}", later_headers=_CAUSES, adds_up=adds_up)


def _difference(was: Entry, now: Entry) -> str:
    """Return in words how a game was when it was published, where that differs from how it is now."""
    result = [f"its Result was {was.result}"] if was.result != now.result else []
    if len(was.rated) != len(now.rated):
        return listing([*result, "it was on another map"])
    seats = zip(now.powers, was.rated, now.rated, strict=True)
    return listing(result + [f"{power} was {old or 'nobody'}" for power, old, new in seats if old != new])


def _since(issue: Issue, now: Issue, standings: Standings) -> Iterator[Problem]:
    """Yield a warning for each game that was edited, moved or removed since an issue, and a note of the new players."""
    steps, changes = standings.selection.steps, issues.game_changes(issue, now)
    kind = "published games altered"
    advice = "If you meant it, do nothing: this warning goes with the next issue."
    for was, place in changes.edited:
        what = _difference(was, now.entries[place])
        message = f"{was.name} was edited since it was published in {issue.name}: {what}. {advice}"
        yield Problem("warning", steps[place].spot(), kind, message)
    for place in changes.moved:
        message = f"{steps[place].name} has moved in the order since it was published in {issue.name}. {advice}"
        yield Problem("warning", steps[place].spot(), kind, message)
    spots = {game.name: game.spot() for game in standings.ledger.games} if changes.removed else {}
    for was in changes.removed:
        message = f"{was.name} was published in {issue.name}, but is now removed or no longer rated. {advice}"
        yield Problem("warning", spots.get(was.name), kind, message)
    known = {line.player for line in issue.lines}
    if new := [line.player for line in now.lines if line.player not in known]:
        message = (
            f"New since {issue.name}: {listing(new, most=40)}. If one of them is an old player under another "
            "name, add that name to his Also known as on Players."
        )
        spot = next((game.spot() for game in steps if new[0] in game.rated), None)
        yield Problem("note", spot, "new players", message)
