"""This module finds the header row on an untidy sheet, and chooses the column for each field.

A column is chosen by what the keeper states on Settings, then by its header, and then by what it holds.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple

from dipxl.model.columns import CENTRE_HEADERS, CENTRE_WORDS, SCORE_HEADERS, SURNAME_WORDS, Field
from dipxl.model.grid import Cell, Grid, address, column_number, filled, letters
from dipxl.model.names import name_key, unaccented
from dipxl.model.powers import POWERS
from dipxl.model.problems import Level
from dipxl.model.words import quoted
from dipxl.reading.cells.notation import has_marks
from dipxl.reading.cells.result_words import ROLE_OF
from dipxl.reading.cells.results import outcome_or_none
from dipxl.reading.cells.values import text, word_key
from dipxl.reading.columns import contents

# Finding the header row, and the fields that its cells name.

#: For each header's key: the field's name, and how far down its list of spellings the header is.
Spellings = Mapping[str, tuple[str, int]]
#: What rows of Settings such as `Column: Fin` state: a field's name or MINE, by the key of the header or column letter.
StatedMeanings = Mapping[str, str]
#: The meaning of a column that is the keeper's own, and is not to be read.
MINE = "mine"
#: The ranks of a header whose meaning Settings states, and of one that counts only if its column's contents fit.
STATED_RANK, GUESS_RANK = -1, 1000

_ROWS_SEARCHED = 200
_CENTRE_KEYS = frozenset(map(word_key, CENTRE_WORDS))
_OF_A_POWER = dict.fromkeys(_CENTRE_KEYS, CENTRE_HEADERS) | dict.fromkeys(("score", "scores"), SCORE_HEADERS)
_ESSENTIAL = frozenset({"Game", "Result", "Power", "Player", *POWERS})
#: A row that names this many of the essential fields is surely a header.
_ENOUGH_ESSENTIAL = 4
#: The second row of a header names at least this many powers, or columns of centres.
_FEWEST_IN_A_SECOND_ROW = 5
_REMARK = r"(?i)\s*\((?!start|beg)[^()]*\)$"


class Candidate(NamedTuple):
    """A Candidate is a column whose header names a field. The best header sorts first."""

    #: How far down the field's list of spellings the header is; or STATED_RANK or GUESS_RANK.
    rank: int
    name: str
    column: int


@cache
def _spellings(fields: tuple[Field, ...]) -> Spellings:
    return {word_key(guess): (field.name, GUESS_RANK) for field in fields for guess in field.guesses} | {
        word_key(spelling): (field.name, rank)
        for field in fields
        for rank, spelling in reversed(list(enumerate((field.name, *field.others))))
    }


def spellings_of(fields: tuple[Field, ...], stated: StatedMeanings | None = None) -> Spellings:
    """Return the headers that these fields answer to, with what the keeper states in place of the usual meanings."""
    if not stated:
        return _spellings(fields)
    names = {field.name for field in fields}
    usual = {key: found for key, found in _spellings(fields).items() if key not in stated}
    return usual | {key: (name, STATED_RANK) for key, name in stated.items() if name in names}


def header_key(cell: Cell, spellings: Spellings) -> str:
    """Return the key of a header cell. A remark in brackets, as in `Finished (optional)`, is passed over."""
    if not isinstance(cell, str):
        return ""
    key = word_key(cell)
    return word_key(re.sub(_REMARK, "", text(cell))) if key not in spellings and ")" in cell else key


def header_row(grid: Grid, fields: tuple[Field, ...], stated: StatedMeanings | None = None) -> tuple[int, set[str]]:
    """Return the number of the row that names the most fields, and their names.

    A later row that adds only optional fields is a repeat of the header, and does not win.
    """
    spellings = spellings_of(fields, stated)
    best: tuple[int, set[str]] = 0, set()
    rows = ((number, row) for number, row in enumerate(grid.rows) if row)
    essential = _ESSENTIAL.intersection(field.name for field in fields)
    for number, row in islice(rows, _ROWS_SEARCHED):
        if len(essential) >= _ENOUGH_ESSENTIAL and essential <= best[1] and number > best[0] + 1:
            break
        keys = (header_key(cell, spellings) for cell in filled(row).values())
        found = {spellings[key][0] for key in keys if key in spellings and spellings[key][1] != GUESS_RANK}
        is_repeat = (
            len(best[1] & _ESSENTIAL) >= _ENOUGH_ESSENTIAL and number > best[0] + 1 and found & _ESSENTIAL <= best[1]
        )
        if len(found) > len(best[1]) and not is_repeat:
            best = number, found
    return best


def header_keys(grid: Grid, number: int, spellings: Spellings) -> dict[int, str]:
    """Return the `header_key` of each cell of a row that has one, by column."""
    cells = filled(grid.rows[number]) if 0 <= number < len(grid.rows) else {}
    return {column: key for column, cell in cells.items() if (key := header_key(cell, spellings))}


def is_two_rows_deep(grid: Grid, top: int, spellings: Spellings) -> bool:
    """Return True if the row under the header names the powers of a group, or what each power's columns hold."""
    if POWERS[0].lower() not in spellings:
        return False
    keys, below = header_keys(grid, top, spellings), header_keys(grid, top + 1, spellings)
    named = {spellings.get(key, ("",))[0] for column, key in below.items() if column not in keys}
    centres = sum(key in _CENTRE_KEYS for key in below.values())
    return max(centres, len(named & set(POWERS))) >= _FEWEST_IN_A_SECOND_ROW


