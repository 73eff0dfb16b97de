"""The five-minute checklist of docs/excel.md, as far as a program can go through it, on a scratch workbook."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dipxl.excel.button import ABOUT_EXCEL, update_book, update_if_open
from dipxl.jobs.files.opening import open_book
from dipxl.jobs.files.updating import update_file
from dipxl.jobs.pipeline import Outcome
from dipxl.model import look
from dipxl.model.grid import Cell, Fault, address
from dipxl.model.live_record import LINES, SHOWING, TOP
from dipxl.model.problems import Refusal
from dipxl.model.table import HEADER_ROW
from dipxl.workbook.live.book import LiveBook
from dipxl.workbook.live.native import Native
from dipxl.workbook.live.patience import patience
from dipxl.workbook.live.sheet import LiveSheet


class Step(NamedTuple):
    """One step of the checklist, and how it went."""

    name: str
    #: What went wrong. Blank if nothing did.
    failure: str


class _Unexpected(Exception):
    """Raised by a step that finds something other than it should."""


def _expect(is_so: object, otherwise: str) -> None:
    if not is_so:
        raise _Unexpected(otherwise)


class _Trial:
    """The steps of the checklist. Each types as a keeper would, and leaves the sample workbook sound for the next."""

    def __init__(self, book: Any, path: Path) -> None:
        self._book, self._path, self._native = book, path, Native(book)
        self._calculation = book.app.calculation

    def _rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        return LiveBook(self._book).read(sheet).rows

    def _find(self, sheet: str, text: str) -> tuple[int, int]:
        places = [(at, row.index(text)) for at, row in enumerate(self._rows(sheet)) if text in row]
        _expect(places, f"{text} is not on {sheet}")
        return places[0]

    def _address(self, header: str, game: int) -> str:
        row, column = self._find("Games", header)
        return address(row + game, column)

    def _cell(self, header: str, game: int) -> Any:
        return self._book.sheets["Games"].range(self._address(header, game))

    def _update(self) -> Outcome:
        outcome = update_book(self._book)
        for problem in outcome.problems:
            _expect(problem.level != "error" and problem.kind != ABOUT_EXCEL, str(problem))
        return outcome

    def opening(self) -> None:
        lost = set(open_book(self._path).sheet_names()).difference(self._book.sheet_names)
        _expect(not lost, f"Excel renamed or dropped {sorted(lost)}")

    def player_card(self) -> None:
        self._book.app.calculate()
        leader = self._rows("Ratings")[HEADER_ROW][1]
        his_games = {row[1] for row in self._rows("History")[HEADER_ROW:] if leader in row}
        shown = {cell for row in self._rows("Player Card") for cell in row}
        _expect(not shown & {Fault("#REF!"), Fault("#NAME?"), Fault("#VALUE!")}, "it shows an error")
        _expect(leader in shown and shown & his_games, f"it does not show {leader} and his games")

    def _on_live(self) -> dict[Cell, tuple[Cell, Cell]]:
        """Each player's rating and change on Live, which must be showing its figures."""
        self._book.app.calculate()
        rows = LiveSheet(self._book.sheets["Live"], self._native).values(range(TOP + LINES), range(4))
        _expect(str(rows[1][0]).startswith(SHOWING), f"it says {rows[1][0] or 'nothing'}")
        return {player: (rating, change) for _, player, rating, change in rows[TOP:] if player}

    def live(self) -> None:
        cell = self._cell("Result", 2)
        cell.value = "Germany" if cell.value != "Germany" else "France"
        typed = self._on_live()
        _expect(any(change for _, change in typed.values()), "nobody moved")
        ratings = self._update().standings.ratings
        _expect({player: rating for player, (rating, _) in typed.items()} == ratings, "the Update gave other ratings")
        unmoved = {player: (rating, None) for player, rating in ratings.items()}
        _expect(self._on_live() == unmoved, "after the Update it is not the list on Ratings")

    def filtered(self) -> None:
        before = self._rows("Ratings")
        table = self._book.sheets["Ratings"].range(f"A{HEADER_ROW}:{address(len(before) - 1, len(before[-1]) - 1)}")
        self._native.do(table.api, "AutoFilter", Field=1, Criteria1="1")
        self._cell("Result", 1).value = "Italy, Turkey"
        self._update()
        after = self._rows("Ratings")
        _expect(after != before and len(after) == len(before), "Ratings is not whole and changed")

    def new_sheet(self) -> None:
        self._book.sheets["History"].delete()
        history = self._update().tables["History"]
        (sheet,) = [self._book.sheets[name] for name in self._book.sheet_names if name.strip() == "History"]
        column = history.headers.index("Finished")
        day: Any = history.rows[0][column]
        shown = self._native.get(sheet.range(address(HEADER_ROW, column)).api, "Text")
        _expect(str(day.year) in shown and str(day.day) in shown, f"{day} shows as {shown}")

    def awkward_names(self) -> None:
        self._cell("Austria", 1).value, self._cell("England", 1).value = "'007", "'=x"
        self._update()
        _expect({"007", "=x"} <= {cell for row in self._rows("Ratings") for cell in row}, "Ratings lacks them")

    def error_value(self) -> None:
        cell, place = self._cell("France", 1), self._address("France", 1)
        name = cell.value
        cell.clear_formats()
        cell.formula = "=NA()"
        try:
            problems = update_book(self._book).problems
            _expect(any(each.spot and each.spot.cell == place for each in problems), f"Checks does not name {place}")
            _expect(look.NOT_UPDATED in self._rows("Ratings")[0], "Ratings does not say NOT UPDATED")
        finally:
            cell.value = name

    def merged(self) -> None:
        row, column = self._find("Games", "Finished")
        self._cell("Finished", 2).clear_contents()
        self._book.sheets["Games"].range(f"{address(row + 1, column)}:{address(row + 2, column)}").merge()
        upper, lower = (cells[column] for cells in self._rows("Games")[row + 1 : row + 3])
        _expect(upper and upper == lower, f"they are read as {upper} and {lower}")

    def protected(self) -> None:
        ratings = self._book.sheets["Ratings"].api
        self._cell("Result", 1).value = "Russia"
        self._native.do(ratings, "Protect")
        try:
            update_book(self._book)
        except Refusal as refusal:
            _expect("Ratings is protected" in str(refusal), str(refusal))
        else:
            raise _Unexpected("the Update went ahead")
        finally:
            self._native.do(ratings, "Unprotect")

    def issue(self) -> None:
        row, column = self._find("Settings", "Latest issue")
        self._book.sheets["Settings"].range(address(row, column + 1)).value = "Trial issue"
        outcome = update_if_open(self._path)
        _expect(outcome, "dipxl update would not find the workbook in Excel")
        _expect(outcome and outcome.bulletins, "no bulletin was written")
        self._find("Published", "Trial issue")

    def calculation(self) -> None:
        _expect(self._book.app.calculation == self._calculation, f"it is now {self._book.app.calculation}")

    def closed(self) -> None:
        inside = self._update().tables["Ratings"].rows
        self._book.save()
        copy = self._path.with_stem("closed")
        _expect(update_file(self._path, copy).tables["Ratings"].rows == inside, "the ratings differ")


