"""Finds and replaces text in the places where a workbook keeps it out of sight.

These are shared strings that no cell uses, the caches of charts and pivot tables, filters, dropdowns, conditional
formats, defined names, and headers and footers. Cells, comments and text boxes are never changed here.
"""

import re
from collections.abc import Callable, Iterator

from dipxl.workbook.file.markup import Element, add, decode, descendants, local_name
from dipxl.workbook.file.package import MOST_BYTES, Package
from dipxl.workbook.file.sheet_xml import EditableRows, SheetXml, with_rows
from dipxl.workbook.file.workbook import Workbook

#: What stands between two runs of one text, which differ only in their look.
_BETWEEN_RUNS = re.compile(r"</(\w+:|)t>\s*</\1r>\s*<\1r>.*?<\1t(?:\s[^>]*)?>", re.DOTALL)
_TEXT = re.compile(r">([^<]+)")
_NAME = re.compile(r'<(?:\w+:)?(?:sheet|definedName|tableColumn) [^>]*?\bname="([^"]*)"')
_LABEL = re.compile(r'\s(?:v|val|display|displayName|tooltip|prompt|text|descr)="([^"]*)"')
_SHARED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*\bt=["']s["'][^>]*>\s*<(?:\w+:)?v>\s*([0-9]+)""")
_CELL_FORMULA = re.compile(r"<(?:\w+:)?f(?:\s[^>]*)?>([^<]+)")
#: What a keeper would call a part, by its folder.
_PLACES = {"charts/": "a chart's title", "drawings/": "a text box", "docProps/": "the file's properties"}
_LITERAL = re.compile(r'"[^"]*"')
_IN_CHARTS = re.compile(r"(?i)/(?:charts|pivot\w+|tables|slicerCaches|externalLinks)/[^/]+\.xml")
_FORMULAS = ("formula", "formula1", "formula2", "definedName")
_PLAIN_TEXTS = ("v", "oddHeader", "oddFooter", "evenHeader", "evenFooter", "firstHeader", "firstFooter")
#: The attributes that hold a keeper's text, by the name of their element.
_LABELS = {
    "filter": ("val",),
    "customFilter": ("val",),
    "s": ("v",),
    "cfRule": ("text",),
    "hyperlink": ("display", "tooltip"),
    "dataValidation": ("prompt", "error"),
}


def texts_by_part(data: bytes) -> Iterator[tuple[str, set[str]]]:
    """Yields the name of each part of a workbook with all the text that it holds, seen or unseen."""
    package = Package(data)
    for part in package.names():
        if part.lower().endswith(".xml") and "/theme/" not in part and not part.endswith("styles.xml"):
            xml = package.read(part, MOST_BYTES).decode(errors="replace")
            xml = _BETWEEN_RUNS.sub("", xml) if "</r>" in xml or ":r>" in xml else xml
            # A sheet's rows are nearly all of it, and they have no text in their attributes.
            head, _, rest = xml.partition("<sheetData>")
            frame = head + rest.rpartition("</sheetData>")[2]
            yield part, set(map(decode, {*_TEXT.findall(xml), *_NAME.findall(frame), *_LABEL.findall(frame)}))


def _replace_in(root: Element, replaced: Callable[[str], str]) -> bool:
    """Replaces the text in a tree, and returns True if any changed. In a formula, only what is in quotes is text."""
    is_changed = False
    for each in root.iter():
        name, was = local_name(each), (each.text, dict(each.attrib))
        if each.text and name in _FORMULAS:
            each.text = _LITERAL.sub(lambda found: replaced(found[0]), each.text)
        elif each.text and name in _PLAIN_TEXTS:
            each.text = replaced(each.text)
        each.attrib.update({key: replaced(each.attrib[key]) for key in _LABELS.get(name, ()) if key in each.attrib})
        is_changed |= was != (each.text, each.attrib)
    return is_changed


def _sweep_shared_strings(package: Package, workbook: Workbook, replaced: Callable[[str], str]) -> None:
    """Replaces the text of each shared string that no cell uses. None is removed, so the others keep their numbers."""
    if not (part := workbook.related("sharedStrings")):
        return
    sheets = (package.read(sheet, MOST_BYTES) for sheet in workbook.sheets.values() if sheet)
    used = {int(number) for xml in sheets for number in _SHARED_CELL.findall(xml)}
    for number, item in enumerate(package.tree(part).findall("{*}si")):
        text = "".join(each.text or "" for each in descendants(item, "t"))
        if number not in used and (new := replaced(text)) != text:
            package.edit(part)
            item.clear()
            add(item, "t").text = new


def swept(data: bytes, replaced: Callable[[str], str]) -> bytes:
    """Returns a workbook in which each text that is out of sight has been passed through a function."""
    package = Package(data)
    workbook = Workbook(package)
    _sweep_shared_strings(package, workbook, replaced)
    for part in (workbook.part, *filter(_IN_CHARTS.search, package.names())):
        if _replace_in(package.tree(part), replaced):
            package.edit(part)
    for part in filter(None, workbook.sheets.values()):
        xml = SheetXml(package.stream(part))
        rows = EditableRows(xml)
        if _replace_in(xml.frame, replaced):
            package.put(part, with_rows(xml.frame, rows.xml()))
    return package.zipped() if package.is_changed else data


def mentions_outside_cells(data: bytes, has_name: Callable[[str], object]) -> Iterator[str]:
    """Yields each place but a cell or a tab whose text passes a test, in words for the keeper."""
    package = Package(data)
    workbook = Workbook(package)
    known = {workbook.part, workbook.related("sharedStrings"), *workbook.sheets.values()}
    for sheet, part in workbook.sheets.items():
        for related in package.relationships(part) if part else ():
            if related.kind in ("comments", "threadedComment") and package.had(related.part):
                known.add(related.part)
                for comment in descendants(package.tree(related.part), "comment", "threadedComment"):
                    if has_name("".join(comment.itertext())):
                        yield f"the comment on {sheet}!{comment.get('ref')}"
                if any(has_name(each.text or "") for each in descendants(package.tree(related.part), "author")):
                    yield f"the author of a comment on {sheet}"
        xml = package.read(part, MOST_BYTES).decode(errors="replace") if part else ""
        if any(has_name(decode(formula)) for formula in set(_CELL_FORMULA.findall(xml))):
            yield f"a formula on {sheet}"
    for name in descendants(package.tree(workbook.part), "definedName"):
        if has_name(name.get("name", "")):
            yield f"the defined name {name.get('name')}"
    for part, texts in texts_by_part(data):
        if part not in known and any(map(has_name, texts)):
            kind = next((words for folder, words in _PLACES.items() if folder in part), "another part of the file")
            yield f"{kind} ({part})"
