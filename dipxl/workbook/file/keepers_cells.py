"""Reads the cells that a keeper typed on a report's sheet, and writes them beside its new rows.

`workbook/keepers_columns.py` says where each goes. Rows and columns count from 0.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy

from dipxl.model.grid import address
from dipxl.model.mark import Mark
from dipxl.workbook.file.markup import Element, as_xml, descendants, remove
from dipxl.workbook.file.package import Package
from dipxl.workbook.file.sheet_xml import Box, EditableRows, SheetXml, box_of, column_of
from dipxl.workbook.keepers_columns import FIRST_ROW, Beside, HeldBack, KeepersCell, Place
from dipxl.workbook.ownership import is_outside
from dipxl.workbook.references import shifted


def _boxes(elements: Iterable[Element]) -> list[Box]:
    return [box for each in elements if (box := box_of(each.get("ref", "")))]


class KeepersCells:
    """These are the cells of a report's sheet that lie outside the range which a mark names."""

    def __init__(self, sheet: SheetXml, mark: Mark) -> None:
        self._end = mark.rows
        self._elements: dict[Place, Element] = {}
        #: By its number, each formula that was filled in and is stored once: its first cell, and its text.
        self._shared: dict[str | None, tuple[Place, str]] = {}
        self._spread: list[Box] = []
        for row, cell in EditableRows(sheet).all_cells():
            place = row, column_of(cell)
            formula = cell.find("{*}f")
            if formula is not None and formula.get("t") == "shared" and formula.text:
                self._shared[formula.get("si")] = place, formula.text
            if is_outside(*place, mark):
                self._elements[place] = cell
                if formula is not None and formula.get("t") in ("array", "dataTable"):
                    self._spread += [box for box in _boxes([formula]) if box[:2] != box[2:] or not formula.text]

    def _formula(self, place: Place) -> str:
        formula = self._elements[place].find("{*}f")
        if formula is None:
            return ""
        if formula.get("t") == "shared" and formula.get("si") in self._shared:
            (row, column), text = self._shared[formula.get("si")]
            return shifted(text, place[0] - row, place[1] - column)
        return formula.text or ""

    def typed(self) -> dict[Place, KeepersCell]:
        """The cells that hold a value or a formula."""
        cells = {}
        for place, cell in self._elements.items():
            is_spread = any(box.holds(*place) for box in self._spread)
            if is_spread or any(each.text for each in descendants(cell, "v", "t")) or cell.find("{*}f") is not None:
                cells[place] = KeepersCell(self._formula(place), is_spread)
        # An array that starts above the header may reach down over the report.
        return {(box.bottom, box.left): KeepersCell(is_spread=True) for box in self._spread} | cells

    def _rewritten(self, source: Place, place: Place, text: str, is_spread: bool) -> str:
        """A cell's XML at its new place. A formula loses its stored value, which was worked out from the old rows."""
        cell = deepcopy(self._elements[source])
        cell.set("r", address(*place))
        cell.tail = None
        formula = cell.find("{*}f")
        if formula is not None or is_spread:
            remove(cell, "v", "is")
            for key in ("t", "vm"):
                cell.attrib.pop(key, "")
        if formula is not None and text and not is_spread:
            formula.text = text
            if formula.get("t") == "array":
                formula.set("ref", address(*place))
            else:
                for key in ("t", "si", "ref"):
                    formula.attrib.pop(key, "")
        return as_xml(cell)

    def _looks(self, beside: Beside, new_end: int) -> dict[Place, str]:
        """The style of each cell that may be left blank in the keeper's columns. It goes with its row's player."""
        columns = {column for row, column in beside.before if row >= FIRST_ROW - 1}
        looks: dict[Place, str] = {}
        for column in columns:
            styles = [self._elements.get((row, column)) for row in range(FIRST_ROW, self._end)]
            shared = {None if each is None else each.get("s") for each in styles}
            if len(shared) == 1 and (style := shared.pop()):
                looks |= {(row, column): style for row in range(FIRST_ROW, new_end)}
        for (row, column), cell in self._elements.items():
            if column in columns and (row, column) not in beside.before and cell.get("s", "0") != "0":
                new = beside.moves.get(row) if beside.moves and FIRST_ROW <= row < self._end else row
                if new is not None:
                    looks[new, column] = cell.attrib["s"]
        return looks

    def xml(self, beside: Beside, new_end: int) -> dict[int, str]:
        """By row, the XML of the keeper's cells in their new places."""
        cells = {
            place: as_xml(Element("c", r=address(*place), s=style))
            for place, style in self._looks(beside, new_end).items()
        }
        for (row, column), placed in beside.after.items():
            if (source := (placed.source, column)) in self._elements:
                is_spread = beside.before[source].is_spread
                cells[row, column] = self._rewritten(source, (row, column), placed.formula, is_spread)
        rows: dict[int, str] = {}
        for place in sorted(cells):
            rows[place[0]] = rows.get(place[0], "") + cells[place]
        return rows


def joined(blocks: Iterable[bytes], his: Mapping[int, str]) -> Iterator[bytes]:
    """A report's rows from the first, each with the keeper's cells at its end, and then his rows under them."""
    number = 0
    for block in blocks:
        rows = block.split(b"</row>")[:-1]
        yield b"".join(b"%s%s</row>" % (row, his.get(at, "").encode()) for at, row in enumerate(rows, number))
        number += len(rows)
    yield "".join(f'<row r="{row + 1}">{cells}</row>' for row, cells in his.items() if row >= number).encode()


def _moved(beside: Beside) -> dict[Place, Place]:
    """The new place of each cell that goes to another row with its player."""
    return {(row, at): (beside.moves[row], at) for row, at in beside.travelling if beside.moves[row] != row}


def check_moves(package: Package, part: str, frame: Element, beside: Beside) -> None:
    """Raise HeldBack if a cell would leave its comment behind, or would move from or to cells that are joined."""
    moved = _moved(beside)
    links = (box for box in _boxes(descendants(frame, "hyperlink")) if box[:2] != box[2:])
    joined_cells = [*_boxes(descendants(frame, "mergeCell")), *links]
    for place in sorted({*moved, *moved.values(), *(beside.after.keys() - beside.before.keys())}):
        if any(box.holds(*place) and box.left >= min(at for _, at in beside.before) for box in joined_cells):
            raise HeldBack(
                place, "is merged with other cells, or shares their link, and your rows must move. Part them"
            )
    for related in package.relationships(part) if moved else ():
        if related.kind == "comments":
            for box in _boxes(descendants(package.tree(related.part), "comment")):
                if box[:2] in moved:
                    why = "has a comment, which cannot move with its player. Type that in a cell instead"
                    raise HeldBack((box.top, box.left), why)


def follow(frame: Element, beside: Beside, end: int, new_end: int) -> None:
    """Make links follow their cells, and the dropdowns and colour rules of the keeper's columns reach the new end."""
    moved = _moved(beside)
    for link in descendants(frame, "hyperlink"):
        if (box := box_of(link.get("ref", ""))) and box[:2] in moved:
            link.set("ref", address(*moved[box.top, box.left]))
    columns = {column for row, column in beside.before if row >= FIRST_ROW - 1}

    def stretched(cells: str) -> str:
        box = box_of(cells)
        is_whole = box and box.left in columns and box.top <= FIRST_ROW < box.bottom == end - 1 < new_end - 1
        return box._replace(bottom=new_end - 1).cells if box and is_whole else cells

    for rule in descendants(frame, "dataValidation", "conditionalFormatting"):
        if areas := rule.get("sqref"):
            rule.set("sqref", " ".join(map(stretched, areas.split())))
