"""Makes a workbook that holds nothing but some tables, in the look of the reports."""

from collections.abc import Sequence

from dipxl.model.table import HEADER_ROW, Table
from dipxl.workbook.book import Plan
from dipxl.workbook.file.book import FileBook
from dipxl.workbook.file.markup import DECLARATION, encode
from dipxl.workbook.file.workbook import quoted_sheet
from dipxl.workbook.file.zipping import pack, zipped

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATED = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_SMALL_PRINT = "Made by dipxl. These figures do not update."


def _relationship(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_RELATED}/{kind}" Target="{target}"/></Relationships>'
    )


def _blank_workbook(sheet: str) -> bytes:
    """The smallest workbook: one empty sheet, ready for a report."""
    name = encode(sheet).replace('"', "&quot;")
    titles = f"{encode(quoted_sheet(sheet))}!${HEADER_ROW}:${HEADER_ROW}"
    parts = {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/>'
            '<Override PartName="/xl/worksheets/sheet1.xml" '
            f'ContentType="{_TYPE}officedocument.spreadsheetml.worksheet+xml"/></Types>'
        ),
        "_rels/.rels": _relationship("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_RELATED}"><bookViews><workbookView/></bookViews>'
            f'<sheets><sheet name="{name}" sheetId="1" r:id="rId1"/></sheets><definedNames>'
            f'<definedName name="_xlnm.Print_Titles" localSheetId="0">{titles}</definedName></definedNames></workbook>'
        ),
        "xl/_rels/workbook.xml.rels": _relationship("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": (
            f'<worksheet {_MAIN}><sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>'
            "<sheetData/></worksheet>"
        ),
    }
    return b"".join(zipped((part, pack([(DECLARATION + xml).encode()])) for part, xml in parts.items()))


def workbook_of(tables: Sequence[Table], drawn: bytes | None = None) -> bytes:
    """An .xlsx with a sheet for each table. `drawn` is a workbook of those sheets, empty but for charts, to fill."""
    book = FileBook("The new workbook", drawn or _blank_workbook(tables[0].name))
    book.write(Plan([table._replace(small_print=table.small_print or _SMALL_PRINT) for table in tables]))
    return book.data
