"""The printed list (John McCallum): three boards, everyone by surname, the Over 1000 Club, and the games included.

A revision has only the players who changed, the games newly included, and the boards if they changed.

Ours: the Club is for ODD lists, since 1000 means something else under each other system. A game is listed under
its Boardman year or, with no Boardman number, the year it ended. A revision also names the
games that were corrected or taken out, since they move ratings too.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from dipxl.model.games import Game
from dipxl.model.ledger import Issue, Ledger, Line
from dipxl.model.names import WITHDRAWN, filing_key
from dipxl.model.rounding import rounded
from dipxl.rating import issues
from dipxl.rating.ranks import NOISE, ranked
from dipxl.rating.standings import TOP_BOARD_SIZE, TOP_BOARDS, Standings

CLUB_PEAK = 1000
CLUB = f"Over {CLUB_PEAK} Club"
BOARD_NAMES = ("Top board", "Second board", "Third board")


class PrintedList(NamedTuple):
    """The printed list's parts, for the bulletins and the Roll. Each mapping is by heading, in the order printed."""

    boards: Mapping[str, Sequence[Line]]
    letters: Mapping[str, Sequence[Line]]
    #: The members of the Over 1000 Club, ranked by peak.
    club: Sequence[Line]
    games: Mapping[str, Sequence[str]]
    entry: float
    decimals: int
    #: For a revision, the issue that it revises.
    since: Issue | None = None
    #: For a revision, the players who have left the list.
    gone: Sequence[str] = ()
    #: How far either way a player's rating may be out, where the system can say.
    margin: Callable[[str], float | None] = lambda _: None

    @property
    def players_heading(self) -> str:
        return "Players who changed" if self.since else "All players"

    @property
    def games_heading(self) -> str:
        return "Games newly included" if self.since else "Games included"

    def figure(self, rating: float) -> str:
        return f"{rounded(rating, self.decimals):.{self.decimals}f}"

    def shows_peak(self, line: Line) -> bool:
        return rounded(line.peak, self.decimals) > rounded(max(line.rating, self.entry), self.decimals)

    def figures(self, line: Line) -> str:
        """Returns a player's figures as printed, such as `852 (1120)`.

        The peak is given if it is above both the rating and the entry. A * marks a provisional rating.
        """
        rating = self.figure(line.rating) + ("" if line.rank else "*")
        if margin := self.margin(line.player):
            rating += f" ±{margin:.0f}"
        return rating + (f" ({self.figure(line.peak)})" if self.shows_peak(line) else "")


def _boards(lines: Sequence[Line]) -> dict[str, Sequence[Line]]:
    """Returns the top boards, filled in the order of the list even through a tie. They skip provisional players."""
    lines = [line for line in lines if line.rank]
    boards = (lines[start : start + TOP_BOARD_SIZE] for start in range(0, TOP_BOARD_SIZE * TOP_BOARDS, TOP_BOARD_SIZE))
    return {name: board for name, board in zip(BOARD_NAMES, boards, strict=True) if board}


def _filing(name: str, ledger: Ledger) -> tuple[str, str, str]:
    """Returns the key that files a name on the Roll. A forgotten player's number is no surname, so he is under W."""
    key = ledger.filing(name)
    return filing_key(name, WITHDRAWN) if name == f"{WITHDRAWN} {key[0]}" and key[0].isdecimal() else key


def _by_letter(lines: Iterable[Line], ledger: Ledger) -> dict[str, list[Line]]:
    letters: dict[str, list[Line]] = {}
    for line in sorted(lines, key=lambda each: _filing(each.player, ledger)):
        initial = _filing(line.player, ledger)[0][:1]
        letters.setdefault(initial.upper() if initial.isalpha() else "#", []).append(line)
    return letters


def _by_year(games: Iterable[Game]) -> dict[str, list[str]]:
    """Returns the games' names by year: Boardman numbers first, in their own order, then the rest as rated."""
    years: dict[int | None, list[tuple[tuple[int, int, str], str]]] = {}
    for game in games:
        number = game.boardman
        year = number[0] if number else game.finished.year if game.finished else None
        years.setdefault(year, []).append(((0, len(number[1]), number[1]) if number else (1, 0, ""), game.name))
    return {
        str(year or "Undated"): [name for _, name in sorted(years[year], key=lambda pair: pair[0])]
        for year in sorted(years, key=lambda year: (year is None, year))
    }


def whole(standings: Standings) -> PrintedList:
    lines, ledger = standings.lines, standings.ledger
    members = {
        line.player: line for line in lines if line.peak > CLUB_PEAK - NOISE and standings.settings.system == "ODD"
    }
    peaks = {player: line.peak for player, line in members.items()}
    club = [members[player]._replace(rank=rank) for rank, player in ranked(peaks, ledger)]
    entry, decimals = standings.system.entry, standings.rating_decimals
    return PrintedList(
        _boards(lines),
        _by_letter(lines, ledger),
        club,
        _by_year(standings.games),
        entry,
        decimals,
        margin=standings.system.margin,
    )


def _have_boards_changed(was: Issue, now: Issue, ledger: Ledger) -> bool:
    seats = TOP_BOARD_SIZE * TOP_BOARDS
    old = sorted((line for line in was.lines if line.rank), key=lambda line: (line.rank, ledger.filing(line.player)))
    old, new = old[:seats], [line for line in now.lines if line.rank][:seats]
    return len(old) != len(new) or any(
        one.player != other.player or abs(one.rating - other.rating) > NOISE
        for one, other in zip(old, new, strict=True)
    )


def revision(standings: Standings, was: Issue) -> PrintedList:
    """Returns the printed list of what has changed between an issue and today."""
    now, ledger, steps = issues.today(standings), standings.ledger, standings.selection.steps
    pairs, changes = issues.line_changes(was, now), issues.game_changes(was, now)
    added = [steps[place] for place in changes.added]
    others = {
        "Reversed": [game.name for game in added if game.status == "reversal"],
        "Corrected": [each.name for each, _ in changes.edited],
        "Reordered": [steps[place].name for place in changes.moved],
        "Taken out": [each.name for each in changes.removed if each.result != "reversal"],
        "Put back": [each.name for each in changes.removed if each.result == "reversal"],
    }
    games = _by_year(game for game in added if game.status != "reversal")
    gone = [old.player for old, new in pairs if old and not new and ledger.is_shown(old.player)]
    return PrintedList(
        _boards(now.lines) if _have_boards_changed(was, now, ledger) else {},
        _by_letter((new for _, new in pairs if new), ledger),
        (),
        games | {heading: names for heading, names in others.items() if names},
        standings.system.entry,
        standings.rating_decimals,
        was,
        sorted(gone, key=ledger.filing),
        standings.system.margin,
    )
