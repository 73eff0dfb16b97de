"""Saves a workbook that dipxl drew with openpyxl. A keeper's workbook never comes this way."""

import io

from openpyxl import Workbook

from dipxl.workbook.file.markup import descendants, local_name
from dipxl.workbook.file.package import Package

_FONT_ORDER = ("b", "i", "strike", "u", "vertAlign", "sz", "color", "name", "family", "charset", "scheme")


def saved(workbook: Workbook) -> bytes:
    """A workbook's bytes. The parts of each font are sorted, as Microsoft's validator rejects openpyxl's order."""
    data = io.BytesIO()
    workbook.save(data)
    package = Package(data.getvalue())
    for font in descendants(package.edit("xl/styles.xml"), "font"):
        font[:] = sorted(font, key=lambda part: _FONT_ORDER.index(local_name(part)))
    return package.zipped()
