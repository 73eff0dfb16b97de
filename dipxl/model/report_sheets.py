"""The declaration of each report: what the rest of dipxl knows about the sheet, apart from how it is worked out.

Tab order, `add`, the setting Extra sheets, the page and the manual all follow from these. `reports/registry.py` joins
each to the function that builds it.
"""

from typing import Literal, NamedTuple


class ReportSheet(NamedTuple):
    """A sheet that an Update works out from the standings, and rewrites."""

    name: str
    #: Its place among dipxl's tabs: lower numbers come first.
    tab: int
    #: What it shows, in a sentence for a keeper.
    about: str
    #: For a report that is written only if Extra sheets lists it. `usual` ones are what `all` means there, and what a
    #: new workbook shows. `skill` ones also come with the System Skill.
    extra: Literal["", "usual", "skill"] = ""
    #: A setting, and a value of it, that turn the report on.
    switch: tuple[str, str] | None = None
    #: The input sheets that it is made from, besides Games.
    needs: tuple[str, ...] = ()
    #: For a report that no setting turns on: when it appears. It follows "Boards comes".
    comes: str = ""
    #: Why its sheet is empty, once the report no longer applies.
    why_empty: str = ""

    @property
    def can_be_turned_on(self) -> bool:
        """True if a setting is all that it takes to get the report."""
        return bool(self.extra or self.switch)


WITH_THE_FIRST_ISSUE = "with the first issue: type its name in Latest issue, on Settings"
_WITH_AN_EVENT, _NO_EVENT = "once an event is listed on Events", "no event is listed on Events"

_REPORTS = (
    ReportSheet("Ratings", 30, "The list, with each player's peak and record. Board numbers the top three boards."),
    ReportSheet("History", 100, "Each score in the order rated, with the opponents' mean and the sum in words."),
    ReportSheet("Leap Frog", 110, "The ladder, with each player's wins and whom he last passed."),
    ReportSheet(
        "Changes",
        40,
        "Who has moved since the last issue, by how much, and in how many games.",
        comes=WITH_THE_FIRST_ISSUE,
        why_empty="no issue is published",
    ),
    ReportSheet(
        "What If",
        50,
        "The official and the imagined list. Those who move come first.",
        comes="once a row of Games has the Status what-if",
        why_empty="no row of Games has the Status what-if",
    ),
    ReportSheet(
        "League",
        60,
        "Standings in each Event.",
        switch=("League scoring", "draw size"),
        why_empty="Settings has no League scoring",
    ),
    ReportSheet(
        "Scores", 80, "Each seat's score in each event.", needs=("Events",), comes=_WITH_AN_EVENT, why_empty=_NO_EVENT
    ),
    ReportSheet(
        "Awards",
        90,
        "Each event's champion, best countries and teams.",
        needs=("Events",),
        comes=_WITH_AN_EVENT,
        why_empty=_NO_EVENT,
    ),
    ReportSheet(
        "Next Round",
        70,
        "The boards of each event's next round.",
        needs=("Events", "Entrants"),
        comes=f"{_WITH_AN_EVENT}, and its players on Entrants",
        why_empty="nobody is on Entrants",
    ),
    ReportSheet(
        "Circuit Standings",
        95,
        "Each circuit's ranking, with what each event gave each player.",
        needs=("Events", "Places", "Circuits"),
        comes="once a circuit is listed on Circuits",
        why_empty="no circuit is listed on Circuits",
    ),
    ReportSheet(
        "Boards",
        230,
        "The applicants' next games, and who waits.",
        needs=("Applicants",),
        comes="once someone is listed on Applicants",
        why_empty="there is nobody on Applicants",
    ),
    ReportSheet("Roll", 240, "The printed list: the top boards, then everyone by surname.", "usual"),
    ReportSheet("ANTARES", 250, "The ANTARES list, with its ranks.", "usual"),
    ReportSheet("Compare", 260, "Every rating system, side by side.", "usual"),
    ReportSheet("Statistics", 270, "How the games ended, and how each power has done.", "usual"),
    ReportSheet("Forecasts", 280, "Each player's chances in the games being played.", "skill"),
    ReportSheet("Powers", 290, "How strong each power has been.", "skill"),
)

#: By name, in the order in which they are worked out and listed.
REPORT_SHEETS = {sheet.name: sheet for sheet in _REPORTS}
USUAL_EXTRA_SHEETS = tuple(sheet.name for sheet in _REPORTS if sheet.extra == "usual")
EXTRA_SHEETS = tuple(sheet.name for sheet in _REPORTS if sheet.extra)
#: The reports that an error on Events or Entrants can stop.
EVENT_SHEETS = ("League", *(sheet.name for sheet in _REPORTS if "Events" in sheet.needs))
