"""Writes the comments of a new sheet, which Excel now calls notes.

Their words go in one part. The boxes that show them go in another, in the old drawing language VML, without which
Excel shows no comment.
"""

from collections.abc import Mapping

from dipxl.model.grid import address
from dipxl.workbook.file.markup import DECLARATION, Element, child, encode
from dipxl.workbook.file.package import rels_name
from dipxl.workbook.file.sheet_xml import SHEET_ORDER
from dipxl.workbook.file.workbook import EditableBook

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATED = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument."
_OFFICE = "urn:schemas-microsoft-com"
#: A box's measures, in pixels, and how many characters fit across it.
_WIDTH, _LINE_HEIGHT, _PADDING, _TALLEST = 300, 20, 30, 600
_CHARACTERS_A_LINE = 40
#: The number of a sheet's first box, as Excel has it.
_FIRST_SHAPE = 1025


def _words_xml(namespace: str, comments: Mapping[tuple[int, int], str]) -> str:
    items = "".join(
        f'<comment ref="{address(*cell)}" authorId="0">'
        f'<text><t xml:space="preserve">{encode(words)}</t></text></comment>'
        for cell, words in sorted(comments.items())
    )
    return (
        f'{DECLARATION}<comments xmlns="{namespace}"><authors><author></author></authors>'
        f"<commentList>{items}</commentList></comments>"
    )


def _box_xml(number: int, row: int, column: int, words: str) -> str:
    lines = sum(len(line) // _CHARACTERS_A_LINE + 1 for line in words.split("\n"))
    height = min(_LINE_HEIGHT * lines + _PADDING, _TALLEST)
    return (
        f'<v:shape id="_x0000_s{number}" type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto" style="position:'
        f'absolute;margin-left:59.25pt;margin-top:1.5pt;width:{_WIDTH}px;height:{height}px;z-index:1;visibility:hidden">'
        '<v:fill color2="#ffffe1"/><v:shadow color="black" obscured="t"/><v:path o:connecttype="none"/>'
        '<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"/></v:textbox>'
        '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>'
        f"<x:Row>{row}</x:Row><x:Column>{column}</x:Column></x:ClientData></v:shape>"
    )


def _boxes_xml(comments: Mapping[tuple[int, int], str]) -> str:
    numbered = enumerate(sorted(comments.items()), _FIRST_SHAPE)
    boxes = "".join(_box_xml(number, *cell, words) for number, (cell, words) in numbered)
    return (
        f'<xml xmlns:v="{_OFFICE}:vml" xmlns:o="{_OFFICE}:office:office" xmlns:x="{_OFFICE}:office:excel">'
        '<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="1"/></o:shapelayout>'
        '<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">'
        '<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>'
        f"{boxes}</xml>"
    )


def add_comments(book: EditableBook, sheet: str, frame: Element, comments: Mapping[tuple[int, int], str]) -> None:
    """Add comments, by row and column from 0, to a sheet that refers to no other part. `frame` is the sheet's."""
    package = book.package
    words, boxes = package.free_name("xl/comments{}.xml"), package.free_name("xl/drawings/vmlDrawing{}.vml")
    package.add(words, f"{_TYPE}spreadsheetml.comments+xml", _words_xml(book.workbook.namespace, comments).encode())
    package.add_extension("vml", f"{_TYPE}vmlDrawing")
    package.put(boxes, [_boxes_xml(comments).encode()])
    relationships = (
        f'{DECLARATION}<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_RELATED}/comments" Target="/{words}"/>'
        f'<Relationship Id="rId2" Type="{_RELATED}/vmlDrawing" Target="/{boxes}"/></Relationships>'
    )
    package.put(rels_name(book.workbook.sheets[sheet]), [relationships.encode()])
    child(frame, "legacyDrawing", SHEET_ORDER).attrib.update({"xmlns:r": _RELATED, "r:id": "rId2"})
