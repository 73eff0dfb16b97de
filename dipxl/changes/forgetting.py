"""Retypes a player as `Withdrawn 1` wherever dipxl reads or writes him.

Which cells those are follows from how each sheet was read, so a new input sheet needs no code here. The keeper's notes,
columns and sheets are left alone. The player's row on Players keeps a checksum of each way to write his names, by which
an import or a merge knows him.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count

from dipxl.changes import editing
from dipxl.changes.finding_players import everyone_in, is_his_row
from dipxl.model.columns import ALIASES, CORRECTION, NOTES, PUBLISHED_HEADERS
from dipxl.model.edits import AddRows, Edit, SetRow, TypeCell
from dipxl.model.grid import Grid, filled
from dipxl.model.ledger import Ledger, Person
from dipxl.model.mark import Mark, report_mark
from dipxl.model.mentions import NameFinder, checksum_of, forms_of, is_distinctive, letters_of
from dipxl.model.names import LONGEST_SHEET_NAME, WITHDRAWN, name_key, sheet_name, without_id
from dipxl.model.powers import POWERS
from dipxl.model.problems import Refusal
from dipxl.model.sheets import LINEAGE, PUBLISHED
from dipxl.model.table import HEADER_ROW
from dipxl.model.words import listing, quoted
from dipxl.model.workings import Workings
from dipxl.reading.cells.slips import did_you_mean
from dipxl.reading.cells.values import text
from dipxl.reading.importers.opening import book_of
from dipxl.reading.sheets.roster import with_id
from dipxl.workbook.file.input_sheet import InputBook, TypedSheet
from dipxl.workbook.file.tabs import with_tab_renamed
from dipxl.workbook.fitting import range_name
from dipxl.workbook.ownership import dipxl_sheets, is_outside

_NAMES_ON_PUBLISHED = {at for at, header in enumerate(PUBLISHED_HEADERS) if header in ("Name", *POWERS)}


def _person_called(name: str, ledger: Ledger, everyone: list[str]) -> Person:
    """Returns whom the keeper means. Raises Refusal if it may be either of two."""
    people = list(map(ledger.person, everyone))
    found = [each for each in people if name_key(name) in map(name_key, (without_id(each.name), *each.all_names))]
    if len(found) > 1 and without_id(name) == name and any(each.ids for each in found):
        choices = (each.name if without_id(each.name) != each.name else _with_his_id(each) for each in found)
        raise Refusal(f"More than one player is called {name}. Choose {listing(choices, 'or')}.")
    found = found or [each for each in people if each.ids and name_key(_with_his_id(each)) == name_key(name)]
    found = found or [each for each in people if letters_of(name) in map(letters_of, each.all_names)]
    if found:
        return found[0]
    if new := ledger.forgotten.get(checksum_of(letters_of(name))):
        raise Refusal(f"{name} was already forgotten, and is {new}.")
    raise Refusal(f"The workbook has no player called {quoted(name)}.{did_you_mean(name, everyone)}")


def _with_his_id(person: Person) -> str:
    return with_id(without_id(person.name), person.ids[0]) if person.ids else person.name


def _list_key(name: str) -> str:
    """The key of a further list, which is the same for its own name and for its sheet's."""
    return name and name_key(sheet_name(name))


