"""Chooses the column for each field: by what the keeper says, by its header, and by what it holds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from dipxl.model.columns import SURNAME_WORDS, Field
from dipxl.model.grid import Cell, address, letters
from dipxl.model.powers import POWERS
from dipxl.model.problems import Level
from dipxl.model.words import quoted
from dipxl.reading import fits
from dipxl.reading.cells import text, word_key
from dipxl.reading.header_row import GUESS, MINE, TOLD, Claim
from dipxl.reading.result_column import result_columns, speaks_of_results
from dipxl.reading.results import outcome_or_none
from dipxl.reading.sittings import has_marks

GUESSED = "its contents fit"
SURNAMES = frozenset(map(word_key, SURNAME_WORDS))


class Choice:
    """Which column is which. `sample` gives some of a column's filled cells."""

    def __init__(
        self, fields: Sequence[Field], top: int, headers: Mapping[int, Cell], sample: Callable[[int], Sequence[Cell]]
    ) -> None:
        self._fields = {field.name: field for field in fields}
        self._top, self._headers, self._sample = top, headers, sample
        self.columns: dict[str, int] = {}
        #: Further columns under another word for a field, as when there is both a Result and a Winner.
        self.seconds: dict[int, str] = {}
        self.reasons: dict[int, str] = {}
        #: The level, column, kind and message of each thing to say on Checks.
        self.remarks: list[tuple[Level, int, str, str]] = []

    def _shown(self, column: int) -> str:
        header = text(self._headers.get(column))
        return quoted(header) if header else f"Column {letters(column)}"

    def _share(self, test: Callable[[Cell], bool], column: int) -> float:
        return fits.share(test, self._sample(column))

    def _take(self, name: str, column: int, holds: str) -> None:
        """Take a column for its contents, and say so."""
        self.columns[name], self.reasons[column] = column, f"it holds {holds}"
        self.seconds.pop(column, None)
        message = f"{self._shown(column)} is read as the {name} column, because it holds {holds}."
        self.remarks.append(("note", column, "columns chosen by their contents", message))

    def choose(self, claims: Iterable[Claim], told: Mapping[int, str], others: Iterable[int]) -> None:
        """`told` is what the keeper says of some columns, and `others` are all the columns that hold anything."""
        found = [each for each in claims if each.column not in told]
        found += [Claim(TOLD, name, column) for column, name in told.items() if name in self._fields]
        self.reasons = dict.fromkeys(told, "Settings says so")
        found = [each for each in found if each.rank != GUESS or self._fits(each)]
        for name, rivals in groupby(sorted(found, key=lambda each: (each.name, each)), lambda each: each.name):
            self._settle(name, list(rivals))
        if "Finished" in self.columns and "Last year" in self._fields:
            self._find_last_year(told)
        taken = {*self.columns.values(), *self.seconds}
        unused = (column for column in others if column not in taken and told.get(column) != MINE)
        if "Power" in self._fields and self.columns:
            self._find_by_contents(list(unused))
        elif "Result" not in self.columns and "Result" in self._fields and self.columns.keys() & POWERS:
            self._find_result(unused)
        if "First name" in self._fields:
            self._pair_names()
        for column, name in self.seconds.items():
            self.reasons.setdefault(column, f"{self._shown(self.columns[name])} is the {name} column")
            is_half_a_name = word_key(self._headers.get(column)) in SURNAMES
            if name not in ("Result", "Notes") and not self._fields[name].is_lenient and not is_half_a_name:
                read, left = self._shown(self.columns[name]), self._shown(column)
                message = f"{read} is read as the {name} column, and {left} is left as your own."
                self.remarks.append(("note", column, "columns not read", message))

    def _fits(self, claim: Claim) -> bool:
        """A guess must hold nothing else, so that it brings no error with it."""
        test = fits.test_for(self._fields[claim.name])
        return test is not None and self._share(test[0], claim.column) == 1

    def _settle(self, name: str, rivals: list[Claim]) -> None:
        """The best header wins, unless its column does not fit and a rival's does."""
        best = rivals[0]
        self.columns[name] = best.column
        if best.rank == GUESS:
            self.reasons[best.column] = GUESSED
        test = fits.test_for(self._fields[name]) if len(rivals) > 1 else None
        shares = (
            {each: self._share(test[0], each.column) for each in rivals if self._sample(each.column)} if test else {}
        )
        # A column under the field's very name keeps its place while it is empty.
        if test and best.rank != TOLD and shares.get(best, best.rank == 0) < fits.POOR:
            better = next((each for each in rivals if shares.get(each, 0) >= fits.GOOD), None)
            if better:
                best = better
                self._take(name, best.column, test[1])
        for each in rivals:
            if each is best:
                continue
            is_settled = shares.get(each, 1) < fits.POOR < shares.get(best, 0)
            if (
                each.rank != best.rank
                or each.rank == GUESS
                or is_settled
                or name == "Notes"
                or self._fields[name].is_lenient
            ):
                self.seconds[each.column] = name
            else:
                message = (
                    f"There are two {name} columns, here and in {address(self._top, best.column)}. "
                    "Give the one that dipxl should not read another header."
                )
                self.remarks.append(("error", each.column, "repeated headers", message))

    def _find_last_year(self, told: Mapping[int, str]) -> None:
        """Ended may be the day on which a game ended, or the game year."""
        chosen = self.columns["Finished"]
        ousted = [at for at, name in self.seconds.items() if name == "Finished" and chosen in self.reasons]
        for column in (chosen, *ousted):
            if "Last year" in self.columns or column in told or word_key(self._headers.get(column)) == "finished":
                continue
            if self._share(fits.is_game_year, column) >= fits.GOOD and not any(map(fits.is_date, self._sample(column))):
                self._take("Last year", column, "game years")
                if column == chosen:
                    del self.columns["Finished"]
                    self.seconds = {at: name for at, name in self.seconds.items() if name != "Finished"}

    def _find_by_contents(self, unused: list[int]) -> None:
        """In a row a player, the Power and the Result can be told under any header."""
        if "Power" not in self.columns:
            powers = [at for at in unused if self._share(fits.is_power, at) >= fits.POOR]
            if len(powers := [at for at in powers if len(set(self._sample(at))) > 2]) == 1:
                self._take("Power", powers[0], "powers")
        if "Result" not in self.columns:
            status = [self.columns["Status"]] if "Status" in self.columns else []
            results = [at for at in (*status, *unused) if self._holds_results(at)]
            if len(results) == 1:
                if results == status:
                    del self.columns["Status"]
                    self.seconds = {at: name for at, name in self.seconds.items() if name != "Status"}
                self._take("Result", results[0], "results")

    def _find_result(self, unused: Iterable[int]) -> None:
        """In a row a game. Where marks on the players give the results, no column is needed."""
        seats = {cell for power in self.columns.keys() & POWERS for cell in self._sample(self.columns[power])}
        if not any(map(has_marks, seats)):
            results = result_columns(self._headers, unused, self._sample, seats)
            if len(results) == 1:
                self._take("Result", results[0], "results")

    def _holds_results(self, column: int) -> bool:
        """Yes and no, or 1 and 0, could be about anything, unless the header says."""
        outcomes = {outcome_or_none(cell) for cell in set(self._sample(column))}
        is_plain = bool(outcomes & {"win", "draw"}) or speaks_of_results(self._headers.get(column))
        return is_plain and self._share(fits.is_outcome, column) >= fits.GOOD

    def _pair_names(self) -> None:
        """A first name goes with a surname, or with a column called just Name. It adds nothing to a whole name."""
        player = self.columns.get("Player", -1)
        header = word_key(self._headers.get(player))
        surname = next((at for at in self.seconds if word_key(self._headers.get(at)) in SURNAMES), None)
        is_told = self.columns.get("First name") in self.reasons
        if header == "name" and self._share(lambda cell: " " in text(cell), player) >= fits.GOOD:
            header = "whole name"
        first = self.columns.get("First name")
        if first is not None and not is_told and self._sample(first) and self._share(fits.is_name, first) < fits.POOR:
            header = "whole name"
        is_surname = surname is not None and self._share(fits.is_name, surname) >= fits.POOR
        if header == "name" and surname is not None and is_surname and first is None:
            self.columns |= {"First name": player, "Player": surname}
            del self.seconds[surname]
        elif header not in ("name", *SURNAMES) and "First name" in self.columns and not is_told:
            self.reasons[self.columns.pop("First name")] = "Player has the whole name"
            self.seconds = {at: name for at, name in self.seconds.items() if name != "First name"}