def candidates_in(grid: Grid, top: int, spellings: Spellings) -> Iterator[Candidate]:
    """Yield a Candidate for each known header in the row `top`.

    Either row of a two-row header may name a column, or a group of columns such as Centres.
    """
    above, keys = header_keys(grid, top - 1, spellings), header_keys(grid, top, spellings)
    if is_two_rows_deep(grid, top, spellings):
        below = header_keys(grid, top + 1, spellings)
        above, keys = keys, below | {column: key for column, key in keys.items() if key not in _CENTRE_KEYS}
    has_powers = POWERS[0].lower() in spellings
    # One Score after the last power is not that power's.
    beside = _OF_A_POWER if sum(key in ("score", "scores") for key in keys.values()) > 1 else _CENTRE_KEYS
    group, power_at = "", dict[int, int]()
    for column in sorted({*above, *keys}):
        group, key = above.get(column, group), keys.get(column) or above[column]
        name, rank = spellings.get(key, ("", 0))
        if name in POWERS and group in _CENTRE_KEYS:
            name = CENTRE_HEADERS[POWERS.index(name)]
        elif has_powers and key in beside and column - 1 in power_at:
            power_at[column] = power_at[column - 1]
            name = _OF_A_POWER[key][power_at[column]]
        elif name in POWERS:
            power_at[column] = POWERS.index(name)
        if name:
            yield Candidate(rank, name, column)


def stated_columns(headers: Mapping[int, Cell], stated: StatedMeanings, width: int) -> dict[str, list[int]]:
    """Return the columns that each of the keeper's statements is about.

    They are those with that header or, failing that, the one with that letter.
    """
    found = {key: [column for column, cell in headers.items() if word_key(cell) == key] for key in stated}
    for key, columns in found.items():
        if not columns and re.fullmatch("[a-z]{1,3}", key) and column_number(key.upper()) < width:
            columns.append(column_number(key.upper()))
    return found


# Finding a Result column by its contents, in one row per game. Players' names alone prove nothing, since a host or a
# reporter is a player too: either the header or the cells must speak of winning or drawing.

_RESULT_HEADER = (
    r"(?:(?:the|game|final) )?(?:who (?:won|wins)(?: or drew)?|won|victors?|victory|verdict|ending|conclusion|result|"
    r"outcome|winners?|solo(?:ist)?|winning (?:power|country|player)s?|how (?:it )?ended|"
    r"(?:winner|win|won|solo)s? (?:or )?dr[ae]w|resulta(?:t|at|do)|risultato|ergebnis|uitslag|vainqueurs?|gagnants?|"
    r"sieger|gewinner|ganador(?:es)?|vincitor[ei]|winnaars?|vinnare)"
)


def _words(cell: Cell) -> list[str]:
    return re.findall(r"\w+", text(cell)[:200].lower())


def _speaks_of_results(header: Cell) -> bool:
    return bool(re.fullmatch(_RESULT_HEADER, unaccented(" ".join(_words(header)))))


def _result_columns(
    headers: Mapping[int, Cell], columns: Iterable[int], sample: Callable[[int], Sequence[Cell]], seats: set[Cell]
) -> list[int]:
    """Return those of the columns that hold results. `seats` are some of the cells under the powers."""

    def tells_how(cell: Cell) -> bool:
        return any(ROLE_OF.get(name_key(word)) in ("win", "draw") for word in _words(cell))

    def holds_results(column: int) -> bool:
        cells = sample(column)
        is_about_winning = (
            _speaks_of_results(headers.get(column)) or contents.fraction(tells_how, cells) >= contents.HALF
        )
        return is_about_winning and contents.names_winners(cells, seats)

    return list(filter(holds_results, columns))


