"""Builds dipxl.xlam from the ribbon add-in that comes with the installed xlwings. Its VBA is left as it is.

That VBA runs `main()` of the module with the add-in's own name, on whichever workbook is in front.
"""

import io
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from dipxl.excel.button import SETTINGS_SHEET
from dipxl.model.problems import Refusal
from dipxl.workbook.file.markup import Element, add, parse, serialize

FILE_NAME = "dipxl.xlam"
_RIBBON = """<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui">
  <ribbon>
    <tabs>
      <tab id="dipxlTab" label="dipxl">
        <group id="dipxlGroup" label="Rating list">
          <button id="dipxlUpdate" label="Update ratings" size="large" imageMso="RefreshAll"
            onAction="RibbonMyAddin.RunMain" screentip="Update ratings"
            supertip="Reads the Games sheet and rewrites the reports. It never changes your own sheets."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
"""
_LEFT_BLANK = (
    *("INTERPRETER", "PYTHONPATH", "CONDA PATH", "CONDA ENV", "LICENSE_KEY", "SHAREPOINT_WIN", "SHAREPOINT_MAC"),
    *("ONEDRIVE_CONSUMER_WIN", "ONEDRIVE_CONSUMER_MAC", "ONEDRIVE_COMMERCIAL_WIN", "ONEDRIVE_COMMERCIAL_MAC"),
)


def _settings(interpreter: str) -> dict[str, str]:
    """Every setting that the VBA asks for. It would look for a missing one in a file beside the workbook."""
    return {
        "INTERPRETER_WIN": interpreter,
        "INTERPRETER_MAC": interpreter,
        # That fails on OneDrive, and would run any dipxl.py that came in the same download folder.
        "ADD_WORKBOOK_TO_PYTHONPATH": "false",
        "UDF MODULES": "dipxl.functions",
        "TEMP DIR": "%TEMP%",
        "SHOW_ERROR_POPUPS": "True",
        # The VBA would turn a Boolean cell into a word of Excel's language, such as Faux, and fail to turn it back.
        **dict.fromkeys(("USE UDF SERVER", "DEBUG UDFS", "SHOW CONSOLE"), "False"),
        **dict.fromkeys(_LEFT_BLANK, ""),
    }


def xlwings_folder() -> Path:
    """The folder in which xlwings is installed, found without loading it."""
    spec = find_spec("xlwings")
    if not spec or not spec.origin:
        raise Refusal("xlwings is not installed. Install dipxl again.")
    return Path(spec.origin).parent


def build(interpreter: str) -> bytes:
    """The add-in, set to run the given Python."""
    try:
        with ZipFile(xlwings_folder() / "quickstart_addin_ribbon.xlam") as stock:
            parts = {name: stock.read(name) for name in stock.namelist()}
        workbook, sheet = parse(parts["xl/workbook.xml"]), parse(parts["xl/worksheets/sheet1.xml"])
        (tab,) = workbook.findall(f"{{*}}sheets/{{*}}sheet[@name='_{SETTINGS_SHEET}']")
        (rows,) = sheet.findall("{*}sheetData")
        del parts["customUI/customUI.xml"]
    except (OSError, BadZipFile, KeyError, ValueError):
        raise Refusal("This xlwings lacks the add-in that dipxl builds on. Install the latest dipxl.") from None
    tab.set("name", SETTINGS_SHEET)
    for dimension in sheet.findall("{*}dimension"):
        sheet.remove(dimension)
    rows.clear()
    for number, (key, value) in enumerate(_settings(interpreter).items(), 1):
        row = add(rows, "row", r=number)
        _add_cell(row, f"A{number}", key)
        _add_cell(row, f"B{number}", value)
    parts["xl/workbook.xml"], parts["xl/worksheets/sheet1.xml"] = serialize(workbook), serialize(sheet)
    parts["customUI/customUI.xml"] = _RIBBON.encode()
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as built:
        for name, part in parts.items():
            built.writestr(name, part)
    return data.getvalue()


def is_current(path: Path, interpreter: str) -> bool:
    """True if an add-in is the one that would be built now."""
    try:
        with ZipFile(path) as found, ZipFile(io.BytesIO(build(interpreter))) as wanted:
            return all(found.read(name) == wanted.read(name) for name in wanted.namelist())
    except (OSError, BadZipFile, KeyError):
        return False


def _add_cell(row: Element, cell: str, value: str) -> None:
    if value:
        add(add(add(row, "c", r=cell, t="inlineStr"), "is"), "t").text = value
