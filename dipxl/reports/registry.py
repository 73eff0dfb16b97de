"""This module joins each report's declaration to the function that builds it, and says when the report applies."""

from collections.abc import Callable
from typing import NamedTuple

from dipxl.model.ledger import Ledger
from dipxl.model.report_sheets import REPORT_SHEETS
from dipxl.model.table import NOTHING_TO_SHOW, Column, Table
from dipxl.rating.standings import Standings
from dipxl.reports import (
    antares,
    changes,
    compare,
    forecasts,
    history,
    leap_frog,
    powers,
    ratings,
    roll,
    statistics,
    what_if,
)
from dipxl.reports.events import awards, boards, circuit_standings, league, next_round, scores
from dipxl.reports.titles import titled


class Report(NamedTuple):
    """A Report builds the sheet that `model/report_sheets.py` declares under the same name."""

    name: str
    build: Callable[[Standings], Table]
    #: Whether a ledger has anything for the report to show.
    applies: Callable[[Ledger], object] = lambda _: True

    def is_wanted(self, ledger: Ledger) -> bool:
        """Return True if an Update of this ledger writes the report."""
        extra, settings = REPORT_SHEETS[self.name].extra, ledger.settings
        is_on = not extra or self.name in settings.extra_sheets or (extra == "skill" and settings.system == "Skill")
        return is_on and bool(self.applies(ledger))

    def emptied(self, standings: Standings) -> Table:
        """Return the table that takes the place of a report that is no longer wanted."""
        why = REPORT_SHEETS[self.name].why_empty or f"Extra sheets, on Settings, does not list {self.name}"
        return titled(self.name, standings, [Column(NOTHING_TO_SHOW)], [])._replace(summary=f"Empty: {why}.")


def _has_events(ledger: Ledger) -> bool:
    return bool(ledger.tournaments.events)


def _has_entrants(ledger: Ledger) -> bool:
    return any(rules.entrants for rules in ledger.tournaments.events.values())


REPORTS = (
    Report("Ratings", ratings.build),
    Report("History", history.build),
    Report("Leap Frog", leap_frog.build),
    Report("Changes", changes.build, lambda ledger: ledger.issues or ledger.settings.latest_issue),
    Report("What If", what_if.build, lambda ledger: ledger.what_ifs),
    Report("League", league.build, lambda ledger: ledger.settings.league_scoring or _has_events(ledger)),
    Report("Scores", scores.build, _has_events),
    Report("Awards", awards.build, _has_events),
    Report("Next Round", next_round.build, _has_entrants),
    Report("Circuit Standings", circuit_standings.build, lambda ledger: ledger.tournaments.circuits),
    Report("Boards", boards.build, lambda ledger: ledger.applicants),
    Report("Roll", roll.build),
    Report("ANTARES", antares.build),
    Report("Compare", compare.build),
    Report("Statistics", statistics.build),
    Report("Forecasts", forecasts.build),
    Report("Powers", powers.build),
)
