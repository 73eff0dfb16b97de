"""The edits that type some of their differences into my workbook."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference
from dipxl.changes.copies.game import GameRecord
from dipxl.changes.copies.own_texts import OwnTexts
from dipxl.changes.copies.people import spellings
from dipxl.changes.copies.record import ComparedRecord, value_of
from dipxl.changes.copies.settings import OPTION_CALLED, SettingsRecord
from dipxl.changes.editing import Editor
from dipxl.changes.lineage.tokens import RANKS
from dipxl.model.columns import ALIASES, RANK_FIELDS
from dipxl.model.edits import AddRows, Edit, SetRow, SetSetting, TypeCell
from dipxl.model.ledger import Player
from dipxl.model.problems import Refusal
from dipxl.model.table import Value
from dipxl.reading.columns.sheet import plain_workings
from dipxl.workbook.file.book import FileBook


class Taker:
    """Types differences from their copy into mine.

    What cannot be typed is passed over, and shows as a conflict when the two copies are compared again.
    """

    def __init__(self, comparison: Comparison, book: FileBook, have_common_past: bool) -> None:
        self._comparison, self._mine, self._have_common_past = comparison, comparison.old, have_common_past
        self.editor = Editor(book.name, book.data, self._mine.ledger, skips_formulas=True)
        self.own_texts = OwnTexts(self._mine.ledger, comparison.new.ledger)
        self._claimed = {key for player in self._mine.ledger.players.values() for key in spellings(player)}

    @cached_property
    def _their_editor(self) -> Editor | None:
        """Their workbook, opened only to see which of its cells are formulas."""
        theirs = self._comparison.new
        return Editor(theirs.name, theirs.source.data, theirs.ledger) if isinstance(theirs.source, FileBook) else None

    def _is_of_formulas(self, each: Difference) -> bool:
        """True for a cell in one of the keeper's own columns of formulas."""
        records = self._mine.sheets.get(each.sheet)
        column = records and each.header and records.workings.column(each.header)
        if not records or column not in records.workings.keepers_columns:
            return False
        return column in self.editor.table(each.sheet).sheet.formula_columns

    def worked_out(self, each: Difference) -> bool:
        """True for a cell in my column of formulas, unless they have typed a value of their own in it.

        A file with no common past, and no formula in that column, has only what the formulas came to.
        """
        if not self._is_of_formulas(each):
            return False
        theirs = self._comparison.now[each.sheet].get(each.new_row)
        if not (theirs and each.key in theirs.cells and self._their_editor):
            return True
        sheet, typed = self._their_editor.table(each.sheet).sheet, theirs.cells[each.key]
        has_formulas = any(sheet.is_fixed(row, typed.column) for row in theirs.records.workings.records)
        return sheet.is_fixed(typed.row, typed.column) or not (has_formulas or self._have_common_past)

    def explained(self, conflict: Difference) -> Difference:
        """A conflict, with its reason if that is a formula of mine."""
        if conflict.why or not (conflict.header and conflict.spot and conflict.sheet in self._mine.sheets):
            return conflict
        if self._is_of_formulas(conflict):
            return conflict._replace(why="Your column has formulas, which are never typed over.")
        is_fixed = self.editor.table(conflict.sheet).sheet.is_fixed(*conflict.spot[1:])
        return (
            conflict._replace(why="Yours is a formula or a merged cell, which is never typed over.")
            if is_fixed
            else conflict
        )

    def is_typed_here(self, each: Difference) -> bool:
        """False for a change from my copy to the merged one that only a formula made."""
        return not self._is_of_formulas(each) or bool(each.new)

    def _new_game(self, new: GameRecord, name: str | None) -> Iterator[Edit]:
        """The edits that add a game of theirs, under a spare name if it is given one."""
        game = self.own_texts.as_typed(new)
        if name:
            portable = game.portable
            game = game._replace(
                values={**game.values, "Game": name},
                portable=lambda header, cell: name if header == "Game" else portable(header, cell),
            )
        yield from self._mine.ledger.layout.copy(game)

    def _game_cells(self, old: GameRecord, new: GameRecord, headers: list[str], is_all: bool) -> Iterator[Edit]:
        if "Result" in headers and old.status == "playing" and new.result:
            headers.append("Status")
        values = {header: value_of(new.copy, header, new.cell(header)) for header in headers}
        if "Result" in values:
            cell = old.layout.result_cell(old.row)
            if cell and self.editor.table("Games").sheet.is_fixed(*cell):
                return  # Half of a game's ending is worse than none.
            # Their words may depend on marks, names or centres that my row will not have.
            if (old.result_parts or new.sharers != new.shared_by([()] * new.map.size)) and not (
                self._have_common_past and is_all
            ):
                values |= {"Result": ", ".join(new.sharers), **dict.fromkeys(old.result_parts)}
        yield from old.layout.copy_cells(old.as_typed(), self.own_texts.as_typed(new), values)

    def _ranks(self, new: ComparedRecord) -> Iterator[Edit]:
        """The edits that put their ANTARES ranks into the rows of my table, and any blank ones under it."""
        if "Settings" not in self._mine.grids:
            return
        table, size = (
            plain_workings(self._mine.grids["Settings"], RANK_FIELDS),
            len(self._mine.ledger.settings.rank_table),
        )
        levels, top = new.copy.ledger.settings.rank_table, table.header_row + 1
        has_room = table.records.keys().isdisjoint(range(top + size, top + len(levels) + 1))
        for at in range(max(size, len(levels))) if has_room and len(table.columns) == len(RANK_FIELDS) else ():
            for field, value in zip(RANK_FIELDS, levels[at] if at < len(levels) else [None] * 3, strict=True):
                yield TypeCell("Settings", top + at, table.columns[field.name], value)

    def _setting(self, each: Difference, new: SettingsRecord) -> Iterator[Edit]:
        value, option = value_of(new.copy, "", new.cell(each.name)), OPTION_CALLED.get(each.name)
        if option and value is not None and (option.holds == "date" or not self._have_common_past):
            is_plain = option.holds in ("number", "whole", "positive", "count", "date")
            value = new.setting(each.name) if is_plain else each.new  # type: ignore[assignment]
        yield from self._ranks(new) if each.name == RANKS else [SetSetting(each.name, value)]

    def _row_cells(self, found: Sequence[Difference], new: ComparedRecord) -> Iterator[Edit]:
        values: dict[str, Value] = {e.header: value_of(new.copy, e.header, new.cell(e.header)) for e in found}
        player = new.copy.people["Players"].get(new.row) if new.sheet == "Players" else None
        for each in found:
            if each.header == ALIASES and isinstance(player, Player) and not self._have_common_past:
                more = [name for key, name in spellings(player).items() if key not in self._claimed]
                values[ALIASES] = "; ".join(filter(None, (each.old, *more))) or None
        yield SetRow(new.sheet, found[0].old_row, values)

    def _new_row(self, new: ComparedRecord) -> Iterator[Edit]:
        player = new.copy.people["Players"].get(new.row) if new.sheet == "Players" else None
        if self._have_common_past or not isinstance(player, Player) or self._claimed.isdisjoint(spellings(player)):
            yield AddRows(new.sheet, [new.values()])

    def _removal(self, old: ComparedRecord) -> Iterator[Edit]:
        """The edits that take out a record which they deleted. A game is marked void, and any other row cleared."""
        if not isinstance(old, GameRecord):
            yield SetRow(old.sheet, old.row, dict.fromkeys(old.values()))
        elif old.status != "void":
            yield from (SetRow("Games", row, {"Status": "void"}) for row in old.records.workings.records[old.row])

    def _edits(self, found: Sequence[Difference], is_all: bool, names: Mapping[int, str]) -> Iterator[Edit]:
        """The edits for the differences of one record. `is_all` is False if it has others, which are not taken."""
        sheet, first = found[0].sheet, found[0]
        old, new = self._comparison.was[sheet].get(first.old_row), self._comparison.now[sheet].get(first.new_row)
        if old and not new:
            yield from self._removal(old)
        elif isinstance(new, SettingsRecord):
            yield from (edit for each in found for edit in self._setting(each, new))
        elif isinstance(old, GameRecord) and isinstance(new, GameRecord):
            yield from self._game_cells(old, new, [each.header for each in found], is_all)
        elif isinstance(new, GameRecord):
            yield from self._new_game(new, names.get(new.row))
        elif new:
            yield from self._row_cells(found, new) if old else self._new_row(new)

    def take(self, taken: Sequence[Difference], left: Sequence[Difference], names: Mapping[int, str]) -> None:
        """Types the differences that are `taken`, and not those `left`. `names` are spare ones, by their game's row."""
        partly = {(each.sheet, each.old_row) for each in left}
        for place, some in groupby(taken, lambda each: (each.sheet, each.old_row, each.new_row)):
            for edit in self._edits(list(some), place[:2] not in partly, names):
                with suppress(Refusal):
                    self.editor.do(edit)
