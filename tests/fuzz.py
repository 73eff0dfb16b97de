"""Coverage-guided fuzzing, outside CI. Needs `pip install atheris xlwt`.

    python -m tests.fuzz cells|csv|exports|grammars|ods|old|parts|zip -max_total_time=300

A failure is any exception that is not one of dipxl's own.
"""

import contextlib
import copy
import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import atheris
from lxml import etree

with atheris.instrument_imports(include=["dipxl"]):
    from dipxl import DipxlError
    from dipxl.jobs import pipeline
    from dipxl.model.grid import UNCALCULATED, Fault, Grid
    from dipxl.model.settings import OPTIONS
    from dipxl.reading import loading
    from dipxl.reading.cells.dates import DateColumn
    from dipxl.reading.cells.results import read_outcome, read_result
    from dipxl.reading.cells.values import Unreadable
    from dipxl.reading.games.game_names import read_title
    from dipxl.reading.importers.csv_file import CsvFile
    from dipxl.reading.importers.encoding import decoded
    from dipxl.reading.importers.opening import source_of
    from dipxl.reports.registry import REPORTS
    from dipxl.workbook.file.book import FileBook
    from dipxl.workbook.memory import Grids

from tests.parts import parts
from tests.reading.importers.samples import EXPORTS
from tests.support import POWERS, SEVEN, game, run, sheets, write_workbook

GAMES = [
    game("1968CF", "E/F", ["Al (res F02), Bo (out 1905)", *SEVEN[1:]], [0, 17, 17], Finished="1/2/72", Status=None),
    game("G2", "DIAS", SEVEN, [5] * 6 + [4], Finished="5 Mar 1972", Last_year=1908, Event="Cup", GM="Al"),
    game("G2", "Italy", [], Status="what-if"),
]
SEATS = [
    {
        "Game": "G",
        "Power": power,
        "Player": name,
        "Result": int(power == "Italy"),
        "In": 1901,
        "Out": None,
        "Status": None,
    }
    for power, name in zip(POWERS, SEVEN, strict=True)
]
OTHERS = {
    "players": [{"Player": "Al", "Also known as": "Alf", "Opening rating": 700, "Opening ladder": 1, "Started": 1970}],
    "settings": {option.name: None for option in OPTIONS} | {"League scoring": "Tribute", "Latest issue": "1"},
    "applicants": [{"Player": name, "Preferences": "FE", "Seated": None, "Keep apart": None} for name in SEVEN],
}
WORDS = [
    *POWERS,
    *SEVEN,
    *[
        "()",
        ">",
        "CD",
        "?",
        "-",
        "/",
        ",",
        "res",
        "out",
        "won",
        "draw",
        "in",
        "F02",
        "1903",
        "win",
        "void",
        "reversal",
        "what-if",
        "exact",
        "gather",
        "%",
    ],
    *"( )",
]
PHRASES = [*WORDS, *" :-.'", "a", "F", "3-way", "conceded to", "May", "Winter", "Sat", "to", "2019", "5", "18:30", "pm"]
PHRASES += ["Round ", "Board ", "R1", "B2", " - ", "first", "FR"]
STATEMENT = "1980AY\n" + "".join(f"{power}: {name} (out F05)\n" for power, name in zip(POWERS, SEVEN, strict=True))
DBN = {
    "GameLabel": "B",
    "Players": dict(zip(POWERS, SEVEN, strict=True)),
    "ResultSummary": {"Italy": {"CenterCount": 18}},
}
LINES = {
    power: {"Player": {"PlayerID": 0, "PlayerName": name}, "CenterCount": 4} for power, name in DBN["Players"].items()
}
ANSWER = [{"success": True, "content": [{"GameID": 1, "Label": "B", "DrawSize": 7, "ResultLines": LINES}]}]
REPORT = "Cup - Round 1, 4 May 2024\n" + STATEMENT.replace("1980AY", "Board 1 Dusk (3-way EGR 1909)\nZine: A") * 2
BOARD = "Round 1, Board 2 (E/F 1909)\nPower,Player,SC,Rated?\n" + "".join(
    f"{power},{name},4,no\n" for power, name in DBN["Players"].items()
)
TEXTS = [path.read_bytes() for path in sorted(EXPORTS.iterdir())]
TEXTS += (text.encode() for text in (STATEMENT, json.dumps(DBN), json.dumps(ANSWER), REPORT, f"{BOARD}\n{BOARD}"))


def reckon(source):
    with contextlib.suppress(DipxlError):
        pipeline.reckon(loading.load(source), REPORTS)


def cells(data):
    given = atheris.FuzzedDataProvider(data)
    found = sheets(SEATS if given.ConsumeBool() else GAMES, **OTHERS)
    rows = [row for sheet in found.values() for row in sheet] + found["Games"] * 4
    makers = [
        lambda: given.ConsumeUnicodeNoSurrogates(given.ConsumeIntInRange(0, 24)),
        lambda: "".join(given.PickValueInList([*WORDS, " "]) for _ in range(given.ConsumeIntInRange(1, 8))),
        lambda: given.ConsumeBytes(given.ConsumeIntInRange(0, 24)).decode("ascii", "ignore"),
        lambda: given.ConsumeInt(given.ConsumeIntInRange(1, 8)),
        given.ConsumeFloat,
        lambda: given.PickValueInList([None, True, UNCALCULATED, Fault("#N/A")]),
    ]
    while given.remaining_bytes():
        row = given.PickValueInList(rows)
        row[given.ConsumeIntInRange(0, len(row) - 1)] = given.PickValueInList(makers)()
    reckon(Grids("cells", *(Grid(name, rows) for name, rows in found.items())))


