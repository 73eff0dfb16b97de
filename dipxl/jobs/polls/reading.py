"""Reads a sheet of ballots, with a row for each vote, into Polls. Whether a ballot is void is for `counting` to say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from dipxl.jobs.polls.ballots import BALLOT_FIELDS, Poll, PollKind, Vote
from dipxl.model.grid import Cell, Grid
from dipxl.model.names import name_key
from dipxl.model.problems import Problem, Spot
from dipxl.model.words import quoted
from dipxl.reading.cells.dates import DateColumn
from dipxl.reading.cells.values import Unreadable, needed_text, number, split, text, word_key, yes_or_no
from dipxl.reading.columns.headers import header_row
from dipxl.reading.columns.sheet import Sheet
from dipxl.reading.sheets.name_checks import lookalike_pairs
from dipxl.reading.sheets.roster import Roster

_KINDS: tuple[PollKind, ...] = ("Score", "Place")
_FEWEST_HEADERS = 3
_NO_VOTE = ("", "-", "–", "—", "n/a", "N/A")
_TOTALS = frozenset({"total", "totals", "grandtotal", "sum", "average", "mean", "count"})
_PLACE_WORDS = {
    word: place
    for words in (("1st", "2nd", "3rd", "4th", "5th"), ("first", "second", "third", "fourth", "fifth"))
    for place, word in enumerate(words, 1)
}
_PARTNERS = re.compile(r"[/&+]| and |,(?! ?[js]r\b)", re.IGNORECASE)


def has_ballots(grid: Grid) -> bool:
    found = header_row(grid, BALLOT_FIELDS)[1]
    return "Voter" in found and len(found) >= _FEWEST_HEADERS


def _mark(cell: Cell, kind: PollKind) -> float | None:
    with suppress(Unreadable):
        return number(cell)
    return _PLACE_WORDS.get(word_key(cell)) if kind == "Place" else None


class _Reader:
    """Gathers a sheet's rows into polls, one row at a time."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.polls: dict[tuple[str, int | None], Poll] = {}
        self._dates = DateColumn(date1904=sheet.grid.date1904)
        self._titles, self._nominees, self._voters = Roster(), Roster(), Roster()
        #: Everyone named in each poll, since a slip in a voter's or publisher's name can hide a vote for himself.
        self._named: dict[str, Roster] = defaultdict(Roster)
        self._title, self._voter = "", ""
        self._year: int | None = None

    def _spot(self, at: int, header: str) -> Spot:
        return Spot(self.sheet.name, at, self.sheet.columns[header])

    def _read_year(self, cell: Cell) -> int | None:
        with suppress(Unreadable):
            if (year := number(cell)) and 1000 < year < 3000:
                cell = year
        needed_text(cell)
        try:
            when = self._dates.read(cell)
        except Unreadable:
            raise Unreadable(f"{quoted(text(cell))} is not a year. Type it in full, as 1983.") from None
        return when.day.year if when else None

    def _carry_on(self, at: int, row: Sequence[Cell]) -> None:
        """Take a row's Poll, Year and Voter. A blank one continues the row above, if that is in the same poll."""
        sheet = self.sheet
        typed = sheet.value(at, row, "Poll", needed_text)
        title = self._titles.shown(typed) if typed else self._title
        if name_key(title) != name_key(self._title):
            self._year, self._voter = None, ""
        year = sheet.value(at, row, "Year", self._read_year) or self._year
        voter = sheet.value(at, row, "Voter", needed_text) or (self._voter if year == self._year else "")
        self._title, self._year, self._voter = title, year, voter

    def read_row(self, at: int, row: Sequence[Cell]) -> None:
        sheet, before = self.sheet, len(self.sheet.problems)
        nominee = sheet.value(at, row, "Nominee", needed_text)
        typed = {
            kind: cell for kind in _KINDS if (cell := sheet.value(at, row, kind, needed_text) or "") not in _NO_VOTE
        }
        if not nominee and _TOTALS.intersection(map(word_key, row)):
            return
        self._carry_on(at, row)
        is_eligible = sheet.value(at, row, "Eligible", yes_or_no) is not False
        publishers = sheet.value(at, row, "Publisher", split) or []
        if len(sheet.problems) > before:
            return
        if not typed:
            if nominee:
                message = f"There is no score or place for {nominee} here, so this row is not a vote."
                sheet.report("warning", at, "Nominee", "rows with no vote", message)
            return
        for header, name in (("Poll", self._title), ("Voter", self._voter), ("Nominee", nominee)):
            if not name:
                sheet.report("error", at, header, f"blank {header} cells", f"This vote has no {header}. Type one.")
        if len(typed) > 1:
            sheet.report("error", at, "Place", "mixed votes", "This vote has a Score and a Place. Clear one of them.")
        if nominee and len(sheet.problems) == before:
            ((kind, shown),) = typed.items()
            spot = self._spot(at, "Nominee")
            mark = _mark(row[sheet.columns[kind]], kind)
            barred = None if is_eligible else self._spot(at, "Eligible")
            vote = Vote(self._nominees.meet(nominee, spot), mark, shown, spot, self._spot(at, kind), barred)
            self._add(at, kind, vote, publishers)

    def _add(self, at: int, kind: PollKind, vote: Vote, publishers: list[str]) -> None:
        title = self._titles.meet(self._title, self._spot(at, "Poll"))
        poll = self.polls.setdefault((title, self._year), Poll(title, self._year, kind, {}, {}))
        if kind != poll.kind:
            message = (
                f"This vote has a {kind}, but the first in {poll.title} has a {poll.kind}. "
                f"Move it to the {poll.kind} column, or give it a Poll of its own."
            )
            self.sheet.report("error", at, kind, "mixed votes", message)
        named = self._named[title]
        named.meet(vote.nominee, vote.nominee_spot)
        named.meet(self._voter, self._spot(at, "Voter"))
        poll.ballots.setdefault(self._voters.meet(self._voter, self._spot(at, "Voter")), []).append(vote)
        for publisher in publishers:
            named.meet(publisher, self._spot(at, "Publisher"))
            partners = [publisher, *_PARTNERS.split(publisher)]
            poll.publishers.setdefault(vote.nominee, set()).update(map(name_key, partners))

    def check_years(self) -> None:
        dated = {title for title, year in self.polls if year}
        for (title, year), poll in self.polls.items():
            if year is None and title in dated:
                first = next(iter(poll.ballots.values()))[0]
                message = f"This vote has no Year, though others in {title} have. Type its year."
                self.sheet.report("error", first.mark_spot.row, "Year", "blank Year cells", message)

    def lookalikes(self) -> Iterator[Problem]:
        """Warn of names that look alike, unless they are two nominees on one ballot, and so known to differ."""
        on_ballots: dict[str, set[tuple[int, str]]] = defaultdict(set)
        for at, poll in enumerate(self.polls.values()):
            for voter, votes in poll.ballots.items():
                for vote in votes:
                    on_ballots[vote.nominee].add((at, voter))
        for roster in (self._titles, *self._named.values()):
            for usual, other in sorted(lookalike_pairs(roster.first_met)):
                if on_ballots[usual].isdisjoint(on_ballots[other]):
                    message = (
                        f"{other} looks like {usual} ({roster.first_met[usual].cell}), but is counted apart. "
                        "If they are the same, mend the spelling."
                    )
                    yield Problem("warning", roster.first_met[other], "look-alike names", message)


