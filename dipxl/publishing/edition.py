"""An edition is a list as players are to see it: under their public names, labelled, and compared with an issue."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dipxl.model.games import Game
from dipxl.model.ledger import Issue, Line
from dipxl.model.mentions import NOBODY, NameFinder
from dipxl.model.problems import DataError, Refusal, stopping
from dipxl.model.rounding import shown_change
from dipxl.model.words import listing
from dipxl.publishing.notices import without_checks
from dipxl.publishing.privacy import for_players
from dipxl.rating import issues, printed_list
from dipxl.rating.corrections import Correction, corrections
from dipxl.rating.printed_list import PrintedList
from dipxl.rating.ranks import NOISE
from dipxl.rating.standings import Standings
from dipxl.reports.titles import coverage

#: How many games are given as the latest results.
_LATEST_RESULTS = 10


class Edition(NamedTuple):
    standings: Standings
    printed: PrintedList
    #: Which issue this is, or how it stands to the latest. Blank if there are no issues.
    label: str = ""
    #: The issue that changes are counted from, and the ratings and ranks in it.
    since: str = ""
    before: Mapping[str, float] = {}
    ranks_before: Mapping[str, int | None] = {}
    #: The further lists, by name.
    further: Mapping[str, "Edition"] = {}
    corrections: Sequence[Correction] = ()
    #: The keeper's note. An issue that is made again has the one that was frozen with it.
    editorial: str = ""
    #: Finds the names that none of its files may hold.
    private_names: NameFinder = NOBODY

    @property
    def title(self) -> str:
        return self.standings.settings.list_name

    @property
    def summary(self) -> str:
        printed = self.printed
        is_same = printed.since and not (printed.boards or printed.letters or printed.games or printed.gone)
        return without_checks(coverage(self.standings)) + (
            f" Nothing has changed since {self.since}." if is_same else ""
        )

    @property
    def listed(self) -> list[Line]:
        """The players who are printed, from the top down."""
        printed = {line.player for lines in self.printed.letters.values() for line in lines}
        return [line for line in self.standings.lines if line.player in printed]

    @property
    def latest_results(self) -> list[Game]:
        """The latest games, newest first. A revision has only those that are newly included."""
        games = self.standings.games
        if self.printed.since:
            added = issues.game_changes(self.printed.since, issues.today(self.standings)).added
            games = [game for at in added if (game := self.standings.selection.steps[at]).sharers]
        return games[: -_LATEST_RESULTS - 1 : -1]

    def change(self, line: Line) -> str:
        """Returns how a player's rating has moved since the issue: `+52`, `-7`, `new`, or blank."""
        if line.player not in self.before:
            return "new" if self.since else ""
        change = shown_change(self.before[line.player], line.rating, self.printed.decimals)
        return f"{change:+.{self.printed.decimals}f}" if abs(change) > NOISE else ""


def result_in_words(game: Game) -> str:
    """Returns a finished game's result, such as `Ann Able (France) won`."""
    sharers = [game.rated[power] for power in game.sharers]
    if game.map.has_powers:
        sharers = [f"{name} ({game.map.powers[power]})" for name, power in zip(sharers, game.sharers, strict=True)]
    return f"{listing(sharers)} {'won' if len(sharers) == 1 else 'drew'}"


def _issue_label(issue: Issue) -> str:
    return f"Issue {issue.name}" if issue.name.isdigit() else issue.name


def edition_of(standings: Standings, is_revision: bool = False) -> Edition:
    """Returns the edition of a list, with every further list that no error stops.

    In a revision, a further list that has no issue to revise is given whole.
    """
    standings, renaming = for_players(standings)
    edition = _corrected(_one_list(standings, is_revision))
    further = {
        name: _corrected(_one_list(each, is_revision and bool(issues.comparison(each))))
        for name, each in standings.lists.items()
        if not stopping(each.problems, name)
    }
    return edition._replace(further=further, editorial=_editorial(edition), private_names=renaming.private_names)


def _editorial(edition: Edition) -> str:
    published, today = edition.standings.ledger.issues, edition.standings.settings.editorial
    is_the_latest = bool(published) and edition.label.partition(": a revision of ")[0] == _issue_label(published[-1])
    return (published[-1].editorial if is_the_latest else "") or today


def _corrected(edition: Edition) -> Edition:
    """Returns an edition with its corrections, unless an error in an issue hides them."""
    is_unreadable = stopping(edition.standings.ledger.problems, "Changes")
    return edition if is_unreadable else edition._replace(corrections=corrections(edition.standings))


def _one_list(standings: Standings, is_revision: bool) -> Edition:
    """Returns the edition of one list. One that has moved on since the latest issue does not bear its name."""
    errors = stopping(standings.ledger.problems, "Changes")
    compared = None if errors else issues.comparison(standings)
    if compared is None:
        if is_revision and errors:
            raise DataError(errors)
        if is_revision:
            raise Refusal(
                "A revision says what has changed since an issue, and no issue is published yet. Type a name "
                "in Latest issue on Settings, and Update.",
                "Or leave out --revision.",
            )
        return Edition(standings, printed_list.whole(standings))
    was, now, is_today = compared
    has_moved = issues.line_changes(was, now) or any(issues.game_changes(was, now))
    if is_today and not has_moved and not is_revision:
        return Edition(standings, printed_list.whole(standings), _issue_label(was))
    if is_revision:
        label = (
            f"Revision of {_issue_label(was)}"
            if is_today
            else f"{_issue_label(now)}: a revision of {_issue_label(was)}"
        )
    else:
        label = f"Interim list, after {_issue_label(was)}" if is_today else _issue_label(now)
    printed = printed_list.revision(standings, was) if is_revision else printed_list.whole(standings)
    ratings, ranks = {line.player: line.rating for line in was.lines}, {line.player: line.rank for line in was.lines}
    return Edition(standings, printed, label, _issue_label(was), ratings, ranks)