def csv(data):
    with contextlib.suppress(DipxlError):
        header = f"Game,{','.join(POWERS)},Result,Finished\n".encode()
        reckon(CsvFile("csv", decoded("csv", data if data[:1] < b"@" else header + data)))


def spliced(original, given):
    """A few bytes overwritten, cut out, or copied from elsewhere in the same text."""
    at, source = (given.ConsumeIntInRange(0, len(original)) for _ in range(2))
    size = given.ConsumeIntInRange(0, 12)
    new = given.ConsumeBytes(size) if given.ConsumeBool() else original[source : source + size * 4]
    return original[:at] + new + original[at + given.ConsumeIntInRange(0, 12) :]


def exports(data):
    given = atheris.FuzzedDataProvider(data)
    text = given.PickValueInList(TEXTS)
    while given.remaining_bytes():
        text = spliced(text, given)
    with contextlib.suppress(DipxlError):
        reckon(source_of("export", text))


def grammars(data):
    given = atheris.FuzzedDataProvider(data)
    typed = ""
    while given.remaining_bytes():
        typed += given.PickValueInList(PHRASES) if given.ConsumeBool() else given.ConsumeUnicodeNoSurrogates(2)
    for read in (DateColumn([typed]).read, read_title, read_outcome, lambda cell: read_result(cell, {"al": 0, "f": 1})):
        with contextlib.suppress(Unreadable):
            read(typed)


def old_workbook(data):
    given = atheris.FuzzedDataProvider(data)
    with contextlib.suppress(DipxlError):
        reckon(source_of("old.xls", spliced(spliced(XLS, given), given)))


def open_document(data):
    given, saved = atheris.FuzzedDataProvider(data), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("content.xml", edited(ODS, given) if given.ConsumeBool() else spliced(ODS, given))
    with contextlib.suppress(DipxlError):
        reckon(source_of("old.ods", saved.getvalue()))


def as_ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<t:table-cell o:value-type="float" o:value="{value}" t:number-columns-repeated="1"/>'
        words = f'<x:p>{escape(value)}<x:s x:c="1"/></x:p>' if value else ""
        return f'<t:table-cell o:value-type="string" t:number-rows-spanned="1">{words}</t:table-cell>'

    more = '<t:table-cell o:value-type="date" o:date-value="1972-03-05T09:00:00"><o:annotation><x:p>Note</x:p>'
    more += '</o:annotation></t:table-cell><t:table-cell o:value-type="time" o:time-value="PT09H00M00S"/>'
    body = "".join(
        f'<t:table-row t:number-rows-repeated="1">{"".join(map(cell, row))}{more}</t:table-row>' for row in rows
    )
    spaces = {"o": "office", "t": "table", "x": "text"}
    names = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in spaces.items()
    )
    sheet = f'<o:spreadsheet><t:table t:name="Games">{body}</t:table></o:spreadsheet>'
    return f"<o:document-content {names}><o:body>{sheet}</o:body></o:document-content>".encode()


def as_xls(rows):
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Games")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(xml, given):
    """Still XML, but with an element or an attribute dropped, doubled or changed."""
    with contextlib.suppress(etree.XMLSyntaxError):
        root = etree.fromstring(xml)
        element = given.PickValueInList(list(root.iter("*")))
        value = given.PickValueInList(
            ["", "0", "-1", "1e999", "nan", "99999999999", "A1", "XFE0", "s", "e", "d", "b", "/"]
        )
        key = given.PickValueInList([*element.attrib, "t", "s", "text", "drop", "double"])
        if key == "text":
            element.text = value
        elif key == "drop" and element is not root:
            element.getparent().remove(element)
        elif key == "double" and element is not root:
            element.addnext(copy.deepcopy(element))
        elif value or element.attrib.pop(key, None) is None:
            element.set(key, value)
        return etree.tostring(root)
    return xml


def update(data):
    with contextlib.suppress(DipxlError):
        pipeline.update(FileBook("book", data))


def parts_of_a_workbook(data):
    given, found = atheris.FuzzedDataProvider(data), dict(PARTS)
    while given.remaining_bytes():
        name = given.PickValueInList(list(found))
        found[name] = spliced(found[name], given) if given.ConsumeIntInRange(0, 7) == 7 else edited(found[name], given)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in found.items():
            archive.writestr(name, content)
    update(packed.getvalue())


def whole_zip(data):
    given = atheris.FuzzedDataProvider(data)
    update(spliced(spliced(WORKBOOK, given), given))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = write_workbook(Path(folder, "seed.xlsx"), GAMES, settings={"Latest issue": "1", "Order": "rows"})
        assert run("update", path).status == 0
        WORKBOOK = path.read_bytes()
        PARTS = {name: data for name, data in parts(path).items() if "theme" not in name and "docProps" not in name}
    targets = {"cells": cells, "csv": csv, "parts": parts_of_a_workbook, "zip": whole_zip}
    targets |= {"exports": exports, "grammars": grammars, "ods": open_document, "old": old_workbook}
    ODS = as_ods(sheets(GAMES)["Games"])
    XLS = as_xls(sheets(GAMES)["Games"]) if sys.argv[1] == "old" else b""
    atheris.Setup([sys.argv[0], *sys.argv[2:]], targets[sys.argv[1]])
    atheris.Fuzz()