_STEPS = {
    "It opens with all its sheets, History among them": _Trial.opening,
    "Player Card shows the leader and his games": _Trial.player_card,
    "Live follows a typed result, and the Update agrees": _Trial.live,
    "A filtered Ratings is rewritten whole": _Trial.filtered,
    "A deleted History comes back, with readable dates": _Trial.new_sheet,
    "007 and =x stay as they were typed": _Trial.awkward_names,
    "An error value is named on Checks": _Trial.error_value,
    "Merged dates are read for both games": _Trial.merged,
    "A protected report is refused": _Trial.protected,
    "dipxl update finds the open workbook, and publishes an issue": _Trial.issue,
    "The calculation mode is as it was": _Trial.calculation,
    "The file that Excel saves gives the same ratings": _Trial.closed,
}


def go_through(app: Any, path: Path) -> Iterator[Step]:
    """Open a new sample workbook in an `xlwings.App`, try each step on it, and close it. No other is touched."""
    with patience():
        book = app.books.open(str(path))
        try:
            trial = _Trial(book, path)
            for name, step in _STEPS.items():
                try:
                    step(trial)
                except Exception as error:  # Whatever it is, it belongs in the report.
                    yield Step(name, str(error) or repr(error))
                else:
                    yield Step(name, "")
        finally:
            with suppress(Exception):
                book.close()
