"""All that an import does with the input sheets of one file, apart from Games."""

from collections.abc import Mapping, Sequence

from dipxl.changes.importing.arrivals import Arrivals
from dipxl.changes.importing.earlier_names import EarlierNames
from dipxl.changes.importing.private import PrivateMarks
from dipxl.changes.importing.rows import other_settings, sheet_imports
from dipxl.model.edits import AddRows, Edit
from dipxl.model.layout import ImportedGame
from dipxl.model.ledger import Ledger
from dipxl.model.names import name_key
from dipxl.model.problems import BULLETINS, DataError, Problem, stopping
from dipxl.model.words import listing
from dipxl.reading.importers.places import FIRST_CIRCUIT


class OtherSheets:
    """The rows and marks that come from a file of this name into a workbook, along with some new games."""

    def __init__(
        self, name: str, coming: Arrivals, mine: Ledger, new: Sequence[ImportedGame], earlier: EarlierNames
    ) -> None:
        """Raises DataError if the games come from a file whose Private marks cannot be read."""
        self._name, self._has_games, theirs = name, bool(coming.games), coming.others or Ledger(mine.layout)
        if new and (errors := [each for each in stopping(theirs.problems, BULLETINS) if each.stops]):
            self._refuse(errors)
        self._sheets = dict(sheet_imports(theirs, mine, earlier))
        # A bare table of places is read with a first circuit, which only a workbook that has none needs.
        circuits = [row.values for row in self._sheets["Circuits"].new] if "Circuits" in self._sheets else []
        if circuits == [FIRST_CIRCUIT] and (mine.tournaments.orders or mine.tournaments.circuits):
            del self._sheets["Circuits"]
        self._settings = other_settings(theirs, mine)
        arriving = dict.fromkeys(name for each in new for name in each.game.players)
        self._marks = PrivateMarks(theirs, mine, arriving, earlier)
        self._marked: list[str] = []

    def _refuse(self, errors: Sequence[Problem]) -> None:
        raise DataError([each._replace(message=f"{each.message} (In {self._name}.)") for each in errors])

    def _without_doubles(self, edit: Edit) -> Edit:
        """An edit for the games, less any row that the file's own sheet brings, as it may for a map."""
        if not (isinstance(edit, AddRows) and (sheet := self._sheets.get(edit.sheet))):
            return edit
        coming = {name_key(row.label) for row in sheet.new}
        return edit._replace(rows=[row for row in edit.rows if name_key(str(row[sheet.sheet.key[0]])) not in coming])

    def edits(self, of_games: Sequence[Edit]) -> list[Edit]:
        """All that is to be typed, given the edits for the games. A sheet's own new rows come before any others."""
        self._marked = self._marks.unmarked(self._sheets["Players"].new if "Players" in self._sheets else ())
        rows = (edit for sheet in self._sheets.values() if sheet.new for edit in sheet.edits())
        return [*rows, *self._marks.edits(self._marked), *map(self._without_doubles, of_games)]

    def are_sound(self, after: Ledger, first_rows: Mapping[str, int]) -> bool:
        """False if some new rows read back with errors. They are then given up, and the rest must be typed again.

        Raises DataError for such errors in a file that has no games.
        """
        typed = (sheet for sheet in self._sheets.values() if sheet.new)
        errors = [each for sheet in typed for each in sheet.drop_faulty(after, first_rows[sheet.sheet.name])]
        if errors and not self._has_games:
            self._refuse(errors)
        if not errors:
            self._marks.check(after, self._name)
        return not errors

    def added(self) -> dict[str, int]:
        """How many rows were added, by sheet."""
        return {name: len(sheet.new) for name, sheet in self._sheets.items()}

    def refused(self) -> int:
        """How many rows could not be added."""
        return sum(len(sheet.refused) for sheet in self._sheets.values())

    def lines(self) -> list[str]:
        """What was done, in sentences."""
        lines = [line for sheet in self._sheets.values() for line in sheet.lines()]
        if self._marked:
            lines.append(f"Marked Private, as in the file: {listing(self._marked)}.")
        if self._settings:
            lines.append(f"Your Settings were left as they are. The file has others for {listing(self._settings)}.")
        return lines
