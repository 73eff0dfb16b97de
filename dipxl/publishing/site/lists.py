"""A list as the site has it: its lines, its history, and the words for each change. And the ladder."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from dipxl.model.games import Game
from dipxl.model.ledger import Line
from dipxl.model.links import slug
from dipxl.model.maps import MOST_POWERS
from dipxl.model.settings import MAIN_LIST
from dipxl.model.words import count, day
from dipxl.publishing import notices
from dipxl.publishing.edition import Edition, result_in_words
from dipxl.publishing.site.index import Index, JsonObject
from dipxl.rating.systems.system import Scored

#: In an explanation, a character of private use stands for the player at each seat. The script puts in his name.
SEAT_MARKS = [chr(0xE000 + seat) for seat in range(MOST_POWERS)]
#: A history is charted by date if at least this share of its games are dated and in order.
_LEAST_DATED = 0.9
_FIGURE = re.compile(r"([0-9]+(?:\.[0-9]+)?)")


def signed(change: float, decimals: int) -> str:
    """Returns a change as `+52`, `−7` or `0`."""
    size = f"{abs(change):.{decimals}f}"
    if not float(size):
        return size
    return f"+{size}" if change > 0 else f"−{size}"


def heading(game: Game) -> dict[str, str]:
    return {"name": game.name, "when": day(game.finished) if game.finished else ""}


def _line(edition: Edition, line: Line, index: Index) -> JsonObject:
    printed, was = edition.printed, edition.ranks_before.get(line.player)
    margin = printed.margin(line.player)
    return [
        index.number(line.player),
        line.rank or 0,
        printed.figure(line.rating),
        printed.figure(line.peak),
        line.games,
        edition.change(line).replace("-", "−"),
        was - line.rank if was and line.rank else 0,
        f"±{margin:.0f}" if margin else "",
    ]


def _hidden_lines(edition: Edition) -> list[Line]:
    """Returns the lines of the inactive players whom the list leaves out. They still have their pages."""
    standings = edition.standings
    hidden = [player for player in standings.ratings if not standings.ledger.is_shown(player)]
    games = Counter(player for game in standings.games for player in game.rated) if hidden else Counter()
    return [Line(None, each, standings.rating(each), standings.system.peak(each), games[each], None) for each in hidden]


def list_data(edition: Edition, index: Index) -> JsonObject:
    standings = edition.standings
    name, least = standings.ledger.further or MAIN_LIST, standings.settings.minimum_games or 0
    is_anyone_provisional = any(not line.rank for line in standings.lines)
    return {
        "name": name,
        "link": slug(name),
        "summary": edition.summary,
        "rule": f"Rated by {standings.system.credit}. {standings.system.rule()}",
        "since": edition.since,
        "provisional": f"A rating is provisional until {count(least, 'game')}." if is_anyone_provisional else "",
        "ranked": sum(bool(line.rank) for line in standings.lines),
        "lines": [_line(edition, line, index) for line in standings.lines],
        "hidden": [_line(edition._replace(since=""), line, index) for line in _hidden_lines(edition)],
        "ladder": _ladder(edition, index),
        "latest": [
            {"link": index.game_links[index.game_at[game.row]], **heading(game), "result": result_in_words(game)}
            for game in edition.latest_results
        ],
        "corrections": [notices.ruling_item(each.ruling)[:2] for each in edition.corrections],
        "notRated": [item[:2] for item in notices.not_rated(standings)],
        "corrected": _corrected(edition, index),
    }


def _corrected(edition: Edition, index: Index) -> dict[int, list[str]]:
    """Returns what each player's page says of the corrections, such as `−8 from the correction of J114`."""
    said: dict[int, list[str]] = {}
    for each in edition.corrections:
        for player, change in each.effects.items():
            if player in index.player_at and round(change, edition.printed.decimals):
                words = f"{signed(change, edition.printed.decimals)} from {each.cause}"
                said.setdefault(index.player_at[player], []).append(words)
    return said


def _ladder(edition: Edition, index: Index) -> JsonObject:
    standings = edition.standings
    rungs = standings.ladder
    climb = "swaps places with" if standings.settings.ladder == "interchange" else "jumps ahead of"
    return {
        "rule": f"{rungs.name}: a winner {climb} the highest player that he beat. Draws change nothing.",
        "rungs": [
            [index.number(player), place, rungs.wins[player]] for player, place in standings.places(rungs).items()
        ],
    }


def days_of(history: Sequence[Scored]) -> list[date]:
    """Returns each game's day, never before the last one's. Empty unless nearly all are dated, and in order."""
    dates = [scored.game.finished for scored in history]
    latest = next(filter(None, dates), None)
    if not latest:
        return []
    days = [latest := max(latest, each or latest) for each in dates]
    is_dated = sum(day == each for day, each in zip(days, dates, strict=True)) >= _LEAST_DATED * len(days)
    return days if is_dated and days[0] != days[-1] else []


def _times(days: Sequence[date]) -> list[float]:
    """Returns each day as a number of years, such as 1972.5. The games of one day are spread over it."""
    total, times = Counter(days), []
    done: Counter[date] = Counter()
    for when in days:
        times.append(round(when.year + (when.timetuple().tm_yday - 1 + done[when] / total[when]) / 366, 5))
        done[when] += 1
    return times


def history(edition: Edition, index: Index) -> JsonObject:
    """Returns what each game did to the ratings. Of a player's ratings before a game, only his first is needed."""
    standings, figure, decimals = edition.standings, edition.printed.figure, edition.printed.decimals
    days, steps = days_of(standings.history), standings.history
    starts = {player: standings.first_rating(player) for player in standings.ratings}
    return {
        "isDated": bool(days),
        "times": _times(days) if days else list(range(len(steps))),
        "games": [index.game_at[scored.game.row] for scored in steps],
        "changes": [[signed(change, decimals) for change in scored.shown_changes(decimals)] for scored in steps],
        "after": [[figure(was + by) for was, by in zip(each.before, each.changes, strict=True)] for each in steps],
        "entry": figure(standings.system.entry),
        "openings": {index.number(each): figure(at) for each, at in starts.items() if at != standings.system.entry},
    }


def explanations(edition: Edition) -> tuple[JsonObject, list[JsonObject]]:
    """Returns History's Working for each seat of each game, in two halves that pack far smaller than the whole.

    One has the phrases, each as the pieces between its figures, and which each seat uses. The other has the figures.
    """
    phrases: dict[tuple[str, ...], int] = {}
    used, figures = [], []
    for scored in edition.standings.history:
        marked = scored._replace(players=SEAT_MARKS[: len(scored.players)])
        split = [_FIGURE.split(sentence) for sentence in edition.standings.system.workings(marked)]
        used.append([phrases.setdefault(tuple(pieces[::2]), len(phrases)) for pieces in split])
        figures.append([" ".join(pieces[1::2]) for pieces in split])
    return {"phrases": list(phrases), "used": used}, figures
