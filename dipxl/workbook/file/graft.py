"""Copies a sheet from dipxl's stock workbook into another, with its styles, defined names and charts.

Such copying is called grafting; `stock/__init__.py` says what the stock is. The stock is known to be plain: it has no
namespace prefixes, no shared strings, and only styles that a Style can describe. Nothing is assumed of the target, and
none of its sheets is touched but one that is replaced.
"""

import posixpath
import re
from collections.abc import Iterator

from dipxl.model.look import Style
from dipxl.workbook.file.markup import Element, descendants, local_name, parse, serialize
from dipxl.workbook.file.package import rels_name
from dipxl.workbook.file.workbook import EditableBook, quoted_sheet

_USUAL, _STRICT = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
_USUAL_NAMESPACE = re.escape(_USUAL) + r"(spreadsheetml|drawingml|officeDocument)/2006/"
_CONTENT_TYPES = {
    "drawing": "application/vnd.openxmlformats-officedocument.drawing+xml",
    "chart": "application/vnd.openxmlformats-officedocument.drawingml.chart+xml",
}
#: Strict files spell these as percentages, which not every reader takes. Their defaults will do.
_NOT_IN_STRICT = r"<(?:\w+:)?(?:gapWidth|lblOffset|overlap) [^>]*/>"
_CODE_NAME = rb"""<(?:\w+:)?sheetPr\b[^>]*\b(codeName=(?:"[^"]*"|'[^']*'))"""
_OUR_NAME = r"dipxl_\w+"


def _spelled_for(xml: bytes, target: EditableBook) -> bytes:
    """A part of the stock, with its namespaces changed to the strict format's if the target is in that format."""
    text = xml.decode()
    if target.workbook.namespace.startswith(_STRICT):
        text = re.sub(_NOT_IN_STRICT, "", re.sub(_USUAL_NAMESPACE, _STRICT + r"\1/", text))
    return text.encode()


def _parsed_for(xml: bytes, target: EditableBook) -> Element:
    return parse(_spelled_for(xml, target))


def _restyle(sheet: Element, stock: EditableBook, target: EditableBook) -> None:
    """Change a sheet's style numbers from the stock's to the target's, adding any style that the target lacks."""
    style = Style()
    for element in descendants(sheet, "c", "col"):
        key = "s" if local_name(element) == "c" else "style"
        if number := int(element.get(key, "0")):
            # Only a cell that a merge covers has no Style, and it takes its neighbour's.
            style = stock.styles.looks.get(number, style)
            element.set(key, str(target.styles.number(style)))
    for rule in descendants(sheet, "cfRule"):
        rule.set(
            "dxfId", str(target.styles.differential_number(stock.styles.differentials()[int(rule.attrib["dxfId"])]))
        )


def _copy_related(stock: EditableBook, part: str, target: EditableBook, new_part: str) -> None:
    """Copy the parts that a part refers to: a sheet's drawing, and in turn that drawing's charts."""
    related = {each.id: each for each in stock.package.relationships(part)}
    if not related:
        return
    rels = _parsed_for(stock.package.read(rels_name(part)), target)
    for element in rels:
        kind, original = related[element.attrib["Id"]][1:]
        copy = target.package.free_name(posixpath.join(target.workbook.folder, f"{kind}s/{kind}{{}}.xml"))
        target.package.add(copy, _CONTENT_TYPES[kind], serialize(_parsed_for(stock.package.read(original), target)))
        element.set("Target", posixpath.relpath(f"/{copy}", f"/{posixpath.dirname(new_part)}"))
        _copy_related(stock, original, target, copy)
    target.package.put(rels_name(new_part), [serialize(rels)])


def _names_needed(sheet: str, xml: str, names: dict[str, str]) -> Iterator[str]:
    """The defined names that go with a sheet: those that point at it, and those formulas that it uses."""
    used = set(re.findall(_OUR_NAME, xml))
    for name, text in names.items():
        if text.startswith((f"{sheet}!", f"{quoted_sheet(sheet)}!")) or (name in used and "(" in text):
            yield name


def restyled_sheet(stock: EditableBook, sheet: str, target: EditableBook) -> Element:
    """A sheet of the stock as a tree, in the target's styles. It may be edited before it is given to `graft`."""
    root = _parsed_for(stock.package.read(stock.workbook.sheets[sheet]), target)
    _restyle(root, stock, target)
    for view in descendants(root, "sheetView"):
        view.attrib.pop("tabSelected", "")
    return root


def graft(stock: EditableBook, sheet: str, target: EditableBook, root: Element, before: str | None = None) -> None:
    """Put `root` in place of the target's sheet of that name, or if there is none, on a new tab."""
    if sheet in target.workbook.sheets:
        target.package.drop_related(target.workbook.sheets[sheet])
    else:
        target.workbook.add_sheet(sheet, hidden=False, before=before)
    part, xml = target.workbook.sheets[sheet], serialize(root)
    target.package.put(part, [xml])
    _copy_related(stock, stock.workbook.sheets[sheet], target, part)
    for name, text in stock.workbook.defined_names(sheet).items():
        target.workbook.define(sheet, name, text.rpartition("!")[2])
    names = stock.workbook.defined_names()
    for name in _names_needed(sheet, xml.decode(), names):
        target.workbook.define_for_all(name, names[name])


def copy_plain_sheet(stock: EditableBook, sheet: str, target: EditableBook) -> None:
    """Put a hidden sheet that has no styles in place of the target's, or at the end, without parsing either.

    Of the old sheet only the code name stays, by which the workbook's macros know it.
    """
    original, code_name = stock.workbook.sheets[sheet], None
    if sheet not in target.workbook.sheets:
        target.workbook.add_sheet(sheet, hidden=True)
    elif target.package.crc(target.workbook.sheets[sheet]) == stock.package.crc(original):
        return
    else:
        code_name = re.search(_CODE_NAME, next(target.package.stream(target.workbook.sheets[sheet])))
        target.package.drop_related(target.workbook.sheets[sheet])
    part = target.workbook.sheets[sheet]
    if code_name or target.workbook.namespace.startswith(_STRICT):
        xml = _spelled_for(stock.package.read(original), target)
        properties = b"<sheetPr %b/>" % code_name[1] if code_name else b""
        target.package.put(part, [xml.replace(b"<sheetData>", properties + b"<sheetData>", 1)])
    else:
        target.package.copy(part, stock.package, original)
