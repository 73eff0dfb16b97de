"""Columns that their copy lacks. A column that was deleted or renamed is not so many cleared cells."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dipxl.changes.copies.diff import Comparison
from dipxl.changes.copies.difference import Difference, Judged
from dipxl.changes.copies.record import ComparedRecord
from dipxl.model.layout import SEAT

#: With one row per player, these columns hold the marks that one row per game has beside a name.
_MARKS = ("In", "Out")


def _header_over(record: ComparedRecord, key: str) -> str:
    """The header of the column in which one of a record's filled cells is typed."""
    typed = record.cells[key]
    return next((header for header, at in record.records.columns.items() if at == typed.column), typed.header)


def lost_column(comparison: Comparison, each: Difference) -> str:
    """The header of my column if a cell is blank in their copy only because that has no such column. Or else blank."""
    if each.kind not in ("cleared", "respelled") or not each.header:
        return ""
    mine, theirs = comparison.was[each.sheet][each.old_row], comparison.now[each.sheet][each.new_row]
    if each.key not in mine.cells:
        return ""
    if mine.cells[each.key].kind == SEAT and each.new:
        is_laid_out_alike = type(comparison.old.ledger.layout) is type(comparison.new.ledger.layout)
        lost = (header for header in _MARKS if header in mine.records.columns and header not in theirs.records.columns)
        return next(lost, "") if is_laid_out_alike else ""
    return "" if each.new or theirs.records.has_column_for(theirs.row, each.key) else _header_over(mine, each.key)


class RenamedColumns:
    """Their columns that mostly hold what I have under a header that they lack."""

    def __init__(self, comparison: Comparison, differences: Sequence[Difference]) -> None:
        self._comparison = comparison
        self._lost = {
            (each.sheet, each.old_row, each.old): header
            for each in differences
            if (header := lost_column(comparison, each))
        }
        filled = [each for each in differences if self._lost and self._column(each)]
        sizes = Counter(map(self._column, filled))
        alike = Counter((self._column(each), self._lost.get((each.sheet, each.old_row, each.new))) for each in filled)
        #: My header, by the sheet and their header.
        self.headers = {
            column: mine for (column, mine), times in alike.items() if column and mine and 2 * times >= sizes[column]
        }

    def _column(self, each: Difference) -> tuple[str, str] | None:
        """The sheet and header of their column, for a cell that only they have filled."""
        theirs = self._comparison.now[each.sheet].get(each.new_row)
        is_filled = theirs and each.header and not each.old and each.key in theirs.cells
        return (each.sheet, _header_over(theirs, each.key)) if theirs and is_filled else None

    def judged(self, judged: Sequence[Judged]) -> Iterator[Judged]:
        """The verdicts, with nothing taken from a renamed column. What they changed in it is a conflict."""
        for verdict, each in judged:
            column = self._column(each) if self.headers else None
            if not column or column not in self.headers:
                yield verdict, each
            elif verdict == "keep" or self._lost.get((each.sheet, each.old_row, each.new)) == self.headers[column]:
                yield "keep", each
            else:
                spot = self._comparison.was[each.sheet][each.old_row].spot(self.headers[column])
                why = f"Their {column[1]} seems to be your {self.headers[column]}. Type it there if you want it."
                yield "conflict", each._replace(spot=spot, why=why)