def read_polls(grid: Grid, problems: list[Problem]) -> list[Poll]:
    """Return the polls in the order first met, with each poll's years together and the latest first."""
    sheet = Sheet(grid, BALLOT_FIELDS, problems)
    if not sheet.columns:
        message = "No row of headers was found. Type Poll, Voter, Nominee, and Score or Place above the columns."
        sheet.report("error", 0, 0, "missing columns", message)
        return []
    is_whole = sheet.require("Poll", "Voter", "Nominee")
    if not sheet.columns.keys() & _KINDS:
        message = f"There is no Score or Place column. Add one, with its header in row {sheet.top + 1}."
        sheet.report("error", sheet.top, "Nominee", "missing columns", message)
    elif is_whole:
        reader = _Reader(sheet)
        for at, row in sheet.rows():
            reader.read_row(at, row)
        reader.check_years()
        problems += reader.lookalikes()
        if not reader.polls and not any(each.level == "error" for each in problems):
            sheet.report("error", sheet.top + 1, "Poll", "no votes", "There are no votes. Type a row for each.")
        places = {title: place for place, title in enumerate(dict.fromkeys(title for title, _ in reader.polls))}
        return sorted(reader.polls.values(), key=lambda poll: (places[poll.name], -(poll.year or 0)))
    return []
