"""Keeps the formula sheets' stored values right or absent, since previews show them without recalculating."""

import re
from collections.abc import Collection, Mapping

from dipxl.model.grid import address, column_number
from dipxl.model.table import Value
from dipxl.workbook.file.markup import Element, add, coded, descendants, local_name, remove
from dipxl.workbook.file.package import Package

_RANGE = r"([A-Z]{1,3})([0-9]+):([A-Z]{1,3})([0-9]+)"
_FORMULA_WITH_VALUE = rb"(?:f>|f [^<>]*/>)\s*<(?:\w+:)?(?:v|is)\b[^<>/]*>(?!</)"
_LARGEST_ARRAY = 10_000


def array_cells(root: Element) -> set[str]:
    """The addresses of all the cells of a sheet's array formulas. Each formula is written in its first cell only."""
    cells = set()
    for formula in descendants(root, "f"):
        if formula.get("t") == "array" and (ends := re.fullmatch(_RANGE, formula.get("ref", ""))):
            rows, columns = (
                range(int(ends[2]) - 1, int(ends[4])),
                range(column_number(ends[1]), column_number(ends[3]) + 1),
            )
            if len(rows) * len(columns) <= _LARGEST_ARRAY:
                cells |= {address(row, column) for row in rows for column in columns}
    return cells


def refresh_sheet(package: Package, part: str, known: Mapping[str, Value]) -> None:
    """Store the values of the formulas that are `known`, by their text. Every other formula loses its stored value."""
    root = package.tree(part)
    in_arrays = array_cells(root)
    for cell in root.iterfind("{*}sheetData/{*}row/{*}c"):
        texts = {local_name(each): each.text or "" for each in cell[::-1]}
        formula = texts.get("f")
        if formula is None and cell.get("r") not in in_arrays:
            continue
        value = known.get((formula or "").replace("\n", ""))
        wanted = None if value is None else coded(str(value))
        if texts.get("v") != wanted:
            package.edit(part)
            remove(cell, "v", "is")
            cell.attrib.pop("t", "")
            if wanted is not None:
                add(cell, "v").text = wanted
            if isinstance(value, str):
                cell.set("t", "str")


def forget(package: Package, part: str) -> None:
    """Make every formula on a sheet lose its stored value. A sheet on which none has one is not parsed."""
    if re.search(_FORMULA_WITH_VALUE, package.read(part)):
        refresh_sheet(package, part, {})


def clear_charts(package: Package, part: str, sheets: Collection[str]) -> None:
    """Make the charts on a sheet forget the points that they have stored from any of the named sheets."""
    drawings = [each.part for each in package.relationships(part) if each.kind == "drawing"]
    for chart in (each.part for drawing in drawings for each in package.relationships(drawing) if each.kind == "chart"):
        for reference in list(descendants(package.tree(chart), "numRef", "strRef", "multiLvlStrRef")):
            sheet = (reference.findtext("{*}f") or "").rpartition("!")[0].strip("'")
            if sheet in sheets and len(reference) > 1:
                package.edit(chart)
                remove(reference, "numCache", "strCache", "multiLvlStrCache", "extLst")
