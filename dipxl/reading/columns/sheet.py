"""This module has Sheet, which gives an input sheet's columns and rows, and reports problems by their cells."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

from dipxl.model.columns import Field
from dipxl.model.grid import WIDE, Cell, Grid, SparseRow, filled, letters
from dipxl.model.problems import Level, Problem, Spot
from dipxl.model.words import quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.slips import is_near_miss
from dipxl.reading.cells.values import Unreadable, doubt_of_figure, needed_text, text, word_key
from dipxl.reading.columns.headers import (
    GUESS_RANK,
    ColumnChooser,
    StatedMeanings,
    candidates_in,
    header_key,
    header_keys,
    header_row,
    is_two_rows_deep,
    spellings_of,
    stated_columns,
)
from dipxl.reading.columns.labels import is_only_a_label, passed_over_in_words

T = TypeVar("T")

#: A column's sample is taken from about so many runs of rows, spread over the sheet.
_RUNS = 30
#: The rows in a run, which is about one game in one row per player.
_RUN = 10
#: A row is no repeat of the header if this fraction of dipxl's columns hold something that is not a header.
_TOO_MANY_NON_HEADERS = 1 / 3


class Sheet:
    """A Sheet is a grid whose header has been found, and whose columns have been matched to fields.

    Problems go into the list that it is given. `stops` names the reports that an error here stops, if not all of them.
    `stated` has the meanings that Settings gives its columns.
    """

    def __init__(
        self,
        grid: Grid,
        fields: tuple[Field, ...],
        problems: list[Problem],
        stops: str = "",
        stated: StatedMeanings | None = None,
    ) -> None:
        self.grid = grid
        self.name = grid.name
        self.fields = fields
        self.problems = problems
        self._stops = stops
        self._spellings = spellings_of(fields, stated)
        self._lenient = {field.name for field in fields if field.is_lenient}
        self.top, _ = header_row(grid, fields, stated)
        self._more_headers = {self.top + 1} if is_two_rows_deep(grid, self.top, self._spellings) else set()
        first = self.top + 1 + len(self._more_headers)
        self._body = [(number, row) for number, row in enumerate(grid.rows) if row and number >= first]
        self.width = max(map(len, grid.rows), default=0)
        self.headers = list(grid.rows[self.top]) if grid.rows else []
        self.headers += [None] * (self.width - len(self.headers))
        typed = filled(self.headers)
        #: The field, or MINE, that Settings states for a column.
        self.stated = {
            column: (stated or {})[key]
            for key, columns in stated_columns(typed, stated or {}, self.width).items()
            for column in columns
        }
        chooser = ColumnChooser(fields, self.top, typed, self.sample)
        chooser.choose(candidates_in(grid, self.top, self._spellings), self.stated, self._sampled_columns())
        #: The column of each field that the sheet has.
        self.columns = chooser.columns
        #: The columns that lost a field to another, each with that field, as when there is both a Result and a Winner.
        self.runners_up = chooser.runners_up
        self.reasons = chooser.reasons
        for level, column, kind, message in chooser.remarks:
            self.report(level, self.top, column, kind, message)
        #: The rows in which ditto marks were met, with each mark as what it stands for.
        self.spelled_out: dict[int, Sequence[Cell]] = {}
        self._mistyped = self._near_misses(fields, typed) if self.columns else set()

    def report(self, level: Level, row: int, column: int | str, kind: str, message: str) -> None:
        """Add a problem at a cell, whose column is given by its number or by its field's name."""
        number = self.columns.get(column, 0) if isinstance(column, str) else column
        self.problems.append(Problem(level, Spot(self.name, row, number), kind, message, self._stops))

    @cached_property
    def _samples(self) -> dict[int, list[Cell]]:
        samples: dict[int, list[Cell]] = {}
        starts = range(0, len(self._body), max(_RUN, len(self._body) // _RUNS))
        for _, row in (each for start in starts for each in self._body[start : start + _RUN]):
            for column, cell in filled(row).items():
                if text(cell) not in ("", "-", "?") and word_key(cell) != (word_key(self.headers[column]) or None):
                    samples.setdefault(column, []).append(cell)
        return samples

    def _sampled_columns(self) -> Iterator[int]:
        yield from sorted(self._samples)

    def sample(self, column: int) -> Sequence[Cell]:
        """Return some of a column's filled cells, from rows spread over the whole sheet."""
        return self._samples.get(column, ())

    def _near_misses(self, fields: tuple[Field, ...], headers: Mapping[int, Cell]) -> set[str]:
        """Report each header that looks like a slip for a field that the sheet lacks, and return those fields."""
        absent = [field.name for field in fields if field.name not in {*self.columns, *self._lenient, "Notes"}]
        mistyped = set()
        for column in sorted(headers.keys() - {*self.columns.values(), *self.stated}):
            key = header_key(headers[column], self._spellings).replace("centers", "centres")
            name = next((name for name in absent if is_near_miss(key, word_key(name))), None)
            if name:
                mistyped.add(name)
                message = (
                    f"The header {quoted(text(headers[column]))} looks like a slip for {name}. Type "
                    f"{name}, or, if the column is your own, give it a header less like that."
                )
                self.report("error", self.top, column, "mistyped headers", message)
        return mistyped

    @cached_property
    def keepers_headers(self) -> dict[int, str]:
        """Return the header, or else the letter, of each column that is the keeper's own and holds anything."""
        used, rows = set(filled(self.headers)), [row for _, row in self._body]
        if self.width > WIDE:
            used.update(column for row in rows for column in filled(row))
        else:
            unknown = set(range(self.width)) - used
            used.update(at for at in unknown if any(at < len(row) and row[at] is not None for row in rows))
        keepers = sorted(used - set(self.columns.values()))
        return {column: text(self.headers[column]) or f"Column {letters(column)}" for column in keepers}

    def require(self, *names: str) -> bool:
        """Return True if the sheet has all these columns, and report an error for each that it lacks."""
        for name in names:
            if name not in self.columns and name not in self._mistyped:
                message = f"There is no {name} column. Add one, with the header {name} in row {self.top + 1}."
                if "finished" in self._spellings and self.keepers_headers:
                    message += " If it is there under another header, type Column: and that header "
                    message += f"on Settings, with the value {name}."
                self.report("error", self.top, min(self.columns.values(), default=0), "missing columns", message)
        return all(name in self.columns for name in names)

    def padded(self, row: Sequence[Cell]) -> Sequence[Cell]:
        """Return the row at one more than the sheet's width, so that column -1 is always blank."""
        if self.width > WIDE:
            return SparseRow(filled(row), self.width + 1)
        if len(row) == self.width:
            return [*row, None]
        return [*row, *[None] * (self.width + 1 - len(row))]

    def refuse_rows_above(self, is_entry: Callable[[Sequence[Cell]], bool]) -> None:
        """Report each row above the header that `is_entry` takes for a record.

        A sort can put the header among the rows, and those above it would then pass for titles.
        """
        for number, row in enumerate(self.grid.rows[: self.top]):
            if row and is_entry(self.padded(row)):
                message = f"This row is above the header, in row {self.top + 1}. Move the header to the top."
                self.report("error", number, min(self.columns.values()), "rows above the header", message)

    def rows(self) -> Iterator[tuple[int, Sequence[Cell]]]:
        """Yield the number and the `padded` cells of each row under the header, but for empty ones and headers."""
        probe = min((at for name, at in self.columns.items() if name not in self._lenient), default=0)
        # Players come round again and again, and the names of games do not.
        probe = self.columns.get("Austria", probe)
        firsts = {row[probe] for _, row in self._body if probe < len(row)}
        headers = {cell for cell in firsts if header_key(cell, self._spellings) in self._spellings}
        for number, row in self._body:
            row = self.padded(row)
            if row[probe] in headers and self._is_header(number, row):
                self._more_headers.add(number)
            else:
                yield number, row

    def passes_over(self, number: int, row: Sequence[Cell], noun: str) -> bool:
        """Return True, and note it, if a row is only a label such as Total. `noun` is what it would otherwise be."""
        if is_passed := is_only_a_label(row):
            self.report("note", number, min(filled(row)), "totals and notes", passed_over_in_words(number, row, noun))
        return is_passed

    def _is_header(self, number: int, row: Sequence[Cell]) -> bool:
        """Return True if the row repeats the header, and report it if its columns differ."""
        strict = {name: column for name, column in self.columns.items() if name not in self._lenient}
        found = {
            column: self._spellings.get(header_key(row[column], self._spellings), ("",))[0]
            for column in strict.values()
            if word_key(row[column]) != word_key(self.headers[column])
        }
        moved = [column for column, name in found.items() if name and self.columns.get(name) != column]
        others = [column for column, name in found.items() if not name]
        if len(others) >= len(strict) * _TOO_MANY_NON_HEADERS:
            return False
        for column, key in header_keys(self.grid, number, self._spellings).items():
            name, rank = self._spellings.get(key, ("", GUESS_RANK))
            is_new = key != header_key(self.headers[column], self._spellings) and column not in strict.values()
            if is_new and rank != GUESS_RANK and name not in {*self.columns, *self._lenient}:
                moved.append(column)
        if moved:
            self.refuse_header(number, moved[0])
        return True

    def refuse_header(self, number: int, column: int) -> None:
        """Report a second header row whose columns differ from the first's."""
        message = (
            f"This header row is in another order than the one in row {self.top + 1}, or has more in it. "
            "Give the top one every header, and keep the columns the same all the way down."
        )
        self.report("error", number, column, "repeated headers", message)

    def value(self, number: int, row: Sequence[Cell], name: str, read: Callable[[Cell], T]) -> T | None:
        """Read a row's cell for a field with `read`. If it is unreadable, report an error and return None."""
        try:
            return read(row[self.columns.get(name, -1)])
        except Unreadable as why:
            self.report("error", number, name, f"unreadable {name} cells", str(why))
            return None

    def name_of(self, number: int, row: Sequence[Cell], field: str, noun: str, kind: str) -> str:
        """Return the name under a field that every row needs, or a blank. A row with other cells gets a warning."""
        name = self.value(number, row, field, needed_text)
        if name == "" and any(text(row[column]) for column in self.columns.values()):
            message = f"This row has no {field}, so it is not read. Type the {noun}'s name, or clear the row."
            self.report("warning", number, field, kind, message)
        return name or ""

    def doubt_figures(self, number: int, row: Sequence[Cell], *names: str) -> None:
        """Warn of each figure that has two readings, among a row's cells for these fields."""
        for name in names:
            if message := doubt_of_figure(row[self.columns.get(name, -1)]):
                self.report("warning", number, name, "unclear figures", message)

    def workings(self, records: Mapping[int, Sequence[int]]) -> Workings:
        """Return how the sheet was read. `records` has all the rows of each record, by its first."""
        return Workings(
            grid=self.grid,
            header_row=self.top,
            columns=self.columns,
            keepers_columns=self.keepers_headers,
            records=records,
            fields=self.fields,
            reasons=self.reasons,
            more_header_rows=sorted(self._more_headers),
        )


def plain_workings(grid: Grid, fields: tuple[Field, ...], stated: StatedMeanings | None = None) -> Workings:
    """Return the workings of a sheet on which each row with anything under one of the fields is a record.

    A row that is only a label, such as Total, is none, unless the sheet is of rankings: one may well be called that.
    """
    sheet = Sheet(grid, fields, [], stated=stated)
    is_of_rankings = any(field.name in ("List", "Circuit") for field in fields)
    rows = ((at, row) for at, row in sheet.rows() if is_of_rankings or not is_only_a_label(row))
    return sheet.workings({at: (at,) for at, row in rows if any(text(row[c]) for c in sheet.columns.values())})


def optional_sheet(
    grid: Grid,
    fields: tuple[Field, ...],
    problems: list[Problem],
    stops: str = "",
    stated: StatedMeanings | None = None,
) -> Sheet | None:
    """Return the Sheet if it has the first of the fields, or else None.

    One that has none of them is taken as the keeper's own.
    """
    sheet = Sheet(grid, fields, problems, stops, stated)
    if sheet.columns:
        return sheet if sheet.require(fields[0].name) else None
    if any(text(cell) for row in grid.rows if row for cell in filled(row).values()):
        message = f"This sheet has no {fields[0].name} header, so dipxl does not read it. Add one if it should."
        sheet.report("warning", 0, 0, "sheets not read", message)
    return None


_DITTOS = frozenset({'"', "''", "“", "”", "„", "″", "〃", '-"-', '- " -'})


def rows_with_dittos(sheet: Sheet) -> Iterator[tuple[int, Sequence[Cell]]]:
    """Yield the sheet's rows, with each ditto mark in dipxl's columns replaced by the cell above it."""
    columns = list(sheet.columns.values())
    pick = itemgetter(*columns, -1)
    above = sheet.padded(())
    is_noted = False
    for number, row in sheet.rows():
        if not _DITTOS.isdisjoint(pick(row)):
            cells = list(row)
            for column in (column for column in columns if cells[column] in _DITTOS):
                if above[column] is None:
                    message = "This ditto mark has nothing above it, so it is read as a blank. Type what it means."
                    sheet.report("warning", number, column, "ditto marks", message)
                elif not is_noted:
                    is_noted = True
                    sheet.report("note", number, column, "ditto marks", "Each ditto mark is read as the cell above it.")
                cells[column] = above[column]
            row = sheet.spelled_out[number] = cells
        above = row
        yield number, row


def without_dittos(workings: Workings, sheet: Sheet) -> Workings:
    """Return the workings with each ditto mark replaced likewise. Call it after `rows_with_dittos`."""
    if not sheet.spelled_out:
        return workings
    rows = [sheet.spelled_out.get(number, row) for number, row in enumerate(workings.grid.rows)]
    return workings._replace(grid=workings.grid._replace(rows=rows))
