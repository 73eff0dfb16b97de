"""The study's sheets: its figures, and its findings in words that claim no more than the figures show."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pandas as pd

from dipxl.jobs.study.contest import Contest, percent
from dipxl.jobs.study.evidence import BEATS, BEHIND, FEWEST_GAMES, TOO_FEW
from dipxl.jobs.study.forecasts import CHANCE
from dipxl.jobs.study.openskill import OpenSkill
from dipxl.jobs.study.shuffles import Shuffled
from dipxl.model.table import Column, Table, Value
from dipxl.model.words import count, listing
from dipxl.rating.standings import Standings, decimals
from dipxl.rating.systems.odd import Odd
from dipxl.rating.systems.skill import Skill, SkillWithoutPowers
from dipxl.reports.titles import coverage

_SMALL_PRINT = "Made by dipxl study. Run it again for new figures."
#: The columns that hold words, not figures.
_WORDS = ("Verdict", "Beside the best")
#: A finding names at most this many rivals, and otherwise gives their number.
_MOST_NAMED = 6


def _score(line: "pd.Series[Any]") -> str:
    return f"{line['Score']:.1f} ({line['Low']:.1f} to {line['High']:.1f})"


def _the_best(rivals: pd.DataFrame, noun: str, label: Callable[[Any], str]) -> str:
    proven = rivals["Verdict"] == BEATS
    if not proven.any():
        why = ": there are too few games to tell" if (rivals["Verdict"] == TOO_FEW).any() else ""
        return f"No {noun} is shown to do better than chance{why}."
    best = rivals["Score"].idxmax()
    close = [label(name) for name, beside in rivals["Beside the best"].items() if beside != BEHIND and name != best]
    if not close:
        others = "Every other is clearly behind it."
    elif len(close) == len(rivals) - 1:
        others = "These games cannot tell it from any of the others."
    elif len(close) > _MOST_NAMED:
        others = f"These games cannot tell it from {len(close)} of the other {len(rivals) - 1}."
    else:
        others = f"These games cannot tell it from {listing(close, 'or')}."
    return (
        f"{proven.sum()} of the {len(rivals)} {noun}s did better than chance. "
        f"The highest score is {_score(rivals.loc[rivals.index == best].iloc[0])}, for {label(best)}. {others}"
    )


def _forecasts(standings: Standings, contest: Contest) -> Iterator[tuple[str, str]]:
    scoring = (
        f"{count(contest.games_scored, 'game')} could be scored. A score is how often in 100 a sharer stood above a "
        f"loser before their game; chance gives {CHANCE}."
    )
    if contest.games_scored < FEWEST_GAMES:
        yield "Scores", scoring
        for topic in ("Handicap", "Systems"):
            yield topic, f"There are {TOO_FEW}. It takes at least {FEWEST_GAMES} scored games, and often hundreds."
        return
    yield "Scores", f"{scoring} The intervals are 95%, widened to allow for everything that was tried."
    own = percent(standings.settings.handicap)
    name = standings.settings.system
    line = contest.systems.loc[contest.systems.index == name].iloc[0]
    yield "Your list", f"{f'ODD at {own:g}%' if name == 'ODD' else name} scores {_score(line)}: {line['Verdict']}."
    yield "Handicap", _the_best(contest.handicaps, "handicap", lambda handicap: f"{handicap:g}%")
    yield "Systems", _the_best(contest.systems, "system", str)
    known, blind = (
        contest.systems.loc[contest.systems.index == each.name].iloc[0] for each in (Skill, SkillWithoutPowers)
    )
    yield (
        "Powers",
        (
            f"Skill scores {known['Score']:.1f} knowing the powers, and {blind['Score']:.1f} without them. "
            f"Its log gain over an even chance is {known['Log gain']:.3f}, and {blind['Log gain']:.3f} without."
        ),
    )


def _order(standings: Standings, shuffled: Shuffled) -> str:
    if len(standings.games) < 2:
        return "It takes two games for their order to matter."
    players = shuffled.players
    first, top = (int((players[header] > 0).sum()) for header in ("Times first", "Times top"))
    moved = players["Range"][players.index.isin({player for game in standings.games for player in game.rated})]
    leaders = (
        f"Over the real order and {shuffled.shuffles} shuffles, {count(first, 'player')} came first on ODD and "
        f"{top:,} on the ladder."
    )
    if moved.empty:
        return leaders
    return f"{leaders} A typical rating ranged over {moved.median():,.0f} points; the most was {moved.max():,.0f}."


def _findings(standings: Standings, contest: Contest, shuffled: Shuffled) -> Iterator[tuple[str, str]]:
    """Yields each topic of the sheet Findings, with what was found."""
    yield from _forecasts(standings, contest)
    yield "Order", _order(standings, shuffled)
    if standings.selection.reversed_by:
        yield "Note", "A reversed game counts as void here, so figures may differ from those on Ratings and Leap Frog."
    if OpenSkill.name not in contest.systems.index:
        yield "Note", "OpenSkill is left out, as the openskill package is not installed. It is an optional extra."


def _value(cell: Value) -> Value:
    return None if pd.isna(cell) else round(cell, 6) if isinstance(cell, float) else cell


def build(standings: Standings, contest: Contest, shuffled: Shuffled) -> list[Table]:
    def table(name: str, summary: str, first: Column, frame: pd.DataFrame, places: Mapping[str, int]) -> Table:
        columns = [
            Column(header) if header in _WORDS else Column(header, "number", places.get(header, 0))
            for header in frame.columns
        ]
        rows = [tuple(map(_value, row)) for row in frame.itertuples()]
        title = f"{standings.settings.list_name}: {name}"
        return Table(name, title, summary, (first, *columns), rows, small_print=_SMALL_PRINT)

    scored = f"{count(contest.games_scored, 'game')} scored. Low to High is the interval."
    scores = dict.fromkeys(("Score", "Low", "High"), 1) | {"Log gain": 3}
    handicap = Column("Handicap", "mixed")
    system = Column("System", "name")
    best_first = contest.systems.sort_values("Score", ascending=False, kind="stable")
    return [
        Table(
            "Findings",
            f"{standings.settings.list_name}: Study",
            coverage(standings),
            (Column("Topic", "name"), Column("Finding", "prose")),
            list(_findings(standings, contest, shuffled)),
            small_print=_SMALL_PRINT,
        ),
        table("Handicap", f"ODD at each handicap, in percent. {scored}", handicap, contest.handicaps, scores),
        table("Systems", f"Each system, highest score first. {scored}", system, best_first, scores),
        table(
            "Correlations",
            "Spearman's rank correlation between the final lists: 1 is the same order, and 0 is no relation.",
            system,
            contest.correlations,
            dict.fromkeys(contest.correlations.columns, 2),
        ),
        table(
            "Order",
            f"Rating and Ladder are for the real order. The rest is over that and {shuffled.shuffles} shuffles.",
            Column("Player", "name"),
            shuffled.players,
            dict.fromkeys(("Rating", "Lowest", "Highest", "Range"), decimals(Odd, standings.ledger)),
        ),
        table(
            "Chances",
            "Seats in bands by Skill's forecast, with the mean share of the game forecast and taken, in percent.",
            Column("Band", "number"),
            contest.chances,
            {"Forecast": 1, "Taken": 1},
        ),
    ]