class Forgetting:
    """Forgets one player."""

    def __init__(self, ledger: Ledger, name: str) -> None:
        self._ledger, everyone = ledger, everyone_in(ledger)
        self.person = person = _person_called(name, ledger, everyone)
        if person.checksums:
            raise Refusal(f"{person.name} is already forgotten.")
        taken = set(map(name_key, everyone))
        unused = (new for number in count(1) if name_key(new := f"{WITHDRAWN} {number}") not in taken)
        #: What he is called from now on. Someone who was forgotten before gets the name that he had then.
        self.new_name = ledger.forgotten.get(checksum_of(letters_of(person.name))) or next(unused)
        self._keys = {letters_of(person.name), *(key for each in person.all_names for key in forms_of(each))}
        others = [ledger.person(each) for each in everyone if each != person.name]
        # Namesakes share their spellings, so elsewhere than on Games each is known only by the name that is shown.
        spared = [name for each in others for name in ((each.name,) if each.ids else each.all_names)]
        #: A name that he once had may be another player's now.
        self._of_others = {checksum_of(letters_of(each.name)) for each in others} - {
            checksum_of(letters_of(person.name))
        }
        distinctive = dict.fromkeys(filter(is_distinctive, self._keys), self.new_name)
        distinctive |= dict.fromkeys(person.former_checksums, self.new_name)
        self._in_names = NameFinder(distinctive | dict.fromkeys(self._keys, self.new_name), spared)
        #: Finds him in any text.
        self.names = NameFinder(distinctive, spared)
        has_his_name = NameFinder(distinctive).first_in
        apart = (each for each in spared if len(has_his_name(each).split()) < 2 and letters_of(each) not in self._keys)
        #: Finds him in any text, and also any other player who has his whole name, as a misspelling would.
        self.likenesses = NameFinder(distinctive, apart)
        #: The new name of each further list that is named after him.
        self._lists: dict[str, str] = {}

    def _name_lists(self, tabs: Sequence[str], marks: Mapping[str, Mark]) -> None:
        """Finds each such list a name that a tab can have, and that no other has."""
        taken = set(map(_list_key, (*tabs, *(each.name for each in self._ledger.lists))))
        for old in (*(each.name for each in self._ledger.lists), *(mark.further for mark in marks.values())):
            if _list_key(old) not in self._lists and (new := self.names.replaced(old)) != old:
                endings = ("", *(f" ({number})" for number in range(2, len(taken) + 2)))
                names = (new[: LONGEST_SHEET_NAME - len(end)].rstrip(" '") + end for end in endings)
                name = next(name for name in names if _list_key(name) not in taken)
                self._lists[_list_key(old)] = name
                taken.add(_list_key(name))

    def _in_entry(self, entry: str) -> str:
        """Returns an Entry of Published, such as `player: Gunboat`, with the list's new name."""
        kind, _, further = entry.partition(": ")
        return (
            f"{kind}: {self._lists[_list_key(further)]}"
            if _list_key(further) in self._lists
            else self.names.replaced(entry)
        )

    def _is_his_name(self, name: str) -> bool:
        return letters_of(name) in self._keys and bool(self._in_names.first_in(name))

    def _retypings(self, sheet: str, workings: Workings) -> Iterator[TypeCell]:
        """Yields what to type in the columns of an input sheet that dipxl reads."""
        holding_players = {field.name for field in workings.fields if field.holds == "player"} | {"Result"}
        columns = {at: field for field, at in workings.columns.items() if field != NOTES.name}
        columns |= dict.fromkeys(workings.open_columns, "") | dict.fromkeys(workings.also_read, "Result")
        if sheet == "Games" and self._ledger.reasons and (reasons := workings.column(CORRECTION)) is not None:
            columns[reasons] = CORRECTION
        in_names, in_texts = cache(self._in_names.replaced), cache(self.names.replaced)
        his_row = self._ledger.players[self.person.name].spot.row if self.person.name in self._ledger.players else -1
        for row in (row for rows in workings.records.values() for row in rows):
            is_his = row == his_row if sheet == "Players" else is_his_row(workings, row, self.person, self._is_his_name)
            for at, field in columns.items():
                cell = new = workings.cell(row, at)
                if is_his is not None and field in ("Player", "First name", "Sort as", ALIASES):
                    new = cell if not is_his else self.new_name if field == "Player" else None
                elif (sheet, field) == ("Lists", "List"):
                    new = self._lists.get(_list_key(text(cell)), cell)
                elif isinstance(cell, str):
                    new = in_names(cell) if field in holding_players else in_texts(cell)
                elif field in holding_players and text(cell) == self.person.name:
                    new = self.new_name
                if new != cell and (new is None or isinstance(new, str)):
                    yield TypeCell(sheet, row, at, new)

    def _edits(self) -> Iterator[Edit]:
        ledger = self._ledger
        for sheet, workings in ledger.workings.items():
            if sheet != "Settings" and workings.is_read:
                yield from self._retypings(sheet, workings)
        for _, row, column in ledger.setting_spots.values():
            if isinstance(cell := ledger.workings["Settings"].cell(row, column), str) and self.names.first_in(cell):
                yield TypeCell("Settings", row, column, self.names.replaced(cell))
        # A namesake's plain name is another player's too, so his names are known again only beside his ids.
        with_ids = [letters_of(with_id(key, each)) for key in self._keys for each in self.person.ids]
        keys = with_ids or filter(is_distinctive, self._keys)
        kept = {*map(checksum_of, keys), *self.person.former_checksums, *ledger.person(self.new_name).checksums}
        kept -= self._of_others
        aliases = {ALIASES: "; ".join(sorted(kept)) or None}
        listed = ledger.players.get(self.new_name) or ledger.players.get(self.person.name)
        yield (
            SetRow("Players", listed.spot.row, aliases)
            if listed
            else AddRows("Players", [{"Player": self.new_name, **aliases}])
        )

    def _on_own_sheet(self, grid: Grid, mark: Mark) -> Mapping[tuple[int, int], str]:
        """Returns what to type on a sheet that dipxl writes. The keeper's cells beside it then stay with his row."""
        in_names, in_texts, found = cache(self._in_names.replaced), cache(self.names.replaced), {}
        in_entries = cache(self._in_entry)
        for row, cells in enumerate(grid.rows[HEADER_ROW - 1 :], HEADER_ROW - 1):
            for column, cell in filled(cells).items():
                is_published = grid.name == PUBLISHED.name
                is_keepers = (
                    column >= len(PUBLISHED_HEADERS) if is_published else mark.rows and is_outside(row, column, mark)
                )
                if isinstance(cell, str) and not is_keepers:
                    may_be_a_name = row >= HEADER_ROW and (column in _NAMES_ON_PUBLISHED or not is_published)
                    new = in_names(cell) if may_be_a_name and letters_of(cell) in self._keys else in_texts(cell)
                    if is_published and column == PUBLISHED_HEADERS.index("Entry"):
                        new = in_entries(cell)
                    if new != cell:
                        found[row, column] = new
        if further := self._lists.get(_list_key(mark.further)):
            new_name = sheet_name(further)
            # Update knows the sheet by its mark or, if that was deleted, by its title.
            line = report_mark(mark.rows, mark.columns, new_name, range_name(new_name) * mark.is_named, mark.is_settled)
            title = self.names.replaced(text(grid.rows[0][0]))
            found |= {(0, 0): title} if mark.is_missing else {(HEADER_ROW - 2, 0): line}
        return found

    def typed(self, name: str, data: bytes) -> bytes:
        """Returns the workbook with him retyped, not yet updated. Raises Refusal for a cell that cannot be typed in."""
        source = book_of(name, data)
        marks = dipxl_sheets(source)
        self._name_lists(source.sheet_names(), marks)
        data = editing.apply(name, data, self._edits(), self._ledger)
        source, book = book_of(name, data), InputBook(data)
        for tab, mark in dipxl_sheets(source).items():
            if tab not in LINEAGE.names and (cells := self._on_own_sheet(grid := source.read(tab), mark)):
                sheet = TypedSheet(book, grid, HEADER_ROW - 1, len(grid.rows) - 1)
                for (row, column), value in cells.items():
                    sheet.type(row, column, value)
                sheet.save()
        data = book.saved()
        for tab, mark in marks.items():
            if further := self._lists.get(_list_key(mark.further)):
                new = sheet_name(further)
                data = with_tab_renamed(data, tab, new, {range_name(tab): range_name(new)} if mark.is_named else {})
        return data