# Choosing one column for each field.

#: The reason that is given for a column whose header was only a guess.
GUESSED = "its contents fit"
SURNAMES = frozenset(map(word_key, SURNAME_WORDS))


class ColumnChooser:
    """A ColumnChooser settles which column of a sheet is which field.

    `sample` gives some of a column's filled cells.
    """

    def __init__(
        self, fields: Sequence[Field], top: int, headers: Mapping[int, Cell], sample: Callable[[int], Sequence[Cell]]
    ) -> None:
        self._fields = {field.name: field for field in fields}
        self._top, self._headers, self._sample = top, headers, sample
        self.columns: dict[str, int] = {}
        #: The columns that lost a field to another, each with that field, as when there is both a Result and a Winner.
        self.runners_up: dict[int, str] = {}
        #: Why a column was taken or left, where its header does not say it all.
        self.reasons: dict[int, str] = {}
        #: The level, column, kind and message of each thing to say on Checks.
        self.remarks: list[tuple[Level, int, str, str]] = []

    def _shown(self, column: int) -> str:
        header = text(self._headers.get(column))
        return quoted(header) if header else f"Column {letters(column)}"

    def _fraction(self, test: Callable[[Cell], bool], column: int) -> float:
        return contents.fraction(test, self._sample(column))

    def _holds(self, test: Callable[[Cell], bool], column: int) -> bool:
        return contents.nearly_all(test, self._sample(column))

    def _take(self, name: str, column: int, holds: str) -> None:
        """Take a column for its contents, and say so."""
        self.columns[name], self.reasons[column] = column, f"it holds {holds}"
        self.runners_up.pop(column, None)
        message = f"{self._shown(column)} is read as the {name} column, because it holds {holds}."
        self.remarks.append(("note", column, "columns chosen by their contents", message))

    def choose(self, candidates: Iterable[Candidate], stated: Mapping[int, str], others: Iterable[int]) -> None:
        """Fill in `columns`, `runners_up`, `reasons` and `remarks`.

        `stated` has the meanings that Settings gives some columns, and `others` are all the columns that hold anything.
        """
        found = [each for each in candidates if each.column not in stated]
        found += [Candidate(STATED_RANK, name, column) for column, name in stated.items() if name in self._fields]
        self.reasons = dict.fromkeys(stated, "Settings says so")
        found = [each for each in found if each.rank != GUESS_RANK or self._fits(each)]
        for name, rivals in groupby(sorted(found, key=lambda each: (each.name, each)), lambda each: each.name):
            self._settle(name, list(rivals))
        if "Finished" in self.columns and "Last year" in self._fields:
            self._find_last_year(stated)
        taken = {*self.columns.values(), *self.runners_up}
        unused = (column for column in others if column not in taken and stated.get(column) != MINE)
        if "Power" in self._fields and self.columns:
            self._find_power_and_result(list(unused))
        elif "Result" not in self.columns and "Result" in self._fields and self.columns.keys() & POWERS:
            self._find_result(unused)
        if "First name" in self._fields:
            self._pair_names()
        for column, name in self.runners_up.items():
            self.reasons.setdefault(column, f"{self._shown(self.columns[name])} is the {name} column")
            is_half_a_name = word_key(self._headers.get(column)) in SURNAMES
            if name not in ("Result", "Notes") and not self._fields[name].is_lenient and not is_half_a_name:
                read, left = self._shown(self.columns[name]), self._shown(column)
                message = f"{read} is read as the {name} column, and {left} is left as your own."
                self.remarks.append(("note", column, "columns not read", message))

    def _fits(self, candidate: Candidate) -> bool:
        """Return True if a column whose header is only a guess holds what its field does, but for odd cells."""
        test = contents.test_for(self._fields[candidate.name])
        return test is not None and self._holds(test[0], candidate.column)

    def _settle(self, name: str, rivals: list[Candidate]) -> None:
        """Give a field to the rival with the best header, unless that column's contents do not fit and another's do."""
        best = rivals[0]
        self.columns[name] = best.column
        if best.rank == GUESS_RANK:
            self.reasons[best.column] = GUESSED
        test = contents.test_for(self._fields[name]) if len(rivals) > 1 else None
        fractions = (
            {each: self._fraction(test[0], each.column) for each in rivals if self._sample(each.column)} if test else {}
        )
        # A column under the field's very name keeps its place while it is empty.
        if test and best.rank != STATED_RANK and fractions.get(best, best.rank == 0) < contents.HALF:
            better = next((each for each in rivals if self._holds(test[0], each.column)), None)
            if better:
                best = better
                self._take(name, best.column, test[1])
        for each in rivals:
            if each is best:
                continue
            is_settled = fractions.get(each, 1) < contents.HALF < fractions.get(best, 0)
            if (
                each.rank != best.rank
                or each.rank == GUESS_RANK
                or is_settled
                or name == "Notes"
                or self._fields[name].is_lenient
            ):
                self.runners_up[each.column] = name
            else:
                message = (
                    f"There are two {name} columns, here and in {address(self._top, best.column)}. "
                    "Give the one that dipxl should not read another header."
                )
                self.remarks.append(("error", each.column, "repeated headers", message))

    def _find_last_year(self, stated: Mapping[int, str]) -> None:
        """Take a column of game years for Last year, though its header, such as Ended, also means Finished."""
        chosen = self.columns["Finished"]
        ousted = [at for at, name in self.runners_up.items() if name == "Finished" and chosen in self.reasons]
        for column in (chosen, *ousted):
            if "Last year" in self.columns or column in stated or word_key(self._headers.get(column)) == "finished":
                continue
            if self._holds(contents.is_game_year, column) and not any(map(contents.is_date, self._sample(column))):
                self._take("Last year", column, "game years")
                if column == chosen:
                    del self.columns["Finished"]
                    self.runners_up = {at: name for at, name in self.runners_up.items() if name != "Finished"}

    def _find_power_and_result(self, unused: list[int]) -> None:
        """Find the Power and Result columns of one row per player by their contents, under any header."""
        if "Power" not in self.columns:
            powers = [at for at in unused if self._fraction(contents.is_power, at) >= contents.HALF]
            if len(powers := [at for at in powers if len(set(self._sample(at))) > 2]) == 1:
                self._take("Power", powers[0], "powers")
        if "Result" not in self.columns:
            status = [self.columns["Status"]] if "Status" in self.columns else []
            results = [at for at in (*status, *unused) if self._holds_results(at)]
            if len(results) == 1:
                if results == status:
                    del self.columns["Status"]
                    self.runners_up = {at: name for at, name in self.runners_up.items() if name != "Status"}
                self._take("Result", results[0], "results")

    def _find_result(self, unused: Iterable[int]) -> None:
        """Find the Result column of one row per game by its contents, unless marks on the players give the results."""
        seats = {cell for power in self.columns.keys() & POWERS for cell in self._sample(self.columns[power])}
        if not any(map(has_marks, seats)):
            results = _result_columns(self._headers, unused, self._sample, seats)
            if len(results) == 1:
                self._take("Result", results[0], "results")

    def _holds_results(self, column: int) -> bool:
        """Return True if a column holds each player's result.

        Yes and no, or 1 and 0, could be about anything, unless the header says.
        """
        outcomes = {outcome_or_none(cell) for cell in set(self._sample(column))}
        is_plain = bool(outcomes & {"win", "draw"}) or _speaks_of_results(self._headers.get(column))
        return is_plain and self._holds(contents.is_outcome, column)

    def _pair_names(self) -> None:
        """Settle whether names are in one column or two.

        A first name goes with a surname, or with a column called just Name. It adds nothing to a whole name.
        """
        player = self.columns.get("Player", -1)
        header = word_key(self._headers.get(player))
        surname = next((at for at in self.runners_up if word_key(self._headers.get(at)) in SURNAMES), None)
        is_stated = self.columns.get("First name") in self.reasons
        if header == "name" and self._fraction(lambda cell: " " in text(cell), player) >= contents.MOST:
            header = "whole name"
        first = self.columns.get("First name")
        if (
            first is not None
            and not is_stated
            and self._sample(first)
            and self._fraction(contents.is_name, first) < contents.HALF
        ):
            header = "whole name"
        is_surname = surname is not None and self._fraction(contents.is_name, surname) >= contents.HALF
        if header == "name" and surname is not None and is_surname and first is None:
            self.columns |= {"First name": player, "Player": surname}
            del self.runners_up[surname]
        elif header not in ("name", *SURNAMES) and "First name" in self.columns and not is_stated:
            self.reasons[self.columns.pop("First name")] = "Player has the whole name"
            self.runners_up = {at: name for at, name in self.runners_up.items() if name != "First name"}
